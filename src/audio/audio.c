/* The life of a director's sound, and its part in a frame. */
#include "audio/audio.h"

#include "base/context.h"
#include "base/memory.h"

/* ---- The mixer ---- */

static void update_mixer(coir_audio *audio)
{
    coir_mixer *mixer = audio->device.mixer;
    if (mixer) {
        for (int group = 0; group < COIR_GROUP_COUNT; group++) {
            atomic_store(&mixer->volumes[group], audio->volumes[group]);
        }
        atomic_store(&mixer->suspended, audio->suspended);
    }
}

static bool reserve_channel_bindings(coir_audio *audio)
{
    if (!audio->bindings) {
        audio->bindings = coir_alloc(COIR_CHANNEL_COUNT * sizeof *audio->bindings);
    }
    return audio->bindings != NULL;
}

void coir_audio_ensure_device(coir_audio *audio)
{
    if (audio->speaker == COIR_SPEAKER_DEVICE && !audio->device.mixer && !audio->tried_device) {
        audio->tried_device = reserve_channel_bindings(audio) && coir_device_open(&audio->device);
        update_mixer(audio);
    }
}

void coir_audio_set_suspended(coir_audio *audio, bool suspended)
{
    /* A player who comes back to the game may have plugged something in. */
    audio->tried_device &= suspended;
    audio->suspended = suspended;
    update_mixer(audio);
}

bool coir_audio_set_volume(coir_audio *audio, coir_sound_group group, float volume)
{
    if (!coir_check_enum("sound group", (int)group, COIR_GROUP_COUNT - 1) || !coir_check_volume(volume)) {
        return false;
    }
    audio->volumes[group] = volume;
    update_mixer(audio);
    return true;
}

/* ---- Life ---- */

bool coir_audio_open(coir_audio *audio, int rate)
{
    rate = rate != 0 ? rate : COIR_MIX_DEFAULT_RATE;
    if (!coir_check_enum("speaker", (int)audio->speaker, COIR_SPEAKER_NONE) ||
        !coir_check_range("the mix's rate", rate, COIR_MIX_MIN_RATE, COIR_MIX_MAX_RATE)) {
        return false;
    }
    for (int group = 0; group < COIR_GROUP_COUNT; group++) {
        audio->volumes[group] = 1;
    }

    /* A host's thread may pull at any time, so its mixer cannot come later. */
    if (audio->speaker != COIR_SPEAKER_HOST) {
        return true;
    }
    audio->device.mixer = reserve_channel_bindings(audio) ? coir_mixer_create(rate) : NULL;
    update_mixer(audio);
    return audio->device.mixer != NULL;
}

void coir_audio_close(coir_audio *audio)
{
    coir_device_close(&audio->device);
    audio->closed = true;
    if (audio->voice_pool.generations) {
        coir_owner_close(&audio->voice_pool.owner);
    }
    coir_voices_stop_all(audio, NULL);
}

void coir_audio_free(coir_audio *audio)
{
    coir_channel_bindings_free(audio);
    coir_pool_free(&audio->voice_pool);
    coir_free(audio->voices);
    coir_free(audio->device.mixer);
}

/* ---- A frame ---- */

/* The one that ended earliest, so that their order is the same at any frame rate. */
static uint32_t next_finished(const coir_audio *audio)
{
    uint32_t found = 0;
    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        const coir_voice_record *voice = &audio->voices[i], *best = &audio->voices[found];
        if (coir_pool_alive(&audio->voice_pool, i) && voice->overdue >= 0 &&
            (!found || voice->overdue > best->overdue ||
             (voice->overdue == best->overdue && voice->serial < best->serial))) {
            found = i;
        }
    }
    return found;
}

void coir_audio_advance(coir_audio *audio, double dt)
{
    double owed = dt * COIR_TICKS_PER_SECOND + audio->carry, step = floor(owed + 0.5);
    audio->carry = owed - step;
    audio->now += (int64_t)step;

    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        coir_voice_record *voice = &audio->voices[i];
        if (!coir_pool_alive(&audio->voice_pool, i)) {
            continue;
        }
        if (voice->clock && !coir_scope_alive(voice->clock_scope)) {
            voice->overdue = 0; /* its time will never come */
        } else if (!voice->clock && !coir_voice_suspended(audio, voice)) {
            coir_voice_move(voice, step);
        }
    }
    for (uint32_t index = next_finished(audio); index; index = next_finished(audio)) {
        coir_voices_end(audio, index, !audio->voices[index].clock);
    }
}

static double seconds(double ticks)
{
    return ticks / COIR_TICKS_PER_SECOND;
}

/* The frame of the mix at which a moment, `into` this frame, is heard. Its parts are rounded apart,
 * so that a steady offset adds exactly the same to every moment. */
static int64_t mix_frame(coir_audio *audio, double into)
{
    double rate = audio->device.mixer->rate;
    int64_t moment = llround(((double)audio->began + into) * rate / COIR_TICKS_PER_SECOND);
    int64_t frame = moment + llround(coir_beat_offset(&audio->beat) * rate);
    return frame > 0 ? frame : 0;
}

/* A scheduler's step fills the frame, whatever its time scale. */
static void begin_if_due(coir_audio *audio, uint32_t index)
{
    coir_voice_record *voice = &audio->voices[index];
    if (!coir_scope_alive(voice->clock_scope) || voice->time > coir_scheduler_ticks(voice->clock) ||
        coir_voice_suspended(audio, voice)) {
        return;
    }

    int64_t ended = coir_scheduler_ticks(voice->clock), began = ended - coir_scheduler_step(voice->clock);
    double step = (double)(audio->now - audio->began);
    double into = voice->time > began ? (double)(voice->time - began) * step / (double)(ended - began) : 0;
    coir_scope_destroy_managed(voice->clock_scope);
    voice->clock = NULL;
    voice->timed = true;
    if (audio->device.mixer) {
        coir_channel_binding_acquire(audio, index, mix_frame(audio, into));
    }
    coir_voice_move(voice, step - into);
}

/* Gives a timed voice a new channel, which plays from the voice's position in step with the beat. */
static void rejoin_beat(coir_audio *audio, uint32_t index)
{
    coir_channel_binding_release(audio, &audio->voices[index], true);
    coir_channel_binding_acquire(audio, index, mix_frame(audio, (double)(audio->now - audio->began)));
}

/* An effect is left to play out: a new channel could lose its attack, which may not have been heard yet. */
static bool keeps_beat(const coir_audio *audio, const coir_voice_record *voice)
{
    return voice->timed && (voice->loop || voice->group == COIR_SOUND_MUSIC) && !coir_voice_suspended(audio, voice);
}

/* As after a seek, the old channel fades out while a new one fades in. */
void coir_audio_replace_sound(coir_audio *audio, const coir_sound_record *older, coir_sound_record *newer)
{
    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        coir_voice_record *voice = &audio->voices[i];
        if (!coir_pool_alive(&audio->voice_pool, i) || voice->sound != older) {
            continue;
        }
        voice->sound = newer;
        coir_channel_binding_release(audio, voice, true);
        coir_voice_place(voice, voice->position);
        voice->mute = false;
        if (!voice->clock && audio->device.mixer) {
            double now = (double)(audio->now - audio->began);
            coir_channel_binding_acquire(audio, i, keeps_beat(audio, voice) ? mix_frame(audio, now) : -1);
        }
    }
    coir_channel_bindings_stop_data(audio, older->data);
}

/* A timed voice comes back from the director's pause at a time too, so it is still with the beat. */
static void follow_pause(coir_audio *audio, uint32_t index)
{
    coir_voice_record *voice = &audio->voices[index];
    if (voice->timed && !coir_voice_suspended(audio, voice)) {
        rejoin_beat(audio, index);
    } else {
        coir_channel_binding_sync_pause(audio, voice);
    }
}

/* Returns whether the beat has jumped. */
static bool watch_clocks(coir_audio *audio)
{
    coir_mixer *mixer = audio->device.mixer;
    double mixed = (double)atomic_load(&mixer->mixed) / mixer->rate;
    bool jumped = coir_beat_watch(&audio->beat, seconds((double)audio->began), seconds((double)audio->now), mixed);
    atomic_store(&mixer->timed_speed, (float)(1 / (1 + audio->beat.slew)));
    return jumped;
}

void coir_audio_commit(coir_audio *audio)
{
    if (audio->voice_count > 0) {
        coir_audio_ensure_device(audio);
    }
    bool beat_jumped = false;
    if (audio->device.mixer) {
        coir_channel_bindings_collect(audio);
        beat_jumped = watch_clocks(audio);
    }

    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        coir_voice_record *voice = &audio->voices[i];
        if (!coir_pool_alive(&audio->voice_pool, i)) {
            continue;
        }
        if (voice->clock) {
            begin_if_due(audio, i);
        } else if (beat_jumped && keeps_beat(audio, voice)) {
            voice->mute = false; /* the mixer may have run on to its end */
            rejoin_beat(audio, i);
        } else if (!voice->binding) {
            coir_channel_binding_acquire(audio, i, -1);
        } else if (voice->binding->orders.held != coir_voice_suspended(audio, voice)) {
            follow_pause(audio, i);
        }
    }

    audio->began = audio->now;
}

bool coir_director_set_volume(coir_director *director, coir_sound_group group, float volume)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    return context && coir_audio_set_volume(context->audio, group, volume);
}

float coir_director_volume(const coir_director *director, coir_sound_group group)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    bool known = context && coir_check_enum("sound group", (int)group, COIR_GROUP_COUNT - 1);
    return known ? context->audio->volumes[group] : 0;
}

/* This may be on any thread, so it reads only what never changes for such a director. */
bool coir_director_mix(coir_director *director, float *samples, size_t frames)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    if (!context || !coir_check_given("`samples`", samples)) {
        return false;
    }
    if (context->audio->speaker != COIR_SPEAKER_HOST) {
        return coir_fail(COIR_ERROR_STATE, "only a director whose speaker is COIR_SPEAKER_HOST can be mixed by hand");
    }
    coir_mixer_pull(context->audio->device.mixer, samples, frames);
    return true;
}
