/* A host that plays any game at random, with everything that can come through the input boundary. */
#pragma once

#include <coir/coir.h>

/* Advances the director up to `turns` times, unless the game quits first. A seed always gives the same
 * play. Frames stay under 400 pixels a side, so that drawing each is quick. It leaves the game active. */
void monkey_play(coir_director *director, uint64_t seed, int turns);
