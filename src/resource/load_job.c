#include "resource/load_job.h"

#include "modules/atlas/resource.h"
#include "modules/particles/particle_file.h"
#include "modules/tilemap/map_resource.h"
#include "render/images.h"
#include "render/shaders.h"

static const coir_resource_type *const resource_types[] = {&coir_map_type, &coir_particle_file_type, &coir_atlas_type,
                                                           NULL};

coir_load_job *coir_load_job_create(const coir_files *files, const char *path, bool music)
{
    coir_load_job *job = coir_alloc(sizeof *job);
    if (!job) {
        return NULL;
    }
    *job = (coir_load_job){.files = *files, .name = path ? coir_path_resolve("", path) : NULL, .music = music};
    if (path && !job->name) {
        coir_free(job);
        return NULL;
    }
    return job;
}

void coir_load_job_free(coir_load_job *job)
{
    coir_image_source_free(&job->picture);
    coir_resource_free(job->resource);
    coir_font_record_free(&job->font);
    coir_sound_record_free(&job->sound);
    coir_asset_close(&job->shader);
    coir_string_list_free(&job->warnings);
    coir_free(job->message);
    coir_free(job->name);
    coir_free(job);
}

void coir_load_job_free_chain(coir_load_job *first)
{
    while (first) {
        coir_load_job *next = first->next;
        coir_load_job_free(first);
        first = next;
    }
}

/* ---- Each kind of file ---- */

static size_t weight_of(const coir_bitmap *bitmap)
{
    return (size_t)bitmap->width * (size_t)bitmap->height * sizeof *bitmap->pixels;
}

static bool deliver_image(coir_load_job *job, coir_director *director)
{
    return coir_images_keep(&director->graphics, &job->picture).id != 0;
}

static bool read_image(coir_load_job *job, const coir_asset *asset)
{
    job->deliver = deliver_image;
    job->picture.name = coir_string_copy(job->name);
    bool decoded = job->picture.name && coir_image_source_decode(&job->picture, asset);
    job->weight = weight_of(&job->picture.bitmap);
    return decoded;
}

static bool deliver_resource(coir_load_job *job, coir_director *director)
{
    coir_resource *resource = job->resource;
    if (coir_cache_cached(&director->graphics, resource->type, resource->name)) {
        return true;
    }
    job->resource = NULL;
    return coir_cache_put(&director->graphics, resource) != 0;
}

/* An image that is named again is found in the cache by then. Any past the limit are read as they are delivered. */
static bool read_resource(coir_load_job *job, const coir_resource_type *type, const coir_asset *asset)
{
    job->deliver = deliver_resource;
    coir_resource *resource = job->resource = coir_resource_read(type, job->name, asset, &job->files);
    for (uint32_t i = 0; resource && i < resource->image_count && job->weight < COIR_READ_AHEAD; i++) {
        coir_image_source *picture = &resource->pictures[i];
        bool again = false;
        for (uint32_t k = 0; !again && k < i; k++) {
            again = coir_image_source_same(&resource->pictures[k], picture->name, picture->alpha);
        }
        if (!again && !coir_image_source_read(picture, &job->files)) {
            return coir_fail(coir_error_code(), "%s: %s", job->name, coir_error_cause());
        }
        job->weight += weight_of(&picture->bitmap);
    }
    return resource != NULL;
}

static bool deliver_font(coir_load_job *job, coir_director *director)
{
    return coir_fonts_put(&director->graphics, &job->font).id != 0;
}

static bool read_font(coir_load_job *job, coir_asset *asset)
{
    job->deliver = deliver_font;
    return coir_font_record_read(&job->font, job->name, asset, &job->files);
}

static bool deliver_sound(coir_load_job *job, coir_director *director)
{
    return coir_sounds_put(&director->audio, &job->sound).id != 0;
}

static bool read_sound(coir_load_job *job, coir_asset *asset)
{
    job->deliver = deliver_sound;
    job->sound.streamed = job->music;
    return coir_sound_record_read(&job->sound, job->name, asset);
}

static bool deliver_shader(coir_load_job *job, coir_director *director)
{
    return coir_shaders_prepare(&director->graphics, job->name, &job->shader);
}

static bool read_shader(coir_load_job *job, coir_asset *asset)
{
    job->deliver = deliver_shader;
    job->shader = *asset;
    *asset = (coir_asset){0};
    return true;
}

/* Those with a sure signature come first. An MP3 has none. */
static bool read_any(coir_load_job *job, coir_asset *asset)
{
    const uint8_t *bytes = asset->file.bytes;
    size_t size = asset->file.size;
    job->weight = size;
    if (job->music) {
        return read_sound(job, asset);
    }
    if (coir_bmfont_recognise(bytes, size) || coir_face_recognise(bytes, size)) {
        return read_font(job, asset);
    }
    if (size == 0 || coir_bitmap_recognise(bytes, size)) {
        return read_image(job, asset);
    }
    for (const coir_resource_type *const *type = resource_types; *type; type++) {
        if ((*type)->recognise(bytes, size)) {
            return read_resource(job, *type, asset);
        }
    }
    if (coir_audio_recognise(bytes, size)) {
        return read_sound(job, asset);
    }
    if (coir_shaders_recognise(bytes, size)) {
        return read_shader(job, asset);
    }
    return coir_fail(COIR_ERROR_FORMAT, "%s: the file is not an asset that Coir knows, or is too damaged to tell",
                     asset->path);
}

/* ---- The two steps ---- */

static void hold_warning(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)code;
    if (level == COIR_LOG_WARNING) {
        coir_string_list_add(&((coir_load_job *)user)->warnings, message);
    }
}

void coir_load_job_read(coir_load_job *job)
{
    if (!job->name) {
        return;
    }
    coir_tracer_begin(job->files.tracer, "load", job->name);
    coir_log_divert(hold_warning, job);

    coir_asset asset = {0};
    if (!coir_asset_find(&job->files, job->name, &asset) || !read_any(job, &asset)) {
        job->error = coir_error_code();
        job->message = coir_string_copy(coir_error_cause());
    }
    coir_asset_close(&asset);

    coir_log_divert(NULL, NULL);
    coir_tracer_end(job->files.tracer);
}

bool coir_load_job_deliver(coir_load_job *job, coir_director *director)
{
    for (uint32_t i = 0; i < job->warnings.count; i++) {
        coir_warn("%s", job->warnings.items[i]);
    }
    if (job->error == COIR_ERROR_NONE) {
        coir_tracer_begin(job->files.tracer, "load", "deliver");
        bool delivered = !job->name || job->deliver(job, director);
        coir_tracer_end(job->files.tracer);
        if (delivered) {
            return true;
        }
    } else if (job->message) {
        coir_fail(job->error, "%s", job->message);
    } else {
        coir_fail(COIR_ERROR_MEMORY, "out of memory");
    }

    /* The game has only this message to tell which of its files it was. */
    if (!strstr(coir_error_cause(), job->name)) {
        coir_fail(coir_error_code(), "%s: %s", job->name, coir_error_cause());
    }
    return false;
}
