/* The allocator behind all of Coir's own memory. SDL and the graphics driver keep theirs. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Works like `realloc`: a null `block` allocates, and a null result leaves `block` as it was. A `size` of
 * zero frees `block`, which is then never null. It is called from every thread that uses Coir, and from
 * Coir's own loading threads. So it must be thread-safe, even in a game that starts no thread. */
typedef void *coir_allocator_fn(void *user, void *block, size_t size);

/* Replaces the allocator for the whole process; null restores the C library's. A block
 * is freed by whichever allocator is set at that time, so call this while no scheduler
 * or director exists. */
void coir_allocator_set(coir_allocator_fn *fn, void *user);

/* Calls the allocator that is set, for a library that is built on Coir and should share its memory. */
void *coir_allocator_call(void *block, size_t size);

#ifdef __cplusplus
}
#endif
