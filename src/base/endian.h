/* Unsigned numbers of 1 to 8 bytes as files hold them, lowest byte first, at any alignment. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline uint64_t coir_little_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

static inline void coir_little_endian_put(uint8_t *bytes, size_t size, uint64_t value)
{
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}
