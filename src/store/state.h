/* A store's parts, shared by the files that make it up. */
#pragma once

#include "base/handle.h"
#include "store/saver.h"

#include <SDL3/SDL_mutex.h>

/* Values are stored in the table as they do in the file, so a snapshot only copies. */
typedef struct coir_store_state {
    coir_owner owner;
    coir_table table;
    coir_saver saver;
    coir_store_observer *observer; /* null unless the game is recorded or replayed */

    /* Values that another copy has replaced, and to which the game may still point. Each stays until the game
     * itself sets or removes its key. */
    coir_entry *retired;
    uint32_t retired_count, retired_capacity;

    /* Only a store with a folder has these. exit() saves it, on any thread, so the mutex is held for every change. */
    SDL_Mutex *mutex;
    struct coir_store_state *next_open;
} coir_store_state;

/* Null, with an error, if the handle is null or stale. */
coir_store_state *coir_store_resolve(coir_store store);

/* Frees the retired values of a key, or with null those of all keys. */
void coir_store_free_retired(coir_store_state *state, const coir_table_key *key);
