#include "app/devices.h"

/* A stick at rest is rarely at zero, and without this it would send events for ever. */
#define DEAD_ZONE 0.12F

/* `x` and `y` are shares of the window. */
static coir_vec2 point_at(const coir_director *director, float x, float y)
{
    coir_view view = coir_director_view(director);
    return coir_director_point_at(director, (coir_vec2){x * (float)view.frame_width, y * (float)view.frame_height});
}

static coir_event mouse_event(coir_event_type type, const coir_director *director, SDL_Window *window, float x, float y)
{
    int width = 1, height = 1;
    SDL_GetWindowSize(window, &width, &height);
    return (coir_event){.type = type, .pointer = {.position = point_at(director, x / (float)width, y / (float)height)}};
}

static bool translate_mouse(const coir_director *director, SDL_Window *window, const SDL_Event *from, coir_event *to)
{
    if (from->type == SDL_EVENT_MOUSE_MOTION) {
        *to = mouse_event(COIR_EVENT_POINTER_MOVE, director, window, from->motion.x, from->motion.y);
        return from->motion.which != SDL_TOUCH_MOUSEID;
    }
    if (from->type == SDL_EVENT_MOUSE_WHEEL) {
        *to = mouse_event(COIR_EVENT_POINTER_WHEEL, director, window, from->wheel.mouse_x, from->wheel.mouse_y);
        to->pointer.wheel = (coir_vec2){from->wheel.x, from->wheel.y};
        return true;
    }
    const SDL_MouseButtonEvent *button = &from->button;
    *to =
        mouse_event(button->down ? COIR_EVENT_POINTER_DOWN : COIR_EVENT_POINTER_UP, director, window, button->x, button->y);
    to->pointer.button = (coir_pointer_button)(button->button - SDL_BUTTON_LEFT);
    return button->which != SDL_TOUCH_MOUSEID && button->button >= SDL_BUTTON_LEFT && button->button <= SDL_BUTTON_X2;
}

static int find_finger(const coir_devices *devices, coir_finger wanted)
{
    for (int i = 0; i < COIR_MAX_FINGERS; i++) {
        const coir_finger *finger = &devices->fingers[i];
        if (finger->down == wanted.down && finger->touch == wanted.touch && finger->id == wanted.id) {
            return i;
        }
    }
    return -1;
}

static bool translate_finger(coir_devices *devices, const coir_director *director, const SDL_TouchFingerEvent *from,
                             coir_event_type type, coir_event *to)
{
    coir_finger finger = {from->touchID, from->fingerID, true};
    int index = find_finger(devices, finger);
    if (index < 0 && type == COIR_EVENT_POINTER_DOWN) {
        index = find_finger(devices, (coir_finger){0});
    }

    /* A trackpad reports fingers too, which are not on the screen. */
    if (index < 0 || from->touchID == SDL_MOUSE_TOUCHID || from->touchID == SDL_PEN_TOUCHID ||
        SDL_GetTouchDeviceType(from->touchID) > SDL_TOUCH_DEVICE_DIRECT) {
        return false;
    }

    bool stays = type == COIR_EVENT_POINTER_DOWN || type == COIR_EVENT_POINTER_MOVE;
    devices->fingers[index] = stays ? finger : (coir_finger){0};
    *to = (coir_event){.type = type, .pointer = {.id = index + 1, .position = point_at(director, from->x, from->y)}};
    return true;
}

static coir_event key_event(const SDL_KeyboardEvent *from)
{
    coir_event_type down = from->repeat ? COIR_EVENT_KEY_REPEAT : COIR_EVENT_KEY_DOWN;
    SDL_Keycode character = SDL_GetKeyFromScancode(from->scancode, SDL_KMOD_NONE, false);
    uint32_t modifiers =
        (from->mod & SDL_KMOD_SHIFT ? COIR_MODIFIER_SHIFT : 0) | (from->mod & SDL_KMOD_ALT ? COIR_MODIFIER_ALT : 0) |
        (from->mod & SDL_KMOD_CTRL ? COIR_MODIFIER_CONTROL : 0) | (from->mod & SDL_KMOD_GUI ? COIR_MODIFIER_COMMAND : 0);
    bool printable = character >= ' ' && character != SDLK_DELETE && character <= 0x10FFFF;
    return (coir_event){.type = from->down ? down : COIR_EVENT_KEY_UP,
                        .key = {(coir_key)from->scancode, printable ? character : 0, modifiers}};
}

/* With an id of 0, the first free place. */
static int find_gamepad(const coir_devices *devices, SDL_JoystickID id)
{
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        if ((devices->gamepads[i] ? SDL_GetGamepadID(devices->gamepads[i]) : 0) == id) {
            return i;
        }
    }
    return -1;
}

static float axis_value(const SDL_GamepadAxisEvent *from)
{
    float size = SDL_min(SDL_fabsf((float)from->value / SDL_JOYSTICK_AXIS_MAX), 1);
    if (size <= DEAD_ZONE) {
        return 0;
    }
    bool downward = from->axis == SDL_GAMEPAD_AXIS_LEFTY || from->axis == SDL_GAMEPAD_AXIS_RIGHTY;
    return (size - DEAD_ZONE) / (1 - DEAD_ZONE) * ((from->value < 0) != downward ? -1.0F : 1.0F);
}

/* Buttons and axes are numbered as SDL numbers them. */
static bool translate_gamepad(coir_devices *devices, const SDL_Event *from, coir_event *to)
{
    int index = find_gamepad(devices, from->gdevice.which);
    if (from->type == SDL_EVENT_GAMEPAD_ADDED) {
        /* SDL may announce one pad twice. */
        index = index < 0 ? find_gamepad(devices, 0) : -1;
        if (index >= 0) {
            devices->gamepads[index] = SDL_OpenGamepad(from->gdevice.which);
        }
    }
    if (index < 0 || !devices->gamepads[index]) {
        return false;
    }

    *to = (coir_event){.gamepad = {.index = index}};
    switch (from->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
        to->type = COIR_EVENT_GAMEPAD_CONNECTED;
        return true;
    case SDL_EVENT_GAMEPAD_REMOVED:
        SDL_CloseGamepad(devices->gamepads[index]);
        devices->gamepads[index] = NULL;
        to->type = COIR_EVENT_GAMEPAD_DISCONNECTED;
        return true;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        to->type = COIR_EVENT_GAMEPAD_AXIS;
        to->gamepad.axis = (coir_axis)from->gaxis.axis;
        to->gamepad.value = axis_value(&from->gaxis);
        return from->gaxis.axis <= COIR_AXIS_RIGHT_TRIGGER;
    default:
        to->type = from->gbutton.down ? COIR_EVENT_GAMEPAD_DOWN : COIR_EVENT_GAMEPAD_UP;
        to->gamepad.button = (coir_gamepad_button)from->gbutton.button;
        return from->gbutton.button <= COIR_GAMEPAD_RIGHT;
    }
}

bool coir_devices_translate(coir_devices *devices, const coir_director *director, SDL_Window *window, const SDL_Event *from,
                            coir_event *to)
{
    switch (from->type) {
    case SDL_EVENT_MOUSE_MOTION:
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
    case SDL_EVENT_MOUSE_WHEEL:
        return translate_mouse(director, window, from, to);

    case SDL_EVENT_FINGER_DOWN:
        return translate_finger(devices, director, &from->tfinger, COIR_EVENT_POINTER_DOWN, to);
    case SDL_EVENT_FINGER_MOTION:
        return translate_finger(devices, director, &from->tfinger, COIR_EVENT_POINTER_MOVE, to);
    case SDL_EVENT_FINGER_UP:
        return translate_finger(devices, director, &from->tfinger, COIR_EVENT_POINTER_UP, to);
    case SDL_EVENT_FINGER_CANCELED:
        return translate_finger(devices, director, &from->tfinger, COIR_EVENT_POINTER_CANCEL, to);

    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        *to = key_event(&from->key);
        return true;
    case SDL_EVENT_TEXT_INPUT:
        *to = (coir_event){.type = COIR_EVENT_TEXT, .text = {.utf8 = from->text.text}};
        return true;
    case SDL_EVENT_TEXT_EDITING:
        *to = (coir_event){.type = COIR_EVENT_TEXT_COMPOSITION,
                           .text = {from->edit.text, SDL_max(from->edit.start, 0), SDL_max(from->edit.length, 0)}};
        return true;

    case SDL_EVENT_GAMEPAD_ADDED:
    case SDL_EVENT_GAMEPAD_REMOVED:
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        return translate_gamepad(devices, from, to);
    default:
        return false;
    }
}
