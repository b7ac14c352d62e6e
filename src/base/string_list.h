/* A short list of strings, which it owns. Zero is the empty list. */
#pragma once

#include "base/memory.h"

#include <string.h>

typedef struct coir_string_list {
    char **items;
    uint32_t count, capacity;
} coir_string_list;

static inline bool coir_string_list_has(const coir_string_list *texts, const char *text)
{
    for (uint32_t i = 0; i < texts->count; i++) {
        if (strcmp(texts->items[i], text) == 0) {
            return true;
        }
    }
    return false;
}

static inline bool coir_string_list_add(coir_string_list *texts, const char *text)
{
    char *copy = COIR_RESERVE(texts->items, texts->capacity, texts->count + 1) ? coir_string_copy(text) : NULL;
    if (copy) {
        texts->items[texts->count++] = copy;
    }
    return copy != NULL;
}

static inline void coir_string_list_free(coir_string_list *texts)
{
    for (uint32_t i = 0; i < texts->count; i++) {
        coir_free(texts->items[i]);
    }
    coir_free(texts->items);
    *texts = (coir_string_list){0};
}
