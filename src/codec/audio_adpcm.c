#include "codec/audio_adpcm.h"

static int signed_16(const uint8_t *bytes)
{
    return ((bytes[0] | bytes[1] << 8) ^ 0x8000) - 0x8000;
}

static int within(int64_t value, int low, int high)
{
    if (value < low) {
        return low;
    }
    return value > high ? high : (int)value;
}

/* After a header of four bytes for each, the channels take turns with four bytes at a time. */
static void decode_ima(const uint8_t *block, size_t channels, size_t channel, float *samples, size_t frames)
{
    static const int steps[89] = {7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
                                  25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
                                  88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
                                  307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
                                  1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
                                  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
                                  12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
    static const int moves[8] = {-1, -1, -1, -1, 2, 4, 6, 8};

    int sample = signed_16(block + 4 * channel);
    int index = within(block[4 * channel + 2], 0, 88);
    samples[channel] = (float)sample / 32768;
    for (size_t i = 0; i + 1 < frames; i++) {
        int code = block[4 * ((i / 8 + 1) * channels + channel) + i % 8 / 2] >> (i % 2 * 4) & 15;
        int step = steps[index];
        int change = step / 8 + (code & 1 ? step / 4 : 0) + (code & 2 ? step / 2 : 0) + (code & 4 ? step : 0);
        sample = within(code & 8 ? sample - change : sample + change, INT16_MIN, INT16_MAX);
        index = within(index + moves[code & 7], 0, 88);
        samples[(i + 1) * channels + channel] = (float)sample / 32768;
    }
}

/* The header has each field for all of the channels in turn, and so have the codes after it. */
static void decode_microsoft(const coir_adpcm *adpcm, const uint8_t *block, size_t channel, float *samples, size_t frames)
{
    static const int growth[16] = {230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230};

    size_t channels = (size_t)adpcm->channels, predictor = block[channel];
    bool known = predictor < adpcm->predictor_count;
    int64_t last_weight = known ? signed_16(adpcm->predictors + 4 * predictor) : 256;
    int64_t older_weight = known ? signed_16(adpcm->predictors + 4 * predictor + 2) : 0;
    int64_t step = signed_16(block + channels + 2 * channel);
    int last = signed_16(block + 3 * channels + 2 * channel);
    int older = signed_16(block + 5 * channels + 2 * channel);

    for (size_t i = 0; i < frames; i++) {
        if (i >= 2) {
            size_t nibble = (i - 2) * channels + channel;
            int code = block[7 * channels + nibble / 2] >> (nibble % 2 == 0 ? 4 : 0) & 15;

            /* Encoders shift here, which rounds down where a division would round towards zero. */
            int64_t sum = last * last_weight + older * older_weight;
            older = last;
            last = within((sum - (sum & 255)) / 256 + ((code ^ 8) - 8) * step, INT16_MIN, INT16_MAX);
            step = within(step * growth[code] / 256, 16, INT32_MAX);
        }
        samples[i * channels + channel] = (float)(i == 0 ? older : last) / 32768;
    }
}

int coir_adpcm_frames(const coir_adpcm *adpcm, size_t size)
{
    size_t channels = (size_t)adpcm->channels, header = channels * (adpcm->microsoft ? 7 : 4);
    if (size < header) {
        return 0;
    }
    return (int)(adpcm->microsoft ? 2 + (size - header) * 2 / channels : 1 + (size - header) / header * 8);
}

void coir_adpcm_decode(const coir_adpcm *adpcm, const uint8_t *block, float *samples, int frames)
{
    for (size_t channel = 0; frames > 0 && channel < (size_t)adpcm->channels; channel++) {
        if (adpcm->microsoft) {
            decode_microsoft(adpcm, block, channel, samples, (size_t)frames);
        } else {
            decode_ima(block, (size_t)adpcm->channels, channel, samples, (size_t)frames);
        }
    }
}
