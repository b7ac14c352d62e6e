/* A director's sound, as the game sees it.
 *
 * The game owns each voice's state, which advances by frame time alone. The mixer has a copy of it in one channel, if
 * there is a mixer with a free channel, and never writes back. */
#pragma once

#include "audio/beat.h"
#include "audio/device.h"
#include "audio/sound_data.h"
#include "base/check.h"
#include "base/lifetime.h"
#include "base/pool.h"
#include "resource/resource.h"
#include "scheduler/engine.h"

enum {
    COIR_MAX_VOLUME = 16,
    COIR_MOST_LOST_SECONDS = 1000000,
};

typedef struct coir_sound_record {
    coir_resource resource;              /* music has COIR_VARIANT_STREAMED */
    double length, loop_start, loop_end; /* in ticks */
    coir_sound_data *data;               /* null after it was dropped because memory was low */
} coir_sound_record;

/* The game's record of one of the mixer's channels. */
typedef struct coir_channel_binding {
    coir_sound_data *data; /* null while the channel is idle */
    coir_orders orders;
    uint32_t voice;      /* zero once that has ended, while the channel plays out */
    int64_t released_at; /* the frames' clock at that moment */
    uint64_t serial;
} coir_channel_binding;

typedef struct coir_voice_record {
    coir_sound_record *sound;
    uint64_t serial; /* the order in which they were started */
    coir_sound_group group;
    bool loop, pausable, paused;

    double position;    /* in ticks of the sound */
    double faded, fade; /* ticks of the frames' clock: so far, and in all */
    float from, to, pitch, pan;
    bool fading_out;
    double overdue; /* ticks since it came to its end; negative if it has not */

    const coir_scheduler *clock; /* not null while it waits for `time` there */
    coir_scope clock_scope;      /* a scope of that scheduler, which is gone if this is stale */
    int64_t time;
    bool timed;         /* it began at such a time */
    bool fresh;         /* and did so in this frame */
    uint64_t placed_in; /* the frame in which it last began, resumed or was given a position */

    coir_channel_binding *binding;
    bool mute; /* it is not to be given a channel, or another */

    coir_call_fn *on_end, *cleanup;
    void *user;
} coir_voice_record;

typedef struct coir_audio {
    /* What the director fills in before coir_audio_open. */
    coir_lifetime *lifetime;
    coir_scheduler *frames; /* the frames' clock */
    const coir_scheduler *clocks[2];
    coir_speaker speaker;

    coir_pool voice_pool; /* opened by the first load */
    coir_voice_record *voices;
    uint32_t voice_capacity, voice_count;
    uint64_t serial;
    float volumes[COIR_GROUP_COUNT];
    bool suspended, game_paused;
    bool closed; /* so the handles of its sounds count as stale */

    /* In ticks of the frames' clock. The voices have been moved as far as `now`. */
    int64_t began, now, ended;
    double carry;
    uint64_t frame_count;  /* that have begun */
    int64_t mixed_counted; /* the sample frames of the mix that frames or lost time have covered */
    bool in_frame;
    bool watched, beat_jumped; /* in this frame */

    /* For the next voice to end, and for each that waits for a time. */
    coir_alarm_listener end_listener, start_listener;
    coir_task end_alarm;
    int64_t rang_at;

    coir_device device; /* for a host, only its mixer is set */
    bool tried_device;
    coir_beat beat;
    coir_channel_binding *bindings; /* beside the mixer's channels */
} coir_audio;

static inline bool coir_check_volume(float volume)
{
    return coir_check_range("the volume", volume, 0, COIR_MAX_VOLUME);
}

/* ---- audio.c ---- */

/* `rate` is for COIR_SPEAKER_HOST; 0 means the default. */
bool coir_audio_open(coir_audio *audio, int rate);

/* Silences the device, makes every handle stale and calls the cleanups. The memory goes later. */
void coir_audio_close(coir_audio *audio);
void coir_audio_free(coir_audio *audio);

/* Opens the device, if there should be one and that has not been tried. */
void coir_audio_ensure_device(coir_audio *audio);

/* After any lifecycle event. */
void coir_audio_set_suspended(coir_audio *audio, bool suspended);

bool coir_audio_set_volume(coir_audio *audio, coir_sound_group group, float volume);

/* ---- timing.c ---- */

bool coir_audio_open_alarms(coir_audio *audio);

/* The first step of a frame, which may run callbacks, and the last, which does not. */
void coir_audio_begin_frame(coir_audio *audio, double dt);
void coir_audio_commit(coir_audio *audio);

/* Moves the voices to the present moment. It comes before anything reads or changes one, and runs no callback. */
void coir_audio_catch_up(coir_audio *audio);

/* After a change to a voice, begins those that are due and sets the alarm for the next to end. It runs no callback. */
void coir_audio_plan(coir_audio *audio);

/* Before a frame of `dt`, or an iteration of a `stopped` loop: the seconds that the device has played and no frame will count. */
float coir_audio_lost_time(coir_audio *audio, double dt, bool stopped);

/* Moves the voices on by that time, and runs the callbacks of those that end. The caller has pinned the lifetime. */
void coir_audio_skip(coir_audio *audio, float lost, bool stopped);

void coir_audio_set_game_paused(coir_audio *audio, bool paused);

/* For hot reload: the voices of `older` go on from where they are, with the data of `newer`. */
void coir_audio_replace_sound(coir_audio *audio, const coir_sound_record *older, coir_sound_record *newer);

/* ---- sounds.c ---- */

extern const coir_resource_type coir_sound_type;

/* Null, with an error, if the handle is null or stale. */
coir_sound_record *coir_sound_require(coir_sound sound);

static inline bool coir_sound_streamed(const coir_sound_record *sound)
{
    return sound->resource.variant == COIR_VARIANT_STREAMED;
}

/* Reads the file again if the data was dropped. */
coir_sound_data *coir_sounds_data(coir_sound_record *sound);

/* Drops the data of the sounds that are not playing. */
void coir_sounds_drop(const coir_context *context);

/* ---- voices.c ---- */

/* Whether it is paused, by itself or with the game. */
bool coir_voice_suspended(const coir_audio *audio, const coir_voice_record *voice);
float coir_voice_level(const coir_voice_record *voice);

/* Before a resume. A voice whose time came while it was paused begins now, and is not late. */
void coir_voice_postpone(const coir_audio *audio, coir_voice_record *voice);

/* Moves a voice on by `ticks` of the frames' clock. */
void coir_voice_move(coir_voice_record *voice, double ticks);

/* Ends a voice and runs its callbacks, which may do anything. The caller has pinned the lifetime. */
void coir_voices_end(coir_audio *audio, uint32_t index, bool finished);

/* Stops the voices of a sound whose handle is already stale, or with null, all of them. */
void coir_voices_stop_all(coir_audio *audio, const coir_sound_record *sound);

/* Moves a voice to `position`, in ticks of its sound, within the sound's length or its loop. */
void coir_voice_place(coir_voice_record *voice, double position);

/* ---- channel_bindings.c ---- */

/* Gives the voice a channel if it can, to begin at frame `start` of the mix, or with -1 at once. */
void coir_channel_binding_acquire(coir_audio *audio, uint32_t index, int64_t start);

/* Tells the voice's channel of a change. A `new_fade` is any change of volume. */
void coir_channel_binding_update(coir_audio *audio, coir_voice_record *voice, bool new_fade);

/* Tells it whether the voice is paused. No other update does that, because a timed voice must resume on the beat. */
void coir_channel_binding_sync_pause(coir_audio *audio, coir_voice_record *voice);

/* Unbinds the voice from its channel. The channel stops, or else plays to its end. */
void coir_channel_binding_release(coir_audio *audio, coir_voice_record *voice, bool stop);

/* Stops the channels that still play this data after their voices have finished. */
void coir_channel_bindings_stop_data(coir_audio *audio, const coir_sound_data *data);

/* Frees what the mixer has finished with or is too late for; or all of it, once it can no longer run. */
void coir_channel_bindings_collect(coir_audio *audio);
void coir_channel_bindings_free(coir_audio *audio);
