/* The nodes of a list's rows: making, filling, parking and reusing them. */
#include "base/error.h"
#include "modules/text/label_watch.h"
#include "modules/ui/list.h"
#include "scene/children.h"

#include <coir/layout.h>

/* The z of a row that stands for no row of the list. */
#define NO_ROW (-1)

bool coir_list_intact(const coir_list_view *list)
{
    return coir_node_alive(list->view.content) && coir_node_alive(list->parking) && !list->view.control.ui->stage->closing;
}

/* ---- Finding ---- */

static coir_node visible_child(coir_node parent, int z)
{
    coir_found found = coir_stage_find_silently(parent);
    coir_stage *stage = found.stage;
    for (uint32_t i = stage ? coir_children_first(stage, found.index) : 0; i; i = coir_children_next(stage, i)) {
        if (stage->links[i].z == z && !(stage->props[i].flags & COIR_NODE_HIDDEN)) {
            return coir_stage_handle(stage, i);
        }
    }
    return (coir_node){0};
}

coir_node coir_list_find_row(const coir_list_view *list, int row)
{
    coir_node node = visible_child(list->view.content, row);
    return node.id ? node : visible_child(list->parking, row);
}

static coir_node item_in(const coir_list_view *list, coir_node row, int column)
{
    return list->columns > 1 ? visible_child(row, column) : row;
}

coir_node coir_list_find_item(const coir_list_view *list, int index)
{
    bool exists = index >= 0 && index < list->count;
    return exists ? item_in(list, coir_list_find_row(list, index / list->columns), index % list->columns) : (coir_node){0};
}

coir_node coir_list_row_around(const coir_list_view *list, coir_node node)
{
    const coir_stage *stage = list->view.control.ui->stage;
    for (uint32_t i = coir_handle_index(node.id); stage->links[i].parent; i = stage->links[i].parent) {
        uint64_t parent = coir_stage_handle(stage, stage->links[i].parent).id;
        if (parent == list->view.content.id || parent == list->parking.id) {
            return coir_stage_handle(stage, i);
        }
    }
    return (coir_node){0};
}

int coir_list_index_around(const coir_list_view *list, coir_node node)
{
    const coir_link *links = list->view.control.ui->stage->links;
    uint32_t row = coir_handle_index(coir_list_row_around(list, node).id), item = coir_handle_index(node.id);
    if (!row || links[row].z < 0 || links[row].z >= coir_list_rows(list)) {
        return -1;
    }
    while (list->columns > 1 && item && links[item].parent != row) {
        item = links[item].parent;
    }
    int column = list->columns > 1 ? links[item].z : 0;
    return item && column >= 0 && column < list->columns ? links[row].z * list->columns + column : -1;
}

coir_control *coir_list_find_control(const coir_list_view *list, coir_node root, int skip,
                                     bool (*accepts)(const coir_control *))
{
    const coir_ui *ui = list->view.control.ui;
    uint32_t top = coir_node_alive(root) ? coir_handle_index(root.id) : 0;
    coir_control *found = NULL;
    for (uint32_t i = top; i && skip >= 0; i = coir_children_walk(ui->stage, top, i, true)) {
        coir_control *control = coir_control_at(ui, i);
        if (control && control->kind->interactive && (!accepts || accepts(control))) {
            found = control;
            skip--;
        }
    }
    return found;
}

double coir_list_row_length(const coir_list_view *list, coir_node row)
{
    coir_control *control = coir_control_of(row);
    if (!control) {
        return 0;
    }
    coir_changes_collect(control->ui);
    if (control->needs_measure) {
        coir_control_arrange(control);
    }
    return (double)coir_scroll_along(&list->view, control->natural) + list->desc.spacing;
}

/* ---- Making and filling ---- */

static coir_node create_item(const coir_list_view *list, coir_node parent)
{
    const coir_scroll_view *view = &list->view;
    const coir_list_desc *desc = &list->desc;
    float share = (list->room + desc->spacing) / (float)list->columns - desc->spacing;
    float width = coir_scroll_across(view, desc->item_size);
    coir_layout_desc layout = {
        .size = coir_scroll_vector(view, coir_scroll_along(view, desc->item_size), width > 0 ? width : fmaxf(share, 1)),
        .align = COIR_LAYOUT_FILL};
    return (view->horizontal ? coir_row_create : coir_column_create)(parent, &layout);
}

/* Its items are all made before any is given to the game, so that running out of memory leaves nothing half made. */
static coir_node create_row(coir_list_view *list, int number)
{
    const coir_scroll_view *view = &list->view;
    const coir_layout_desc layout = {.size = coir_scroll_vector(view, 0, list->room),
                                     .spacing = list->desc.spacing,
                                     .align = COIR_LAYOUT_FILL,
                                     .justify = COIR_LAYOUT_START};
    coir_node row = list->columns > 1 ? (view->horizontal ? coir_column_create : coir_row_create)(view->content, &layout)
                                      : create_item(list, view->content);
    bool complete = row.id && coir_node_set_z(row, number);
    for (int i = 0; complete && list->columns > 1 && i < list->columns; i++) {
        coir_node item = create_item(list, row);
        complete = item.id && coir_node_set_z(item, i);
    }
    if (!complete && row.id) {
        coir_node_destroy(row);
    }
    for (int i = 0; complete && list->desc.create && i < list->columns; i++) {
        coir_node item = item_in(list, row, i);
        if (coir_node_alive(item)) {
            COIR_CALLBACK(list->desc.create(list->desc.user, item));
        }
    }
    return row;
}

/* Otherwise a label's links would get their controls in the next frame, too late for the focus to go to them. */
static void place_links(const coir_list_view *list, coir_node row)
{
    coir_stage *stage = list->view.control.ui->stage;
    uint32_t top = coir_node_alive(row) && !stage->closing ? coir_handle_index(row.id) : 0;
    for (uint32_t i = top; i; i = coir_children_walk(stage, top, i, true)) {
        coir_found node = {stage, i};
        coir_label_watch *links = coir_label_watch_at(node, COIR_LABEL_LINK_WATCH);
        if (links) {
            links->before_draw(links, node);
        }
    }
}

static void fill_row(const coir_list_view *list, coir_node row, int number)
{
    if (list->columns > 1 && coir_node_alive(row)) {
        int index = number * list->columns;
        for (coir_node item = coir_node_first_child(row); item.id; item = coir_node_next_sibling(item)) {
            coir_node_set_visible(item, index++ < list->count);
        }
    }
    for (int i = 0; i < list->columns; i++) {
        coir_node item = item_in(list, row, i);
        if (coir_node_alive(item)) {
            COIR_CALLBACK(list->desc.fill(list->desc.user, item, number * list->columns + i));
        }
    }
    place_links(list, row);
}

static coir_node find_spare(const coir_list_view *list)
{
    coir_node row = coir_node_first_child(list->parking);
    while (row.id && coir_node_visible(row)) {
        row = coir_node_next_sibling(row);
    }
    return row;
}

coir_node coir_list_add_row(coir_list_view *list, int row)
{
    coir_node node = visible_child(list->parking, row);
    if (node.id) {
        return coir_node_set_parent(node, list->view.content) ? node : (coir_node){0};
    }
    node = find_spare(list);
    if (!node.id) {
        node = create_row(list, row);
    } else if (!coir_node_set_z(node, row) || !coir_node_set_parent(node, list->view.content) ||
               !coir_node_set_visible(node, true)) {
        return (coir_node){0};
    }
    fill_row(list, node, row);
    if (!coir_node_alive(node)) {
        return (coir_node){0};
    }
    list->measured_length += coir_list_row_length(list, node);
    list->measured_rows++;
    return node;
}

/* ---- Removing ---- */

static bool is_captured(const coir_control *control)
{
    return control->capture.held;
}

static bool has_pointer(const coir_list_view *list, coir_node row)
{
    return coir_list_find_control(list, row, 0, is_captured) != NULL;
}

/* The control that has the focus, or would get it back from a dialog, stays however far the list scrolls. So does one that a
 * drag began on, since the drag would end with it. */
static bool is_in_use(const coir_list_view *list, coir_node row)
{
    const coir_control *latest = coir_focus_latest_under(list->view.control.ui, coir_control_index(&list->view.control));
    return (latest && coir_node_z(row) != NO_ROW && coir_list_row_around(list, latest->node).id == row.id) ||
           has_pointer(list, row);
}

static void forget_focus(const coir_list_view *list, coir_node row)
{
    for (coir_control *control; (control = coir_focus_latest_under(list->view.control.ui, coir_handle_index(row.id)));) {
        control->focused_at = 0;
    }
}

static bool park(const coir_list_view *list, coir_node row)
{
    return coir_node_parent(row).id == list->parking.id || coir_node_set_parent(row, list->parking);
}

void coir_list_remove_row(coir_list_view *list, coir_node row)
{
    bool in_use = is_in_use(list, row), reusable = list->desc.create && coir_node_z(row) != NO_ROW;
    if (!(in_use || reusable) || !park(list, row)) {
        coir_node_destroy(row);
    } else if (!in_use) {
        forget_focus(list, row);
        coir_node_set_visible(row, false);
    }
}

/* A callback may destroy the next row, and then this stops early. */
static void for_each_row(coir_list_view *list, coir_node parent, void (*fn)(coir_list_view *list, coir_node row))
{
    coir_node row = coir_node_alive(parent) ? coir_node_first_child(parent) : (coir_node){0};
    while (coir_node_alive(row) && coir_list_intact(list)) {
        coir_node next = coir_node_next_sibling(row);
        fn(list, row);
        row = next;
    }
}

static void sweep(coir_list_view *list, coir_node row)
{
    if (coir_node_visible(row)) {
        coir_list_remove_row(list, row);
    }
}

void coir_list_sweep_parking(coir_list_view *list)
{
    for_each_row(list, list->parking, sweep);
}

static void discard(coir_list_view *list, coir_node row)
{
    forget_focus(list, row);
    if (!has_pointer(list, row) || !park(list, row) || !coir_node_set_z(row, NO_ROW)) {
        coir_node_destroy(row);
    }
}

static void refill(coir_list_view *list, coir_node row)
{
    int number = coir_node_z(row);
    if (!coir_node_visible(row) || number == NO_ROW) {
        return;
    }
    if (number < coir_list_rows(list)) {
        fill_row(list, row, number);
    } else {
        discard(list, row);
    }
}

void coir_list_refill(coir_list_view *list, bool reshaped)
{
    bool reuse = list->desc.create && !reshaped;
    for_each_row(list, list->parking, reuse ? refill : discard);
    for_each_row(list, list->view.content, reuse ? refill : discard);
}
