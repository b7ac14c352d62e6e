#include "modules/text/bmfont_builder.h"

#include "base/memory.h"
#include "io/xml.h"

#include <string.h>

static bool begins_with(const uint8_t *bytes, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

/* Leaves out a byte-order mark, and the zeros of a tool that wrote its whole buffer. */
static coir_bmfont_text text_of(const uint8_t *bytes, size_t size)
{
    coir_bmfont_text text = {(const char *)bytes, (const char *)bytes + size};
    text.at += begins_with(bytes, size, "\xef\xbb\xbf") ? 3 : 0;
    while (text.end > text.at && text.end[-1] == '\0') {
        text.end--;
    }
    return text;
}

static bool find_form(const uint8_t *bytes, size_t size, coir_bmfont_form *form)
{
    /* A version is no letter, which tells the file from prose about "BMFont". */
    if (begins_with(bytes, size, "BMF") && (size == 3 || bytes[3] < ' ' || bytes[3] > '~')) {
        *form = COIR_BMFONT_BINARY;
        return true;
    }
    *form = coir_xml_has_root(bytes, size, "font") ? COIR_BMFONT_XML : COIR_BMFONT_TEXT;
    return *form == COIR_BMFONT_XML || (size > 0 && coir_bmfont_is_text(text_of(bytes, size)));
}

bool coir_bmfont_recognise(const uint8_t *bytes, size_t size)
{
    coir_bmfont_form form;
    return find_form(bytes, size, &form);
}

static bool read_form(coir_bmfont_builder *builder, const uint8_t *bytes, size_t size)
{
    if (builder->font.form == COIR_BMFONT_BINARY) {
        return coir_bmfont_read_binary(builder, bytes, size);
    }
    if (builder->font.form == COIR_BMFONT_XML) {
        return coir_bmfont_read_xml(builder, text_of(bytes, size));
    }
    return coir_bmfont_read_text(builder, text_of(bytes, size));
}

bool coir_bmfont_parse(coir_bmfont *font, const char *name, const uint8_t *bytes, size_t size)
{
    if (size == 0) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: the file is empty", name);
    }
    if (size > COIR_BMFONT_MAX_FILE_SIZE) {
        return coir_fail(COIR_ERROR_LIMIT, "%s: the file is over %d MiB, the limit for a bitmap font", name,
                         COIR_BMFONT_MAX_FILE_SIZE >> 20);
    }
    coir_bmfont_builder builder = {.name = name, .place = 1};
    if (!find_form(bytes, size, &builder.font.form)) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: the file does not begin as a BMFont does, in UTF-8 text, XML or binary",
                         name);
    }

    bool parsed = read_form(&builder, bytes, size) && coir_bmfont_finish(&builder, font);
    coir_bmfont_discard(&builder);
    return parsed;
}

void coir_bmfont_free(coir_bmfont *font)
{
    for (uint32_t i = 0; i < font->page_count; i++) {
        coir_free(font->pages[i]);
    }
    coir_free(font->pages);
    coir_free(font->face);
    coir_free(font->glyphs);
    coir_free(font->kernings);
    *font = (coir_bmfont){0};
}

const coir_bmfont_glyph *coir_bmfont_find(const coir_bmfont *font, uint32_t code)
{
    for (uint32_t low = 0, high = font->glyph_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (font->glyphs[middle].code < code) {
            low = middle + 1;
        } else if (font->glyphs[middle].code > code) {
            high = middle;
        } else {
            return &font->glyphs[middle];
        }
    }
    return NULL;
}

float coir_bmfont_kerning(const coir_bmfont *font, uint32_t first, uint32_t second)
{
    uint64_t wanted = coir_bmfont_pair_key(first, second);
    for (uint32_t low = 0, high = font->kerning_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        uint64_t key = coir_bmfont_pair_key(font->kernings[middle].first, font->kernings[middle].second);
        if (key < wanted) {
            low = middle + 1;
        } else if (key > wanted) {
            high = middle;
        } else {
            return font->kernings[middle].amount;
        }
    }
    return 0;
}
