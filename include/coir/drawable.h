/* Drawables: nodes that draw the game's own triangles, as a skeletal animation or an immediate-mode GUI needs.
 *
 * A drawable has a draw callback, which submits textured, coloured triangles in the node's space. The engine keeps a
 * copy, and draws it until the callback runs again. The node's transform, opacity, colour, clipping and shader apply,
 * and the triangles share batches with sprites and shapes. */
#pragma once

#include <coir/image.h>
#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It may make any call, and may destroy its node or the director. */
typedef void coir_draw_fn(void *user, coir_node drawable);

typedef struct coir_drawable_desc {
    coir_draw_fn *draw;
    void *user;
    coir_call_fn *cleanup; /* called once with `user`, when the node is destroyed and `draw` is not running */
    coir_rect bounds;      /* see coir_drawable_set_bounds */
    bool on_demand;        /* `draw` runs once, and then only after coir_drawable_redraw */
} coir_drawable_desc;

/* `draw` runs at most once in a frame, after the game's COIR_EVENT_BEFORE_DRAW listeners, in the order that the nodes
 * were created. It runs while the node is visible in a scene that is showing, even if the node is paused or out of view,
 * or the run is headless. A capture never calls it. If this fails, it returns null and calls no cleanup. */
coir_node coir_drawable_create(coir_node parent, const coir_drawable_desc *desc);

/* Sets the node's size and anchor so that its rectangle is `bounds`, in its own space. Pointers, layouts and
 * coir_node_set_clipping use that rectangle. It does not move or cut the triangles, and culling does not depend on it. */
bool coir_drawable_set_bounds(coir_node drawable, coir_rect bounds);

/* Makes the callback of an `on_demand` node run again: in this frame, or in the next if its turn has passed. */
bool coir_drawable_redraw(coir_node drawable);

typedef struct coir_vertex {
    coir_vec2 position; /* in the node's space */
    coir_vec2 uv;       /* from (0, 0) at the image's top left to (1, 1), also for a sprite frame of an atlas */
    coir_color color;   /* multiplies the image */
} coir_vertex;

typedef struct coir_triangles_desc {
    const coir_vertex *vertices;
    int vertex_count;
    const uint16_t *indices; /* three for each triangle, which may wind either way */
    int index_count;
    coir_image image;      /* null for plain colour; nothing is drawn where `uv` is outside an image */
    coir_blend blend;      /* COIR_BLEND_NORMAL means the node's own mode */
    bool premultiplied;    /* the vertices' colours have premultiplied alpha */
    const coir_rect *clip; /* in the node's space, and it turns with the node; null for none */
} coir_triangles_desc;

/* Adds triangles, over those already submitted. Each run of the callback starts with none. This copies the indices, and
 * the vertices from the lowest index to the highest, so many calls can share one large array of vertices.
 *
 * It fails, and adds nothing, outside that node's callback, for an index that is not below `vertex_count`, and for a
 * number that is not finite or a coordinate beyond 1e9. */
bool coir_drawable_submit(coir_node drawable, const coir_triangles_desc *desc);

#ifdef __cplusplus
}
#endif
