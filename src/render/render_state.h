/* The render state: what must be the same throughout a batch, apart from its textures. */
#pragma once

#include "base/check.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

typedef struct coir_program coir_program;
typedef struct coir_texture coir_texture;

/* Whole pixels; `right` and `bottom` are just outside. */
typedef struct coir_box {
    int left, top, right, bottom;
} coir_box;

static inline bool coir_box_empty(coir_box box)
{
    return box.left >= box.right || box.top >= box.bottom;
}

static inline bool coir_boxes_equal(coir_box a, coir_box b)
{
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

/* Whether a parallelogram comes within `margin` of the box. One with a NaN in it does not. */
static inline bool coir_in_view(coir_vec2 corner, coir_vec2 across, coir_vec2 down, coir_box box, float margin)
{
    /* Twice the distances between the centres, against twice the half extents. */
    float x = 2 * corner.x + across.x + down.x - (float)(box.left + box.right);
    float y = 2 * corner.y + across.y + down.y - (float)(box.top + box.bottom);
    return fabsf(x) < fabsf(across.x) + fabsf(down.x) + (float)(box.right - box.left) + margin &&
           fabsf(y) < fabsf(across.y) + fabsf(down.y) + (float)(box.bottom - box.top) + margin;
}

/* The part of `box` inside `rect`, whose edges round to the nearest pixel. */
coir_box coir_box_cut(coir_box box, coir_rect rect);

/* What a batch does in place of drawing its quads as they are. See operation.h. */
typedef enum coir_operation_kind {
    COIR_OPERATION_NONE,
    COIR_OPERATION_SHADE, /* the quads are drawn as usual, but with no flash */
    COIR_OPERATION_CLEAR,
    COIR_OPERATION_COPY,
    COIR_OPERATION_BLEND,
    COIR_OPERATION_MASK,
    COIR_OPERATION_SETTLE,

    /* Only for a back end with shaders. */
    COIR_OPERATION_BLUR,
    COIR_OPERATION_BRIGHT,
    COIR_OPERATION_DISTANCE,
    COIR_OPERATION_OUTLINE,
    COIR_OPERATION_KINDS,
} coir_operation_kind;

/* Add a new field before `blend`, and compare it in coir_render_states_match, which will not compile until you do. */
typedef struct coir_render_state {
    coir_program *program; /* null for the back end's own */
    coir_texture *target;  /* an offscreen of the size of the pass, or null for the pass's own target */
    coir_box clip;
    coir_operation_kind operation;
    coir_blend blend;
} coir_render_state;

/* For a caller's blend mode. They are not consecutive, so coir_check_enum will not do. */
static inline bool coir_check_blend(coir_blend blend)
{
    return blend == COIR_BLEND_SCREEN || coir_check_enum("blend mode", (int)blend, COIR_BLEND_MULTIPLY);
}

/* With premultiplied alpha, additive blending is normal blending with an alpha of zero. So a batch may hold both, and
 * each quad or vertex says in its style which it is. */
enum {
    COIR_BATCH_BLEND_MASK = 0xFF & ~COIR_BLEND_ADD
};

static inline coir_blend coir_batch_blend(coir_blend blend)
{
    _Static_assert(COIR_BLEND_NORMAL == 0 && COIR_BLEND_ADD == 1,
                   "only the lowest bit tells them apart, so no other mode may be odd");
    return (coir_blend)((unsigned)blend & COIR_BATCH_BLEND_MASK);
}

/* Whether they can share a batch. This is the only comparison of render states. */
static inline bool coir_render_states_match(const coir_render_state *a, const coir_render_state *b)
{
    _Static_assert(sizeof *a - offsetof(coir_render_state, blend) <= sizeof a->program, "`blend` is the last field");
    _Static_assert(offsetof(coir_render_state, blend) == 2 * sizeof a->program + sizeof a->clip + sizeof a->operation,
                   "each field is compared below");
    return a->program == b->program && a->target == b->target && memcmp(&a->clip, &b->clip, sizeof a->clip) == 0 &&
           a->operation == b->operation && coir_batch_blend(a->blend) == coir_batch_blend(b->blend);
}
