/* The state of an occluder that is a polygon. */
#pragma once

#include "modules/light/lights.h"

typedef struct coir_polygon_occluder {
    coir_occluder base;
    coir_vec2 *points; /* anticlockwise */
    uint32_t count, capacity;
    uint64_t hash;
} coir_polygon_occluder;
