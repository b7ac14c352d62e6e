/* The binary form, version 3: "BMF", the version, then blocks, each a type, a size and its fields.
 * Numbers are little-endian. */
#include "modules/text/bmfont_builder.h"

#include "base/endian.h"

#include <string.h>

enum {
    VERSION = 3,
    FILE_HEADER_SIZE = 4,
    BLOCK_HEADER_SIZE = 5,

    INFO_SIZE = 14,   /* before the face */
    COMMON_SIZE = 11, /* before the four channels, which Glyph Designer's layout lacks */
    GLYPH_SIZE = 20,
    PAIR_SIZE = 10,

    /* The specification's "bit 7" is the lowest bit to AngelCode's tool, and the highest to others. */
    PACKED_BITS = 0x81,
    UNICODE_BITS = 0x42,
};

typedef enum block_type {
    BLOCK_INFO = 1,
    BLOCK_COMMON,
    BLOCK_PAGES,
    BLOCK_CHARS,
    BLOCK_KERNINGS,
} block_type;

static uint32_t unsigned_32(const uint8_t *bytes)
{
    return (uint32_t)coir_little_endian(bytes, 4);
}

static float length_at(const uint8_t *bytes)
{
    return (float)coir_little_endian(bytes, 2);
}

static float offset_at(const uint8_t *bytes)
{
    return length_at(bytes) - (bytes[1] & 0x80 ? 65536.0f : 0);
}

/* Up to a zero, or else to the end of the block. */
static coir_bmfont_text string_at(const uint8_t *bytes, size_t size)
{
    const uint8_t *zero = memchr(bytes, 0, size);
    return (coir_bmfont_text){(const char *)bytes, (const char *)(zero ? zero : bytes + size)};
}

static bool wrong_size(const coir_bmfont_builder *builder, const char *block, size_t size, const char *rule, int bytes)
{
    return coir_bmfont_fail(builder, COIR_ERROR_FORMAT, "the %s block has %lu bytes, and must have %s %d", block,
                            (unsigned long)size, rule, bytes);
}

static bool read_info(coir_bmfont_builder *builder, const uint8_t *block, size_t size)
{
    if (size < INFO_SIZE) {
        return wrong_size(builder, "info", size, "at least", INFO_SIZE);
    }
    coir_bmfont *font = &builder->font;
    font->size = offset_at(block);
    builder->charset = block[2] & UNICODE_BITS ? NULL : coir_bmfont_charset_numbered(block[3]);
    font->padding.top = block[7];
    font->padding.right = block[8];
    font->padding.bottom = block[9];
    font->padding.left = block[10];
    return coir_bmfont_set_face(builder, string_at(block + INFO_SIZE, size - INFO_SIZE));
}

static bool read_common(coir_bmfont_builder *builder, const uint8_t *block, size_t size)
{
    if (size < COMMON_SIZE) {
        return wrong_size(builder, "common", size, "at least", COMMON_SIZE);
    }
    coir_bmfont *font = &builder->font;
    font->base = offset_at(block + 2);
    font->page_width = length_at(block + 4);
    font->page_height = length_at(block + 6);
    font->packed = (block[10] & PACKED_BITS) != 0;
    if (size >= COMMON_SIZE + 4) {
        font->alpha = coir_bmfont_content_of(block[11]);
        font->red = coir_bmfont_content_of(block[12]);
        font->green = coir_bmfont_content_of(block[13]);
        font->blue = coir_bmfont_content_of(block[14]);
    }
    return coir_bmfont_set_line_height(builder, length_at(block));
}

/* The names are meant to be of one length. Some tools pad them to it with zeros, and some don't. */
static bool read_pages(coir_bmfont_builder *builder, const uint8_t *block, size_t size)
{
    uint32_t id = 0;
    for (size_t at = 0; at < size;) {
        coir_bmfont_text file = string_at(block + at, size - at);
        if (file.at < file.end && !coir_bmfont_add_page(builder, id++, file)) {
            return false;
        }
        at += (size_t)(file.end - file.at) + 1;
    }
    return true;
}

static bool read_glyph(coir_bmfont_builder *builder, const uint8_t *record)
{
    coir_bmfont_glyph glyph = {
        .code = unsigned_32(record),
        .x = length_at(record + 4),
        .y = length_at(record + 6),
        .width = length_at(record + 8),
        .height = length_at(record + 10),
        .x_offset = offset_at(record + 12),
        .y_offset = offset_at(record + 14),
        .advance = offset_at(record + 16),
        .page = record[18],
        .channels = record[19],
    };
    return coir_bmfont_add_glyph(builder, glyph);
}

static bool read_pair(coir_bmfont_builder *builder, const uint8_t *record)
{
    coir_bmfont_pair pair = {unsigned_32(record), unsigned_32(record + 4), offset_at(record + 8)};
    return coir_bmfont_add_pair(builder, pair);
}

static bool read_records(coir_bmfont_builder *builder, const uint8_t *block, size_t size, bool glyphs)
{
    size_t step = glyphs ? GLYPH_SIZE : PAIR_SIZE;
    if (size % step != 0) {
        return wrong_size(builder, glyphs ? "chars" : "kerning", size, "a multiple of", (int)step);
    }
    builder->place += BLOCK_HEADER_SIZE;
    for (size_t at = 0; at < size; at += step, builder->place += step) {
        if (!(glyphs ? read_glyph(builder, block + at) : read_pair(builder, block + at))) {
            return false;
        }
    }
    return true;
}

static bool read_block(coir_bmfont_builder *builder, int type, const uint8_t *block, size_t size)
{
    switch (type) {
    case BLOCK_INFO:
        return read_info(builder, block, size);
    case BLOCK_COMMON:
        return read_common(builder, block, size);
    case BLOCK_PAGES:
        return read_pages(builder, block, size);
    case BLOCK_CHARS:
    case BLOCK_KERNINGS:
        return read_records(builder, block, size, type == BLOCK_CHARS);
    default:
        return coir_bmfont_fail(builder, COIR_ERROR_FORMAT, "the block has type %d, and the format has only 1 to 5", type);
    }
}

/* Zeros, or the line break that an editor adds. */
static bool is_filler(const uint8_t *bytes, size_t size)
{
    size_t count = 0;
    while (count < size && (bytes[count] == 0 || bytes[count] == '\r' || bytes[count] == '\n')) {
        count++;
    }
    return count == size;
}

bool coir_bmfont_read_binary(coir_bmfont_builder *builder, const uint8_t *bytes, size_t size)
{
    builder->place = FILE_HEADER_SIZE - 1;
    if (size < FILE_HEADER_SIZE) {
        return coir_bmfont_fail(builder, COIR_ERROR_FORMAT, "the file is cut short");
    }
    if (bytes[3] != VERSION) {
        return coir_bmfont_fail(builder, COIR_ERROR_UNSUPPORTED,
                                "binary BMFont version %d is not supported; export the font as text, XML or version 3",
                                bytes[3]);
    }

    for (size_t at = FILE_HEADER_SIZE; !is_filler(bytes + at, size - at);) {
        builder->place = at;
        if (size - at < BLOCK_HEADER_SIZE) {
            return coir_bmfont_fail(builder, COIR_ERROR_FORMAT, "the file is cut short in a block's header");
        }
        size_t declared = unsigned_32(bytes + at + 1), left = size - at - BLOCK_HEADER_SIZE;
        if (declared > left) {
            return coir_bmfont_fail(builder, COIR_ERROR_FORMAT, "the file is cut short: a block of %lu bytes has only %lu",
                                    (unsigned long)declared, (unsigned long)left);
        }
        if (!read_block(builder, bytes[at], bytes + at + BLOCK_HEADER_SIZE, declared)) {
            return false;
        }
        at += BLOCK_HEADER_SIZE + declared;
    }
    builder->place = size;
    return true;
}
