/* The render state: what must be the same throughout a batch, apart from its textures. */
#pragma once

#include <coir/math.h>

#include <math.h>
#include <stddef.h>
#include <string.h>

typedef struct coir_program coir_program;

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

/* Add a new field before `blend`, and leave no padding. It is then compared with no further change. */
typedef struct coir_render_state {
    coir_program *program; /* null for the back end's own */
    coir_box clip;
    coir_blend blend;
} coir_render_state;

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
    return memcmp(a, b, offsetof(coir_render_state, blend)) == 0 &&
           coir_batch_blend(a->blend) == coir_batch_blend(b->blend);
}
