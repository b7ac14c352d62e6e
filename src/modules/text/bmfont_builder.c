#include "modules/text/bmfont_builder.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void coir_bmfont_report(const coir_bmfont_builder *builder, coir_error code, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    coir_fail(code, "%s: %s %lu: %s", builder->name, builder->font.form == COIR_BMFONT_BINARY ? "byte" : "line",
              (unsigned long)builder->place, cause);
}

static bool too_many(const coir_bmfont_builder *builder, int limit, const char *things)
{
    return coir_bmfont_fail(builder, COIR_ERROR_LIMIT, "the font has over %d %s, which is the limit", limit, things);
}

static bool copy_name(const coir_bmfont_builder *builder, coir_bmfont_text name, char **copy)
{
    size_t size = (size_t)(name.end - name.at);
    if (size > COIR_BMFONT_MAX_NAME) {
        return too_many(builder, COIR_BMFONT_MAX_NAME, "bytes in a name");
    }
    if (memchr(name.at, 0, size)) {
        return coir_bmfont_fail(builder, COIR_ERROR_FORMAT, "a name has a zero byte in it");
    }
    char *block = coir_alloc(size + 1);
    if (!block) {
        return coir_bmfont_out_of_memory(builder);
    }
    coir_free(*copy);
    *copy = memcpy(block, name.at, size);
    return true;
}

bool coir_bmfont_set_face(coir_bmfont_builder *builder, coir_bmfont_text face)
{
    return copy_name(builder, face, &builder->font.face);
}

bool coir_bmfont_set_line_height(coir_bmfont_builder *builder, float height)
{
    builder->font.line_height = height;
    return height >= 1 || coir_bmfont_fail(builder, COIR_ERROR_FORMAT, "lineHeight is less than one pixel");
}

bool coir_bmfont_add_page(coir_bmfont_builder *builder, uint32_t id, coir_bmfont_text file)
{
    if (id >= COIR_BMFONT_MAX_PAGES) {
        return too_many(builder, COIR_BMFONT_MAX_PAGES, "pages");
    }
    if (builder->pages[id].file) {
        return coir_bmfont_fail(builder, COIR_ERROR_FORMAT, "page %d is given twice", (int)id);
    }
    if (file.at == file.end) {
        return coir_bmfont_fail(builder, COIR_ERROR_FORMAT, "page %d names no file", (int)id);
    }
    if (!copy_name(builder, file, &builder->pages[id].file)) {
        return false;
    }
    for (char *slash = strchr(builder->pages[id].file, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return true;
}

/* Padding can push a rectangle over the top or left edge of its page, where there is nothing to draw. */
static void crop(float *start, float *length, float *offset)
{
    float outside = fmaxf(-*start, 0);
    *start += outside;
    *offset += outside;
    *length = fmaxf(*length - outside, 0);
}

static bool needs_charset(const coir_bmfont_builder *builder, uint32_t id)
{
    return builder->charset && id >= 128 && id < 256;
}

static uint32_t to_unicode(const coir_bmfont_builder *builder, uint32_t id)
{
    return needs_charset(builder, id) && builder->charset->codes ? builder->charset->codes[id - 128] : id;
}

bool coir_bmfont_add_glyph(coir_bmfont_builder *builder, coir_bmfont_glyph glyph)
{
    coir_bmfont *font = &builder->font;
    if (font->glyph_records == COIR_BMFONT_MAX_GLYPHS) {
        return too_many(builder, COIR_BMFONT_MAX_GLYPHS, "glyphs");
    }
    if (needs_charset(builder, glyph.code) && !builder->charset->codes) {
        return coir_bmfont_fail(builder, COIR_ERROR_UNSUPPORTED,
                                "the id %d names no one character in the character set %s; export the font as Unicode",
                                (int)glyph.code, builder->charset->name);
    }
    if (!COIR_RESERVE(font->glyphs, builder->glyph_capacity, font->glyph_records + 1)) {
        return coir_bmfont_out_of_memory(builder);
    }

    glyph.code = to_unicode(builder, glyph.code);
    crop(&glyph.x, &glyph.width, &glyph.x_offset);
    crop(&glyph.y, &glyph.height, &glyph.y_offset);
    glyph.channels &= COIR_BMFONT_ALL_CHANNELS;
    glyph.channels = glyph.channels ? glyph.channels : COIR_BMFONT_ALL_CHANNELS;

    /* A space needs no page, so it may name one that is not there. */
    if (glyph.width > 0 && glyph.height > 0 && builder->pages[glyph.page].first_use == 0) {
        builder->pages[glyph.page].first_use = builder->place;
    }
    font->glyphs[font->glyph_records++] = glyph;
    return true;
}

bool coir_bmfont_add_pair(coir_bmfont_builder *builder, coir_bmfont_pair pair)
{
    coir_bmfont *font = &builder->font;
    if (font->kerning_records == COIR_BMFONT_MAX_KERNINGS) {
        return too_many(builder, COIR_BMFONT_MAX_KERNINGS, "kerning pairs");
    }
    if (!COIR_RESERVE(font->kernings, builder->kerning_capacity, font->kerning_records + 1)) {
        return coir_bmfont_out_of_memory(builder);
    }
    font->kernings[font->kerning_records++] =
        (coir_bmfont_pair){to_unicode(builder, pair.first), to_unicode(builder, pair.second), pair.amount};
    return true;
}

static bool check_complete(coir_bmfont_builder *builder)
{
    if (builder->font.line_height == 0) {
        return coir_bmfont_fail(builder, COIR_ERROR_FORMAT,
                                "the file ends with no \"common\" record to give its lineHeight");
    }
    if (builder->font.glyph_records == 0) {
        return coir_bmfont_fail(builder, COIR_ERROR_FORMAT, "the file ends with no glyphs");
    }
    bool has_page = false;
    for (int id = 0; id < COIR_BMFONT_MAX_PAGES; id++) {
        if (builder->pages[id].file) {
            has_page = true;
        } else if (builder->pages[id].first_use != 0) {
            builder->place = builder->pages[id].first_use;
            return coir_bmfont_fail(builder, COIR_ERROR_FORMAT, "the glyph is on page %d, which the font does not name",
                                    id);
        }
    }
    return has_page || coir_bmfont_fail(builder, COIR_ERROR_FORMAT, "the file ends with no pages");
}

/* Lists the pages in the order of their ids, closing any gaps. */
static bool gather_pages(coir_bmfont_builder *builder)
{
    coir_bmfont *font = &builder->font;
    uint8_t index_of[COIR_BMFONT_MAX_PAGES] = {0};
    uint32_t capacity = 0;
    for (int id = 0; id < COIR_BMFONT_MAX_PAGES; id++) {
        if (!builder->pages[id].file) {
            continue;
        }
        if (!COIR_RESERVE(font->pages, capacity, font->page_count + 1)) {
            return coir_bmfont_out_of_memory(builder);
        }
        index_of[id] = (uint8_t)font->page_count;
        font->pages[font->page_count++] = builder->pages[id].file;
        builder->pages[id].file = NULL;
    }
    for (uint32_t i = 0; i < font->glyph_records; i++) {
        font->glyphs[i].page = index_of[font->glyphs[i].page];
    }
    return true;
}

static bool glyph_before(const void *a, const void *b)
{
    const coir_bmfont_glyph *left = a, *right = b;
    return left->code < right->code;
}

static bool pair_before(const void *a, const void *b)
{
    const coir_bmfont_pair *left = a, *right = b;
    return coir_bmfont_pair_key(left->first, left->second) < coir_bmfont_pair_key(right->first, right->second);
}

/* Of the items that tie, it keeps the last, as Cocos2d-x does. `kept` starts at zero. */
static bool sort_and_merge(void *items, uint32_t count, size_t size, coir_before_fn *before, uint32_t *kept)
{
    char *scratch = coir_realloc(NULL, count / 2 * size);
    if (!scratch) {
        return false;
    }
    coir_sort(items, count, size, scratch, before);
    coir_free(scratch);

    char *bytes = items;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count || before(bytes + i * size, bytes + (i + 1) * size)) {
            memmove(bytes + (*kept)++ * size, bytes + i * size, size);
        }
    }
    return true;
}

/* Tools write wrong counts, so a shortfall is no reason to refuse. But it is the only sign of a text
 * file that was cut at the end of a line. */
static void warn_of_shortfall(const coir_bmfont_builder *builder, double declared, uint32_t actual, const char *things)
{
    if (builder->font.form == COIR_BMFONT_TEXT && declared > actual) {
        coir_warn("%s: the file declares %.0f %s and holds %lu; it may be cut short", builder->name, declared, things,
                  (unsigned long)actual);
    }
}

bool coir_bmfont_finish(coir_bmfont_builder *builder, coir_bmfont *font)
{
    coir_bmfont *built = &builder->font;
    if (!check_complete(builder) || !gather_pages(builder)) {
        return false;
    }
    built->face = built->face ? built->face : coir_string_copy("");
    if (!built->face ||
        !sort_and_merge(built->glyphs, built->glyph_records, sizeof *built->glyphs, glyph_before, &built->glyph_count) ||
        !sort_and_merge(built->kernings, built->kerning_records, sizeof *built->kernings, pair_before,
                        &built->kerning_count)) {
        return coir_bmfont_out_of_memory(builder);
    }

    /* The id -1 sorts last. */
    if (built->glyphs[built->glyph_count - 1].code == UINT32_MAX) {
        built->invalid = &built->glyphs[--built->glyph_count];
    }
    /* The sign only tells whether the tool measured a character or its cell. */
    built->size = fabsf(built->size) >= 1 ? fabsf(built->size) : built->line_height;

    warn_of_shortfall(builder, builder->glyphs_declared, built->glyph_records, "glyphs");
    warn_of_shortfall(builder, builder->kernings_declared, built->kerning_records, "kerning pairs");
    *font = *built;
    *built = (coir_bmfont){0};
    return true;
}

void coir_bmfont_discard(coir_bmfont_builder *builder)
{
    for (int id = 0; id < COIR_BMFONT_MAX_PAGES; id++) {
        coir_free(builder->pages[id].file);
    }
    coir_bmfont_free(&builder->font);
}
