/* The workers that are on their way to a frame, or wait near one. */
#pragma once

#include "app/remote/link.h"

/* Ends them all. Those that come after play `source`, whose bytes must last until the next call. */
void coir_workers_reset(const coir_playback *source);
