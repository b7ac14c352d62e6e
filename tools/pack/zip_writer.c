#include "pack/zip_writer.h"

#include "base/endian.h"
#include "base/error.h"
#include "base/memory.h"

#include <SDL3/SDL_filesystem.h>
#include <zlib.h>

#include <stdio.h>
#include <string.h>

enum {
    VERSION = 20,
    MADE_ON_UNIX = 3 << 8, /* so the attributes hold a mode */
    FLAG_UTF8 = 1 << 11,
    METHOD_STORED = 0,
    METHOD_DEFLATE = 8,
    MAX_FILES = UINT16_MAX - 1,
    ZLIB_HEADER_SIZE = 2,
    ZLIB_TRAILER_SIZE = 4,
};

static const char comment[] = "Made by coir pack";

static void add_number(coir_buffer *buffer, size_t size, uint64_t value)
{
    uint8_t bytes[8];
    coir_little_endian_put(bytes, size, value);
    coir_buffer_add(buffer, bytes, size);
}

static bool cannot_write(const coir_zip_writer *zip)
{
    return coir_fail(COIR_ERROR_FILE, "%s: the file cannot be written (%s)", zip->path, SDL_GetError());
}

static bool write_bytes(coir_zip_writer *zip, const void *bytes, size_t size)
{
    zip->size += size;
    if (zip->size >= UINT32_MAX) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the zip would be over 4 GiB, which is the limit", zip->path);
    }
    return SDL_WriteIO(zip->stream, bytes, size) == size || cannot_write(zip);
}

bool coir_zip_writer_open(coir_zip_writer *zip, const char *path)
{
    *zip = (coir_zip_writer){.path = path};
    (void)snprintf(zip->partial, sizeof zip->partial, "%s" COIR_ZIP_PARTIAL, path);
    zip->stream = SDL_IOFromFile(zip->partial, "wb");
    return zip->stream || cannot_write(zip);
}

/* Web servers and rsync take two files of one size and time to be the same. So the time, in January 2020, follows the content. */
static uint32_t time_of(uint32_t checksum)
{
    uint32_t day = 2 + checksum / 43200 % 28, hour = checksum / 1800 % 24, minute = checksum / 30 % 60;
    return (2020U - 1980) << 25 | 1U << 21 | day << 16 | hour << 11 | minute << 5 | checksum % 30;
}

static bool add_entry(coir_zip_writer *zip, const char *name, const uint8_t *bytes, size_t size, const uint8_t *packed,
                      size_t packed_size, coir_file_mode mode)
{
    uint32_t checksum = (uint32_t)crc32_z(0, bytes, size);
    coir_buffer fields = {0};
    add_number(&fields, 2, VERSION);
    add_number(&fields, 2, FLAG_UTF8);
    add_number(&fields, 2, packed == bytes ? METHOD_STORED : METHOD_DEFLATE);
    add_number(&fields, 4, time_of(checksum));
    add_number(&fields, 4, checksum);
    add_number(&fields, 4, packed_size);
    add_number(&fields, 4, size);
    add_number(&fields, 2, strlen(name));
    add_number(&fields, 2, 0); /* no extra field */

    coir_buffer_add_text(&zip->list, "PK\1\2");
    add_number(&zip->list, 2, MADE_ON_UNIX | VERSION);
    coir_buffer_add(&zip->list, coir_buffer_text(&fields), fields.size);
    add_number(&zip->list, 6, 0); /* no comment, the first disk, and no internal attributes */
    add_number(&zip->list, 4, (uint64_t)mode << 16);
    add_number(&zip->list, 4, zip->size);
    coir_buffer_add_text(&zip->list, name);

    bool written = !fields.failed && write_bytes(zip, "PK\3\4", 4) && write_bytes(zip, fields.bytes, fields.size) &&
                   write_bytes(zip, name, strlen(name)) && write_bytes(zip, packed, packed_size);
    coir_buffer_free(&fields);
    return written;
}

bool coir_zip_writer_add(coir_zip_writer *zip, const char *name, const void *bytes, size_t size, coir_file_mode mode)
{
    if (++zip->count > MAX_FILES) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the zip would have over %d files, which is the limit", zip->path,
                         MAX_FILES);
    }
    uLongf packed_size = compressBound((uLong)size);
    uint8_t *packed = coir_realloc(NULL, packed_size);
    bool added = packed && (compress(packed, &packed_size, bytes, (uLong)size) == Z_OK ||
                            coir_fail(COIR_ERROR_MEMORY, "%s: out of memory to compress it", name));
    if (added) {
        packed_size -= ZLIB_HEADER_SIZE + ZLIB_TRAILER_SIZE;
        added = packed_size < size ? add_entry(zip, name, bytes, size, packed + ZLIB_HEADER_SIZE, packed_size, mode)
                                   : add_entry(zip, name, bytes, size, bytes, size, mode);
    }
    coir_free(packed);
    return added;
}

static bool write_list(coir_zip_writer *zip)
{
    uint32_t list_size = zip->list.size;
    coir_buffer_add_text(&zip->list, "PK\5\6");
    add_number(&zip->list, 4, 0); /* all is on the first disk */
    add_number(&zip->list, 2, zip->count);
    add_number(&zip->list, 2, zip->count);
    add_number(&zip->list, 4, list_size);
    add_number(&zip->list, 4, zip->size);
    add_number(&zip->list, 2, strlen(comment));
    coir_buffer_add_text(&zip->list, comment);
    return !zip->list.failed && write_bytes(zip, zip->list.bytes, zip->list.size) &&
           (SDL_FlushIO(zip->stream) || cannot_write(zip));
}

bool coir_zip_writer_close(coir_zip_writer *zip, bool whole)
{
    whole = whole && write_list(zip);
    bool closed = SDL_CloseIO(zip->stream);
    whole = whole && ((closed && SDL_RenamePath(zip->partial, zip->path)) || cannot_write(zip));
    if (!whole) {
        SDL_RemovePath(zip->partial);
    }
    coir_buffer_free(&zip->list);
    return whole;
}

bool coir_zip_writer_made(const char *path)
{
    char start[4], end[sizeof comment - 1];
    SDL_IOStream *stream = SDL_IOFromFile(path, "rb");
    bool made = stream && SDL_ReadIO(stream, start, sizeof start) == sizeof start && memcmp(start, "PK\3\4", 4) == 0 &&
                SDL_SeekIO(stream, -(Sint64)sizeof end, SDL_IO_SEEK_END) >= 0 &&
                SDL_ReadIO(stream, end, sizeof end) == sizeof end && memcmp(end, comment, sizeof end) == 0;
    if (stream) {
        SDL_CloseIO(stream);
    }
    return made;
}
