/* Plays examples/menus.c, which is linked in, from end to end with each device alone. */
#include "ui/rig.h"

static int start_example(void **state)
{
    static fixture game;
    coir_app_desc app = coir_main(0, NULL);
    game.director = coir_director_create(&(coir_director_desc){.width = app.width, .height = app.height});
    assert_true(coir_director_add_search_path(game.director, COIR_EXAMPLE_ASSETS, 1));
    coir_error_clear();
    assert_true(app.start(game.director, app.user));
    run_frames(game.director, 1);
    *state = &game;
    return 0;
}

#define example_test(test) cmocka_unit_test_setup_teardown(test, start_example, game_tear_down)

static coir_node find(const fixture *game, const char *name)
{
    return coir_node_find(coir_director_scene(game->director), name);
}

static void arrive_at(const fixture *game, const char *scene)
{
    run_frames(game->director, 40);
    assert_false(coir_director_in_transition(game->director));
    assert_string_equal(coir_node_name(coir_director_scene(game->director)), scene);
    assert_string_equal(coir_error_message(), "");
}

static void assert_music(const fixture *game, double percent)
{
    assert_near(coir_store_number(coir_director_store(game->director), "Music", -1), percent, 0);
    assert_near(coir_director_volume(game->director, COIR_SOUND_MUSIC), percent * percent / 10000, 1e-5);
}

static void assert_quits(const fixture *game, coir_event last)
{
    coir_director_send(game->director, &last);
    assert_false(coir_director_advance(game->director, 0));
    assert_int_equal(coir_director_status(game->director), 0);
}

typedef enum gesture {
    UP,
    DOWN,
    LEFT,
    RIGHT,
    CHOOSE,
    ESCAPE
} gesture;

static coir_event event_for(gesture what, bool by_pad, bool down)
{
    static const coir_key keys[] = {COIR_KEY_UP,    COIR_KEY_DOWN,  COIR_KEY_LEFT,
                                    COIR_KEY_RIGHT, COIR_KEY_ENTER, COIR_KEY_ESCAPE};
    static const coir_gamepad_button buttons[] = {COIR_GAMEPAD_UP,    COIR_GAMEPAD_DOWN,  COIR_GAMEPAD_LEFT,
                                                  COIR_GAMEPAD_RIGHT, COIR_GAMEPAD_SOUTH, COIR_GAMEPAD_START};
    return by_pad ? (coir_event){.type = down ? COIR_EVENT_GAMEPAD_DOWN : COIR_EVENT_GAMEPAD_UP,
                                 .gamepad = {.button = buttons[what]}}
                  : (coir_event){.type = down ? COIR_EVENT_KEY_DOWN : COIR_EVENT_KEY_UP, .key = {.code = keys[what]}};
}

static void make(const fixture *game, bool by_pad, gesture what, const char *focus)
{
    for (int i = 0; i < 2; i++) {
        coir_event event = event_for(what, by_pad, i == 0);
        coir_director_send(game->director, &event);
        run_frames(game->director, 1);
    }
    while (coir_director_in_transition(game->director)) {
        run_frames(game->director, 1);
    }
    assert_focus(game, focus);
}

static void play_without_a_pointer(const fixture *game, bool by_pad)
{
    make(game, by_pad, DOWN, "Settings");
    make(game, by_pad, CHOOSE, "Music");
    make(game, by_pad, LEFT, "Music");
    assert_music(game, 55);
    make(game, by_pad, DOWN, "Effects");
    make(game, by_pad, DOWN, "Full screen");
    make(game, by_pad, CHOOSE, "Full screen");
    assert_true(coir_director_fullscreen(game->director));
    make(game, by_pad, DOWN, "Pilot");
    type(game, "Åse");
    assert_string_equal(coir_store_string(coir_director_store(game->director), "Pilot", ""), "Åse");
    make(game, by_pad, CHOOSE, "Back");
    make(game, by_pad, CHOOSE, "Settings");
    make(game, by_pad, UP, "Play");
    make(game, by_pad, CHOOSE, "");
    arrive_at(game, "game");

    make(game, by_pad, RIGHT, "");
    float x = coir_node_position(find(game, "ship")).x;
    assert_true(x > 480);
    make(game, by_pad, ESCAPE, "Resume");
    make(game, by_pad, RIGHT, "Resume");
    assert_near(coir_node_position(find(game, "ship")).x, x, 0);
    make(game, by_pad, DOWN, "Settings");
    make(game, by_pad, CHOOSE, "Music");
    make(game, by_pad, LEFT, "Music");
    assert_music(game, 50);
    make(game, by_pad, ESCAPE, "Settings");
    make(game, by_pad, ESCAPE, "");
    assert_false(coir_director_paused(game->director));

    make(game, by_pad, ESCAPE, "Resume");
    make(game, by_pad, DOWN, "Settings");
    make(game, by_pad, DOWN, "Quit to title");
    make(game, by_pad, CHOOSE, "Play");
    arrive_at(game, "title");
    make(game, by_pad, DOWN, "Settings");
    make(game, by_pad, DOWN, "Quit");
    assert_quits(game, event_for(CHOOSE, by_pad, true));
}

static void keyboard_alone_plays_it(void **state)
{
    play_without_a_pointer(*state, false);
}

static void gamepad_alone_plays_it(void **state)
{
    play_without_a_pointer(*state, true);
}

static void mouse_alone_plays_it(void **state)
{
    fixture *game = *state;
    click_on(game, find(game, "Settings"));
    arrive_at(game, "settings");
    click_on(game, find(game, "Music"));
    assert_music(game, 50);
    click_on(game, find(game, "Back"));
    arrive_at(game, "title");
    click_on(game, find(game, "Play"));
    arrive_at(game, "game");

    for (int i = 0; i < 6; i++) {
        pointer(game, i ? COIR_EVENT_POINTER_MOVE : COIR_EVENT_POINTER_DOWN, i % 2 ? 900 : 60, 100);
        run_frames(game->director, 120);
    }
    pointer(game, COIR_EVENT_POINTER_UP, 900, 100);
    assert_true(coir_store_int(coir_director_store(game->director), "Best", 0) > 0);

    click_on(game, find(game, "Pause"));
    assert_true(coir_director_paused(game->director));
    click_on(game, find(game, "Resume"));
    assert_false(coir_director_paused(game->director));
    click_on(game, find(game, "Pause"));
    click_on(game, find(game, "Quit to title"));
    arrive_at(game, "title");

    coir_vec2 quit = coir_node_to_world(find(game, "Quit"), (coir_vec2){0, 0});
    pointer(game, COIR_EVENT_POINTER_DOWN, quit.x, quit.y);
    assert_quits(game, (coir_event){.type = COIR_EVENT_POINTER_UP, .pointer = {.position = quit}});
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        example_test(keyboard_alone_plays_it),
        example_test(gamepad_alone_plays_it),
        example_test(mouse_alone_plays_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
