/* When voices begin, move and end, and when the mixer plays those that keep a beat.
 *
 * Voices follow the frames' clock. They are moved only when something looks at them, and alarms ring when one is due to begin
 * or end. So each change applies at its own moment, at any frame rate. */
#include "audio/audio.h"

#define STALL_SECONDS 0.25     /* the longest delta time that a main loop gives */
#define LEAST_LOST_SECONDS 0.1 /* a device asks for sound in blocks, so less than this may be no loss at all */

/* ---- The beat ---- */

static double seconds(double ticks)
{
    return ticks / COIR_TICKS_PER_SECOND;
}

/* Once in each frame, before the beat's offset is used. */
static void watch_clocks(coir_audio *audio)
{
    coir_mixer *mixer = audio->device.mixer;
    if (!audio->watched) {
        audio->watched = true;
        double mixed = (double)atomic_load(&mixer->mixed) / mixer->rate;
        audio->beat_jumped =
            coir_beat_watch(&audio->beat, seconds((double)audio->began), seconds((double)audio->ended), mixed);
        atomic_store(&mixer->timed_speed, (float)(1 / (1 + audio->beat.slew)));
    }
}

/* The sample frame of the mix at which a moment, `ago` ticks before now, is heard. Its parts are rounded apart,
 * so that a steady offset adds exactly the same to every moment. */
static int64_t mix_frame(coir_audio *audio, double ago)
{
    double rate = audio->device.mixer->rate;
    int64_t moment = llround(((double)audio->now - ago) * rate / COIR_TICKS_PER_SECOND);
    int64_t frame = moment + llround(coir_beat_offset(&audio->beat) * rate);
    return frame > 0 ? frame : 0;
}

/* Gives a timed voice a new channel, which plays from the voice's position in step with the beat. */
static void rejoin_beat(coir_audio *audio, uint32_t index)
{
    coir_channel_binding_release(audio, &audio->voices[index], true);
    coir_channel_binding_acquire(audio, index, mix_frame(audio, 0));
}

/* An effect is left to play out: a new channel could lose its attack, which may not have been heard yet. */
static bool keeps_beat(const coir_audio *audio, const coir_voice_record *voice)
{
    return voice->timed && (voice->loop || voice->music) && !coir_voice_suspended(audio, voice);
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
            coir_channel_binding_acquire(audio, i, keeps_beat(audio, voice) ? mix_frame(audio, 0) : -1);
        }
    }
    coir_channel_bindings_stop_data(audio, older->data);
    coir_audio_plan(audio);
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

/* ---- Moving ---- */

static void move_voices(coir_audio *audio, int64_t time)
{
    double ticks = (double)(time - audio->now);
    audio->now = time;
    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        coir_voice_record *voice = &audio->voices[i];
        if (coir_pool_alive(&audio->voice_pool, i) && !voice->clock && !coir_voice_suspended(audio, voice)) {
            coir_voice_move(voice, ticks);
        }
    }
}

void coir_audio_catch_up(coir_audio *audio)
{
    if (!audio->closed && coir_scheduler_ticks(audio->frames) > audio->now) {
        move_voices(audio, coir_scheduler_ticks(audio->frames));
    }
}

/* ---- Beginning and ending ---- */

/* The ticks since a waiting voice's time, but no more than have passed in this frame. */
static double lateness(const coir_audio *audio, const coir_voice_record *voice)
{
    int64_t began = coir_scheduler_began(voice->clock), now = coir_scheduler_ticks(voice->clock);
    double passed = (double)(audio->now - audio->began);
    if (voice->time == now && !coir_scheduler_separate(audio->frames)) {
        return 0;
    }
    return voice->time > began ? (double)(now - voice->time) * passed / (double)(now - began) : passed;
}

static void begin_if_due(coir_audio *audio, uint32_t index)
{
    coir_voice_record *voice = &audio->voices[index];
    if (voice->stolen || !coir_scope_alive(voice->clock_scope) || voice->time > coir_scheduler_ticks(voice->clock) ||
        coir_voice_suspended(audio, voice)) {
        return;
    }

    double late = lateness(audio, voice);
    coir_voices_make_room(audio, voice->sound);
    coir_scope_destroy_managed(voice->clock_scope);
    voice->clock = NULL;
    voice->timed = voice->fresh = true;
    voice->placed_in = audio->frame_count;
    if (audio->device.mixer) {
        watch_clocks(audio);
        coir_channel_binding_acquire(audio, index, mix_frame(audio, late));
    }
    coir_voice_move(voice, late);
}

static double ticks_to_end(const coir_voice_record *voice)
{
    double to_end = voice->loop ? HUGE_VAL : (voice->sound->length - voice->position) / voice->pitch;
    return voice->overdue >= 0 ? 0 : fmin(to_end, voice->fading_out ? voice->fade - voice->faded : HUGE_VAL);
}

void coir_audio_plan(coir_audio *audio)
{
    if (audio->closed || coir_scheduler_separate(audio->frames)) {
        return;
    }
    for (uint32_t i = 1; audio->in_frame && i < audio->voice_pool.end; i++) {
        if (coir_pool_alive(&audio->voice_pool, i) && audio->voices[i].clock) {
            begin_if_due(audio, i);
        }
    }

    double first = 0x1p60;
    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        const coir_voice_record *voice = &audio->voices[i];
        if (coir_pool_alive(&audio->voice_pool, i) && !voice->clock &&
            (voice->overdue >= 0 || !coir_voice_suspended(audio, voice))) {
            first = fmin(first, ticks_to_end(voice));
        }
    }

    /* An `on_end` that starts an empty voice again and again must not stop time. */
    coir_alarm_set(audio->end_alarm, (int64_t)fmax(ceil(first), audio->rang_at == audio->now ? 1 : 0));
}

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

static void end_finished(coir_audio *audio)
{
    for (uint32_t index = next_finished(audio); index; index = next_finished(audio)) {
        coir_voices_end(audio, index, !audio->voices[index].clock && !audio->voices[index].stolen);
    }
    coir_audio_plan(audio);
}

static void ring_end(coir_alarm_listener *listener, uint32_t key)
{
    (void)key;
    coir_audio *audio = COIR_CONTAINER(listener, coir_audio, end_listener);
    move_voices(audio, coir_scheduler_ticks(audio->frames));
    audio->rang_at = audio->now;
    end_finished(audio);
}

static void ring_start(coir_alarm_listener *listener, uint32_t key)
{
    (void)key;
    coir_audio *audio = COIR_CONTAINER(listener, coir_audio, start_listener);
    coir_audio_catch_up(audio);
    coir_audio_plan(audio);
}

bool coir_audio_open_alarms(coir_audio *audio)
{
    audio->start_listener = (coir_alarm_listener){.ring = ring_start, .ended = coir_alarm_ignore};
    audio->end_listener = (coir_alarm_listener){.ring = ring_end, .ended = coir_alarm_ignore};
    audio->rang_at = -1;
    coir_scope scope = coir_scope_create_managed(audio->frames);
    audio->end_alarm = scope.id ? coir_alarm_start(scope, &audio->end_listener, 0) : (coir_task){0};
    return audio->end_alarm.id != 0;
}

void coir_audio_set_game_paused(coir_audio *audio, bool paused)
{
    coir_audio_catch_up(audio);
    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        if (coir_pool_alive(&audio->voice_pool, i)) {
            coir_voice_postpone(audio, &audio->voices[i]);
        }
    }
    audio->game_paused = paused;
    coir_audio_plan(audio);
}

/* ---- Time that frames do not count ---- */

float coir_audio_lost_time(coir_audio *audio, double dt, bool stopped)
{
    const coir_mixer *mixer = audio->speaker == COIR_SPEAKER_DEVICE ? audio->device.mixer : NULL;
    int64_t mixed = mixer ? atomic_load(&mixer->mixed) : 0;
    double lost = mixer ? (double)(mixed - audio->mixed_counted) / mixer->rate - (stopped ? 0 : dt) : 0;
    bool reported = audio->voice_count > 0 && (stopped || dt >= STALL_SECONDS) && lost >= LEAST_LOST_SECONDS;
    if (reported || !stopped || audio->voice_count == 0) {
        audio->mixed_counted = mixed;
    }
    return reported ? (float)fmin(lost, COIR_MOST_LOST_SECONDS) : 0;
}

/* A voice that keeps a beat stays with the game's clock. One that began in the frame that stalled most often began at its
 * end, as a level's music does after the level has loaded. */
void coir_audio_skip(coir_audio *audio, float lost, bool stopped)
{
    double ticks = floor((double)lost * COIR_TICKS_PER_SECOND + 0.5);
    coir_buses_skip(audio, (int64_t)ticks);
    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        coir_voice_record *voice = &audio->voices[i];
        if (coir_pool_alive(&audio->voice_pool, i) && !voice->clock && !coir_voice_suspended(audio, voice) &&
            !keeps_beat(audio, voice) && (stopped || voice->placed_in != audio->frame_count)) {
            coir_voice_move(voice, ticks);
        }
    }
    end_finished(audio);
}

/* ---- A frame ---- */

void coir_audio_begin_frame(coir_audio *audio, double dt)
{
    if (audio->closed) {
        return;
    }
    double owed = dt * COIR_TICKS_PER_SECOND + audio->carry, step = floor(owed + 0.5);
    audio->carry = owed - step;
    audio->ended += (int64_t)step;
    audio->frame_count++;
    audio->in_frame = true;

    /* A recording of format 1 was made with all voices moving at the start of the frame. */
    if (coir_scheduler_separate(audio->frames)) {
        move_voices(audio, audio->ended);
    }
    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        coir_voice_record *voice = &audio->voices[i];
        if (coir_pool_alive(&audio->voice_pool, i) && voice->clock && !coir_scope_alive(voice->clock_scope)) {
            voice->overdue = 0; /* its time will never come */
        }
    }
    if (audio->voice_count > 0) {
        end_finished(audio);
    }
}

void coir_audio_commit(coir_audio *audio)
{
    coir_audio_catch_up(audio);
    if (audio->voice_count > 0) {
        coir_audio_ensure_device(audio);
    }
    if (audio->placer) {
        audio->placer->place(audio->placer);
    }
    if (audio->device.mixer) {
        coir_channel_bindings_collect(audio);
        watch_clocks(audio);
    }

    for (uint32_t i = 1; i < audio->voice_pool.end; i++) {
        coir_voice_record *voice = &audio->voices[i];
        if (!coir_pool_alive(&audio->voice_pool, i)) {
            continue;
        }
        if (voice->clock) {
            begin_if_due(audio, i);
        } else if (audio->beat_jumped && !voice->fresh && keeps_beat(audio, voice)) {
            voice->mute = false; /* the mixer may have run on to its end */
            rejoin_beat(audio, i);
        } else if (!voice->binding) {
            coir_channel_binding_acquire(audio, i, -1);
        } else if (voice->binding->commands.held != coir_voice_suspended(audio, voice)) {
            follow_pause(audio, i);
        }
        voice->fresh = false;
    }

    audio->began = audio->now;
    audio->in_frame = audio->watched = audio->beat_jumped = false;
}
