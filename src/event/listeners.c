#include "event/listeners.h"

#include "base/check.h"
#include "base/memory.h"

static void link_listener(coir_listeners *listeners, uint32_t index)
{
    coir_listener_record *records = listeners->records, *record = &records[index];
    coir_event_type type = record->desc.type;

    record->previous = listeners->types[type].last;
    while (record->previous && records[record->previous].desc.priority > record->desc.priority) {
        record->next = record->previous;
        record->previous = records[record->previous].previous;
    }
    *(record->previous ? &records[record->previous].next : &listeners->types[type].first) = index;
    *(record->next ? &records[record->next].previous : &listeners->types[type].last) = index;
    listeners->types[type].count++;
}

static void unlink_listener(coir_listeners *listeners, uint32_t index)
{
    coir_listener_record *records = listeners->records, *record = &records[index];
    coir_event_type type = record->desc.type;

    *(record->previous ? &records[record->previous].next : &listeners->types[type].first) = record->next;
    *(record->next ? &records[record->next].previous : &listeners->types[type].last) = record->previous;
    listeners->types[type].count--;
}

/* A listener's memory and cleanup wait until it has both ended and returned. */
static void finish_if_idle(coir_listeners *listeners, uint32_t index)
{
    coir_listener_record record = listeners->records[index];
    if (record.calls == 0 && !coir_pool_alive(&listeners->pool, index)) {
        coir_free(record.name);
        coir_pool_recycle(&listeners->pool, index);
        if (record.desc.cleanup) {
            COIR_CALLBACK(record.desc.cleanup(record.desc.user));
        }
    }
}

static void ended(coir_alarm_listener *ending, uint32_t index)
{
    coir_listeners *listeners = COIR_CONTAINER(ending, coir_listeners, ending);
    unlink_listener(listeners, index);
    coir_pool_end(&listeners->pool, index);
    finish_if_idle(listeners, index);
}

bool coir_listeners_open(coir_listeners *listeners, coir_stage *stage, coir_scheduler *scheduler)
{
    *listeners =
        (coir_listeners){.stage = stage, .scope = coir_scope_create_managed(scheduler), .ending = {.ended = ended}};
    return listeners->scope.id && coir_pool_open(&listeners->pool, COIR_OWNER_LISTENERS);
}

void coir_listeners_close(coir_listeners *listeners)
{
    coir_scope_destroy_managed(listeners->scope);
}

void coir_listeners_free(coir_listeners *listeners)
{
    coir_pool_close(&listeners->pool);
    coir_free(listeners->records);
    coir_free(listeners->route);
}

static bool check_desc(const coir_listener_desc *desc)
{
    return coir_check_given("the listener's desc", desc) && coir_check_given("the listener's function", desc->fn) &&
           (desc->type != COIR_EVENT_NONE || coir_fail(COIR_ERROR_ARGUMENT, "the listener has no event type")) &&
           coir_check_enum("event type", (int)desc->type, COIR_EVENT_TYPE_COUNT - 1) &&
           (desc->type != COIR_EVENT_CUSTOM || coir_check_given("the name of the custom event", desc->name));
}

coir_listener coir_listeners_add(coir_listeners *listeners, coir_node node, const coir_listener_desc *desc)
{
    /* The route stack grows now, so that an event is not lost later because memory has run out. */
    uint32_t span = coir_pool_span(&listeners->pool);
    if (!check_desc(desc) || !COIR_RESERVE(listeners->records, listeners->capacity, span) ||
        !COIR_RESERVE(listeners->route, listeners->route_capacity, 3 * (size_t)span)) {
        return (coir_listener){0};
    }

    coir_scope scope = node.id ? coir_node_scope(node) : listeners->scope;
    uint32_t index = scope.id ? coir_pool_take(&listeners->pool, "listeners") : 0;
    if (!index) {
        return (coir_listener){0};
    }
    coir_listener_record *record = &listeners->records[index];
    *record = (coir_listener_record){.desc = *desc, .node = node};
    record->name = desc->type == COIR_EVENT_CUSTOM ? coir_string_copy(desc->name) : NULL;
    if (record->name || desc->type != COIR_EVENT_CUSTOM) {
        record->alarm = coir_alarm_start(scope, &listeners->ending, index);
    }

    if (!record->alarm.id) {
        record->desc.cleanup = NULL;
        coir_pool_end(&listeners->pool, index);
        finish_if_idle(listeners, index);
        return (coir_listener){0};
    }
    link_listener(listeners, index);
    return (coir_listener){coir_pool_handle(&listeners->pool, index)};
}

coir_listener_record *coir_listeners_find(coir_listener listener)
{
    coir_listeners *listeners = (coir_listeners *)coir_pool_find(listener.id, COIR_OWNER_LISTENERS);
    return listeners ? &listeners->records[coir_handle_index(listener.id)] : NULL;
}

bool coir_listener_alive(coir_listener listener)
{
    return coir_listeners_find(listener) != NULL;
}

bool coir_listeners_call(coir_listeners *listeners, coir_listener listener, const coir_event *event)
{
    uint32_t index = coir_handle_index(listener.id);
    coir_listener_record *record = &listeners->records[index];
    coir_event own = *event;
    own.node = record->node;

    record->calls++;
    bool handled = false;
    COIR_CALLBACK(handled = record->desc.fn(record->desc.user, &own));
    listeners->records[index].answer = handled ? COIR_ANSWER_HANDLED : COIR_ANSWER_PASSED;
    listeners->records[index].calls--;
    finish_if_idle(listeners, index);
    return handled;
}
