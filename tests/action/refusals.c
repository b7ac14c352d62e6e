/* Bad values, stale handles, limits and running out of memory. */
#include "rig.h"

#include <math.h>

#define assert_refused(call, code, words) (assert_false(call), assert_error(code, words))

static float same(void *user, float progress)
{
    (void)user;
    return progress;
}

static void a_bad_value_is_refused_and_changes_nothing(void **state)
{
    (void)state;
    int calls = 0;
    coir_vec2 good = {1, 1};
    coir_ease ease = COIR_EASE_LINEAR;
    coir_action action = coir_action_create(rig.node);
    for (int i = 0; i < 2; i++) {
        float wild = i ? NAN : INFINITY;
        coir_vec2 bad = {0, wild};
        bool taken[] = {
            coir_action_wait(action, (double)wild),
            coir_action_move_to(action, 1, bad, ease),
            coir_action_move_by(action, 1, bad, ease),
            coir_action_rotate_to(action, 1, wild, ease),
            coir_action_rotate_by(action, 1, wild, ease),
            coir_action_scale_to(action, 1, bad, ease),
            coir_action_scale_by(action, 1, bad, ease),
            coir_action_skew_to(action, 1, bad, ease),
            coir_action_skew_by(action, 1, bad, ease),
            coir_action_fade_to(action, 1, wild, ease),
            coir_action_fade_by(action, 1, wild, ease),
            coir_action_jump_to(action, 1, bad, 1, 1),
            coir_action_jump_by(action, 1, good, wild, 1),
            coir_action_bezier_to(action, 1, good, bad, good, ease),
            coir_action_spline_by(action, 1, (coir_vec2[]){bad, good}, 2, ease),
            coir_action_spline_to(action, (double)wild, &good, 1, ease),
            coir_action_tween(action, &(coir_tween_desc){store_value, &calls, 1, wild, 1, ease, count_call}),
            coir_action_set_speed(action, (double)wild),
        };
        assert_memory_equal(taken, (bool[COUNT(taken)]){0}, sizeof taken);
    }

    assert_refused(coir_action_wait(action, -1), COIR_ERROR_ARGUMENT, "duration");
    assert_refused(coir_action_move_by(action, 1, good, (coir_ease)256), COIR_ERROR_ARGUMENT, "ease");
    assert_refused(coir_action_skew_to(action, 1, (coir_vec2){0, 270}, ease), COIR_ERROR_ARGUMENT, "right angle");
    assert_refused(coir_action_jump_by(action, 1, good, 1, 0), COIR_ERROR_ARGUMENT, "hops");
    assert_refused(coir_action_blink(action, 1, 0), COIR_ERROR_ARGUMENT, "blinks");
    assert_refused(coir_action_spline_to(action, 1, &good, 4097, ease), COIR_ERROR_ARGUMENT, "number of points");
    assert_refused(coir_action_spline_to(action, 1, NULL, 1, ease), COIR_ERROR_ARGUMENT, "null");
    assert_refused(coir_action_call(action, NULL, &calls, count_call), COIR_ERROR_ARGUMENT, "null");
    assert_refused(coir_action_tween(action, NULL), COIR_ERROR_ARGUMENT, "null");
    assert_refused(coir_action_curve(action, NULL, &calls, count_call), COIR_ERROR_ARGUMENT, "null");
    assert_refused(coir_action_repeat(action, 0), COIR_ERROR_ARGUMENT, "count");
    assert_refused(coir_action_set_speed(action, -1), COIR_ERROR_ARGUMENT, "speed");

    append_note(action, 'a');
    advance(0);
    assert_string_equal(rig.trail, "a");
    assert_int_equal(calls, 0);
}

static void calls_out_of_place_are_refused(void **state)
{
    (void)state;
    coir_action action = coir_action_create(rig.node);
    assert_refused(coir_action_with(action), COIR_ERROR_STATE, "no step");
    assert_refused(coir_action_end(action), COIR_ERROR_STATE, "no open group");
    assert_refused(coir_action_curve(action, same, NULL, NULL), COIR_ERROR_STATE, "curve");

    coir_action_fade_to(action, 1, 0, COIR_EASE_LINEAR);
    advance(0.5);
    assert_refused(coir_action_curve(action, same, NULL, NULL), COIR_ERROR_STATE, "under way");
    coir_action_fade_to(action, 1, 1, COIR_EASE_LINEAR);
    assert_true(coir_action_curve(action, same, NULL, NULL));
    assert_refused(coir_action_curve(action, same, NULL, NULL), COIR_ERROR_STATE, "curve");
}

static void repeating_for_ever_what_takes_no_time_is_refused(void **state)
{
    (void)state;
    coir_action action = coir_action_create(rig.node);
    coir_action_move_by(action, 0, (coir_vec2){1, 0}, COIR_EASE_LINEAR);
    assert_refused(coir_action_repeat(action, COIR_FOREVER), COIR_ERROR_STATE, "no time");

    coir_action_wait(action, 1);
    coir_action_begin(action);
    append_note(action, 'a');
    coir_action_end(action);
    assert_refused(coir_action_repeat(action, COIR_FOREVER), COIR_ERROR_STATE, "no time");
    advance(5);
    assert_string_equal(rig.trail, "a");
}

static void an_action_that_takes_too_many_steps_at_once_is_cancelled(void **state)
{
    (void)state;
    coir_action action = coir_action_create(rig.node);
    coir_action_begin(action);
    coir_action_wait(action, 0);
    coir_action_end(action);
    coir_action_repeat(action, INT32_MAX);
    coir_action_repeat(action, INT32_MAX);
    advance(0);
    assert_error(COIR_ERROR_LIMIT, "in no time");
    assert_false(coir_action_alive(action));
}

static void do_nothing(void *user)
{
    (void)user;
}

static void breed_by_call(void *seconds)
{
    rig.calls++;
    coir_action action = coir_action_create(rig.node);
    if (action.id) {
        coir_action_wait(action, *(double *)seconds);
        coir_action_call(action, breed_by_call, seconds, NULL);
    }
}

static void breed_by_cleanup(void *user)
{
    rig.calls++;
    coir_action_call(coir_action_create(rig.node), do_nothing, user, breed_by_cleanup);
}

static void actions_may_create_each_other_without_end_only_if_time_passes(void **state)
{
    (void)state;
    breed_by_call(&(double){0});
    advance(1);
    assert_error(COIR_ERROR_LIMIT, "no time passing");
    assert_int_equal(rig.calls, 1001);

    rig.calls = 0;
    breed_by_cleanup(NULL);
    advance(1);
    assert_int_equal(rig.calls, 1001);

    rig.calls = 0;
    breed_by_call(&(double){0.001});
    advance(5);
    assert_int_equal(rig.calls, 5001);
}

static void nesting_and_length_have_limits(void **state)
{
    (void)state;
    int calls = 0;
    coir_action action = coir_action_create(rig.node);
    for (int i = 0; i < 16; i++) {
        assert_true(coir_action_begin(action));
    }
    assert_refused(coir_action_begin(action), COIR_ERROR_LIMIT, "16 deep");

    while (coir_action_call(action, count_call, &calls, NULL)) {
    }
    assert_error(COIR_ERROR_LIMIT, "65535 steps");
    advance(0);
    assert_int_equal(calls, 65535 - 16);
}

static void assert_stale(coir_action action)
{
    int calls = 0;
    coir_error_clear();
    assert_false(coir_action_alive(action));
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);

    assert_refused(coir_action_cancel(action), COIR_ERROR_HANDLE, "action");
    assert_refused(coir_action_set_paused(action, true), COIR_ERROR_HANDLE, "action");
    assert_refused(coir_action_paused(action), COIR_ERROR_HANDLE, "action");
    assert_refused(coir_action_set_speed(action, 1), COIR_ERROR_HANDLE, "action");
    assert_refused(coir_action_speed(action) != 0, COIR_ERROR_HANDLE, "action");
    assert_refused(coir_action_with(action), COIR_ERROR_HANDLE, "action");
    assert_refused(coir_action_begin(action), COIR_ERROR_HANDLE, "action");
    assert_refused(coir_action_end(action), COIR_ERROR_HANDLE, "action");
    assert_refused(coir_action_repeat(action, 2), COIR_ERROR_HANDLE, "action");
    assert_refused(coir_action_curve(action, same, &calls, count_call), COIR_ERROR_HANDLE, "action");
    assert_refused(coir_action_call(action, count_call, &calls, count_call), COIR_ERROR_HANDLE, "action");
    assert_refused(coir_action_spline_by(action, 1, &(coir_vec2){0, 0}, 1, COIR_EASE_LINEAR), COIR_ERROR_HANDLE, "action");
    assert_int_equal(calls, 0);
}

static void null_and_stale_handles_are_refused(void **state)
{
    (void)state;
    assert_stale((coir_action){0});
    assert_stale((coir_action){rig.node.id});

    coir_action cancelled = coir_action_create(rig.node);
    coir_action_cancel(cancelled);
    coir_action bereaved = coir_action_create(rig.node);
    assert_stale(cancelled);

    coir_node_destroy(rig.node);
    assert_stale(bereaved);
    assert_refused(coir_action_create(rig.node).id, COIR_ERROR_HANDLE, "node");
    assert_refused(coir_action_cancel_all(rig.node), COIR_ERROR_HANDLE, "node");

    coir_action orphan = coir_action_create(rig.scene);
    rig_close();
    rig_open();
    assert_true(coir_action_create(rig.node).id);
    assert_stale(orphan);
}

/* A failure changes nothing, so the same call can be made again. */
#define assert_in_two_tries(call) assert_true((call) || (coir_error_code() == COIR_ERROR_MEMORY && (call)))

static void build_with_retries(int *calls)
{
    coir_action action;
    assert_in_two_tries((action = coir_action_create(rig.node)).id);
    assert_in_two_tries(coir_action_begin(action));
    assert_in_two_tries(coir_action_move_by(action, 0.5, (coir_vec2){1, 0}, COIR_EASE_LINEAR));
    assert_in_two_tries(coir_action_curve(action, same, calls, count_call));
    assert_true(coir_action_with(action));
    assert_in_two_tries(coir_action_spline_by(action, 0.5, (coir_vec2[]){{4, 4}, {0, 1}}, 2, COIR_EASE_LINEAR));
    assert_true(coir_action_end(action) && coir_action_repeat(action, 2));
    assert_in_two_tries(coir_action_call(action, count_call, calls, count_call));
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    for (long granted = 0, failed = true; failed; granted++) {
        int calls = 0;
        rig_open();
        allocation_fail_after(granted);
        for (int i = 0; i < 10; i++) {
            build_with_retries(&calls);
        }
        failed = allocation_failed();
        allocation_fail_after(-1);

        play(1, 10);
        assert_position(20, 20, 0);
        assert_int_equal(calls, 30);
        rig_close();
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_bad_value_is_refused_and_changes_nothing),
        RIG_TEST(calls_out_of_place_are_refused),
        RIG_TEST(repeating_for_ever_what_takes_no_time_is_refused),
        RIG_TEST(an_action_that_takes_too_many_steps_at_once_is_cancelled),
        RIG_TEST(actions_may_create_each_other_without_end_only_if_time_passes),
        RIG_TEST(nesting_and_length_have_limits),
        RIG_TEST(null_and_stale_handles_are_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
