/* Repacked sheets. A packer may put other sprite frames inside the rectangle of a polygon one. So each polygon's pixels are
 * copied to a rectangle of their own on a new sheet, where they are filtered and drawn as any other sprite frame is.
 *
 * A repacked sheet is an image that the game never sees. Its source is its original's file, and its filter is its original's.
 * It is destroyed with its original, or with its last part. */
#pragma once

#include "render/graphics.h"

typedef struct coir_repack_corner {
    coir_vec2 position;    /* in pixels of the repacked sheet, and within it */
    coir_vec2 on_original; /* in points */
} coir_repack_corner;

struct coir_repack {
    uint32_t original; /* the index of a whole image that has a file */
    int width, height;
    uint32_t corner_count;
    coir_repack_corner corners[]; /* three for each triangle */
};

/* Adds a repacked sheet, which has no texture until that is asked for. It takes `repack`, even if it fails. */
coir_image coir_repack_add(coir_graphics *graphics, coir_repack *repack);

/* These read the original's file, and make the sheet's pixels or its texture. */
bool coir_repack_bitmap(const coir_graphics *graphics, const coir_repack *repack, coir_bitmap *bitmap);
coir_texture *coir_repack_texture(coir_graphics *graphics, const coir_repack *repack);

/* The index of the next sheet after `index` that was repacked from `original`, or 0. */
uint32_t coir_repack_next(const coir_graphics *graphics, uint32_t original, uint32_t index);

/* The whole image that an image's pixels come from. */
static inline uint32_t coir_repack_original(const coir_graphics *graphics, const coir_image_record *record)
{
    const coir_repack *repack = graphics->images[record->sheet].repack;
    return repack ? repack->original : record->sheet;
}
