#include "replay/writer.h"

#include "base/endian.h"
#include "base/error.h"
#include "base/memory.h"
#include "io/files.h"
#include "io/unpack.h"
#include "replay/blocks.h"
#include "replay/file.h"

#include <errno.h>
#include <string.h>

enum {
    LEVEL = 3,                   /* of compression; higher ones take twice as long, for a few bytes in a hundred */
    FULL_BLOCK = 16 << 10,       /* larger ones gain little, and would take longer than a frame can spare */
    INITIAL_CAPACITY = 20 << 10, /* so that steady play allocates nothing */
};

/* ---- The file ---- */

static void fail_writer(coir_writer *writer, coir_error code, const char *cause)
{
    coir_report(writer->optional ? COIR_LOG_WARNING : COIR_LOG_ERROR, writer->optional ? COIR_ERROR_NONE : code,
                "%s: the recording cannot be written (%s)", writer->path, cause);
    writer->failed = true;
    coir_mapping_close(&writer->mapping);
    if (writer->file) {
        fclose(writer->file);
        writer->file = NULL;
    }
}

static void check_written(coir_writer *writer, bool written)
{
    if (!written) {
        fail_writer(writer, COIR_ERROR_FILE, errno == EBUSY ? "another game is recording to it" : strerror(errno));
    }
}

/* ---- Blocks ---- */

/* Returns the header's own checksum. */
static uint32_t put_header(uint8_t *header, uint32_t sum_before, uint32_t packed_size, uint32_t size)
{
    coir_little_endian_put(header + COIR_BLOCK_PACKED_SIZE_AT, 4, packed_size);
    coir_little_endian_put(header + COIR_BLOCK_SIZE_AT, 4, size);
    coir_little_endian_put(header + COIR_BLOCK_CONTENT_SUM_AT, 4, crc32(0, header + COIR_BLOCK_HEADER_SIZE, packed_size));
    uint32_t sum = (uint32_t)crc32(sum_before, header, COIR_BLOCK_HEADER_SUM_AT);
    coir_little_endian_put(header + COIR_BLOCK_HEADER_SUM_AT, 4, sum);
    return sum;
}

/* Room for `size` bytes at the worst compression, between two headers and before a zero. */
static bool reserve_packed(coir_writer *writer, uint32_t size)
{
    return COIR_RESERVE(writer->packed, writer->packed_capacity,
                        deflateBound(&writer->zlib, size) + 2 * (size_t)COIR_BLOCK_HEADER_SIZE + 1);
}

/* Returns the size of the compressed records, which it puts after the room for a header. */
static uint32_t pack(coir_writer *writer)
{
    z_stream *zlib = &writer->zlib;
    deflateReset(zlib);
    zlib->next_in = writer->records;
    zlib->avail_in = writer->size;
    zlib->next_out = writer->packed + COIR_BLOCK_HEADER_SIZE;
    zlib->avail_out = writer->packed_capacity - COIR_BLOCK_HEADER_SIZE;
    deflate(zlib, Z_FINISH);
    return (uint32_t)zlib->total_out;
}

static void seal(coir_writer *writer, bool last)
{
    if (!reserve_packed(writer, writer->size)) {
        fail_writer(writer, COIR_ERROR_MEMORY, "out of memory");
        return;
    }
    uint32_t packed_size = pack(writer), size = COIR_BLOCK_HEADER_SIZE + packed_size, at = writer->block_at;
    if (at + size > (writer->optional ? (uint32_t)COIR_MAX_OPTIONAL_SIZE : COIR_MAX_FILE_SIZE) - 2 * INITIAL_CAPACITY) {
        fail_writer(writer, COIR_ERROR_LIMIT, writer->optional ? "it has reached 64 MiB" : "it has reached 1 GiB");
        return;
    }
    writer->header_sum = put_header(writer->packed, writer->header_sum, packed_size, writer->size);
    writer->block_at += size;
    writer->size = writer->flushed = 0;
    if (!last) {
        writer->piece_sum = put_header(writer->packed + size, writer->header_sum, 0, 0);
        size += COIR_BLOCK_HEADER_SIZE;
    }

    coir_mapping_close(&writer->mapping);
    writer->unmapped = false;
    writer->piece_at = at + size;

    /* If the process dies before the file is truncated, this zero keeps a reader from the old pieces after it. */
    writer->packed[size] = 0;
    FILE *file = writer->file;
    check_written(writer, fseek(file, (long)at, SEEK_SET) == 0 && fwrite(writer->packed, size + 1, 1, file) == 1 &&
                              fseek(file, -1, SEEK_CUR) == 0 && coir_recording_file_truncate(file, at + size));
}

static void write_piece(coir_writer *writer, const uint8_t *piece, uint32_t size)
{
    uint32_t at = writer->piece_at;
    writer->piece_at += size;
    if (writer->unmapped || !coir_mapping_reserve(&writer->mapping, writer->file, at, size)) {
        FILE *file = writer->file;
        bool placed = writer->unmapped || fseek(file, (long)at, SEEK_SET) == 0;
        writer->unmapped = true;
        check_written(writer,
                      placed && fwrite(piece, size, 1, file) == 1 && (writer->flushed < writer->size || fflush(file) == 0));
    } else if (!coir_mapping_store(&writer->mapping, at, piece, size)) {
        fail_writer(writer, COIR_ERROR_FILE, "another program has truncated it, or the disk is full");
    }
}

void coir_writer_flush(coir_writer *writer)
{
    /* So much would not fit the file's buffer, and sealing over it later could be left half done by a crash. */
    if (writer->file && writer->begun && writer->size > INITIAL_CAPACITY) {
        seal(writer, false);
    }
    while (writer->file && writer->begun && writer->flushed < writer->size) {
        uint8_t piece[1 + COIR_PIECE_MAX_SIZE + COIR_PIECE_SUM_SIZE];
        uint32_t left = writer->size - writer->flushed, size = left < COIR_PIECE_MAX_SIZE ? left : COIR_PIECE_MAX_SIZE;
        piece[0] = (uint8_t)size;
        memcpy(piece + 1, writer->records + writer->flushed, size);
        writer->flushed += size;
        writer->piece_sum = (uint32_t)crc32(writer->piece_sum, piece, 1 + size);
        coir_little_endian_put(piece + 1 + size, COIR_PIECE_SUM_SIZE, writer->piece_sum);
        write_piece(writer, piece, 1 + size + COIR_PIECE_SUM_SIZE);
    }
}

/* ---- Opening and closing ---- */

bool coir_writer_open(coir_writer *writer, const char *path)
{
    writer->zlib = (z_stream){.zalloc = coir_zlib_alloc, .zfree = coir_zlib_free};
    writer->path = coir_string_copy(path);
    if (!writer->path || deflateInit2(&writer->zlib, LEVEL, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK ||
        !COIR_RESERVE(writer->records, writer->capacity, (size_t)INITIAL_CAPACITY) ||
        !reserve_packed(writer, INITIAL_CAPACITY)) {
        return coir_fail(COIR_ERROR_MEMORY, "%s: out of memory for the recording", path);
    }

    FILE *file = writer->file = coir_recording_file_open(path);
    check_written(writer, file && setvbuf(file, writer->buffer, _IOFBF, sizeof writer->buffer) == 0 &&
                              fseek(file, 0, SEEK_END) == 0);
    writer->replaces = writer->file && ftell(file) > 0;
    return !writer->failed;
}

void coir_writer_begin(coir_writer *writer)
{
    if (!writer->file || writer->begun) {
        return;
    }
    uint8_t header[COIR_RECORDING_HEADER_SIZE] = COIR_RECORDING_MAGIC;
    coir_little_endian_put(header + COIR_RECORDING_VERSION_AT, 4, COIR_RECORDING_VERSION);
    writer->header_sum = (uint32_t)crc32(0, header, sizeof header);
    writer->block_at = sizeof header;
    writer->begun = true;
    check_written(writer, fseek(writer->file, 0, SEEK_SET) == 0 && fwrite(header, sizeof header, 1, writer->file) == 1);
    if (writer->file) {
        seal(writer, false);
    }
}

void coir_writer_add(coir_writer *writer, const coir_record *record)
{
    if (writer->file && writer->begun && writer->size >= FULL_BLOCK) {
        seal(writer, false);
    }
    if (!writer->file) {
        return;
    }
    size_t room = writer->size + coir_record_room(record);
    if (room > COIR_BLOCK_MAX_SIZE) {
        fail_writer(writer, COIR_ERROR_LIMIT, "the game's arguments, and what its `start` reads, are over 68 MiB");
    } else if (!COIR_RESERVE(writer->records, writer->capacity, room)) {
        fail_writer(writer, COIR_ERROR_MEMORY, "out of memory");
    } else {
        writer->size += (uint32_t)coir_record_encode(&writer->memory, record, writer->records + writer->size);
    }
}

void coir_writer_finish(coir_writer *writer)
{
    coir_writer_add(writer, &(coir_record){.kind = COIR_RECORD_END});
    if (writer->file && writer->begun) {
        seal(writer, true);
    }
    FILE *file = writer->file;
    writer->file = NULL;
    check_written(writer, !file || fclose(file) == 0);
}

void coir_writer_free(coir_writer *writer)
{
    coir_mapping_close(&writer->mapping);
    if (writer->file) {
        fclose(writer->file);
    }
    deflateEnd(&writer->zlib);
    coir_free(writer->packed);
    coir_free(writer->records);
    coir_free(writer->path);
}
