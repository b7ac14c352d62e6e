/* What only the engine uses: managed objects, its hold, alarms and the sampler. */
#include "probe.h"

#include "scheduler/engine.h"

enum {
    SECOND = COIR_TICKS_PER_SECOND
};

/* An alarm's key is its place here. The sampler is the last, and its release is the cleanup. */
static probe probes[4];
static probe *const sampled = &probes[3];

static void ring(coir_alarm_listener *listener, uint32_t key)
{
    (void)listener;
    probe_call(&probes[key]);
}

static void ended(coir_alarm_listener *listener, uint32_t key)
{
    (void)listener;
    probe_cleanup(&probes[key]);
}

static void sample(coir_sampler *sampler)
{
    (void)sampler;
    probe_call(sampled);
}

static void release(coir_sampler *sampler)
{
    (void)sampler;
    probe_cleanup(sampled);
}

static coir_alarm_listener listener = {.ring = ring, .ended = ended};
static coir_sampler sampler = {sample, release};

static coir_task start_alarm(uint32_t key, probe_fn *on_call)
{
    probes[key] = (probe){.letter = (char)('a' + key), .on_call = on_call, .task = coir_alarm_start(scope, &listener, key)};
    return probes[key].task;
}

static void start_sampler(probe_fn *on_call)
{
    *sampled = (probe){.letter = 's', .on_call = on_call};
    assert_null(coir_scheduler_sampler(scheduler));
    coir_scheduler_set_sampler(scheduler, &sampler);
    assert_ptr_equal(coir_scheduler_sampler(scheduler), &sampler);
}

static void only_the_engine_advances_or_destroys_what_it_manages(void **state)
{
    (void)state;
    coir_scheduler *managed = coir_scheduler_create_managed();
    coir_scope home = coir_scope_create_managed(managed);
    coir_scheduler *child = coir_scheduler_create_managed_child(home);
    assert_false(coir_scheduler_advance(managed, 1));
    assert_error(COIR_ERROR_STATE, "director");
    assert_false(coir_scope_destroy(home));
    assert_error(COIR_ERROR_STATE, "node");
    coir_scheduler_destroy(managed);
    assert_error(COIR_ERROR_STATE, "director");
    coir_scheduler_destroy(child);
    assert_error(COIR_ERROR_STATE, "node");

    assert_true(coir_scheduler_advance_managed(managed, 1));
    coir_scope_destroy_managed(home);
    coir_scope_destroy_managed(home);
    assert_true(coir_scheduler_advance_managed(managed, 1));
    assert_int_equal(coir_scheduler_ticks(managed), 2 * SECOND);
    coir_scheduler_destroy_managed(managed);
    assert_int_equal(coir_scheduler_ticks(child), SECOND);
    coir_scheduler_destroy_managed(child);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void the_hold_and_the_pause_do_not_undo_each_other(void **state)
{
    (void)state;
    probe u = {.letter = 'u'};
    coir_scope_set_held(scope, true);
    start_update(&u, 0);
    assert_true(coir_task_held(u.task) && !coir_scope_paused(scope) && coir_scope_set_paused(scope, false));
    assert_advance(1, "");
    assert_true(coir_scope_set_paused(scope, true));
    coir_scope_set_held(scope, false);
    assert_advance(1, "");
    assert_true(coir_scope_set_paused(scope, false) && !coir_task_held(u.task));
    assert_advance(1, "u");

    coir_scope_set_held((coir_scope){0}, true);
    assert_false(coir_task_held((coir_task){0}));
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void an_alarm_fires_once_for_its_last_setting_and_keeps_its_first_place(void **state)
{
    (void)state;
    probe t = {.letter = 't'};
    coir_task alarm = start_alarm(0, NULL);
    assert_advance(1, "");
    start_timer(&t, (coir_timer_desc){.delay = 2, .count = 1});
    coir_alarm_set(alarm, SECOND);
    coir_alarm_set(alarm, 2L * SECOND);
    assert_advance(1, "");
    assert_int_equal(coir_alarm_remaining(alarm), SECOND);
    assert_advance(9, "atT");
    assert_true(probes[0].now == 3 && coir_task_alive(alarm) && coir_alarm_remaining(alarm) == 0);
}

static void set_again_twice(probe *self)
{
    if (self->calls < 3) {
        coir_alarm_set(self->task, 0);
    }
}

static void set_the_alarm(probe *self)
{
    (void)self;
    coir_alarm_set(probes[0].task, 0);
}

static void an_alarm_set_to_zero_fires_as_soon_as_timers_run(void **state)
{
    (void)state;
    coir_alarm_set(start_alarm(0, set_again_twice), SECOND);
    coir_alarm_set(start_alarm(1, NULL), SECOND);
    assert_advance(1, "aaab");

    probe z = {.letter = 'z', .on_call = set_the_alarm};
    start_timer(&z, (coir_timer_desc){.count = 1});
    assert_advance(1, "zZ");
    assert_advance(1, "a");
    assert_true(probes[0].now == 2);
}

static void a_held_alarm_keeps_its_setting(void **state)
{
    (void)state;
    coir_task alarm = start_alarm(0, NULL);
    coir_scope_set_held(scope, true);
    coir_alarm_set(alarm, SECOND);
    assert_advance(5, "");
    assert_int_equal(coir_alarm_remaining(alarm), SECOND);
    coir_scope_set_held(scope, false);
    assert_advance(1, "a");
}

static int hold_changes;
static bool held_when_told;

static void count_hold_change(coir_alarm_listener *told, uint32_t key)
{
    (void)told;
    hold_changes++;
    held_when_told = coir_task_held(probes[key].task);
}

static void a_listener_hears_of_the_first_hold_and_the_last_release(void **state)
{
    (void)state;
    static coir_alarm_listener attentive = {.ring = ring, .ended = ended, .hold_changed = count_hold_change};
    probes[0] = (probe){.letter = 'a', .task = coir_alarm_start(scope, &attentive, 0)};
    coir_scope_set_held(scope, true);
    coir_task_set_paused(probes[0].task, true);
    coir_scope_set_held(scope, false);
    assert_true(hold_changes == 1 && held_when_told);
    coir_task_set_paused(probes[0].task, false);
    assert_true(hold_changes == 2 && !held_when_told);
}

static void an_alarm_can_wait_for_millennia(void **state)
{
    (void)state;
    coir_alarm_set(start_alarm(0, NULL), 100 * (int64_t)CENTURY * SECOND);
    for (int century = 1; century <= 100; century++) {
        assert_advance(CENTURY, century < 100 ? "" : "a");
    }
}

static void an_alarm_ends_only_by_cancel_or_with_its_scope(void **state)
{
    (void)state;
    coir_task alarm = start_alarm(0, cancel_self);
    start_alarm(1, NULL);
    coir_alarm_set(alarm, 1);
    assert_true(coir_scope_cancel_all(scope));
    assert_advance(1, "a.A");
    coir_alarm_set(alarm, 1);
    assert_int_equal(coir_alarm_remaining(alarm), 0);
    destroy_scope(NULL);
    assert_advance(1, "B.");
}

static void cancel_all_goes_on_when_a_cleanup_ends_an_alarm_that_it_skipped(void **state)
{
    (void)state;
    probe u = {.letter = 'u', .on_cleanup = cancel_other, .other = &probes[1]}, v = {.letter = 'v'};
    start_alarm(0, NULL);
    start_alarm(1, NULL);
    start_update(&u, 0);
    start_update(&v, 0);
    assert_true(coir_scope_cancel_all(scope));
    assert_journal("UB.V");
}

static void a_walk_finds_the_alarms_of_one_listener_oldest_first(void **state)
{
    (void)state;
    static coir_alarm_listener stranger = {.ring = ring, .ended = ended};
    coir_task first = start_alarm(2, NULL);
    assert_true(coir_alarm_start(scope, &stranger, 1).id && coir_each_frame(scope, probe_tick, &listener).id);
    coir_task second = start_alarm(0, NULL);

    uint32_t key = 9;
    assert_true(coir_alarm_next(scope, &listener, (coir_task){0}, &key).id == first.id && key == 2);
    assert_true(coir_alarm_next(scope, &listener, first, &key).id == second.id && key == 0);
    assert_false(coir_alarm_next(scope, &listener, second, &key).id);
    cancel_self(&probes[2]);
    assert_false(coir_alarm_next(scope, &listener, first, &key).id);
}

static void the_sampler_runs_first_at_t1(void **state)
{
    (void)state;
    probe u = {.letter = 'u'}, t = {.letter = 't'}, z = {.letter = 'z'};
    start_alarm(0, NULL);
    start_sampler(set_the_alarm);
    start_update(&u, 0);
    start_timer(&t, (coir_timer_desc){.delay = 1 - TICK, .interval = TICK});
    start_timer(&z, (coir_timer_desc){0});
    assert_advance(1, "utsatz");
    assert_true(sampled->now == 1);
    assert_advance(0, "usaz");
}

static void the_sampler_is_released_last_and_outside_every_callback(void **state)
{
    probe u = {.letter = 'u'}, p = {.letter = 'p'};
    start_sampler(destroy_scheduler);
    start_update(&u, 0);
    start_post(&p);
    assert_advance(1, "usUP.S");

    probe_set_up(state);
    start_sampler(NULL);
    u.on_cleanup = destroy_scheduler;
    start_update(&u, 0);
    start_alarm(0, NULL);
    cancel_self(&u);
    assert_journal("UA.S.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROBE_TEST(only_the_engine_advances_or_destroys_what_it_manages),
        PROBE_TEST(the_hold_and_the_pause_do_not_undo_each_other),
        PROBE_TEST(an_alarm_fires_once_for_its_last_setting_and_keeps_its_first_place),
        PROBE_TEST(an_alarm_set_to_zero_fires_as_soon_as_timers_run),
        PROBE_TEST(a_held_alarm_keeps_its_setting),
        PROBE_TEST(a_listener_hears_of_the_first_hold_and_the_last_release),
        PROBE_TEST(an_alarm_can_wait_for_millennia),
        PROBE_TEST(an_alarm_ends_only_by_cancel_or_with_its_scope),
        PROBE_TEST(cancel_all_goes_on_when_a_cleanup_ends_an_alarm_that_it_skipped),
        PROBE_TEST(a_walk_finds_the_alarms_of_one_listener_oldest_first),
        PROBE_TEST(the_sampler_runs_first_at_t1),
        PROBE_TEST(the_sampler_is_released_last_and_outside_every_callback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
