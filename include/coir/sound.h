/* Sound: effects and music, and the voices that play them.
 *
 * A sound is a loaded file, and a voice is one playback of it. A voice's position follows the frames'
 * delta time, and a change from a timer or an action applies at that callback's moment. So a game runs the
 * same at any frame rate, with a sound device or without one. After a long stall, see COIR_EVENT_TIME_LOST.
 * Callbacks run on the game's thread, and may make any call.
 *
 * The time scale does not affect a voice that has started. Pausing the director pauses only the voices
 * that are `pausable`. While the game is suspended, all sound pauses. Every change is smoothed over
 * about 5 ms, to avoid clicks.
 *
 * A volume multiplies the samples, and runs from 0 to 16. */
#pragma once

#include <coir/scheduler.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

typedef struct coir_sound {
    uint64_t id;
} coir_sound;

typedef struct coir_voice {
    uint64_t id;
} coir_voice;

enum {
    COIR_MAX_VOICES = 64 /* for each director, counting those that are paused or waiting */
};

/* A voice is heard at its own volume, times its group's, times the master's. */
typedef enum coir_sound_group {
    COIR_SOUND_MASTER,
    COIR_SOUND_EFFECTS,
    COIR_SOUND_MUSIC,
} coir_sound_group;

/* How a voice starts. Zero means the default; set the fields by name. */
typedef struct coir_voice_desc {
    coir_call_fn *on_end;   /* when it has played to its end or faded out, but not if it is stopped */
    float pitch;            /* the speed, from 1/8 to 8; 2 is an octave up; 0 means 1 */
    float pan;              /* from -1, the left, to 1 */
    bool loop;              /* repeats with no gap until it is stopped; between the file's loop points, if it has any */
    bool pausable;          /* pauses while the director is paused */
    double position;        /* seconds into the sound at which to begin */
    double fade_in;         /* seconds to rise from silence */
    coir_sound_group group; /* 0 means effects or music, as the sound was loaded */

    /* The voice starts at a volume of 1 minus this. So 0 is the sound as it was recorded, 1 or more is
     * silence, and down to -15 is louder. To fade with distance, give `distance / range`. */
    float attenuation;

    void *user;            /* for `on_end` and `cleanup` */
    coir_call_fn *cleanup; /* called once with `user`, however the voice ends */
} coir_voice_desc;

/* ---- Sounds ---- */

/* Loads a WAV, Ogg Vorbis, MP3 or FLAC file from the search paths, and decodes it once. The same path
 * gives the same sound again. Returns null if the file is missing or damaged, or has more than
 * 32 Mi sample frames, which is 11 minutes at 48 kHz. */
coir_sound coir_sound_load(coir_director *director, const char *path);

/* The same for a long sound, of up to 24 hours. The file stays in memory undecoded, and each
 * voice streams from it. */
coir_sound coir_music_load(coir_director *director, const char *path);

/* Stops the sound's voices too. */
bool coir_sound_unload(coir_sound sound);

/* Of the whole sound, in seconds. */
double coir_sound_duration(coir_sound sound);

/* Starts a voice as soon as the device can. `desc` may be null.
 *
 * With COIR_MAX_VOICES alive, it stops the oldest that is neither a loop nor in the music group,
 * and fails with COIR_ERROR_LIMIT if there is none. A start that fails calls no cleanup. */
coir_voice coir_sound_play(coir_sound sound, const coir_voice_desc *desc);

/* Starts a voice when `scheduler` reaches `time`. That must be one of the director's two schedulers, or
 * a descendant such as a layer's. If it is destroyed first, the voice is stopped in the next frame.
 *
 * All such voices are heard with the same latency, about 70 ms, so their spacing is exact at any frame
 * rate. For a beat, pass coir_scheduler_now from a timer. A time before the current frame is taken as
 * the start of that frame. */
coir_voice coir_sound_play_at(coir_sound sound, coir_scheduler *scheduler, double time, const coir_voice_desc *desc);

/* ---- Voices ---- */

/* Whether the voice still exists. A stale handle gives false, and records no error. */
bool coir_voice_alive(coir_voice voice);

/* Destroys the voice, and calls its cleanup. Returns false if it had already finished or been stopped. */
bool coir_voice_stop(coir_voice voice);

/* Setting the volume cancels a fade. */
bool coir_voice_set_volume(coir_voice voice, float volume);
float coir_voice_volume(coir_voice voice);

/* Fades linearly from the current volume, and replaces any earlier fade. */
bool coir_voice_fade_to(coir_voice voice, double seconds, float volume);

/* Fades to silence, and then destroys the voice. */
bool coir_voice_fade_out(coir_voice voice, double seconds);

bool coir_voice_set_pitch(coir_voice voice, float pitch);
float coir_voice_pitch(coir_voice voice);

bool coir_voice_set_pan(coir_voice voice, float pan);
float coir_voice_pan(coir_voice voice);

/* A paused voice keeps its position, and its fade waits too. */
bool coir_voice_set_paused(coir_voice voice, bool paused);
bool coir_voice_paused(coir_voice voice);

/* Seconds into the sound. In a loop, a position past the loop's end wraps round to its start.
 * Otherwise one past the sound's end is the end. */
bool coir_voice_seek(coir_voice voice, double position);
double coir_voice_position(coir_voice voice);

/* ---- The mix ---- */

/* Each starts at 1. */
bool coir_director_set_volume(coir_director *director, coir_sound_group group, float volume);
float coir_director_volume(const coir_director *director, coir_sound_group group);

/* Where a director's sound goes. */
typedef enum coir_speaker {
    COIR_SPEAKER_AUTO,   /* the device if the director draws its frames, and otherwise nowhere */
    COIR_SPEAKER_DEVICE, /* the system's, opened when the first sound is loaded; a missing one is no error */
    COIR_SPEAKER_HOST,   /* to coir_director_mix */
    COIR_SPEAKER_NONE,
} coir_speaker;

/* For a host with COIR_SPEAKER_HOST: writes the next `frames` sample frames. Each is a left and a right
 * sample, from -1 to 1.
 *
 * It never allocates or waits. One thread at a time may call it while another runs the game, until
 * the director is destroyed. Fails with COIR_ERROR_STATE for any other speaker. */
bool coir_director_mix(coir_director *director, float *samples, size_t frames);

#ifdef __cplusplus
}
#endif
