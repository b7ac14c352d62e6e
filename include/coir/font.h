/* Fonts, and the text styles of labels.
 *
 * A font belongs to a director, and lives until it is unloaded. It has no size of its own, so one
 * font works at every size. One is built in, and a null font in a style means that one. */
#pragma once

#include <coir/math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

typedef struct coir_font {
    uint64_t id;
} coir_font;

/* How shorter lines are aligned with the longest. The node's anchor places the whole text. */
typedef enum coir_align {
    COIR_ALIGN_NATURAL, /* left, or right in a paragraph that runs from right to left */
    COIR_ALIGN_LEFT,
    COIR_ALIGN_CENTER,
    COIR_ALIGN_RIGHT,
} coir_align;

/* What a label does with text that is too large for its style's `width` and `height`. With no `height`, the last two do not
 * wrap: they make each line fit the `width`. */
typedef enum coir_overflow {
    COIR_OVERFLOW_VISIBLE,  /* shows all of it, and ignores the `height` */
    COIR_OVERFLOW_ELLIPSIS, /* cuts it short with "…". The first line is always shown */
    COIR_OVERFLOW_SHRINK,   /* makes it smaller, until it fits with no word split */
} coir_overflow;

/* Zero means the default. Lengths are in points. An outline and a shadow do not add to a label's size. */
typedef struct coir_text_style {
    coir_font font;   /* the built-in one */
    float size;       /* of the em, up to 4,096: 24, or the size that a bitmap font was made at */
    coir_color color; /* white */
    float width;      /* to wrap at: no wrapping */
    coir_align align;
    float line_spacing; /* from one baseline to the next, in the font's line heights: 1 */

    float outline_width;      /* drawn no wider than the size: no outline */
    coir_color outline_color; /* black */
    coir_vec2 shadow_offset;  /* with y up: no shadow */
    coir_color shadow_color;  /* black, half transparent */

    float height; /* for `overflow` to fit the text in: no limit */
    coir_overflow overflow;
    bool break_korean_at_spaces; /* and not between any two syllables */
} coir_text_style;

/* Loads a TrueType or OpenType font, the first face of a collection (.ttc), or a BMFont with its
 * pages, from the search paths. The format is detected from the content. The same path gives the
 * same font again. A variable font is drawn in its regular style. Colour glyphs, such as emoji, may be in
 * COLR, CBDT or sbix tables. Returns null if a file is missing or damaged. */
coir_font coir_font_load(coir_director *director, const char *path);

/* The same for any face of a collection, counted from 0. */
coir_font coir_font_load_face(coir_director *director, const char *path, int index);

/* A variable font at a weight from 1 to 1,000, or the nearest that it has: 400 is regular, and 700 bold. Each weight is a
 * font of its own. Fails with COIR_ERROR_UNSUPPORTED for a font that has no weight axis. */
coir_font coir_font_load_weight(coir_director *director, const char *path, int weight);

/* A bitmap font from an image of equal cells, such as a strip of digits. `characters` is UTF-8, and names the cells from left
 * to right and then from top to bottom. `cell` is in points. Zero on an axis means that the image is one row of just those
 * characters. The same arguments give the same font again. */
coir_font coir_font_load_strip(coir_director *director, const char *path, const char *characters, coir_vec2 cell);

/* DejaVu Sans, which has Latin, Greek, Cyrillic, Arabic, Hebrew and many symbols, but no Chinese,
 * Japanese or Korean. It is opened when it is first needed, and cannot be unloaded. */
coir_font coir_font_default(coir_director *director);

/* A character that `font` lacks comes from the first of its fallbacks that has it, or else from
 * the default font or one of that font's fallbacks. A font may have up to eight. Existing
 * labels use a new fallback at once. */
bool coir_font_add_fallback(coir_font font, coir_font fallback);

/* The fonts that rich text uses for bold and italic. Where one is null, Coir thickens or slants the nearest that there is. */
typedef struct coir_font_family {
    coir_font bold, italic, bold_italic;
} coir_font_family;

/* Existing labels use them at once. A null `family` removes them. */
bool coir_font_set_family(coir_font font, const coir_font_family *family);

/* Labels that still use the font keep their size, and leave out its glyphs. When their text is next
 * set, they use the default font in its place. */
bool coir_font_unload(coir_font font);

#ifdef __cplusplus
}
#endif
