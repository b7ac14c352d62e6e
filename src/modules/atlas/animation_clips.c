/* Turns an atlas's sequences into animations. Those of an animation plist name the frames of other atlases. */
#include "base/error.h"
#include "base/memory.h"
#include "io/resolver.h"
#include "modules/atlas/resource.h"
#include "render/animations.h"
#include "render/images.h"

/* The atlases in which a name is looked for, in order. */
typedef struct source_list {
    const coir_atlas_record **atlases;
    uint32_t count, capacity;
} source_list;

static bool add_source(source_list *sources, const coir_resource *resource)
{
    if (!COIR_RESERVE(sources->atlases, sources->capacity, sources->count + 1)) {
        return false;
    }
    sources->atlases[sources->count++] = (const coir_atlas_record *)resource;
    return true;
}

static bool check_source(const coir_resource *resource)
{
    return ((const coir_atlas_record *)resource)->file.form != COIR_ATLAS_ANIMATIONS ||
           coir_fail(COIR_ERROR_FORMAT, "%s is listed as a sprite sheet, but holds animations", resource->name);
}

/* As coir_cache_obtain, but it checks the file before adopting it, so that one which lists itself is no endless loop. */
static const coir_resource *load_source(coir_context *context, const char *name)
{
    coir_resource *resource = coir_cache_look_up(context->cache, &coir_atlas_type, name, 0);
    if (resource) {
        return check_source(resource) ? resource : NULL;
    }
    resource = coir_resource_create(&coir_atlas_type, name, 0);
    if (!resource || !coir_resource_read(resource, context->files) || !check_source(resource)) {
        coir_resource_free(resource);
        return NULL;
    }
    return coir_cache_keep(context, resource);
}

static bool add_listed(const coir_atlas_record *atlas, source_list *sources)
{
    coir_resolver resolver = {.files = atlas->resource.context->files};
    bool added = true;
    for (uint32_t i = 0; added && i < atlas->file.source_count; i++) {
        const char *written = coir_atlas_text(&atlas->file, atlas->file.sources[i]);
        coir_resolved listed;
        const coir_resource *source = coir_resolve(&resolver, atlas->resource.name, written, COIR_RESOLVE_ANYWHERE, &listed)
                                          ? load_source(atlas->resource.context, listed.name)
                                          : NULL;
        added = source && add_source(sources, source);
    }
    coir_resolver_free(&resolver);
    return added || coir_fail(coir_error_code(), "%s: %s", atlas->resource.name, coir_error_cause());
}

static size_t folder_length(const char *name)
{
    return (size_t)(coir_path_last(name) - name);
}

/* Those that are in the plist's own folder, or else those that are not. */
static bool add_loaded(const coir_atlas_record *atlas, bool beside, source_list *sources)
{
    size_t length = folder_length(atlas->resource.name);
    for (const coir_resource *other = atlas->resource.context->cache->first; other; other = other->next) {
        if (other->type == &coir_atlas_type &&
            (folder_length(other->name) == length && strncmp(other->name, atlas->resource.name, length) == 0) == beside &&
            !add_source(sources, other)) {
            return false;
        }
    }
    return true;
}

static coir_image find_frame(const source_list *sources, const char *name)
{
    for (uint32_t i = 0; i < sources->count; i++) {
        const coir_atlas_record *source = sources->atlases[i];
        uint32_t index;
        if (coir_atlas_look_up(&source->file, &source->file.frame_names, name, &index)) {
            return source->frames[index];
        }
    }
    return (coir_image){0};
}

/* Fills in the sequence's frames, and returns how many. As in Cocos, one that cannot be found is left out. */
static uint32_t gather(const coir_atlas_record *atlas, const coir_atlas_sequence *sequence, const coir_image *own,
                       const source_list *sources, coir_animation_frame *frames)
{
    const coir_atlas_file *file = &atlas->file;
    uint32_t count = 0;
    for (uint32_t i = 0; i < sequence->keyframe_count; i++) {
        coir_atlas_keyframe keyframe = file->keyframes[sequence->first_keyframe + i];
        coir_image image = own ? own[keyframe.frame] : find_frame(sources, coir_atlas_text(file, keyframe.frame));
        if (image.id) {
            frames[count++] = (coir_animation_frame){image, keyframe.seconds,
                                                     keyframe.event ? coir_atlas_text(file, keyframe.event) : NULL};
        } else if (count == i) {
            coir_warn("%s: line %lu: \"%s\" goes without \"%s\", and any other frame that no loaded atlas has",
                      atlas->resource.name, (unsigned long)sequence->line, coir_atlas_text(file, sequence->name),
                      coir_atlas_text(file, keyframe.frame));
        }
    }
    return count;
}

static bool add_animations(coir_atlas_record *atlas, const coir_image *own, const source_list *sources,
                           coir_animation_frame *frames)
{
    bool any = atlas->file.keyframe_count == 0;
    for (uint32_t i = 0; i < atlas->file.sequence_count; i++) {
        const coir_atlas_sequence *sequence = &atlas->file.sequences[i];
        uint32_t count = gather(atlas, sequence, own, sources, frames);
        if (count == 0) {
            continue;
        }
        atlas->animations[i] = coir_animations_add(atlas->resource.context->graphics, frames, count);
        coir_animation_clip *clip = coir_animations_find(atlas->animations[i]);
        if (!clip) {
            return false;
        }
        clip->length =
            count == sequence->keyframe_count ? sequence->length : sequence->length / sequence->keyframe_count * count;
        clip->restores = sequence->restores;
        clip->from_atlas = any = true;
    }
    return any || coir_fail(COIR_ERROR_STATE, "%s: no loaded atlas has any of the frames that it names; load those first",
                            atlas->resource.name);
}

bool coir_atlases_animate(coir_atlas_record *atlas, const coir_image *frames)
{
    bool borrows = atlas->file.form == COIR_ATLAS_ANIMATIONS;
    source_list sources = {0};
    coir_animation_frame *scratch = coir_realloc(NULL, atlas->file.keyframe_count * sizeof *scratch);
    bool made = scratch &&
                (!borrows || (add_listed(atlas, &sources) && add_loaded(atlas, true, &sources) &&
                              add_loaded(atlas, false, &sources))) &&
                add_animations(atlas, borrows ? NULL : frames, &sources, scratch);
    coir_free(scratch);
    coir_free(sources.atlases);
    return made;
}
