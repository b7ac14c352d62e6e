/* Images: the textures that sprites show.
 *
 * An image belongs to a director, and lives until it is unloaded. It remembers where it came
 * from, so the engine can drop its texture when memory is low, and the handle stays valid. */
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

/* An image of `width` x `height` pixels, copied from rows that go from top to bottom. */
coir_image coir_image_create(coir_director *director, int width, int height, const coir_color *pixels);

/* Part of an image as an image of its own, such as one cell of a grid. `rect` must lie within the
 * image and have an area. It is in points and, as in a paint program, measured from the top left.
 * Each call makes a new image, which copies no pixels: it shares the texture and the filter of the
 * sheet that it is cut from, and is destroyed with that sheet. */
coir_image coir_image_cut(coir_image image, coir_rect rect);

/* Sprites that still show the image draw nothing. This refuses a canvas's image and an atlas's sprite
 * frame, which are destroyed with their canvas or atlas. */
bool coir_image_unload(coir_image image);

/* In points: its pixels, divided by the density in a name such as "ship@2x.png" or "ship@1.5x.png", or
 * else by the scale of its search path. */
coir_vec2 coir_image_size(coir_image image);

/* The pivot that an atlas gives a sprite frame, in the form that coir_node_set_anchor takes, or else the
 * centre. It is the anchor of a sprite that shows the image, unless the game has set one. */
coir_vec2 coir_image_pivot(coir_image image);

/* A sheet and all its sub-images share one filter. */
bool coir_image_set_filter(coir_image image, coir_filter filter);
coir_filter coir_image_filter(coir_image image);

#ifdef __cplusplus
}
#endif
