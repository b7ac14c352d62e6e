/* Children and their order. Nothing here calls back, and no walk recurses or needs memory. */
#pragma once

#include "scene/stage.h"

/* Makes room for one more child, so that coir_children_add cannot fail. */
bool coir_children_reserve(coir_stage *stage, uint32_t parent);

void coir_children_add(coir_stage *stage, uint32_t parent, uint32_t child);

/* It needs room for one more child too. */
void coir_children_set_z(coir_stage *stage, uint32_t child, int32_t z);

/* For a y-sort. The first moves a child that is already dirty to the place of its y. The second gives every child its key
 * again, and sorts them. Neither needs memory. */
void coir_children_follow_y(coir_stage *stage, uint32_t child);
void coir_children_sort_again(coir_stage *stage, uint32_t parent);

/* Does nothing to a node with no parent. */
void coir_children_remove(coir_stage *stage, uint32_t child);

/* Keeps the child list of a node that was destroyed, and its array unless that is huge, for reuse. */
void coir_children_recycle(coir_stage *stage, uint32_t parent);

/* The node's children, all in drawing order. There may be gaps among them. */
const coir_child_list *coir_children_sorted(coir_stage *stage, uint32_t parent);

/* How many of these children, which are in order, are drawn before `child`. */
uint32_t coir_children_search(const coir_child *children, uint32_t count, const coir_child *child);

uint32_t coir_children_first(coir_stage *stage, uint32_t parent);
uint32_t coir_children_next(coir_stage *stage, uint32_t child);

/* The node after `index` in a walk of `root` and all under it, parents first; 0 at the end. Without `descend` it skips
 * the descendants of `index`. */
uint32_t coir_children_walk(coir_stage *stage, uint32_t root, uint32_t index, bool descend);

/* Whether the node is `ancestor`, or under it. */
bool coir_children_is_under(const coir_stage *stage, uint32_t index, uint32_t ancestor);

/* Whether `a` is drawn before `b`. Nodes in different trees have some fixed order. */
bool coir_children_behind(const coir_stage *stage, uint32_t a, uint32_t b);
