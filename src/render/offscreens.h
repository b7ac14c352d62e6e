/* The pool of offscreens: render targets that hold a part of a frame while it is masked, lit or given effects.
 *
 * Each is as large as the pass that uses it, so nothing in it needs another transform. Its pixels count only from a
 * clear to the operation that reads them, so siblings share one, and a new slot is needed only to nest. */
#pragma once

#include "render/graphics.h"

/* For the list's last pass. Null if it cannot be made, and the list is then provisional. */
coir_texture *coir_offscreens_get(coir_graphics *graphics, uint32_t slot);

/* Before a list begins: frees those that the last one did not use, if they have long been idle or fit no pass. */
void coir_offscreens_trim(coir_graphics *graphics);

void coir_offscreens_drop(coir_graphics *graphics);
