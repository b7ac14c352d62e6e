/* Floating-point numbers as their bits and back, and a scrambler of bits. */
#pragma once

#include <stdint.h>
#include <string.h>

/* 2^64 divided by the golden ratio, and odd. */
#define COIR_GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

/* SplitMix64's: each bit of the result depends on every bit given, and no two values share one.
 * Random numbers and recordings depend on it, so it may never change. */
static inline uint64_t coir_scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline uint32_t coir_float_bits(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float coir_float_from_bits(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t coir_double_bits(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double coir_double_from_bits(uint64_t bits)
{
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}
