/* Scrolling: a large subtree that only moves, as under a camera that pans, keeps its quads, and the back end moves them.
 *
 * It is recorded with a margin around the view, which is wider in the direction of travel. It is recorded again when the
 * view reaches the edge of that, and once more when it has come to rest, so that a still image is exact. */
#pragma once

#include "scene/render_walk.h"

/* For a level whose `cache` is from the last draw. If it scrolls, its space, view and scroll are replaced. */
void coir_scroll_try(coir_render_walk *walk, coir_walk_level *level);

/* For a level that must know where it really is. From here down, nothing scrolls with the ancestors. */
void coir_scroll_leave(coir_render_walk *walk, coir_walk_level *level);

/* The space of an ancestor's level, as it must be for quads that scroll with `level`. */
coir_transform coir_scroll_space(const coir_render_walk *walk, const coir_walk_level *ancestor,
                                 const coir_walk_level *level);
