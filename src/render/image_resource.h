/* Images as resources: those that have a file, and those that are embedded in another asset. */
#pragma once

#include "codec/bitmap.h"
#include "resource/cache.h"

#include <coir/image.h>

/* What the asset that names an image says about its transparency. Zero is a plain image. */
typedef struct coir_alpha {
    coir_color key;     /* unless its alpha is zero, pixels of this colour become transparent */
    bool premultiplied; /* the file's colours have been multiplied by their alpha */
} coir_alpha;

/* Gives decoded pixels the straight alpha that a bitmap has. */
void coir_alpha_apply(coir_alpha alpha, coir_bitmap *bitmap);

/* Its variant is its coir_alpha. */
typedef struct coir_image_resource {
    coir_resource resource;
    bool may_be_foreign; /* a format that Coir knows but cannot decode then gives a 1 x 1 image with no texture */
    coir_bitmap bitmap;  /* until it is adopted */
    coir_image image;    /* from then on */
} coir_image_resource;

extern const coir_resource_type coir_image_type;

/* For a type's `read`: these append a dependency. The second takes the pixels, even if it fails. */
coir_image_resource *coir_resource_need_image(coir_resource *user, const char *name, coir_alpha alpha);
bool coir_resource_embed_image(coir_resource *user, coir_bitmap bitmap, float scale);

/* The image of the dependency at `index`. Null if the game has unloaded it. */
static inline coir_image coir_resource_image(const coir_resource *user, uint32_t index)
{
    const coir_resource *image = coir_cache_find(user->dependencies[index].id, &coir_image_type);
    return image ? ((const coir_image_resource *)image)->image : (coir_image){0};
}

/* Decodes an image's file again, to rebuild a texture that was dropped. */
bool coir_image_resource_decode(const coir_resource *resource, coir_bitmap *bitmap);
