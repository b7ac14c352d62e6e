/* What a pointer and the inspector's commands do. One pointer works at a time, and a finger does all that the mouse does. */
#include "debug/inspector.h"

static coir_pane *pane_at(coir_inspector *inspector, coir_vec2 point)
{
    return coir_rect_contains(inspector->tree.rect, point)      ? &inspector->tree
           : coir_rect_contains(inspector->details.rect, point) ? &inspector->details
                                                                : NULL;
}

static bool is_near(const coir_inspector *inspector, coir_vec2 a, coir_vec2 b)
{
    return coir_vec2_length(coir_vec2_subtract(a, b)) <= 0.5F * inspector->em;
}

bool coir_inspector_wants(const coir_inspector *inspector, coir_vec2 point)
{
    return inspector->open && coir_rect_contains(inspector->picks ? inspector->area : inspector->panel, point);
}

/* Puts the middle of the thumb at the pointer. */
static void follow_thumb(coir_inspector *inspector, coir_pane *pane, float y)
{
    float length = coir_pane_thumb(inspector, pane).height;
    double share = (double)((y - pane->rect.y - length / 2) / (pane->rect.height - length));
    pane->scroll = share * (pane->count - (double)(pane->rect.height / inspector->row_height));
    coir_pane_limit(inspector, pane);
}

void coir_inspector_press(coir_inspector *inspector, coir_vec2 point)
{
    inspector->pointer = inspector->pressed_at = point;
    inspector->dragged = pane_at(inspector, point);
    coir_rect thumb = inspector->dragged ? coir_pane_thumb(inspector, inspector->dragged) : (coir_rect){0};
    inspector->drag = coir_rect_contains(inspector->heading, point) ? COIR_DRAG_DIVIDER : COIR_DRAG_PRESS;
    if (inspector->dragged && thumb.height > 0 && point.x >= thumb.x) {
        inspector->drag = COIR_DRAG_THUMB;
        if (!coir_rect_contains(thumb, point)) {
            follow_thumb(inspector, inspector->dragged, point.y);
        }
    }
}

void coir_inspector_move(coir_inspector *inspector, coir_vec2 point)
{
    float down = point.y - inspector->pointer.y;
    inspector->pointer = point;
    coir_pane *pane = inspector->dragged;
    if (inspector->drag == COIR_DRAG_PRESS && pane && !is_near(inspector, point, inspector->pressed_at)) {
        inspector->drag = COIR_DRAG_ROWS;
    }
    if (inspector->drag == COIR_DRAG_ROWS && pane) {
        pane->scroll -= (double)(down / inspector->row_height);
        coir_pane_limit(inspector, pane);
    } else if (inspector->drag == COIR_DRAG_THUMB && pane) {
        coir_rect thumb = coir_pane_thumb(inspector, pane);
        follow_thumb(inspector, pane, thumb.y + thumb.height / 2 + down);
    } else if (inspector->drag == COIR_DRAG_DIVIDER) {
        float both = fmaxf(inspector->tree.rect.height + inspector->details.rect.height, 1);
        inspector->divider = coir_clamp(inspector->divider + down / both, 0.05F, 0.95F);
    }
}

void coir_inspector_wheel(coir_inspector *inspector, coir_vec2 point, float notches)
{
    coir_pane *pane = pane_at(inspector, point);
    inspector->pointer = point;
    if (pane) {
        pane->scroll -= 3 * (double)notches;
        coir_pane_limit(inspector, pane);
    }
}

coir_inspector_command coir_inspector_release(coir_inspector *inspector, coir_vec2 point)
{
    bool clicked = inspector->drag == COIR_DRAG_PRESS;
    inspector->drag = COIR_DRAG_NONE;
    if (!clicked) {
        return COIR_INSPECTOR_NOTHING;
    }
    for (int i = COIR_INSPECTOR_PAUSE; i < COIR_INSPECTOR_BUTTON_END; i++) {
        if (coir_rect_contains(inspector->buttons[i], inspector->pressed_at)) {
            return coir_rect_contains(inspector->buttons[i], point) ? (coir_inspector_command)i : COIR_INSPECTOR_NOTHING;
        }
    }
    if (inspector->dragged == &inspector->tree) {
        coir_inspector_click_tree(inspector, inspector->pressed_at);
    } else if (!coir_rect_contains(inspector->panel, inspector->pressed_at)) {
        bool again = is_near(inspector, inspector->pressed_at, inspector->picked_at);
        inspector->picked_at = inspector->pressed_at;
        coir_inspector_select(inspector, coir_inspector_pick(inspector, inspector->pressed_at, again));
    }
    return COIR_INSPECTOR_NOTHING;
}

void coir_inspector_select(coir_inspector *inspector, coir_node node)
{
    inspector->selected = node;
    inspector->to_reveal = true;
}

void coir_inspector_obey(coir_inspector *inspector, coir_inspector_command command)
{
    inspector->picks ^= command == COIR_INSPECTOR_PICK;
    inspector->outlines_all ^= command == COIR_INSPECTOR_BOUNDS;
    inspector->moved ^= command == COIR_INSPECTOR_SIDE;
    if (command == COIR_INSPECTOR_CLOSE) {
        inspector->open = false;
        inspector->drag = COIR_DRAG_NONE;
    } else if (command >= COIR_INSPECTOR_UP) {
        coir_inspector_move_in_tree(inspector, command);
    } else if (command >= COIR_INSPECTOR_PROPERTIES) {
        inspector->tab = command;
        inspector->details.scroll = 0;
    }
}
