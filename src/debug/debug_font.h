/* A small font of printable ASCII, drawn from strokes at any size, so that the overlay needs no font library. */
#pragma once

#include "codec/bitmap.h"

enum {
    COIR_DEBUG_FONT_FIRST = ' ',
    COIR_DEBUG_FONT_GLYPHS = '~' - ' ' + 1,
};

/* For an em of `size` pixels: the side of a square cell that holds any glyph, and the baseline's distance from its top. */
int coir_debug_font_cell(int size);
int coir_debug_font_baseline(int size);

/* Draws a glyph in white into the cell at (left, top), and returns its advance in pixels. */
int coir_debug_font_draw(int glyph, int size, coir_bitmap *sheet, int left, int top);
