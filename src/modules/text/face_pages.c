/* Opens a BMFont as a face, and says what the channels of its pages mean. */
#include "modules/text/face.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/resolver.h"

enum {
    MAX_PIXELS = 1 << 28 /* in all of a font's pages */
};

/* Makes two kinds of page white on clear, so that they take a colour: one that is grey on solid
 * black, and one whose colour channels are declared to be empty. The pixels have the last word,
 * as artists repaint pages and leave the declarations alone. */
static void whiten(const coir_bmfont *font, coir_bitmap *page)
{
    size_t count = (size_t)page->width * (size_t)page->height;
    bool solid = true;
    bool black = font->red == COIR_BMFONT_ZERO && font->green == COIR_BMFONT_ZERO && font->blue == COIR_BMFONT_ZERO;
    for (size_t i = 0; (solid || black) && i < count; i++) {
        coir_color pixel = page->pixels[i];
        solid &= pixel.a == 255 && pixel.r == pixel.g && pixel.g == pixel.b;
        black &= pixel.a == 0 || (pixel.r | pixel.g | pixel.b) == 0;
    }
    for (size_t i = 0; (solid || black) && i < count; i++) {
        page->pixels[i] = (coir_color){255, 255, 255, solid ? page->pixels[i].r : page->pixels[i].a};
    }
}

/* The first page gives its density to a font whose own name has none. */
static bool read_page(coir_face *face, uint32_t index, const coir_files *files, const char *font_name)
{
    coir_resolver resolver = {.files = files};
    coir_resolved file;
    coir_asset asset;
    bool found = coir_resolve(&resolver, font_name, face->bitmap.pages[index], COIR_RESOLVE_ANYWHERE, &file) &&
                 coir_asset_find(files, file.name, &asset);
    coir_resolver_free(&resolver);
    if (!found) {
        return false;
    }
    float scale = coir_path_scale(font_name, coir_path_scale(file.name, 0));
    if (index == 0 && scale > 0) {
        face->size = face->bitmap.size / scale;
    }
    bool decoded = coir_bitmap_decode(&face->pages[index], asset.path, asset.file.bytes, asset.file.size);
    coir_asset_close(&asset);
    return decoded;
}

static bool read_pages(coir_face *face, const coir_files *files, const char *name)
{
    const coir_bmfont *font = &face->bitmap;
    size_t pixels = 0;
    for (uint32_t i = 0; i < font->page_count; i++) {
        coir_bitmap *page = &face->pages[i];
        if (!read_page(face, i, files, name)) {
            return coir_fail(coir_error_code(), "%s: page %u: %s", name, (unsigned)i, coir_error_cause());
        }
        pixels += (size_t)page->width * (size_t)page->height;
        if (pixels > MAX_PIXELS) {
            return coir_fail(COIR_ERROR_LIMIT, "%s: the pages have over 256 Mi pixels in all", name);
        }
        if (!font->packed) {
            whiten(font, page);
        }
    }
    return true;
}

void coir_face_measure_bitmap(coir_face *face, float scale)
{
    const coir_bmfont *font = &face->bitmap;
    face->size = font->size / scale;
    face->ems_per_unit = 1 / font->size;
    face->ascent = font->base / font->size;
    face->line_height = font->line_height / font->size;
    for (uint32_t code = 0; code < 128; code++) {
        face->has_ascii[code] = coir_face_look_up(face, code);
    }
}

bool coir_face_open_bitmap(coir_face *face, const coir_files *files, const char *name, const coir_asset *asset)
{
    coir_bmfont *font = &face->bitmap;
    if (!coir_bmfont_parse(font, asset->path, asset->file.bytes, asset->file.size)) {
        return false;
    }
    if (font->size < 1 || font->line_height < 1) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: the font is under one pixel high", asset->path);
    }
    coir_face_measure_bitmap(face, asset->scale);
    face->pages = coir_alloc(font->page_count * sizeof *face->pages);
    return face->pages && read_pages(face, files, name);
}

coir_color coir_face_bitmap_color(const coir_face *face, const coir_bmfont_glyph *glyph, coir_color pixel)
{
    const coir_bmfont *font = &face->bitmap;
    if (!font->packed || glyph->channels == COIR_BMFONT_ALL_CHANNELS) {
        return pixel;
    }
    uint8_t value = pixel.a;
    value = glyph->channels & COIR_BMFONT_RED ? pixel.r : value;
    value = glyph->channels & COIR_BMFONT_GREEN ? pixel.g : value;
    value = glyph->channels & COIR_BMFONT_BLUE ? pixel.b : value;
    if (font->alpha != COIR_BMFONT_GLYPH_AND_OUTLINE) {
        return (coir_color){255, 255, 255, value};
    }

    /* The lower half of the range fades a black outline in, and the upper half turns it white. */
    uint8_t light = (uint8_t)(value > 127 ? 2 * value - 255 : 0);
    return (coir_color){light, light, light, (uint8_t)(value > 127 ? 255 : 2 * value)};
}
