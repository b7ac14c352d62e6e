/* What the image formats share.
 *
 * stb_image turns files into pixels, but it trusts them: it skips checksums, invents what is
 * missing, and allocates whatever a header asks for. So each format first proves its file
 * whole, in little memory, and stb sees only those that are. */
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

/* Each also finds the EXIF block of the file, which is empty if it has none. */
bool coir_png_decode(coir_bitmap *bitmap, const char *name, coir_span file, coir_span *exif);
bool coir_jpeg_decode(coir_bitmap *bitmap, const char *name, coir_span file, coir_span *exif);

/* For a file that has been checked. `deep` says that it has 16 bits a channel. */
bool coir_stb_decode(coir_bitmap *bitmap, const char *name, coir_span file, bool deep);

/* Turns and flips `bitmap` as `exif` says. Fails only for want of memory. */
bool coir_exif_orient(coir_bitmap *bitmap, coir_span exif);
