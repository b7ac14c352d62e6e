/* --checks STEPS:FILE, by which `coir compare` follows a replay. The file gets a record after each step, at once, so it also tells
 * how far a game got before it crashed or hung. The replay ends after STEPS of them, unless that is 0. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* As it lies in the file, which never leaves the machine. A recording has only 16 bits of each hash. */
typedef struct coir_whole_check {
    int64_t frame;
    uint64_t nodes, own;
    uint64_t random; /* the generator's state */
} coir_whole_check;

/* A zeroed one is ready. */
typedef struct coir_check_file {
    FILE *file;
    uint64_t steps, written;
} coir_check_file;

/* Returns whether to go on. When it does not, the file is closed. */
bool coir_check_file_add(coir_check_file *checks, const char *request, coir_whole_check check);
