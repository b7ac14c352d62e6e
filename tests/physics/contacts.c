/* Contact events, sensors and the filter. */
#include "rig.h"

#include <stdio.h>

static coir_contact_event last;

/* Notes "a+b" for a begin on a with b, and "a-b" for an end. */
static bool note_contact(void *user, const coir_event *event)
{
    (void)user;
    char word[64];
    snprintf(word, sizeof word, "%s%c%s", coir_node_name(event->node), event->type == COIR_EVENT_CONTACT_BEGIN ? '+' : '-',
             coir_node_name(event->contact.other));
    note(word);
    assert_node(event->contact.self, event->node);
    last = event->contact;
    return true;
}

static coir_node named(coir_node node, const char *name)
{
    coir_node_set_name(node, name);
    return node;
}

static coir_node listening(coir_node node, const char *name)
{
    coir_node_on(node, COIR_EVENT_CONTACT_BEGIN, note_contact, NULL);
    coir_node_on(node, COIR_EVENT_CONTACT_END, note_contact, NULL);
    return named(node, name);
}

static void a_begin_has_the_point_the_normal_and_the_impulse(void **state)
{
    fixture *game = *state;
    for (int listener = 0; listener < 2; listener++) {
        coir_node space = add_space(game, 0), ground = named(add_ground(space), "ground"),
                  crate = named(add_crate(space, 70, 100), "crate");
        listening(listener ? ground : crate, listener ? "ground" : "crate");
        coir_body_set_velocity(crate, (coir_vec2){0, -900});
        run_frames(game->director, 30);
        assert_trail(listener ? "ground+crate" : "crate+ground");
        assert_near(last.point.x, 70, 0.1);
        assert_near(last.point.y, 0, GAP);
        assert_near(last.normal.y, listener ? -1 : 1, 1e-5);
        assert_near(last.impulse, 900, 1);

        coir_body_set_velocity(crate, (coir_vec2){0, 100});
        run_frames(game->director, 5);
        assert_trail(listener ? "ground-crate" : "crate-ground");
        assert_near(last.impulse, 0, 0);
    }
}

static void two_bodies_have_one_contact_through_seams_sleep_and_changes(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), crate = listening(add_crate(space, 0, 17), "crate");
    coir_vec2 line[] = {{-50, 0}, {20, 0}, {40, 0}, {60, 0}, {80, 0}, {500, 0}};
    coir_node floor =
        add_shaped(space, COIR_BODY_STATIC, 0, 0, (coir_collider){COIR_COLLIDER_CHAIN, .points = line, .count = 6});
    named(floor, "floor");
    coir_body_set_velocity(crate, (coir_vec2){400, 0});
    run_frames(game->director, 120);
    assert_true(coir_body_sleeping(crate) && x_of(crate) > 100);
    coir_body_set_friction(floor, 1);
    run_frames(game->director, 60);
    coir_body_add_shape(crate, &(coir_collider){.size = {8, 8}});
    run_frames(game->director, 60);
    assert_trail("crate+floor");
}

static void the_layer_and_the_director_hear_each_contact_once_after_the_nodes(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), crate = add_crate(space, 0, 17);
    add_ground(space);
    coir_director_on(game->director, COIR_EVENT_CONTACT_BEGIN, note_and_handle, WORD("director"));
    coir_node_on(space, COIR_EVENT_CONTACT_BEGIN, note_and_handle, WORD("layer"));
    coir_node_on(crate, COIR_EVENT_CONTACT_BEGIN, note_and_handle, WORD("second"));
    coir_node_listen(crate,
                     &(coir_listener_desc){COIR_EVENT_CONTACT_BEGIN, note_and_handle, WORD("first"), .priority = -1});
    run_frames(game->director, 30);
    assert_trail("first second layer director");
}

static void a_sensor_reports_every_kind_and_stops_none(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), gate = listening(add_solid(space, COIR_BODY_SENSOR, 0, 0, 32, 32), "gate");
    for (coir_body_kind kind = COIR_BODY_STATIC; kind <= COIR_BODY_SENSOR; kind++) {
        coir_node visitor = named(add_solid(space, kind, 200, 0, 8, 8), "it");
        run_frames(game->director, 60);
        coir_node_set_position(visitor, (coir_vec2){10, 0});
        run_frames(game->director, 60);
        assert_trail("gate+it");
        assert_near(last.impulse, 0, 0);
        assert_near(last.normal.x, -1, 1e-5);
        assert_vec2(coir_node_position(visitor), 10, 0);
        coir_node_set_position(visitor, (coir_vec2){-200, 100 * (float)kind});
        run_frames(game->director, 2);
        assert_trail("gate-it");
    }
    assert_vec2(coir_node_position(gate), 0, 0);
}

static void the_end_comes_at_once_when_a_body_goes(void **state)
{
    fixture *game = *state;
    for (int way = 0; way < 4; way++) {
        coir_node space = add_space(game, -980), group = coir_node_create(space);
        listening(add_ground(space), "a");
        coir_node crate = listening(add_crate(group, 0, 17), "b");
        run_frames(game->director, 60);
        assert_trail("a+b b+a");
        assert_true(way == 0   ? coir_node_destroy(group)
                    : way == 1 ? coir_node_detach(group)
                    : way == 2 ? coir_body_remove(crate)
                               : coir_node_destroy(space));
        assert_trail("a-b b-a");
        run_frames(game->director, 5);
        assert_trail("");
    }
}

static bool destroy_node(void *node, const coir_event *event)
{
    (void)event;
    return coir_node_destroy(*(coir_node *)node);
}

static void a_begin_may_destroy_either_node_or_the_layer(void **state)
{
    fixture *game = *state;
    for (int victim = 0; victim < 3; victim++) {
        coir_node space = add_space(game, -980);
        coir_node nodes[] = {listening(add_ground(space), "a"), space, space};
        nodes[1] = listening(add_crate(space, 0, 17), "b");
        coir_node_listen(nodes[0],
                         &(coir_listener_desc){COIR_EVENT_CONTACT_BEGIN, destroy_node, &nodes[victim], .priority = -1});
        run_frames(game->director, 10);
        assert_trail("a+b b+a a-b b-a");
        assert_false(coir_node_alive(nodes[victim]));
    }
}

static void a_bullet_that_destroys_itself_hits_only_one_of_two(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, 0), bullet = named(add_solid(space, COIR_BODY_SENSOR, 0, 0, 80, 8), "bullet");
    listening(add_crate(space, -30, 0), "enemy");
    listening(add_crate(space, 30, 0), "enemy");
    coir_node_on(bullet, COIR_EVENT_CONTACT_BEGIN, destroy_node, &bullet);
    run_frames(game->director, 5);
    assert_trail("enemy+bullet enemy-bullet");
}

static bool destroy_director(void *user, const coir_event *event)
{
    (void)event;
    fixture *game = user;
    coir_director_destroy(game->director);
    game->director = NULL;
    return true;
}

static void a_begin_may_destroy_the_director(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980);
    add_ground(space);
    add_crate(space, 0, 16);
    add_crate(space, 100, 16);
    coir_node_on(space, COIR_EVENT_CONTACT_BEGIN, destroy_director, game);
    assert_false(coir_director_advance(game->director, 0.1));
}

/* ---- The filter ---- */

static bool refuse_ghosts(void *user, const coir_contact_event *contact)
{
    (void)user;
    note("asked");
    last = *contact;
    return coir_node_name(contact->self)[0] != 'g' && coir_node_name(contact->other)[0] != 'g';
}

static void a_refused_contact_passes_through_with_no_events(void **state)
{
    fixture *game = *state;
    coir_node space = add_space(game, -980), ghost = listening(add_crate(space, 0, 40), "ghost");
    named(add_ground(space), "floor");
    assert_true(coir_physics_set_filter(space, refuse_ghosts, WORD("freed"), note_call));
    run_frames(game->director, 60);
    assert_trail("asked");
    assert_near(last.normal.y, last.self.id == ghost.id ? 1 : -1, 1e-5);
    assert_true(y_of(ghost) < -300);

    listening(add_crate(space, 0, 40), "crate");
    run_frames(game->director, 60);
    assert_trail("asked crate+floor");
    assert_true(coir_physics_set_filter(space, NULL, NULL, NULL));
    assert_trail("freed");
    coir_node_destroy(space);
    assert_trail("crate-floor");
}

static struct {
    fixture *game;
    coir_node space, ground, crate, made;
    int deed;
} scene;

static bool meddle(void *user, const coir_contact_event *contact)
{
    (void)user, (void)contact;
    assert_node(body_at(scene.space, 500, -5), scene.ground);
    switch (scene.deed) {
    case 0:
        return coir_node_destroy(scene.crate);
    case 1:
        return coir_node_destroy(scene.ground);
    case 2:
        return coir_node_destroy(scene.space);
    case 3:
        scene.made = add_crate(scene.space, 300, 300);
        return coir_node_set_position(scene.crate, (coir_vec2){-300, 300}) &&
               coir_body_set_velocity(scene.crate, (coir_vec2){0, 0});
    case 4:
        return coir_body_apply_impulse(scene.crate, (coir_vec2){0, 200});
    default:
        return destroy_director(scene.game, NULL);
    }
}

static void a_filter_may_make_any_call(void **state)
{
    scene.game = *state;
    for (scene.deed = 0; scene.deed < 6; scene.deed++) {
        scene.space = add_space(scene.game, 0);
        scene.ground = add_ground(scene.space);
        scene.crate = add_crate(scene.space, 0, 30);
        coir_body_set_velocity(scene.crate, (coir_vec2){0, -600});
        coir_physics_set_filter(scene.space, meddle, NULL, NULL);
        assert_int_equal(coir_director_advance(scene.game->director, 0.1), scene.deed < 5);
        if (scene.deed == 1) {
            assert_near(coir_body_velocity(scene.crate).y, -600, 0);
        } else if (scene.deed == 3) {
            assert_node(body_at(scene.space, -300, 300), scene.crate);
            assert_node(body_at(scene.space, 300, 300), scene.made);
        } else if (scene.deed == 4) {
            assert_near(coir_body_velocity(scene.crate).y, 200, 0.1);
        } else {
            assert_false(coir_node_alive(scene.crate));
        }
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(a_begin_has_the_point_the_normal_and_the_impulse),
        game_test(two_bodies_have_one_contact_through_seams_sleep_and_changes),
        game_test(the_layer_and_the_director_hear_each_contact_once_after_the_nodes),
        game_test(a_sensor_reports_every_kind_and_stops_none),
        game_test(the_end_comes_at_once_when_a_body_goes),
        game_test(a_begin_may_destroy_either_node_or_the_layer),
        game_test(a_bullet_that_destroys_itself_hits_only_one_of_two),
        game_test(a_begin_may_destroy_the_director),
        game_test(a_refused_contact_passes_through_with_no_events),
        game_test(a_filter_may_make_any_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
