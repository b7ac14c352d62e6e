#include "audio/bus_mixer.h"

#include <math.h>
#include <string.h>

/* ---- Gains ---- */

/* Returns how far the fade is at the end of this block. */
static float advance_fade(coir_fade_state *state, const coir_bus_fade *sent, double seconds)
{
    if (state->fade.serial != sent->serial) {
        *state = (coir_fade_state){.fade = *sent};
    }
    state->seconds += seconds;
    return state->seconds < state->fade.seconds ? (float)(state->seconds / state->fade.seconds) : 1;
}

static void begin_bus(coir_bus_state *bus, const coir_bus_commands *commands, double seconds)
{
    if (bus->generation != commands->generation) {
        *bus = (coir_bus_state){.generation = commands->generation};
    }
    const coir_bus_fade *volume = &bus->volume.fade, *cutoff = &bus->cutoff.fade;
    float progress = advance_fade(&bus->volume, &commands->volume, seconds);
    bus->gain = volume->from * (1 - progress) + volume->to * progress;

    progress = advance_fade(&bus->cutoff, &commands->cutoff, seconds);
    bus->hertz = progress < 1 ? coir_cutoff_between(cutoff->from, cutoff->to, progress) : cutoff->to;
    bus->filtered = bus->hertz < COIR_LOW_PASS_OFF || bus->filter.tuning > 0;
    bus->sounding = false;
}

void coir_bus_mixer_begin(coir_bus_mixer *mixer, double seconds)
{
    const coir_mix_commands *now = &mixer->commands[coir_triple_latest(&mixer->buffer)];
    if (now != mixer->now) {
        /* A channel may still be fading out on a bus that is no longer in the order. */
        for (int i = 0; i < COIR_MAX_BUSES; i++) {
            mixer->buses[i].input = NULL;
        }
        mixer->now = now;
    }
    for (int i = 0; i < now->bus_count; i++) {
        uint8_t index = now->order[i];
        coir_bus_state *bus = &mixer->buses[index];
        begin_bus(bus, &now->buses[index], seconds);

        const coir_bus_state *parent = i > 0 ? &mixer->buses[now->buses[index].parent] : NULL;
        bus->gain *= parent ? parent->gain : 1;
        bus->input = parent ? parent->input : NULL;
        if (bus->filtered) {
            bus->input = memset(&mixer->blocks[index], 0, sizeof mixer->blocks[index]);
        }
    }
}

/* ---- Ducking ---- */

static float approach(float value, float goal, double seconds, double whole_way)
{
    float step = seconds < whole_way ? (float)(seconds / whole_way) : 1;
    return value < goal ? fminf(value + step, goal) : fmaxf(value - step, goal);
}

void coir_bus_mixer_duck(coir_bus_mixer *mixer, double seconds)
{
    const coir_mix_commands *now = mixer->now;
    float factors[COIR_MAX_BUSES];
    for (int i = now->bus_count - 1; i >= 0; i--) {
        uint8_t index = now->order[i];
        mixer->buses[now->buses[index].parent].sounding |= mixer->buses[index].sounding;
        factors[index] = 1;
    }

    for (int i = 0; i < now->duck_count; i++) {
        const coir_duck *duck = &now->ducks[i];
        float *ducked = &mixer->ducked[i];
        if (duck->depth == 0) {
            *ducked = 0;
            continue;
        }
        if (seconds > 0) {
            bool sounding = mixer->buses[duck->under].sounding;
            *ducked = approach(*ducked, sounding ? 1 : 0, seconds, sounding ? duck->attack : duck->release);
        }
        factors[duck->bus] = fminf(factors[duck->bus], 1 - *ducked * duck->depth);
    }

    for (int i = 0; i < now->bus_count; i++) {
        uint8_t index = now->order[i];
        factors[index] *= i > 0 ? factors[now->buses[index].parent] : 1;
        mixer->buses[index].gain *= factors[index];
    }
}

/* ---- The low-pass filter ----
 *
 * A Butterworth filter with two poles, in the state-variable form with trapezoidal integrators. Unlike a biquad, that
 * stays stable and quiet while its cutoff moves. */

static float tuning_for(float hertz, int rate)
{
    float degrees = 180 * fminf(hertz / (float)rate, 0.45f);
    return coir_sin(degrees) / coir_cos(degrees);
}

/* A state that decays would become a denormal, which is slow. */
static float settle(float state)
{
    return fabsf(state) < 1e-15f ? 0 : state;
}

/* Over the block, the cutoff glides to `tuning`. A filter that is turned on or off is cross-faded with the plain sound. */
static void add_filtered(coir_low_pass *filter, float tuning, const coir_mix_block *in, coir_mix_block *out)
{
    float wet = filter->tuning > 0 ? 1 : 0, wet_step = ((tuning > 0 ? 1.0f : 0.0f) - wet) / COIR_MIX_BLOCK;
    float g = filter->tuning > 0 ? filter->tuning : tuning;
    float glide = tuning > 0 && tuning != g ? coir_pow(tuning / g, 1.0f / COIR_MIX_BLOCK) : 1;
    coir_low_pass state = *filter;
    for (int i = 0; i < COIR_MIX_BLOCK; i++) {
        float scale = 1 / (1 + g * (g + 1.41421356f));
        for (int side = 0; side < 2; side++) {
            float dry = in->sides[side][i];
            float band = scale * (state.band[side] + g * (dry - state.low[side]));
            float low = state.low[side] + g * band;
            state.band[side] = 2 * band - state.band[side];
            state.low[side] = 2 * low - state.low[side];
            out->sides[side][i] += low * wet + dry * (1 - wet);
        }
        g *= glide;
        wet += wet_step;
    }

    *filter = (coir_low_pass){.tuning = tuning};
    for (int side = 0; side < 2 && tuning > 0; side++) {
        filter->band[side] = settle(state.band[side]);
        filter->low[side] = settle(state.low[side]);
    }
}

void coir_bus_mixer_end(coir_bus_mixer *mixer, int rate, coir_mix_block *sum)
{
    const coir_mix_commands *now = mixer->now;
    for (int i = now->bus_count - 1; i >= 0; i--) {
        uint8_t index = now->order[i];
        coir_bus_state *bus = &mixer->buses[index];
        if (bus->filtered) {
            coir_mix_block *out = i > 0 ? mixer->buses[now->buses[index].parent].input : NULL;
            add_filtered(&bus->filter, bus->hertz < COIR_LOW_PASS_OFF ? tuning_for(bus->hertz, rate) : 0, bus->input,
                         out ? out : sum);
        }
    }
}
