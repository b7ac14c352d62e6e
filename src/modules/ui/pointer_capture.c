/* How pointers operate controls.
 *
 * The control under a pointer's down owns it to the end. If it turns out to be a drag that a scroll view around the
 * control can use, the control stops being pressed and passes the moves on. */
#include "modules/ui/scroll.h"

#include <limits.h>
#include <math.h>

/* Points that a pointer may move and still be a click. */
#define DRAG_THRESHOLD 8.0F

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
    if (coir_scroll_begin_drag(view, capture->start, capture->start_time)) {
        capture->view = view->node;
    }
}

/* Returns whether the control can still be operated afterwards. */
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

static void press(coir_control *control, const coir_pointer_event *pointer, double time)
{
    coir_pointer_capture *capture = &control->capture;
    *capture = (coir_pointer_capture){.held = true,
                                      .pressing = coir_control_enabled(control),
                                      .inside = true,
                                      .id = pointer->id,
                                      .start = pointer->position,
                                      .last = pointer->position,
                                      .position = pointer->position,
                                      .start_time = time};

    for (coir_control *view = first_view(control); view; view = coir_scroll_around(view)) {
        if (coir_scroll_gliding(view) && coir_control_usable(view)) {
            hand_over(capture, view);
            return;
        }
    }
    if (capture->pressing && !view_for(control, true) && !view_for(control, false)) {
        begin(control);
    }
}

/* Once the pointer has gone far enough, decides whether the control or a scroll view gets the drag. */
static void decide(coir_control *control, coir_vec2 position)
{
    coir_pointer_capture *capture = &control->capture;
    if (fabsf(position.x - capture->start.x) <= DRAG_THRESHOLD && fabsf(position.y - capture->start.y) <= DRAG_THRESHOLD) {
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
        coir_scroll_drag(view, capture->last, position, capture->time);
        capture->last = position;
    } else if (capture->pressing && control->kind->drag && (capture->begun || capture->kept) && begin(control)) {
        control->kind->drag(control, coir_control_point(control, position));
    }
}

static void release_press(coir_control *control, bool lifted)
{
    coir_control *view = coir_control_of(control->capture.view);
    double time = control->capture.time;
    control->capture = (coir_pointer_capture){0};
    if (view) {
        coir_scroll_end_drag(view, lifted, time);
    }
}

/* A step may call back and destroy the control, so each first asks whether it is still usable. */
static void lift(coir_control *control, const coir_pointer_event *pointer)
{
    const coir_pointer_capture *capture = &control->capture;
    move(control, pointer->position);
    bool clicked = capture->pressing && capture->inside && coir_control_usable(control) && begin(control);
    release_press(control, true);
    if (clicked && control->kind->clicks) {
        control->kind->activate(control);
    }
}

static bool is_arrival(coir_event_type type)
{
    return type == COIR_EVENT_POINTER_DOWN || type == COIR_EVENT_POINTER_HOVER;
}

static bool on_pointer(void *user, const coir_event *event)
{
    (void)user;
    coir_control *control = coir_control_of(event->node);
    const coir_pointer_event *pointer = &event->pointer;
    bool arriving = is_arrival(event->type);
    if (!control || (arriving && !coir_control_can_take_input(control))) {
        return false;
    }
    control->ui->input->pressed_control |= event->type == COIR_EVENT_POINTER_DOWN;
    if (event->type == COIR_EVENT_POINTER_HOVER || pointer->button != COIR_BUTTON_LEFT) {
        return arriving;
    }
    bool captured = control->capture.held && control->capture.id == pointer->id;
    if (captured) {
        control->capture.time = event->time;
    }
    control->ui->dirty = true;
    coir_control_schedule(control);

    coir_lifetime_pin(&control->lifetime);
    if (event->type == COIR_EVENT_POINTER_DOWN && !control->capture.held) {
        press(control, pointer, event->time);
    } else if (event->type == COIR_EVENT_POINTER_MOVE && captured) {
        move(control, pointer->position);
    } else if (event->type == COIR_EVENT_POINTER_UP && captured && !control->ui->input->blocked) {
        lift(control, pointer);
    } else if (captured) {
        release_press(control, false);
    }
    coir_lifetime_unpin(&control->lifetime);
    return arriving;
}

/* The game may listen on the node too. The control handles a down or a hover last, since it consumes those. It handles
 * other events first, so that no listener can leave it pressed. */
bool coir_pointer_capture_listen(const coir_control *control)
{
    for (int type = COIR_EVENT_POINTER_DOWN; type <= COIR_EVENT_POINTER_HOVER; type++) {
        coir_listener_desc desc = {(coir_event_type)type, on_pointer,
                                   .priority = is_arrival((coir_event_type)type) ? INT_MAX : INT_MIN};
        if (!coir_node_listen(control->node, &desc).id) {
            return false;
        }
    }
    return true;
}

/* Runs before any node gets a pointer event, so the control under the pointer can override what it does. */
bool coir_pointer_capture_on_any(void *user, const coir_event *event)
{
    coir_ui *ui = user;
    bool blocked = coir_modal_outside_blocker(ui, event->pointer.position);
    if (event->type == COIR_EVENT_POINTER_DOWN) {
        ui->dirty = true;
        ui->focus.shows_focus_ring = false;
        const coir_control *focus = coir_focus_resolve(ui);
        if (focus && focus->kind->type && !coir_node_contains(focus->node, event->pointer.position)) {
            coir_focus_clear(ui);
        }
        coir_typing_catch_up(ui);
    }
    return blocked;
}

bool coir_pointer_capture_owns(const coir_listener_desc *listener)
{
    return listener->fn == on_pointer || listener->fn == coir_pointer_capture_on_any;
}

void coir_pointer_capture_update(coir_control *control)
{
    coir_pointer_capture *capture = &control->capture;
    if (capture->pressing) {
        capture->inside =
            coir_control_usable(control) &&
            coir_node_contains(control->node, capture->id == 0 ? control->ui->input->mouse : capture->position);
    }
}
