/* For a draw function that draws into an offscreen, and then blends that over what is below, as lights do.
 *
 * It is all in the draw list, so it works in a canvas, a mask and a transition, and is kept while the node is clean. */
#pragma once

#include "render/operation.h"
#include "scene/render_walk.h"

typedef struct coir_offscreen {
    coir_walk_level level;    /* to draw with. It does not scroll, and its `clip` and `view` are the pixels to fill */
    coir_transform to_target; /* from the pixels of the draw function's `space` to those */
    float scale;
} coir_offscreen;

/* Begins one that covers the clip of `level`, filled with `background`, at full or at `half` resolution. False if there is
 * no memory. A node in a level that scrolls must mark itself dirty, since the offscreen stays where it is. */
bool coir_offscreen_begin(coir_render_walk *walk, const coir_walk_level *level, coir_color background, bool half,
                          coir_offscreen *offscreen);

/* Blends it, times `color`, over the target of the same `level`. The mode is normal, add or multiply, and the last two
 * leave that target's alpha alone. Under nodes with effects, it multiplies what is behind them too, as it would without. */
void coir_offscreen_end(coir_render_walk *walk, const coir_walk_level *level, const coir_offscreen *offscreen,
                        coir_blend blend, coir_color color);

static inline void coir_offscreen_clear(coir_render_walk *walk, coir_texture *target, coir_box box, coir_color color)
{
    coir_list_add_operation(&walk->graphics->list, &(coir_operation){COIR_OPERATION_CLEAR, target, box,
                                                                     walk->graphics->white, box, .color = color});
}

/* The pixels at half the resolution that cover a box. */
static inline coir_box coir_box_halve(coir_box box)
{
    return (coir_box){box.left / 2, box.top / 2, (box.right + 1) / 2, (box.bottom + 1) / 2};
}
