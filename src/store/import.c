/* Values that come from outside while the game runs: from another copy of it, or from a recording. */
#include "store/state.h"

#include "base/memory.h"

void coir_store_free_retired(coir_store_state *state, const coir_table_key *key)
{
    for (uint32_t i = state->retired_count; i-- > 0;) {
        if (!key || coir_keys_equal(coir_entry_key(&state->retired[i]), *key)) {
            coir_free(state->retired[i].block);
            state->retired[i] = state->retired[--state->retired_count];
        }
    }
}

/* Fails only if out of memory, and then changes nothing. */
static bool import(coir_store_state *state, coir_table_key key, coir_saved_value value)
{
    coir_entry *entry = coir_table_find(&state->table, key);
    coir_entry old = entry ? *entry : (coir_entry){0};
    if ((old.borrowed && !COIR_RESERVE(state->retired, state->retired_capacity, state->retired_count + 1)) ||
        (value.type != COIR_SAVED_REMOVED && !coir_table_set_beside(&state->table, key, value))) {
        return false;
    }
    if (value.type == COIR_SAVED_REMOVED && entry) {
        coir_table_remove(&state->table, entry);
    }
    if (old.recorded != COIR_RECORDED_NOTHING && state->observer) {
        state->observer->outdated(state->observer, key);
    }
    if (old.borrowed) {
        state->retired[state->retired_count++] = old;
    } else {
        coir_free(old.block);
    }
    return true;
}

bool coir_store_import(coir_store store, coir_table_key key, coir_saved_value value)
{
    coir_store_state *state = coir_store_resolve(store);
    return state && import(state, key, value);
}

/* Makes every saved entry agree with `theirs`. Returns whether it got to the end. */
static bool merge(coir_store_state *state, const coir_table *theirs, bool *changed)
{
    coir_table *ours = &state->table;
    for (uint32_t i = 0; i < ours->slot_count; i++) {
        const coir_entry *entry = &ours->slots[i];
        while (entry->block && entry->save_state == COIR_ENTRY_SAVED && !coir_table_find(theirs, coir_entry_key(entry))) {
            if (!import(state, coir_entry_key(entry), (coir_saved_value){.type = COIR_SAVED_REMOVED})) {
                return false;
            }
            *changed = true;
        }
    }
    for (uint32_t i = 0; i < theirs->slot_count; i++) {
        const coir_entry *entry = &theirs->slots[i];
        const coir_entry *own = entry->block ? coir_table_find(ours, coir_entry_key(entry)) : NULL;
        if (!entry->block ||
            (own && (own->save_state != COIR_ENTRY_SAVED || coir_entry_holds(own, coir_entry_value(entry))))) {
            continue;
        }
        if (!import(state, coir_entry_key(entry), coir_entry_value(entry))) {
            return false;
        }
        *changed = true;
    }
    return true;
}

bool coir_store_merge(coir_store store)
{
    coir_store_state *state = coir_store_resolve(store);
    if (!state || !state->saver.incoming) {
        return false;
    }
    SDL_LockMutex(state->mutex);
    coir_saver *saver = &state->saver;
    const coir_table *ours = &state->table;
    coir_table theirs = {0};
    bool changed = false;

    /* After a failure the stamp is still 0, so the next save brings it all again. */
    if (coir_save_decode(&theirs, saver->incoming) &&
        coir_saver_reserve(saver, coir_save_size(ours->count + theirs.count, ours->content_size + theirs.content_size)) &&
        merge(state, &theirs, &changed)) {
        saver->stamp = saver->incoming_stamp;
    }
    coir_table_clear(&theirs);
    SDL_free(saver->incoming);
    saver->incoming = NULL;
    SDL_UnlockMutex(state->mutex);
    return changed;
}
