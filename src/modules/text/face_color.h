/* Glyphs that have colours of their own, such as emoji. Coir reads their tables itself, where they lie in the file.
 *
 * A damaged glyph is blank or looks wrong. What returns false here is out of memory. */
#pragma once

#include "modules/text/face.h"

/* A number of 1 to 4 bytes, highest first. It is zero past the end of the table. */
static inline uint32_t coir_table_number(coir_font_table table, uint64_t at, unsigned size)
{
    uint32_t value = 0;
    for (unsigned i = 0; at + size <= table.size && i < size; i++) {
        value = value << 8 | table.bytes[at + i];
    }
    return value;
}

/* Premultiplied, from 0 to 1: red, green, blue and alpha. */
typedef struct coir_paint_pixel {
    float parts[4];
} coir_paint_pixel;

/* Sets a pixel and its coverage. */
void coir_glyph_image_put(coir_glyph_image *image, int index, coir_paint_pixel color);

/* Fits an empty image around `ink`, which is in ems. If that is empty or absurd, the image is `blank`. */
bool coir_glyph_image_begin(coir_glyph_image *image, coir_rect ink, const coir_glyph_desc *desc);

/* For a glyph that passes coir_face_glyph_has_color. */
bool coir_face_draw_color(const coir_face *face, const coir_glyph_desc *desc, coir_glyph_image *image);

/* ---- face_paint.c: the COLR table, of version 0 or 1 ---- */

bool coir_face_has_paint(const coir_face *face, uint32_t glyph);
bool coir_face_paint(const coir_face *face, const coir_glyph_desc *desc, coir_glyph_image *image);

/* ---- face_fill.c: the colours of that table ---- */

enum {
    COIR_FILL_MAX_STOPS = 32
};

/* A solid colour or a gradient. */
typedef struct coir_fill {
    uint32_t format, extend, stop_count; /* the format is the even one of its pair */
    float values[6];
    float offsets[COIR_FILL_MAX_STOPS];
    coir_paint_pixel colors[COIR_FILL_MAX_STOPS];
} coir_fill;

void coir_fill_solid(coir_fill *fill, const coir_face *face, uint32_t palette_index, float alpha);

/* From a paint of format 2 to 9. */
void coir_fill_read(coir_fill *fill, const coir_face *face, uint64_t paint);

/* `point` is in the font's units. */
coir_paint_pixel coir_fill_at(const coir_fill *fill, coir_vec2 point);

/* `source` on `backdrop`, by the mode of a composite paint. */
coir_paint_pixel coir_paint_composite(coir_paint_pixel source, coir_paint_pixel backdrop, uint32_t mode);

/* The signed numbers of the table: whole, and with 14 bits of fraction. */
static inline float coir_table_word(coir_font_table table, uint64_t at)
{
    return (float)(int16_t)coir_table_number(table, at, 2);
}

static inline float coir_table_fraction(coir_font_table table, uint64_t at)
{
    return coir_table_word(table, at) / 16384;
}
