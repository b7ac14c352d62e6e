/* The memory of libogg and libvorbis, which are built to ask for it here.
 *
 * libvorbis uses what it asks for without a check. So a refusal never returns to it: it jumps out of the library, and the
 * decoder is not used again. All of its blocks are in one list, so they are freed whatever state it was left in. */
#pragma once

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

/* Zeroed, it is empty. */
typedef struct coir_ogg_heap {
    union coir_ogg_block *first;
    bool exhausted;
    jmp_buf on_failure;
} coir_ogg_heap;

/* Every call into the libraries is made from a `work`. Returns its result, or false once the heap is exhausted. */
bool coir_ogg_heap_run(coir_ogg_heap *heap, bool (*work)(void *user), void *user);

void coir_ogg_heap_free(coir_ogg_heap *heap);
