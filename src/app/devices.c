#include "app/devices.h"

#include "app/drag_times.h"
#include "app/text_input.h"
#include "app/x11_times.h"
#include "director/director.h"

static double time_of(const SDL_Event *event)
{
    return (double)event->common.timestamp / SDL_NS_PER_SECOND;
}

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

static bool translate_mouse_event(const coir_director *director, SDL_Window *window, const SDL_Event *from, coir_event *to)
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

static bool translate_mouse(coir_devices *devices, const coir_director *director, SDL_Window *window, const SDL_Event *from,
                            coir_event *to)
{
    coir_mouse_device *mouse = &devices->mouse;
    bool real = translate_mouse_event(director, window, from, to);
    if (from->type == SDL_EVENT_MOUSE_MOTION) {
        mouse->position = (SDL_FPoint){from->motion.x, from->motion.y};
        mouse->known = real;
    }
    mouse->unsent &= !real || coir_director_suspended(director);
    return real;
}

/* With a button down that would cancel a drag, which may go outside the window. So it waits for the release. */
static bool translate_leaving(const coir_devices *devices, coir_event *to)
{
    bool left = devices->mouse.outside && devices->mouse.buttons == 0;
    if (left) {
        *to = (coir_event){.type = COIR_EVENT_POINTER_CANCEL};
    }
    return left;
}

static bool translate_click(coir_devices *devices, coir_director *director, SDL_Window *window, const SDL_Event *from,
                            coir_event *to)
{
    if (!translate_mouse(devices, director, window, from, to)) {
        return false;
    }
    SDL_MouseButtonFlags button = SDL_BUTTON_MASK(from->button.button);
    devices->mouse.buttons = from->button.down ? devices->mouse.buttons | button : devices->mouse.buttons & ~button;
    coir_event click = *to;
    click.time = time_of(from);
    if (translate_leaving(devices, to)) {
        coir_director_send(director, &click);
    }
    return true;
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

/* 0 if it types nothing. */
static uint32_t character_of(SDL_Scancode key)
{
    SDL_Keycode character = SDL_GetKeyFromScancode(key, SDL_KMOD_NONE, false);
    return character >= ' ' && character != SDLK_DELETE && character <= 0x10FFFF ? character : 0;
}

/* In a web page only the director knows the layout, and SDL does not. */
static coir_event key_event(const coir_director *director, const SDL_KeyboardEvent *from)
{
    coir_event_type down = from->repeat ? COIR_EVENT_KEY_REPEAT : COIR_EVENT_KEY_DOWN;
    uint32_t known = director->input.layout[(int)from->scancode & COIR_KEY_LAST];
    uint32_t modifiers =
        (from->mod & SDL_KMOD_SHIFT ? COIR_MODIFIER_SHIFT : 0) | (from->mod & SDL_KMOD_ALT ? COIR_MODIFIER_ALT : 0) |
        (from->mod & SDL_KMOD_CTRL ? COIR_MODIFIER_CONTROL : 0) | (from->mod & SDL_KMOD_GUI ? COIR_MODIFIER_COMMAND : 0);
    return (coir_event){.type = from->down ? down : COIR_EVENT_KEY_UP,
                        .key = {(coir_key)from->scancode, known ? known : character_of(from->scancode), modifiers}};
}

/* Returns whether it is news to the director. */
static bool layout_event(const coir_director *director, SDL_Scancode key, uint32_t character, coir_event *to)
{
    *to = (coir_event){COIR_EVENT_KEY_LAYOUT, .key = {.code = (coir_key)key, .character = character}};
    return director->input.layout[(int)key & COIR_KEY_LAST] != character;
}

/* A listener may destroy the director. */
static void send_layout(coir_director *director)
{
    for (int key = 0; key <= COIR_KEY_LAST && !director->destroyed; key++) {
        coir_event event;
        if (layout_event(director, (SDL_Scancode)key, character_of((SDL_Scancode)key), &event)) {
            coir_director_send(director, &event);
        }
    }
}

/* With an id of 0, the first free place. */
static int find_gamepad(const coir_devices *devices, SDL_JoystickID id)
{
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        if ((devices->gamepads[i].sdl ? SDL_GetGamepadID(devices->gamepads[i].sdl) : 0) == id) {
            return i;
        }
    }
    return -1;
}

static coir_event axis_event(const coir_devices *devices, const coir_director *director, int index, int axis)
{
    float value = coir_pad_device_axis(&devices->gamepads[index], &director->input.gamepads[index], axis);
    return (coir_event){COIR_EVENT_GAMEPAD_AXIS, .gamepad = {.index = index, .axis = (coir_axis)axis, .value = value}};
}

/* SDL would drop a pad's events while the window has no focus, and then not know what is held when that
 * returns. So it is asked for all of them, and they are dropped here. A game that has asked gets them. */
static SDL_Gamepad *open_gamepad(coir_devices *devices, SDL_JoystickID id)
{
    if (!SDL_GetHintBoolean(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, false)) {
        devices->pads_need_focus = true;
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    }
    return SDL_OpenGamepad(id);
}

static bool takes_gamepads(const coir_devices *devices, const coir_director *director)
{
    return !coir_director_suspended(director) &&
           (!devices->pads_need_focus || (!director->inactive && SDL_GetKeyboardFocus()));
}

static bool translate_button(coir_pad_device *pad, bool sent, const SDL_GamepadButtonEvent *from, coir_event *to)
{
    if (from->button > COIR_GAMEPAD_RIGHT) {
        return false;
    }
    uint32_t bit = 1U << from->button;
    pad->buttons = from->down ? pad->buttons | bit : pad->buttons & ~bit;
    pad->unsent_buttons = from->down && !sent ? pad->unsent_buttons | bit : pad->unsent_buttons & ~bit;
    to->type = from->down ? COIR_EVENT_GAMEPAD_DOWN : COIR_EVENT_GAMEPAD_UP;
    to->gamepad.button = (coir_gamepad_button)from->button;
    return sent || !from->down;
}

/* A move along one axis of a stick changes the value of the other too. */
static bool translate_axis(coir_devices *devices, coir_director *director, int index, const SDL_GamepadAxisEvent *from,
                           coir_event *to)
{
    if (from->axis > COIR_AXIS_RIGHT_TRIGGER) {
        return false;
    }
    float other_before = axis_event(devices, director, index, from->axis ^ 1).gamepad.value;
    devices->gamepads[index].axes[from->axis] = from->value;
    if (!takes_gamepads(devices, director)) {
        devices->gamepads[index].unsent_axes = true;
        return false;
    }
    coir_event other = axis_event(devices, director, index, from->axis ^ 1);
    if (other.gamepad.value != other_before) {
        other.time = time_of(&(SDL_Event){.gaxis = *from});
        coir_director_send(director, &other);
    }
    *to = axis_event(devices, director, index, from->axis);
    return true;
}

/* Buttons and axes are numbered as SDL numbers them. */
static bool translate_gamepad(coir_devices *devices, coir_director *director, const SDL_Event *from, coir_event *to)
{
    int index = find_gamepad(devices, from->gdevice.which);
    if (from->type == SDL_EVENT_GAMEPAD_ADDED) {
        /* SDL may announce one pad twice. */
        index = index < 0 ? find_gamepad(devices, 0) : -1;
        if (index >= 0) {
            devices->gamepads[index].sdl = open_gamepad(devices, from->gdevice.which);
        }
    }
    if (index < 0 || !devices->gamepads[index].sdl) {
        return false;
    }

    *to = (coir_event){.gamepad = {.index = index}};
    switch (from->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
        to->type = COIR_EVENT_GAMEPAD_CONNECTED;
        to->gamepad.make = coir_pad_device_make(&devices->gamepads[index]);
        return true;
    case SDL_EVENT_GAMEPAD_REMOVED:
        SDL_CloseGamepad(devices->gamepads[index].sdl);
        devices->gamepads[index] = (coir_pad_device){0};
        to->type = COIR_EVENT_GAMEPAD_DISCONNECTED;
        return true;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        return translate_axis(devices, director, index, &from->gaxis, to);
    default:
        return translate_button(&devices->gamepads[index], takes_gamepads(devices, director), &from->gbutton, to);
    }
}

/* A director that loses the focus releases everything. */
static void notice_release(coir_devices *devices, const coir_director *director)
{
    if (devices->releases != director->input.releases) {
        devices->releases = director->input.releases;
        devices->mouse.unsent = true;
        for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
            devices->gamepads[i].unsent_buttons = devices->gamepads[i].buttons;
            devices->gamepads[i].unsent_axes = true;
        }
    }
}

static bool translate(coir_devices *devices, coir_director *director, SDL_Window *window, const SDL_Event *from,
                      coir_event *to)
{
    switch (from->type) {
    case SDL_EVENT_MOUSE_MOTION:
    case SDL_EVENT_MOUSE_WHEEL:
        return translate_mouse(devices, director, window, from, to);
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        return translate_click(devices, director, window, from, to);
    case SDL_EVENT_WINDOW_MOUSE_ENTER:
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        devices->mouse.outside = from->type == SDL_EVENT_WINDOW_MOUSE_LEAVE;
        devices->mouse.unsent = true;
        return translate_leaving(devices, to);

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
        *to = key_event(director, &from->key);
        return true;
    case SDL_EVENT_KEYMAP_CHANGED:
        send_layout(director);
        return false;
    case COIR_PAGE_EVENT_KEY_LAYOUT:
        return layout_event(director, from->key.scancode, from->key.key, to);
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
        return translate_gamepad(devices, director, from, to);
    default:
        return false;
    }
}

void coir_devices_start(coir_director *director)
{
    coir_x11_times_start();
    send_layout(director);
}

/* Sends the moves that the system has merged into this event, and corrects its time. */
static void send_merged_moves(coir_mouse_device *mouse, coir_director *director, SDL_Window *window, SDL_Event *event)
{
    coir_cursor_sample merged[COIR_CURSOR_SAMPLES];
    bool moves = event->type == SDL_EVENT_MOUSE_MOTION && event->motion.which != SDL_TOUCH_MOUSEID;
    int count = moves ? coir_drag_times_split(window, &event->motion, merged) : 0;
    for (int i = 0; i < count; i++) {
        coir_event move =
            mouse_event(COIR_EVENT_POINTER_MOVE, director, window, merged[i].position.x, merged[i].position.y);
        move.time = (double)merged[i].time / SDL_NS_PER_SECOND;
        coir_director_send(director, &move);
    }
    if (moves) {
        mouse->moved_at = event->common.timestamp;
    } else if (event->type == SDL_EVENT_MOUSE_BUTTON_UP) {
        event->common.timestamp = SDL_max(event->common.timestamp, mouse->moved_at);
    }
}

bool coir_devices_translate(coir_devices *devices, coir_director *director, SDL_Window *window, const SDL_Event *from,
                            coir_event *to)
{
    notice_release(devices, director);
    SDL_Event event = *from;
    send_merged_moves(&devices->mouse, director, window, &event);
    if (!translate(devices, director, window, &event, to)) {
        return false;
    }
    to->time = time_of(&event);
    return true;
}

static void send_unsent(coir_devices *devices, coir_director *director, int index)
{
    coir_pad_device *pad = &devices->gamepads[index];
    for (int button = 0; pad->unsent_buttons >> button; button++) {
        if (pad->unsent_buttons >> button & 1) {
            coir_gamepad_event down = {.index = index, .button = (coir_gamepad_button)button};
            coir_director_send(director, &(coir_event){COIR_EVENT_GAMEPAD_DOWN, .gamepad = down});
        }
    }
    for (int axis = 0; pad->unsent_axes && axis <= COIR_AXIS_RIGHT_TRIGGER; axis++) {
        coir_event event = axis_event(devices, director, index, axis);
        coir_director_send(director, &event);
    }
    pad->unsent_buttons = 0;
    pad->unsent_axes = false;
}

void coir_devices_catch_up(coir_devices *devices, coir_director *director, SDL_Window *window)
{
    coir_x11_times_end_batch();
    coir_drag_times_follow(devices->mouse.buttons != 0);

    /* SDL_ClearComposition works only on Windows. */
    if (devices->compositions_ended != director->input.compositions_ended) {
        devices->compositions_ended = director->input.compositions_ended;
        if (SDL_TextInputActive(window)) {
            coir_text_input_restart(director, window);
        }
    }

    notice_release(devices, director);
    if (director->inactive) {
        return;
    }
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        devices->gamepads[i].unsent_axes |= director->input.gamepads[i].dead_zone_changed;
        if (devices->gamepads[i].sdl && takes_gamepads(devices, director)) {
            send_unsent(devices, director, i);
        }
    }
    coir_mouse_device *mouse = &devices->mouse;
    if (mouse->unsent && mouse->known && !mouse->outside) {
        coir_event move = mouse_event(COIR_EVENT_POINTER_MOVE, director, window, mouse->position.x, mouse->position.y);
        coir_director_send(director, &move);
    }
    mouse->unsent = false;
}

void coir_devices_rumble(coir_devices *devices, const coir_director *director)
{
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        if (devices->gamepads[i].sdl) {
            coir_pad_device_rumble(&devices->gamepads[i], &director->input.gamepads[i].rumble,
                                   takes_gamepads(devices, director));
        }
    }
}
