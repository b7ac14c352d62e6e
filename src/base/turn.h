/* The cosine and the sine of one angle together, inline, for what turns many things in a frame. */
#pragma once

#include <coir/math.h>

#include <math.h>

/* (cos, sin) of a finite angle, from Taylor series about the nearest right angle. */
static inline coir_vec2 coir_turn(float degrees)
{
    double angle = fabsf(degrees) < 1e9F ? (double)degrees : fmod((double)degrees, 360);
    int32_t nearest = (int32_t)(angle * (1.0 / 90) + copysign(0.5, angle));
    double x = (angle - 90.0 * nearest) * (3.14159265358979323846 / 180);
    double q = x * x;
    float cosine = (float)(1 - q * (1.0 / 2 - q * (1.0 / 24 - q * (1.0 / 720 - q * (1.0 / 40320 - q * (1.0 / 3628800))))));
    float sine = (float)(x * (1 - q * (1.0 / 6 - q * (1.0 / 120 - q * (1.0 / 5040 - q * (1.0 / 362880))))));

    /* A table, since among many nodes a branch on the quadrant could not be predicted. */
    const float sines[] = {sine, cosine, 0 - sine, 0 - cosine};
    return (coir_vec2){sines[((uint32_t)nearest + 1) & 3], sines[(uint32_t)nearest & 3]};
}
