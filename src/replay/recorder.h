/* Records what passes the input boundary. It serves a game that is played, and a replay that is recorded again. */
#pragma once

#include "replay/state.h"
#include "replay/tape.h"
#include "replay/writer.h"

#include <coir/replay.h>

typedef struct coir_recorder {
    coir_director *director;
    coir_writer writer;
    coir_tape tape;
    bool taped;     /* all goes on the tape too, even with no file */
    bool tape_only; /* no file will be made of it. An edited program captures its own pixels, so it leaves those out */
    coir_loop_control loop_control;    /* as the game left it */
    double dt;                         /* of the last frame */
    char slot[COIR_SLOT_MAX_NAME + 1]; /* that the records about saved data belong to */
} coir_recorder;

static inline bool coir_recorder_is_open(const coir_recorder *recorder)
{
    return recorder->writer.file || recorder->taped;
}

/* Takes a `recorder` that is zeroed but for `taped`, and writes what the game starts with. With a tape, the desc need not have
 * a path. Free its writer and its tape even after a failure. */
bool coir_recorder_open(coir_recorder *recorder, coir_director *director, const coir_record_desc *desc,
                        bool separate_clocks);

/* These match the calls of a coir_replay_hook. `check` is null for a host call that has none. */
void coir_recorder_before(coir_recorder *recorder, const coir_host_call *host_call);
void coir_recorder_after(coir_recorder *recorder, const coir_host_call *host_call, const coir_check *check);
void coir_recorder_add_saved(coir_recorder *recorder, const char *slot, coir_table_key key, coir_saved_value value);
void coir_recorder_add_result(coir_recorder *recorder, const coir_result *result);

/* For one that has a tape and no file: writes all so far to `path`, and goes on there. */
bool coir_recorder_save(coir_recorder *recorder, const char *path);

/* Ends the file, and returns whether all of it was written. */
bool coir_recorder_finish(coir_recorder *recorder);
