/* The monkey and the game with planted faults. */
#pragma once

#include "shell.h"

#define FOUND (SCRATCH "/found.rec")

/* With a seed and one job, what it does is the same on a busy machine. The time is only a limit. */
#define hunt(...)                                                                                                          \
    run(COMMAND, "monkey", PLANTED, "--seed", "1", "--jobs", "1", "--seconds", "280", "--out", FOUND, __VA_ARGS__)
#define replay(fault) run(PLANTED, "--headless", "--renderer", "sdl", "--replay", FOUND, fault)
