/* Bad input, and memory that runs out. */
#include "rig.h"

#define assert_refused(call, code, words) (assert_false(call), assert_error(COIR_ERROR_##code, words))

static void a_bad_shape_is_refused_with_its_cause(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), node = coir_node_create(space), crate = add_crate(space, 0, 0), found;
    const coir_vec2 line[] = {{0, 0}, {10, 10}, {20, 20}}, same[] = {{5, 5}, {5, 5}, {5, 5}},
                    broken[] = {{0, 0}, {NAN, 0}, {0, 9}};
    const coir_vec2 bow[] = {{0, 0}, {10, 10}, {10, 0}, {0, 10}}, star[] = {{0, 10}, {6, -8}, {-9, 3}, {9, 3}, {-6, -8}};
    const struct {
        coir_collider shape;
        const char *words;
    } cases[] = {
        {{.size = {0, 10}}, "width is 0"},
        {{COIR_COLLIDER_CAPSULE, .size = {10, NAN}}, "height is"},
        {{.size = {1e9F, 10}}, "width is 1000000000"},
        {{COIR_COLLIDER_CIRCLE, .radius = -1}, "radius is -1"},
        {{.size = {5, 5}, .rotation = INFINITY}, "rotation"},
        {{.size = {5, 5}, .offset = {1e20F, 0}}, "offset"},
        {{.kind = (coir_collider_kind)9}, "kind of shape"},
        {{COIR_COLLIDER_POLYGON, .count = 3}, "`points` is null"},
        {{COIR_COLLIDER_POLYGON, .points = line, .count = 2}, "number of points is 2"},
        {{COIR_COLLIDER_POLYGON, .points = line, .count = 5000}, "outside 3 to 4096"},
        {{COIR_COLLIDER_POLYGON, .points = line, .count = 3}, "no area"},
        {{COIR_COLLIDER_POLYGON, .points = same, .count = 3}, "3 different points, and has 1"},
        {{COIR_COLLIDER_CHAIN, .points = same, .count = 3}, "2 different points"},
        {{COIR_COLLIDER_LOOP, .points = broken, .count = 3}, "not two finite numbers"},
        {{COIR_COLLIDER_POLYGON, .points = bow, .count = 4}, "crosses itself"},
        {{COIR_COLLIDER_POLYGON, .points = star, .count = 5}, "crosses itself"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_refused(coir_body_add(node, &(coir_body_desc){.shapes = &cases[i].shape}), ARGUMENT, cases[i].words);
        assert_refused(coir_body_add_shape(crate, &cases[i].shape), ARGUMENT, cases[i].words);
        assert_refused(coir_physics_query_shape(space, &cases[i].shape, (coir_vec2){0}, NULL, &found, 1), ARGUMENT,
                       cases[i].words);
    }
    assert_false(coir_body_exists(node));
    assert_near(coir_body_mass(crate), 1, 1e-6);

    coir_collider chain = {COIR_COLLIDER_CHAIN, .points = line, .count = 3};
    assert_refused(coir_body_add(node, &(coir_body_desc){COIR_BODY_DYNAMIC, .shapes = &chain}), ARGUMENT,
                   "a chain has none");
    assert_refused(coir_body_add(node, NULL), ARGUMENT, "coir_body_add: no shape is given, and the node's size is 0 x 0");
}

static void a_call_on_the_wrong_node_says_what_is_missing(void **state)
{
    fixture *game = *state;
    coir_node outside = add_box(game->scene, 0, 0, 9, 9), found;
    assert_refused(coir_body_add(outside, NULL), STATE, "not under a physics layer");
    coir_node space = add_space(game, 0), ground = add_ground(space);
    coir_node_set_name(outside, "hero");
    assert_refused(coir_body_add(space, NULL), STATE, "not under a physics layer");
    assert_refused(coir_physics_each_step(outside, note_tick, NULL).id, STATE, "not under a physics layer");
    assert_refused(coir_body_set_velocity(outside, (coir_vec2){0}), STATE, "the node \"hero\" has no body");
    assert_refused(coir_body_add(ground, NULL), STATE, "already has a body");
    assert_refused(coir_body_set_velocity(ground, (coir_vec2){1, 0}), STATE, "a static body has no velocity");
    assert_refused(coir_body_apply_impulse(ground, (coir_vec2){1, 0}), STATE, "not dynamic");
    assert_refused(coir_physics_query_point(game->scene, (coir_vec2){0}, NULL, &found, 1), ARGUMENT, "not a physics layer");
    coir_node_destroy(ground);
    assert_refused(coir_body_remove(ground), HANDLE, "node");
}

static void numbers_out_of_range_are_refused(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), crate = add_crate(space, 0, 0), node = add_box(space, 0, 0, 9, 9);
    coir_hit hit;
    assert_refused(coir_physics_create(game->scene, &(coir_physics_desc){.gravity = {NAN, 0}}).id, ARGUMENT, "gravity");
    assert_refused(coir_physics_create(game->scene, &(coir_physics_desc){.rate = -60}).id, ARGUMENT, "rate");
    assert_refused(coir_body_add(node, &(coir_body_desc){.density = -1}), ARGUMENT, "density is -1");
    assert_refused(coir_body_add(node, &(coir_body_desc){.damping = NAN}), ARGUMENT, "damping");
    assert_refused(coir_body_add(node, &(coir_body_desc){.shape_count = 2}), ARGUMENT, "`shapes` is null");
    assert_refused(coir_body_set_velocity(crate, (coir_vec2){0, INFINITY}), ARGUMENT, "velocity");
    assert_refused(coir_body_apply_force(crate, (coir_vec2){3e38F, 0}), ARGUMENT, "outside the limit");
    assert_refused(coir_body_set_friction(crate, -1), ARGUMENT, "friction");
    assert_refused(coir_physics_cast_ray(space, (coir_vec2){NAN, 0}, (coir_vec2){0}, NULL, &hit, 1), ARGUMENT, "`from`");
    assert_refused(coir_physics_cast_ray(space, (coir_vec2){9, 0}, (coir_vec2){0}, NULL, NULL, 1), ARGUMENT,
                   "`hits` is null");
}

static bool can_join(coir_joint_kind kind, coir_node body, coir_node other)
{
    return coir_joint_create(&(coir_joint_desc){.kind = kind, .body = body, .other = other}).id != 0;
}

static void a_bad_joint_is_refused_with_its_cause(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), crate = add_crate(space, 0, 0), ground = add_ground(space),
              dead = add_crate(space, 0, 0);
    coir_node_destroy(dead);
    assert_refused(can_join(COIR_JOINT_HINGE, crate, dead), HANDLE, "node");
    assert_refused(can_join(COIR_JOINT_HINGE, dead, crate), HANDLE, "node");
    assert_refused(can_join(COIR_JOINT_HINGE, crate, space), STATE, "has no body");
    assert_refused(can_join(COIR_JOINT_WELD, crate, crate), ARGUMENT, "to itself");
    assert_refused(can_join(COIR_JOINT_DRAG, crate, ground), ARGUMENT, "a drag has no");
    assert_refused(can_join(COIR_JOINT_DRAG, ground, (coir_node){0}), STATE, "needs a dynamic body");
    assert_refused(can_join(COIR_JOINT_HINGE, crate, add_ground(add_space(game, 0))), STATE, "one physics layer");

    coir_joint hinge = coir_joint_create(&(coir_joint_desc){.body = crate});
    assert_refused(coir_joint_set_limits(hinge, 10, -10), ARGUMENT, "is above the high one");
    assert_refused(coir_joint_set_limits(hinge, NAN, 0), ARGUMENT, "low limit");
    assert_refused(coir_joint_set_length(hinge, 10), STATE, "a hinge has no length");
    coir_body_remove(crate);
    assert_refused(coir_joint_set_motor(hinge, 1, 1), HANDLE, "joint");
}

static bool count_contact(void *open, const coir_event *event)
{
    *(int *)open += event->type == COIR_EVENT_CONTACT_BEGIN ? 1 : -1;
    return false;
}

/* Each request in turn is refused. If that was in a step, the solver is built again and the game goes on. */
static void running_out_of_memory_anywhere_loses_nothing(void **state)
{
    (void)state;
    coir_vec2 cup[] = {{-40, 0}, {-40, 60}, {-30, 60}, {-30, 10}, {30, 10}, {30, 60}, {40, 60}, {40, 0}};
    bool failed = true;
    for (long granted = 0; failed; granted++) {
        void *opened = NULL;
        game_set_up(&opened);
        fixture *game = opened;
        coir_node scene = coir_node_create(game->scene), nodes[12];
        int open = 0;
        coir_director_on(game->director, COIR_EVENT_CONTACT_BEGIN, count_contact, &open);
        coir_director_on(game->director, COIR_EVENT_CONTACT_END, count_contact, &open);

        allocation_fail_after(granted);
        coir_node space = coir_physics_create(scene, &(coir_physics_desc){.gravity = {0, -980}});
        coir_collider shape = {COIR_COLLIDER_POLYGON, .points = cup, .count = 8};
        bool built = coir_body_add(coir_node_create(space), &(coir_body_desc){.shapes = &shape});
        for (int i = 0; i < 12; i++) {
            nodes[i] = coir_rect_create(space, (coir_vec2){4, 4}, (coir_color){0});
            coir_node_set_position(nodes[i], (coir_vec2){5 * (float)i - 27, 14});
            built &= coir_body_add(nodes[i], &(coir_body_desc){.kind = COIR_BODY_DYNAMIC});
        }
        built &= coir_joint_create(&(coir_joint_desc){COIR_JOINT_DISTANCE, nodes[0], nodes[1], .collide = true}).id != 0;
        run_frames(game->director, 12);
        failed = allocation_failed();
        allocation_fail_after(-1);

        run_frames(game->director, 3);
        for (int i = 0; built && i < 12; i++) {
            assert_near(y_of(nodes[i]), 12, GAP);
        }
        assert_true(!built || open == 12);
        coir_node_destroy(scene);
        assert_int_equal(open, 0);
        assert_int_equal(game_tear_down(&opened), 0);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(a_bad_shape_is_refused_with_its_cause),
        game_test(a_call_on_the_wrong_node_says_what_is_missing),
        game_test(numbers_out_of_range_are_refused),
        game_test(a_bad_joint_is_refused_with_its_cause),
        cmocka_unit_test(running_out_of_memory_anywhere_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
