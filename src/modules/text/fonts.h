/* The fonts of one director. None of this exists until a game first uses text. */
#pragma once

#include "modules/text/glyph_atlas.h"
#include "modules/text/layout.h"
#include "modules/text/spans.h"
#include "resource/cache.h"

#include <coir/font.h>

/* The resource's variant is the index of the face in its file, and above that any weight that was asked for. A strip has an
 * argument instead: see face_strip.c. The default font has no name. */
enum {
    COIR_FONT_WEIGHT_SHIFT = 16
};

typedef struct coir_font_record {
    coir_resource resource;
    coir_face face;
    uint64_t hash;    /* of its name and index; 0 for the default font */
    coir_asset asset; /* an outline font is read in place */
    coir_font fallbacks[COIR_FONT_MAX_FALLBACKS];
    uint32_t fallback_count;
    coir_font family[COIR_LOOK_BOLD + COIR_LOOK_ITALIC + 1]; /* by look; the first is not used. They may be stale */

    /* A variable font at a heavier weight, once bold has been asked for. It has no name, and reads this font's bytes. */
    coir_font heavier;
} coir_font_record;

extern const coir_resource_type coir_font_type;

typedef struct coir_fonts {
    coir_module module;
    coir_font built_in;
    uint32_t revision; /* changes when the same text might be laid out differently */

    coir_graphics *graphics;
    coir_layout_engine *layout_engine;
    coir_glyphs glyphs;
    coir_run_format *formats; /* of the rich text that is being laid out */
    uint32_t format_capacity;
    uint64_t layout_count; /* texts that have been shaped so far */
} coir_fonts;

extern const coir_module_type coir_fonts_module;

/* Null until the game has used text. */
static inline coir_fonts *coir_fonts_of(const coir_graphics *graphics)
{
    return (coir_fonts *)coir_module_find(graphics->context, &coir_fonts_module);
}

/* The fonts of a director, which are set up if need be. Null on failure. */
coir_fonts *coir_fonts_attach(coir_context *context);

coir_font coir_fonts_default(coir_graphics *graphics);

/* The owner of a living font, or null, which it reports. */
coir_fonts *coir_font_owner(coir_font font);

/* `font` is one of `fonts`. Labels are left for the caller to lay out again. */
bool coir_fonts_add_fallback(coir_fonts *fonts, coir_font font, coir_font fallback);

/* Checks a caller's style. Its font must be loaded, unless it is `may_be_stale`. */
bool coir_fonts_check_style(const coir_graphics *graphics, const coir_text_style *style, coir_font may_be_stale);

/* Lays out a caller's text in a style that passed that check. `spans` may be null. The result lasts until the next call. */
const coir_text_layout *coir_fonts_lay_out(coir_graphics *graphics, const char *text, const coir_text_style *style,
                                           const coir_spans *spans);

/* What stands for a font and its fallbacks in a replay's check. The null font is the default one. */
uint64_t coir_fonts_hash(const coir_graphics *graphics, coir_font font);

/* Null if the font is null or has been unloaded. */
static inline coir_font_record *coir_fonts_find(uint64_t id)
{
    return (coir_font_record *)coir_cache_find(id, &coir_font_type);
}
