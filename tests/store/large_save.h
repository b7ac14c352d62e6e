/* A large save, which shows whether it was written completely. */
#pragma once

#include "rig.h"

/* Its size and its bytes both follow from the score, so a mixture of two saves would show. */
static inline size_t fill_world(uint8_t *world, int64_t score)
{
    size_t size = 20000 + (size_t)score % 7 * 5000;
    memset(world, (uint8_t)score, size);
    return size;
}

static inline bool play(coir_store store, int64_t score)
{
    static uint8_t world[50000];
    return coir_store_set_int(store, "score", score) &&
           coir_store_set_bytes(store, "world", world, fill_world(world, score));
}

static inline void save_game(int64_t score)
{
    coir_store store = coir_store_open(FOLDER);
    assert_true(play(store, score) && coir_store_flush(store));
    coir_store_close(store);
}

static inline int64_t load_whole_game(void)
{
    static uint8_t expected[50000];
    coir_store store = coir_store_open(FOLDER);
    int64_t score = coir_store_int(store, "score", 0);
    size_t size = 0;
    const void *world = coir_store_bytes(store, "world", NULL, 0, &size);
    assert_int_equal(size, fill_world(expected, score));
    assert_memory_equal(world, expected, size);
    coir_store_close(store);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    return score;
}
