/* The ways in which a game can end without returning from its loop. Each still gives it COIR_EVENT_TERMINATE and a save. */
#pragma once

#include <coir/director.h>

/* Covers exit(), which is also how Xlib ends a game that has lost its server or its window, and the signals for a closed
 * terminal or pipe. Call it once SDL's events are set up, and with null before the director is destroyed. */
void coir_ending_guard(coir_director *director);
