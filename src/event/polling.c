/* The calls of <coir/input.h>, but those in gamepad.c. */
#include "event/input.h"

#include <coir/input.h>

/* For a director that is not null. */
static coir_input *input_of(const coir_director *director)
{
    return coir_context_of(director)->input;
}

/* The director may be null, and the button's state is then all zeros. */

static bool was_pressed(const coir_director *director, coir_button_state state)
{
    return state.pressed.stamp && coir_presses_pressed(&input_of(director)->presses, &state);
}

static bool was_released(const coir_director *director, coir_button_state state)
{
    return state.released.stamp && coir_presses_released(&input_of(director)->presses, &state);
}

static coir_button_state key_state(const coir_director *director, coir_key key)
{
    bool known = coir_context_of(director) && coir_check_enum("key", (int)key, COIR_KEY_LAST);
    if (!known) {
        return (coir_button_state){0};
    }
    coir_input_note_key_use(input_of(director), key);
    coir_polled_add_key(&input_of(director)->polled, (unsigned)key);
    return input_of(director)->keys[key];
}

bool coir_key_down(const coir_director *director, coir_key key)
{
    COIR_API_CALL;
    return key_state(director, key).down;
}

bool coir_key_pressed(const coir_director *director, coir_key key)
{
    COIR_API_CALL;
    return was_pressed(director, key_state(director, key));
}

bool coir_key_released(const coir_director *director, coir_key key)
{
    COIR_API_CALL;
    return was_released(director, key_state(director, key));
}

coir_vec2 coir_pointer_position(const coir_director *director)
{
    COIR_API_CALL;
    return coir_context_of(director) ? input_of(director)->position : (coir_vec2){0};
}

bool coir_mouse_in_view(const coir_director *director)
{
    COIR_API_CALL;
    return coir_context_of(director) && coir_pointers_mouse_in_view(input_of(director));
}

static coir_button_state pointer_state(const coir_director *director, coir_pointer_button button)
{
    bool known = coir_context_of(director) && coir_check_enum("pointer button", (int)button, COIR_BUTTON_COUNT - 1);
    if (!known) {
        return (coir_button_state){0};
    }
    input_of(director)->polled.pointer_buttons |= 1U << button;
    return input_of(director)->buttons[button];
}

bool coir_pointer_down(const coir_director *director, coir_pointer_button button)
{
    COIR_API_CALL;
    return pointer_state(director, button).down;
}

bool coir_pointer_pressed(const coir_director *director, coir_pointer_button button)
{
    COIR_API_CALL;
    return was_pressed(director, pointer_state(director, button));
}

bool coir_pointer_released(const coir_director *director, coir_pointer_button button)
{
    COIR_API_CALL;
    return was_released(director, pointer_state(director, button));
}

/* `buttons` and `axes` have a bit for each that the game is polling. */
static const coir_gamepad *gamepad_at(const coir_director *director, int index, uint32_t buttons, uint32_t axes)
{
    static const coir_gamepad none;
    bool known = coir_context_of(director) && coir_check_range("the gamepad's index", index, 0, COIR_MAX_GAMEPADS - 1);
    if (!known) {
        return &none;
    }
    coir_input *input = input_of(director);
    input->polled.pads |= 1U << index;
    input->polled.pad_buttons |= buttons;
    input->polled.axes |= axes;
    return &input->gamepads[index];
}

static coir_button_state gamepad_state(const coir_director *director, int index, coir_gamepad_button button)
{
    bool known = coir_check_enum("gamepad button", (int)button, COIR_GAMEPAD_BUTTON_COUNT - 1);
    return known ? gamepad_at(director, index, 1U << button, 0)->buttons[button] : (coir_button_state){0};
}

bool coir_gamepad_connected(const coir_director *director, int index)
{
    COIR_API_CALL;
    return gamepad_at(director, index, 0, 0)->connected;
}

bool coir_gamepad_down(const coir_director *director, int index, coir_gamepad_button button)
{
    COIR_API_CALL;
    return gamepad_state(director, index, button).down;
}

bool coir_gamepad_pressed(const coir_director *director, int index, coir_gamepad_button button)
{
    COIR_API_CALL;
    return was_pressed(director, gamepad_state(director, index, button));
}

bool coir_gamepad_released(const coir_director *director, int index, coir_gamepad_button button)
{
    COIR_API_CALL;
    return was_released(director, gamepad_state(director, index, button));
}

float coir_gamepad_axis(const coir_director *director, int index, coir_axis axis)
{
    COIR_API_CALL;
    bool known = coir_check_enum("axis", (int)axis, COIR_AXIS_COUNT - 1);
    return known ? gamepad_at(director, index, 0, 1U << axis)->axes[axis] : 0;
}

bool coir_text_input_start(coir_director *director, coir_rect area)
{
    COIR_API_CALL;
    if (!coir_context_of(director) || !coir_check_rect("the text's area", area)) {
        return false;
    }
    input_of(director)->wants_text = true;
    input_of(director)->text_area = area;
    return true;
}

bool coir_text_input_stop(coir_director *director)
{
    COIR_API_CALL;
    if (!coir_context_of(director)) {
        return false;
    }
    input_of(director)->wants_text = false;
    return true;
}

bool coir_text_input_active(const coir_director *director, coir_rect *area)
{
    COIR_API_CALL;
    bool active = coir_context_of(director) && input_of(director)->wants_text;
    if (active && area) {
        *area = input_of(director)->text_area;
    }
    return active;
}
