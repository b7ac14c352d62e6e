/* The bounds of each parent's subtree, with which the render walk culls it whole.
 *
 * A change only widens the bounds above it, which takes no pass over the siblings. They are computed again after as many
 * changes as there are children. */
#pragma once

#include "scene/stage.h"

/* Around the node and all under it, in its parent's space. */
coir_bounds coir_bounds_of_node(coir_stage *stage, uint32_t index);

/* Makes the bounds of the node's children valid, and those of every visible parent under it. */
void coir_bounds_refresh(coir_stage *stage, uint32_t root);

/* After a change to `child`, or under it. Returns whether its parent's bounds have changed. */
bool coir_bounds_update(coir_stage *stage, uint32_t child);

/* Without the part that is `unbounded`. */
coir_bounds coir_bounds_transform(const coir_bounds *bounds, const coir_transform *by);

/* `space` takes the bounds to pixels. */
bool coir_bounds_in_view(const coir_bounds *bounds, const coir_transform *space, coir_box view);

static inline bool coir_bounds_empty(const coir_bounds *bounds)
{
    return bounds->low.x > bounds->high.x;
}
