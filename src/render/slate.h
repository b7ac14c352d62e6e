/* Boxes and ASCII text for the engine to lay over a finished picture. A slate has its own list and
 * texture, takes no handle and leaves the back end's tally alone, so a game cannot tell that it is there. */
#pragma once

#include "render/backend.h"

enum {
    COIR_SLATE_FIRST = ' ',
    COIR_SLATE_LETTERS = '~' - ' ' + 1,
};

typedef struct coir_slate_letter {
    coir_box box;     /* in the texture */
    coir_vec2 corner; /* from the pen, on the baseline */
    float advance;
} coir_slate_letter;

/* A zeroed one is ready to begin. */
typedef struct coir_slate {
    coir_draw_list list;
    coir_texture *texture;
    int size; /* of the em, in pixels */
    coir_slate_letter letters[COIR_SLATE_LETTERS];
} coir_slate;

/* Begins a picture for the target of `pass`, with letters of `size` pixels. Positions are pixels from its top left. */
bool coir_slate_begin(coir_slate *slate, coir_backend *backend, coir_pass pass, int size);

void coir_slate_fill(coir_slate *slate, coir_rect rect, coir_color color);
float coir_slate_measure(const coir_slate *slate, const char *text);

/* `at` is on the baseline, at the start of the text if `align` is 0, and at its end if that is 1. */
void coir_slate_write(coir_slate *slate, const char *text, coir_vec2 at, float align, coir_color color);

void coir_slate_draw(coir_slate *slate, coir_backend *backend);
void coir_slate_free(coir_slate *slate, coir_backend *backend);
