/* Gives each test an empty folder, and checks that it leaks nothing. */
#pragma once

#include "support/scratch.h"

#include "store/store.h"

#include <SDL3/SDL.h>

#include <stdio.h>
#include <string.h>

/* Two levels down, so that saving has to create both. */
#define FOLDER SCRATCH "/jeu vidéo"
#define SAVE FOLDER "/save.coir"
#define BACKUP FOLDER "/save.backup.coir"

#define store_test(test) cmocka_unit_test_setup_teardown(test, remove_scratch, check_leaks)

static inline int remove_scratch(void **state)
{
    (void)state;
    coir_error_clear();
    remove_tree(SCRATCH);
    return 0;
}

static inline int check_leaks(void **state)
{
    remove_scratch(state);
    return allocations_live() != 0;
}

static inline bool exists(const char *path)
{
    return SDL_GetPathInfo(path, NULL);
}

/* What the next run would find under "score", or -1. */
static inline int64_t saved_score(void)
{
    coir_store store = coir_store_open(FOLDER);
    int64_t score = coir_store_int(store, "score", -1);
    coir_store_close(store);
    return score;
}

static inline void save_score(int64_t score)
{
    coir_store store = coir_store_open(FOLDER);
    assert_true(coir_store_set_int(store, "score", score));
    assert_true(coir_store_flush(store));
    coir_store_close(store);
}
