/* Cuts triangles down to a convex region of positions and texture coordinates. */
#pragma once

#include <coir/drawable.h>

enum {
    COIR_MAX_CUT_EDGES = 8,
    COIR_MAX_CUT_CORNERS = 3 + COIR_MAX_CUT_EDGES,
};

/* It keeps the points whose dot product with `normal` is at least `limit`. */
typedef struct coir_cut_edge {
    coir_vec2 normal;
    float limit;
    bool of_uv; /* it tests the texture coordinates, and not the position */
} coir_cut_edge;

typedef struct coir_cut_region {
    coir_cut_edge edges[COIR_MAX_CUT_EDGES];
    uint32_t count;
} coir_cut_region;

/* A bit for each edge that the vertex is outside of. */
uint32_t coir_cut_outcode(const coir_cut_region *region, const coir_vertex *vertex);

/* Turns the first three `corners` into the convex polygon that is inside the region, and returns its number of corners. */
uint32_t coir_cut_triangle(const coir_cut_region *region, coir_vertex corners[COIR_MAX_CUT_CORNERS]);
