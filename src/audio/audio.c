/* The life of a director's sound. */
#include "audio/audio.h"

#include "base/context.h"
#include "base/memory.h"

/* ---- The mixer ---- */

static void update_mixer(coir_audio *audio)
{
    coir_mixer *mixer = audio->device.mixer;
    if (mixer) {
        coir_buses_send(audio);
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

/* ---- Life ---- */

bool coir_audio_open(coir_audio *audio, int rate)
{
    rate = rate != 0 ? rate : COIR_MIX_DEFAULT_RATE;
    if (!coir_check_enum("speaker", (int)audio->speaker, COIR_SPEAKER_NONE) ||
        !coir_check_range("the mix's rate", rate, COIR_MIX_MIN_RATE, COIR_MIX_MAX_RATE)) {
        return false;
    }
    coir_buses_open(&audio->buses);
    if (!coir_audio_open_alarms(audio)) {
        return false;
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
    coir_buses_close(&audio->buses);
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

/* ---- Public calls ---- */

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
