/* The image of a particle file, which unlike any other may be a TIFF. */
#pragma once

#include "codec/bitmap.h"

enum {
    COIR_TIFF_MAX_SIDE = 4096,
    COIR_EMBEDDED_MAX_SIZE = 64 << 20, /* in bytes, unpacked */
};

/* As coir_bitmap_decode, and also TIFF. */
bool coir_particle_image_decode(coir_bitmap *bitmap, const char *name, const uint8_t *bytes, size_t size);

/* The same from base64, of an image that is usually gzipped. */
bool coir_particle_image_unpack(coir_bitmap *bitmap, const char *name, const char *text);
