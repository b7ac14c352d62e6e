/* The two kinds of ADPCM in WAV files: IMA's and Microsoft's. Each block stands alone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct coir_adpcm {
    bool microsoft;
    int channels;
    const uint8_t *predictors; /* Microsoft's: pairs of 16-bit weights, as the format chunk has them */
    size_t predictor_count;
} coir_adpcm;

/* How many frames a block of `size` bytes holds. */
int coir_adpcm_frames(const coir_adpcm *adpcm, size_t size);

/* Writes the first `frames` of those, with the channels interleaved. */
void coir_adpcm_decode(const coir_adpcm *adpcm, const uint8_t *block, float *samples, int frames);
