#include "modules/atlas/resource.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/resolver.h"
#include "modules/atlas/frames.h"
#include "render/animations.h"
#include "render/image_resource.h"
#include "render/images.h"
#include "render/sub_images.h"

#include <stdio.h>

/* ---- The sheet ---- */

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(coir_path_last(path), '.');
    return dot ? dot : path + strlen(path);
}

/* People rename an atlas and its sheet, which leaves the old name in the file. If all is missing, `sheet` is that name. */
static bool find_sheet(coir_resolver *resolver, const char *name, const coir_atlas_file *file, coir_resolved *sheet)
{
    const char *written = coir_atlas_text(file, file->sheet), *own = coir_path_last(name);
    const char *const extensions[] = {".png", extension_of(written)};
    coir_resolved other = {.found = false};
    bool worked = coir_resolve(resolver, name, written, COIR_RESOLVE_ANYWHERE, sheet) &&
                  (sheet->found ||
                   coir_resolve(resolver, name, coir_atlas_text(file, file->other_sheet), COIR_RESOLVE_ANYWHERE, &other));
    for (size_t i = 0; worked && !sheet->found && !other.found && i < 2; i++) {
        char guess[2 * COIR_PATH_SIZE];
        (void)snprintf(guess, sizeof guess, "%.*s%s", (int)(extension_of(own) - own), own, extensions[i]);
        worked = strcmp(guess, own) == 0 || coir_resolve(resolver, name, guess, COIR_RESOLVE_NEARBY, &other);
    }
    if (other.found) {
        *sheet = other;
    }
    return worked || coir_fail(coir_error_code(), "%s: %s", name, coir_error_cause());
}

static bool read_atlas(coir_resource *resource, coir_asset *asset, const coir_files *files)
{
    coir_atlas_file *file = &((coir_atlas_record *)resource)->file;
    if (!coir_atlas_parse(file, asset->path, asset->file.bytes, asset->file.size)) {
        return false;
    }
    if (file->form == COIR_ATLAS_ANIMATIONS) {
        return !resource->argument ||
               coir_fail(COIR_ERROR_ARGUMENT, "%s holds animations, and so takes no sheet", resource->name);
    }

    coir_resolver resolver = {.files = files};
    coir_resolved sheet;
    coir_alpha alpha = {.premultiplied = file->premultiplied};
    bool named = resource->argument ? coir_path_copy(sheet.name, resource->argument)
                                    : find_sheet(&resolver, resource->name, file, &sheet);
    coir_image_resource *needed = named ? coir_resource_need_image(resource, sheet.name, alpha) : NULL;
    if (needed) {
        needed->may_be_foreign = true;
    }
    coir_resolver_free(&resolver);
    return needed != NULL;
}

/* ---- Reloading ---- */

/* The game may have unloaded the sheet, and the frames with it. */
static bool alive(const coir_atlas_record *atlas, coir_image frame)
{
    return frame.id && coir_images_find(atlas->resource.context->graphics, frame);
}

/* Which of the older frames the one at `index` follows from. Of several with one name, that at its own place. */
static bool find_older_frame(const coir_atlas_file *file, uint32_t index, const coir_atlas_file *older, uint32_t *found)
{
    const char *name = coir_atlas_text(file, file->frames[index].name);
    *found = index;
    if (index < older->frame_count && strcmp(coir_atlas_text(older, older->frames[index].name), name) == 0) {
        return true;
    }
    return coir_atlas_look_up(older, &older->frame_names, name, found) &&
           strcmp(coir_atlas_text(older, older->frames[*found].name), name) == 0;
}

/* Gives `lasting` the handle that each frame is to have, and leaves those that none takes in `spare`. */
static void match_frames(const coir_atlas_record *atlas, const coir_atlas_record *older, coir_image *lasting,
                         coir_image *spare)
{
    memcpy(spare, older->frames, older->file.frame_count * sizeof *spare);
    for (uint32_t i = 0; i < atlas->file.frame_count; i++) {
        uint32_t old;
        lasting[i] = atlas->frames[i];
        if (find_older_frame(&atlas->file, i, &older->file, &old) && alive(older, spare[old])) {
            lasting[i] = spare[old];
            spare[old] = (coir_image){0};
        }
    }
}

static void take_over_animations(coir_atlas_record *atlas, coir_atlas_record *older)
{
    /* From the last, since that is the one that a name finds. */
    for (uint32_t i = atlas->file.sequence_count; i-- > 0;) {
        uint32_t old;
        const char *name = coir_atlas_text(&atlas->file, atlas->file.sequences[i].name);
        if (coir_atlas_look_up(&older->file, &older->file.sequence_names, name, &old) && older->animations[old].id &&
            atlas->animations[i].id) {
            coir_animations_replace(atlas->resource.context->graphics, older->animations[old], atlas->animations[i]);
            atlas->animations[i] = older->animations[old];
            older->animations[old] = (coir_animation){0};
        }
    }
}

/* All is made anew first, which may fail. Only then is it moved behind the older handles. */
static bool take_over(coir_atlas_record *atlas, coir_atlas_record *older)
{
    uint32_t count = atlas->file.frame_count;
    coir_image *lasting = coir_alloc(((size_t)count + older->file.frame_count) * sizeof *lasting);
    if (!lasting) {
        return false;
    }
    match_frames(atlas, older, lasting, lasting + count);

    bool made = coir_atlases_animate(atlas, lasting);
    for (uint32_t i = 0; made && i < count; i++) {
        if (lasting[i].id != atlas->frames[i].id) {
            coir_sub_images_replace(atlas->resource.context->graphics, coir_handle_index(lasting[i].id),
                                    coir_handle_index(atlas->frames[i].id));
            atlas->frames[i] = lasting[i];
        }
    }
    if (made) {
        memcpy(older->frames, lasting + count, older->file.frame_count * sizeof *lasting);
        take_over_animations(atlas, older);
    }
    coir_free(lasting);
    return made;
}

/* ---- The resource ---- */

static bool adopt_atlas(coir_resource *resource, coir_resource *older)
{
    coir_atlas_record *atlas = (coir_atlas_record *)resource;
    atlas->frames = coir_alloc(atlas->file.frame_count * sizeof *atlas->frames);
    atlas->animations = atlas->frames ? coir_alloc(atlas->file.sequence_count * sizeof *atlas->animations) : NULL;
    bool adopted = atlas->animations && coir_atlas_names_reserve(atlas) && coir_atlas_add_images(atlas) &&
                   (older ? take_over(atlas, (coir_atlas_record *)older) : coir_atlases_animate(atlas, atlas->frames));
    if (adopted) {
        coir_atlas_names_add(atlas, (coir_atlas_record *)older);
    }
    return adopted;
}

static void free_atlas(coir_resource *resource)
{
    coir_atlas_record *atlas = (coir_atlas_record *)resource;
    for (uint32_t i = 0; atlas->frames && i < atlas->file.frame_count; i++) {
        if (alive(atlas, atlas->frames[i])) {
            coir_images_remove(resource->context->graphics, coir_handle_index(atlas->frames[i].id));
        }
    }
    for (uint32_t i = 0; atlas->animations && i < atlas->file.sequence_count; i++) {
        if (atlas->animations[i].id) {
            coir_animations_remove(resource->context->graphics, atlas->animations[i]);
        }
    }
    coir_atlas_names_remove(atlas);
    coir_free(atlas->frames);
    coir_free(atlas->animations);
    coir_atlas_file_free(&atlas->file);
}

const coir_resource_type coir_atlas_type = {
    .noun = "atlas",
    .formats = "atlases and animations: Cocos plists, and TexturePacker's or Aseprite's JSON",
    .size = sizeof(coir_atlas_record),
    .rank = COIR_RANK_CONTENT + 50,
    .recognise = coir_atlas_recognise,
    .read = read_atlas,
    .adopt = adopt_atlas,
    .free = free_atlas,
    .describe = coir_atlases_describe,
};
