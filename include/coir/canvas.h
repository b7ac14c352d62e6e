/* Canvases: render targets.
 *
 * A canvas is a sprite whose image is what its children draw inside its rectangle. Its colour,
 * opacity, blend mode and shader apply to that image as a whole. For post-processing, see
 * <coir/effect.h>. Other sprites can show the image too, through coir_sprite_image. To see it only through
 * them, give the canvas an opacity of zero.
 *
 * A canvas is drawn while it is running and visible. At other times its image is empty, unless
 * `keep` is set. Like a sprite, it starts with its anchor at its centre.
 *
 * Coir has a copy in memory of a canvas with `keep`, and restores it after a lost graphics context. */
#pragma once

#include <coir/sprite.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_canvas_desc {
    coir_vec2 size;        /* in points */
    float scale;           /* pixels for each point; 0 means the view's */
    coir_color background; /* what it is cleared to; zero is transparent */
    bool keep;             /* each frame draws over the last, for painting and trails */
} coir_canvas_desc;

/* A canvas is drawn after those that it shows. In a cycle, one of them shows the previous frame. */
coir_node coir_canvas_create(coir_node parent, const coir_canvas_desc *desc);

/* Clears a canvas that has `keep` to its background. */
bool coir_canvas_clear(coir_node canvas);

#ifdef __cplusplus
}
#endif
