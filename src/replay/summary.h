/* A first pass over a recording, which checks all of it and collects its statistics. */
#pragma once

#include "replay/records.h"

#include <coir/replay.h>

typedef struct coir_summary {
    coir_replay_info info; /* it owns `argv`, which ends in null, and the strings in that */
    uint32_t argv_capacity;
    uint64_t seed;
    coir_date_event date; /* at the start */
    uint32_t version;
    int64_t saved_values;
    int64_t events;
    int64_t loads;
} coir_summary;

/* Free it even after a failure. */
bool coir_summary_read(coir_summary *summary, const char *name, coir_blob file);
bool coir_summary_read_tape(coir_summary *summary, const char *name, coir_blob tape);
void coir_summary_free(coir_summary *summary);

/* The frames of a tape's last `seconds` of play. Play ends with the tape, or where the game last lost the focus for good. */
typedef struct coir_frame_range {
    int64_t from, to;
} coir_frame_range;
coir_frame_range coir_summary_last_seconds(coir_blob tape, double seconds);
