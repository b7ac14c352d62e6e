/* The focus: how it moves, whom it keeps out, and where it goes when it loses its control. */
#include "ui/rig.h"

/* a b c
 * d e f, made out of order. */
static void add_grid(coir_node parent)
{
    add_button(parent, "e", 320, 200);
    add_button(parent, "c", 440, 260);
    add_button(parent, "a", 200, 260);
    add_button(parent, "f", 440, 200);
    add_button(parent, "b", 320, 260);
    add_button(parent, "d", 200, 200);
}

static void focus_on(const fixture *game, const char *name)
{
    assert_true(coir_ui_set_focus(coir_node_find(game->scene, name)));
}

static void tab_goes_round_in_reading_order(void **state)
{
    fixture *game = *state;
    add_grid(game->scene);
    coir_ui_set_enabled(coir_node_find(game->scene, "c"), false);
    coir_node_set_visible(coir_node_find(game->scene, "e"), false);
    assert_focus(game, "");
    for (int i = 0; i < 8; i++) {
        press_with(game, COIR_KEY_TAB, i < 5 ? 0 : COIR_MODIFIER_SHIFT);
        note(focus_name(game));
    }
    assert_trail("a b d f a f d b");
}

static void arrows_and_the_pad_go_by_position(void **state)
{
    fixture *game = *state;
    add_grid(game->scene);
    const coir_key keys[] = {COIR_KEY_DOWN, COIR_KEY_RIGHT, COIR_KEY_DOWN, COIR_KEY_DOWN, COIR_KEY_RIGHT, COIR_KEY_UP};
    for (size_t i = 0; i < COUNT(keys); i++) {
        press(game, keys[i]);
        note(focus_name(game));
    }
    const coir_gamepad_button buttons[] = {COIR_GAMEPAD_LEFT, COIR_GAMEPAD_DOWN, COIR_GAMEPAD_RIGHT, COIR_GAMEPAD_UP};
    for (size_t i = 0; i < COUNT(buttons); i++) {
        press_pad(game, buttons[i]);
        note(focus_name(game));
    }
    assert_trail("a b e e f c b e f c");
}

static void trembling_stick_is_one_push(void **state)
{
    fixture *game = *state;
    add_grid(game->scene);
    focus_on(game, "a");
    const float tilts[] = {0.4F, 0.6F, 0.4F, 0.9F, 0.1F, 0.7F, -1};
    for (size_t i = 0; i < COUNT(tilts); i++) {
        tilt(game, COIR_AXIS_LEFT_X, tilts[i]);
        note(focus_name(game));
    }
    assert_trail("a b b b b c b");
}

static void held_pad_repeats_alike_at_any_frame_rate(void **state)
{
    fixture *game = *state;
    coir_node slider = coir_slider_create(game->scene, &(coir_slider_desc){.max = 100, .step = 1});
    coir_ui_set_focus(slider);
    const int rates[] = {20, 60, 240};
    for (size_t i = 0; i < 2 * COUNT(rates); i++) {
        int rate = rates[i / 2];
        coir_slider_set_value(slider, 0);
        coir_event event = {.type = i % 2 ? COIR_EVENT_GAMEPAD_AXIS : COIR_EVENT_GAMEPAD_DOWN,
                            .gamepad = {.index = 3, .button = COIR_GAMEPAD_RIGHT, .value = 1}};
        coir_director_send(game->director, &event);
        for (int frame = 0; frame < rate; frame++) {
            coir_director_advance(game->director, 1.0 / rate);
        }
        event.type = COIR_EVENT_GAMEPAD_DISCONNECTED;
        coir_director_send(game->director, &event);
        run_frames(game->director, 60);
        assert_near(coir_slider_value(slider), 8, 0);
    }
}

static void keys_that_no_control_wants_reach_the_game(void **state)
{
    fixture *game = *state;
    coir_node_on(game->scene, COIR_EVENT_KEY_DOWN, note_and_pass, WORD("down"));
    coir_node_on(game->scene, COIR_EVENT_KEY_UP, note_and_pass, WORD("up"));
    coir_node_on(game->scene, COIR_EVENT_GAMEPAD_DOWN, note_and_pass, WORD("pad"));
    coir_node button = add_button(game->scene, "a", 200, 200);
    coir_ui_set_focus(button);
    press(game, COIR_KEY_SPACE);
    press(game, COIR_KEY_LEFT);
    press(game, COIR_KEY_W);
    press_pad(game, COIR_GAMEPAD_EAST);
    assert_trail("a down up down up pad");

    assert_true(coir_ui_focusable(button) && coir_ui_focusable(game->scene));
    coir_ui_set_focusable(button, false);
    assert_false(coir_ui_focusable(button));
    click_on(game, button);
    press(game, COIR_KEY_TAB);
    press(game, COIR_KEY_SPACE);
    assert_trail("a down up down up");
}

static void key_held_for_the_game_does_not_run_through_a_new_menu(void **state)
{
    fixture *game = *state;
    coir_ui_set_focusable(add_button(game->scene, "pause", 900, 500), false);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_RIGHT);
    tilt(game, COIR_AXIS_LEFT_X, 1);
    add_grid(game->scene);
    focus_on(game, "a");
    send_key(game->director, COIR_EVENT_KEY_REPEAT, COIR_KEY_RIGHT);
    run_frames(game->director, 60);
    assert_focus(game, "a");
}

static void modal_node_keeps_the_focus_and_pointers_to_itself(void **state)
{
    fixture *game = *state;
    add_grid(game->scene);
    focus_on(game, "e");
    coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, note_and_handle, WORD("scene"));
    coir_node menu = at(coir_column_create(game->scene, NULL), 700, 230);
    add_button(menu, "yes", 0, 0);
    add_button(menu, "no", 0, 0);
    add_button(game->scene, "in front", 200, 400);
    assert_true(coir_ui_set_modal(menu, true));
    assert_true(coir_ui_modal(menu));

    assert_focus(game, "yes");
    assert_vec2(coir_node_size(menu), 100, 80);
    press(game, COIR_KEY_LEFT);
    press(game, COIR_KEY_TAB);
    assert_focus(game, "no");
    click(game, 200, 200);
    click(game, 200, 400);
    click(game, 10, 10);
    click(game, 700, 250);
    assert_trail("yes");

    coir_node_set_visible(menu, false);
    assert_focus(game, "e");
    click(game, 10, 10);
    coir_node_set_visible(menu, true);
    assert_focus(game, "yes");
    assert_true(coir_ui_set_modal(menu, false));
    assert_false(coir_ui_modal(menu));
    click(game, 200, 200);
    assert_trail("scene d");
}

static void modal_node_that_clips_still_covers_the_screen(void **state)
{
    fixture *game = *state;
    coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, note_and_handle, WORD("scene"));
    coir_node view = at(coir_scroll_create(game->scene, NULL), 200, 200);
    add_button(coir_scroll_content(view), "a", 0, 0);
    coir_ui_set_modal(view, true);
    click(game, 600, 400);
    click(game, 200, 200);
    assert_trail("a");
}

static void modal_nodes_stack_and_hand_the_focus_back(void **state)
{
    fixture *game = *state;
    add_button(game->scene, "never focused", 900, 500);
    coir_node first = coir_node_create(game->scene), second = coir_node_create(game->scene);
    add_grid(first);
    coir_ui_set_modal(first, true);
    focus_on(game, "f");
    add_button(second, "sure", 200, 260);
    coir_ui_set_modal(second, true);
    assert_focus(game, "sure");
    coir_node_destroy(second);
    assert_focus(game, "f");
    coir_node_destroy(first);
    assert_focus(game, "");
}

static void focus_goes_to_a_neighbour_when_its_control_is_destroyed_hidden_or_paused(void **state)
{
    fixture *game = *state;
    add_grid(game->scene);
    focus_on(game, "a");
    focus_on(game, "f");
    coir_node_destroy(coir_director_focus(game->director));
    assert_focus(game, "c");
    coir_node_set_visible(coir_director_focus(game->director), false);
    assert_focus(game, "b");
    coir_node_set_paused(coir_director_focus(game->director), true);
    assert_focus(game, "e");
    coir_ui_set_enabled(coir_director_focus(game->director), false);
    assert_focus(game, "d");
}

static void focus_comes_back_after_a_pause(void **state)
{
    fixture *game = *state;
    add_grid(game->scene);
    focus_on(game, "a");
    coir_director_set_paused(game->director, true);
    assert_focus(game, "");
    coir_node layer = coir_layer_create(game->scene, COIR_CLOCK_UI);
    add_button(layer, "resume", 440, 100);
    press(game, COIR_KEY_TAB);
    assert_focus(game, "resume");
    coir_node_destroy(layer);
    coir_director_set_paused(game->director, false);
    assert_focus(game, "a");
}

static void focus_waits_for_its_scene_and_comes_back_with_the_old_one(void **state)
{
    fixture *game = *state;
    add_grid(game->scene);
    focus_on(game, "e");
    coir_node scene = coir_scene_create(game->director);
    add_button(scene, "first", 200, 300);
    coir_ui_set_focus(add_button(scene, "second", 200, 200));
    assert_focus(game, "e");

    coir_director_push(game->director, scene, &(coir_transition_desc){.seconds = 0.2});
    run_frames(game->director, 20);
    assert_focus(game, "second");
    assert_true(coir_director_clear_focus(game->director));
    run_frames(game->director, 2);
    assert_focus(game, "");

    coir_director_pop(game->director, NULL);
    run_frames(game->director, 1);
    assert_focus(game, "e");
}

enum {
    WAYS_TO_VANISH = 8
};

/* The button is at the origin of the panel. */
static void vanish(coir_node panel, coir_node button, int way)
{
    switch (way) {
    case 0:
        at(panel, 200, -700);
        break;
    case 1:
        coir_node_set_scale(panel, (coir_vec2){0, 0});
        break;
    case 2:
        coir_node_set_rotation(panel, 45);
        coir_node_set_scale(button, (coir_vec2){1, 0});
        break;
    case 3:
        coir_node_set_opacity(panel, 0);
        break;
    case 4:
        coir_node_set_color(button, (coir_color){255, 255, 255, 0});
        break;
    case 5:
        coir_node_set_size(panel, (coir_vec2){50, 50});
        coir_node_set_clipping(panel, true);
        at(button, 150, 0);
        break;
    case 6:
        coir_camera_set_position(panel, (coir_vec2){5000, 0});
        break;
    default:
        coir_node_set_scale(button, (coir_vec2){0.001F, 0.001F});
        break;
    }
}

static void focus_never_rests_on_what_cannot_be_seen(void **state)
{
    fixture *game = *state;
    add_button(game->scene, "start", 200, 400);
    for (int way = 0; way < WAYS_TO_VANISH; way++) {
        coir_node panel = at(coir_layer_create(game->scene, COIR_CLOCK_PARENT), 200, 200);
        coir_node button = add_button(panel, "unseen", 0, 0);
        focus_on(game, "start");
        press(game, COIR_KEY_DOWN);
        assert_focus(game, "unseen");

        vanish(panel, button, way);
        press(game, COIR_KEY_ENTER);
        press(game, COIR_KEY_DOWN);
        press(game, COIR_KEY_RIGHT);
        press(game, COIR_KEY_TAB);
        press(game, COIR_KEY_ENTER);
        assert_trail("start start");
        coir_node_destroy(panel);
    }
}

static void focus_reaches_what_scrolling_can_show_and_no_more(void **state)
{
    fixture *game = *state;
    add_button(game->scene, "start", 200, 500);
    coir_node outer = at(coir_scroll_create(game->scene, &(coir_scroll_desc){.size = {200, 100}}), 200, 100);
    coir_node_set_size(coir_node_create(coir_scroll_content(outer)), (coir_vec2){10, 900});
    coir_node inner = coir_scroll_create(coir_scroll_content(outer), &(coir_scroll_desc){.size = {150, 60}});
    coir_node sheet = coir_node_create(coir_scroll_content(inner));
    coir_node_set_size(sheet, (coir_vec2){100, 900});
    add_button(sheet, "deep", 50, 20);
    add_button(sheet, "beyond the end", 50, -200);

    focus_on(game, "start");
    for (int i = 0; i < 3; i++) {
        press(game, COIR_KEY_DOWN);
    }
    run_frames(game->director, 60);
    assert_focus(game, "deep");
    coir_node deep = coir_director_focus(game->director);
    assert_true(coir_node_contains(deep, coir_node_to_world(deep, (coir_vec2){0})));

    at(outer, -300, 100);
    press(game, COIR_KEY_TAB);
    assert_focus(game, "start");
}

static void panel_that_fades_in_ends_with_the_focus_that_it_was_given(void **state)
{
    fixture *game = *state;
    add_button(game->scene, "start", 200, 400);
    for (int round = 0; round < 3; round++) {
        focus_on(game, "start");
        coir_node panel = coir_node_create(game->scene);
        add_grid(panel);
        coir_node_set_opacity(panel, round == 0 ? 1 : 0);
        coir_ui_set_focus(coir_node_find(panel, "e"));
        coir_node_set_opacity(panel, 0);
        run_frames(game->director, 2);
        assert_focus(game, "start");
        if (round == 2) {
            focus_on(game, "start");
        }
        coir_node_set_opacity(panel, 0.5F);
        assert_focus(game, round == 2 ? "start" : "e");
        coir_node_destroy(panel);
    }
}

static void arrows_keep_to_their_own_row_or_column(void **state)
{
    fixture *game = *state;
    coir_node page = at(coir_row_create(game->scene, &(coir_layout_desc){.spacing = 10}), 480, 270);
    coir_node form = coir_column_create(page, &(coir_layout_desc){.spacing = 120}), list = coir_column_create(page, NULL);
    add_button(form, "top", 0, 0);
    add_button(coir_row_create(form, NULL), "bottom", 0, 0);
    const char *const rows[] = {"1", "2", "3", "4", "5"};
    for (size_t i = 0; i < COUNT(rows); i++) {
        add_button(list, rows[i], 0, 0);
    }
    const coir_key keys[] = {COIR_KEY_TAB, COIR_KEY_DOWN, COIR_KEY_UP, COIR_KEY_RIGHT, COIR_KEY_DOWN};
    for (size_t i = 0; i < COUNT(keys); i++) {
        press(game, keys[i]);
        note(focus_name(game));
    }
    assert_trail("top bottom top 1 2");
}

static bool note_focus(void *game, const coir_event *event)
{
    (void)event;
    note(*focus_name(game) ? focus_name(game) : "none");
    return false;
}

static void each_change_of_focus_is_announced_once(void **state)
{
    fixture *game = *state;
    add_grid(game->scene);
    coir_node_on(game->scene, COIR_EVENT_FOCUS_CHANGED, note_focus, game);
    focus_on(game, "b");
    focus_on(game, "a");
    run_frames(game->director, 3);
    assert_trail("a");

    press(game, COIR_KEY_LEFT);
    press(game, COIR_KEY_DOWN);
    assert_trail("d");
    coir_node_destroy(coir_node_find(game->scene, "d"));
    run_frames(game->director, 3);
    assert_trail("a");
    coir_director_clear_focus(game->director);
    run_frames(game->director, 3);
    assert_trail("none");
    assert_false(coir_director_send(game->director, &(coir_event){.type = COIR_EVENT_FOCUS_CHANGED}));
}

static bool destroy_director(void *user, const coir_event *event)
{
    (void)event;
    fixture *game = user;
    coir_director_destroy(game->director);
    game->director = NULL;
    return false;
}

static void listener_for_the_focus_may_destroy_the_director(void **state)
{
    fixture *game = *state;
    add_grid(game->scene);
    coir_director_on(game->director, COIR_EVENT_FOCUS_CHANGED, destroy_director, game);
    focus_on(game, "a");
    assert_false(coir_director_advance(game->director, 0));
    assert_null(game->director);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(tab_goes_round_in_reading_order),
        game_test(arrows_and_the_pad_go_by_position),
        game_test(trembling_stick_is_one_push),
        game_test(held_pad_repeats_alike_at_any_frame_rate),
        game_test(keys_that_no_control_wants_reach_the_game),
        game_test(key_held_for_the_game_does_not_run_through_a_new_menu),
        game_test(modal_node_keeps_the_focus_and_pointers_to_itself),
        game_test(modal_node_that_clips_still_covers_the_screen),
        game_test(modal_nodes_stack_and_hand_the_focus_back),
        game_test(focus_goes_to_a_neighbour_when_its_control_is_destroyed_hidden_or_paused),
        game_test(focus_comes_back_after_a_pause),
        game_test(focus_waits_for_its_scene_and_comes_back_with_the_old_one),
        game_test(focus_never_rests_on_what_cannot_be_seen),
        game_test(focus_reaches_what_scrolling_can_show_and_no_more),
        game_test(panel_that_fades_in_ends_with_the_focus_that_it_was_given),
        game_test(arrows_keep_to_their_own_row_or_column),
        game_test(each_change_of_focus_is_announced_once),
        game_test(listener_for_the_focus_may_destroy_the_director),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
