/* Polling: the state of the input as of this frame, whether or not a listener handled it.
 *
 * Each update and each timer sees each press and each release once: "pressed" and "released" tell what
 * happened since its previous call, or since it was started, and not while it was paused. So a quick tap
 * is both, and not down. Anywhere else, such as in a listener, they tell of this frame so far. Ending
 * the director's pause uses up the frame's presses so far: they were meant for the pause menu. */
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

/* The mouse, or the finger that was last heard from. Any finger counts as the left button. */
coir_vec2 coir_pointer_position(const coir_director *director);
bool coir_pointer_down(const coir_director *director, coir_pointer_button button);
bool coir_pointer_pressed(const coir_director *director, coir_pointer_button button);
bool coir_pointer_released(const coir_director *director, coir_pointer_button button);

/* False when the mouse is outside the window or on the bars beside the view, and from a loss of the focus
 * until the mouse is next heard from. Hide a cursor or a highlight of your own then. */
bool coir_mouse_in_view(const coir_director *director);

/* A pad that is not connected has nothing down, and its axes at zero. A stick's dead zone is a circle,
 * so its two axes keep the direction that it points in. */
bool coir_gamepad_connected(const coir_director *director, int index);
bool coir_gamepad_down(const coir_director *director, int index, coir_gamepad_button button);
bool coir_gamepad_pressed(const coir_director *director, int index, coir_gamepad_button button);
bool coir_gamepad_released(const coir_director *director, int index, coir_gamepad_button button);
float coir_gamepad_axis(const coir_director *director, int index, coir_axis axis);

/* Asks for text events, which brings up an input method or an on-screen keyboard. `area` is where
 * the text is in the world, for those to keep clear of. Call it again when that moves. */
bool coir_text_input_start(coir_director *director, coir_rect area);
bool coir_text_input_stop(coir_director *director);

/* Whether the game is asking for text, and where. `area` may be null. */
bool coir_text_input_active(const coir_director *director, coir_rect *area);

#ifdef __cplusplus
}
#endif
