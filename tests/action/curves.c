/* Steps with a curve of the game's own, as timers see them. */
#include "rig.h"

static float seen[8];
static int seen_count, curve_calls;

static float squared(void *user, float progress)
{
    (void)user;
    curve_calls++;
    return progress * progress;
}

static void see(void *node)
{
    seen[seen_count++] = coir_node_to_world(*(coir_node *)node, (coir_vec2){0}).x;
}

static void see_in_timer(void *node, float dt)
{
    (void)dt;
    see(node);
}

static coir_action curve_to_1000(coir_node node)
{
    coir_action action = coir_action_create(node);
    coir_action_move_to(action, 1, (coir_vec2){1000, 0}, COIR_EASE_LINEAR);
    assert_true(coir_action_curve(action, squared, NULL, NULL));
    return action;
}

static void see_from_everywhere(int rate)
{
    seen_count = 0;
    coir_node child = coir_node_create(rig.node);
    curve_to_1000(rig.node);
    coir_after(coir_node_scope(rig.scene), 0.11, see_in_timer, &rig.node);
    coir_after(coir_node_scope(coir_layer_create(rig.scene, COIR_CLOCK_UI)), 0.33, see_in_timer, &child);
    coir_action watcher = coir_action_create(rig.scene);
    coir_action_wait(watcher, 0.77);
    coir_action_call(watcher, see, &rig.node, NULL);
    play(1, rate);
    assert_int_equal(seen_count, 3);
    assert_near(seen[0], 12.1, 1e-3);
    assert_near(seen[1], 108.9, 1e-3);
    assert_near(seen[2], 592.9, 1e-3);
}

static void timers_and_calls_see_the_curve_at_their_own_moment(void **state)
{
    (void)state;
    at_every_rate(see_from_everywhere);
}

static void see_sum(int rate)
{
    seen_count = 0;
    coir_action curved = coir_action_create(rig.node);
    coir_action_move_by(curved, 1, (coir_vec2){1000, 0}, COIR_EASE_LINEAR);
    coir_action_curve(curved, squared, NULL, NULL);
    coir_action_move_by(coir_action_create(rig.node), 1, (coir_vec2){100, 0}, COIR_EASE_LINEAR);
    coir_after(coir_node_scope(rig.scene), 0.11, see_in_timer, &rig.node);
    play(1, rate);
    assert_near(seen[0], 12.1 + 11, 1e-3);
}

static void a_curve_adds_up_with_a_plain_step_at_that_moment(void **state)
{
    (void)state;
    at_every_rate(see_sum);
}

static coir_task timer;

static float end_something(void *which, float progress)
{
    if (*(int *)which == 0) {
        coir_task_cancel(timer);
    } else if (*(int *)which == 1) {
        coir_node_destroy(rig.node);
    } else if (rig.director) {
        coir_director_destroy(rig.director);
        rig.director = NULL;
    }
    return progress;
}

static void a_curve_may_end_the_timer_that_it_runs_before(void **state)
{
    (void)state;
    for (int which = 0; which < 3; which++) {
        rig_open();
        seen_count = 0;
        coir_action action = coir_action_create(rig.node);
        coir_action_move_to(action, 1, (coir_vec2){1000, 0}, COIR_EASE_LINEAR);
        coir_action_curve(action, end_something, &which, NULL);
        curve_to_1000(coir_node_create(rig.scene));
        timer = coir_after(coir_node_scope(rig.node), 0.1, see_in_timer, &rig.node);
        coir_director_advance(rig.director, 0.5);
        assert_int_equal(seen_count, 0);
        rig_close();
    }
}

static void deadlines_that_run_no_game_code_call_no_other_curve(void **state)
{
    (void)state;
    curve_to_1000(rig.node);
    coir_action busy = coir_action_create(coir_node_create(rig.scene));
    coir_action_rotate_by(busy, 0.001, 1, COIR_EASE_LINEAR);
    coir_action_repeat(busy, COIR_FOREVER);
    curve_calls = 0;
    advance(0.5);
    assert_int_equal(curve_calls, 1);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timers_and_calls_see_the_curve_at_their_own_moment),
        cmocka_unit_test(a_curve_adds_up_with_a_plain_step_at_that_moment),
        cmocka_unit_test(a_curve_may_end_the_timer_that_it_runs_before),
        RIG_TEST(deadlines_that_run_no_game_code_call_no_other_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
