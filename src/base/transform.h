/* Affine transforms of the plane. */
#pragma once

#include <coir/math.h>

#include <math.h>

/* Where the two unit vectors and the origin go. */
typedef struct coir_transform {
    coir_vec2 x, y, origin;
} coir_transform;

/* To the nearest whole numbers, with halves up, so that adding a whole number first changes nothing. */
static inline coir_vec2 coir_round(coir_vec2 v)
{
    return (coir_vec2){floorf(v.x + 0.5F), floorf(v.y + 0.5F)};
}

static inline coir_transform coir_transform_scaling(coir_vec2 scale, coir_vec2 origin)
{
    return (coir_transform){{scale.x, 0}, {0, scale.y}, origin};
}

static inline coir_vec2 coir_transform_vector(const coir_transform *t, coir_vec2 v)
{
    return (coir_vec2){t->x.x * v.x + t->y.x * v.y, t->x.y * v.x + t->y.y * v.y};
}

static inline coir_vec2 coir_transform_point(const coir_transform *t, coir_vec2 point)
{
    coir_vec2 v = coir_transform_vector(t, point);
    return (coir_vec2){v.x + t->origin.x, v.y + t->origin.y};
}

/* `inner` first, and then `outer`. */
static inline coir_transform coir_transform_combine(const coir_transform *outer, const coir_transform *inner)
{
    return (coir_transform){coir_transform_vector(outer, inner->x), coir_transform_vector(outer, inner->y),
                            coir_transform_point(outer, inner->origin)};
}

static inline float coir_transform_determinant(const coir_transform *t)
{
    return t->x.x * t->y.y - t->x.y * t->y.x;
}

/* The point that `t` takes to `point`. False if it flattens the plane. */
static inline bool coir_transform_undo(const coir_transform *t, coir_vec2 point, coir_vec2 *source)
{
    float determinant = coir_transform_determinant(t);
    if (determinant == 0) {
        return false;
    }
    coir_vec2 v = {point.x - t->origin.x, point.y - t->origin.y};
    *source = (coir_vec2){(v.x * t->y.y - v.y * t->y.x) / determinant, (v.y * t->x.x - v.x * t->x.y) / determinant};
    return true;
}

/* The axis-aligned box around a transformed rectangle. */
static inline coir_rect coir_transform_bounds(const coir_transform *t, coir_rect rect)
{
    coir_vec2 corner = coir_transform_point(t, (coir_vec2){rect.x, rect.y});
    coir_vec2 across = {t->x.x * rect.width, t->x.y * rect.width};
    coir_vec2 up = {t->y.x * rect.height, t->y.y * rect.height};
    return (coir_rect){corner.x + fminf(across.x, 0) + fminf(up.x, 0), corner.y + fminf(across.y, 0) + fminf(up.y, 0),
                       fabsf(across.x) + fabsf(up.x), fabsf(across.y) + fabsf(up.y)};
}
