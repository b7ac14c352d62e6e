#include "base/memory.h"
#include "render/sdl/context.h"

enum {
    PAGE_SIDE = 1024,
    MAX_SHARED_SIDE = 512,    /* a larger copy has a page of its own size */
    KEPT_PAGES = 4,           /* beyond these, a page that the last list did not use is emptied before another is made */
    MAX_ENLARGED_SIDE = 2048, /* see reduce_axis */
    IDLE_DRAWS = 120,
    FIRST_TABLE_SIZE = 256,
};

/* ---- The table ---- */

static bool keys_match(const coir_sdl_copy_key *a, const coir_sdl_copy_key *b)
{
    return a->source == b->source && coir_boxes_equal(a->texels, b->texels) && a->width == b->width &&
           a->height == b->height && a->white == b->white;
}

/* Where the key is, or else where it would go. */
static coir_sdl_copy *slot_for(const coir_sdl_copies *copies, const coir_sdl_copy_key *key)
{
    const int parts[] = {key->texels.left, key->texels.top, key->texels.right, key->texels.bottom, key->width, key->height};
    uint64_t hash = (uintptr_t)key->source;
    for (size_t i = 0; i < SDL_arraysize(parts); i++) {
        hash = (hash + (uint64_t)parts[i]) * 0x9E3779B97F4A7C15U;
    }
    uint32_t mask = copies->table_size - 1, i = (uint32_t)(hash >> 32) & mask;
    while (copies->table[i].key.source && !keys_match(&copies->table[i].key, key)) {
        i = (i + 1) & mask;
    }
    return &copies->table[i];
}

static bool has_place(const coir_sdl_copies *copies, const coir_sdl_copy *copy)
{
    return copy->key.source && copy->generation == copies->pages[copy->page].generation;
}

/* The table is never more than half full. Rebuilding it leaves out the copies whose pages were emptied. */
static bool reserve_slot(coir_sdl_copies *copies)
{
    if (copies->count < copies->table_size / 2) {
        return true;
    }
    coir_sdl_copy *old = copies->table;
    uint32_t old_size = copies->table_size, size = FIRST_TABLE_SIZE, count = 0;
    for (uint32_t i = 0; i < old_size; i++) {
        count += has_place(copies, &old[i]);
    }
    while (size < 4 * count) {
        size *= 2;
    }
    coir_sdl_copy *table = coir_alloc(size * sizeof *table);
    if (!table) {
        return false;
    }

    copies->table = table;
    copies->table_size = size;
    copies->count = count;
    for (uint32_t i = 0; i < old_size; i++) {
        if (has_place(copies, &old[i])) {
            *slot_for(copies, &old[i].key) = old[i];
        }
    }
    coir_free(old);
    return true;
}

const coir_sdl_copy *coir_sdl_copies_find(coir_sdl_copies *copies, const coir_sdl_copy_key *key)
{
    const coir_sdl_copy *copy = copies->table ? slot_for(copies, key) : NULL;
    if (!copy || !has_place(copies, copy) || copy->revision != key->source->revision) {
        return NULL;
    }
    copies->pages[copy->page].last_draw = copies->draws;
    return copy;
}

/* ---- Pages ---- */

static void close_page(coir_sdl *sdl, coir_sdl_copy_page *page)
{
    if (page->texture) {
        coir_sdl_texture_destroy(&sdl->base, &page->texture->base);
        *page = (coir_sdl_copy_page){.generation = page->generation + 1};
    }
}

/* Leaves the page empty, and at least this large. */
static bool reset_page(coir_sdl *sdl, coir_sdl_copy_page *page, int width, int height)
{
    if (!page->texture || page->texture->base.width < width || page->texture->base.height < height) {
        close_page(sdl, page);
        page->texture = (coir_sdl_texture *)coir_sdl_target_create(&sdl->base, width, height, 0);
    }
    page->generation++;
    page->shelf = (coir_box){0};
    page->last_draw = sdl->copies.draws;
    return page->texture != NULL;
}

/* Takes room on the last shelf, which grows to its tallest copy, or on a new one. */
static bool pack(coir_sdl_copy_page *page, int width, int height, SDL_Point *corner)
{
    coir_box shelf = page->shelf;
    if (shelf.left + width > shelf.right) {
        shelf = (coir_box){0, shelf.bottom, page->texture->base.width, shelf.bottom};
    }
    shelf.bottom = SDL_max(shelf.bottom, shelf.top + height);
    if (width > shelf.right || shelf.bottom > page->texture->base.height) {
        return false;
    }
    *corner = (SDL_Point){shelf.left, shelf.top};
    shelf.left += width;
    page->shelf = shelf;
    return true;
}

static coir_sdl_copy_page *page_to_reset(coir_sdl_copies *copies)
{
    coir_sdl_copy_page *closed = NULL, *oldest = NULL;
    int open = 0;
    for (coir_sdl_copy_page *page = copies->pages; page < copies->pages + COIR_SDL_COPY_PAGES; page++) {
        if (page->texture) {
            oldest = oldest && oldest->last_draw <= page->last_draw ? oldest : page;
            open++;
        } else if (!closed) {
            closed = page;
        }
    }

    /* A frame may draw two lists: the game's, and a debug draw's. */
    bool evicts = oldest && open >= KEPT_PAGES && oldest->last_draw + 2 < copies->draws;
    return closed && !evicts ? closed : oldest;
}

static bool place(coir_sdl *sdl, coir_sdl_copy *copy)
{
    coir_sdl_copy_page *pages = sdl->copies.pages, *page = NULL;
    int width = copy->key.width + 2, height = copy->key.height + 2;
    bool shares = width <= MAX_SHARED_SIDE && height <= MAX_SHARED_SIDE;
    SDL_Point corner = {0, 0};
    for (int i = 0; !page && i < COIR_SDL_COPY_PAGES; i++) {
        page = pages[i].texture && pack(&pages[i], width, height, &corner) ? &pages[i] : NULL;
    }
    if (!page) {
        page = page_to_reset(&sdl->copies);
        if (!reset_page(sdl, page, shares ? PAGE_SIDE : width, shares ? PAGE_SIDE : height) ||
            !pack(page, width, height, &corner)) {
            return false;
        }
    }
    *copy = (coir_sdl_copy){copy->key, 0, page->generation, (int)(page - pages), corner.x + 1, corner.y + 1};
    return true;
}

/* ---- Drawing a copy ---- */

static SDL_FRect float_rect(SDL_Rect rect)
{
    return (SDL_FRect){(float)rect.x, (float)rect.y, (float)rect.w, (float)rect.h};
}

/* Replaces pixels of the current target. The filter reads outside `from` only if `to` is larger. */
static bool blit(SDL_Renderer *renderer, SDL_Texture *texture, SDL_Rect from, SDL_Rect to)
{
    SDL_FRect source = float_rect(from), destination = float_rect(to);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    SDL_SetTextureScaleMode(texture, from.w == to.w && from.h == to.h ? SDL_SCALEMODE_NEAREST : SDL_SCALEMODE_LINEAR);
    SDL_SetTextureColorMod(texture, 255, 255, 255);
    SDL_SetTextureAlphaMod(texture, 255);
    return SDL_RenderTexture(renderer, texture, &source, &destination);
}

static bool blit_with_border(SDL_Renderer *renderer, SDL_Texture *texture, SDL_Rect from, int left, int top)
{
    const int widths[] = {1, from.w, 1}, from_x[] = {0, 0, from.w - 1}, to_x[] = {-1, 0, from.w};
    const int heights[] = {1, from.h, 1}, from_y[] = {0, 0, from.h - 1}, to_y[] = {-1, 0, from.h};
    bool worked = true;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            worked &= blit(renderer, texture, (SDL_Rect){from.x + from_x[x], from.y + from_y[y], widths[x], heights[y]},
                           (SDL_Rect){left + to_x[x], top + to_y[y], widths[x], heights[y]});
        }
    }
    return worked;
}

/* An image on its way to being a copy. */
typedef struct reduction {
    coir_sdl *sdl;
    SDL_Texture *texture;
    SDL_Rect area;
    int steps;
} reduction;

/* Draws it at this size in the scratch texture that it is not in. At its own size, it gets a border. */
static bool resize(reduction *image, int width, int height)
{
    SDL_Renderer *renderer = image->sdl->renderer;
    coir_sdl_copy_page *scratch = &image->sdl->copies.scratch[image->steps++ % 2];
    coir_texture old = scratch->texture ? scratch->texture->base : (coir_texture){0};
    int most = image->sdl->base.max_side;
    bool bordered = width == image->area.w && height == image->area.h;
    SDL_Rect to = {bordered, bordered, width, height};
    if (!reset_page(image->sdl, scratch, SDL_clamp(width + 2, old.width, most), SDL_clamp(height + 2, old.height, most)) ||
        !SDL_SetRenderTarget(renderer, scratch->texture->premultiplied) ||
        !(bordered ? blit_with_border(renderer, image->texture, image->area, 1, 1)
                   : blit(renderer, image->texture, image->area, to))) {
        return false;
    }
    image->texture = scratch->texture->premultiplied;
    image->area = to;
    return true;
}

/* The linear filter gives an exact mean only when it halves a size. So the image is first enlarged to `size` times a power
 * of two, from inside a border. One that would be too large for that is reduced to it instead. */
static bool reduce_axis(reduction *image, bool across, int size)
{
    int from = across ? image->area.w : image->area.h, other = across ? image->area.h : image->area.w, next = size;
    while (next < from) {
        next *= 2;
    }
    if (next > from && next > MAX_ENLARGED_SIDE) {
        next /= 2;
    }
    bool worked = next <= from || resize(image, image->area.w, image->area.h);
    for (next = next == from ? next / 2 : next; worked && next >= size; next /= 2) {
        worked = resize(image, across ? next : other, across ? other : next);
    }
    return worked;
}

static bool draw_copy(coir_sdl *sdl, const coir_sdl_copy *copy)
{
    const coir_sdl_copy_key *key = &copy->key;
    reduction image = {sdl, key->source->premultiplied, coir_sdl_rect(key->texels), 0};
    coir_sdl_texture *page = sdl->copies.pages[copy->page].texture;
    SDL_Rect area = {copy->left - 1, copy->top - 1, key->width + 2, key->height + 2};
    return reduce_axis(&image, true, key->width) && reduce_axis(&image, false, key->height) &&
           SDL_SetRenderTarget(sdl->renderer, page->premultiplied) &&
           blit_with_border(sdl->renderer, image.texture, image.area, copy->left, copy->top) &&
           (!key->white || coir_sdl_target_whiten(sdl, page, area)) &&
           (!page->straight || coir_sdl_target_straighten(sdl, page, area));
}

const coir_sdl_copy *coir_sdl_copies_make(coir_sdl *sdl, const coir_sdl_copy_key *key)
{
    coir_sdl_copies *copies = &sdl->copies;
    if (!reserve_slot(copies)) {
        return NULL;
    }
    coir_sdl_copy *slot = slot_for(copies, key);
    coir_sdl_copy copy = has_place(copies, slot) ? *slot : (coir_sdl_copy){.key = *key};
    key->source->copied = true;

    SDL_Texture *target = SDL_GetRenderTarget(sdl->renderer);
    bool drawn = (has_place(copies, slot) || place(sdl, &copy)) && draw_copy(sdl, &copy);
    SDL_SetRenderTarget(sdl->renderer, target);
    if (!drawn) {
        return NULL;
    }
    copies->count += !slot->key.source;
    copies->pages[copy.page].last_draw = copies->draws;
    copy.revision = key->source->revision;
    *slot = copy;
    return slot;
}

/* ---- Freeing ---- */

static void close_pages(coir_sdl *sdl, uint64_t unused_since)
{
    coir_sdl_copies *copies = &sdl->copies;
    for (int i = 0; i < COIR_SDL_COPY_PAGES + 2; i++) {
        coir_sdl_copy_page *page = i < 2 ? &copies->scratch[i] : &copies->pages[i - 2];
        if (page->last_draw < unused_since) {
            close_page(sdl, page);
        }
    }
}

void coir_sdl_copies_end_draw(coir_sdl *sdl)
{
    if (++sdl->copies.draws > IDLE_DRAWS && sdl->copies.table) {
        close_pages(sdl, sdl->copies.draws - IDLE_DRAWS);
    }
}

void coir_sdl_copies_drop(coir_sdl *sdl)
{
    close_pages(sdl, UINT64_MAX);
    coir_free(sdl->copies.table);
    sdl->copies = (coir_sdl_copies){0};
}
