/* Records what passes the input boundary. It serves a game that is played, and a replay that is recorded again. */
#pragma once

#include "replay/state.h"
#include "replay/writer.h"

#include <coir/replay.h>

typedef struct coir_recorder {
    coir_director *director;
    coir_writer writer;
    coir_loop_control loop_control;    /* as the game left it */
    double dt;                         /* of the last frame */
    char slot[COIR_SLOT_MAX_NAME + 1]; /* that the records about saved data belong to */
} coir_recorder;

/* Takes a zeroed `recorder`, and writes what the game starts with. Free its writer even after a failure. */
bool coir_recorder_open(coir_recorder *recorder, coir_director *director, const coir_record_desc *desc,
                        bool separate_clocks);

/* These match the calls of a coir_replay_hook. `check` is null for a host call that has none. */
void coir_recorder_before(coir_recorder *recorder, const coir_host_call *host_call);
void coir_recorder_after(coir_recorder *recorder, const coir_host_call *host_call, const coir_check *check);
void coir_recorder_add_saved(coir_recorder *recorder, const char *slot, coir_table_key key, coir_saved_value value);
void coir_recorder_add_result(coir_recorder *recorder, const coir_result *result);

/* Ends the file, and returns whether all of it was written. */
bool coir_recorder_finish(coir_recorder *recorder);
