/* How pointers work controls.
 *
 * The control under a pointer's down owns it to the end. If it turns out to be a drag that a scroll
 * view around the control can use, the control stops being pressed and passes the moves on. */
#include "modules/ui/scroll.h"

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

static void hand_over(coir_pointer_capture *capture, coir_control *view)
{
    capture->pressing = false;
    if (coir_scroll_take_hold(view, capture->start)) {
        capture->view = view->node;
    }
}

/* Returns whether the control can still be worked afterwards. */
static bool begin(coir_control *control)
{
    coir_pointer_capture *capture = &control->capture;
    if (!capture->begun) {
        capture->begun = true;
        if (coir_focus_accepts(control)) {
            coir_focus_give(control);
        }
        if (control->kind->press) {
            control->kind->press(control, coir_control_point(control, capture->start));
        }
    }
    return capture->pressing && coir_control_usable(control);
}

static void press(coir_control *control, const coir_pointer_event *pointer)
{
    coir_pointer_capture *capture = &control->capture;
    *capture = (coir_pointer_capture){.held = true,
                                      .pressing = coir_control_enabled(control),
                                      .inside = true,
                                      .id = pointer->id,
                                      .start = pointer->position,
                                      .last = pointer->position,
                                      .position = pointer->position};

    for (coir_control *view = first_view(control); view; view = coir_scroll_around(view)) {
        if (coir_scroll_flying(view) && coir_control_usable(view)) {
            hand_over(capture, view);
            return;
        }
    }
    if (capture->pressing && !view_for(control, true) && !view_for(control, false)) {
        begin(control);
    }
}

/* Once the pointer has gone far enough, settles whose drag it is. */
static void decide(coir_control *control, coir_vec2 position)
{
    coir_pointer_capture *capture = &control->capture;
    if (fabsf(position.x - capture->start.x) <= SLACK && fabsf(position.y - capture->start.y) <= SLACK) {
        return;
    }
    coir_vec2 from = coir_control_point(control, capture->start), to = coir_control_point(control, position);
    bool vertical = fabsf(to.y - from.y) > fabsf(to.x - from.x);
    coir_control *view = view_for(control, vertical);
    if (capture->pressing && control->kind->drag && (!vertical || !view)) {
        capture->kept = true;
    } else if (view) {
        hand_over(capture, view);
    }
}

static void move(coir_control *control, coir_vec2 position)
{
    coir_pointer_capture *capture = &control->capture;
    capture->pressing = capture->pressing && coir_control_usable(control);
    capture->position = position;
    capture->inside = coir_node_contains(control->node, position);
    if (!capture->view.id && !capture->kept) {
        decide(control, position);
    }

    coir_control *view = coir_control_of(capture->view);
    if (view && coir_control_usable(view)) {
        coir_scroll_drag(view, capture->last, position);
        capture->last = position;
    } else if (capture->pressing && control->kind->drag && (capture->begun || capture->kept) && begin(control)) {
        control->kind->drag(control, coir_control_point(control, position));
    }
}

static void let_go(coir_control *control, bool lifted)
{
    coir_control *view = coir_control_of(control->capture.view);
    control->capture = (coir_pointer_capture){0};
    if (view) {
        coir_scroll_let_go(view, lifted);
    }
}

/* A step may call back and end the control, so each first asks whether it is still usable. */
static void lift(coir_control *control, const coir_pointer_event *pointer)
{
    const coir_pointer_capture *capture = &control->capture;
    move(control, pointer->position);
    bool clicked = capture->pressing && capture->inside && coir_control_usable(control) && begin(control);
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
    if (!control || (arriving && !coir_control_can_take_input(control))) {
        return false;
    }
    if (event->type == COIR_EVENT_POINTER_HOVER || pointer->button != COIR_BUTTON_LEFT) {
        return arriving;
    }
    bool gripped = control->capture.held && control->capture.id == pointer->id;
    control->ui->dirty = true;

    coir_lifetime_pin(&control->lifetime);
    if (event->type == COIR_EVENT_POINTER_DOWN && !control->capture.held) {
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
bool coir_pointer_capture_listen(const coir_control *control)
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
bool coir_pointer_capture_hear_any(void *user, const coir_event *event)
{
    coir_ui *ui = user;
    bool shut_out = coir_modal_past_shield(ui, event->pointer.position);
    if (event->type == COIR_EVENT_POINTER_DOWN) {
        ui->dirty = true;
        ui->focus.ringed = false;
        const coir_control *focus = coir_focus_settle(ui);
        if (focus && focus->kind->type && !coir_node_contains(focus->node, event->pointer.position)) {
            coir_focus_clear(ui);
        }
        coir_typing_catch_up(ui);
    }
    return shut_out;
}

bool coir_pointer_capture_owns(const coir_listener_desc *listener)
{
    return listener->fn == hear || listener->fn == coir_pointer_capture_hear_any;
}

void coir_pointer_capture_follow(coir_control *control)
{
    coir_pointer_capture *capture = &control->capture;
    if (capture->pressing) {
        capture->inside =
            coir_control_usable(control) &&
            coir_node_contains(control->node, capture->id == 0 ? control->ui->input->mouse : capture->position);
    }
}
