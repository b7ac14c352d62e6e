#include "render/images.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "render/image_resource.h"
#include "render/offscreens.h"
#include "render/repack.h"
#include "render/sub_images.h"

#include <string.h>

static void drop_alpha_map(coir_image_record *record)
{
    coir_free(record->alpha_map);
    record->alpha_map = NULL;
}

static void free_record(coir_graphics *graphics, coir_image_record *record)
{
    drop_alpha_map(record);
    coir_graphics_release(graphics, &record->texture);
    coir_free(record->bitmap.pixels);
    coir_free(record->repack);
    *record = (coir_image_record){0};
}

coir_image coir_images_add(coir_graphics *graphics, coir_image_record *record, bool finished)
{
    coir_pool *pool = &graphics->image_pool;
    bool room = finished && COIR_RESERVE(graphics->images, graphics->image_capacity, coir_pool_span(pool));
    uint32_t index = room ? coir_pool_take(pool, "images") : 0;
    if (!index) {
        free_record(graphics, record);
        return (coir_image){0};
    }

    record->share_per_point = (coir_vec2){1 / record->size.x, 1 / record->size.y};
    record->sheet = record->earlier = record->later = index;
    graphics->images[index] = *record;
    return (coir_image){coir_pool_handle(pool, index)};
}

static coir_image add(coir_graphics *graphics, coir_image_record *record, bool finished)
{
    record->sprite_frame = coir_sprite_frame_whole();
    return coir_images_add(graphics, record, finished);
}

static coir_texture *set_texture(coir_image_record *record, coir_texture *texture)
{
    if (texture) {
        texture->filter = record->filter;
    }
    record->texture = texture;
    return texture;
}

/* A texture of the image's file as that is now. */
static coir_texture *read_again(coir_graphics *graphics, const coir_image_record *record)
{
    coir_bitmap bitmap;
    if (!coir_image_resource_decode(record->resource, &bitmap)) {
        return NULL;
    }
    coir_texture *texture = coir_graphics_texture(graphics, coir_resource_path(record->resource), &bitmap);
    coir_free(bitmap.pixels);
    return texture;
}

coir_image coir_images_create(coir_graphics *graphics, int width, int height, const coir_color *pixels)
{
    if (!coir_check_range("the image's width", width, 1, COIR_BITMAP_MAX_SIDE) ||
        !coir_check_range("the image's height", height, 1, COIR_BITMAP_MAX_SIDE) || !coir_check_given("`pixels`", pixels)) {
        return (coir_image){0};
    }

    size_t size = (size_t)width * (size_t)height * sizeof *pixels;
    coir_image_record record = {.size = {(float)width, (float)height}, .filter = graphics->filter};
    record.bitmap = (coir_bitmap){width, height, coir_realloc(NULL, size)};
    if (record.bitmap.pixels) {
        memcpy(record.bitmap.pixels, pixels, size);
        set_texture(&record, coir_graphics_texture(graphics, "the image", &record.bitmap));
    }
    return add(graphics, &record, record.texture != NULL);
}

coir_image coir_images_create_target(coir_graphics *graphics, coir_vec2 size)
{
    uint64_t hash = coir_hash_add(0, ++graphics->targets_made);
    return add(graphics, &(coir_image_record){.size = size, .filter = graphics->filter, .target = true, .hash = hash},
               true);
}

bool coir_images_fit_target(coir_graphics *graphics, coir_image_record *record, int width, int height)
{
    if (record->texture && record->texture->width == width && record->texture->height == height) {
        return true;
    }
    coir_texture *texture = coir_graphics_target(graphics, "the canvas", width, height, 0);
    if (texture) {
        coir_graphics_release(graphics, &record->texture);
        set_texture(record, texture);
        coir_graphics_invalidate(graphics); /* any sprite may show it */
    }
    return texture != NULL;
}

void coir_images_remove(coir_graphics *graphics, uint32_t index)
{
    for (uint32_t i = 0; (i = coir_repack_next(graphics, index, i)) != 0;) {
        coir_sub_images_detach(graphics, i);
        coir_images_forget(graphics, i);
    }
    uint32_t sheet = graphics->images[index].sheet;
    coir_sub_images_detach(graphics, index);
    coir_images_forget(graphics, index);
    if (graphics->images[sheet].repack && graphics->images[sheet].later == sheet) {
        coir_images_forget(graphics, sheet);
    }
}

uint64_t coir_images_first_hash(coir_image_record *record)
{
    const coir_bitmap *bitmap = &record->bitmap;
    size_t size = bitmap->pixels ? (size_t)bitmap->width * (size_t)bitmap->height * sizeof *bitmap->pixels : 0;
    const char *name = coir_images_name(record);
    record->hash = name ? coir_hash_text(0, name) : coir_hash_bytes(COIR_HASH(0, bitmap->width), bitmap->pixels, size);
    return record->hash;
}

/* A whole image's share of the `filter_hash`. */
static uint64_t filter_share(coir_graphics *graphics, uint32_t index)
{
    coir_image_record *record = &graphics->images[index];
    if (record->sheet != index || record->repack || record->filter == graphics->filter) {
        return 0;
    }
    return record->hash ? record->hash : coir_images_first_hash(record);
}

void coir_images_forget(coir_graphics *graphics, uint32_t index)
{
    graphics->filter_hash -= filter_share(graphics, index);
    coir_graphics_invalidate(graphics);
    free_record(graphics, &graphics->images[index]);
    coir_pool_end(&graphics->image_pool, index);
    coir_pool_recycle(&graphics->image_pool, index);
}

void coir_images_replace_texture(coir_graphics *graphics, coir_image_record *record, coir_texture *texture, coir_vec2 size)
{
    coir_graphics_release(graphics, &record->texture);
    set_texture(record, texture);
    drop_alpha_map(record);
    record->lost = false;
    record->size = size;
    record->share_per_point = (coir_vec2){1 / size.x, 1 / size.y};
    for (uint32_t i = 0; (i = coir_repack_next(graphics, record->sheet, i)) != 0;) {
        coir_graphics_release(graphics, &graphics->images[i].texture);
        drop_alpha_map(&graphics->images[i]);
        graphics->images[i].lost = false;
    }
    coir_graphics_invalidate(graphics);
}

void coir_images_drop(coir_graphics *graphics)
{
    for (uint32_t i = 1; i < graphics->image_pool.end; i++) {
        if (!graphics->images[i].target) {
            coir_graphics_release(graphics, &graphics->images[i].texture);
            graphics->images[i].lost = false;
        }
    }
    coir_offscreens_drop(graphics);
    coir_modules_drop_textures(graphics->context);
    coir_graphics_invalidate(graphics);
}

coir_texture *coir_images_rebuild(coir_graphics *graphics, coir_image_record *record)
{
    if (record->lost || record->target) {
        return NULL;
    }

    if (record->repack) {
        set_texture(record, coir_repack_texture(graphics, record->repack));
    } else {
        set_texture(record, coir_images_name(record) ? read_again(graphics, record)
                                                     : coir_graphics_texture(graphics, "the image", &record->bitmap));
    }

    /* Memory may be there for the next frame, but a file that has gone bad would fail in each. */
    if (!record->texture && coir_error_code() == COIR_ERROR_MEMORY) {
        graphics->list.provisional = true;
    } else {
        record->lost = !record->texture;
    }
    return record->texture;
}

coir_graphics *coir_images_owner(coir_image image)
{
    coir_pool *pool = coir_pool_require(image.id, COIR_OWNER_IMAGES, "image");
    return pool ? COIR_CONTAINER(pool, coir_graphics, image_pool) : NULL;
}

static coir_image_record *record_of(coir_graphics *graphics, coir_image image)
{
    return &graphics->images[coir_handle_index(image.id)];
}

coir_image_record *coir_images_check(coir_graphics *graphics, coir_image image)
{
    coir_graphics *owner = coir_images_owner(image);
    if (owner && owner != graphics) {
        coir_fail(COIR_ERROR_ARGUMENT, "the image belongs to another director");
    }
    return owner && owner == graphics ? record_of(graphics, image) : NULL;
}

bool coir_image_unload(coir_image image)
{
    COIR_API_CALL;
    coir_graphics *graphics = coir_images_owner(image);
    if (!graphics) {
        return false;
    }
    if (record_of(graphics, image)->target) {
        return coir_fail(COIR_ERROR_STATE, "the image belongs to a canvas, and is destroyed with it");
    }
    if (record_of(graphics, image)->from_atlas) {
        return coir_fail(COIR_ERROR_STATE, "the image is a sprite frame of an atlas, and is destroyed with it");
    }
    if (record_of(graphics, image)->resource) {
        coir_cache_remove(record_of(graphics, image)->resource);
    } else {
        coir_images_remove(graphics, coir_handle_index(image.id));
    }
    return true;
}

coir_vec2 coir_image_size(coir_image image)
{
    COIR_API_CALL;
    coir_graphics *graphics = coir_images_owner(image);
    return graphics ? record_of(graphics, image)->size : (coir_vec2){0};
}

bool coir_image_set_filter(coir_image image, coir_filter filter)
{
    COIR_API_CALL;
    coir_graphics *graphics = coir_images_owner(image);
    if (!graphics || !coir_check_enum("filter", (int)filter, COIR_FILTER_NEAREST)) {
        return false;
    }
    coir_image_record *record = &graphics->images[coir_repack_original(graphics, record_of(graphics, image))];
    graphics->filter_hash -= filter_share(graphics, record->sheet);
    record->filter = filter;
    graphics->filter_hash += filter_share(graphics, record->sheet);
    set_texture(record, record->texture);
    for (uint32_t i = 0; (i = coir_repack_next(graphics, record->sheet, i)) != 0;) {
        graphics->images[i].filter = filter;
        set_texture(&graphics->images[i], graphics->images[i].texture);
    }
    coir_graphics_invalidate(graphics); /* a map's tiles are cut to suit the filter */
    return true;
}

coir_filter coir_image_filter(coir_image image)
{
    COIR_API_CALL;
    coir_graphics *graphics = coir_images_owner(image);
    return graphics ? graphics->images[record_of(graphics, image)->sheet].filter : COIR_FILTER_LINEAR;
}

coir_image coir_image_create(coir_director *director, int width, int height, const coir_color *pixels)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_of(director);
    return context ? coir_images_create(context->graphics, width, height, pixels) : (coir_image){0};
}
