/* The game on a director of the test's own. It is played only through events, and seen only through its nodes' names. */
#pragma once

#include "support/game.h"

/* A director for the game, which has not started, so that a test can fill its store. */
coir_director *create_director(uint64_t seed);

/* Each runs to the title screen. The game is recorded if `recording` is not null. */
void start_game(coir_director *director, const char *recording);
coir_director *open_game(uint64_t seed, const char *recording);

/* Null unless the running scene has such a node. */
coir_node find(const coir_director *director, const char *name);
const char *scene_name(const coir_director *director);

/* Each sends its events, and runs frames until any transition that they begin has ended. */
void tap_key(coir_director *director, coir_key key);
void tap_pad(coir_director *director, coir_gamepad_button button);
void tap_node(coir_director *director, const char *name, int pointer);

void send_finger(coir_director *director, coir_event_type type, int id, coir_vec2 position);
void send_stick(coir_director *director, coir_vec2 tilt);

/* Runs a tenth of a second, as a fair player would: it holds arrow keys to dodge, aim and collect, and
 * presses Space when it is hemmed in. */
void bot_fly(coir_director *director);
void bot_let_go(coir_director *director);
