/* Writes spans as Chrome trace JSON. Any thread may mark them through `tracer`; the other calls
 * are for the director's. A zeroed trace is off. */
#pragma once

#include "base/tracer.h"

#include <coir/director.h>

typedef struct coir_trace {
    coir_tracer tracer;
    atomic_flag lock;             /* guards the rest */
    struct coir_trace_file *file; /* null while it is off */
    bool failed;                  /* the last trace was not fully written */
} coir_trace;

bool coir_trace_start(coir_trace *trace, const char *path);
bool coir_trace_stop(coir_trace *trace);

/* Ending a frame writes all that has gathered, after the counts that have changed. */
void coir_trace_begin_frame(coir_trace *trace, int64_t frame);
void coir_trace_end_frame(coir_trace *trace, const coir_stats *stats);

/* The game's own spans, which are not trusted to pair up. */
void coir_trace_begin_own(coir_trace *trace, const char *name);
void coir_trace_end_own(coir_trace *trace);
