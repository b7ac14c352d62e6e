/* What each file in fuzz/ defines. `./dev fuzz` links it with libFuzzer, and `./dev test` with
 * tests/fuzz/mutate.c. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The endings of the files to start from, with spaces between: ".png .jpg". They are looked for in
 * fuzz/seeds/, tests/, examples/ and $COIR_CORPUS. At least one of the project's own must be accepted. */
extern const char fuzz_seeds[];

/* Reads the bytes as a game would, uses what was read, and frees it all. Returns whether they were
 * accepted; a refusal must have reported an error. The bytes are a copy that it may change, as to
 * mend a checksum that would keep every mutation out. */
bool fuzz_read(uint8_t *bytes, size_t size);
