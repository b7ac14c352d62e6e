/* The overlay: the stats and a caption, over a finished frame. The director reaches it only through a function pointer
 * in its profile, so a host that never asks for it does not link it. */
#pragma once

#include <coir/director.h>

/* Shows ASCII text along the bottom of the window, and in no screenshot. A narrow window breaks it where two spaces stand
 * together. The empty text hides it. */
void coir_overlay_set_caption(coir_director *director, const char *text);
