/* Background loading, as the director sees it. coir_load_start creates the loader, and the director calls it only through
 * this table. So a game that never loads in the background links none of it, nor the list of types. */
#pragma once

#include "base/context.h"

typedef struct coir_loader coir_loader;

typedef struct coir_loader_calls {
    /* How many of the queued files should arrive now. If the game is not `live`, that is one at most. This answer comes
     * from outside and is recorded: nothing else that a game can see depends on a worker thread or a clock. */
    uint32_t (*ready)(coir_loader *loader, bool live);

    /* Makes up to that many arrive, and waits for those that are not read yet. The caller has pinned the lifetime. */
    void (*arrive)(coir_loader *loader, uint32_t count);

    /* Cancels every load and stops the workers. */
    void (*close)(coir_loader *loader);

    /* After `close`, when no callback is running. */
    void (*free)(coir_loader *loader);
} coir_loader_calls;

/* For a process that will fork. The game's own thread then does the reading. */
extern bool coir_loads_use_no_threads;

static inline uint32_t coir_loads_ready(const coir_context *context, bool live)
{
    return context->loader ? context->loader_calls->ready(context->loader, live) : 0;
}

static inline void coir_loads_arrive(const coir_context *context, uint32_t count)
{
    if (context->loader) {
        context->loader_calls->arrive(context->loader, count);
    }
}

static inline void coir_loads_close(const coir_context *context)
{
    if (context->loader) {
        context->loader_calls->close(context->loader);
    }
}

static inline void coir_loads_free(const coir_context *context)
{
    if (context->loader) {
        context->loader_calls->free(context->loader);
    }
}
