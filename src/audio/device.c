#include "audio/device.h"

#include "base/error.h"
#include "base/memory.h"

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

static void SDLCALL feed(void *mixer, SDL_AudioStream *stream, int wanted, int total)
{
    (void)total;
    float samples[2 * COIR_MIX_BLOCK];
    for (; wanted > 0; wanted -= (int)sizeof samples) {
        coir_mixer_pull(mixer, samples, COIR_MIX_BLOCK);
        SDL_PutAudioStreamData(stream, samples, (int)sizeof samples);
    }
}

/* At the device's own rate, nothing is resampled twice. */
static int choose_rate(void)
{
    SDL_AudioSpec spec = {0};
    bool known = SDL_GetAudioDeviceFormat(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec, NULL);
    return known && spec.freq >= 44100 && spec.freq <= COIR_MIX_MAX_RATE ? spec.freq : COIR_MIX_DEFAULT_RATE;
}

/* SDL makes a stream's buffers when it is first read, which must not be on the audio thread. */
static bool start(SDL_AudioStream *stream)
{
    float silence[2 * 4096];
    SDL_GetAudioStreamData(stream, silence, (int)sizeof silence);
    return SDL_ResumeAudioStreamDevice(stream);
}

bool coir_device_open(coir_device *device)
{
    /* Audio starts SDL's events, which would turn SIGINT and SIGTERM into an event that a host never reads. */
    if (!SDL_WasInit(SDL_INIT_EVENTS)) {
        SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    }
    if (!SDL_InitSubSystem(SDL_INIT_AUDIO)) {
        coir_warn("there will be no sound: %s", SDL_GetError());
        return true;
    }
    coir_mixer *mixer = coir_mixer_create(choose_rate());
    if (!mixer) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }

    /* SDL moves a stream on the default device to the next default, and with none left it goes on
     * pulling and throws the samples away. So unplugging needs nothing here. */
    SDL_AudioSpec spec = {SDL_AUDIO_F32, 2, mixer->rate};
    *device = (coir_device){SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec, feed, mixer), mixer};
    if (!device->stream || !start(device->stream)) {
        coir_warn("there will be no sound: %s", SDL_GetError());
        SDL_DestroyAudioStream(device->stream);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        coir_free(mixer);
        *device = (coir_device){0};
    }
    return true;
}

void coir_device_close(coir_device *device)
{
    if (device->stream) {
        SDL_DestroyAudioStream(device->stream);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        device->stream = NULL;
    }
}
