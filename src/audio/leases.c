/* Finds each voice a channel of the mixer, and keeps what the channel plays alive until it is done.
 * None of this can fail in a way that the game sees: a voice with no channel is only silent, and
 * asks again in the next frame. */
#include "audio/audio.h"
#include "base/memory.h"

static coir_channel *channel_of(const coir_audio *audio, const coir_lease *lease)
{
    return &audio->device.mixer->channels[lease - audio->leases];
}

static void release(coir_audio *audio, coir_lease *lease)
{
    /* The mixer can reach the end before the game does. */
    if (lease->voice) {
        audio->voices[lease->voice].lease = NULL;
        audio->voices[lease->voice].mute = true;
    }
    coir_decoder_close(channel_of(audio, lease)->source.decoder);
    coir_clip_release(lease->clip);
    *lease = (coir_lease){0};
}

static void stop_channel(coir_audio *audio, coir_lease *lease)
{
    if (coir_channel_withdraw(channel_of(audio, lease))) {
        release(audio, lease);
    } else {
        lease->orders.stop = true;
        coir_channel_order(channel_of(audio, lease), &lease->orders);
    }
}

/* With none free, the mixer is far behind, and the oldest that only plays out has to go. */
static coir_lease *find_free(coir_audio *audio)
{
    coir_lease *oldest = NULL;
    for (int i = 0; i < COIR_CHANNEL_COUNT; i++) {
        coir_lease *lease = &audio->leases[i];
        if (lease->clip && coir_channel_reclaim(channel_of(audio, lease))) {
            release(audio, lease);
        }
        if (!lease->clip) {
            return lease;
        }
        if (!lease->voice && !lease->orders.stop && (!oldest || lease->serial < oldest->serial)) {
            oldest = lease;
        }
    }
    if (oldest) {
        stop_channel(audio, oldest);
    }
    return oldest && !oldest->clip ? oldest : NULL;
}

static void write_orders(const coir_voice_record *voice, coir_orders *orders, bool new_fade)
{
    if (new_fade) {
        orders->from = coir_voice_level(voice);
        orders->to = voice->to;
        orders->fade = (voice->fade - voice->faded) / COIR_TICKS_PER_SECOND;
        orders->fades++;
    }
    orders->pitch = voice->pitch;
    orders->pan = voice->pan;
}

static bool open_source(const coir_clip *clip, const coir_voice_record *voice, coir_source *source)
{
    *source = (coir_source){.facts = clip->facts, .samples = clip->samples, .group = voice->group, .loop = voice->loop};
    source->first = llround(voice->position * clip->facts.rate / COIR_TICKS_PER_SECOND);
    if (voice->loop && source->first >= clip->facts.loop_end) {
        source->first = clip->facts.loop_start;
    }
    if (clip->decoder) {
        source->decoder = coir_decoder_copy(clip->decoder, clip->asset.path);
        if (!source->decoder) {
            return false;
        }
        coir_decoder_seek(source->decoder, source->first);
    }
    return true;
}

void coir_lease_take(coir_audio *audio, uint32_t index, int64_t start)
{
    coir_voice_record *voice = &audio->voices[index];
    coir_lease *lease = audio->device.mixer && !voice->mute ? find_free(audio) : NULL;
    if (!lease) {
        return;
    }

    coir_source source;
    coir_clip *clip = coir_sounds_clip(audio, voice->sound);
    if (!clip || !open_source(clip, voice, &source)) {
        voice->mute = coir_error_code() != COIR_ERROR_MEMORY;
        return;
    }
    source.start = start;
    clip->users++;
    *lease =
        (coir_lease){.clip = clip, .orders.held = coir_voice_held(audio, voice), .voice = index, .serial = voice->serial};
    voice->lease = lease;
    write_orders(voice, &lease->orders, true);
    coir_channel_offer(channel_of(audio, lease), &source, &lease->orders);
}

void coir_lease_update(coir_audio *audio, coir_voice_record *voice, bool new_fade)
{
    if (voice->lease) {
        write_orders(voice, &voice->lease->orders, new_fade);
        coir_channel_order(channel_of(audio, voice->lease), &voice->lease->orders);
    }
}

void coir_lease_hold(coir_audio *audio, coir_voice_record *voice)
{
    if (voice->lease) {
        voice->lease->orders.held = coir_voice_held(audio, voice);
        coir_lease_update(audio, voice, false);
    }
}

void coir_lease_give_up(coir_audio *audio, coir_voice_record *voice, bool stop)
{
    coir_lease *lease = voice->lease;
    if (!lease) {
        return;
    }
    voice->lease = NULL;
    lease->voice = 0;
    lease->parted = audio->now;

    /* Nobody could resume one that is held. */
    if (stop || lease->orders.held) {
        stop_channel(audio, lease);
    } else if (voice->fading_out) {
        lease->orders.stop_after_fade = true;
        coir_channel_order(channel_of(audio, lease), &lease->orders);
    }
}

void coir_leases_stop_clip(coir_audio *audio, const coir_clip *clip)
{
    for (int i = 0; clip && audio->leases && i < COIR_CHANNEL_COUNT; i++) {
        if (audio->leases[i].clip == clip) {
            stop_channel(audio, &audio->leases[i]);
        }
    }
}

/* A mixer that has been away would otherwise begin by playing at once all that it had missed. */
static bool is_stale(const coir_audio *audio, const coir_lease *lease)
{
    return !lease->voice && audio->now - lease->parted > COIR_TICKS_PER_SECOND / 2;
}

void coir_leases_collect(coir_audio *audio)
{
    for (int i = 0; audio->leases && i < COIR_CHANNEL_COUNT; i++) {
        coir_lease *lease = &audio->leases[i];
        coir_channel *channel = lease->clip ? channel_of(audio, lease) : NULL;
        if (channel && (coir_channel_reclaim(channel) || (is_stale(audio, lease) && coir_channel_withdraw(channel)))) {
            release(audio, lease);
        }
    }
}

void coir_leases_free(coir_audio *audio)
{
    for (int i = 0; audio->leases && i < COIR_CHANNEL_COUNT; i++) {
        if (audio->leases[i].clip) {
            release(audio, &audio->leases[i]);
        }
    }
    coir_free(audio->leases);
}
