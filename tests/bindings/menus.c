/* Buttons that operate controls. */
#include "rig.h"

static void note_click(void *word, coir_node button)
{
    (void)button;
    note(word);
}

/* A column of buttons named "0" to "7", with the focus on the first. */
static coir_node add_menu(const fixture *game, bool replace)
{
    static const char *const names[] = {"0", "1", "2", "3", "4", "5", "6", "7"};
    coir_node column = coir_column_create(game->scene, NULL);
    coir_node_set_position(column, (coir_vec2){480, 270});
    for (size_t i = 0; i < COUNT(names); i++) {
        coir_button_desc desc = {.size = {100, 30}, .on_click = note_click, .user = WORD(names[i])};
        coir_node_set_name(coir_button_create(column, &desc), names[i]);
    }
    coir_ui_set_focus(coir_node_find(column, "0"));
    assert_true(coir_bindings_set_menu(
        game->director, &(coir_menu_desc){.up = "up", .down = "down", .accept = "jump", .replace = replace}));
    run_frames(game->director, 1);
    return column;
}

#define assert_focus(director, name) assert_string_equal(coir_node_name(coir_director_focus(director)), name)

static void buttons_work_a_menu_beside_the_usual_keys_which_keep_their_meanings(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    add_menu(*state, false);
    note_binding_events(director);
    tap_key(director, COIR_KEY_S);
    tap_key(director, COIR_KEY_DOWN);
    tap_key(director, COIR_KEY_J);
    tap_key(director, COIR_KEY_W);
    tap_pad(director, 0, COIR_GAMEPAD_WEST);
    assert_trail("2 1");

    coir_binding_set_source(director, 0, "up", 0, COIR_KEY_ENTER);
    coir_binding_set_source(director, 0, "up", 2, COIR_SOURCE_LEFT_STICK_DOWN);
    tap_key(director, COIR_KEY_ENTER);
    assert_trail("1");
    set_axis(director, 0, COIR_AXIS_LEFT_Y, -1);
    assert_focus(director, "2");

    assert_true(coir_bindings_set_menu(director, NULL));
    tap_key(director, COIR_KEY_S);
    assert_focus(director, "2");
    take_trail();
    assert_refused(coir_bindings_set_menu(director, &(coir_menu_desc){.up = "move"}), COIR_ERROR_ARGUMENT, "not a button");
}

static void buttons_may_replace_the_usual_keys(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    add_menu(*state, true);
    coir_binding_set_source(director, 0, "down", 2, COIR_SOURCE_RIGHT_STICK_DOWN);
    coir_binding_set_source(director, 0, "jump", 0, COIR_KEY_LEFT_CONTROL);
    tap_key(director, COIR_KEY_DOWN);
    tap_key(director, COIR_KEY_ENTER);
    tap_pad(director, 0, COIR_GAMEPAD_SOUTH);
    set_axis(director, 0, COIR_AXIS_LEFT_Y, -1);
    assert_focus(director, "0");

    set_axis(director, 0, COIR_AXIS_RIGHT_Y, -1);
    set_axis(director, 0, COIR_AXIS_RIGHT_TRIGGER, 0.6F);
    set_axis(director, 0, COIR_AXIS_RIGHT_TRIGGER, 0.9F);
    coir_key_event control = {.code = COIR_KEY_LEFT_CONTROL, .modifiers = COIR_MODIFIER_CONTROL};
    coir_director_send(director, &(coir_event){COIR_EVENT_KEY_DOWN, .key = control});
    run_frames(director, 1);
    assert_trail("1 1");
}

static void rebound_pad_button_repeats_while_it_is_held(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    add_menu(*state, false);
    coir_binding_set_source(director, 0, "down", 1, COIR_SOURCE_PAD_RIGHT_SHOULDER);
    set_pad(director, 0, COIR_GAMEPAD_RIGHT_SHOULDER, true);
    run_frames(director, 32);
    set_pad(director, 0, COIR_GAMEPAD_RIGHT_SHOULDER, false);
    run_frames(director, 60);
    assert_focus(director, "3");
}

static void menu_stands_still_for_a_rebind(void **state)
{
    fixture *game = *state;
    add_menu(game, false);
    coir_rebind_start(game->scene, &(coir_rebind_desc){.name = "fire"});
    tap_key(game->director, COIR_KEY_ENTER);
    coir_rebind_start(game->scene, &(coir_rebind_desc){"fire", .slot = 3});
    set_axis(game->director, 0, COIR_AXIS_LEFT_Y, -0.6F);
    set_axis(game->director, 0, COIR_AXIS_LEFT_Y, -0.9F);
    set_axis(game->director, 0, COIR_AXIS_LEFT_Y, -1);
    run_frames(game->director, 60);
    assert_focus(game->director, "0");
    assert_trail("");
}

static void text_field_keeps_the_letters(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    coir_node field = coir_field_create(add_menu(*state, false), NULL);
    coir_ui_set_focus(field);
    note_binding_events(director);
    run_frames(director, 1);
    tap_key(director, COIR_KEY_W);
    assert_true(coir_director_focus(director).id == field.id);
    assert_trail("");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        bindings_test(buttons_work_a_menu_beside_the_usual_keys_which_keep_their_meanings),
        bindings_test(buttons_may_replace_the_usual_keys),
        bindings_test(rebound_pad_button_repeats_while_it_is_held),
        bindings_test(menu_stands_still_for_a_rebind),
        bindings_test(text_field_keeps_the_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
