/* The text field. */
#include "ui/rig.h"

#include <string.h>

#define assert_text(field, expected) assert_string_equal(coir_field_text(field), expected)

static void note_submit(void *user, coir_node field)
{
    (void)user, (void)field;
    note("submit");
}

/* It has the focus, and its text begins at x = 113. */
static coir_node add_field(const fixture *game, const char *text, int max_length)
{
    coir_field_desc desc = {.text = text,
                            .size = {200, 0},
                            .max_length = max_length,
                            .on_change = note_control,
                            .on_submit = note_submit,
                            .user = WORD("change")};
    coir_node field = at(coir_field_create(game->scene, &desc), 200, 200);
    assert_true(coir_ui_set_focus(field));
    run_frames(game->director, 1);
    return field;
}

static void compose(const fixture *game, const char *text, int cursor)
{
    coir_director_send(game->director,
                       &(coir_event){.type = COIR_EVENT_TEXT_COMPOSITION, .text = {text, .cursor = cursor}});
    run_frames(game->director, 1);
}

static void typing_changes_and_enter_or_south_submits(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, NULL, 0);
    press(game, COIR_KEY_BACKSPACE);
    type(game, "ac");
    press(game, COIR_KEY_LEFT);
    type(game, "b");
    press(game, COIR_KEY_SPACE);
    press(game, COIR_KEY_ENTER);
    press_pad(game, COIR_GAMEPAD_SOUTH);
    assert_text(field, "abc");

    assert_true(coir_field_set_text(field, coir_field_text(field) + 1));
    type(game, "d");
    assert_text(field, "bcd");
    assert_trail("change change submit submit change");
}

static void text_input_is_on_only_while_a_field_has_the_focus(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, NULL, 0);
    coir_rect area;
    assert_true(coir_text_input_active(game->director, &area));
    assert_rect(area, 100, 178, 200, 44);

    click(game, 600, 400);
    assert_false(coir_text_input_active(game->director, NULL));
    click_on(game, field);
    assert_true(coir_text_input_active(game->director, NULL));
    coir_node_destroy(field);
    assert_false(coir_text_input_active(game->director, NULL));
}

static void typing_does_not_reach_the_game_but_escape_does(void **state)
{
    fixture *game = *state;
    add_field(game, NULL, 0);
    coir_node_on(game->scene, COIR_EVENT_KEY_DOWN, note_and_pass, WORD("down"));
    coir_node_on(game->scene, COIR_EVENT_KEY_UP, note_and_pass, WORD("up"));
    coir_node_on(game->scene, COIR_EVENT_TEXT, note_and_pass, WORD("text"));
    press(game, COIR_KEY_W);
    type(game, "w");
    press(game, COIR_KEY_RIGHT);
    press(game, COIR_KEY_ESCAPE);
    assert_trail("change down up");

    press(game, COIR_KEY_TAB);
    press(game, COIR_KEY_UP);
    assert_trail("down up down up");
}

static void editing_goes_by_characters_as_a_reader_sees_them(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, "ae\xCC\x81👩‍👩‍👧🇳🇴z", 0);
    press(game, COIR_KEY_LEFT);
    press(game, COIR_KEY_BACKSPACE);
    press(game, COIR_KEY_BACKSPACE);
    assert_text(field, "ae\xCC\x81z");
    press(game, COIR_KEY_LEFT);
    press(game, COIR_KEY_DELETE);
    assert_text(field, "az");
}

static void held_key_repeats(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, "abcde", 0);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_BACKSPACE);
    send_key(game->director, COIR_EVENT_KEY_REPEAT, COIR_KEY_BACKSPACE);
    send_key(game->director, COIR_EVENT_KEY_REPEAT, COIR_KEY_BACKSPACE);
    run_frames(game->director, 1);
    assert_text(field, "ab");
}

static void keys_select_and_typing_replaces_the_selection(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, "one two three", 0);
    press_with(game, COIR_KEY_LEFT, COIR_MODIFIER_CONTROL);
    press(game, COIR_KEY_LEFT);
    press_with(game, COIR_KEY_LEFT, COIR_MODIFIER_CONTROL | COIR_MODIFIER_SHIFT);
    type(game, "2");
    assert_text(field, "one 2 three");

    press_with(game, COIR_KEY_HOME, COIR_MODIFIER_SHIFT);
    press(game, COIR_KEY_RIGHT);
    press_with(game, COIR_KEY_END, COIR_MODIFIER_SHIFT);
    press(game, COIR_KEY_DELETE);
    press_with(game, COIR_KEY_BACKSPACE, COIR_MODIFIER_CONTROL);
    assert_text(field, "one ");

    press_with(game, COIR_KEY_A, COIR_MODIFIER_CONTROL);
    type(game, "all");
    assert_text(field, "all");
}

static void arrows_follow_text_that_runs_from_right_to_left(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, "אב", 0);
    press(game, COIR_KEY_RIGHT);
    type(game, "ג");
    assert_text(field, "אגב");
}

static float width_of(const fixture *game, const char *text)
{
    return coir_text_measure(game->director, text, &(coir_text_style){.size = 20}).x;
}

static void drag_over_a_word_of_the_other_direction_selects_all_of_it(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, "ab אבג cd", 0);
    float left = 113 + width_of(game, "ab "), right = left + width_of(game, "אבג");
    pointer(game, COIR_EVENT_POINTER_DOWN, right - 1, 200);
    pointer(game, COIR_EVENT_POINTER_MOVE, left + 1, 200);
    pointer(game, COIR_EVENT_POINTER_UP, left + 1, 200);
    type(game, "-");
    assert_text(field, "ab - cd");
}

static void pointer_places_the_caret_and_drags_a_selection(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, "012345", 0);
    float digit = coir_text_measure(game->director, "0", &(coir_text_style){.size = 20}).x;
    pointer(game, COIR_EVENT_POINTER_DOWN, 113 + 4 * digit, 200);
    pointer(game, COIR_EVENT_POINTER_MOVE, 113 + digit, 300);
    pointer(game, COIR_EVENT_POINTER_UP, 113 + digit, 300);
    type(game, "9");
    assert_text(field, "0945");
    click(game, 113 + 3 * digit, 200);
    type(game, "-");
    assert_text(field, "094-5");
}

static void long_text_scrolls_to_keep_the_caret_in_view(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, "000000000000000000000000000000", 0);
    click(game, 286, 200);
    type(game, "1");
    press(game, COIR_KEY_HOME);
    click(game, 114, 200);
    type(game, "2");
    assert_text(field, "20000000000000000000000000000001");
}

static void limit_counts_characters_and_control_characters_are_dropped(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, "a\r\n\tz\xE2\x80\xA8", 4);
    assert_text(field, "az");
    press(game, COIR_KEY_LEFT);
    type(game, "e\xCC\x81界cd");
    assert_text(field, "ae\xCC\x81界z");
    type(game, "x");
    assert_trail("change");

    coir_field_set_text(field, "123456");
    assert_text(field, "1234");
}

static void endless_accents_stop_at_the_limit_on_bytes(void **state)
{
    fixture *game = *state;
    static char text[40002] = "e";
    for (size_t i = 1; i + 2 < sizeof text; i += 2) {
        text[i] = '\xCC';
        text[i + 1] = '\x81';
    }
    assert_int_equal(strlen(coir_field_text(add_field(game, text, 1))), 32 * 1024 - 1);
}

static void composition_is_not_text_until_it_is_committed(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, "ab", 0);
    press_with(game, COIR_KEY_LEFT, COIR_MODIFIER_SHIFT);
    compose(game, "にほ", 2);
    press(game, COIR_KEY_BACKSPACE);
    press(game, COIR_KEY_ENTER);
    assert_text(field, "ab");
    assert_trail("");

    type(game, "日本");
    compose(game, "", 0);
    assert_text(field, "a日本");

    compose(game, "ご", 99);
    coir_director_clear_focus(game->director);
    coir_ui_set_focus(field);
    assert_text(field, "a日本ご");
    run_frames(game->director, 1);
    assert_trail("change change");
}

static void note_text(void *field, coir_node button)
{
    (void)button;
    note(coir_field_text(*(coir_node *)field));
}

static void composition_is_kept_when_the_field_loses_the_focus(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, NULL, 0);
    coir_node ok = at(coir_button_create(game->scene, &(coir_button_desc){.on_click = note_text, .user = &field}), 700, 50);
    compose(game, "가", 1);
    click_on(game, ok);
    assert_trail("change 가");

    coir_ui_set_focus(field);
    compose(game, "나", 1);
    press_pad(game, COIR_GAMEPAD_SOUTH);
    assert_trail("change submit");
    compose(game, "다", 1);
    press_pad(game, COIR_GAMEPAD_DOWN);
    coir_ui_set_focus(field);
    compose(game, "라", 1);
    coir_node_set_visible(field, false);
    run_frames(game->director, 2);
    assert_text(field, "가나다라");
    assert_trail("change change");
}

static void composition_is_kept_once_when_the_input_method_commits_it_too(void **state)
{
    fixture *game = *state;
    coir_node other = at(add_field(game, NULL, 0), 700, 50), field = add_field(game, NULL, 3);
    compose(game, "가", 1);
    send_bare(game->director, COIR_EVENT_INACTIVE);
    compose(game, "", 0);
    assert_text(field, "가");
    type(game, "가");
    assert_text(field, "가");

    send_bare(game->director, COIR_EVENT_ACTIVE);
    compose(game, "나다라", 3);
    click_on(game, other);
    type(game, "나다라");
    assert_text(field, "가나다");
    assert_text(other, "");
    type(game, "나다라");
    assert_text(other, "나다라");
    assert_trail("change change change");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(typing_changes_and_enter_or_south_submits),
        game_test(text_input_is_on_only_while_a_field_has_the_focus),
        game_test(typing_does_not_reach_the_game_but_escape_does),
        game_test(editing_goes_by_characters_as_a_reader_sees_them),
        game_test(held_key_repeats),
        game_test(keys_select_and_typing_replaces_the_selection),
        game_test(arrows_follow_text_that_runs_from_right_to_left),
        game_test(drag_over_a_word_of_the_other_direction_selects_all_of_it),
        game_test(pointer_places_the_caret_and_drags_a_selection),
        game_test(long_text_scrolls_to_keep_the_caret_in_view),
        game_test(limit_counts_characters_and_control_characters_are_dropped),
        game_test(endless_accents_stop_at_the_limit_on_bytes),
        game_test(composition_is_not_text_until_it_is_committed),
        game_test(composition_is_kept_when_the_field_loses_the_focus),
        game_test(composition_is_kept_once_when_the_input_method_commits_it_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
