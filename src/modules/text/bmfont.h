/* Bitmap fonts in AngelCode's BMFont format: text, XML and binary.
 *
 * Lengths are in a page's pixels, with y down, as in the file. They are floats because some tools
 * write fractions. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    COIR_BMFONT_MAX_FILE_SIZE = 256 << 20,
    COIR_BMFONT_MAX_NAME = 4096, /* in bytes, of the face or a page */
    COIR_BMFONT_MAX_PAGES = 256,
    COIR_BMFONT_MAX_GLYPHS = 1 << 20,
    COIR_BMFONT_MAX_KERNINGS = 1 << 22,
    COIR_BMFONT_MAX_LENGTH = 65535, /* of any position, size or offset, either way */
};

typedef enum coir_bmfont_form {
    COIR_BMFONT_TEXT,
    COIR_BMFONT_XML,
    COIR_BMFONT_BINARY,
} coir_bmfont_form;

/* What one channel of the pages holds. The values are the file's. */
typedef enum coir_bmfont_content {
    COIR_BMFONT_GLYPH, /* also where the file does not say */
    COIR_BMFONT_OUTLINE,
    COIR_BMFONT_GLYPH_AND_OUTLINE,
    COIR_BMFONT_ZERO,
    COIR_BMFONT_ONE,
} coir_bmfont_content;

/* The bits of a glyph's `channels`. */
enum {
    COIR_BMFONT_BLUE = 1,
    COIR_BMFONT_GREEN = 2,
    COIR_BMFONT_RED = 4,
    COIR_BMFONT_ALPHA = 8,
    COIR_BMFONT_ALL_CHANNELS = 15,
};

typedef struct coir_bmfont_glyph {
    uint32_t code;             /* the Unicode code point */
    float x, y, width, height; /* on its page. Never negative, but not checked against the page's size */
    float x_offset, y_offset;  /* from the pen, at the top of the line, to the top left of that rectangle */
    float advance;
    uint8_t page;     /* below page_count */
    uint8_t channels; /* where a packed font keeps this glyph; never zero */
} coir_bmfont_glyph;

typedef struct coir_bmfont_pair {
    uint32_t first, second;
    float amount; /* added to the advance of `first` when `second` follows */
} coir_bmfont_pair;

typedef struct coir_bmfont {
    coir_bmfont_form form;
    char *face;        /* never null; the file's bytes, which may not be UTF-8 */
    float size;        /* above zero; the line height if the file gives none */
    float line_height; /* above zero */
    float base;        /* from the top of a line down to its baseline */
    struct {
        float top, right, bottom, left;
    } padding;                     /* already part of each glyph's rectangle and offsets */
    float page_width, page_height; /* as declared, or zero; the image itself is more reliable */
    bool packed;                   /* each channel holds other glyphs */
    coir_bmfont_content alpha, red, green, blue;

    char **pages; /* at least one: file names with forward slashes, relative to the font's own file */
    uint32_t page_count;

    /* Sorted, with each key once: of records that share one, the last counts. */
    coir_bmfont_glyph *glyphs;
    coir_bmfont_pair *kernings;
    uint32_t glyph_count, kerning_count;

    /* The glyph with the id -1, to draw for a character that the font lacks, or null. */
    const coir_bmfont_glyph *invalid;

    /* As many as the file holds, repeats included, whatever counts it declares. */
    uint32_t glyph_records, kerning_records;
} coir_bmfont;

/* Whether the bytes begin as a BMFont does, in any form. It allocates and reports nothing. */
bool coir_bmfont_recognise(const uint8_t *bytes, size_t size);

/* The font keeps no pointer into `bytes`. `name` only begins the message of a failure:
 * COIR_ERROR_FORMAT, _UNSUPPORTED, _LIMIT or _MEMORY, which leaves `font` alone. */
bool coir_bmfont_parse(coir_bmfont *font, const char *name, const uint8_t *bytes, size_t size);

/* Leaves `font` zeroed, and does nothing to a zeroed one. */
void coir_bmfont_free(coir_bmfont *font);

/* Null if the font lacks the character. */
const coir_bmfont_glyph *coir_bmfont_find(const coir_bmfont *font, uint32_t code);

/* Zero if the font lacks the pair. */
float coir_bmfont_kerning(const coir_bmfont *font, uint32_t first, uint32_t second);
