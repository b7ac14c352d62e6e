/* Images: pictures that sprites show.
 *
 * An image belongs to a director, and lives until it is unloaded. It remembers where it came
 * from, so the engine may drop its texture when memory is low without making the handle stale. */
#pragma once

#include <coir/handles.h>
#include <coir/math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

typedef enum coir_filter {
    COIR_FILTER_LINEAR,
    COIR_FILTER_NEAREST, /* for pixel art */
} coir_filter;

/* Loads a PNG or a JPEG from the search paths. The same path gives the same image again. Returns
 * null if the file is missing or damaged, or has more than 16,384 pixels a side, 128 Mi in all, or
 * more than the graphics driver allows. */
coir_image coir_image_load(coir_director *director, const char *path);

/* An image of `width` x `height` pixels, copied from rows that run from the top. */
coir_image coir_image_create(coir_director *director, int width, int height, const coir_color *pixels);

/* Part of an image as an image of its own, such as one cell of a grid. `rect` must lie within the
 * image and have an area. It is in points and, as in a paint program, measured from the top left.
 * Each call makes a new image, which copies no pixels: it shares the texture and the filter of the
 * sheet that it is cut from, and ends with that. */
coir_image coir_image_cut(coir_image image, coir_rect rect);

/* Sprites that still show the image draw nothing. A canvas's image ends only with its canvas, and
 * an atlas's frame with its atlas. */
bool coir_image_unload(coir_image image);

/* In points: its pixels, divided by the density in a name such as "ship@2x.png" or "ship@1.5x.png", or
 * else by the scale of its search path. */
coir_vec2 coir_image_size(coir_image image);

/* The pivot that an atlas gives a frame, in the form that coir_node_set_anchor takes, or else the
 * centre. A sprite does not take it by itself. */
coir_vec2 coir_image_pivot(coir_image image);

/* A sheet and all its parts have one filter. */
bool coir_image_set_filter(coir_image image, coir_filter filter);
coir_filter coir_image_filter(coir_image image);

#ifdef __cplusplus
}
#endif
