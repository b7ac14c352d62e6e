/* A store's lifetime, and its saves. */
#include "store/state.h"

#include "base/memory.h"
#include "base/spin.h"
#include "store/system.h"

#include <stdlib.h>

/* ---- Saving at exit() ---- */

static struct {
    atomic_flag lock;
    coir_store_state *first;
    int64_t process; /* 0 until the handler is registered */
} open_stores = {.lock = ATOMIC_FLAG_INIT};

static bool save(coir_store_state *state)
{
    SDL_LockMutex(state->mutex);
    bool saved = coir_saver_flush(&state->saver, &state->table);
    SDL_UnlockMutex(state->mutex);
    return saved;
}

static void save_open_stores(void)
{
    /* A forked child has its parent's stores, but not the threads that write them. */
    if (open_stores.process != coir_system_process()) {
        return;
    }
    coir_spin_lock(&open_stores.lock);
    for (coir_store_state *state = open_stores.first; state; state = state->next_open) {
        save(state);
    }
    coir_spin_unlock(&open_stores.lock);
}

static void register_store(coir_store_state *state)
{
    state->mutex = SDL_CreateMutex();
    coir_spin_lock(&open_stores.lock);
    if (open_stores.process == 0) {
        (void)atexit(save_open_stores);
    }
    if (open_stores.process != coir_system_process()) {
        open_stores.process = coir_system_process();
        open_stores.first = NULL;
    }
    state->next_open = open_stores.first;
    open_stores.first = state;
    coir_spin_unlock(&open_stores.lock);
}

static void unregister_store(const coir_store_state *state)
{
    coir_spin_lock(&open_stores.lock);
    for (coir_store_state **link = &open_stores.first; *link; link = &(*link)->next_open) {
        if (*link == state) {
            *link = state->next_open;
            break;
        }
    }
    coir_spin_unlock(&open_stores.lock);
}

/* ---- Opening and closing ---- */

static coir_store handle_of(const coir_store_state *state)
{
    return (coir_store){coir_handle_make(&state->owner, 0, state->owner.highest_generation)};
}

coir_store_state *coir_store_resolve(coir_store store)
{
    coir_store_state *state = (coir_store_state *)coir_handle_owner(store.id, COIR_OWNER_STORE);
    if (!state || handle_of(state).id != store.id) {
        coir_handle_refuse(store.id, "store");
        return NULL;
    }
    return state;
}

static void destroy(coir_store_state *state)
{
    unregister_store(state);
    SDL_DestroyMutex(state->mutex);
    coir_saver_close(&state->saver);
    coir_table_clear(&state->table);
    coir_store_free_retired(state, NULL);
    coir_free(state->retired);
    coir_free(state);
}

coir_store coir_store_open_slot(const char *folder, const char *name)
{
    coir_store_state *state = coir_alloc(sizeof *state);
    if (!state) {
        return (coir_store){0};
    }
    state->saver.sync.slot = name;
    if (!coir_saver_open(&state->saver, folder, &state->table) || !coir_owner_open(&state->owner, COIR_OWNER_STORE)) {
        destroy(state);
        return (coir_store){0};
    }
    if (folder) {
        register_store(state);
    }
    return handle_of(state);
}

coir_store coir_store_open(const char *folder)
{
    return coir_store_open_slot(folder, NULL);
}

coir_store coir_store_renew(coir_store store)
{
    coir_store_state *state = coir_store_resolve(store);
    if (!state) {
        return store;
    }
    uint32_t *generation = &state->owner.highest_generation;
    *generation += *generation < COIR_LAST_GENERATION;
    return handle_of(state);
}

static bool copy_from(coir_store_state *state, const char *folder)
{
    coir_saver earlier = {0};
    coir_table *table = &state->table;
    bool loaded = coir_saver_open(&earlier, folder, table) &&
                  coir_saver_reserve(&state->saver, coir_save_size(table->count, table->content_size));
    state->saver.news = earlier.news;
    coir_saver_close(&earlier);
    for (uint32_t i = 0; loaded && i < table->slot_count; i++) {
        if (table->slots[i].block) {
            coir_saver_note_change(&state->saver, &table->slots[i]);
        }
    }
    return loaded;
}

bool coir_store_inherit(coir_store store, const char *earlier_id)
{
    coir_store_state *state = coir_store_resolve(store);
    if (!state || !state->saver.folder || !coir_disk_unused(state->saver.folder)) {
        return state != NULL;
    }
    char *folder = NULL;
    SDL_LockMutex(state->mutex);
    bool copied = coir_store_folder_beside(state->saver.folder, earlier_id, &folder) && copy_from(state, folder);
    SDL_UnlockMutex(state->mutex);
    coir_free(folder);

    /* At once, or a second copy of the game could inherit too, and later write that over this one's progress. */
    if (copied) {
        save(state);
    }
    return copied;
}

static bool note_differences(coir_store_state *state, const coir_table *before)
{
    coir_table *table = &state->table;
    if (!coir_saver_reserve(&state->saver,
                            coir_save_size(table->count + before->count, table->content_size + before->content_size))) {
        return false;
    }
    for (uint32_t i = 0; i < table->slot_count; i++) {
        coir_entry *entry = &table->slots[i];
        if (entry->block && !coir_entry_holds(coir_table_find(before, coir_entry_key(entry)), coir_entry_value(entry))) {
            coir_saver_note_change(&state->saver, entry);
        }
    }
    for (uint32_t i = 0; i < before->slot_count; i++) {
        const coir_entry *old = &before->slots[i];
        if (old->block && !coir_table_find(table, coir_entry_key(old))) {
            coir_entry *entry = coir_table_set(table, coir_entry_key(old), coir_entry_value(old));
            if (!entry) {
                return false;
            }
            coir_table_mark_removed(table, entry);
            coir_saver_note_change(&state->saver, entry);
        }
    }
    return true;
}

bool coir_store_attach(coir_store store, const char *folder, const char *slot, const coir_table *before)
{
    coir_store_state *state = coir_store_resolve(store);
    if (!state) {
        return false;
    }
    coir_table file = {0};
    state->saver.sync.slot = slot;
    bool attached = coir_saver_open(&state->saver, folder, &file) && note_differences(state, before ? before : &file);
    coir_table_clear(&file);
    if (!attached) {
        coir_saver_close(&state->saver);
        state->saver = (coir_saver){0};
        return false;
    }
    state->saver.stamp = before ? 0 : state->saver.stamp;
    register_store(state);
    return true;
}

bool coir_store_close(coir_store store)
{
    coir_store_state *state = store.id != 0 ? coir_store_resolve(store) : NULL;
    if (!state) {
        return true;
    }
    bool saved = save(state);
    coir_owner_close(&state->owner);
    destroy(state);
    return saved;
}

/* ---- Deleting ---- */

bool coir_store_delete_folder(const char *folder)
{
    return coir_disk_delete(folder) ||
           coir_fail(COIR_ERROR_FILE, "cannot delete the saved data (%s): %s", SDL_GetError(), folder);
}

bool coir_store_delete_files(coir_store store)
{
    coir_store_state *state = coir_store_resolve(store);
    if (!state || !state->saver.folder) {
        return state != NULL;
    }
    SDL_LockMutex(state->mutex);
    coir_saver_wait(&state->saver, &state->table);
    bool deleted = coir_store_delete_folder(state->saver.folder);
    SDL_UnlockMutex(state->mutex);
    return deleted;
}

void coir_store_forget(coir_store store)
{
    coir_store_state *state = coir_store_resolve(store);
    if (state) {
        SDL_LockMutex(state->mutex);
        coir_table_clear(&state->table);
        coir_saver_forget(&state->saver);
        SDL_UnlockMutex(state->mutex);
        coir_store_free_retired(state, NULL);
    }
}

bool coir_store_used(coir_store store)
{
    const coir_store_state *state = coir_store_resolve(store);
    return state && (state->table.count > state->table.removed_count || state->saver.unreadable);
}

bool coir_store_settled(coir_store store)
{
    const coir_store_state *state = coir_store_resolve(store);
    if (!state || !state->saver.folder) {
        return state && state->table.count == 0;
    }
    const coir_saver *saver = &state->saver;
    return !saver->changed && !saver->worker && !saver->news.lost && !saver->news.restored && !saver->news.failed;
}

/* ---- Saves ---- */

void coir_store_tick(coir_store store, double dt)
{
    coir_store_state *state = coir_store_resolve(store);
    if (state) {
        SDL_LockMutex(state->mutex);
        coir_saver_tick(&state->saver, &state->table, dt);
        SDL_UnlockMutex(state->mutex);
    }
}

bool coir_store_save(coir_store store)
{
    coir_store_state *state = coir_store_resolve(store);
    return state && save(state);
}

bool coir_store_flush(coir_store store)
{
    COIR_API_CALL;
    coir_store_state *state = coir_store_resolve(store);
    if (!state) {
        return false;
    }
    bool saved = save(state);
    return state->observer ? state->observer->result(state->observer, COIR_STORE_CALL_FLUSH, saved) : saved;
}

void coir_store_refresh(coir_store store)
{
    coir_store_state *state = coir_store_resolve(store);
    if (state) {
        SDL_LockMutex(state->mutex);
        coir_saver_refresh(&state->saver, &state->table);
        SDL_UnlockMutex(state->mutex);
    }
}

coir_store_news coir_store_take_news(coir_store store)
{
    coir_store_news news = {0};
    coir_store_state *state = coir_store_resolve(store);
    if (state) {
        news = state->saver.news;
        state->saver.news = (coir_store_news){0};
    }
    return news;
}

void coir_store_observe(coir_store store, coir_store_observer *observer)
{
    coir_store_state *state = coir_store_resolve(store);
    if (state) {
        state->observer = observer;
        for (uint32_t i = 0; i < state->table.slot_count; i++) {
            state->table.slots[i].recorded = COIR_RECORDED_NOTHING;
        }
    }
}

void coir_store_outdate(coir_store store)
{
    coir_store_state *state = coir_store_resolve(store);
    for (uint32_t i = 0; state && state->observer && i < state->table.slot_count; i++) {
        const coir_entry *entry = &state->table.slots[i];
        if (entry->block && entry->recorded != COIR_RECORDED_NOTHING) {
            state->observer->outdated(state->observer, coir_entry_key(entry));
        }
    }
}
