/* What the nodes of this module share. */
#pragma once

#include "modules/drawable/triangles.h"

#include <coir/mesh.h>

#define COIR_WHOLE_IMAGE ((coir_extent){{0, 0}, {1, 1}})
#define COIR_NO_TINT ((coir_color){255, 255, 255, 255})

static inline bool coir_check_length(const char *name, float length)
{
    return coir_check_range(name, length, 0, COIR_MAX_COORDINATE);
}

static inline bool coir_check_coordinate(const char *name, float coordinate)
{
    return coir_check_range(name, coordinate, -COIR_MAX_COORDINATE, COIR_MAX_COORDINATE);
}

static inline coir_vec2 coir_vec2_mix(coir_vec2 from, coir_vec2 to, float share)
{
    return (coir_vec2){from.x * (1 - share) + to.x * share, from.y * (1 - share) + to.y * share};
}

static inline uint8_t coir_channel_mix(uint8_t from, uint8_t to, float share)
{
    return (uint8_t)((float)from + (float)(to - from) * share + 0.5F);
}

static inline coir_color coir_color_mix(coir_color from, coir_color to, float share)
{
    return (coir_color){coir_channel_mix(from.r, to.r, share), coir_channel_mix(from.g, to.g, share),
                        coir_channel_mix(from.b, to.b, share), coir_channel_mix(from.a, to.a, share)};
}

/* The box, in a node's space, around the pixels in `view`. False if `space` is flat, or has overflowed. */
static inline bool coir_view_extent(const coir_transform *space, coir_box view, coir_extent *extent)
{
    for (int i = 0; i < 4; i++) {
        coir_vec2 corner = {(float)(i & 1 ? view.right : view.left), (float)(i & 2 ? view.bottom : view.top)};
        if (!coir_transform_undo(space, corner, &corner) || !isfinite(corner.x + corner.y)) {
            return false;
        }
        *extent = i == 0 ? (coir_extent){corner, corner} : coir_extent_grow(*extent, corner);
    }
    return true;
}
