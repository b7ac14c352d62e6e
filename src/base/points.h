/* Exact tests on points. */
#pragma once

#include <coir/math.h>

#include <stdint.h>

static inline bool coir_same_vec2(coir_vec2 a, coir_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* Positive if a, b, c turn to the left. */
static inline double coir_turn(coir_vec2 a, coir_vec2 b, coir_vec2 c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

/* Touching is not crossing. */
static inline bool coir_segments_cross(coir_vec2 a, coir_vec2 b, coir_vec2 c, coir_vec2 d)
{
    return coir_turn(a, b, c) * coir_turn(a, b, d) < 0 && coir_turn(c, d, a) * coir_turn(c, d, b) < 0;
}

/* It tests every pair of edges. */
static inline bool coir_outline_crosses_itself(const coir_vec2 *points, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i + 2; j < count; j++) {
            if (coir_segments_cross(points[i], points[i + 1], points[j], points[(j + 1) % count])) {
                return true;
            }
        }
    }
    return false;
}
