#include "support/support.h"

#include "app/pacer.h"

#include <coir/scheduler.h>

#include <math.h>

#define PERIOD (1.0 / 60)

/* A pacer whose first frame has ended at 100 s. */
static coir_pacer running(double period, bool sleeps)
{
    coir_pacer pacer = {0};
    coir_pacer_set_rate(&pacer, period, sleeps);
    assert_near(coir_pacer_begin(&pacer, 97), 0, 0);
    assert_near(coir_pacer_end(&pacer, 100), sleeps ? 100 + period : 100, 1e-9);
    return pacer;
}

/* Runs a frame that begins at `*now` and costs nothing, and moves `*now` to when the next is due. */
static double frame(coir_pacer *pacer, double *now)
{
    double step = coir_pacer_begin(pacer, *now);
    *now = fmax(coir_pacer_end(pacer, *now), *now);
    return step;
}

static void late_wake_ups_neither_drift_nor_show(void **state)
{
    (void)state;
    coir_pacer pacer = running(PERIOD, true);
    uint64_t dice = 1;
    double now = 100 + PERIOD;
    for (int i = 0; i < 60 * 3600; i++) {
        now += roll_between(&dice, 0, 0.008F);
        assert_near(frame(&pacer, &now), PERIOD, 1e-9);
    }
    assert_near(now, 100 + 3600 + PERIOD, 1e-6);
}

static void short_stall_is_made_up_for(void **state)
{
    (void)state;
    coir_pacer pacer = running(PERIOD, true);
    double now = 100 + 3.7 * PERIOD, total = 0;
    for (int i = 0; i < 60; i++) {
        total += frame(&pacer, &now);
    }
    assert_near(now, 101 + PERIOD, 1e-9);
    assert_near(total, 1, PERIOD / 2);
}

static void long_stall_is_capped_and_not_hurried_after(void **state)
{
    (void)state;
    for (int kind = 0; kind < 3; kind++) {
        coir_pacer pacer = running(kind == 2 ? 0 : PERIOD, kind == 0);
        double now = 105;
        assert_near(frame(&pacer, &now), 0.25, 0);
        assert_near(frame(&pacer, &now), 0, 0);
        assert_near(now, kind == 0 ? 105 + PERIOD : 105, 1e-9);
    }
}

static void time_in_suspension_is_not_counted(void **state)
{
    (void)state;
    coir_pacer pacer = running(PERIOD, true);
    coir_pacer_interrupt(&pacer);
    double now = 500;
    assert_near(frame(&pacer, &now), 0, 0);
    assert_near(now, 500 + PERIOD, 1e-9);
    assert_near(frame(&pacer, &now), PERIOD, 1e-9);
}

static void step_near_a_multiple_snaps_and_others_do_not(void **state)
{
    (void)state;
    static const struct {
        double elapsed, step;
    } cases[] = {{1.1, 1}, {0.9, 1}, {2.05, 2}, {2.9, 3}, {1.5, 1.5}, {0.2, 0.2}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        coir_pacer pacer = running(PERIOD, false);
        assert_near(coir_pacer_begin(&pacer, 100 + cases[i].elapsed * PERIOD), cases[i].step * PERIOD, 1e-9);
    }
}

static void snapping_carries_its_error(void **state)
{
    (void)state;
    static const double true_rates[] = {59.94, 60.05, 55, 66};
    for (size_t i = 0; i < COUNT(true_rates); i++) {
        coir_pacer pacer = running(PERIOD, false);
        double total = 0;
        for (int frames = 1; frames <= 100000; frames++) {
            double now = 100 + frames / true_rates[i];
            total += frame(&pacer, &now);
            assert_near(total, frames / true_rates[i], PERIOD * 1.001);
        }
    }
}

/* Runs frames that come evenly at `rate`, but for `jitter`, and checks each step and the total. */
static void assert_follows(coir_pacer *pacer, double *start, double rate, double jitter, uint64_t *dice)
{
    double total = 0;
    int frames = 0;
    while (frames < 3000) {
        frames++;
        double now = *start + frames / rate + roll_between(dice, 0, (float)jitter);
        double step = coir_pacer_begin(pacer, now);
        coir_pacer_end(pacer, now);
        total += step;
        assert_near(total, frames / rate, 2 * pacer->period);
        assert_near(step, 1 / rate, (frames < 200 ? 0.3 : 0.05) * pacer->period + jitter);
    }
    *start += frames / rate;
}

static void variable_refresh_gives_even_steps_at_any_rate(void **state)
{
    (void)state;
    uint64_t dice = 4;
    for (int tenths = 300; tenths <= 1500; tenths += tenths < 1400 ? 10 : 1) {
        coir_pacer pacer = running(1.0 / 144, false);
        double start = 100;
        assert_follows(&pacer, &start, tenths / 10.0, 0, &dice);
    }
}

static void variable_refresh_is_followed_through_changes_and_jitter(void **state)
{
    (void)state;
    uint64_t dice = 5;
    coir_pacer pacer = running(1.0 / 144, false);
    double start = 100;
    for (int trial = 0; trial < 100; trial++) {
        double rate = roll_between(&dice, 40, 144);
        for (int i = 0; i < 100; i++) {
            start += 1 / rate;
            assert_near(coir_pacer_begin(&pacer, start), 1 / rate, 0.3 / 144);
        }
        assert_follows(&pacer, &start, rate, 0.0005, &dice);
    }
}

static void measured_period_is_smoothed_and_given_up_when_the_drift_ends(void **state)
{
    (void)state;
    uint64_t dice = 6;
    coir_pacer pacer = running(1.0 / 144, false);
    for (int i = 1; i <= 1380; i++) {
        double step = coir_pacer_begin(&pacer, 100 + i / 138.0 + roll_between(&dice, 0, 0.001F));
        assert_near(step, 1.0 / 138, i < 138 ? 0.001 : 0.00015);
    }
    for (int i = 1; i <= 1440; i++) {
        double step = coir_pacer_begin(&pacer, 110 + i / 144.0 + roll_between(&dice, 0, 0.001F));
        assert_near(step, 1.0 / 144, i < 432 ? 0.001 : 0);
    }
}

/* As when a driver holds the frames below the rate that the loop sleeps at. */
static void frames_slower_than_their_deadlines_have_even_steps(void **state)
{
    (void)state;
    for (int rate = 60; rate < 144; rate++) {
        coir_pacer pacer = running(1.0 / 144, true);
        double now = 100 + 1.0 / 144, total = 0;
        for (int i = 0; i < 2000; i++) {
            double step = coir_pacer_begin(&pacer, now);
            total += step;
            assert_near(total, now - 100, 1.0 / 144);
            assert_near(step, i == 0 ? 1.0 / 144 : 1.0 / rate, (i < 5 ? 0.75 : i < 200 ? 0.3 : 0.05) / 144);
            now += 1.0 / rate;
            now = fmax(coir_pacer_end(&pacer, now), now);
        }
    }
}

static void count(void *user, float dt)
{
    (void)dt;
    ++*(int *)user;
}

static void fixed_step_fires_once_in_every_frame_under_jitter(void **state)
{
    (void)state;
    coir_scheduler *scheduler = coir_scheduler_create();
    int firings = 0;
    coir_every(coir_scope_create(scheduler), PERIOD, count, &firings);

    coir_pacer pacer = running(PERIOD, false);
    uint64_t dice = 2;
    for (int frames = 1; frames <= 36000; frames++) {
        double now = 100 + frames * PERIOD + roll_between(&dice, 0, 0.004F);
        assert_true(coir_scheduler_advance(scheduler, frame(&pacer, &now)));
        assert_int_equal(firings, frames);
    }
    coir_scheduler_destroy(scheduler);
}

/* A stall leaves the step in any phase, and it must settle again in each. */
static void fixed_step_is_steady_again_after_a_stall(void **state)
{
    (void)state;
    uint64_t dice = 3;
    for (int trial = 0; trial < 200; trial++) {
        coir_pacer pacer = running(PERIOD, true);
        double now = 100 + roll_between(&dice, 0.02F, 0.5F);
        for (int i = 0; i < 100; i++) {
            now += roll_between(&dice, 0, 0.002F);
            double step = frame(&pacer, &now);
            assert_near(step, i < 10 ? 0.125 : PERIOD, i < 10 ? 0.125 : 1e-9);
        }
    }
}

static void vsync_that_does_not_wait_gives_way_to_sleep(void **state)
{
    (void)state;
    coir_pacer pacer = running(PERIOD, false);
    double now = 100, total = 0;
    for (int i = 0; i < 600; i++) {
        now += 0.001;
        total += frame(&pacer, &now);
    }
    assert_near(now, 110, 10 * PERIOD);
    assert_near(total, now - 100 - PERIOD, PERIOD);
}

static void new_rate_counts_from_the_frame_that_asked(void **state)
{
    (void)state;
    coir_pacer pacer = running(0.2, true);
    assert_near(coir_pacer_begin(&pacer, 100.2), 0.2, 1e-9);
    coir_pacer_set_rate(&pacer, 0.01, true);
    double now = coir_pacer_end(&pacer, 100.201);
    assert_near(now, 100.21, 1e-9);
    assert_near(frame(&pacer, &now), 0.01, 1e-9);
}

static void no_limit_never_sleeps_or_snaps(void **state)
{
    (void)state;
    coir_pacer pacer = running(0, false);
    for (int i = 1; i <= 100; i++) {
        assert_near(coir_pacer_begin(&pacer, 100 + i * 0.0003), 0.0003, 1e-9);
        assert_near(coir_pacer_end(&pacer, 100 + i * 0.0003), 100 + i * 0.0003, 0);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_wake_ups_neither_drift_nor_show),
        cmocka_unit_test(short_stall_is_made_up_for),
        cmocka_unit_test(long_stall_is_capped_and_not_hurried_after),
        cmocka_unit_test(time_in_suspension_is_not_counted),
        cmocka_unit_test(step_near_a_multiple_snaps_and_others_do_not),
        cmocka_unit_test(snapping_carries_its_error),
        cmocka_unit_test(variable_refresh_gives_even_steps_at_any_rate),
        cmocka_unit_test(variable_refresh_is_followed_through_changes_and_jitter),
        cmocka_unit_test(measured_period_is_smoothed_and_given_up_when_the_drift_ends),
        cmocka_unit_test(frames_slower_than_their_deadlines_have_even_steps),
        cmocka_unit_test(fixed_step_fires_once_in_every_frame_under_jitter),
        cmocka_unit_test(fixed_step_is_steady_again_after_a_stall),
        cmocka_unit_test(vsync_that_does_not_wait_gives_way_to_sleep),
        cmocka_unit_test(new_rate_counts_from_the_frame_that_asked),
        cmocka_unit_test(no_limit_never_sleeps_or_snaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
