#include "assets/picture.h"

#include "base/memory.h"

#include <string.h>

static void clear_color(coir_bitmap *bitmap, coir_color key)
{
    size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    for (size_t i = 0; i < count; i++) {
        coir_color pixel = bitmap->pixels[i];
        if (pixel.r == key.r && pixel.g == key.g && pixel.b == key.b) {
            bitmap->pixels[i].a = 0;
        }
    }
}

bool coir_picture_same(const coir_picture *picture, const char *name, coir_color key)
{
    return name && picture->name && strcmp(picture->name, name) == 0 && memcmp(&picture->key, &key, sizeof key) == 0;
}

bool coir_picture_decode(coir_picture *picture, const coir_asset *asset)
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
    if (picture->key.a != 0) {
        clear_color(&picture->bitmap, picture->key);
    }
    return true;
}

bool coir_picture_read(coir_picture *picture, const coir_files *files)
{
    if (picture->bitmap.width > 0) {
        return true;
    }
    coir_asset asset;
    if (!coir_asset_find(files, picture->name, &asset)) {
        return false;
    }
    bool decoded = coir_picture_decode(picture, &asset);
    coir_asset_close(&asset);
    return decoded;
}

void coir_picture_free(coir_picture *picture)
{
    coir_free(picture->name);
    coir_free(picture->path);
    coir_free(picture->bitmap.pixels);
    *picture = (coir_picture){0};
}
