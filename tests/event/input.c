/* Keys, text and gamepads, as events and by polling. */
#include "support/game.h"

#include <math.h>

static void pressed_and_released_last_one_frame_and_a_quick_tap_is_both(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_director_on(director, COIR_EVENT_KEY_DOWN, note_and_handle, WORD("down"));
    send_key(director, COIR_EVENT_KEY_DOWN, COIR_KEY_W);
    assert_false(coir_key_down(director, COIR_KEY_W));
    run_frames(director, 1);
    assert_true(coir_key_down(director, COIR_KEY_W) && coir_key_pressed(director, COIR_KEY_W));

    send_key(director, COIR_EVENT_KEY_REPEAT, COIR_KEY_W);
    send_key(director, COIR_EVENT_KEY_DOWN, COIR_KEY_SPACE);
    send_key(director, COIR_EVENT_KEY_UP, COIR_KEY_SPACE);
    run_frames(director, 1);
    assert_true(coir_key_down(director, COIR_KEY_W) && !coir_key_pressed(director, COIR_KEY_W));
    assert_true(coir_key_pressed(director, COIR_KEY_SPACE) && coir_key_released(director, COIR_KEY_SPACE));
    assert_false(coir_key_down(director, COIR_KEY_SPACE));

    run_frames(director, 1);
    assert_false(coir_key_pressed(director, COIR_KEY_SPACE) || coir_key_released(director, COIR_KEY_SPACE));
    assert_trail("down down");
}

static void losing_focus_releases_what_was_pressed_just_before(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_director_on(director, COIR_EVENT_KEY_UP, note_and_pass, WORD("up"));
    send_key(director, COIR_EVENT_KEY_DOWN, COIR_KEY_W);
    send_pointer(director, COIR_EVENT_POINTER_DOWN, 1, 2);
    send_bare(director, COIR_EVENT_INACTIVE);
    send_key(director, COIR_EVENT_KEY_UP, COIR_KEY_W);
    run_frames(director, 1);
    assert_false(coir_key_down(director, COIR_KEY_W) || coir_pointer_down(director, COIR_BUTTON_LEFT));
    assert_vec2(coir_pointer_position(director), 1, 2);
    assert_trail("up");
}

static bool note_text(void *director, const coir_event *event)
{
    if (event->type == COIR_EVENT_TEXT_COMPOSITION) {
        coir_director_send(director, &(coir_event){COIR_EVENT_TEXT, .text = {.utf8 = "sent-meanwhile"}});
    }
    note(event->text.utf8);
    return true;
}

static void text_is_copied_and_comes_only_while_it_is_wanted(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_director_on(director, COIR_EVENT_TEXT, note_text, director);
    coir_director_on(director, COIR_EVENT_TEXT_COMPOSITION, note_text, director);
    coir_director_send(director, &(coir_event){COIR_EVENT_TEXT, .text = {.utf8 = "unwanted"}});
    run_frames(director, 1);

    coir_rect area = {0};
    assert_true(coir_text_input_start(director, (coir_rect){1, 2, 3, 4}) && coir_text_input_active(director, &area));
    assert_rect(area, 1, 2, 3, 4);
    char text[] = "ni";
    coir_director_send(director, &(coir_event){COIR_EVENT_TEXT_COMPOSITION, .text = {text, 2, 0}});
    text[0] = '?';
    coir_director_send(director, &(coir_event){COIR_EVENT_TEXT, .text = {.utf8 = "\xE4\xBD\xA0"}});
    run_frames(director, 1);
    assert_trail("ni \xE4\xBD\xA0");
    run_frames(director, 1);
    assert_trail("sent-meanwhile");

    assert_true(coir_text_input_stop(director));
    coir_director_send(director, &(coir_event){COIR_EVENT_TEXT, .text = {.utf8 = "late"}});
    run_frames(director, 1);
    assert_trail("");
}

static void unplugged_gamepad_releases_its_buttons_first(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    static const char *const words[] = {"down", "up", "axis", "connected", "disconnected"};
    for (int i = 0; i < 5; i++) {
        coir_director_on(director, (coir_event_type)(COIR_EVENT_GAMEPAD_DOWN + i), note_and_pass, WORD(words[i]));
    }
    coir_gamepad_event pad = {2, COIR_GAMEPAD_START, COIR_AXIS_LEFT_Y, .value = -0.5F};
    static const coir_event_type sent[] = {COIR_EVENT_GAMEPAD_DOWN, COIR_EVENT_GAMEPAD_CONNECTED, COIR_EVENT_GAMEPAD_AXIS,
                                           COIR_EVENT_GAMEPAD_AXIS};
    for (size_t i = 0; i < COUNT(sent); i++) {
        assert_true(coir_director_send(director, &(coir_event){sent[i], .gamepad = pad}));
    }
    run_frames(director, 1);
    assert_trail("connected down axis");
    assert_true(coir_gamepad_connected(director, 2) && !coir_gamepad_connected(director, 0));
    assert_true(coir_gamepad_down(director, 2, COIR_GAMEPAD_START) &&
                coir_gamepad_pressed(director, 2, COIR_GAMEPAD_START));
    assert_near(coir_gamepad_axis(director, 2, COIR_AXIS_LEFT_Y), -0.5, 0);

    coir_director_send(director, &(coir_event){COIR_EVENT_GAMEPAD_DISCONNECTED, .gamepad = pad});
    run_frames(director, 1);
    assert_trail("up axis disconnected");
    assert_true(coir_gamepad_released(director, 2, COIR_GAMEPAD_START));
    assert_near(coir_gamepad_axis(director, 2, COIR_AXIS_LEFT_Y), 0, 0);
}

static void wrong_events_and_questions_are_refused(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    const struct {
        coir_event event;
        const char *words;
    } wrong[] = {
        {{COIR_EVENT_POINTER_DOWN, .pointer = {.position = {NAN, 0}}}, "position"},
        {{COIR_EVENT_KEY_DOWN, .key = {.code = (coir_key)600}}, "key"},
        {{COIR_EVENT_TEXT, .text = {0}}, "text"},
        {{COIR_EVENT_GAMEPAD_DOWN, .gamepad = {.index = 8}}, "index"},
        {{COIR_EVENT_GAMEPAD_AXIS, .gamepad = {.value = 2}}, "value"},
        {{COIR_EVENT_RESIZE, .resize = {0}}, "width"},
        {{COIR_EVENT_DATE, .date = {-1, 0}}, "date"},
        {{.type = COIR_EVENT_AFTER_DRAW}, "cannot be sent"},
        {{.type = COIR_EVENT_NONE}, "cannot be sent"},
    };
    for (size_t i = 0; i < COUNT(wrong); i++) {
        assert_false(coir_director_send(director, &wrong[i].event));
        assert_error(COIR_ERROR_ARGUMENT, wrong[i].words);
    }
    assert_false(coir_key_down(director, (coir_key)512) || coir_gamepad_down(director, -1, COIR_GAMEPAD_UP) ||
                 coir_key_down(NULL, COIR_KEY_A));
    assert_error(COIR_ERROR_ARGUMENT, "director is null");

    for (int i = 0; i < 65536; i++) {
        send_key(director, COIR_EVENT_KEY_UP, COIR_KEY_A);
    }
    assert_false(coir_director_send(director, &(coir_event){.type = COIR_EVENT_KEY_UP}));
    assert_error(COIR_ERROR_LIMIT, "65536");
}

static bool pause_game(void *director, const coir_event *event)
{
    (void)event;
    return coir_director_set_paused(director, true);
}

static void node_gets_the_release_before_the_game_pauses_for_lost_focus(void **state)
{
    fixture *game = *state;
    coir_node_on(game->scene, COIR_EVENT_KEY_UP, note_and_pass, WORD("up"));
    coir_director_on(game->director, COIR_EVENT_INACTIVE, pause_game, game->director);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_W);
    run_frames(game->director, 1);
    send_bare(game->director, COIR_EVENT_INACTIVE);
    assert_trail("up");

    run_frames(game->director, 1);
    assert_true(coir_key_released(game->director, COIR_KEY_W) && !coir_key_pressed(game->director, COIR_KEY_W));
    run_frames(game->director, 1);
    assert_false(coir_key_released(game->director, COIR_KEY_W));
}

static void send_pad(coir_director *director, coir_event_type type, float value)
{
    coir_director_send(director, &(coir_event){.type = type, .gamepad = {.button = COIR_GAMEPAD_SOUTH, .value = value}});
}

static void paused_node_gets_the_release_of_what_was_down_before_and_no_other(void **state)
{
    fixture *game = *state;
    coir_director *director = game->director;
    coir_node_on(game->scene, COIR_EVENT_KEY_UP, note_and_pass, WORD("key"));
    coir_node_on(game->scene, COIR_EVENT_GAMEPAD_UP, note_and_pass, WORD("button"));
    coir_node_on(game->scene, COIR_EVENT_GAMEPAD_AXIS, note_and_pass, WORD("axis"));
    coir_node_on(coir_layer_create(game->scene, COIR_CLOCK_UI), COIR_EVENT_KEY_UP, note_and_handle, WORD("menu"));
    const char *const expected[] = {"axis menu key button axis", "menu"};

    for (int round = 0; round < 2; round++) {
        send_key(director, COIR_EVENT_KEY_DOWN, COIR_KEY_W);
        send_pad(director, COIR_EVENT_GAMEPAD_DOWN, 0);
        send_pad(director, COIR_EVENT_GAMEPAD_AXIS, 1);
        run_frames(director, 1);
        coir_director_set_paused(director, true);

        send_key(director, COIR_EVENT_KEY_UP, COIR_KEY_W);
        send_pad(director, COIR_EVENT_GAMEPAD_UP, 0);
        send_pad(director, COIR_EVENT_GAMEPAD_AXIS, 0.5F);
        send_pad(director, COIR_EVENT_GAMEPAD_AXIS, 0);
        run_frames(director, 1);
        assert_trail(expected[round]);
    }
}

static bool toggle_pause(void *director, const coir_event *event)
{
    (void)event;
    coir_director_set_paused(director, !coir_director_paused(director));
    return false;
}

static void release_that_ends_a_pause_is_received_once(void **state)
{
    fixture *game = *state;
    coir_node_on(game->scene, COIR_EVENT_KEY_UP, note_and_pass, WORD("up"));
    coir_node_on(game->scene, COIR_EVENT_KEY_DOWN, toggle_pause, game->director);
    coir_director_listen(
        game->director,
        &(coir_listener_desc){.type = COIR_EVENT_KEY_UP, .fn = toggle_pause, .user = game->director, .priority = -1});
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_P);
    send_key(game->director, COIR_EVENT_KEY_UP, COIR_KEY_P);
    run_frames(game->director, 1);
    assert_false(coir_director_paused(game->director));
    assert_trail("up");
}

static void press_that_ends_a_pause_is_not_the_games(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_director_set_paused(director, true);
    coir_listener resume = coir_director_on(director, COIR_EVENT_KEY_DOWN, toggle_pause, director);
    send_key(director, COIR_EVENT_KEY_DOWN, COIR_KEY_SPACE);
    send_pad(director, COIR_EVENT_GAMEPAD_DOWN, 0);
    run_frames(director, 1);
    assert_true(coir_key_down(director, COIR_KEY_SPACE) && !coir_key_pressed(director, COIR_KEY_SPACE));
    assert_true(coir_gamepad_pressed(director, 0, COIR_GAMEPAD_SOUTH));

    coir_listener_cancel(resume);
    send_key(director, COIR_EVENT_KEY_DOWN, COIR_KEY_W);
    run_frames(director, 1);
    coir_director_set_paused(director, false);
    assert_true(coir_key_pressed(director, COIR_KEY_W));
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(pressed_and_released_last_one_frame_and_a_quick_tap_is_both),
        game_test(losing_focus_releases_what_was_pressed_just_before),
        game_test(text_is_copied_and_comes_only_while_it_is_wanted),
        game_test(unplugged_gamepad_releases_its_buttons_first),
        game_test(wrong_events_and_questions_are_refused),
        game_test(node_gets_the_release_before_the_game_pauses_for_lost_focus),
        game_test(paused_node_gets_the_release_of_what_was_down_before_and_no_other),
        game_test(release_that_ends_a_pause_is_received_once),
        game_test(press_that_ends_a_pause_is_not_the_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
