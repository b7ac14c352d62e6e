/* Boxes, lines and ASCII text for the engine to draw over a finished frame. A debug draw has its own list and
 * texture, takes no handle and leaves the back end's render stats alone, so a game cannot tell that it is there. */
#pragma once

#include "debug/debug_font.h"
#include "render/backend.h"

/* A zeroed one is ready to begin. */
typedef struct coir_debug_draw {
    coir_draw_list list;
    coir_texture *texture;
    int size; /* of the em, in pixels */
    int advances[COIR_DEBUG_FONT_GLYPHS];
} coir_debug_draw;

/* Begins a list for the target of `pass`, with letters of `size` pixels. Positions are pixels from its top left. */
bool coir_debug_draw_begin(coir_debug_draw *debug, coir_backend *backend, coir_pass pass, int size);

void coir_debug_draw_fill(coir_debug_draw *debug, coir_rect rect, coir_color color);
void coir_debug_draw_line(coir_debug_draw *debug, coir_vec2 from, coir_vec2 to, float width, coir_color color);
float coir_debug_draw_measure(const coir_debug_draw *debug, const char *text);

/* `at` is on the baseline, at the start of the text if `align` is 0, and at its end if that is 1. */
void coir_debug_draw_write(coir_debug_draw *debug, const char *text, coir_vec2 at, float align, coir_color color);

void coir_debug_draw_draw(coir_debug_draw *debug, coir_backend *backend);

/* The texture is made again when it is next needed. */
void coir_debug_draw_drop_texture(coir_debug_draw *debug, coir_backend *backend);
void coir_debug_draw_free(coir_debug_draw *debug, coir_backend *backend);
