/* A copy of the triangles that a game gave a node. It is the first member of the state of a drawable and of a mesh, which
 * share the functions of a node type here. */
#pragma once

#include "modules/drawable/probe.h"

/* The triangles of one desc. Its indices count from its first vertex. */
typedef struct coir_submission {
    uint32_t first_vertex, vertex_count, first_index, index_count;
    coir_extent positions, uvs;
    coir_extent clip; /* infinite if it has none */
    coir_material material;
} coir_submission;

typedef struct coir_triangles {
    coir_vertex *vertices;
    uint16_t *indices;
    coir_submission *submissions;
    uint32_t vertex_count, index_count, submission_count;
    uint32_t vertex_capacity, index_capacity, submission_capacity;
    coir_extent positions; /* of all the submissions */

    bool hashed; /* `hash` is up to date; only a recording or a replay needs it */
    uint64_t hash;
} coir_triangles;

static inline coir_triangles *coir_triangles_of(const coir_stage *stage, uint32_t index)
{
    return (coir_triangles *)coir_stage_state(stage, index);
}

/* These check a caller's desc, and change nothing if they fail. */
bool coir_triangles_add(coir_found found, const coir_triangles_desc *desc);
bool coir_triangles_replace(coir_found found, const coir_triangles_desc *desc);

/* It keeps their memory. */
void coir_triangles_clear(coir_found found);

void coir_triangles_destroy(coir_stage *stage, uint32_t index);
coir_draw_node_fn coir_triangles_draw;
bool coir_triangles_bounds(const coir_stage *stage, uint32_t index, coir_rect *bounds);
uint64_t coir_triangles_hash(const coir_stage *stage, uint32_t index);

/* Sets a node's size and anchor so that its rectangle is this one. */
void coir_triangles_set_rect(coir_found found, coir_rect rect);
