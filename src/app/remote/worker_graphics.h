/* A worker's back end. What would go to the window goes to a target, from which the picture is read.
 *
 * A cold worker has a stand-in that keeps nothing, and its graphics count as lost. It wakes when it is first drawn, or when its
 * game has a canvas that keeps its pixels. Textures and shaders are then made again, as after a lost context. */
#pragma once

#include "app/game.h"

/* For the game's desc. Null on failure. */
coir_backend *coir_worker_graphics_open(coir_game *game, bool cold);

/* Once the director is there, and before the game starts. */
void coir_worker_graphics_start(void);

bool coir_worker_graphics_are_cold(void);

/* Copies what was last drawn for the window, if it has this size. */
bool coir_worker_graphics_read(int width, int height, coir_color *pixels);

/* Before the director is destroyed. */
void coir_worker_graphics_close(void);
