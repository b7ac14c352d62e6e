/* Under --watch, the session outlives a crash of the first process, as it does that of a worker.
 *
 * Until the first edit, the game runs in the process that has the window and the tape. If it crashes, that process replaces
 * itself with a new start, which gets the tape. That runs none of the game. It shows the crash, and waits for an edit. */
#pragma once

#include "app/restart.h"

#if COIR_HAS_WORKERS && !defined(_WIN32)

/* Before the game describes itself, so that a handler of its own comes first. */
void coir_recovery_open(coir_game *game);

/* Between frames. A crash from now on keeps the session as it is now. */
void coir_recovery_mark(void);

/* A crash from now on ends the process. */
void coir_recovery_stop(void);

/* In the new start, in place of starting the game. */
bool coir_recovery_show(const coir_restart *restart);

#else

#define coir_recovery_open(game) ((void)0)
#define coir_recovery_mark() ((void)0)
#define coir_recovery_stop() ((void)0)
#define coir_recovery_show(restart) false

#endif
