/* A player's hands. Each of these sends its events and runs a frame. */
#pragma once

#include "support/game.h"

void pointer(const fixture *game, coir_event_type type, float x, float y);
void click(const fixture *game, float x, float y);
void click_on(const fixture *game, coir_node node);
void wheel(const fixture *game, float x, float y, coir_vec2 notches);

/* Down and up. */
void press(const fixture *game, coir_key key);
void press_with(const fixture *game, coir_key key, uint32_t modifiers);
void press_pad(const fixture *game, coir_gamepad_button button);

void pad(const fixture *game, coir_event_type type, coir_gamepad_button button);
void tilt(const fixture *game, coir_axis axis, float value);
void type(const fixture *game, const char *text);

coir_node at(coir_node node, float x, float y);

/* A callback that notes its `user`. */
void note_control(void *word, coir_node control);

/* 100 x 40 and centred on (x, y), with `word` as its name and what a click notes. */
coir_node add_button(coir_node parent, const char *word, float x, float y);

/* By the name of its node; "" for none. */
#define assert_focus(game, name) assert_string_equal(focus_name(game), name)
const char *focus_name(const fixture *game);
