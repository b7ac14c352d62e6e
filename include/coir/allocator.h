/* The allocator behind all of Coir's own memory. SDL and the graphics driver keep theirs. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Works as `realloc` does: a null `block` allocates, and a null result leaves `block`
 * as it was. A `size` of zero frees `block`, which is then never null. It is called
 * from every thread that uses Coir, and at the same time from those on which Coir loads in the
 * background, so it must be safe for threads even in a game that starts none. */
typedef void *coir_allocator_fn(void *user, void *block, size_t size);

/* Replaces the allocator for the whole process; null restores the C library's. A block
 * is freed by whichever allocator is set at that time, so call this while no scheduler
 * or director exists. */
void coir_allocator_set(coir_allocator_fn *fn, void *user);

#ifdef __cplusplus
}
#endif
