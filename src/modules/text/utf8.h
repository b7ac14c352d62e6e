#pragma once

#include <stdint.h>

/* Reads one character of a text that ends in a zero, and moves past it. A byte that is out of place gives U+FFFD. */
static inline uint32_t coir_utf8_take(const char **text)
{
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    int more = (bytes[0] >= 0xC2) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (more == 0 || bytes[0] > 0xF4) {
        return bytes[0] < 0x80 ? bytes[0] : 0xFFFD;
    }
    uint32_t code = bytes[0] & 0x3FU >> more;
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0xFFFD;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    *text += more;
    return code;
}
