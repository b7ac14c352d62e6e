/* Child schedulers. */
#include "probe.h"

static coir_scheduler *child;

/* Makes `child`, with `first` as an update and `second` as a timer of one second in it. */
static void start_child(probe *first, probe *second)
{
    coir_scope driving = scope;
    child = coir_scheduler_create_child(driving);
    scope = coir_scope_create(child);
    start_update(first, 0);
    start_timer(second, (coir_timer_desc){.interval = 1});
    scope = driving;
}

static void destroy_child(probe *self)
{
    (void)self;
    coir_scheduler_destroy(child);
    journal_write('.');
}

static void a_childs_updates_run_as_one_update_of_priority_zero(void **state)
{
    (void)state;
    probe a = {.letter = 'a'}, b = {.letter = 'b'}, c = {.letter = 'c'}, x = {.letter = 'x'}, y = {.letter = 'y'};
    start_update(&c, 1);
    start_update(&a, 0);
    start_child(&x, &y);
    start_update(&b, 0);
    assert_advance(2, "axbcyy");

    assert_false(coir_scheduler_advance(child, 1));
    assert_error(COIR_ERROR_STATE, "parent");
    destroy_child(NULL);
    assert_advance(2, "XY.abc");
}

static void timers_of_a_child_and_its_parent_fire_in_the_order_of_time(void **state)
{
    (void)state;
    probe a = {.letter = 'a'}, x = {.letter = 'x'}, y = {.letter = 'y'};
    start_timer(&a, (coir_timer_desc){.interval = 0.75});
    start_child(&x, &y);
    assert_true(coir_scheduler_set_time_scale(child, 2));
    assert_advance(2, "xyayyay");
    destroy_child(NULL);
}

static void slow_child_down(probe *self)
{
    (void)self;
    assert_true(coir_scheduler_set_time_scale(child, coir_scheduler_now(scheduler) == 1 ? 0.5 : 0));
}

static void a_scale_set_by_a_timer_applies_from_its_deadline(void **state)
{
    (void)state;
    probe x = {.letter = 'x'}, y = {.letter = 'y', .on_call = slow_child_down};
    start_child(&x, &y);
    assert_advance(2.5, "xy");
    assert_true(coir_scheduler_now(child) == 1.75);
    assert_advance(10, "xy");
    assert_true(coir_scheduler_now(child) == 2);
    destroy_child(NULL);
}

static void a_child_gets_every_tick_and_has_its_own_scale_and_carry(void **state)
{
    (void)state;
    child = coir_scheduler_create_child(scope);
    coir_scheduler *slow = coir_scheduler_create_child(coir_scope_create(child));
    assert_true(coir_scheduler_set_time_scale(scheduler, 2) && coir_scheduler_set_time_scale(slow, 0.125));

    /* A float cannot hold these steps. */
    for (int i = 0; i < 1000; i++) {
        assert_advance(1000 + 3 * TICK, "");
    }
    assert_true(coir_scheduler_now(child) == coir_scheduler_now(scheduler));
    assert_true(coir_scheduler_now(slow) == coir_scheduler_now(scheduler) / 8);
    coir_scheduler_destroy(child);
    coir_scheduler_destroy(slow);
}

static void a_child_is_held_with_its_scope_and_skipped_by_cancel_all(void **state)
{
    (void)state;
    probe x = {.letter = 'x'}, y = {.letter = 'y'};
    start_child(&x, &y);
    assert_true(coir_scope_set_paused(scope, true));
    assert_advance(5, "");
    assert_true(coir_scope_set_paused(scope, false) && coir_scope_cancel_all(scope));
    assert_advance(1, "xy");
    destroy_child(NULL);
}

static void a_child_outlives_its_scope_and_its_parent_standing_still(void **state)
{
    (void)state;
    probe x = {.letter = 'x'}, y = {.letter = 'y'};
    start_child(&x, &y);
    assert_advance(0.25, "x");
    destroy_scope(NULL);
    assert_advance(5, ".");
    destroy_scheduler(NULL);

    assert_true(coir_scheduler_now(child) == 0.25 && coir_task_remaining(y.task) == 0.75);
    assert_false(coir_scheduler_advance(child, 1));
    coir_error_clear();
    destroy_child(NULL);
    assert_journal(".XY.");
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void a_child_may_be_destroyed_in_its_own_advance(void **state)
{
    (void)state;
    probe x = {.letter = 'x', .on_call = destroy_child}, y = {.letter = 'y'}, a = {.letter = 'a'};
    start_child(&x, &y);
    start_update(&a, 0);
    assert_advance(1, "xY.Xa");
    assert_advance(1, "a");
}

static void a_parent_may_be_destroyed_in_its_childs_advance(void **state)
{
    (void)state;
    probe x = {.letter = 'x', .on_call = destroy_scheduler}, y = {.letter = 'y'}, a = {.letter = 'a'};
    start_child(&x, &y);
    start_update(&a, 0);
    assert_advance(2, "xA.");
    assert_true(coir_scheduler_now(child) == 0);
    destroy_child(NULL);
    assert_journal("XY.");
}

static void a_step_too_long_for_a_child_stops_only_the_child(void **state)
{
    (void)state;
    probe x = {.letter = 'x'}, y = {.letter = 'y'}, a = {.letter = 'a'};
    start_child(&x, &y);
    start_update(&a, 0);
    assert_true(coir_scheduler_set_time_scale(child, 2 * CENTURY));
    assert_advance(1, "a");
    assert_error(COIR_ERROR_ARGUMENT, "100 years");
    destroy_child(NULL);
}

static void children_nest_64_deep(void **state)
{
    (void)state;
    coir_scheduler *line[64];
    for (size_t i = 0; i < COUNT(line); i++) {
        line[i] = coir_scheduler_create_child(scope);
        scope = coir_scope_create(line[i]);
    }
    assert_null(coir_scheduler_create_child(scope));
    assert_error(COIR_ERROR_LIMIT, "64");

    assert_advance(1, "");
    for (size_t i = 0; i < COUNT(line); i++) {
        assert_true(coir_scheduler_now(line[i]) == 1);
        coir_scheduler_destroy(line[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROBE_TEST(a_childs_updates_run_as_one_update_of_priority_zero),
        PROBE_TEST(timers_of_a_child_and_its_parent_fire_in_the_order_of_time),
        PROBE_TEST(a_scale_set_by_a_timer_applies_from_its_deadline),
        PROBE_TEST(a_child_gets_every_tick_and_has_its_own_scale_and_carry),
        PROBE_TEST(a_child_is_held_with_its_scope_and_skipped_by_cancel_all),
        PROBE_TEST(a_child_outlives_its_scope_and_its_parent_standing_still),
        PROBE_TEST(a_child_may_be_destroyed_in_its_own_advance),
        PROBE_TEST(a_parent_may_be_destroyed_in_its_childs_advance),
        PROBE_TEST(a_step_too_long_for_a_child_stops_only_the_child),
        PROBE_TEST(children_nest_64_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
