/* A director's sound, as the game sees it.
 *
 * The game owns each voice's state, which advances by frame time alone. The mixer has a copy of it in one channel, if
 * there is a mixer with a free channel, and never writes back. */
#pragma once

#include "audio/beat.h"
#include "audio/buses.h"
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

    /* None is 0, and a new voice has its own before the one that it replaces ends. */
    COIR_VOICE_INDEX_COUNT = COIR_MAX_VOICES + 2,
};

typedef struct coir_sound_record {
    coir_resource resource;              /* music has COIR_VARIANT_STREAMED */
    double length, loop_start, loop_end; /* in ticks */
    coir_sound_data *data;               /* null after it was dropped because memory was low */
    int limit;                           /* of its voices; 0 for none */
} coir_sound_record;

/* The game's record of one of the mixer's channels. */
typedef struct coir_channel_binding {
    coir_sound_data *data; /* null while the channel is idle */
    coir_commands commands;
    uint32_t voice;      /* zero once that has ended, while the channel plays out */
    int64_t released_at; /* the frames' clock at that moment */
    uint64_t serial;
} coir_channel_binding;

/* What a voice's place in the scene adds to it. Zero is nothing. */
typedef struct coir_placement {
    float attenuation, pan;
} coir_placement;

/* The module that knows of nodes sets each such voice's placement, at the end of every frame. It runs no callback. */
typedef struct coir_voice_placer coir_voice_placer;
struct coir_voice_placer {
    void (*place)(coir_voice_placer *placer);
};

typedef struct coir_voice_record {
    coir_sound_record *sound;
    uint64_t serial; /* the order in which they were started */
    uint8_t bus;
    bool music; /* that is the music group's bus, or is under it */
    bool loop, pausable, paused;

    double position;    /* in ticks of the sound */
    double faded, fade; /* ticks of the frames' clock: so far, and in all */
    float from, to, pitch, pan;
    coir_placement placement;
    bool fading_out, constant_power;
    bool stolen;    /* it is silent, and ends as soon as callbacks may run */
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

struct coir_audio {
    /* What the director fills in before coir_audio_open. */
    coir_lifetime *lifetime;
    coir_scheduler *frames; /* the frames' clock */
    const coir_scheduler *clocks[2];
    coir_speaker speaker;

    coir_pool voice_pool; /* opened by the first load */
    coir_voice_record *voices;
    uint32_t voice_capacity, voice_count;
    uint64_t serial;
    coir_buses buses;
    coir_voice_placer *placer; /* null until a voice follows a node */
    bool suspended, game_paused, has_stolen;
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
};

static inline bool coir_check_volume(float volume)
{
    return coir_check_range("the volume", volume, 0, COIR_MAX_VOLUME);
}

static inline bool coir_check_pitch(float pitch)
{
    return coir_check_range("the pitch", pitch, 1.0 / 8, 8);
}

static inline bool coir_check_pan(float pan)
{
    return coir_check_range("the pan", pan, -1, 1);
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

typedef bool coir_voice_test_fn(const coir_voice_record *voice, const coir_sound_record *sound);

/* The index of the oldest voice that passes the test, or 0. */
uint32_t coir_voices_oldest(const coir_audio *audio, coir_voice_test_fn *fits, const coir_sound_record *sound);

/* Stops the voices of a sound whose handle is already stale, or with null, all of them. */
void coir_voices_stop_all(coir_audio *audio, const coir_sound_record *sound);

/* Moves a voice to `position`, in ticks of its sound, within the sound's length or its loop. */
void coir_voice_place(coir_voice_record *voice, double position);

/* Silences a voice, which is to be stopped when callbacks may next run. */
void coir_voice_steal(coir_audio *audio, coir_voice_record *voice);

/* These stop voices and run their cleanups, so the director may be gone afterwards. */
void coir_voices_end_stolen(coir_audio *audio);
void coir_voices_stop_on_dead_buses(coir_audio *audio);

typedef struct coir_voice_ref {
    coir_audio *audio; /* null, with a quiet error, if the handle is null or stale */
    coir_voice_record *voice;
} coir_voice_ref;

coir_voice_ref coir_voices_find(coir_voice handle);

void coir_voice_begin_fade(coir_voice_ref ref, float volume, int64_t ticks, bool fading_out, bool constant_power);
void coir_voices_set_placement(coir_audio *audio, uint32_t index, coir_placement placement);

/* ---- voice_start.c ---- */

/* Fills in the rest of `voice` from `desc`, which may be null. It runs no callback, so call coir_voices_end_stolen after it. */
coir_voice coir_voices_start(coir_audio *audio, coir_voice_record voice, const coir_voice_desc *desc);

/* Before one more voice of the sound begins, steals as many as its limit asks for. */
void coir_voices_make_room(coir_audio *audio, const coir_sound_record *sound);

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

/* The same for those on a bus that has been destroyed. */
void coir_channel_bindings_stop_dead_buses(coir_audio *audio);

/* Frees what the mixer has finished with or is too late for; or all of it, once it can no longer run. */
void coir_channel_bindings_collect(coir_audio *audio);
void coir_channel_bindings_free(coir_audio *audio);
