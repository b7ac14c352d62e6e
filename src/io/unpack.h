/* Base64 and compression, as they turn up inside other files.
 *
 * Memory grows with what really comes out, and never past the size that is allowed, so neither a
 * huge declared size nor a bomb costs more than that. `name` only begins the message of a failure,
 * and may hold a place too, as in "level.tmx: line 12". A failure leaves `out` alone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Free `bytes` with coir_free. It is never null, and a zero byte follows the last. */
typedef struct coir_unpacked {
    uint8_t *bytes;
    size_t size;
} coir_unpacked;

typedef enum coir_packing {
    COIR_PACKING_DEFLATE, /* with no header, as in a zip */
    COIR_PACKING_ZLIB,    /* this and the next each take either header, as in Tiled and Cocos2d-x */
    COIR_PACKING_GZIP,
    COIR_PACKING_ZSTD,
} coir_packing;

/* White space may come anywhere, and the padding may be left out. */
bool coir_base64_decode(coir_unpacked *out, const char *name, const char *text, size_t length);

/* For data whose size was declared. Any other size is COIR_ERROR_FORMAT. The caller limits `expected`. */
bool coir_unpack_exactly(coir_unpacked *out, const char *name, coir_packing packing, const uint8_t *bytes, size_t size,
                         size_t expected);

/* For data of unknown size. More than `limit` bytes is COIR_ERROR_LIMIT. */
bool coir_unpack_at_most(coir_unpacked *out, const char *name, coir_packing packing, const uint8_t *bytes, size_t size,
                         size_t limit);

/* For a z_stream's `zalloc` and `zfree`, so that zlib's memory comes from the allocator too. */
void *coir_zlib_alloc(void *user, unsigned count, unsigned size);
void coir_zlib_free(void *user, void *block);
