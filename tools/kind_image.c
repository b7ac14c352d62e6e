#include "kinds.h"
#include "print.h"

#include "base/memory.h"
#include "codec/bitmap.h"

static bool is_png(const uint8_t *bytes, size_t size)
{
    return coir_has_magic(bytes, size, "\x89PNG");
}

static bool recognise(const uint8_t *bytes, size_t size)
{
    return is_png(bytes, size) || coir_has_magic(bytes, size, "\xff\xd8");
}

static bool is_opaque(const coir_bitmap *bitmap)
{
    for (int i = 0; i < bitmap->width * bitmap->height; i++) {
        if (bitmap->pixels[i].a != 255) {
            return false;
        }
    }
    return true;
}

static bool inspect(const char *path, const uint8_t *bytes, size_t size)
{
    coir_bitmap bitmap;
    if (!coir_bitmap_decode(&bitmap, path, bytes, size)) {
        return false;
    }
    coir_print_text("kind", "image");
    coir_print_text("format", is_png(bytes, size) ? "png" : "jpeg");
    coir_print_count("width", bitmap.width);
    coir_print_count("height", bitmap.height);
    coir_print_count("opaque", is_opaque(&bitmap));
    coir_free(bitmap.pixels);
    return true;
}

const coir_kind coir_kind_image = {"images: PNG, JPEG", recognise, inspect};
