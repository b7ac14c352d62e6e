#include "director/parcel.h"

#include "render/atlases.h"
#include "render/images.h"
#include "render/maps.h"
#include "render/shaders.h"
#include "scene/particle_file.h"

static const coir_document_type *const document_types[] = {&coir_map_type, &coir_particle_file_type, &coir_atlas_type,
                                                           NULL};

coir_parcel *coir_parcel_create(const coir_files *files, const char *path, bool music)
{
    coir_parcel *parcel = coir_alloc(sizeof *parcel);
    if (!parcel) {
        return NULL;
    }
    *parcel = (coir_parcel){.files = *files, .name = path ? coir_path_resolve("", path) : NULL, .music = music};
    if (path && !parcel->name) {
        coir_free(parcel);
        return NULL;
    }
    return parcel;
}

void coir_parcel_free(coir_parcel *parcel)
{
    coir_picture_free(&parcel->picture);
    coir_document_free(parcel->document);
    coir_font_record_free(&parcel->font);
    coir_sound_record_free(&parcel->sound);
    coir_asset_close(&parcel->shader);
    coir_texts_free(&parcel->warnings);
    coir_free(parcel->message);
    coir_free(parcel->name);
    coir_free(parcel);
}

void coir_parcel_free_chain(coir_parcel *first)
{
    while (first) {
        coir_parcel *next = first->next;
        coir_parcel_free(first);
        first = next;
    }
}

/* ---- Each kind of file ---- */

static size_t weight_of(const coir_bitmap *bitmap)
{
    return (size_t)bitmap->width * (size_t)bitmap->height * sizeof *bitmap->pixels;
}

static bool deliver_image(coir_parcel *parcel, coir_director *director)
{
    return coir_images_keep(&director->graphics, &parcel->picture).id != 0;
}

static bool read_image(coir_parcel *parcel, const coir_asset *asset)
{
    parcel->deliver = deliver_image;
    parcel->picture.name = coir_string_copy(parcel->name);
    bool decoded = parcel->picture.name && coir_picture_decode(&parcel->picture, asset);
    parcel->weight = weight_of(&parcel->picture.bitmap);
    return decoded;
}

static bool deliver_document(coir_parcel *parcel, coir_director *director)
{
    coir_document *document = parcel->document;
    if (coir_shelf_cached(&director->graphics, document->type, document->name)) {
        return true;
    }
    parcel->document = NULL;
    return coir_shelf_put(&director->graphics, document) != 0;
}

/* An image that is named again is found in the cache by then. Any past the limit are read as they are delivered. */
static bool read_document(coir_parcel *parcel, const coir_document_type *type, const coir_asset *asset)
{
    parcel->deliver = deliver_document;
    coir_document *document = parcel->document = coir_document_read(type, parcel->name, asset, &parcel->files);
    for (uint32_t i = 0; document && i < document->image_count && parcel->weight < COIR_READ_AHEAD; i++) {
        coir_picture *picture = &document->pictures[i];
        bool again = false;
        for (uint32_t k = 0; !again && k < i; k++) {
            again = coir_picture_same(&document->pictures[k], picture->name, picture->alpha);
        }
        if (!again && !coir_picture_read(picture, &parcel->files)) {
            return coir_fail(coir_error_code(), "%s: %s", parcel->name, coir_error_cause());
        }
        parcel->weight += weight_of(&picture->bitmap);
    }
    return document != NULL;
}

static bool deliver_font(coir_parcel *parcel, coir_director *director)
{
    return coir_fonts_put(&director->graphics, &parcel->font).id != 0;
}

static bool read_font(coir_parcel *parcel, coir_asset *asset)
{
    parcel->deliver = deliver_font;
    return coir_font_record_read(&parcel->font, parcel->name, asset, &parcel->files);
}

static bool deliver_sound(coir_parcel *parcel, coir_director *director)
{
    return coir_sounds_put(&director->audio, &parcel->sound).id != 0;
}

static bool read_sound(coir_parcel *parcel, coir_asset *asset)
{
    parcel->deliver = deliver_sound;
    parcel->sound.streamed = parcel->music;
    return coir_sound_record_read(&parcel->sound, parcel->name, asset);
}

static bool deliver_shader(coir_parcel *parcel, coir_director *director)
{
    return coir_shaders_prepare(&director->graphics, parcel->name, &parcel->shader);
}

static bool read_shader(coir_parcel *parcel, coir_asset *asset)
{
    parcel->deliver = deliver_shader;
    parcel->shader = *asset;
    *asset = (coir_asset){0};
    return true;
}

/* Those with a sure signature come first. An MP3 has none. */
static bool read_any(coir_parcel *parcel, coir_asset *asset)
{
    const uint8_t *bytes = asset->file.bytes;
    size_t size = asset->file.size;
    parcel->weight = size;
    if (parcel->music) {
        return read_sound(parcel, asset);
    }
    if (coir_bmfont_recognise(bytes, size) || coir_face_recognise(bytes, size)) {
        return read_font(parcel, asset);
    }
    if (size == 0 || coir_bitmap_recognise(bytes, size)) {
        return read_image(parcel, asset);
    }
    for (const coir_document_type *const *type = document_types; *type; type++) {
        if ((*type)->recognise(bytes, size)) {
            return read_document(parcel, *type, asset);
        }
    }
    if (coir_audio_recognise(bytes, size)) {
        return read_sound(parcel, asset);
    }
    if (coir_shaders_recognise(bytes, size)) {
        return read_shader(parcel, asset);
    }
    return coir_fail(COIR_ERROR_FORMAT, "%s: the file is not an asset that Coir knows, or is too damaged to tell",
                     asset->path);
}

/* ---- The two steps ---- */

static void hold_warning(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)code;
    if (level == COIR_LOG_WARNING) {
        coir_texts_add(&((coir_parcel *)user)->warnings, message);
    }
}

void coir_parcel_read(coir_parcel *parcel)
{
    if (!parcel->name) {
        return;
    }
    coir_tracer_begin(parcel->files.tracer, "load", parcel->name);
    coir_log_divert(hold_warning, parcel);

    coir_asset asset = {0};
    if (!coir_asset_find(&parcel->files, parcel->name, &asset) || !read_any(parcel, &asset)) {
        parcel->error = coir_error_code();
        parcel->message = coir_string_copy(coir_error_cause());
    }
    coir_asset_close(&asset);

    coir_log_divert(NULL, NULL);
    coir_tracer_end(parcel->files.tracer);
}

bool coir_parcel_deliver(coir_parcel *parcel, coir_director *director)
{
    for (uint32_t i = 0; i < parcel->warnings.count; i++) {
        coir_warn("%s", parcel->warnings.items[i]);
    }
    if (parcel->error == COIR_ERROR_NONE) {
        coir_tracer_begin(parcel->files.tracer, "load", "deliver");
        bool delivered = !parcel->name || parcel->deliver(parcel, director);
        coir_tracer_end(parcel->files.tracer);
        if (delivered) {
            return true;
        }
    } else if (parcel->message) {
        coir_fail(parcel->error, "%s", parcel->message);
    } else {
        coir_fail(COIR_ERROR_MEMORY, "out of memory");
    }

    /* The game has only this message to tell which of its files it was. */
    if (!strstr(coir_error_cause(), parcel->name)) {
        coir_fail(coir_error_code(), "%s: %s", parcel->name, coir_error_cause());
    }
    return false;
}
