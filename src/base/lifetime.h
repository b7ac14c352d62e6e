/* Keeps an object's memory while calls into it are on the stack, so that a callback may destroy it.
 * The object starts with one pin, which its destroy call takes away. */
#pragma once

#include <stdint.h>

typedef struct coir_lifetime coir_lifetime;
struct coir_lifetime {
    uint32_t pins;
    void (*release)(coir_lifetime *lifetime);
};

static inline void coir_lifetime_pin(coir_lifetime *lifetime)
{
    lifetime->pins++;
}

/* The object may be gone when this returns. */
static inline void coir_lifetime_unpin(coir_lifetime *lifetime)
{
    if (--lifetime->pins == 0) {
        lifetime->release(lifetime);
    }
}
