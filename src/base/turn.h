/* The cosine and the sine of one angle together, for turning nodes. It is exact at right angles, and elsewhere
 * may differ from coir_cos and coir_sin in the last bit or two. That buys half of their time, which is all
 * spent waiting for one result after another. */
#pragma once

#include <coir/math.h>

#include <math.h>
#include <string.h>

/* For a finite angle, from Taylor series about the nearest right angle. */
static inline coir_vec2 coir_turn(float degrees)
{
    static const coir_vec2 right_angles[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    float angle = fabsf(degrees) < 1e6F ? degrees : fmodf(degrees, 360);

    /* A float this large has no fraction, so the sum rounds, and leaves the count in its low bits. */
    const float whole = 0x1.8p23F;
    float rounded = angle * (1.0F / 90) + whole;
    uint32_t count = 0;
    memcpy(&count, &rounded, sizeof count);

    float x = (angle - 90 * (rounded - whole)) * (3.14159265F / 180);
    float q = x * x, qq = q * q;
    float cosine = (1 - q * (1.0F / 2)) + qq * ((1.0F / 24 - q * (1.0F / 720)) + qq * (1.0F / 40320));
    float sine = (x - x * q * (1.0F / 6)) + x * qq * ((1.0F / 120 - q * (1.0F / 5040)) + qq * (1.0F / 362880));

    coir_vec2 base = right_angles[count & 3];
    return (coir_vec2){cosine * base.x - sine * base.y, cosine * base.y + sine * base.x};
}
