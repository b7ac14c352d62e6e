/* A script's memory. Small blocks are kept when they are freed, so a steady frame asks the allocator for nothing. */
#include "vm/internal.h"

#include <coir/allocator.h>

#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

enum {
    GRAIN = 16,
#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__)
    LARGEST_KEPT = 0, /* a block that is used again would hide a fault from the sanitizer */
#else
    LARGEST_KEPT = 1024,
#endif
    ALWAYS_KEPT = 1 << 20,
};

typedef struct spare_block {
    struct spare_block *next;
} spare_block;

struct coir_lua_heap {
    size_t used, spare;

    /* Lua has the real limit, which is exact. This one is for what Lua does not count, such as a string that is being built. */
    size_t limit;
    spare_block *spares[LARGEST_KEPT / GRAIN + 1]; /* by size in grains */
};

coir_lua_heap *coir_lua_heap_create(size_t limit)
{
    coir_lua_heap *heap = coir_allocator_call(NULL, sizeof *heap);
    if (heap) {
        *heap = (coir_lua_heap){.limit = limit};
    }
    return heap;
}

void coir_lua_heap_destroy(coir_lua_heap *heap)
{
    for (int i = 0; heap && i <= LARGEST_KEPT / GRAIN; i++) {
        while (heap->spares[i]) {
            spare_block *block = heap->spares[i];
            heap->spares[i] = block->next;
            coir_allocator_call(block, 0);
        }
    }
    coir_allocator_call(heap, 0);
}

static size_t rounded(size_t size)
{
    return size <= LARGEST_KEPT ? (size + GRAIN - 1) / GRAIN * GRAIN : size;
}

static void *take(coir_lua_heap *heap, size_t size)
{
    spare_block *block = size <= LARGEST_KEPT ? heap->spares[size / GRAIN] : NULL;
    if (!block) {
        return coir_allocator_call(NULL, size);
    }
    heap->spares[size / GRAIN] = block->next;
    heap->spare -= size;
    return block;
}

/* A cycle of the collector frees about as much as it leaves, so that much is worth keeping. */
static void give_back(coir_lua_heap *heap, void *block, size_t size)
{
    if (size > LARGEST_KEPT || heap->spare / 2 > heap->used + ALWAYS_KEPT) {
        coir_allocator_call(block, 0);
        return;
    }
    spare_block *spare = block;
    spare->next = heap->spares[size / GRAIN];
    heap->spares[size / GRAIN] = spare;
    heap->spare += size;
}

void *coir_lua_heap_allocate(void *user, void *block, size_t old_size, size_t size)
{
    coir_lua_heap *heap = user;
    old_size = block ? rounded(old_size) : 0;
    size = rounded(size);
    if (size == old_size) {
        return block;
    }
    if (size > old_size && (size > heap->limit || (heap->used + size - old_size) / 2 > heap->limit)) {
        return NULL;
    }

    bool in_place = old_size > LARGEST_KEPT && size > LARGEST_KEPT;
    void *moved = in_place ? coir_allocator_call(block, size) : size > 0 ? take(heap, size) : NULL;
    if (size > 0 && !moved) {
        return NULL;
    }
    if (block && !in_place) {
        if (moved) {
            memcpy(moved, block, size < old_size ? size : old_size);
        }
        give_back(heap, block, old_size);
    }
    heap->used += size - old_size;
    return moved;
}
