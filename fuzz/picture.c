#include "base/memory.h"
#include "codec/bitmap_formats.h"
#include "support/harness.h"

#include <string.h>
#include <zlib.h>

const char fuzz_seeds[] = ".png .jpg";

static void mend_png_checksums(uint8_t *bytes, size_t size)
{
    for (size_t at = 8; at + 12 <= size;) {
        uint32_t length = coir_big_endian(bytes + at, 4);
        if (length > size - at - 12) {
            return;
        }
        uLong sum = crc32(0, bytes + at + 4, length + 4);
        at += length + 8;
        for (int shift = 24; shift >= 0; shift -= 8) {
            bytes[at++] = (uint8_t)(sum >> shift);
        }
    }
}

bool fuzz_read(uint8_t *bytes, size_t size)
{
    if (size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0) {
        mend_png_checksums(bytes, size);
    }
    coir_bitmap bitmap;
    if (!coir_bitmap_decode(&bitmap, "picture", bytes, size)) {
        return false;
    }
    bitmap.pixels[bitmap.width * bitmap.height - 1].a = 0;
    coir_free(bitmap.pixels);
    return true;
}
