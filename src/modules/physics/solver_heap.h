/* The solver's memory.
 *
 * Box2D uses what it asks for without a check. So a refusal never returns to it: it jumps out of the solver, which is then
 * freed and built again. A failed assertion does the same. Freed blocks are kept for reuse, so a steady step allocates nothing. */
#pragma once

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct coir_world coir_world;

enum {
    COIR_SOLVER_SIZES = 31 /* powers of two */
};

/* Zeroed, it is empty. */
typedef struct coir_solver_heap {
    union coir_solver_block *newest, *spare[COIR_SOLVER_SIZES];
    jmp_buf on_failure;
} coir_solver_heap;

/* Returns false, with an error, if `work` was cut short. */
bool coir_solver_heap_run(coir_solver_heap *heap, void (*work)(coir_world *world), coir_world *world);

/* Sets the heap that this thread is running, and returns the last. It must be null while the game's code runs. */
coir_solver_heap *coir_solver_heap_switch(coir_solver_heap *heap);

/* Cuts the running `work` short. The error has been reported. */
_Noreturn void coir_solver_heap_escape(void);

void coir_solver_heap_free(coir_solver_heap *heap);

/* For Box2D. With no heap running, these are plain coir_realloc and coir_free. */
void *coir_box2d_alloc(size_t size);
void coir_box2d_free(void *memory);
void coir_box2d_fail(const char *assertion);
