#include "modules/text/glyph_atlas.h"

#include "base/error.h"
#include "base/memory.h"

enum {
    SIDE = COIR_GLYPH_PAGE_SIDE,
    SHELF_HEIGHTS = SIDE / COIR_GLYPH_SHELF_STEP,
    FIRST_TABLE_SIZE = 1024,
    MAX_IDLE_CHECKS = 6, /* the wait for the next one doubles this many times */
};

/* ---- The table ---- */

/* Where the key is, or else where it would go. */
static inline uint32_t *slot_for(const coir_glyphs *glyphs, const coir_glyph_key *key)
{
    uint32_t mask = glyphs->table_size - 1, i = coir_glyph_key_hash(key) & mask;
    while (glyphs->table[i] && !coir_glyph_keys_match(&glyphs->entries[glyphs->table[i] - 1].key, key)) {
        i = (i + 1) & mask;
    }
    return &glyphs->table[i];
}

static void index_entries(coir_glyphs *glyphs)
{
    memset(glyphs->table, 0, glyphs->table_size * sizeof *glyphs->table);
    for (uint32_t i = 0; i < glyphs->count; i++) {
        *slot_for(glyphs, &glyphs->entries[i].key) = i + 1;
    }
}

/* The table is never more than half full. */
static bool reserve_entry(coir_glyphs *glyphs)
{
    if (glyphs->count < glyphs->table_size / 2) {
        return true;
    }
    uint32_t size = glyphs->table_size ? 2 * glyphs->table_size : FIRST_TABLE_SIZE;
    uint32_t *table = COIR_RESERVE(glyphs->entries, glyphs->capacity, size / 2)
                          ? coir_realloc(glyphs->table, size * sizeof *table)
                          : NULL;
    if (table) {
        glyphs->table = table;
        glyphs->table_size = size;
        index_entries(glyphs);
    }
    return table != NULL;
}

/* ---- Pages ---- */

static void close_page(coir_glyph_page *page, coir_graphics *graphics)
{
    coir_graphics_release(graphics, &page->texture);
    coir_free(page->shelves);
    *page = (coir_glyph_page){0};
}

void coir_glyphs_drop(coir_glyphs *glyphs, coir_graphics *graphics)
{
    for (int i = 0; i < COIR_GLYPH_MAX_PAGES; i++) {
        close_page(&glyphs->pages[i], graphics);
    }
    coir_free(glyphs->entries);
    coir_free(glyphs->table);
    coir_glyph_image_free(&glyphs->image);
    coir_glyph_cache_free(&glyphs->cache);
    coir_free(glyphs->tile);
    coir_graphics_invalidate(graphics);
    *glyphs = (coir_glyphs){.epoch = glyphs->epoch + 1, .drawn = glyphs->drawn};
}

static void empty_page(coir_glyphs *glyphs, coir_glyph_page *page)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < glyphs->count; i++) {
        if (&glyphs->pages[glyphs->entries[i].page] != page) {
            glyphs->entries[kept++] = glyphs->entries[i];
        }
    }
    glyphs->count = kept;
    glyphs->epoch++;
    index_entries(glyphs);
    memset(page->shelves, 0, SHELF_HEIGHTS * sizeof *page->shelves);
    page->filled = 0;
}

/* A page that no list since `serial` has used: the least recently used of those in the budget, or else the first past it.
 * So the last pages become idle, and can be closed. */
static coir_glyph_page *unused_page(coir_glyphs *glyphs, uint64_t serial)
{
    coir_glyph_page *found = NULL;
    for (int i = 0; i < (found ? COIR_GLYPH_BUDGET : COIR_GLYPH_MAX_PAGES); i++) {
        coir_glyph_page *page = &glyphs->pages[i];
        if (page->texture && page->last_list < (found ? found->last_list : serial)) {
            found = page;
        }
    }
    return found;
}

static coir_glyph_page *open_page(coir_glyph_page *page, coir_graphics *graphics)
{
    page->shelves = coir_alloc(SHELF_HEIGHTS * sizeof *page->shelves);
    page->texture = page->shelves ? graphics->backend->calls->page_create(graphics->backend, SIDE) : NULL;
    if (!page->texture) {
        close_page(page, graphics);
        graphics->list.provisional = true;
    }
    return page->texture ? page : NULL;
}

static int pages_used_since(const coir_glyphs *glyphs, uint64_t serial)
{
    int count = 0;
    for (int i = 0; i < COIR_GLYPH_MAX_PAGES; i++) {
        count += glyphs->pages[i].texture && glyphs->pages[i].last_list >= serial;
    }
    return count;
}

/* Whether so many pages may be in use that a rebuild should find the unused ones, before another is needed. That is the
 * budget, or half as many again as the last rebuild needed. */
static bool needs_rebuild(const coir_glyphs *glyphs)
{
    int count = pages_used_since(glyphs, glyphs->finished_rebuild);
    return count == COIR_GLYPH_MAX_PAGES || (count >= COIR_GLYPH_BUDGET && 2 * count > 3 * glyphs->rebuild_pages);
}

/* The first page that is not open, or null. */
static coir_glyph_page *closed_page(coir_glyphs *glyphs)
{
    for (int i = 0; i < COIR_GLYPH_MAX_PAGES; i++) {
        if (!glyphs->pages[i].texture) {
            return &glyphs->pages[i];
        }
    }
    return NULL;
}

/* A list that is built from scratch could evict any page that it has not used yet. It would probably need that page
 * later, so it does this only when the atlas cannot grow. */
static coir_glyph_page *take_empty_page(coir_glyphs *glyphs, coir_graphics *graphics)
{
    const coir_draw_list *list = &graphics->list;
    coir_glyph_page *closed = closed_page(glyphs);
    uint64_t unused_since = closed || list->resumes ? glyphs->finished_rebuild : list->serial;
    coir_glyph_page *page = pages_used_since(glyphs, 0) >= COIR_GLYPH_BUDGET ? unused_page(glyphs, unused_since) : NULL;
    if (page) {
        empty_page(glyphs, page);
    } else if (closed) {
        page = open_page(closed, graphics);
        glyphs->idle_checks = 0;
    } else if (!list->resumes) {
        glyphs->full_rebuild = list->serial;
        coir_warn("the glyphs of one frame fill all %d pages of the atlas, and some are left out", COIR_GLYPH_MAX_PAGES);
    }
    if (page) {
        page->last_list = list->serial;
    }

    /* If the last rebuild ran out of pages too, another would find none. */
    if (list->resumes && needs_rebuild(glyphs) && (page || glyphs->full_rebuild != glyphs->last_rebuild)) {
        coir_graphics_invalidate(graphics);
    }
    return page;
}

/* A page is closed only in a list that is built from scratch, since the batches that another keeps name their textures.
 * A page may look idle only because its labels were not drawn again. A rebuild tells, and these get rarer while they
 * find nothing. */
void coir_glyphs_begin_list(coir_glyphs *glyphs, coir_graphics *graphics)
{
    const coir_draw_list *list = &graphics->list;
    if (glyphs->finished_rebuild != glyphs->last_rebuild) {
        glyphs->finished_rebuild = glyphs->last_rebuild;
        glyphs->rebuild_pages = pages_used_since(glyphs, glyphs->last_rebuild);
    }
    glyphs->last_rebuild = list->resumes ? glyphs->last_rebuild : list->serial;
    uint64_t next_check = glyphs->last_rebuild + ((uint64_t)COIR_GLYPH_IDLE_LISTS << glyphs->idle_checks);

    bool check = false;
    for (int i = COIR_GLYPH_BUDGET; i < COIR_GLYPH_MAX_PAGES; i++) {
        coir_glyph_page *page = &glyphs->pages[i];
        if (!page->texture || page->last_list + COIR_GLYPH_IDLE_LISTS >= list->serial) {
            continue;
        }
        bool unused = page->last_list < glyphs->finished_rebuild;
        if (list->resumes) {
            check |= unused || list->serial > next_check;
        } else if (unused) {
            empty_page(glyphs, page);
            close_page(page, graphics);
            glyphs->idle_checks = 0;
        }
    }
    if (check) {
        glyphs->idle_checks += glyphs->idle_checks < MAX_IDLE_CHECKS;
        coir_graphics_invalidate(graphics);
    }
}

/* Takes room on the shelf of the right height, or on a new one. Tall shelves come in fewer heights. */
static bool pack(coir_glyph_page *page, const coir_bitmap *bitmap, coir_box *box)
{
    int step = bitmap->height > 64 ? 4 * COIR_GLYPH_SHELF_STEP : COIR_GLYPH_SHELF_STEP;
    int height = (bitmap->height + step - 1) / step * step;
    coir_glyph_shelf *shelf = &page->shelves[height / COIR_GLYPH_SHELF_STEP - 1];
    if (shelf->room < bitmap->width) {
        if (page->filled + height > SIDE) {
            return false;
        }
        *shelf = (coir_glyph_shelf){(uint16_t)page->filled, SIDE};
        page->filled += height;
    }
    int left = SIDE - shelf->room;
    *box = (coir_box){left, shelf->top, left + bitmap->width, shelf->top + bitmap->height};
    shelf->room = (uint16_t)(SIDE - box->right);
    return true;
}

static coir_glyph_page *find_room(coir_glyphs *glyphs, coir_graphics *graphics, const coir_bitmap *bitmap,
                                  coir_filter filter, coir_box *box)
{
    for (int i = 0; i < COIR_GLYPH_MAX_PAGES; i++) {
        coir_glyph_page *page = &glyphs->pages[i];
        if (page->texture && page->texture->filter == filter && pack(page, bitmap, box)) {
            return page;
        }
    }
    coir_glyph_page *page = take_empty_page(glyphs, graphics);
    if (page) {
        page->texture->filter = filter;
    }
    return page && pack(page, bitmap, box) ? page : NULL;
}

/* ---- Glyphs ---- */

/* The inner clear pixel is drawn, for a soft edge. The outer one keeps the filter from what lies beyond. */
static coir_glyph entry_for(const coir_glyph_image *image, coir_box box)
{
    coir_vec2 size = {(float)(image->bitmap.width - 2), (float)(image->bitmap.height - 2)};
    coir_rect place = {(image->corner.x + 1) / image->density.x, (image->corner.y + 1) / image->density.y,
                       size.x / image->density.x, size.y / image->density.y};
    return (coir_glyph){.place = image->blank ? (coir_rect){0} : place,
                        .uv_from = {(float)(box.left + 1) / SIDE, (float)(box.top + 1) / SIDE},
                        .uv_to = {(float)(box.right - 1) / SIDE, (float)(box.bottom - 1) / SIDE}};
}

static inline const coir_glyph *find(coir_glyphs *glyphs, const coir_graphics *graphics, const coir_glyph_key *key)
{
    uint32_t found = glyphs->table ? *slot_for(glyphs, key) : 0;
    if (!found) {
        return NULL;
    }
    coir_glyphs_use(glyphs, graphics, glyphs->entries[found - 1].page);
    return &glyphs->entries[found - 1];
}

const coir_glyph *coir_glyphs_find(coir_glyphs *glyphs, const coir_graphics *graphics, const coir_glyph_key *key)
{
    return find(glyphs, graphics, key);
}

/* Blank glyphs take their few pixels too, so that every entry is evicted with a page. */
const coir_glyph *coir_glyphs_add(coir_glyphs *glyphs, coir_graphics *graphics, const coir_glyph_key *key,
                                  coir_glyph_image *image)
{
    if (!reserve_entry(glyphs)) {
        graphics->list.provisional = true;
        return NULL;
    }
    glyphs->drawn++;

    coir_box box;
    coir_filter filter = key->flags & COIR_GLYPH_NEAREST ? COIR_FILTER_NEAREST : COIR_FILTER_LINEAR;
    coir_glyph_page *page = find_room(glyphs, graphics, &image->bitmap, filter, &box);
    if (!page) {
        glyphs->full_in = graphics->list.serial;
        return NULL;
    }
    if (!graphics->backend->calls->page_write(graphics->backend, page->texture, box, image->bitmap.pixels)) {
        graphics->list.provisional = true;
        return NULL;
    }

    coir_glyph *glyph = &glyphs->entries[glyphs->count++];
    *glyph = entry_for(image, box);
    glyph->key = *key;
    glyph->page = (uint32_t)(page - glyphs->pages);
    *slot_for(glyphs, key) = glyphs->count;
    coir_glyphs_use(glyphs, graphics, glyph->page);
    return glyph;
}

const coir_glyph *coir_glyphs_get(coir_glyphs *glyphs, coir_graphics *graphics, const coir_face *face,
                                  const coir_glyph_key *key)
{
    const coir_glyph *found = find(glyphs, graphics, key);
    if (found || coir_glyphs_full(glyphs, graphics)) {
        return found;
    }
    if (!coir_glyph_rasterise(face, key, &glyphs->image)) {
        graphics->list.provisional = true;
        return NULL;
    }
    return coir_glyphs_add(glyphs, graphics, key, &glyphs->image);
}
