#include "event/route.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "scene/children.h"
#include "scene/hold.h"
#include "scene/space.h"

enum {
    MAX_DEPTH = 64
};

/* Sorts the event's listeners, and makes room for an entry for each, and as much again for sorting the entries. */
static bool prepare_route(coir_listeners *listeners, const coir_event *event)
{
    coir_listener_list *list = coir_listeners_for(listeners, event);
    size_t needed = listeners->route_count + 2 * (size_t)list->count;
    if (!COIR_RESERVE(listeners->route, listeners->route_capacity, needed)) {
        return false;
    }
    coir_listeners_sort(listeners, list);
    return true;
}

static coir_route_entry *add_entry(coir_listeners *listeners, uint32_t index)
{
    coir_route_entry *entry = &listeners->route[listeners->route_count++];
    entry->listener.id = coir_pool_handle(&listeners->pool, index);
    return entry;
}

static void add_node_entry(coir_listeners *listeners, uint32_t index, uint32_t node)
{
    coir_route_entry *entry = add_entry(listeners, index);
    const coir_link *link = &listeners->stage->links[node];
    coir_children_sorted(listeners->stage, link->parent);
    *entry =
        (coir_route_entry){entry->listener, listeners->stage, node, link->parent, listeners->stage->child_indices[node]};
}

static bool is_listening(const coir_listener_record *record)
{
    coir_found found = coir_stage_find_silently(record->node);
    return !record->node.id || (found.stage && !coir_hold_applies(found.stage, found.index));
}

static bool in_front(const void *first, const void *second)
{
    const coir_route_entry *a = first, *b = second;
    return a->parent == b->parent && a->parent && !a->stage->on_top.count ? a->child_index > b->child_index
                                                                          : coir_space_behind(a->stage, b->node, a->node);
}

/* This loops over the listeners and not the tree, so the cost does not depend on the tree's size. */
static void plan_nodes(coir_listeners *listeners, const coir_event *event)
{
    bool positional = coir_event_kind_of(event->type) == COIR_KIND_POINTER;
    coir_probe probe = {.point = positional ? event->pointer.position : (coir_vec2){0}};
    if (positional && !coir_rect_contains(listeners->stage->visible, probe.point)) {
        return;
    }

    coir_stage_before_read((coir_found){listeners->stage, 0});
    uint32_t first = listeners->route_count;
    for (uint32_t i = listeners->types[event->type].first; i; i = listeners->records[i].next) {
        const coir_listener_record *record = &listeners->records[i];
        uint32_t node = coir_handle_index(record->node.id);
        if (node && is_listening(record) && (!positional || coir_space_contains(listeners->stage, node, &probe))) {
            add_node_entry(listeners, i, node);
        }
    }
    if (listeners->route_count > first) {
        coir_sort(listeners->route + first, listeners->route_count - first, sizeof(coir_route_entry),
                  listeners->route + listeners->route_count, in_front);
    }
}

static void plan_input(coir_listeners *listeners, const coir_event *event)
{
    const coir_listener_record *records = listeners->records;
    uint32_t i = listeners->types[event->type].first;
    for (; i && records[i].desc.priority < 0; i = records[i].next) {
        if (!records[i].node.id) {
            add_entry(listeners, i);
        }
    }
    plan_nodes(listeners, event);
    for (; i; i = records[i].next) {
        if (!records[i].node.id) {
            add_entry(listeners, i);
        }
    }
}

/* A paused scene may still be in view, and a covered one comes back, so they must follow the view and the language. */
static bool reaches_held_nodes(const coir_event *event)
{
    return event->type == COIR_EVENT_RESIZE || event->type == COIR_EVENT_LANGUAGE_CHANGED;
}

static void plan_by_priority(coir_listeners *listeners, const coir_event *event)
{
    for (uint32_t i = coir_listeners_for(listeners, event)->first; i; i = listeners->records[i].next) {
        if (reaches_held_nodes(event) || is_listening(&listeners->records[i])) {
            add_entry(listeners, i);
        }
    }
}

/* Calls the route's listeners from `first` on, and takes them off the stack. */
static void dispatch(coir_listeners *listeners, uint32_t first, const coir_event *event, bool ignore_holds,
                     coir_claim *claim)
{
    bool can_be_handled =
        event->type == COIR_EVENT_CUSTOM || (coir_event_is_input(event->type) && event->type != COIR_EVENT_POINTER_CANCEL);
    uint64_t holds = listeners->holds;
    listeners->depth++;

    for (uint32_t i = first, end = listeners->route_count; i < end; i++) {
        coir_listener listener = listeners->route[i].listener;
        const coir_listener_record *record = coir_listeners_find(listener);
        if (!record || !(ignore_holds || holds == listeners->holds || is_listening(record))) {
            continue;
        }
        if (claim) {
            *claim = (coir_claim){true, record->node, listener};
        }
        if (coir_listeners_call(listeners, listener, event) && can_be_handled) {
            break;
        }
        if (claim) {
            *claim = (coir_claim){.held = true};
        }
    }

    listeners->depth--;
    listeners->route_count = first;
}

bool coir_route(coir_listeners *listeners, const coir_event *event, coir_claim *claim)
{
    if (listeners->depth >= MAX_DEPTH) {
        return coir_fail(COIR_ERROR_LIMIT, "events are being dispatched inside each other %d deep", MAX_DEPTH);
    }
    if (!prepare_route(listeners, event)) {
        return false;
    }
    uint32_t first = listeners->route_count;
    (coir_event_is_input(event->type) ? plan_input : plan_by_priority)(listeners, event);
    dispatch(listeners, first, event, reaches_held_nodes(event), claim);
    return true;
}

uint64_t coir_route_note_press(coir_listeners *listeners, coir_event_type release)
{
    listeners->presses++;
    for (uint32_t i = listeners->types[release].first; i; i = listeners->records[i].next) {
        if (is_listening(&listeners->records[i])) {
            listeners->records[i].last_press = listeners->presses;
        }
    }
    return listeners->presses;
}

void coir_route_release(coir_listeners *listeners, const coir_event *event, uint64_t press)
{
    if (!prepare_route(listeners, event)) {
        return;
    }

    /* They are picked first, so that a listener which pauses or resumes a node cannot make it get the release twice. */
    uint32_t first = listeners->route_count;
    for (uint32_t i = listeners->types[event->type].first; i; i = listeners->records[i].next) {
        if (listeners->records[i].last_press >= press && !is_listening(&listeners->records[i])) {
            add_entry(listeners, i);
        }
    }
    coir_route(listeners, event, NULL);
    dispatch(listeners, first, event, true, NULL);
}

void coir_route_to_owner(coir_listeners *listeners, const coir_event *event, coir_node owner)
{
    if (!prepare_route(listeners, event)) {
        return;
    }
    uint32_t first = listeners->route_count;
    for (uint32_t i = listeners->types[event->type].first; i; i = listeners->records[i].next) {
        if (listeners->records[i].node.id == owner.id) {
            add_entry(listeners, i);
        }
    }
    dispatch(listeners, first, event, true, NULL);
}
