/* The retained draw list: the walk skips what has not changed, whose quads stay where the last list had them.
 *
 * Each level of the walk is in one of three modes (coir_walk_mode). A parent that is recorded knows the first quad of each
 * child. When the walk resumes it, it keeps the quads between its dirty children, and draws each of those in its old
 * place. What shrinks leaves blank quads. What outgrows its place gets room to grow more, and what follows is drawn again.
 * A child whose z has changed is drawn again with the siblings that it has passed, in the place that they all had. */
#pragma once

#include "scene/render_walk.h"

/* The mode of the level above a root. */
coir_walk_mode coir_retained_begin(coir_render_walk *walk, uint32_t root);

/* For a level that has all of its children. It chooses the mode, and may cull children. */
void coir_retained_enter(coir_render_walk *walk, coir_walk_mode above, coir_walk_level *level);

/* For a level that resumes: goes on to the next child that must be drawn, or to the parent itself. */
void coir_retained_skip(coir_render_walk *walk, coir_walk_level *level);

void coir_retained_leave(const coir_render_walk *walk, const coir_walk_level *level);

/* For a level that resumes: whether a change of z has shifted the child, which may be at or past the end. */
static inline bool coir_retained_is_shifted(const coir_walk_level *level, const coir_child *child)
{
    return child < level->recorded_end && child->first_quad == COIR_CHILD_SHIFTED;
}

/* For a node that the walk passes without entering it. */
static inline void coir_retained_forget(const coir_stage *stage, uint32_t index)
{
    if (stage->props[index].child_list && stage->props[index].kind != COIR_NODE_CANVAS) {
        coir_draw_cache_of(stage, index)->state = COIR_CACHE_EMPTY;
    }
}
