/* The spans of a rich text, as a label keeps them. */
#pragma once

#include <coir/font.h>
#include <coir/handles.h>

#include <stddef.h>

enum {
    COIR_TEXT_MAX_SPANS = 1 << 14,
    COIR_TEXT_MAX_SIZE = 4096, /* of the em, in points */
};

/* It has no padding, so that two can be compared as bytes. Zero means as in the label's style. */
typedef struct coir_kept_span {
    coir_font font;
    coir_image image;
    uint32_t start;     /* in bytes of the text. It runs up to the next, and is not empty */
    uint32_t link, tag; /* in `names` */
    float size;
    coir_color color;
    uint16_t look; /* COIR_LOOK_BOLD and COIR_LOOK_ITALIC */
    uint16_t underline;
} coir_kept_span;

/* Zero is a plain text. */
typedef struct coir_spans {
    coir_kept_span *items;
    char *names; /* each ends in a zero, and the first is empty */
    uint32_t count, capacity, names_size, names_capacity;
} coir_spans;

/* The span that has the byte at `offset`. There must be one. */
static inline const coir_kept_span *coir_spans_at(const coir_spans *spans, uint32_t offset)
{
    uint32_t low = 0, high = spans->count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(spans->items[middle].start <= offset ? &low : &high) = middle;
    }
    return &spans->items[low];
}
