/* Memory, through the replaceable allocator. What fails here has reported COIR_ERROR_MEMORY. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A zeroed block. */
void *coir_alloc(size_t size);

/* As `realloc`, except that a size of zero still gives a block. */
void *coir_realloc(void *block, size_t size);

void coir_free(void *block);

char *coir_string_copy(const char *text);

/* Makes room for `needed` elements in the array `items`, whose `capacity` is a uint32_t.
 * New elements are not zeroed. On failure it yields false and the array is as it was. */
#define COIR_RESERVE(items, capacity, needed)                                                                              \
    ((needed) <= (capacity) || coir_array_grow(&(items), &(capacity), (needed), sizeof *(items)))

/* For COIR_RESERVE. `items` is the address of the array's pointer. */
bool coir_array_grow(void *items, uint32_t *capacity, size_t needed, size_t item_size);

/* The `type` that has `*pointer` as its `member`. */
#define COIR_CONTAINER(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))
