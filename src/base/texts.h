/* A short list of strings, which it owns. Zero is the empty list. */
#pragma once

#include "base/memory.h"

#include <string.h>

typedef struct coir_texts {
    char **items;
    uint32_t count, capacity;
} coir_texts;

static inline bool coir_texts_have(const coir_texts *texts, const char *text)
{
    for (uint32_t i = 0; i < texts->count; i++) {
        if (strcmp(texts->items[i], text) == 0) {
            return true;
        }
    }
    return false;
}

static inline bool coir_texts_add(coir_texts *texts, const char *text)
{
    char *copy = COIR_RESERVE(texts->items, texts->capacity, texts->count + 1) ? coir_string_copy(text) : NULL;
    if (copy) {
        texts->items[texts->count++] = copy;
    }
    return copy != NULL;
}

static inline void coir_texts_free(coir_texts *texts)
{
    for (uint32_t i = 0; i < texts->count; i++) {
        coir_free(texts->items[i]);
    }
    coir_free(texts->items);
    *texts = (coir_texts){0};
}
