#include "support/memory.h"

#include "support/support.h"

#include <coir/allocator.h>

#include <malloc.h>
#include <stdlib.h>

static size_t bytes_held, most_bytes_held;

static void *measuring_allocator(void *user, void *block, size_t size)
{
    (void)user;
    bytes_held -= malloc_usable_size(block);
    if (size == 0) {
        free(block);
        return NULL;
    }
    block = realloc(block, size);
    bench_require(block, "allocating");
    bytes_held += malloc_usable_size(block);
    most_bytes_held = bytes_held > most_bytes_held ? bytes_held : most_bytes_held;
    return block;
}

void bench_memory_begin(void)
{
    bytes_held = most_bytes_held = 0;
    coir_allocator_set(measuring_allocator, NULL);
}

double bench_memory_end(void)
{
    coir_allocator_set(NULL, NULL);
    return (double)most_bytes_held;
}
