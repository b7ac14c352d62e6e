/* A shape: a node whose state is the mesh of the figures that the game has added. */
#pragma once

#include "modules/shape/mesh.h"
#include "scene/stage.h"

static inline coir_shape_mesh *coir_shape_of(const coir_stage *stage, uint32_t index)
{
    return (coir_shape_mesh *)coir_stage_state(stage, index);
}

coir_draw_node_fn coir_draw_shape;
