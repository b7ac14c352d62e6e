/* Joints in the solver: building them, and breaking them. */
#include "modules/physics/internal.h"

/* The most that a drag accelerates its body: about a hundred times the usual gravity. */
#define DRAG_ACCELERATION 1e5F

/* In degrees or points a second. The solver would put a slower motor's body to sleep. */
#define SLOW_MOTOR 3.0F

static bool is_dynamic(const coir_body *body)
{
    return body && coir_body_acts_as(body) == COIR_BODY_DYNAMIC;
}

/* The mass that its spring swings, or for a weld the inertia. */
static float sprung_mass(const coir_joint_record *joint)
{
    float inverse = 0;
    for (int side = 0; side < 2; side++) {
        const coir_body *body = joint->bodies[side];
        if (is_dynamic(body)) {
            float own = joint->kind == COIR_JOINT_WELD ? body->inertia : body->mass;
            inverse += own > 0 ? 1 / own : 0;
        }
    }
    return inverse > 0 ? 1 / inverse : 0;
}

static void configure(coir_joint_record *joint)
{
    /* A spring far slower than this would overflow the solver's softness. */
    float mass = sprung_mass(joint), pulse = joint->hertz > 0 ? 6.2831853F * fmaxf(joint->hertz, 0.001F) : 0;
    coir_solver_joint_settings settings = {
        .low = fmaxf(joint->low, -10 * COIR_PHYSICS_REACH),
        .high = fminf(joint->high, 10 * COIR_PHYSICS_REACH),
        .speed = joint->speed,
        .strength = joint->kind == COIR_JOINT_DRAG ? mass * DRAG_ACCELERATION : fminf(joint->strength, COIR_MAX_FORCE),
        .stiffness = mass * pulse * pulse,
        .damping = 2 * mass * joint->damping * pulse,
        .length = joint->length,
        .target = joint->target,
        .limited = isfinite(joint->low) || isfinite(joint->high),
    };
    coir_solver_set_joint(joint->built, &settings);
    joint->changed = false;
}

static void build(coir_joint_record *joint)
{
    coir_solver_joint_desc desc = {joint->kind, .axis = coir_joint_axis(joint), .reference = joint->reference,
                                   .collide = joint->collide};
    const coir_world *world = joint->bodies[0]->world;
    for (int side = 0; side < 2; side++) {
        const coir_body *body = joint->bodies[side];
        desc.bodies[side] = body ? body->parts[0].built : NULL;
        desc.anchors[side] = body ? coir_transform_vector(&body->stretch, joint->anchors[side]) : joint->anchors[side];
        if ((body && (!desc.bodies[side] || body->world != world)) ||
            !coir_vec2_within(desc.anchors[side], 2 * COIR_PHYSICS_REACH)) {
            return;
        }
    }
    if (is_dynamic(joint->bodies[0]) || is_dynamic(joint->bodies[1])) {
        joint->built = coir_solver_add_joint(world->solver, &desc);
        joint->changed = true;
    }
}

void coir_joints_build(coir_body *body)
{
    for (uint32_t i = body->first_joint; i; i = coir_joint_next(body, i)) {
        coir_joint_record *joint = &body->physics->joints[i];
        if (!joint->built) {
            build(joint);
        }
        if (joint->built && joint->changed) {
            configure(joint);
        }
    }
}

void coir_joint_unbuild(coir_joint_record *joint)
{
    if (joint->built) {
        coir_solver_remove_joint(joint->bodies[0]->world->solver, joint->built);
        joint->built = NULL;
    }
}

void coir_joints_unwind(coir_body *body, float degrees)
{
    for (uint32_t i = body->first_joint; i; i = coir_joint_next(body, i)) {
        coir_joint_record *joint = &body->physics->joints[i];
        joint->reference += joint->bodies[0] == body ? -degrees : degrees;
        if (joint->kind == COIR_JOINT_HINGE || joint->kind == COIR_JOINT_SLIDER || joint->kind == COIR_JOINT_WELD) {
            coir_joint_unbuild(joint);
            coir_body_mark(body, COIR_CHANGED_JOINTS);
        }
    }
}

static bool is_overloaded(const coir_joint_record *joint, float dt)
{
    float force = 0, torque = 0;
    if (isfinite(joint->breaking_force) || isfinite(joint->breaking_torque)) {
        coir_solver_joint_load(joint->built, dt, &force, &torque);
    }
    return force > joint->breaking_force || torque > joint->breaking_torque;
}

/* All are broken before any listener runs, since a listener's change could build one again, and that forgets its load. */
void coir_joints_check(coir_world *world)
{
    coir_physics *physics = world->physics;
    for (uint32_t i = 1; i < physics->joint_pool.end; i++) {
        const coir_joint_record *joint = &physics->joints[i];
        if (!coir_pool_alive(&physics->joint_pool, i) || !joint->built || joint->bodies[0]->world != world) {
            continue;
        }
        if (is_overloaded(joint, world->dt) && coir_events_reserve(physics, COIR_EVENT_JOINT_BROKEN)) {
            coir_node body = joint->bodies[0]->node, other = joint->bodies[1] ? joint->bodies[1]->node : (coir_node){0};
            coir_event event = {COIR_EVENT_JOINT_BROKEN,
                                .joint = {{coir_pool_handle(&physics->joint_pool, i)}, body, other}};
            coir_joint_free(physics, i);
            coir_events_queue(world, &event, body, other);
        } else if (joint->strength > 0 && joint->speed != 0 && fabsf(joint->speed) < SLOW_MOTOR) {
            coir_body_wake(joint->bodies[!is_dynamic(joint->bodies[0])], COIR_CHANGED_MOTION);
        }
    }
    coir_events_deliver(physics);
}
