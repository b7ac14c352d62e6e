/* Lists and grids that have nodes only for the rows in view, and page views. They are controls, as <coir/ui.h> describes,
 * and scroll as a scroll view does.
 *
 * A callback may make any call. `cleanup` is called once with `user`, after the control is destroyed and its running
 * callbacks have returned. A creation that fails returns null, leaves no node behind and calls no cleanup. */
#pragma once

#include <coir/ui.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Lists. A horizontal list is a vertical one on its side: swap width and height below. ---- */

typedef void coir_list_item_fn(void *user, coir_node item, int index);

typedef struct coir_list_desc {
    coir_vec2 size; /* 0 on an axis takes what a layout stretches it to, or else 12 times the text size */
    int count;      /* of items, up to 1,000,000,000 */

    /* Called as an item comes into view. `item` is a column that stretches the controls in it to its width. Add children
     * to it. Its name and user data are yours, but do not destroy, hide, resize or move it, or change its z. */
    coir_list_item_fn *fill;

    /* With this, items are reused. It adds a new item's children, and `fill` only changes them, so it must set all that
     * differs between items. Without it, `fill` gets an empty item, which is destroyed when it leaves the view. */
    coir_node_fn *create;

    void *user;
    coir_call_fn *cleanup;

    /* A height of 0 fits each row to its children, so that rows may differ. A width of 0 shares out the list's width. */
    coir_vec2 item_size;
    int columns;   /* up to 256. 0 means as many as fit if items have a width, and otherwise 1 */
    float spacing; /* between items, both ways */
    float padding; /* around them all; 0 means 12, for the focus ring and the scroll bar */
    bool horizontal;
    coir_skin skin, bar; /* art for a background, and for the scroll bar's thumb */
} coir_list_desc;

/* Fails with no `fill`. Items are made before a frame is drawn, or sooner by the calls below that read them. */
coir_node coir_list_create(coir_node parent, const coir_list_desc *desc);

/* After the game's data has changed, either of these fills the items in view again. The first row in view stays in its
 * place, and the focus stays at its index. */
bool coir_list_set_count(coir_node list, int count);
bool coir_list_refresh(coir_node list);
int coir_list_count(coir_node list);

/* How many rows are out of sight above: 2.5 is half way through the row with index 2. It is clamped to the scrollable
 * range, so the count goes to the end. Setting it stops any scrolling by inertia. */
bool coir_list_set_offset(coir_node list, double rows);
double coir_list_offset(coir_node list);

/* Jumps by the least that shows all of an item. The second also gives the focus to the first control in the item that can
 * have it, as coir_ui_set_focus does. Both fail for an index that the list does not have. */
bool coir_list_show(coir_node list, int index);
bool coir_list_set_focus(coir_node list, int index);

/* The item's node, or null, and no error, if it has none now. Keep indices, and not these nodes. */
coir_node coir_list_item(coir_node list, int index);

/* The index of the nearest item that a node is at or under, such as a button that was clicked. -1 if there is none. */
int coir_list_index(coir_node node);

/* ---- Page views ---- */

typedef struct coir_pages_desc {
    coir_vec2 size; /* of the view and of each page; 0 on an axis fits the largest page */
    bool vertical;
    coir_node_fn *on_change; /* the player has turned to another page */
    void *user;
    coir_call_fn *cleanup;

    coir_skin skin; /* art for a background */

    /* A row of dots shows which page is current. With no `current_dot`, the other pages show `dot` dimmed. */
    bool hide_dots;
    coir_image dot, current_dot;
} coir_pages_desc;

/* Shows one page at a time, and snaps to a page after a drag. Only the current page's controls take the focus. A null desc
 * means all the defaults. */
coir_node coir_pages_create(coir_node parent, const coir_pages_desc *desc);

/* The node to add pages to. Each visible child is a page. It is centred, and stretched if it is a control or a layout. */
coir_node coir_pages_content(coir_node pages);

/* The index of the page that it shows or is sliding to. The setter takes the nearest that there is, and jumps there unless
 * `slide` is true. */
bool coir_pages_set_value(coir_node pages, int page, bool slide);
int coir_pages_value(coir_node pages);

#ifdef __cplusplus
}
#endif
