/* Players, their devices, the names of their keys and buttons, and rumble. */
#include "rig.h"

static void add_second_player(coir_director *director)
{
    coir_binding_desc jump = {"jump", .sources = {COIR_KEY_UP, COIR_SOURCE_PAD_WEST}};
    assert_true(coir_bindings_add(director, 1, &jump, 1));
}

static void lone_player_has_every_gamepad(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    assert_int_equal(coir_player_gamepad(director, 0), -1);
    connect_pad(director, 1, COIR_MAKE_XBOX);
    assert_int_equal(coir_player_gamepad(director, 0), 1);
    tap_pad(director, 3, COIR_GAMEPAD_WEST);
    assert_true(coir_binding_pressed(director, 0, "jump"));
    assert_int_equal(coir_player_gamepad(director, 0), 3);
    coir_director_send(director, &(coir_event){COIR_EVENT_GAMEPAD_DISCONNECTED, .gamepad = {.index = 3}});
    run_frames(director, 1);
    assert_int_equal(coir_player_gamepad(director, 0), 1);
}

static void each_player_has_a_gamepad_and_keys_of_their_own(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    add_second_player(director);
    set_pad(director, 1, COIR_GAMEPAD_WEST, true);
    assert_true(coir_binding_pressed(director, 1, "jump") && !coir_binding_down(director, 0, "jump"));
    assert_int_equal(coir_player_device(director, 0), COIR_DEVICE_NONE);

    assert_true(coir_gamepad_set_player(director, 1, 0));
    run_frames(director, 1);
    assert_true(coir_binding_released(director, 1, "jump") && coir_binding_down(director, 0, "jump"));
    assert_false(coir_binding_pressed(director, 0, "jump"));
    assert_true(coir_gamepad_set_player(director, 1, -1));
    tap_pad(director, 1, COIR_GAMEPAD_NORTH);
    assert_false(coir_binding_down(director, 0, "jump") || coir_binding_pressed(director, 0, "fire"));
    assert_int_equal(coir_gamepad_player(director, 1), -1);

    tap_key(director, COIR_KEY_UP);
    assert_true(coir_binding_pressed(director, 1, "jump") && !coir_binding_pressed(director, 0, "jump"));
    assert_int_equal(coir_player_device(director, 0), COIR_DEVICE_NONE);
    assert_int_equal(coir_player_device(director, 1), COIR_DEVICE_KEYBOARD);
}

static void last_device_ignores_drift_and_a_knocked_mouse(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    tap_key(director, COIR_KEY_X);
    set_axis(director, 0, COIR_AXIS_LEFT_X, 0.2F);
    assert_int_equal(coir_player_device(director, 0), COIR_DEVICE_KEYBOARD);
    set_axis(director, 0, COIR_AXIS_LEFT_X, 0.6F);
    set_finger(director, COIR_EVENT_POINTER_HOVER, 0, 100, 100);
    set_finger(director, COIR_EVENT_POINTER_HOVER, 0, 103, 100);
    assert_int_equal(coir_player_device(director, 0), COIR_DEVICE_GAMEPAD);
    set_finger(director, COIR_EVENT_POINTER_HOVER, 0, 120, 100);
    assert_int_equal(coir_player_device(director, 0), COIR_DEVICE_MOUSE);
    set_finger(director, COIR_EVENT_POINTER_DOWN, 1, 0, 0);
    assert_int_equal(coir_player_device(director, 0), COIR_DEVICE_TOUCH);
}

static const char *prompt(const coir_director *director, int player, const char *name)
{
    return coir_source_name(director, player, coir_binding_prompt(director, player, name));
}

static void prompt_follows_the_device_and_the_make_of_the_players_own_pad(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    add_second_player(director);
    connect_pad(director, 0, COIR_MAKE_PLAYSTATION);
    connect_pad(director, 1, COIR_MAKE_NINTENDO);
    assert_string_equal(prompt(director, 0, "jump"), "J");
    tap_pad(director, 0, COIR_GAMEPAD_START);
    tap_pad(director, 1, COIR_GAMEPAD_START);
    assert_string_equal(prompt(director, 0, "jump"), "Square");
    assert_string_equal(prompt(director, 1, "jump"), "Y");
    assert_string_equal(coir_source_name(director, 1, COIR_SOURCE_RIGHT_TRIGGER), "ZR");
    assert_string_equal(coir_source_name(director, 2, COIR_SOURCE_PAD_WEST), "X");

    coir_binding_set_source(director, 1, "jump", 1, COIR_SOURCE_NONE);
    assert_string_equal(prompt(director, 1, "jump"), "Up");
    set_finger(director, COIR_EVENT_POINTER_DOWN, 0, 0, 0);
    assert_string_equal(prompt(director, 0, "fire"), "F");
}

static void keys_are_named_in_the_players_layout(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    static const struct {
        coir_key key;
        uint32_t character;
        const char *before, *after;
    } keys[] = {
        {COIR_KEY_W, 'z', "W", "Z"},
        {COIR_KEY_SEMICOLON, 0xF6, ";", "Ö"},
        {COIR_KEY_MINUS, 0xDF, "-", "ß"},
        {COIR_KEY_A, 0x444, "A", "Ф"},
        {COIR_KEY_S, 0x3C3, "S", "Σ"},
        {COIR_KEY_SLASH, 0x17E, "/", "Ž"},
        {COIR_KEY_2, 0xE9, "2", "2"},
        {COIR_KEY_D, 0xE01, "D", "ก"},
        {COIR_KEY_I, 0x131, "I", "I"},
        {COIR_KEY_APOSTROPHE, 'i', "'", "İ"},
        {COIR_KEY_F, 0xD800, "F", "F"},
        {(coir_key)100, '<', "Key 100", "<"},
        {COIR_KEY_SPACE, ' ', "Space", "Space"},
        {COIR_KEY_G, 0x1F600, "G", "😀"},
    };
    for (size_t i = 0; i < COUNT(keys); i++) {
        assert_string_equal(coir_source_name(director, 0, (int)keys[i].key), keys[i].before);
        send_layout(director, keys[i].key, keys[i].character);
        assert_string_equal(coir_source_name(director, 0, (int)keys[i].key), keys[i].after);
    }
    assert_string_equal(coir_source_name(director, 0, COIR_KEY_KEYPAD_PERIOD), "Num .");
    assert_string_equal(coir_source_name(director, 0, COIR_KEY_RIGHT_SHIFT), "Right Shift");
    coir_event beyond = {COIR_EVENT_KEY_LAYOUT, .key = {.code = COIR_KEY_A, .character = 0x110000}};
    assert_refused(coir_director_send(director, &beyond), COIR_ERROR_ARGUMENT, "character");
}

static void every_source_that_can_be_bound_has_a_name(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    int bound = 0;
    for (coir_input_source source = -1; source < 700; source++) {
        bool known = coir_binding_set_source(director, 0, "jump", 7, source) && source != COIR_SOURCE_NONE;
        assert_int_equal(coir_source_name(director, 0, source)[0] != '\0', known);
        bound += known;
    }
    assert_int_equal(bound, 511 + 8 + 15 + 10);
}

static void rumble_runs_on_the_ui_clock_and_only_on_a_connected_pad(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    assert_true(coir_gamepad_rumble(director, 0, 1, 1, 1) && coir_gamepad_rumble(director, -1, 1, 1, 1));
    connect_pad(director, 0, COIR_MAKE_XBOX);
    assert_near(coir_gamepad_rumble_left(director, 0, NULL, NULL), 0, 0);

    float heavy = 0, light = 0;
    assert_true(coir_gamepad_rumble(director, 0, 0.75F, 0.25F, 1));
    coir_director_set_paused(director, true);
    run_frames(director, 45);
    assert_near(coir_gamepad_rumble_left(director, 0, &heavy, &light), 0.25, 0);
    assert_true(heavy == 0.75F && light == 0.25F);
    run_frames(director, 15);
    assert_true(coir_gamepad_rumble_left(director, 0, &heavy, &light) == 0 && heavy == 0 && light == 0);
    assert_refused(coir_gamepad_rumble(director, 0, 2, 0, 1), COIR_ERROR_ARGUMENT, "heavy");
    assert_refused(coir_gamepad_rumble(director, 0, 1, 0, 61), COIR_ERROR_ARGUMENT, "length");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        bindings_test(lone_player_has_every_gamepad),
        bindings_test(each_player_has_a_gamepad_and_keys_of_their_own),
        bindings_test(last_device_ignores_drift_and_a_knocked_mouse),
        bindings_test(prompt_follows_the_device_and_the_make_of_the_players_own_pad),
        bindings_test(keys_are_named_in_the_players_layout),
        bindings_test(every_source_that_can_be_bound_has_a_name),
        bindings_test(rumble_runs_on_the_ui_clock_and_only_on_a_connected_pad),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
