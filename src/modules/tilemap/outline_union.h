/* The edges of a union of polygons and polylines. */
#pragma once

#include "modules/tilemap/map_grid.h"

enum {
    COIR_UNION_MAX_CORNERS = 4096 /* of one shape */
};

/* The solid is on the left of `from` to `to`, with y up. A polyline gives one edge for each of its sides. */
typedef struct coir_outline_edge {
    coir_vec2 from, to;
    coir_vec2 before,
        after;    /* points on the edges that meet it, also in another region. At a free end, its own other end */
    bool one_way; /* it faces up, and stops only what comes from above */
    bool platform_at_from, platform_at_to; /* it is a wall, and a one-way edge meets it at that end */
} coir_outline_edge;

typedef struct coir_union_box {
    coir_spot low, high;
} coir_union_box;

typedef struct coir_union_shape {
    uint32_t first, count; /* its corners, anticlockwise. A polyline's go to its end and back */
    coir_union_box box;
    bool filled, one_way;
    bool wanted; /* its edges are in the result. Others only hide edges, and meet them */
} coir_union_shape;

typedef struct coir_union_piece {
    coir_spot from, to;
    uint32_t next; /* one more than the index of the piece that continues it in a line */
    bool one_way, continues;
} coir_union_piece;

/* Zero is empty. It keeps its memory from one use to the next. */
typedef struct coir_union {
    coir_outline_edge *edges; /* the result */
    coir_spot *corners;
    coir_union_shape *shapes;
    coir_union_box *tree;
    coir_union_piece *pieces;
    uint32_t *near;
    double *cuts;
    uint32_t edge_count, corner_count, shape_count, leaf_count, piece_count, near_count, cut_count;
    uint32_t edge_capacity, corner_capacity, shape_capacity, tree_capacity, piece_capacity, near_capacity, cut_capacity;
} coir_union;

void coir_union_clear(coir_union *all);
void coir_union_free(coir_union *all);

/* Adds a shape from Tiled, moved by `offset`. Points and texts are left out. Where edges coincide the earlier shape's is
 * kept, so two unions that share shapes must get them in the same order. */
bool coir_union_add(coir_union *all, const coir_map_object *object, coir_spot offset, bool one_way, bool wanted);

/* Sets `edges`. */
bool coir_union_trace(coir_union *all);
