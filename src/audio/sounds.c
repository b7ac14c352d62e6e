/* Sounds and music as resources. */
#include "audio/audio.h"
#include "resource/cache.h"

/* ---- The type ---- */

static bool read_sound(coir_resource *resource, coir_asset *asset, const coir_files *files)
{
    (void)files;
    coir_sound_record *sound = (coir_sound_record *)resource;
    sound->data = coir_sound_data_create(asset, coir_sound_streamed(sound));
    *asset = (coir_asset){0};
    return sound->data != NULL;
}

/* Not part of reading, which happens again after low memory, when voices may depend on these. */
static void measure_sound(coir_sound_record *sound)
{
    const coir_audio_facts *facts = &sound->data->facts;
    sound->length = (double)facts->frames * COIR_TICKS_PER_SECOND / facts->rate;
    sound->loop_start = (double)facts->loop_start * COIR_TICKS_PER_SECOND / facts->rate;
    sound->loop_end = (double)facts->loop_end * COIR_TICKS_PER_SECOND / facts->rate;
}

static bool adopt_sound(coir_resource *resource, coir_resource *older)
{
    measure_sound((coir_sound_record *)resource);
    coir_audio *audio = resource->context->audio;
    if (!audio->voice_pool.generations && !coir_pool_open(&audio->voice_pool, COIR_OWNER_VOICES)) {
        return false;
    }
    coir_audio_ensure_device(audio);
    if (older) {
        ((coir_sound_record *)resource)->limit = ((coir_sound_record *)older)->limit;
        coir_audio_replace_sound(audio, (coir_sound_record *)older, (coir_sound_record *)resource);
    }
    return true;
}

/* A channel that still plays the data has its own reference to it. */
static void free_sound(coir_resource *resource)
{
    coir_sound_data_release(((coir_sound_record *)resource)->data);
}

static bool describe_sound(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    (void)files;
    coir_audio_facts facts;
    if (!coir_audio_describe(asset->path, asset->file.bytes, asset->file.size, &facts)) {
        return false;
    }
    fact("kind", "audio");
    fact("format", facts.format);
    coir_fact_count(fact, "channels", facts.channels);
    coir_fact_count(fact, "rate", facts.rate);
    coir_fact_count(fact, "frames", facts.frames);
    coir_fact_number(fact, "seconds", (double)facts.frames / facts.rate);
    if (facts.has_loop_points) {
        coir_fact_count(fact, "loop_start", facts.loop_start);
        coir_fact_count(fact, "loop_end", facts.loop_end);
    }
    return true;
}

const coir_resource_type coir_sound_type = {
    .noun = "sound",
    .formats = "audio: WAV, Ogg Vorbis, MP3, FLAC",
    .size = sizeof(coir_sound_record),
    .rank = COIR_RANK_GUESS, /* an MP3 has no sure signature */
    .streams = true,
    .recognise = coir_audio_recognise,
    .read = read_sound,
    .adopt = adopt_sound,
    .free = free_sound,
    .describe = describe_sound,
};

/* ---- Low memory ---- */

/* Every game links these two. They name neither coir_sound_type nor a decoder, so a silent game links none. */

coir_sound_data *coir_sounds_data(coir_sound_record *sound)
{
    coir_resource *resource = &sound->resource;
    const coir_files *files = resource->context->files;
    coir_asset asset;
    if (!sound->data && coir_asset_read_again(files, coir_resource_path(resource), &asset)) {
        resource->type->read(resource, &asset, files);
    }
    return sound->data;
}

void coir_sounds_drop(const coir_context *context)
{
    coir_channel_bindings_collect(context->audio);
    for (coir_resource *resource = context->cache->first; resource; resource = resource->next) {
        coir_sound_record *sound = resource->type->streams ? (coir_sound_record *)resource : NULL;
        if (sound && sound->data && sound->data->users == 1) {
            coir_sound_data_release(sound->data);
            sound->data = NULL;
        }
    }
}

/* ---- The public calls ---- */

coir_sound_record *coir_sound_require(coir_sound sound)
{
    coir_resource *resource = coir_cache_find(sound.id, &coir_sound_type);
    if (!resource || resource->context->audio->closed) {
        coir_handle_refuse(sound.id, coir_sound_type.noun);
        return NULL;
    }
    return (coir_sound_record *)resource;
}

coir_sound coir_sound_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return (coir_sound){coir_cache_load(coir_context_open_for(director), &coir_sound_type, path, 0)};
}

coir_sound coir_music_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return (coir_sound){coir_cache_load(coir_context_open_for(director), &coir_sound_type, path, COIR_VARIANT_STREAMED)};
}

bool coir_sound_unload(coir_sound sound)
{
    COIR_API_CALL;
    coir_sound_record *record = coir_sound_require(sound);
    if (!record) {
        return false;
    }

    /* The handle goes stale first, because the voices' cleanups may do anything. */
    const coir_context *context = record->resource.context;
    coir_lifetime_pin(context->lifetime);
    coir_cache_detach(&record->resource);
    coir_voices_stop_all(context->audio, record);
    coir_channel_bindings_stop_data(context->audio, record->data);
    coir_resource_free(&record->resource);
    coir_lifetime_unpin(context->lifetime);
    return true;
}

double coir_sound_duration(coir_sound sound)
{
    COIR_API_CALL;
    const coir_sound_record *record = coir_sound_require(sound);
    return record ? record->length / COIR_TICKS_PER_SECOND : 0;
}

bool coir_sound_set_limit(coir_sound sound, int voices)
{
    COIR_API_CALL;
    coir_sound_record *record = coir_sound_require(sound);
    if (!record || !coir_check_range("the limit", voices, 1, COIR_MAX_VOICES)) {
        return false;
    }
    record->limit = voices < COIR_MAX_VOICES ? voices : 0;
    return true;
}
