/* Hashes that are the same on every platform. Recordings and the names of save folders store their results, so no
 * release may change them. */
#pragma once

#include "base/bits.h"

#include <coir/math.h>

/* FNV-1a. */
uint64_t coir_text_hash(const char *text, size_t size);

/* Each of these gives `hash` with something added to it. A hash starts as 0. */
static inline uint64_t coir_hash_add(uint64_t hash, uint64_t value)
{
    return coir_scramble((hash ^ value) + COIR_GOLDEN_RATIO);
}

uint64_t coir_hash_bytes(uint64_t hash, const void *bytes, size_t size);

/* Null adds what the empty text does. */
uint64_t coir_hash_text(uint64_t hash, const char *text);

/* Adding zero makes a negative zero positive, since platforms differ on which of them fminf gives. */
static inline uint64_t coir_hash_numbers(uint64_t hash, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = coir_hash_add(hash, coir_double_bits(numbers[i] + 0.0));
    }
    return hash;
}

/* Adds any numbers, enums and booleans that a double holds exactly. */
#define COIR_HASH(hash, ...)                                                                                               \
    coir_hash_numbers(hash, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

static inline uint32_t coir_color_bits(coir_color color)
{
    return color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16 | (uint32_t)color.a << 24;
}

/* A quicker step than coir_hash_add, for values that are summed. Without it, two could differ by amounts that cancel. */
static inline uint64_t coir_hash_stir(uint64_t sum)
{
    return (sum ^ sum >> 32) * COIR_GOLDEN_RATIO;
}
