/* A list: a scroll view whose content is a column of only the rows in view.
 *
 * The view's offset is from the first of those rows. So it stays small and exact however far down the list that row is, and
 * nothing is stored for any other row. The nodes are the record: a row's z is its number. In a grid, a row's children are
 * its items, with their columns as their z. Otherwise the row is the item. */
#pragma once

#include "modules/ui/scroll.h"

#include <coir/list.h>

#define COIR_LIST_MAX_COLUMNS 256

typedef enum coir_list_move {
    COIR_LIST_STAY,
    COIR_LIST_GO_TO, /* a fraction of the way through the row */
    COIR_LIST_SHOW,  /* by the least that shows the row */
} coir_list_move;

typedef struct coir_list_request {
    coir_list_move move;
    int row;
    double fraction;
    bool is_item; /* `row` is the index of an item, since the number of columns is not known yet */
} coir_list_request;

typedef struct coir_list_view {
    coir_scroll_view view;
    coir_list_desc desc; /* with the count as the game last set it */

    /* Out of sight. Its visible children are rows that the focus or a pointer is in, and the hidden ones wait for reuse. */
    coir_node parking;

    coir_vec2 size; /* the view's, as last placed */

    /* What the rows were made for. */
    int count, columns;
    float room; /* the width inside the padding */

    int first, end; /* the rows in the content */
    double length;  /* of those, each with the spacing after it */
    double offset;  /* the view's, while rows are being made */

    /* Of all the rows made so far, to estimate the rest. */
    double measured_length, measured_rows;

    /* What the next update is to do. */
    coir_list_request request;
    int item_to_focus; /* or -1 */
    bool stale;

    bool updating;
} coir_list_view;

static inline int coir_list_rows(const coir_list_view *list)
{
    return (list->count + list->columns - 1) / list->columns;
}

/* ---- list_items.c. Those that make, fill or remove rows call back, so the list must be pinned. ---- */

/* False once the game has destroyed the list, or its children. */
bool coir_list_intact(const coir_list_view *list);

/* The node of a row in the content or in the parking, or null. */
coir_node coir_list_find_row(const coir_list_view *list, int row);
coir_node coir_list_find_item(const coir_list_view *list, int index);

/* The row that a living node is at or under, or null; and the index of its item, or -1. */
coir_node coir_list_row_around(const coir_list_view *list, coir_node node);
int coir_list_index_around(const coir_list_view *list, coir_node node);

/* A row's height as it is now, with the spacing after it. */
double coir_list_row_length(const coir_list_view *list, coir_node row);

/* Puts a row in the content: one that was parked, a spare one or a new one. Null if it cannot. */
coir_node coir_list_add_row(coir_list_view *list, int row);

/* Takes a row out of the content. It is parked if it is in use. */
void coir_list_remove_row(coir_list_view *list, coir_node row);

/* Removes the parked rows that are no longer in use. */
void coir_list_sweep_parking(coir_list_view *list);

/* Fills every row again for the game's count. With `reshaped`, no old row can be reused. Those left are from `first` on. */
void coir_list_refill(coir_list_view *list, bool reshaped);

/* The control at or under a node that is `skip` after the first, or else the last, or null. Only those that take
 * input count, and that `accepts` accepts, unless it is null. */
coir_control *coir_list_find_control(const coir_list_view *list, coir_node root, int skip,
                                     bool (*accepts)(const coir_control *));

/* ---- list_rows.c. These call back too. ---- */

/* Does what was asked for, and makes the content the rows in view. Inside one of the list's own callbacks it does nothing. */
void coir_list_update(coir_list_view *list);

/* Adds rows past the focused one, forward (1) or back (-1), until one has a control that can take the focus. */
void coir_list_extend(coir_list_view *list, int sign);

/* The view's offset in rows, which must be up to date. It calls nothing. */
double coir_list_position(const coir_list_view *list);

/* The length of a row that has not been made. It calls nothing. */
double coir_list_estimate(const coir_list_view *list);
