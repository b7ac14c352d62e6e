/* Panels, rows, columns, grids and scroll views. They are controls, as <coir/ui.h> describes.
 *
 * A row or a column sets the positions of its visible children, which may be nodes of any kind. It
 * lines them up in drawing order, from the left or from the top, by their sizes and anchors. Scale
 * and rotation are ignored, so a child can pulse without pushing its neighbours. After a change to
 * the children, it updates before the frame is drawn, or sooner if you read a size or a position that it sets.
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
    COIR_LAYOUT_FILL, /* as `align`, stretches controls and centres other nodes; as `justify`, widens the gaps */
} coir_layout_align;

typedef struct coir_layout_desc {
    coir_vec2 size;            /* 0 on an axis fits the children */
    float spacing;             /* between children */
    float padding;             /* around them all */
    coir_layout_align align;   /* of each child, on the cross axis */
    coir_layout_align justify; /* of all the children, on the main axis, if there is spare room */
    bool panel;                /* draws a panel behind them, as a skin with an image does too */
    coir_skin skin;
} coir_layout_desc;

coir_node coir_row_create(coir_node parent, const coir_layout_desc *desc);
coir_node coir_column_create(coir_node parent, const coir_layout_desc *desc);

typedef struct coir_grid_desc {
    coir_vec2 size;      /* 0 on an axis fits the children */
    int columns;         /* 0 means as many as fit in the width, or with no width as many as make a square */
    coir_vec2 cell_size; /* 0 on an axis fits the largest child */
    coir_vec2 spacing;   /* between columns, and between rows */
    float padding;
    bool fill;  /* stretches controls to their cells */
    bool panel; /* as for a row or a column */
    coir_skin skin;
} coir_grid_desc;

/* Places its children in equal cells, in rows from the top left. Each is centred in its cell. If the grid is wider than
 * its columns need and the cells have no width of their own, they share the room. */
coir_node coir_grid_create(coir_node parent, const coir_grid_desc *desc);

/* Arranges a control now, with the layouts around it and in it, and gives its size. */
coir_vec2 coir_layout_size(coir_node control);

typedef struct coir_scroll_desc {
    coir_vec2 size;           /* 0 on an axis fits the content */
    bool horizontal;          /* the content is a row, and not a column */
    coir_layout_desc content; /* here a padding of 0 means 12, for the focus ring and the scroll bar */
    coir_skin skin, bar;      /* art for a background, and for the scroll bar's thumb, which keeps its thickness */
} coir_scroll_desc;

/* A scroll view scrolls on each axis where its content is too large. It scrolls by a drag, by the
 * wheel, by Page Up, Page Down, Home and End, and to show the control that takes the focus. If it has no control
 * that can take the focus, the view itself takes it, and scrolls by keyboard and gamepad. For thousands of rows,
 * see <coir/list.h>. */
coir_node coir_scroll_create(coir_node parent, const coir_scroll_desc *desc);

/* The column or row to add children to. */
coir_node coir_scroll_content(coir_node view);

/* How much of the content is out of sight to the left and above. It is clamped to the scrollable range.
 * Setting it stops any scrolling by inertia. */
bool coir_scroll_set_offset(coir_node view, coir_vec2 offset);
coir_vec2 coir_scroll_offset(coir_node view);

#ifdef __cplusplus
}
#endif
