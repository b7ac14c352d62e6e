/* A copy of all of a game's saved data, as it was when the game started.
 *
 * An edited program runs ahead on that copy, in memory, so that nothing is saved twice and it may read any key. When it has
 * caught up, its stores are attached to the game's folder. */
#pragma once

#include "replay/tape.h"

/* `copy` is empty. */
bool coir_saves_copy_take(coir_tape *copy, const char *folder);

bool coir_saves_copy_is_of(coir_blob copy, const char *folder);

/* Fills the stores of a director whose saved data is in memory. */
bool coir_saves_copy_load(coir_blob copy, coir_director *director);

/* From now on the director saves to the copy's folder. What its game has changed is written there. Any other change that the
 * folder has had since the copy stays, unless it is to be undone, as for a game that has gone back in time. */
bool coir_saves_copy_attach(coir_blob copy, coir_director *director, bool undoes);
