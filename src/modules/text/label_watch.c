#include "modules/text/label_watch.h"

#include "base/memory.h"
#include "event/input.h"

#include <limits.h>

/* After the game's listeners, and before that of the controls. */
#define PRIORITY (INT_MAX - 1)

coir_found coir_label_watched(const coir_label_watch *watch)
{
    coir_found found = coir_stage_find_silently(watch->label);
    return found.stage && coir_label_of(found.stage, found.index)->watches[watch->slot] == watch ? found : (coir_found){0};
}

static bool is_showing(coir_found found)
{
    for (uint32_t i = found.index; i; i = found.stage->links[i].parent) {
        if (found.stage->props[i].flags & COIR_NODE_HIDDEN) {
            return false;
        }
    }
    return coir_link_has(found.stage, found.index, COIR_LINK_RUNNING);
}

static bool before_draw(void *user, const coir_event *event)
{
    (void)event;
    coir_label_watch *watch = user;
    coir_found found = coir_label_watched(watch);
    if (found.stage && is_showing(found)) {
        watch->before_draw(watch, found);
    }
    return false;
}

/* The listener and the alarm each hold a pin. */
static void listener_ended(void *user)
{
    coir_lifetime_unpin(&((coir_label_watch *)user)->lifetime);
}

static void alarm_ended(coir_alarm_listener *ending, uint32_t key)
{
    (void)key;
    coir_label_watch *watch = COIR_CONTAINER(ending, coir_label_watch, ending);
    coir_found found = coir_label_watched(watch);
    if (found.stage) {
        coir_label_of(found.stage, found.index)->watches[watch->slot] = NULL;
    }
    if (coir_listener_alive(watch->listener)) {
        coir_listener_cancel(watch->listener);
    }
    coir_lifetime_unpin(&watch->lifetime);
}

static void release(coir_lifetime *lifetime)
{
    coir_label_watch *watch = COIR_CONTAINER(lifetime, coir_label_watch, lifetime);
    void *user = watch->user;
    coir_call_fn *cleanup = watch->cleanup;
    if (watch->release) {
        watch->release(watch);
    }
    coir_free(watch);
    if (cleanup) {
        COIR_CALLBACK(cleanup(user));
    }
}

static bool start(coir_found label, coir_label_watch *watch)
{
    watch->label = coir_stage_handle(label.stage, label.index);
    watch->lifetime = (coir_lifetime){2, release};
    watch->ending.ended = alarm_ended;
    coir_scope scope = coir_node_scope(watch->label);
    coir_listener_desc desc = {COIR_EVENT_BEFORE_DRAW, before_draw, watch, PRIORITY, .cleanup = listener_ended};
    watch->listener =
        scope.id ? coir_listeners_add(&label.stage->context->input->listeners, (coir_node){0}, &desc) : (coir_listener){0};
    watch->alarm = watch->listener.id ? coir_alarm_start(scope, &watch->ending, 0) : (coir_task){0};
    if (watch->alarm.id) {
        return true;
    }
    watch->cleanup = NULL;
    if (watch->listener.id) {
        coir_listener_cancel(watch->listener);
    } else {
        watch->lifetime.pins--;
    }
    coir_lifetime_unpin(&watch->lifetime);
    return false;
}

bool coir_label_set_watch(coir_found label, coir_label_slot slot, coir_label_watch *watch)
{
    if (watch) {
        watch->slot = (uint32_t)slot;
        if (!start(label, watch)) {
            return false;
        }
    }
    coir_label *own = coir_label_of(label.stage, label.index);
    const coir_label_watch *older = own->watches[slot];
    own->watches[slot] = watch;
    if (older) {
        coir_task_cancel(older->alarm);
    }
    return true;
}
