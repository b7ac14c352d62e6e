/* A character among bodies that move, and the calls around it. */
#include "rig.h"
#include "support/log.h"

static coir_node platform;
static coir_vec2 platform_speed;

static void move_platform(void)
{
    float time = (float)(track.steps + 1) / 60;
    set_place(platform, platform_speed.x * time, platform_speed.y * time - 4);
}

typedef enum mover_kind {
    BY_VELOCITY,
    BY_THE_GAME,
    BY_AN_ACTION,
    STATIC_BY_THE_GAME,
    MOVER_KINDS
} mover_kind;

/* Its top is at 0. It stands still for a step, and then starts. */
static void add_platform(mover_kind kind, coir_vec2 speed, bool one_way)
{
    coir_body_kind body = kind == STATIC_BY_THE_GAME ? COIR_BODY_STATIC : COIR_BODY_KINEMATIC;
    platform = add_block_with(-30, -8, 30, 0, (coir_body_desc){.kind = body, .one_way = one_way});
    platform_speed = speed;
    run_steps(1);
    track.steps = 0;
    if (kind == BY_VELOCITY) {
        assert_true(coir_body_set_velocity(platform, speed));
    } else if (kind == BY_AN_ACTION) {
        assert_true(coir_action_move_by(coir_action_create(platform), 2, coir_vec2_scale(speed, 2), COIR_EASE_LINEAR));
    } else {
        track.before_move = move_platform;
    }
}

static void it_rides_a_platform_with_no_drift_however_that_is_moved(void **state)
{
    static const coir_vec2 speeds[] = {{73, 0}, {0, 410}, {-37, -900}, {2000, 55}};
    for (int kind = 0; kind < MOVER_KINDS * (int)COUNT(speeds); kind++) {
        EACH_COURSE(state)
        {
            add_hero(7, 0);
            add_platform((mover_kind)(kind % MOVER_KINDS), speeds[kind / MOVER_KINDS], way < 0);
            for (int i = 0; i < 40; i++) {
                run_steps(1);
                assert_feet(place_of(platform).x + 7, place_of(platform).y + 4);
                assert_true(coir_character_floor(track.hero).id == platform.id);
            }
            assert_near(place_of(platform).x, platform_speed.x * 40 / 60, 1 + fabsf(platform_speed.x) / 50);
        }
    }
}

static void it_rides_a_platform_that_turns(void **state)
{
    begin_course(state, 0, COIR_COLLIDER_BOX);
    add_platform(BY_VELOCITY, (coir_vec2){0, 0}, false);
    add_hero(20, 0);
    for (int i = 0; i < 240; i++) {
        coir_body_set_angular_velocity(platform, (i + 30) / 60 % 2 ? -40 : 40);
        run_steps(1);
        assert_true(coir_character_on_floor(track.hero) && !coir_character_crushed(track.hero));
    }
    assert_near(feet().x, 20, 0.05);
}

static void a_rising_one_way_platform_picks_it_up(void **state)
{
    for (int kind = 0; kind < 2 * MOVER_KINDS; kind++) {
        begin_course(state, 0, COIR_COLLIDER_BOX);
        add_block(-99, 50, 99, 60);
        add_hero(0, kind % 2 ? 60 : 90);
        add_platform((mover_kind)(kind / 2), (coir_vec2){0, kind / 2 == STATIC_BY_THE_GAME ? 200 : 2500}, true);
        run_steps(40);
        assert_feet(0, place_of(platform).y + 4);
    }
}

static void a_jump_gains_the_speed_of_a_lift_and_it_drops_through_one_that_sinks(void **state)
{
    begin_course(state, 0, COIR_COLLIDER_BOX);
    add_platform(BY_VELOCITY, (coir_vec2){0, 300}, true);
    add_hero(0, 0);
    run_steps(5);
    track.velocity.y = 200;
    run_steps(10);
    assert_near(feet().y - place_of(platform).y - 4, 18, 2);

    run_steps(30);
    coir_body_set_velocity(platform, (coir_vec2){0, -150});
    run_steps(5);
    assert_true(coir_character_drop_through(track.hero));
    run_steps(40);
    assert_true(feet().y < place_of(platform).y - 24);
}

static void a_wall_holds_it_while_a_platform_goes_on(void **state)
{
    EACH_COURSE(state)
    {
        add_platform(BY_VELOCITY, (coir_vec2){(float)way * 60, 0}, false);
        add_block((float)way * 16, 1, (float)way * 40, 50);
        add_hero(0, 0);
        run_steps(30);
        assert_feet(way * 10, 0);
        assert_false(coir_character_crushed(track.hero));
    }
}

static void a_moving_wall_pushes_it_but_never_through_another(void **state)
{
    for (int fast = 0; fast < 2; fast++) {
        EACH_COURSE(state)
        {
            float side = (float)way, speed = fast ? 2400 : 120;
            add_block(-400, -16, 400, 0);
            add_block(-400, 30, 400, 40);
            add_block(side * 206, 0, side * 207, 30);
            coir_node wall = add_block_with(side * -47, 0, side * -46, 30, (coir_body_desc){.kind = COIR_BODY_KINEMATIC});
            coir_body_set_velocity(wall, (coir_vec2){side * speed, 0});
            add_hero(0, 0);
            run_steps(fast ? 5 : 100);
            assert_near(feet().x, place_of(wall).x + side * 6.5F, track.slack);
            assert_near(feet().y, 0, track.slack);
            assert_false(coir_character_crushed(track.hero));

            coir_body_set_velocity(wall, (coir_vec2){side * 120, 0});
            bool crushed = false;
            for (int i = 0; i < 40; i++) {
                run_steps(1);
                crushed = crushed || coir_character_crushed(track.hero);
                assert_true(side * feet().x < 200.1F && fabsf(feet().y) < 6.1F);
            }
            assert_true(crushed && !coir_character_crushed(track.hero));
        }
    }
}

static void it_pushes_a_crate_smoothly_until_a_wall_stops_that(void **state)
{
    for (int size = 16; size <= 48; size += 16) {
        begin_course(state, 0, COIR_COLLIDER_BOX);
        add_block(-99, -16, 400, 0);
        add_block(250, 0, 300, 99);
        coir_node crate = add_block_with(20, 0, 20 + (float)size, (float)size, (coir_body_desc){.kind = COIR_BODY_DYNAMIC});
        add_hero(0, 0);
        track.run = 120;
        run_steps(30);
        for (int i = 0; i < 50; i++) {
            float before = feet().x;
            run_steps(1);
            assert_near(feet().x - before, 2, 0.2);
            assert_false(coir_character_on_wall(track.hero));
        }
        run_steps(120);
        assert_near(place_of(crate).x, 250 - size / 2.0, 0.6);
        assert_near(coir_node_rotation(crate), 0, 1);
        assert_near(feet().x, 244 - size, 1);
        assert_true(coir_character_on_wall(track.hero));
        assert_near(track.velocity.x, 0, 1);
    }
}

static void speed_up_slowly(void)
{
    track.run = fminf(track.velocity.x + 4, 100);
}

static void it_starts_a_crate_from_rest_but_not_with_no_force(void **state)
{
    for (int strong = 0; strong < 2; strong++) {
        begin_course(state, 0, COIR_COLLIDER_BOX);
        add_block(-99, -16, 400, 0);
        coir_node crate = add_block_with(7, 0, 23, 16, (coir_body_desc){.kind = COIR_BODY_DYNAMIC});
        add_hero(0, 0);
        assert_true(strong || coir_character_set_push_force(track.hero, 0));
        track.before_move = speed_up_slowly;
        run_steps(120);
        assert_true(strong ? place_of(crate).x > 80 : fabsf(place_of(crate).x - 15) < 0.1F);
    }
}

static void it_stands_on_a_crate_and_tips_a_seesaw(void **state)
{
    begin_course(state, 0, COIR_COLLIDER_BOX);
    add_block(-400, -16, 400, 0);
    coir_node crate = add_block_with(-8, 0, 8, 16, (coir_body_desc){.kind = COIR_BODY_DYNAMIC});
    add_hero(0, 60);
    run_steps(120);
    assert_true(coir_character_floor(track.hero).id == crate.id);
    assert_near(feet().x, 0, 0.1);
    assert_near(feet().y, 16, 0.6);

    add_path(COIR_COLLIDER_POLYGON, false, 1, PATH(190, 0, 210, 0, 202, 12, 198, 12));
    coir_node plank = add_block_with(140, 12.4F, 260, 16, (coir_body_desc){.kind = COIR_BODY_DYNAMIC});
    set_place(track.hero, 240, 30);
    run_steps(90);
    assert_true(coir_node_rotation(plank) > 5 && coir_character_floor(track.hero).id == plank.id);
}

static void a_crate_rests_on_its_head(void **state)
{
    begin_course(state, 0, COIR_COLLIDER_BOX);
    add_block(-400, -16, 400, 0);
    coir_node crate = add_block_with(-8, 90, 8, 106, (coir_body_desc){.kind = COIR_BODY_DYNAMIC});
    add_hero(0, 0);
    run_steps(1);
    assert_still(90);
    assert_near(place_of(crate).y, 32, 0.6);
}

static void characters_block_each_other_unless_their_masks_differ(void **state)
{
    for (uint32_t ignored = 0; ignored <= 2; ignored += 2) {
        begin_course(state, 0, COIR_COLLIDER_BOX);
        add_block(-400, -16, 400, 0);
        add_hero_with(50, 0, (coir_character_desc){.category = 2});
        add_hero_with(50, 0, (coir_character_desc){.category = 2, .ignored_categories = ignored});
        assert_walks(-120, 25);
        track.run = 120;
        run_steps(40);
        assert_feet(ignored ? 80 : 38, 0);
    }
}

/* ---- Events and the filter ---- */

static bool note_contact(void *word, const coir_event *event)
{
    note(event->type == COIR_EVENT_CONTACT_BEGIN ? word : "end");
    return false;
}

static void listen_to(coir_node node, const char *word)
{
    coir_node_on(node, COIR_EVENT_CONTACT_BEGIN, note_contact, WORD(word));
    coir_node_on(node, COIR_EVENT_CONTACT_END, note_contact, WORD(word));
}

static void each_thing_that_it_touches_gives_one_begin_and_one_end(void **state)
{
    begin_course(state, 0, COIR_COLLIDER_BOX);
    listen_to(add_block(-400, -16, 400, 0), "floor");
    listen_to(add_block(80, 0, 99, 50), "wall");
    listen_to(add_block_with(30, 5, 34, 50, (coir_body_desc){.kind = COIR_BODY_SENSOR}), "coin");
    add_hero(0, 10);
    track.run = 120;
    run_steps(60);
    assert_trail("floor coin end wall");
    track.run = 0;
    run_steps(10);
    assert_trail("");
    track.run = -60;
    run_steps(3);
    assert_trail("end");
    coir_node_destroy(track.hero);
    run_steps(1);
    assert_trail("end");
}

static bool refuse_platform(void *user, const coir_contact_event *contact)
{
    (void)user;
    return contact->self.id != platform.id && contact->other.id != platform.id;
}

static bool destroy_both(void *user, const coir_contact_event *contact)
{
    (void)user;
    coir_node_destroy(contact->self);
    coir_node_destroy(contact->other);
    return true;
}

static void the_filter_can_let_it_through_or_destroy_it(void **state)
{
    begin_course(state, 0, COIR_COLLIDER_BOX);
    add_block(-400, -16, 400, 0);
    platform = add_block(20, 0, 60, 50);
    listen_to(platform, "door");
    add_block(100, 0, 120, 50);
    add_hero(0, 0);
    coir_physics_set_filter(track.layer, refuse_platform, NULL, NULL);
    assert_walks(120, 40);
    assert_trail("");

    coir_physics_set_filter(track.layer, destroy_both, NULL, NULL);
    run_steps(20);
    assert_false(coir_node_alive(track.hero));
}

/* ---- The calls ---- */

static void its_shape_follows_its_scale_and_its_parents(void **state)
{
    begin_course(state, 0, COIR_COLLIDER_CAPSULE);
    add_block(-400, -16, 400, 0);
    add_hero(0, 0);
    coir_node_set_scale(track.hero, (coir_vec2){-1, 1});
    coir_node_set_rotation(track.hero, 30);
    assert_walks(120, 5);
    assert_feet(10, 0);
    coir_node_set_scale(track.hero, (coir_vec2){1, 2});
    run_steps(5);
    assert_near(place_of(track.hero).y, 24, 0.3);

    coir_node group = coir_node_create(track.layer);
    coir_node_set_position(group, (coir_vec2){100, 100});
    coir_node_set_scale(group, (coir_vec2){2, 2});
    track.hero = add_box(group, 0, 0, 12, 24);
    assert_true(coir_character_add(track.hero, NULL));
    run_steps(60);
    assert_near(place_of(track.hero).x, 60, 1e-3);
    assert_near(place_of(track.hero).y, -38, 1e-3);
}

static void bad_calls_are_refused(void **state)
{
    begin_course(state, 0, COIR_COLLIDER_BOX);
    coir_node block = add_block(-400, -16, 400, 0);
    add_hero(0, 0);
    assert_false(coir_character_add(block, NULL));
    assert_error(COIR_ERROR_STATE, "body");
    coir_character_move(block, (coir_vec2){1, 0});
    assert_error(COIR_ERROR_ARGUMENT, "not a character");
    coir_character_move(track.hero, (coir_vec2){NAN, 0});
    assert_error(COIR_ERROR_ARGUMENT, "the velocity");
    assert_false(coir_character_set_max_slope(track.hero, 90));
    assert_error(COIR_ERROR_ARGUMENT, "slope");
    assert_false(coir_character_set_step_height(track.hero, -1));
    assert_error(COIR_ERROR_ARGUMENT, "step height");
    assert_false(coir_character_set_push_force(track.hero, NAN));
    assert_error(COIR_ERROR_ARGUMENT, "push force");
    coir_collider line = {.kind = COIR_COLLIDER_CHAIN, .points = (coir_vec2[]){{0, 0}, {9, 9}}, .count = 2};
    assert_false(coir_character_add(coir_node_create(track.layer), &(coir_character_desc){.shape = &line}));
    assert_error(COIR_ERROR_ARGUMENT, "inside");

    assert_true(coir_body_remove(track.hero));
    assert_false(coir_character_on_floor(track.hero));
    assert_error(COIR_ERROR_ARGUMENT, "not a character");
}

static void walk_right(void *node, float dt)
{
    (void)dt;
    coir_character_move(*(const coir_node *)node, (coir_vec2){100, 0});
}

static void an_update_or_a_timer_moves_it_for_its_own_dt(void **state)
{
    static const int rates[] = {30, 60, 144};
    for (int i = 0; i < 3; i++) {
        begin_course(state, 0, COIR_COLLIDER_BOX);
        add_hero(0, 5000);
        coir_node walkers[] = {add_box(track.layer, 0, 100, 12, 24), add_box(track.layer, 0, 200, 12, 24)};
        assert_true(coir_character_add(walkers[0], NULL) && coir_character_add(walkers[1], NULL));
        coir_each_frame(coir_node_scope(walkers[0]), walk_right, &walkers[0]);
        coir_every(coir_node_scope(walkers[1]), 0.02, walk_right, &walkers[1]);
        for (int frame = 0; frame < rates[i]; frame++) {
            coir_director_advance(track.game->director, 1.0 / rates[i]);
        }
        assert_near(place_of(walkers[0]).x, 100, 0.01);
        assert_near(place_of(walkers[1]).x, 100, 0.01);
        coir_node_destroy(walkers[0]);
        coir_node_destroy(walkers[1]);
    }
}

static void its_settings_can_be_read_and_a_detached_one_touches_nothing(void **state)
{
    begin_course(state, 0, COIR_COLLIDER_BOX);
    add_block(-100, -10, 100, 0);
    add_hero(0, 0);
    assert_near(coir_character_max_slope(track.hero), 45, 0);
    assert_near(coir_character_step_height(track.hero), 24 / 5.0, 1e-5);
    assert_near(coir_character_push_force(track.hero), 16000 * 12 * 24 / 1024.0, 0.01);
    coir_character_set_step_height(track.hero, 7);
    assert_near(coir_character_step_height(track.hero), 7, 0);

    run_steps(3);
    assert_true(coir_character_on_floor(track.hero));
    coir_node_detach(track.hero);
    assert_false(coir_character_on_floor(track.hero));
    assert_false(coir_character_floor(track.hero).id);
}

static void a_steady_step_allocates_nothing_and_a_refusal_does_no_harm(void **state)
{
    bool failed = true;
    for (long granted = 0; failed; granted++) {
        game_tear_down(state);
        game_set_up(state);
        begin_course(state, 0, COIR_COLLIDER_BOX);
        add_block(-400, -16, 400, 0);
        run_steps(1);
        track.hero = add_box(track.layer, 0, 12, 12, 24);
        allocation_fail_after(granted);
        coir_character_add(track.hero, NULL);
        run_steps(2);
        failed = allocation_failed();
        allocation_fail_after(-1);
        assert_feet(0, 0);
    }
    assert_walks(120, 10);
    long made = allocations_made();
    assert_walks(120, 60);
    assert_int_equal(allocations_made(), made);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(it_rides_a_platform_with_no_drift_however_that_is_moved),
        game_test(it_rides_a_platform_that_turns),
        game_test(a_rising_one_way_platform_picks_it_up),
        game_test(a_jump_gains_the_speed_of_a_lift_and_it_drops_through_one_that_sinks),
        game_test(a_wall_holds_it_while_a_platform_goes_on),
        game_test(a_moving_wall_pushes_it_but_never_through_another),
        game_test(it_pushes_a_crate_smoothly_until_a_wall_stops_that),
        game_test(it_starts_a_crate_from_rest_but_not_with_no_force),
        game_test(it_stands_on_a_crate_and_tips_a_seesaw),
        game_test(a_crate_rests_on_its_head),
        game_test(characters_block_each_other_unless_their_masks_differ),
        game_test(each_thing_that_it_touches_gives_one_begin_and_one_end),
        game_test(the_filter_can_let_it_through_or_destroy_it),
        game_test(its_shape_follows_its_scale_and_its_parents),
        game_test(bad_calls_are_refused),
        game_test(an_update_or_a_timer_moves_it_for_its_own_dt),
        game_test(its_settings_can_be_read_and_a_detached_one_touches_nothing),
        game_test(a_steady_step_allocates_nothing_and_a_refusal_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
