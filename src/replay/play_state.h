/* A replay's parts, shared by the files that make it up. */
#pragma once

#include "replay/play.h"
#include "replay/reader.h"
#include "replay/record.h"
#include "replay/results.h"
#include "replay/summary.h"

struct coir_replay {
    coir_replay_hook hook;
    char *name;
    uint8_t *file; /* null if the caller owns the bytes */
    coir_summary summary;
    coir_reader reader;
    coir_record next; /* read ahead, if `has_next` */
    bool has_next;
    coir_results results;
    char slot[COIR_SLOT_MAX_NAME + 1]; /* that the records about saved data belong to */

    const coir_record_desc *copy_desc; /* null unless the replay is recorded again */
    coir_recording *copy;
    bool tape_only; /* as in its recorder */

    coir_director *director; /* null before the start, and once its memory is freed */
    bool started, played;
    bool separate_clocks;
    int status;
    int64_t frames; /* begun so far */
    double dt;
    uint32_t loads; /* for the next frame */
    coir_checker checker;
    coir_check check; /* of the frame that has just run */

    /* For a game that does not do what it did in the recording. */
    bool keeps_going, edited;
    int64_t diverged_at;
    coir_blob saves;                                             /* empty, or all saved data as it was at the start */
    bool (*load_saves)(coir_blob copy, coir_director *director); /* null unless it is edited, so that a page links none */
    int64_t loads_played;                                        /* of the recorded ones */
    double loads_waited; /* seconds since a load last arrived, while one is waiting */
};

/* Whether the game may be doing something else than it did, so that only the input still applies. */
static inline bool coir_replay_has_left(const coir_replay *replay)
{
    return replay->edited || replay->diverged_at > 0;
}

/* How many loads arrive in the frame that begins. `ready` is not zero if any is waiting. */
uint32_t coir_replay_count_loads(coir_replay *replay, uint32_t ready);

/* Whether the game gets the recorded result, or else that of this run. */
bool coir_replay_gives_result(const coir_replay *replay, const coir_result *result);
