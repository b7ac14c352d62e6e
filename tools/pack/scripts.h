/* What `coir pack` learns from a game's scripts. */
#pragma once

#include "buffer.h"
#include "pack/contents.h"

/* Prints each script's syntax error, and fails if there was any. */
bool coir_scripts_check(const coir_contents *game);

/* Runs main.lua as a launch does, but not its `start`. The title stays empty if the game has none. */
bool coir_scripts_read_title(const coir_contents *game, coir_buffer *title);
