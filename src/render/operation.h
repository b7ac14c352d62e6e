/* Operations: steps that work on a box of pixels, from which masks, effects and lights are made.
 *
 * Each is one quad of the draw list, in a batch whose render state names its kind and its target. So the list keeps it
 * from frame to frame as it keeps a sprite, and no pass is cut. */
#pragma once

#include "render/list.h"

/* A pixel at `p` in the target reads the source at `p * scale`, with the linear filter and never outside `from`.
 *
 * CLEAR     fills it with `color`. It has no source.
 * COPY      replaces it with the source.
 * BLEND     blends the source times `color` and `values[0]` over it. Multiplying leaves its alpha alone.
 * MASK      multiplies it by the source's alpha. Unless `values[0]` is negative, that is 1 if it is above that level of
 *           255, or else 0. It is inverted if `values[1]` is 1. The source may be overwritten.
 * SETTLE    moves it one level of 255 towards `color`. The source is a copy of it, which may be overwritten.
 * BLUR      replaces it with a Gaussian blur along (`values[0]`, `values[1]`), whose deviation is `values[2]`.
 * BRIGHT    replaces it with the part of the source that is brighter than `values[0]`.
 * DISTANCE  replaces it with how far it is along its row from anything in the source, up to `values[0]`.
 * OUTLINE   puts `color` behind it where those distances say that anything is within `values[0]`. */
typedef struct coir_operation {
    coir_operation_kind kind;
    coir_texture *target; /* null for the pass's own */
    coir_box box;
    coir_texture *source;
    coir_box from;
    float scale;
    float values[3];
    coir_color color;
    coir_blend blend; /* normal, add or multiply */
} coir_operation;

/* It has a source, even if it reads none, and neither of its boxes is empty. */
void coir_list_add_operation(coir_draw_list *list, const coir_operation *operation);

static inline bool coir_batch_has_operations(const coir_batch *batch)
{
    return batch->render_state.operation > COIR_OPERATION_SHADE;
}

/* For a quad of such a batch, from its `first_quad` to its `end_quad`. False if the quad is blank. */
bool coir_list_read_operation(const coir_draw_list *list, const coir_batch *batch, uint32_t quad,
                              coir_operation *operation);
