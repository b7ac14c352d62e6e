/* Rows and columns. */
#include "ui/rig.h"

static void row_lines_up_children_of_any_anchor(void **state)
{
    fixture *game = *state;
    coir_node row =
        at(coir_row_create(game->scene, &(coir_layout_desc){.spacing = 10, .padding = 5, .panel = true}), 200, 200);
    coir_node a = add_box(row, 0, 0, 20, 10), b = add_box(row, 0, 0, 40, 30);
    coir_node_set_anchor(b, (coir_vec2){1, 0});
    assert_vec2(coir_layout_size(row), 80, 40);
    assert_rect(coir_node_world_bounds(a), 165, 195, 20, 10);
    assert_rect(coir_node_world_bounds(b), 195, 185, 40, 30);

    coir_node_set_anchor(row, (coir_vec2){0, 0});
    run_frames(game->director, 1);
    assert_rect(coir_node_world_bounds(a), 205, 215, 20, 10);
}

static void column_aligns_and_justifies(void **state)
{
    fixture *game = *state;
    const struct {
        coir_layout_align align;
        float x, first_y, second_y;
    } cases[] = {{COIR_LAYOUT_START, -40, 40, 30},
                 {COIR_LAYOUT_CENTER, 0, 5, -5},
                 {COIR_LAYOUT_END, 40, -30, -40},
                 {COIR_LAYOUT_FILL, 0, 40, -40}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        coir_layout_desc desc = {.size = {110, 100}, .padding = 5, .align = cases[i].align, .justify = cases[i].align};
        coir_node column = coir_column_create(game->scene, &desc);
        coir_node first = add_box(column, 0, 0, 20, 10), second = add_box(column, 0, 0, 20, 10);
        assert_vec2(coir_layout_size(column), 110, 100);
        assert_vec2(coir_node_position(first), cases[i].x, cases[i].first_y);
        assert_vec2(coir_node_position(second), cases[i].x, cases[i].second_y);
    }
}

static bool note_height(void *user, const coir_event *event)
{
    (void)event;
    note(coir_node_size(*(coir_node *)user).y == 50 ? "right" : "late");
    return false;
}

static void layout_follows_its_children_within_the_frame(void **state)
{
    fixture *game = *state;
    coir_node column = coir_column_create(game->scene, &(coir_layout_desc){.spacing = 10});
    coir_node row = coir_row_create(column, NULL), a = add_box(row, 0, 0, 20, 10), b = add_box(column, 0, 0, 20, 10);
    assert_vec2(coir_layout_size(column), 20, 30);
    coir_node_set_visible(b, false);
    assert_vec2(coir_layout_size(column), 20, 10);
    coir_node_set_scale(a, (coir_vec2){3, 3});
    coir_node_set_parent(add_box(game->scene, 0, 0, 5, 5), row);
    assert_vec2(coir_layout_size(row), 25, 10);
    coir_node_destroy(b);

    coir_director_on(game->director, COIR_EVENT_AFTER_DRAW, note_height, &column);
    coir_node_set_size(a, (coir_vec2){20, 50});
    run_frames(game->director, 1);
    assert_trail("right");
}

static void filled_controls_stretch_and_shrink_back(void **state)
{
    fixture *game = *state;
    coir_node column = coir_column_create(game->scene, &(coir_layout_desc){.align = COIR_LAYOUT_FILL});
    coir_node wide = add_box(column, 0, 0, 300, 10), button = add_button(column, "a", 0, 0);
    coir_node row = coir_row_create(column, &(coir_layout_desc){.justify = COIR_LAYOUT_END}),
              box = add_box(row, 0, 0, 20, 10);
    assert_vec2(coir_layout_size(button), 300, 40);
    assert_vec2(coir_node_position(box), 140, 0);
    coir_button_set_text(button, "b");
    assert_vec2(coir_node_size(button), 300, 40);

    coir_node_set_size(wide, (coir_vec2){200, 10});
    assert_vec2(coir_layout_size(button), 200, 40);
    coir_node_set_parent(button, game->scene);
    assert_vec2(coir_layout_size(button), 100, 40);
}

static void layouts_nest_deeply(void **state)
{
    fixture *game = *state;
    coir_node outer = coir_row_create(game->scene, NULL), inner = outer;
    for (int i = 0; i < 1000; i++) {
        inner = (i % 2 ? coir_row_create : coir_column_create)(inner, &(coir_layout_desc){.padding = 1});
    }
    assert_vec2(coir_layout_size(outer), 2000, 2000);
}

static void sizes_and_places_are_current_as_soon_as_they_are_read(void **state)
{
    fixture *game = *state;
    coir_node column =
        coir_column_create(coir_scene_create(game->director), &(coir_layout_desc){.align = COIR_LAYOUT_FILL});
    coir_node first = add_box(column, 0, 0, 20, 10), inner = coir_node_create(first);
    assert_vec2(coir_node_size(column), 20, 10);
    coir_node button = coir_button_create(column, &(coir_button_desc){.size = {100, 30}});
    assert_vec2(coir_node_position(first), 0, 15);
    coir_node_set_size(first, (coir_vec2){200, 50});
    assert_vec2(coir_node_size(button), 200, 30);
    coir_node_set_visible(button, false);
    assert_vec2(coir_node_to_world(inner, (coir_vec2){0, 0}), 0, 0);
    coir_node_set_visible(button, true);
    assert_rect(coir_node_bounds(column), -100, -40, 200, 80);
    assert_rect(coir_node_world_bounds(button), -100, -40, 200, 30);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(row_lines_up_children_of_any_anchor),
        game_test(column_aligns_and_justifies),
        game_test(layout_follows_its_children_within_the_frame),
        game_test(filled_controls_stretch_and_shrink_back),
        game_test(layouts_nest_deeply),
        game_test(sizes_and_places_are_current_as_soon_as_they_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
