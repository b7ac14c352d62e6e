/* One edit to a tree is reported as one, and not as a change to every later sibling. */
#include "rig.h"

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

static void an_added_removed_or_moved_node_is_named_by_its_path(void **state)
{
    fixture *game = *state;
    coir_node row = named(coir_node_create(game->scene), "row"), bag = named(coir_node_create(game->scene), "bag"),
              boxes[5];
    for (int i = 0; i < 5; i++) {
        boxes[i] = add_box(row, (float)i, 0, 1, 1);
    }
    assert_true(coir_dump_write(game->director, GOOD));
    assert_string_equal(differences(game->director), "");

    coir_node extra = add_box(row, 9, 9, 1, 1);
    coir_node_set_z(extra, -1);
    assert_string_equal(differences(game->director), "/scene/row/rectangle[0]: added in BAD\n");
    coir_node_destroy(extra);

    /* Names are in no check, and one that is added to find a fault must not hide it. */
    coir_node_set_opacity(named(boxes[2], "suspect"), 0.5F);
    assert_string_equal(differences(game->director), "/scene/row/rectangle[2]: opacity\n    GOOD  1\n    BAD   0.5\n");
    coir_node_set_opacity(named(boxes[2], ""), 1);

    coir_node_set_parent(boxes[1], bag);
    assert_string_equal(
        differences(game->director),
        "/scene/row/rectangle[1]: moved\n    GOOD  child 1 of /scene/row\n    BAD   child 0 of /scene/bag\n");
    coir_node_detach(boxes[1]);
    assert_has(differences(game->director), "rectangle[1]: moved\n    GOOD  child 1 of /scene/row\n    BAD   no parent\n");
    coir_node_destroy(boxes[1]);
    assert_string_equal(differences(game->director), "/scene/row/rectangle[1]: removed in BAD\n");
}

static void a_subtree_under_a_new_parent_has_moved_as_one(void **state)
{
    fixture *game = *state;
    coir_node ship = named(coir_node_create(game->scene), "ship"), flame = add_box(ship, 0, 0, 1, 1);
    add_box(ship, 5, 0, 1, 1);
    assert_true(coir_dump_write(game->director, GOOD));
    coir_node_set_parent(ship, named(coir_layer_create(game->scene, COIR_CLOCK_PARENT), "world"));
    coir_node_set_z(flame, -1);
    assert_string_equal(differences(game->director), "/scene/world: added in BAD\n"
                                                     "/scene/ship: moved\n"
                                                     "    GOOD  child 0 of /scene\n"
                                                     "    BAD   child 0 of /scene/world\n"
                                                     "/scene/ship/rectangle[0]: z\n    GOOD  0\n    BAD   -1\n");
}

static void a_node_that_a_y_sort_moves_differs_in_its_position(void **state)
{
    fixture *game = *state;
    coir_node_set_y_sort(game->scene, true);
    coir_node last = {0};
    for (int i = 0; i < 6; i++) {
        last = add_box(game->scene, 0, (float)-i, 1, 1);
    }
    run_frames(game->director, 1);
    assert_true(coir_dump_write(game->director, GOOD));
    coir_node_set_position(last, (coir_vec2){0, 9});
    run_frames(game->director, 1);
    const char *text = differences(game->director);
    assert_has(text, "rectangle[5]: position\n    GOOD  [0, -5]\n    BAD   [0, 9]\n");
    assert_int_equal(count_of(text, ": position"), 1);
}

static void random_edits_to_random_trees_are_each_reported_once(void **state)
{
    fixture *game = *state;
    uint64_t dice = 20;
    for (int round = 0; round < 60; round++) {
        coir_node nodes[40] = {coir_node_create(game->scene)};
        for (uint32_t i = 1; i < COUNT(nodes); i++) {
            nodes[i] = add_box(nodes[roll(&dice, i < 4 ? i : 4)], (float)i, 0, 1, 1);
            coir_node_set_z(nodes[i], (int)roll(&dice, 9));
        }
        assert_true(coir_dump_write(game->director, GOOD));

        /* A leaf is added, removed or given another parent, and another is turned. */
        uint32_t edited = 4 + roll(&dice, 18), turned = 22 + roll(&dice, 18), edit = roll(&dice, 3);
        if (edit == 0) {
            coir_node_set_z(add_box(nodes[roll(&dice, 4)], 99, 0, 2, 2), (int)roll(&dice, 9));
        } else if (edit == 1) {
            coir_node_destroy(nodes[edited]);
        } else {
            coir_node_set_parent(nodes[edited], game->scene);
        }
        coir_node_set_rotation(nodes[turned], 5);

        const char *text = differences(game->director);
        assert_has(text, edit == 0 ? ": added" : edit == 1 ? ": removed" : ": moved");
        assert_has(text, ": rotation");
        assert_int_equal(count_of(text, ": "), 2);
        coir_node_destroy_children(game->scene);
    }
}

static void many_differences_are_counted_and_not_all_printed(void **state)
{
    fixture *game = *state;
    for (int i = 0; i < 1000; i++) {
        add_box(game->scene, (float)i, 0, 1, 1);
    }
    assert_true(coir_dump_write(game->director, GOOD));
    for (coir_node node = coir_node_first_child(game->scene); node.id; node = coir_node_next_sibling(node)) {
        coir_node_set_rotation(node, 1);
    }
    coir_node_set_z(coir_node_create(game->scene), -1);
    const char *text = differences(game->director);
    assert_has(text, "/scene/group: added in BAD\n/scene/rectangle[0]: rotation\n");
    assert_has(text, "There are 985 more differences.");
}

int main(void)
{
    support_install();
    empty_scratch();
    const struct CMUnitTest tests[] = {
        game_test(an_added_removed_or_moved_node_is_named_by_its_path),
        game_test(a_subtree_under_a_new_parent_has_moved_as_one),
        game_test(a_node_that_a_y_sort_moves_differs_in_its_position),
        game_test(random_edits_to_random_trees_are_each_reported_once),
        game_test(many_differences_are_counted_and_not_all_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
