/* A player's bindings, layout and gamepad, replayed by a director that has none of them. */
#include "rig.h"

#include <stdio.h>
#include <string.h>

#define PATH "bindings.rec"

typedef enum edit {
    EDIT_NONE,
    EDIT_RUMBLE,
    EDIT_DEAD_ZONE,
    EDIT_SOURCE,
    EDIT_STICK,
    EDIT_MENU,
    EDIT_OWNER,
    EDIT_COUNT,
} edit;

static struct {
    coir_director *director;
    coir_node scene, hero;
    edit edit;       /* to the game, since it was recorded */
    char said[4096]; /* each prompt that differed from the last */
    char last[32];
} game;

static void update(void *user, float dt)
{
    (void)user;
    coir_director *director = game.director;
    coir_vec2 step = coir_vec2_scale(coir_binding_direction(director, 0, "move"), 100 * dt);
    coir_node_set_position(game.hero, coir_vec2_add(coir_node_position(game.hero), step));
    if (coir_binding_pressed(director, 0, "jump")) {
        coir_gamepad_rumble(director, coir_player_gamepad(director, 0), game.edit == EDIT_RUMBLE ? 0.5F : 1, 0, 0.2);
    }
    if (coir_binding_pressed(director, 0, "fire")) {
        coir_rebind_start(game.scene, &(coir_rebind_desc){.name = "up"});
    }
    const char *name = coir_source_name(director, 0, coir_binding_prompt(director, 0, "up"));
    if (strcmp(name, game.last) != 0) {
        snprintf(game.last, sizeof game.last, "%s", name);
        size_t size = strlen(game.said);
        snprintf(game.said + size, sizeof game.said - size, "%s;", name);
    }
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game.director = director;
    game.scene = coir_scene_create(director);
    game.hero = coir_node_create(game.scene);
    game.said[0] = game.last[0] = '\0';
    add_bindings(director);
    coir_gamepad_set_dead_zone(director, 0, 0.25F);
    coir_gamepad_set_dead_zone(director, 5, game.edit == EDIT_DEAD_ZONE ? 0.3F : 0.25F);
    coir_binding_set_source(director, 0, "down", 5, game.edit == EDIT_SOURCE ? COIR_KEY_F9 : COIR_KEY_F8);
    coir_bindings_set_menu(director, &(coir_menu_desc){.up = "up", .replace = game.edit == EDIT_MENU});
    coir_gamepad_set_player(director, 5, game.edit == EDIT_OWNER ? 1 : 2);
    coir_touch_stick_create(game.scene, &(coir_touch_stick_desc){"move", .area = {game.edit == EDIT_STICK, 0}});
    coir_each_frame(coir_node_scope(game.scene), update, NULL);
    update(NULL, 0);
    return coir_director_push(director, game.scene, NULL);
}

static void record(void)
{
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    coir_store_set_int(coir_director_store(director), "coir.binding.0.up.0", COIR_KEY_Q);
    send_layout(director, COIR_KEY_Q, 'a');
    assert_true(coir_record_start(director, &(coir_record_desc){PATH, "bindings", .start = start}));
    tap_key(director, COIR_KEY_X);
    set_key(director, COIR_KEY_Q, true);
    send_layout(director, COIR_KEY_Q, 0x439);
    set_key(director, COIR_KEY_Q, false);

    connect_pad(director, 0, COIR_MAKE_PLAYSTATION);
    set_axis(director, 0, COIR_AXIS_LEFT_X, 0.6F);
    tap_pad(director, 0, COIR_GAMEPAD_WEST);
    tap_pad(director, 0, COIR_GAMEPAD_NORTH);
    tap_pad(director, 0, COIR_GAMEPAD_LEFT_SHOULDER);
    set_pad(director, 0, COIR_GAMEPAD_LEFT_SHOULDER, true);
    run_frames(director, 10);
    assert_true(coir_record_stop(director));
    coir_director_destroy(director);
}

static int replay_status(edit made)
{
    game.edit = made;
    coir_replay *replay = coir_replay_open(PATH);
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    assert_true(coir_replay_start(replay, director, "bindings", start, NULL));
    while (coir_replay_step(replay)) {
    }
    int status = coir_replay_status(replay);
    coir_director_destroy(director);
    coir_replay_close(replay);
    return status;
}

static void replay_has_the_players_bindings_layout_and_pad_and_notices_edits(void **state)
{
    (void)state;
    record();
    assert_string_equal(game.said, "A;Й;D-pad Up;L1;");
    assert_int_equal(replay_status(EDIT_NONE), 0);
    assert_string_equal(game.said, "A;Й;D-pad Up;L1;");
    for (int made = EDIT_RUMBLE; made < EDIT_COUNT; made++) {
        assert_int_not_equal(replay_status((edit)made), 0);
    }
    remove(PATH);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {cmocka_unit_test(replay_has_the_players_bindings_layout_and_pad_and_notices_edits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
