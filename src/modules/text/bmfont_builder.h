/* What BMFont's three forms share. Each fills a builder, in the order of its file, and the builder
 * becomes a font once it is known to be whole. */
#pragma once

#include "base/error.h"
#include "modules/text/bmfont.h"
#include "modules/text/bmfont_charsets.h"

/* Part of a file, with no zero after it. */
typedef struct coir_bmfont_text {
    const char *at, *end;
} coir_bmfont_text;

typedef struct coir_bmfont_builder {
    const char *name;
    size_t place;                       /* the line being read or, in the binary form, the byte. Never zero */
    coir_bmfont font;                   /* until it is finished, a glyph's `page` is the file's id */
    const coir_bmfont_charset *charset; /* null if its ids are Unicode */
    uint32_t glyph_capacity, kerning_capacity;
    double glyphs_declared, kernings_declared;
    struct {
        char *file;
        size_t first_use; /* the place of the first glyph on it, or zero */
    } pages[COIR_BMFONT_MAX_PAGES];
} coir_bmfont_builder;

/* As coir_fail, with the file and the place before the cause. */
COIR_PRINTF(3, 4) void coir_bmfont_report(const coir_bmfont_builder *builder, coir_error code, const char *format, ...);
#define coir_bmfont_fail(builder, code, ...) coir_false_after((coir_bmfont_report(builder, code, __VA_ARGS__), 0))

static inline bool coir_bmfont_out_of_memory(const coir_bmfont_builder *builder)
{
    return coir_fail(COIR_ERROR_MEMORY, "%s: out of memory for the font", builder->name);
}

bool coir_bmfont_set_face(coir_bmfont_builder *builder, coir_bmfont_text face);
bool coir_bmfont_set_line_height(coir_bmfont_builder *builder, float height);
bool coir_bmfont_add_page(coir_bmfont_builder *builder, uint32_t id, coir_bmfont_text file);
bool coir_bmfont_add_glyph(coir_bmfont_builder *builder, coir_bmfont_glyph glyph);
bool coir_bmfont_add_pair(coir_bmfont_builder *builder, coir_bmfont_pair pair);

static inline coir_bmfont_content coir_bmfont_content_of(uint32_t value)
{
    return value <= COIR_BMFONT_ONE ? (coir_bmfont_content)value : COIR_BMFONT_GLYPH;
}

static inline uint64_t coir_bmfont_pair_key(uint32_t first, uint32_t second)
{
    return (uint64_t)first << 32 | second;
}

/* Moves what the builder holds into `font`. Whatever the result, discard the builder afterwards. */
bool coir_bmfont_finish(coir_bmfont_builder *builder, coir_bmfont *font);
void coir_bmfont_discard(coir_bmfont_builder *builder);

bool coir_bmfont_is_text(coir_bmfont_text file);
bool coir_bmfont_read_text(coir_bmfont_builder *builder, coir_bmfont_text file);
bool coir_bmfont_read_xml(coir_bmfont_builder *builder, coir_bmfont_text file);
bool coir_bmfont_read_binary(coir_bmfont_builder *builder, const uint8_t *bytes, size_t size);
