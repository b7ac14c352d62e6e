/* Polling: the state of the input as of this frame, whether or not a listener handled it.
 *
 * Each update and each timer sees each press and each release once. "Pressed" and "released" cover the
 * time since its previous call, or since it started, except while it was paused. So a quick tap is both
 * pressed and released, and not down. Anywhere else, such as in a listener, they cover this frame so far.
 * Resuming the director clears the frame's presses so far, because they were meant for the pause menu. */
#pragma once

#include <coir/keys.h>
#include <coir/math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

bool coir_key_down(const coir_director *director, coir_key key);
bool coir_key_pressed(const coir_director *director, coir_key key);
bool coir_key_released(const coir_director *director, coir_key key);

/* The mouse, or the finger with the latest event. Any finger counts as the left button. */
coir_vec2 coir_pointer_position(const coir_director *director);
bool coir_pointer_down(const coir_director *director, coir_pointer_button button);
bool coir_pointer_pressed(const coir_director *director, coir_pointer_button button);
bool coir_pointer_released(const coir_director *director, coir_pointer_button button);

/* False when the mouse is outside the window or on the bars beside the view, and after the focus is lost,
 * until the next mouse event. Hide your own cursor or highlight then. */
bool coir_mouse_in_view(const coir_director *director);

/* A pad that is not connected has nothing down, and its axes at zero. A stick's dead zone is a circle,
 * so its two axes keep the direction that it points in. */
bool coir_gamepad_connected(const coir_director *director, int index);
bool coir_gamepad_down(const coir_director *director, int index, coir_gamepad_button button);
bool coir_gamepad_pressed(const coir_director *director, int index, coir_gamepad_button button);
bool coir_gamepad_released(const coir_director *director, int index, coir_gamepad_button button);
float coir_gamepad_axis(const coir_director *director, int index, coir_axis axis);

/* That of the pad which was connected last at this index. */
coir_gamepad_make coir_gamepad_make_of(const coir_director *director, int index);

/* Sets the radius of the dead zone of a pad's sticks, from 0 to 0.9. It applies from the next frame, to any pad that is
 * connected at this index. Until it is set, a real pad has 0.12, and the values that a host sends are used as they are. */
bool coir_gamepad_set_dead_zone(coir_director *director, int index, float radius);
float coir_gamepad_dead_zone(const coir_director *director, int index);

/* Runs a pad's heavy and light motors at strengths from 0 to 1, for up to 60 seconds of the UI clock. It replaces any
 * earlier rumble, so zeros stop it. So does a loss of the focus. It does nothing if the pad is not connected or has no
 * motors, or if `index` is -1; none of those is an error. */
bool coir_gamepad_rumble(coir_director *director, int index, float heavy, float light, double seconds);

/* The seconds of rumble that are left, for a host that drives the pads itself. `heavy` and `light` may be null. */
double coir_gamepad_rumble_left(const coir_director *director, int index, float *heavy, float *light);

/* Asks for text events, which brings up an input method or an on-screen keyboard. `area` is where the text
 * is in the world, so that they do not cover it. Call it again when that moves. */
bool coir_text_input_start(coir_director *director, coir_rect area);
bool coir_text_input_stop(coir_director *director);

/* Whether the game is asking for text, and where. `area` may be null. */
bool coir_text_input_active(const coir_director *director, coir_rect *area);

/* The clipboard's text, of less than 1 MiB. In a window it is the system's. A headless director and a replay have one of
 * their own, and in a web page only what the game has set can be read.
 *
 * The text that is read goes into a recording. It is empty if there is none, and is valid until the clipboard is next used. */
bool coir_clipboard_set_text(coir_director *director, const char *text);
const char *coir_clipboard_text(coir_director *director);

#ifdef __cplusplus
}
#endif
