/* The shape of the tree, and the order in it. */
#include "support/picture.h"

static coir_node add_named(coir_node parent, const char *name)
{
    coir_node node = coir_node_create(parent);
    assert_true(coir_node_set_name(node, name));
    return node;
}

static const char *children_of(coir_node parent)
{
    for (coir_node child = coir_node_first_child(parent); child.id; child = coir_node_next_sibling(child)) {
        note(coir_node_name(child));
    }
    return take_trail();
}

static void changing_z_keeps_the_add_order_and_reparenting_resets_it(void **state)
{
    fixture *game = *state;
    coir_node a = add_named(game->scene, "a"), b = add_named(game->scene, "b");
    add_named(game->scene, "c");
    coir_node_set_z(a, 1);
    assert_string_equal(children_of(game->scene), "b c a");
    coir_node_set_z(a, 0);
    assert_string_equal(children_of(game->scene), "a b c");

    assert_true(coir_node_set_parent(a, game->scene));
    assert_true(coir_node_detach(b));
    assert_string_equal(children_of(game->scene), "c a");
    assert_int_equal(coir_node_parent(b).id | coir_node_next_sibling(b).id, 0);
    assert_int_equal(coir_node_child_count(game->scene), 2);

    assert_true(coir_node_destroy_children(game->scene));
    assert_string_equal(children_of(game->scene), "");
    assert_true(coir_node_alive(b));
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void find_prefers_a_child_and_then_goes_deep(void **state)
{
    fixture *game = *state;
    coir_node ship = add_named(game->scene, "ship");
    coir_node deep = add_named(add_named(ship, "wing"), "gun");
    assert_int_equal(coir_node_find(game->scene, "gun").id, deep.id);
    coir_node near = add_named(game->scene, "gun");
    assert_int_equal(coir_node_find(game->scene, "gun").id, near.id);
    assert_int_equal(coir_node_find(ship, "ship").id, 0);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void cycles_scenes_and_other_directors_nodes_are_refused_as_children(void **state)
{
    fixture *game = *state;
    coir_node top = coir_node_create(game->scene), bottom = coir_node_create(coir_node_create(top));
    assert_false(coir_node_set_parent(top, bottom));
    assert_error(COIR_ERROR_ARGUMENT, "cycle");
    assert_false(coir_node_set_parent(bottom, bottom));
    assert_error(COIR_ERROR_ARGUMENT, "cycle");
    assert_false(coir_node_set_parent(coir_scene_create(game->director), top));
    assert_error(COIR_ERROR_ARGUMENT, "scene cannot have a parent");

    coir_director *other = coir_director_create(&(coir_director_desc){0});
    assert_false(coir_node_set_parent(top, coir_scene_create(other)));
    assert_error(COIR_ERROR_ARGUMENT, "another director");
    coir_director_destroy(other);
    assert_int_equal(coir_node_parent(top).id, game->scene.id);
}

static void tree_100000_deep_is_drawn_searched_hit_moved_and_destroyed(void **state)
{
    fixture *game = *state;
    coir_node top = coir_node_create(game->scene), node = top;
    for (int i = 0; i < 100000; i++) {
        node = coir_node_create(node);
        coir_node_set_position(node, (coir_vec2){i < 50 ? 1 : 0, 0});
    }
    coir_node leaf = add_box(node, 0, 50, 10, 10);
    coir_node_set_name(leaf, "leaf");
    coir_node_on(leaf, COIR_EVENT_POINTER_DOWN, note_and_pass, WORD("leaf"));
    coir_node_on(game->scene, COIR_EVENT_POINTER_DOWN, note_and_pass, WORD("scene"));
    coir_node_set_user(leaf, WORD("ended"), note_call);

    assert_true(coir_node_detach(top) && coir_node_set_parent(top, game->scene));
    assert_false(coir_node_set_parent(top, leaf));
    assert_int_equal(coir_node_find(game->scene, "leaf").id, leaf.id);
    send_pointer(game->director, COIR_EVENT_POINTER_DOWN, 50, 50);
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(50, 50, 0xFFFFFF);

    assert_true(coir_node_destroy(top));
    assert_trail("leaf scene ended");
    assert_int_equal(coir_director_stats(game->director).nodes, 1);
}

/* ---- Against a naive model ---- */

enum {
    NODES = 60
};

static struct model {
    coir_node node;
    int parent, z, arrival;
} model[NODES];
static int order[NODES], order_count, heard_count;

static bool is_under(int node, int ancestor)
{
    while (node >= 0 && node != ancestor) {
        node = model[node].parent;
    }
    return node >= 0;
}

/* The child of `parent` that comes next after `previous`, or first if that is -1. */
static int next_child(int parent, int previous)
{
    int best = -1;
    for (int i = 0; i < NODES; i++) {
        int key = model[i].z * 100000 + model[i].arrival;
        if (model[i].node.id && model[i].parent == parent &&
            (previous < 0 || key > model[previous].z * 100000 + model[previous].arrival) &&
            (best < 0 || key < model[best].z * 100000 + model[best].arrival)) {
            best = i;
        }
    }
    return best;
}

static void list_in_drawing_order(int node) /* NOLINT(misc-no-recursion): the plain way is the point */
{
    int child = next_child(node, -1);
    for (; child >= 0 && model[child].z < 0; child = next_child(node, child)) {
        list_in_drawing_order(child);
    }
    order[order_count++] = node;
    for (; child >= 0; child = next_child(node, child)) {
        list_in_drawing_order(child);
    }
}

static bool check_heard_in_turn(void *user, const coir_event *event)
{
    (void)user;
    assert_int_equal(event->node.id, model[order[order_count - ++heard_count]].node.id);
    return false;
}

static void add_modelled(int i, coir_node parent, int parent_index, int arrival)
{
    /* Node i covers the pixels from 0 to i, so each pixel shows the front one of a different set. */
    model[i] = (struct model){add_box(parent, 0, 0, 2 * (float)i + 2, 2), parent_index, 0, arrival};
    coir_node_set_color(model[i].node, rgb((uint32_t)i * 4));
    coir_node_on(model[i].node, COIR_EVENT_POINTER_HOVER, check_heard_in_turn, NULL);
}

static void change_at_random(uint64_t *dice, int arrival)
{
    int i = 1 + (int)roll(dice, NODES - 1), other = roll(dice, 2) ? (int)roll(dice, NODES) : 0;
    uint32_t choice = roll(dice, 12);
    if (!model[other].node.id) {
        return;
    }
    if (!model[i].node.id) {
        add_modelled(i, model[other].node, other, arrival);
    } else if (choice == 0) {
        coir_node_destroy(model[i].node);
        for (int j = 0; j < NODES; j++) {
            assert_true(!model[j].node.id || coir_node_alive(model[j].node) != is_under(j, i));
        }
        for (int j = 0; j < NODES; j++) {
            model[j].node.id = coir_node_alive(model[j].node) ? model[j].node.id : 0;
        }
    } else if (choice < 4) {
        assert_int_equal(coir_node_set_parent(model[i].node, model[other].node), !is_under(other, i));
        if (!is_under(other, i)) {
            model[i].parent = other;
            model[i].arrival = arrival;
        }
    } else {
        model[i].z = (int)roll(dice, 5) - 2;
        assert_true(coir_node_set_z(model[i].node, model[i].z));
    }
}

static void drawing_and_hit_testing_keep_the_models_order_through_random_changes(void **state)
{
    fixture *game = *state;
    coir_director_set_design(game->director, 64, 1, COIR_FIT_STRETCH);
    coir_director_send(game->director, &(coir_event){.type = COIR_EVENT_RESIZE, .resize = {.width = 64, .height = 1}});
    add_modelled(0, game->scene, -1, 0);

    uint64_t dice = 21;
    for (int round = 0, arrival = 1; round < 400; round++) {
        for (uint32_t changes = roll(&dice, 40); changes > 0; changes--) {
            change_at_random(&dice, arrival++);
        }
        order_count = heard_count = 0;
        list_in_drawing_order(0);
        send_pointer(game->director, COIR_EVENT_POINTER_MOVE, 0.5F, 0.5F);
        run_frames(game->director, 1);
        assert_int_equal(heard_count, order_count);

        shoot(game->director);
        for (int x = 0; x < NODES; x++) {
            int front = 0;
            for (int i = 0; i < order_count; i++) {
                front = order[i] >= x ? order[i] : front;
            }
            assert_pixel_near(x, 0, (uint32_t)front * 4, 1);
        }
    }
}

static void copy_of_the_children_survives_changes_of_z(void **state)
{
    fixture *game = *state;
    add_named(game->scene, "a");
    add_named(game->scene, "b");
    add_named(game->scene, "c");
    coir_node children[4];
    assert_int_equal(coir_node_children(game->scene, children, 2), 2);
    assert_int_equal(coir_node_children(game->scene, children, 4), 3);
    for (int i = 0; i < 3; i++) {
        coir_node_set_z(children[i], 9 - i);
    }
    assert_string_equal(children_of(game->scene), "c b a");
}

static void levels_that_come_and_go_need_no_more_memory_than_the_first(void **state)
{
    fixture *game = *state;
    long after_first = 0;
    for (int round = 0; round < 10; round++) {
        coir_node level = coir_node_create(game->scene);
        coir_node groups[10];
        for (int i = 0; i < 10; i++) {
            groups[i] = coir_node_create(level);
            coir_node_create(groups[i]);
        }
        for (int i = 0; i < 500; i++) {
            coir_node_create(groups[round * 3 % 10]);
        }
        coir_node_destroy(level);
        after_first = round == 0 ? allocations_made() : after_first;
    }
    assert_int_equal(allocations_made(), after_first);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(changing_z_keeps_the_add_order_and_reparenting_resets_it),
        game_test(find_prefers_a_child_and_then_goes_deep),
        game_test(cycles_scenes_and_other_directors_nodes_are_refused_as_children),
        game_test(tree_100000_deep_is_drawn_searched_hit_moved_and_destroyed),
        game_test(drawing_and_hit_testing_keep_the_models_order_through_random_changes),
        game_test(copy_of_the_children_survives_changes_of_z),
        game_test(levels_that_come_and_go_need_no_more_memory_than_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
