#include "rig.h"

#include <stdio.h>

bool add_bindings(coir_director *director)
{
    static const coir_binding_desc descs[] = {
        {"left", .sources = {COIR_KEY_A, COIR_SOURCE_PAD_LEFT, COIR_SOURCE_LEFT_STICK_LEFT}},
        {"right", .sources = {COIR_KEY_D, COIR_SOURCE_PAD_RIGHT, COIR_SOURCE_LEFT_STICK_RIGHT}},
        {"down", .sources = {COIR_KEY_S, COIR_SOURCE_PAD_DOWN, COIR_SOURCE_LEFT_STICK_DOWN}},
        {"up", .sources = {COIR_KEY_W, COIR_SOURCE_PAD_UP, COIR_SOURCE_LEFT_STICK_UP}},
        {"jump", .sources = {COIR_KEY_J, COIR_SOURCE_PAD_WEST, COIR_SOURCE_RIGHT_TRIGGER}},
        {"fire", .sources = {COIR_KEY_F, COIR_SOURCE_PAD_NORTH, COIR_SOURCE_MOUSE_LEFT}},
        {"walk", .left = "left", .right = "right"},
        {"move", .left = "left", .right = "right", .down = "down", .up = "up"},
    };
    return coir_bindings_add(director, 0, descs, (int)COUNT(descs));
}

int bindings_set_up(void **state)
{
    return game_set_up(state) || !add_bindings(((fixture *)*state)->director);
}

static void send_and_run(coir_director *director, coir_event event)
{
    assert_true(coir_director_send(director, &event));
    run_frames(director, 1);
}

void set_key(coir_director *director, coir_key key, bool down)
{
    send_and_run(director, (coir_event){down ? COIR_EVENT_KEY_DOWN : COIR_EVENT_KEY_UP, .key = {.code = key}});
}

void tap_key(coir_director *director, coir_key key)
{
    send_key(director, COIR_EVENT_KEY_DOWN, key);
    set_key(director, key, false);
}

void set_pad(coir_director *director, int index, coir_gamepad_button button, bool down)
{
    coir_event_type type = down ? COIR_EVENT_GAMEPAD_DOWN : COIR_EVENT_GAMEPAD_UP;
    send_and_run(director, (coir_event){type, .gamepad = {.index = index, .button = button}});
}

void tap_pad(coir_director *director, int index, coir_gamepad_button button)
{
    coir_director_send(director, &(coir_event){COIR_EVENT_GAMEPAD_DOWN, .gamepad = {.index = index, .button = button}});
    set_pad(director, index, button, false);
}

void set_axis(coir_director *director, int index, coir_axis axis, float value)
{
    send_and_run(director,
                 (coir_event){COIR_EVENT_GAMEPAD_AXIS, .gamepad = {.index = index, .axis = axis, .value = value}});
}

void set_finger(coir_director *director, coir_event_type type, int id, float x, float y)
{
    send_and_run(director, (coir_event){type, .pointer = {.id = id, .position = {x, y}}});
}

void connect_pad(coir_director *director, int index, coir_gamepad_make make)
{
    send_and_run(director, (coir_event){COIR_EVENT_GAMEPAD_CONNECTED, .gamepad = {.index = index, .make = make}});
}

void send_layout(coir_director *director, coir_key key, uint32_t character)
{
    coir_event event = {COIR_EVENT_KEY_LAYOUT, .key = {.code = key, .character = character}};
    assert_true(coir_director_send(director, &event));
}

static bool note_binding(void *user, const coir_event *event)
{
    char word[64];
    snprintf(word, sizeof word, "%s%s", (const char *)user, event->binding.name);
    note(word);
    return false;
}

void note_binding_events(coir_director *director)
{
    coir_director_on(director, COIR_EVENT_BINDING_DOWN, note_binding, WORD("+"));
    coir_director_on(director, COIR_EVENT_BINDING_UP, note_binding, WORD("-"));
}
