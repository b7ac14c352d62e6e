/* The points that a game gives a node: their limits, and the box around them. */
#pragma once

#include "base/check.h"

/* Far beyond any world, and small enough that sums of such coordinates stay finite. */
#define COIR_MAX_COORDINATE 1e9F

static inline bool coir_check_points(const coir_vec2 *points, int count, int fewest, int most)
{
    if (!coir_check_range("the number of points", count, fewest, most) ||
        (count > 0 && !coir_check_given("`points`", points))) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (!(fabsf(points[i].x) <= COIR_MAX_COORDINATE && fabsf(points[i].y) <= COIR_MAX_COORDINATE)) {
            return coir_fail(COIR_ERROR_ARGUMENT, "points[%d] is (%g, %g), not two finite numbers within 1e9", i,
                             (double)points[i].x, (double)points[i].y);
        }
    }
    return true;
}

/* The lowest and highest of some points. */
typedef struct coir_extent {
    coir_vec2 low, high;
} coir_extent;

static inline coir_rect coir_extent_rect(coir_extent extent)
{
    return (coir_rect){extent.low.x, extent.low.y, extent.high.x - extent.low.x, extent.high.y - extent.low.y};
}

static inline coir_extent coir_extent_grow(coir_extent extent, coir_vec2 point)
{
    coir_vec2 low = extent.low, high = extent.high;
    return (coir_extent){{point.x < low.x ? point.x : low.x, point.y < low.y ? point.y : low.y},
                         {point.x > high.x ? point.x : high.x, point.y > high.y ? point.y : high.y}};
}
