/* A walk over the game's nodes: parents first, and children in drawing order. It leaves out the parts that a control or a map
 * draws itself with, as a replay's check does. */
#pragma once

#include "director/director.h"

typedef struct coir_tree_walk {
    coir_stage *stage;
    uint32_t index; /* 0 at the end */
    uint32_t depth; /* below where it began; 0 at the end */

    const coir_scenes *scenes; /* null if it walks one subtree */
    uint32_t stacked, loose;   /* how far it has got through the stack, and through all nodes for other roots */
} coir_tree_walk;

/* The scenes of the stack from the top down, and then every other node that has no parent. */
coir_tree_walk coir_tree_walk_all(coir_director *director);

static inline coir_tree_walk coir_tree_walk_under(coir_stage *stage, uint32_t index)
{
    return (coir_tree_walk){.stage = stage, .index = index};
}

/* Without `descend` it skips the descendants of the current node. */
void coir_tree_walk_next(coir_tree_walk *walk, bool descend);

/* 0 if it has none that the walk would visit. */
uint32_t coir_tree_first_child(coir_stage *stage, uint32_t index);
