#include "audio/sound_data.h"

#include "base/error.h"
#include "base/memory.h"

static void close_file(coir_sound_data *data)
{
    coir_decoder_close(data->decoder);
    data->decoder = NULL;
    coir_asset_close(&data->asset);
}

/* A short loop would have the audio thread seek, and decode a whole packet, for every few frames.
 * That is still better than refusing a sound that is too long to decode at once. */
static bool can_stream(const coir_audio_facts *facts)
{
    return facts->loop_end - facts->loop_start >= 4096 || facts->frames > COIR_SOUND_MAX_FRAMES;
}

static bool decode_whole(coir_sound_data *data)
{
    if (data->facts.frames > COIR_SOUND_MAX_FRAMES) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: it has over %d frames, too many to decode at once; use coir_music_load",
                         data->asset.path, COIR_SOUND_MAX_FRAMES);
    }
    size_t frames = (size_t)data->facts.frames;
    data->samples = coir_realloc(NULL, frames * (data->facts.channels > 1 ? 2 : 1) * sizeof(float));
    if (!data->samples) {
        return false;
    }
    coir_decoder_read(data->decoder, data->samples, data->samples + frames, (int)frames);
    close_file(data);
    return true;
}

coir_sound_data *coir_sound_data_create(coir_asset *asset, bool streamed)
{
    coir_sound_data *data = coir_alloc(sizeof *data);
    if (!data) {
        coir_asset_close(asset);
        return NULL;
    }

    *data = (coir_sound_data){.users = 1, .asset = *asset};
    data->decoder = coir_decoder_open(asset->path, asset->file.bytes, asset->file.size);
    if (data->decoder) {
        data->facts = *coir_decoder_facts(data->decoder);
    }
    if (!data->decoder || (!(streamed && can_stream(&data->facts)) && !decode_whole(data))) {
        coir_sound_data_release(data);
        return NULL;
    }
    return data;
}

void coir_sound_data_release(coir_sound_data *data)
{
    if (data && --data->users == 0) {
        close_file(data);
        coir_free(data->samples);
        coir_free(data);
    }
}
