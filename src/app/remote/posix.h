/* What Linux and macOS do in their own ways, for process_posix.c. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    COIR_POSIX_PATH_SIZE = 4096
};

/* Puts the program's path in the zeroed `program`. Returns its arguments, each with its zero, to be freed with SDL_free, and
 * their size in the zeroed `size`. Null on failure. */
char *coir_posix_read_start(char program[COIR_POSIX_PATH_SIZE], size_t *size);

/* The descriptor of a file with no name, or -1. */
int coir_posix_create_file(bool mapped);

/* From now on this process ends when its parent does, whose id is `first`. */
void coir_posix_die_with(int first);
