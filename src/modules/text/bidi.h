/* The Unicode bidirectional algorithm (UAX 9), which gives each character a level. An odd level runs from right to left.
 *
 * Names such as X9 and BD13 are the standard's own. The time taken is linear in the length of any text. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum coir_bidi_class {
    COIR_BIDI_L,   /* a left-to-right letter */
    COIR_BIDI_R,   /* a right-to-left letter */
    COIR_BIDI_AL,  /* an Arabic letter */
    COIR_BIDI_EN,  /* a European digit */
    COIR_BIDI_ES,  /* plus or minus */
    COIR_BIDI_ET,  /* a currency or a unit */
    COIR_BIDI_AN,  /* an Arabic digit */
    COIR_BIDI_CS,  /* a separator inside numbers */
    COIR_BIDI_NSM, /* a combining mark */
    COIR_BIDI_BN,  /* ignored */
    COIR_BIDI_B,   /* the end of a paragraph */
    COIR_BIDI_S,   /* a tab */
    COIR_BIDI_WS,  /* a space */
    COIR_BIDI_ON,  /* any other neutral */
    COIR_BIDI_LRE, /* embeddings, overrides and their end */
    COIR_BIDI_LRO,
    COIR_BIDI_RLE,
    COIR_BIDI_RLO,
    COIR_BIDI_PDF,
    COIR_BIDI_LRI, /* isolates and their end */
    COIR_BIDI_RLI,
    COIR_BIDI_FSI,
    COIR_BIDI_PDI,
} coir_bidi_class;

typedef enum coir_bidi_direction {
    COIR_BIDI_LEFT_TO_RIGHT,
    COIR_BIDI_RIGHT_TO_LEFT,
    COIR_BIDI_AUTOMATIC, /* that of the first letter */
} coir_bidi_direction;

typedef struct coir_bidi_char {
    uint32_t partner; /* the other end of an isolate */
    uint8_t original; /* its coir_bidi_class */
    uint8_t type;     /* that class, as the rules change it */
    uint8_t level;
} coir_bidi_char;

/* One paragraph, in memory that is reused for the next. Zero is an empty one. */
typedef struct coir_bidi {
    coir_bidi_char *chars;
    struct coir_bidi_item *items;
    uint32_t count, char_capacity, item_capacity;
    uint8_t base_level;
} coir_bidi;

void coir_bidi_free(coir_bidi *bidi);

coir_bidi_class coir_bidi_class_of(uint32_t code);

/* A quick test. If it is false, the text runs from left to right throughout, and needs no levels. */
bool coir_bidi_is_needed(const uint32_t *codes, uint32_t count);

/* Sets the base level and each character's. One that X9 removes, such as a joiner, has the level of the one before.
 * Fails only for want of memory. */
bool coir_bidi_resolve(coir_bidi *bidi, const uint32_t *codes, uint32_t count, coir_bidi_direction direction);

/* L1 for a line: where the white space that ends these characters begins. There it has the base level. */
uint32_t coir_bidi_trailing_space(const coir_bidi *bidi, uint32_t start, uint32_t end);
