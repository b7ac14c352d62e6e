/* How any layer marks a span for the trace, without a clock or a file of its own. Spans nest, each thread's apart from
 * the others'. One that began before the trace did may still be ended. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct coir_tracer coir_tracer;
struct coir_tracer {
    atomic_bool on;
    void (*begin)(coir_tracer *tracer, const char *category, const char *name);
    void (*end)(coir_tracer *tracer);
};

static inline bool coir_tracer_on(coir_tracer *tracer)
{
    return tracer && atomic_load_explicit(&tracer->on, memory_order_acquire);
}

/* `tracer` may be null. The strings are needed only during the call. */
static inline void coir_tracer_begin(coir_tracer *tracer, const char *category, const char *name)
{
    if (coir_tracer_on(tracer)) {
        tracer->begin(tracer, category, name);
    }
}

static inline void coir_tracer_end(coir_tracer *tracer)
{
    if (coir_tracer_on(tracer)) {
        tracer->end(tracer);
    }
}
