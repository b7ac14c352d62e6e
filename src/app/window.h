/* The window, and the OpenGL context or SDL renderer that draws into it. */
#pragma once

#include "render/backend.h"

#include <coir/app.h>
#include <coir/event.h>

#include <SDL3/SDL.h>

typedef struct coir_window {
    SDL_Window *sdl; /* when headless, hidden or null */
    SDL_GLContext context;
    SDL_Renderer *renderer;

    /* What was asked for. */
    float zoom;
    int asked_width, asked_height;
    bool in_pixels; /* that size is the frame's own, and not the design's */

    /* What was made of it, in SDL's window coordinates. */
    SDL_Point fitted_size;
    SDL_Point earlier_size; /* which it keeps until the window manager has answered */
    float fitted_scale;     /* the display's at the time, or 0 to fit it again */
    double moved_at;        /* when it last moved, by the driver's clock */
} coir_window;

/* Opens the window for a desc whose defaults are filled in, and returns its back end. After a
 * failure, close it all the same. */
coir_backend *coir_window_open(coir_window *window, const coir_app_desc *desc, bool headless);

/* The same with a window that is never shown, for a process that draws only into targets. The desc names the back end. */
coir_backend *coir_window_open_hidden(coir_window *window, const coir_app_desc *desc);

/* After its back end has been destroyed. */
void coir_window_close(coir_window *window);

/* Asks for a window that shows a frame of this size in pixels. */
void coir_window_resize(coir_window *window, int width, int height);

/* Puts it where another window was. */
void coir_window_place(coir_window *window, SDL_Rect place);

void coir_window_set_resizable(coir_window *window, bool resizable);

/* Fits the window again if its display's scale has changed, unless the player has chosen its size. */
void coir_window_follow_display(coir_window *window);

void coir_window_set_fullscreen(coir_window *window, bool fullscreen);

/* The frame that the window stands for now. */
coir_resize_event coir_window_frame(const coir_window *window);

/* Frames a second, or 0 if the display does not say. */
double coir_window_refresh_rate(const coir_window *window);

/* Returns whether presenting will now wait for the display. */
bool coir_window_set_vsync(coir_window *window, bool vsync);

void coir_window_present(coir_window *window);
