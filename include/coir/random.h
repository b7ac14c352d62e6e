/* Random numbers for gameplay, not for cryptography.
 *
 * A seed gives the same sequence on every platform and in every version of Coir. A call with a null
 * generator, a NaN, or `low` above `high` fails: it returns zero or false and does not change the
 * generator. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A plain value: keep it, copy it or save it, and the copy gives the same numbers as the original would. A
 * zeroed one is the same as one seeded with zero. */
typedef struct coir_random {
    uint64_t state;
} coir_random;

void coir_random_seed(coir_random *random, uint64_t seed);

/* From `low` to `high`, both included and each value equally likely. */
int coir_random_int(coir_random *random, int low, int high);

/* One of 2^24 evenly spaced values from `low` to `high`, both included. The ends must be finite. */
float coir_random_float(coir_random *random, float low, float high);

/* Never true at a `probability` of 0 or less, and always at 1 or more. */
bool coir_random_chance(coir_random *random, float probability);

/* 64 random bits, such as the seed of another generator. */
uint64_t coir_random_bits(coir_random *random);

#ifdef __cplusplus
}
#endif
