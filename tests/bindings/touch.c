/* A stick and buttons on a touch screen. */
#include "rig.h"

/* Of radius 100, at (200, 200). */
static coir_node add_stick(const fixture *game, const char *name, coir_vec2 area)
{
    coir_node stick = coir_touch_stick_create(game->scene, &(coir_touch_stick_desc){name, .radius = 100, .area = area});
    assert_true(coir_node_set_position(stick, (coir_vec2){200, 200}));
    return stick;
}

static coir_node add_jump_button(const fixture *game)
{
    coir_node button = coir_touch_button_create(game->scene, &(coir_touch_button_desc){"jump", .text = "Jump"});
    assert_true(coir_node_set_position(button, (coir_vec2){800, 100}));
    return button;
}

static void one_thumb_steers_while_the_other_jumps(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    add_stick(game, "move", (coir_vec2){0});
    add_jump_button(game);
    note_binding_events(director);
    set_finger(director, COIR_EVENT_POINTER_DOWN, 1, 205, 205);
    assert_vec2(coir_binding_direction(director, 0, "move"), 0, 0);
    set_finger(director, COIR_EVENT_POINTER_MOVE, 1, 144, 200);
    assert_vec2(coir_binding_direction(director, 0, "move"), -0.5F, 0);
    set_finger(director, COIR_EVENT_POINTER_MOVE, 1, 500, 600);
    assert_vec2(coir_binding_direction(director, 0, "move"), 0.6F, 0.8F);
    take_trail();

    /* A second finger on the stick changes nothing, and one on the button keeps it down. */
    set_finger(director, COIR_EVENT_POINTER_DOWN, 2, 800, 100);
    assert_true(coir_binding_pressed(director, 0, "jump"));
    set_finger(director, COIR_EVENT_POINTER_DOWN, 3, 150, 200);
    set_finger(director, COIR_EVENT_POINTER_UP, 3, 150, 200);
    set_finger(director, COIR_EVENT_POINTER_DOWN, 3, 810, 100);
    set_finger(director, COIR_EVENT_POINTER_UP, 2, 800, 100);
    assert_vec2(coir_binding_direction(director, 0, "move"), 0.6F, 0.8F);
    assert_trail("+jump");
    set_finger(director, COIR_EVENT_POINTER_UP, 3, 0, 0);
    set_finger(director, COIR_EVENT_POINTER_CANCEL, 1, 0, 0);
    assert_trail("-jump -right -up");
}

static void floating_stick_starts_where_the_finger_lands_in_its_own_space(void **state)
{
    fixture *game = *state;
    coir_node_set_scale(add_stick(game, "walk", (coir_vec2){800, 800}), (coir_vec2){0.5F, 0.5F});
    set_finger(game->director, COIR_EVENT_POINTER_DOWN, 1, 350, 50);
    assert_near(coir_binding_value(game->director, 0, "walk"), 0, 0);
    set_finger(game->director, COIR_EVENT_POINTER_MOVE, 1, 322, 300);
    assert_near(coir_binding_value(game->director, 0, "walk"), -0.5, 1e-6);
}

static void pause_or_destruction_lets_go(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    coir_node button = add_jump_button(game);
    set_finger(director, COIR_EVENT_POINTER_DOWN, 0, 800, 100);
    assert_true(coir_binding_down(director, 0, "jump") && !coir_binding_down(director, 0, "fire"));
    coir_node_set_paused(button, true);
    run_frames(director, 1);
    assert_true(coir_binding_released(director, 0, "jump") && !coir_binding_down(director, 0, "fire"));

    coir_node_set_paused(button, false);
    set_finger(director, COIR_EVENT_POINTER_DOWN, 1, 800, 100);
    assert_true(coir_binding_pressed(director, 0, "jump"));
    coir_node_destroy(button);
    run_frames(director, 1);
    assert_true(coir_binding_released(director, 0, "jump"));
    run_frames(director, 1);
    assert_false(coir_binding_released(director, 0, "jump"));
}

static void finger_counts_for_the_player_whose_button_it_is_on(void **state)
{
    fixture *game = *state;
    coir_bindings_add(game->director, 1, &(coir_binding_desc){.name = "jump"}, 1);
    coir_touch_button_create(game->scene, &(coir_touch_button_desc){"jump", .player = 1});
    tap_key(game->director, COIR_KEY_X);
    set_finger(game->director, COIR_EVENT_POINTER_DOWN, 1, 5, 5);
    assert_true(coir_binding_down(game->director, 1, "jump") && !coir_binding_down(game->director, 0, "jump"));
    assert_int_equal(coir_player_device(game->director, 0), COIR_DEVICE_KEYBOARD);
    assert_int_equal(coir_player_device(game->director, 1), COIR_DEVICE_TOUCH);
}

static void steady_play_allocates_nothing(void **state)
{
    fixture *game = *state;
    add_stick(game, "move", (coir_vec2){0});
    long before = 0;
    for (int i = 0; i < 40; i++) {
        before = i == 10 ? allocations_made() : before;
        set_finger(game->director, i % 4 ? COIR_EVENT_POINTER_MOVE : COIR_EVENT_POINTER_DOWN, 1, 150 + 2 * (float)i, 200);
        tap_key(game->director, COIR_KEY_J);
        assert_string_equal(coir_source_name(game->director, 0, coir_binding_prompt(game->director, 0, "jump")), "J");
    }
    assert_int_equal(allocations_made(), before);
}

static void mistakes_leave_no_node(void **state)
{
    fixture *game = *state;
    assert_refused(coir_touch_stick_create(game->scene, &(coir_touch_stick_desc){.name = "jump"}).id, COIR_ERROR_ARGUMENT,
                   "not an axis or a direction");
    assert_refused(coir_touch_button_create(game->scene, &(coir_touch_button_desc){"jump", .radius = -1}).id,
                   COIR_ERROR_ARGUMENT, "radius");
    assert_false(coir_touch_button_create(game->scene, &(coir_touch_button_desc){"jump", .image = {12345}}).id);
    assert_false(coir_node_first_child(game->scene).id);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        bindings_test(one_thumb_steers_while_the_other_jumps),
        bindings_test(floating_stick_starts_where_the_finger_lands_in_its_own_space),
        bindings_test(pause_or_destruction_lets_go),
        bindings_test(finger_counts_for_the_player_whose_button_it_is_on),
        bindings_test(steady_play_allocates_nothing),
        bindings_test(mistakes_leave_no_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
