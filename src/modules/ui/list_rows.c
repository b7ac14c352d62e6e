/* Which rows a list has nodes for.
 *
 * Scrolling makes and measures every row that it passes, so the result does not depend on the frame rate. Only a jump uses
 * the estimate of a row's length. Lengths are summed as doubles, where that is exact. */
#include "modules/ui/list.h"

#define MAX_ROWS 2048       /* in the content at once */
#define MAX_STEPS 8192      /* rows added and removed in one update */
#define MAX_WALK 20000.0    /* points that one update scrolls row by row */
#define MAX_PAGES_AHEAD 8.0 /* how far ahead of a moving view rows are made */

static double side_of(const coir_list_view *list)
{
    return coir_scroll_along(&list->view, list->view.control.written);
}

static double length_of(const coir_list_view *list, int row)
{
    return coir_list_row_length(list, coir_list_find_row(list, row));
}

/* From the start of the first row to that of another in the content. */
static double start_of(const coir_list_view *list, int row)
{
    double start = 0;
    for (coir_node node = coir_node_first_child(list->view.content); node.id && coir_node_z(node) < row;
         node = coir_node_next_sibling(node)) {
        start += coir_list_row_length(list, node);
    }
    return start;
}

double coir_list_estimate(const coir_list_view *list)
{
    return fmax(list->measured_rows > 0 ? list->measured_length / list->measured_rows : 0, 1);
}

static double position_at(const coir_list_view *list, double offset)
{
    for (coir_node row = coir_node_first_child(list->view.content); row.id; row = coir_node_next_sibling(row)) {
        double length = coir_list_row_length(list, row);
        if (offset < length) {
            return coir_node_z(row) + (length > 0 ? offset / length : 0);
        }
        offset -= length;
    }
    return list->end + offset / coir_list_estimate(list);
}

double coir_list_position(const coir_list_view *list)
{
    return coir_list_intact(list) ? position_at(list, coir_scroll_along(&list->view, list->view.offset)) : 0;
}

/* ---- One row at a time. Each returns whether the list can go on. ---- */

static bool add(coir_list_view *list, int sign)
{
    if (list->end - list->first >= MAX_ROWS) {
        return false;
    }
    coir_node row = coir_list_add_row(list, sign > 0 ? list->end : list->first - 1);
    if (!row.id || !coir_list_intact(list)) {
        list->view.control.animating = list->view.control.ui->dirty = true; /* to try again in the next frame */
        return false;
    }
    double length = coir_list_row_length(list, row);
    list->length += length;
    if (sign > 0) {
        list->end++;
    } else {
        list->first--;
        list->offset += length;
    }
    return true;
}

static bool drop(coir_list_view *list, int sign)
{
    coir_node row = coir_list_find_row(list, sign > 0 ? --list->end : list->first++);
    double length = coir_list_row_length(list, row);
    list->length -= length;
    list->offset -= sign > 0 ? 0 : length;
    if (row.id) {
        coir_list_remove_row(list, row);
    }
    return coir_list_intact(list);
}

/* Makes a row part of the content, in place of all the others if it is not yet. */
static bool reach(coir_list_view *list, int row)
{
    if (row >= list->first && row < list->end) {
        return true;
    }
    while (list->end > list->first) {
        if (!drop(list, 1)) {
            return false;
        }
    }
    list->first = list->end = row;
    list->length = list->offset = 0;
    return add(list, 1);
}

/* ---- Jumps ---- */

static bool go_to(coir_list_view *list, double position)
{
    int rows = coir_list_rows(list);
    position = fmin(fmax(position, 0), rows);
    int row = position < rows ? (int)position : rows - 1;
    if (!reach(list, row)) {
        return false;
    }
    list->offset = start_of(list, row) + (position - row) * length_of(list, row);
    list->offset += position == rows ? 2 * (double)list->desc.padding : 0;
    return true;
}

static bool show(coir_list_view *list, int row)
{
    row = row < coir_list_rows(list) ? row : coir_list_rows(list) - 1;
    double offset = row < list->first || list->first == list->end ? INFINITY : row >= list->end ? -INFINITY : list->offset;
    if (!reach(list, row)) {
        return false;
    }
    double start = start_of(list, row), size = length_of(list, row) - list->desc.spacing;
    list->offset = fmin(fmax(offset, start + size + 2 * (double)list->desc.padding - side_of(list)), start);
    return true;
}

static bool follow_request(coir_list_view *list)
{
    coir_list_request request = list->request;
    list->request.move = COIR_LIST_STAY;
    if (request.move == COIR_LIST_SHOW) {
        return show(list, request.is_item ? request.row / list->columns : request.row);
    }
    if (request.move == COIR_LIST_GO_TO) {
        return go_to(list, request.row + request.fraction);
    }
    return fabs(list->offset) - list->length <= MAX_WALK ||
           go_to(list, list->first + list->offset / coir_list_estimate(list));
}

/* ---- The rows in view ---- */

/* The view is about to scroll to the focus, so that row stays even while it is out of view. */
static bool is_awaited(const coir_list_view *list, int row)
{
    const coir_focus *focus = &list->view.control.ui->focus;
    return focus->to_reveal && focus->control &&
           coir_list_row_around(list, focus->control->node).id == coir_list_find_row(list, row).id;
}

static void cover_view(coir_list_view *list)
{
    const coir_scroll_view *view = &list->view;
    double side = side_of(list), padding = list->desc.padding;
    double ahead = coir_scroll_along(view, coir_vec2_subtract(coir_scroll_target(view), view->offset));
    ahead = fmin(fmax(ahead, -MAX_PAGES_AHEAD * side), MAX_PAGES_AHEAD * side);
    int rows = coir_list_rows(list);

    bool going = true;
    for (int steps = 0; going && steps < MAX_STEPS; steps++) {
        double limit = list->length - list->desc.spacing + 2 * padding - side;
        list->offset = list->end == rows ? fmin(list->offset, limit) : list->offset;
        list->offset = list->first == 0 ? fmax(list->offset, 0) : list->offset;
        double top = list->offset + fmin(ahead, 0) - padding, bottom = list->offset + fmax(ahead, 0) - padding + side;

        /* Rows are removed first, so that they can be reused. */
        bool several = list->end - list->first > 1;
        if (several && top > 0 && length_of(list, list->first) <= top && !is_awaited(list, list->first)) {
            going = drop(list, -1);
        } else if (several && bottom < list->length && list->length - length_of(list, list->end - 1) >= bottom &&
                   !is_awaited(list, list->end - 1)) {
            going = drop(list, 1);
        } else if (list->first > 0 && top < 0) {
            going = add(list, -1);
        } else {
            going = list->end < rows && bottom > list->length && add(list, 1);
        }
    }
}

/* While rows come and go, the game's callbacks may have the view arranged. It must not clamp its offset then. */
static void begin(coir_list_view *list)
{
    coir_scroll_view *view = &list->view;
    coir_control_arrange_around(&view->control);
    list->updating = true;
    list->offset = coir_scroll_along(view, view->offset);
    list->length = start_of(list, list->end);
    view->before = view->after = 1;
}

static void end(coir_list_view *list)
{
    coir_scroll_view *view = &list->view;
    list->updating = false;
    if (!coir_list_intact(list)) {
        return;
    }

    /* Moving the origin rounds differently at each frame rate, by far less than this. */
    bool at_rest = !view->held && coir_same_vec2(view->to_go, (coir_vec2){0});
    double offset = at_rest ? floor(list->offset * 64 + 0.5) / 64 : list->offset;
    view->offset = coir_scroll_vector(view, (float)offset, 0);
    view->before = list->first * coir_list_estimate(list);
    view->after = (coir_list_rows(list) - list->end) * coir_list_estimate(list);
    view->control.dirty = true;
    coir_control_invalidate(&view->control);
    coir_control_arrange_around(&view->control);
}

/* ---- New data, or a new width ---- */

/* The control of a list that last had the focus, by its place, so that its successor can be found. */
typedef struct focus_memory {
    int index, skip;
    uint64_t focused_at;
    bool focused, to_reveal;
} focus_memory;

static focus_memory remember_focus(const coir_list_view *list)
{
    const coir_ui *ui = list->view.control.ui;
    const coir_control *latest = coir_focus_latest_under(ui, coir_control_index(&list->view.control));
    focus_memory memory = {.index = latest ? coir_list_index_around(list, latest->node) : -1};
    coir_node item = coir_list_find_item(list, memory.index);
    if (!latest || !item.id) {
        return (focus_memory){.index = -1};
    }
    for (const coir_control *seen = NULL, *next;
         (next = coir_list_find_control(list, item, memory.skip, NULL)) != latest && next != seen; seen = next) {
        memory.skip++;
    }
    memory.focused_at = latest->focused_at;
    memory.focused = ui->focus.control == latest;
    memory.to_reveal = ui->focus.to_reveal;
    return memory;
}

static void restore_focus(coir_list_view *list, const focus_memory *memory)
{
    if (memory->index < 0 || list->count == 0 || !coir_list_intact(list)) {
        return;
    }
    int index = memory->index < list->count ? memory->index : list->count - 1;
    coir_node added = {0};
    if (!coir_list_find_row(list, index / list->columns).id) {
        added = coir_list_add_row(list, index / list->columns);
    }
    coir_ui *ui = list->view.control.ui;
    coir_control *heir = coir_list_find_control(list, coir_list_find_item(list, index), memory->skip, NULL);
    if (heir && heir != ui->focus.control) {
        heir->focused_at = heir->focused_at > memory->focused_at ? heir->focused_at : memory->focused_at;
        coir_control_join(heir, COIR_CONTROLS_FOCUSED);

        /* Unless a callback has given the focus to another control. */
        if (memory->focused && !(ui->focus.control && ui->focus.control->focused_at > memory->focused_at)) {
            coir_focus_give_in_place(heir);
            ui->focus.to_reveal = memory->to_reveal;
        }
    }
    if (coir_node_alive(added) && coir_list_intact(list)) {
        coir_list_remove_row(list, added);
    }
}

static int count_columns(const coir_list_view *list, float room)
{
    const coir_list_desc *desc = &list->desc;
    float width = coir_scroll_across(&list->view, desc->item_size);
    if (desc->columns > 0 || width == 0) {
        return desc->columns > 0 ? desc->columns : 1;
    }
    return (int)coir_clamp(floorf((room + desc->spacing) / (width + desc->spacing) + 0.001F), 1, COIR_LIST_MAX_COLUMNS);
}

/* False if the game has destroyed, hidden or moved a row. */
static bool rows_are_in_order(const coir_list_view *list)
{
    int number = list->first;
    for (coir_node row = coir_node_first_child(list->view.content); row.id; row = coir_node_next_sibling(row)) {
        if (coir_node_z(row) != number++ || !coir_node_visible(row) || !coir_control_of(row)) {
            return false;
        }
    }
    return number == list->end;
}

static void start_again(coir_list_view *list, float room, bool reshaped)
{
    double position = position_at(list, list->offset);
    int columns = count_columns(list, room), old_columns = list->columns;
    if (columns != old_columns) {
        position = floor(floor(position) * old_columns / columns);
    }
    list->stale = false;
    list->count = list->desc.count;
    list->columns = columns;
    list->room = room;
    if (reshaped) {
        list->measured_length = list->measured_rows = 0;
    }
    coir_list_refill(list, reshaped);
    if (coir_list_intact(list)) {
        list->end = list->first + coir_node_child_count(list->view.content);
        list->length = start_of(list, list->end);
        if (list->count == 0) {
            list->first = list->end = 0;
            list->offset = 0;
        } else if (list->request.move != COIR_LIST_GO_TO) {
            go_to(list, position);
        }
    }
}

static void focus_item(coir_list_view *list)
{
    coir_node item = coir_list_find_item(list, list->item_to_focus);
    list->item_to_focus = -1;
    const coir_control *control = coir_list_find_control(list, item, 0, coir_focus_could_accept);
    control = control ? control : coir_list_find_control(list, item, 0, NULL);
    if (item.id) {
        coir_ui_set_focus(control ? control->node : list->view.control.node);
    }
}

void coir_list_update(coir_list_view *list)
{
    if (list->updating || !coir_list_intact(list)) {
        return;
    }
    begin(list);
    float room = fmaxf(coir_scroll_across(&list->view, list->view.control.written) - 2 * list->desc.padding, 1);
    bool reshaped = room != list->room || !rows_are_in_order(list);
    focus_memory memory = {.index = -1};
    if (reshaped || list->stale) {
        memory = remember_focus(list);
        start_again(list, room, reshaped);
    }
    if (list->count == 0) {
        list->request.move = COIR_LIST_STAY;
    } else if (coir_list_intact(list) && follow_request(list)) {
        cover_view(list);
    }
    restore_focus(list, &memory);
    coir_list_sweep_parking(list);
    end(list);
    if (list->item_to_focus >= 0 && list->request.move == COIR_LIST_STAY && coir_list_intact(list)) {
        focus_item(list);
    }
}

void coir_list_extend(coir_list_view *list, int sign)
{
    const coir_control *focus = list->view.control.ui->focus.control;
    int index = focus && !list->updating && coir_list_intact(list) ? coir_list_index_around(list, focus->node) : -1;
    int row = index / list->columns;
    if (index < 0 || row < list->first || row >= list->end) {
        return;
    }
    begin(list);
    for (row += sign; row >= 0 && row < coir_list_rows(list); row += sign) {
        bool made = (row >= list->first && row < list->end) || add(list, sign);
        if (!made || coir_list_find_control(list, coir_list_find_row(list, row), 0, coir_focus_could_accept)) {
            break;
        }
    }
    end(list);
}
