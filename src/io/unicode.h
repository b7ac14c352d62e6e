/* The encodings of text files. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How many bytes at the start are valid UTF-8 with no zero in it. */
size_t coir_utf8_span(const char *text, size_t size);

/* Writes `count` units of UTF-16 as UTF-8, which takes up to 3 bytes for each, and returns its size. Half of a surrogate
 * pair becomes U+FFFD. */
size_t coir_utf16_decode(char *out, const uint8_t *units, size_t count, bool big_endian);

/* Whether a file begins with UTF-16's byte-order mark, as those do that Notepad and PowerShell save as "Unicode". */
static inline bool coir_utf16_marked(const uint8_t *bytes, size_t size)
{
    return size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] == 0xFE && bytes[1] == 0xFF));
}

/* Such a file as UTF-8, without the mark. Free it with coir_free. Null for want of memory. */
uint8_t *coir_utf16_convert(const uint8_t *bytes, size_t *size);

enum {
    COIR_PEEK_SIZE = 3 * 1024
};

/* For recognising a file: its own bytes or, if it is in UTF-16, its start as UTF-8 in `buffer`. */
const uint8_t *coir_utf8_peek(const uint8_t *bytes, size_t *size, uint8_t buffer[COIR_PEEK_SIZE]);
