/* Bodies: their kinds, shapes, materials and motion. */
#include "rig.h"

static void a_body_falls_by_gravity_and_rests_on_the_ground(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), ground = add_ground(space), crate = add_crate(space, 0, 500);
    run_frames(game->director, 30);
    assert_near(coir_body_velocity(crate).y, -490, 0.01);
    run_frames(game->director, 120);
    assert_near(y_of(crate), 16, GAP);
    assert_true(coir_body_sleeping(crate));
    assert_vec2(coir_node_position(ground), 0, -10);
}

static void the_default_shape_is_the_rectangle_about_any_anchor(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), crate = add_box(space, 0, 50, 64, 16);
    add_ground(space);
    coir_node_set_anchor(crate, (coir_vec2){0, 0});
    assert_true(coir_body_add(crate, &(coir_body_desc){.kind = COIR_BODY_DYNAMIC}));
    run_frames(game->director, 90);
    assert_near(y_of(crate), 0, GAP);
    assert_node(body_at(space, 60, 8), crate);
    assert_no_node(body_at(space, -4, 8));
}

static void mass_is_density_times_area(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), crate = add_crate(space, 0, 0);
    assert_near(coir_body_mass(crate), 1, 1e-6);
    assert_near(coir_body_mass(add_with(space, 0, 0, 64, 32, (coir_body_desc){COIR_BODY_DYNAMIC, .density = 3})), 6, 1e-5);
    assert_near(coir_body_mass(add_with(space, 0, 0, 32, 32, (coir_body_desc){COIR_BODY_DYNAMIC, .density = 10000})), 10000,
                0.01);
    assert_near(coir_body_mass(add_ball(space, 0, 0, 32)), 3.14159, 1e-4);
    coir_collider capsule = {COIR_COLLIDER_CAPSULE, .size = {64, 96}};
    assert_near(coir_body_mass(add_shaped(space, COIR_BODY_DYNAMIC, 0, 0, capsule)), 5.14159, 1e-4);
    assert_near(coir_body_mass(add_ground(space)), 0, 0);

    coir_node_set_scale(crate, (coir_vec2){2, -3});
    assert_near(coir_body_mass(crate), 6, 1e-5);
    assert_true(coir_body_add_shape(crate, &(coir_collider){.size = {32, 32}, .offset = {32, 0}}));
    assert_near(coir_body_mass(crate), 12, 1e-5);
}

static void each_shape_rests_at_its_own_height(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980);
    add_ground(space);
    coir_node ball = add_ball(space, 0, 50, 10);
    coir_node capsule =
        add_shaped(space, COIR_BODY_DYNAMIC, 100, 50, (coir_collider){COIR_COLLIDER_CAPSULE, .size = {60, 24}});
    coir_node turned = add_shaped(space, COIR_BODY_DYNAMIC, 200, 50, (coir_collider){.size = {10, 60}, .rotation = 90});
    coir_collider legs[] = {{.size = {10, 40}, .offset = {-20, -20}}, {.size = {10, 40}, .offset = {20, -20}}};
    coir_node table = add_with(space, 300, 50, 0, 0, (coir_body_desc){COIR_BODY_DYNAMIC, legs, 2, .density = 1});
    run_frames(game->director, 90);
    assert_near(y_of(ball), 10, GAP);
    assert_near(y_of(capsule), 12, GAP);
    assert_near(y_of(turned), 5, GAP);
    assert_near(y_of(table), 40, GAP);
}

static void a_concave_polygon_holds_a_ball(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980);
    add_ground(space);
    coir_vec2 cup[] = {{-40, 0}, {-40, 60}, {-30, 60}, {-30, 10}, {30, 10}, {30, 60}, {40, 60}, {40, 0}, {-40, 0}};
    add_shaped(space, COIR_BODY_DYNAMIC, 0, 1, (coir_collider){COIR_COLLIDER_POLYGON, .points = cup, .count = COUNT(cup)});
    coir_node ball = add_ball(space, 0, 120, 8);
    run_frames(game->director, 90);
    assert_near(y_of(ball), 18, 2 * GAP);
}

/* Stars in both directions, with up to 200 points. */
static void any_polygon_keeps_its_area(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0);
    uint64_t dice = 1;
    for (int round = 0; round < 100; round++) {
        coir_vec2 points[200];
        int count = 3 + (int)roll(&dice, round % 2 ? 197 : 12);
        for (int i = 0; i < count; i++) {
            float degrees = (round % 3 ? 360.0F : -360.0F) * (float)i / (float)count;
            points[i] = coir_vec2_rotate((coir_vec2){roll_between(&dice, 50, 200), 0}, degrees);
        }
        double area = 0;
        for (int i = 0; i < count; i++) {
            area += (points[i].x * points[(i + 1) % count].y - points[i].y * points[(i + 1) % count].x) / 2;
        }
        coir_node star = add_shaped(space, COIR_BODY_DYNAMIC, 0, 0,
                                    (coir_collider){COIR_COLLIDER_POLYGON, .points = points, .count = count});
        assert_near(coir_body_mass(star) * 1024 / fabs(area), 1, 0.001);
        coir_node_destroy(star);
    }
}

static void a_chain_is_solid_from_both_sides_and_catches_nothing(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980);
    coir_vec2 line[100];
    for (int i = 0; i < 100; i++) {
        line[i] = (coir_vec2){(float)(16 * i - 100), 0};
    }
    coir_node chain =
        add_shaped(space, COIR_BODY_STATIC, 0, 0, (coir_collider){COIR_COLLIDER_CHAIN, .points = line, .count = 100});
    coir_node above = add_crate(space, 0, 17), below = add_crate(space, 0, -17);
    coir_body_set_friction(chain, 0);
    coir_body_set_gravity_scale(below, -1);
    coir_body_set_velocity(above, (coir_vec2){200, 0});
    coir_body_set_velocity(below, (coir_vec2){200, 0});
    run_frames(game->director, 240);
    assert_near(y_of(above), 16, GAP);
    assert_near(y_of(below), -16, GAP);
    assert_near(coir_body_velocity(above).x, 200, 0.1);
    assert_near(coir_body_velocity(below).x, 200, 0.1);
}

static void fast_bodies_do_not_pass_through_thin_walls(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0);
    coir_vec2 corners[] = {{-300, -300}, {300, -300}, {300, 300}, {-300, 300}};
    add_shaped(space, COIR_BODY_STATIC, 0, 0, (coir_collider){COIR_COLLIDER_LOOP, .points = corners, .count = 4});
    add_solid(space, COIR_BODY_KINEMATIC, 0, 0, 1, 600);
    uint64_t dice = 2;
    for (int shot = 0; shot < 100; shot++) {
        coir_node bullet = shot % 2 ? add_ball(space, 100, 0, 2) : add_solid(space, COIR_BODY_DYNAMIC, 100, 0, 4, 4);
        coir_body_set_bounce(bullet, 0.8F);
        coir_body_set_velocity(
            bullet, coir_vec2_rotate((coir_vec2){roll_between(&dice, 2000, 50000), 0}, roll_between(&dice, 0, 360)));
        run_frames(game->director, 8);
        assert_near(x_of(bullet), 150, 150);
        assert_near(y_of(bullet), 0, 300);
        coir_node_destroy(bullet);
    }
}

static void a_bullet_also_hits_dynamic_bodies(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), target = add_solid(space, COIR_BODY_DYNAMIC, 250, 0, 4, 100);
    coir_node bullet = add_with(space, 0, 0, 4, 4, (coir_body_desc){COIR_BODY_DYNAMIC, .bullet = true});
    coir_body_set_velocity(bullet, (coir_vec2){6000, 0});
    run_frames(game->director, 10);
    assert_true(x_of(bullet) < x_of(target));
}

static void friction_bounce_and_damping_slow_a_body_as_stated(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -1000), ground = add_ground(space);
    coir_node rough = add_crate(space, -1000, 16.3F), smooth = add_crate(space, 0, 16.3F),
              ball = add_ball(space, -500, 110, 10);
    coir_node floating =
        add_with(space, 0, 500, 8, 8, (coir_body_desc){COIR_BODY_DYNAMIC, .damping = 1, .angular_damping = 2});
    coir_body_set_friction(ground, 0.5F);
    coir_body_set_friction(smooth, 0);
    coir_body_set_bounce(ball, 0.5F);
    coir_body_set_gravity_scale(floating, 0);
    coir_body_set_velocity(rough, (coir_vec2){400, 0});
    coir_body_set_velocity(smooth, (coir_vec2){400, 0});
    coir_body_set_velocity(floating, (coir_vec2){100, 0});
    coir_body_set_angular_velocity(floating, 100);

    float rebound = 0;
    for (int frame = 0; frame < 30; frame++) {
        run_frames(game->director, 1);
        rebound = fmaxf(rebound, coir_body_velocity(ball).y);
    }
    assert_near(coir_body_velocity(rough).x, 150, 5);
    assert_near(coir_body_velocity(smooth).x, 400, 0.01);
    assert_near(rebound, 225, 10);
    assert_near(coir_body_velocity(floating).x, 60.9, 0.1);
    assert_near(coir_body_angular_velocity(floating), 37.4, 0.1);
    assert_near(y_of(floating), 500, 0);
}

static void forces_and_impulses_follow_newton_and_turn_clockwise(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0),
              heavy = add_with(space, 0, 0, 32, 32, (coir_body_desc){COIR_BODY_DYNAMIC, .density = 2});
    assert_true(coir_body_apply_impulse(heavy, (coir_vec2){100, 0}));
    assert_vec2(coir_body_velocity(heavy), 50, 0);
    assert_true(coir_body_apply_force(heavy, (coir_vec2){0, 1200}));
    run_frames(game->director, 5);
    assert_near(coir_body_velocity(heavy).y, 10, 1e-4);

    /* A crate's inertia is 32 * 32 / 6. */
    coir_node hit = add_crate(space, 200, 0), pulled = add_crate(space, 400, 0), twisted = add_crate(space, 600, 0);
    coir_node fixed = add_with(space, 800, 0, 32, 32, (coir_body_desc){COIR_BODY_DYNAMIC, .fixed_rotation = true});
    coir_body_apply_impulse_at(hit, (coir_vec2){10, 0}, (coir_vec2){200, 16});
    coir_body_apply_force_at(pulled, (coir_vec2){600, 0}, (coir_vec2){400, 16});
    coir_body_apply_torque(twisted, 9600);
    coir_body_apply_impulse_at(fixed, (coir_vec2){10, 0}, (coir_vec2){800, 16});
    run_frames(game->director, 61);
    assert_near(coir_node_rotation(hit), 53.715, 0.01);
    assert_near(coir_node_rotation(pulled), 53.715, 0.01);
    assert_near(coir_node_rotation(twisted), 53.715, 0.01);
    assert_near(coir_node_rotation(fixed), 0, 0);

    coir_body_set_fixed_rotation(hit, true);
    assert_near(coir_body_angular_velocity(hit), 0, 0);
}

static void categories_and_masks_choose_what_collides(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980);
    add_with(space, 0, -10, 1000, 20, (coir_body_desc){.category = 1U << 31, .ignored_categories = 2});
    coir_node rests = add_crate(space, 0, 17);
    coir_node unwanted = add_with(space, 100, 17, 32, 32, (coir_body_desc){COIR_BODY_DYNAMIC, .category = 2});
    coir_node unwilling =
        add_with(space, 200, 17, 32, 32, (coir_body_desc){COIR_BODY_DYNAMIC, .ignored_categories = UINT32_MAX});
    run_frames(game->director, 60);
    assert_true(y_of(rests) > 0 && y_of(unwanted) < -100 && y_of(unwilling) < -100);

    coir_body_set_categories(rests, 1, ~0U);
    run_frames(game->director, 60);
    assert_true(y_of(rests) < -100);
}

static void a_one_way_shape_stops_only_what_comes_from_above(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), crate = add_crate(space, 0, -60), side = add_ball(space, -200, 0, 4);
    add_with(space, 0, 0, 200, 16, (coir_body_desc){.one_way = true});
    coir_body_set_velocity(crate, (coir_vec2){0, 500});
    coir_body_set_gravity_scale(side, 0);
    coir_body_set_categories(side, 1, ~1U);
    run_frames(game->director, 120);
    assert_near(y_of(crate), 24, GAP);
    coir_body_set_velocity(side, (coir_vec2){400, 0});
    run_frames(game->director, 61);
    assert_near(x_of(side), 200, 0.1);
}

static void a_sleeping_body_wakes_when_what_holds_it_changes(void **state)
{
    fixture *game = *state;
    for (int change = 0; change < 5; change++) {
        coir_node space = add_space(game, -980), ground = add_ground(space), crate = add_crate(space, 0, 17);
        run_frames(game->director, 60);
        assert_true(coir_body_sleeping(crate));
        assert_true(change == 0   ? coir_node_destroy(ground)
                    : change == 1 ? coir_node_set_position(ground, (coir_vec2){0, -500})
                    : change == 2 ? coir_node_set_scale(ground, (coir_vec2){0, 0})
                    : change == 3 ? coir_body_set_kind(ground, COIR_BODY_SENSOR)
                                  : coir_physics_set_gravity(space, (coir_vec2){0, 980}));
        run_frames(game->director, 30);
        assert_true(fabsf(y_of(crate)) > 90);
    }
}

static void the_game_can_put_a_body_to_sleep_or_keep_it_awake(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), hanging = add_crate(space, 0, 200);
    add_ground(space);
    coir_node restless = add_with(space, 100, 17, 32, 32, (coir_body_desc){COIR_BODY_DYNAMIC, .never_sleeps = true});
    coir_node slow = add_solid(space, COIR_BODY_KINEMATIC, 300, 100, 32, 32);
    coir_body_set_velocity(slow, (coir_vec2){0.5F, 0});
    assert_true(coir_body_set_sleeping(hanging, true));
    run_frames(game->director, 121);
    assert_near(y_of(hanging), 200, 0);
    assert_false(coir_body_sleeping(restless));
    assert_near(x_of(slow), 301, 0.01);

    coir_body_set_sleeping(hanging, false);
    run_frames(game->director, 60);
    assert_near(y_of(hanging), 16, GAP);
}

static void a_body_can_change_its_kind(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), rock = add_solid(space, COIR_BODY_STATIC, 0, 100, 32, 32);
    run_frames(game->director, 10);
    assert_true(coir_body_set_kind(rock, COIR_BODY_DYNAMIC));
    assert_int_equal(coir_body_kind_of(rock), COIR_BODY_DYNAMIC);
    run_frames(game->director, 30);
    coir_body_set_kind(rock, COIR_BODY_STATIC);
    run_frames(game->director, 1);
    float stopped = y_of(rock);
    run_frames(game->director, 30);
    assert_true(stopped < 0 && y_of(rock) == stopped);

    assert_true(coir_body_remove(rock));
    assert_false(coir_body_exists(rock));
    assert_no_node(body_at(space, 0, stopped));
}

static void a_body_that_falls_for_ever_stops_until_it_is_brought_back(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), crate = add_crate(space, 0, -999000);
    add_ground(space);
    run_frames(game->director, 300);
    assert_near(y_of(crate), -1e6, 50);
    coir_node_set_position(crate, (coir_vec2){0, 100});
    run_frames(game->director, 120);
    assert_near(y_of(crate), 16, GAP);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void a_pyramid_stands_and_then_allocates_nothing(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), top = {0};
    add_ground(space);
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < 10 - row; column++) {
            top = add_with(space, (float)(34 * column + 17 * row), 16.4F + 32.4F * (float)row, 32, 32,
                           (coir_body_desc){COIR_BODY_DYNAMIC, .never_sleeps = true});
        }
    }
    run_frames(game->director, 120);
    long made = allocations_made();
    run_frames(game->director, 60);
    assert_int_equal(allocations_made(), made);
    assert_near(x_of(top), 153, 1);
    assert_near(y_of(top), 304, 10 * GAP);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(a_body_falls_by_gravity_and_rests_on_the_ground),
        game_test(the_default_shape_is_the_rectangle_about_any_anchor),
        game_test(mass_is_density_times_area),
        game_test(each_shape_rests_at_its_own_height),
        game_test(a_concave_polygon_holds_a_ball),
        game_test(any_polygon_keeps_its_area),
        game_test(a_chain_is_solid_from_both_sides_and_catches_nothing),
        game_test(fast_bodies_do_not_pass_through_thin_walls),
        game_test(a_bullet_also_hits_dynamic_bodies),
        game_test(friction_bounce_and_damping_slow_a_body_as_stated),
        game_test(forces_and_impulses_follow_newton_and_turn_clockwise),
        game_test(categories_and_masks_choose_what_collides),
        game_test(a_one_way_shape_stops_only_what_comes_from_above),
        game_test(a_sleeping_body_wakes_when_what_holds_it_changes),
        game_test(the_game_can_put_a_body_to_sleep_or_keep_it_awake),
        game_test(a_body_can_change_its_kind),
        game_test(a_body_that_falls_for_ever_stops_until_it_is_brought_back),
        game_test(a_pyramid_stands_and_then_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
