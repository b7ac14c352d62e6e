/* A drawable: a node that keeps the triangles that the game's callback submitted.
 *
 * The callback runs from a listener, outside the render walk and whether or not anything is drawn. So it may make any
 * call, and its triangles are simulated state like any other. */
#pragma once

#include "scene/stage.h"

#include <coir/drawable.h>

/* The lowest and highest of some points. */
typedef struct coir_extent {
    coir_vec2 low, high;
} coir_extent;

/* One call of coir_drawable_submit. Its indices count from its first vertex. */
typedef struct coir_submission {
    uint32_t first_vertex, vertex_count, first_index, index_count;
    coir_extent positions, uvs;
    coir_extent clip; /* infinite if it has none */
    coir_image image;
    coir_blend blend;
    bool premultiplied;
} coir_submission;

typedef struct coir_drawable {
    coir_vertex *vertices;
    uint16_t *indices;
    coir_submission *submissions;
    uint32_t vertex_count, index_count, submission_count;
    uint32_t vertex_capacity, index_capacity, submission_capacity;
    coir_extent positions; /* of all the submissions */

    bool dirty;       /* the callback is due */
    bool in_callback; /* so it takes submissions */

    bool hashed; /* `hash` is up to date; only a recording or a replay needs it */
    uint64_t hash;
} coir_drawable;

static inline coir_drawable *coir_drawable_of(const coir_stage *stage, uint32_t index)
{
    return (coir_drawable *)coir_stage_state(stage, index);
}

static inline coir_rect coir_extent_rect(coir_extent extent)
{
    return (coir_rect){extent.low.x, extent.low.y, extent.high.x - extent.low.x, extent.high.y - extent.low.y};
}

extern const coir_node_type coir_drawable_type;

coir_draw_node_fn coir_draw_drawable;
