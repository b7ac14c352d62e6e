/* An owner that allocates indices and keeps their generations. Its user keeps the items, in
 * typed arrays of its own, and reserves `coir_pool_span` of them before it takes an index. */
#pragma once

#include "base/handle.h"

typedef struct coir_pool {
    coir_owner owner;
    uint32_t *generations;  /* with COIR_POOL_FREE added while the index is not in use */
    uint32_t *free_indices; /* a stack of indices to use again */
    uint32_t end;           /* indices from 1 to just below this have been used; 0 means none */
    uint32_t free_count;
    uint32_t generation_capacity, free_capacity;
} coir_pool;

enum {
    COIR_POOL_FREE = 1 << 30
};

bool coir_pool_open(coir_pool *pool, coir_owner_kind kind);

/* After coir_owner_close. The two are apart so that cleanups can run in between. */
void coir_pool_free(coir_pool *pool);

/* Returns zero on failure; `plural` names the items in the message. */
uint32_t coir_pool_take(coir_pool *pool, const char *plural);

/* Makes the index's handle stale, at once. */
void coir_pool_end(coir_pool *pool, uint32_t index);

/* Lets an index that has ended be reused, once nothing refers to its item. */
void coir_pool_recycle(coir_pool *pool, uint32_t index);

/* How long the arrays of items must be for the next coir_pool_take. */
static inline uint32_t coir_pool_span(const coir_pool *pool)
{
    return pool->end + (pool->free_count == 0);
}

static inline bool coir_pool_alive(const coir_pool *pool, uint32_t index)
{
    return !(pool->generations[index] & COIR_POOL_FREE);
}

static inline uint64_t coir_pool_handle(const coir_pool *pool, uint32_t index)
{
    return index ? coir_handle_make(&pool->owner, index, pool->generations[index] & COIR_LAST_GENERATION) : 0;
}

/* The pool in which `id` is alive, or null. It reports nothing. */
static inline coir_pool *coir_pool_find(uint64_t id, coir_owner_kind kind)
{
    coir_pool *pool = (coir_pool *)coir_handle_owner(id, kind);
    uint32_t index = coir_handle_index(id);
    return pool && index < pool->end && pool->generations[index] == coir_handle_generation(id) ? pool : NULL;
}

/* The same, but it reports a handle that is null or stale, as one to a `noun`. */
static inline coir_pool *coir_pool_require(uint64_t id, coir_owner_kind kind, const char *noun)
{
    coir_pool *pool = coir_pool_find(id, kind);
    if (!pool) {
        coir_handle_refuse(id, noun);
    }
    return pool;
}

/* Closes the owner and frees the pool in one step. A pool that never opened is left alone. */
void coir_pool_close(coir_pool *pool);
