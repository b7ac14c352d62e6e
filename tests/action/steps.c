/* What each kind of step does to its node. */
#include "rig.h"

static void assert_all_values(float position, float rotation, float scale, float skew, float opacity, int red)
{
    assert_position(position, -position, 0);
    assert_near(coir_node_rotation(rig.node), rotation, 0);
    assert_near(coir_node_scale(rig.node).y, scale, 0);
    assert_near(coir_node_skew(rig.node).x, skew, 0);
    assert_near(coir_node_opacity(rig.node), opacity, 0);
    assert_memory_equal(&((coir_color[]){coir_node_color(rig.node)}), &((coir_color){(uint8_t)red, 100, 100, 77}), 4);
}

static void set_all_values(void)
{
    coir_node_set_position(rig.node, (coir_vec2){10, -10});
    coir_node_set_rotation(rig.node, 10);
    coir_node_set_scale(rig.node, (coir_vec2){2, 2});
    coir_node_set_skew(rig.node, (coir_vec2){10, 0});
    coir_node_set_color(rig.node, (coir_color){100, 100, 100, 77});
}

static void to_steps_go_from_each_value_to_their_own(void **state)
{
    (void)state;
    set_all_values();
    coir_action_move_to(coir_action_create(rig.node), 1, (coir_vec2){30, -30}, COIR_EASE_LINEAR);
    coir_action_rotate_to(coir_action_create(rig.node), 1, 50, COIR_EASE_IN_QUAD);
    coir_action_scale_to(coir_action_create(rig.node), 1, (coir_vec2){2, 4}, COIR_EASE_LINEAR);
    coir_action_skew_to(coir_action_create(rig.node), 1, (coir_vec2){30, 0}, COIR_EASE_LINEAR);
    coir_action_fade_to(coir_action_create(rig.node), 1, -5, COIR_EASE_LINEAR);
    coir_action_tint_to(coir_action_create(rig.node), 1, (coir_color){200, 100, 100, 0}, COIR_EASE_LINEAR);
    advance(0.5);
    assert_all_values(20, 20, 3, 20, 0.5F, 150);
    advance(0.7);
    assert_all_values(30, 50, 4, 30, 0, 200);
}

static void by_steps_add_to_each_value(void **state)
{
    (void)state;
    set_all_values();
    coir_action_move_by(coir_action_create(rig.node), 1, (coir_vec2){30, -30}, COIR_EASE_LINEAR);
    coir_action_rotate_by(coir_action_create(rig.node), 1, 720, COIR_EASE_OUT_QUAD);
    coir_action_scale_by(coir_action_create(rig.node), 1, (coir_vec2){0, 0.5F}, COIR_EASE_LINEAR);
    coir_action_skew_by(coir_action_create(rig.node), 1, (coir_vec2){30, 0}, COIR_EASE_LINEAR);
    coir_action_fade_by(coir_action_create(rig.node), 1, -0.5F, COIR_EASE_LINEAR);
    coir_action_tint_by(coir_action_create(rig.node), 1, -50, 0, 0, COIR_EASE_LINEAR);
    play(0.5, 240);
    assert_all_values(25, 550, 2.25F, 25, 0.75F, 75);
    play(0.7, 240);
    assert_all_values(40, 730, 2.5F, 40, 0.5F, 50);
}

static void a_step_takes_its_start_when_it_begins(void **state)
{
    (void)state;
    coir_action action = coir_action_create(rig.node);
    coir_action_wait(action, 1);
    coir_action_move_to(action, 1, (coir_vec2){100, 0}, COIR_EASE_LINEAR);
    advance(0.5);
    coir_node_set_position(rig.node, (coir_vec2){60, 0});
    advance(1);
    assert_position(80, 0, 0);
}

static void land_exactly(int rate)
{
    coir_node_set_position(rig.node, (coir_vec2){1e7F, -3.3F});
    coir_action_move_to(coir_action_create(rig.node), 0.77, (coir_vec2){0.1F, 1e-9F}, COIR_EASE_OUT_ELASTIC);
    play(1, rate);
    assert_position(0.1F, 1e-9F, 0);
}

static void to_steps_land_exactly(void **state)
{
    (void)state;
    at_every_rate(land_exactly);
}

static void combine(int rate)
{
    coir_node_set_position(rig.node, (coir_vec2){0, 5});
    coir_action_move_by(coir_action_create(rig.node), 1.3, (coir_vec2){1000.1F, 0}, COIR_EASE_IN_QUINT);
    coir_action_move_by(coir_action_create(rig.node), 2.9, (coir_vec2){-1000.1F, 7}, COIR_EASE_IN_OUT_ELASTIC);
    coir_action_jump_by(coir_action_create(rig.node), 2.1, (coir_vec2){0, 0}, 33.3F, 5);
    play(3, rate);
    assert_position(0, 12, 0);
}

static void by_steps_at_once_combine_to_the_exact_total(void **state)
{
    (void)state;
    at_every_rate(combine);
}

static void creep(int rate)
{
    coir_node_set_position(rig.node, (coir_vec2){5000, 0});
    coir_action action = coir_action_create(rig.node);
    coir_action_move_by(action, 0.003, (coir_vec2){0.1F, 0.7F}, COIR_EASE_OUT_SINE);
    coir_action_move_by(action, 0.002, (coir_vec2){0.0001F, -0.7F}, COIR_EASE_IN_CUBIC);
    coir_action_repeat(action, 5000);
    play(26, rate);
    assert_position((float)(5000 + 5000 * ((double)0.1F + (double)0.0001F)), 0, 0);
}

static void by_steps_do_not_drift_over_thousands_of_runs(void **state)
{
    (void)state;
    at_every_rate(creep);
}

static void a_by_step_adds_to_what_the_game_sets(void **state)
{
    (void)state;
    coir_action_move_by(coir_action_create(rig.node), 1, (coir_vec2){100, 0}, COIR_EASE_LINEAR);
    advance(0.25);
    coir_node_set_position(rig.node, (coir_vec2){1000, 3});
    advance(1);
    assert_position(1075, 3, 0);
}

static void overshoot_limits(int rate)
{
    coir_node_set_color(rig.node, (coir_color){250, 5, 0, 255});
    coir_action action = coir_action_create(rig.node);
    coir_action_fade_by(action, 0.4, 0.5F, COIR_EASE_LINEAR);
    coir_action_fade_by(action, 0.4, -0.25F, COIR_EASE_IN_BACK);
    coir_action_tint_by(action, 0.4, 100, -100, 255, COIR_EASE_OUT_ELASTIC);
    coir_action_tint_by(action, 0.4, -5, 5, -1, COIR_EASE_IN_BACK);
    play(2, rate);
    assert_near(coir_node_opacity(rig.node), 0.75, 0);
    assert_memory_equal(&((coir_color[]){coir_node_color(rig.node)}), &((coir_color){250, 5, 254, 255}), 4);
}

static void opacity_and_colour_stop_at_their_limits(void **state)
{
    (void)state;
    at_every_rate(overshoot_limits);
}

static void rotate_to_turns_the_short_way(void **state)
{
    (void)state;
    static const float turns[][3] = {{350, 0, 10}, {10, 360, 350}, {1100, 30, 40}, {0, 90, 180}, {0, -90, -180}};
    for (size_t i = 0; i < COUNT(turns); i++) {
        coir_node_set_rotation(rig.node, turns[i][0]);
        coir_action_rotate_to(coir_action_create(rig.node), 1, turns[i][2], COIR_EASE_LINEAR);
        advance(0.5);
        assert_near(coir_node_rotation(rig.node), turns[i][1], 0);
        advance(0.5);
        assert_near(coir_node_rotation(rig.node), turns[i][2], 0);
    }
}

static void a_skew_may_pass_through_a_right_angle(void **state)
{
    (void)state;
    coir_action_skew_by(coir_action_create(rig.node), 1, (coir_vec2){180, 0}, COIR_EASE_LINEAR);
    play(1, 4);
    assert_near(coir_node_skew(rig.node).x, 180, 0);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void a_jump_rises_above_its_line_in_each_hop(void **state)
{
    (void)state;
    coir_node_set_position(rig.node, (coir_vec2){20, 20});
    coir_action_jump_to(coir_action_create(rig.node), 1, (coir_vec2){100, 60}, 50, 2);
    advance(0.25);
    assert_position(40, 80, 0);
    advance(0.25);
    assert_position(60, 40, 0);
    advance(0.5);
    assert_position(100, 60, 0);
}

static void a_bezier_bends_towards_its_controls(void **state)
{
    (void)state;
    coir_action action = coir_action_create(rig.node);
    coir_action_bezier_to(action, 1, (coir_vec2){0, 80}, (coir_vec2){80, 80}, (coir_vec2){80, 0}, COIR_EASE_LINEAR);
    coir_action_bezier_by(action, 1, (coir_vec2){0, -80}, (coir_vec2){80, -80}, (coir_vec2){80, 0}, COIR_EASE_LINEAR);
    advance(0.5);
    assert_position(40, 60, 0);
    advance(1);
    assert_position(120, -60, 0);
    advance(1);
    assert_position(160, 0, 0);
}

static void a_spline_passes_through_a_copy_of_its_points(void **state)
{
    (void)state;
    coir_vec2 points[] = {{16, 0}, {16, 16}, {0, 16}, {5, 5}};
    coir_action action = coir_action_create(rig.node);
    coir_action_spline_to(action, 4, points, 4, COIR_EASE_LINEAR);
    coir_action_spline_by(action, 2, points, 2, COIR_EASE_OUT_BACK);
    points[0] = points[1] = (coir_vec2){0, 0};
    advance(1);
    assert_position(16, 0, 0);
    advance(0.5);
    assert_position(18, 8, 1e-5);
    advance(1.5);
    assert_position(0, 16, 0);
    play(3, 60);
    assert_position(21, 21, 0);
}

static void blink_ends_with_the_visibility_that_it_began_with(void **state)
{
    (void)state;
    for (int visible = 0; visible < 2; visible++) {
        coir_node_set_visible(rig.node, visible);
        coir_action_blink(coir_action_create(rig.node), 1, 2);
        for (int i = 0; i < 4; i++) {
            advance(i ? 0.25 : 0.125);
            assert_int_equal(coir_node_visible(rig.node), i % 2 ? visible : !visible);
        }
        advance(1);
        assert_int_equal(coir_node_visible(rig.node), visible);
    }
}

static void blinks_that_overlap_or_are_cancelled_leave_the_node_visible(void **state)
{
    (void)state;
    coir_action_blink(coir_action_create(rig.node), 1, 1);
    advance(0.25);
    assert_false(coir_node_visible(rig.node));
    coir_action_blink(coir_action_create(rig.node), 1, 1);
    play(2, 60);
    assert_true(coir_node_visible(rig.node));

    coir_action action = coir_action_create(rig.node);
    coir_action_blink(action, 1, 1);
    advance(0.25);
    coir_action_cancel(action);
    assert_true(coir_node_visible(rig.node));
}

static void show_hide_and_steps_of_no_length_are_instant(void **state)
{
    (void)state;
    coir_action action = coir_action_create(rig.node);
    coir_action_hide(action);
    coir_action_move_by(action, 0, (coir_vec2){1, 2}, COIR_EASE_OUT_BOUNCE);
    coir_action_wait(action, 1);
    coir_action_show(action);
    advance(0);
    assert_false(coir_node_visible(rig.node));
    assert_position(1, 2, 0);
    advance(1);
    assert_true(coir_node_visible(rig.node));
}

static void note_value(void *values, float value)
{
    ((float *)values)[rig.calls++] = value;
}

static void a_tween_is_called_once_a_frame_and_last_with_its_end(void **state)
{
    (void)state;
    float values[8];
    coir_action action = coir_action_create(rig.node);
    coir_action_tween(action, &(coir_tween_desc){note_value, values, 1, 10, 26, COIR_EASE_IN_QUAD, NULL});
    coir_action_tween(action, &(coir_tween_desc){.fn = note_value, .user = values, .seconds = 0.1, .to = 0.3F});
    play(2, 4);
    assert_int_equal(rig.calls, 5);
    assert_memory_equal(values, ((float[]){11, 14, 19, 26, 0.3F}), 5 * sizeof *values);
}

static float always(void *way, float progress)
{
    assert_true(progress > 0 && progress < 1);
    return *(float *)way;
}

static void a_curve_replaces_the_ease_and_the_step_still_lands(void **state)
{
    (void)state;
    float way = 3;
    coir_action action = coir_action_create(rig.node);
    coir_action_move_by(action, 1, (coir_vec2){10, 0}, COIR_EASE_IN_QUAD);
    assert_true(coir_action_curve(action, always, &way, NULL));
    advance(0.25);
    assert_position(30, 0, 0);

    for (int i = 0; i < 2; i++) {
        way = i ? 3e38F : coir_pow(-1, 0.5F);
        advance(0.25);
        assert_error(COIR_ERROR_ARGUMENT, "finite");
        assert_position(30, 0, 0);
    }
    advance(0.25);
    assert_position(10, 0, 0);
}

static void nothing_is_called_after_the_node_is_destroyed(void **state)
{
    (void)state;
    int cleanups = 0;
    coir_action action = coir_action_create(rig.node);
    append_note(action, 'a');
    coir_action_destroy_node(action);
    coir_action_with(action);
    append_note(action, 'b');
    coir_action_call(action, count_call, &cleanups, count_call);
    append_note(coir_action_create(rig.node), 'c');
    assert_true(coir_node_alive(rig.node));

    advance(1);
    assert_false(coir_node_alive(rig.node));
    assert_false(coir_action_alive(action));
    assert_string_equal(rig.trail, "a");
    assert_int_equal(cleanups, 1);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        RIG_TEST(to_steps_go_from_each_value_to_their_own),
        RIG_TEST(by_steps_add_to_each_value),
        RIG_TEST(a_step_takes_its_start_when_it_begins),
        cmocka_unit_test(to_steps_land_exactly),
        cmocka_unit_test(by_steps_at_once_combine_to_the_exact_total),
        cmocka_unit_test(by_steps_do_not_drift_over_thousands_of_runs),
        RIG_TEST(a_by_step_adds_to_what_the_game_sets),
        cmocka_unit_test(opacity_and_colour_stop_at_their_limits),
        RIG_TEST(rotate_to_turns_the_short_way),
        RIG_TEST(a_skew_may_pass_through_a_right_angle),
        RIG_TEST(a_jump_rises_above_its_line_in_each_hop),
        RIG_TEST(a_bezier_bends_towards_its_controls),
        RIG_TEST(a_spline_passes_through_a_copy_of_its_points),
        RIG_TEST(blink_ends_with_the_visibility_that_it_began_with),
        RIG_TEST(blinks_that_overlap_or_are_cancelled_leave_the_node_visible),
        RIG_TEST(show_hide_and_steps_of_no_length_are_instant),
        RIG_TEST(a_tween_is_called_once_a_frame_and_last_with_its_end),
        RIG_TEST(a_curve_replaces_the_ease_and_the_step_still_lands),
        RIG_TEST(nothing_is_called_after_the_node_is_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
