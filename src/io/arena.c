#include "io/arena.h"

#include "base/memory.h"

#include <string.h>

enum {
    FIRST_BLOCK = 4096,
    LARGEST_BLOCK = 1 << 20,
};

typedef struct coir_arena_block {
    struct coir_arena_block *next;
    double start[];
} block;

static char *add_block(coir_arena *arena, size_t size)
{
    block *added = coir_alloc(sizeof *added + size);
    if (!added) {
        return NULL;
    }
    added->next = arena->blocks;
    arena->blocks = added;
    arena->size += size;
    return (char *)added->start;
}

void *coir_arena_take(coir_arena *arena, size_t size)
{
    size = (size / sizeof(double) + (size % sizeof(double) != 0 || size == 0)) * sizeof(double);
    if (size > arena->left) {
        size_t next = arena->size < LARGEST_BLOCK ? FIRST_BLOCK + arena->size : LARGEST_BLOCK;

        /* A large thing has a block to itself, so that what is left of the open one is not wasted. */
        if (size > next / 4) {
            return add_block(arena, size);
        }
        char *start = add_block(arena, next);
        if (!start) {
            return NULL;
        }
        arena->free = start;
        arena->left = next;
    }
    arena->free += size;
    arena->left -= size;
    return arena->free - size;
}

char *coir_arena_copy(coir_arena *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = coir_arena_take(arena, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void coir_arena_free(coir_arena *arena)
{
    while (arena->blocks) {
        block *next = arena->blocks->next;
        coir_free(arena->blocks);
        arena->blocks = next;
    }
    *arena = (coir_arena){0};
}
