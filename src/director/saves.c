/* Saved data at the input boundary: other copies' changes, and the events that tell a game how its saves went. */
#include "director/director.h"

#include "base/memory.h"

static coir_director *observed(coir_store_observer *observer)
{
    return COIR_CONTAINER(observer, coir_director, store_observer);
}

static void note_read(coir_store_observer *observer, coir_table_key key, coir_saved_value value)
{
    coir_replay_hook *hook = observed(observer)->hook;
    if (hook) {
        hook->read_saved(hook, key, value);
    }
}

static void note_outdated(coir_store_observer *observer, coir_table_key key)
{
    note_read(observer, key, (coir_saved_value){.type = COIR_SAVED_REMOVED});
}

static bool note_result(coir_store_observer *observer, coir_store_call call, bool succeeded)
{
    return coir_boundary_outcome(observed(observer),
                                 call == COIR_STORE_CALL_SET ? COIR_RESULT_STORE_SET : COIR_RESULT_STORE_FLUSH, succeeded);
}

bool coir_saves_open(coir_director *director, const char *id)
{
    char *folder = NULL;
    director->store = !id || coir_store_folder(id, &folder) ? coir_store_open(folder) : (coir_store){0};
    coir_free(folder);
    return director->store.id != 0;
}

void coir_saves_observe(coir_director *director)
{
    director->store_observer = (coir_store_observer){note_read, note_outdated, note_result};
    coir_store_observe(director->store, &director->store_observer);
}

void coir_saves_flush(coir_director *director)
{
    if (!director->destroyed) {
        coir_store_save(director->store);
    }
}

/* Inside a host call the game's own code is running, and what is sent there is not recorded. */
static bool is_at_boundary(const coir_director *director)
{
    return director->host_calls == 0 && !director->destroyed && director->status < 0;
}

static void send_if(coir_director *director, bool happened, coir_event_type type)
{
    if (happened && !director->destroyed) {
        coir_director_send(director, &(coir_event){.type = type});
    }
}

void coir_saves_refresh(coir_director *director)
{
    if (is_at_boundary(director)) {
        coir_store_refresh(director->store);
        send_if(director, coir_store_merge(director->store), COIR_EVENT_SAVE_CHANGED);
    }
}

void coir_saves_report(coir_director *director)
{
    if (is_at_boundary(director)) {
        coir_store_news news = coir_store_take_news(director->store);
        send_if(director, coir_store_merge(director->store), COIR_EVENT_SAVE_CHANGED);
        send_if(director, news.lost, COIR_EVENT_SAVE_LOST);
        send_if(director, news.restored, COIR_EVENT_SAVE_RESTORED);
        send_if(director, news.failed, COIR_EVENT_SAVE_FAILED);
    }
}
