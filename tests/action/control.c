/* Pausing, holding, cancelling and changing speed. */
#include "rig.h"

static coir_action action;

/* 100 to the right, as a `_to` step, and 100 degrees, as a `_by` step, in one second. */
static void start_action(void)
{
    action = coir_action_create(rig.node);
    coir_action_move_to(action, 1, (coir_vec2){100, 0}, COIR_EASE_LINEAR);
    coir_action_with(action);
    coir_action_rotate_by(action, 1, 100, COIR_EASE_LINEAR);
    append_note(action, 'a');
}

#define assert_progress(percent)                                                                                           \
    (assert_position(percent, 0, 1e-4), assert_near(coir_node_rotation(rig.node), percent, 1e-4))

enum {
    PAUSE_ACTION,
    PAUSE_NODE,
    PAUSE_SCENE,
    PAUSE_SCOPE,
    DETACH,
    CANCEL,
    CANCEL_ALL,
    WAYS_TO_STOP
};

static int way;

static void set_stopped(bool stopped)
{
    switch (way) {
    case PAUSE_ACTION:
        assert_true(coir_action_set_paused(action, stopped));
        break;
    case PAUSE_NODE:
    case PAUSE_SCENE:
        assert_true(coir_node_set_paused(way == PAUSE_NODE ? rig.node : rig.scene, stopped));
        break;
    case PAUSE_SCOPE:
        assert_true(coir_scope_set_paused(coir_node_scope(rig.node), stopped));
        break;
    case DETACH:
        assert_true(stopped ? coir_node_detach(rig.node) : coir_node_set_parent(rig.node, rig.scene));
        break;
    default:
        assert_true(!stopped || (way == CANCEL ? coir_action_cancel(action) : coir_action_cancel_all(rig.node)));
    }
}

static void stop(void *and_place, float dt)
{
    (void)dt;
    set_stopped(true);
    if (and_place) {
        coir_node_set_position(rig.node, (coir_vec2){-5, 0});
        coir_node_set_rotation(rig.node, -5);
    }
}

static void stop_and_go_on(int rate)
{
    start_action();
    coir_after(coir_node_scope(rig.scene), 0.37, stop, NULL);
    play(2, rate);
    assert_progress(37);

    set_stopped(false);
    advance(0.13);
    assert_progress(way < CANCEL ? 50 : 37);
    advance(1);
    assert_near(rig.times[0], way < CANCEL ? 2.63 : 0, 0);
}

static void a_stopped_action_leaves_the_node_as_at_that_moment(void **state)
{
    (void)state;
    for (way = 0; way < WAYS_TO_STOP; way++) {
        at_every_rate(stop_and_go_on);
    }
}

static void stop_and_place(int rate)
{
    start_action();
    coir_after(coir_node_scope(rig.scene), 0.37, stop, &way);
    play(1, rate);
    assert_progress(-5);

    coir_node_set_position(rig.node, (coir_vec2){8, 0});
    coir_node_set_rotation(rig.node, 8);
    play(1, rate);
    assert_progress(8);
}

static void a_stopped_action_does_not_overwrite_the_node(void **state)
{
    (void)state;
    for (way = 0; way < WAYS_TO_STOP; way++) {
        at_every_rate(stop_and_place);
    }
}

static void place_and_cancel(void *user, float dt)
{
    (void)user, (void)dt;
    coir_node_set_position(rig.node, (coir_vec2){-5, 0});
    coir_action_cancel(action);
}

static void cancelling_keeps_a_value_that_the_game_has_just_set(void **state)
{
    (void)state;
    start_action();
    coir_after(coir_node_scope(rig.scene), 0.25, place_and_cancel, NULL);
    advance(1);
    assert_position(-5, 0, 0);
    assert_near(coir_node_rotation(rig.node), 25, 0);
}

static void pause_action(void *user)
{
    (void)user;
    coir_action_set_paused(action, true);
}

static void a_pause_between_two_calls_holds_back_the_second(void **state)
{
    (void)state;
    action = coir_action_create(rig.node);
    append_note(action, 'a');
    coir_action_call(action, pause_action, NULL, NULL);
    coir_action_with(action);
    append_note(action, 'b');
    advance(1);
    assert_string_equal(rig.trail, "a");
    assert_true(coir_action_paused(action));

    coir_action_set_paused(action, false);
    advance(1);
    assert_string_equal(rig.trail, "ab");
    assert_near(rig.times[1], 1, 0);
}

static void an_action_waits_for_its_scene_to_run(void **state)
{
    (void)state;
    coir_node scene = coir_scene_create(rig.director);
    rig.node = coir_node_create(scene);
    start_action();
    advance(5);
    coir_director_push(rig.director, scene, NULL);
    advance(5);
    advance(0.5);
    assert_progress(50);
    assert_false(coir_action_paused(action));
}

static void an_action_keeps_the_clock_of_its_layer(void **state)
{
    (void)state;
    coir_node slow = coir_layer_create(rig.scene, COIR_CLOCK_OWN);
    coir_node menu = coir_layer_create(rig.scene, COIR_CLOCK_UI);
    coir_scheduler_set_time_scale(coir_node_scheduler(slow), 0.5);
    coir_action_rotate_by(coir_action_create(slow), 1, 100, COIR_EASE_LINEAR);
    coir_action_rotate_by(coir_action_create(menu), 1, 100, COIR_EASE_LINEAR);
    advance(0.5);
    coir_director_set_paused(rig.director, true);
    advance(0.25);
    assert_near(coir_node_rotation(slow), 25, 0);
    assert_near(coir_node_rotation(menu), 75, 0);
}

static void restart(void *user)
{
    (void)user;
    start_action();
}

static void cancelling_all_keeps_timers_and_what_cleanups_start(void **state)
{
    (void)state;
    coir_task timer = coir_after(coir_node_scope(rig.node), 9, place_and_cancel, NULL);
    coir_action first = coir_action_create(rig.node);
    coir_action second = coir_action_create(rig.node);
    coir_action elsewhere = coir_action_create(rig.scene);
    coir_action_call(first, restart, NULL, restart);

    assert_true(coir_action_cancel_all(rig.node));
    assert_false(coir_action_alive(first) || coir_action_alive(second));
    assert_true(coir_action_alive(action) && coir_action_alive(elsewhere) && coir_task_alive(timer));
}

static void set_speed(void *speed, float dt)
{
    (void)dt;
    assert_true(coir_action_set_speed(action, *(double *)speed));
}

static void change_speed(int rate)
{
    start_action();
    coir_scope scope = coir_node_scope(rig.node);
    coir_after(scope, 0.1, set_speed, &(double){3});
    coir_after(scope, 0.2, set_speed, &(double){0});
    coir_after(scope, 1.5, set_speed, &(double){0.3});
    play(1, rate);
    assert_progress(40);
    play(3, rate);
    assert_near(rig.times[0], 3.5, 0);
}

static void a_change_of_speed_applies_from_its_moment(void **state)
{
    (void)state;
    at_every_rate(change_speed);
}

static void an_awkward_speed_does_not_drift(void **state)
{
    (void)state;
    action = coir_action_create(rig.node);
    coir_action_set_speed(action, 0.7);
    coir_action_begin(action);
    coir_action_wait(action, 10 * TICK);
    coir_action_end(action);
    coir_action_repeat(action, 7 * 72000);
    append_note(action, 'a');
    advance(11);
    assert_near(rig.times[0], 10, 0);
}

static void changing_speed_in_every_frame_does_not_drift(void **state)
{
    (void)state;
    action = coir_action_create(rig.node);
    coir_action_wait(action, 100);
    append_note(action, 'a');
    for (int i = 0; i < 6010; i++) {
        coir_action_set_speed(action, i % 2 ? 2 - 0.123456789 : 0.123456789);
        advance(1.0 / 60);
    }
    assert_near(rig.times[0], 100, 0);
}

static void a_very_slow_action_outlasts_the_longest_wait(void **state)
{
    (void)state;
    double century = 100 * 365.25 * 86400;
    action = coir_action_create(rig.node);
    coir_action_set_speed(action, 0.125);
    coir_action_wait(action, century);
    append_note(action, 'a');
    for (int i = 0; i < 9; i++) {
        advance(century);
    }
    assert_near(rig.times[0], 8 * century, 0);
}

static void the_highest_speed_passes_one_deadline_in_a_tick(void **state)
{
    (void)state;
    int runs = 0;
    action = coir_action_create(rig.node);
    coir_action_wait(action, 0.01);
    coir_action_call(action, count_call, &runs, NULL);
    coir_action_repeat(action, COIR_FOREVER);
    coir_action_set_speed(action, 1e6);
    advance(0.1);
    assert_int_equal(runs, 72000);

    coir_action_set_speed(action, 1);
    advance(0.105);
    assert_int_equal(runs, 72011);
}

static void appear_later(void *user, coir_node node)
{
    (void)user;
    coir_action entrance = coir_action_create(node);
    coir_action_hide(entrance);
    coir_action_wait(entrance, 1);
    coir_action_with(entrance);
    coir_action_rotate_to(entrance, 0, 90, COIR_EASE_LINEAR);
    coir_action_show(entrance);
}

static void first_values_are_set_before_the_node_is_drawn(void **state)
{
    (void)state;
    const coir_transition_desc fade = {.kind = COIR_TRANSITION_FADE, .seconds = 1};
    for (int transition = 0; transition < 2; transition++) {
        coir_node scene = coir_scene_create(rig.director), node = coir_node_create(scene);
        coir_node_set_hooks(node, appear_later, NULL);
        coir_director_push(rig.director, scene, transition ? &fade : NULL);
        advance(0.25);
        assert_true(coir_node_running(node) && !coir_node_visible(node));
        assert_near(coir_node_rotation(node), 90, 0);
        advance(3);
        assert_true(coir_node_visible(node));
    }

    coir_action entrance = coir_action_create(coir_director_scene(rig.director));
    coir_action_hide(entrance);
    coir_action_set_paused(entrance, true);
    advance(1);
    assert_true(coir_node_visible(coir_director_scene(rig.director)));
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stopped_action_leaves_the_node_as_at_that_moment),
        cmocka_unit_test(a_stopped_action_does_not_overwrite_the_node),
        RIG_TEST(cancelling_keeps_a_value_that_the_game_has_just_set),
        RIG_TEST(a_pause_between_two_calls_holds_back_the_second),
        RIG_TEST(an_action_waits_for_its_scene_to_run),
        RIG_TEST(an_action_keeps_the_clock_of_its_layer),
        RIG_TEST(cancelling_all_keeps_timers_and_what_cleanups_start),
        cmocka_unit_test(a_change_of_speed_applies_from_its_moment),
        RIG_TEST(an_awkward_speed_does_not_drift),
        RIG_TEST(changing_speed_in_every_frame_does_not_drift),
        RIG_TEST(a_very_slow_action_outlasts_the_longest_wait),
        RIG_TEST(the_highest_speed_passes_one_deadline_in_a_tick),
        RIG_TEST(first_values_are_set_before_the_node_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
