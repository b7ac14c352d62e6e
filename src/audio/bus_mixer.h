/* The mixer's buses: their volumes, ducking and filters.
 *
 * A bus's gain is multiplied into that of each channel on it, so a bus costs nothing for each sample. Only one whose
 * filter is on has a buffer, into which its channels and its children are added. */
#pragma once

#include "audio/triple_buffer.h"

#include <coir/math.h>
#include <coir/sound.h>

enum {
    COIR_MIX_BLOCK = 256, /* the sample frames that are mixed at once; every change of gain takes one block */
};

typedef struct coir_mix_block {
    float sides[2][COIR_MIX_BLOCK];
} coir_mix_block;

/* ---- What the game sends ---- */

/* The rest of a fade, as it was when it was sent. The mixer takes it only if `serial` has changed. */
typedef struct coir_bus_fade {
    float from, to;
    double seconds;
    uint64_t serial;
} coir_bus_fade;

typedef struct coir_duck {
    uint8_t bus, under;
    float depth; /* 1 minus the ducked volume; 0 if this is not in use */
    double attack, release;
} coir_duck;

typedef struct coir_bus_commands {
    coir_bus_fade volume, cutoff;
    uint32_t generation; /* changes when the index is given to a new bus */
    uint8_t parent;
} coir_bus_commands;

/* The first buses are the sound groups, with the same numbers. */
typedef struct coir_mix_commands {
    coir_bus_commands buses[COIR_MAX_BUSES];
    uint8_t order[COIR_MAX_BUSES]; /* those in use, each after its parent */
    coir_duck ducks[COIR_MAX_DUCKS];
    int bus_count, duck_count;
} coir_mix_commands;

/* A cutoff moves by the same number of octaves in each second. */
static inline float coir_cutoff_between(float from, float to, float progress)
{
    return from * coir_pow(to / from, progress);
}

/* ---- The mixer's own state ---- */

typedef struct coir_fade_state {
    coir_bus_fade fade;
    double seconds; /* since it began */
} coir_fade_state;

typedef struct coir_low_pass {
    float tuning; /* the tangent of half the cutoff's angle; 0 while the filter is off */
    float band[2], low[2];
} coir_low_pass;

typedef struct coir_bus_state {
    uint32_t generation;
    coir_fade_state volume, cutoff;
    coir_low_pass filter;

    /* For this block. */
    float gain; /* with those of the buses above it */
    float hertz;
    bool filtered, sounding;
    coir_mix_block *input; /* where its channels are added; null for the mix itself */
} coir_bus_state;

typedef struct coir_bus_mixer {
    coir_mix_commands commands[3];
    coir_triple_buffer buffer;

    const coir_mix_commands *now;
    coir_bus_state buses[COIR_MAX_BUSES];
    float ducked[COIR_MAX_DUCKS]; /* how far each has gone, from 0 to 1 */
    coir_mix_block blocks[COIR_MAX_BUSES];
} coir_bus_mixer;

/* ---- A block, on the audio thread. `seconds` is its length, or 0 while sound is suspended. ---- */

/* Before any channel is played: sets each bus's `gain` and `input`. */
void coir_bus_mixer_begin(coir_bus_mixer *mixer, double seconds);

/* Next, if there are ducks, once `sounding` is set on each bus that has a channel which can be heard: lowers the gains. */
void coir_bus_mixer_duck(coir_bus_mixer *mixer, double seconds);

/* After the channels: adds what is in the filtered buses to `sum`. */
void coir_bus_mixer_end(coir_bus_mixer *mixer, int rate, coir_mix_block *sum);
