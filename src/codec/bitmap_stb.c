/* stb_image, compiled with static linkage so that a game may hold a copy of its own. */
#include "base/memory.h"
#include "codec/bitmap_formats.h"

/* stb reports some failed allocations as an unknown format, so they are noted here. */
static _Thread_local bool starved;

static void *stb_realloc(void *block, size_t size)
{
    void *moved = coir_realloc(block, size);
    starved |= moved == NULL;
    return moved;
}

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) stb_realloc(NULL, size)
#define STBI_REALLOC(block, size) stb_realloc(block, size)
#define STBI_FREE(block) coir_free(block)

/* Never restored, because the compiler finds stb's unused functions only at the end of the file. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_image.h>

/* stb's own narrowing truncates, and leaks the image if memory runs out. This works in place. */
static void *narrow(uint16_t *deep, size_t count)
{
    uint8_t *channels = (uint8_t *)deep;
    for (size_t i = 0; i < count; i++) {
        channels[i] = (uint8_t)((deep[i] + 128) / 257);
    }
    void *shrunk = coir_realloc(deep, count);
    if (!shrunk) {
        coir_free(deep);
        starved = true;
    }
    return shrunk;
}

bool coir_stb_decode(coir_bitmap *bitmap, const char *name, coir_span file, bool deep)
{
    int width = 0, height = 0, channels = 0;
    void *pixels = NULL;
    starved = false;
    if (deep) {
        uint16_t *wide = stbi_load_16_from_memory(file.bytes, (int)file.size, &width, &height, &channels, 4);
        pixels = wide ? narrow(wide, (size_t)width * (size_t)height * 4) : NULL;
    } else {
        pixels = stbi_load_from_memory(file.bytes, (int)file.size, &width, &height, &channels, 4);
    }

    if (!pixels) {
        return starved ? coir_bitmap_out_of_memory(name)
                       : coir_fail(COIR_ERROR_FORMAT, "%s: the file is damaged: its pixels cannot be decoded", name);
    }
    *bitmap = (coir_bitmap){width, height, pixels};
    return true;
}
