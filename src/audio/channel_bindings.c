/* Finds each voice a channel of the mixer, and keeps what the channel plays alive until it is done.
 * None of this can fail in a way that the game sees: a voice with no channel is only silent, and
 * asks again in the next frame. */
#include "audio/audio.h"
#include "base/memory.h"

static coir_channel *channel_of(const coir_audio *audio, const coir_channel_binding *binding)
{
    return &audio->device.mixer->channels[binding - audio->bindings];
}

static void release(coir_audio *audio, coir_channel_binding *binding)
{
    /* The mixer can reach the end before the game does. */
    if (binding->voice) {
        audio->voices[binding->voice].binding = NULL;
        audio->voices[binding->voice].mute = true;
    }
    coir_decoder_close(channel_of(audio, binding)->source.decoder);
    coir_sound_data_release(binding->data);
    *binding = (coir_channel_binding){0};
}

static void stop_channel(coir_audio *audio, coir_channel_binding *binding)
{
    if (coir_channel_withdraw(channel_of(audio, binding))) {
        release(audio, binding);
    } else {
        binding->commands.stop = true;
        coir_channel_command(channel_of(audio, binding), &binding->commands);
    }
}

/* With none free, the mixer is far behind, and the oldest that only plays out has to go. */
static coir_channel_binding *find_free(coir_audio *audio)
{
    coir_channel_binding *oldest = NULL;
    for (int i = 0; i < COIR_CHANNEL_COUNT; i++) {
        coir_channel_binding *binding = &audio->bindings[i];
        if (binding->data && coir_channel_reclaim(channel_of(audio, binding))) {
            release(audio, binding);
        }
        if (!binding->data) {
            return binding;
        }
        if (!binding->voice && !binding->commands.stop && (!oldest || binding->serial < oldest->serial)) {
            oldest = binding;
        }
    }
    if (oldest) {
        stop_channel(audio, oldest);
    }
    return oldest && !oldest->data ? oldest : NULL;
}

static void write_commands(const coir_voice_record *voice, coir_commands *commands, bool new_fade)
{
    if (new_fade) {
        commands->from = coir_voice_level(voice);
        commands->to = voice->to;
        commands->fade = (voice->fade - voice->faded) / COIR_TICKS_PER_SECOND;
        commands->constant_power = voice->constant_power;
        commands->fades++;
    }
    commands->pitch = voice->pitch;
    commands->pan = fminf(fmaxf(voice->pan + voice->placement.pan, -1), 1);
    commands->gain = 1 - voice->placement.attenuation;
}

static bool open_source(const coir_sound_data *data, const coir_voice_record *voice, coir_source *source)
{
    *source = (coir_source){.facts = data->facts, .samples = data->samples, .bus = voice->bus, .loop = voice->loop};
    source->first = llround(voice->position * data->facts.rate / COIR_TICKS_PER_SECOND);
    if (voice->loop && source->first >= data->facts.loop_end) {
        source->first = data->facts.loop_start;
    }
    if (data->decoder) {
        source->decoder = coir_decoder_copy(data->decoder, data->asset.path);
        if (!source->decoder) {
            return false;
        }
        coir_decoder_seek(source->decoder, source->first);
    }
    return true;
}

void coir_channel_binding_acquire(coir_audio *audio, uint32_t index, int64_t start)
{
    coir_voice_record *voice = &audio->voices[index];
    coir_channel_binding *binding = audio->device.mixer && !voice->mute && !voice->stolen ? find_free(audio) : NULL;
    if (!binding) {
        return;
    }

    coir_source source;
    coir_sound_data *data = coir_sounds_data(voice->sound);
    if (!data || !open_source(data, voice, &source)) {
        voice->mute = coir_error_code() != COIR_ERROR_MEMORY;
        return;
    }
    source.start = start;
    data->users++;
    *binding = (coir_channel_binding){
        .data = data, .commands.held = coir_voice_suspended(audio, voice), .voice = index, .serial = voice->serial};
    voice->binding = binding;
    write_commands(voice, &binding->commands, true);
    coir_channel_offer(channel_of(audio, binding), &source, &binding->commands);
}

void coir_channel_binding_update(coir_audio *audio, coir_voice_record *voice, bool new_fade)
{
    if (voice->binding) {
        write_commands(voice, &voice->binding->commands, new_fade);
        coir_channel_command(channel_of(audio, voice->binding), &voice->binding->commands);
    }
}

void coir_channel_binding_sync_pause(coir_audio *audio, coir_voice_record *voice)
{
    if (voice->binding) {
        voice->binding->commands.held = coir_voice_suspended(audio, voice);
        coir_channel_binding_update(audio, voice, false);
    }
}

void coir_channel_binding_release(coir_audio *audio, coir_voice_record *voice, bool stop)
{
    coir_channel_binding *binding = voice->binding;
    if (!binding) {
        return;
    }
    voice->binding = NULL;
    binding->voice = 0;
    binding->released_at = audio->now;

    /* Nobody could resume one that is paused. */
    if (stop || binding->commands.held) {
        stop_channel(audio, binding);
    } else if (voice->fading_out) {
        binding->commands.stop_after_fade = true;
        coir_channel_command(channel_of(audio, binding), &binding->commands);
    }
}

void coir_channel_bindings_stop_data(coir_audio *audio, const coir_sound_data *data)
{
    for (int i = 0; data && audio->bindings && i < COIR_CHANNEL_COUNT; i++) {
        if (audio->bindings[i].data == data) {
            stop_channel(audio, &audio->bindings[i]);
        }
    }
}

void coir_channel_bindings_stop_dead_buses(coir_audio *audio)
{
    for (int i = 0; audio->bindings && i < COIR_CHANNEL_COUNT; i++) {
        coir_channel_binding *binding = &audio->bindings[i];
        if (binding->data && !audio->buses.records[channel_of(audio, binding)->source.bus].alive) {
            stop_channel(audio, binding);
        }
    }
}

/* A mixer that has been away would otherwise begin by playing at once all that it had missed. */
static bool is_stale(const coir_audio *audio, const coir_channel_binding *binding)
{
    return !binding->voice && audio->now - binding->released_at > COIR_TICKS_PER_SECOND / 2;
}

void coir_channel_bindings_collect(coir_audio *audio)
{
    for (int i = 0; audio->bindings && i < COIR_CHANNEL_COUNT; i++) {
        coir_channel_binding *binding = &audio->bindings[i];
        coir_channel *channel = binding->data ? channel_of(audio, binding) : NULL;
        if (channel && (coir_channel_reclaim(channel) || (is_stale(audio, binding) && coir_channel_withdraw(channel)))) {
            release(audio, binding);
        }
    }
}

void coir_channel_bindings_free(coir_audio *audio)
{
    for (int i = 0; audio->bindings && i < COIR_CHANNEL_COUNT; i++) {
        if (audio->bindings[i].data) {
            release(audio, &audio->bindings[i]);
        }
    }
    coir_free(audio->bindings);
}
