/* A parent that sorts its children by y. */
#include "support/log.h"
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

static coir_node add_sorter(coir_node parent)
{
    coir_node sorter = coir_node_create(parent);
    assert_true(coir_node_set_y_sort(sorter, true));
    return sorter;
}

static coir_node add_named(coir_node parent, const char *name, float y, uint32_t color)
{
    coir_node box = add_box(parent, 32, y, 30, 30);
    coir_node_set_name(box, name);
    coir_node_set_color(box, rgb(color));
    coir_node_on(box, COIR_EVENT_POINTER_DOWN, note_and_pass, WORD(name));
    return box;
}

static const char *names_of(coir_node parent)
{
    for (coir_node child = coir_node_first_child(parent); child.id; child = coir_node_next_sibling(child)) {
        note(coir_node_name(child));
    }
    return take_trail();
}

static void click(const fixture *game, float x, float y)
{
    send_pointer(game->director, COIR_EVENT_POINTER_DOWN, x, y);
    send_pointer(game->director, COIR_EVENT_POINTER_UP, x, y);
    run_frames(game->director, 1);
}

static void the_lower_child_is_drawn_in_front_and_gets_input_first(void **state)
{
    fixture *game = *state;
    coir_node world = add_sorter(game->scene), hero = add_named(world, "hero", 30, 0xFF0000);
    add_named(world, "tree", 30.25F, 0x00FF00);
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(32, 32, 0xFF0000);
    click(game, 32, 32);
    assert_trail("hero tree");

    /* Input goes by what the player last saw. */
    coir_node_set_position(hero, (coir_vec2){32, 30.5F});
    click(game, 32, 32);
    assert_trail("hero tree");
    shoot(game->director);
    assert_pixel(32, 32, 0x00FF00);
    click(game, 32, 32);
    assert_trail("tree hero");
}

static void z_comes_first_and_ties_keep_the_order_added(void **state)
{
    fixture *game = *state;
    coir_node world = coir_node_create(game->scene);
    static const struct {
        const char *name;
        float y;
        int z;
    } children[] = {{"a", -5, 0}, {"b", 0, 0},    {"c", -0.0F, 0}, {"d", 7, 0},      {"e", -9, -1},   {"f", 3, -1},
                    {"g", 9, 1},  {"h", 9, 1001}, {"i", 1, 1000},  {"j", -9, -5000}, {"k", 1, 70000}, {"l", 1.001F, 70000}};
    for (size_t i = 0; i < COUNT(children); i++) {
        coir_node child = add_named(world, children[i].name, children[i].y, 0);
        coir_node_set_z(child, children[i].z);
    }
    assert_false(coir_node_y_sort(world));
    assert_true(coir_node_set_y_sort(world, true) && coir_node_y_sort(world));
    assert_string_equal(names_of(world), "j f e d b c a g i h l k");
    assert_int_equal(coir_node_z(coir_node_find(world, "h")), 1001);
    assert_true(coir_node_set_y_sort(world, false));
    assert_string_equal(names_of(world), "j e f a b c d g i h k l");

    assert_false(coir_node_set_y_sort((coir_node){0}, true));
    assert_error(COIR_ERROR_HANDLE, "null");
}

static void any_z_is_sorted_by_y_until_too_many_are_shared(void **state)
{
    fixture *game = *state;
    coir_node world = add_sorter(game->scene);
    collect_warnings();
    for (int i = 0; i < 200; i++) {
        coir_node_set_z(add_box(world, 0, 0, 1, 1), -1 - i);
    }
    for (int i = 0; i <= 63; i++) {
        coir_node low = add_box(world, 0, 1, 1, 1), high = add_box(world, 0, 2, 1, 1);
        int z = i % 2 ? INT32_MAX - i / 2 : 1000 + i;
        coir_node_set_z(low, z);
        coir_node_set_z(high, z);
        run_frames(game->director, 1);
        assert_true(i == 63 || coir_node_next_sibling(high).id == low.id);
        assert_warned(i < 63 ? NULL : "not sorted by y");
    }
    int z = INT32_MIN;
    for (coir_node child = coir_node_first_child(world); child.id; child = coir_node_next_sibling(child)) {
        assert_true(coir_node_z(child) >= z);
        z = coir_node_z(child);
    }
}

static void values_of_z_that_are_no_longer_shared_do_not_count(void **state)
{
    fixture *game = *state;
    coir_node world = add_sorter(game->scene), low = add_box(world, 0, 1, 1, 1), high = add_box(world, 0, 2, 1, 1);
    collect_warnings();
    for (int z = 1; z <= 300; z++) {
        coir_node_set_z(low, z);
        coir_node_set_z(high, z);
        run_frames(game->director, 1);
        assert_int_equal(coir_node_first_child(world).id, high.id);
    }
    assert_warned(NULL);
}

static void only_a_negative_z_is_behind_the_parent(void **state)
{
    fixture *game = *state;
    coir_node parent = add_box(game->scene, 32, 32, 60, 60), high = add_box(parent, 0, 20, 8, 8),
              low = add_box(parent, 0, -20, 8, 8);
    coir_node_set_color(parent, rgb(0x0000FF));
    coir_node_set_y_sort(parent, true);
    coir_node_set_z(low, -1);
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(32, 52, 0xFFFFFF);
    assert_pixel(32, 12, 0x0000FF);
    assert_true(coir_node_next_sibling(low).id == high.id);
}

static void a_loop_may_move_the_children_and_actions_are_followed(void **state)
{
    fixture *game = *state;
    coir_node world = add_sorter(game->scene);
    add_named(world, "a", 3, 0);
    add_named(world, "b", 2, 0);
    coir_node c = add_named(world, "c", 1, 0);
    run_frames(game->director, 1);
    for (coir_node child = coir_node_first_child(world); child.id; child = coir_node_next_sibling(child)) {
        note(coir_node_name(child));
        coir_node_set_position(child, (coir_vec2){0, -coir_node_position(child).y});
    }
    assert_trail("a b c");
    run_frames(game->director, 1);
    assert_string_equal(names_of(world), "c b a");

    coir_action_move_by(coir_action_create(c), 0.05, (coir_vec2){0, -10}, COIR_EASE_LINEAR);
    run_frames(game->director, 3);
    assert_string_equal(names_of(world), "b a c");
}

/* ---- A random world, against a list that is sorted from scratch ---- */

enum {
    UNITS = 900,
    FRAMES = 120,
};

typedef struct unit {
    coir_node node;
    int added;
} unit;

typedef struct crowd {
    uint64_t dice;
    coir_node world;
    coir_image image;
    unit units[UNITS];
    int added;
} crowd;

/* Many share a y, and most are out of view. */
static coir_vec2 somewhere(crowd *all)
{
    float x = roll_between(&all->dice, -100, 160), y = roll_between(&all->dice, -100, 160);
    return (coir_vec2){x, roll(&all->dice, 4) ? y : (float)roll(&all->dice, 3) * 16};
}

static unit add_unit(crowd *all)
{
    coir_node node = coir_sprite_create(all->world, all->image);
    coir_node_set_size(node, (coir_vec2){14, 14});
    coir_node_set_position(node, somewhere(all));
    coir_node_set_color(node, rgb(roll(&all->dice, 1 << 24)));
    return (unit){node, all->added++};
}

static void change(crowd *all, unit *one)
{
    switch (roll(&all->dice, 24)) {
    case 0:
        coir_node_destroy(one->node);
        *one = add_unit(all);
        break;
    case 1:
        coir_node_set_z(one->node, (int)roll(&all->dice, 3) * 5000 - 5000);
        break;
    case 2:
        coir_node_set_position(one->node, somewhere(all));
        break;
    default:
        coir_node_set_position(
            one->node, coir_vec2_add(coir_node_position(one->node), (coir_vec2){1, (float)roll(&all->dice, 3) - 1}));
    }
}

static int compare_units(const void *first, const void *second)
{
    const unit *a = first, *b = second;
    float higher = coir_node_position(b->node).y - coir_node_position(a->node).y;
    int z = coir_node_z(a->node) - coir_node_z(b->node);
    return z != 0 ? z : higher != 0 ? (higher > 0 ? 1 : -1) : a->added - b->added;
}

static void assert_sorted(crowd *all)
{
    qsort(all->units, UNITS, sizeof *all->units, compare_units);
    coir_node child = coir_node_first_child(all->world);
    for (int i = 0; i < UNITS; i++, child = coir_node_next_sibling(child)) {
        assert_true(child.id == all->units[i].node.id);
    }
}

/* A capture with no caches: turning the sort off and on again makes every node dirty. */
static void assert_window_is_right(const fixture *game, const crowd *all)
{
    static coir_color window[PICTURE_WINDOW_SIDE * PICTURE_WINDOW_SIDE];
    memcpy(window, read_window(), sizeof window);
    coir_node_set_y_sort(all->world, false);
    coir_node_set_y_sort(all->world, true);
    shoot(game->director);
    for (int i = 0; i < PICTURE_WINDOW_SIDE * PICTURE_WINDOW_SIDE; i++) {
        assert_pixel(i % PICTURE_WINDOW_SIDE, i / PICTURE_WINDOW_SIDE,
                     (uint32_t)(window[i].r << 16 | window[i].g << 8 | window[i].b));
    }
}

static void order_is_the_same_whichever_frames_are_drawn(void **state)
{
    static crowd all;
    fixture *game = *state;
    all = (crowd){.dice = 7 + picture_drawer(), .world = add_sorter(game->scene)};
    all.image = coir_image_create(game->director, 1, 1, &(coir_color){255, 255, 255, 255});
    for (int i = 0; i < UNITS; i++) {
        all.units[i] = add_unit(&all);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        for (uint32_t left = frame % 25 == 3 ? UNITS : roll(&all.dice, frame % 2 ? 6 : 40); left > 0; left--) {
            change(&all, &all.units[roll(&all.dice, UNITS)]);
        }
        if (frame % 17 == 0) {
            shoot(game->director);
        }
        run_frames(game->director, 1);
        if (frame % 3 == 0) {
            assert_sorted(&all);
        }
        if (frame % 11 == 10 && picture_drawer() == DRAWER_GL) {
            assert_window_is_right(game, &all);
        }
    }
}

static void sorting_allocates_nothing(void **state)
{
    fixture *game = *state;
    coir_node world = add_sorter(game->scene), boxes[400];
    for (size_t i = 0; i < COUNT(boxes); i++) {
        boxes[i] = add_box(world, 32, 32, 2, 2);
    }
    uint64_t dice = 1;
    long before = 0;
    for (int frame = 0; frame < 20; frame++) {
        before = frame == 8 ? allocations_made() : before;
        for (size_t i = 0; i < (frame % 4 ? 60 : COUNT(boxes)); i++) {
            coir_node_set_position(boxes[i], (coir_vec2){32, roll_between(&dice, 1, 63)});
        }
        run_frames(game->director, 1);
    }
    assert_int_equal(allocations_made(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        picture_test(the_lower_child_is_drawn_in_front_and_gets_input_first),
        picture_test(z_comes_first_and_ties_keep_the_order_added),
        picture_test(any_z_is_sorted_by_y_until_too_many_are_shared),
        picture_test(values_of_z_that_are_no_longer_shared_do_not_count),
        picture_test(only_a_negative_z_is_behind_the_parent),
        picture_test(a_loop_may_move_the_children_and_actions_are_followed),
        picture_test(order_is_the_same_whichever_frames_are_drawn),
        picture_test(sorting_allocates_nothing),
    };
    support_install();
    return picture_run(tests, COUNT(tests));
}
