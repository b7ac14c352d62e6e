/* Voices: starting them, controlling them and stopping them. */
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
    return voice->faded < voice->fade ? voice->from + (voice->to - voice->from) * (float)(voice->faded / voice->fade)
                                      : voice->to;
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

static uint32_t find_oldest(const coir_audio *audio, bool (*fits)(const coir_voice_record *, const coir_sound_record *),
                            const coir_sound_record *sound)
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

static bool may_be_stolen(const coir_voice_record *voice, const coir_sound_record *sound)
{
    (void)sound;
    return !voice->loop && voice->group != COIR_SOUND_MUSIC;
}

void coir_voices_stop_all(coir_audio *audio, const coir_sound_record *sound)
{
    for (uint32_t index = find_oldest(audio, plays, sound); index; index = find_oldest(audio, plays, sound)) {
        coir_voices_end(audio, index, false);
    }
}

static void stop_pinned(coir_audio *audio, uint32_t index)
{
    coir_lifetime *lifetime = audio->lifetime;
    coir_lifetime_pin(lifetime);
    coir_voices_end(audio, index, false);
    coir_lifetime_unpin(lifetime);
}

/* ---- Starting ---- */

/* It has no upper limit, since a sound that is out of range is only silent. */
static bool check_attenuation(float attenuation)
{
    return attenuation >= 1 - COIR_MAX_VOLUME ||
           coir_fail(COIR_ERROR_ARGUMENT, "the attenuation is %g, and must be %d or more", attenuation,
                     1 - COIR_MAX_VOLUME);
}

static bool check_pitch(float pitch)
{
    return coir_check_range("the pitch", pitch, 1.0 / 8, 8);
}

static bool check_pan(float pan)
{
    return coir_check_range("the pan", pan, -1, 1);
}

static bool read_desc(const coir_voice_desc *desc, coir_voice_record *voice)
{
    voice->to = fmaxf(1 - desc->attenuation, 0);
    voice->pitch = desc->pitch != 0 ? desc->pitch : 1;
    int64_t position = 0, fade = 0;
    if (!check_attenuation(desc->attenuation) || !check_pitch(voice->pitch) || !check_pan(desc->pan) ||
        !coir_ticks_from_seconds("the position", desc->position, &position) ||
        !coir_ticks_from_seconds("the fade", desc->fade_in, &fade) ||
        !coir_check_enum("sound group", (int)desc->group, COIR_GROUP_COUNT - 1)) {
        return false;
    }

    coir_sound_group usual = coir_sound_streamed(voice->sound) ? COIR_SOUND_MUSIC : COIR_SOUND_EFFECTS;
    voice->group = desc->group != 0 ? desc->group : usual;
    voice->pan = desc->pan;
    voice->loop = desc->loop;
    voice->pausable = desc->pausable;
    voice->fade = (double)fade;
    voice->overdue = -1;
    voice->on_end = desc->on_end;
    voice->cleanup = desc->cleanup;
    voice->user = desc->user;
    coir_voice_place(voice, (double)position);
    return true;
}

static coir_voice start(coir_audio *audio, coir_voice_record voice, const coir_voice_desc *desc)
{
    if (!read_desc(desc ? desc : &(coir_voice_desc){0}, &voice)) {
        return (coir_voice){0};
    }
    bool full = audio->voice_count == COIR_MAX_VOICES;
    uint32_t victim = full ? find_oldest(audio, may_be_stolen, NULL) : 0;
    if (full && !victim) {
        coir_fail(COIR_ERROR_LIMIT, "there are already %d voices, and all are loops or music", COIR_MAX_VOICES);
        return (coir_voice){0};
    }

    /* Before the index is taken, since this moves every voice that is alive. */
    coir_audio_catch_up(audio);
    coir_pool *pool = &audio->voice_pool;
    uint32_t index =
        COIR_RESERVE(audio->voices, audio->voice_capacity, coir_pool_span(pool)) ? coir_pool_take(pool, "voices") : 0;
    if (!index) {
        return (coir_voice){0};
    }

    voice.serial = ++audio->serial;
    voice.placed_in = audio->frame_count;
    audio->voices[index] = voice;
    audio->voice_count++;
    if (!voice.clock) {
        coir_channel_binding_acquire(audio, index, -1);
    }
    coir_audio_plan(audio);

    /* The victim goes last, since its cleanup may do anything. */
    coir_voice handle = {coir_pool_handle(pool, index)};
    if (victim) {
        stop_pinned(audio, victim);
    }
    return handle;
}

coir_voice coir_sound_play(coir_sound sound, const coir_voice_desc *desc)
{
    COIR_API_CALL;
    coir_voice_record voice = {.sound = coir_sound_require(sound)};
    return voice.sound ? start(voice.sound->resource.context->audio, voice, desc) : (coir_voice){0};
}

coir_voice coir_sound_play_at(coir_sound sound, coir_scheduler *scheduler, double time, const coir_voice_desc *desc)
{
    COIR_API_CALL;
    coir_voice_record voice = {.sound = coir_sound_require(sound)};
    coir_audio *audio = voice.sound ? voice.sound->resource.context->audio : NULL;
    if (!audio || !coir_check_given("the scheduler", scheduler) ||
        !coir_ticks_from_seconds("the time", time, &voice.time)) {
        return (coir_voice){0};
    }
    const coir_scheduler *root = coir_scheduler_root(scheduler);
    if (root != audio->clocks[0] && root != audio->clocks[1]) {
        coir_fail(COIR_ERROR_ARGUMENT, "a sound can be timed only by its director's schedulers and their children");
        return (coir_voice){0};
    }

    voice.clock = scheduler;
    voice.clock_scope = coir_scope_create_managed(scheduler);
    coir_task alarm =
        voice.clock_scope.id ? coir_alarm_start(voice.clock_scope, &audio->start_listener, 0) : (coir_task){0};
    coir_alarm_set(alarm, voice.time - coir_scheduler_ticks(scheduler));
    coir_voice handle = alarm.id ? start(audio, voice, desc) : (coir_voice){0};
    if (!handle.id) {
        coir_scope_destroy_managed(voice.clock_scope);
    }
    return handle;
}

/* ---- Controlling ---- */

typedef struct voice_ref {
    coir_audio *audio; /* null if the handle is null or stale */
    coir_voice_record *voice;
} voice_ref;

/* Effects end by themselves all the time, so a stale handle is no cause for noise in the log. */
static voice_ref find(coir_voice handle)
{
    coir_pool *pool = coir_pool_find(handle.id, COIR_OWNER_VOICES);
    if (!pool) {
        coir_handle_refuse_quietly(handle.id, "voice");
        return (voice_ref){0};
    }
    coir_audio *audio = COIR_CONTAINER(pool, coir_audio, voice_pool);
    coir_audio_catch_up(audio);
    return (voice_ref){audio, &audio->voices[coir_handle_index(handle.id)]};
}

bool coir_voice_alive(coir_voice voice)
{
    return coir_pool_find(voice.id, COIR_OWNER_VOICES) != NULL;
}

bool coir_voice_stop(coir_voice voice)
{
    COIR_API_CALL;
    voice_ref ref = find(voice);
    if (ref.audio) {
        stop_pinned(ref.audio, coir_handle_index(voice.id));
    }
    return ref.audio != NULL;
}

static bool begin_fade(coir_voice voice, float volume, double seconds, bool fading_out)
{
    voice_ref ref = find(voice);
    int64_t ticks = 0;
    if (!ref.audio || !coir_check_volume(volume) || !coir_ticks_from_seconds("the fade", seconds, &ticks)) {
        return false;
    }
    ref.voice->from = coir_voice_level(ref.voice);
    ref.voice->to = volume;
    ref.voice->fade = (double)ticks;
    ref.voice->faded = 0;
    ref.voice->fading_out = fading_out;
    ref.voice->overdue = -1;
    coir_channel_binding_update(ref.audio, ref.voice, true);
    coir_audio_plan(ref.audio);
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
    voice_ref ref = find(voice);
    return ref.audio ? coir_voice_level(ref.voice) : 0;
}

bool coir_voice_set_pitch(coir_voice voice, float pitch)
{
    COIR_API_CALL;
    voice_ref ref = find(voice);
    if (!ref.audio || !check_pitch(pitch)) {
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
    voice_ref ref = find(voice);
    return ref.audio ? ref.voice->pitch : 0;
}

bool coir_voice_set_pan(coir_voice voice, float pan)
{
    COIR_API_CALL;
    voice_ref ref = find(voice);
    if (!ref.audio || !check_pan(pan)) {
        return false;
    }
    ref.voice->pan = pan;
    coir_channel_binding_update(ref.audio, ref.voice, false);
    return true;
}

float coir_voice_pan(coir_voice voice)
{
    COIR_API_CALL;
    voice_ref ref = find(voice);
    return ref.audio ? ref.voice->pan : 0;
}

bool coir_voice_set_paused(coir_voice voice, bool paused)
{
    COIR_API_CALL;
    voice_ref ref = find(voice);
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
    voice_ref ref = find(voice);
    return ref.audio && ref.voice->paused;
}

/* The old channel dies away as a new one rises, and the search is made here, off the audio thread. */
bool coir_voice_seek(coir_voice voice, double position)
{
    COIR_API_CALL;
    voice_ref ref = find(voice);
    int64_t ticks = 0;
    if (!ref.audio || !coir_ticks_from_seconds("the position", position, &ticks)) {
        return false;
    }
    coir_channel_binding_release(ref.audio, ref.voice, true);
    coir_voice_place(ref.voice, (double)ticks);
    ref.voice->overdue = -1;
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
    voice_ref ref = find(voice);
    return ref.audio ? ref.voice->position / COIR_TICKS_PER_SECOND : 0;
}
