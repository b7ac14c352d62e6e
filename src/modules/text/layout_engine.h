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
    COIR_GRAPHEME_IMAGE,
    COIR_GRAPHEME_END, /* of a paragraph, or of the text */
} coir_grapheme_kind;

typedef struct coir_grapheme {
    uint32_t offset; /* in bytes */
    uint32_t first;  /* in `codes`; they run up to the next grapheme's */
    hb_script_t script;
    float advance;       /* as last shaped */
    uint16_t format;     /* in the request */
    uint8_t kind;        /* coir_grapheme_kind */
    uint8_t face;        /* in that format */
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

    bool split_word; /* a line ends inside a word that was too wide for it */

    /* Of the current paragraph. */
    coir_bidi bidi;
    uint8_t base_level;
};

enum {
    COIR_SOFT_HYPHEN = 0xAD,
    COIR_ELLIPSIS_ROOM = 3, /* `codes`, `graphemes` and the stops have this many more, past the end of the text */
};

static inline const coir_run_format *coir_format_of(const coir_layout_engine *engine, const coir_grapheme *grapheme)
{
    return &engine->request->formats[grapheme->format];
}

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

/* ---- layout_lines.c, for layout_fit.c ---- */

/* A line that has been shaped, and may yet prove too wide. */
typedef struct coir_line_builder {
    coir_span span;
    uint32_t first_glyph;
    float ink_width, full_width; /* without its trailing spaces, and with them */
} coir_line_builder;

/* Where the line's trailing spaces begin. */
uint32_t coir_text_ink_end(const coir_layout_engine *engine, coir_span line);

/* Shapes `part` of a line into runs, and moves `pen` on. Trailing spaces go the paragraph's way. */
bool coir_text_add_runs(coir_layout_engine *engine, coir_span line, coir_span part, bool trailing, float *pen);

/* Shapes the line, in place of whatever was last tried for it. The second then places it. */
bool coir_text_shape_line(coir_layout_engine *engine, coir_line_builder *line);
bool coir_text_add_line(coir_layout_engine *engine, const coir_line_builder *line);

/* Lays out all the text that was read, with its sizes multiplied by `scale`. It does not align the lines. */
bool coir_text_lay_out_lines(coir_layout_engine *engine, float scale);

/* ---- layout_fit.c ---- */

/* Adds a line of as much of `span` as fits before an ellipsis. The stops from there to `last_hidden` are at the ellipsis. */
bool coir_text_add_cut_line(coir_layout_engine *engine, coir_span span, uint32_t last_hidden);

/* Applies the request's `overflow` to the lines that have been laid out. */
bool coir_text_fit(coir_layout_engine *engine);
