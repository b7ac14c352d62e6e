/* How bodies and nodes follow each other: the step, smoothing, parents and actions. */
#include "rig.h"

#include "scene/stage.h"

static const int rates[] = {30, 60, 144};

static void run_at(coir_director *director, int rate, double seconds)
{
    for (int frame = 0; frame < (int)(seconds * rate + 0.5); frame++) {
        assert_true(coir_director_advance(director, 1.0 / rate));
    }
}

static coir_node add_drifter(coir_node parent)
{
    coir_node crate = add_crate(parent, 0, 0);
    coir_body_set_velocity(crate, (coir_vec2){600, 0});
    return crate;
}

/* ---- Time ---- */

static void a_node_and_its_camera_move_evenly_between_steps(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), crate = add_drifter(space);
    coir_body_set_angular_velocity(crate, 600);
    assert_true(coir_camera_set(space, &(coir_camera_desc){.follow = crate}));
    run_frames(game->director, 1);
    for (int frame = 1; frame <= 100; frame++) {
        coir_director_advance(game->director, 1.0 / 144);
        assert_near(x_of(crate), 600.0 * frame / 144, 0.01);
        assert_near(coir_node_rotation(crate), 600.0 * frame / 144, 0.01);
        assert_near(coir_camera_position(space).x, x_of(crate), 0);
    }
}

static coir_node watched;
static float seen;

static void look(void *user, float dt)
{
    (void)user, (void)dt;
    seen = x_of(watched);
}

static void a_timer_finds_the_last_step_at_any_frame_rate(void **state)
{
    fixture *game = *state;
    for (size_t i = 0; i < COUNT(rates); i++) {
        coir_node space = add_space(game, 0);
        watched = add_drifter(space);
        coir_after(coir_node_scope(space), 0.26, look, NULL);
        run_at(game->director, rates[i], 0.5);
        assert_near(seen, 150, 0.001);
    }
}

static void pause_and_slow_motion_apply(void **state)
{
    fixture *game = *state;
    coir_node plain = add_drifter(add_space(game, 0));
    coir_node own = coir_physics_create(game->scene, &(coir_physics_desc){.clock = COIR_CLOCK_OWN, .rate = 120}),
              slow = add_drifter(own);
    coir_node menu = add_drifter(coir_physics_create(game->scene, &(coir_physics_desc){.clock = COIR_CLOCK_UI}));
    coir_scheduler_set_time_scale(coir_node_scheduler(own), 0.25);
    run_frames(game->director, 60);
    assert_near(x_of(plain), 590, 0.01);
    assert_near(x_of(slow), 145, 0.01);

    coir_director_set_paused(game->director, true);
    for (int frame = 1; frame <= 20; frame++) {
        coir_director_advance(game->director, 1.0 / 120);
        assert_near(x_of(menu), 590 + 5 * frame, 0.01);
    }
    assert_near(x_of(plain), 590, 0.01);
    assert_near(x_of(slow), 145, 0.01);
}

static void a_paused_node_stands_still_and_then_goes_on(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), crate = add_drifter(space);
    run_frames(game->director, 10);
    coir_node_set_paused(crate, true);
    run_frames(game->director, 10);
    assert_near(x_of(crate), 100, 0.01);
    assert_node(body_at(space, 100, 0), crate);
    coir_node_set_paused(crate, false);
    run_frames(game->director, 11);
    assert_near(x_of(crate), 200, 0.01);
}

static void step_callbacks_run_by_priority_and_end_with_their_nodes(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), owner = coir_node_create(space);
    coir_task first = coir_physics_each_step(space, note_tick, WORD("a"));
    coir_physics_update_start(owner, &(coir_update_desc){note_tick, WORD("b"), .priority = -1, .cleanup = note_call});
    coir_director_advance(game->director, 1.0 / 30);
    assert_trail("b a b a");
    coir_director_advance(game->director, 1.0 / 120);
    assert_trail("");

    coir_node_set_paused(owner, true);
    run_frames(game->director, 1);
    assert_trail("a");
    coir_task_cancel(first);
    coir_node_destroy(owner);
    run_frames(game->director, 1);
    assert_trail("b");
}

static void step_callbacks_go_with_their_node_to_another_layer(void **state)
{
    fixture *game = *state;
    coir_node first = add_space(game, 0), second = coir_physics_create(game->scene, &(coir_physics_desc){.rate = 120});
    coir_node group = coir_node_create(first), owner = coir_node_create(group);
    coir_physics_each_step(owner, note_tick, WORD("a"));
    coir_physics_each_step(owner, note_tick, WORD("b"));
    coir_node_set_parent(group, game->scene);
    run_frames(game->director, 1);
    assert_trail("");
    coir_node_set_parent(group, second);
    coir_node_destroy(first);
    run_frames(game->director, 1);
    assert_trail("a b a b");
}

static bool note_change(void *changed, const coir_event *event)
{
    (void)event;
    if (*(bool *)changed) {
        note("changed");
    }
    return false;
}

static void sleeping_bodies_make_no_node_dirty(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), crate = add_crate(space, 100, 60);
    add_ground(space);
    const coir_stage *stage = coir_stage_find(space).stage;
    coir_director_on(game->director, COIR_EVENT_BEFORE_DRAW, note_change, &stage->graphics->changed);
    run_frames(game->director, 2);
    assert_trail("changed changed");
    run_frames(game->director, 120);
    assert_true(coir_body_sleeping(crate));
    take_trail();
    run_at(game->director, 144, 0.5);
    assert_trail("");
}

/* ---- The game moves nodes ---- */

static void setting_a_node_moves_its_body_at_once(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), crate = add_drifter(space),
              wall = add_solid(space, COIR_BODY_STATIC, 0, 500, 100, 4);
    run_at(game->director, 144, 0.1);
    coir_node_set_position(crate, (coir_vec2){-300, 40});
    coir_node_set_rotation(wall, 90);
    assert_node(body_at(space, -300, 40), crate);
    assert_node(body_at(space, 0, 540), wall);
    assert_no_node(body_at(space, 40, 500));

    /* It does not slide there. */
    coir_director_advance(game->director, 1.0 / 1000);
    assert_vec2(coir_node_position(crate), -300, 40);
    assert_vec2(coir_body_velocity(crate), 600, 0);
}

static void setting_one_value_in_every_frame_leaves_the_others_to_physics(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -600), crate = add_crate(space, 0, 0);
    for (int frame = 1; frame <= 60; frame++) {
        coir_node_set_position(crate, (coir_vec2){(float)frame, y_of(crate)});
        coir_node_set_rotation(crate, (float)frame + 720);
        run_frames(game->director, 1);
    }
    assert_near(x_of(crate), 60, 0.001);
    assert_near(y_of(crate), -295, 0.01);
    assert_near(coir_node_rotation(crate), 780, 0.001);
}

static void note_width(void *user, float dt)
{
    (void)user, (void)dt;
    seen = coir_node_to_world(watched, (coir_vec2){1, 0}).x - x_of(watched);
}

static void a_scale_that_is_set_between_frames_stays_on_a_moving_body(void **state)
{
    fixture *game = *state;
    watched = add_drifter(add_space(game, 0));
    coir_each_frame(coir_node_scope(watched), note_width, NULL);
    run_at(game->director, 144, 0.1);
    coir_node_set_scale(watched, (coir_vec2){3, 3});
    assert_near(coir_body_mass(watched), 9, 0.001);
    run_at(game->director, 144, 0.1);
    assert_near(seen, 3, 0.001);
}

static void bodies_work_under_moved_turned_scaled_and_flipped_parents(void **state)
{
    fixture *game = *state;
    const coir_vec2 scales[] = {{2, 2}, {-2, 2}, {2, -2}, {-2, -2}};
    for (size_t i = 0; i < COUNT(scales); i++) {
        coir_node space = add_space(game, -980), outer = coir_node_create(space), inner = coir_node_create(outer);
        add_ground(space);
        coir_node_set_position(outer, (coir_vec2){300, 200});
        coir_node_set_rotation(outer, 50);
        coir_node_set_scale(outer, scales[i]);
        coir_node_set_rotation(inner, 25);
        coir_node plank = add_solid(inner, COIR_BODY_DYNAMIC, 10, 20, 60, 8);
        coir_vec2 end = coir_node_to_world(plank, (coir_vec2){28, 0});
        assert_node(body_at(space, end.x, end.y), plank);

        run_frames(game->director, 240);
        coir_rect bounds = coir_node_world_bounds(plank);
        assert_near(bounds.y, 0, GAP);
        assert_near(bounds.height, 16, 0.2);
    }
}

static void an_unevenly_scaled_parent_skews_boxes_and_stretches_circles(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), parent = coir_node_create(space);
    coir_node box = add_solid(parent, COIR_BODY_STATIC, 0, 0, 40, 40),
              disc = add_shaped(parent, COIR_BODY_STATIC, 0, 200, circle(20));
    coir_node_set_rotation(box, 30);
    coir_node_set_skew(disc, (coir_vec2){20, 0});
    coir_node_set_scale(parent, (coir_vec2){3, -1});
    for (int degrees = 0; degrees < 360; degrees += 10) {
        coir_vec2 way = coir_vec2_rotate((coir_vec2){1, 0}, (float)degrees);
        float to_side = 20 / fmaxf(fabsf(way.x), fabsf(way.y));
        for (int outside = 0; outside < 2; outside++) {
            float share = outside ? 1.03F : 0.97F;
            coir_vec2 a = coir_node_to_world(box, coir_vec2_scale(way, to_side * share));
            coir_vec2 b = coir_node_to_world(disc, coir_vec2_scale(way, 20 * share));
            assert_int_equal(body_at(space, a.x, a.y).id == box.id, !outside);
            assert_int_equal(body_at(space, b.x, b.y).id == disc.id, !outside);
        }
    }
}

static void moving_a_parent_moves_its_bodies_and_moving_the_layer_does_not(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), parent = coir_node_create(space), crate = add_crate(parent, 100, 0);
    run_frames(game->director, 60);
    coir_node_set_position(parent, (coir_vec2){0, 300});
    coir_node_set_rotation(parent, 90);
    coir_node_set_position(space, (coir_vec2){1000, 1000});
    assert_node(body_at(space, 0, 200), crate);
    run_frames(game->director, 10);
    assert_near(x_of(crate), 100, 0.001);
}

static void a_sensor_goes_with_the_body_above_it_and_a_dynamic_body_does_not(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), ship = add_drifter(space);
    coir_node radar = add_solid(ship, COIR_BODY_SENSOR, 0, 20, 40, 40), dropped = add_crate(ship, 0, -100), found = {0};
    coir_node_on(radar, COIR_EVENT_CONTACT_BEGIN, note_and_pass, WORD("seen"));
    run_frames(game->director, 60);
    assert_trail("");
    coir_physics_query_point(space, (coir_vec2){600, 35}, &(coir_query_desc){.sensors = true}, &found, 1);
    assert_node(found, radar);
    assert_node(body_at(space, 0, -100), dropped);
    assert_near(coir_node_to_world(dropped, (coir_vec2){0}).x, 0, 0.01);
}

static void a_body_leaves_with_its_node_and_joins_another_layer(void **state)
{
    fixture *game = *state;
    coir_node first = add_space(game, 0), second = add_space(game, 0), crate = add_drifter(first);
    run_frames(game->director, 10);
    coir_node_detach(crate);
    assert_no_node(body_at(first, 100, 0));
    run_frames(game->director, 10);
    assert_near(x_of(crate), 100, 0.01);

    coir_node_set_parent(crate, second);
    run_frames(game->director, 10);
    assert_node(body_at(second, 200, 0), crate);
    coir_node_destroy(first);
    coir_node_set_parent(crate, game->scene);
    coir_node_destroy(second);
    run_frames(game->director, 1);
    assert_true(coir_body_exists(crate));
}

/* ---- Platforms ---- */

static void slide(void *platform, float dt)
{
    coir_node node = *(coir_node *)platform;
    coir_node_set_position(node, (coir_vec2){x_of(node) + 60 * dt, y_of(node) + 30 * dt});
}

/* By an action on a kinematic body, on a static one and on a parent; by the game in each step; and by a velocity. */
static void a_platform_carries_a_crate_however_it_is_moved(void **state)
{
    fixture *game = *state;
    for (int way = 0; way < 5; way++) {
        coir_node space = add_space(game, -980), parent = coir_node_create(space), crate = add_crate(space, 0, 24.4F);
        coir_node platform = add_solid(parent, way == 1 ? COIR_BODY_STATIC : COIR_BODY_KINEMATIC, 0, 0, 200, 16);
        run_frames(game->director, 60);
        if (way < 3) {
            coir_action_move_by(coir_action_create(way == 2 ? parent : platform), 10, (coir_vec2){600, 300},
                                COIR_EASE_LINEAR);
        } else if (way == 3) {
            coir_physics_each_step(space, slide, &platform);
        } else {
            coir_body_set_velocity(platform, (coir_vec2){60, 30});
        }
        run_frames(game->director, 60);

        coir_vec2 start = coir_node_from_world(platform, coir_node_position(crate));
        for (int frame = 0; frame < 144; frame++) {
            coir_director_advance(game->director, 1.0 / 144);
            coir_vec2 now = coir_node_from_world(platform, coir_node_position(crate));
            assert_near(now.x, start.x, 0.05);
            assert_near(now.y, 24, way == 2 ? 1 : GAP);
        }
        assert_near(x_of(crate), 118, 4);
        coir_node_destroy(space);
    }
}

static void an_action_ends_where_it_should_and_the_body_stops(void **state)
{
    fixture *game = *state;
    for (coir_body_kind kind = COIR_BODY_STATIC; kind <= COIR_BODY_DYNAMIC; kind++) {
        coir_node space = add_space(game, 0), node = add_solid(space, kind, 0, 0, 40, 4);
        coir_action action = coir_action_create(node);
        coir_action_move_to(action, 0.51, (coir_vec2){300, 100}, COIR_EASE_LINEAR);
        coir_action_with(action);
        coir_action_rotate_by(action, 0.51, 450, COIR_EASE_LINEAR);
        run_at(game->director, 144, 1);
        assert_near(x_of(node), 300, 0.001);
        assert_near(coir_node_rotation(node), 450, 0.001);
        assert_vec2(coir_body_velocity(node), 0, 0);
        assert_node(body_at(space, 300, 118), node);
    }
}

static float in_and_out(void *user, float progress)
{
    (void)user;
    return progress * progress * (3 - 2 * progress);
}

/* Where a platform and its load are in each step. */
typedef struct ride {
    coir_node platform, crate;
    float values[60][4];
    int steps;
} ride;

static void note_ride(void *user, float dt)
{
    (void)dt;
    ride *own = user;
    float *values = own->values[own->steps++];
    values[0] = x_of(own->platform);
    values[1] = coir_body_velocity(own->platform).x;
    values[2] = x_of(own->crate);
    values[3] = y_of(own->crate);
}

/* On a body of each kind, and on a parent. */
static void an_action_with_the_games_own_curve_is_the_same_at_any_frame_rate(void **state)
{
    fixture *game = *state;
    for (int way = COIR_BODY_STATIC; way <= COIR_BODY_SENSOR + 1; way++) {
        ride rides[COUNT(rates)] = {0};
        for (size_t i = 0; i < COUNT(rates); i++) {
            bool on_parent = way > COIR_BODY_SENSOR;
            coir_node space = add_space(game, -980), parent = coir_node_create(space);
            rides[i].platform = add_solid(parent, on_parent ? COIR_BODY_KINEMATIC : (coir_body_kind)way, 0, 0, 200, 16);
            rides[i].crate = add_crate(space, 0, 24.4F);
            coir_action action = coir_action_create(on_parent ? parent : rides[i].platform);
            coir_action_move_by(action, 0.81, (coir_vec2){40, 30}, COIR_EASE_LINEAR);
            assert_true(coir_action_curve(action, in_and_out, NULL, NULL));
            coir_physics_each_step(space, note_ride, &rides[i]);
            run_at(game->director, rates[i], 1);
            coir_node_destroy(space);

            assert_int_equal(rides[i].steps, 60);
            assert_near(rides[i].values[20][0], on_parent ? 0 : 40 * in_and_out(NULL, 21 / 48.6F), 0.001);
            assert_near(rides[i].values[59][2], way == COIR_BODY_SENSOR ? 0 : 40, way == COIR_BODY_DYNAMIC ? 40 : 4);
            assert_memory_equal(rides[i].values, rides[0].values, sizeof rides[0].values);
        }
    }
}

static void a_body_falls_while_an_action_turns_and_grows_it(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -600), crate = add_crate(space, 0, 0);
    coir_node_set_scale(crate, (coir_vec2){0.5F, 0.5F});
    coir_action_rotate_by(coir_action_create(crate), 2, 180, COIR_EASE_LINEAR);
    coir_action_scale_to(coir_action_create(crate), 0.5, (coir_vec2){2, 2}, COIR_EASE_LINEAR);
    run_frames(game->director, 60);
    assert_near(y_of(crate), -295, 0.01);
    assert_near(coir_node_rotation(crate), 88.5, 0.01);
    assert_near(coir_body_mass(crate), 4, 1e-5);
}

static void a_wheel_that_turns_for_long_keeps_its_speed_and_its_weld(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), wheel = add_ball(space, 0, 0, 20), cap = add_crate(space, 0, 0);
    coir_node_set_rotation(cap, 30);
    coir_joint hinge = coir_joint_create(&(coir_joint_desc){.body = wheel});
    coir_joint_create(&(coir_joint_desc){COIR_JOINT_WELD, cap, wheel, .collide = false});
    coir_joint_set_motor(hinge, 3000, INFINITY);
    run_frames(game->director, 1201);
    assert_near(coir_node_rotation(wheel), 60000, 100);
    assert_near(coir_joint_position(hinge), coir_node_rotation(wheel) + 50, 1);
    assert_near(coir_node_rotation(cap) - coir_node_rotation(wheel), 30, 0.1);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(a_node_and_its_camera_move_evenly_between_steps),
        game_test(a_timer_finds_the_last_step_at_any_frame_rate),
        game_test(pause_and_slow_motion_apply),
        game_test(a_paused_node_stands_still_and_then_goes_on),
        game_test(step_callbacks_run_by_priority_and_end_with_their_nodes),
        game_test(step_callbacks_go_with_their_node_to_another_layer),
        game_test(sleeping_bodies_make_no_node_dirty),
        game_test(setting_a_node_moves_its_body_at_once),
        game_test(setting_one_value_in_every_frame_leaves_the_others_to_physics),
        game_test(a_scale_that_is_set_between_frames_stays_on_a_moving_body),
        game_test(bodies_work_under_moved_turned_scaled_and_flipped_parents),
        game_test(an_unevenly_scaled_parent_skews_boxes_and_stretches_circles),
        game_test(moving_a_parent_moves_its_bodies_and_moving_the_layer_does_not),
        game_test(a_sensor_goes_with_the_body_above_it_and_a_dynamic_body_does_not),
        game_test(a_body_leaves_with_its_node_and_joins_another_layer),
        game_test(a_platform_carries_a_crate_however_it_is_moved),
        game_test(an_action_ends_where_it_should_and_the_body_stops),
        game_test(an_action_with_the_games_own_curve_is_the_same_at_any_frame_rate),
        game_test(a_body_falls_while_an_action_turns_and_grows_it),
        game_test(a_wheel_that_turns_for_long_keeps_its_speed_and_its_weld),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
