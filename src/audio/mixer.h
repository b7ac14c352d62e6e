/* The mixer: all that the audio thread runs, and all that it shares with the game's.
 *
 * The two threads meet only in channels. The game fills an idle one and offers it; the mixer takes
 * it, plays it and marks it done; the game then frees what it played. Meanwhile the game's commands
 * are a state, of which the mixer reads the latest. So there is no queue to overflow, however long
 * either thread stalls, and neither ever waits. */
#pragma once

#include "audio/bus_mixer.h"
#include "audio/sinc.h"
#include "codec/audio.h"

#include <coir/sound.h>

#include <math.h>
#include <stdatomic.h>

enum {
    /* Each voice, one that it replaced and that is fading out, and one whose end is still to be played. */
    COIR_CHANNEL_COUNT = 3 * COIR_MAX_VOICES,
    COIR_GROUP_COUNT = COIR_SOUND_MUSIC + 1,

    COIR_MIX_INPUT = 1024,
    COIR_MIX_MIN_RATE = 8000,
    COIR_MIX_MAX_RATE = 96000,
    COIR_MIX_DEFAULT_RATE = 48000,
};

/* What a channel plays. */
typedef struct coir_source {
    coir_audio_facts facts;
    const float *samples;  /* all of the left side, then all of the right if there is one */
    coir_decoder *decoder; /* in place of `samples`, already at `first` */
    int64_t first;
    int64_t start; /* the sample frame of the mix at which to begin, or -1 for the next block */
    uint8_t bus;
    bool loop;
} coir_source;

typedef struct coir_commands {
    float from, to; /* the volume */
    double fade;    /* seconds from one to the other */
    uint32_t fades; /* counts them, so that the mixer can tell a new one */
    float pitch, pan;
    float gain; /* for its distance */
    bool held, stop, stop_after_fade, constant_power;
} coir_commands;

/* The level in a fade of constant power, from 0 to 1 of the way. Two such fades that cross keep the loudness of unrelated sounds. */
static inline float coir_power_between(float from, float to, float progress)
{
    float out = from * coir_cos(90 * progress), in = to * coir_sin(90 * progress);
    return sqrtf(out * out + in * in);
}

typedef enum coir_channel_state {
    COIR_CHANNEL_IDLE,
    COIR_CHANNEL_OFFERED,
    COIR_CHANNEL_TAKEN,
    COIR_CHANNEL_DONE,
} coir_channel_state;

/* The mixer's own record of a channel that it has taken. */
typedef struct coir_playing {
    int64_t wait;      /* sample frames of the mix before it begins */
    int64_t next;      /* the next sample frame of the sound to read */
    uint64_t fraction; /* of a sample frame, past the middle of `span` */
    float span[2][COIR_SINC_SPAN];
    float gains[2];
    uint32_t fades;
    int64_t faded; /* sample frames of the mix since that fade began */
    bool begun;
} coir_playing;

typedef struct coir_channel {
    _Atomic(coir_channel_state) state;
    coir_source source;

    coir_commands commands[3];
    coir_triple_buffer buffer;

    coir_playing playing;
} coir_channel;

typedef struct coir_mixer {
    int rate;

    /* Set by the game. */
    _Atomic float timed_speed; /* for channels that have a `start`, to keep them with the beat */
    atomic_bool suspended;

    _Atomic int64_t mixed; /* sample frames so far, apart from those while suspended */
    coir_channel channels[COIR_CHANNEL_COUNT];
    coir_bus_mixer buses;

    coir_sinc sinc;
    float input[2][COIR_SINC_SPAN + COIR_MIX_INPUT];
    float voice[2][COIR_MIX_BLOCK];
    coir_mix_block sum;
    int unsent; /* sample frames at the end of `sum` */
    float squeeze;
} coir_mixer;

/* ---- On the game's thread ---- */

/* Free it with coir_free. */
coir_mixer *coir_mixer_create(int rate);

void coir_channel_offer(coir_channel *channel, const coir_source *source, const coir_commands *commands);
void coir_channel_command(coir_channel *channel, const coir_commands *commands);

/* Each returns whether the channel is now idle, and its source the game's again: one because the
 * mixer has finished with it, and the other because the mixer had not yet taken it. */
bool coir_channel_reclaim(coir_channel *channel);
bool coir_channel_withdraw(coir_channel *channel);

/* ---- On the audio thread ---- */

void coir_mixer_pull(coir_mixer *mixer, float *samples, size_t frames);
