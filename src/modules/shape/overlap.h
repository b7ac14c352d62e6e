/* Strokes that cover a pixel more than once. Their triangles would blend twice there, so a translucent one is drawn as runs of
 * pixels, each with the greatest coverage that any triangle gives it. */
#pragma once

#include "modules/shape/figure.h"
#include "modules/shape/mesh.h"

/* Whether the stroke overlaps itself when half a pixel is `feather` long. It may say so of one that only comes close. */
bool coir_stroke_overlaps(coir_shape_mesh *mesh, coir_shape_stroke *stroke, float feather);

/* A vertex in pixels. The coverage is from 0 to 1. */
typedef struct coir_raster_vertex {
    double x, y;
    float coverage;
} coir_raster_vertex;

/* Pixels in one row with one coverage, from 1 to 255. */
typedef struct coir_raster_run {
    int x, y, length;
    uint8_t coverage;
} coir_raster_run;

/* Zero is empty. It keeps its memory from one use to the next. */
typedef struct coir_raster {
    coir_raster_vertex *vertices; /* the caller sets these */
    coir_raster_run *runs;        /* the result */
    struct coir_raster_triangle *triangles;
    uint32_t *rows;
    uint8_t *pixels;
    uint32_t run_count;
    uint32_t vertex_capacity, run_capacity, triangle_capacity, row_capacity, pixel_capacity;
} coir_raster;

/* Sets the runs for the stroke's part of `view`. */
bool coir_raster_stroke(coir_raster *raster, const coir_shape_mesh *mesh, const coir_shape_stroke *stroke, coir_box view);

void coir_raster_free(coir_raster *raster);
