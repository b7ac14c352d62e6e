/* The game as its window sees it.
 *
 * A game cannot be put back to an earlier frame, so going back starts it again and runs its recording ahead. On a desktop that
 * happens in a worker process, and this one keeps the window (remote/remote.h). In a page, and under a debugger, the program
 * starts again in place (restart.h). The rest of the app need not know where the game is. */
#pragma once

#include "app/game.h"

void coir_session_start(coir_game *game);

coir_game_state coir_session_state(void);

/* The message of coir_app_fail or of a crash, or the empty text. */
const char *coir_session_failure(void);

void coir_session_play(coir_play_order order);

/* Until the next frame that is played aloud. */
void coir_session_silence(void);

/* Draws the game, the inspector and any message into the window, keeping clear of the `bottom` rows. */
void coir_session_draw(bool paused, int bottom);

/* Shows a message along the top of the window for a few seconds, or until the next if it is a `fault`. Null hides it. */
void coir_session_say(bool fault, const char *message);

/* Whether the message has come or gone since the window was drawn. */
bool coir_session_needs_drawing(void);

/* Hands a replay to the person. `went_back` is as in the order. */
void coir_session_take_over(bool went_back);

/* Asks a live game to quit. */
void coir_session_quit(void);

/* Returns the exit status. The arguments are as for coir_game_end. */
int coir_session_end(int status, bool whole);
