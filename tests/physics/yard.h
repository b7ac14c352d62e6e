/* 300 bodies with joints and a character, for the tests that physics is exact. It uses actions, timers, a filter and queries,
 * and hashes every event and the state at every step. */
#pragma once

#include <coir/coir.h>

#include <string.h>

enum {
    YARD_BODIES = 300,
    YARD_STEPS = 1500,
    YARD_LINKS = 12,
};

static struct {
    coir_node space, hero, bodies[YARD_BODIES];
    coir_vec2 hero_velocity;
    coir_random random;
    uint64_t hash;
    int steps, begins, ends, broken, refused, renewed, landings;
} yard;

static void yard_hash(float value)
{
    uint32_t bits;
    value += 0.0F; /* platforms differ on the sign of a zero */
    memcpy(&bits, &value, sizeof bits);
    yard.hash = (yard.hash ^ bits) * 0x100000001b3;
    yard.hash ^= yard.hash >> 29;
}

static void yard_hash_point(coir_vec2 point)
{
    yard_hash(point.x);
    yard_hash(point.y);
}

/* A node's z tells it from the others, in a way that its handle would not in a second run. */
static bool yard_note_contact(void *user, const coir_event *event)
{
    (void)user;
    *(event->type == COIR_EVENT_CONTACT_BEGIN ? &yard.begins : &yard.ends) += 1;
    yard_hash((float)yard.begins);
    yard_hash_point((coir_vec2){(float)coir_node_z(event->contact.self), (float)coir_node_z(event->contact.other)});
    yard_hash_point(event->contact.point);
    yard_hash_point(event->contact.normal);
    yard_hash(event->contact.impulse);
    return false;
}

static bool yard_note_break(void *user, const coir_event *event)
{
    (void)user;
    yard.broken++;
    yard_hash((float)coir_node_z(event->joint.body));
    return false;
}

static bool yard_filter(void *user, const coir_contact_event *contact)
{
    (void)user;
    int self = coir_node_z(contact->self), other = coir_node_z(contact->other);
    bool refused = self > 0 && other > 0 && (self + other) % 17 == 0;
    yard.refused += refused;
    return !refused;
}

static coir_node yard_add(coir_node parent, coir_body_kind kind, float x, float y, coir_collider shape)
{
    coir_node node = coir_node_create(parent);
    coir_node_set_position(node, (coir_vec2){x, y});
    coir_body_add(node, &(coir_body_desc){.kind = kind, .shapes = &shape, .bounce = kind == COIR_BODY_DYNAMIC ? 0.2F : 0});
    return node;
}

static void yard_drop(int index, float x, float y)
{
    static const coir_vec2 arrow[] = {{-10, -8}, {0, -2}, {10, -8}, {0, 10}};
    static const coir_collider shapes[] = {
        {.size = {18, 14}},
        {COIR_COLLIDER_CIRCLE, .radius = 9},
        {COIR_COLLIDER_CAPSULE, .size = {22, 10}},
        {COIR_COLLIDER_POLYGON, .points = arrow, .count = 4},
    };
    yard.bodies[index] = yard_add(yard.space, COIR_BODY_DYNAMIC, x, y, shapes[index % 4]);
    coir_node_set_z(yard.bodies[index], index + 1);
}

/* These two timers are out of step with each other, with the steps and with every frame rate. */
static void yard_renew(void *user, float dt)
{
    (void)user, (void)dt;
    int index = 3 * YARD_LINKS + yard.renewed++ * 37 % (YARD_BODIES - 3 * YARD_LINKS);
    coir_node_destroy(yard.bodies[index]);
    yard_drop(index, coir_random_float(&yard.random, -1100, 1100), 400);
}

static void yard_kick(void *user, float dt)
{
    (void)user, (void)dt;
    coir_hit hit;
    float x = coir_random_float(&yard.random, -1100, 1100);
    if (coir_physics_cast_ray(yard.space, (coir_vec2){x, 500}, (coir_vec2){x, -50}, NULL, &hit, 1) > 0 &&
        coir_node_z(hit.node) > 0) {
        coir_node_set_position(hit.node, coir_vec2_add(coir_node_position(hit.node), (coir_vec2){0, 60}));
        coir_body_apply_impulse_at(hit.node, (coir_vec2){20, 90}, hit.point);
    }
}

static void yard_step(void *user, float dt)
{
    (void)user;
    bool lands = coir_character_on_floor(yard.hero);
    coir_vec2 velocity = {yard.steps / 300 % 2 ? -150 : 150,
                          lands && yard.steps % 50 == 0 ? 420 : yard.hero_velocity.y - 980 * dt};
    yard.hero_velocity = coir_character_move(yard.hero, velocity);
    yard.landings += !lands && coir_character_on_floor(yard.hero);
    yard_hash_point(coir_node_position(yard.hero));
    for (int i = 0; i < YARD_BODIES; i++) {
        yard_hash_point(coir_node_position(yard.bodies[i]));
        yard_hash_point(coir_body_velocity(yard.bodies[i]));
        yard_hash(coir_node_rotation(yard.bodies[i]));
    }
    yard.steps++;
}

/* Three chains, which have every kind of joint between them. */
static void yard_join(void)
{
    for (int i = 0; i < 3 * YARD_LINKS; i++) {
        int link = i % YARD_LINKS, chain = i / YARD_LINKS;
        coir_joint_kind kind = link == 0 ? COIR_JOINT_HINGE : (coir_joint_kind)(i % COIR_JOINT_DRAG);
        yard_drop(i, (float)(700 * chain - 800 + 26 * link), 380);
        coir_joint_desc desc = {kind, yard.bodies[i], link > 0 ? yard.bodies[i - 1] : (coir_node){0}, .anchor = {-10, 0}};
        coir_joint joint = coir_joint_create(&desc);
        if (kind == COIR_JOINT_SLIDER || kind == COIR_JOINT_WHEEL) {
            coir_joint_set_limits(joint, -10, 10);
            coir_joint_set_motor(joint, 90, 300);
        }
        coir_joint_set_breaking(joint, link == 4 ? 3000 : 1e6F, 1e9F);
    }
    coir_joint drag = coir_joint_create(&(coir_joint_desc){.kind = COIR_JOINT_DRAG, .body = yard.bodies[YARD_LINKS - 1]});
    coir_joint_set_target(drag, (coir_vec2){-600, 300});
}

static void yard_add_machines(void)
{
    coir_node lift = yard_add(yard.space, COIR_BODY_KINEMATIC, 300, 60, (coir_collider){.size = {160, 12}});
    coir_action action = coir_action_create(lift);
    coir_action_begin(action);
    coir_action_move_by(action, 1.37, (coir_vec2){200, 90}, COIR_EASE_IN_OUT_SINE);
    coir_action_wait(action, 0.21);
    coir_action_move_to(action, 0.93, (coir_vec2){300, 60}, COIR_EASE_LINEAR);
    coir_action_end(action);
    coir_action_repeat(action, COIR_FOREVER);

    coir_node hub = coir_node_create(yard.space);
    coir_node_set_position(hub, (coir_vec2){-400, 130});
    coir_node_set_scale(hub, (coir_vec2){-1.5F, 1.5F});
    coir_node paddle = yard_add(hub, COIR_BODY_STATIC, 30, 0, (coir_collider){.size = {80, 8}});
    yard_add(paddle, COIR_BODY_SENSOR, 40, 0, (coir_collider){COIR_COLLIDER_CIRCLE, .radius = 20});
    coir_action_rotate_by(coir_action_create(hub), 30, 3000, COIR_EASE_LINEAR);
}

static void yard_build(coir_node scene)
{
    static const coir_vec2 outline[] = {{-1200, 900}, {-1200, 40}, {-700, 0}, {0, 30}, {600, 0}, {1200, 50}, {1200, 900}};
    memset(&yard, 0, sizeof yard);
    coir_random_seed(&yard.random, 17);
    yard.space = coir_physics_create(scene, &(coir_physics_desc){.gravity = {0, -980}});
    yard_add(yard.space, COIR_BODY_STATIC, 0, 0, (coir_collider){COIR_COLLIDER_LOOP, .points = outline, .count = 7});
    yard_join();
    for (int i = 3 * YARD_LINKS; i < YARD_BODIES; i++) {
        int row = i / 80;
        yard_drop(i, (float)(i % 80 * 28 - 1100), (float)(220 + 30 * row));
    }
    yard_add_machines();

    yard.hero = coir_rect_create(yard.space, (coir_vec2){16, 32}, (coir_color){255, 255, 255, 255});
    coir_node_set_position(yard.hero, (coir_vec2){-100, 100});
    coir_character_add(yard.hero, NULL);

    coir_physics_each_step(yard.space, yard_step, NULL);
    coir_physics_set_filter(yard.space, yard_filter, NULL, NULL);
    coir_every(coir_node_scope(yard.space), 0.113, yard_renew, NULL);
    coir_every(coir_node_scope(yard.space), 0.031, yard_kick, NULL);
    coir_node_on(yard.space, COIR_EVENT_CONTACT_BEGIN, yard_note_contact, NULL);
    coir_node_on(yard.space, COIR_EVENT_CONTACT_END, yard_note_contact, NULL);
    coir_node_on(yard.space, COIR_EVENT_JOINT_BROKEN, yard_note_break, NULL);
}
