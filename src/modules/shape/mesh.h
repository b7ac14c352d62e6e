/* The triangles of a shape's polygons and bent lines.
 *
 * An edge is smoothed by a strip, one pixel wide, that fades from the figure's colour to nothing.
 * A pixel's size is known only when drawing, so a vertex is kept as a point on the outline and a
 * direction to move in, and the mesh need not be rebuilt when the scale changes. */
#pragma once

#include <coir/math.h>

#include <math.h>

typedef struct coir_shape_mesh_vertex {
    coir_vec2 point;
    coir_vec2 outward; /* longer than 1 at a corner */
    float reach;       /* half of a stroke's width, or 0 for a fill */
    float limit;       /* of its distance along `outward`, or 0 for none */
    bool outer;        /* on the clear side of the strip */
    coir_color color;
} coir_shape_mesh_vertex;

/* While it is empty, `low` is above `high`. */
typedef struct coir_shape_box {
    coir_vec2 low, high;
} coir_shape_box;

#define COIR_SHAPE_NO_BOX ((coir_shape_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline void coir_shape_box_add(coir_shape_box *box, coir_vec2 point)
{
    box->low = (coir_vec2){fminf(box->low.x, point.x), fminf(box->low.y, point.y)};
    box->high = (coir_vec2){fmaxf(box->high.x, point.x), fmaxf(box->high.y, point.y)};
}

/* The part of a mesh that is one stroke. */
typedef struct coir_shape_stroke {
    uint32_t first_vertex, end_vertex, first_index, end_index;
    uint32_t point_count;
    bool closed;
    float widest; /* the greatest half width at which it does not overlap itself; negative until drawing needs it */
} coir_shape_stroke;

typedef struct coir_shape_mesh {
    coir_shape_mesh_vertex *vertices;
    uint32_t *indices; /* three for each triangle */
    coir_shape_stroke *strokes;
    uint32_t count, capacity, index_count, index_capacity, stroke_count, stroke_capacity;
    coir_shape_box box; /* around every vertex that has been added */
    bool measuring;     /* a vertex only grows the box, and is not kept */

    /* Room to work in, kept so that redrawing a shape allocates nothing. */
    coir_vec2 *outline;
    uint32_t *corners;
    struct coir_shape_segment *segments;
    uint32_t outline_count, outline_capacity, corner_capacity, segment_capacity;
} coir_shape_mesh;

void coir_shape_mesh_free(coir_shape_mesh *mesh);

/* These two set the outline that the next two use. Repeated points are dropped. */
bool coir_shape_mesh_trace(coir_shape_mesh *mesh, const coir_vec2 *points, uint32_t count, bool closed);
bool coir_shape_mesh_trace_circle(coir_shape_mesh *mesh, coir_circle circle);

/* On failure they may have added part of the figure. */
bool coir_shape_mesh_fill(coir_shape_mesh *mesh, coir_color color);
bool coir_shape_mesh_stroke(coir_shape_mesh *mesh, bool closed, float width, coir_color color);

/* Grows the box as filling the outline and stroking it would, but adds nothing. A `width` of 0 means no stroke. */
void coir_shape_mesh_measure(coir_shape_mesh *mesh, bool closed, bool filled, float width);

/* How far a vertex goes along one axis, on which half a pixel is `feather` long. */
static inline float coir_shape_mesh_distance(const coir_shape_mesh_vertex *vertex, float feather)
{
    /* A stroke thinner than a pixel is drawn a pixel wide, and fainter. */
    float reach = vertex->reach > 0 && vertex->reach < feather ? feather : vertex->reach;
    float distance = vertex->outer ? reach + feather : reach - feather;
    return vertex->limit > 0 && distance > vertex->limit ? vertex->limit : distance;
}

static inline coir_vec2 coir_shape_mesh_place(const coir_shape_mesh_vertex *vertex, coir_vec2 feather)
{
    return (coir_vec2){vertex->point.x + vertex->outward.x * coir_shape_mesh_distance(vertex, feather.x),
                       vertex->point.y + vertex->outward.y * coir_shape_mesh_distance(vertex, feather.y)};
}
