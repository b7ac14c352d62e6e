#include "support/files.h"

#include "base/memory.h"
#include "codec/bitmap.h"
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

coir_file encode_png(int width, int height, coir_color *pixels)
{
    uint8_t *bytes = NULL;
    size_t size = 0;
    assert_true(coir_bitmap_encode_png(&(coir_bitmap){width, height, pixels}, &bytes, &size));
    return (coir_file){bytes, size, coir_free, bytes};
}

coir_file make_png(int width, int height, uint32_t color)
{
    coir_color *pixels = coir_alloc((size_t)width * (size_t)height * sizeof *pixels);
    for (int i = 0; i < width * height; i++) {
        pixels[i] = rgb(color);
    }
    coir_file file = encode_png(width, height, pixels);
    coir_free(pixels);
    return file;
}

coir_file make_quoted(const char *text)
{
    size_t size = strlen(text);
    uint8_t *bytes = malloc(size + 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = text[i] == '\'' ? '"' : (uint8_t)text[i];
    }
    return (coir_file){bytes, size, free, bytes};
}

void add_png(coir_director *director, const char *path, int width, int height, uint32_t color)
{
    coir_file file = make_png(width, height, color);
    assert_true(coir_director_add_file(director, path, &file));
}

void add_text(coir_director *director, const char *path, const char *text)
{
    assert_true(coir_director_add_file(director, path, &(coir_file){.bytes = (const uint8_t *)text, .size = strlen(text)}));
}
