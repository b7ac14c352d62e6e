#include "ui/rig.h"

static void send_and_run(const fixture *game, coir_event event)
{
    assert_true(coir_director_send(game->director, &event));
    run_frames(game->director, 1);
}

void pointer(const fixture *game, coir_event_type type, float x, float y)
{
    send_and_run(game, (coir_event){.type = type, .pointer = {.position = {x, y}}});
}

void click(const fixture *game, float x, float y)
{
    pointer(game, COIR_EVENT_POINTER_DOWN, x, y);
    pointer(game, COIR_EVENT_POINTER_UP, x, y);
}

void click_on(const fixture *game, coir_node node)
{
    assert_true(coir_node_alive(node));
    coir_rect bounds = coir_node_world_bounds(node);
    click(game, bounds.x + bounds.width / 2, bounds.y + bounds.height / 2);
}

void wheel(const fixture *game, float x, float y, coir_vec2 notches)
{
    send_and_run(game, (coir_event){.type = COIR_EVENT_POINTER_WHEEL, .pointer = {.position = {x, y}, .wheel = notches}});
}

void press_with(const fixture *game, coir_key key, uint32_t modifiers)
{
    send_and_run(game, (coir_event){.type = COIR_EVENT_KEY_DOWN, .key = {.code = key, .modifiers = modifiers}});
    send_and_run(game, (coir_event){.type = COIR_EVENT_KEY_UP, .key = {.code = key, .modifiers = modifiers}});
}

void press(const fixture *game, coir_key key)
{
    press_with(game, key, 0);
}

void pad(const fixture *game, coir_event_type type, coir_gamepad_button button)
{
    send_and_run(game, (coir_event){.type = type, .gamepad = {.button = button}});
}

void press_pad(const fixture *game, coir_gamepad_button button)
{
    pad(game, COIR_EVENT_GAMEPAD_DOWN, button);
    pad(game, COIR_EVENT_GAMEPAD_UP, button);
}

void tilt(const fixture *game, coir_axis axis, float value)
{
    send_and_run(game, (coir_event){.type = COIR_EVENT_GAMEPAD_AXIS, .gamepad = {.axis = axis, .value = value}});
}

void type(const fixture *game, const char *text)
{
    send_and_run(game, (coir_event){.type = COIR_EVENT_TEXT, .text = {.utf8 = text}});
}

coir_node at(coir_node node, float x, float y)
{
    assert_true(coir_node_set_position(node, (coir_vec2){x, y}));
    return node;
}

void note_control(void *word, coir_node control)
{
    assert_true(coir_node_alive(control));
    note(word);
}

coir_node add_button(coir_node parent, const char *word, float x, float y)
{
    coir_button_desc desc = {.size = {100, 40}, .on_click = note_control, .user = WORD(word)};
    coir_node button = at(coir_button_create(parent, &desc), x, y);
    assert_true(coir_node_set_name(button, word));
    return button;
}

const char *focus_name(const fixture *game)
{
    coir_node focus = coir_director_focus(game->director);
    return focus.id ? coir_node_name(focus) : "";
}
