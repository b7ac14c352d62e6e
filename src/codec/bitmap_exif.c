/* A camera saves its sensor's rows as they are, and notes which way up it was held. */
#include "base/memory.h"
#include "codec/bitmap_formats.h"

enum {
    ORIENTATION_TAG = 0x112,
    ENTRY_SIZE = 12,
    UPRIGHT = 1,
};

/* A number in the block's own byte order, or zero if it lies outside. */
static uint32_t number_at(coir_span exif, size_t offset, size_t size)
{
    if (offset > exif.size || size > exif.size - offset) {
        return 0;
    }
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | exif.bytes[offset + (exif.bytes[0] == 'M' ? i : size - 1 - i)];
    }
    return value;
}

/* Viewers show an image whose notes are broken as it is, so nothing here is an error. */
uint32_t coir_exif_orientation(coir_span exif)
{
    size_t directory = number_at(exif, 4, 4);
    size_t count = number_at(exif, 2, 2) == 42 ? number_at(exif, directory, 2) : 0;
    for (size_t i = 0; i < count; i++) {
        size_t entry = directory + 2 + i * ENTRY_SIZE;
        if (number_at(exif, entry, 2) == ORIENTATION_TAG) {
            return number_at(exif, entry + 8, 2);
        }
    }
    return UPRIGHT;
}

bool coir_exif_orient(coir_bitmap *bitmap, uint32_t orientation)
{
    if (orientation <= UPRIGHT || orientation > 8) {
        return true;
    }
    bool mirror_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool mirror_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    bool transpose = orientation >= 5;

    int width = bitmap->width, height = bitmap->height;
    coir_color *turned = coir_realloc(NULL, (size_t)width * (size_t)height * sizeof *turned);
    if (!turned) {
        return false;
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int column = mirror_x ? width - 1 - x : x;
            int row = mirror_y ? height - 1 - y : y;
            turned[transpose ? column * height + row : row * width + column] = bitmap->pixels[y * width + x];
        }
    }
    coir_free(bitmap->pixels);
    *bitmap = (coir_bitmap){transpose ? height : width, transpose ? width : height, turned};
    return true;
}
