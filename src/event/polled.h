/* The input that a game has polled or bound so far. The monkey chooses from it. */
#pragma once

#include <coir/keys.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct coir_polled {
    uint32_t keys[(COIR_KEY_LAST + 1) / 32];
    uint32_t pads, pad_buttons, axes, pointer_buttons; /* a bit for each */
} coir_polled;

static inline void coir_polled_add_key(coir_polled *polled, unsigned key)
{
    polled->keys[key / 32] |= 1U << key % 32;
}

static inline bool coir_polled_has_key(const coir_polled *polled, unsigned key)
{
    return polled->keys[key / 32] >> key % 32 & 1;
}
