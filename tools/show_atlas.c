/* A contact sheet: the animations, playing, and under them the frames. Each has its name, and a mat of its whole size. */
#include "preview.h"

#include "base/memory.h"
#include "director/director.h"
#include "io/plist.h"
#include "modules/atlas/resource.h"
#include "render/animations.h"

#include <SDL3/SDL_filesystem.h>

#include <math.h>
#include <stdio.h>

enum {
    GAP = 12,
    NAME_HEIGHT = 18,
    LEAST_WIDTH = 1200,
    LEGIBLE = 96, /* frames that are all much smaller are magnified */
};

/* ---- Loading ---- */

static void load_if_frames(const coir_preview *preview, const char *name)
{
    char *path = coir_path_resolve(preview->path, name);
    coir_asset asset;
    if (path && coir_asset_find(&preview->director->files, path, &asset)) {
        if (coir_plist_has_key(asset.file.bytes, asset.file.size, "frames") &&
            !coir_plist_has_key(asset.file.bytes, asset.file.size, "animations")) {
            coir_atlas_load(preview->director, path);
        }
        coir_asset_close(&asset);
    }
    coir_free(path);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void load_neighbours(const coir_preview *preview)
{
    char *folder = coir_path_resolve(preview->path, ".");
    int count = 0;
    char **names = folder ? SDL_GlobDirectory(folder, "*.plist", SDL_GLOB_CASEINSENSITIVE, &count) : NULL;
    if (names) {
        SDL_qsort((void *)names, (size_t)count, sizeof *names, by_name);
        for (int i = 0; i < count; i++) {
            load_if_frames(preview, names[i]);
        }
    }
    SDL_free((void *)names);
    coir_free(folder);
}

static bool lists_no_atlases(const coir_preview *preview)
{
    coir_asset asset;
    coir_atlas_file file;
    bool lacks = false;
    if (coir_asset_find(&preview->director->files, preview->path, &asset)) {
        if (coir_plist_has_key(asset.file.bytes, asset.file.size, "animations") &&
            coir_atlas_parse(&file, preview->path, asset.file.bytes, asset.file.size)) {
            lacks = file.form == COIR_ATLAS_ANIMATIONS && file.source_count == 0;
            coir_atlas_file_free(&file);
        }
        coir_asset_close(&asset);
    }
    return lacks;
}

/* ---- Cards ---- */

static float magnification_of(const coir_atlas_file *file)
{
    float longest = file->frame_count > 0 ? 1 : LEGIBLE;
    for (uint32_t i = 0; i < file->frame_count; i++) {
        longest = fmaxf(longest, fmaxf(file->frames[i].size.x, file->frames[i].size.y));
    }
    return fmaxf(floorf(LEGIBLE / longest), 1);
}

/* Its top left is its position. Returns the sprite. */
static coir_node add_card(coir_node parent, const char *name, coir_image image, coir_vec2 size, float scale)
{
    coir_node card = coir_node_create(parent);
    coir_node label = coir_label_create(card, name, &(coir_text_style){.size = 12, .color = COIR_PREVIEW_TEXT_COLOR});
    coir_node mat = coir_rect_create(card, size, (coir_color){128, 128, 128, 48});
    size = coir_vec2_scale(size, scale);
    if (!coir_preview_place(label, (coir_vec2){0, 1}, 0, 0).id ||
        !coir_preview_place(mat, (coir_vec2){0.5F, 0.5F}, size.x / 2, -NAME_HEIGHT - size.y / 2).id) {
        return (coir_node){0};
    }
    coir_node_set_scale(mat, (coir_vec2){scale, scale});
    coir_node_set_size(card, (coir_vec2){ceilf(fmaxf(size.x, coir_node_size(label).x)), ceilf(size.y) + NAME_HEIGHT});
    return coir_preview_place(coir_sprite_create(mat, image), (coir_vec2){0.5F, 0.5F}, 0, 0);
}

static bool add_animation(coir_node parent, const char *name, coir_animation animation, float scale)
{
    const coir_animation_clip *clip = coir_animations_find(animation);
    if (!clip) {
        return true;
    }
    coir_vec2 size = {0, 0};
    for (uint32_t i = 0; i < clip->count; i++) {
        coir_vec2 frame = coir_image_size(clip->frames[i].image);
        size = (coir_vec2){fmaxf(size.x, frame.x), fmaxf(size.y, frame.y)};
    }
    coir_node sprite = add_card(parent, name, clip->frames[0].image, size, scale);
    if (!sprite.id || coir_animation_duration(animation) == 0) {
        return sprite.id != 0;
    }
    coir_action action = coir_action_create(sprite);
    return coir_action_animate(action, animation) && coir_action_repeat(action, COIR_FOREVER);
}

static float area_of(coir_node cards)
{
    float area = 0;
    for (coir_node card = coir_node_first_child(cards); card.id; card = coir_node_next_sibling(card)) {
        area += (coir_node_size(card).x + GAP) * (coir_node_size(card).y + GAP);
    }
    return area;
}

/* Sets the cards in rows, under what `bounds` has so far. */
static void deal(coir_node cards, float width, coir_rect *bounds)
{
    coir_vec2 pen = {0, bounds->y};
    for (coir_node card = coir_node_first_child(cards); card.id; card = coir_node_next_sibling(card)) {
        coir_vec2 size = coir_node_size(card);
        if (pen.x > 0 && pen.x + size.x > width) {
            pen = (coir_vec2){0, bounds->y};
        }
        coir_node_set_position(card, pen);
        bounds->width = fmaxf(bounds->width, pen.x + size.x);
        bounds->y = fminf(bounds->y, pen.y - size.y - GAP);
        pen.x += size.x + GAP;
    }
    bounds->height = -bounds->y;
}

static bool build(coir_preview *preview)
{
    /* A game would have loaded the atlases that such a plist takes its frames from. They are likely to lie beside it. */
    if (lists_no_atlases(preview)) {
        load_neighbours(preview);
    }
    coir_atlas atlas = coir_atlas_load(preview->director, preview->path);
    if (!atlas.id) {
        return false;
    }

    /* By index, since two frames may have one name. */
    const coir_atlas_record *record = (const coir_atlas_record *)coir_cache_find(atlas.id, &coir_atlas_type);
    const coir_atlas_file *file = &record->file;
    coir_node animations = coir_node_create(preview->root), frames = coir_node_create(preview->root);
    float scale = magnification_of(file);
    bool built = animations.id && frames.id;
    for (uint32_t i = 0; built && i < file->sequence_count; i++) {
        built = add_animation(animations, coir_atlas_text(file, file->sequences[i].name), record->animations[i], scale);
    }
    for (uint32_t i = 0; built && i < file->frame_count; i++) {
        coir_image image = record->frames[i];
        built = add_card(frames, coir_atlas_text(file, file->frames[i].name), image, coir_image_size(image), scale).id != 0;
    }

    float width = fmaxf(sqrtf((area_of(animations) + area_of(frames)) * 2.5F), LEAST_WIDTH);
    preview->bounds = (coir_rect){0};
    deal(animations, width, &preview->bounds);
    deal(frames, width, &preview->bounds);
    (void)snprintf(preview->caption, sizeof preview->caption, "frames: %d    animations: %d    magnified × %.0f",
                   coir_node_child_count(frames), coir_node_child_count(animations), (double)scale);
    return built;
}

const coir_show coir_show_atlas = {.build = build, .pixelated = true};
