#include "modules/text/glyph_atlas.h"

#include "base/error.h"
#include "base/memory.h"

enum {
    SIDE = COIR_GLYPH_PAGE_SIDE,
    SHELF_HEIGHTS = SIDE / COIR_GLYPH_SHELF_STEP,
    FIRST_TABLE_SIZE = 1024,
};

/* ---- The table ---- */

/* By field: the key has only just been written that way, and wider loads would wait for the stores. */
static bool same_key(const coir_glyph_key *a, const coir_glyph_key *b)
{
    return a->glyph == b->glyph && a->shift == b->shift && a->width == b->width && a->outline == b->outline &&
           a->height == b->height && a->face == b->face && a->silhouette == b->silhouette;
}

/* Where the key is, or else where it would go. */
static inline uint32_t *slot_for(const coir_glyphs *glyphs, const coir_glyph_key *key)
{
    uint64_t mixed = key->face + key->glyph + ((uint64_t)key->width << 18) + ((uint64_t)key->height << 31) +
                     ((uint64_t)key->shift << 16) + ((uint64_t)key->outline << 44);
    uint32_t mask = glyphs->table_size - 1;
    uint32_t i = (uint32_t)((mixed * UINT64_C(0x9E3779B97F4A7C15)) >> 40) & mask;
    while (glyphs->table[i] && !same_key(&glyphs->entries[glyphs->table[i] - 1].key, key)) {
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
    coir_glyph_bitmap_free(&glyphs->image);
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

/* The page that has gone unused the longest, if no list since `serial` has used it. */
static coir_glyph_page *least_recently_used(coir_glyphs *glyphs, uint64_t serial)
{
    coir_glyph_page *found = NULL;
    for (int i = 0; i < COIR_GLYPH_MAX_PAGES; i++) {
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

/* What the last list used is likely to come later in this one, so that is spared while the atlas can grow. */
static coir_glyph_page *take_empty_page(coir_glyphs *glyphs, coir_graphics *graphics)
{
    coir_glyph_page *vacant = NULL;
    int open = 0;
    for (int i = COIR_GLYPH_MAX_PAGES - 1; i >= 0; i--) {
        open += glyphs->pages[i].texture != NULL;
        vacant = glyphs->pages[i].texture ? vacant : &glyphs->pages[i];
    }
    uint64_t spared = graphics->list.serial - (vacant != NULL);
    coir_glyph_page *page = open >= COIR_GLYPH_BUDGET ? least_recently_used(glyphs, spared) : NULL;
    if (page) {
        empty_page(glyphs, page);
        return page;
    }
    if (vacant) {
        return open_page(vacant, graphics);
    }
    coir_warn("the glyphs of one frame fill all %d pages of the atlas, and some are left out", open);
    return NULL;
}

void coir_glyphs_trim(coir_glyphs *glyphs, coir_graphics *graphics)
{
    for (int i = COIR_GLYPH_BUDGET; i < COIR_GLYPH_MAX_PAGES; i++) {
        coir_glyph_page *page = &glyphs->pages[i];
        if (page->texture && page->last_list + COIR_GLYPH_IDLE_LISTS < graphics->list.serial) {
            empty_page(glyphs, page);
            close_page(page, graphics);
        }
    }
}

/* Takes room on the shelf of the right height, or on a new one. Tall shelves come in fewer heights. */
static bool take_room(coir_glyph_page *page, const coir_bitmap *bitmap, coir_box *box)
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

static coir_glyph_page *find_room(coir_glyphs *glyphs, coir_graphics *graphics, coir_filter filter, coir_box *box)
{
    for (int i = 0; i < COIR_GLYPH_MAX_PAGES; i++) {
        coir_glyph_page *page = &glyphs->pages[i];
        if (page->texture && page->texture->filter == filter && take_room(page, &glyphs->image.bitmap, box)) {
            return page;
        }
    }
    coir_glyph_page *page = take_empty_page(glyphs, graphics);
    if (page) {
        page->texture->filter = filter;
    }
    return page && take_room(page, &glyphs->image.bitmap, box) ? page : NULL;
}

/* ---- Glyphs ---- */

/* The inner clear pixel is drawn, for a soft edge. The outer one keeps the filter from what lies beyond. */
static coir_glyph describe(const coir_glyph_bitmap *image, coir_box box)
{
    coir_vec2 size = {(float)(image->bitmap.width - 2), (float)(image->bitmap.height - 2)};
    coir_rect place = {(image->corner.x + 1) / image->density.x, (image->corner.y + 1) / image->density.y,
                       size.x / image->density.x, size.y / image->density.y};
    return (coir_glyph){.place = image->blank ? (coir_rect){0} : place,
                        .uv_from = {(float)(box.left + 1) / SIDE, (float)(box.top + 1) / SIDE},
                        .uv_to = {(float)(box.right - 1) / SIDE, (float)(box.bottom - 1) / SIDE}};
}

/* Blank glyphs take their few pixels too, so that every entry is removed with a page. */
static uint32_t add(coir_glyphs *glyphs, coir_graphics *graphics, const coir_face *face, const coir_glyph_key *key)
{
    coir_glyph_request request = {key->glyph,
                                  {(float)key->width / COIR_GLYPH_SIZE_STEPS, (float)key->height / COIR_GLYPH_SIZE_STEPS},
                                  (float)key->shift / COIR_GLYPH_SHIFT_STEPS,
                                  (float)key->outline / COIR_GLYPH_OUTLINE_STEPS,
                                  key->silhouette};
    if (!reserve_entry(glyphs) || !coir_face_draw(face, &request, &glyphs->image)) {
        graphics->list.provisional = true;
        return 0;
    }
    glyphs->drawn++;

    coir_box box;
    coir_glyph_page *page = find_room(glyphs, graphics, face->outlines ? COIR_FILTER_LINEAR : graphics->filter, &box);
    if (!page) {
        glyphs->full_in = graphics->list.serial;
        return 0;
    }
    if (!graphics->backend->calls->page_write(graphics->backend, page->texture, box, glyphs->image.bitmap.pixels)) {
        graphics->list.provisional = true;
        return 0;
    }

    coir_glyph *glyph = &glyphs->entries[glyphs->count++];
    *glyph = describe(&glyphs->image, box);
    glyph->key = *key;
    glyph->page = (uint32_t)(page - glyphs->pages);
    *slot_for(glyphs, key) = glyphs->count;
    return glyphs->count;
}

const coir_glyph *coir_glyphs_get(coir_glyphs *glyphs, coir_graphics *graphics, const coir_face *face,
                                  const coir_glyph_key *key)
{
    uint32_t found = glyphs->table ? *slot_for(glyphs, key) : 0;
    if (!found && glyphs->full_in != graphics->list.serial) {
        found = add(glyphs, graphics, face, key);
    }
    if (!found) {
        return NULL;
    }
    coir_glyphs_use(glyphs, graphics, glyphs->entries[found - 1].page);
    return &glyphs->entries[found - 1];
}
