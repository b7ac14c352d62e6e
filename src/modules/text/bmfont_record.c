#include "modules/text/bmfont_record.h"

#include "io/number.h"

#include <math.h>
#include <string.h>

/* A value that a record may lack, and does, leaves its variable alone. */
typedef enum need {
    MAY_LACK,
    MUST_HAVE,
} need;

static size_t size_of(coir_bmfont_text text)
{
    return (size_t)(text.end - text.at);
}

static bool equals(coir_bmfont_text text, const char *word)
{
    return size_of(text) == strlen(word) && memcmp(text.at, word, size_of(text)) == 0;
}

/* Empty if the record lacks the key. */
static coir_bmfont_text value_of(const coir_bmfont_record *record, const char *key)
{
    for (int i = 0; i < record->field_count; i++) {
        if (equals(record->fields[i].key, key)) {
            return record->fields[i].value;
        }
    }
    return (coir_bmfont_text){key, key};
}

static bool refuse(const coir_bmfont_record *record, coir_error code, const char *key, const char *fault)
{
    coir_bmfont_text value = value_of(record, key);
    int shown = size_of(value) < 40 ? (int)size_of(value) : 40;
    return coir_bmfont_fail(record->builder, code, "%s is \"%.*s\", %s", key, shown, value.at, fault);
}

static bool read_number(const coir_bmfont_record *record, const char *key, need wanted, double *number)
{
    coir_bmfont_text value = value_of(record, key);
    if (size_of(value) == 0) {
        return wanted == MAY_LACK || coir_bmfont_fail(record->builder, COIR_ERROR_FORMAT, "the \"%.*s\" record has no %s",
                                                      (int)size_of(record->tag), record->tag.at, key);
    }
    return coir_number_read(value.at, size_of(value), number) ||
           refuse(record, COIR_ERROR_FORMAT, key, "which is not a number such as 12 or -0.5");
}

static bool to_length(const coir_bmfont_record *record, const char *key, double number, float *length)
{
    _Static_assert(COIR_BMFONT_MAX_LENGTH == 65535, "the message gives the limit");
    if (fabs(number) > COIR_BMFONT_MAX_LENGTH) {
        return refuse(record, COIR_ERROR_LIMIT, key, "past the limit of 65535 pixels");
    }
    *length = (float)number;
    return true;
}

static bool read_length(const coir_bmfont_record *record, const char *key, need wanted, float *length)
{
    double number = *length;
    return read_number(record, key, wanted, &number) && to_length(record, key, number, length);
}

/* Signed or not, as tools differ: -1 and 4294967295 are the same id. */
static bool read_integer(const coir_bmfont_record *record, const char *key, need wanted, uint32_t *integer)
{
    double number = *integer;
    if (!read_number(record, key, wanted, &number)) {
        return false;
    }
    if (number != floor(number) || number < INT32_MIN || number > UINT32_MAX) {
        return refuse(record, COIR_ERROR_FORMAT, key, "which is not a whole number of 32 bits");
    }
    *integer = (uint32_t)(int64_t)number;
    return true;
}

static bool read_page_id(const coir_bmfont_record *record, const char *key, uint32_t *id)
{
    _Static_assert(COIR_BMFONT_MAX_PAGES == 256, "the message gives the limit");
    return read_integer(record, key, MAY_LACK, id) &&
           (*id < COIR_BMFONT_MAX_PAGES || refuse(record, COIR_ERROR_LIMIT, key, "and pages go from 0 to 255"));
}

static bool read_content(const coir_bmfont_record *record, const char *key, coir_bmfont_content *content)
{
    uint32_t value = COIR_BMFONT_GLYPH;
    bool read = read_integer(record, key, MAY_LACK, &value);
    *content = coir_bmfont_content_of(value);
    return read;
}

/* Four numbers with commas between. Where there are fewer, the last serves for the rest. */
static bool read_padding(const coir_bmfont_record *record)
{
    coir_bmfont *font = &record->builder->font;
    float *sides[] = {&font->padding.top, &font->padding.right, &font->padding.bottom, &font->padding.left};
    coir_bmfont_text rest = value_of(record, "padding");
    double number = 0;
    for (int side = 0; side < 4; side++) {
        const char *comma = memchr(rest.at, ',', size_of(rest));
        if (size_of(rest) > 0 && !coir_number_read(rest.at, comma ? (size_t)(comma - rest.at) : size_of(rest), &number)) {
            return refuse(record, COIR_ERROR_FORMAT, "padding", "which is not four numbers such as 1,2,1,2");
        }
        if (!to_length(record, "padding", number, sides[side])) {
            return false;
        }
        rest.at = comma ? comma + 1 : rest.end;
    }
    return true;
}

static bool read_info(const coir_bmfont_record *record)
{
    coir_bmfont_text charset = value_of(record, "charset");
    record->builder->charset =
        equals(value_of(record, "unicode"), "0") ? coir_bmfont_charset_named(charset.at, size_of(charset)) : NULL;
    return read_length(record, "size", MAY_LACK, &record->builder->font.size) && read_padding(record) &&
           coir_bmfont_set_face(record->builder, value_of(record, "face"));
}

static bool read_common(const coir_bmfont_record *record)
{
    coir_bmfont *font = &record->builder->font;
    uint32_t packed = 0;
    if (!read_length(record, "lineHeight", MUST_HAVE, &font->base) ||
        !coir_bmfont_set_line_height(record->builder, font->base) || !read_integer(record, "packed", MAY_LACK, &packed)) {
        return false;
    }
    font->packed = packed != 0;

    /* With no base, the baseline stays at the bottom of the line. */
    return read_length(record, "base", MAY_LACK, &font->base) &&
           read_length(record, "scaleW", MAY_LACK, &font->page_width) &&
           read_length(record, "scaleH", MAY_LACK, &font->page_height) && read_content(record, "alphaChnl", &font->alpha) &&
           read_content(record, "redChnl", &font->red) && read_content(record, "greenChnl", &font->green) &&
           read_content(record, "blueChnl", &font->blue);
}

static bool read_page(const coir_bmfont_record *record)
{
    uint32_t id = 0;
    return read_page_id(record, "id", &id) && coir_bmfont_add_page(record->builder, id, value_of(record, "file"));
}

static bool read_char(const coir_bmfont_record *record)
{
    coir_bmfont_glyph glyph = {0};
    uint32_t page = 0, channels = 0;
    bool read = read_integer(record, "id", MUST_HAVE, &glyph.code) && read_length(record, "x", MUST_HAVE, &glyph.x) &&
                read_length(record, "y", MUST_HAVE, &glyph.y) && read_length(record, "width", MUST_HAVE, &glyph.width) &&
                read_length(record, "height", MUST_HAVE, &glyph.height) &&
                read_length(record, "xoffset", MAY_LACK, &glyph.x_offset) &&
                read_length(record, "yoffset", MAY_LACK, &glyph.y_offset) &&
                read_length(record, "xadvance", MUST_HAVE, &glyph.advance) && read_page_id(record, "page", &page) &&
                read_integer(record, "chnl", MAY_LACK, &channels);
    glyph.page = (uint8_t)page;
    glyph.channels = (uint8_t)channels;
    return read && coir_bmfont_add_glyph(record->builder, glyph);
}

static bool read_kerning(const coir_bmfont_record *record)
{
    coir_bmfont_pair pair = {0};
    return read_integer(record, "first", MUST_HAVE, &pair.first) &&
           read_integer(record, "second", MUST_HAVE, &pair.second) &&
           read_length(record, "amount", MUST_HAVE, &pair.amount) && coir_bmfont_add_pair(record->builder, pair);
}

/* A count decides nothing, so it need not even be a number. */
static bool note_count(const coir_bmfont_record *record)
{
    coir_bmfont_builder *builder = record->builder;
    coir_bmfont_text count = value_of(record, "count");
    (void)coir_number_read(count.at, size_of(count),
                           equals(record->tag, "chars") ? &builder->glyphs_declared : &builder->kernings_declared);
    return true;
}

static bool refuse_distance_field(const coir_bmfont_record *record)
{
    return equals(value_of(record, "fieldType"), "none") ||
           coir_bmfont_fail(record->builder, COIR_ERROR_UNSUPPORTED,
                            "distance-field fonts (SDF, MSDF) are not supported; load the TrueType font, which is sharp "
                            "at any size, or export plain glyphs");
}

typedef bool record_fn(const coir_bmfont_record *record);

static record_fn *reader_of(coir_bmfont_text tag)
{
    static const struct {
        const char *tag;
        record_fn *read;
    } readers[] = {
        {"char", read_char}, {"kerning", read_kerning}, {"info", read_info},      {"common", read_common},
        {"page", read_page}, {"chars", note_count},     {"kernings", note_count}, {"distanceField", refuse_distance_field},
    };
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++) {
        if (equals(tag, readers[i].tag)) {
            return readers[i].read;
        }
    }
    return NULL;
}

bool coir_bmfont_is_tag(coir_bmfont_text tag)
{
    return reader_of(tag) != NULL;
}

bool coir_bmfont_add_field(coir_bmfont_record *record, coir_bmfont_text key, coir_bmfont_text value)
{
    if (record->field_count == COIR_BMFONT_MAX_FIELDS) {
        return coir_bmfont_fail(record->builder, COIR_ERROR_LIMIT, "the record has over %d values, which is the limit",
                                COIR_BMFONT_MAX_FIELDS);
    }
    record->fields[record->field_count].key = key;
    record->fields[record->field_count++].value = value;
    return true;
}

bool coir_bmfont_add_record(const coir_bmfont_record *record)
{
    record_fn *read = reader_of(record->tag);
    return !read || read(record);
}
