/* What the stages of layout share.
 *
 * The text is cut into graphemes, each of which gets a face, a script and a direction. Neighbours
 * that agree in all three make a run, which is shaped as one. A line is runs, put in visual order. */
#pragma once

#include "base/memory.h"
#include "modules/text/bidi.h"
#include "modules/text/layout.h"

#include <hb.h>

typedef enum coir_grapheme_kind {
    COIR_GRAPHEME_INK,
    COIR_GRAPHEME_SPACE, /* one that may hang past the end of a line */
    COIR_GRAPHEME_TAB,   /* from here on they have no glyphs */
    COIR_GRAPHEME_CONTROL,
    COIR_GRAPHEME_END, /* of a paragraph, or of the text */
} coir_grapheme_kind;

typedef struct coir_grapheme {
    uint32_t offset; /* in bytes */
    uint32_t first;  /* in `codes`; they run up to the next grapheme's */
    hb_script_t script;
    float advance;       /* as last shaped */
    uint8_t kind;        /* coir_grapheme_kind */
    uint8_t face;        /* in the request */
    uint8_t level;       /* of embedding: odd runs from right to left */
    bool is_white_space; /* so that it takes the base level at the end of a line */
    bool has_glyph;
    bool may_begin_line;
} coir_grapheme;

/* Graphemes from `start` to just before `end`. */
typedef struct coir_span {
    uint32_t start, end;
} coir_span;

typedef struct coir_run {
    coir_span span;
    uint32_t first_glyph, glyph_end;
    float width;
    uint8_t level;
} coir_run;

struct coir_layout_engine {
    const coir_text_request *request;
    coir_text_layout layout;
    hb_buffer_t *buffer;
    hb_unicode_funcs_t *unicode;

    uint32_t *codes;
    coir_grapheme *graphemes; /* the last is the end of the text, and has no codes */
    coir_run *runs;           /* of one line */
    char *breaks;             /* from libunibreak, for each of a paragraph's codes */
    uint32_t grapheme_count, run_count;
    uint32_t code_capacity, grapheme_capacity, run_capacity, break_capacity;

    uint8_t *reported; /* a bit for each character, set once it has been reported as missing; null until the first */

    /* Of the current paragraph. */
    coir_bidi bidi;
    uint8_t base_level;
};

/* Fills `codes` and `graphemes`, but for their levels, advances and breaks. */
bool coir_text_read(coir_layout_engine *engine);

/* Whether a character only affects its neighbours, so that no font need have it. */
bool coir_text_ignorable(uint32_t code);

/* Takes the next character, and with it any accents for which the face has a ready-made letter. */
uint32_t coir_text_compose(const coir_layout_engine *engine, const coir_face *face, const uint32_t **next,
                           const uint32_t *end);

/* Sets the levels of a paragraph's graphemes, and the base level. */
bool coir_text_find_levels(coir_layout_engine *engine, coir_span paragraph);

/* Puts the runs in order from left to right, by rule L2 of UAX 9. */
void coir_text_reorder(coir_run *runs, uint32_t count);

/* Adds a run's glyphs to the layout, placed from the run's left on its baseline, and sets its width
 * and its graphemes' advances. `line` is what its letters may join to. */
bool coir_text_shape(coir_layout_engine *engine, coir_run *run, coir_span line);

/* Sets `may_begin_line` throughout a paragraph. */
bool coir_text_find_breaks(coir_layout_engine *engine, coir_span paragraph);
