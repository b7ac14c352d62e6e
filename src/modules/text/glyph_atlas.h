/* The glyph atlas: images of glyphs, and tiles of flattened labels, packed on pages that all fonts and sizes share.
 *
 * It grows a page at a time. Past its budget it evicts the least recently used page, but never one that a quad may
 * refer to. A draw list keeps the quads of labels that were not drawn again, so only a list that is built from scratch
 * shows which pages are in use. The atlas asks for such a list before it runs out of unused pages. */
#pragma once

#include "modules/text/glyph_cache.h"
#include "render/graphics.h"

enum {
    COIR_GLYPH_PAGE_SIDE = COIR_GLYPH_MAX_SIDE,
    COIR_GLYPH_BUDGET = 8,       /* pages that it keeps, even if they are not in use */
    COIR_GLYPH_MAX_PAGES = 64,   /* for one frame */
    COIR_GLYPH_IDLE_LISTS = 120, /* lists for which a page past the budget may go unused */
    COIR_GLYPH_SHELF_STEP = 8,
};

typedef struct coir_glyph {
    coir_glyph_key key;
    coir_rect place; /* in ems from the pen, or a tile's pixels, with y down; empty if there is nothing to draw */
    coir_vec2 uv_from, uv_to;
    uint32_t page;
} coir_glyph;

/* Glyphs of about one height stand side by side on a shelf. */
typedef struct coir_glyph_shelf {
    uint16_t top, room;
} coir_glyph_shelf;

typedef struct coir_glyph_page {
    coir_texture *texture;     /* null if the page is not in use */
    uint64_t last_list;        /* the serial of the last list that added a quad from it */
    int filled;                /* the height of its shelves */
    coir_glyph_shelf *shelves; /* the newest of each height */
} coir_glyph_page;

/* Premultiplied, from 0 to 1. */
typedef struct coir_tile_pixel {
    float r, g, b, a;
} coir_tile_pixel;

typedef struct coir_glyphs {
    coir_glyph_page pages[COIR_GLYPH_MAX_PAGES];
    coir_glyph *entries;
    uint32_t *table; /* open addressing: one more than an index in `entries`, or zero */
    uint32_t count, capacity, table_size;
    coir_glyph_image image; /* the one being added */

    /* For flattening labels. */
    coir_glyph_cache cache;
    coir_tile_pixel *tile;
    uint32_t tile_capacity;

    uint64_t epoch;   /* changes when a glyph that was found before may have gone */
    uint64_t drawn;   /* images added so far */
    uint64_t full_in; /* the serial of the last list for which there was no more room, or zero */

    /* Serials of lists that were built from scratch: the newest, which may be the one being filled, and the newest that
     * is finished. No quad refers to a page that was last used before the second. */
    uint64_t last_rebuild, finished_rebuild;
    int rebuild_pages;     /* that the second used */
    uint64_t full_rebuild; /* the newest for which there was no more room */
    uint32_t idle_checks;  /* rebuilds that were asked for, to find idle pages, since a page was last opened or closed */
} coir_glyphs;

/* These three keep the glyph's page for the list being filled. The result lasts until the next call.
 * The first gives null if the key is not there. The second adds `image`, and overwrites its pixels. The third finds a
 * glyph or rasterises it. They give null if there is no room, or, with the list marked as provisional, no memory. */
const coir_glyph *coir_glyphs_find(coir_glyphs *glyphs, const coir_graphics *graphics, const coir_glyph_key *key);
const coir_glyph *coir_glyphs_add(coir_glyphs *glyphs, coir_graphics *graphics, const coir_glyph_key *key,
                                  coir_glyph_image *image);
const coir_glyph *coir_glyphs_get(coir_glyphs *glyphs, coir_graphics *graphics, const coir_face *face,
                                  const coir_glyph_key *key);

/* Whether the list being filled has run out of pages, so that there is no use in making an image. */
static inline bool coir_glyphs_full(const coir_glyphs *glyphs, const coir_graphics *graphics)
{
    return glyphs->full_in == graphics->list.serial;
}

/* Keeps a page for the list being filled, and gives its texture. */
static inline coir_texture *coir_glyphs_use(coir_glyphs *glyphs, const coir_graphics *graphics, uint32_t page)
{
    glyphs->pages[page].last_list = graphics->list.serial;
    return glyphs->pages[page].texture;
}

/* Call it at the start of every list. It frees the pages past the budget that have long gone unused. */
void coir_glyphs_begin_list(coir_glyphs *glyphs, coir_graphics *graphics);

/* Frees everything. Glyphs are drawn again as they are needed. */
void coir_glyphs_drop(coir_glyphs *glyphs, coir_graphics *graphics);
