/* Shrinking: the fewest events, and then the fewest frames, that still show the same fault. */
#pragma once

#include "monkey/game.h"

/* Shrinks `plan`, which showed `fault`, and leaves its recording in the game's file. `fault` becomes that of the recorded run.
 * Returns false if that run did not show it, because it does not happen every time. */
bool coir_shrink(coir_monkey_game *game, coir_plan *plan, coir_fault *fault);
