/* Sources: what each number stands for, and how far it is pressed. Saved data has the numbers, so none may change. */
#include "modules/bindings/bindings.h"

coir_input_device coir_source_device(coir_input_source source)
{
    if (source > COIR_SOURCE_NONE && source <= COIR_KEY_LAST) {
        return COIR_DEVICE_KEYBOARD;
    }
    if (source >= COIR_SOURCE_MOUSE_LEFT && source <= COIR_SOURCE_TOUCH) {
        return source == COIR_SOURCE_TOUCH ? COIR_DEVICE_TOUCH : COIR_DEVICE_MOUSE;
    }
    bool on_pad = (source >= COIR_SOURCE_PAD_SOUTH && source <= COIR_SOURCE_PAD_RIGHT) ||
                  (source >= COIR_SOURCE_LEFT_STICK_LEFT && source <= COIR_SOURCE_RIGHT_TRIGGER);
    return on_pad ? COIR_DEVICE_GAMEPAD : COIR_DEVICE_NONE;
}

bool coir_source_check(coir_input_source source)
{
    return source == COIR_SOURCE_NONE || coir_source_device(source) != COIR_DEVICE_NONE ||
           coir_fail(COIR_ERROR_ARGUMENT, "%d is not a known source", source);
}

/* For a source that is a stick's direction or a trigger. */
static int axis_of(coir_input_source source)
{
    return source < COIR_SOURCE_LEFT_TRIGGER ? (source - COIR_SOURCE_LEFT_STICK_LEFT) / 2
                                             : COIR_AXIS_LEFT_TRIGGER + (source - COIR_SOURCE_LEFT_TRIGGER);
}

static void note_polled(coir_polled *polled, int player, coir_input_source source)
{
    if (source >= COIR_SOURCE_PAD_SOUTH) {
        bool tilts = source >= COIR_SOURCE_LEFT_STICK_LEFT;
        polled->pads |= 1U << player;
        polled->axes |= tilts ? 1U << axis_of(source) : 0;
        polled->pad_buttons |= tilts ? 0 : 1U << (source - COIR_SOURCE_PAD_SOUTH);
    } else if (source >= COIR_SOURCE_MOUSE_LEFT) {
        polled->pointer_buttons |= 1U << (source - COIR_SOURCE_MOUSE_LEFT);
    } else if (source != COIR_SOURCE_NONE) {
        coir_polled_add_key(polled, (unsigned)source);
    }
}

static coir_input_source source_of_pointer(const coir_pointer_event *pointer)
{
    return pointer->id == 0 ? COIR_SOURCE_MOUSE_LEFT + (int)pointer->button : COIR_SOURCE_TOUCH;
}

static coir_input_source source_of_axis(int axis, float value)
{
    if (coir_axis_is_stick(axis)) {
        return value != 0 ? COIR_SOURCE_LEFT_STICK_LEFT + 2 * axis + (value > 0) : COIR_SOURCE_NONE;
    }
    return value > 0 ? COIR_SOURCE_LEFT_TRIGGER + (axis - COIR_AXIS_LEFT_TRIGGER) : COIR_SOURCE_NONE;
}

coir_input_source coir_source_of_event(const coir_event *event)
{
    switch (event->type) {
    case COIR_EVENT_KEY_DOWN:
    case COIR_EVENT_KEY_REPEAT:
        return (coir_input_source)event->key.code;
    case COIR_EVENT_POINTER_DOWN:
        return source_of_pointer(&event->pointer);
    case COIR_EVENT_POINTER_WHEEL:
        return event->pointer.wheel.y != 0 ? COIR_SOURCE_WHEEL_UP + (event->pointer.wheel.y < 0) : COIR_SOURCE_NONE;
    case COIR_EVENT_GAMEPAD_DOWN:
        return COIR_SOURCE_PAD_SOUTH + (int)event->gamepad.button;
    case COIR_EVENT_GAMEPAD_AXIS:
        return source_of_axis((int)event->gamepad.axis, event->gamepad.value);
    default:
        return COIR_SOURCE_NONE;
    }
}

float coir_source_tilt(const coir_bindings *bindings, int pad, coir_input_source source)
{
    if (source < COIR_SOURCE_LEFT_STICK_LEFT) {
        return 0;
    }
    int axis = axis_of(source);
    float value = bindings->input->gamepads[pad].axes[axis];
    return source_of_axis(axis, value) == source && !bindings->muted[pad][axis] ? fabsf(value) : 0;
}

static bool is_held(const coir_button_state *state)
{
    return state->down && !state->rebinding;
}

static bool is_any_pointer(const coir_bindings *bindings, coir_input_source source)
{
    bool any = source == bindings->notch;
    for (int i = 0; i < COIR_MAX_POINTERS && bindings->pointers >> i; i++) {
        any |= (bindings->pointers >> i & 1) && source_of_pointer(&bindings->input->pointers[i].last) == source;
    }
    return any;
}

float coir_source_value(const coir_bindings *bindings, int player, coir_input_source source)
{
    note_polled(&bindings->input->polled, player, source);
    if (source <= COIR_KEY_LAST) {
        return source != COIR_SOURCE_NONE && is_held(&bindings->input->keys[source]) ? 1 : 0;
    }
    if (source < COIR_SOURCE_PAD_SOUTH) {
        return is_any_pointer(bindings, source) ? 1 : 0;
    }
    float most = 0;
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        const coir_gamepad *pad = &bindings->input->gamepads[i];
        if (pad->connected && coir_players_pad_owner(bindings, i) == player) {
            bool held = source <= COIR_SOURCE_PAD_RIGHT && is_held(&pad->buttons[source - COIR_SOURCE_PAD_SOUTH]);
            most = held ? 1 : fmaxf(most, coir_source_tilt(bindings, i, source));
        }
    }
    return most;
}
