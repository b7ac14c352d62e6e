/* The control under the mouse is lit, and no other, whatever changes while the mouse is still. */
#include "support/picture.h"
#include "ui/rig.h"

enum {
    PLAIN = 0x808080,
    LIT = 0x949494,
    PRESSED = 0x5C5C5C,
};

static coir_node add_target(coir_node parent)
{
    coir_node button = at(coir_button_create(parent, &(coir_button_desc){.size = {40, 40}}), 32, 32);
    coir_ui_set_theme(button, &(coir_theme){.text = rgb(0xFFFFFF), .surface = rgb(PLAIN)});
    return button;
}

#define assert_face(game, face)                                                                                            \
    do {                                                                                                                   \
        run_frames((game)->director, 1);                                                                                   \
        shoot((game)->director);                                                                                           \
        assert_pixel(32, 32, face);                                                                                        \
    } while (false)

static void hover_ends_when_the_mouse_or_the_focus_leaves_the_window(void **state)
{
    fixture *game = *state;
    add_target(game->scene);
    coir_director_on(game->director, COIR_EVENT_POINTER_CANCEL, note_and_pass, WORD("cancel"));
    assert_false(coir_mouse_in_view(game->director));
    const coir_event_type endings[] = {COIR_EVENT_POINTER_CANCEL, COIR_EVENT_INACTIVE};
    for (size_t i = 0; i < COUNT(endings); i++) {
        pointer(game, COIR_EVENT_POINTER_HOVER, 32, 32);
        assert_face(game, LIT);
        assert_true(coir_mouse_in_view(game->director));
        send_bare(game->director, endings[i]);
        assert_face(game, PLAIN);
        assert_false(coir_mouse_in_view(game->director));
    }
    assert_trail("");
}

static void control_that_comes_under_a_still_mouse_is_hovered(void **state)
{
    fixture *game = *state;
    coir_node_on(game->scene, COIR_EVENT_POINTER_HOVER, note_and_pass, WORD("moved"));
    pointer(game, COIR_EVENT_POINTER_HOVER, 48, 32);
    coir_node button = add_target(game->scene);
    assert_face(game, LIT);
    at(button, 20, 32);
    assert_face(game, PLAIN);
    at(button, 32, 32);
    assert_face(game, LIT);

    coir_node_set_visible(button, false);
    run_frames(game->director, 1);
    coir_node_set_visible(button, true);
    assert_face(game, LIT);
    coir_director_set_paused(game->director, true);
    assert_face(game, PLAIN);
    coir_director_set_paused(game->director, false);
    assert_face(game, LIT);

    coir_node next = coir_scene_create(game->director);
    add_target(next);
    coir_director_push(game->director, next, &(coir_transition_desc){.seconds = 0.1});
    run_frames(game->director, 10);
    assert_face(game, LIT);
    assert_trail("moved");
}

static void hover_follows_the_rows_of_a_list_that_scrolls(void **state)
{
    fixture *game = *state;
    coir_node view = at(coir_scroll_create(game->scene, &(coir_scroll_desc){.size = {64, 64}}), 32, 32);
    for (int i = 0; i < 3; i++) {
        add_target(coir_scroll_content(view));
    }
    pointer(game, COIR_EVENT_POINTER_HOVER, 32, 32);
    coir_scroll_set_offset(view, (coir_vec2){0, 40});
    assert_face(game, LIT);
}

static void control_that_is_covered_loses_the_hover(void **state)
{
    fixture *game = *state;
    add_target(game->scene);
    pointer(game, COIR_EVENT_POINTER_HOVER, 48, 48);
    coir_node other = at(add_target(game->scene), 60, 60);
    assert_face(game, PLAIN);
    coir_node_set_z(other, -1);
    assert_face(game, LIT);

    coir_node dialog = coir_node_create(game->scene);
    coir_ui_set_modal(dialog, true);
    assert_face(game, PLAIN);
    coir_node_destroy(dialog);
    assert_face(game, LIT);

    coir_node card = add_box(game->scene, 48, 48, 8, 8);
    assert_face(game, LIT);
    coir_listener blocker = coir_node_on(card, COIR_EVENT_POINTER_HOVER, note_and_handle, WORD("blocker"));
    assert_face(game, PLAIN);
    coir_listener_cancel(blocker);
    assert_face(game, LIT);

    coir_node_on(card, COIR_EVENT_POINTER_HOVER, note_and_pass, WORD("watcher"));
    pointer(game, COIR_EVENT_POINTER_HOVER, 48, 47);
    assert_face(game, LIT);
    assert_trail("watcher");
}

static void control_on_top_is_hovered_and_focused_outside_its_clip(void **state)
{
    fixture *game = *state;
    coir_node clip = coir_node_create(game->scene), button = add_target(clip);
    coir_node_set_size(clip, (coir_vec2){4, 4});
    coir_node_set_clipping(clip, true);
    coir_node_set_on_top(button, true);
    add_target(game->scene);
    pointer(game, COIR_EVENT_POINTER_HOVER, 32, 32);
    assert_face(game, LIT);
    coir_ui_set_focus(button);
    run_frames(game->director, 1);
    assert_true(coir_director_focus(game->director).id == button.id);
}

static void drag_hovers_nothing_until_it_ends(void **state)
{
    fixture *game = *state;
    add_target(game->scene);
    pointer(game, COIR_EVENT_POINTER_DOWN, 2, 2);
    pointer(game, COIR_EVENT_POINTER_MOVE, 32, 32);
    assert_face(game, PLAIN);
    pointer(game, COIR_EVENT_POINTER_UP, 32, 32);
    assert_face(game, LIT);
}

static void button_that_moves_from_under_a_press_comes_up(void **state)
{
    fixture *game = *state;
    coir_node button = add_target(game->scene);
    pointer(game, COIR_EVENT_POINTER_DOWN, 48, 32);
    assert_face(game, PRESSED);
    at(button, 20, 32);
    assert_face(game, PLAIN);
    at(button, 32, 32);
    assert_face(game, PRESSED);
}

static void mouse_keeps_its_pixel_when_the_view_changes(void **state)
{
    fixture *game = *state;
    add_target(game->scene);
    pointer(game, COIR_EVENT_POINTER_HOVER, 48, 32);
    coir_director_set_design(game->director, 80, 64, COIR_FIT_STRETCH);
    assert_vec2(coir_pointer_position(game->director), 60, 32);
    assert_face(game, PLAIN);

    coir_director_send(game->director, &(coir_event){COIR_EVENT_RESIZE, .resize = {.width = 80, .height = 64}});
    assert_vec2(coir_pointer_position(game->director), 48, 32);
    assert_face(game, LIT);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(hover_ends_when_the_mouse_or_the_focus_leaves_the_window),
        picture_test(control_that_comes_under_a_still_mouse_is_hovered),
        picture_test(hover_follows_the_rows_of_a_list_that_scrolls),
        picture_test(control_that_is_covered_loses_the_hover),
        picture_test(control_on_top_is_hovered_and_focused_outside_its_clip),
        picture_test(drag_hovers_nothing_until_it_ends),
        picture_test(button_that_moves_from_under_a_press_comes_up),
        picture_test(mouse_keeps_its_pixel_when_the_view_changes),
    };
    return picture_run(tests, COUNT(tests));
}
