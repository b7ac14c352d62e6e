/* Lets a module's node have a number from 0 to 1 that actions change as exactly as they do its opacity. The number is the
 * first member of the node's state. */
#pragma once

#include "scene/stage.h"

#include <coir/action.h>

static inline float *coir_fraction_of(coir_found found)
{
    return (float *)coir_stage_state(found.stage, found.index);
}

/* Appends a `_to` step for it. Fails unless the action's node is of this type. */
bool coir_action_append_fraction(coir_action action, const coir_node_type *type, double seconds, float fraction,
                                 coir_ease ease);
