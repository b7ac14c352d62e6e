/* The matrix of a rotation, for turning many nodes. It is exact at right angles, and elsewhere may differ
 * from coir_cos and coir_sin in the last bit or two, which makes it three times as quick. */
#pragma once

#include "base/four.h"

#include <string.h>

#define COIR_TURN_MOST 1e6F

static inline coir_four coir_turn_terms(float of_cosine, float of_sine)
{
    return coir_four_make(of_cosine, of_sine, of_sine, of_cosine);
}

/* Where the x axis goes and where the y axis goes, from Taylor series about the nearest right angle.
 * `degrees` is within COIR_TURN_MOST of zero. */
static inline coir_four coir_turn(float degrees)
{
    /* A float this large has no fraction, so the sum rounds, and leaves the count in its low bits. */
    const float whole = 0x1.8p23F;
    float rounded = degrees * (1.0F / 90) + whole;
    uint32_t count = 0;
    memcpy(&count, &rounded, sizeof count);

    float x = (degrees - 90 * (rounded - whole)) * (3.14159265F / 180);
    coir_four first = coir_turn_terms(1, x), q = coir_turn_terms(x * x, x * x), qq = coir_four_multiply(q, q);
    coir_four early = coir_four_multiply(coir_four_multiply(first, q), coir_turn_terms(1.0F / 2, 1.0F / 6));
    coir_four late = coir_four_multiply(q, coir_turn_terms(1.0F / 720, 1.0F / 5040));
    late = coir_four_subtract(coir_turn_terms(1.0F / 24, 1.0F / 120), late);
    late = coir_four_add(late, coir_four_multiply(qq, coir_turn_terms(1.0F / 40320, 1.0F / 362880)));
    coir_four sums =
        coir_four_add(coir_four_subtract(first, early), coir_four_multiply(coir_four_multiply(first, qq), late));

    /* What each right angle takes of the sums, and of the sums with cosine and sine swapped. */
    static const float shares[4][2][4] = {
        {{1, -1, 1, 1}, {0}}, {{0}, {-1, -1, 1, -1}}, {{-1, 1, -1, -1}, {0}}, {{0}, {1, 1, -1, 1}}};
    coir_four share[2];
    memcpy(share, shares[count & 3], sizeof share);
    return coir_four_add(coir_four_multiply(sums, share[0]),
                         coir_four_multiply(coir_four_pick(sums, 1, 0, 0, 1), share[1]));
}
