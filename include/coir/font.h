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
} coir_text_style;

/* Loads a TrueType or OpenType font, the first face of a collection (.ttc), or a BMFont with its
 * pages, from the search paths. The format is detected from the content. The same path gives the
 * same font again. A variable font is drawn in its regular style. Returns null if a file is missing
 * or damaged. */
coir_font coir_font_load(coir_director *director, const char *path);

/* The same for any face of a collection, counted from 0. */
coir_font coir_font_load_face(coir_director *director, const char *path, int index);

/* DejaVu Sans, which has Latin, Greek, Cyrillic, Arabic, Hebrew and many symbols, but no Chinese,
 * Japanese or Korean. It is opened when it is first needed, and cannot be unloaded. */
coir_font coir_font_default(coir_director *director);

/* A character that `font` lacks comes from the first of its fallbacks that has it, or else from
 * the default font or one of that font's fallbacks. A font may have up to eight. Existing
 * labels use a new fallback at once. */
bool coir_font_add_fallback(coir_font font, coir_font fallback);

/* Labels that still use the font keep their size, and leave out its glyphs. When their text is next
 * set, they use the default font in its place. */
bool coir_font_unload(coir_font font);

#ifdef __cplusplus
}
#endif
