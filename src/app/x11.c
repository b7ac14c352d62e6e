/* Xlib ends the process on any error, and SDL cannot avoid this one: it asks about windows that may go at any moment,
 * such as the window manager's frame, and its message to wake itself may arrive after the game has closed. */
#include "app/x11.h"

#include <SDL3/SDL.h>

enum {
    BAD_WINDOW = 3
};

/* Xlib's types, so that Coir builds without its headers and starts without its library. */
typedef struct x_display x_display;

typedef struct x_error {
    int type;
    x_display *display;
    unsigned long resource, serial;
    unsigned char code, request, minor_request;
} x_error;

typedef int x_handler_fn(x_display *display, x_error *error);
typedef x_handler_fn *x_set_handler_fn(x_handler_fn *handler);

static x_handler_fn *earlier_handler;
static SDL_AtomicU32 own_id; /* an error may come on any thread that pushes an event */

/* A game that has lost its own window does end, or it would play on unseen. */
static int on_error(x_display *display, x_error *error)
{
    uint32_t own = SDL_GetAtomicU32(&own_id);
    bool harmless = error->code == BAD_WINDOW && (own == 0 || error->resource != own);
    return harmless ? 0 : earlier_handler(display, error);
}

void coir_x11_guard(SDL_Window *own)
{
    Sint64 id = own ? SDL_GetNumberProperty(SDL_GetWindowProperties(own), SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0) : 0;
    SDL_SetAtomicU32(&own_id, (uint32_t)id);
    if (id == 0 || earlier_handler) {
        return;
    }

    /* SDL has it loaded already. It is never let go, since errors come until SDL has quit. */
    SDL_SharedObject *xlib = SDL_LoadObject("libX11.so.6");
    x_set_handler_fn *set_handler = xlib ? (x_set_handler_fn *)SDL_LoadFunction(xlib, "XSetErrorHandler") : NULL;
    if (set_handler) {
        earlier_handler = set_handler(on_error);
    }
}
