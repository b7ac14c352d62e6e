/* Images in memory, and the files that hold them. */
#pragma once

#include <coir/math.h>

#include <stddef.h>

/* Rows from the top, with straight alpha. Free `pixels` with coir_free. */
typedef struct coir_bitmap {
    int width, height;
    coir_color *pixels;
} coir_bitmap;

enum {
    COIR_BITMAP_MAX_SIDE = 16384,
    COIR_BITMAP_MAX_PIXELS = 16384 * 8192, /* in a file to decode */
};

/* Whether this is an image, even of a kind that is only named as unsupported. Reports nothing. */
bool coir_bitmap_recognise(const uint8_t *bytes, size_t size);

/* Decodes a PNG or a JPEG, known by its content, and turns it as its EXIF orientation says.
 * Colour profiles and gamma are ignored. `name` only begins the message of a failure:
 * COIR_ERROR_FORMAT, _UNSUPPORTED, _LIMIT or _MEMORY. */
bool coir_bitmap_decode(coir_bitmap *bitmap, const char *name, const uint8_t *bytes, size_t size);

/* The name of the format, if it is one that Coir knows and cannot decode, or else null. */
const char *coir_bitmap_foreign(const uint8_t *bytes, size_t size);

/* Free `bytes` with coir_free. */
bool coir_bitmap_encode_png(const coir_bitmap *bitmap, uint8_t **bytes, size_t *size);
