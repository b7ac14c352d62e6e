/* The links of a label, by every kind of input. */
#include "rig.h"

static void note_link(void *user, coir_node label, const char *link)
{
    (void)user;
    assert_true(coir_node_alive(label));
    note(link);
}

/* Each letter is 16 x 20, and a space 8 wide. The top left is at (0, 100). */
static coir_node add_links(const fixture *game, const char *markup)
{
    put_block_font();
    coir_text_style style = {.font = coir_font_load(game->director, "fonts/blocks.fnt"), .size = 20, .width = 120};
    coir_node label = add_label(game->scene, 0, 100, "", style);
    assert_true(coir_label_on_link(label, note_link, WORD("cleanup"), note_call));
    assert_true(coir_label_set_markup(label, markup));
    run_frames(game->director, 1);
    return label;
}

static void drag(const fixture *game, int id, coir_vec2 from, coir_vec2 to)
{
    const coir_event_type types[] = {COIR_EVENT_POINTER_DOWN, COIR_EVENT_POINTER_MOVE, COIR_EVENT_POINTER_UP};
    for (size_t i = 0; i < COUNT(types); i++) {
        assert_true(coir_director_send(game->director,
                                       &(coir_event){.type = types[i], .pointer = {.id = id, .position = i ? to : from}}));
        run_frames(game->director, 1);
    }
}

static void click(const fixture *game, float x, float y)
{
    drag(game, 0, (coir_vec2){x, y}, (coir_vec2){x, y});
}

static void press(const fixture *game, coir_key key)
{
    send_key(game->director, COIR_EVENT_KEY_DOWN, key);
    send_key(game->director, COIR_EVENT_KEY_UP, key);
    run_frames(game->director, 1);
}

static void a_link_is_clicked_or_tapped_on_each_of_its_lines(void **state)
{
    const fixture *game = *state;
    coir_node label = add_links(game, "AA [link=one]A[color=#f00]A[/color]A AA[/link] A [link=two]AA[/link]");
    coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, note_and_pass, WORD("scene"));
    click(game, 45, 90);
    click(game, 85, 90);
    drag(game, 1, (coir_vec2){10, 70}, (coir_vec2){11, 70});
    click(game, 70, 70);
    assert_trail("one one one two");
    click(game, 10, 90);
    click(game, 92, 90);
    click(game, 48, 70);
    assert_trail("scene scene scene");
    drag(game, 0, (coir_vec2){45, 90}, (coir_vec2){200, 10});
    assert_trail("");

    coir_node_set_anchor(label, (coir_vec2){0, 0});
    coir_node_set_position(label, (coir_vec2){0, 0});
    coir_node_set_scale(label, (coir_vec2){2, 2});
    run_frames(game->director, 1);
    click(game, 140, 20);
    coir_node_destroy(label);
    assert_trail("two cleanup");
}

static void links_take_the_focus_once_each(void **state)
{
    const fixture *game = *state;
    coir_node label = add_links(game, "AA [link=one]AAA AA[/link] A [link=two]AA[/link]");
    press(game, COIR_KEY_TAB);
    press(game, COIR_KEY_ENTER);
    press(game, COIR_KEY_TAB);
    press(game, COIR_KEY_ENTER);
    assert_trail("one two");

    static const coir_gamepad_button buttons[] = {COIR_GAMEPAD_UP, COIR_GAMEPAD_SOUTH};
    coir_director_send(game->director, &(coir_event){.type = COIR_EVENT_GAMEPAD_CONNECTED});
    for (size_t i = 0; i < 2 * COUNT(buttons); i++) {
        coir_director_send(game->director, &(coir_event){.type = i % 2 ? COIR_EVENT_GAMEPAD_UP : COIR_EVENT_GAMEPAD_DOWN,
                                                         .gamepad.button = buttons[i / 2]});
        run_frames(game->director, 1);
    }
    assert_trail("one");
    coir_ui_set_enabled(label, false);
    click(game, 45, 90);
    assert_true(coir_label_on_link(label, NULL, NULL, NULL));
    assert_trail("cleanup");
    assert_int_equal(coir_node_child_count(label), 0);
}

static void only_a_link_that_shows_works(void **state)
{
    const fixture *game = *state;
    coir_node label = add_links(game, "A[link=old]AA[/link]");
    coir_label_set_revealed(label, 2);
    run_frames(game->director, 1);
    click(game, 40, 90);
    assert_trail("");
    click(game, 24, 90);
    assert_trail("old");

    coir_label_set_markup(label, "A[link=new]AA[/link]");
    send_pointer(game->director, COIR_EVENT_POINTER_DOWN, 24, 90);
    send_pointer(game->director, COIR_EVENT_POINTER_UP, 24, 90);
    run_frames(game->director, 1);
    assert_trail("");
    click(game, 40, 90);
    assert_trail("new");

    coir_label_set_markup(label, "[link=right]שלום[/link] עולם");
    run_frames(game->director, 1);
    click(game, 10, 90);
    click(game, coir_node_size(label).x - 10, 90);
    coir_label_set_text(label, "AAA");
    run_frames(game->director, 1);
    click(game, 24, 90);
    coir_node_destroy(label);
    assert_trail("right cleanup");
}

static void destroy_label(void *user, coir_node label, const char *link)
{
    (void)user;
    coir_node_destroy(label);
    note(link);
}

static void a_link_may_destroy_its_label(void **state)
{
    const fixture *game = *state;
    coir_node label = add_links(game, "[link=close]AA[/link]");
    coir_label_on_link(label, destroy_label, WORD("last"), note_call);
    coir_node_destroy_children(label);
    run_frames(game->director, 1);
    click(game, 10, 90);
    assert_trail("cleanup close last");
}

static void the_focus_goes_to_the_first_link_of_each_speech_as_it_is_revealed(void **state)
{
    const fixture *game = *state;
    coir_node label = add_links(game, "AA [link=a]A[/link] [link=b]B[/link]");
    coir_action_reveal(coir_action_create(label), NULL);
    assert_true(coir_ui_set_focus(label));
    run_frames(game->director, 30);
    press(game, COIR_KEY_ENTER);
    assert_trail("a");

    coir_label_set_markup(label, "BB [link=c]C[/link]");
    coir_action_reveal(coir_action_create(label), NULL);
    run_frames(game->director, 30);
    press(game, COIR_KEY_ENTER);
    assert_trail("c");
    coir_node_destroy(label);
    assert_trail("cleanup");
}

static void fill_chat(void *user, coir_node item, int index)
{
    (void)user, (void)index;
    coir_node label = coir_label_create(item, "", NULL);
    coir_label_set_markup(label, "[link=ann]Ann[/link]: hello");
    coir_label_on_link(label, note_link, NULL, NULL);
}

static void links_in_a_list_take_and_keep_the_focus(void **state)
{
    const fixture *game = *state;
    coir_node list = coir_list_create(game->scene, &(coir_list_desc){.size = {200, 100}, .count = 50, .fill = fill_chat});
    coir_node_set_position(list, (coir_vec2){128, 64});
    assert_true(coir_list_set_focus(list, 20));
    for (int index = 20; index < 30; index++) {
        assert_int_equal(coir_list_index(coir_director_focus(game->director)), index);
        coir_list_set_count(list, 31 + index);
        run_frames(game->director, 1);
        assert_int_equal(coir_list_index(coir_director_focus(game->director)), index);
        press(game, COIR_KEY_DOWN);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        text_test(a_link_is_clicked_or_tapped_on_each_of_its_lines),
        text_test(links_take_the_focus_once_each),
        text_test(only_a_link_that_shows_works),
        text_test(a_link_may_destroy_its_label),
        text_test(the_focus_goes_to_the_first_link_of_each_speech_as_it_is_revealed),
        text_test(links_in_a_list_take_and_keep_the_focus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
