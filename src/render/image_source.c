#include "render/image_source.h"

#include "base/memory.h"

#include <string.h>

bool coir_alpha_same(coir_alpha a, coir_alpha b)
{
    return memcmp(&a.key, &b.key, sizeof a.key) == 0 && a.premultiplied == b.premultiplied;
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

bool coir_image_source_same(const coir_image_source *picture, const char *name, coir_alpha alpha)
{
    return name && picture->name && strcmp(picture->name, name) == 0 && coir_alpha_same(picture->alpha, alpha);
}

bool coir_image_source_decode(coir_image_source *picture, const coir_asset *asset)
{
    picture->scale = asset->scale;
    picture->path = coir_string_copy(asset->path);
    if (picture->path && picture->may_be_foreign && coir_bitmap_foreign(asset->file.bytes, asset->file.size)) {
        picture->bitmap = (coir_bitmap){.width = 1, .height = 1};
        return true;
    }
    if (!picture->path || !coir_bitmap_decode(&picture->bitmap, asset->path, asset->file.bytes, asset->file.size)) {
        return false;
    }
    coir_alpha_apply(picture->alpha, &picture->bitmap);
    return true;
}

bool coir_image_source_read(coir_image_source *picture, const coir_files *files)
{
    if (picture->bitmap.width > 0) {
        return true;
    }
    coir_asset asset;
    if (!coir_asset_find(files, picture->name, &asset)) {
        return false;
    }
    bool decoded = coir_image_source_decode(picture, &asset);
    coir_asset_close(&asset);
    return decoded;
}

void coir_image_source_free(coir_image_source *picture)
{
    coir_free(picture->name);
    coir_free(picture->path);
    coir_free(picture->bitmap.pixels);
    *picture = (coir_image_source){0};
}
