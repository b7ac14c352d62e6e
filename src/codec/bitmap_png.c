/* PNG: checking a file before it is decoded, and writing one. */
#include "base/memory.h"
#include "codec/bitmap_formats.h"
#include "io/unpack.h"

#include <string.h>
#include <zlib.h>

enum {
    CHUNK_FRAME = 12, /* a length, a type and a checksum */
    HEADER_SIZE = 13,
    PALETTE_SIZE = 3 * 256,
    SURPLUS_ALLOWED = 1 << 16, /* some encoders leave a little data after the last row */
};

typedef enum color_type {
    GREY = 0,
    RGB = 2,
    INDEXED = 3,
    GREY_ALPHA = 4,
    RGBA = 6,
} color_type;

static const uint8_t signature[8] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

/* The chunks that decide the pixels. `data` joins the IDAT chunks, and is allocated. */
typedef struct png_chunks {
    coir_span header, palette, transparency, exif;
    uint8_t *data;
    size_t data_size;
    size_t data_at; /* where the first of them is in the file, for messages */
} png_chunks;

typedef struct png_header {
    uint32_t width, height, depth, channels;
    color_type color;
    bool interlaced;
} png_header;

static z_stream zlib_stream(void)
{
    return (z_stream){.zalloc = coir_zlib_alloc, .zfree = coir_zlib_free};
}

static bool keep_chunk(png_chunks *chunks, const char *name, size_t at, const uint8_t *type, coir_span body)
{
    if (memcmp(type, "IDAT", 4) == 0) {
        chunks->data_at = chunks->data_at ? chunks->data_at : at;
        memcpy(chunks->data + chunks->data_size, body.bytes, body.size);
        chunks->data_size += body.size;
    } else if (memcmp(type, "IHDR", 4) == 0 && !chunks->header.bytes) {
        chunks->header = body;
    } else if (memcmp(type, "PLTE", 4) == 0) {
        chunks->palette = body;
    } else if (memcmp(type, "tRNS", 4) == 0) {
        chunks->transparency = body;
    } else if (memcmp(type, "eXIf", 4) == 0) {
        chunks->exif = body;
    } else if (memcmp(type, "CgBI", 4) == 0) {
        return coir_fail(COIR_ERROR_UNSUPPORTED,
                         "%s: Xcode has rewritten this PNG in Apple's own form; turn off \"Compress PNG Files\"", name);
    } else if (type[0] < 'a') {
        /* A capital marks a chunk that a reader may not skip. */
        return coir_bitmap_damaged(name, at, "it has a part that does not belong in a PNG");
    }
    return true;
}

static bool read_chunks(png_chunks *chunks, const char *name, coir_span file)
{
    if (file.size >= sizeof signature && memcmp(file.bytes, signature, sizeof signature) != 0) {
        return coir_bitmap_damaged(name, 4, "its line endings were changed, as if it were text");
    }
    for (size_t at = sizeof signature; at + CHUNK_FRAME <= file.size;) {
        const uint8_t *type = file.bytes + at + 4;
        coir_span body = {type + 4, coir_big_endian(file.bytes + at, 4)};
        if (body.size > file.size - at - CHUNK_FRAME) {
            break;
        }
        if (crc32(0, type, (uInt)body.size + 4) != coir_big_endian(body.bytes + body.size, 4)) {
            return coir_bitmap_damaged(name, at, "a checksum does not match");
        }
        if (memcmp(type, "IEND", 4) == 0) {
            return true;
        }
        if (!keep_chunk(chunks, name, at, type, body)) {
            return false;
        }
        at += CHUNK_FRAME + body.size;
    }
    return coir_bitmap_cut_short(name, file.size);
}

static bool read_header(png_header *header, const char *name, const png_chunks *chunks)
{
    /* `depths` has a bit for each depth that the colour type allows. */
    static const struct {
        uint32_t channels, depths;
    } types[] = {
        [GREY] = {1, 1 | 2 | 4 | 8 | 16}, [RGB] = {3, 8 | 16},  [INDEXED] = {1, 1 | 2 | 4 | 8},
        [GREY_ALPHA] = {2, 8 | 16},       [RGBA] = {4, 8 | 16},
    };
    if (chunks->header.size != HEADER_SIZE) {
        return coir_bitmap_damaged(name, sizeof signature, "it has no header");
    }
    const uint8_t *bytes = chunks->header.bytes;
    uint32_t depth = bytes[8], color = bytes[9];
    if (color > RGBA || (depth & (depth - 1)) != 0 || (depth & types[color].depths) == 0 || bytes[12] > 1) {
        return coir_bitmap_damaged(name, sizeof signature, "its header names no known kind of pixel");
    }
    *header = (png_header){.width = coir_big_endian(bytes, 4),
                           .height = coir_big_endian(bytes + 4, 4),
                           .depth = depth,
                           .channels = types[color].channels,
                           .color = (color_type)color,
                           .interlaced = bytes[12] == 1};
    return coir_bitmap_check_size(name, sizeof signature, header->width, header->height);
}

/* The bytes in the rows of a pass, which takes every `step_x`th pixel from `x`, and likewise down. */
static size_t pass_size(const png_header *header, uint32_t x, uint32_t y, uint32_t step_x, uint32_t step_y)
{
    size_t columns = (header->width + step_x - 1 - x) / step_x;
    size_t rows = (header->height + step_y - 1 - y) / step_y;
    return columns == 0 ? 0 : rows * (1 + (columns * header->channels * header->depth + 7) / 8);
}

static size_t inflated_size(const png_header *header)
{
    if (!header->interlaced) {
        return pass_size(header, 0, 0, 1, 1);
    }
    size_t size = pass_size(header, 0, 0, 8, 8);
    for (uint32_t step = 8; step > 1; step /= 2) {
        size += pass_size(header, step / 2, 0, step, step) + pass_size(header, 0, step / 2, step / 2, step);
    }
    return size;
}

/* Inflates into a small buffer and only counts, so a lying header or a bomb costs no memory. */
static bool check_data(const char *name, const png_chunks *chunks, size_t expected)
{
    z_stream stream = zlib_stream();
    stream.next_in = chunks->data;
    stream.avail_in = (uInt)chunks->data_size;
    int status = inflateInit(&stream);
    while (status == Z_OK && stream.total_out <= expected + SURPLUS_ALLOWED) {
        uint8_t discarded[16384];
        stream.next_out = discarded;
        stream.avail_out = sizeof discarded;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    size_t found = stream.total_out;
    inflateEnd(&stream);

    if (status == Z_MEM_ERROR) {
        return coir_bitmap_out_of_memory(name);
    }
    if (found > expected + SURPLUS_ALLOWED) {
        return coir_bitmap_damaged(name, chunks->data_at, "it holds far more pixels than its size says");
    }
    if (status != Z_STREAM_END) {
        return coir_bitmap_damaged(name, chunks->data_at, "its pixels cannot be decompressed");
    }
    return found >= expected || coir_bitmap_damaged(name, chunks->data_at, "it holds fewer pixels than its size says");
}

static void put_big_endian(uint8_t *out, size_t value)
{
    for (int i = 0; i < 4; i++) {
        out[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

static uint8_t *put_chunk(uint8_t *out, const char type[4], coir_span body)
{
    put_big_endian(out, body.size);
    memcpy(out + 4, type, 4);
    if (body.size > 0) {
        memcpy(out + 8, body.bytes, body.size);
    }
    put_big_endian(out + 8 + body.size, crc32(0, out + 4, (uInt)body.size + 4));
    return out + CHUNK_FRAME + body.size;
}

/* Lays `chunks` out as a file, or returns null for want of memory. */
static uint8_t *assemble(const png_chunks *chunks, size_t *size)
{
    uint8_t *file = coir_realloc(NULL, sizeof signature + (size_t)5 * CHUNK_FRAME + HEADER_SIZE + chunks->palette.size +
                                           chunks->transparency.size + chunks->data_size);
    if (!file) {
        return NULL;
    }
    memcpy(file, signature, sizeof signature);
    uint8_t *out = put_chunk(file + sizeof signature, "IHDR", chunks->header);
    if (chunks->palette.size > 0) {
        out = put_chunk(out, "PLTE", chunks->palette);
    }
    if (chunks->transparency.size > 0) {
        out = put_chunk(out, "tRNS", chunks->transparency);
    }
    out = put_chunk(out, "IDAT", (coir_span){chunks->data, chunks->data_size});
    out = put_chunk(out, "IEND", (coir_span){0});
    *size = (size_t)(out - file);
    return file;
}

/* stb gets a tidied copy. It would take a colour past a short palette from uninitialised
 * memory, and refuse a stray transparency chunk that viewers ignore. */
static bool decode_tidied(coir_bitmap *bitmap, const char *name, const png_header *header, png_chunks chunks)
{
    uint8_t palette[PALETTE_SIZE] = {0};
    if (header->color == INDEXED) {
        if (chunks.palette.size == 0 || chunks.palette.size > PALETTE_SIZE) {
            return coir_bitmap_damaged(name, chunks.data_at, "its palette is missing or too long");
        }
        memcpy(palette, chunks.palette.bytes, chunks.palette.size);
        chunks.palette = (coir_span){palette, sizeof palette};
        chunks.transparency.size = chunks.transparency.size < 256 ? chunks.transparency.size : 256;
    } else {
        bool keyed = header->color <= RGB && chunks.transparency.size == (size_t)2 * header->channels;
        chunks.palette.size = 0;
        chunks.transparency.size = keyed ? chunks.transparency.size : 0;
    }

    size_t size = 0;
    uint8_t *file = assemble(&chunks, &size);
    if (!file) {
        return coir_bitmap_out_of_memory(name);
    }
    bool decoded = coir_stb_decode(bitmap, name, (coir_span){file, size}, header->depth == 16);
    coir_free(file);
    return decoded;
}

bool coir_png_decode(coir_bitmap *bitmap, const char *name, coir_span file, coir_span *exif)
{
    png_chunks chunks = {.data = coir_realloc(NULL, file.size)};
    if (!chunks.data) {
        return coir_bitmap_out_of_memory(name);
    }
    png_header header = {0};
    bool decoded = read_chunks(&chunks, name, file) && read_header(&header, name, &chunks) &&
                   check_data(name, &chunks, inflated_size(&header)) && decode_tidied(bitmap, name, &header, chunks);
    coir_free(chunks.data);
    *exif = chunks.exif;
    return decoded;
}

/* Each row is stored as its difference from the row above, which suits what games draw. */
static void deflate_rows(z_stream *stream, const coir_bitmap *bitmap, uint8_t *row)
{
    const uint8_t filter_up = 2;
    size_t pitch = (size_t)bitmap->width * sizeof *bitmap->pixels;
    const uint8_t *channels = (const uint8_t *)bitmap->pixels;
    for (int y = 0; y < bitmap->height; y++) {
        size_t start = (size_t)y * pitch;
        row[0] = filter_up;
        for (size_t i = 0; i < pitch; i++) {
            row[1 + i] = (uint8_t)(channels[start + i] - (y > 0 ? channels[start + i - pitch] : 0));
        }
        stream->next_in = row;
        stream->avail_in = (uInt)pitch + 1;
        deflate(stream, y + 1 < bitmap->height ? Z_NO_FLUSH : Z_FINISH);
    }
}

static bool compress_pixels(png_chunks *chunks, const coir_bitmap *bitmap)
{
    z_stream stream = zlib_stream();
    if (deflateInit(&stream, Z_DEFAULT_COMPRESSION) != Z_OK) {
        return false;
    }

    /* With room for the worst case, deflating cannot fail. */
    size_t row_size = 1 + (size_t)bitmap->width * sizeof *bitmap->pixels;
    stream.avail_out = (uInt)deflateBound(&stream, (uLong)(row_size * (size_t)bitmap->height));
    uint8_t *row = coir_realloc(NULL, row_size);
    chunks->data = row ? coir_realloc(NULL, stream.avail_out) : NULL;
    if (chunks->data) {
        stream.next_out = chunks->data;
        deflate_rows(&stream, bitmap, row);
        chunks->data_size = stream.total_out;
    }
    coir_free(row);
    deflateEnd(&stream);
    return chunks->data != NULL;
}

bool coir_bitmap_encode_png(const coir_bitmap *bitmap, uint8_t **bytes, size_t *size)
{
    if (bitmap->width < 1 || bitmap->width > COIR_BITMAP_MAX_SIDE || bitmap->height < 1 ||
        bitmap->height > COIR_BITMAP_MAX_SIDE) {
        return coir_fail(COIR_ERROR_ARGUMENT, "cannot save an image of %d x %d pixels: a side must be 1 to %d",
                         bitmap->width, bitmap->height, COIR_BITMAP_MAX_SIDE);
    }
    uint8_t header[HEADER_SIZE] = {[8] = 8, [9] = RGBA};
    put_big_endian(header, (size_t)bitmap->width);
    put_big_endian(header + 4, (size_t)bitmap->height);

    png_chunks chunks = {.header = {header, sizeof header}};
    uint8_t *file = compress_pixels(&chunks, bitmap) ? assemble(&chunks, size) : NULL;
    coir_free(chunks.data);
    if (!file) {
        return false;
    }
    *bytes = file;
    return true;
}
