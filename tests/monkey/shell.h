/* Runs programs as a shell would, with their data and temporary files in SCRATCH. */
#pragma once

#include "support/support.h"

#include <SDL3/SDL.h>

#define run(...) run_arguments((const char *[]){__VA_ARGS__, NULL})

/* What the last program to finish printed, on both streams. */
extern char output[1 << 15];

/* For cmocka. It empties SCRATCH. */
int set_up_shell(void **state);

/* The program prints into the file `name` in SCRATCH. */
SDL_Process *launch(const char **arguments, const char *name);

/* Waits for it to end, and returns its status. */
int finish(SDL_Process *process, const char *name);

/* Both of those. */
int run_arguments(const char **arguments);

void assert_printed(const char *words);
int count_files(const char *folder, const char *pattern);
