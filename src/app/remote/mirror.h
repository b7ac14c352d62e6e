/* A director with no game, which stands in the loop for a worker's. The loop and the devices treat it as they do any other. It
 * passes each event and each frame on, and takes on what the worker's game asks of the window. */
#pragma once

#include "app/remote/link.h"

/* It draws with the back end of `retired`, which is never used again. Null on failure. */
coir_director *coir_mirror_create(const coir_director *retired);

/* From now on events and frames go to this worker's game, which is live. With null they go nowhere. */
void coir_mirror_follow(coir_worker_link *link);

/* Keeps the picture that is in the shared memory. */
void coir_mirror_take_picture(SDL_Point size);

/* False after a lost context. */
bool coir_mirror_has_picture(void);

/* Draws the last one over the whole window. */
void coir_mirror_draw(void);
