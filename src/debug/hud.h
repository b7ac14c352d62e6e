/* What the timeline and the notice share: their colours, their size, and the debug draws that they keep in a director. */
#pragma once

#include "debug/debug_draw.h"

#include <coir/director.h>

#define COIR_HUD_PANEL ((coir_color){14, 16, 26, 224})
#define COIR_HUD_BRIGHT ((coir_color){240, 242, 250, 255})
#define COIR_HUD_DIM ((coir_color){156, 164, 190, 255})
#define COIR_HUD_ACCENT ((coir_color){255, 196, 77, 255})
#define COIR_HUD_FAULT ((coir_color){255, 107, 107, 255})

/* The part of the window that nothing covers, and the size of letters in it. */
typedef struct coir_hud_area {
    coir_rect safe;
    float em;
} coir_hud_area;

coir_hud_area coir_hud_measure(const coir_director *director);

/* Begins a list for the window, with letters of the usual size or `large` ones. Null on failure. */
coir_debug_draw *coir_hud_begin(coir_director *director, bool large);
void coir_hud_end(coir_director *director, coir_debug_draw *debug);
