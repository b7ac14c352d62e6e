/* Atlases: a sprite sheet, with a file that names the images in it.
 *
 *     coir_atlas art = coir_atlas_load(director, "art.plist");
 *     coir_node ship = coir_sprite_create(scene, coir_atlas_image(art, "ship.png"));
 *
 * Each of those images is a sprite frame. It is a coir_image, so any call that takes an image takes
 * one. It has its original look and size, even if the packer rotated or trimmed it. Each atlas has
 * its own names, so two atlases may use the same ones. */
#pragma once

#include <coir/animation.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_atlas {
    uint64_t id;
} coir_atlas;

/* Loads an atlas from the search paths, with its sheet: a Cocos plist of format 0 to 3, or the JSON
 * of TexturePacker or Aseprite. The same path gives the same atlas again.
 *
 * It also loads a Cocos animation plist, as an atlas that has animations and no sprite frames. The
 * atlases that such a file lists are loaded with it. If it lists none, as in format 1, load them first.
 *
 * Returns null if a file is missing or damaged. A sheet in a format that Coir lacks, such as PVR or
 * ETC, is reported when it is first drawn. */
coir_atlas coir_atlas_load(coir_director *director, const char *path);

/* Destroys its sprite frames and animations, and unloads its sheet unless another atlas is using it. */
bool coir_atlas_unload(coir_atlas atlas);

/* The sprite frame with this name or alias, or null with COIR_ERROR_ARGUMENT. It is destroyed with
 * the atlas, and keeps its handle when the atlas is reloaded. */
coir_image coir_atlas_image(coir_atlas atlas, const char *name);

/* Lists the sprite frames in the file's order, from 0, without their aliases. A name is valid until
 * the atlas is unloaded or reloaded. */
int coir_atlas_image_count(coir_atlas atlas);
const char *coir_atlas_image_name(coir_atlas atlas, int index);

/* The animation with this name: an Aseprite tag, with its direction and repeats, or one of a Cocos
 * animation plist. An Aseprite file with no tags has one animation of all its images, named "".
 * It is destroyed with the atlas, and keeps its handle when the atlas is reloaded. */
coir_animation coir_atlas_animation(coir_atlas atlas, const char *name);

int coir_atlas_animation_count(coir_atlas atlas);
const char *coir_atlas_animation_name(coir_atlas atlas, int index);

#ifdef __cplusplus
}
#endif
