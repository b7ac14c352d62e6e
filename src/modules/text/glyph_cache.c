#include "modules/text/glyph_cache.h"

#include "base/memory.h"

#include <string.h>

enum {
    SLOTS = 2048, /* at most half are used */
    MIN_PIXELS = 1 << 16,
    MAX_PIXELS = 2 * COIR_GLYPH_MAX_SIDE * COIR_GLYPH_MAX_SIDE,
};

bool coir_glyph_rasterise(const coir_face *face, const coir_glyph_key *key, coir_glyph_image *image)
{
    coir_glyph_desc desc = {key->glyph,
                            {(float)key->width / COIR_GLYPH_SIZE_STEPS, (float)key->height / COIR_GLYPH_SIZE_STEPS},
                            (float)key->shift / COIR_GLYPH_SHIFT_STEPS,
                            (float)key->outline / COIR_GLYPH_OUTLINE_STEPS,
                            (key->flags & COIR_GLYPH_SILHOUETTE) != 0,
                            (key->flags & COIR_GLYPH_ALIASED) != 0,
                            (unsigned)key->flags >> COIR_GLYPH_LOOK_SHIFT};
    return coir_face_rasterise(face, &desc, image);
}

void coir_glyph_cache_free(coir_glyph_cache *cache)
{
    coir_free(cache->slots);
    coir_free(cache->pixels);
    *cache = (coir_glyph_cache){0};
}

/* Where the key is, or else where it would go. */
static coir_cached_glyph *slot_for(const coir_glyph_cache *cache, const coir_glyph_key *key)
{
    uint32_t i = coir_glyph_key_hash(key) % SLOTS;
    while (cache->slots[i].key.face && !coir_glyph_keys_match(&cache->slots[i].key, key)) {
        i = (i + 1) % SLOTS;
    }
    return &cache->slots[i];
}

static bool make_room(coir_glyph_cache *cache, uint32_t pixels)
{
    if (cache->count == SLOTS / 2 || cache->pixel_count + pixels > MAX_PIXELS) {
        memset(cache->slots, 0, SLOTS * sizeof *cache->slots);
        cache->count = cache->pixel_count = 0;
    }
    uint32_t needed = MIN_PIXELS;
    while (needed < cache->pixel_count + pixels) {
        needed *= 2;
    }
    return COIR_RESERVE(cache->pixels, cache->pixel_capacity, needed);
}

const coir_cached_glyph *coir_glyph_cache_get(coir_glyph_cache *cache, const coir_face *face, const coir_glyph_key *key,
                                              coir_glyph_image *scratch)
{
    if (!cache->slots) {
        cache->slots = coir_alloc(SLOTS * sizeof *cache->slots);
    }
    coir_cached_glyph *slot = cache->slots ? slot_for(cache, key) : NULL;
    if (!slot || slot->key.face) {
        return slot;
    }
    if (!coir_glyph_rasterise(face, key, scratch)) {
        return NULL;
    }
    int width = scratch->blank ? 0 : scratch->bitmap.width, height = scratch->blank ? 0 : scratch->bitmap.height;
    uint32_t pixels = (uint32_t)(width * height);
    if (!make_room(cache, pixels)) {
        return NULL;
    }

    coir_vec2 corner = scratch->corner, density = scratch->density;
    coir_rect place = {corner.x / density.x, corner.y / density.y, (float)width / density.x, (float)height / density.y};
    slot = slot_for(cache, key);
    *slot = (coir_cached_glyph){*key, place, width, height, cache->pixel_count};
    memcpy(&cache->pixels[cache->pixel_count], scratch->bitmap.pixels, pixels * sizeof *cache->pixels);
    cache->pixel_count += pixels;
    cache->count++;
    return slot;
}
