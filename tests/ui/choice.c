/* Page views, drop-downs, radio buttons and the grid layout. */
#include "support/log.h"
#include "ui/rig.h"

static const char *const fruit[] = {"Apple", "Banana", "Cherry", "Date",  "Elderberry", "Fig",
                                    "Grape", "Kiwi",   "Lemon",  "Mango", "Nectarine",  "Orange"};

/* ---- Page views ---- */

/* 300 x 200 around (300, 300). The pages have two buttons, none, and one. */
static coir_node add_pages(const fixture *game)
{
    coir_pages_desc desc = {.size = {300, 200}, .on_change = note_control, .user = WORD("turned")};
    coir_node pages = at(coir_pages_create(game->scene, &desc), 300, 300), content = coir_pages_content(pages);
    coir_node row = coir_row_create(content, &(coir_layout_desc){.spacing = 10});
    add_button(row, "a", 0, 0);
    add_button(row, "b", 0, 0);
    coir_node_set_name(add_box(content, 0, 0, 50, 50), "box");
    add_button(coir_column_create(content, NULL), "c", 0, 0);
    run_frames(game->director, 1);
    return pages;
}

static void assert_rests_on(const fixture *game, coir_node pages, int page)
{
    run_frames(game->director, 60);
    assert_int_equal(coir_pages_value(pages), page);
    float width = coir_node_size(pages).x;
    assert_vec2(coir_node_to_world(coir_node_find(pages, "box"), (coir_vec2){0}), 300 + width * (float)(1 - page), 300);
}

static void swipe(const fixture *game, float by, int frames_at_rest)
{
    pointer(game, COIR_EVENT_POINTER_DOWN, 300, 300);
    for (int i = 1; i <= 4; i++) {
        pointer(game, COIR_EVENT_POINTER_MOVE, 300 + by * (float)i / 4, 300);
    }
    run_frames(game->director, frames_at_rest);
    pointer(game, COIR_EVENT_POINTER_UP, 300 + by, 300);
}

static void pages_snap_after_a_drag_a_flick_or_the_wheel(void **state)
{
    fixture *game = *state;
    coir_node pages = add_pages(game);
    swipe(game, -100, 30);
    assert_rests_on(game, pages, 0);
    assert_trail("");
    swipe(game, -170, 30);
    assert_rests_on(game, pages, 1);
    swipe(game, -40, 0);
    assert_rests_on(game, pages, 2);
    swipe(game, -200, 0);
    assert_rests_on(game, pages, 2);
    wheel(game, 300, 300, (coir_vec2){0, 1});
    assert_rests_on(game, pages, 1);
    assert_trail("turned turned turned");

    pointer(game, COIR_EVENT_POINTER_DOWN, 300, 300);
    pointer(game, COIR_EVENT_POINTER_MOVE, 340, 300);
    pointer(game, COIR_EVENT_POINTER_CANCEL, 340, 300);
    assert_rests_on(game, pages, 1);
    coir_node_set_size(pages, (coir_vec2){400, 200});
    assert_rests_on(game, pages, 1);
    assert_true(coir_pages_set_value(pages, 99, false));
    assert_vec2(coir_node_to_world(coir_node_find(pages, "c"), (coir_vec2){0}), 300, 300);
    coir_node_destroy(coir_node_parent(coir_node_find(pages, "c")));
    assert_rests_on(game, pages, 1);
    assert_trail("");
}

static void page_slides_alike_at_any_frame_rate(void **state)
{
    fixture *game = *state;
    coir_node pages = add_pages(game), box = coir_node_find(pages, "box");
    static const int frames[] = {3, 6, 24};
    float first = 0;
    for (size_t i = 0; i < COUNT(frames); i++) {
        coir_pages_set_value(pages, 0, false);
        coir_pages_set_value(pages, 1, true);
        for (int frame = 0; frame < frames[i]; frame++) {
            coir_director_advance(game->director, 0.1 / frames[i]);
        }
        float x = coir_node_to_world(box, (coir_vec2){0}).x;
        first = i == 0 ? x : first;
        assert_true(x > 310 && x < 590);
        assert_near(x, first, 0.01);
    }
}

static void keys_and_pad_turn_pages_from_the_edge(void **state)
{
    fixture *game = *state;
    collect_errors();
    coir_node pages = add_pages(game);
    coir_node_set_name(pages, "pages");
    add_button(game->scene, "beside", 600, 300);
    coir_ui_set_focus(coir_node_find(pages, "a"));
    static const char *const stops[] = {"b", "pages", "c"};
    for (int i = 0; i < 3; i++) {
        press(game, COIR_KEY_RIGHT);
        assert_rests_on(game, pages, i);
        assert_focus(game, stops[i]);
    }
    press_pad(game, COIR_GAMEPAD_RIGHT);
    assert_focus(game, "beside");
    press_pad(game, COIR_GAMEPAD_LEFT);
    press_pad(game, COIR_GAMEPAD_LEFT_SHOULDER);
    press_pad(game, COIR_GAMEPAD_LEFT);
    assert_rests_on(game, pages, 0);
    assert_focus(game, "b");
    press(game, COIR_KEY_TAB);
    assert_focus(game, "beside");
    press(game, COIR_KEY_END);
    assert_rests_on(game, pages, 2);
    assert_trail("turned turned turned turned turned");
    assert_string_equal(take_errors(), "");
}

/* ---- Drop-downs ---- */

static coir_node add_dropdown(coir_node parent, float y)
{
    coir_dropdown_desc desc = {fruit, COUNT(fruit), 1, .on_change = note_control, .user = WORD("chose")};
    coir_node dropdown = at(coir_dropdown_create(parent, &desc), 300, y);
    coir_node_set_name(dropdown, "fruit");
    return dropdown;
}

static const char *focused_option(const fixture *game)
{
    return coir_button_text(coir_director_focus(game->director));
}

static void dropdown_chooses_by_pointer_and_escapes_clipping(void **state)
{
    fixture *game = *state;
    collect_errors();
    coir_node view = at(coir_scroll_create(game->scene, &(coir_scroll_desc){.size = {240, 70}}), 300, 480);
    coir_node dropdown = add_dropdown(coir_scroll_content(view), 0);
    add_button(coir_scroll_content(view), "inside", 0, 0);
    add_button(game->scene, "under", 300, 345);
    add_button(game->scene, "beside", 600, 345);
    click_on(game, dropdown);
    assert_string_equal(focused_option(game), "Banana");
    click(game, 300, 345);
    assert_trail("chose");
    assert_int_equal(coir_dropdown_value(dropdown), 2);
    assert_focus(game, "fruit");
    assert_vec2(coir_scroll_offset(view), 0, 0);

    click_on(game, dropdown);
    click(game, 600, 345);
    assert_trail("");
    click(game, 300, 345);
    assert_trail("under");

    click_on(game, dropdown);
    click_on(game, dropdown);
    assert_focus(game, "fruit");
    click_on(game, dropdown);
    coir_ui_set_enabled(dropdown, false);
    run_frames(game->director, 1);
    click(game, 600, 345);
    assert_trail("beside");
    assert_string_equal(take_errors(), "");
}

static void dropdown_chooses_by_keys_and_pad_and_opens_where_there_is_room(void **state)
{
    fixture *game = *state;
    coir_node_on(game->scene, COIR_EVENT_KEY_DOWN, note_and_pass, WORD("key"));
    coir_node dropdown = add_dropdown(game->scene, 40);
    coir_ui_set_focus(dropdown);
    press(game, COIR_KEY_ENTER);
    assert_true(coir_node_world_bounds(coir_director_focus(game->director)).y > 60);
    press(game, COIR_KEY_END);
    press(game, COIR_KEY_UP);
    press(game, COIR_KEY_SPACE);
    assert_trail("chose");
    assert_int_equal(coir_dropdown_value(dropdown), 10);

    press_pad(game, COIR_GAMEPAD_SOUTH);
    assert_string_equal(focused_option(game), "Nectarine");
    press_pad(game, COIR_GAMEPAD_UP);
    press_pad(game, COIR_GAMEPAD_EAST);
    assert_focus(game, "fruit");
    press(game, COIR_KEY_ENTER);
    press(game, COIR_KEY_ESCAPE);
    press(game, COIR_KEY_ENTER);
    press(game, COIR_KEY_ENTER);
    assert_trail("");
    assert_int_equal(coir_dropdown_value(dropdown), 10);

    press(game, COIR_KEY_ENTER);
    assert_true(coir_dropdown_set_options(dropdown, fruit, 3));
    assert_int_equal(coir_dropdown_value(dropdown), -1);
    assert_focus(game, "fruit");
    assert_false(coir_dropdown_set_value(dropdown, 3));
    assert_error(COIR_ERROR_ARGUMENT, "has no option 3");
    assert_false(coir_dropdown_set_options(dropdown, (const char *const[]){"a", NULL}, 2));
    assert_error(COIR_ERROR_ARGUMENT, "option 1 is null");
}

static void destroy_game(void *game, coir_node node)
{
    (void)node;
    coir_director_destroy(((fixture *)game)->director);
    ((fixture *)game)->director = NULL;
}

static void choice_may_destroy_the_director(void **state)
{
    fixture *game = *state;
    coir_dropdown_desc desc = {fruit, 3, -1, .on_change = destroy_game, .user = game};
    coir_ui_set_focus(at(coir_dropdown_create(game->scene, &desc), 300, 300));
    press(game, COIR_KEY_ENTER);
    send_key(game->director, COIR_EVENT_KEY_DOWN, COIR_KEY_ENTER);
    assert_false(coir_director_advance(game->director, 0.01));
    assert_null(game->director);
}

/* ---- Radio buttons and grids ---- */

static void one_radio_button_of_a_group_is_selected(void **state)
{
    fixture *game = *state;
    coir_node group = at(coir_column_create(game->scene, NULL), 300, 300), buttons[4];
    for (int i = 0; i < 4; i++) {
        coir_radio_desc desc = {fruit[i], .value = i == 1, .on_change = note_control, .user = WORD(fruit[i])};
        desc.group = i == 3 ? buttons[0] : (coir_node){0};
        buttons[i] = at(coir_radio_create(i == 3 ? game->scene : group, &desc), 600, 300);
    }
    coir_node other = at(coir_radio_create(game->scene, &(coir_radio_desc){.value = true}), 800, 100);
    assert_int_equal(coir_radio_value(group), 1);
    click_on(game, buttons[3]);
    click_on(game, buttons[3]);
    assert_int_equal(coir_radio_value(buttons[0]), 3);
    coir_ui_set_focus(buttons[0]);
    press(game, COIR_KEY_SPACE);
    press_pad(game, COIR_GAMEPAD_DOWN);
    press_pad(game, COIR_GAMEPAD_SOUTH);
    assert_trail("Date Apple Banana");
    assert_int_equal(coir_radio_value(group), 1);
    assert_false(coir_radio_set_value(group, 4));
    assert_error(COIR_ERROR_ARGUMENT, "has no button 4");
    assert_true(coir_radio_set_value(group, -1));
    assert_int_equal(coir_radio_value(group), -1);
    assert_int_equal(coir_radio_value(other), 0);
    assert_trail("");
}

static void grid_places_its_children_in_equal_cells(void **state)
{
    fixture *game = *state;
    coir_grid_desc desc = {.size = {340, 0}, .spacing = {10, 20}, .padding = 10, .fill = true, .panel = true};
    coir_node grid = at(coir_grid_create(game->scene, &desc), 300, 300), box = add_box(grid, 0, 0, 20, 60), buttons[4];
    for (int i = 0; i < 4; i++) {
        buttons[i] = add_button(grid, fruit[i], 0, 0);
    }
    assert_vec2(coir_node_size(grid), 340, 160);
    assert_rect(coir_node_world_bounds(box), 180, 310, 20, 60);
    assert_rect(coir_node_world_bounds(buttons[3]), 250, 230, 100, 60);
    coir_ui_set_focus(buttons[0]);
    press(game, COIR_KEY_DOWN);
    assert_focus(game, "Date");

    coir_node_set_visible(box, false);
    coir_node_set_size(grid, (coir_vec2){250, 0});
    assert_rect(coir_node_world_bounds(buttons[3]), 305, 250, 110, 40);
    coir_node_destroy_children(grid);
    assert_vec2(coir_node_size(grid), 250, 20);
    assert_false(coir_grid_create(game->scene, &(coir_grid_desc){.columns = -1}).id);
    assert_error(COIR_ERROR_ARGUMENT, "columns");
}

/* ---- Memory ---- */

static void fill_nothing(void *user, coir_node item, int index)
{
    (void)user, (void)item, (void)index;
}

static coir_node create(coir_node parent, int kind)
{
    switch (kind) {
    case 0:
        return coir_dropdown_create(parent, &(coir_dropdown_desc){.options = fruit, .count = 2});
    case 1:
        return coir_radio_create(parent, &(coir_radio_desc){.text = "a", .value = true});
    case 2:
        return coir_pages_create(parent, NULL);
    case 3:
        return coir_grid_create(parent, &(coir_grid_desc){.panel = true});
    default:
        return coir_list_create(parent, &(coir_list_desc){.count = 3, .columns = 2, .fill = fill_nothing});
    }
}

static void running_out_of_memory_leaves_nothing_behind(void **state)
{
    (void)state;
    for (int kind = 0; kind < 5; kind++) {
        bool failed = true;
        for (long granted = 0; failed; granted += 1 + granted / 40) {
            void *opened = NULL;
            game_set_up(&opened);
            const fixture *game = opened;
            allocation_fail_after(granted);
            coir_node node = create(game->scene, kind);
            if (node.id) {
                coir_node_set_position(node, (coir_vec2){300, 300});
                coir_ui_set_focus(node);
                coir_director_send(game->director, &(coir_event){COIR_EVENT_KEY_DOWN, .key.code = COIR_KEY_ENTER});
                coir_director_advance(game->director, 0.01);
            } else {
                assert_int_equal(coir_node_child_count(game->scene), 0);
            }
            failed = allocation_failed();
            allocation_fail_after(-1);
            assert_true(node.id || failed);
            assert_int_equal(game_tear_down(&opened), 0);
        }
    }
}

static void a_dialog_that_opens_closes_the_list_of_a_drop_down(void **state)
{
    const fixture *game = *state;
    coir_node dropdown = at(coir_dropdown_create(game->scene, &(coir_dropdown_desc){fruit, .count = 12}), 200, 500);
    click_on(game, dropdown);
    coir_node dialog = coir_layer_create(game->scene, COIR_CLOCK_UI);
    coir_ui_set_modal(dialog, true);
    add_button(dialog, "no", 600, 300);
    coir_ui_set_focus(add_button(dialog, "yes", 600, 200));
    run_frames(game->director, 1);
    press(game, COIR_KEY_ENTER);
    assert_trail("yes");
}

static void the_list_of_a_drop_down_stays_in_the_safe_area(void **state)
{
    const fixture *game = *state;
    coir_director_send(game->director, &(coir_event){COIR_EVENT_RESIZE, .resize = {960, 540, .bottom = 100}});
    click_on(game, at(coir_dropdown_create(game->scene, &(coir_dropdown_desc){fruit, .count = 12}), 200, 400));
    press(game, COIR_KEY_END);
    run_frames(game->director, 30);
    coir_node last = coir_director_focus(game->director);
    assert_string_equal(coir_button_text(last), "Orange");
    assert_true(coir_node_world_bounds(last).y >= 100);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_memory_leaves_nothing_behind),
        game_test(pages_snap_after_a_drag_a_flick_or_the_wheel),
        game_test(page_slides_alike_at_any_frame_rate),
        game_test(keys_and_pad_turn_pages_from_the_edge),
        game_test(dropdown_chooses_by_pointer_and_escapes_clipping),
        game_test(dropdown_chooses_by_keys_and_pad_and_opens_where_there_is_room),
        game_test(choice_may_destroy_the_director),
        game_test(one_radio_button_of_a_group_is_selected),
        game_test(grid_places_its_children_in_equal_cells),
        game_test(a_dialog_that_opens_closes_the_list_of_a_drop_down),
        game_test(the_list_of_a_drop_down_stays_in_the_safe_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
