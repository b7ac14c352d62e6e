/* A game with the bindings of a platformer, and input for it. */
#pragma once

#include "support/game.h"

/* For player 0: the buttons "left", "right", "down", "up", "jump" and "fire", the axis "walk" and the direction "move".
 * The slots of a button hold a key, then a pad's button, then a stick or the mouse. */
bool add_bindings(coir_director *director);

/* As game_set_up, with those. */
int bindings_set_up(void **state);
#define bindings_test(test) cmocka_unit_test_setup_teardown(test, bindings_set_up, game_tear_down)

/* Each of these sends its events, and runs one frame. */
void set_key(coir_director *director, coir_key key, bool down);
void tap_key(coir_director *director, coir_key key);
void set_pad(coir_director *director, int index, coir_gamepad_button button, bool down);
void tap_pad(coir_director *director, int index, coir_gamepad_button button);
void set_axis(coir_director *director, int index, coir_axis axis, float value);
void set_finger(coir_director *director, coir_event_type type, int id, float x, float y);
void connect_pad(coir_director *director, int index, coir_gamepad_make make);

void send_layout(coir_director *director, coir_key key, uint32_t character);

/* Adds "+name" to the trail for each binding's down, and "-name" for each up. */
void note_binding_events(coir_director *director);

#define assert_refused(result, code, words) (assert_false(result), assert_error(code, words))
