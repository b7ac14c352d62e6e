/* Ray casts, shape casts and overlaps. */
#include "rig.h"

static void a_ray_gives_the_nearest_bodies_in_order(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), boxes[20];
    for (int i = 0; i < 20; i++) {
        int place = i * 7 % 20;
        boxes[place] = add_solid(space, COIR_BODY_STATIC, 100 + 50 * (float)place, 0, 20, 20);
        coir_body_add_shape(boxes[place], &(coir_collider){.size = {4, 4}, .offset = {15, 0}});
    }
    coir_hit hits[32];
    const int capacities[] = {1, 3, 32};
    for (size_t i = 0; i < COUNT(capacities); i++) {
        int count = coir_physics_cast_ray(space, (coir_vec2){0, 0}, (coir_vec2){2000, 0}, NULL, hits, capacities[i]);
        assert_int_equal(count, capacities[i] < 20 ? capacities[i] : 20);
        for (int j = 0; j < count; j++) {
            assert_node(hits[j].node, boxes[j]);
            assert_near(hits[j].point.x, 90 + 50 * j, 0.001);
            assert_near(hits[j].fraction, (90.0 + 50 * j) / 2000, 1e-6);
            assert_vec2(hits[j].normal, -1, 0);
        }
    }
    assert_int_equal(coir_physics_cast_ray(space, (coir_vec2){0, 0}, (coir_vec2){80, 0}, NULL, hits, 1), 0);
    assert_int_equal(coir_physics_cast_ray(space, (coir_vec2){100, 0}, (coir_vec2){100, 0}, NULL, hits, 1), 0);

    assert_int_equal(coir_physics_cast_ray(space, (coir_vec2){100, 0}, (coir_vec2){2000, 0}, NULL, hits, 1), 1);
    assert_node(hits[0].node, boxes[1]);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void a_query_can_choose_by_category_and_leave_out_a_node_and_sensors(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), sensor = add_solid(space, COIR_BODY_SENSOR, 100, 0, 20, 20);
    coir_node near = add_crate(space, 200, 0), far = add_with(space, 300, 0, 20, 20, (coir_body_desc){.category = 4});
    const coir_query_desc descs[] = {{.sensors = true}, {0}, {.ignore = near}, {.ignored_categories = ~4U}};
    const coir_node expected[] = {sensor, near, far, far};
    for (size_t i = 0; i < COUNT(descs); i++) {
        coir_hit ray, cast;
        coir_collider disc = circle(4);
        assert_int_equal(coir_physics_cast_ray(space, (coir_vec2){0, 0}, (coir_vec2){400, 0}, &descs[i], &ray, 1), 1);
        assert_int_equal(coir_physics_cast_shape(space, &disc, (coir_vec2){0, 0}, (coir_vec2){400, 0}, &descs[i], &cast, 1),
                         1);
        assert_node(ray.node, expected[i]);
        assert_node(cast.node, expected[i]);
    }
}

static void casts_hit_a_chain_from_both_sides_and_a_one_way_shape_from_above(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0);
    coir_vec2 line[] = {{-50, 0}, {50, 0}};
    add_shaped(space, COIR_BODY_STATIC, 0, 0, (coir_collider){COIR_COLLIDER_CHAIN, .points = line, .count = 2});
    add_shaped(space, COIR_BODY_STATIC, 200, -5, (coir_collider){.size = {100, 10}, .one_way = true});
    coir_collider box = {.size = {10, 10}};
    for (int i = 0; i < 4; i++) {
        float side = i % 2 ? -1 : 1;
        coir_vec2 from = {i < 2 ? 0 : 200, 100 * side}, to = {from.x, -from.y};
        coir_hit ray, cast;
        assert_int_equal(coir_physics_cast_ray(space, from, to, NULL, &ray, 1), i < 3);
        assert_int_equal(coir_physics_cast_shape(space, &box, from, to, NULL, &cast, 1), i < 3);
        if (i < 3) {
            assert_near(ray.normal.y, side, 1e-5);
            assert_near(cast.normal.y, side, 1e-4);
            assert_near(cast.fraction, 0.475, 1e-4);
        }
    }
}

static void a_shape_cast_stops_where_the_shapes_first_overlap(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), found;
    coir_vec2 arrow[] = {{-30, -20}, {0, 0}, {30, -20}, {0, 30}};
    const coir_collider shapes[] = {{.size = {40, 24}, .rotation = 20},
                                    circle(18),
                                    {COIR_COLLIDER_CAPSULE, .size = {16, 50}},
                                    {COIR_COLLIDER_POLYGON, .points = arrow, .count = 4}};
    uint64_t dice = 3;
    int hit_count = 0;
    for (int round = 0; round < 300; round++) {
        coir_node target = add_shaped(space, COIR_BODY_STATIC, 500, 500, shapes[roll(&dice, 4)]);
        coir_node_set_rotation(target, roll_between(&dice, 0, 360));
        const coir_collider *shape = &shapes[roll(&dice, 4)];
        coir_vec2 from = {400, roll_between(&dice, 400, 600)}, travel = {200, roll_between(&dice, -100, 100)};
        coir_hit hit = {.fraction = 2};
        hit_count += coir_physics_cast_shape(space, shape, from, coir_vec2_add(from, travel), NULL, &hit, 1);
        for (int i = 0; i <= 50 && (float)i / 50 < hit.fraction - 0.005F; i++) {
            assert_int_equal(coir_physics_query_shape(space, shape,
                                                      coir_vec2_add(from, coir_vec2_scale(travel, (float)i / 50)), NULL,
                                                      &found, 1),
                             0);
        }
        if (hit.node.id) {
            coir_vec2 at = coir_vec2_add(from, coir_vec2_scale(travel, hit.fraction));
            assert_int_equal(coir_physics_query_shape(
                                 space, shape, coir_vec2_subtract(at, coir_vec2_scale(hit.normal, 0.1F)), NULL, &found, 1),
                             1);
            assert_node(body_at(space, hit.point.x, hit.point.y), target);
            assert_true(coir_vec2_dot(hit.normal, travel) < 0);
        }
        coir_node_destroy(target);
    }
    assert_in_range(hit_count, 100, 250);
}

static void a_shape_cast_that_starts_inside_hits_at_once(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), crate = add_crate(space, 0, 0);
    coir_hit hit;
    assert_int_equal(coir_physics_cast_shape(space, &(coir_collider){.size = {4, 4}}, (coir_vec2){0, 0},
                                             (coir_vec2){100, 0}, NULL, &hit, 1),
                     1);
    assert_node(hit.node, crate);
    assert_near(hit.fraction, 0, 0);
}

static void overlaps_test_the_true_shapes_and_give_the_newest_first(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), ball = add_ball(space, 0, 0, 50), found[4];
    coir_node pill = add_shaped(space, COIR_BODY_STATIC, 0, 0, (coir_collider){COIR_COLLIDER_CAPSULE, .size = {200, 20}});
    assert_int_equal(coir_physics_query_rect(space, (coir_rect){-200, -5, 400, 10}, NULL, found, 4), 2);
    assert_node(found[0], pill);
    assert_node(found[1], ball);
    assert_int_equal(coir_physics_query_point(space, (coir_vec2){0, 0}, NULL, found, 1), 1);
    assert_node(found[0], pill);

    assert_no_node(body_at(space, 36, 36));
    assert_node(body_at(space, 35, 35), ball);
    assert_no_node(body_at(space, 99, 9));
    assert_int_equal(coir_physics_query_rect(space, (coir_rect){36, 36, 50, 50}, NULL, found, 4), 0);
    assert_int_equal(coir_physics_query_rect(space, (coir_rect){0, 30, 0, 0}, NULL, found, 4), 1);

    long made = allocations_made();
    body_at(space, 0, 0);
    assert_int_equal(allocations_made(), made);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(a_ray_gives_the_nearest_bodies_in_order),
        game_test(a_query_can_choose_by_category_and_leave_out_a_node_and_sensors),
        game_test(casts_hit_a_chain_from_both_sides_and_a_one_way_shape_from_above),
        game_test(a_shape_cast_stops_where_the_shapes_first_overlap),
        game_test(a_shape_cast_that_starts_inside_hits_at_once),
        game_test(overlaps_test_the_true_shapes_and_give_the_newest_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
