/* The arguments that a game's coir_main gets. */
#pragma once

/* In one block, with a null after the last; free it with SDL_free. The game gets a copy, since it may cut them up or
 * reorder them before they are recorded. Null, with an error, for want of memory. */
char **coir_arguments_copy(int argc, char **argv);

/* For a replay that was given no arguments. A recording may come from anyone, and an argument may name a file to
 * overwrite, so the game never gets the recorded ones. If there are any, this shows them in an error.
 * Returns 0, or else the exit status. */
int coir_arguments_check_recording(const char *path);
