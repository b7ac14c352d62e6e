/* Keeps a game alive when X11 says that a window other than its own has gone. */
#pragma once

#include <SDL3/SDL_video.h>

/* Names the game's own window, or null once it is being closed. Does nothing where X11 is not in use. */
void coir_x11_guard(SDL_Window *own);
