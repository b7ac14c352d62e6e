#include "render/image_resource.h"

#include "base/hash.h"
#include "render/images.h"
#include "render/sub_images.h"

/* ---- Transparency ---- */

static uint64_t variant_of(coir_alpha alpha)
{
    return (alpha.key.a != 0 ? coir_color_bits(alpha.key) : 0) | (uint64_t)alpha.premultiplied << 32;
}

static coir_alpha alpha_of(uint64_t variant)
{
    coir_color key = {(uint8_t)variant, (uint8_t)(variant >> 8), (uint8_t)(variant >> 16), (uint8_t)(variant >> 24)};
    return (coir_alpha){key, variant >> 32 != 0};
}

/* Multiplying this by the alpha again, as a texture does, gives exactly the file's level. */
static uint8_t straighten(unsigned level, unsigned alpha)
{
    return (uint8_t)(level < alpha ? (level * 255 + alpha / 2) / alpha : 255);
}

void coir_alpha_apply(coir_alpha alpha, coir_bitmap *bitmap)
{
    size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    for (size_t i = 0; alpha.key.a != 0 && i < count; i++) {
        coir_color pixel = bitmap->pixels[i];
        if (pixel.r == alpha.key.r && pixel.g == alpha.key.g && pixel.b == alpha.key.b) {
            bitmap->pixels[i].a = 0;
        }
    }
    for (size_t i = 0; alpha.premultiplied && i < count; i++) {
        coir_color pixel = bitmap->pixels[i];
        if (pixel.a != 0 && pixel.a != 255) {
            bitmap->pixels[i] = (coir_color){straighten(pixel.r, pixel.a), straighten(pixel.g, pixel.a),
                                             straighten(pixel.b, pixel.a), pixel.a};
        }
    }
}

/* ---- Reading ---- */

static size_t weight_of(const coir_bitmap *bitmap)
{
    return (size_t)bitmap->width * (size_t)bitmap->height * sizeof *bitmap->pixels;
}

static bool decode(coir_bitmap *bitmap, const coir_asset *asset, uint64_t variant)
{
    if (!coir_bitmap_decode(bitmap, asset->path, asset->file.bytes, asset->file.size)) {
        return false;
    }
    coir_alpha_apply(alpha_of(variant), bitmap);
    return true;
}

static bool read_image(coir_resource *resource, coir_asset *asset, const coir_files *files)
{
    (void)files;
    coir_image_resource *own = (coir_image_resource *)resource;
    if (own->may_be_foreign && coir_bitmap_foreign(asset->file.bytes, asset->file.size)) {
        own->bitmap = (coir_bitmap){.width = 1, .height = 1};
    } else if (!decode(&own->bitmap, asset, resource->variant)) {
        return false;
    }
    resource->weight = weight_of(&own->bitmap);
    return true;
}

bool coir_image_resource_decode(const coir_resource *resource, coir_bitmap *bitmap)
{
    coir_asset asset;
    if (!coir_asset_read_again(resource->context->files, coir_resource_path(resource), &asset)) {
        return false;
    }
    bool decoded = decode(bitmap, &asset, resource->variant);
    coir_asset_close(&asset);
    return decoded;
}

coir_image_resource *coir_resource_need_image(coir_resource *user, const char *name, coir_alpha alpha)
{
    return (coir_image_resource *)coir_resource_need(user, &coir_image_type, name, variant_of(alpha));
}

bool coir_resource_embed_image(coir_resource *user, coir_bitmap bitmap, float scale)
{
    coir_image_resource *embedded = coir_resource_need_image(user, NULL, (coir_alpha){0});
    if (!embedded) {
        coir_free(bitmap.pixels);
        return false;
    }
    embedded->bitmap = bitmap;
    embedded->resource.scale = scale;
    embedded->resource.weight = weight_of(&bitmap);
    return true;
}

/* ---- Adopting ---- */

/* Moves the older version's handle to this one, and gives it the new texture. */
static void take_over(coir_image_resource *own, coir_image_resource *older, coir_texture *texture, coir_vec2 size)
{
    coir_graphics *graphics = own->resource.context->graphics;
    own->image = older->image;
    older->image = (coir_image){0};

    coir_image_record *record = coir_images_find(graphics, own->image);
    coir_vec2 old_size = record->size;
    record->resource = &own->resource;
    coir_images_replace_texture(graphics, record, texture, size);
    if (size.x != old_size.x || size.y != old_size.y) {
        coir_sub_images_follow(graphics, coir_handle_index(own->image.id), old_size);
        coir_cache_mark_users_dirty(&own->resource);
    }
}

static bool adopt_image(coir_resource *resource, coir_resource *older)
{
    coir_image_resource *own = (coir_image_resource *)resource;
    coir_graphics *graphics = resource->context->graphics;
    const char *path = coir_resource_path(resource);
    coir_vec2 size = {(float)own->bitmap.width / resource->scale, (float)own->bitmap.height / resource->scale};

    /* A foreign sheet counts as dropped, so drawing it tries to rebuild it, and reports why it cannot. */
    coir_texture *texture = NULL;
    if (own->bitmap.pixels) {
        texture = coir_graphics_texture(graphics, path ? path : "the embedded image", &own->bitmap);
        if (!texture) {
            return false;
        }
        texture->filter = graphics->filter;
    }

    /* Pixels stay in memory only if there is no file to rebuild the texture from. */
    coir_bitmap kept = path ? (coir_bitmap){0} : own->bitmap;
    coir_free(path ? own->bitmap.pixels : NULL);
    own->bitmap = (coir_bitmap){0};
    if (older) {
        take_over(own, (coir_image_resource *)older, texture, size);
        return true;
    }
    coir_image_record record = {.sprite_frame = coir_sprite_frame_whole(),
                                .texture = texture,
                                .size = size,
                                .filter = graphics->filter,
                                .resource = resource,
                                .scale = resource->scale,
                                .bitmap = kept};
    own->image = coir_images_add(graphics, &record, true);
    return own->image.id != 0;
}

static void free_image(coir_resource *resource)
{
    coir_image_resource *own = (coir_image_resource *)resource;
    coir_free(own->bitmap.pixels);
    if (own->image.id) {
        coir_images_remove(resource->context->graphics, coir_handle_index(own->image.id));
    }
}

/* ---- The type ---- */

static bool is_opaque(const coir_bitmap *bitmap)
{
    for (int i = 0; i < bitmap->width * bitmap->height; i++) {
        if (bitmap->pixels[i].a != 255) {
            return false;
        }
    }
    return true;
}

static bool describe_image(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    (void)files;
    coir_bitmap bitmap;
    if (!decode(&bitmap, asset, 0)) {
        return false;
    }
    fact("kind", "image");
    fact("format", asset->file.bytes[0] == 0xFF ? "jpeg" : "png");
    coir_fact_count(fact, "width", bitmap.width);
    coir_fact_count(fact, "height", bitmap.height);
    coir_fact_count(fact, "opaque", is_opaque(&bitmap));
    coir_free(bitmap.pixels);
    return true;
}

const coir_resource_type coir_image_type = {
    .noun = "image",
    .formats = "images: PNG, JPEG",
    .size = sizeof(coir_image_resource),
    .rank = COIR_RANK_SIGNATURE + 50, /* a BMP's signature is only "BM", which other formats begin with too */
    .recognise = coir_bitmap_recognise,
    .read = read_image,
    .adopt = adopt_image,
    .free = free_image,
    .describe = describe_image,
};

coir_image coir_image_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    const coir_resource *resource =
        coir_cache_find_any(coir_cache_load(coir_context_of(director), &coir_image_type, path, 0));
    return resource ? ((const coir_image_resource *)resource)->image : (coir_image){0};
}
