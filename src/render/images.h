/* The images of one director. */
#pragma once

#include "render/graphics.h"

coir_image coir_images_create(coir_graphics *graphics, int width, int height, const coir_color *pixels);

/* An image to draw into. It has no texture until coir_images_fit_target gives it one. */
coir_image coir_images_create_target(coir_graphics *graphics, coir_vec2 size);

/* Makes the target's texture this many pixels. It loses its contents, unless it had that size already. */
bool coir_images_fit_target(coir_graphics *graphics, coir_image_record *record, int width, int height);

/* Destroys an image, its parts, and the sheets that were repacked from it. */
void coir_images_remove(coir_graphics *graphics, uint32_t index);

/* The first gives a record a handle, or frees it if it is not `finished` or that fails. The
 * second destroys one that has left its ring. */
coir_image coir_images_add(coir_graphics *graphics, coir_image_record *record, bool finished);
void coir_images_forget(coir_graphics *graphics, uint32_t index);

/* Gives a whole image a new texture, which it takes, and a new size in points. */
void coir_images_replace_texture(coir_graphics *graphics, coir_image_record *record, coir_texture *texture, coir_vec2 size);

/* The tidy path of a whole image, or null if it has no file. */
static inline const char *coir_images_name(const coir_image_record *record)
{
    return record->resource ? record->resource->name : NULL;
}

/* Drops every texture that can be rebuilt, the modules' too, which happens when it is next drawn. */
void coir_images_drop(coir_graphics *graphics);
coir_texture *coir_images_rebuild(coir_graphics *graphics, coir_image_record *record);

/* From 0 to 1, at a place on the image's sheet. A canvas's image counts as opaque, as does one that cannot be read. */
float coir_images_alpha_at(coir_graphics *graphics, const coir_image_record *record, coir_vec2 uv);

/* Null, with an error, if the image is null or stale. */
coir_graphics *coir_images_owner(coir_image image);

/* The record of a caller's image, or null with an error if it is stale or another director's. */
coir_image_record *coir_images_check(coir_graphics *graphics, coir_image image);

/* The record of an image that once passed that check, or null if it has been unloaded. */
static inline coir_image_record *coir_images_find(coir_graphics *graphics, coir_image image)
{
    uint32_t index = coir_handle_index(image.id);
    return graphics->image_pool.generations[index] == coir_handle_generation(image.id) ? &graphics->images[index] : NULL;
}

/* What represents an image in a replay's check: its name, or its pixels if it has none. New art under an old name
 * leaves it the same. */
uint64_t coir_images_first_hash(coir_image_record *record);

/* The same for an image that is null, or once passed coir_images_check. It is 0 for none, or one that has been unloaded. */
static inline uint64_t coir_images_hash(coir_graphics *graphics, coir_image image)
{
    coir_image_record *record = image.id ? coir_images_find(graphics, image) : NULL;
    return !record ? 0 : record->hash ? record->hash : coir_images_first_hash(record);
}

/* The texture of the image's sheet, on which its `sprite_frame` lies. Null if that cannot be rebuilt. */
static inline coir_texture *coir_images_texture(coir_graphics *graphics, const coir_image_record *record)
{
    coir_image_record *sheet = &graphics->images[record->sheet];
    return sheet->texture ? sheet->texture : coir_images_rebuild(graphics, sheet);
}
