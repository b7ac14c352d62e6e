/* Lists that have nodes only for the rows in view. The list is 200 x 224 with 12 of padding, so five rows of 40 fill it. */
#include "support/log.h"
#include "ui/rig.h"

#include <math.h>

enum {
    MILLION = 1000000
};

static struct {
    int fills, creates, cleanups, clicked;
    bool uneven;
    int headers; /* with this, only one item in so many has a button */
} seen;

static float height_of(int index)
{
    return seen.uneven ? (float)(20 + index % 7 * 9) + 0.25F : 40;
}

static void clicked(void *user, coir_node button)
{
    (void)user;
    seen.clicked = coir_list_index(button);
}

static void create_item(void *user, coir_node item)
{
    (void)user;
    seen.creates++;
    coir_node_set_name(coir_button_create(item, &(coir_button_desc){.on_click = clicked}), "button");
}

static void fill_item(void *user, coir_node item, int index)
{
    seen.fills++;
    if (seen.headers && index % seen.headers != 0) {
        add_box(item, 0, 0, 10, 40);
        return;
    }
    if (!coir_node_find(item, "button").id) {
        create_item(user, item);
    }
    coir_node button = coir_node_find(item, "button");
    if (button.id) {
        coir_node_set_size(button, (coir_vec2){10, height_of(index)});
    }
}

static void count_cleanup(void *user)
{
    (void)user;
    seen.cleanups++;
}

/* Its first row's top is at y = 400. */
static coir_node add_list(const fixture *game, coir_list_desc desc)
{
    desc.size = desc.size.x > 0 ? desc.size : (coir_vec2){200, 224};
    desc.fill = desc.fill ? desc.fill : fill_item;
    desc.cleanup = count_cleanup;
    coir_node list = at(coir_list_create(game->scene, &desc), 300, 300);
    run_frames(game->director, 1);
    return list;
}

static float top_of(coir_node list, int index)
{
    coir_rect bounds = coir_node_world_bounds(coir_list_item(list, index));
    return bounds.y + bounds.height;
}

static int focused_index(const fixture *game)
{
    return coir_list_index(coir_director_focus(game->director));
}

static void assert_focus_in_view(const fixture *game, coir_node list, int index)
{
    run_frames(game->director, 40);
    assert_int_equal(focused_index(game), index);
    coir_rect own = coir_node_world_bounds(coir_director_focus(game->director));
    coir_rect shown = coir_rect_intersection(own, coir_node_world_bounds(list));
    assert_near(shown.width * shown.height, own.width * own.height, 0.1);
}

static int set_up(void **state)
{
    seen.fills = seen.creates = seen.cleanups = seen.headers = 0;
    seen.uneven = false;
    seen.clicked = -1;
    collect_errors();
    return game_set_up(state);
}

#define list_test(test) cmocka_unit_test_setup_teardown(test, set_up, game_tear_down)

static void a_million_rows_have_nodes_only_for_those_in_view(void **state)
{
    fixture *game = *state;
    coir_node list = add_list(game, (coir_list_desc){.count = MILLION});
    assert_int_equal(seen.fills, 6);
    assert_rect(coir_node_world_bounds(coir_list_item(list, 1)), 212, 320, 176, 40);
    assert_false(coir_list_item(list, 6).id);
    click(game, 300, 300);
    assert_int_equal(seen.clicked, 2);
    run_frames(game->director, 5);
    assert_int_equal(seen.fills, 6);
    assert_int_equal(coir_list_index(list), -1);
    assert_true(coir_node_destroy(list));
    assert_int_equal(seen.cleanups, 1);
    assert_string_equal(take_errors(), "");
}

static void scrolling_is_exact_at_the_far_end(void **state)
{
    fixture *game = *state;
    coir_node list = add_list(game, (coir_list_desc){.count = 1000 * MILLION});
    const int far = 1000 * MILLION - 20;
    assert_true(coir_list_set_offset(list, far + 0.25));
    assert_near(top_of(list, far), 410, 0);

    pointer(game, COIR_EVENT_POINTER_DOWN, 300, 250);
    for (int i = 0; i < 16; i++) {
        pointer(game, COIR_EVENT_POINTER_MOVE, 300, 260 + (float)i / 4);
        assert_near(top_of(list, far), 420 + i / 4.0, 0);
    }
    pointer(game, COIR_EVENT_POINTER_CANCEL, 300, 260);
    assert_true(coir_list_set_offset(list, 1e30));
    assert_near(top_of(list, 1000 * MILLION - 1), 240, 0);
    assert_near(coir_list_offset(list), 1000.0 * MILLION - 5, 0);
    assert_true(coir_list_set_offset(list, -3));
    assert_near(coir_list_offset(list), 0, 0);
}

static void uneven_rows_scroll_alike_at_any_frame_rate(void **state)
{
    fixture *game = *state;
    seen.uneven = true;
    coir_node list = add_list(game, (coir_list_desc){.count = MILLION, .spacing = 3});
    static const int rates[] = {5, 30, 60, 144};
    for (size_t i = 0; i < COUNT(rates); i++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            coir_list_set_offset(list, 900000);
            run_frames(game->director, 1);
            coir_director_send(game->director,
                               &(coir_event){COIR_EVENT_POINTER_WHEEL,
                                             .pointer = {.position = {300, 300}, .wheel = {0, (float)sign * 50}}});
            for (int frame = 0; frame < rates[i]; frame++) {
                coir_director_advance(game->director, 1.0 / rates[i]);
            }
            int row = 900000;
            double left = -sign * 3000.0;
            while (left < 0) {
                left += height_of(--row) + 3;
            }
            for (; left >= height_of(row) + 3; row++) {
                left -= height_of(row) + 3;
            }
            assert_near(top_of(list, row), 400 + left, 0);
        }
    }
}

static void drag_outlives_the_row_that_it_began_on(void **state)
{
    fixture *game = *state;
    coir_node list = add_list(game, (coir_list_desc){.count = 1000});
    pointer(game, COIR_EVENT_POINTER_DOWN, 300, 380);
    for (int i = 1; i <= 8; i++) {
        pointer(game, COIR_EVENT_POINTER_MOVE, 300, 380 + 20 * (float)i);
        if (i % 3 == 0) {
            coir_list_refresh(list);
        }
    }
    assert_near(coir_list_offset(list), 4, 0);
    pointer(game, COIR_EVENT_POINTER_UP, 300, 540);
    run_frames(game->director, 240);
    assert_true(coir_list_offset(list) > 10);
    assert_int_equal(seen.clicked, -1);
    assert_true(coir_director_stats(game->director).nodes < 45);
}

static void scroll_bar_reaches_the_middle_and_both_ends(void **state)
{
    fixture *game = *state;
    seen.uneven = true;
    coir_node list = add_list(game, (coir_list_desc){.count = MILLION});
    pointer(game, COIR_EVENT_POINTER_DOWN, 395, 396);
    pointer(game, COIR_EVENT_POINTER_MOVE, 395, 300);
    assert_near(coir_list_offset(list), MILLION / 2.0, 10);
    pointer(game, COIR_EVENT_POINTER_MOVE, 395, 100);
    assert_near(top_of(list, MILLION - 1), 200 + height_of(MILLION - 1), 0);
    pointer(game, COIR_EVENT_POINTER_MOVE, 395, 500);
    assert_near(coir_list_offset(list), 0, 0);
    assert_true(seen.fills < 40);
}

static void keys_and_pad_walk_past_the_rows_that_exist(void **state)
{
    fixture *game = *state;
    add_button(game->scene, "below", 300, 100);
    coir_node list = add_list(game, (coir_list_desc){.count = 40, .create = create_item});
    assert_true(coir_list_set_focus(list, 0));
    for (int i = 1; i <= 20; i++) {
        send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_DOWN); /* all in one frame */
        send_key(game->director, COIR_EVENT_KEY_UP, COIR_KEY_DOWN);
    }
    assert_focus_in_view(game, list, 20);
    assert_near(coir_list_offset(list), 16, 0);
    for (int i = 21; i < 40; i++) {
        press_pad(game, COIR_GAMEPAD_DOWN);
        assert_int_equal(focused_index(game), i);
    }
    press_pad(game, COIR_GAMEPAD_SOUTH);
    assert_int_equal(seen.clicked, 39);
    run_frames(game->director, 30);
    press(game, COIR_KEY_DOWN);
    assert_focus(game, "below");
    press(game, COIR_KEY_UP);

    /* One move at once, and one every 0.1 s from 0.4 s. */
    tilt(game, COIR_AXIS_LEFT_Y, 1);
    run_frames(game->director, 62);
    tilt(game, COIR_AXIS_LEFT_Y, 0);
    assert_focus_in_view(game, list, 31);
    press(game, COIR_KEY_TAB);
    assert_focus(game, "below");
    press_with(game, COIR_KEY_TAB, COIR_MODIFIER_SHIFT);
    assert_focus_in_view(game, list, 31);
    assert_string_equal(take_errors(), "");
}

static void keys_skip_rows_with_no_control(void **state)
{
    fixture *game = *state;
    seen.headers = 30;
    coir_node list = add_list(game, (coir_list_desc){.count = 100});
    coir_list_set_focus(list, 0);
    press(game, COIR_KEY_DOWN);
    assert_focus_in_view(game, list, 30);
    press(game, COIR_KEY_UP);
    assert_focus_in_view(game, list, 0);
}

static void focus_stays_on_its_row_while_that_is_scrolled_away(void **state)
{
    fixture *game = *state;
    coir_node list = add_list(game, (coir_list_desc){.count = MILLION, .create = create_item});
    coir_list_set_focus(list, 1);
    press(game, COIR_KEY_DOWN);
    wheel(game, 300, 300, (coir_vec2){0, -20});
    run_frames(game->director, 60);
    assert_near(coir_list_offset(list), 30, 0);
    assert_int_equal(focused_index(game), 2);
    press(game, COIR_KEY_DOWN);
    assert_focus_in_view(game, list, 3);
    coir_list_set_offset(list, 5000);
    run_frames(game->director, 2);
    press(game, COIR_KEY_ENTER);
    assert_int_equal(seen.clicked, 3);
    assert_focus_in_view(game, list, 3);
}

static void page_keys_scroll_and_take_the_focus_along(void **state)
{
    fixture *game = *state;
    coir_node list = add_list(game, (coir_list_desc){.count = MILLION});
    coir_list_set_focus(list, 1);
    press(game, COIR_KEY_PAGE_DOWN);
    assert_focus_in_view(game, list, 6);
    assert_near(coir_list_offset(list), 196 / 40.0, 0);
    press(game, COIR_KEY_END);
    assert_focus_in_view(game, list, MILLION - 1);
    press_pad(game, COIR_GAMEPAD_LEFT_SHOULDER);
    assert_focus_in_view(game, list, MILLION - 6);
    press(game, COIR_KEY_HOME);
    assert_focus_in_view(game, list, 0);
    press(game, COIR_KEY_DOWN);
    press(game, COIR_KEY_PAGE_UP);
    assert_focus_in_view(game, list, 0);
    coir_list_set_count(list, 3);
    press(game, COIR_KEY_END);
    assert_focus_in_view(game, list, 2);

    coir_node_destroy(list);
    coir_node view = at(coir_scroll_create(game->scene, &(coir_scroll_desc){.size = {200, 224}}), 300, 300);
    static const char *const names[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11"};
    for (size_t i = 0; i < COUNT(names); i++) {
        add_button(coir_scroll_content(view), names[i], 0, 0);
    }
    static const struct {
        const char *focus;
        coir_key key;
        float offset;
    } steps[] = {
        {"5", COIR_KEY_PAGE_DOWN, 196}, {"11", COIR_KEY_END, 280}, {"6", COIR_KEY_PAGE_UP, 84}, {"0", COIR_KEY_HOME, 0}};
    coir_ui_set_focus(coir_node_find(view, "0"));
    for (size_t i = 0; i < COUNT(steps); i++) {
        press(game, steps[i].key);
        run_frames(game->director, 40);
        assert_focus(game, steps[i].focus);
        assert_near(coir_scroll_offset(view).y, steps[i].offset, 0.001);
    }
    coir_ui_set_focus(add_button(game->scene, "outside", 600, 300));
    press(game, COIR_KEY_END);
    run_frames(game->director, 40);
    assert_focus(game, "outside");
    assert_near(coir_scroll_offset(view).y, 280, 0.001);
}

static void new_data_keeps_the_place_and_the_focus(void **state)
{
    fixture *game = *state;
    for (int reuse = 0; reuse < 2; reuse++) {
        coir_node list = add_list(game, (coir_list_desc){.count = 100, .create = reuse ? create_item : NULL});
        coir_list_set_offset(list, 50.5);
        coir_list_set_focus(list, 53);
        run_frames(game->director, 2);
        seen.fills = 0;
        assert_true(coir_list_set_count(list, 200));
        assert_near(coir_list_offset(list), 50.5, 0);
        assert_int_equal(seen.fills, 6);
        assert_focus_in_view(game, list, 53);

        /* As after "Delete this item?". */
        coir_node dialog = coir_node_create(game->scene);
        coir_ui_set_modal(dialog, true);
        add_button(dialog, "yes", 600, 300);
        assert_focus(game, "yes");
        coir_list_set_count(list, 10);
        run_frames(game->director, 1);
        coir_node_destroy(dialog);
        assert_focus_in_view(game, list, 9);
        assert_near(coir_list_offset(list), 5, 0);

        coir_list_set_count(list, 0);
        assert_false(coir_list_item(list, 0).id);
        coir_list_set_count(list, 2);
        assert_near(top_of(list, 1), 360, 0);
        coir_node_destroy(list);
    }
    assert_string_equal(take_errors(), "");
}

static void remove_last(void *list, coir_node button)
{
    assert_in_range(coir_list_index(button), 0, coir_list_count(*(coir_node *)list) - 1);
    coir_list_set_count(*(coir_node *)list, coir_list_count(*(coir_node *)list) - 1);
}

static void fill_with_remover(void *list, coir_node item, int index)
{
    (void)index;
    coir_button_create(item, &(coir_button_desc){.size = {10, 40}, .on_click = remove_last, .user = list});
}

static void removed_item_gets_no_second_click_in_the_same_frame(void **state)
{
    fixture *game = *state;
    for (int variant = 0; variant < 4; variant++) {
        coir_node list;
        list = add_list(game,
                        (coir_list_desc){.count = 4, .columns = 1 + variant % 2, .fill = fill_with_remover, .user = &list});
        coir_list_set_focus(list, 3);
        coir_vec2 place = coir_node_to_world(coir_node_first_child(coir_list_item(list, 3)), (coir_vec2){0, 0});
        run_frames(game->director, 1);
        for (int i = 0; i < 4; i++) {
            if (variant < 2) {
                send_pointer(game->director, i % 2 ? COIR_EVENT_POINTER_UP : COIR_EVENT_POINTER_DOWN, place.x, place.y);
            } else {
                send_key(game->director, i % 2 ? COIR_EVENT_KEY_UP : COIR_EVENT_KEY_DOWN, COIR_KEY_ENTER);
            }
        }
        run_frames(game->director, 1);
        assert_in_range(coir_list_count(list), variant < 2 ? 3 : 2, 3);
        coir_node_destroy(list);
    }
}

static void grid_fits_its_columns_to_its_width(void **state)
{
    fixture *game = *state;
    coir_node list =
        add_list(game, (coir_list_desc){.count = 100, .item_size = {50, 40}, .spacing = 10, .create = create_item});
    assert_rect(coir_node_world_bounds(coir_list_item(list, 4)), 272, 310, 50, 40);
    coir_list_set_focus(list, 1);
    for (int i = 0; i < 8; i++) {
        press(game, COIR_KEY_DOWN);
    }
    press(game, COIR_KEY_RIGHT);
    assert_focus_in_view(game, list, 26);
    press(game, COIR_KEY_END);
    assert_focus_in_view(game, list, 99);
    assert_false(coir_list_item(list, 100).id);

    coir_list_set_focus(list, 50);
    coir_node_set_size(list, (coir_vec2){320, 224});
    assert_focus_in_view(game, list, 50);
    assert_near(top_of(list, 54), top_of(list, 50), 0);
}

static void horizontal_list_goes_sideways(void **state)
{
    fixture *game = *state;
    coir_node list =
        add_list(game, (coir_list_desc){.count = 100, .size = {224, 80}, .item_size = {50, 0}, .horizontal = true});
    assert_rect(coir_node_world_bounds(coir_list_item(list, 1)), 250, 272, 50, 56);
    coir_list_set_focus(list, 0);
    for (int i = 0; i < 10; i++) {
        press(game, COIR_KEY_RIGHT);
    }
    assert_focus_in_view(game, list, 10);
    assert_true(coir_list_show(list, 80));
    assert_near(coir_list_offset(list), 77, 0);
    assert_true(coir_list_show(list, 78) && coir_list_show(list, 30));
    assert_near(coir_list_offset(list), 30, 0);
}

static void scrolling_reused_rows_allocates_nothing(void **state)
{
    fixture *game = *state;
    coir_node list = add_list(game, (coir_list_desc){.count = MILLION, .create = create_item});
    long before = 0;
    for (int frame = 0; frame < 400; frame++) {
        before = frame == 200 ? allocations_made() : before;
        coir_list_set_offset(list, frame * 0.3);
        run_frames(game->director, 1);
    }
    assert_int_equal(allocations_made(), before);
    assert_true(seen.creates <= 8);
}

static void refresh_other(void *other, coir_node item, int index)
{
    (void)item, (void)index;
    coir_list_refresh(*(coir_node *)other);
}

static void lists_that_refresh_each_other_let_the_frame_end(void **state)
{
    fixture *game = *state;
    coir_node lists[2];
    for (int i = 0; i < 2; i++) {
        lists[i] =
            coir_list_create(game->scene, &(coir_list_desc){.count = 1, .fill = refresh_other, .user = &lists[1 - i]});
    }
    run_frames(game->director, 2);
    assert_true(coir_list_item(lists[0], 0).id);
}

static void list_in_a_covered_scene_catches_up_when_that_returns(void **state)
{
    fixture *game = *state;
    coir_node list = add_list(game, (coir_list_desc){.count = 2});
    coir_director_push(game->director, coir_scene_create(game->director), NULL);
    run_frames(game->director, 2);
    coir_list_set_count(list, 3);
    run_frames(game->director, 2);
    seen.fills = 0;
    coir_director_pop(game->director, NULL);
    run_frames(game->director, 1);
    assert_int_equal(seen.fills, 3);
}

static void bad_values_are_refused(void **state)
{
    fixture *game = *state;
    assert_false(coir_list_create(game->scene, &(coir_list_desc){.count = 3}).id);
    assert_error(COIR_ERROR_ARGUMENT, "fill");
    assert_false(coir_list_create(game->scene, &(coir_list_desc){.count = -1, .fill = fill_item}).id);
    assert_error(COIR_ERROR_ARGUMENT, "count");
    coir_node list = add_list(game, (coir_list_desc){.count = 3});
    assert_false(coir_list_show(list, 3));
    assert_error(COIR_ERROR_ARGUMENT, "has no item 3");
    assert_false(coir_list_set_offset(list, (double)NAN));
    assert_error(COIR_ERROR_ARGUMENT, "offset");
    assert_false(coir_list_refresh(game->scene));
}

/* ---- Any call from the callbacks, with memory that runs out ---- */

static struct {
    uint64_t dice;
    fixture *game;
    coir_node list;
    bool calm;
} chaos;

static void meddle(coir_node item)
{
    coir_node list = chaos.list;
    int index = (int)roll(&chaos.dice, 300);
    switch (roll(&chaos.dice, 400)) {
    case 0:
        coir_director_destroy(chaos.game->director);
        chaos.game->director = NULL;
        break;
    case 1:
        coir_node_destroy(list);
        break;
    case 2:
    case 3:
        coir_node_destroy(item);
        break;
    case 4:
    case 5:
        coir_list_set_count(list, index % 3 ? index : 0);
        break;
    case 6:
    case 7:
        coir_list_set_focus(list, index);
        break;
    case 8:
    case 9:
        coir_list_set_offset(list, coir_list_offset(list) + index - 150);
        break;
    case 10:
    case 11:
        coir_node_set_size(list, (coir_vec2){100 + (float)index, 224});
        break;
    case 12:
        allocation_fail_after(index % 20);
        break;
    default:
        break;
    }
}

static void fill_and_meddle(void *user, coir_node item, int index)
{
    fill_item(user, item, index);
    coir_node_set_user(item, (char *)&chaos + index % 16, NULL);
    if (!chaos.calm) {
        meddle(item);
    }
}

static void play_a_frame(const fixture *game)
{
    static const coir_key keys[] = {COIR_KEY_DOWN,    COIR_KEY_UP,   COIR_KEY_RIGHT, COIR_KEY_TAB,  COIR_KEY_PAGE_DOWN,
                                    COIR_KEY_PAGE_UP, COIR_KEY_HOME, COIR_KEY_END,   COIR_KEY_ENTER};
    static const coir_event_type pointers[] = {COIR_EVENT_POINTER_DOWN, COIR_EVENT_POINTER_MOVE, COIR_EVENT_POINTER_UP,
                                               COIR_EVENT_POINTER_WHEEL};
    coir_event event = {COIR_EVENT_KEY_DOWN, .key.code = keys[roll(&chaos.dice, COUNT(keys))]};
    if (roll(&chaos.dice, 2)) {
        coir_director_send(game->director, &event);
        event.type = COIR_EVENT_KEY_UP;
    } else {
        event = (coir_event){.type = pointers[roll(&chaos.dice, COUNT(pointers))]};
        event.pointer.position.x = roll_between(&chaos.dice, 200, 400);
        event.pointer.position.y = roll_between(&chaos.dice, 150, 450);
        event.pointer.wheel.y = roll_between(&chaos.dice, -5, 5);
    }
    coir_director_send(game->director, &event);
    coir_director_advance(game->director, 1.0 / 60);
}

static void callbacks_may_do_anything_and_the_list_recovers(void **state)
{
    (void)state;
    support_install();
    for (uint64_t seed = 1; seed <= 60; seed++) {
        void *opened = NULL;
        game_set_up(&opened);
        fixture *game = chaos.game = opened;
        chaos.dice = seed;
        chaos.calm = true;
        seen.uneven = seed % 2;
        chaos.list = add_list(game, (coir_list_desc){.count = 300,
                                                     .fill = fill_and_meddle,
                                                     .create = seed % 3 ? NULL : create_item,
                                                     .item_size = {seed % 5 < 2 ? 70 : 0, 0}});
        chaos.calm = false;
        for (int frame = 0; frame < 40 && game->director; frame++) {
            play_a_frame(game);
            if (frame % 8 == 0) {
                coir_list_item(chaos.list, frame);
                meddle((coir_node){0});
            }
        }
        allocation_fail_after(-1);
        chaos.calm = true;
        if (coir_node_alive(chaos.list)) {
            coir_list_set_count(chaos.list, 50);
            run_frames(game->director, 2);
            coir_list_set_offset(chaos.list, 0);
            for (int i = 0; i < 3; i++) {
                coir_node item = coir_list_item(chaos.list, i);
                assert_ptr_equal(coir_node_user(item), (char *)&chaos + i);
            }
            assert_near(top_of(chaos.list, 0), 400, 0);
        }
        assert_int_equal(game_tear_down(&opened), 0);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        list_test(a_million_rows_have_nodes_only_for_those_in_view),
        list_test(scrolling_is_exact_at_the_far_end),
        list_test(uneven_rows_scroll_alike_at_any_frame_rate),
        list_test(drag_outlives_the_row_that_it_began_on),
        list_test(scroll_bar_reaches_the_middle_and_both_ends),
        list_test(keys_and_pad_walk_past_the_rows_that_exist),
        list_test(keys_skip_rows_with_no_control),
        list_test(focus_stays_on_its_row_while_that_is_scrolled_away),
        list_test(page_keys_scroll_and_take_the_focus_along),
        list_test(new_data_keeps_the_place_and_the_focus),
        list_test(removed_item_gets_no_second_click_in_the_same_frame),
        list_test(grid_fits_its_columns_to_its_width),
        list_test(horizontal_list_goes_sideways),
        list_test(scrolling_reused_rows_allocates_nothing),
        list_test(lists_that_refresh_each_other_let_the_frame_end),
        list_test(list_in_a_covered_scene_catches_up_when_that_returns),
        list_test(bad_values_are_refused),
        cmocka_unit_test(callbacks_may_do_anything_and_the_list_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
