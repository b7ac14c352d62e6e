/* How tasks, scopes, schedulers and posts end. */
#include "probe.h"

static const coir_timer_desc each_second = {.interval = 1};

static void cancelling_works_at_once_and_cleans_up_before_it_returns(void **state)
{
    (void)state;
    probe b = {.letter = 'b'}, d = {.letter = 'd'}, f = {.letter = 'f'};
    probe a = {.letter = 'a', .on_call = cancel_other, .other = &b};
    probe c = {.letter = 'c', .on_call = cancel_other, .other = &d};
    probe e = {.letter = 'e', .on_call = cancel_other, .other = &f};
    start_update(&a, 0);
    start_update(&b, 0);
    start_timer(&c, each_second);
    start_timer(&d, each_second);
    start_timer(&e, (coir_timer_desc){0});
    start_timer(&f, (coir_timer_desc){0});
    assert_advance(1, "aB.cD.eF.");
    assert_false(coir_task_alive(b.task) || coir_task_cancel(b.task));
}

static void a_running_task_is_cleaned_up_right_after_its_callback(void **state)
{
    (void)state;
    probe a = {.letter = 'a', .on_call = cancel_self}, b = {.letter = 'b', .on_call = cancel_self},
          c = {.letter = 'c', .on_call = cancel_self};
    start_update(&a, 0);
    start_timer(&b, each_second);
    start_timer(&c, (coir_timer_desc){0});
    assert_advance(5, "a.Ab.Bc.C");
    assert_advance(5, "");
}

static void find_the_scope_stale(probe *self)
{
    assert_false(coir_scope_alive(scope) || coir_scope_destroy(scope));
    assert_false(coir_after(scope, 1, probe_tick, self).id);
    assert_error(COIR_ERROR_HANDLE, "stale");
}

static void a_scope_goes_stale_then_cancels_in_the_order_started(void **state)
{
    (void)state;
    probe a = {.letter = 'a', .on_cleanup = find_the_scope_stale}, b = {.letter = 'b', .on_call = destroy_scope},
          c = {.letter = 'c'};
    start_timer(&a, (coir_timer_desc){.interval = 9});
    start_update(&b, 0);
    start_update(&c, -1);
    assert_advance(10, "cbAC.B");
}

static void find_the_scheduler_stale(probe *self)
{
    find_the_scope_stale(self);
    assert_false(coir_scope_post(scope, probe_call, self, probe_cleanup));
    assert_false(coir_scope_create(scheduler).id || coir_scheduler_advance(scheduler, 1));
    assert_error(COIR_ERROR_STATE, "being destroyed");
    coir_scheduler_destroy(scheduler);
    assert_true(coir_scheduler_now(scheduler) == 0);
}

static void a_scheduler_goes_stale_then_cancels_in_the_order_started(void **state)
{
    (void)state;
    coir_scope scopes[] = {scope, coir_scope_create(scheduler)};
    probe probes[6] = {0};
    for (int i = 0; i < 6; i++) {
        scope = scopes[i % 2];
        probes[i] = (probe){.letter = (char)('a' + i), .on_cleanup = find_the_scheduler_stale};
        start_timer(&probes[i], (coir_timer_desc){.interval = 5 - i});
        if (i == 3) {
            probes[0].on_cleanup = NULL;
            cancel_self(&probes[0]);
        }
    }
    destroy_scheduler(NULL);
    assert_journal("A.BCDEF.");
}

static void a_scheduler_destroyed_in_its_advance_runs_only_cleanups(void **state)
{
    static const char *const journals[] = {"aBCDE.A", "abACDE.B", "abcABDE.C", "abcdABCE.D"};
    for (int phase = 0; phase < 4; phase++) {
        probe probes[] = {{.letter = 'a'}, {.letter = 'b'}, {.letter = 'c'}, {.letter = 'd'}, {.letter = 'e'}};
        probes[phase].on_call = destroy_scheduler;
        start_update(&probes[0], 0);
        start_timer(&probes[1], each_second);
        start_timer(&probes[2], (coir_timer_desc){0});
        start_post(&probes[3]);
        start_post(&probes[4]);
        assert_advance(1.5, journals[phase]);
        assert_int_equal(allocations_live(), 0);
        probe_set_up(state);
    }
}

static void a_cleanup_outside_an_advance_may_destroy_the_scheduler(void **state)
{
    for (int way = 0; way < 3; way++) {
        probe a = {.letter = 'a', .on_cleanup = destroy_scheduler}, b = {.letter = 'b'};
        start_timer(&a, each_second);
        start_update(&b, 0);
        assert_true(way == 0 ? coir_task_cancel(a.task) : (way == 1 ? coir_scope_destroy : coir_scope_cancel_all)(scope));
        assert_journal("AB.");
        assert_int_equal(allocations_live(), 0);
        probe_set_up(state);
    }
}

static void advance_a_second(probe *self)
{
    (void)self;
    assert_true(coir_scheduler_advance(scheduler, 1));
}

static void no_task_of_a_destroyed_scope_runs_if_a_cleanup_advances(void **state)
{
    (void)state;
    probe a = {.letter = 'a', .on_cleanup = advance_a_second}, b = {.letter = 'b'}, c = {.letter = 'c'};
    start_update(&a, 0);
    start_update(&b, 0);
    start_timer(&c, each_second);
    destroy_scope(NULL);
    assert_journal("ABC.");
}

static void assert_refused(coir_scope gone, coir_task task, const char *words)
{
    coir_error_clear();
    assert_false(coir_scope_alive(gone) || coir_task_alive(task));
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);

    assert_false(coir_scope_destroy(gone) || coir_scope_cancel_all(gone) || coir_scope_set_paused(gone, true) ||
                 coir_scope_paused(gone) || coir_each_frame(gone, probe_tick, NULL).id ||
                 coir_every(gone, 1, probe_tick, NULL).id || coir_scheduler_create_child(gone));
    assert_error(COIR_ERROR_HANDLE, words);
    assert_false(coir_task_cancel(task) || coir_task_set_paused(task, true) || coir_task_set_interval(task, 1));
    assert_true(coir_task_remaining(task) == 0 && coir_task_progress(task) == 0);
    assert_error(COIR_ERROR_HANDLE, words);
}

static void stale_handles_never_name_what_takes_their_place(void **state)
{
    assert_refused((coir_scope){0}, (coir_task){0}, "null");

    coir_scope first = scope;
    coir_task task = coir_every(first, 1, probe_tick, NULL);
    destroy_scope(NULL);
    scope = coir_scope_create(scheduler);
    assert_true(coir_every(scope, 1, probe_tick, NULL).id);
    assert_refused(first, task, "stale");

    destroy_scheduler(NULL);
    assert_refused(first, task, "stale");
    probe_set_up(state);
    assert_true(coir_every(scope, 1, probe_tick, NULL).id);
    assert_refused(first, task, "stale");
}

static void post_other(probe *self)
{
    start_post(self->other);
}

static void posts_run_in_order_and_ignore_pause(void **state)
{
    (void)state;
    probe a = {.letter = 'a'}, b = {.letter = 'b'};
    assert_true(coir_scope_set_paused(scope, true));
    start_post(&a);
    assert_true(coir_scope_post(scope, probe_call, &b, NULL));
    start_post(&a);
    assert_advance(0, "aAbaA");
}

static void only_a_post_made_while_posts_run_waits(void **state)
{
    (void)state;
    probe c = {.letter = 'c'};
    probe b = {.letter = 'b', .on_call = post_other, .other = &c};
    probe a = {.letter = 'a', .on_call = post_other, .other = &b};
    start_timer(&a, (coir_timer_desc){.count = 1});
    assert_advance(1, "aAbB");
    assert_advance(1, "cC");
}

static void a_post_whose_scope_has_ended_is_only_cleaned_up(void **state)
{
    (void)state;
    probe a = {.letter = 'a', .on_call = destroy_scope}, b = {.letter = 'b'};
    start_post(&a);
    start_post(&b);
    assert_advance(1, "a.AB");

    start_post(&b);
    assert_true(coir_scope_create(scheduler).id);
    assert_advance(1, "B");
}

static void once_the_scheduler_is_gone_a_post_is_refused(void **state)
{
    (void)state;
    probe a = {.letter = 'a'};
    start_post(&a);
    destroy_scheduler(NULL);
    assert_false(coir_scope_post(scope, probe_call, &a, probe_cleanup));
    assert_error(COIR_ERROR_HANDLE, "stale");
    assert_false(coir_scope_post((coir_scope){0}, probe_call, &a, probe_cleanup));
    assert_journal("A.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROBE_TEST(cancelling_works_at_once_and_cleans_up_before_it_returns),
        PROBE_TEST(a_running_task_is_cleaned_up_right_after_its_callback),
        PROBE_TEST(a_scope_goes_stale_then_cancels_in_the_order_started),
        PROBE_TEST(a_scheduler_goes_stale_then_cancels_in_the_order_started),
        PROBE_TEST(a_scheduler_destroyed_in_its_advance_runs_only_cleanups),
        PROBE_TEST(a_cleanup_outside_an_advance_may_destroy_the_scheduler),
        PROBE_TEST(no_task_of_a_destroyed_scope_runs_if_a_cleanup_advances),
        PROBE_TEST(stale_handles_never_name_what_takes_their_place),
        PROBE_TEST(posts_run_in_order_and_ignore_pause),
        PROBE_TEST(only_a_post_made_while_posts_run_waits),
        PROBE_TEST(a_post_whose_scope_has_ended_is_only_cleaned_up),
        PROBE_TEST(once_the_scheduler_is_gone_a_post_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
