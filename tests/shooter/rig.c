#include "rig.h"

#include <string.h>

static void settle(coir_director *director)
{
    do {
        run_frames(director, 2);
    } while (coir_director_in_transition(director));
}

coir_director *create_director(uint64_t seed)
{
    coir_app_desc game = coir_main(0, NULL);
    coir_director *director = coir_director_create(
        &(coir_director_desc){.width = game.width, .height = game.height, .background = game.background, .seed = seed});
    assert_true(coir_director_add_search_path(director, SHOOTER_ASSETS, 1));
    return director;
}

void start_game(coir_director *director, const char *recording)
{
    coir_app_desc game = coir_main(0, NULL);
    if (recording) {
        assert_true(
            coir_record_start(director, &(coir_record_desc){.path = recording, .id = game.id, .start = game.start}));
    } else {
        assert_true(game.start(director, NULL));
    }
    while (strcmp(scene_name(director), "title") != 0) {
        settle(director);
    }
}

coir_director *open_game(uint64_t seed, const char *recording)
{
    coir_director *director = create_director(seed);
    start_game(director, recording);
    return director;
}

coir_node find(const coir_director *director, const char *name)
{
    return coir_node_find(coir_director_scene(director), name);
}

const char *scene_name(const coir_director *director)
{
    coir_node scene = coir_director_scene(director);
    return scene.id ? coir_node_name(scene) : "";
}

void tap_key(coir_director *director, coir_key key)
{
    send_key(director, COIR_EVENT_KEY_DOWN, key);
    run_frames(director, 3);
    send_key(director, COIR_EVENT_KEY_UP, key);
    settle(director);
}

void tap_pad(coir_director *director, coir_gamepad_button button)
{
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_GAMEPAD_DOWN, .gamepad = {.button = button}});
    run_frames(director, 3);
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_GAMEPAD_UP, .gamepad = {.button = button}});
    settle(director);
}

void tap_node(coir_director *director, const char *name, int pointer)
{
    coir_node node = find(director, name);
    assert_true(node.id);
    coir_vec2 position = coir_node_to_world(node, (coir_vec2){0});
    send_finger(director, COIR_EVENT_POINTER_DOWN, pointer, position);
    run_frames(director, 3);
    send_finger(director, COIR_EVENT_POINTER_UP, pointer, position);
    settle(director);
}

void send_finger(coir_director *director, coir_event_type type, int id, coir_vec2 position)
{
    coir_director_send(director, &(coir_event){.type = type, .pointer = {.id = id, .position = position}});
}

void send_stick(coir_director *director, coir_vec2 tilt)
{
    coir_event event = {.type = COIR_EVENT_GAMEPAD_AXIS, .gamepad = {.axis = COIR_AXIS_LEFT_X, .value = tilt.x}};
    coir_director_send(director, &event);
    event.gamepad = (coir_gamepad_event){.axis = COIR_AXIS_LEFT_Y, .value = tilt.y};
    coir_director_send(director, &event);
}
