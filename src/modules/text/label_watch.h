/* Runs code for a label just before each frame is drawn, and keeps a callback of the game's for it.
 *
 * That is outside the render walk and whether or not anything is drawn, so the code may make any call. The listener is the
 * director's, since a node's own are not called while it is paused. An alarm on the node's scope cancels it. */
#pragma once

#include "modules/text/label.h"

#include <coir/event.h>

/* The first member of a record from coir_alloc. The record lasts until the watch has ended and is not running, so it may
 * outlive the label. */
typedef struct coir_label_watch coir_label_watch;
struct coir_label_watch {
    void (*before_draw)(coir_label_watch *watch, coir_found label); /* if it is running and visible */
    void (*release)(coir_label_watch *watch);                       /* frees what the record owns; may be null */
    void *user;
    coir_call_fn *cleanup;

    coir_node label;
    coir_lifetime lifetime;
    coir_alarm_listener ending;
    coir_listener listener;
    coir_task alarm;
    uint32_t slot;
};

/* Makes `watch` the label's one for that slot, and ends the one that it had, which may call back. With a null `watch` it does
 * only that. If it fails, it frees the record and calls nothing. */
bool coir_label_set_watch(coir_found label, coir_label_slot slot, coir_label_watch *watch);

/* Null unless the node is a label that has such a watch. */
static inline coir_label_watch *coir_label_watch_at(coir_found node, coir_label_slot slot)
{
    bool is_label = node.stage && coir_stage_type(node.stage, node.index) == &coir_label_type;
    return is_label ? coir_label_of(node.stage, node.index)->watches[slot] : NULL;
}

/* The watch's label, unless that has been destroyed or has another watch now. */
coir_found coir_label_watched(const coir_label_watch *watch);
