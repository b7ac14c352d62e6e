/* Finds the Lua game that a path on the command line means. */
#pragma once

#include "io/files.h"

/* `given` is a folder, its main.lua, or a zip. `path` becomes the absolute folder of main.lua, which may lie in the zip, as in
 * "/games/orbit.zip/Orbit". */
bool coir_game_find(char path[COIR_PATH_SIZE], const char *given);
