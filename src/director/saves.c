/* Saved data at the input boundary: other copies' changes, and the events that tell a game how its saves went. */
#include "director/director.h"

#include "base/memory.h"
#include "store/slot_folders.h"

/* ---- What a recording needs ---- */

static coir_save *observed(coir_store_observer *observer)
{
    return COIR_CONTAINER(observer, coir_save, observer);
}

static void note_read(coir_store_observer *observer, coir_table_key key, coir_saved_value value)
{
    coir_replay_hook *hook = observed(observer)->director->hook;
    if (hook) {
        hook->read_saved(hook, observed(observer)->name, key, value);
    }
}

static void note_outdated(coir_store_observer *observer, coir_table_key key)
{
    note_read(observer, key, (coir_saved_value){.type = COIR_SAVED_REMOVED});
}

static bool note_result(coir_store_observer *observer, coir_store_call call, bool succeeded)
{
    return coir_boundary_outcome(observed(observer)->director,
                                 call == COIR_STORE_CALL_SET ? COIR_RESULT_STORE_SET : COIR_RESULT_STORE_FLUSH, succeeded);
}

void coir_saves_observe(coir_director *director)
{
    coir_saves *saves = &director->saves;
    saves->observed = true;
    for (uint32_t i = 0; i < saves->count; i++) {
        coir_store_observe(saves->items[i]->store, &saves->items[i]->observer);
    }
}

/* ---- Loading and freeing ---- */

coir_save *coir_saves_find(const coir_director *director, const char *name)
{
    for (uint32_t i = 0; i < director->saves.count; i++) {
        if (strcmp(director->saves.items[i]->name, name) == 0) {
            return director->saves.items[i];
        }
    }
    return NULL;
}

static coir_store open_store(const char *game_folder, const char *name)
{
    if (!game_folder || name[0] == '\0') {
        return coir_store_open(game_folder);
    }
    char *folder = coir_slot_folder(game_folder, name);
    coir_store store = folder ? coir_store_open_slot(folder, name) : (coir_store){0};
    coir_free(folder);
    return store;
}

coir_save *coir_saves_load(coir_director *director, const char *name)
{
    coir_saves *saves = &director->saves;
    coir_save *save = coir_saves_find(director, name);
    if (save || !COIR_RESERVE(saves->items, saves->capacity, saves->count + 1)) {
        return save;
    }
    size_t size = strlen(name) + 1;
    save = coir_alloc(sizeof *save + size);
    if (!save) {
        return NULL;
    }
    memcpy(save->name, name, size);
    save->observer = (coir_store_observer){note_read, note_outdated, note_result};
    save->director = director;
    save->store = open_store(saves->folder, save->name);
    if (!save->store.id) {
        coir_free(save);
        return NULL;
    }
    if (saves->observed) {
        coir_store_observe(save->store, &save->observer);
    }
    saves->items[saves->count++] = save;
    return save;
}

bool coir_saves_open(coir_director *director, const char *id)
{
    coir_save *save = !id || coir_store_folder(id, &director->saves.folder) ? coir_saves_load(director, "") : NULL;
    if (save) {
        save->open = true;
        director->store = save->store;
    }
    return save != NULL;
}

bool coir_saves_close(coir_director *director)
{
    coir_saves *saves = &director->saves;
    bool saved = true;
    for (uint32_t i = 0; i < saves->count; i++) {
        saved &= coir_store_close(saves->items[i]->store);
        coir_free(saves->items[i]);
    }
    coir_free((void *)saves->items);
    coir_free(saves->folder);
    *saves = (coir_saves){0};
    return saved;
}

/* The slot may have changed when it is next loaded, so a replay must forget it too. */
static void free_closed_slots(coir_saves *saves)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < saves->count; i++) {
        coir_save *save = saves->items[i];
        if (save->open || !coir_store_settled(save->store)) {
            saves->items[kept++] = save;
        } else {
            coir_store_outdate(save->store);
            coir_store_close(save->store);
            coir_free(save);
        }
    }
    saves->count = kept;
}

/* ---- Saving ---- */

void coir_saves_tick(coir_director *director, double dt)
{
    for (uint32_t i = 0; i < director->saves.count; i++) {
        coir_store_tick(director->saves.items[i]->store, dt);
    }
}

bool coir_saves_flush(coir_director *director)
{
    bool saved = !director->unsaved;
    for (uint32_t i = 0; !director->destroyed && i < director->saves.count; i++) {
        saved &= coir_store_save(director->saves.items[i]->store);
    }
    return saved;
}

/* ---- Events ---- */

/* Inside a host call the game's own code is running, and what is sent there is not recorded. */
static bool is_at_boundary(const coir_director *director)
{
    return director->host_calls == 0 && !director->destroyed && director->status < 0;
}

/* A listener may destroy the director, and the slot with it. */
static void send_if(coir_director *director, uint32_t index, bool happened, coir_event_type type)
{
    if (happened && !director->destroyed) {
        char slot[COIR_SLOT_MAX_NAME + 1];
        const char *name = director->saves.items[index]->name;
        memcpy(slot, name, strlen(name) + 1);
        coir_director_send(director, &(coir_event){.type = type, .save.slot = index > 0 ? slot : NULL});
    }
}

void coir_saves_refresh(coir_director *director)
{
    for (uint32_t i = 0; is_at_boundary(director) && i < director->saves.count; i++) {
        coir_store store = director->saves.items[i]->store;
        coir_store_refresh(store);
        send_if(director, i, coir_store_merge(store), COIR_EVENT_SAVE_CHANGED);
    }
}

void coir_saves_report(coir_director *director)
{
    for (uint32_t i = 0; is_at_boundary(director) && i < director->saves.count; i++) {
        coir_store store = director->saves.items[i]->store;
        coir_store_news news = coir_store_take_news(store);
        send_if(director, i, coir_store_merge(store), COIR_EVENT_SAVE_CHANGED);
        send_if(director, i, news.lost, COIR_EVENT_SAVE_LOST);
        send_if(director, i, news.restored, COIR_EVENT_SAVE_RESTORED);
        send_if(director, i, news.failed, COIR_EVENT_SAVE_FAILED);
    }
    if (is_at_boundary(director)) {
        free_closed_slots(&director->saves);
    }
}
