/* Follows the input, an event at a time: works out each button's state, and sends its events. */
#include "modules/bindings/bindings.h"

enum {
    MOST_NOTCHES = 16 /* that one event of the wheel counts as */
};

/* ---- State. Nothing here calls back. ---- */

static float value_of(const coir_bindings *bindings, int index)
{
    const coir_binding *button = &bindings->items[index];
    float most = 0;
    for (int slot = 0; slot < COIR_BINDING_SLOTS; slot++) {
        most = fmaxf(most, coir_source_value(bindings, button->player, button->sources[slot]));
    }
    for (const coir_touch_input *touch = bindings->touches; touch; touch = touch->next) {
        for (int side = 0; side < COIR_SIDE_COUNT; side++) {
            most = touch->buttons[side] == index ? fmaxf(most, touch->values[side]) : most;
        }
    }
    return most;
}

static void refresh(coir_bindings *bindings)
{
    coir_input *input = bindings->input;
    for (int i = 0; i < COIR_MAX_POINTERS; i++) {
        bindings->pointers &= input->pointers[i].down ? ~0U : ~(1U << i);
    }
    for (uint32_t i = 0; i < bindings->count; i++) {
        coir_binding *button = &bindings->items[i];
        button->value = value_of(bindings, (int)i);
        bool down =
            button->state.down ? button->value > COIR_AXIS_RELEASE_THRESHOLD : button->value >= COIR_AXIS_PRESS_THRESHOLD;
        if (down != button->state.down) {
            bool blocked = input->blocked || button->rebound;
            coir_presses_join(&input->presses, &button->state, down, blocked);
            button->down_due = down && !blocked;
        }
        if (button->down_due && coir_binding_has(button, COIR_KEY_TAB)) {
            coir_input_note_key_use(input, COIR_KEY_TAB);
        }
        button->rebound = false;
    }
    bindings->stale = false;
}

static bool takes(coir_input_mapper *mapper, const coir_event *event)
{
    /* First, so that what is already held is told from what this event presses. */
    coir_bindings *bindings = coir_bindings_of_mapper(mapper);
    if (bindings->stale) {
        refresh(bindings);
    }
    bindings->touched_player = 0;
    coir_players_note_device(bindings, event);
    bindings->taken = coir_rebinds_take(bindings, event);
    return bindings->taken;
}

/* A stick is let go when both of its axes are. */
static void unmute(coir_bindings *bindings, int pad, int axis)
{
    const float *axes = bindings->input->gamepads[pad].axes;
    int other = coir_axis_is_stick(axis) ? axis ^ 1 : axis;
    if (fmaxf(fabsf(axes[axis]), fabsf(axes[other])) < COIR_AXIS_RELEASE_THRESHOLD) {
        bindings->muted[pad][axis] = bindings->muted[pad][other] = false;
    }
}

static void before_listeners(coir_input_mapper *mapper, const coir_event *event)
{
    coir_bindings *bindings = coir_bindings_of_mapper(mapper);
    if (event->type == COIR_EVENT_GAMEPAD_AXIS) {
        unmute(bindings, event->gamepad.index, (int)event->gamepad.axis);
    }
    refresh(bindings);
}

/* Only its listeners can tell whether a pointer is on a control. */
static void count_pointer(coir_bindings *bindings, const coir_pointer_event *event)
{
    const coir_input *input = bindings->input;
    if (event->id != 0) {
        bindings->players[bindings->touched_player].device = COIR_DEVICE_TOUCH;
    }
    for (int i = 0; i < COIR_MAX_POINTERS && !bindings->taken && !input->pressed_control; i++) {
        const coir_pointer *pointer = &input->pointers[i];
        if (pointer->down && pointer->last.id == event->id && pointer->last.button == event->button) {
            bindings->pointers |= 1U << i;
        }
    }
}

/* ---- Events. A listener may add bindings, which moves them. ---- */

static coir_event event_for(const coir_binding *button, coir_event_type type, const coir_event *cause)
{
    return (coir_event){type, .binding = {button->name, button->player}, .time = cause ? cause->time : 0};
}

/* Once a listener has handled the cause, or the down of one button, no more downs come from it. */
static void send_events(coir_bindings *bindings, const coir_event *cause, bool handled)
{
    coir_listeners *listeners = &bindings->input->listeners;
    for (uint32_t i = 0; i < bindings->count; i++) {
        coir_binding *button = &bindings->items[i];
        if (button->up_owed && (!button->state.down || button->down_due)) {
            button->up_owed = false;
            coir_event up = event_for(button, COIR_EVENT_BINDING_UP, cause);
            coir_route_release(listeners, &up, button->state.press);
        }
    }
    for (uint32_t i = 0; i < bindings->count; i++) {
        coir_binding *button = &bindings->items[i];
        bool sends = button->down_due && !handled && !bindings->input->blocked;
        button->down_due = false;
        if (sends) {
            button->up_owed = true;
            button->state.press = coir_route_note_press(listeners, COIR_EVENT_BINDING_UP);
            coir_event down = event_for(button, COIR_EVENT_BINDING_DOWN, cause);
            coir_claim claim = {0};
            coir_route(listeners, &down, &claim);
            handled = claim.handler.id != 0;
        }
    }
}

/* A trackpad sends parts of a notch. */
static void turn_wheel(coir_bindings *bindings, const coir_event *event, bool handled)
{
    float turn = event->pointer.wheel.y;
    float wheel = coir_clamp(turn * bindings->wheel < 0 ? turn : turn + bindings->wheel, -MOST_NOTCHES, MOST_NOTCHES);
    int notches = (int)wheel;
    bindings->wheel = wheel - (float)notches;
    for (int i = 0; i < 2 * (notches < 0 ? -notches : notches); i++) {
        bindings->notch = i % 2 == 0 ? coir_source_of_event(event) : COIR_SOURCE_NONE;
        refresh(bindings);
        send_events(bindings, event, handled);
    }
}

static void after_listeners(coir_input_mapper *mapper, const coir_event *event, bool handled)
{
    coir_bindings *bindings = coir_bindings_of_mapper(mapper);
    coir_event_type type = event ? event->type : COIR_EVENT_NONE;
    if (type == COIR_EVENT_POINTER_DOWN) {
        count_pointer(bindings, &event->pointer);
    } else if (type == COIR_EVENT_POINTER_WHEEL && !bindings->taken) {
        turn_wheel(bindings, event, handled);
    }
    if (bindings->stale || type == COIR_EVENT_POINTER_DOWN || type == COIR_EVENT_POINTER_UP ||
        type == COIR_EVENT_POINTER_CANCEL) {
        refresh(bindings);
    }

    /* A touch stick or button handles its pointer only to capture it. */
    send_events(bindings, event, handled && !(type == COIR_EVENT_POINTER_DOWN && bindings->input->pressed_control));
    coir_rebinds_finish(bindings);
}

const coir_input_mapper coir_bindings_mapper = {takes, before_listeners, after_listeners, coir_menu_role_of,
                                                coir_menu_tilt};
