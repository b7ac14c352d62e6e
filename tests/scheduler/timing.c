/* When tasks run, and in what order. Cancelling and destroying are in endings.c. */
#include "probe.h"

#include <limits.h>
#include <math.h>

static void common_rates_are_whole_ticks(void **state)
{
    (void)state;
    static const int rates[] = {24, 25, 30, 50, 60, 90, 120, 144, 240, 1000};
    for (size_t i = 0; i < COUNT(rates); i++) {
        probe beat = {0};
        start_timer(&beat, (coir_timer_desc){.interval = 1.0 / rates[i]});
        for (int frame = 1; frame <= 10 * rates[i]; frame++) {
            assert_true(coir_scheduler_advance(scheduler, 1.0 / rates[i]));
            assert_int_equal(beat.calls, frame);
        }
        assert_true(coir_scheduler_now(scheduler) == 10.0 * (double)(i + 1));
        coir_task_cancel(beat.task);
    }
}

static void durations_round_to_the_nearest_tick_but_not_to_zero(void **state)
{
    (void)state;
    static const double cases[][2] = {{1e-300, 1}, {0.4, 1}, {1.49, 1}, {1.51, 2}, {1000.49, 1000}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        coir_task task = coir_after(scope, cases[i][0] * TICK, probe_tick, NULL);
        assert_true(coir_task_remaining(task) == cases[i][1] / 720000);
    }
}

static void steps_round_halves_up_and_carry_the_rest(void **state)
{
    (void)state;
    probe update = {0};
    start_update(&update, 0);

    /* 1/256 s is exactly 2812.5 ticks. */
    static const double steps[][2] = {{1.0 / 256, 2813}, {0, 0}, {1.0 / 256, 2812}, {0.3 * TICK, 0}, {0.3 * TICK, 1}};
    for (size_t i = 0; i < COUNT(steps); i++) {
        assert_true(coir_scheduler_advance(scheduler, steps[i][0]));
        assert_true(update.dt == (float)(steps[i][1] / 720000));
    }
}

static void double_the_scale(probe *self)
{
    (void)self;
    assert_true(coir_scheduler_set_time_scale(scheduler, 2 * coir_scheduler_time_scale(scheduler)));
}

static void a_new_scale_applies_from_the_next_advance(void **state)
{
    (void)state;
    probe a = {.letter = 'a', .on_call = double_the_scale};
    start_update(&a, 0);
    assert_advance(1, "a");
    assert_true(coir_scheduler_now(scheduler) == 1);
    assert_advance(1, "a");
    assert_true(coir_scheduler_now(scheduler) == 3);

    assert_true(coir_scheduler_set_time_scale(scheduler, 0));
    assert_advance(1e300, "a");
    assert_true(a.dt == 0 && coir_scheduler_now(scheduler) == 3);
}

static void a_seven_day_timer_fires_on_the_exact_frame(void **state)
{
    (void)state;
    probe week = {0};
    start_timer(&week, (coir_timer_desc){.delay = 7 * 86400, .count = 1});

    /* Six days and 23 hours at 2 Hz, to be quick, and the last hour at 60 Hz. */
    for (long frame = 0; frame < 167L * 3600 * 2; frame++) {
        coir_scheduler_advance(scheduler, 0.5);
    }
    for (long frame = 1; frame < 3600L * 60; frame++) {
        coir_scheduler_advance(scheduler, 1.0 / 60);
    }
    assert_int_equal(week.calls, 0);
    assert_advance(1.0 / 60, "");
    assert_int_equal(week.calls, 1);
    assert_true(week.now == 7 * 86400);
}

static void a_30_hz_timer_fires_18000_times_in_600_s_under_jitter(void **state)
{
    (void)state;
    probe beat = {0};
    start_timer(&beat, (coir_timer_desc){.interval = 1.0 / 30});
    uint64_t dice = 1;
    for (double left = 600; left > 0;) {
        double dt = fmin(left, roll_between(&dice, 0.012F, 0.021F));
        assert_true(coir_scheduler_advance(scheduler, dt));
        left -= dt;
    }
    assert_int_equal(beat.calls, 18000);
    assert_true(beat.now == 600);
}

static void phases_run_in_order_each_at_its_time(void **state)
{
    (void)state;
    probe p = {.letter = 'p'}, z = {.letter = 'z'}, t = {.letter = 't'}, u = {.letter = 'u'};
    assert_advance(1, "");
    start_post(&p);
    start_timer(&z, (coir_timer_desc){0});
    start_timer(&t, (coir_timer_desc){.interval = 0.75});
    start_update(&u, INT_MAX);
    assert_advance(1, "utzpP");
    assert_true(u.now == 1 && t.now == 1.75 && z.now == 2 && p.now == 2);
}

static void start_other_in_a_quarter(probe *self)
{
    start_timer(self->other, (coir_timer_desc){.delay = 0.25, .count = 1});
}

static void a_wait_counts_from_now(void **state)
{
    (void)state;
    probe c = {.letter = 'c'};
    probe b = {.letter = 'b', .on_call = start_other_in_a_quarter, .other = &c};
    probe a = {.letter = 'a', .on_call = start_other_in_a_quarter, .other = &b};
    start_update(&a, 0);
    assert_advance(1, "abBcC");
    assert_true(b.now == 0.25 && c.now == 0.5);
}

static void updates_run_by_priority_then_in_the_order_started(void **state)
{
    (void)state;
    probe probes[6] = {0};
    static const int priorities[] = {0, INT_MAX, INT_MIN, 0, -1, 0};
    for (int i = 0; i < 6; i++) {
        probes[i].letter = (char)('a' + i);
        start_update(&probes[i], priorities[i]);
        if (i == 3) {
            assert_advance(0.5, "cadb");
        }
    }
    assert_advance(0.25, "ceadfb");
    assert_true(probes[0].dt == 0.25F);
}

static void start_other_as_update_once(probe *self)
{
    start_update(self->other, 1);
    self->on_call = NULL;
}

static void an_update_started_in_an_advance_first_runs_in_the_next(void **state)
{
    (void)state;
    probe b = {.letter = 'b'};
    probe a = {.letter = 'a', .on_call = start_other_as_update_once, .other = &b};
    start_update(&a, 0);
    assert_advance(1, "a");
    assert_advance(1, "ab");
}

static void a_timer_waits_its_delay_then_its_interval(void **state)
{
    (void)state;
    probe a = {.letter = 'a'};
    start_timer(&a, (coir_timer_desc){.delay = 2, .interval = 0.5, .count = 3});
    assert_advance(2 - TICK, "");
    assert_advance(TICK, "a");
    assert_true(a.dt == 2);
    assert_advance(10, "aaA");
    assert_true(a.dt == 0.5F && a.now == 3);
}

static void timers_fire_by_deadline_then_in_the_order_first_started(void **state)
{
    (void)state;
    probe a = {.letter = 'a'}, b = {.letter = 'b'}, c = {.letter = 'c'};
    start_timer(&a, (coir_timer_desc){.interval = 1});
    start_timer(&b, (coir_timer_desc){.interval = 3});
    start_timer(&c, (coir_timer_desc){.interval = 1.5});
    assert_advance(6, "acaabcacaabc");
}

static void write_what_remains(probe *self)
{
    journal_write((char)(coir_task_alive(self->task) ? '0' + (int)coir_task_remaining(self->task) : '-'));
}

static void a_timer_is_rearmed_or_ended_before_its_callback(void **state)
{
    (void)state;
    probe a = {.letter = 'a', .on_call = write_what_remains};
    start_timer(&a, (coir_timer_desc){.interval = 2, .count = 2});
    assert_advance(9, "a2a-A");
}

static void catch_up_fires_once_for_each_period(void **state)
{
    (void)state;
    probe a = {.letter = 'a'};
    start_timer(&a, (coir_timer_desc){.interval = 1});
    assert_advance(3.25, "aaa");
    assert_true(a.dt == 1 && coir_task_remaining(a.task) == 0.75);
}

static void skip_stays_on_its_beat_and_keeps_its_count(void **state)
{
    (void)state;
    probe a = {.letter = 'a'};
    start_timer(&a, (coir_timer_desc){.delay = 0.5, .interval = 1, .count = 3, .late = COIR_LATE_SKIP});
    assert_advance(3.25, "a");
    assert_true(a.now == 0.5 && a.dt == 2.5F && coir_task_remaining(a.task) == 0.25);
    assert_advance(1.25, "a");
    assert_true(a.dt == 2 && coir_task_remaining(a.task) == 1);
    assert_advance(5.5, "aA");
    assert_true(a.dt == 5);
}

static void restart_drops_the_overshoot(void **state)
{
    (void)state;
    probe a = {.letter = 'a'};
    start_timer(&a, (coir_timer_desc){.interval = 1, .count = 2, .late = COIR_LATE_RESTART});
    assert_advance(3.25, "a");
    assert_true(a.now == 1 && a.dt == 3.25F && coir_task_remaining(a.task) == 1);
    assert_advance(1.5, "aA");
    assert_true(a.dt == 1.5F);
}

static void late_is_ignored_with_a_zero_interval(void **state)
{
    (void)state;
    probe a = {.letter = 'a'}, b = {.letter = 'b'};
    start_timer(&a, (coir_timer_desc){.delay = 1, .late = COIR_LATE_SKIP});
    start_timer(&b, (coir_timer_desc){.delay = 1, .late = COIR_LATE_RESTART});
    assert_advance(5, "ab");
    assert_true(a.dt == 1 && b.dt == 1);
}

static void zero_wait_timers_fire_once_per_advance_in_the_order_joined(void **state)
{
    (void)state;
    probe a = {.letter = 'a'}, b = {.letter = 'b'}, c = {.letter = 'c'};
    start_timer(&a, (coir_timer_desc){.delay = 1.5});
    start_timer(&b, (coir_timer_desc){0});
    start_timer(&c, (coir_timer_desc){.count = 3});
    assert_advance(1, "bc");
    assert_advance(1, "abc");
    assert_advance(0.25, "bcCa");
    assert_true(a.dt == 0.25F);
    assert_advance(0, "ba");
}

static void start_other_with_no_wait(probe *self)
{
    start_timer(self->other, (coir_timer_desc){.count = 1});
}

static void one_that_joins_in_an_advance_first_fires_in_the_next(void **state)
{
    (void)state;
    probe b = {.letter = 'b', .on_call = start_other_with_no_wait, .other = &b};
    probe a = {.letter = 'a', .on_call = cancel_self, .on_cleanup = start_other_with_no_wait, .other = &b};
    start_update(&a, 0);
    assert_advance(1, "a.A");
    assert_advance(1, "bB");
    assert_advance(1, "bB");
}

static void a_task_is_held_while_it_or_its_scope_is_paused(void **state)
{
    (void)state;
    probe a = {.letter = 'a'}, b = {.letter = 'b'};
    start_timer(&a, (coir_timer_desc){.interval = 1});
    assert_advance(0.25, "");
    assert_true(coir_task_set_paused(a.task, true) && coir_scope_set_paused(scope, true));
    assert_true(coir_scope_set_paused(scope, true) && coir_scope_paused(scope));
    start_timer(&b, (coir_timer_desc){.interval = 2});
    assert_advance(100, "");
    assert_true(coir_task_remaining(a.task) == 0.75 && coir_task_remaining(b.task) == 2);

    assert_true(coir_scope_set_paused(scope, false) && !coir_scope_paused(scope));
    assert_advance(2, "b");
    assert_true(coir_task_set_paused(a.task, false));
    assert_advance(0.75, "a");
    assert_true(a.dt == 1);
}

static void pause_other(probe *self)
{
    assert_true(coir_task_set_paused(self->other->task, true));
}

static void resume_other(probe *self)
{
    assert_true(coir_task_set_paused(self->other->task, false));
}

static void a_timer_resumed_with_no_time_left_is_due(void **state)
{
    (void)state;
    probe b = {.letter = 'b'};
    probe a = {.letter = 'a', .on_call = pause_other, .other = &b};
    start_timer(&a, (coir_timer_desc){.delay = 1, .count = 1});
    start_timer(&b, (coir_timer_desc){.delay = 1, .count = 1});
    assert_advance(2, "aA");
    assert_true(coir_task_remaining(b.task) == 0);
    resume_other(&a);
    assert_advance(0, "bB");
}

static void held_updates_and_zero_waits_keep_their_places(void **state)
{
    (void)state;
    probe b = {.letter = 'b'}, y = {.letter = 'y'};
    probe a = {.letter = 'a', .on_call = pause_other, .other = &b},
          c = {.letter = 'c', .on_call = resume_other, .other = &b};
    probe x = {.letter = 'x', .on_call = pause_other, .other = &y},
          z = {.letter = 'z', .on_call = resume_other, .other = &y};
    probe *updates[] = {&a, &b, &c}, *timers[] = {&x, &y, &z};
    for (int i = 0; i < 3; i++) {
        start_update(updates[i], 0);
        start_timer(timers[i], (coir_timer_desc){0});
    }
    assert_advance(1, "acxz");

    a.on_call = x.on_call = resume_other;
    pause_other(&a);
    pause_other(&x);
    assert_advance(1, "abcxyz");
    assert_true(coir_task_remaining(b.task) == 0 && coir_task_remaining(y.task) == 0);
}

static void bad_numbers_are_refused_and_change_nothing(void **state)
{
    (void)state;
    probe a = {.letter = 'a'};
    start_update(&a, 0);
    const double bad[] = {-1e-300, -1, INFINITY, -INFINITY, NAN, CENTURY + 1e-3};
    for (size_t i = 0; i < COUNT(bad); i++) {
        coir_timer_desc desc = {.fn = probe_tick, .user = &a, .interval = bad[i], .cleanup = probe_cleanup};
        assert_false(coir_timer_start(scope, &desc).id);
        assert_error(COIR_ERROR_ARGUMENT, "interval");
        desc.interval = 1;
        desc.delay = bad[i];
        assert_false(coir_timer_start(scope, &desc).id);
        assert_error(COIR_ERROR_ARGUMENT, "delay");
        assert_false(coir_scheduler_advance(scheduler, bad[i]));
        assert_error(COIR_ERROR_ARGUMENT, isfinite(bad[i]) && bad[i] > 0 ? "100 years" : "dt");
        if (i + 1 < COUNT(bad)) {
            assert_false(coir_scheduler_set_time_scale(scheduler, bad[i]));
            assert_error(COIR_ERROR_ARGUMENT, "scale");
        }
    }
    assert_advance(1, "a");
    assert_true(coir_scheduler_now(scheduler) == 1);

    assert_true(coir_scheduler_set_time_scale(scheduler, 1e300));
    assert_false(coir_scheduler_advance(scheduler, 1e300));
    assert_error(COIR_ERROR_ARGUMENT, "100 years");
}

static void null_and_unknown_arguments_are_refused(void **state)
{
    (void)state;
    assert_false(coir_update_start(scope, NULL).id || coir_timer_start(scope, NULL).id);
    assert_error(COIR_ERROR_ARGUMENT, "desc is null");
    assert_false(coir_each_frame(scope, NULL, NULL).id || coir_after(scope, 1, NULL, NULL).id ||
                 coir_every(scope, 1, NULL, NULL).id || coir_scope_post(scope, NULL, NULL, probe_cleanup));
    assert_error(COIR_ERROR_ARGUMENT, "callback is null");
    assert_false(coir_timer_start(scope, &(coir_timer_desc){.fn = probe_tick, .late = (coir_late)3}).id);
    assert_error(COIR_ERROR_ARGUMENT, "late");

    assert_false(coir_scheduler_advance(NULL, 1) || coir_scheduler_set_time_scale(NULL, 1) || coir_scope_create(NULL).id);
    assert_true(coir_scheduler_now(NULL) == 0 && coir_scheduler_time_scale(NULL) == 0);
    assert_error(COIR_ERROR_ARGUMENT, "scheduler is null");
    coir_scheduler_destroy(NULL);
    assert_error(COIR_ERROR_ARGUMENT, "scheduler is null");
    assert_advance(1, "");
}

static void time_runs_to_2_to_the_62_ticks_and_no_further(void **state)
{
    (void)state;
    probe century = {0};
    start_timer(&century, (coir_timer_desc){.interval = CENTURY, .late = COIR_LATE_RESTART});
    int centuries = 0;
    while (coir_scheduler_advance(scheduler, CENTURY)) {
        assert_int_equal(century.calls, ++centuries);
    }
    assert_error(COIR_ERROR_LIMIT, "2^62");
    assert_int_equal(centuries, (int)(0x1p62 / 720000 / CENTURY));
    assert_advance(1, "");
    assert_true(coir_task_remaining(century.task) == CENTURY - 1);
}

static void advance_again(probe *self)
{
    (void)self;
    assert_false(coir_scheduler_advance(scheduler, 1));
    assert_error(COIR_ERROR_STATE, "inside its own advance");
}

static void an_advance_inside_its_own_is_refused(void **state)
{
    (void)state;
    probe a = {.letter = 'a', .on_call = advance_again, .on_cleanup = advance_again};
    start_update(&a, 0);
    start_timer(&a, (coir_timer_desc){.delay = 0.5, .count = 1});
    start_post(&a);
    assert_advance(1, "aaAaA");
    assert_true(coir_scheduler_now(scheduler) == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROBE_TEST(common_rates_are_whole_ticks),
        PROBE_TEST(durations_round_to_the_nearest_tick_but_not_to_zero),
        PROBE_TEST(steps_round_halves_up_and_carry_the_rest),
        PROBE_TEST(a_new_scale_applies_from_the_next_advance),
        PROBE_TEST(a_seven_day_timer_fires_on_the_exact_frame),
        PROBE_TEST(a_30_hz_timer_fires_18000_times_in_600_s_under_jitter),
        PROBE_TEST(phases_run_in_order_each_at_its_time),
        PROBE_TEST(a_wait_counts_from_now),
        PROBE_TEST(updates_run_by_priority_then_in_the_order_started),
        PROBE_TEST(an_update_started_in_an_advance_first_runs_in_the_next),
        PROBE_TEST(a_timer_waits_its_delay_then_its_interval),
        PROBE_TEST(timers_fire_by_deadline_then_in_the_order_first_started),
        PROBE_TEST(a_timer_is_rearmed_or_ended_before_its_callback),
        PROBE_TEST(catch_up_fires_once_for_each_period),
        PROBE_TEST(skip_stays_on_its_beat_and_keeps_its_count),
        PROBE_TEST(restart_drops_the_overshoot),
        PROBE_TEST(late_is_ignored_with_a_zero_interval),
        PROBE_TEST(zero_wait_timers_fire_once_per_advance_in_the_order_joined),
        PROBE_TEST(one_that_joins_in_an_advance_first_fires_in_the_next),
        PROBE_TEST(a_task_is_held_while_it_or_its_scope_is_paused),
        PROBE_TEST(a_timer_resumed_with_no_time_left_is_due),
        PROBE_TEST(held_updates_and_zero_waits_keep_their_places),
        PROBE_TEST(bad_numbers_are_refused_and_change_nothing),
        PROBE_TEST(null_and_unknown_arguments_are_refused),
        PROBE_TEST(time_runs_to_2_to_the_62_ticks_and_no_further),
        PROBE_TEST(an_advance_inside_its_own_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
