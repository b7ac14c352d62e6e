/* Voices: controlling them and stopping them. */
#include "audio/audio.h"
#include "base/memory.h"

/* ---- Time ---- */

bool coir_voice_suspended(const coir_audio *audio, const coir_voice_record *voice)
{
    return voice->paused || (voice->pausable && audio->game_paused);
}

void coir_voice_postpone(const coir_audio *audio, coir_voice_record *voice)
{
    if (coir_voice_suspended(audio, voice) && coir_scope_alive(voice->clock_scope) &&
        voice->time < coir_scheduler_ticks(voice->clock) && !coir_scheduler_separate(audio->frames)) {
        voice->time = coir_scheduler_ticks(voice->clock);
    }
}

float coir_voice_level(const coir_voice_record *voice)
{
    if (voice->faded >= voice->fade) {
        return voice->to;
    }
    float progress = (float)(voice->faded / voice->fade);
    return voice->constant_power ? coir_power_between(voice->from, voice->to, progress)
                                 : voice->from + (voice->to - voice->from) * progress;
}

void coir_voice_place(coir_voice_record *voice, double position)
{
    const coir_sound_record *sound = voice->sound;
    double period = sound->loop_end - sound->loop_start;
    bool wraps = voice->loop && period > 0 && position >= sound->loop_end;
    voice->position =
        wraps ? sound->loop_start + fmod(position - sound->loop_start, period) : fmin(position, sound->length);
}

void coir_voice_move(coir_voice_record *voice, double ticks)
{
    double position = voice->position + ticks * voice->pitch;
    double past_end = voice->loop ? -1 : (position - voice->sound->length) / voice->pitch;
    double past_fade = voice->fading_out ? voice->faded + ticks - voice->fade : -1;
    voice->overdue = voice->overdue >= 0 ? voice->overdue + ticks : fmax(past_end, past_fade);
    voice->faded = fmin(voice->faded + ticks, voice->fade);
    coir_voice_place(voice, position);
}

/* ---- Ending ---- */

void coir_voices_end(coir_audio *audio, uint32_t index, bool finished)
{
    coir_channel_binding_release(audio, &audio->voices[index], !finished);
    coir_voice_record voice = audio->voices[index];
    coir_pool_end(&audio->voice_pool, index);
    coir_pool_recycle(&audio->voice_pool, index);
    audio->voice_count--;
    coir_scope_destroy_managed(voice.clock_scope);

    if (finished && voice.on_end) {
        voice.on_end(voice.user);
    }
    if (voice.cleanup) {
        COIR_CALLBACK(voice.cleanup(voice.user));
    }
}

uint32_t coir_voices_oldest(const coir_audio *audio, coir_voice_test_fn *fits, const coir_sound_record *sound)
{
    uint32_t oldest = 0;
    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        if (coir_pool_alive(&audio->voice_pool, i) && fits(&audio->voices[i], sound) &&
            (!oldest || audio->voices[i].serial < audio->voices[oldest].serial)) {
            oldest = i;
        }
    }
    return oldest;
}

static bool plays(const coir_voice_record *voice, const coir_sound_record *sound)
{
    return !sound || voice->sound == sound;
}

static void stop_each(coir_audio *audio, coir_voice_test_fn *fits, const coir_sound_record *sound)
{
    coir_lifetime *lifetime = audio->lifetime;
    coir_lifetime_pin(lifetime);
    for (uint32_t index = coir_voices_oldest(audio, fits, sound); index; index = coir_voices_oldest(audio, fits, sound)) {
        coir_voices_end(audio, index, false);
    }
    coir_lifetime_unpin(lifetime);
}

void coir_voices_stop_all(coir_audio *audio, const coir_sound_record *sound)
{
    if (audio->voice_count > 0) {
        stop_each(audio, plays, sound);
    }
}

void coir_voice_steal(coir_audio *audio, coir_voice_record *voice)
{
    coir_channel_binding_release(audio, voice, true);
    voice->stolen = true;
    voice->overdue = 0;
    audio->has_stolen = true;
}

static bool is_stolen(const coir_voice_record *voice, const coir_sound_record *sound)
{
    (void)sound;
    return voice->stolen;
}

void coir_voices_end_stolen(coir_audio *audio)
{
    if (audio->has_stolen) {
        audio->has_stolen = false;
        stop_each(audio, is_stolen, NULL);
    }
}

/* All are marked first, since a cleanup may give a dead bus's index to a new one. */
void coir_voices_stop_on_dead_buses(coir_audio *audio)
{
    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        if (coir_pool_alive(&audio->voice_pool, i) && !audio->buses.records[audio->voices[i].bus].alive) {
            coir_voice_steal(audio, &audio->voices[i]);
        }
    }
    coir_voices_end_stolen(audio);
}

/* ---- Controlling ---- */

/* Effects end by themselves all the time, so a stale handle is no cause for noise in the log. */
coir_voice_ref coir_voices_find(coir_voice handle)
{
    coir_pool *pool = coir_pool_find(handle.id, COIR_OWNER_VOICES);
    if (!pool) {
        coir_handle_refuse_quietly(handle.id, "voice");
        return (coir_voice_ref){0};
    }
    coir_audio *audio = COIR_CONTAINER(pool, coir_audio, voice_pool);
    coir_audio_catch_up(audio);
    return (coir_voice_ref){audio, &audio->voices[coir_handle_index(handle.id)]};
}

bool coir_voice_alive(coir_voice voice)
{
    return coir_pool_find(voice.id, COIR_OWNER_VOICES) != NULL;
}

bool coir_voice_stop(coir_voice voice)
{
    COIR_API_CALL;
    coir_voice_ref ref = coir_voices_find(voice);
    if (ref.audio) {
        coir_lifetime *lifetime = ref.audio->lifetime;
        coir_lifetime_pin(lifetime);
        coir_voices_end(ref.audio, coir_handle_index(voice.id), false);
        coir_lifetime_unpin(lifetime);
    }
    return ref.audio != NULL;
}

void coir_voice_begin_fade(coir_voice_ref ref, float volume, int64_t ticks, bool fading_out, bool constant_power)
{
    ref.voice->from = coir_voice_level(ref.voice);
    ref.voice->to = volume;
    ref.voice->fade = (double)ticks;
    ref.voice->faded = 0;
    ref.voice->fading_out = fading_out;
    ref.voice->constant_power = constant_power;
    ref.voice->overdue = ref.voice->stolen ? 0 : -1;
    coir_channel_binding_update(ref.audio, ref.voice, true);
    coir_audio_plan(ref.audio);
}

static bool begin_fade(coir_voice voice, float volume, double seconds, bool fading_out)
{
    coir_voice_ref ref = coir_voices_find(voice);
    int64_t ticks = 0;
    if (!ref.audio || !coir_check_volume(volume) || !coir_ticks_from_seconds("the fade", seconds, &ticks)) {
        return false;
    }
    coir_voice_begin_fade(ref, volume, ticks, fading_out, false);
    return true;
}

bool coir_voice_set_volume(coir_voice voice, float volume)
{
    COIR_API_CALL;
    return begin_fade(voice, volume, 0, false);
}

bool coir_voice_fade_to(coir_voice voice, double seconds, float volume)
{
    COIR_API_CALL;
    return begin_fade(voice, volume, seconds, false);
}

bool coir_voice_fade_out(coir_voice voice, double seconds)
{
    COIR_API_CALL;
    return begin_fade(voice, 0, seconds, true);
}

float coir_voice_volume(coir_voice voice)
{
    COIR_API_CALL;
    coir_voice_ref ref = coir_voices_find(voice);
    return ref.audio ? coir_voice_level(ref.voice) : 0;
}

bool coir_voice_set_pitch(coir_voice voice, float pitch)
{
    COIR_API_CALL;
    coir_voice_ref ref = coir_voices_find(voice);
    if (!ref.audio || !coir_check_pitch(pitch)) {
        return false;
    }
    ref.voice->pitch = pitch;
    coir_channel_binding_update(ref.audio, ref.voice, false);
    coir_audio_plan(ref.audio);
    return true;
}

float coir_voice_pitch(coir_voice voice)
{
    COIR_API_CALL;
    coir_voice_ref ref = coir_voices_find(voice);
    return ref.audio ? ref.voice->pitch : 0;
}

bool coir_voice_set_pan(coir_voice voice, float pan)
{
    COIR_API_CALL;
    coir_voice_ref ref = coir_voices_find(voice);
    if (!ref.audio || !coir_check_pan(pan)) {
        return false;
    }
    ref.voice->pan = pan;
    coir_channel_binding_update(ref.audio, ref.voice, false);
    return true;
}

float coir_voice_pan(coir_voice voice)
{
    COIR_API_CALL;
    coir_voice_ref ref = coir_voices_find(voice);
    return ref.audio ? ref.voice->pan : 0;
}

void coir_voices_set_placement(coir_audio *audio, uint32_t index, coir_placement placement)
{
    coir_voice_record *voice = &audio->voices[index];
    if (placement.attenuation != voice->placement.attenuation || placement.pan != voice->placement.pan) {
        voice->placement = placement;
        coir_channel_binding_update(audio, voice, false);
    }
}

bool coir_voice_set_paused(coir_voice voice, bool paused)
{
    COIR_API_CALL;
    coir_voice_ref ref = coir_voices_find(voice);
    if (ref.audio) {
        coir_voice_postpone(ref.audio, ref.voice);
        ref.voice->placed_in = ref.voice->paused ? ref.audio->frame_count : ref.voice->placed_in;
        ref.voice->paused = paused;
        coir_channel_binding_sync_pause(ref.audio, ref.voice);
        coir_audio_plan(ref.audio);
    }
    return ref.audio != NULL;
}

bool coir_voice_paused(coir_voice voice)
{
    COIR_API_CALL;
    coir_voice_ref ref = coir_voices_find(voice);
    return ref.audio && ref.voice->paused;
}

/* The old channel dies away as a new one rises, and the search is made here, off the audio thread. */
bool coir_voice_seek(coir_voice voice, double position)
{
    COIR_API_CALL;
    coir_voice_ref ref = coir_voices_find(voice);
    int64_t ticks = 0;
    if (!ref.audio || !coir_ticks_from_seconds("the position", position, &ticks)) {
        return false;
    }
    coir_channel_binding_release(ref.audio, ref.voice, true);
    coir_voice_place(ref.voice, (double)ticks);
    ref.voice->overdue = ref.voice->stolen ? 0 : -1;
    ref.voice->mute = false;
    ref.voice->placed_in = ref.audio->frame_count;
    if (!ref.voice->clock) {
        coir_channel_binding_acquire(ref.audio, coir_handle_index(voice.id), -1);
    }
    coir_audio_plan(ref.audio);
    return true;
}

double coir_voice_position(coir_voice voice)
{
    COIR_API_CALL;
    coir_voice_ref ref = coir_voices_find(voice);
    return ref.audio ? ref.voice->position / COIR_TICKS_PER_SECOND : 0;
}
