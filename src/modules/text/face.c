/* Opens TrueType and OpenType faces: FreeType reads their outlines, and HarfBuzz the rest. */
#include "modules/text/face.h"

#include "base/error.h"
#include "base/memory.h"
#include "codec/bitmap_formats.h"
#include "modules/text/face_color.h"
#include "modules/text/face_memory.h"
#include "modules/text/face_variable.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_FONT_FORMATS_H
#include FT_MODULE_H
#include <hb.h>

#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_SIZE = 24
};

bool coir_face_recognise(const uint8_t *bytes, size_t size)
{
    static const char tags[][5] = {"\0\1\0\0", "true", "OTTO", "ttcf"};
    bool known = false;
    for (size_t i = 0; size >= 4 && i < sizeof tags / sizeof *tags; i++) {
        known |= memcmp(bytes, tags[i], 4) == 0;
    }
    return known;
}

static FT_Error start_freetype(coir_face *face)
{
    FT_Error error = FT_New_Library(coir_font_memory(), &face->library);
    if (!error) {
        FT_Add_Default_Modules(face->library);
    }
    return error;
}

/* Zero past the end of the file. */
static uint32_t number_at(const uint8_t *bytes, size_t size, uint64_t place)
{
    return place + 4 <= size ? coir_big_endian(&bytes[place], 4) : 0;
}

/* FreeType and HarfBuzz pass over a table that the file is too short for, and a font would lose its
 * kerning or its names without a word. Some tools count the padding of the last, and leave it out. */
static bool check_complete(const char *name, const uint8_t *bytes, size_t size, int index)
{
    uint64_t start = 0;
    if (memcmp(bytes, "ttcf", 4) == 0) {
        if (index > 0 && (uint32_t)index >= number_at(bytes, size, 8)) {
            return true; /* for FreeType to refuse */
        }
        start = number_at(bytes, size, 12 + 4 * (uint64_t)index);
    }
    uint64_t end = start + 12 + 16 * (uint64_t)(number_at(bytes, size, start + 4) >> 16), needed = end;
    for (uint64_t entry = start + 12; entry < end; entry += 16) {
        uint64_t length = number_at(bytes, size, entry + 12), table_end = number_at(bytes, size, entry + 8) + length;
        needed = length > 0 && table_end > needed ? table_end : needed;
    }
    return needed <= size + 3 ||
           coir_fail(COIR_ERROR_FORMAT, "%s: byte %zu: the file is cut short or damaged: its tables need %llu bytes", name,
                     size, (unsigned long long)needed);
}

/* For a face that FreeType has opened. */
static coir_font_table find_table(const uint8_t *bytes, size_t size, int index, const char *tag)
{
    uint64_t start = memcmp(bytes, "ttcf", 4) == 0 ? number_at(bytes, size, 12 + 4 * (uint64_t)index) : 0;
    uint64_t end = start + 12 + 16 * (uint64_t)(number_at(bytes, size, start + 4) >> 16);
    for (uint64_t entry = start + 12; entry < end && entry + 16 <= size; entry += 16) {
        uint64_t offset = number_at(bytes, size, entry + 8), length = number_at(bytes, size, entry + 12);
        if (memcmp(&bytes[entry], tag, 4) == 0 && offset < size) {
            return (coir_font_table){&bytes[offset], (uint32_t)(length < size - offset ? length : size - offset)};
        }
    }
    return (coir_font_table){0};
}

static void find_color_tables(coir_face *face, const uint8_t *bytes, size_t size, int index)
{
    face->colr = find_table(bytes, size, index, "COLR");
    face->cpal = find_table(bytes, size, index, "CPAL");
    face->cblc = find_table(bytes, size, index, "CBLC");
    face->cbdt = find_table(bytes, size, index, "CBDT");
    face->sbix = find_table(bytes, size, index, "sbix");
    face->has_color = face->colr.size > 0 || face->cbdt.size > 0 || face->sbix.size > 0;
}

static const char *color_table_name(const coir_face *face)
{
    if (face->colr.size > 0 || face->cbdt.size > 0) {
        return face->colr.size > 0 ? "COLR" : "CBDT";
    }
    return face->sbix.size > 0 ? "sbix" : NULL;
}

static bool open_outlines(coir_face *face, const char *name, const uint8_t *bytes, size_t size, int index)
{
    if (!coir_face_recognise(bytes, size)) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: not a TrueType or OpenType font", name);
    }
    if (!check_complete(name, bytes, size, index)) {
        return false;
    }

    /* FreeType goes on without a module or a table that it had no memory for, so the allocator is asked. */
    uint32_t errors = coir_error_count();
    FT_Error error = start_freetype(face);
    if (!error && coir_error_count() == errors) {
        error = FT_New_Memory_Face(face->library, bytes, (FT_Long)size, index, &face->outlines);
    }
    if (coir_error_count() != errors) {
        return coir_fail(COIR_ERROR_MEMORY, "%s: out of memory for the font", name);
    }
    if (error == FT_Err_Invalid_Argument && index > 0) {
        return coir_fail(COIR_ERROR_ARGUMENT, "%s: the file has no face %d", name, index);
    }
    if (error) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: the font's tables are damaged or cut short (FreeType error 0x%02X)", name,
                         (unsigned)error);
    }
    find_color_tables(face, bytes, size, index);
    return face->has_color || (FT_IS_SCALABLE(face->outlines) && face->outlines->units_per_EM > 0) ||
           coir_fail(FT_HAS_FIXED_SIZES(face->outlines) ? COIR_ERROR_UNSUPPORTED : COIR_ERROR_FORMAT,
                     "%s: the font has no outlines", name);
}

bool coir_face_describe(const char *name, const uint8_t *bytes, size_t size, coir_face_info *info)
{
    coir_face face = {0};
    bool opened = open_outlines(&face, name, bytes, size, 0) && coir_face_choose_style(&face, 0);
    if (opened) {
        FT_Face outlines = face.outlines;
        *info = (coir_face_info){.format = strcmp(FT_Get_Font_Format(outlines), "CFF") == 0 ? "opentype" : "truetype",
                                 .faces = (int)outlines->num_faces,
                                 .glyphs = (int)outlines->num_glyphs,
                                 .units_per_em = (int)coir_table_number(find_table(bytes, size, 0, "head"), 18, 2),
                                 .color = color_table_name(&face),
                                 .weight = face.weight};
        snprintf(info->family, sizeof info->family, "%s", outlines->family_name ? outlines->family_name : "");
        snprintf(info->style, sizeof info->style, "%s", outlines->style_name ? outlines->style_name : "");
    }
    coir_face_close(&face);
    return opened;
}

/* The gap between lines is shared above and below, so that one line sits in the middle of its box. */
static void take_metrics(coir_face *face)
{
    hb_font_extents_t extents = {0};
    hb_font_get_h_extents(face->shaper, &extents);
    float gap = extents.line_gap > 0 ? (float)extents.line_gap : 0;
    face->ascent = ((float)extents.ascender + gap / 2) * face->ems_per_unit;
    face->line_height = ((float)extents.ascender - (float)extents.descender + gap) * face->ems_per_unit;
    if (face->line_height <= 0) {
        face->ascent = 0.8F;
        face->line_height = 1;
    }
}

/* FreeType's room for an outline grows with the largest so far. Growing it now spares a score
 * from allocating when it first shows an 8. */
static bool reserve_outline(const coir_face *face)
{
    uint32_t errors = coir_error_count();
    for (const char *c = "@0123456789"; *c != '\0'; c++) {
        FT_Load_Char(face->outlines, (FT_ULong)*c, FT_LOAD_NO_SCALE);
    }
    return coir_error_count() == errors;
}

bool coir_face_open(coir_face *face, const char *name, const uint8_t *bytes, size_t size, int index, int weight)
{
    if (!open_outlines(face, name, bytes, size, index)) {
        return false;
    }

    /* Left at its own scale, HarfBuzz answers in the font's units, whatever size the text is. */
    hb_blob_t *blob = hb_blob_create((const char *)bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, (unsigned)index);
    face->shaper = hb_font_create(tables);
    face->ems_per_unit = 1 / (float)hb_face_get_upem(tables);
    bool readable = hb_face_get_glyph_count(hb_font_get_face(face->shaper)) > 0;
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    if (!readable) {
        return coir_fail(COIR_ERROR_FORMAT, "%s: HarfBuzz finds no glyphs in the font", name);
    }

    if (!coir_face_choose_style(face, weight)) {
        return false;
    }
    if (weight > 0 && face->weight == 0) {
        return coir_fail(COIR_ERROR_UNSUPPORTED, "%s: the font is not variable, or has no weight axis", name);
    }
    face->size = DEFAULT_SIZE;
    take_metrics(face);
    for (uint32_t code = 0; code < 128; code++) {
        face->has_ascii[code] = coir_face_look_up(face, code);
    }
    return reserve_outline(face);
}

void coir_face_close(coir_face *face)
{
    hb_font_destroy(face->shaper);
    if (face->library) {
        FT_Done_Library(face->library);
    }
    for (uint32_t i = 0; face->pages && i < face->bitmap.page_count; i++) {
        coir_free(face->pages[i].pixels);
    }
    coir_free(face->pages);
    coir_bmfont_free(&face->bitmap);
    *face = (coir_face){0};
}

bool coir_face_look_up(const coir_face *face, uint32_t code)
{
    hb_codepoint_t glyph = 0;
    return face->shaper ? hb_font_get_nominal_glyph(face->shaper, code, &glyph) && glyph != 0
                        : coir_face_bitmap_glyph(face, code) != NULL;
}

coir_rect coir_face_glyph_bounds(const coir_face *face, uint32_t glyph)
{
    float unit = face->ems_per_unit;
    if (face->has_color && coir_face_glyph_has_color(face, glyph)) {
        return (coir_rect){0, -face->ascent, (float)hb_font_get_glyph_h_advance(face->shaper, glyph) * unit,
                           face->line_height};
    }
    if (face->shaper) {
        hb_glyph_extents_t box = {0};
        hb_font_get_glyph_extents(face->shaper, glyph, &box);
        return (coir_rect){(float)box.x_bearing * unit, -(float)box.y_bearing * unit, (float)box.width * unit,
                           -(float)box.height * unit};
    }
    const coir_bmfont_glyph *found = coir_face_bitmap_glyph(face, glyph);
    return found ? (coir_rect){found->x_offset * unit, (found->y_offset - face->bitmap.base) * unit, found->width * unit,
                               found->height * unit}
                 : (coir_rect){0};
}
