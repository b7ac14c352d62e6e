/* Progress, changing an interval, cancelling a scope's tasks, and timers in great numbers. */
#include "probe.h"

static void progress_is_the_share_of_the_current_wait(void **state)
{
    (void)state;
    probe a = {.letter = 'a'}, other = {0};
    start_timer(&a, (coir_timer_desc){.delay = 4, .interval = 1});
    assert_true(coir_task_progress(a.task) == 0);
    assert_advance(1, "");
    assert_true(coir_task_progress(a.task) == 0.25);
    assert_advance(4.5, "aa");
    assert_true(coir_task_set_paused(a.task, true));
    assert_advance(4.25, "");
    assert_true(coir_task_progress(a.task) == 0.5);

    start_update(&other, 0);
    assert_true(coir_task_progress(other.task) == 0);
    start_timer(&other, (coir_timer_desc){0});
    assert_true(coir_task_progress(other.task) == 0);
}

static void find_no_progress(probe *self)
{
    assert_true(coir_task_progress(self->task) == 0);
}

static void progress_is_not_negative_for_a_late_timer(void **state)
{
    (void)state;
    probe a = {.letter = 'a', .on_call = find_no_progress};
    start_timer(&a, (coir_timer_desc){.interval = 1, .late = COIR_LATE_SKIP});
    assert_advance(7.75, "a");
    assert_true(coir_task_progress(a.task) == 0.75);
}

static void a_new_interval_counts_the_time_already_waited(void **state)
{
    (void)state;
    probe a = {.letter = 'a'};
    start_timer(&a, (coir_timer_desc){.interval = 4});
    assert_advance(3, "");
    assert_true(coir_task_set_interval(a.task, 6));
    assert_true(coir_task_remaining(a.task) == 3 && coir_task_progress(a.task) == 0.5);

    assert_true(coir_task_set_interval(a.task, 1));
    assert_advance(0, "a");
    assert_true(a.dt == 3 && coir_task_remaining(a.task) == 1);
}

static void halve_the_interval(probe *self)
{
    assert_true(coir_task_set_interval(self->task, self->dt / 2));
}

static void a_callback_sets_the_wait_until_its_next_firing(void **state)
{
    (void)state;
    probe a = {.letter = 'a', .on_call = halve_the_interval};
    start_timer(&a, (coir_timer_desc){.interval = 8});
    assert_advance(15, "aaaa");
    assert_true(a.now == 15);
}

static void a_new_interval_leaves_a_delay_alone(void **state)
{
    (void)state;
    probe a = {.letter = 'a'};
    start_timer(&a, (coir_timer_desc){.delay = 4, .interval = 4});
    assert_true(coir_task_set_interval(a.task, 1) && coir_task_remaining(a.task) == 4);
    assert_advance(6, "aaa");
}

static void an_interval_can_change_to_zero_and_back(void **state)
{
    (void)state;
    probe a = {.letter = 'a'}, b = {.letter = 'b'};
    start_timer(&a, (coir_timer_desc){.interval = 100});
    start_timer(&b, (coir_timer_desc){0});
    assert_true(coir_task_set_interval(a.task, 0) && coir_task_set_interval(b.task, 0));
    assert_advance(1, "ba");
    assert_true(coir_task_set_interval(b.task, 1.5));
    assert_advance(1, "a");
    assert_advance(1, "ba");
}

static void only_a_timer_takes_an_interval_and_only_a_valid_one(void **state)
{
    (void)state;
    coir_task timer = coir_every(scope, 2, probe_tick, NULL);
    assert_false(coir_task_set_interval(timer, -1));
    assert_error(COIR_ERROR_ARGUMENT, "interval");
    assert_true(coir_task_remaining(timer) == 2);
    assert_false(coir_task_set_interval(coir_each_frame(scope, probe_tick, NULL), 1));
    assert_error(COIR_ERROR_STATE, "only a timer");
}

static void start_other(probe *self)
{
    start_update(self->other, 0);
}

static void cancel_all_keeps_the_scope_its_posts_and_what_cleanups_start(void **state)
{
    (void)state;
    probe b = {.letter = 'b'}, n = {.letter = 'n'}, p = {.letter = 'p'};
    probe a = {.letter = 'a', .on_cleanup = start_other, .other = &n};
    start_timer(&a, (coir_timer_desc){.interval = 1});
    start_update(&b, 0);
    start_post(&p);
    assert_true(coir_scope_cancel_all(scope) && coir_scope_alive(scope));
    assert_journal("AB");
    assert_advance(1, "npP");
}

enum {
    MANY = 40000
};

static struct member {
    coir_task task;
    double deadline;
} timers[MANY];
static const struct member *last_fired;
static int timers_fired;

static void fire_in_turn(void *user, float dt)
{
    (void)dt;
    const struct member *member = user;
    assert_true(coir_scheduler_now(scheduler) == member->deadline);
    assert_true(!last_fired || last_fired->deadline < member->deadline ||
                (last_fired->deadline == member->deadline && last_fired < member));
    last_fired = member;
    timers_fired++;
}

/* From all in one tick, to spread over every level of the wheel. */
static void many_timers_fire_in_order_however_they_are_spread(void **state)
{
    uint64_t dice = 1;
    static const double spreads[][2] = {{1, 1}, {1, 700}, {720, 100}, {1, 1e7}, {1e5, 1e5}, {1e6, 2e9}};
    for (size_t spread = 0; spread < COUNT(spreads); spread++) {
        double unit = spreads[spread][0];
        uint32_t units = (uint32_t)spreads[spread][1];
        for (int i = 0; i < MANY; i++) {
            timers[i].deadline = unit * (1 + roll(&dice, units)) / 720000;
            timers[i].task = coir_after(scope, timers[i].deadline, fire_in_turn, &timers[i]);
        }

        /* Taking some out and putting them back shuffles the wheel's slots. */
        int cancelled = 0;
        for (int i = 0; i < MANY / 4; i++) {
            cancelled += coir_task_cancel(timers[roll(&dice, MANY)].task);
            coir_task task = timers[roll(&dice, MANY)].task;
            coir_task_set_paused(task, true);
            coir_task_set_paused(task, false);
        }

        last_fired = NULL;
        timers_fired = 0;
        while (coir_scheduler_now(scheduler) < unit * units / 720000) {
            assert_true(coir_scheduler_advance(scheduler, unit * units / 720000 * roll_between(&dice, 0, 0.002F)));
        }
        assert_int_equal(timers_fired, MANY - cancelled);
        destroy_scheduler(NULL);
        probe_set_up(state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROBE_TEST(progress_is_the_share_of_the_current_wait),
        PROBE_TEST(progress_is_not_negative_for_a_late_timer),
        PROBE_TEST(a_new_interval_counts_the_time_already_waited),
        PROBE_TEST(a_callback_sets_the_wait_until_its_next_firing),
        PROBE_TEST(a_new_interval_leaves_a_delay_alone),
        PROBE_TEST(an_interval_can_change_to_zero_and_back),
        PROBE_TEST(only_a_timer_takes_an_interval_and_only_a_valid_one),
        PROBE_TEST(cancel_all_keeps_the_scope_its_posts_and_what_cleanups_start),
        PROBE_TEST(many_timers_fire_in_order_however_they_are_spread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
