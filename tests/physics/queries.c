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

enum {
    SCATTERED = 400,
    PROBES = 60,
};

/* What a ray and a rectangle find, as one number. */
static uint64_t probe(coir_node space, uint64_t dice)
{
    coir_vec2 from = {roll_between(&dice, -900, 900), 0};
    from.y = roll_between(&dice, -900, 900);
    coir_vec2 to = coir_vec2_add(from, coir_vec2_rotate((coir_vec2){300, 0}, roll_between(&dice, 0, 360)));
    coir_hit hits[SCATTERED];
    coir_node nodes[SCATTERED];
    uint64_t sum = 0;
    for (int i = coir_physics_cast_ray(space, from, to, NULL, hits, SCATTERED); i-- > 0;) {
        sum += hits[i].node.id;
    }
    for (int i = coir_physics_query_rect(space, (coir_rect){from.x, from.y, 90, 60}, NULL, nodes, SCATTERED); i-- > 0;) {
        sum = 3 * sum + nodes[i].id;
    }
    return sum;
}

static void a_query_finds_the_same_before_a_step_as_after_it(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), walls[SCATTERED] = {0};
    uint64_t dice = 9, before[PROBES];
    for (uint64_t round = 0; round < 3; round++) {
        for (int i = 0; i < 2 * SCATTERED; i++) {
            coir_node *wall = &walls[(int)roll_between(&dice, 0, SCATTERED - 1)];
            if (wall->id && i % 5 == 0) {
                coir_node_destroy(*wall);
            }
            *wall = coir_node_alive(*wall) ? *wall : add_solid(space, COIR_BODY_STATIC, 0, 0, 70, 20);
            float x = roll_between(&dice, -900, 900);
            coir_node_set_position(*wall, (coir_vec2){x, roll_between(&dice, -900, 900)});
            coir_node_set_rotation(*wall, roll_between(&dice, 0, 180));
            assert_true(body_at(space, x_of(*wall), y_of(*wall)).id);
        }
        int found = 0;
        for (uint64_t i = 0; i < PROBES; i++) {
            before[i] = probe(space, round * PROBES + i);
            found += before[i] != 0;
        }
        assert_true(found > PROBES / 2);
        run_frames(game->director, 1);
        for (uint64_t i = 0; i < PROBES; i++) {
            assert_int_equal(probe(space, round * PROBES + i), before[i]);
        }
    }
}

/* The crates are added from the top down, and land in a heap. */
static coir_vec2 drop_crates(const fixture *game, int queries_for_each)
{
    coir_node space = add_space(game, -980), crates[60];
    add_ground(space);
    for (int i = 0; i < 60; i++) {
        crates[i] = add_crate(space, 0, 0);
        for (int j = 0; j < queries_for_each; j++) {
            body_at(space, 5000, 0);
        }
        int x = i % 6 * 33 + i, y = 340 - i / 6 * 34;
        coir_node_set_position(crates[i], (coir_vec2){(float)x, (float)y});
    }
    run_frames(game->director, 40);
    coir_vec2 sum = {0, 0};
    for (int i = 0; i < 60; i++) {
        sum = coir_vec2_add(sum, coir_body_velocity(crates[i]));
    }
    coir_node_destroy(space);
    return sum;
}

static void any_number_of_queries_between_steps_leaves_the_simulation_alone(void **state)
{
    coir_vec2 plain = drop_crates(*state, 0), queried = drop_crates(*state, 100);
    assert_memory_equal(&plain, &queried, sizeof plain);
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
        game_test(a_query_finds_the_same_before_a_step_as_after_it),
        game_test(any_number_of_queries_between_steps_leaves_the_simulation_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
