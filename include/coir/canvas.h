/* Canvases: render targets.
 *
 * A canvas is a sprite whose image is what its children draw within its rectangle. Its colour,
 * opacity, blend mode and shader then apply to that picture as a whole, and other sprites can
 * show it too, through coir_sprite_image. It is drawn while it is running and visible; at other
 * times its image is empty, unless it keeps its picture. To see it only through other sprites, give
 * it an opacity of zero. */
#pragma once

#include <coir/sprite.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_canvas_desc {
    coir_vec2 size;        /* in points */
    float scale;           /* pixels for each point; 0 means the view's */
    coir_color background; /* what it is cleared to; zero is transparent */
    bool keep;             /* each frame draws over the last, for paint and trails */
} coir_canvas_desc;

/* Canvases are drawn in the order created, except that one inside another comes first. */
coir_node coir_canvas_create(coir_node parent, const coir_canvas_desc *desc);

/* Makes a canvas that keeps its picture start again from its background. */
bool coir_canvas_clear(coir_node canvas);

#ifdef __cplusplus
}
#endif
