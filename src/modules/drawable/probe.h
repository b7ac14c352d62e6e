/* The alpha of a node's triangles at one point, for pointers when the node is a mask.
 *
 * The node's own draw function runs, on a walk that has no graphics and a view of one tiny pixel around the point. A
 * triangle writer then tests its triangles against that point, and adds nothing to the draw list. */
#pragma once

#include "modules/drawable/writer.h"

struct coir_alpha_probe {
    coir_render_walk walk; /* first, so that a writer can find the rest */
    coir_walk_level level;
    coir_transform space; /* takes the point to (0, 0) */
    float alpha;          /* so far */
};

coir_alpha_probe coir_alpha_probe_at(const coir_stage *stage, coir_vec2 point);

/* An `alpha_at` for any node type that draws only through triangle writers, and finds its graphics through the stage. */
float coir_probe_alpha_at(const coir_stage *stage, uint32_t index, coir_vec2 point);

/* For a writer that has a probe. */
void coir_alpha_probe_add(const coir_triangle_writer *writer, const coir_vertex *vertices, const uint16_t *indices,
                          uint32_t index_count);
