/* Points, rectangles and colours, and the functions that a simulation needs.
 *
 * Lengths are design points, with y up. Angles are degrees. The C library's `sin`, `atan2` and `pow` give
 * different bits on different platforms; these use only operations that IEEE 754 defines exactly, so a
 * game that uses them plays the same everywhere. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_vec2 {
    float x, y;
} coir_vec2;

/* `x` and `y` are the corner with the lowest coordinates. */
typedef struct coir_rect {
    float x, y, width, height;
} coir_rect;

typedef struct coir_circle {
    coir_vec2 center;
    float radius;
} coir_circle;

/* sRGB, with alpha that is not premultiplied. */
typedef struct coir_color {
    uint8_t r, g, b, a;
} coir_color;

/* How a colour that is drawn mixes with what is there. */
typedef enum coir_blend {
    COIR_BLEND_NORMAL,
    COIR_BLEND_ADD,        /* for light: fire, sparks, glow */
    COIR_BLEND_MULTIPLY,   /* for shade */
    COIR_BLEND_SCREEN = 4, /* for soft light: it brightens as adding does, but nears white gradually */
} coir_blend;

/* Exact at every multiple of 90 degrees. */
float coir_sin(float degrees);
float coir_cos(float degrees);

/* The angle of (x, y) from the x axis towards the y axis, from -180 to 180 degrees;
 * zero for (0, 0). For a node's rotation, use coir_vec2_heading. */
float coir_atan2(float y, float x);

/* NaN for a negative `base` unless `exponent` is a whole number. */
float coir_pow(float base, float exponent);

/* The nearest value from `low` to `high`. A NaN gives `high`. */
float coir_clamp(float value, float low, float high);

coir_vec2 coir_vec2_add(coir_vec2 a, coir_vec2 b);
coir_vec2 coir_vec2_subtract(coir_vec2 a, coir_vec2 b);
coir_vec2 coir_vec2_scale(coir_vec2 v, float factor);
float coir_vec2_dot(coir_vec2 a, coir_vec2 b);
float coir_vec2_length(coir_vec2 v);

/* The same direction with a length of 1; (0, 0) stays as it is. */
coir_vec2 coir_vec2_normalize(coir_vec2 v);

/* Rotates clockwise, as a node does. */
coir_vec2 coir_vec2_rotate(coir_vec2 v, float degrees);

/* Degrees clockwise from up, from -180 to 180: the rotation at which a node whose art points up
 * faces along `v`. Zero for (0, 0). */
float coir_vec2_heading(coir_vec2 v);

/* Collision tests, for hitboxes. A shape includes its edge, so shapes that only touch overlap. A shape
 * with a negative size, or with a NaN in it, contains and overlaps nothing. */
bool coir_rect_contains(coir_rect rect, coir_vec2 point);
bool coir_rect_overlaps(coir_rect a, coir_rect b);
bool coir_circle_contains(coir_circle circle, coir_vec2 point);
bool coir_circle_overlaps(coir_circle a, coir_circle b);
bool coir_circle_overlaps_rect(coir_circle circle, coir_rect rect);

/* What two rectangles have in common; all zero if they don't overlap. */
coir_rect coir_rect_intersection(coir_rect a, coir_rect b);

#ifdef __cplusplus
}
#endif
