/* Sprites: nodes that show an image, or part of one. */
#pragma once

#include <coir/image.h>
#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Its size is the image's. Returns null if `image` is null, stale or another director's. */
coir_node coir_sprite_create(coir_node parent, coir_image image);

/* Shows all of another image, and takes its size. */
bool coir_sprite_set_image(coir_node sprite, coir_image image);
coir_image coir_sprite_image(coir_node sprite);

/* Shows part of the image, and takes that size. `rect` must lie within the image. It is in the image's
 * points and, as in an image editor, measured from the top left. */
bool coir_sprite_set_rect(coir_node sprite, coir_rect rect);
coir_rect coir_sprite_rect(coir_node sprite);

/* Mirrors the image within the sprite's rectangle. Unlike a negative scale, it leaves the anchor and the
 * children where they are. */
bool coir_sprite_set_flip_x(coir_node sprite, bool flipped);
bool coir_sprite_set_flip_y(coir_node sprite, bool flipped);
bool coir_sprite_flip_x(coir_node sprite);
bool coir_sprite_flip_y(coir_node sprite);

#ifdef __cplusplus
}
#endif
