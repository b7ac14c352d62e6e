/* What the image formats share. */
#pragma once

#include "base/error.h"
#include "codec/bitmap.h"

typedef struct coir_span {
    const uint8_t *bytes;
    size_t size;
} coir_span;

static inline uint32_t coir_big_endian(const uint8_t *bytes, int count)
{
    uint32_t value = 0;
    for (int i = 0; i < count; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static inline bool coir_bitmap_out_of_memory(const char *name)
{
    return coir_fail(COIR_ERROR_MEMORY, "%s: out of memory for the image", name);
}

static inline bool coir_bitmap_cut_short(const char *name, size_t at)
{
    return coir_fail(COIR_ERROR_FORMAT, "%s: byte %zu: the file is cut short", name, at);
}

static inline bool coir_bitmap_damaged(const char *name, size_t at, const char *cause)
{
    return coir_fail(COIR_ERROR_FORMAT, "%s: byte %zu: the file is damaged: %s", name, at, cause);
}

bool coir_bitmap_check_size(const char *name, size_t at, uint32_t width, uint32_t height);

/* Each sets `orientation` if the file has an EXIF block. The caller frees the pixels, even after a failure. */
bool coir_png_decode(coir_bitmap *bitmap, const char *name, coir_span file, uint32_t *orientation);
bool coir_jpeg_decode(coir_bitmap *bitmap, const char *name, coir_span file, uint32_t *orientation);

uint32_t coir_exif_orientation(coir_span exif);

/* Turns and flips `bitmap`, if `orientation` is 2 to 8. Fails only for want of memory. */
bool coir_exif_orient(coir_bitmap *bitmap, uint32_t orientation);
