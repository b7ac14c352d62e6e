#include "event/listeners.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/sort.h"

/* ---- The table of names ---- */

static uint32_t hash_name(const char *name)
{
    return (uint32_t)coir_scramble(coir_text_hash(name, strlen(name)));
}

/* The list for a name, or else the free slot where it belongs. */
static coir_listener_list *find_name(const coir_listeners *listeners, const char *name, uint32_t hash)
{
    for (uint32_t i = hash;; i++) {
        coir_listener_list *list = &listeners->names[i & (listeners->name_slots - 1)];
        if (!list->first || (list->hash == hash && strcmp(listeners->records[list->first].name, name) == 0)) {
            return list;
        }
    }
}

static void insert_name(coir_listeners *listeners, coir_listener_list list)
{
    *find_name(listeners, listeners->records[list.first].name, list.hash) = list;
}

static bool reserve_name(coir_listeners *listeners)
{
    uint32_t old_slots = listeners->name_slots, slots = old_slots ? 2 * old_slots : 16;
    if (listeners->name_count < old_slots / 2) {
        return true;
    }
    coir_listener_list *old = listeners->names, *names = coir_alloc(slots * sizeof *names);
    if (!names) {
        return false;
    }
    listeners->names = names;
    listeners->name_slots = slots;
    for (uint32_t i = 0; i < old_slots; i++) {
        if (old[i].first) {
            insert_name(listeners, old[i]);
        }
    }
    coir_free(old);
    return true;
}

/* A free slot ends a search, so the lists that follow one are inserted again. */
static void remove_name(coir_listeners *listeners, const coir_listener_list *emptied)
{
    uint32_t mask = listeners->name_slots - 1;
    listeners->name_count--;
    for (uint32_t i = ((uint32_t)(emptied - listeners->names) + 1) & mask; listeners->names[i].first; i = (i + 1) & mask) {
        coir_listener_list list = listeners->names[i];
        listeners->names[i] = (coir_listener_list){0};
        insert_name(listeners, list);
    }
}

/* ---- Lists ---- */

static coir_listener_list *list_for(coir_listeners *listeners, coir_event_type type, const char *name)
{
    return name && listeners->names ? find_name(listeners, name, hash_name(name)) : &listeners->types[type];
}

coir_listener_list *coir_listeners_for(coir_listeners *listeners, const coir_event *event)
{
    return list_for(listeners, event->type, event->type == COIR_EVENT_CUSTOM ? event->custom.name : NULL);
}

static void append(coir_listener_record *records, coir_listener_list *list, uint32_t index)
{
    list->unsorted |= list->last && records[list->last].desc.priority > records[index].desc.priority;
    records[index].previous = list->last;
    records[index].next = 0;
    *(list->last ? &records[list->last].next : &list->first) = index;
    list->last = index;
    list->count++;
}

static bool runs_before(const void *context, const void *first, const void *second)
{
    const coir_listener_record *records = context;
    const coir_route_entry *a = first, *b = second;
    return records[coir_handle_index(a->listener.id)].desc.priority <
           records[coir_handle_index(b->listener.id)].desc.priority;
}

void coir_listeners_sort(coir_listeners *listeners, coir_listener_list *list)
{
    if (!list->unsorted) {
        return;
    }
    coir_route_entry *entries = listeners->route + listeners->route_count;
    uint32_t count = 0;
    for (uint32_t i = list->first; i; i = listeners->records[i].next) {
        entries[count++].listener.id = coir_pool_handle(&listeners->pool, i);
    }
    coir_sort_by(entries, count, sizeof *entries, entries + count,
                 (coir_order){.before_in = runs_before, .context = listeners->records});
    *list = (coir_listener_list){.hash = list->hash};
    for (uint32_t i = 0; i < count; i++) {
        append(listeners->records, list, coir_handle_index(entries[i].listener.id));
    }
}

/* A binding's listener may have a name too, but is in the list of its type. */
static const char *custom_name(const coir_listener_record *record)
{
    return record->desc.type == COIR_EVENT_CUSTOM ? record->name : NULL;
}

static void link_listener(coir_listeners *listeners, uint32_t index)
{
    const coir_listener_record *record = &listeners->records[index];
    coir_listener_list *list = list_for(listeners, record->desc.type, custom_name(record));
    if (custom_name(record) && !list->first) {
        *list = (coir_listener_list){.hash = hash_name(record->name)};
        listeners->name_count++;
    }
    append(listeners->records, list, index);
}

static void unlink_listener(coir_listeners *listeners, uint32_t index)
{
    coir_listener_record *records = listeners->records, *record = &records[index];
    coir_listener_list *list = list_for(listeners, record->desc.type, custom_name(record));
    *(record->previous ? &records[record->previous].next : &list->first) = record->next;
    *(record->next ? &records[record->next].previous : &list->last) = record->previous;
    if (--list->count == 0 && custom_name(record)) {
        remove_name(listeners, list);
    }
}

/* ---- Listeners ---- */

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
    coir_free(listeners->names);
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
        !COIR_RESERVE(listeners->route, listeners->route_capacity, 3 * (size_t)span) ||
        (desc->type == COIR_EVENT_CUSTOM && !reserve_name(listeners))) {
        return (coir_listener){0};
    }

    coir_scope scope = node.id ? coir_node_scope(node) : listeners->scope;
    uint32_t index = scope.id ? coir_pool_take(&listeners->pool, "listeners") : 0;
    if (!index) {
        return (coir_listener){0};
    }
    coir_listener_record *record = &listeners->records[index];
    *record = (coir_listener_record){.desc = *desc, .node = node};
    bool named = desc->name && (desc->type == COIR_EVENT_CUSTOM || coir_event_is_binding(desc->type));
    record->name = named ? coir_string_copy(desc->name) : NULL;
    if (record->name || !named) {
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
    if (record->name && coir_event_is_binding(event->type) && strcmp(record->name, event->binding.name) != 0) {
        return false;
    }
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
