/* Edit and continue. When the program's files have changed, a worker with the new program runs ahead while the old game waits.
 * Only if it gets there does it take the old one's place. */
#pragma once

#include "app/game.h"

#if COIR_HAS_WORKERS

/* Before the game describes itself, under --watch in a window. */
void coir_edits_open(coir_game *game);

void coir_edits_close(void);

/* In each turn of the loop. Returns whether a new program is running ahead, and the game must wait. */
bool coir_edits_turn(void);

/* For a game that has failed: the error of the last edit that did not fix it, or else null. */
const char *coir_edits_failure(void);

#else

#define coir_edits_open(game) ((void)0)
#define coir_edits_turn() false
#define coir_edits_failure() ((const char *)NULL)

#endif
