#include "audio/sound_data.h"

#include "base/error.h"
#include "base/memory.h"

static void close_file(coir_sound_data *clip)
{
    coir_decoder_close(clip->decoder);
    clip->decoder = NULL;
    coir_asset_close(&clip->asset);
}

/* A short loop would have the audio thread seek, and decode a whole packet, for every few frames.
 * That is still better than refusing a sound that is too long to decode at once. */
static bool can_stream(const coir_audio_facts *facts)
{
    return !facts->irregular && (facts->loop_end - facts->loop_start >= 4096 || facts->frames > COIR_SOUND_MAX_FRAMES);
}

static bool decode_whole(coir_sound_data *clip)
{
    if (clip->facts.frames > COIR_SOUND_MAX_FRAMES) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: it has over %d frames, too many to decode at once; %s", clip->asset.path,
                         COIR_SOUND_MAX_FRAMES, can_stream(&clip->facts) ? "use coir_music_load" : "encode it afresh");
    }
    size_t frames = (size_t)clip->facts.frames;
    clip->samples = coir_realloc(NULL, frames * (clip->facts.channels > 1 ? 2 : 1) * sizeof(float));
    if (!clip->samples) {
        return false;
    }
    coir_decoder_read(clip->decoder, clip->samples, clip->samples + frames, (int)frames);
    close_file(clip);
    return true;
}

coir_sound_data *coir_sound_data_create(coir_asset *asset, bool streamed)
{
    coir_sound_data *clip = coir_alloc(sizeof *clip);
    if (!clip) {
        coir_asset_close(asset);
        return NULL;
    }

    *clip = (coir_sound_data){.users = 1, .asset = *asset};
    clip->decoder = coir_decoder_open(asset->path, asset->file.bytes, asset->file.size);
    if (clip->decoder) {
        clip->facts = *coir_decoder_facts(clip->decoder);
    }
    if (!clip->decoder || (!(streamed && can_stream(&clip->facts)) && !decode_whole(clip))) {
        coir_sound_data_release(clip);
        return NULL;
    }
    return clip;
}

void coir_sound_data_release(coir_sound_data *clip)
{
    if (clip && --clip->users == 0) {
        close_file(clip);
        coir_free(clip->samples);
        coir_free(clip);
    }
}
