#pragma once

#include <coir/coir.h>

/* Builds the scene that host.c shows, and pushes it. */
bool game_start(coir_director *director);
