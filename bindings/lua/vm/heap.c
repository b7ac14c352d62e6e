/* A script's memory.
 *
 * Small blocks come from pages that each hold one size. So a steady frame asks the allocator for nothing, and objects that were
 * made together lie together, which is the order that the collector sweeps them in. Pages are cut from larger arenas, and are
 * aligned, so a block's address leads to its page. */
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
    LARGEST_SMALL = 0, /* a page would hide a fault from the sanitizer */
#else
    LARGEST_SMALL = 1024,
#endif
    PAGE_BYTES = 16384,
    PAGE_HEADER = 64,
    ARENA_PAGES = 31, /* with one more for the alignment */
    ALWAYS_KEPT = 4 << 20,
};

typedef struct free_block {
    struct free_block *next;
} free_block;

typedef struct arena {
    int pages_in_use;
} arena;

typedef struct page {
    struct page *next, **link; /* in a list of the heap's; `link` points at this page, and is null while it is full */
    arena *arena;
    free_block *free;
    uint32_t fresh; /* where the part begins that has never been used */
    uint32_t blocks_in_use;
} page;

_Static_assert(sizeof(page) <= PAGE_HEADER, "a page's header has too little room");

struct coir_lua_heap {
    /* Lua has the real limit, which is exact. This one is for what Lua does not count, such as a string that is being built. */
    size_t limit, used;

    page *open[LARGEST_SMALL / GRAIN + 1]; /* pages with room, by the size of their blocks in grains */
    page *empty;
    size_t empty_count;
};

/* ---- Pages ---- */

static void add_page(page **list, page *added)
{
    added->next = *list;
    added->link = list;
    if (*list) {
        (*list)->link = &added->next;
    }
    *list = added;
}

static void remove_page(page *removed)
{
    *removed->link = removed->next;
    if (removed->next) {
        removed->next->link = removed->link;
    }
    removed->link = NULL;
}

static page *page_of(void *block)
{
    return (page *)(void *)((char *)block - (uintptr_t)block % PAGE_BYTES);
}

static page *page_in(arena *owner, int index)
{
    return page_of((char *)owner + (size_t)(index + 1) * PAGE_BYTES);
}

static void free_arena(coir_lua_heap *heap, arena *unused)
{
    for (int i = 0; i < ARENA_PAGES; i++) {
        remove_page(page_in(unused, i));
    }
    heap->empty_count -= ARENA_PAGES;
    coir_allocator_call(unused, 0);
}

static page *open_page(coir_lua_heap *heap, size_t size)
{
    if (!heap->empty) {
        arena *added = coir_allocator_call(NULL, (size_t)(ARENA_PAGES + 1) * PAGE_BYTES);
        if (!added) {
            return NULL;
        }
        added->pages_in_use = 0;
        for (int i = ARENA_PAGES - 1; i >= 0; i--) {
            page_in(added, i)->arena = added;
            add_page(&heap->empty, page_in(added, i));
        }
        heap->empty_count += ARENA_PAGES;
    }
    page *opened = heap->empty;
    remove_page(opened);
    heap->empty_count--;
    *opened = (page){.arena = opened->arena, .fresh = PAGE_HEADER};
    opened->arena->pages_in_use++;
    add_page(&heap->open[size / GRAIN], opened);
    return opened;
}

/* A cycle of the collector frees about as much as it leaves, so that much is worth keeping. */
static void close_page(coir_lua_heap *heap, page *closed)
{
    remove_page(closed);
    add_page(&heap->empty, closed);
    heap->empty_count++;
    if (--closed->arena->pages_in_use == 0 && heap->empty_count * (PAGE_BYTES / 2) > heap->used + ALWAYS_KEPT) {
        free_arena(heap, closed->arena);
    }
}

/* ---- Blocks ---- */

static void *take_small(coir_lua_heap *heap, size_t size)
{
    page *from = heap->open[size / GRAIN] ? heap->open[size / GRAIN] : open_page(heap, size);
    if (!from) {
        return NULL;
    }
    void *block = from->free ? (void *)from->free : (char *)from + from->fresh;
    if (from->free) {
        from->free = from->free->next;
    } else {
        from->fresh += (uint32_t)size;
    }
    from->blocks_in_use++;
    if (!from->free && from->fresh + size > PAGE_BYTES) {
        remove_page(from);
    }
    return block;
}

static void free_small(coir_lua_heap *heap, free_block *block, size_t size)
{
    page *from = page_of(block);
    block->next = from->free;
    from->free = block;
    if (!from->link) {
        add_page(&heap->open[size / GRAIN], from);
    }
    if (--from->blocks_in_use == 0) {
        close_page(heap, from);
    }
}

static size_t rounded(size_t size)
{
    return size <= LARGEST_SMALL ? (size + GRAIN - 1) / GRAIN * GRAIN : size;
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

    bool was_large = old_size > LARGEST_SMALL, large = size > LARGEST_SMALL;
    void *moved = large ? coir_allocator_call(was_large ? block : NULL, size) : size > 0 ? take_small(heap, size) : NULL;
    if (size > 0 && !moved) {
        return NULL;
    }
    if (block && moved && !(was_large && large)) {
        memcpy(moved, block, size < old_size ? size : old_size);
    }
    if (was_large && !large) {
        coir_allocator_call(block, 0);
    } else if (block && !was_large) {
        free_small(heap, block, old_size);
    }
    heap->used += size - old_size;
    return moved;
}

coir_lua_heap *coir_lua_heap_create(size_t limit)
{
    coir_lua_heap *heap = coir_allocator_call(NULL, sizeof *heap);
    if (heap) {
        *heap = (coir_lua_heap){.limit = limit};
    }
    return heap;
}

/* Lua has freed every block by now, so every page is empty. */
void coir_lua_heap_destroy(coir_lua_heap *heap)
{
    while (heap && heap->empty) {
        free_arena(heap, heap->empty->arena);
    }
    coir_allocator_call(heap, 0);
}
