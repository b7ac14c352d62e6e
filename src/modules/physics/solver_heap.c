#include "modules/physics/solver_heap.h"

#include "base/align.h"
#include "base/error.h"
#include "base/memory.h"

#include <string.h>

/* What comes before each block. */
typedef union coir_solver_block {
    struct {
        coir_solver_heap *heap;
        union coir_solver_block *older, *next_spare;
        int size; /* as a power of two */
    };
    coir_max_align alignment;
} coir_solver_block;

static _Thread_local coir_solver_heap *running;

coir_solver_heap *coir_solver_heap_switch(coir_solver_heap *heap)
{
    coir_solver_heap *before = running;
    running = heap;
    return before;
}

bool coir_solver_heap_run(coir_solver_heap *heap, void (*work)(coir_world *world), coir_world *world)
{
    running = heap;
    if (setjmp(heap->on_failure) != 0) {
        running = NULL;
        return false;
    }
    work(world);
    running = NULL;
    return true;
}

void coir_solver_heap_escape(void)
{
    longjmp(running->on_failure, 1);
}

void coir_solver_heap_free(coir_solver_heap *heap)
{
    while (heap->newest) {
        coir_solver_block *block = heap->newest;
        heap->newest = block->older;
        coir_free(block);
    }
    memset(heap->spare, 0, sizeof heap->spare);
}

void *coir_box2d_alloc(size_t size)
{
    coir_solver_heap *heap = running;
    int power = 6;
    while (power < COIR_SOLVER_SIZES && (size_t)1 << power < size) {
        power++;
    }
    if (heap && power == COIR_SOLVER_SIZES) {
        coir_fail(COIR_ERROR_LIMIT, "the physics layer has too many contacts: it needs a block of over 1 GB");
        coir_solver_heap_escape();
    }

    coir_solver_block *block = heap ? heap->spare[power] : NULL;
    if (block) {
        heap->spare[power] = block->next_spare;
        return block + 1;
    }
    block = coir_realloc(NULL, sizeof *block + (heap ? (size_t)1 << power : size));
    if (!block) {
        if (heap) {
            coir_solver_heap_escape();
        }
        return NULL;
    }
    *block = (coir_solver_block){.heap = heap, .older = heap ? heap->newest : NULL, .size = power};
    if (heap) {
        heap->newest = block;
    }
    return block + 1;
}

void coir_box2d_free(void *memory)
{
    coir_solver_block *block = memory ? (coir_solver_block *)memory - 1 : NULL;
    if (block && block->heap) {
        block->next_spare = block->heap->spare[block->size];
        block->heap->spare[block->size] = block;
    } else {
        coir_free(block);
    }
}

void coir_box2d_fail(const char *assertion)
{
    coir_fail(COIR_ERROR_STATE, "the physics solver failed its check of `%s`, so this step is left out", assertion);
    if (running) {
        coir_solver_heap_escape();
    }
}
