#include "codec/audio_ogg_heap.h"

#include "base/align.h"
#include "base/memory.h"

#include <ogg/os_types.h> /* declares the three functions that the libraries call */

#include <string.h>

/* It comes before the memory that the library gets. */
typedef union coir_ogg_block {
    struct {
        union coir_ogg_block *next, **link; /* `link` is what points to this block */
    };
    coir_max_align alignment;
} coir_ogg_block;

static _Thread_local coir_ogg_heap *current;

bool coir_ogg_heap_run(coir_ogg_heap *heap, bool (*work)(void *user), void *user)
{
    if (heap->exhausted) {
        return false;
    }
    if (setjmp(heap->on_failure) != 0) {
        current = NULL;
        return false;
    }
    current = heap;
    bool succeeded = work(user);
    current = NULL;
    return succeeded;
}

void coir_ogg_heap_free(coir_ogg_heap *heap)
{
    while (heap->first) {
        coir_ogg_block *block = heap->first;
        heap->first = block->next;
        coir_free(block);
    }
}

_Noreturn static void give_up(void)
{
    current->exhausted = true;
    longjmp(current->on_failure, 1);
}

void *coir_ogg_realloc(void *memory, size_t size)
{
    coir_ogg_block *old = memory ? (coir_ogg_block *)memory - 1 : NULL;
    coir_ogg_block *block = size <= SIZE_MAX - sizeof *block ? coir_realloc(old, sizeof *block + size) : NULL;
    if (!block) {
        give_up();
    }
    if (!memory) {
        block->next = current->first;
        block->link = &current->first;
    }
    *block->link = block;
    if (block->next) {
        block->next->link = &block->next;
    }
    return block + 1;
}

void *coir_ogg_calloc(size_t count, size_t size)
{
    if (size > 0 && count > SIZE_MAX / size) {
        give_up();
    }
    return memset(coir_ogg_realloc(NULL, count * size), 0, count * size);
}

void coir_ogg_free(void *memory)
{
    if (memory) {
        coir_ogg_block *block = (coir_ogg_block *)memory - 1;
        *block->link = block->next;
        if (block->next) {
            block->next->link = block->link;
        }
        coir_free(block);
    }
}
