#include "audio/sinc.h"

#include <math.h>
#include <string.h>

#define PI 3.14159265358979323846

enum {
    SHORT_SPAN = COIR_SINC_SPAN / 2,
    SHORT_BANDS = 2, /* a low cut-off needs the longer span to be as steep */
    LANES = 4,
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

/* Each row sums to one, or a steady level would buzz as the fraction moves. */
static void fill_row(float *row, int span, double cut_off, double fraction)
{
    double weights[COIR_SINC_SPAN], sum = 0, half = span / 2.0;
    for (int i = 0; i < span; i++) {
        double distance = i - (half - 1) - fraction;
        weights[i] = sin(PI * cut_off * distance) / distance * window(distance / half);
        sum += weights[i];
    }
    for (int i = 0; i < span; i++) {
        row[i] = (float)(weights[i] / sum);
    }
}

void coir_sinc_fill(coir_sinc *sinc)
{
    for (int band = 0; band < COIR_SINC_BANDS; band++) {
        int span = band < SHORT_BANDS ? SHORT_SPAN : COIR_SINC_SPAN, rows = COIR_SINC_WEIGHTS / span;
        float *weights = sinc->weights[band];
        for (int row = 0; row < rows / 2; row++) {
            fill_row(&weights[(size_t)row * (size_t)span], span, bands[band].cut_off, (row + 0.5) / rows);
        }
        for (int i = 0; i < COIR_SINC_WEIGHTS / 2; i++) {
            weights[COIR_SINC_WEIGHTS - 1 - i] = weights[i];
        }
    }
}

/* Four sums side by side, which a compiler may keep in one vector without reordering anything. */
static inline void add_products(float *restrict sums, const float *restrict in, const float *restrict weights)
{
    for (int i = 0; i < LANES; i++) {
        sums[i] +=
            (in[i] * weights[i] + in[i + 4] * weights[i + 4]) + (in[i + 8] * weights[i + 8] + in[i + 12] * weights[i + 12]);
    }
}

static inline void convolve(const float *weights, uint64_t span, const float *in, uint64_t place, uint64_t step, float *out,
                            int count)
{
    for (int i = 0; i < count; i++, place += step) {
        const float *frames = in + (place >> 32);
        const float *row = weights + ((uint32_t)place * (COIR_SINC_WEIGHTS / span) >> 32) * span;
        float sums[LANES] = {0};
        add_products(sums, frames, row);
        if (span > SHORT_SPAN) {
            add_products(sums, frames + SHORT_SPAN, row + SHORT_SPAN);
        }
        out[i] = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    }
}

void coir_resample(const coir_sinc *sinc, const float *in, uint64_t place, uint64_t step, float *out, int count)
{
    if (step == COIR_ONE_FRAME && place == 0) {
        memcpy(out, in + COIR_SINC_MIDDLE, (size_t)count * sizeof *out);
        return;
    }

    int band = 0;
    while ((double)step > bands[band].fastest * (double)COIR_ONE_FRAME) {
        band++;
    }
    if (band < SHORT_BANDS) {
        convolve(sinc->weights[band], SHORT_SPAN, in + SHORT_SPAN / 2, place, step, out, count);
    } else {
        convolve(sinc->weights[band], COIR_SINC_SPAN, in, place, step, out, count);
    }
}
