/* Input from the page, as the events that SDL would have made of it. */
#include "app/page.h"

#ifdef __EMSCRIPTEN__

#include "app/devices.h"

#include <SDL3/SDL.h>

#include <emscripten.h>
#include <emscripten/html5.h>

static SDL_Window *page_window; /* null when headless */

void coir_page_take_input(SDL_Window *window)
{
    page_window = window;
    emscripten_set_focus_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, NULL);
    emscripten_set_blur_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, NULL);

    const char *canvas = "#canvas";
    emscripten_set_mousedown_callback(canvas, NULL, false, NULL);
    emscripten_set_mousemove_callback(canvas, NULL, false, NULL);
    emscripten_set_mouseup_callback(EMSCRIPTEN_EVENT_TARGET_DOCUMENT, NULL, false, NULL);
    emscripten_set_mouseenter_callback(canvas, NULL, false, NULL);
    emscripten_set_mouseleave_callback(canvas, NULL, false, NULL);
    emscripten_set_wheel_callback(canvas, NULL, false, NULL);
    emscripten_set_touchstart_callback(canvas, NULL, false, NULL);
    emscripten_set_touchmove_callback(canvas, NULL, false, NULL);
    emscripten_set_touchend_callback(canvas, NULL, false, NULL);
    emscripten_set_touchcancel_callback(canvas, NULL, false, NULL);
}

/* ---- Pointers ---- */

static SDL_FPoint in_window(float x, float y)
{
    int width = 1, height = 1;
    if (page_window) {
        SDL_GetWindowSize(page_window, &width, &height);
    }
    return (SDL_FPoint){x * (float)width, y * (float)height};
}

EMSCRIPTEN_KEEPALIVE void coir_page_mouse(coir_page_pointer_change change, int button, float x, float y)
{
    SDL_FPoint at = in_window(x, y);
    bool down = change == COIR_PAGE_DOWN;
    SDL_Event event = {.type = change == COIR_PAGE_ENTER ? SDL_EVENT_WINDOW_MOUSE_ENTER : SDL_EVENT_WINDOW_MOUSE_LEAVE};
    if (change == COIR_PAGE_MOVE) {
        event.motion = (SDL_MouseMotionEvent){.type = SDL_EVENT_MOUSE_MOTION, .x = at.x, .y = at.y};
    } else if (down || change == COIR_PAGE_UP) {
        event.button = (SDL_MouseButtonEvent){.type = down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP,
                                              .button = (Uint8)(SDL_BUTTON_LEFT + button),
                                              .down = down,
                                              .x = at.x,
                                              .y = at.y};
    }
    coir_driver_send(&event);
}

EMSCRIPTEN_KEEPALIVE void coir_page_wheel(float right, float up, float x, float y)
{
    SDL_FPoint at = in_window(x, y);
    coir_driver_send(
        &(SDL_Event){.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .x = right, .y = up, .mouse_x = at.x, .mouse_y = at.y}});
}

EMSCRIPTEN_KEEPALIVE void coir_page_finger(coir_page_pointer_change change, int id, float x, float y)
{
    static const SDL_EventType types[] = {
        [COIR_PAGE_DOWN] = SDL_EVENT_FINGER_DOWN,
        [COIR_PAGE_MOVE] = SDL_EVENT_FINGER_MOTION,
        [COIR_PAGE_UP] = SDL_EVENT_FINGER_UP,
        [COIR_PAGE_CANCEL] = SDL_EVENT_FINGER_CANCELED,
    };
    coir_driver_send(&(SDL_Event){.tfinger = {.type = types[change], .fingerID = (Uint32)id, .x = x, .y = y}});
}

/* ---- Gamepads ---- */

/* SDL's name for a pad is the browser's id, tidied at its start and cut at 63 bytes. So only its last letters are compared. */
/* clang-format off */
EM_JS(void, coir_page_rumble, (const char *name, int nth, float heavy, float light, int milliseconds), {
    const letters = (text) => text.replace(/[^0-9a-z]/gi, "");
    const ending = letters(UTF8ToString(name)).slice(-12);
    const pads = Array.from(navigator.getGamepads()).filter((pad) => pad && letters(pad.id).includes(ending));
    const effect = {duration: Math.min(milliseconds, 5000), strongMagnitude: heavy, weakMagnitude: light};
    pads[nth]?.vibrationActuator?.playEffect?.("dual-rumble", effect).catch(() => {});
})
EM_JS_DEPS(coir_page_input, "$UTF8ToString")
/* clang-format on */

/* ---- The keyboard ---- */

EMSCRIPTEN_KEEPALIVE void coir_page_focus_changed(bool focused)
{
    if (!focused) {
        SDL_ResetKeyboard();
    }
    coir_driver_tell(focused ? SDL_EVENT_WINDOW_FOCUS_GAINED : SDL_EVENT_WINDOW_FOCUS_LOST);
}

static SDL_Keymod modifier(bool down, SDL_Keymod both_sides, SDL_Keymod left)
{
    SDL_Keymod known = SDL_GetModState() & both_sides;
    return !down ? SDL_KMOD_NONE : known ? known : left;
}

EMSCRIPTEN_KEEPALIVE void coir_page_modifiers(bool shift, bool control, bool alt, bool command)
{
    SDL_SetModState(modifier(shift, SDL_KMOD_SHIFT, SDL_KMOD_LSHIFT) | modifier(control, SDL_KMOD_CTRL, SDL_KMOD_LCTRL) |
                    modifier(alt, SDL_KMOD_ALT, SDL_KMOD_LALT) | modifier(command, SDL_KMOD_GUI, SDL_KMOD_LGUI));
}

EMSCRIPTEN_KEEPALIVE void coir_page_key_layout(int key, int character)
{
    coir_driver_send(&(SDL_Event){.key = {.type = (SDL_EventType)COIR_PAGE_EVENT_KEY_LAYOUT,
                                          .scancode = (SDL_Scancode)key,
                                          .key = (SDL_Keycode)character}});
}

EMSCRIPTEN_KEEPALIVE void coir_page_text(const char *text)
{
    coir_driver_send(&(SDL_Event){.text = {.type = SDL_EVENT_TEXT_INPUT, .text = text}});
}

EMSCRIPTEN_KEEPALIVE void coir_page_composition(const char *text, int cursor, int selected)
{
    coir_driver_send(
        &(SDL_Event){.edit = {.type = SDL_EVENT_TEXT_EDITING, .text = text, .start = cursor, .length = selected}});
}

#endif
