/* The calls about sound that take a director. */
#include "base/lookup.h"
#include "director/director.h"

static coir_sound load(coir_director *director, const char *path, bool streamed)
{
    return (coir_sound){coir_director_usable(director)
                            ? coir_lookup_result("sound", path, coir_sounds_load(&director->audio, path, streamed).id)
                            : 0};
}

coir_sound coir_sound_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return load(director, path, false);
}

coir_sound coir_music_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return load(director, path, true);
}

bool coir_director_set_volume(coir_director *director, coir_sound_group group, float volume)
{
    COIR_API_CALL;
    return coir_director_given(director) && coir_audio_set_volume(&director->audio, group, volume);
}

float coir_director_volume(const coir_director *director, coir_sound_group group)
{
    COIR_API_CALL;
    bool known = coir_director_given(director) && coir_check_enum("sound group", (int)group, COIR_GROUP_COUNT - 1);
    return known ? director->audio.volumes[group] : 0;
}

/* This may be on any thread, so it reads only what never changes for such a director. */
bool coir_director_mix(coir_director *director, float *samples, size_t frames)
{
    COIR_API_CALL;
    if (!coir_director_given(director) || !coir_check_given("`samples`", samples)) {
        return false;
    }
    if (director->audio.speaker != COIR_SPEAKER_HOST) {
        return coir_fail(COIR_ERROR_STATE, "only a director whose speaker is COIR_SPEAKER_HOST can be mixed by hand");
    }
    coir_mixer_pull(director->audio.device.mixer, samples, frames);
    return true;
}
