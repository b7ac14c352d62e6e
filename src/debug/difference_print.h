/* The differences between two dumps, for `coir compare`. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Prints the first few, and counts all. Fails if a dump cannot be read. */
bool coir_difference_print(FILE *file, const char *good_path, const char *bad_path, uint64_t *count);
