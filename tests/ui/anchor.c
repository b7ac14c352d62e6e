/* Anchoring nodes to edges. */
#include "ui/rig.h"

#include <math.h>

static coir_node anchored(coir_node node, coir_anchor_desc desc)
{
    assert_true(coir_node_set_edge_anchor(node, &desc));
    return node;
}

/* The view becomes 1200 x 540, with a notch of 50 at the left and a bar of 20 at the bottom. */
static coir_rect widen(const fixture *game)
{
    coir_director_set_design(game->director, 960, 540, COIR_FIT_FIXED_HEIGHT);
    coir_director_send(game->director, &(coir_event){COIR_EVENT_RESIZE, .resize = {1200, 540, .left = 50, .bottom = 20}});
    run_frames(game->director, 1);
    return coir_director_view(game->director).visible;
}

static void hud_follows_the_view_and_the_safe_area_while_paused(void **state)
{
    fixture *game = *state;
    coir_node corner =
        anchored(add_box(game->scene, 0, 0, 40, 20),
                 (coir_anchor_desc){COIR_ANCHOR_VIEW, COIR_EDGE_TOP | COIR_EDGE_RIGHT, .margin = 10, .top = 5});
    coir_node safe = anchored(add_box(game->scene, 0, 0, 40, 20),
                              (coir_anchor_desc){.to = COIR_ANCHOR_SAFE_AREA, .edges = COIR_EDGE_LEFT | COIR_EDGE_BOTTOM});
    coir_node middle = anchored(add_box(game->scene, 0, 0, 40, 20), (coir_anchor_desc){0});
    assert_rect(coir_node_world_bounds(corner), 910, 505, 40, 20);
    assert_rect(coir_node_world_bounds(safe), 0, 0, 40, 20);

    coir_director_set_paused(game->director, true);
    coir_rect view = widen(game);
    assert_rect(coir_node_world_bounds(corner), view.x + 1150, 505, 40, 20);
    assert_rect(coir_node_world_bounds(safe), view.x + 50, 20, 40, 20);
    assert_rect(coir_node_world_bounds(middle), view.x + 580, 260, 40, 20);

    coir_node_set_scale(corner, (coir_vec2){2, 2});
    coir_node_set_rotation(corner, 90);
    assert_true(coir_node_set_edge_anchor(middle, NULL));
    at(middle, 20, 10);
    run_frames(game->director, 1);
    assert_rect(coir_node_world_bounds(corner), view.x + 1150, 445, 40, 80);
    assert_rect(coir_node_world_bounds(middle), 0, 0, 40, 20);
}

static void children_follow_a_stretched_parent_in_the_same_frame(void **state)
{
    fixture *game = *state;
    coir_node bar = coir_row_create(game->scene, &(coir_layout_desc){.justify = COIR_LAYOUT_FILL});
    add_button(bar, "first", 0, 0);
    coir_node badge = add_box(bar, 0, 0, 10, 90), last = add_button(bar, "last", 0, 0);
    assert_vec2(coir_node_size(bar), 210, 90);
    anchored(badge, (coir_anchor_desc){.edges = COIR_EDGE_TOP | COIR_EDGE_RIGHT});
    anchored(bar,
             (coir_anchor_desc){.to = COIR_ANCHOR_SAFE_AREA, .edges = COIR_EDGE_LEFT | COIR_EDGE_TOP | COIR_EDGE_RIGHT});
    coir_rect view = widen(game);
    assert_rect(coir_node_world_bounds(bar), view.x + 50, 500, 1150, 40);
    assert_rect(coir_node_world_bounds(last), view.x + 1100, 500, 100, 40);
    assert_rect(coir_node_world_bounds(badge), view.x + 1190, 450, 10, 90);
}

static void label_stays_at_its_edge_under_a_scaled_parent_as_it_grows(void **state)
{
    fixture *game = *state;
    coir_node group = at(coir_node_create(game->scene), 100, 100);
    coir_node_set_scale(group, (coir_vec2){2, 2});
    coir_node score =
        anchored(coir_label_create(group, "1", NULL), (coir_anchor_desc){COIR_ANCHOR_VIEW, COIR_EDGE_RIGHT, .margin = 5});
    coir_label_set_text(score, "1000000");
    run_frames(game->director, 2);
    coir_rect bounds = coir_node_world_bounds(score);
    assert_near(bounds.x + bounds.width, 950, 0.001);

    long before = allocations_made();
    coir_node_destroy(group);
    run_frames(game->director, 2);
    assert_int_equal(allocations_made(), before);
}

static void create_row(void *user, coir_node item)
{
    (void)user;
    anchored(add_box(item, 0, 0, 1, 10), (coir_anchor_desc){.edges = COIR_EDGE_RIGHT});
}

static void fill_row(void *user, coir_node item, int index)
{
    (void)user;
    coir_node_set_size(coir_node_first_child(item), (coir_vec2){10 + (float)index, 10});
}

static void nodes_in_a_list_are_placed_in_the_frame_that_fills_them(void **state)
{
    fixture *game = *state;
    coir_node list = coir_list_create(
        game->scene, &(coir_list_desc){.count = 99, .fill = fill_row, .create = create_row, .item_size = {0, 40}});
    anchored(list, (coir_anchor_desc){.edges = COIR_EDGE_ALL});
    run_frames(game->director, 1);
    coir_list_set_offset(list, 50);
    run_frames(game->director, 1);
    assert_rect(coir_node_world_bounds(coir_node_first_child(coir_list_item(list, 50))), 888, 503, 60, 10);
}

static void bad_anchors_are_refused(void **state)
{
    fixture *game = *state;
    coir_node box = add_box(game->scene, 5, 5, 10, 10);
    assert_false(coir_node_set_edge_anchor(game->scene, &(coir_anchor_desc){0}));
    assert_error(COIR_ERROR_ARGUMENT, "scene");
    assert_false(coir_node_set_edge_anchor(box, &(coir_anchor_desc){.edges = 16}));
    assert_error(COIR_ERROR_ARGUMENT, "edges");
    assert_false(coir_node_set_edge_anchor(box, &(coir_anchor_desc){.left = NAN}));
    assert_error(COIR_ERROR_ARGUMENT, "margin");
    run_frames(game->director, 1);
    assert_vec2(coir_node_position(box), 5, 5);
}

static void a_node_in_a_camera_layer_keeps_to_the_view_in_the_same_frame(void **state)
{
    const fixture *game = *state;
    coir_node world = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    coir_node hero = coir_node_create(world), badge = add_box(world, 0, 0, 40, 20);
    coir_camera_set(world, &(coir_camera_desc){.follow = hero});
    coir_node_set_edge_anchor(badge, &(coir_anchor_desc){COIR_ANCHOR_VIEW, COIR_EDGE_LEFT | COIR_EDGE_TOP, .margin = 10});
    for (int i = 1; i <= 3; i++) {
        at(hero, 100 * (float)i, 30 * (float)i);
        run_frames(game->director, 1);
        assert_rect(coir_node_world_bounds(badge), 10, 510, 40, 20);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(hud_follows_the_view_and_the_safe_area_while_paused),
        game_test(children_follow_a_stretched_parent_in_the_same_frame),
        game_test(label_stays_at_its_edge_under_a_scaled_parent_as_it_grows),
        game_test(nodes_in_a_list_are_placed_in_the_frame_that_fills_them),
        game_test(bad_anchors_are_refused),
        game_test(a_node_in_a_camera_layer_keeps_to_the_view_in_the_same_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
