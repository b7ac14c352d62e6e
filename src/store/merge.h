/* Applies one copy's changes to a save, which another copy of the game may have written. */
#pragma once

#include "store/format.h"

/* A whole save: `base` without the keys that are in `changes`, and the values among those. Each key is in `changes`
 * at most once. For any thread. Free it with SDL_free; null leaves the cause in SDL_GetError. */
uint8_t *coir_save_merge(coir_save_records base, coir_save_records changes, size_t *size);
