/* The listeners of one director, and how an event is routed to them.
 *
 * A listener is tied to a scope by an alarm that never fires: its node's scope, or the director's own. So it is removed
 * with its node, although the node does not know about it. */
#pragma once

#include "event/kind.h"
#include "scene/stage.h"
#include "scheduler/engine.h"

#include <coir/event.h>

typedef enum coir_answer {
    COIR_ANSWER_NONE,
    COIR_ANSWER_PASSED,
    COIR_ANSWER_HANDLED,
} coir_answer;

typedef struct coir_listener_record {
    coir_listener_desc desc;
    char *name; /* a copy of the one in the desc */
    coir_node node;
    coir_task alarm;
    uint32_t previous, next; /* in its list */
    uint32_t calls;          /* in progress */
    coir_answer answer;      /* what its last call returned */
    uint64_t last_press;     /* if it listens for releases: the latest press made while it was not held */
} coir_listener_record;

/* The listeners for one type of event, or for one name of a custom event. New ones go at the end, and the list is sorted
 * by priority only when an event needs it. Those of equal priority are always in order of age. */
typedef struct coir_listener_list {
    uint32_t first, last, count;
    uint32_t hash; /* of the name */
    bool unsorted;
} coir_listener_list;

/* One listener on an event's route. The route is fixed before any listener runs. */
typedef struct coir_route_entry {
    coir_listener listener;
    const coir_stage *stage;
    uint32_t node, parent, child_index; /* copied here, so that sorting siblings reads nothing else */
} coir_route_entry;

typedef struct coir_listeners {
    coir_pool pool;
    coir_listener_record *records;
    uint32_t capacity;
    coir_listener_list types[COIR_EVENT_TYPE_COUNT];
    coir_listener_list *names; /* a hash table, at most half full, in which an empty list is a free slot */
    uint32_t name_count, name_slots;

    coir_route_entry *route; /* a stack, as a listener may dispatch in turn */
    uint32_t route_count, route_capacity;
    uint32_t depth;
    uint64_t holds; /* counts the times that nodes may have become held */
    uint64_t presses;

    coir_stage *stage;
    coir_scope scope; /* for the director's own */
    coir_alarm_listener ending;
} coir_listeners;

/* After a failure, the caller must still close and free them. */
bool coir_listeners_open(coir_listeners *listeners, coir_stage *stage, coir_scheduler *scheduler);

/* Ends the director's listeners. Those of nodes have ended with them. */
void coir_listeners_close(coir_listeners *listeners);
void coir_listeners_free(coir_listeners *listeners);

/* With a null `node`, on the director. */
coir_listener coir_listeners_add(coir_listeners *listeners, coir_node node, const coir_listener_desc *desc);

/* The list that an event goes to, which may be empty. It moves when a listener is added or removed. */
coir_listener_list *coir_listeners_for(coir_listeners *listeners, const coir_event *event);

/* Sorts a list by priority. The route stack must have room for twice its listeners. */
void coir_listeners_sort(coir_listeners *listeners, coir_listener_list *list);

/* Null, with no error, if it was removed. */
coir_listener_record *coir_listeners_find(coir_listener listener);

/* Calls a living listener, and returns what it returns. */
bool coir_listeners_call(coir_listeners *listeners, coir_listener listener, const coir_event *event);
