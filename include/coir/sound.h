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

#include <coir/handles.h>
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

typedef struct coir_bus {
    uint64_t id;
} coir_bus;

enum {
    COIR_MAX_VOICES = 64,      /* for each director, counting those that are paused or waiting */
    COIR_MAX_BUSES = 32,       /* for each director, counting those of the three groups */
    COIR_MAX_DUCKS = 32,       /* pairs of buses, of which one ducks under the other */
    COIR_LOW_PASS_OFF = 20000, /* in hertz */
};

/* The buses that every director has. Effects and music are under the master. */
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

    coir_bus bus; /* where the voice plays, in place of `group` */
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

/* How many voices may play the sound at once, from 1 to COIR_MAX_VOICES, which is where it starts. When one more begins, the
 * oldest is stopped. But a voice whose node is out of range is stopped first, even if it is the new one. A voice that waits
 * for its time counts only from then. */
bool coir_sound_set_limit(coir_sound sound, int voices);

/* Starts a voice as soon as the device can. `desc` may be null.
 *
 * With COIR_MAX_VOICES alive, it stops the oldest that is neither a loop nor on the music bus or under it,
 * and fails with COIR_ERROR_LIMIT if there is none. One whose node is out of range is stopped first.
 * A start that fails calls no cleanup. */
coir_voice coir_sound_play(coir_sound sound, const coir_voice_desc *desc);

/* Starts a voice when `scheduler` reaches `time`. That must be one of the director's two schedulers, or
 * a descendant such as a layer's. If it is destroyed first, the voice is stopped in the next frame.
 *
 * All such voices are heard with the same latency, about 70 ms, so their spacing is exact at any frame
 * rate. For a beat, pass coir_scheduler_now from a timer. A time before the current frame is taken as
 * the start of that frame. */
coir_voice coir_sound_play_at(coir_sound sound, coir_scheduler *scheduler, double time, const coir_voice_desc *desc);

/* Starts a voice that follows `node`, as coir_voice_follow does, and is at the right volume from its first sample. */
coir_voice coir_sound_play_from(coir_sound sound, coir_node node, float range, const coir_voice_desc *desc);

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

/* Starts `sound` as coir_sound_play does. It fades in while `from` fades out, at a constant loudness, and `seconds` replaces the
 * desc's `fade_in`. `from` may be null or stale. If it is paused or waiting it is stopped at once, and if the start fails it is
 * left as it is. */
coir_voice coir_voice_cross_fade(coir_voice from, coir_sound sound, double seconds, const coir_voice_desc *desc);

/* Positional sound. The voice fades linearly with the node's distance from the camera, to silence at `range`. It is panned
 * fully at the edges of the view. This applies on top of the voice's own volume and pan, and a null node ends it.
 *
 * The camera is that of the nearest layer above the node that has one, and `range` is in that layer's points. With no camera,
 * the distance is from the middle of the view.
 *
 * A loop is silent while its node is not running, and is stopped when the node is destroyed. Any other voice plays on from
 * where the node last was. */
bool coir_voice_follow(coir_voice voice, coir_node node, float range);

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

/* ---- Buses ---- */

/* A bus is a group of voices and of other buses. A voice is heard at its own volume, times that of its bus and of every bus
 * above that. It passes through the filters of them all. */
coir_bus coir_director_bus(coir_director *director, coir_sound_group group);
coir_bus coir_bus_create(coir_bus parent);

/* Destroys the buses under it too, and stops all of their voices. The bus of a group cannot be destroyed. */
bool coir_bus_destroy(coir_bus bus);

/* It starts at 1. Setting it cancels a fade. A fade is linear, and ignores the director's pause and time scale. Ducking does not
 * show in the volume. */
bool coir_bus_set_volume(coir_bus bus, float volume);
bool coir_bus_fade_to(coir_bus bus, double seconds, float volume);
float coir_bus_volume(coir_bus bus);

/* A low-pass filter, which muffles the bus. It is 3 dB down at `hertz`, and falls by 12 dB for each octave above that. Less than
 * 10 counts as 10. At COIR_LOW_PASS_OFF or more the filter is off, as it is at first. A fade moves evenly through the octaves. */
bool coir_bus_set_low_pass(coir_bus bus, float hertz);
bool coir_bus_fade_low_pass(coir_bus bus, double seconds, float hertz);
float coir_bus_low_pass(coir_bus bus);

/* From now on, `bus` is turned down by the factor `volume` while a voice is heard on `under`, or on a bus under that. It takes
 * `attack` seconds to go down, and `release` to come back. A voice that is paused, muted or out of range does not count.
 *
 * `volume` is from 0 to 1. Another call for the same pair replaces this one, so a volume of 1 ends it. A bus may duck under
 * several others, and the lowest factor applies. Neither bus may contain the other. */
bool coir_bus_duck(coir_bus bus, coir_bus under, float volume, double attack, double release);

/* ---- The mix ---- */

/* The volume of the group's bus. */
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
