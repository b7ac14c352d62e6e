/* Lets a module add a step that acts at a series of exact deadlines, and decides each one as it goes. */
#pragma once

#include "scene/node_type.h"

#include <coir/action.h>

typedef struct coir_beat_type {
    const coir_node_type *node_type; /* that the action's node must have */

    /* Does beat number `beat` of this run, counted from 0. Returns the ticks until the next, or 0 to end the step. The first
     * beat must take time. It may call back. */
    int64_t (*beat)(void *user, coir_node node, uint32_t beat);

    /* The node is about to be drawn, and the step is due but has yet to begin. It must not call back. */
    void (*show_early)(coir_node node);

    /* The step has been added to an action of this node. It must not call back. */
    void (*added)(coir_node node);
} coir_beat_type;

bool coir_action_append_beats(coir_action action, const coir_beat_type *type, void *user, coir_call_fn *cleanup);
