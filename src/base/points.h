/* Exact tests on points. */
#pragma once

#include <coir/math.h>

static inline bool coir_same_vec2(coir_vec2 a, coir_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* Positive if a, b, c turn to the left. */
static inline double coir_turn(coir_vec2 a, coir_vec2 b, coir_vec2 c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}
