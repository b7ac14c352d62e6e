/* Buttons, axes and directions: their state, their presses and their events. */
#include "rig.h"

#include <stdio.h>

static void button_is_down_while_any_source_is(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    note_binding_events(director);
    set_key(director, COIR_KEY_J, true);
    assert_true(coir_binding_down(director, 0, "jump") && coir_binding_pressed(director, 0, "jump"));
    set_pad(director, 0, COIR_GAMEPAD_WEST, true);
    assert_false(coir_binding_pressed(director, 0, "jump"));
    set_key(director, COIR_KEY_J, false);
    assert_true(coir_binding_down(director, 0, "jump") && !coir_binding_released(director, 0, "jump"));
    set_pad(director, 0, COIR_GAMEPAD_WEST, false);
    assert_true(!coir_binding_down(director, 0, "jump") && coir_binding_released(director, 0, "jump"));
    run_frames(director, 1);
    assert_false(coir_binding_released(director, 0, "jump"));
    assert_trail("+jump -jump");
}

static void trigger_that_trembles_is_one_press(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    note_binding_events(director);
    const float pulls[] = {0.45F, 0.52F, 0.48F, 0.55F, 0.35F, 0.6F, 0.25F};
    for (size_t i = 0; i < COUNT(pulls); i++) {
        set_axis(director, 0, COIR_AXIS_RIGHT_TRIGGER, pulls[i]);
        assert_true(coir_binding_value(director, 0, "jump") == pulls[i]);
        assert_int_equal(coir_binding_pressed(director, 0, "jump"), i == 1);
    }
    assert_trail("+jump -jump");
}

static void direction_keeps_a_sticks_aim_and_is_no_faster_on_a_diagonal(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    set_axis(director, 0, COIR_AXIS_LEFT_X, -0.25F);
    set_axis(director, 0, COIR_AXIS_LEFT_Y, 0.125F);
    assert_vec2(coir_binding_direction(director, 0, "move"), -0.25F, 0.125F);
    assert_near(coir_binding_value(director, 0, "walk"), -0.25, 0);

    send_bare(director, COIR_EVENT_INACTIVE);
    assert_vec2(coir_binding_direction(director, 0, "move"), 0, 0);
    send_bare(director, COIR_EVENT_ACTIVE);
    set_key(director, COIR_KEY_D, true);
    set_pad(director, 0, COIR_GAMEPAD_DOWN, true);
    assert_vec2(coir_binding_direction(director, 0, "move"), 0.70711F, -0.70711F);
    assert_near(coir_binding_value(director, 0, "walk"), 1, 0);
    set_key(director, COIR_KEY_A, true);
    assert_vec2(coir_binding_direction(director, 0, "move"), 0, -1);
}

static void dead_zone_that_is_set_applies_to_what_a_host_sends(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    set_axis(director, 0, COIR_AXIS_LEFT_X, 0.3F);
    assert_true(coir_gamepad_set_dead_zone(director, 0, 0.4F));
    run_frames(director, 1);
    assert_vec2(coir_binding_direction(director, 0, "move"), 0, 0);
    set_axis(director, 0, COIR_AXIS_LEFT_Y, 0.4F);
    assert_vec2(coir_binding_direction(director, 0, "move"), 0.6F / 6, 0.8F / 6);
    assert_refused(coir_gamepad_set_dead_zone(director, 0, 1), COIR_ERROR_ARGUMENT, "dead zone");
}

/* ---- Each press once ---- */

typedef struct counter {
    coir_director *director;
    int presses, releases;
} counter;

static void count_edges(void *user, float dt)
{
    (void)dt;
    counter *seen = user;
    seen->presses += coir_binding_pressed(seen->director, 0, "jump");
    seen->releases += coir_binding_released(seen->director, 0, "jump");
}

static coir_event jump_event(uint32_t way, bool down)
{
    switch (way) {
    case 0:
        return (coir_event){down ? COIR_EVENT_KEY_DOWN : COIR_EVENT_KEY_UP, .key = {.code = COIR_KEY_J}};
    case 1:
        return (coir_event){down ? COIR_EVENT_GAMEPAD_DOWN : COIR_EVENT_GAMEPAD_UP,
                            .gamepad = {.button = COIR_GAMEPAD_WEST}};
    case 2:
        return (coir_event){COIR_EVENT_GAMEPAD_AXIS, .gamepad = {.axis = COIR_AXIS_RIGHT_TRIGGER, .value = down}};
    case 3:
        return (coir_event){COIR_EVENT_POINTER_WHEEL, .pointer = {.wheel = {0, down}}};
    default:
        return (coir_event){down ? COIR_EVENT_POINTER_DOWN : COIR_EVENT_POINTER_UP, .pointer = {.id = 1}};
    }
}

static void fixed_step_sees_each_press_of_each_source_once_at_any_frame_rate(void **state)
{
    fixture *game = *state;
    coir_binding_set_source(game->director, 0, "jump", 3, COIR_SOURCE_WHEEL_UP);
    coir_touch_button_create(game->scene, &(coir_touch_button_desc){.name = "jump"});
    counter step = {.director = game->director}, update = step;
    coir_every(coir_node_scope(game->scene), 1.0 / 60, count_edges, &step);
    coir_each_frame(coir_node_scope(game->scene), count_edges, &update);

    const int rates[] = {30, 60, 144};
    uint64_t dice = 1;
    for (int tap = 1; tap <= 300; tap++) {
        uint32_t way = (uint32_t)roll(&dice, 5);
        for (int down = 1; down >= 0; down--) {
            coir_event event = jump_event(way, down);
            assert_true(coir_director_send(game->director, &event));
            for (int frames = (int)roll(&dice, 3) + (down ? 0 : 3); frames > 0; frames--) {
                coir_director_advance(game->director, 1.0 / rates[tap % 3]);
            }
        }
        assert_true(step.presses == tap && step.releases == tap && update.presses == tap && update.releases == tap);
    }
}

static bool pause_game(void *director, const coir_event *event)
{
    (void)event;
    return coir_director_set_paused(director, true);
}

static void press_that_pauses_and_those_in_the_pause_do_not_reach_the_game(void **state)
{
    fixture *game = *state;
    counter step = {.director = game->director};
    coir_every(coir_node_scope(game->scene), 0.1, count_edges, &step);
    coir_listener pauser = coir_node_on(game->scene, COIR_EVENT_KEY_DOWN, pause_game, game->director);
    tap_key(game->director, COIR_KEY_J);
    coir_listener_cancel(pauser);
    coir_director_set_paused(game->director, false);
    run_frames(game->director, 12);
    assert_int_equal(step.presses, 0);

    /* But one from just before a pause does, however many follow it. */
    tap_key(game->director, COIR_KEY_J);
    coir_director_set_paused(game->director, true);
    for (int i = 0; i < 100; i++) {
        tap_key(game->director, COIR_KEY_J);
    }
    assert_int_equal(step.presses, 0);
    coir_director_set_paused(game->director, false);
    run_frames(game->director, 12);
    assert_int_equal(step.presses, 1);
}

static void key_that_is_held_when_it_is_bound_is_down_and_not_pressed(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    note_binding_events(director);
    set_key(director, COIR_KEY_J, true);
    set_key(director, COIR_KEY_F, true);
    assert_true(coir_binding_set_source(director, 0, "jump", 0, COIR_KEY_K));
    assert_true(coir_bindings_add(director, 0, &(coir_binding_desc){"charge", .sources = {COIR_KEY_F}}, 1));
    run_frames(director, 1);
    assert_true(coir_binding_released(director, 0, "jump") && coir_binding_down(director, 0, "charge"));
    assert_false(coir_binding_pressed(director, 0, "charge"));
    run_frames(director, 1);
    assert_false(coir_binding_released(director, 0, "jump"));
    assert_trail("+jump +fire -jump");
}

/* ---- Pointers ---- */

static void click_on_a_control_does_not_fire_and_nor_does_a_finger(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    coir_bindings_add(director, 0, &(coir_binding_desc){"flap", .sources = {COIR_SOURCE_TOUCH}}, 1);
    coir_node_set_position(coir_button_create(game->scene, &(coir_button_desc){.text = "Shop"}), (coir_vec2){100, 100});
    note_binding_events(director);
    for (int id = 0; id < 2; id++) {
        for (int x = 100; x < 600; x += 400) {
            set_finger(director, COIR_EVENT_POINTER_DOWN, id, (float)x, 100);
            assert_int_equal(coir_binding_pressed(director, 0, "fire"), x > 100 && id == 0);
            set_finger(director, COIR_EVENT_POINTER_UP, id, (float)x, 100);
        }
    }
    assert_trail("+fire -fire +flap -flap");
}

static void each_whole_notch_of_the_wheel_is_a_tap(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_bindings_add(director, 0, &(coir_binding_desc){"next", .sources = {COIR_SOURCE_WHEEL_DOWN}}, 1);
    note_binding_events(director);
    const float turns[] = {-2, 1, -0.5F, -0.25F, -0.25F};
    for (size_t i = 0; i < COUNT(turns); i++) {
        coir_director_send(director, &(coir_event){COIR_EVENT_POINTER_WHEEL, .pointer = {.wheel = {0, turns[i]}}});
        run_frames(director, 1);
        assert_int_equal(coir_binding_pressed(director, 0, "next"), i % 4 == 0);
        assert_false(coir_binding_down(director, 0, "next"));
    }
    assert_trail("+next -next +next -next +next -next");
}

/* ---- Events ---- */

static void handled_key_or_binding_sends_no_more_downs(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    coir_bindings_add(director, 0, &(coir_binding_desc){"talk", .sources = {COIR_KEY_J}}, 1);
    note_binding_events(director);
    tap_key(director, COIR_KEY_J);
    assert_trail("+jump +talk -jump -talk");

    coir_listener_desc desc = {COIR_EVENT_BINDING_DOWN, note_and_handle, WORD("node"), .name = "jump"};
    coir_node_listen(game->scene, &desc);
    tap_key(director, COIR_KEY_F);
    tap_key(director, COIR_KEY_J);
    assert_trail("+fire -fire node -jump");

    coir_node_on(game->scene, COIR_EVENT_KEY_DOWN, note_and_handle, WORD("key"));
    tap_key(director, COIR_KEY_J);
    assert_trail("key");
    assert_true(coir_binding_pressed(director, 0, "talk"));
}

static void paused_node_still_gets_the_up(void **state)
{
    fixture *game = *state;
    coir_node_on(game->scene, COIR_EVENT_BINDING_UP, note_and_pass, WORD("up"));
    set_key(game->director, COIR_KEY_J, true);
    coir_director_set_paused(game->director, true);
    tap_key(game->director, COIR_KEY_F);
    set_key(game->director, COIR_KEY_J, false);
    assert_trail("up");
}

static bool add_many_and_destroy(void *user, const coir_event *event)
{
    fixture *game = user;
    for (int i = 0; i < 100; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        assert_true(coir_bindings_add(game->director, 0, &(coir_binding_desc){name, .sources = {COIR_KEY_J}}, 1));
    }
    coir_director_destroy(game->director);
    note(event->binding.name);
    return false;
}

static void listener_may_add_bindings_and_destroy_the_director(void **state)
{
    fixture *game = *state;
    coir_director_on(game->director, COIR_EVENT_BINDING_DOWN, add_many_and_destroy, game);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_J);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_F);
    assert_false(coir_director_advance(game->director, 0.01));
    game->director = NULL;
    assert_trail("jump");
}

/* ---- Mistakes ---- */

static void mistakes_are_named_and_add_nothing(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    assert_refused(coir_binding_down(director, 0, "jmup"), COIR_ERROR_ARGUMENT, "no binding named \"jmup\"");
    assert_refused(coir_binding_down(director, 1, "jump"), COIR_ERROR_ARGUMENT, "player 1 has no");
    assert_refused(coir_binding_down(director, 8, "jump"), COIR_ERROR_ARGUMENT, "the player is 8");
    assert_refused(coir_binding_down(NULL, 0, "jump"), COIR_ERROR_ARGUMENT, "director");
    assert_refused(coir_binding_pressed(director, 0, "move"), COIR_ERROR_ARGUMENT, "is a direction, not a button");
    assert_refused(coir_director_send(director, &(coir_event){.type = COIR_EVENT_BINDING_DOWN}), COIR_ERROR_ARGUMENT,
                   "outside");

    static const struct {
        coir_binding_desc desc;
        const char *complaint;
    } wrong[] = {
        {{.name = NULL}, "name is null"},
        {{.name = ""}, "1 to 255 bytes"},
        {{"a", .sources = {600}}, "600 is not a known source"},
        {{"a", .left = "left"}, "only one of left and right"},
        {{"a", .down = "good", .up = "walk"}, "is an axis, not a button"},
        {{"a", .sources = {COIR_KEY_A}, .left = "left", .right = "right"}, "cannot have sources"},
    };
    for (size_t i = 0; i < COUNT(wrong); i++) {
        coir_binding_desc descs[] = {{.name = "good"}, wrong[i].desc};
        assert_refused(coir_bindings_add(director, 0, descs, 2), COIR_ERROR_ARGUMENT, wrong[i].complaint);
    }
    assert_refused(add_bindings(director), COIR_ERROR_STATE, "already has a binding named \"left\"");
    static const coir_binding_desc too_many[1017];
    assert_refused(coir_bindings_add(director, 0, too_many, (int)COUNT(too_many)), COIR_ERROR_LIMIT, "1024");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        bindings_test(button_is_down_while_any_source_is),
        bindings_test(trigger_that_trembles_is_one_press),
        bindings_test(direction_keeps_a_sticks_aim_and_is_no_faster_on_a_diagonal),
        bindings_test(dead_zone_that_is_set_applies_to_what_a_host_sends),
        bindings_test(fixed_step_sees_each_press_of_each_source_once_at_any_frame_rate),
        bindings_test(press_that_pauses_and_those_in_the_pause_do_not_reach_the_game),
        bindings_test(key_that_is_held_when_it_is_bound_is_down_and_not_pressed),
        bindings_test(click_on_a_control_does_not_fire_and_nor_does_a_finger),
        bindings_test(each_whole_notch_of_the_wheel_is_a_tap),
        bindings_test(handled_key_or_binding_sends_no_more_downs),
        bindings_test(paused_node_still_gets_the_up),
        bindings_test(listener_may_add_bindings_and_destroy_the_director),
        bindings_test(mistakes_are_named_and_add_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
