/* Callbacks that write a journal, and a fresh scheduler for each test. */
#pragma once

#include "support/support.h"

#include <coir/scheduler.h>

#define TICK (1.0 / 720000)
#define CENTURY (100 * 365.25 * 86400)

/* A test that destroys this scheduler does so with destroy_scheduler. */
extern coir_scheduler *scheduler;
extern coir_scope scope;

/* A call writes `letter` in the journal, and the cleanup writes its capital. */
typedef struct probe probe;
typedef void probe_fn(probe *self);
struct probe {
    char letter;
    probe_fn *on_call, *on_cleanup;
    probe *other; /* for those two */
    coir_task task;
    int calls;
    float dt;   /* of the last call */
    double now; /* on `scheduler`, at the last call */
};

void probe_tick(void *user, float dt);
void probe_call(void *user);
void probe_cleanup(void *user);

/* These start the probe in `scope`, and fill in its task and the callbacks of `desc`. */
void start_update(probe *self, int priority);
void start_timer(probe *self, coir_timer_desc desc);
void start_post(probe *self);

/* Ready-made for `on_call` and `on_cleanup`. Each writes '.' when its call has returned. */
void cancel_self(probe *self);
void cancel_other(probe *self);
void destroy_scope(probe *self);
void destroy_scheduler(probe *self);

void journal_write(char letter);

/* Compares the journal, and empties it. */
#define assert_journal(expected) assert_string_equal(journal_take(), expected)
const char *journal_take(void);

/* Advances `scheduler`, and compares what that wrote. */
#define assert_advance(dt, expected) (assert_true(coir_scheduler_advance(scheduler, dt)), assert_journal(expected))

/* The teardown also checks that no memory is left. Probes may have gone by then, so it mutes them. */
int probe_set_up(void **state);
int probe_tear_down(void **state);
#define PROBE_TEST(test) cmocka_unit_test_setup_teardown(test, probe_set_up, probe_tear_down)
