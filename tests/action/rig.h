/* What the tests of actions share: a running scene with one node, and a trail of calls. */
#pragma once

#include "support/support.h"

#include <coir/coir.h>

#define TICK (1.0 / 720000)

typedef struct test_rig {
    coir_director *director;
    coir_node scene, node;
    char trail[64];   /* a letter for each call */
    double times[64]; /* and when it came */
    int calls;
} test_rig;

extern test_rig rig;

void rig_open(void);

/* Destroys the director, unless that is null by now, and checks that no memory is left. */
void rig_close(void);

int rig_set_up(void **state);
int rig_tear_down(void **state);
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

/* One frame, however long. */
void advance(double seconds);

/* Frames of 1/`rate` s. */
void play(double seconds, int rate);

/* Runs `test` in a new rig at each of several rates, some of which divide no round duration. */
void at_every_rate(void (*test)(int rate));

/* Appends a call that writes `letter` in the trail. */
void append_note(coir_action action, char letter);

/* Starts a timer that does the same. */
void note_after(double seconds, char letter);

void count_call(void *count);
void store_value(void *place, float value);

#define assert_position(expected_x, expected_y, tolerance)                                                                 \
    (assert_near(coir_node_position(rig.node).x, expected_x, tolerance),                                                   \
     assert_near(coir_node_position(rig.node).y, expected_y, tolerance))
