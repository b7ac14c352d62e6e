/* On Windows, gives the moves of a dragged mouse their true times. Elsewhere these calls do nothing.
 *
 * Windows merges all the moves since the last frame into one message, and times that in steps of 16 ms. A flick would then be up to a
 * quarter too fast or too slow. So while a button is down, a thread notes where the cursor is in each millisecond. */
#pragma once

#include <SDL3/SDL.h>

enum {
    COIR_CURSOR_SAMPLES = 128
};

typedef struct coir_cursor_sample {
    Uint64 time; /* on SDL's clock */
    SDL_FPoint position;
} coir_cursor_sample;

/* Starts or stops the thread. */
void coir_drag_times_follow(bool dragging);

/* Stores the moves that were merged into this one, oldest first and in the window's coordinates, and returns how many.
 * It corrects the time of the event itself. */
int coir_drag_times_split(SDL_Window *window, SDL_MouseMotionEvent *motion, coir_cursor_sample merged[COIR_CURSOR_SAMPLES]);
