/* What a game asks of an atlas that is loaded, or of all of them. */
#include "base/lookup.h"
#include "base/check.h"
#include "base/hash.h"
#include "modules/atlas/resource.h"
#include "render/image_resource.h"
#include "render/images.h"

#include <ctype.h>

static const coir_atlas_record *record_of(coir_atlas atlas)
{
    return (const coir_atlas_record *)coir_cache_require(atlas.id, &coir_atlas_type);
}

/* One that differs only in its case or by an extension, which are the usual slips; or null. */
static const char *name_like(const coir_atlas_file *file, const coir_atlas_index *names, const char *name)
{
    for (uint32_t i = 0; i < names->count; i++) {
        const char *other = coir_atlas_text(file, names->entries[i].name);
        size_t same = 0;
        while (name[same] && tolower((unsigned char)name[same]) == tolower((unsigned char)other[same])) {
            same++;
        }
        if (!name[same] && (!other[same] || other[same] == '.')) {
            return other;
        }
    }
    return NULL;
}

static bool look_up(const coir_atlas_record *record, const coir_atlas_index *names, const char *noun, const char *name,
                    uint32_t *index)
{
    if (!coir_check_given("the name", name)) {
        return false;
    }
    if (coir_atlas_look_up(&record->file, names, name, index)) {
        return true;
    }
    const char *like = name_like(&record->file, names, name);
    if (like) {
        return coir_fail(COIR_ERROR_ARGUMENT, "%s has no %s named \"%s\", but has \"%s\"", record->resource.name, noun,
                         name, like);
    }
    return coir_fail(COIR_ERROR_ARGUMENT, "%s has no %s named \"%s\"", record->resource.name, noun, name);
}

bool coir_atlas_unload(coir_atlas atlas)
{
    COIR_API_CALL;
    return coir_cache_unload(atlas.id, &coir_atlas_type);
}

coir_image coir_atlas_image(coir_atlas atlas, const char *name)
{
    COIR_API_CALL;
    const coir_atlas_record *record = record_of(atlas);
    uint32_t index = 0;
    if (!record || !coir_lookup_note("image", name, look_up(record, &record->file.frame_names, "frame", name, &index))) {
        return (coir_image){0};
    }
    if (!coir_images_find(record->resource.context->graphics, record->frames[index])) {
        coir_fail(COIR_ERROR_STATE, "the sheet of %s has been unloaded", record->resource.name);
        return (coir_image){0};
    }
    return record->frames[index];
}

bool coir_atlas_has_image(coir_atlas atlas, const char *name)
{
    COIR_API_CALL;
    const coir_atlas_record *record = record_of(atlas);
    uint32_t index = 0;
    return record && coir_check_given("the name", name) &&
           coir_atlas_look_up(&record->file, &record->file.frame_names, name, &index) &&
           coir_images_find(record->resource.context->graphics, record->frames[index]);
}

int coir_atlas_image_count(coir_atlas atlas)
{
    COIR_API_CALL;
    const coir_atlas_record *record = record_of(atlas);
    return record ? (int)record->file.frame_count : 0;
}

const char *coir_atlas_image_name(coir_atlas atlas, int index)
{
    COIR_API_CALL;
    const coir_atlas_record *record = record_of(atlas);
    bool found = record && coir_check_range("the frame's index", index, 0, record->file.frame_count - 1.0);
    return found ? coir_atlas_text(&record->file, record->file.frames[index].name) : NULL;
}

coir_animation coir_atlas_animation(coir_atlas atlas, const char *name)
{
    COIR_API_CALL;
    const coir_atlas_record *record = record_of(atlas);
    uint32_t index = 0;
    if (!record ||
        !coir_lookup_note("animation", name, look_up(record, &record->file.sequence_names, "animation", name, &index))) {
        return (coir_animation){0};
    }
    if (!record->animations[index].id) {
        coir_fail(COIR_ERROR_STATE, "%s: line %lu: no atlas that was loaded before it has any frame of \"%s\"",
                  record->resource.name, (unsigned long)record->file.sequences[index].line, name);
    }
    return record->animations[index];
}

bool coir_atlas_has_animation(coir_atlas atlas, const char *name)
{
    COIR_API_CALL;
    const coir_atlas_record *record = record_of(atlas);
    uint32_t index = 0;
    return record && coir_check_given("the name", name) &&
           coir_atlas_look_up(&record->file, &record->file.sequence_names, name, &index) && record->animations[index].id;
}

int coir_atlas_animation_count(coir_atlas atlas)
{
    COIR_API_CALL;
    const coir_atlas_record *record = record_of(atlas);
    return record ? (int)record->file.sequence_count : 0;
}

const char *coir_atlas_animation_name(coir_atlas atlas, int index)
{
    COIR_API_CALL;
    const coir_atlas_record *record = record_of(atlas);
    bool found = record && coir_check_range("the animation's index", index, 0, record->file.sequence_count - 1.0);
    return found ? coir_atlas_text(&record->file, record->file.sequences[index].name) : NULL;
}

coir_atlas coir_atlas_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return (coir_atlas){coir_cache_load(coir_context_of(director), &coir_atlas_type, path, 0)};
}

coir_atlas coir_atlas_load_with_sheet(coir_director *director, const char *path, const char *sheet)
{
    COIR_API_CALL;
    coir_context *context = coir_context_of(director);
    char name[COIR_PATH_SIZE], sheet_name[COIR_PATH_SIZE];
    if (!context || !coir_path_copy(name, path) || !coir_path_copy(sheet_name, sheet)) {
        return (coir_atlas){0};
    }
    uint64_t variant = coir_hash_text(0, sheet_name) | 1;
    const coir_resource *loaded = coir_cache_look_up(context->cache, &coir_atlas_type, name, variant);
    coir_resource *resource = loaded ? NULL : coir_resource_create(&coir_atlas_type, path, variant);
    if (resource && (resource->argument = coir_string_copy(sheet_name)) != NULL) {
        loaded = coir_cache_keep(context, resource);
    } else {
        coir_resource_free(resource);
    }
    return (coir_atlas){coir_lookup_result(coir_atlas_type.noun, path, loaded ? loaded->id : 0)};
}

coir_image coir_atlas_sheet(coir_atlas atlas)
{
    COIR_API_CALL;
    const coir_atlas_record *record = record_of(atlas);
    if (!record) {
        return (coir_image){0};
    }
    coir_image sheet = record->resource.dependency_count > 0 ? coir_resource_image(&record->resource, 0) : (coir_image){0};
    if (!sheet.id) {
        coir_fail(COIR_ERROR_STATE, "%s has no sheet, or it has been unloaded", record->resource.name);
    }
    return sheet;
}

/* ---- In any atlas ---- */

static void report_missing(const coir_context *context, coir_atlas_name_kind kind, const char *name)
{
    const char *noun = kind == COIR_NAME_IMAGE ? "frame" : "animation";
    for (const coir_resource *other = context->cache->first; other; other = other->next) {
        const coir_atlas_file *file = other->type == &coir_atlas_type ? &((const coir_atlas_record *)other)->file : NULL;
        const char *like =
            file ? name_like(file, kind == COIR_NAME_IMAGE ? &file->frame_names : &file->sequence_names, name) : NULL;
        if (like && strcmp(like, name) != 0) {
            coir_fail(COIR_ERROR_ARGUMENT, "no loaded atlas has the %s \"%s\", but %s has \"%s\"", noun, name, other->name,
                      like);
            return;
        }
    }
    coir_fail(COIR_ERROR_ARGUMENT, "no loaded atlas has the %s \"%s\"", noun, name);
}

static bool exists(const coir_director *director, coir_atlas_name_kind kind, const char *name)
{
    const coir_context *context = coir_context_of(director);
    return context && coir_check_given("the name", name) && coir_atlas_names_find(context, kind, name);
}

static uint64_t find(const coir_director *director, coir_atlas_name_kind kind, const char *name)
{
    const coir_context *context = coir_context_of(director);
    if (!context || !coir_check_given("the name", name)) {
        return 0;
    }
    uint64_t id = coir_atlas_names_find(context, kind, name);
    if (!id) {
        report_missing(context, kind, name);
    }
    return coir_lookup_result(kind == COIR_NAME_IMAGE ? "image" : "animation", name, id);
}

coir_image coir_image_find(coir_director *director, const char *name)
{
    COIR_API_CALL;
    return (coir_image){find(director, COIR_NAME_IMAGE, name)};
}

coir_animation coir_animation_find(coir_director *director, const char *name)
{
    COIR_API_CALL;
    return (coir_animation){find(director, COIR_NAME_ANIMATION, name)};
}

bool coir_image_exists(coir_director *director, const char *name)
{
    COIR_API_CALL;
    return exists(director, COIR_NAME_IMAGE, name);
}

bool coir_animation_exists(coir_director *director, const char *name)
{
    COIR_API_CALL;
    return exists(director, COIR_NAME_ANIMATION, name);
}
