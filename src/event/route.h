/* The routes that an event can take. Each calls back, so the caller has pinned the lifetime. */
#pragma once

#include "event/listeners.h"

/* Who owns a pointer. While a down is being dispatched, it is the listener being called, so that one which handles the
 * down and destroys its own node in the same call still gets the cancel. */
typedef struct coir_claim {
    bool held;      /* false once it has been cancelled, or if its down was blocked */
    coir_node node; /* null for the director */
    coir_listener handler;
} coir_claim;

/* To every listener that is not held, in the order that <coir/event.h> gives. A `claim` may be null;
 * otherwise it ends with the listener that consumed the event, if any did. False if the dispatch could not be made. */
bool coir_route(coir_listeners *listeners, const coir_event *event, coir_claim *claim);

/* Numbers a press, from 1, and notes which listeners for its `release` are not held as it is made. */
uint64_t coir_route_note_press(coir_listeners *listeners, coir_event_type release);

/* As coir_route, and then to the listeners that have become held since `press`. */
void coir_route_release(coir_listeners *listeners, const coir_event *event, uint64_t press);

/* To the listeners of one node, held or not, or to the director's if that is null. */
void coir_route_to_owner(coir_listeners *listeners, const coir_event *event, coir_node owner);
