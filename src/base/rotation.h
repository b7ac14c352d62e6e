/* The matrix of a rotation, for rotating many nodes. It is exact at right angles, and elsewhere may differ from
 * coir_cos and coir_sin in the last bit or two, which makes it three times as quick. */
#pragma once

#include "base/float4.h"
#include "base/transform.h"

#include <string.h>

#define COIR_ROTATION_MAX 1e6F

static inline coir_float4 coir_rotation_terms(float of_cosine, float of_sine)
{
    return coir_float4_make(of_cosine, of_sine, of_sine, of_cosine);
}

/* Where the x axis goes and where the y axis goes, from Taylor series about the nearest right angle.
 * `degrees` is within COIR_ROTATION_MAX of zero. */
static inline coir_float4 coir_rotation_matrix(float degrees)
{
    /* A float this large has no fraction, so the sum rounds, and leaves the count in its low bits. */
    const float whole = 0x1.8p23F;
    float rounded = degrees * (1.0F / 90) + whole;
    uint32_t count = 0;
    memcpy(&count, &rounded, sizeof count);

    float x = (degrees - 90 * (rounded - whole)) * (3.14159265F / 180);
    coir_float4 first = coir_rotation_terms(1, x), q = coir_rotation_terms(x * x, x * x), qq = coir_float4_multiply(q, q);
    coir_float4 early = coir_float4_multiply(coir_float4_multiply(first, q), coir_rotation_terms(1.0F / 2, 1.0F / 6));
    coir_float4 late = coir_float4_multiply(q, coir_rotation_terms(1.0F / 720, 1.0F / 5040));
    late = coir_float4_subtract(coir_rotation_terms(1.0F / 24, 1.0F / 120), late);
    late = coir_float4_add(late, coir_float4_multiply(qq, coir_rotation_terms(1.0F / 40320, 1.0F / 362880)));
    coir_float4 sums =
        coir_float4_add(coir_float4_subtract(first, early), coir_float4_multiply(coir_float4_multiply(first, qq), late));

    /* For each quadrant, the weights of the sums, and of the sums with cosine and sine swapped. */
    static const float weights[4][2][4] = {
        {{1, -1, 1, 1}, {0}}, {{0}, {-1, -1, 1, -1}}, {{-1, 1, -1, -1}, {0}}, {{0}, {1, 1, -1, 1}}};
    coir_float4 weight[2];
    memcpy(weight, weights[count & 3], sizeof weight);
    return coir_float4_add(coir_float4_multiply(sums, weight[0]),
                           coir_float4_multiply(coir_float4_pick(sums, 1, 0, 0, 1), weight[1]));
}

/* Sets the axes of a transform, and leaves its origin. */
static inline void coir_rotate_and_scale(coir_transform *local, float degrees, const coir_vec2 *scale)
{
    coir_float4_store(&local->x, coir_float4_multiply(coir_rotation_matrix(degrees),
                                                      coir_float4_pick(coir_float4_twice(scale), 0, 0, 1, 1)));
}
