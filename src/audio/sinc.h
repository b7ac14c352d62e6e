/* Resampling, by a windowed sinc whose weights are looked up for the nearest fraction of a sample frame. */
#pragma once

#include <stdint.h>

/* Places and steps in a sound are counted in 2^-32 of a sample frame. */
#define COIR_ONE_FRAME ((uint64_t)1 << 32)

enum {
    COIR_SINC_SPAN = 32,   /* the sample frames that one output reads */
    COIR_SINC_MIDDLE = 15, /* the one among those that it falls on, or just after */
    COIR_SINC_BANDS = 6,
    COIR_SINC_WEIGHTS = 8192,
};

/* A sound that is read faster needs a lower cut-off, or its highs would fold down as aliases. */
typedef struct coir_sinc {
    float *weights; /* each band's in turn: in `room`, at the start of a cache line */
    float room[COIR_SINC_BANDS * COIR_SINC_WEIGHTS + 16];
} coir_sinc;

void coir_sinc_fill(coir_sinc *sinc);

/* Output `i` is computed from the span of `in` that begins at the whole part of `place + i * step`. */
typedef struct coir_sinc_run {
    const float *in[2];
    float *out[2];
    uint64_t place, step;
    int sides, count;
} coir_sinc_run;

void coir_sinc_resample(const coir_sinc *sinc, const coir_sinc_run *run);
