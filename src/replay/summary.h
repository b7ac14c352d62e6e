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
} coir_summary;

/* Free it even after a failure. */
bool coir_summary_read(coir_summary *summary, const char *name, coir_blob file);
void coir_summary_free(coir_summary *summary);
