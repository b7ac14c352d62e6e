/* A strip: the triangles of a wide line, for ropes and trails. */
#pragma once

#include "modules/mesh/shared.h"

/* No point of a strip is further from its line than this many half widths. */
#define COIR_STRIP_REACH 1.6F

typedef struct coir_strip_point {
    coir_vec2 position; /* not the same as its neighbours' */
    float width;
    coir_color color;
    double along; /* how many images from the start; it never falls */
} coir_strip_point;

typedef struct coir_strip {
    const coir_strip_point *points;
    uint32_t count;
    bool closed; /* the last point is at the first */
    coir_image image;
} coir_strip;

/* Takes a draw function's arguments, where `space` is that of the points. */
void coir_draw_strip(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                     float opacity, const coir_strip *strip);
