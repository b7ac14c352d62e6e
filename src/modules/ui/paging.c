/* Page Up, Page Down, Home and End: which view they scroll, and where the focus goes. */
#include "modules/ui/scroll.h"
#include "scene/children.h"
#include "scene/space.h"

#define ROW_WEIGHT 100
#define OVERLAP 0.125F /* of a page, which is still in view after Page Down */

float coir_paging_distance(float side)
{
    return floorf(side * (1 - OVERLAP));
}

/* Rightward and downward from the view's top left, once the view is at its target. */
static coir_rect bounds_at_target(const coir_scroll_view *view, const coir_control *control)
{
    const coir_stage *stage = control->ui->stage;
    uint32_t index = coir_control_index(control), outer = coir_control_index(&view->control);
    coir_transform space = coir_space_of_rect(stage, index, outer);
    coir_rect rect = coir_transform_bounds(&space, coir_props_rect(&stage->props[index]));
    coir_rect window = coir_props_rect(&stage->props[outer]);
    coir_vec2 ahead = coir_vec2_subtract(coir_scroll_target(view), view->offset);
    return (coir_rect){rect.x - window.x - ahead.x, window.y + window.height - rect.y - rect.height - ahead.y, rect.width,
                       rect.height};
}

static bool has_focus_inside(const coir_scroll_view *view)
{
    const coir_control *focus = view->control.ui->focus.control;
    return focus != &view->control && coir_scroll_contains(&view->control, focus);
}

bool coir_paging_find_focus(const coir_scroll_view *view, coir_vec2 *center)
{
    if (!has_focus_inside(view)) {
        return false;
    }
    coir_vec2 size = view->control.written;
    coir_rect rect = bounds_at_target(view, view->control.ui->focus.control);
    *center = (coir_vec2){coir_clamp(rect.x + rect.width / 2, 0, size.x), coir_clamp(rect.y + rect.height / 2, 0, size.y)};
    return true;
}

void coir_paging_focus_near(const coir_scroll_view *view, coir_vec2 point)
{
    coir_ui *ui = view->control.ui;
    coir_ui_arrange(ui);
    coir_rect window = {0, 0, view->control.written.x, view->control.written.y};
    coir_control *best = NULL;
    float least = INFINITY;
    uint32_t root = coir_control_index(&view->control);
    for (uint32_t i = coir_children_first(ui->stage, root); i; i = coir_children_walk(ui->stage, root, i, true)) {
        coir_control *control = coir_control_at(ui, i);
        if (!control || !control->kind->interactive) {
            continue;
        }
        coir_rect rect = bounds_at_target(view, control), seen = coir_rect_intersection(rect, window);
        bool whole = seen.width > rect.width - 0.5F && seen.height > rect.height - 0.5F;

        /* The nearest row wins, and then the nearest in that row. One that is cut off comes after all that are not. */
        coir_vec2 off = {fabsf(rect.x + rect.width / 2 - point.x), fabsf(rect.y + rect.height / 2 - point.y)};
        float along =
            fmaxf(coir_scroll_along(view, off) - coir_scroll_along(view, (coir_vec2){rect.width, rect.height}) / 2, 0);
        float cost = ROW_WEIGHT * (along + (whole ? 0 : window.width + window.height)) + coir_scroll_across(view, off);
        if (seen.width > 0 && seen.height > 0 && cost < least && coir_focus_accepts(control)) {
            best = control;
            least = cost;
        }
    }
    if (best) {
        coir_focus_give_in_place(best);
    }
}

static void page_scroll_view(coir_scroll_view *view, int sign, bool to_end)
{
    bool vertical = view->limit.y > 0 && !(view->horizontal && view->limit.x > 0);
    coir_vec2 size = view->control.written, point;
    float side = vertical ? size.y : size.x, limit = vertical ? view->limit.y : view->limit.x;
    float distance = (float)sign * (to_end ? limit + side : coir_paging_distance(side));
    coir_vec2 wanted = vertical ? (coir_vec2){0, distance} : (coir_vec2){distance, 0};

    bool has_focus = coir_paging_find_focus(view, &point);
    coir_vec2 rest = coir_vec2_subtract(wanted, coir_scroll_by(view, wanted));
    if (has_focus) {
        coir_paging_focus_near(view, to_end ? coir_vec2_scale(size, (float)(sign > 0)) : coir_vec2_add(point, rest));
    }
}

static bool can_page(const coir_control *view)
{
    return coir_scroll_is(view) && (coir_scroll_overflows(view, true) || coir_scroll_overflows(view, false)) &&
           coir_focus_could_accept(view) && coir_control_in_view(view);
}

/* The nearest at or above a control, which may be null. */
static coir_control *view_from(coir_control *control)
{
    while (control && !can_page(control)) {
        control = coir_scroll_around(control);
    }
    return control;
}

static bool page(coir_control *view, int sign, bool to_end)
{
    if (view) {
        coir_lifetime_pin(&view->lifetime);
        coir_scroll_hold_focus((coir_scroll_view *)view);
        (view->kind->scroll->page ? view->kind->scroll->page : page_scroll_view)((coir_scroll_view *)view, sign, to_end);
        coir_lifetime_unpin(&view->lifetime);
    }
    return view != NULL;
}

bool coir_paging_use_key(coir_ui *ui, coir_key key)
{
    bool forward = key == COIR_KEY_PAGE_DOWN || key == COIR_KEY_END;
    if (!forward && key != COIR_KEY_PAGE_UP && key != COIR_KEY_HOME) {
        return false;
    }
    coir_ui_arrange(ui);
    bool to_end = key == COIR_KEY_HOME || key == COIR_KEY_END;
    coir_control *focus = coir_focus_resolve(ui), *view = focus ? coir_scroll_around(focus) : NULL;

    /* A list that is too short to scroll still has a first and a last item. */
    if (!(to_end && view && view->kind->scroll->seek && !coir_scroll_is(focus))) {
        view = view_from(focus);
    }
    view = view ? view : view_from(coir_control_of(ui->hover.node));
    for (coir_control *control = ui->first; control && !view; control = control->next) {
        view = can_page(control) ? control : NULL;
    }
    return page(view, forward ? 1 : -1, to_end);
}

bool coir_paging_use_button(coir_ui *ui, coir_gamepad_button button)
{
    if (button != COIR_GAMEPAD_LEFT_SHOULDER && button != COIR_GAMEPAD_RIGHT_SHOULDER) {
        return false;
    }
    coir_control *view = view_from(coir_focus_resolve(ui));
    while (view && !view->kind->scroll->page) {
        view = view_from(coir_scroll_around(view));
    }
    return page(view, button == COIR_GAMEPAD_RIGHT_SHOULDER ? 1 : -1, false);
}
