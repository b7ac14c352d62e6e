/* Fast bodies and sensors see each other between two steps. */
#include "rig.h"

#include <stdio.h>

static coir_contact_event begun;

/* Notes "+b" for a begin with b, and "-b" for an end. */
static bool note_contact(void *user, const coir_event *event)
{
    (void)user;
    char word[64];
    bool begins = event->type == COIR_EVENT_CONTACT_BEGIN;
    snprintf(word, sizeof word, "%c%s", begins ? '+' : '-', coir_node_name(event->contact.other));
    note(word);
    begun = begins ? event->contact : begun;
    return false;
}

static coir_node listening(coir_node node)
{
    coir_node_on(node, COIR_EVENT_CONTACT_BEGIN, note_contact, NULL);
    coir_node_on(node, COIR_EVENT_CONTACT_END, note_contact, NULL);
    return node;
}

static coir_node named(coir_node node, const char *name)
{
    coir_node_set_name(node, name);
    return node;
}

/* It is upright, and one point thick. */
static coir_node add_line(coir_node space, coir_body_kind kind, float x, const char *name)
{
    return named(add_solid(space, kind, x, 0, 1, 400), name);
}

/* It starts at (0, 0), and goes `step` points along x in each step. */
static coir_node add_shot(coir_node space, coir_body_kind kind, float step)
{
    coir_node shot = named(add_shaped(space, kind, 0, 0, circle(2)), "shot");
    coir_body_set_velocity(shot, (coir_vec2){step * 60, 0});
    return shot;
}

static void end_round(coir_node space, const char *trail)
{
    assert_trail(trail);
    coir_node_destroy(space);
    take_trail();
}

static void any_speed_gives_one_begin_and_one_end(void **state)
{
    fixture *game = *state;
    for (coir_body_kind kind = COIR_BODY_KINEMATIC; kind <= COIR_BODY_SENSOR; kind++) {
        for (int round = 0; round < 40; round++) {
            float step = 1 + (float)(round * round) * 0.61F, x = step * (2 + (float)round / 39) + 5;
            coir_node space = add_space(game, 0);
            add_line(space, kind == COIR_BODY_SENSOR && round % 2 ? COIR_BODY_STATIC : COIR_BODY_SENSOR, x, "line");
            listening(add_shot(space, kind, step));
            run_frames(game->director, 15);
            assert_near(begun.point.x, x, 3);
            assert_near(begun.impulse, 0, 0);
            end_round(space, "+line -line");
        }
    }
}

static void a_begin_has_the_place_of_the_crossing_and_a_near_miss_has_none(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), shot = listening(add_shot(space, COIR_BODY_DYNAMIC, 0));
    coir_body_set_velocity(shot, (coir_vec2){18000, 18000});
    add_line(space, COIR_BODY_SENSOR, 100, "line");
    named(add_shaped(space, COIR_BODY_SENSOR, 150, 161, circle(5)), "coin");
    run_frames(game->director, 4);
    assert_trail("+line -line");
    assert_near(begun.point.x, 99.5, 0.2);
    assert_near(begun.point.y, 97.5, 0.2);
    assert_near(begun.normal.x, -1, 0.001);
}

static bool destroy_self(void *user, const coir_event *event)
{
    (void)user;
    coir_node_destroy(event->node);
    return false;
}

static void a_shot_hits_the_nearest_target_and_not_the_wall_behind(void **state)
{
    fixture *game = *state;
    for (coir_body_kind kind = COIR_BODY_DYNAMIC; kind <= COIR_BODY_SENSOR; kind++) {
        coir_node space = add_space(game, 0), shot = listening(add_shot(space, kind, 500));
        add_line(space, COIR_BODY_SENSOR, 200, "second");
        add_line(space, COIR_BODY_SENSOR, 100, "first");
        add_line(space, COIR_BODY_SENSOR, 300, "third");
        add_line(space, COIR_BODY_STATIC, 400, "wall");
        coir_node_on(shot, COIR_EVENT_CONTACT_BEGIN, destroy_self, NULL);
        run_frames(game->director, 3);
        end_round(space, "+first -first");
    }
}

static void a_bounce_is_followed_to_the_wall_and_back(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), shot = add_shot(space, COIR_BODY_DYNAMIC, 0);
    coir_body_set_velocity(shot, (coir_vec2){12000, 12000});
    coir_body_set_bounce(shot, 1);
    coir_body_set_friction(shot, 0);
    add_line(space, COIR_BODY_STATIC, 100, "wall");
    coir_node_on(add_shaped(space, COIR_BODY_SENSOR, 80, 80, circle(3)), COIR_EVENT_CONTACT_BEGIN, note_and_pass,
                 WORD("in"));
    coir_node_on(add_shaped(space, COIR_BODY_SENSOR, 50, 145, circle(3)), COIR_EVENT_CONTACT_BEGIN, note_and_pass,
                 WORD("out"));
    coir_node_on(add_shaped(space, COIR_BODY_SENSOR, 0, 100, circle(9)), COIR_EVENT_CONTACT_BEGIN, note_and_pass,
                 WORD("cut"));
    listening(add_line(space, COIR_BODY_SENSOR, 110, "behind"));
    run_frames(game->director, 3);
    assert_trail("in out");
}

static void two_that_cross_meet_only_if_they_are_there_together(void **state)
{
    fixture *game = *state;
    for (int late = 0; late < 2; late++) {
        coir_node space = add_space(game, 0),
                  other = add_shaped(space, COIR_BODY_SENSOR, 150, late ? -250 : -150, circle(2));
        coir_body_set_velocity(named(other, "other"), (coir_vec2){0, 18000});
        listening(add_shot(space, COIR_BODY_DYNAMIC, 300));
        run_frames(game->director, 4);
        end_round(space, late ? "" : "+other -other");
    }
}

static void a_blade_that_spins_hits_what_is_in_its_arc(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0);
    coir_node blade = add_shaped(space, COIR_BODY_SENSOR, 0, 0, (coir_collider){.size = {2, 100}, .offset = {0, 50}});
    coir_body_set_angular_velocity(listening(blade), 3600);
    named(add_shaped(space, COIR_BODY_STATIC, 90, 0, circle(2)), "near");
    named(add_shaped(space, COIR_BODY_STATIC, 0, -104, circle(2)), "far");
    run_frames(game->director, 5);
    assert_trail("+near -near");
}

static void fall(void *hero, float dt)
{
    (void)dt;
    coir_character_move(*(coir_node *)hero, (coir_vec2){0, -6000});
}

static void a_character_and_the_sensor_that_it_carries_are_swept(void **state)
{
    fixture *game = *state;
    for (int carried = 0; carried < 2; carried++) {
        coir_node space = add_space(game, 0), hero = add_box(space, 0, 0, 16, 16);
        assert_true(coir_character_add(hero, NULL));
        listening(carried ? add_shaped(hero, COIR_BODY_SENSOR, 40, 0, circle(2)) : hero);
        named(add_solid(space, carried ? COIR_BODY_STATIC : COIR_BODY_SENSOR, carried ? 40 : 0, -250, 20, 1), "line");
        coir_physics_each_step(space, fall, &hero);
        run_frames(game->director, 6);
        assert_trail("+line -line");

        coir_node_set_position(hero, (coir_vec2){0, 500});
        run_frames(game->director, 3);
        end_round(space, "");
    }
}

static void a_character_is_followed_over_a_hill_and_not_through_it(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), hero = listening(add_box(space, 0, 2, 4, 4));
    coir_vec2 hill[] = {{-50, 0}, {20, 0}, {100, 60}, {180, 0}, {300, 0}};
    named(add_shaped(space, COIR_BODY_STATIC, 0, 0, (coir_collider){COIR_COLLIDER_CHAIN, .points = hill, .count = 5}),
          "hill");
    named(add_shaped(space, COIR_BODY_SENSOR, 100, 64, circle(2)), "above");
    named(add_shaped(space, COIR_BODY_SENSOR, 100, 2, circle(9)), "below");
    assert_true(coir_character_add(hero, NULL));
    run_frames(game->director, 2);
    assert_trail("+hill");
    coir_character_move(hero, (coir_vec2){12000, -1});
    run_frames(game->director, 3);
    assert_near(x_of(hero), 200, 0.1);
    assert_trail("+above -above");
}

static void an_action_sweeps_a_sensor_at_any_frame_rate(void **state)
{
    fixture *game = *state;
    const int rates[] = {30, 60, 144};
    for (size_t i = 0; i < COUNT(rates); i++) {
        coir_node space = add_space(game, 0), shot = listening(add_shot(space, COIR_BODY_SENSOR, 0));
        add_line(space, COIR_BODY_STATIC, 225, "line");
        coir_action_move_by(coir_action_create(shot), 0.2, (coir_vec2){600, 0}, COIR_EASE_LINEAR);
        for (int frame = 0; frame < rates[i] / 2; frame++) {
            coir_director_advance(game->director, 1.0 / rates[i]);
        }
        end_round(space, "+line -line");
    }
}

static void a_jump_sweeps_nothing(void **state)
{
    fixture *game = *state;
    for (coir_body_kind kind = COIR_BODY_STATIC; kind <= COIR_BODY_SENSOR; kind++) {
        coir_node space = add_space(game, 0), node = add_shaped(space, kind, 0, 0, circle(2));
        listening(add_line(space, COIR_BODY_SENSOR, 30, "line"));
        add_shaped(node, COIR_BODY_SENSOR, 0, 20, circle(2));
        if (kind != COIR_BODY_STATIC) {
            coir_body_set_velocity(node, (coir_vec2){0, 600});
        }
        run_frames(game->director, 2);
        coir_node_set_position(node, (coir_vec2){kind == COIR_BODY_KINEMATIC ? 160 : 60, 0});
        run_frames(game->director, 3);
        end_round(space, "");
    }
}

static bool refuse(void *user, const coir_contact_event *contact)
{
    (void)user, (void)contact;
    note("asked");
    return false;
}

static bool destroy_layer(void *space, const coir_contact_event *contact)
{
    (void)contact;
    coir_node_destroy(*(coir_node *)space);
    return true;
}

static void masks_joints_and_the_filter_apply(void **state)
{
    fixture *game = *state;
    for (int way = 0; way < 4; way++) {
        coir_node space = add_space(game, 0), line = add_line(space, COIR_BODY_SENSOR, 150, "line");
        coir_node shot = listening(add_shot(space, COIR_BODY_DYNAMIC, 100));
        if (way == 0) {
            coir_body_set_categories(line, 1, ~2U);
        } else if (way == 1) {
            assert_true(coir_joint_create(&(coir_joint_desc){COIR_JOINT_SLIDER, shot, line, .axis = {1, 0}}).id != 0);
        } else {
            coir_physics_set_filter(space, way == 2 ? refuse : destroy_layer, &space, NULL);
        }
        run_frames(game->director, 5);
        assert_true(way == 3 ? !coir_node_alive(space) : x_of(shot) > 300);
        assert_trail(way == 2 ? "asked" : "");
    }
}

static void a_body_that_becomes_a_sensor_is_swept_and_a_steady_step_allocates_nothing(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), line = add_line(space, COIR_BODY_STATIC, 150, "line");
    coir_node shot = listening(add_shot(space, COIR_BODY_KINEMATIC, 100));
    coir_body_set_kind(line, COIR_BODY_SENSOR);
    long made = 0;
    for (int round = 0; round < 3; round++) {
        made = allocations_made();
        coir_body_set_velocity(shot, (coir_vec2){round % 2 ? -6000 : 6000, 0});
        run_frames(game->director, 4);
        assert_trail("+line -line");
    }
    assert_int_equal(allocations_made(), made);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(any_speed_gives_one_begin_and_one_end),
        game_test(a_begin_has_the_place_of_the_crossing_and_a_near_miss_has_none),
        game_test(a_shot_hits_the_nearest_target_and_not_the_wall_behind),
        game_test(a_bounce_is_followed_to_the_wall_and_back),
        game_test(two_that_cross_meet_only_if_they_are_there_together),
        game_test(a_blade_that_spins_hits_what_is_in_its_arc),
        game_test(a_character_and_the_sensor_that_it_carries_are_swept),
        game_test(a_character_is_followed_over_a_hill_and_not_through_it),
        game_test(an_action_sweeps_a_sensor_at_any_frame_rate),
        game_test(a_jump_sweeps_nothing),
        game_test(masks_joints_and_the_filter_apply),
        game_test(a_body_that_becomes_a_sensor_is_swept_and_a_steady_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
