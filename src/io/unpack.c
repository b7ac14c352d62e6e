#include "io/unpack.h"

#include "base/error.h"
#include "base/memory.h"

#include <limits.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static bool out_of_memory(const char *name)
{
    return coir_fail(COIR_ERROR_MEMORY, "%s: out of memory for unpacking the data", name);
}

/* ---- Base64 ---- */

static int base64_digit(char c)
{
    if (c >= 'A' && c <= 'Z') {
        return c - 'A';
    }
    if (c >= 'a' && c <= 'z') {
        return c - 'a' + 26;
    }
    if (c >= '0' && c <= '9') {
        return c - '0' + 52;
    }
    if (c == '+') {
        return 62;
    }
    return c == '/' ? 63 : -1;
}

static bool read_base64(coir_unpacked *out, const char *name, const char *text, size_t length)
{
    uint32_t bits = 0;
    int bit_count = 0;
    bool padded = false;
    for (size_t i = 0; i < length; i++) {
        int digit = base64_digit(text[i]);
        if (digit >= 0 && !padded) {
            bits = bits << 6 | (uint32_t)digit;
            bit_count += 6;
            if (bit_count >= 8) {
                bit_count -= 8;
                out->bytes[out->size++] = (uint8_t)(bits >> bit_count);
            }
        } else if (text[i] == '=') {
            padded = true;
        } else if (text[i] != ' ' && (text[i] < '\t' || text[i] > '\r')) {
            return coir_fail(COIR_ERROR_FORMAT, "%s: character %zu of the base64 data %s", name, i + 1,
                             digit < 0 ? "is not one that base64 uses" : "comes after its padding");
        }
    }
    return bit_count < 6 || coir_fail(COIR_ERROR_FORMAT, "%s: the base64 data is cut short", name);
}

bool coir_base64_decode(coir_unpacked *out, const char *name, const char *text, size_t length)
{
    coir_unpacked decoded = {.bytes = coir_alloc(length / 4 * 3 + 3)};
    if (!decoded.bytes) {
        return out_of_memory(name);
    }
    if (!read_base64(&decoded, name, text, length)) {
        coir_free(decoded.bytes);
        return false;
    }
    *out = decoded;
    return true;
}

/* ---- Compression ---- */

static const char *const packing_names[] = {"deflate", "zlib", "gzip", "zstd"};

typedef struct unpacker {
    const char *name;
    coir_packing packing;
    coir_unpacked out;
    size_t capacity;
    size_t limit;
    bool exact;
} unpacker;

static bool within_limit(const unpacker *u)
{
    if (u->out.size <= u->limit) {
        return true;
    }
    const char *packing = packing_names[u->packing];
    if (u->exact) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: the %s data is longer than the %zu bytes that were declared", u->name,
                         packing, u->limit);
    }
    return coir_fail(COIR_ERROR_LIMIT, "%s: the %s data unpacks to more than %zu bytes, which is the limit", u->name,
                     packing, u->limit);
}

/* Leaves at least one byte free. The byte past the limit is what shows that the data goes on. */
static bool make_room(unpacker *u)
{
    if (u->out.size < u->capacity) {
        return true;
    }
    if (!within_limit(u)) {
        return false;
    }
    size_t more = u->capacity ? u->capacity : 16384;
    size_t capacity = more < u->limit - u->capacity ? u->capacity + more : u->limit + 1;
    uint8_t *bytes = coir_realloc(u->out.bytes, capacity);
    if (!bytes) {
        return out_of_memory(u->name);
    }
    u->out.bytes = bytes;
    u->capacity = capacity;
    return true;
}

static bool cut_short(const unpacker *u)
{
    return coir_fail(COIR_ERROR_FORMAT, "%s: the %s data is cut short", u->name, packing_names[u->packing]);
}

static bool damaged(const unpacker *u, const char *cause)
{
    return coir_fail(COIR_ERROR_FORMAT, "%s: the %s data is damaged: %s", u->name, packing_names[u->packing], cause);
}

void *coir_zlib_alloc(void *user, unsigned count, unsigned size)
{
    (void)user;
    return coir_realloc(NULL, (size_t)count * size);
}

void coir_zlib_free(void *user, void *block)
{
    (void)user;
    coir_free(block);
}

static uInt zlib_count(size_t size)
{
    return size < UINT_MAX ? (uInt)size : UINT_MAX;
}

static bool run_zlib(unpacker *u, z_stream *stream, const uint8_t *end)
{
    int status = Z_OK;
    while (status == Z_OK) {
        if (!make_room(u)) {
            return false;
        }
        stream->avail_in = zlib_count((size_t)(end - stream->next_in));
        stream->next_out = u->out.bytes + u->out.size;
        stream->avail_out = zlib_count(u->capacity - u->out.size);
        status = inflate(stream, Z_NO_FLUSH);
        u->out.size = (size_t)(stream->next_out - u->out.bytes);
    }
    switch (status) {
    case Z_STREAM_END:
        return true;
    case Z_BUF_ERROR:
        return cut_short(u);
    case Z_MEM_ERROR:
        return out_of_memory(u->name);
    default:
        return damaged(u, stream->msg ? stream->msg : "it needs a dictionary");
    }
}

static bool unpack_zlib(unpacker *u, const uint8_t *bytes, size_t size)
{
    z_stream stream = {.next_in = bytes, .zalloc = coir_zlib_alloc, .zfree = coir_zlib_free};
    if (inflateInit2(&stream, u->packing == COIR_PACKING_DEFLATE ? -MAX_WBITS : MAX_WBITS + 32) != Z_OK) {
        return out_of_memory(u->name);
    }
    bool whole = run_zlib(u, &stream, bytes + size);
    inflateEnd(&stream);
    return whole;
}

static bool run_zstd(unpacker *u, ZSTD_DCtx *context, ZSTD_inBuffer in)
{
    while (make_room(u)) {
        ZSTD_outBuffer out = {u->out.bytes, u->capacity, u->out.size};
        size_t status = ZSTD_decompressStream(context, &out, &in);
        u->out.size = out.pos;
        if (ZSTD_isError(status)) {
            bool starved = ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation;
            return starved ? out_of_memory(u->name) : damaged(u, ZSTD_getErrorName(status));
        }
        if (status == 0) {
            return true;
        }
        if (in.pos == in.size && out.pos < out.size) {
            return cut_short(u);
        }
    }
    return false;
}

static bool unpack_zstd(unpacker *u, const uint8_t *bytes, size_t size)
{
    ZSTD_DCtx *context = ZSTD_createDCtx();
    bool whole = context ? run_zstd(u, context, (ZSTD_inBuffer){bytes, size, 0}) : out_of_memory(u->name);
    ZSTD_freeDCtx(context);
    return whole;
}

static bool unpack(coir_unpacked *out, unpacker u, const uint8_t *bytes, size_t size)
{
    if (size == 0) {
        return cut_short(&u);
    }
    bool whole = (u.packing == COIR_PACKING_ZSTD ? unpack_zstd : unpack_zlib)(&u, bytes, size) && make_room(&u);
    if (whole && u.exact && u.out.size < u.limit) {
        whole = coir_fail(COIR_ERROR_FORMAT, "%s: the %s data has %zu bytes, not the %zu that were declared", u.name,
                          packing_names[u.packing], u.out.size, u.limit);
    }
    if (!whole) {
        coir_free(u.out.bytes);
        return false;
    }
    u.out.bytes[u.out.size] = 0;
    *out = u.out;
    return true;
}

bool coir_unpack_exactly(coir_unpacked *out, const char *name, coir_packing packing, const uint8_t *bytes, size_t size,
                         size_t expected)
{
    return unpack(out, (unpacker){.name = name, .packing = packing, .limit = expected, .exact = true}, bytes, size);
}

bool coir_unpack_at_most(coir_unpacked *out, const char *name, coir_packing packing, const uint8_t *bytes, size_t size,
                         size_t limit)
{
    return unpack(out, (unpacker){.name = name, .packing = packing, .limit = limit}, bytes, size);
}
