/* The sounds that a director has loaded. */
#include "audio/audio.h"
#include "base/context.h"
#include "base/lookup.h"
#include "base/memory.h"

#include <string.h>

void coir_sound_record_free(coir_sound_record *record)
{
    coir_sound_data_release(record->clip);
    coir_free(record->name);
    coir_free(record->path);
    *record = (coir_sound_record){0};
}

static bool open_pools(coir_audio *audio)
{
    return (audio->sound_pool.generations || coir_pool_open(&audio->sound_pool, COIR_OWNER_SOUNDS)) &&
           (audio->voice_pool.generations || coir_pool_open(&audio->voice_pool, COIR_OWNER_VOICES));
}

bool coir_sound_record_read(coir_sound_record *record, const char *name, coir_asset *asset)
{
    record->name = coir_string_copy(name);
    record->path = coir_string_copy(asset->path);
    record->clip = coir_sound_data_create(asset, record->streamed);
    *asset = (coir_asset){0};
    if (!record->name || !record->path || !record->clip) {
        return false;
    }
    const coir_audio_facts *facts = &record->clip->facts;
    record->length = (double)facts->frames * COIR_TICKS_PER_SECOND / facts->rate;
    record->loop_start = (double)facts->loop_start * COIR_TICKS_PER_SECOND / facts->rate;
    record->loop_end = (double)facts->loop_end * COIR_TICKS_PER_SECOND / facts->rate;
    return true;
}

static coir_sound cached(const coir_audio *audio, const char *name, bool streamed)
{
    const coir_pool *pool = &audio->sound_pool;
    for (uint32_t i = 1; i < pool->end; i++) {
        if (coir_pool_alive(pool, i) && audio->sounds[i].streamed == streamed && strcmp(audio->sounds[i].name, name) == 0) {
            return (coir_sound){coir_pool_handle(pool, i)};
        }
    }
    return (coir_sound){0};
}

coir_sound coir_sounds_put(coir_audio *audio, coir_sound_record *record)
{
    coir_pool *pool = &audio->sound_pool;
    coir_sound sound = cached(audio, record->name, record->streamed);
    bool ready = !sound.id && open_pools(audio) && COIR_RESERVE(audio->sounds, audio->sound_capacity, coir_pool_span(pool));
    uint32_t index = ready ? coir_pool_take(pool, "sounds") : 0;
    if (!index) {
        coir_sound_record_free(record);
        return sound;
    }
    audio->sounds[index] = *record;
    *record = (coir_sound_record){0};
    coir_audio_seek_device(audio);
    return (coir_sound){coir_pool_handle(pool, index)};
}

coir_sound coir_sounds_load(coir_audio *audio, const char *name, bool streamed)
{
    char tidy[COIR_PATH_SIZE];
    if (!coir_path_copy(tidy, name)) {
        return (coir_sound){0};
    }
    coir_sound sound = cached(audio, tidy, streamed);
    if (sound.id) {
        return sound;
    }

    coir_sound_record record = {.streamed = streamed};
    coir_asset asset;
    coir_tracer_begin(audio->files->tracer, "load", tidy);
    if (coir_asset_find(audio->files, tidy, &asset) && coir_sound_record_read(&record, tidy, &asset)) {
        sound = coir_sounds_put(audio, &record);
    }
    coir_tracer_end(audio->files->tracer);
    coir_sound_record_free(&record);
    return sound;
}

coir_audio *coir_sound_owner(coir_sound sound)
{
    coir_pool *pool = coir_pool_require(sound.id, COIR_OWNER_SOUNDS, "sound");
    return pool ? COIR_CONTAINER(pool, coir_audio, sound_pool) : NULL;
}

bool coir_sound_unload(coir_sound sound)
{
    COIR_API_CALL;
    coir_audio *audio = coir_sound_owner(sound);
    if (!audio) {
        return false;
    }

    /* The index is dealt again only when no voice has it, whatever their cleanups load. */
    uint32_t index = coir_handle_index(sound.id);
    coir_lifetime *lifetime = audio->lifetime;
    coir_lifetime_pin(lifetime);
    coir_pool_end(&audio->sound_pool, index);
    coir_voices_stop_all(audio, index);
    coir_channel_bindings_stop_clip(audio, audio->sounds[index].clip);
    coir_sound_record_free(&audio->sounds[index]);
    coir_pool_recycle(&audio->sound_pool, index);
    coir_lifetime_unpin(lifetime);
    return true;
}

double coir_sound_duration(coir_sound sound)
{
    COIR_API_CALL;
    const coir_audio *audio = coir_sound_owner(sound);
    return audio ? audio->sounds[coir_handle_index(sound.id)].length / COIR_TICKS_PER_SECOND : 0;
}

coir_sound_data *coir_sounds_data(coir_audio *audio, uint32_t index)
{
    coir_sound_record *record = &audio->sounds[index];
    coir_asset asset;
    if (!record->clip && coir_asset_read_again(audio->files, record->path, &asset)) {
        record->clip = coir_sound_data_create(&asset, record->streamed);
    }
    return record->clip;
}

void coir_sounds_drop(coir_audio *audio)
{
    coir_channel_bindings_collect(audio);
    for (uint32_t i = 1; i < audio->sound_pool.end; i++) {
        coir_sound_record *record = &audio->sounds[i];
        if (record->clip && record->clip->users == 1) {
            coir_sound_data_release(record->clip);
            record->clip = NULL;
        }
    }
}

void coir_sounds_free(coir_audio *audio)
{
    for (uint32_t i = 1; i < audio->sound_pool.end; i++) {
        coir_sound_record_free(&audio->sounds[i]);
    }
    coir_free(audio->sounds);
    coir_pool_free(&audio->sound_pool);
}

static coir_sound load(coir_director *director, const char *path, bool streamed)
{
    const coir_context *context = coir_context_open_for(director);
    return (coir_sound){context ? coir_lookup_result("sound", path, coir_sounds_load(context->audio, path, streamed).id)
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
