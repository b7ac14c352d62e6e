/* How large a window is and where it goes, so that all of it is on its display, title bar included.
 * Lengths are in SDL's window coordinates: pixels on Windows and X11, and points on macOS and Wayland. */
#pragma once

#include <SDL3/SDL.h>

/* Where the window's content may be: its display, less the panels and the window's own borders. */
SDL_Rect coir_placement_room(SDL_Window *window);

/* The middle of what the panels leave of its display. */
SDL_Point coir_placement_middle(SDL_Window *window);

/* A rectangle of this size, or else the largest of its shape that fits the room, as near to `center` as fits. */
SDL_Rect coir_placement_fit(float width, float height, SDL_Point center, SDL_Rect room);
