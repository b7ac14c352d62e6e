/* How pointers work controls.
 *
 * The control under a pointer's down owns it to the end. If it turns out to be a drag that a scroll
 * view around the control can use, the control stops being pressed and passes the moves on. */
#include "ui/scroll.h"

#include <limits.h>
#include <math.h>

/* Points that a pointer may wander and still be a click. */
#define SLACK 8.0F

static coir_control *first_view(coir_control *control)
{
    return coir_scroll_is(control) ? control : coir_scroll_around(control);
}

/* The nearest view at or above the control that a drag on this axis would move. */
static coir_control *view_for(coir_control *control, bool vertical)
{
    coir_control *view = first_view(control);
    while (view && !(coir_scroll_overflows(view, vertical) && coir_control_usable(view))) {
        view = coir_scroll_around(view);
    }
    return view;
}

static void hand_over(coir_grip *grip, coir_control *view)
{
    grip->pressing = false;
    if (coir_scroll_take_hold(view, grip->start)) {
        grip->view = view->node;
    }
}

/* Returns whether the control can still be worked afterwards. */
static bool begin(coir_control *control)
{
    coir_grip *grip = &control->grip;
    if (!grip->begun) {
        grip->begun = true;
        if (coir_focus_accepts(control)) {
            coir_focus_give(control);
        }
        if (control->kind->press) {
            control->kind->press(control, coir_control_point(control, grip->start));
        }
    }
    return grip->pressing && coir_control_usable(control);
}

static void press(coir_control *control, const coir_pointer_event *pointer)
{
    coir_grip *grip = &control->grip;
    *grip = (coir_grip){.held = true,
                        .pressing = coir_control_enabled(control),
                        .inside = true,
                        .id = pointer->id,
                        .start = pointer->position,
                        .last = pointer->position,
                        .position = pointer->position};

    for (coir_control *view = first_view(control); view; view = coir_scroll_around(view)) {
        if (coir_scroll_flying(view) && coir_control_usable(view)) {
            hand_over(grip, view);
            return;
        }
    }
    if (grip->pressing && !view_for(control, true) && !view_for(control, false)) {
        begin(control);
    }
}

/* Once the pointer has gone far enough, settles whose drag it is. */
static void decide(coir_control *control, coir_vec2 position)
{
    coir_grip *grip = &control->grip;
    if (fabsf(position.x - grip->start.x) <= SLACK && fabsf(position.y - grip->start.y) <= SLACK) {
        return;
    }
    coir_vec2 from = coir_control_point(control, grip->start), to = coir_control_point(control, position);
    bool vertical = fabsf(to.y - from.y) > fabsf(to.x - from.x);
    coir_control *view = view_for(control, vertical);
    if (grip->pressing && control->kind->drag && (!vertical || !view)) {
        grip->kept = true;
    } else if (view) {
        hand_over(grip, view);
    }
}

static void move(coir_control *control, coir_vec2 position)
{
    coir_grip *grip = &control->grip;
    grip->pressing = grip->pressing && coir_control_usable(control);
    grip->position = position;
    grip->inside = coir_node_contains(control->node, position);
    if (!grip->view.id && !grip->kept) {
        decide(control, position);
    }

    coir_control *view = coir_control_of(grip->view);
    if (view && coir_control_usable(view)) {
        coir_scroll_drag(view, grip->last, position);
        grip->last = position;
    } else if (grip->pressing && control->kind->drag && (grip->begun || grip->kept) && begin(control)) {
        control->kind->drag(control, coir_control_point(control, position));
    }
}

static void let_go(coir_control *control, bool lifted)
{
    coir_control *view = coir_control_of(control->grip.view);
    control->grip = (coir_grip){0};
    if (view) {
        coir_scroll_let_go(view, lifted);
    }
}

/* A step may call back and end the control, so each first asks whether it is still usable. */
static void lift(coir_control *control, const coir_pointer_event *pointer)
{
    const coir_grip *grip = &control->grip;
    move(control, pointer->position);
    bool clicked = grip->pressing && grip->inside && coir_control_usable(control) && begin(control);
    let_go(control, true);
    if (clicked && control->kind->clicks) {
        control->kind->activate(control);
    }
}

static bool is_arrival(coir_event_type type)
{
    return type == COIR_EVENT_POINTER_DOWN || type == COIR_EVENT_POINTER_HOVER;
}

static bool hear(void *user, const coir_event *event)
{
    (void)user;
    coir_control *control = coir_control_of(event->node);
    const coir_pointer_event *pointer = &event->pointer;
    bool arriving = is_arrival(event->type);
    if (!control || (arriving && !coir_control_reachable(control))) {
        return false;
    }
    if (event->type == COIR_EVENT_POINTER_HOVER || pointer->button != COIR_BUTTON_LEFT) {
        return arriving;
    }
    bool gripped = control->grip.held && control->grip.id == pointer->id;
    control->ui->stirred = true;

    coir_lifetime_pin(&control->lifetime);
    if (event->type == COIR_EVENT_POINTER_DOWN && !control->grip.held) {
        press(control, pointer);
    } else if (event->type == COIR_EVENT_POINTER_MOVE && gripped) {
        move(control, pointer->position);
    } else if (event->type == COIR_EVENT_POINTER_UP && gripped && !control->ui->input->blocked) {
        lift(control, pointer);
    } else if (gripped) {
        let_go(control, false);
    }
    coir_lifetime_unpin(&control->lifetime);
    return arriving;
}

/* The game may listen on the node too. A control hears of a pointer's arrival last, since it keeps
 * that from what is behind it, and of the rest first, so that nothing can leave it pressed. */
bool coir_grip_listen(const coir_control *control)
{
    for (int type = COIR_EVENT_POINTER_DOWN; type <= COIR_EVENT_POINTER_HOVER; type++) {
        coir_listener_desc desc = {(coir_event_type)type, hear,
                                   .priority = is_arrival((coir_event_type)type) ? INT_MAX : INT_MIN};
        if (!coir_node_listen(control->node, &desc).id) {
            return false;
        }
    }
    return true;
}

/* Runs before any node hears of a pointer, so the control under it has the last word. */
bool coir_grip_hear_any(void *user, const coir_event *event)
{
    coir_ui *ui = user;
    bool shut_out = coir_reach_past_shield(ui, event->pointer.position);
    if (event->type == COIR_EVENT_POINTER_DOWN) {
        ui->stirred = true;
        ui->focus.ringed = false;
        const coir_control *focus = coir_focus_settle(ui);
        if (focus && focus->kind->type && !coir_node_contains(focus->node, event->pointer.position)) {
            coir_focus_clear(ui);
        }
        coir_typing_catch_up(ui);
    }
    return shut_out;
}

bool coir_grip_owns(const coir_listener_desc *listener)
{
    return listener->fn == hear || listener->fn == coir_grip_hear_any;
}

void coir_grip_follow(coir_control *control)
{
    coir_grip *grip = &control->grip;
    if (grip->pressing) {
        grip->inside = coir_control_usable(control) &&
                       coir_node_contains(control->node, grip->id == 0 ? control->ui->input->mouse : grip->position);
    }
}
