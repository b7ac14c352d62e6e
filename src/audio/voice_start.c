/* Starting a voice, and choosing one to stop when there are too many. */
#include "audio/audio.h"
#include "base/memory.h"

/* ---- The desc ---- */

/* It has no upper limit, since a sound that is out of range is only silent. */
static bool check_attenuation(float attenuation)
{
    return attenuation >= 1 - COIR_MAX_VOLUME ||
           coir_fail(COIR_ERROR_ARGUMENT, "the attenuation is %g, and must be %d or more", attenuation,
                     1 - COIR_MAX_VOLUME);
}

static bool read_desc(const coir_audio *audio, const coir_voice_desc *desc, coir_voice_record *voice)
{
    voice->to = fmaxf(1 - desc->attenuation, 0);
    voice->pitch = desc->pitch != 0 ? desc->pitch : 1;
    int64_t position = 0, fade = 0;
    if (!check_attenuation(desc->attenuation) || !coir_check_pitch(voice->pitch) || !coir_check_pan(desc->pan) ||
        !coir_ticks_from_seconds("the position", desc->position, &position) ||
        !coir_ticks_from_seconds("the fade", desc->fade_in, &fade) ||
        !coir_check_enum("sound group", (int)desc->group, COIR_GROUP_COUNT - 1)) {
        return false;
    }

    coir_sound_group usual = coir_sound_streamed(voice->sound) ? COIR_SOUND_MUSIC : COIR_SOUND_EFFECTS;
    voice->bus = (uint8_t)(desc->group != 0 ? desc->group : usual);
    if (desc->bus.id && !coir_buses_find(audio, desc->bus, &voice->bus)) {
        return false;
    }
    voice->music = coir_buses_within(&audio->buses, voice->bus, COIR_SOUND_MUSIC);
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

/* ---- Limits ---- */

static bool is_playing(const coir_voice_record *voice, const coir_sound_record *sound)
{
    return voice->sound == sound && !voice->clock && !voice->stolen;
}

static bool may_be_stolen(const coir_voice_record *voice, const coir_sound_record *sound)
{
    (void)sound;
    return !voice->loop && !voice->music;
}

static bool is_out_of_range(const coir_voice_record *voice)
{
    return voice->placement.attenuation >= 1;
}

/* Of those that fit: the oldest that is out of range, or else the oldest. Zero if none fits. */
static uint32_t choose_victim(const coir_audio *audio, coir_voice_test_fn *fits, const coir_sound_record *sound)
{
    uint32_t unheard = 0;
    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        const coir_voice_record *voice = &audio->voices[i];
        if (coir_pool_alive(&audio->voice_pool, i) && fits(voice, sound) && is_out_of_range(voice) &&
            (!unheard || voice->serial < audio->voices[unheard].serial)) {
            unheard = i;
        }
    }
    return unheard ? unheard : coir_voices_oldest(audio, fits, sound);
}

/* How many of the sound's voices must stop before one more begins. */
static int count_excess(const coir_audio *audio, const coir_sound_record *sound)
{
    int count = 0;
    for (uint32_t i = 1; sound->limit > 0 && i < audio->voice_pool.end; i++) {
        count += coir_pool_alive(&audio->voice_pool, i) && is_playing(&audio->voices[i], sound);
    }
    return sound->limit > 0 && count >= sound->limit ? count + 1 - sound->limit : 0;
}

void coir_voices_make_room(coir_audio *audio, const coir_sound_record *sound)
{
    for (int excess = count_excess(audio, sound); excess > 0; excess--) {
        coir_voice_steal(audio, &audio->voices[choose_victim(audio, is_playing, sound)]);
    }
}

/* ---- Starting ---- */

coir_voice coir_voices_start(coir_audio *audio, coir_voice_record voice, const coir_voice_desc *desc)
{
    if (!read_desc(audio, desc ? desc : &(coir_voice_desc){0}, &voice)) {
        return (coir_voice){0};
    }
    bool full = audio->voice_count == COIR_MAX_VOICES && (voice.clock || count_excess(audio, voice.sound) == 0);
    uint32_t victim = full ? choose_victim(audio, may_be_stolen, NULL) : 0;
    if (full && !victim) {
        coir_fail(COIR_ERROR_LIMIT, "there are already %d voices, and all are loops or music", COIR_MAX_VOICES);
        return (coir_voice){0};
    }

    /* A voice that nobody would hear does not take the place of another. It is the one that is stopped. */
    bool gives_way = is_out_of_range(&voice) && (full ? may_be_stolen(&voice, NULL) : count_excess(audio, voice.sound) > 0);

    /* Before the index is taken, since this moves every voice that is alive. */
    coir_audio_catch_up(audio);
    coir_pool *pool = &audio->voice_pool;
    uint32_t index =
        COIR_RESERVE(audio->voices, audio->voice_capacity, coir_pool_span(pool)) ? coir_pool_take(pool, "voices") : 0;
    if (!index) {
        return (coir_voice){0};
    }

    /* The new record is blank at first, so that it is not counted as one of the sound's. */
    audio->voices[index] = (coir_voice_record){0};
    if (gives_way) {
        victim = index;
    } else if (!voice.clock) {
        coir_voices_make_room(audio, voice.sound);
    }
    voice.serial = ++audio->serial;
    voice.placed_in = audio->frame_count;
    audio->voices[index] = voice;
    audio->voice_count++;
    if (victim) {
        coir_voice_steal(audio, &audio->voices[victim]);
    }
    if (!voice.clock && !gives_way) {
        coir_channel_binding_acquire(audio, index, -1);
    }
    coir_audio_plan(audio);
    return (coir_voice){coir_pool_handle(pool, index)};
}

static coir_voice start(coir_audio *audio, coir_voice_record voice, const coir_voice_desc *desc)
{
    coir_voice handle = coir_voices_start(audio, voice, desc);
    if (handle.id) {
        coir_voices_end_stolen(audio);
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

coir_voice coir_voice_cross_fade(coir_voice from, coir_sound sound, double seconds, const coir_voice_desc *desc)
{
    COIR_API_CALL;
    coir_voice_record voice = {.sound = coir_sound_require(sound), .constant_power = true};
    int64_t ticks = 0;
    if (!voice.sound || !coir_ticks_from_seconds("the fade", seconds, &ticks)) {
        return (coir_voice){0};
    }
    coir_audio *audio = voice.sound->resource.context->audio;
    if (coir_voice_alive(from) && coir_voices_find(from).audio != audio) {
        coir_fail(COIR_ERROR_ARGUMENT, "the voice belongs to another director");
        return (coir_voice){0};
    }

    coir_voice_desc rising = desc ? *desc : (coir_voice_desc){0};
    rising.fade_in = seconds;
    coir_voice handle = coir_voices_start(audio, voice, &rising);
    if (!handle.id) {
        return handle;
    }

    /* The fade of a voice that is not playing would wait too. */
    coir_voice_ref old = coir_voice_alive(from) ? coir_voices_find(from) : (coir_voice_ref){0};
    if (old.audio && (old.voice->clock || coir_voice_suspended(audio, old.voice))) {
        coir_voice_steal(audio, old.voice);
    } else if (old.audio) {
        coir_voice_begin_fade(old, 0, ticks, true, true);
    }
    coir_voices_end_stolen(audio);
    return handle;
}
