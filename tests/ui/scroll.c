/* Scroll views. */
#include "ui/rig.h"

/* From (100, 100) to (300, 300), with ten buttons, 224 points more than it shows. "0" is centred on
 * y = 268, and each of the others 40 lower. */
static coir_node add_list(coir_node parent)
{
    static const char *const names[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    coir_node view = at(coir_scroll_create(parent, &(coir_scroll_desc){.size = {200, 200}}), 200, 200);
    for (size_t i = 0; i < COUNT(names); i++) {
        add_button(coir_scroll_content(view), names[i], 0, 0);
    }
    coir_layout_size(view);
    return view;
}

static void drag(const fixture *game, coir_vec2 from, coir_vec2 to, int frames, int frames_at_rest)
{
    pointer(game, COIR_EVENT_POINTER_DOWN, from.x, from.y);
    for (int i = 1; i <= frames; i++) {
        float share = (float)i / (float)frames;
        pointer(game, COIR_EVENT_POINTER_MOVE, from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
    }
    run_frames(game->director, frames_at_rest);
    pointer(game, COIR_EVENT_POINTER_UP, to.x, to.y);
}

static void drag_from_a_button_scrolls_and_does_not_click(void **state)
{
    fixture *game = *state;
    coir_node view = add_list(game->scene);
    drag(game, (coir_vec2){200, 150}, (coir_vec2){200, 230}, 10, 20);
    run_frames(game->director, 60);
    assert_vec2(coir_scroll_offset(view), 0, 80);
    assert_trail("");
    assert_focus(game, "");

    drag(game, (coir_vec2){200, 268}, (coir_vec2){203, 272}, 2, 0);
    click(game, 200, 310);
    assert_trail("2");
}

static void flick_glides_the_same_way_at_any_frame_rate(void **state)
{
    fixture *game = *state;
    coir_node view = add_list(game->scene);
    float ends[2];
    for (int i = 0; i < 2; i++) {
        coir_scroll_set_offset(view, (coir_vec2){0, 0});
        drag(game, (coir_vec2){120, 150}, (coir_vec2){120, 200}, 10, 0);
        for (int frame = 0; frame < (i ? 30 : 600); frame++) {
            coir_director_advance(game->director, i ? 0.1 : 0.005);
        }
        ends[i] = coir_scroll_offset(view).y;
    }
    assert_near(ends[0], 50 + 300 * 0.35, 2);
    assert_near(ends[1], ends[0], 0.01);
}

static void flick_is_as_strong_when_frames_outnumber_the_moves(void **state)
{
    fixture *game = *state;
    coir_node view = add_list(game->scene);
    for (int frames = 1; frames <= 4; frames *= 2) {
        coir_scroll_set_offset(view, (coir_vec2){0, 0});
        pointer(game, COIR_EVENT_POINTER_DOWN, 120, 150);
        for (int i = 0; i < 15 * frames; i++) {
            int moves = i / frames + 1;
            send_pointer(game->director, COIR_EVENT_POINTER_MOVE, 120, (float)(150 + 5 * moves));
            coir_director_advance(game->director, 1.0 / 60 / frames);
        }
        pointer(game, COIR_EVENT_POINTER_UP, 120, 225);
        run_frames(game->director, 180);
        assert_near(coir_scroll_offset(view).y, 75 + 300 * 0.35, 1);
    }
}

static void touch_stops_a_glide_and_does_not_click(void **state)
{
    fixture *game = *state;
    coir_node view = add_list(game->scene);
    drag(game, (coir_vec2){200, 150}, (coir_vec2){200, 200}, 10, 0);
    click(game, 200, 200);
    float stopped = coir_scroll_offset(view).y;
    run_frames(game->director, 60);
    assert_vec2(coir_scroll_offset(view), 0, stopped);
    assert_trail("");
}

static void glide_does_not_wait_for_its_view_to_come_back(void **state)
{
    fixture *game = *state;
    coir_node view = add_list(game->scene);
    drag(game, (coir_vec2){200, 150}, (coir_vec2){200, 200}, 10, 0);
    float left_at = coir_scroll_offset(view).y;
    coir_director_push(game->director, coir_scene_create(game->director), NULL);
    run_frames(game->director, 1);
    coir_director_pop(game->director, NULL);
    run_frames(game->director, 60);
    assert_vec2(coir_scroll_offset(view), 0, left_at);
}

static void wheel_and_indicator_scroll_within_the_content(void **state)
{
    fixture *game = *state;
    coir_node view = add_list(game->scene);
    wheel(game, 200, 200, (coir_vec2){0, -1});
    wheel(game, 200, 200, (coir_vec2){0, -1});
    wheel(game, 500, 200, (coir_vec2){0, -1});
    run_frames(game->director, 60);
    assert_vec2(coir_scroll_offset(view), 0, 120);

    drag(game, (coir_vec2){295, 200}, (coir_vec2){295, 50}, 5, 0);
    assert_vec2(coir_scroll_offset(view), 0, 224);
    coir_node_destroy(coir_node_find(view, "0"));
    assert_vec2(coir_scroll_offset(view), 0, 184);
}

static void slider_keeps_sideways_drags_and_gives_up_the_others(void **state)
{
    fixture *game = *state;
    coir_node view = add_list(game->scene);
    coir_node slider = coir_slider_create(coir_scroll_content(view), &(coir_slider_desc){.size = {124, 40}});
    coir_node_set_z(slider, -1);
    run_frames(game->director, 1);

    drag(game, (coir_vec2){200, 268}, (coir_vec2){225, 268}, 5, 0);
    assert_near(coir_slider_value(slider), 0.75, 1e-5);
    click(game, 175, 268);
    assert_near(coir_slider_value(slider), 0.25, 1e-5);
    drag(game, (coir_vec2){240, 268}, (coir_vec2){240, 298}, 5, 20);
    assert_near(coir_slider_value(slider), 0.25, 1e-5);
    assert_vec2(coir_scroll_offset(view), 0, 30);
}

static void focus_is_scrolled_into_view_and_leaves_only_from_the_end(void **state)
{
    fixture *game = *state;
    coir_node view = add_list(game->scene);
    add_button(game->scene, "below", 200, 70);
    const coir_key keys[] = {COIR_KEY_DOWN, COIR_KEY_TAB};
    for (size_t way = 0; way < COUNT(keys); way++) {
        coir_ui_set_focus(coir_node_find(view, "0"));
        for (int i = 0; i < 9; i++) {
            press(game, keys[way]);
            run_frames(game->director, 30);
            note(focus_name(game));
            coir_rect bounds = coir_node_world_bounds(coir_director_focus(game->director));
            assert_true(bounds.y >= 100 && bounds.y + bounds.height <= 300);
        }
        press(game, keys[way]);
        assert_trail("1 2 3 4 5 6 7 8 9");
        assert_focus(game, "below");
    }
}

static void list_stays_put_when_the_focus_comes_back_until_a_key_uses_it(void **state)
{
    fixture *game = *state;
    coir_node view = add_list(game->scene);
    click(game, 200, 268);
    wheel(game, 200, 200, (coir_vec2){0, -3});
    run_frames(game->director, 60);
    for (int paused = 1; paused >= 0; paused--) {
        coir_director_set_paused(game->director, paused);
        run_frames(game->director, 60);
    }
    assert_focus(game, "0");
    assert_vec2(coir_scroll_offset(view), 0, 180);

    press(game, COIR_KEY_ENTER);
    run_frames(game->director, 60);
    assert_vec2(coir_scroll_offset(view), 0, 0);
    assert_trail("0 0");
}

static void scroll_to_top(void *view, coir_node button)
{
    (void)button;
    coir_scroll_set_offset(*(coir_node *)view, (coir_vec2){0, 0});
}

static void offset_set_by_a_click_in_the_view_stands(void **state)
{
    fixture *game = *state;
    coir_node view = add_list(game->scene);
    coir_node top =
        coir_button_create(coir_scroll_content(view), &(coir_button_desc){.on_click = scroll_to_top, .user = &view});
    coir_scroll_set_offset(view, (coir_vec2){0, 1000});
    click_on(game, top);
    run_frames(game->director, 60);
    assert_vec2(coir_scroll_offset(view), 0, 0);
}

static void view_with_nothing_to_focus_scrolls_by_keys(void **state)
{
    fixture *game = *state;
    coir_node view = at(coir_scroll_create(game->scene, &(coir_scroll_desc){.size = {200, 200}}), 200, 200);
    add_box(coir_scroll_content(view), 0, 0, 100, 276);
    add_button(game->scene, "below", 200, 70);
    coir_ui_set_focus(view);
    press(game, COIR_KEY_DOWN);
    press_pad(game, COIR_GAMEPAD_DOWN);
    assert_int_equal(coir_director_focus(game->director).id, view.id);
    press(game, COIR_KEY_DOWN);
    run_frames(game->director, 30);
    assert_vec2(coir_scroll_offset(view), 0, 100);
    assert_focus(game, "below");
}

static void nested_views_each_take_their_own_axis(void **state)
{
    fixture *game = *state;
    coir_node outer =
        at(coir_scroll_create(game->scene, &(coir_scroll_desc){.size = {224, 0}, .horizontal = true}), 200, 200);
    coir_node inner = add_list(coir_scroll_content(outer)), second = add_list(coir_scroll_content(outer));
    drag(game, (coir_vec2){200, 200}, (coir_vec2){200, 230}, 3, 20);
    drag(game, (coir_vec2){200, 200}, (coir_vec2){180, 200}, 2, 20);
    assert_vec2(coir_scroll_offset(inner), 0, 30);
    assert_vec2(coir_scroll_offset(outer), 20, 0);

    coir_ui_set_focus(coir_node_find(second, "9"));
    run_frames(game->director, 40);
    click_on(game, coir_node_find(second, "9"));
    assert_trail("9");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(drag_from_a_button_scrolls_and_does_not_click),
        game_test(flick_glides_the_same_way_at_any_frame_rate),
        game_test(flick_is_as_strong_when_frames_outnumber_the_moves),
        game_test(touch_stops_a_glide_and_does_not_click),
        game_test(glide_does_not_wait_for_its_view_to_come_back),
        game_test(wheel_and_indicator_scroll_within_the_content),
        game_test(slider_keeps_sideways_drags_and_gives_up_the_others),
        game_test(focus_is_scrolled_into_view_and_leaves_only_from_the_end),
        game_test(list_stays_put_when_the_focus_comes_back_until_a_key_uses_it),
        game_test(offset_set_by_a_click_in_the_view_stands),
        game_test(view_with_nothing_to_focus_scrolls_by_keys),
        game_test(nested_views_each_take_their_own_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
