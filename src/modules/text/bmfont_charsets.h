/* The character sets of Windows, in which BMFont numbers the glyphs of a font that is not exported as Unicode. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct coir_bmfont_charset {
    const char *name; /* in the text and XML forms */
    uint8_t number;   /* in the binary form */

    /* The code points of the ids 128 to 255. Null if they depend on the author's machine, or may be half a character. */
    const uint16_t *codes;
} coir_bmfont_charset;

/* These give null for any other, whose ids are taken as Unicode. */
const coir_bmfont_charset *coir_bmfont_charset_named(const char *name, size_t size);
const coir_bmfont_charset *coir_bmfont_charset_numbered(uint8_t number);
