/* Memory for many small things that all end together. */
#pragma once

#include <stddef.h>

/* Zero is an empty one. */
typedef struct coir_arena {
    struct coir_arena_block *blocks;
    char *free;
    size_t left; /* bytes at `free` */
    size_t size; /* of all the blocks */
} coir_arena;

/* Zeroed, and aligned for a pointer or a double. Null for want of memory. */
void *coir_arena_take(coir_arena *arena, size_t size);
char *coir_arena_copy(coir_arena *arena, const char *text);

void coir_arena_free(coir_arena *arena);
