/* What both ways of running a harness share. */
#pragma once

#include "support/harness.h"

typedef void fuzz_seed_fn(void *user, const char *path, const uint8_t *bytes, size_t size);

/* Calls `fn` for each of the harness's seeds of up to `max_size` bytes, in a fixed order. */
void fuzz_each_seed(size_t max_size, fuzz_seed_fn *fn, void *user);

/* Gives the harness a copy of exactly this size, so that ASan sees a read past its end. Aborts if it
 * refuses them and gives no reason. */
bool fuzz_try(const uint8_t *bytes, size_t size);
