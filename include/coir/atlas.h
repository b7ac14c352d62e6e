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

/* Loads an atlas from the search paths, with its sheet: a Cocos plist of format 0 to 3, in XML or binary, or the
 * JSON of TexturePacker or Aseprite. The same path gives the same atlas again.
 *
 * It also loads a Cocos animation plist, as an atlas that has animations and no sprite frames. The
 * atlases that such a file lists are loaded with it. If it lists none, as in format 1, load them first.
 *
 * Returns null if a file is missing or damaged. A sheet in a format that Coir lacks, such as PVR or
 * ETC, is reported when it is first drawn. */
coir_atlas coir_atlas_load(coir_director *director, const char *path);

/* The same, with the image at the path `sheet` in place of the one that the file names. Each sheet gives an atlas of its
 * own, so one file can serve several skins. */
coir_atlas coir_atlas_load_with_sheet(coir_director *director, const char *path, const char *sheet);

/* The whole sheet, as an image. Fails for an animation plist, which has none. */
coir_image coir_atlas_sheet(coir_atlas atlas);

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

/* Whether the atlas has this name. If it does not, that is not an error. */
bool coir_atlas_has_image(coir_atlas atlas, const char *name);
bool coir_atlas_has_animation(coir_atlas atlas, const char *name);

/* ---- In all the atlases that are loaded. If several have a name, the one that was loaded first wins. ---- */

/* The sprite frame or the animation with this name, in constant time, or null with COIR_ERROR_ARGUMENT. */
coir_image coir_image_find(coir_director *director, const char *name);
coir_animation coir_animation_find(coir_director *director, const char *name);

/* Whether those would find it. If they would not, that is not an error. */
bool coir_image_exists(coir_director *director, const char *name);
bool coir_animation_exists(coir_director *director, const char *name);

/* As coir_animation_create, from the sprite frames numbered `first` to `last`, which may count down. `pattern` is their name
 * with "%d" for the number, or "%02d" and the like for one with zeros in front, as in "walk_%02d.png". Each is shown for
 * `seconds`. As in printf, "%i", "%u" and "%.2d" work too. Fails if any frame is missing. */
coir_animation coir_animation_create_numbered(coir_director *director, const char *pattern, int first, int last,
                                              double seconds);

#ifdef __cplusplus
}
#endif
