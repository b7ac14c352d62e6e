/* Several steps that change one value at once. */
#include "rig.h"

static coir_action start(double wait)
{
    coir_action action = coir_action_create(rig.node);
    assert_true(coir_action_wait(action, wait));
    return action;
}

static coir_action move_to(coir_action action, double seconds, float x)
{
    assert_true(coir_action_move_to(action, seconds, (coir_vec2){x, 0}, COIR_EASE_LINEAR));
    return action;
}

static coir_action move_by(coir_action action, double seconds, float x)
{
    assert_true(coir_action_move_by(action, seconds, (coir_vec2){x, 0}, COIR_EASE_LINEAR));
    return action;
}

static void begin_during_by(int rate)
{
    move_by(start(0), 0.6, 600);
    move_to(start(0.31), 2, 0);
    play(1, rate);
    assert_position(310 * (1 - 0.69 / 2), 0, 1e-3);
}

static void begin_during_to(int rate)
{
    move_to(start(0), 0.9, 900);
    move_to(start(0.31), 2, 0);
    play(1, rate);
    assert_position(310 * (1 - 0.69 / 2), 0, 1e-3);
}

static void begin_after_a_covered_by(int rate)
{
    move_to(start(0), 0.9, 900);
    move_to(move_by(start(0), 0.31, 50), 2, 0);
    play(1, rate);
    assert_position(310 * (1 - 0.69 / 2), 0, 1e-3);
}

static void a_to_step_starts_from_where_the_others_have_got_to(void **state)
{
    (void)state;
    at_every_rate(begin_during_by);
    at_every_rate(begin_during_to);
    at_every_rate(begin_after_a_covered_by);
}

static void place_and_move(void *user, float dt)
{
    (void)user, (void)dt;
    coir_node_set_position(rig.node, (coir_vec2){-200, 0});
    move_to(start(0), 1, 0);
}

static void begin_from_a_place(int rate)
{
    move_to(start(0), 0.9, 900);
    coir_after(coir_node_scope(rig.scene), 0.31, place_and_move, NULL);
    play(1, rate);
    assert_position(-62, 0, 1e-3);
}

static void a_to_step_starts_from_what_the_game_has_just_set(void **state)
{
    (void)state;
    at_every_rate(begin_from_a_place);
}

static void land_during_by(int rate)
{
    move_by(start(0), 2, 600);
    move_to(start(0), 0.31, 0);
    play(1, rate);
    assert_position(207, 0, 1e-3);
}

static void jump_during_by(int rate)
{
    move_by(start(0), 2, 600);
    move_to(start(0.31), 0, 0);
    play(1, rate);
    assert_position(207, 0, 1e-3);
}

static void a_by_step_adds_only_what_is_left_when_a_to_step_lands(void **state)
{
    (void)state;
    at_every_rate(land_during_by);
    at_every_rate(jump_during_by);
}

static void to_with_by(int rate)
{
    coir_action action = move_to(start(0), 1.31, 131);
    coir_action_with(action);
    move_by(action, 1.31, 50);
    play(1, rate);
    assert_position(100, 0, 1e-3);
    play(1, rate);
    assert_position(131, 0, 0);
}

static void a_to_step_covers_a_by_step_and_lands_exactly(void **state)
{
    (void)state;
    at_every_rate(to_with_by);
}

static void land_under_another(int rate)
{
    move_to(start(0), 1, 1000);
    move_to(start(0.5), 1, 0);
    play(1, rate);
    assert_position(250, 0, 1e-3);
}

static void a_covered_step_does_not_flash_its_end(void **state)
{
    (void)state;
    at_every_rate(land_under_another);
}

static void begin_after_a_cover_has_gone(int rate)
{
    move_to(start(0), 2, 2000);
    move_to(start(0), 0.301, -50);
    move_to(start(0.305), 1.39, 0);
    play(1, rate);
    assert_position(152.5, 0, 1e-3);
}

static void a_third_step_starts_from_the_one_that_has_the_value_back(void **state)
{
    (void)state;
    at_every_rate(begin_after_a_cover_has_gone);
}

static void land_under_a_standstill(int rate)
{
    move_to(start(0), 0.75, 1000);
    coir_action newer = move_to(start(0), 1, 0);
    advance(0.25);
    coir_action_set_speed(newer, 0);
    play(1, rate);
    assert_position(1000, 0, 0);
}

static void a_step_at_a_standstill_covers_nothing(void **state)
{
    (void)state;
    at_every_rate(land_under_a_standstill);
}

static coir_action curved, newcomer;
static int victim;

static float end_something(void *user, float progress)
{
    (void)user;
    if (victim < 2) {
        coir_action_cancel(victim == 0 ? curved : newcomer);
    } else if (victim == 2) {
        coir_node_destroy(rig.node);
    } else if (rig.director) {
        coir_director *director = rig.director;
        rig.director = NULL;
        coir_director_destroy(director);
    }
    return progress;
}

static void a_curve_may_end_anything_while_another_action_begins(void **state)
{
    (void)state;
    for (int i = 0; i < 8; i++) {
        victim = i / 2;
        int cleanups = 0;
        rig_open();
        curved = i % 2 ? move_by(start(0), 1, 100) : move_to(start(0), 1, 100);
        coir_action_curve(curved, end_something, &cleanups, count_call);
        newcomer = move_to(start(0.25), 1, 0);
        append_note(newcomer, 'a');
        coir_director_advance(rig.director, 2);
        assert_string_equal(rig.trail, victim == 0 ? "a" : "");
        assert_int_equal(cleanups, 1);
        rig_close();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_to_step_starts_from_where_the_others_have_got_to),
        cmocka_unit_test(a_to_step_starts_from_what_the_game_has_just_set),
        cmocka_unit_test(a_by_step_adds_only_what_is_left_when_a_to_step_lands),
        cmocka_unit_test(a_to_step_covers_a_by_step_and_lands_exactly),
        cmocka_unit_test(a_covered_step_does_not_flash_its_end),
        cmocka_unit_test(a_third_step_starts_from_the_one_that_has_the_value_back),
        cmocka_unit_test(a_step_at_a_standstill_covers_nothing),
        cmocka_unit_test(a_curve_may_end_anything_while_another_action_begins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
