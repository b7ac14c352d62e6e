/* The module's life, its place in a frame, and its part of a replay's check. */
#include "base/hash.h"
#include "base/memory.h"
#include "event/input.h"
#include "modules/physics/internal.h"
#include "scene/hold.h"

#include <limits.h>

static bool is_running(const coir_world *world)
{
    return !coir_hold_applies(world->physics->stage, coir_node_index(world->node));
}

static bool before_update(void *user, const coir_event *event)
{
    (void)event;
    const coir_physics *physics = user;
    for (coir_world *world = physics->first_world; world; world = world->next) {
        if (is_running(world)) {
            coir_world_restore(world);
        }
    }
    return false;
}

static bool before_draw(void *user, const coir_event *event)
{
    (void)event;
    const coir_physics *physics = user;
    for (coir_world *world = physics->first_world; world; world = world->next) {
        coir_world_show(world);
    }
    return false;
}

static bool listen_first(coir_physics *physics, coir_event_type type, coir_event_fn *fn, coir_listener *listener)
{
    *listener = coir_listeners_add(&physics->module.context->input->listeners, (coir_node){0},
                                   &(coir_listener_desc){.type = type, .fn = fn, .user = physics, .priority = INT_MIN});
    return listener->id != 0;
}

static bool open_module(coir_module *module)
{
    coir_physics *physics = (coir_physics *)module;
    physics->stage = module->context->stage;
    physics->free_pairs.end = 1;
    coir_listener update = {0}, draw = {0};
    if (!COIR_RESERVE(physics->tracks, physics->track_capacity, 1) ||
        !coir_pool_open(&physics->joint_pool, COIR_OWNER_JOINTS) ||
        !listen_first(physics, COIR_EVENT_BEFORE_UPDATE, before_update, &update)) {
        return false;
    }
    if (!listen_first(physics, COIR_EVENT_BEFORE_DRAW, before_draw, &draw)) {
        coir_listener_cancel(update);
        return false;
    }
    physics->tracks[physics->track_count++] = (coir_track){0};
    coir_tracker_open(physics);
    return true;
}

static void close_module(coir_module *module)
{
    coir_physics *physics = (coir_physics *)module;
    coir_pool_close(&physics->joint_pool);
    coir_free(physics->tracks);
    coir_free(physics->edited);
    coir_free(physics->scratch);
    coir_free(physics->query_pieces.items);
    coir_free(physics->pairs);
    coir_free(physics->joints);
    coir_free(physics->deliveries);
}

/* Its node's hash has its place. */
static uint64_t hash_body(uint64_t hash, const coir_body *body)
{
    hash = coir_hash_add(hash, body->shape_hash + (body->driver && body->driver->hash ? body->driver->hash(body) : 0));
    unsigned flags = (unsigned)body->kind << 5 | (unsigned)body->asleep << 4 | (unsigned)body->fixed_rotation << 3 |
                     (unsigned)body->never_sleeps << 2 | (unsigned)body->bullet << 1 | (unsigned)body->one_way;
    return COIR_HASH(hash, flags, body->velocity.x, body->velocity.y, body->spin, body->force.x, body->force.y,
                     body->torque, body->density, body->friction, body->bounce, body->damping, body->angular_damping,
                     body->gravity_scale, body->category, body->mask);
}

static uint64_t hash_joint(uint64_t hash, const coir_joint_record *joint)
{
    return COIR_HASH(hash, joint->kind, joint->anchors[0].x, joint->anchors[0].y, joint->anchors[1].x, joint->anchors[1].y,
                     joint->axis.x, joint->axis.y, joint->low, joint->high, joint->speed, joint->strength, joint->hertz,
                     joint->damping, joint->length, joint->breaking_force, joint->breaking_torque, joint->target.x,
                     joint->target.y, joint->collide);
}

static uint64_t hash_module(const coir_module *module)
{
    const coir_physics *physics = (const coir_physics *)module;
    uint64_t hash = 0;
    for (const coir_world *world = physics->first_world; world; world = world->next) {
        hash = COIR_HASH(hash, world->gravity.x, world->gravity.y, world->dt, world->iterations, world->filter != NULL);
        for (const coir_body *body = world->first_body; body; body = body->next) {
            hash = hash_body(hash, body);
            for (uint32_t i = body->first_joint; i; i = coir_joint_next(body, i)) {
                hash = hash_joint(hash, &physics->joints[i]);
            }
        }
    }
    return hash;
}

static const coir_module_type physics_module = {
    .name = "physics", .size = sizeof(coir_physics), .open = open_module, .close = close_module, .hash = hash_module};

coir_physics *coir_physics_attach(coir_stage *stage)
{
    return (coir_physics *)coir_module_attach(stage->context, &physics_module);
}

coir_physics *coir_physics_of(const coir_stage *stage)
{
    return (coir_physics *)coir_module_find(stage->context, &physics_module);
}
