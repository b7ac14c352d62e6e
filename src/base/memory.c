#include "base/memory.h"

#include "base/error.h"

#include <coir/allocator.h>

#include <stdlib.h>
#include <string.h>

static void *libc_allocator(void *user, void *block, size_t size)
{
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

static coir_allocator_fn *allocator = libc_allocator;
static void *allocator_user;

void coir_allocator_set(coir_allocator_fn *fn, void *user)
{
    allocator = fn ? fn : libc_allocator;
    allocator_user = user;
}

void *coir_realloc(void *block, size_t size)
{
    void *moved = allocator(allocator_user, block, size > 0 ? size : 1);
    if (!moved) {
        coir_fail(COIR_ERROR_MEMORY, "out of memory for %zu bytes", size);
    }
    return moved;
}

void *coir_alloc(size_t size)
{
    void *block = coir_realloc(NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void coir_free(void *block)
{
    if (block) {
        allocator(allocator_user, block, 0);
    }
}

char *coir_string_copy(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = coir_realloc(NULL, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool coir_array_grow(void *items, uint32_t *capacity, size_t needed, size_t item_size)
{
    size_t most = SIZE_MAX / item_size < UINT32_MAX ? SIZE_MAX / item_size : UINT32_MAX;
    if (needed > most / 2) {
        return coir_fail(COIR_ERROR_MEMORY, "out of memory for %zu items of %zu bytes", needed, item_size);
    }

    /* Doubling while an array is small saves calls; a sixteenth at a time after that saves memory. */
    size_t grown = *capacity < 4096 ? (size_t)*capacity * 2 : (size_t)*capacity + *capacity / 16;
    grown = grown < needed ? needed : grown;
    grown = grown < 4 ? 4 : grown;

    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = coir_realloc(block, grown * item_size);
    if (!block) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return true;
}
