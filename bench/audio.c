/* What mixing costs, as a share of one core. */
#include "support/support.h"

#include <coir/coir.h>

#include <string.h>

enum {
    RATE = 48000,
    FRAME = RATE / 60,
    SECONDS = 5,
    HEADER = 44,
    SOUND_BYTES = 2 * 44100 * 4, /* two seconds of stereo, so that 64 sounds do not fit in a cache */
};

typedef struct workload {
    const char *work;
    int channels;
    float lowest_pitch, highest_pitch;
    double limit;
} workload;

static uint8_t wav[HEADER + SOUND_BYTES];

/* Noise in 16 bits at 44.1 kHz, with the size of its data left open. */
static void make_wav(int channels)
{
    static const char header[HEADER] = "RIFF\0\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\x44\xAC\0\0\0\0\0\0\0\0\20\0data\377\377\377";
    memcpy(wav, header, HEADER);
    wav[22] = (uint8_t)channels;

    coir_random random;
    coir_random_seed(&random, 1);
    for (size_t i = HEADER; i < sizeof wav; i++) {
        wav[i] = (uint8_t)coir_random_int(&random, 0, 255);
    }
}

static bool read_wav(void *user, const char *path, coir_file *file)
{
    (void)user, (void)path;
    *file = (coir_file){.bytes = wav, .size = sizeof wav};
    return true;
}

static double percent_of_a_core(const workload *load)
{
    coir_director *director = coir_director_create(&(coir_director_desc){.read = read_wav, .speaker = COIR_SPEAKER_HOST});
    for (int i = 0; i < COIR_MAX_VOICES; i++) {
        float share = (float)i / (COIR_MAX_VOICES - 1);
        coir_voice_desc desc = {.attenuation = 0.95f, .pan = 2 * share - 1, .loop = true};
        desc.pitch = load->lowest_pitch + (load->highest_pitch - load->lowest_pitch) * share;
        char name[] = {(char)('0' + i / 8), (char)('0' + i % 8), '\0'};
        bench_require(coir_sound_play(coir_sound_load(director, name), &desc).id != 0, "playing");
    }

    float samples[2 * FRAME];
    double began = bench_now();
    for (int frame = 0; frame < 60 * SECONDS; frame++) {
        coir_director_advance(director, 1.0 / 60);
        coir_director_mix(director, samples, FRAME);
    }
    double cost = (bench_now() - began) / 1e9 / SECONDS * 100;
    bench_require(samples[0] != 0, "mixing");
    coir_director_destroy(director);
    return cost;
}

int main(void)
{
    static const workload loads[] = {
        {"64 mono voices, from 44.1 to 48 kHz", 1, 1, 1, 2},
        {"64 stereo voices, from 44.1 to 48 kHz", 2, 1, 1, 2},
        {"64 stereo voices, at pitches of 0.5 to 2", 2, 0.5f, 2, 2},
    };
    for (size_t i = 0; i < sizeof loads / sizeof *loads; i++) {
        make_wav(loads[i].channels);
        double best = percent_of_a_core(&loads[i]);
        for (int run = 1; run < BENCH_RUNS; run++) {
            double cost = percent_of_a_core(&loads[i]);
            best = cost < best ? cost : best;
        }
        bench_print(&(bench_row){.work = loads[i].work, .unit = "%", .costs.ours = best, .limit = loads[i].limit});
    }
    return bench_status();
}
