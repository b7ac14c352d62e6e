/* Glyph keys, and a cache of glyph images in main memory. Flattening a label reads them, and cannot read the atlas. */
#pragma once

#include "modules/text/face.h"

/* A key counts in these parts of a pixel and of an em. */
enum {
    COIR_GLYPH_SIZE_STEPS = 16,
    COIR_GLYPH_SHIFT_STEPS = 4,
    COIR_GLYPH_OUTLINE_STEPS = 4096,
};

enum {
    COIR_GLYPH_SILHOUETTE = 1 << 0,
    COIR_GLYPH_NEAREST = 1 << 1, /* it is drawn with the nearest filter */
    COIR_GLYPH_TILE = 1 << 2,    /* of a flattened label, and `face` is a hash of all that it shows */
    COIR_GLYPH_ALIASED = 1 << 3, /* it has no antialiasing */
    COIR_GLYPH_LOOK_SHIFT = 4,   /* its COIR_LOOK_ bits are above those */
};

/* A face, and a coir_glyph_desc in whole numbers. */
typedef struct coir_glyph_key {
    uint64_t face;
    uint32_t glyph;
    uint16_t width, height; /* of the em */
    uint32_t outline;
    uint8_t shift;
    uint8_t flags;
} coir_glyph_key;

/* By field: the key has only just been written that way, and wider loads would wait for the stores. */
static inline bool coir_glyph_keys_match(const coir_glyph_key *a, const coir_glyph_key *b)
{
    return a->glyph == b->glyph && a->shift == b->shift && a->width == b->width && a->outline == b->outline &&
           a->height == b->height && a->face == b->face && a->flags == b->flags;
}

/* It has 24 bits. */
static inline uint32_t coir_glyph_key_hash(const coir_glyph_key *key)
{
    uint64_t mixed = key->face + key->glyph + ((uint64_t)key->width << 18) + ((uint64_t)key->height << 31) +
                     ((uint64_t)key->shift << 16) + ((uint64_t)key->outline << 44);
    return (uint32_t)((mixed * UINT64_C(0x9E3779B97F4A7C15)) >> 40);
}

/* Fails only if out of memory. */
bool coir_glyph_rasterise(const coir_face *face, const coir_glyph_key *key, coir_glyph_image *image);

typedef struct coir_cached_glyph {
    coir_glyph_key key; /* its `face` is 0 in a free slot */
    coir_rect place;    /* of the whole image, in ems from the pen, with y down */
    int width, height;  /* 0 if it is blank */
    uint32_t first_pixel;
} coir_cached_glyph;

/* It is emptied when it is full. */
typedef struct coir_glyph_cache {
    coir_cached_glyph *slots; /* open addressing */
    coir_color *pixels;
    uint32_t count, pixel_count, pixel_capacity;
} coir_glyph_cache;

/* Finds a glyph, or rasterises it by way of `scratch`. The result lasts until the next call. Null if out of memory. */
const coir_cached_glyph *coir_glyph_cache_get(coir_glyph_cache *cache, const coir_face *face, const coir_glyph_key *key,
                                              coir_glyph_image *scratch);

void coir_glyph_cache_free(coir_glyph_cache *cache);
