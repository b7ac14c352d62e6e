/* Anchoring: keeping a node at the edges of its parent, the view or the safe area, so that a HUD follows any screen.
 *
 * Any node can be anchored. Coir places it at once, when the view changes, and before each frame is drawn, even while it is
 * paused. It goes by the node's bounds, so its anchor point does not matter, and its scale and rotation count. A row, a
 * column or a grid leaves an anchored child out of its layout. */
#pragma once

#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum coir_anchor_area {
    COIR_ANCHOR_PARENT, /* its rectangle; for a scene or a layer with no size, the view */
    COIR_ANCHOR_VIEW,
    COIR_ANCHOR_SAFE_AREA, /* the part of the view that no notch or system bar covers */
} coir_anchor_area;

typedef enum coir_anchor_edge {
    COIR_EDGE_LEFT = 1,
    COIR_EDGE_TOP = 2,
    COIR_EDGE_RIGHT = 4,
    COIR_EDGE_BOTTOM = 8,
    COIR_EDGE_ALL = 15,
} coir_anchor_edge;

typedef struct coir_anchor_desc {
    coir_anchor_area to;

    /* Bits of coir_anchor_edge. Two opposite edges stretch the node's size between them. With neither, it is centred that way. */
    uint32_t edges;

    /* These shrink the area, in the parent's points, and may be negative. `margin` adds to all four. */
    float margin;
    float left, top, right, bottom;
} coir_anchor_desc;

/* The desc is copied. Null ends the anchoring, and leaves the node where it is. A scene is refused. */
bool coir_node_set_edge_anchor(coir_node node, const coir_anchor_desc *desc);

#ifdef __cplusplus
}
#endif
