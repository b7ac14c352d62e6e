/* Each kind of joint, with its limits, motor and breaking. */
#include "rig.h"

static coir_joint join(coir_joint_kind kind, coir_node body, coir_node other, coir_vec2 anchor)
{
    coir_joint joint = coir_joint_create(&(coir_joint_desc){.kind = kind, .body = body, .other = other, .anchor = anchor});
    assert_true(coir_joint_alive(joint));
    return joint;
}

static const coir_node layer = {0};
static const coir_vec2 middle = {0, 0};

static void a_hinge_swings_about_its_anchor_up_to_its_limit(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), door = add_solid(space, COIR_BODY_DYNAMIC, 50, 0, 50, 5);
    coir_node_set_scale(door, (coir_vec2){2, 2});
    coir_joint hinge = join(COIR_JOINT_HINGE, door, layer, (coir_vec2){-25, 0});
    assert_true(coir_joint_set_limits(hinge, -INFINITY, 40));
    run_frames(game->director, 120);
    assert_near(coir_joint_position(hinge), 40, 2.1);
    assert_near(coir_node_rotation(door), coir_joint_position(hinge), 0.01);
    assert_near(coir_vec2_length(coir_node_to_world(door, (coir_vec2){-25, 0})), 0, 0.2);
    assert_near(coir_joint_force(hinge), 980 * coir_body_mass(door), 5);
}

static void a_motor_turns_clockwise_as_far_as_its_strength_allows(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), strong = add_crate(space, 0, 0), weak = add_crate(space, 100, 0),
              slow = add_crate(space, 200, 0);
    coir_joint motor = join(COIR_JOINT_HINGE, strong, layer, middle);
    coir_joint_set_motor(motor, 90, INFINITY);
    coir_joint_set_motor(join(COIR_JOINT_HINGE, weak, layer, middle), 9000, 32.0F * 32 / 6);
    coir_joint_set_motor(join(COIR_JOINT_HINGE, slow, layer, middle), 1, INFINITY);
    run_frames(game->director, 60);
    assert_near(coir_joint_position(motor), 90, 0.01);
    assert_near(coir_body_angular_velocity(weak), 57.296, 0.01);
    assert_near(coir_body_angular_velocity(slow), 1, 0.001);

    coir_joint_set_motor(motor, 0, INFINITY);
    run_frames(game->director, 60);
    assert_near(coir_joint_position(motor), 90, 0.01);
}

static void a_slider_keeps_to_its_axis_and_limits(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), rail = add_solid(space, COIR_BODY_STATIC, 0, 0, 8, 8),
              car = add_crate(space, 0, 0);
    coir_node_set_rotation(rail, 70);
    coir_joint slider = coir_joint_create(&(coir_joint_desc){COIR_JOINT_SLIDER, car, rail, .axis = {3, 4}});
    coir_joint_set_limits(slider, -50, 100);
    run_frames(game->director, 60);
    assert_near(x_of(car), -30, 0.2);
    assert_near(y_of(car), -40, 0.2);
    assert_near(coir_node_rotation(car), 0, 0.01);

    coir_joint_set_motor(slider, 100, 5000);
    run_frames(game->director, 60);
    assert_near(coir_joint_position(slider), 50, 0.5);
    run_frames(game->director, 60);
    assert_near(coir_joint_position(slider), 100, 0.2);
}

static void a_distance_joint_is_a_rod_and_with_limits_a_rope(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), bob = add_ball(space, 100, 0, 8), weight = add_ball(space, 500, 50, 8);
    coir_joint rod = join(COIR_JOINT_DISTANCE, bob, layer, middle);
    coir_joint rope = coir_joint_create(&(coir_joint_desc){COIR_JOINT_DISTANCE, weight, .other_anchor = {500, 0}});
    coir_joint_set_limits(rope, 0, 120);
    for (int frame = 0; frame < 90; frame++) {
        run_frames(game->director, 1);
        assert_near(coir_joint_position(rod), 100, 0.5);
    }
    assert_near(y_of(weight), -120, 0.5);

    coir_joint_set_length(rod, 60);
    run_frames(game->director, 10);
    assert_near(coir_joint_position(rod), 60, 0.5);
}

/* It sags by gravity over the square of its angular frequency. */
static void a_spring_sags_by_its_frequency_whatever_the_mass(void **state)
{
    fixture *game = *state;
    for (int density = 1; density <= 100; density *= 100) {
        coir_node space = add_space(game, -980);
        coir_node weight = add_with(space, 0, -100, 32, 32, (coir_body_desc){COIR_BODY_DYNAMIC, .density = (float)density});
        coir_joint spring = join(COIR_JOINT_SPRING, weight, layer, middle);
        run_frames(game->director, 240);
        assert_near(coir_joint_position(spring), 106.2, 0.2);
        coir_joint_set_spring(spring, 1, 1);
        run_frames(game->director, 240);
        assert_near(coir_joint_position(spring), 124.8, 0.3);
    }
}

static void a_car_drives_on_its_wheels(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), chassis = add_solid(space, COIR_BODY_DYNAMIC, 0, 30, 100, 16);
    add_ground(space);
    coir_joint axle = {0};
    for (int side = -1; side <= 1; side += 2) {
        axle = join(COIR_JOINT_WHEEL, add_ball(space, 40 * (float)side, 16, 16), chassis, middle);
        coir_joint_set_motor(axle, 360, 1e5F);
    }
    run_frames(game->director, 120);
    assert_near(coir_body_velocity(chassis).x, 100.5, 1);
    assert_near(coir_joint_position(axle), 2.32, 0.1);
    assert_near(y_of(chassis), 27.7, 0.5);
}

static void a_weld_holds_until_it_breaks(void **state)
{
    fixture *game = *state;
    for (int by_torque = 0; by_torque < 2; by_torque++) {
        coir_node space = add_space(game, -980), wall = add_solid(space, COIR_BODY_STATIC, 0, 0, 32, 32),
                  shelf = add_crate(space, 40, 0);
        coir_joint weld = join(COIR_JOINT_WELD, shelf, wall, (coir_vec2){-20, 0});
        coir_joint_set_breaking(weld, by_torque ? INFINITY : 1500, by_torque ? 30000 : INFINITY);
        coir_node_on(shelf, COIR_EVENT_JOINT_BROKEN, note_and_pass, WORD("shelf"));
        coir_node_on(wall, COIR_EVENT_JOINT_BROKEN, note_and_pass, WORD("wall"));
        run_frames(game->director, 60);
        assert_near(y_of(shelf), 0, 0.1);
        assert_trail("");

        coir_body_set_gravity_scale(shelf, 2);
        run_frames(game->director, 30);
        assert_trail("shelf wall");
        assert_false(coir_joint_alive(weld));
        assert_true(y_of(shelf) < -100);
    }
}

static void a_drag_brings_a_body_to_the_target(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), crate = add_crate(space, 0, 16);
    add_ground(space);
    run_frames(game->director, 60);
    coir_joint drag = join(COIR_JOINT_DRAG, crate, layer, (coir_vec2){0, 10});
    assert_true(coir_joint_set_target(drag, (coir_vec2){200, 300}));
    run_frames(game->director, 120);
    assert_near(coir_joint_position(drag), 1, 1);
    assert_near(x_of(crate), 200, 10);

    assert_true(coir_joint_destroy(drag));
    run_frames(game->director, 120);
    assert_true(y_of(crate) < 30);
}

static void joined_bodies_collide_only_if_asked_or_once_the_joint_is_gone(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), a = add_crate(space, 0, 0), b = add_crate(space, 30, 0);
    coir_node_on(a, COIR_EVENT_CONTACT_BEGIN, note_and_pass, WORD("touch"));
    coir_joint joint = join(COIR_JOINT_SLIDER, a, b, middle);
    run_frames(game->director, 60);
    assert_trail("");
    coir_joint_destroy(joint);
    coir_joint_create(&(coir_joint_desc){COIR_JOINT_SLIDER, a, b, .collide = true});
    run_frames(game->director, 60);
    assert_trail("touch");
    assert_near(x_of(b) - x_of(a), 32, GAP);
}

static void a_joint_survives_changes_and_ends_with_either_body(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), hook = add_solid(space, COIR_BODY_STATIC, 0, 0, 8, 8),
              lamp = add_crate(space, 0, -100);
    coir_joint joint = join(COIR_JOINT_DISTANCE, lamp, hook, middle);
    run_frames(game->director, 10);
    coir_body_set_friction(hook, 1);
    coir_node_set_scale(lamp, (coir_vec2){2, 2});
    run_frames(game->director, 10);
    coir_node_detach(hook);
    run_frames(game->director, 10);
    assert_true(y_of(lamp) < -105);
    coir_node_set_parent(hook, space);
    run_frames(game->director, 60);
    assert_near(y_of(lamp), -100, 0.2);

    coir_node_set_position(hook, (coir_vec2){0, 50});
    run_frames(game->director, 60);
    assert_near(y_of(lamp), -50, 0.2);
    coir_node_destroy(hook);
    assert_false(coir_joint_alive(joint));
    run_frames(game->director, 30);
    assert_true(y_of(lamp) < -150);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(a_hinge_swings_about_its_anchor_up_to_its_limit),
        game_test(a_motor_turns_clockwise_as_far_as_its_strength_allows),
        game_test(a_slider_keeps_to_its_axis_and_limits),
        game_test(a_distance_joint_is_a_rod_and_with_limits_a_rope),
        game_test(a_spring_sags_by_its_frequency_whatever_the_mass),
        game_test(a_car_drives_on_its_wheels),
        game_test(a_weld_holds_until_it_breaks),
        game_test(a_drag_brings_a_body_to_the_target),
        game_test(joined_bodies_collide_only_if_asked_or_once_the_joint_is_gone),
        game_test(a_joint_survives_changes_and_ends_with_either_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
