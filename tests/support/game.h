/* A running game for a test to work in, with no display. */
#pragma once

#include "support/support.h"

#include <coir/coir.h>

typedef struct fixture {
    coir_director *director; /* set it to null if the test destroys it */
    coir_node scene;         /* empty, and running */
} fixture;

/* Makes the one fixture from `director`, and runs a frame of no length so that its scene enters. */
fixture *fixture_open(coir_director *director);

/* The design size is 960 x 540. Tearing down fails if any of Coir's memory is left. */
int game_set_up(void **state);
int game_tear_down(void **state);
#define game_test(test) cmocka_unit_test_setup_teardown(test, game_set_up, game_tear_down)

/* Frames of 1/60 s. */
void run_frames(coir_director *director, int count);

void send_pointer(coir_director *director, coir_event_type type, float x, float y);
void send_key(coir_director *director, coir_event_type type, coir_key key);
void send_bare(coir_director *director, coir_event_type type);

/* A white rectangle, centred on (x, y). */
coir_node add_box(coir_node parent, float x, float y, float width, float height);

#define assert_vec2(value, expected_x, expected_y) check_vec2(value, expected_x, expected_y, __FILE__, __LINE__)
void check_vec2(coir_vec2 value, float x, float y, const char *file, int line);

#define assert_rect(value, x, y, width, height) check_rect(value, (coir_rect){x, y, width, height}, __FILE__, __LINE__)
void check_rect(coir_rect value, coir_rect expected, const char *file, int line);

/* A trail of words that callbacks leave, to check what ran and in what order. The callbacks here
 * note their `user`, which WORD makes from a string. */
#define WORD(text) ((void *)(text))
void note(const char *word);
void note_call(void *word);
void note_tick(void *word, float dt);
bool note_and_pass(void *word, const coir_event *event);
bool note_and_handle(void *word, const coir_event *event);

/* The words since the last check, with a space between each two. */
#define assert_trail(expected) assert_string_equal(take_trail(), expected)
const char *take_trail(void);
