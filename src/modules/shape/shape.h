/* A shape: a node whose state is what the game has added. Circles, rectangles and straight lines are kept as figures, and
 * the rest as a mesh of triangles. */
#pragma once

#include "modules/shape/overlap.h"
#include "scene/stage.h"

/* A figure, and how much of the mesh is drawn before it. */
typedef struct coir_shape_entry {
    coir_figure figure;
    uint32_t vertices_before, indices_before;
} coir_shape_entry;

typedef struct coir_shape {
    coir_shape_entry *figures;
    uint32_t figure_count, figure_capacity;
    coir_shape_mesh mesh; /* its box is around the figures too */
    uint64_t hash;        /* of all that was added, as the game gave it */
    coir_raster raster;   /* room for drawing to work in */
} coir_shape;

static inline coir_shape *coir_shape_of(const coir_stage *stage, uint32_t index)
{
    return (coir_shape *)coir_stage_state(stage, index);
}

/* For the parts of a control, which are not in a replay's check. The figure must be upright. */
bool coir_shape_add_figure(coir_node node, coir_figure figure);

coir_draw_node_fn coir_draw_shape;
