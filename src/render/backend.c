#include "render/backend.h"

#include "base/memory.h"

void coir_pixels_premultiply(coir_color *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pixels[i] = coir_color_premultiply(pixels[i]);
    }
}

coir_color *coir_bitmap_premultiplied(const coir_bitmap *bitmap)
{
    size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    coir_color *pixels = coir_realloc(NULL, count * sizeof *pixels);
    for (size_t i = 0; pixels && i < count; i++) {
        pixels[i] = coir_color_premultiply(bitmap->pixels[i]);
    }
    return pixels;
}
