/* Compositing: the nodes whose subtree is drawn into an offscreen, to be given effects, masked, or cut to a turned
 * rectangle. A scene goes through here too, since the nodes that are on top come after all its others.
 *
 * A composite lies under its node's level. It adds a clear before that, and its operations after, so the level itself is
 * retained as any other is. Whenever something in it is dirty, the walk comes by and adds those again. */
#pragma once

#include "scene/render_walk.h"

/* Whether a clip in this space needs more than a scissor. */
bool coir_clip_is_turned(const coir_transform *space, coir_vec2 size);

/* For a level that is about to be pushed, which it may change. `rect` is its space before its camera, and neither
 * scrolls. False if nothing of the node is to be drawn. */
bool coir_composite_begin(coir_render_walk *walk, const coir_walk_level *above, coir_walk_level *level,
                          const coir_transform *rect);

/* When the walk is back at the last composite: either pushes more levels, or ends it. */
void coir_composite_continue(coir_render_walk *walk);

/* ---- render_walk.c ---- */

/* Pushes a copy of `level` that draws only `child`, from scratch, even if that is a mask or is on top. */
void coir_walk_push_child(coir_render_walk *walk, const coir_walk_level *level, uint32_t child);

/* The same for a node that is on top, with a level for each of its ancestors. It does nothing unless the node is showing
 * in the scene whose level this is. */
void coir_walk_push_on_top(coir_render_walk *walk, const coir_walk_level *scene, uint32_t index);

/* ---- effect_draw.c ---- */

/* Whether the node has an effect that this back end would draw. */
bool coir_effects_show(const coir_render_walk *walk, uint32_t index);

/* Runs the chain on the composite's `content`, which it may swap with the `spare`. */
void coir_effects_draw(coir_render_walk *walk, coir_composite *composite);
