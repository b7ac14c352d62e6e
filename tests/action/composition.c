/* When steps happen: in sequence, together, in groups and repeated. */
#include "rig.h"

static void building_runs_nothing_and_loses_no_time(void **state)
{
    (void)state;
    advance(1);
    coir_action action = coir_action_create(rig.node);
    append_note(action, 'a');
    coir_action_move_by(action, 1, (coir_vec2){100, 0}, COIR_EASE_LINEAR);
    assert_int_equal(rig.calls, 0);

    advance(0.25);
    assert_near(rig.times[0], 1, 0);
    assert_position(25, 0, 0);
}

static void start_moving(void *user, float dt)
{
    (void)user, (void)dt;
    coir_action_move_by(coir_action_create(rig.node), 1, (coir_vec2){100, 0}, COIR_EASE_LINEAR);
}

static void an_action_made_by_a_timer_runs_from_its_deadline(void **state)
{
    (void)state;
    coir_after(coir_node_scope(rig.node), 0.25, start_moving, NULL);
    advance(1);
    assert_position(75, 0, 0);
}

static void an_empty_or_finished_action_goes_stale(void **state)
{
    (void)state;
    coir_action empty = coir_action_create(rig.node);
    coir_action brief = coir_action_create(rig.node);
    coir_action_wait(brief, 1);
    assert_true(coir_action_alive(empty));
    advance(1 - TICK);
    assert_false(coir_action_alive(empty));
    assert_true(coir_action_alive(brief));
    advance(TICK);
    assert_false(coir_action_alive(brief));
}

static void calls_fire_in_order_with_timers_and_ties_go_to_the_older(void **state)
{
    (void)state;
    note_after(0.5, 'b');
    coir_action action = coir_action_create(rig.node);
    note_after(0.5, 'd');
    note_after(0.6, 'e');
    coir_action_wait(action, 0.2);
    append_note(action, 'a');
    coir_action_wait(action, 0.3);
    append_note(action, 'c');
    coir_action_wait(action, 0.2);
    append_note(action, 'f');
    advance(10);
    assert_string_equal(rig.trail, "abcdef");
    assert_near(rig.times[5], 0.7, 0);
}

static void what_follows_steps_together_waits_for_the_longest(void **state)
{
    (void)state;
    coir_action action = coir_action_create(rig.node);
    coir_action_move_by(action, 1, (coir_vec2){100, 0}, COIR_EASE_LINEAR);
    coir_action_with(action);
    coir_action_move_by(action, 2, (coir_vec2){0, 100}, COIR_EASE_LINEAR);
    coir_action_with(action);
    append_note(action, 'a');
    append_note(action, 'b');
    advance(0.5);
    assert_position(50, 25, 0);
    advance(5);
    assert_string_equal(rig.trail, "ab");
    assert_near(rig.times[0], 0, 0);
    assert_near(rig.times[1], 2, 0);
}

static void append_beats(coir_action action, double seconds, char letter, int count)
{
    assert_true(coir_action_begin(action));
    coir_action_wait(action, seconds);
    append_note(action, letter);
    assert_true(coir_action_end(action));
    assert_true(coir_action_repeat(action, count));
}

static void repeat_counts_the_group_just_closed_or_else_the_whole(void **state)
{
    (void)state;
    coir_action action = coir_action_create(rig.node);
    append_note(action, '(');
    append_beats(action, 0.2, 'a', 3);
    coir_action_with(action);
    append_beats(action, 0.3, 'b', 3);
    coir_action_repeat(action, 2);
    append_note(action, ')');
    advance(10);
    assert_string_equal(rig.trail, "(abaabb)(abaabb)");
    assert_near(rig.times[15], 1.8, 0);
}

static void count_runs(int rate)
{
    int timed = 0;
    int instant = 0;
    coir_action action = coir_action_create(rig.node);
    coir_action_begin(action);
    coir_action_begin(action);
    coir_action_call(action, count_call, &instant, NULL);
    coir_action_end(action);
    coir_action_repeat(action, 7);
    coir_action_wait(action, 0.001);
    coir_action_call(action, count_call, &timed, NULL);
    coir_action_end(action);
    coir_action_repeat(action, 999);
    play(2, rate);
    assert_int_equal(timed, 999);
    assert_int_equal(instant, 7 * 999);
}

static void a_group_runs_exactly_its_count_however_long_the_frame(void **state)
{
    (void)state;
    at_every_rate(count_runs);
}

static void steps_appended_under_way_come_last(void **state)
{
    (void)state;
    coir_action action = coir_action_create(rig.node);
    coir_action_wait(action, 1);
    advance(0.5);
    append_note(action, 'a');
    advance(5);
    assert_near(rig.times[0], 1, 0);
}

static void extend(void *action)
{
    coir_action_wait(*(coir_action *)action, 1);
    append_note(*(coir_action *)action, 'a');
}

static void an_action_can_be_extended_by_its_last_call(void **state)
{
    (void)state;
    coir_action action = coir_action_create(rig.node);
    coir_action_call(action, extend, &action, NULL);
    advance(5);
    assert_near(rig.times[0], 1, 0);
}

static void a_step_that_joins_one_under_way_begins_at_once(void **state)
{
    (void)state;
    coir_action action = coir_action_create(rig.node);
    coir_action_set_speed(action, 2);
    coir_action_move_by(action, 4, (coir_vec2){100, 0}, COIR_EASE_LINEAR);
    advance(0.5);
    coir_action_with(action);
    coir_action_move_by(action, 4, (coir_vec2){0, 100}, COIR_EASE_LINEAR);
    append_note(action, 'a');
    advance(0.5);
    assert_position(50, 25, 0);
    advance(5);
    assert_near(rig.times[0], 2.5, 0);
}

static void a_group_left_open_is_closed_at_its_turn(void **state)
{
    (void)state;
    coir_action action = coir_action_create(rig.node);
    coir_action_wait(action, 1);
    coir_action_begin(action);
    coir_action_begin(action);
    advance(0.5);
    coir_action_wait(action, 1);
    advance(1);
    assert_false(coir_action_end(action));
    assert_error(COIR_ERROR_STATE, "no open group");
    append_note(action, 'a');
    advance(1);
    assert_near(rig.times[0], 2, 0);
}

static void check_beat(void *beats, float dt)
{
    (void)dt;
    static const float course[] = {300, 500, 500, 200, 100};
    assert_position(course[(*(int *)beats)++ % 5], 270, 0);
}

static void a_patrol_keeps_its_course_for_ten_minutes(void **state)
{
    (void)state;
    static const int rates[] = {30, 60, 144, 240};
    for (size_t i = 0; i < COUNT(rates); i++) {
        int beats = 0;
        rig.node = coir_node_create(rig.scene);
        coir_node_set_position(rig.node, (coir_vec2){100, 270});
        coir_every(coir_node_scope(rig.node), 0.5, check_beat, &beats);

        coir_action patrol = coir_action_create(rig.node);
        coir_action_move_by(patrol, 1.0, (coir_vec2){400, 0}, COIR_EASE_LINEAR);
        coir_action_wait(patrol, 0.5);
        coir_action_move_to(patrol, 1.0, (coir_vec2){100, 270}, COIR_EASE_OUT_QUAD);
        coir_action_repeat(patrol, COIR_FOREVER);
        play(600, rates[i]);
        assert_int_equal(beats, 1200);
        coir_node_destroy(rig.node);
    }
}

static void start_short_actions(void *user, float dt)
{
    (void)user, (void)dt;
    coir_action action = coir_action_create(rig.node);
    coir_action_move_by(action, 0.3, (coir_vec2){1, 0}, COIR_EASE_OUT_QUAD);
    coir_action_with(action);
    coir_action_spline_by(action, 0.2, (coir_vec2[]){{5, 5}, {9, 0}, {0, 1}}, 3, COIR_EASE_LINEAR);
    coir_action_blink(action, 0.1, 2);
}

static void short_actions_allocate_nothing_once_warm(void **state)
{
    (void)state;
    coir_task starter = coir_every(coir_node_scope(rig.node), 0.01, start_short_actions, NULL);
    play(2, 60);
    long made = allocations_made();
    play(20, 60);
    assert_int_equal(allocations_made(), made);

    coir_task_cancel(starter);
    play(1, 60);
    assert_position(2200, 2200, 0);
    assert_true(coir_node_visible(rig.node));
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        RIG_TEST(building_runs_nothing_and_loses_no_time),
        RIG_TEST(an_action_made_by_a_timer_runs_from_its_deadline),
        RIG_TEST(an_empty_or_finished_action_goes_stale),
        RIG_TEST(calls_fire_in_order_with_timers_and_ties_go_to_the_older),
        RIG_TEST(what_follows_steps_together_waits_for_the_longest),
        RIG_TEST(repeat_counts_the_group_just_closed_or_else_the_whole),
        cmocka_unit_test(a_group_runs_exactly_its_count_however_long_the_frame),
        RIG_TEST(steps_appended_under_way_come_last),
        RIG_TEST(an_action_can_be_extended_by_its_last_call),
        RIG_TEST(a_step_that_joins_one_under_way_begins_at_once),
        RIG_TEST(a_group_left_open_is_closed_at_its_turn),
        RIG_TEST(a_patrol_keeps_its_course_for_ten_minutes),
        RIG_TEST(short_actions_allocate_nothing_once_warm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
