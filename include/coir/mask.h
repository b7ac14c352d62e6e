/* Masks: one node's drawing clips another, as a stencil does.
 *
 *     coir_node hole = coir_shape_create(portrait);
 *     coir_shape_add_circle(hole, (coir_circle){{0, 0}, 40}, &(coir_shape_style){.fill = {255, 255, 255, 255}});
 *     coir_node_set_mask(portrait, hole, NULL);
 *
 * A mask is a child of the node that it clips. It may be any node, with children of its own, and is moved, turned, scaled
 * and animated as usual. It is not shown, and gets no pointers. Masks can be nested, and work on every back end. */
#pragma once

#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum coir_mask_kind {
    COIR_MASK_ALPHA, /* the node shows as much as the mask is opaque, so edges are smooth or soft */
    COIR_MASK_SHAPE, /* the node shows fully wherever the mask's alpha is above the threshold, and nowhere else */
} coir_mask_kind;

typedef struct coir_mask_desc {
    coir_mask_kind kind;
    float threshold; /* for COIR_MASK_SHAPE, from 0 to 1; raise it over time to dissolve the node */
    bool inverted;   /* the node shows where the mask is not */
} coir_mask_desc;

/* Clips the node and everything under it to what `mask` draws. Pointers miss them where less than a tenth shows. A null
 * `desc` means the defaults. Call it again to change the desc.
 *
 * Fails unless `mask` is a child of the node. It masks for as long as it is one. A null `mask`, or another one, makes it
 * an ordinary child again. A mask that is hidden draws nothing, and so hides all of the node, unless it is inverted. */
bool coir_node_set_mask(coir_node node, coir_node mask, const coir_mask_desc *desc);

/* Null, and no error, if it has none. */
coir_node coir_node_mask(coir_node node);

#ifdef __cplusplus
}
#endif
