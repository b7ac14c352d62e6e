#define ZLIB_CONST

#include "replay/reader.h"

#include "base/endian.h"
#include "base/error.h"
#include "base/memory.h"
#include "io/unpack.h"
#include "replay/blocks.h"

#include <string.h>
#include <zlib.h>

enum {
    MAX_EXPANSION = 1032 /* that deflate is capable of */
};

bool coir_reader_refuse(coir_reader *reader, const char *cause)
{
    reader->failed = true;
    return coir_fail(COIR_ERROR_FORMAT, "%s: at byte %zu: the recording is damaged: %s", reader->name, reader->block_at,
                     cause);
}

static bool out_of_memory(coir_reader *reader)
{
    reader->failed = true;
    return coir_fail(COIR_ERROR_MEMORY, "%s: out of memory for the recording", reader->name);
}

static bool reserve(coir_reader *reader, size_t size)
{
    if (size > COIR_BLOCK_MAX_SIZE) {
        return coir_reader_refuse(reader, "a block is over 68 MiB");
    }
    return COIR_RESERVE(reader->block, reader->capacity, size + 1) || out_of_memory(reader);
}

/* The open block, which is the last in the file if the game crashed or was killed. */
static bool gather_pieces(coir_reader *reader, coir_blob rest)
{
    if (!reserve(reader, rest.size)) {
        return false;
    }
    reader->cut = true;
    reader->left = (coir_blob){reader->block, 0};
    uint32_t sum = reader->header_sum;
    while (rest.size > 0 && rest.bytes[0] > 0 && rest.size >= 1U + rest.bytes[0] + COIR_PIECE_SUM_SIZE) {
        uint32_t size = rest.bytes[0], whole = 1 + size + COIR_PIECE_SUM_SIZE;
        sum = (uint32_t)crc32(sum, rest.bytes, 1 + size);
        if ((sum & 0xffff) != coir_little_endian(rest.bytes + 1 + size, COIR_PIECE_SUM_SIZE)) {
            reader->block_at = (size_t)(rest.bytes - reader->file.bytes);
            return coir_reader_refuse(reader, "a checksum does not match");
        }
        memcpy(reader->block + reader->left.size, rest.bytes + 1, size);
        reader->left.size += size;
        rest = (coir_blob){rest.bytes + whole, rest.size - whole};
    }
    return true;
}

/* For a truncated block, this gives as much as there is. */
static bool unpack(coir_reader *reader, coir_blob packed, uint32_t size)
{
    z_stream zlib = {.next_in = packed.bytes,
                     .avail_in = (uInt)packed.size,
                     .next_out = reader->block,
                     .avail_out = size,
                     .zalloc = coir_zlib_alloc,
                     .zfree = coir_zlib_free};
    if (inflateInit2(&zlib, -MAX_WBITS) != Z_OK) {
        return out_of_memory(reader);
    }
    int result = inflate(&zlib, Z_FINISH);
    inflateEnd(&zlib);
    reader->left = (coir_blob){reader->block, size - zlib.avail_out};
    if (result == Z_MEM_ERROR) {
        return out_of_memory(reader);
    }
    return (reader->cut ? result == Z_BUF_ERROR : result == Z_STREAM_END && zlib.avail_out == 0) ||
           coir_reader_refuse(reader, "a block cannot be unpacked");
}

static bool read_block(coir_reader *reader)
{
    reader->block_at = reader->next_block_at;
    const uint8_t *header = reader->file.bytes + reader->block_at;
    size_t left = reader->file.size - reader->block_at;
    if (left < COIR_BLOCK_HEADER_SIZE) {
        reader->cut = true;
        return true;
    }
    reader->header_sum = (uint32_t)crc32(reader->header_sum, header, COIR_BLOCK_HEADER_SUM_AT);
    if (reader->header_sum != coir_little_endian(header + COIR_BLOCK_HEADER_SUM_AT, 4)) {
        return coir_reader_refuse(reader, "a checksum does not match");
    }

    uint32_t packed_size = (uint32_t)coir_little_endian(header + COIR_BLOCK_PACKED_SIZE_AT, 4);
    uint32_t size = (uint32_t)coir_little_endian(header + COIR_BLOCK_SIZE_AT, 4);
    coir_blob packed = {header + COIR_BLOCK_HEADER_SIZE, left - COIR_BLOCK_HEADER_SIZE};
    if (packed_size == 0) {
        return gather_pieces(reader, packed);
    }
    reader->cut = packed_size > packed.size;
    if (!reader->cut) {
        packed.size = packed_size;
        reader->next_block_at += COIR_BLOCK_HEADER_SIZE + packed.size;
        if (crc32(0, packed.bytes, packed_size) != coir_little_endian(header + COIR_BLOCK_CONTENT_SUM_AT, 4)) {
            return coir_reader_refuse(reader, "a checksum does not match");
        }
    }
    if (size / MAX_EXPANSION > packed_size) {
        return coir_reader_refuse(reader, "a block cannot be unpacked");
    }
    return reserve(reader, size) && unpack(reader, packed, size);
}

bool coir_reader_next(coir_reader *reader, coir_record *record)
{
    while (reader->left.size == 0) {
        if (reader->cut || !read_block(reader)) {
            return false;
        }
    }
    coir_decoded result = coir_record_decode(&reader->memory, &reader->left, record);
    if (result == COIR_DECODED_SHORT && reader->cut) {
        reader->left.size = 0;
        return false;
    }
    return result == COIR_DECODED || coir_reader_refuse(reader, "a record makes no sense");
}

bool coir_reader_open(coir_reader *reader, const char *name, coir_blob file)
{
    *reader = (coir_reader){.name = name, .file = file, .next_block_at = COIR_RECORDING_HEADER_SIZE};
    if (file.size < COIR_RECORDING_HEADER_SIZE) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: the file is empty, or too short to be a recording", name);
    }
    if (memcmp(file.bytes, COIR_RECORDING_MAGIC, COIR_RECORDING_VERSION_AT) != 0) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: at byte 0: the file is damaged, or is not a recording", name);
    }
    uint32_t version = (uint32_t)coir_little_endian(file.bytes + COIR_RECORDING_VERSION_AT, 4);
    if (version > COIR_RECORDING_VERSION) {
        return coir_fail(COIR_ERROR_UNSUPPORTED,
                         "%s: the recording is from a newer version of Coir: its format is %u, and this one reads up to %d",
                         name, (unsigned)version, COIR_RECORDING_VERSION);
    }
    reader->version = version;
    reader->header_sum = (uint32_t)crc32(0, file.bytes, COIR_RECORDING_HEADER_SIZE);
    return version > 0 || coir_reader_refuse(reader, "its version is 0");
}

void coir_reader_open_tape(coir_reader *reader, const char *name, coir_blob tape)
{
    *reader = (coir_reader){.name = name, .file = tape, .version = COIR_RECORDING_VERSION, .left = tape, .cut = true};
}

void coir_reader_free(coir_reader *reader)
{
    coir_free(reader->block);
    reader->block = NULL;
}
