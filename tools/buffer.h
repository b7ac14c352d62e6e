/* Bytes or text, built piece by piece. Zero is the empty buffer. A failure is kept, so it need only be checked at the end. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct coir_buffer {
    char *bytes; /* once anything has been added, a zero follows the last */
    uint32_t size, capacity;
    bool failed; /* for want of memory, which has been reported */
} coir_buffer;

void coir_buffer_add(coir_buffer *buffer, const void *bytes, size_t size);
void coir_buffer_add_text(coir_buffer *buffer, const char *text);

/* UTF-8 text as it is written between double quotes in JSON, or anywhere in HTML. Both results are ASCII. */
void coir_buffer_add_json(coir_buffer *buffer, const char *text);
void coir_buffer_add_html(coir_buffer *buffer, const char *text);

typedef struct coir_replacement {
    const char *word, *text;
} coir_replacement;

/* Adds `size` bytes with each word replaced by its text. That takes one pass, so no text is searched for a word. A null
 * word ends the list. */
void coir_buffer_add_replacing(coir_buffer *buffer, const void *bytes, size_t size, const coir_replacement *replacements);

/* Empty if nothing could be added. */
const char *coir_buffer_text(const coir_buffer *buffer);

void coir_buffer_free(coir_buffer *buffer);
