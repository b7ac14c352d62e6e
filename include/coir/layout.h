/* Panels, rows, columns and scroll views. They are controls, as <coir/ui.h> describes.
 *
 * A row or a column owns the positions of its visible children, which may be nodes of any kind. It
 * lines them up in drawing order, from the left or from the top, by their sizes and anchors. Scale
 * and rotation are ignored, so a child can pulse without pushing its neighbours. It follows every
 * change to them before the frame is drawn, or at once for coir_layout_size.
 *
 * A null desc means all the defaults. */
#pragma once

#include <coir/ui.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_panel_desc {
    coir_vec2 size;
    coir_skin skin; /* with no image, the theme's rounded shape */
} coir_panel_desc;

/* A background that keeps its corners at any size. It takes no input. */
coir_node coir_panel_create(coir_node parent, const coir_panel_desc *desc);

typedef enum coir_layout_align {
    COIR_LAYOUT_CENTER,
    COIR_LAYOUT_START, /* left, or top */
    COIR_LAYOUT_END,
    COIR_LAYOUT_FILL, /* across, controls are stretched and other nodes centred; along, the gaps grow */
} coir_layout_align;

typedef struct coir_layout_desc {
    coir_vec2 size;            /* 0 on an axis fits the children */
    float spacing;             /* between children */
    float padding;             /* around them all */
    coir_layout_align align;   /* each child, across the line */
    coir_layout_align justify; /* all of them, along it, where there is room to spare */
    bool panel;                /* draws a panel behind them, as a skin with an image does too */
    coir_skin skin;
} coir_layout_desc;

coir_node coir_row_create(coir_node parent, const coir_layout_desc *desc);
coir_node coir_column_create(coir_node parent, const coir_layout_desc *desc);

/* Arranges a control now, with the layouts around it and in it, and gives its size. Until that
 * or the next drawing, coir_node_size and coir_node_position tell of the last arrangement. */
coir_vec2 coir_layout_size(coir_node control);

typedef struct coir_scroll_desc {
    coir_vec2 size;           /* 0 on an axis fits the content */
    bool horizontal;          /* the content is a row, and not a column */
    coir_layout_desc content; /* here no padding means 12, which leaves room for the ring and the indicator */
} coir_scroll_desc;

/* A window on its content, which scrolls on each axis where it is too large: by a drag, by the
 * wheel, and to show the control that takes the focus. A view with no control in it to take the
 * focus takes that itself, and scrolls by keys and pad. */
coir_node coir_scroll_create(coir_node parent, const coir_scroll_desc *desc);

/* The column or row to add children to. */
coir_node coir_scroll_content(coir_node view);

/* How much of the content is out of sight to the left and above. It is clamped to what there is,
 * and setting it stops a glide. */
bool coir_scroll_set_offset(coir_node view, coir_vec2 offset);
coir_vec2 coir_scroll_offset(coir_node view);

#ifdef __cplusplus
}
#endif
