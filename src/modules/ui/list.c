/* A list as a control: its input and its public calls. */
#include "modules/ui/list.h"

#include "base/check.h"

#include <coir/layout.h>

#define MAX_COUNT 1000000000
#define PARKING_DISTANCE 1e7F /* far more than any row is long, so that the view clips all that is parked */

/* It is updated in this frame, or else in the next. */
static void schedule(coir_list_view *list)
{
    coir_control *control = &list->view.control;
    control->animating = control->ui->dirty = true;
    coir_control_schedule(control);
    if (!list->updating) {
        coir_control_join(control, COIR_CONTROLS_TO_UPDATE);
    }
}

static void request(coir_list_view *list, coir_list_move move, double row)
{
    coir_scroll_stop(&list->view);
    list->request = (coir_list_request){move, (int)row, .fraction = row - floor(row)};
    schedule(list);
}

/* The number of the parked row that a control is in, or -1. */
static int parked_row_of(const coir_list_view *list, const coir_control *control)
{
    coir_node row = coir_list_row_around(list, control->node);
    return row.id && coir_node_parent(row).id == list->parking.id ? coir_node_z(row) : -1;
}

/* ---- As a scroll view ---- */

static bool can_show(const coir_control *view, const coir_control *control)
{
    return coir_list_index_around((const coir_list_view *)view, control->node) >= 0;
}

static bool is_removed(const coir_control *view, const coir_control *control)
{
    const coir_list_view *list = (const coir_list_view *)view;
    return coir_list_index_around(list, control->node) >= list->desc.count;
}

/* Tab goes through one item's controls and then leaves, or it could never get past a long list. It enters at the item that
 * last had the focus, or else at a row that is in view. */
static bool is_tab_stop(const coir_control *view, const coir_control *control, const coir_control *from)
{
    const coir_list_view *list = (const coir_list_view *)view;
    if (!coir_scroll_contains(view, from)) {
        from = coir_focus_latest_under(view->ui, coir_control_index(view));
    }
    int index = from ? coir_list_index_around(list, from->node) : -1;
    return index < 0 || index == coir_list_index_around(list, control->node);
}

static bool reveal(coir_scroll_view *view, const coir_control *control)
{
    coir_list_view *list = (coir_list_view *)view;
    int row = parked_row_of(list, control);
    if (row >= 0) {
        request(list, COIR_LIST_SHOW, row);
    }
    return row >= 0;
}

static void seek(coir_scroll_view *view, float fraction)
{
    coir_list_view *list = (coir_list_view *)view;
    double rows = coir_list_rows(list), range = coir_scroll_along(view, coir_scroll_range(view)) / coir_list_estimate(list);
    request(list, COIR_LIST_GO_TO, fraction < 1 ? fmin(fraction * range, rows) : rows);
}

static bool before_move(coir_control *view, coir_direction direction)
{
    coir_list_view *list = (coir_list_view *)view;
    coir_scroll_catch_up(view);
    reveal(&list->view, view->ui->focus.control);
    coir_list_update(list);
    int sign = coir_scroll_sign(&list->view, direction);
    if (sign != 0) {
        coir_list_extend(list, sign);
    }
    return false;
}

static void page(coir_scroll_view *view, int sign, bool to_end)
{
    coir_list_view *list = (coir_list_view *)view;
    coir_list_update(list);
    coir_vec2 size = view->control.written, point = {0}, rest = {0};
    bool has_focus = coir_list_intact(list) && coir_paging_find_focus(view, &point);
    if (to_end) {
        request(list, COIR_LIST_GO_TO, sign > 0 ? coir_list_rows(list) : 0);
        coir_list_update(list);
        point = coir_vec2_scale(size, (float)(sign > 0));
    } else if (coir_list_intact(list)) {
        /* Only making the rows shows whether the list ends within the page. */
        coir_vec2 wanted = coir_scroll_vector(view, (float)sign * coir_paging_distance(coir_scroll_along(view, size)), 0);
        rest = coir_vec2_subtract(wanted, coir_scroll_by(view, wanted));
        coir_list_update(list);
        coir_vec2 beyond = coir_vec2_subtract(coir_vec2_add(view->offset, view->to_go), coir_scroll_target(view));
        rest = coir_vec2_add(rest, beyond);
    }
    if (has_focus && coir_list_intact(list)) {
        coir_paging_focus_near(view, coir_vec2_add(point, rest));
    }
}

/* ---- As a control ---- */

static coir_vec2 measure(coir_control *control)
{
    return (coir_vec2){12 * control->theme.text_size, 12 * control->theme.text_size};
}

/* A list that a layout resizes during the frame's updates, as in another list's row, is filled in the same frame. */
static void place(coir_control *control)
{
    coir_list_view *list = (coir_list_view *)control;
    coir_scroll_place(control);
    if (!list->updating && !coir_same_vec2(control->written, list->size)) {
        list->size = control->written;
        coir_control_join(control, COIR_CONTROLS_TO_UPDATE);
    }
}

static void update(coir_control *control)
{
    coir_list_update((coir_list_view *)control);
}

/* What the list's own callbacks have asked for is done in the next frame. */
static bool animate(coir_control *control, float dt)
{
    const coir_list_view *list = (coir_list_view *)control;
    bool waiting = list->stale || list->request.move != COIR_LIST_STAY;
    return coir_scroll_animate(control, dt) || (waiting && coir_control_running(control));
}

static uint64_t hash(const coir_control *control)
{
    return COIR_HASH(coir_scroll_hash(control), 21, ((const coir_list_view *)control)->desc.count);
}

static const coir_scroll_calls calls = {.can_show = can_show,
                                        .is_removed = is_removed,
                                        .is_tab_stop = is_tab_stop,
                                        .reveal = reveal,
                                        .seek = seek,
                                        .before_move = before_move,
                                        .page = page};

static const coir_control_kind kind = {
    .noun = "list",
    .size = sizeof(coir_list_view),
    .measure = measure,
    .place = place,
    .draw = coir_scroll_draw,
    .animate = animate,
    .hash = hash,
    .art = coir_scroll_art,
    .update = update,
    .scroll = &calls,
    .shrinks = true,
    .interactive = true,
    .step = coir_scroll_step,
};

/* ---- The public calls ---- */

static bool check_desc(const coir_list_desc *desc)
{
    return coir_check_given("the list's desc", desc) && coir_check_given("the list's fill callback", desc->fill) &&
           coir_check_range("the count", desc->count, 0, MAX_COUNT) &&
           coir_check_range("the number of columns", desc->columns, 0, COIR_LIST_MAX_COLUMNS) &&
           coir_check_range("the items' width", desc->item_size.x, 0, 1e6) &&
           coir_check_range("the items' height", desc->item_size.y, 0, 1e6) &&
           coir_check_range("the spacing", desc->spacing, 0, 1e6) && coir_check_range("the padding", desc->padding, 0, 1e6);
}

coir_node coir_list_create(coir_node parent, const coir_list_desc *desc)
{
    COIR_API_CALL;
    coir_list_view *list = check_desc(desc) ? coir_control_begin(parent, &kind, desc->size) : NULL;
    if (!list) {
        return (coir_node){0};
    }
    coir_control *control = &list->view.control;
    list->desc = *desc;
    list->desc.padding = desc->padding != 0 ? desc->padding : COIR_SCROLL_MARGIN;
    list->columns = 1;
    list->item_to_focus = -1;

    const coir_layout_desc layout = {.spacing = desc->spacing, .padding = list->desc.padding, .justify = COIR_LAYOUT_START};
    coir_node content = (desc->horizontal ? coir_row_create : coir_column_create)(control->node, &layout);
    bool complete = coir_scroll_open(&list->view, content, desc->horizontal, &desc->skin, &desc->bar);
    list->parking = complete ? coir_node_create(control->node) : (coir_node){0};
    complete = list->parking.id && coir_node_set_position(list->parking, (coir_vec2){-PARKING_DISTANCE, PARKING_DISTANCE});
    schedule(list);
    return coir_control_finish(control, complete, desc->user, desc->cleanup);
}

bool coir_list_set_count(coir_node list, int count)
{
    COIR_API_CALL;
    coir_list_view *record = coir_control_find(list, &kind);
    if (!record || !coir_check_range("the count", count, 0, MAX_COUNT)) {
        return false;
    }
    record->desc.count = count;
    record->stale = true;
    schedule(record);
    return true;
}

bool coir_list_refresh(coir_node list)
{
    COIR_API_CALL;
    const coir_list_view *record = coir_control_find(list, &kind);
    return record && coir_list_set_count(list, record->desc.count);
}

int coir_list_count(coir_node list)
{
    COIR_API_CALL;
    const coir_list_view *record = coir_control_find(list, &kind);
    return record ? record->desc.count : 0;
}

/* Null if a callback has destroyed the list. */
static coir_list_view *updated(coir_list_view *list)
{
    if (!list) {
        return NULL;
    }
    coir_control *control = &list->view.control;
    coir_node node = control->node;
    coir_lifetime *director = control->ui->stage->lifetime;
    coir_lifetime_pin(director);
    coir_lifetime_pin(&control->lifetime);
    coir_list_update(list);
    coir_lifetime_unpin(&control->lifetime);
    coir_lifetime_unpin(director);
    return (coir_list_view *)coir_control_of(node);
}

bool coir_list_set_offset(coir_node list, double rows)
{
    COIR_API_CALL;
    coir_list_view *record = coir_control_find(list, &kind);
    if (!record || !(isfinite(rows) || coir_check_number("the offset", (float)rows))) {
        return false;
    }
    coir_scroll_hold_focus(&record->view);
    request(record, COIR_LIST_GO_TO, fmin(fmax(rows, 0), MAX_COUNT));
    return true;
}

double coir_list_offset(coir_node list)
{
    COIR_API_CALL;
    const coir_list_view *record = updated(coir_control_find(list, &kind));
    return record ? coir_list_position(record) : 0;
}

static bool show(coir_node list, int index, bool focus)
{
    coir_list_view *record = coir_control_find(list, &kind);
    if (!record || !((index >= 0 && index < record->desc.count) ||
                     coir_fail(COIR_ERROR_ARGUMENT, "a list of %d items has no item %d", record->desc.count, index))) {
        return false;
    }

    /* The least that shows it depends on where an earlier call has put the view. */
    record = record->request.move == COIR_LIST_STAY ? record : updated(record);
    if (record) {
        coir_scroll_hold_focus(&record->view);
        request(record, COIR_LIST_SHOW, index);
        record->request.is_item = true;
        record->item_to_focus = focus ? index : -1;
    }
    if (focus) {
        updated(record);
    }
    return true;
}

bool coir_list_show(coir_node list, int index)
{
    COIR_API_CALL;
    return show(list, index, false);
}

bool coir_list_set_focus(coir_node list, int index)
{
    COIR_API_CALL;
    return show(list, index, true);
}

coir_node coir_list_item(coir_node list, int index)
{
    COIR_API_CALL;
    const coir_list_view *record = updated(coir_control_find(list, &kind));
    return record ? coir_list_find_item(record, index) : (coir_node){0};
}

int coir_list_index(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    const coir_ui *ui = found.stage ? coir_ui_of(found.stage) : NULL;
    for (uint32_t i = ui ? found.stage->links[found.index].parent : 0; i; i = found.stage->links[i].parent) {
        const coir_control *control = coir_control_at(ui, i);
        if (control && control->kind == &kind) {
            return coir_list_index_around((const coir_list_view *)control, node);
        }
    }
    return -1;
}
