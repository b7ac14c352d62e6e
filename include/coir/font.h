/* Fonts: what labels are written in.
 *
 * A font belongs to a director, and lives until it is unloaded. It has no size of its own, so one
 * font serves every label. One is built in, and a null font in a style means that one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

typedef struct coir_font {
    uint64_t id;
} coir_font;

/* Loads a TrueType or OpenType font, the first face of a collection (.ttc), or a BMFont with its
 * pages, from the search paths. The kind is known by the content. The same path gives the same
 * font again. Returns null if a file is missing or damaged. */
coir_font coir_font_load(coir_director *director, const char *path);

/* The same for any face of a collection, counted from 0. */
coir_font coir_font_load_face(coir_director *director, const char *path, int index);

/* DejaVu Sans, which has Latin, Greek, Cyrillic, Arabic, Hebrew and many symbols, but no Chinese,
 * Japanese or Korean. It is opened when it is first needed, and cannot be unloaded. */
coir_font coir_font_default(coir_director *director);

/* A character that `font` lacks comes from the first of its fallbacks that has it, or else from
 * the default font or one of that font's fallbacks. A font may have up to eight. Labels that
 * exist follow when their text or style is next set. */
bool coir_font_add_fallback(coir_font font, coir_font fallback);

/* Labels that still use the font keep their size, and leave out its glyphs. When their text is next
 * set, they use the default font in its place. */
bool coir_font_unload(coir_font font);

#ifdef __cplusplus
}
#endif
