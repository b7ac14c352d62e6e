#include "audio/sinc.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) /* MinGW does not align its stack for AVX */
#define HAVE_AVX 1
#include <immintrin.h>
#else
#define HAVE_AVX 0
#endif

#define PI 3.14159265358979323846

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

/* `four` holds four products, or else their sum. GCC does not find the vectors by itself. */
#ifdef __GNUC__

typedef float four __attribute__((vector_size(16)));

static inline four products(const float *frames, const float *weights)
{
    four a, b;
    memcpy(&a, frames, sizeof a);
    memcpy(&b, weights, sizeof b);
    return a * b;
}

static inline float total(four a)
{
    four folded = a + (four){a[2], a[3], a[0], a[1]};
    return folded[0] + folded[1];
}

#else

typedef float four;

static inline four products(const float *frames, const float *weights)
{
    return (frames[0] * weights[0] + frames[1] * weights[1]) + (frames[2] * weights[2] + frames[3] * weights[3]);
}

static inline float total(four a)
{
    return a;
}

#endif

static inline four short_sum(const float *frames, const float *weights)
{
    return (products(frames, weights) + products(frames + 4, weights + 4)) +
           (products(frames + 8, weights + 8) + products(frames + 12, weights + 12));
}

static inline float weigh(const float *frames, const float *weights, uint64_t span)
{
    four sum = short_sum(frames, weights);
    return total(span > SHORT_SPAN ? sum + short_sum(frames + SHORT_SPAN, weights + SHORT_SPAN) : sum);
}

static inline void convolve(const float *weights, uint64_t span, const coir_sinc_run *run, int first)
{
    for (int side = 0; side < run->sides; side++) {
        uint64_t place = run->place + (uint64_t)first * run->step;
        for (int i = first; i < run->count; i++, place += run->step) {
            run->out[side][i] = weigh(run->in[side] + first_frame(place, span), find_row(weights, place, span), span);
        }
    }
}

/* ---- The same with AVX, where the processor has it, for whole groups of four outputs ---- */

#if HAVE_AVX

#define WITH_AVX __attribute__((target("avx,fma")))

WITH_AVX static inline __m256 wide_sum(const float *in, const float *weights, uint64_t place, uint64_t span)
{
    const float *frames = in + first_frame(place, span), *row = find_row(weights, place, span);
    __m256 sum = _mm256_loadu_ps(frames) * _mm256_load_ps(row);
    for (uint64_t i = 8; i < span; i += 8) {
        sum = _mm256_fmadd_ps(_mm256_loadu_ps(frames + i), _mm256_load_ps(row + i), sum);
    }
    return sum;
}

WITH_AVX static inline __m128 weigh_four(const float *in, const float *weights, uint64_t place, uint64_t step,
                                         uint64_t span)
{
    __m256 a = wide_sum(in, weights, place, span), b = wide_sum(in, weights, place + step, span);
    __m256 c = wide_sum(in, weights, place + 2 * step, span), d = wide_sum(in, weights, place + 3 * step, span);

    /* Totals each of the four. The instruction that is meant for this is slower. */
    __m256 ab = _mm256_unpacklo_ps(a, b) + _mm256_unpackhi_ps(a, b);
    __m256 cd = _mm256_unpacklo_ps(c, d) + _mm256_unpackhi_ps(c, d);
    __m256 halves = _mm256_shuffle_ps(ab, cd, 0x44) + _mm256_shuffle_ps(ab, cd, 0xEE);
    return _mm256_castps256_ps128(halves) + _mm256_extractf128_ps(halves, 1);
}

/* Both sides go together, so that each row of weights is fetched once. */
WITH_AVX static inline int convolve_fours(const float *weights, uint64_t span, coir_sinc_run run)
{
    int i = 0;
    for (; i + 4 <= run.count; i += 4, run.place += 4 * run.step) {
        __m128 left = weigh_four(run.in[0], weights, run.place, run.step, span);
        if (run.sides == 2) {
            _mm_storeu_ps(run.out[1] + i, weigh_four(run.in[1], weights, run.place, run.step, span));
        }
        _mm_storeu_ps(run.out[0] + i, left);
    }
    return i;
}

WITH_AVX static int convolve_with_avx(const float *weights, bool short_span, const coir_sinc_run *run)
{
    return short_span ? convolve_fours(weights, SHORT_SPAN, *run) : convolve_fours(weights, COIR_SINC_SPAN, *run);
}

#endif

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

    int done = 0;
#if HAVE_AVX
    done = __builtin_cpu_supports("fma") ? convolve_with_avx(weights, band < SHORT_BANDS, run) : 0;
#endif
    if (band < SHORT_BANDS) {
        convolve(weights, SHORT_SPAN, run, done);
    } else {
        convolve(weights, COIR_SINC_SPAN, run, done);
    }
}
