/* Random calls with random and extreme values, made between frames and from every kind of callback.
 *
 * The solver's assertions are always on, and one that fails is logged. */
#include "rig.h"

#include <stdlib.h>
#include <string.h>

enum {
    NODES = 24,
    JOINTS = 16,
    MAX_OPEN = 1024,
};

static struct {
    uint64_t dice;
    coir_node scene, spaces[2], nodes[NODES];
    coir_joint joints[JOINTS];
    int calls_left;    /* in this frame */
    uint32_t wildness; /* one number in this many is extreme */

    uint64_t open[MAX_OPEN][2]; /* the contacts that have begun */
    int open_count;
    long begins, filtered, assertions;
} world;

static uint32_t pick(uint32_t sides)
{
    return roll(&world.dice, sides);
}

static float number(float low, float high)
{
    static const float extremes[] = {0,    1e-30F, 1e-6F, 0.01F, 0.13F, 0.25F,    999,
                                     2e5F, 9.9e5F, 1e7F,  1e15F, 3e38F, INFINITY, NAN};
    if (pick(world.wildness) > 0) {
        return roll_between(&world.dice, low, high);
    }
    float value = extremes[pick(COUNT(extremes))];
    return pick(3) ? value : -value;
}

static coir_vec2 vector(float low, float high)
{
    float x = number(low, high);
    return (coir_vec2){x, number(low, high)};
}

static coir_node any_node(void)
{
    return world.nodes[pick(NODES)];
}

static coir_node any_space(void)
{
    return world.spaces[pick(8) == 0];
}

static coir_collider any_shape(coir_vec2 points[12])
{
    coir_collider shape = {(coir_collider_kind)pick(6), .points = points};
    shape.count = 2 + (int)pick(11);
    for (int i = 0; i < shape.count; i++) {
        points[i] = coir_vec2_rotate((coir_vec2){number(10, 50), 0}, 360 * (float)i / (float)shape.count);
    }
    shape.size = vector(4, 80);
    shape.radius = number(2, 40);
    shape.rotation = number(0, 360);
    shape.offset = vector(-10, 10);
    shape.one_way = pick(8) == 0;
    return shape;
}

static void add_body(coir_node node)
{
    coir_vec2 points[12];
    coir_collider shape = any_shape(points);
    coir_body_desc desc = {pick(2) ? COIR_BODY_DYNAMIC : (coir_body_kind)pick(4), .shapes = &shape};
    desc.density = number(0.5F, 4);
    desc.bullet = pick(4) == 0;
    desc.fixed_rotation = pick(6) == 0;
    coir_body_add(node, &desc);
}

static void meddle(void);

static void meddle_in_step(void *user, float dt)
{
    (void)user, (void)dt;
    meddle();
}

static void meddle_in_cleanup(void *user)
{
    (void)user;
    meddle();
}

static void meddle_in_hook(void *user, coir_node node)
{
    (void)user, (void)node;
    meddle();
}

static bool meddle_in_event(void *user, const coir_event *event)
{
    (void)user, (void)event;
    meddle();
    return false;
}

static bool meddle_in_filter(void *user, const coir_contact_event *contact)
{
    (void)user, (void)contact;
    world.filtered++;
    meddle();
    return pick(5) > 0;
}

static void renew_space(coir_node *space)
{
    coir_node_destroy(*space);
    coir_node made = coir_physics_create(world.scene, &(coir_physics_desc){.gravity = {0, -500}});
    coir_vec2 room[] = {{-150, -150}, {150, -150}, {150, 150}, {-150, 150}};
    coir_body_add(coir_node_create(made),
                  &(coir_body_desc){.shapes = &(coir_collider){COIR_COLLIDER_LOOP, .points = room, .count = 4}});
    coir_physics_set_filter(made, meddle_in_filter, NULL, NULL);
    coir_physics_each_step(made, meddle_in_step, NULL);
    *space = made;
}

static void renew_node(coir_node *slot)
{
    coir_node_destroy(*slot);
    coir_node node = *slot = coir_node_create(pick(5) ? any_space() : any_node());
    coir_node_set_position(node, vector(-120, 120));
    add_body(node);
    coir_node_on(node, COIR_EVENT_CONTACT_BEGIN + pick(3), meddle_in_event, NULL);
    if (pick(6) == 0) {
        coir_node_set_hooks(node, NULL, meddle_in_hook);
    }
}

static void change_tree(coir_node node, coir_vec2 place, float value)
{
    switch (pick(12)) {
    case 0:
        coir_node_set_parent(node, pick(2) ? any_space() : any_node());
        break;
    case 1:
        (pick(2) ? coir_node_detach : coir_body_remove)(node);
        break;
    case 2:
        coir_node_set_paused(node, pick(3) == 0);
        break;
    case 3:
        coir_node_set_scale(node, vector(-2, 2));
        break;
    case 4:
        coir_node_set_skew(node, vector(-30, 30));
        break;
    case 5:
        coir_action_move_to(coir_action_create(node), 0.2, place, COIR_EASE_LINEAR);
        break;
    case 6:
        coir_action_rotate_by(coir_action_create(node), 0.2, value, COIR_EASE_LINEAR);
        break;
    case 7:
        coir_node_set_rotation(node, value);
        break;
    case 8:
        coir_physics_update_start(node, &(coir_update_desc){meddle_in_step, .cleanup = meddle_in_cleanup});
        break;
    case 9:
        add_body(node);
        break;
    case 10:
        coir_node_set_size(node, vector(4, 40));
        coir_body_remove(node);
        coir_character_add(node, NULL);
        break;
    default:
        coir_node_set_position(node, place);
    }
}

static void change_body(coir_node node, coir_vec2 place, float value)
{
    coir_vec2 points[12];
    coir_collider shape = any_shape(points);
    switch (pick(12)) {
    case 0:
        coir_body_add_shape(node, &shape);
        break;
    case 1:
        coir_body_set_kind(node, (coir_body_kind)pick(4));
        break;
    case 2:
        coir_body_set_friction(node, number(0, 2));
        coir_body_set_bounce(node, number(0, 1));
        break;
    case 3:
        coir_body_set_damping(node, number(0, 2), value);
        coir_body_set_gravity_scale(node, number(-2, 2));
        break;
    case 4:
        coir_body_set_fixed_rotation(node, pick(2));
        break;
    case 5:
        coir_body_set_categories(node, 1 + pick(3), ~3U);
        break;
    case 6:
        coir_body_set_sleeping(node, pick(2));
        break;
    case 7:
        coir_body_apply_impulse_at(node, vector(-500, 500), place);
        break;
    case 8:
        coir_body_apply_force_at(node, vector(-5000, 5000), place);
        coir_body_apply_torque(node, value);
        break;
    case 9:
        coir_body_set_angular_velocity(node, value);
        break;
    default:
        coir_body_set_velocity(node, vector(-3000, 3000));
    }
}

static void change_joint(coir_node node, coir_vec2 place, float value)
{
    coir_joint *joint = &world.joints[pick(JOINTS)];
    if (!coir_joint_alive(*joint) || pick(8) == 0) {
        coir_joint_destroy(*joint);
        coir_joint_desc desc = {(coir_joint_kind)pick(7), node, .other_anchor = place};
        desc.other = pick(4) ? any_node() : desc.other;
        desc.anchor = vector(-20, 20);
        desc.axis = vector(-1, 1);
        desc.collide = pick(2);
        *joint = coir_joint_create(&desc);
        return;
    }
    coir_joint_set_limits(*joint, place.x, place.y);
    coir_joint_set_motor(*joint, value, number(0, 1e5F));
    coir_joint_set_spring(*joint, number(0, 10), 0.5F);
    coir_joint_set_length(*joint, number(0, 100));
    coir_joint_set_target(*joint, place);
    coir_joint_set_breaking(*joint, number(0, 1e5F), INFINITY);
    assert_false(isnan(coir_joint_force(*joint)) || isnan(coir_joint_position(*joint)));
}

static void query(coir_node space, coir_vec2 place)
{
    coir_vec2 points[12], to = vector(-150, 150);
    coir_collider shape = any_shape(points);
    coir_hit hits[3];
    coir_node nodes[3];
    int count = pick(2) ? coir_physics_cast_ray(space, place, to, NULL, hits, 3)
                        : coir_physics_cast_shape(space, &shape, place, to, NULL, hits, 3);
    for (int i = 0; i < count; i++) {
        assert_true(coir_body_exists(hits[i].node));
        assert_near(hits[i].fraction, 0.5, 0.5);
    }
    for (int i = coir_physics_query_shape(space, &shape, place, NULL, nodes, 3); i-- > 0;) {
        assert_true(coir_body_exists(nodes[i]));
    }
}

static void meddle(void)
{
    if (world.calls_left <= 0) {
        return;
    }
    world.calls_left--;
    coir_node *slot = &world.nodes[pick(NODES)];
    coir_character_move(any_node(), vector(-600, 600));
    coir_vec2 place = vector(-120, 120);
    float value = number(-400, 400);
    uint32_t choice = pick(400);
    if (choice == 0 || !coir_node_alive(world.spaces[0])) {
        renew_space(&world.spaces[choice == 0 && pick(2)]);
    } else if (choice < 40 || !coir_node_alive(*slot)) {
        renew_node(slot);
    } else if (choice < 44) {
        coir_physics_set_gravity(any_space(), vector(-500, 500));
        coir_physics_set_filter(any_space(), meddle_in_filter, NULL, meddle_in_cleanup);
    } else if (choice < 100) {
        query(any_space(), place);
    } else {
        (choice < 200 ? change_tree : choice < 300 ? change_body : change_joint)(*slot, place, value);
    }
}

/* ---- What must hold ---- */

static bool check_contact(void *user, const coir_event *event)
{
    (void)user;
    uint64_t pair[2] = {event->contact.self.id, event->contact.other.id};
    int i = 0;
    while (i < world.open_count && memcmp(world.open[i], pair, sizeof pair) != 0) {
        i++;
    }
    assert_true(coir_node_alive(event->contact.self) && coir_node_alive(event->contact.other));
    assert_true(isfinite(event->contact.point.x + event->contact.normal.x + event->contact.impulse));
    if (event->type == COIR_EVENT_CONTACT_BEGIN) {
        assert_true(i == world.open_count && i < MAX_OPEN);
        memcpy(world.open[world.open_count++], pair, sizeof pair);
        world.begins++;
    } else {
        assert_true(i < world.open_count);
        memmove(world.open[i], world.open[--world.open_count], sizeof pair);
    }
    return false;
}

static void watch_log(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)level, (void)code;
    if (strstr(message, "solver failed")) {
        print_error("%s\n", message);
        world.assertions++;
    }
}

static void play(uint64_t seed)
{
    void *opened = NULL;
    game_set_up(&opened);
    fixture *game = opened;
    world.dice = seed;
    world.wildness = seed % 2 ? 15 : 200;
    world.scene = game->scene;
    coir_director_on(game->director, COIR_EVENT_CONTACT_BEGIN, check_contact, NULL);
    coir_director_on(game->director, COIR_EVENT_CONTACT_END, check_contact, NULL);
    renew_space(&world.spaces[0]);
    renew_space(&world.spaces[1]);

    for (int frame = 0; frame < 150; frame++) {
        world.calls_left = 16;
        for (uint32_t i = pick(6); i > 0; i--) {
            meddle();
        }
        assert_true(coir_director_advance(game->director, roll_between(&world.dice, 0, 0.04F)));
        for (int i = 0; i < NODES; i++) {
            coir_node node = world.nodes[i];
            assert_true(isfinite(x_of(node)) && isfinite(y_of(node)) && isfinite(coir_node_rotation(node)));
            assert_true(isfinite(coir_body_velocity(node).x) && isfinite(coir_body_angular_velocity(node)));
        }
    }
    world.calls_left = 16;
    assert_int_equal(game_tear_down(&opened), 0);
    assert_int_equal(world.open_count, 0);
    if (world.assertions > 0) {
        fail_msg("with the seed %d", (int)seed);
    }
}

static void no_call_reaches_an_assertion_and_every_begin_gets_one_end(void **state)
{
    (void)state;
    const char *more = getenv("COIR_TEST_SEEDS");
    coir_log_set_hook(watch_log, NULL);
    for (long seed = 1; seed <= (more ? strtol(more, NULL, 10) : 40); seed++) {
        play((uint64_t)seed);
    }
    assert_true(world.begins > 2000 && world.filtered > 2000);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_call_reaches_an_assertion_and_every_begin_gets_one_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
