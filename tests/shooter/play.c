/* The game's controls and menus, by each kind of input. */
#include "rig.h"

#include <stdlib.h>

/* Whatever a test does, the game must give Coir nothing to complain of. */
static int complaints;

static void note_complaint(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)level, (void)code;
    print_error("%s\n", message);
    complaints++;
}

static int set_up(void **state)
{
    complaints = 0;
    *state = open_game(0, NULL);
    return 0;
}

static int tear_down(void **state)
{
    coir_director_destroy(*state);
    return complaints || allocations_live();
}

static coir_vec2 plane(const coir_director *director)
{
    return coir_node_position(find(director, "plane"));
}

static bool in_lull(const coir_director *director)
{
    return coir_scheduler_time_scale(coir_node_scheduler(find(director, "bullets"))) < 1;
}

static void gamepad_alone_starts_steers_slows_and_pauses(void **state)
{
    coir_director *director = *state;
    tap_pad(director, COIR_GAMEPAD_SOUTH);
    assert_string_equal(scene_name(director), "flight");
    assert_false(in_lull(director));

    send_stick(director, (coir_vec2){-0.56F, 0}); /* halfway from the dead zone to the edge */
    run_frames(director, 60);
    assert_near(plane(director).x, 270 - 165, 0.1);

    tap_pad(director, COIR_GAMEPAD_START);
    assert_true(find(director, "Paused").id);
    send_stick(director, (coir_vec2){0});
    tap_pad(director, COIR_GAMEPAD_SOUTH);
    assert_false(coir_director_paused(director) || in_lull(director));
    assert_near(plane(director).x, 270 - 165, 0.1);

    tap_pad(director, COIR_GAMEPAD_SOUTH);
    assert_true(in_lull(director));
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_GAMEPAD_DISCONNECTED});
    run_frames(director, 1);
    assert_true(find(director, "Paused").id);
}

static void finger_drags_from_anywhere_while_another_works_the_buttons(void **state)
{
    coir_director *director = *state;
    tap_node(director, "Play", 1);
    send_finger(director, COIR_EVENT_POINTER_DOWN, 1, (coir_vec2){100, 400});
    send_finger(director, COIR_EVENT_POINTER_MOVE, 1, (coir_vec2){140, 480});
    run_frames(director, 10);
    assert_vec2(plane(director), 320, 240);
    assert_false(in_lull(director));

    tap_node(director, "lull", 2);
    assert_true(in_lull(director));
    tap_node(director, "pause", 2);
    send_finger(director, COIR_EVENT_POINTER_MOVE, 1, (coir_vec2){300, 600});
    tap_node(director, "Resume", 2);
    assert_false(coir_director_paused(director));
    assert_vec2(plane(director), 320, 240);
}

static void plane_follows_the_mouse_until_a_key_takes_over(void **state)
{
    coir_director *director = *state;
    tap_node(director, "Play", 0);
    send_pointer(director, COIR_EVENT_POINTER_HOVER, 400, 300);
    run_frames(director, 20);
    assert_vec2(plane(director), 400, 300);

    tap_key(director, COIR_KEY_A);
    run_frames(director, 20);
    assert_vec2(plane(director), 400 - 16.5F, 300);
}

static void clicks_slow_time_and_pause_and_only_menus_show_the_cursor(void **state)
{
    coir_director *director = *state;
    tap_node(director, "Play", 0);
    assert_false(coir_director_cursor_visible(director));
    tap_node(director, "plane", 0);
    assert_true(in_lull(director));

    coir_pointer_event right = {.button = COIR_BUTTON_RIGHT, .position = {100, 100}};
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_POINTER_DOWN, .pointer = right});
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_POINTER_UP, .pointer = right});
    run_frames(director, 30);
    assert_true(coir_director_paused(director) && coir_director_cursor_visible(director));
    tap_node(director, "Give up", 0);
    assert_true(coir_director_cursor_visible(director));
}

static void lull_slows_the_world_for_four_seconds_and_not_the_plane(void **state)
{
    coir_director *director = *state;
    tap_key(director, COIR_KEY_ENTER);
    tap_key(director, COIR_KEY_SPACE);
    send_key(director, COIR_EVENT_KEY_DOWN, COIR_KEY_RIGHT);
    run_frames(director, 30);
    assert_near(plane(director).x, 270 + 165, 0.1);

    run_frames(director, 200);
    assert_true(in_lull(director));
    run_frames(director, 10);
    tap_key(director, COIR_KEY_SPACE);
    assert_false(in_lull(director));
}

static void pause_menu_moves_while_the_game_stands_still(void **state)
{
    coir_director *director = *state;
    tap_key(director, COIR_KEY_ENTER);
    send_bare(director, COIR_EVENT_INACTIVE);
    run_frames(director, 30);
    float sea = coir_node_to_world(find(director, "sea"), (coir_vec2){0}).y;
    float button = coir_node_to_world(find(director, "Resume"), (coir_vec2){0}).y;
    run_frames(director, 30);
    assert_true(coir_node_to_world(find(director, "sea"), (coir_vec2){0}).y == sea);
    assert_true(coir_node_to_world(find(director, "Resume"), (coir_vec2){0}).y > button);
}

static void giving_up_keeps_the_score_and_ends_the_pause(void **state)
{
    coir_director *director = *state;
    tap_key(director, COIR_KEY_ENTER);
    run_frames(director, 400);
    tap_key(director, COIR_KEY_ESCAPE);
    long score = strtol(coir_label_text(find(director, "score")), NULL, 10);
    tap_node(director, "Give up", 0);

    assert_string_equal(scene_name(director), "title");
    assert_false(coir_director_paused(director));
    assert_true(score > 0);
    assert_int_equal(coir_store_int(coir_director_store(director), "best", 0), score);
    assert_int_equal(strtol(coir_label_text(find(director, "best")) + sizeof "Best", NULL, 10), score);
}

/* The first fort comes into play after 13 s, and takes nearly 2 s of shots. */
static void no_shot_slips_through_at_five_frames_a_second(void **state)
{
    coir_director *director = *state;
    tap_key(director, COIR_KEY_ENTER);
    send_pointer(director, COIR_EVENT_POINTER_HOVER, 430, 140);
    for (int frame = 1; frame <= 76; frame++) {
        coir_director_advance(director, 0.2);
        assert_true(frame != 70 || find(director, "fort").id);
    }
    assert_false(find(director, "fort").id);
}

static void settings_apply_at_once_and_are_saved(void **state)
{
    coir_director *director = *state;
    tap_node(director, "Settings", 1);
    tap_node(director, "Music", 1);
    tap_node(director, "Screen shake", 1);
    tap_pad(director, COIR_GAMEPAD_EAST);
    assert_string_equal(scene_name(director), "title");
    assert_near(coir_director_volume(director, COIR_SOUND_MUSIC), 0.25, 1e-6);
    assert_near(coir_store_number(coir_director_store(director), "Music", 0), 0.5, 1e-6);
    assert_false(coir_store_bool(coir_director_store(director), "Screen shake", true));
}

static void open_controls(coir_director *director)
{
    tap_node(director, "Settings", 0);
    tap_node(director, "Controls", 0);
}

static void keys_are_rebound_and_then_fly_the_plane_work_the_menus_and_show_in_the_help(void **state)
{
    coir_director *director = *state;
    open_controls(director);
    tap_node(director, "Left 1", 0);
    assert_string_equal(coir_button_text(find(director, "Left 1")), "Press one");
    tap_key(director, COIR_KEY_ESCAPE);
    assert_string_equal(coir_button_text(find(director, "Left 1")), "Left");
    tap_key(director, COIR_KEY_ENTER);
    tap_key(director, COIR_KEY_J);
    tap_node(director, "Up 1", 0);
    tap_key(director, COIR_KEY_SPACE);
    assert_string_equal(coir_button_text(find(director, "Slow time 1")), "Up");
    tap_key(director, COIR_KEY_D);
    assert_string_equal(coir_node_name(coir_director_focus(director)), "Up 2");

    tap_key(director, COIR_KEY_ESCAPE);
    tap_key(director, COIR_KEY_ESCAPE);
    assert_string_equal(coir_label_text(find(director, "help")), "Fly: Space, J, Down, Right\nSlow time: Up\nPause: P");
    tap_node(director, "Play", 0);
    tap_key(director, COIR_KEY_LEFT);
    tap_key(director, COIR_KEY_J);
    assert_vec2(plane(director), 270 - 16.5F, 140);
    tap_key(director, COIR_KEY_UP);
    assert_true(in_lull(director));
}

static void gamepad_alone_rebinds_sets_the_dead_zone_and_resets(void **state)
{
    coir_director *director = *state;
    coir_director_send(director, &(coir_event){COIR_EVENT_GAMEPAD_CONNECTED, .gamepad = {.make = COIR_MAKE_PLAYSTATION}});
    static const coir_gamepad_button to_controls[] = {COIR_GAMEPAD_DOWN, COIR_GAMEPAD_SOUTH, COIR_GAMEPAD_DOWN,
                                                      COIR_GAMEPAD_DOWN, COIR_GAMEPAD_DOWN,  COIR_GAMEPAD_DOWN,
                                                      COIR_GAMEPAD_SOUTH};
    for (size_t i = 0; i < COUNT(to_controls); i++) {
        tap_pad(director, to_controls[i]);
    }
    assert_string_equal(coir_button_text(find(director, "Slow time 1")), "Cross");
    for (int i = 0; i < 5; i++) {
        tap_pad(director, COIR_GAMEPAD_DOWN);
    }
    coir_node cell = coir_director_focus(director);
    tap_pad(director, COIR_GAMEPAD_SOUTH);
    tap_pad(director, COIR_GAMEPAD_EAST);
    assert_string_equal(coir_button_text(cell), "Circle");

    tap_pad(director, COIR_GAMEPAD_DOWN);
    tap_pad(director, COIR_GAMEPAD_DOWN);
    tap_pad(director, COIR_GAMEPAD_RIGHT);
    assert_near(coir_gamepad_dead_zone(director, 0), 0.14, 1e-6);
    tap_node(director, "Reset", 0);
    assert_near(coir_gamepad_dead_zone(director, 0), 0.12, 1e-6);
    assert_string_not_equal(coir_button_text(cell), "Circle");
}

static void hit_rumbles_the_pad_in_use(void **state)
{
    coir_director *director = *state;
    tap_pad(director, COIR_GAMEPAD_SOUTH);
    send_stick(director, (coir_vec2){0, 1});
    for (int frame = 0; coir_gamepad_rumble_left(director, 0, NULL, NULL) == 0; frame++) {
        assert_true(frame < 1200);
        coir_director_advance(director, 0.05);
    }
}

static void player_is_told_of_a_failed_save_on_any_screen(void **state)
{
    coir_director *director = *state;
    send_bare(director, COIR_EVENT_SAVE_FAILED);
    run_frames(director, 1);
    assert_string_equal(coir_label_text(find(director, "notice")), "Your progress could not be saved");
    tap_key(director, COIR_KEY_ENTER);
    assert_true(find(director, "notice").id && find(director, "plane").id);
    run_frames(director, 6 * 60);
    send_bare(director, COIR_EVENT_SAVE_FAILED); /* the same failure, tried again */
    run_frames(director, 1);
    assert_false(find(director, "notice").id);
}

#define play_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    support_install();
    coir_log_set_hook(note_complaint, NULL);
    const struct CMUnitTest tests[] = {
        play_test(gamepad_alone_starts_steers_slows_and_pauses),
        play_test(finger_drags_from_anywhere_while_another_works_the_buttons),
        play_test(plane_follows_the_mouse_until_a_key_takes_over),
        play_test(clicks_slow_time_and_pause_and_only_menus_show_the_cursor),
        play_test(lull_slows_the_world_for_four_seconds_and_not_the_plane),
        play_test(pause_menu_moves_while_the_game_stands_still),
        play_test(giving_up_keeps_the_score_and_ends_the_pause),
        play_test(no_shot_slips_through_at_five_frames_a_second),
        play_test(settings_apply_at_once_and_are_saved),
        play_test(keys_are_rebound_and_then_fly_the_plane_work_the_menus_and_show_in_the_help),
        play_test(gamepad_alone_rebinds_sets_the_dead_zone_and_resets),
        play_test(hit_rumbles_the_pad_in_use),
        play_test(player_is_told_of_a_failed_save_on_any_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
