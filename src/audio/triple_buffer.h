/* Passes the latest of a changing value from one thread to another, and neither ever waits.
 *
 * The user keeps an array of three values. Each thread has one of them, and swaps it for the spare. */
#pragma once

#include <stdatomic.h>

enum {
    COIR_TRIPLE_FRESH = 4 /* added to the spare when it has been written and not yet read */
};

typedef struct coir_triple_buffer {
    unsigned written, read; /* indices in the array */
    atomic_uint spare;
} coir_triple_buffer;

/* While there is no reader. That starts with the first of the three. */
static inline void coir_triple_reset(coir_triple_buffer *buffer)
{
    buffer->read = 0;
    buffer->written = 1;
    atomic_store(&buffer->spare, 2);
}

/* After writing the value at `written`. */
static inline void coir_triple_publish(coir_triple_buffer *buffer)
{
    buffer->written = atomic_exchange(&buffer->spare, buffer->written + COIR_TRIPLE_FRESH) % COIR_TRIPLE_FRESH;
}

/* The index of the latest value. */
static inline unsigned coir_triple_latest(coir_triple_buffer *buffer)
{
    if (atomic_load(&buffer->spare) >= COIR_TRIPLE_FRESH) {
        buffer->read = atomic_exchange(&buffer->spare, buffer->read) % COIR_TRIPLE_FRESH;
    }
    return buffer->read;
}
