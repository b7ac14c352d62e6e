#include "base/pool.h"

#include "base/error.h"
#include "base/memory.h"

bool coir_pool_open(coir_pool *pool, coir_owner_kind kind)
{
    *pool = (coir_pool){.end = 1};
    if (!COIR_RESERVE(pool->generations, pool->generation_capacity, 1U)) {
        return false;
    }
    pool->generations[0] = COIR_POOL_FREE;
    if (!coir_owner_open(&pool->owner, kind)) {
        coir_free(pool->generations);
        *pool = (coir_pool){0};
        return false;
    }
    return true;
}

void coir_pool_free(coir_pool *pool)
{
    coir_free(pool->generations);
    coir_free(pool->free_indices);
}

uint32_t coir_pool_take(coir_pool *pool, const char *plural)
{
    if (pool->free_count > 0) {
        uint32_t index = pool->free_indices[--pool->free_count];
        uint32_t generation = (pool->generations[index] & COIR_LAST_GENERATION) + 1;
        pool->generations[index] = generation;
        if (generation > pool->owner.highest_generation) {
            pool->owner.highest_generation = generation;
        }
        return index;
    }

    if (pool->end == COIR_INDEX_COUNT) {
        coir_fail(COIR_ERROR_LIMIT, "there are already %d %s", COIR_INDEX_COUNT - 1, plural);
        return 0;
    }

    /* The stack grows now, so that freeing an index never needs memory. */
    if (!COIR_RESERVE(pool->generations, pool->generation_capacity, pool->end + 1) ||
        !COIR_RESERVE(pool->free_indices, pool->free_capacity, pool->end)) {
        return 0;
    }
    pool->generations[pool->end] = pool->owner.first_generation;
    return pool->end++;
}

void coir_pool_end(coir_pool *pool, uint32_t index)
{
    pool->generations[index] |= COIR_POOL_FREE;
}

void coir_pool_recycle(coir_pool *pool, uint32_t index)
{
    /* Generations never wrap: an index that has used them all is never reused. */
    if ((pool->generations[index] & COIR_LAST_GENERATION) != COIR_LAST_GENERATION) {
        pool->free_indices[pool->free_count++] = index;
    }
}

void coir_pool_close(coir_pool *pool)
{
    if (pool->generations) {
        coir_owner_close(&pool->owner);
        coir_pool_free(pool);
    }
}
