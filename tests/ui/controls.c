/* Buttons, toggles, sliders and progress, by pointer, key and gamepad. */
#include "ui/rig.h"

#include <math.h>

static void button_clicks_when_the_pointer_is_lifted_on_it(void **state)
{
    fixture *game = *state;
    add_button(game->scene, "a", 200, 200);
    coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, note_and_handle, WORD("scene"));

    pointer(game, COIR_EVENT_POINTER_DOWN, 240, 215);
    assert_trail("");
    pointer(game, COIR_EVENT_POINTER_UP, 240, 215);
    assert_trail("a");

    pointer(game, COIR_EVENT_POINTER_DOWN, 200, 200);
    pointer(game, COIR_EVENT_POINTER_UP, 300, 200);
    pointer(game, COIR_EVENT_POINTER_DOWN, 200, 200);
    pointer(game, COIR_EVENT_POINTER_CANCEL, 200, 200);
    assert_trail("");

    pointer(game, COIR_EVENT_POINTER_DOWN, 200, 200);
    pointer(game, COIR_EVENT_POINTER_MOVE, 400, 400);
    pointer(game, COIR_EVENT_POINTER_UP, 200, 200);
    click(game, 260, 200);
    assert_trail("a scene");
}

static void second_finger_and_right_button_neither_click_nor_pass_through(void **state)
{
    fixture *game = *state;
    coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, note_and_handle, WORD("scene"));
    add_button(game->scene, "a", 200, 200);
    const coir_pointer_event others[] = {{.id = 2, .position = {200, 200}},
                                         {.button = COIR_BUTTON_RIGHT, .position = {200, 200}}};

    pointer(game, COIR_EVENT_POINTER_DOWN, 200, 200);
    for (size_t i = 0; i < COUNT(others); i++) {
        coir_director_send(game->director, &(coir_event){.type = COIR_EVENT_POINTER_DOWN, .pointer = others[i]});
        coir_director_send(game->director, &(coir_event){.type = COIR_EVENT_POINTER_UP, .pointer = others[i]});
    }
    run_frames(game->director, 1);
    assert_trail("");
    pointer(game, COIR_EVENT_POINTER_UP, 200, 200);
    assert_trail("a");
}

static void game_gets_pointers_on_a_control_and_cannot_leave_it_pressed(void **state)
{
    fixture *game = *state;
    coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, note_and_handle, WORD("scene"));
    coir_node button = add_button(game->scene, "a", 200, 200);
    coir_node_on(button, COIR_EVENT_POINTER_DOWN, note_and_pass, WORD("down"));
    coir_node_listen(button, &(coir_listener_desc){COIR_EVENT_POINTER_UP, note_and_handle, WORD("up"), .priority = -1});
    click(game, 200, 200);
    click(game, 200, 200);
    assert_trail("down a up down a up");
}

static void enter_space_and_south_activate_once(void **state)
{
    fixture *game = *state;
    coir_ui_set_focus(add_button(game->scene, "a", 200, 200));
    press(game, COIR_KEY_ENTER);
    press(game, COIR_KEY_KEYPAD_ENTER);
    press_pad(game, COIR_GAMEPAD_SOUTH);
    assert_trail("a a a");

    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_SPACE);
    send_key(game->director, COIR_EVENT_KEY_REPEAT, COIR_KEY_SPACE);
    press_with(game, COIR_KEY_ENTER, COIR_MODIFIER_ALT);
    assert_trail("a");
}

static void control_follows_its_anchor_size_and_scale(void **state)
{
    fixture *game = *state;
    coir_node button = add_button(game->scene, "a", 200, 200);
    assert_rect(coir_node_world_bounds(button), 150, 180, 100, 40);

    coir_node_set_anchor(button, (coir_vec2){0, 0});
    coir_node_set_size(button, (coir_vec2){150, 50});
    coir_node_set_scale(button, (coir_vec2){2, 2});
    click(game, 190, 190);
    click(game, 490, 290);
    assert_trail("a");
    assert_rect(coir_node_world_bounds(button), 200, 200, 300, 100);
}

static void button_fits_its_text_until_it_is_given_a_size(void **state)
{
    fixture *game = *state;
    coir_node button = coir_button_create(game->scene, &(coir_button_desc){.text = "Go"});
    coir_vec2 small = coir_node_size(button);
    assert_near(small.y, 44, 0);

    assert_true(coir_button_set_text(button, "Go a long way"));
    assert_string_equal(coir_button_text(button), "Go a long way");
    assert_true(coir_node_size(button).x > small.x + 50);

    coir_node_set_size(button, (coir_vec2){300, 0});
    coir_button_set_text(button, "Go");
    assert_vec2(coir_node_size(button), 300, 44);
    coir_node_set_size(button, (coir_vec2){0, 0});
    assert_vec2(coir_layout_size(button), small.x, small.y);
}

static void disabled_control_takes_no_input_and_lets_none_through(void **state)
{
    fixture *game = *state;
    coir_node group = coir_node_create(game->scene), button = add_button(group, "a", 200, 200);
    coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, note_and_handle, WORD("scene"));
    coir_ui_set_focus(button);

    pointer(game, COIR_EVENT_POINTER_DOWN, 200, 200);
    assert_true(coir_ui_set_enabled(group, false));
    pointer(game, COIR_EVENT_POINTER_UP, 200, 200);
    click_on(game, button);
    press(game, COIR_KEY_ENTER);
    assert_trail("");
    assert_true(coir_ui_enabled(button) && !coir_ui_enabled(group));

    coir_ui_set_enabled(group, true);
    click_on(game, button);
    assert_trail("a");
}

static void only_controls_on_the_ui_clock_work_during_a_pause(void **state)
{
    fixture *game = *state;
    coir_node held = add_button(game->scene, "held", 200, 200);
    coir_node unheld = add_button(coir_layer_create(game->scene, COIR_CLOCK_UI), "unheld", 400, 200);
    coir_director_set_paused(game->director, true);
    click_on(game, held);
    click_on(game, unheld);
    press(game, COIR_KEY_TAB);
    press(game, COIR_KEY_ENTER);
    assert_trail("unheld unheld");
}

static void destroy_control(void *user, coir_node control)
{
    (void)user;
    coir_node_destroy(control);
    note("returning");
}

static void cleanup_runs_once_after_the_callback_has_returned(void **state)
{
    fixture *game = *state;
    coir_button_desc desc = {.on_click = destroy_control, .user = WORD("cleanup"), .cleanup = note_call};
    coir_node button = at(coir_button_create(game->scene, &desc), 200, 200);
    assert_true(coir_node_set_user(button, WORD("own"), note_call));
    click_on(game, button);
    assert_trail("own returning cleanup");
}

static void destroy_director(void *user, coir_node control)
{
    (void)control;
    fixture *game = user;
    coir_director_destroy(game->director);
    game->director = NULL;
}

static void callback_may_destroy_the_director(void **state)
{
    fixture *game = *state;
    coir_ui_set_focus(coir_slider_create(game->scene, &(coir_slider_desc){.on_change = destroy_director, .user = game}));
    coir_director_send(game->director,
                       &(coir_event){.type = COIR_EVENT_GAMEPAD_DOWN, .gamepad = {.button = COIR_GAMEPAD_RIGHT}});
    assert_false(coir_director_advance(game->director, 1));
    assert_int_equal(allocations_live(), 0);
}

static void toggle_flips_by_every_device_and_quietly_from_code(void **state)
{
    fixture *game = *state;
    coir_toggle_desc desc = {.text = "Sound", .on_change = note_control, .user = WORD("flip")};
    coir_node toggle = at(coir_toggle_create(game->scene, &desc), 200, 200);
    click_on(game, toggle);
    assert_true(coir_toggle_value(toggle));
    press(game, COIR_KEY_SPACE);
    assert_false(coir_toggle_value(toggle));
    press_pad(game, COIR_GAMEPAD_SOUTH);
    assert_true(coir_toggle_value(toggle));

    assert_true(coir_toggle_set_value(toggle, false));
    run_frames(game->director, 20);
    assert_false(coir_toggle_value(toggle));
    assert_trail("flip flip flip");
}

/* Its knob travels from x = 100 to x = 300. */
static coir_node add_slider(const fixture *game, coir_slider_desc desc)
{
    desc.size = (coir_vec2){224, 40};
    desc.on_change = note_control;
    desc.user = WORD("slid");
    return at(coir_slider_create(game->scene, &desc), 200, 200);
}

static void slider_follows_the_pointer_and_stops_at_its_ends(void **state)
{
    fixture *game = *state;
    coir_node slider = add_slider(game, (coir_slider_desc){.min = -10, .max = 10});
    pointer(game, COIR_EVENT_POINTER_DOWN, 250, 200);
    assert_near(coir_slider_value(slider), 5, 1e-4);
    pointer(game, COIR_EVENT_POINTER_MOVE, 0, 500);
    assert_near(coir_slider_value(slider), -10, 0);
    pointer(game, COIR_EVENT_POINTER_UP, 10, 500);
    assert_trail("slid slid");
}

static void slider_steps_by_key_and_pad_and_reaches_both_ends(void **state)
{
    fixture *game = *state;
    coir_node slider = add_slider(game, (coir_slider_desc){.max = 10, .step = 3});
    coir_ui_set_focus(slider);
    const float up[] = {3, 6, 9, 10, 10}, down[] = {9, 6, 3, 0, 0};
    for (size_t i = 0; i < COUNT(up); i++) {
        press(game, COIR_KEY_RIGHT);
        assert_near(coir_slider_value(slider), up[i], 0);
    }
    assert_trail("slid slid slid slid");
    for (size_t i = 0; i < COUNT(down); i++) {
        press_pad(game, COIR_GAMEPAD_LEFT);
        assert_near(coir_slider_value(slider), down[i], 0);
    }

    slider = add_slider(game, (coir_slider_desc){0});
    coir_ui_set_focus(slider);
    for (int i = 1; i <= 20; i++) {
        press(game, COIR_KEY_RIGHT);
        assert_near(coir_slider_value(slider), (float)(i / 20.0), 0);
    }
}

static void values_from_code_are_clamped_and_call_nothing(void **state)
{
    fixture *game = *state;
    coir_node slider = add_slider(game, (coir_slider_desc){.min = 1, .max = 5, .step = 0.5F});
    assert_near(coir_slider_value(slider), 1, 0);
    coir_slider_set_value(slider, 2.3F);
    assert_near(coir_slider_value(slider), 2.5, 0);
    coir_slider_set_value(slider, 1e30F);
    assert_near(coir_slider_value(slider), 5, 0);
    assert_trail("");

    coir_node ring = coir_progress_create(game->scene, &(coir_progress_desc){.radial = true, .value = 7});
    coir_node pie = coir_progress_create(game->scene, &(coir_progress_desc){.radial = true, .thickness = 99});
    coir_node bar = coir_progress_create(game->scene, NULL);
    assert_near(coir_progress_value(ring), 1, 0);
    for (int i = 0; i <= 2000; i++) {
        float value = (float)i / 2000;
        assert_true(coir_progress_set_value(ring, value) && coir_progress_set_value(pie, value) &&
                    coir_progress_set_value(bar, value));
    }
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void theme_comes_field_by_field_from_the_nearest_that_has_it(void **state)
{
    fixture *game = *state;
    coir_node group = coir_node_create(game->scene), button = coir_button_create(group, &(coir_button_desc){.text = "Go"});
    assert_true(coir_director_set_theme(game->director, &(coir_theme){.text_size = 10, .radius = 3}));
    assert_near(coir_node_size(button).y, 22, 1);
    assert_true(coir_ui_set_theme(group, &(coir_theme){.text_size = 40, .accent = {1, 2, 3, 255}}));
    assert_true(coir_ui_set_theme(button, &(coir_theme){.accent = {9, 9, 9, 255}}));
    assert_near(coir_node_size(button).y, 88, 1);
    assert_near(coir_ui_theme(button).radius, 3, 0);
    assert_int_equal(coir_ui_theme(button).accent.r, 9);

    coir_node_set_parent(button, game->scene);
    run_frames(game->director, 1);
    assert_near(coir_node_size(button).y, 22, 1);
    assert_true(coir_director_set_theme(game->director, NULL));
    assert_near(coir_node_size(button).y, 44, 0);
}

static void wrong_calls_fail_and_leave_nothing(void **state)
{
    fixture *game = *state;
    const coir_color pixels[16] = {{0}};
    coir_image image = coir_image_create(game->director, 4, 4, pixels);

    assert_false(coir_button_create((coir_node){0}, NULL).id);
    assert_error(COIR_ERROR_HANDLE, "node");
    assert_false(coir_button_create(game->scene, &(coir_button_desc){.size = {-1, 0}, .cleanup = note_call}).id);
    assert_error(COIR_ERROR_ARGUMENT, "negative");
    assert_false(coir_button_create(game->scene, &(coir_button_desc){.pressed = image, .cleanup = note_call}).id);
    assert_error(COIR_ERROR_ARGUMENT, "skin");
    assert_false(coir_panel_create(game->scene, &(coir_panel_desc){.skin = {image, 3, 0, 2, 0}}).id);
    assert_error(COIR_ERROR_ARGUMENT, "overlap");
    assert_false(coir_slider_create(game->scene, &(coir_slider_desc){.min = 2, .max = 1}).id);
    assert_error(COIR_ERROR_ARGUMENT, "not less");
    assert_false(coir_progress_create(game->scene, &(coir_progress_desc){.value = NAN}).id);
    assert_error(COIR_ERROR_ARGUMENT, "finite");
    assert_false(coir_scroll_create(game->scene, &(coir_scroll_desc){.content = {.spacing = NAN}}).id);
    assert_error(COIR_ERROR_ARGUMENT, "spacing");
    assert_false(coir_field_create(game->scene, &(coir_field_desc){.max_length = 5000}).id);
    assert_error(COIR_ERROR_ARGUMENT, "limit");
    assert_false(coir_toggle_set_value(game->scene, true));
    assert_error(COIR_ERROR_ARGUMENT, "not a toggle");
    assert_false(coir_ui_set_focus(game->scene));
    assert_error(COIR_ERROR_ARGUMENT, "takes input");
    assert_false(coir_ui_set_theme(game->scene, &(coir_theme){.text_size = -1}));
    assert_error(COIR_ERROR_ARGUMENT, "text size");

    coir_font font = coir_font_default(game->director);
    font.id += 1;
    assert_false(coir_ui_set_theme(game->scene, &(coir_theme){.font = font}));
    assert_error(COIR_ERROR_HANDLE, "font");
    assert_int_equal(coir_node_child_count(game->scene), 0);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(button_clicks_when_the_pointer_is_lifted_on_it),
        game_test(second_finger_and_right_button_neither_click_nor_pass_through),
        game_test(game_gets_pointers_on_a_control_and_cannot_leave_it_pressed),
        game_test(enter_space_and_south_activate_once),
        game_test(control_follows_its_anchor_size_and_scale),
        game_test(button_fits_its_text_until_it_is_given_a_size),
        game_test(disabled_control_takes_no_input_and_lets_none_through),
        game_test(only_controls_on_the_ui_clock_work_during_a_pause),
        game_test(cleanup_runs_once_after_the_callback_has_returned),
        game_test(callback_may_destroy_the_director),
        game_test(toggle_flips_by_every_device_and_quietly_from_code),
        game_test(slider_follows_the_pointer_and_stops_at_its_ends),
        game_test(slider_steps_by_key_and_pad_and_reaches_both_ends),
        game_test(values_from_code_are_clamped_and_call_nothing),
        game_test(theme_comes_field_by_field_from_the_nearest_that_has_it),
        game_test(wrong_calls_fail_and_leave_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
