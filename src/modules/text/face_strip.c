/* A font from an image of equal cells. Its resource's argument is the cell's width and height, each as the eight hexadecimal
 * digits of a float, and then the characters. */
#include "base/hash.h"
#include "base/lookup.h"
#include "base/memory.h"
#include "modules/text/fonts.h"
#include "modules/text/utf8.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    DIGITS = 8,
    MAX_BYTES = 1 << 16, /* of the characters */
};

static float read_float(const char *digits)
{
    char copy[DIGITS + 1] = "";
    uint32_t bits = (uint32_t)strtoul(memcpy(copy, digits, DIGITS), NULL, 16);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Of two cells that have one character, the first counts. So a space may stand for any number of unused cells. */
static void insert_glyph(coir_bmfont *font, coir_bmfont_glyph glyph)
{
    if (coir_bmfont_find(font, glyph.code)) {
        return;
    }
    uint32_t place = font->glyph_count++;
    for (; place > 0 && font->glyphs[place - 1].code > glyph.code; place--) {
        font->glyphs[place] = font->glyphs[place - 1];
    }
    font->glyphs[place] = glyph;
}

static bool cut_cells(coir_face *face, const coir_asset *asset, coir_vec2 points, const char *characters)
{
    const coir_bitmap *page = face->pages;
    int count = 0;
    for (const char *next = characters; *next != '\0'; count++) {
        coir_utf8_take(&next);
    }
    if (count == 0 || (points.x == 0 && page->width % count != 0)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "%s: %d pixels cannot be divided into %d equal cells", asset->path,
                         page->width, count);
    }
    int width = points.x > 0 ? (int)(points.x * asset->scale + 0.5F) : page->width / count;
    int height = points.y > 0 ? (int)(points.y * asset->scale + 0.5F) : page->height;
    int columns = width > 0 && height > 0 ? page->width / width : 0;
    if (columns == 0 || columns * (page->height / height) < count) {
        return coir_fail(COIR_ERROR_ARGUMENT, "%s: %d x %d pixels do not hold %d cells of %d x %d", asset->path,
                         page->width, page->height, count, width, height);
    }

    coir_bmfont *font = &face->bitmap;
    font->size = font->line_height = (float)height;
    font->base = floorf((float)height * 0.8F + 0.5F);
    font->glyphs = coir_alloc((size_t)count * sizeof *font->glyphs);
    for (int i = 0; font->glyphs && i < count; i++) {
        int x = i % columns * width, y = i / columns * height;
        insert_glyph(font, (coir_bmfont_glyph){coir_utf8_take(&characters), (float)x, (float)y, (float)width, (float)height,
                                               .advance = (float)width, .channels = COIR_BMFONT_ALL_CHANNELS});
    }
    return font->glyphs != NULL;
}

bool coir_face_open_strip(coir_face *face, const coir_asset *asset, const char *argument)
{
    face->pages = coir_alloc(sizeof *face->pages);
    face->bitmap.pages = face->pages ? coir_alloc(sizeof *face->bitmap.pages) : NULL;
    if (!face->bitmap.pages) {
        return false;
    }
    face->bitmap.page_count = 1;
    if (!coir_bitmap_decode(face->pages, asset->path, asset->file.bytes, asset->file.size) ||
        !cut_cells(face, asset, (coir_vec2){read_float(argument), read_float(argument + DIGITS)},
                   argument + DIGITS + DIGITS)) {
        return false;
    }
    coir_face_measure_bitmap(face, asset->scale);
    return true;
}

static const coir_resource *load_strip(coir_context *context, const char *path, const char *characters, coir_vec2 cell)
{
    char name[COIR_PATH_SIZE];
    if (!coir_path_copy(name, path) || !coir_check_given("the text of the characters", characters) ||
        !coir_check_range("the characters' length in bytes", (double)strlen(characters), 1, MAX_BYTES) ||
        !coir_check_range("the cell's width", cell.x, 0, COIR_TEXT_MAX_SIZE) ||
        !coir_check_range("the cell's height", cell.y, 0, COIR_TEXT_MAX_SIZE)) {
        return NULL;
    }

    /* The top bit keeps it apart from the variants of other fonts. */
    uint64_t variant = coir_hash_text(COIR_HASH(0, cell.x, cell.y), characters) | UINT64_C(1) << 63;
    const coir_resource *loaded = coir_cache_look_up(context->cache, &coir_font_type, name, variant);
    coir_resource *resource = loaded ? NULL : coir_resource_create(&coir_font_type, path, variant);
    size_t size = DIGITS + DIGITS + strlen(characters) + 1;
    if (!resource || (resource->argument = coir_alloc(size)) == NULL) {
        coir_resource_free(resource);
        return loaded;
    }
    (void)snprintf(resource->argument, size, "%08x%08x%s", (unsigned)coir_float_bits(cell.x),
                   (unsigned)coir_float_bits(cell.y), characters);
    return coir_cache_keep(context, resource);
}

coir_font coir_font_load_strip(coir_director *director, const char *path, const char *characters, coir_vec2 cell)
{
    COIR_API_CALL;
    coir_context *context = coir_context_of(director);
    const coir_resource *font = context ? load_strip(context, path, characters, cell) : NULL;
    return (coir_font){coir_lookup_result(coir_font_type.noun, path, font ? font->id : 0)};
}
