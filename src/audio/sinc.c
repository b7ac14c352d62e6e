#include "audio/sinc.h"

#include "base/float4.h"

#include <coir/math.h>

#include <math.h>
#include <string.h>

enum {
    SHORT_SPAN = COIR_SINC_SPAN / 2,
    SHORT_BANDS = 2, /* a low cut-off needs the longer span to be as steep */
};

static const struct {
    double fastest; /* the greatest step that it serves */
    double cut_off; /* as a share of the sound's highest frequency */
} bands[COIR_SINC_BANDS] = {{1.12, 0.9}, {1.42, 0.7}, {1.85, 0.56}, {2.5, 0.42}, {3.6, 0.29}, {INFINITY, 0.17}};

/* Kaiser's window from -1 to 1, unscaled: the series of the Bessel function I0, for a beta of 7. */
static double window(double x)
{
    double quarter_square = 7 * 7 * (1 - x * x) / 4, term = 1, sum = 1;
    for (int k = 1; k < 16; k++) {
        term *= quarter_square / (k * k);
        sum += term;
    }
    return sum;
}

/* Each row sums to one, or a steady level would buzz as the fraction moves. The sine is Coir's, which is the
 * same on every platform. */
static void fill_row(float *row, int span, double cut_off, double fraction)
{
    double weights[COIR_SINC_SPAN], sum = 0, half = span / 2.0;
    for (int i = 0; i < span; i++) {
        double distance = i - (half - 1) - fraction;
        weights[i] = (double)coir_sin((float)(180 * cut_off * distance)) / distance * window(distance / half);
        sum += weights[i];
    }
    for (int i = 0; i < span; i++) {
        row[i] = (float)(weights[i] / sum);
    }
}

void coir_sinc_fill(coir_sinc *sinc)
{
    sinc->weights = sinc->room + (64 - (uintptr_t)sinc->room % 64) / sizeof(float);
    for (int band = 0; band < COIR_SINC_BANDS; band++) {
        int span = band < SHORT_BANDS ? SHORT_SPAN : COIR_SINC_SPAN, rows = COIR_SINC_WEIGHTS / span;
        float *weights = sinc->weights + (size_t)band * COIR_SINC_WEIGHTS;
        for (int row = 0; row < rows / 2; row++) {
            fill_row(&weights[(size_t)row * (size_t)span], span, bands[band].cut_off, (row + 0.5) / rows);
        }
        for (int i = 0; i < COIR_SINC_WEIGHTS / 2; i++) {
            weights[COIR_SINC_WEIGHTS - 1 - i] = weights[i];
        }
    }
}

/* ---- Convolving ---- */

static inline size_t first_frame(uint64_t place, uint64_t span)
{
    return (size_t)((place >> 32) + (COIR_SINC_SPAN - span) / 2);
}

static inline const float *find_row(const float *weights, uint64_t place, uint64_t span)
{
    return weights + ((uint32_t)place * (COIR_SINC_WEIGHTS / span) >> 32) * span;
}

static inline coir_float4 products(const float *frames, const float *weights)
{
    coir_float4 a, b;
    memcpy(&a, frames, sizeof a);
    memcpy(&b, weights, sizeof b);
    return coir_float4_multiply(a, b);
}

static inline coir_float4 short_sum(const float *frames, const float *weights)
{
    return coir_float4_add(coir_float4_add(products(frames, weights), products(frames + 4, weights + 4)),
                           coir_float4_add(products(frames + 8, weights + 8), products(frames + 12, weights + 12)));
}

/* The output is the sum of the four lanes. */
static inline coir_float4 weigh(const float *frames, const float *weights, uint64_t span)
{
    coir_float4 sum = short_sum(frames, weights);
    return span > SHORT_SPAN ? coir_float4_add(sum, short_sum(frames + SHORT_SPAN, weights + SHORT_SPAN)) : sum;
}

/* The sum of the lanes of `a` in lane 0, and of `b` in lane 1. */
static inline coir_float4 totals(coir_float4 a, coir_float4 b)
{
    coir_float4 halves =
        coir_float4_add(coir_float4_make(COIR_LANE(a, 0), COIR_LANE(b, 0), COIR_LANE(a, 1), COIR_LANE(b, 1)),
                        coir_float4_make(COIR_LANE(a, 2), COIR_LANE(b, 2), COIR_LANE(a, 3), COIR_LANE(b, 3)));
    return coir_float4_add(
        halves, coir_float4_make(COIR_LANE(halves, 2), COIR_LANE(halves, 3), COIR_LANE(halves, 2), COIR_LANE(halves, 3)));
}

/* Both sides go together, so that each row of weights is fetched once. */
static inline void convolve(const float *weights, uint64_t span, coir_sinc_run run)
{
    for (int i = 0; i < run.count; i++, run.place += run.step) {
        const float *row = find_row(weights, run.place, span);
        size_t first = first_frame(run.place, span);
        coir_float4 left = weigh(run.in[0] + first, row, span);
        if (run.sides == 1) {
            run.out[0][i] = COIR_LANE(totals(left, left), 0);
        } else {
            coir_float4 both = totals(left, weigh(run.in[1] + first, row, span));
            run.out[0][i] = COIR_LANE(both, 0);
            run.out[1][i] = COIR_LANE(both, 1);
        }
    }
}

void coir_sinc_resample(const coir_sinc *sinc, const coir_sinc_run *run)
{
    if (run->step == COIR_ONE_FRAME && run->place == 0) {
        for (int side = 0; side < run->sides; side++) {
            memcpy(run->out[side], run->in[side] + COIR_SINC_MIDDLE, (size_t)run->count * sizeof(float));
        }
        return;
    }

    int band = 0;
    while ((double)run->step > bands[band].fastest * (double)COIR_ONE_FRAME) {
        band++;
    }
    const float *weights = sinc->weights + (size_t)band * COIR_SINC_WEIGHTS;

    if (band < SHORT_BANDS) {
        convolve(weights, SHORT_SPAN, *run);
    } else {
        convolve(weights, COIR_SINC_SPAN, *run);
    }
}
