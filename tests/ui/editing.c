/* The clipboard, undo and several lines in text fields. */
#include "ui/rig.h"

#include <stdio.h>
#include <string.h>

#define assert_text(field, expected) assert_string_equal(coir_field_text(field), expected)

static void note_submit(void *user, coir_node field)
{
    (void)user, (void)field;
    note("submit");
}

/* It has the focus. At 200 x 100, its text begins at (113, 242), and a line is about 23 high. */
static coir_node add_field(const fixture *game, coir_field_desc desc)
{
    desc.size = (coir_vec2){200, desc.multiline ? 100 : 0};
    desc.on_submit = note_submit;
    coir_node field = at(coir_field_create(game->scene, &desc), 200, 200);
    assert_true(coir_ui_set_focus(field));
    run_frames(game->director, 1);
    return field;
}

static void shortcut(const fixture *game, coir_key key)
{
    press_with(game, key, COIR_MODIFIER_CONTROL);
}

static void type_each(const fixture *game, const char *text)
{
    for (; *text; text++) {
        type(game, (char[]){*text, 0});
    }
}

static const char *selection(const fixture *game)
{
    assert_true(coir_clipboard_set_text(game->director, ""));
    shortcut(game, COIR_KEY_C);
    return coir_clipboard_text(game->director);
}

static void drag(const fixture *game, int id, coir_vec2 from, coir_vec2 to, double time)
{
    for (int type = COIR_EVENT_POINTER_DOWN; type <= COIR_EVENT_POINTER_UP; type++) {
        coir_pointer_event where = {.id = id, .position = type == COIR_EVENT_POINTER_DOWN ? from : to};
        coir_director_send(game->director, &(coir_event){(coir_event_type)type, .pointer = where, .time = time});
        run_frames(game->director, 1);
    }
}

static void copy_cut_and_paste_use_the_directors_clipboard(void **state)
{
    fixture *game = *state;
    coir_node field =
        add_field(game, (coir_field_desc){"ab cd", .max_length = 8, .on_change = note_control, .user = WORD("change")});
    shortcut(game, COIR_KEY_X);
    shortcut(game, COIR_KEY_V);
    assert_trail("");
    press_with(game, COIR_KEY_LEFT, COIR_MODIFIER_CONTROL | COIR_MODIFIER_SHIFT);
    press_with(game, COIR_KEY_X, COIR_MODIFIER_COMMAND);
    assert_string_equal(coir_clipboard_text(game->director), "cd");
    press(game, COIR_KEY_HOME);
    press_with(game, COIR_KEY_INSERT, COIR_MODIFIER_SHIFT);
    assert_text(field, "cdab ");

    assert_true(coir_clipboard_set_text(game->director, "1\r\n2345"));
    shortcut(game, COIR_KEY_V);
    assert_text(field, "cd1 2ab ");
    assert_trail("change change change");

    coir_director *other = coir_director_create(&(coir_director_desc){0});
    assert_string_equal(coir_clipboard_text(other), "");
    assert_false(coir_clipboard_set_text(other, NULL));
    coir_director_destroy(other);
}

static void a_button_can_edit_the_selection_that_the_field_had(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, (coir_field_desc){.text = "abc"});
    press_with(game, COIR_KEY_LEFT, COIR_MODIFIER_SHIFT);
    click(game, 600, 400);
    assert_true(coir_field_edit(field, COIR_FIELD_CUT));
    assert_true(coir_field_edit(field, COIR_FIELD_PASTE));
    assert_true(coir_field_edit(field, COIR_FIELD_PASTE));
    assert_text(field, "abcc");
    assert_true(coir_field_edit(field, COIR_FIELD_UNDO));
    assert_text(field, "abc");
    assert_false(coir_field_edit(field, (coir_field_command)6));
}

static void undo_takes_back_a_word_at_a_time(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, (coir_field_desc){0});
    type_each(game, "one two");
    press(game, COIR_KEY_BACKSPACE);
    press(game, COIR_KEY_BACKSPACE);
    static const char *const earlier[] = {"one two", "one ", "", ""};
    for (size_t i = 0; i < COUNT(earlier); i++) {
        shortcut(game, COIR_KEY_Z);
        assert_text(field, earlier[i]);
    }
    shortcut(game, COIR_KEY_Y);
    press_with(game, COIR_KEY_Z, COIR_MODIFIER_COMMAND | COIR_MODIFIER_SHIFT);
    assert_text(field, "one two");

    shortcut(game, COIR_KEY_A);
    type(game, "x");
    shortcut(game, COIR_KEY_Y);
    assert_text(field, "x");
    shortcut(game, COIR_KEY_Z);
    assert_string_equal(selection(game), "one two");

    coir_field_set_text(field, "set");
    shortcut(game, COIR_KEY_Z);
    assert_text(field, "set");
}

static void undo_keeps_the_last_hundred_steps(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, (coir_field_desc){0});
    coir_clipboard_set_text(game->director, "a");
    for (int i = 0; i < 2 * 103; i++) {
        coir_field_edit(field, i < 103 ? COIR_FIELD_PASTE : COIR_FIELD_UNDO);
    }
    assert_text(field, "aaa");
}

static void any_edits_can_be_undone_and_redone(void **state)
{
    fixture *game = *state;
    static const char *const texts[] = {"a", " ", "word word ", "\n", "\xD7\x90\xD7\x91", "e\xCC\x81", "\xFF"};
    static const coir_key keys[] = {COIR_KEY_LEFT, COIR_KEY_RIGHT, COIR_KEY_UP, COIR_KEY_DOWN,      COIR_KEY_HOME,
                                    COIR_KEY_END,  COIR_KEY_ENTER, COIR_KEY_X,  COIR_KEY_BACKSPACE, COIR_KEY_DELETE,
                                    COIR_KEY_V,    COIR_KEY_Z,     COIR_KEY_Y,  COIR_KEY_PAGE_UP,   COIR_KEY_PAGE_DOWN};
    for (uint64_t seed = 1; seed <= 20; seed++) {
        uint64_t dice = seed;
        coir_node field = add_field(game, (coir_field_desc){"start", .max_length = 60, .multiline = seed % 4 > 0});
        for (int i = 0; i < 80; i++) {
            if (roll(&dice, 3) == 0) {
                type(game, texts[roll(&dice, COUNT(texts))]);
            } else {
                coir_key key = keys[roll(&dice, COUNT(keys))];
                uint32_t shift = roll(&dice, 2) ? COIR_MODIFIER_SHIFT : 0U;
                press_with(game, key, key <= COIR_KEY_Z ? COIR_MODIFIER_CONTROL : shift);
            }
        }
        char last[1024] = "";
        for (int i = 0; i < 3 * 80; i++) {
            coir_field_edit(field, i / 80 == 1 ? COIR_FIELD_UNDO : COIR_FIELD_REDO);
            if (i == 79) {
                (void)snprintf(last, sizeof last, "%s", coir_field_text(field));
            } else if (i == 159) {
                assert_text(field, "start");
            }
        }
        assert_text(field, last);
        coir_node_destroy(field);
        take_trail();
    }
}

static void enter_breaks_the_line_and_control_enter_submits(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, (coir_field_desc){"a\r\nb\rc\td\x01", .multiline = true});
    press(game, COIR_KEY_ENTER);
    assert_text(field, "a\nb\nc d\n");
    assert_trail("");
    shortcut(game, COIR_KEY_ENTER);
    press_pad(game, COIR_GAMEPAD_SOUTH);
    assert_trail("submit submit");
    assert_false(coir_field_create(game->scene, &(coir_field_desc){.multiline = true, .password = true}).id);
}

static void up_and_down_keep_their_column_and_then_move_the_focus(void **state)
{
    fixture *game = *state;
    add_button(game->scene, "above", 200, 400);
    coir_node field = add_field(game, (coir_field_desc){"00000\n\n0\n000", .multiline = true});
    press(game, COIR_KEY_UP);
    press_pad(game, COIR_GAMEPAD_UP);
    press(game, COIR_KEY_UP);
    type(game, "x");
    press(game, COIR_KEY_DOWN);
    type(game, "y");
    press(game, COIR_KEY_DOWN);
    press(game, COIR_KEY_HOME);
    press_with(game, COIR_KEY_END, COIR_MODIFIER_SHIFT);
    type(game, "z");
    assert_text(field, "000x00\ny\nz\n000");
    shortcut(game, COIR_KEY_HOME);
    press(game, COIR_KEY_UP);
    assert_focus(game, "above");
}

static void long_text_wraps_at_the_fields_width(void **state)
{
    fixture *game = *state;
    coir_node field = add_field(game, (coir_field_desc){"0000000000 1111111111 2222222222", .multiline = true});
    press(game, COIR_KEY_UP);
    press(game, COIR_KEY_HOME);
    press_with(game, COIR_KEY_END, COIR_MODIFIER_SHIFT);
    assert_string_equal(selection(game), "1111111111 ");

    coir_node_set_size(field, (coir_vec2){600, 100});
    run_frames(game->director, 1);
    press(game, COIR_KEY_HOME);
    press_with(game, COIR_KEY_END, COIR_MODIFIER_SHIFT);
    assert_string_equal(selection(game), coir_field_text(field));
}

/* The text of the line at the top of the field. */
static const char *top_line(const fixture *game)
{
    drag(game, 0, (coir_vec2){105, 238}, (coir_vec2){290, 238}, 0);
    return selection(game);
}

static void it_scrolls_by_caret_wheel_and_finger(void **state)
{
    fixture *game = *state;
    add_field(game, (coir_field_desc){"a\nb\nc\nd\ne\nf\ng\nh\ni\nj", .multiline = true});
    assert_string_equal(top_line(game), "g");
    wheel(game, 200, 200, (coir_vec2){0, 1});
    assert_string_equal(top_line(game), "d");
    shortcut(game, COIR_KEY_HOME);
    assert_string_equal(top_line(game), "a");
    drag(game, 1, (coir_vec2){200, 170}, (coir_vec2){200, 222}, 0);
    assert_string_equal(selection(game), "");
    assert_string_equal(top_line(game), "c");
    press_with(game, COIR_KEY_PAGE_DOWN, COIR_MODIFIER_SHIFT);
    assert_string_equal(selection(game), "c\nd\ne\nf");
}

static void pointers_select_across_lines_and_by_clicks(void **state)
{
    fixture *game = *state;
    add_field(game, (coir_field_desc){"one two\nthree", .multiline = true});
    drag(game, 0, (coir_vec2){290, 232}, (coir_vec2){290, 100}, 0);
    assert_string_equal(selection(game), "\nthree");
    static const char *const selected[] = {"", "one", "one two"};
    for (int i = 0; i < 3; i++) {
        drag(game, 1, (coir_vec2){125, 232}, (coir_vec2){125, 232}, 1 + 0.2 * i);
        assert_string_equal(selection(game), selected[i]);
    }
}

static void running_out_of_memory_leaves_a_field_that_works(void **state)
{
    fixture *game = *state;
    for (int budget = 0; budget < 160; budget++) {
        coir_field_desc desc = {"one two", .multiline = budget % 2, .password = budget % 2 == 0};
        coir_node field = budget % 4 < 2 ? coir_field_create(game->scene, &desc) : (coir_node){0};
        allocation_fail_after(budget / 4);
        field = field.id ? field : coir_field_create(game->scene, &desc);
        for (int command = 0; field.id && command <= COIR_FIELD_REDO; command++) {
            coir_field_edit(field, (coir_field_command)command);
        }
        allocation_fail_after(-1);
        if (field.id) {
            assert_true(coir_field_set_text(field, "again"));
            assert_text(field, "again");
            coir_node_destroy(field);
        }
    }
}

static void lines_that_are_pasted_into_one_keep_their_words_apart(void **state)
{
    fixture *game = *state;
    coir_node field = at(coir_field_create(game->scene, NULL), 200, 200);
    coir_clipboard_set_text(game->director, "\none\r\n\r\ntwo\tthree\r\n");
    coir_field_edit(field, COIR_FIELD_PASTE);
    assert_string_equal(coir_field_text(field), "one two three");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(copy_cut_and_paste_use_the_directors_clipboard),
        game_test(a_button_can_edit_the_selection_that_the_field_had),
        game_test(undo_takes_back_a_word_at_a_time),
        game_test(undo_keeps_the_last_hundred_steps),
        game_test(any_edits_can_be_undone_and_redone),
        game_test(enter_breaks_the_line_and_control_enter_submits),
        game_test(up_and_down_keep_their_column_and_then_move_the_focus),
        game_test(long_text_wraps_at_the_fields_width),
        game_test(it_scrolls_by_caret_wheel_and_finger),
        game_test(pointers_select_across_lines_and_by_clicks),
        game_test(running_out_of_memory_leaves_a_field_that_works),
        game_test(lines_that_are_pasted_into_one_keep_their_words_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
