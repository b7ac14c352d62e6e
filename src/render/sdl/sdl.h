/* The `sdl` back end: SDL's own renderer, for Metal, Direct3D and machines with no OpenGL. */
#pragma once

#include "render/backend.h"

#include <SDL3/SDL_render.h>

/* Draws with `renderer`, which must outlive it. With a null one it draws in software, into
 * targets alone, and needs no display. */
coir_backend *coir_sdl_create(SDL_Renderer *renderer);
