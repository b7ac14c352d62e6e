/* FreeType 2.12 crashes if it is refused memory while it reads a variable font's tables. So a small block
 * that Coir's allocator refuses comes from the C library. The refusal is still recorded, and the call fails. */
#include "modules/text/face_memory.h"

#include "base/align.h"
#include "base/memory.h"

#include <ft2build.h>
#include FT_SYSTEM_H

#include <stddef.h>
#include <stdlib.h>

enum {
    LARGEST_FALLBACK = 256 << 10
};

typedef union block_header {
    bool from_libc;
    coir_max_align alignment;
} block_header;

static void *allocate(FT_Memory memory, long size)
{
    (void)memory;
    block_header *header = coir_realloc(NULL, sizeof *header + (size_t)size);
    bool from_libc = !header && size <= LARGEST_FALLBACK;
    header = from_libc ? malloc(sizeof *header + (size_t)size) : header;
    if (!header) {
        return NULL;
    }
    header->from_libc = from_libc;
    return header + 1;
}

static void release(FT_Memory memory, void *block)
{
    (void)memory;
    if (block) {
        block_header *header = (block_header *)block - 1;
        (header->from_libc ? free : coir_free)(header);
    }
}

static void *reallocate(FT_Memory memory, long old_size, long size, void *block)
{
    (void)memory;
    (void)old_size;
    block_header *header = (block_header *)block - 1;
    header = (header->from_libc ? realloc : coir_realloc)(header, sizeof *header + (size_t)size);
    return header ? header + 1 : NULL;
}

FT_Memory coir_font_memory(void)
{
    /* FreeType only reads this, though it does not say so in its types. */
    static struct FT_MemoryRec_ memory = {NULL, allocate, release, reallocate};
    return &memory;
}
