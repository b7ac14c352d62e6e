/* Layout: from UTF-8 and faces to placed glyphs, lines and carets.
 *
 * Lengths are points from the text's top left, with y down. Nothing here uses pixels. */
#pragma once

#include "modules/text/face.h"

#include <coir/font.h>

enum {
    COIR_TEXT_MAX_BYTES = 1 << 20,
    COIR_FONT_MAX_FALLBACKS = 8,
    COIR_TEXT_MAX_FACES = 2 * (1 + COIR_FONT_MAX_FALLBACKS), /* a font and the default one, with theirs */
    COIR_TEXT_STOP_MASK = (1 << 24) - 1,
};

/* An image in the line is a glyph with no face, and its pen is its top left. */
typedef struct coir_text_glyph {
    uint64_t face; /* its id */
    uint32_t glyph;
    coir_vec2 pen;
    unsigned stop : 24; /* of its grapheme, or of the first in a ligature */
    unsigned look : 8;  /* COIR_LOOK_ bits */
} coir_text_glyph;

/* A place for a caret: before each grapheme, and at the end of the text. */
typedef struct coir_text_stop {
    uint32_t offset;
    float x;
    float advance; /* from there to the grapheme's other edge; negative if it runs from right to left */
} coir_text_stop;

/* A line's glyphs and stops run up to the next line's. */
typedef struct coir_text_line {
    uint32_t first_glyph, first_stop;
    float width;
    float indent; /* from its alignment */
    float top, height;
    bool right_to_left;
} coir_text_line;

typedef struct coir_text_layout {
    coir_text_glyph *glyphs;
    coir_text_stop *stops; /* in the order of the text */
    coir_text_line *lines; /* at least one */
    uint32_t glyph_count, stop_count, line_count;
    uint32_t glyph_capacity, stop_capacity, line_capacity;

    coir_vec2 size;
    float em, line_height; /* of the label's own style */
    float line_step;       /* from the top of one such line to the top of the next */
    float tallest;         /* the height of the tallest line */
    float scale;           /* by which all sizes were shrunk to fit, or 1 */
    bool uneven;           /* it is rich text, so each line may have a height of its own */
    bool has_color;        /* a face of it has glyphs with colours of their own */
} coir_text_layout;

/* How a part of the text is set. */
typedef struct coir_run_format {
    const coir_face *faces[COIR_TEXT_MAX_FACES]; /* by preference; one of them has outlines */
    uint8_t looks[COIR_TEXT_MAX_FACES];          /* what each face must be given to be bold or italic */
    uint8_t face_count;
    bool has_color; /* one of them does */
    bool underline;
    uint32_t start; /* in bytes */
    float size;
    float image_width; /* in ems, if it is an image; or else negative */
} coir_run_format;

typedef struct coir_text_request {
    const char *text;
    size_t length;
    const coir_run_format *formats; /* the label's own style, and then those of any spans */
    uint32_t format_count;
    uint64_t underline_face; /* the id of one with outlines */
    float line_spacing;
    float height;
    coir_overflow overflow;
    bool break_korean_at_spaces;
    float width;      /* to wrap at, or zero */
    float indents[2]; /* the share of its spare room that goes left of a line, if it runs rightwards or leftwards */
} coir_text_request;

/* The working memory of layout, which is reused from one text to the next. */
typedef struct coir_layout_engine coir_layout_engine;

coir_layout_engine *coir_layout_engine_create(void);
void coir_layout_engine_destroy(coir_layout_engine *engine);

/* The result lasts until the next call. Null if out of memory. */
const coir_text_layout *coir_lay_out_text(coir_layout_engine *engine, const coir_text_request *request);

/* If out of memory it fails, and `to` still holds what it did. */
bool coir_text_layout_copy(coir_text_layout *to, const coir_text_layout *from);
void coir_text_layout_free(coir_text_layout *layout);

/* As the calls of the same names for labels. */
coir_rect coir_text_layout_caret(const coir_text_layout *layout, int offset);
int coir_text_layout_offset_at(const coir_text_layout *layout, coir_vec2 point);
int coir_text_layout_step(const coir_text_layout *layout, int offset, int direction);

/* The line nearest to `y`. */
uint32_t coir_text_layout_line_at(const coir_text_layout *layout, float y);

/* `line` may be one past the last. */
static inline uint32_t coir_text_layout_first_glyph(const coir_text_layout *layout, uint32_t line)
{
    return line < layout->line_count ? layout->lines[line].first_glyph : layout->glyph_count;
}

static inline uint32_t coir_text_layout_first_stop(const coir_text_layout *layout, uint32_t line)
{
    return line < layout->line_count ? layout->lines[line].first_stop : layout->stop_count;
}

/* As COIR_RESERVE, but when it grows it leaves room to spare, for a score that gains digits. */
#define COIR_TEXT_RESERVE(items, capacity, needed)                                                                         \
    ((needed) <= (capacity) || COIR_RESERVE(items, capacity, (size_t)(needed) + 16))

/* ---- For editing one line. Where the direction changes, an offset has two places: the trailing edge of the grapheme
 * before it, and the leading edge of the one after. ---- */

float coir_text_layout_edge(const coir_text_layout *layout, int offset, bool trailing);

/* The offset at the nearer edge of the grapheme that is at `x` or nearest to it, and which edge that is. */
int coir_text_layout_hit(const coir_text_layout *layout, float x, bool *trailing);

/* The same within one of several lines. */
int coir_text_layout_hit_line(const coir_text_layout *layout, uint32_t line, float x, bool *trailing);

/* The line of an offset's leading or trailing edge. They differ where a line wraps. */
uint32_t coir_text_layout_line_of(const coir_text_layout *layout, int offset, bool trailing);

typedef struct coir_text_extent {
    float left, right;
} coir_text_extent;

enum {
    COIR_TEXT_MAX_EXTENTS = 256 /* two for each level of embedding */
};

/* Gives the separate parts of the line that the text between two offsets covers, and returns their number. */
uint32_t coir_text_layout_extents(const coir_text_layout *layout, int from, int to,
                                  coir_text_extent extents[COIR_TEXT_MAX_EXTENTS]);
