/* The glyph atlas: glyph bitmaps, packed on pages that all fonts and sizes share.
 *
 * It grows a page at a time. Past its budget it empties the page that has gone unused the longest,
 * but never one that the draw list refers to. Pages change only while a list is being filled, so
 * a list that is drawn again finds them as it left them. */
#pragma once

#include "modules/text/face.h"
#include "render/graphics.h"

enum {
    COIR_GLYPH_PAGE_SIDE = COIR_GLYPH_MAX_SIDE,
    COIR_GLYPH_BUDGET = 8,       /* pages that it keeps, even if they are not in use */
    COIR_GLYPH_MAX_PAGES = 64,   /* for one frame */
    COIR_GLYPH_IDLE_LISTS = 120, /* lists for which a page past the budget may go unused */
    COIR_GLYPH_SHELF_STEP = 8,

    /* A key counts in these parts of a pixel and of an em. */
    COIR_GLYPH_SIZE_STEPS = 16,
    COIR_GLYPH_SHIFT_STEPS = 4,
    COIR_GLYPH_OUTLINE_STEPS = 4096,
};

/* A face, and a request in whole numbers. */
typedef struct coir_glyph_key {
    uint64_t face;
    uint32_t glyph;
    uint16_t width, height; /* of the em */
    uint32_t outline;
    uint8_t shift;
    bool silhouette;
} coir_glyph_key;

typedef struct coir_glyph {
    coir_glyph_key key;
    coir_rect place; /* in ems from the pen, with y down; empty if there is nothing to draw */
    coir_vec2 uv_from, uv_to;
    uint32_t page;
} coir_glyph;

/* Glyphs of about one height stand side by side on a shelf. */
typedef struct coir_glyph_shelf {
    uint16_t top, room;
} coir_glyph_shelf;

typedef struct coir_glyph_page {
    coir_texture *texture;     /* null if the page is not in use */
    uint64_t last_list;        /* the serial of the last that drew from it */
    int filled;                /* the height of its shelves */
    coir_glyph_shelf *shelves; /* the newest of each height */
} coir_glyph_page;

typedef struct coir_glyphs {
    coir_glyph_page pages[COIR_GLYPH_MAX_PAGES];
    coir_glyph *entries;
    uint32_t *table; /* open addressing: one more than an index in `entries`, or zero */
    uint32_t count, capacity, table_size;
    coir_glyph_bitmap image;

    uint64_t epoch;   /* changes when a glyph that was found before may have gone */
    uint64_t drawn;   /* glyphs drawn so far */
    uint64_t full_in; /* the serial of the last list for which there was no more room, or zero */
} coir_glyphs;

/* Finds a glyph or draws it, and keeps its page for the list being filled. The result lasts until
 * the next call. Null if there is no room, or, with the list marked as failed, no memory. */
const coir_glyph *coir_glyphs_get(coir_glyphs *glyphs, coir_graphics *graphics, const coir_face *face,
                                  const coir_glyph_key *key);

/* Keeps a page for the list being filled, and gives its texture. */
static inline coir_texture *coir_glyphs_use(coir_glyphs *glyphs, const coir_graphics *graphics, uint32_t page)
{
    glyphs->pages[page].last_list = graphics->list.serial;
    return glyphs->pages[page].texture;
}

/* Frees the pages past the budget that have long gone unused. A list must be being filled. */
void coir_glyphs_trim(coir_glyphs *glyphs, coir_graphics *graphics);

/* Frees everything. Glyphs are drawn again as they are needed. */
void coir_glyphs_drop(coir_glyphs *glyphs, coir_graphics *graphics);
