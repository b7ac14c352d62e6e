/* The public calls of joints. */
#include "base/memory.h"
#include "modules/physics/internal.h"

static const char *const kind_names[] = {"hinge", "slider", "distance joint", "spring", "wheel", "weld", "drag"};

#define KIND(name) (1U << COIR_JOINT_##name)
#define ANY_KIND UINT32_MAX

/* Null, with an error, if the joint is stale or is not one of the `kinds` that have a `setting`. */
static coir_joint_record *find(coir_joint joint, unsigned kinds, const char *setting)
{
    coir_pool *pool = coir_pool_require(joint.id, COIR_OWNER_JOINTS, "joint");
    coir_joint_record *record =
        pool ? &COIR_CONTAINER(pool, coir_physics, joint_pool)->joints[coir_handle_index(joint.id)] : NULL;
    if (record && !(kinds & 1U << record->kind)) {
        coir_fail(COIR_ERROR_STATE, "a %s has no %s", kind_names[record->kind], setting);
        return NULL;
    }
    return record;
}

/* From a node's space to the layer's. With no body, it is the layer's own. */
static coir_transform space_of(const coir_body *body)
{
    if (!body) {
        return (coir_transform){.x = {1, 0}, .y = {0, 1}};
    }
    coir_transform pose = coir_body_pose_transform(body->pose);
    return coir_transform_combine(&pose, &body->stretch);
}

coir_vec2 coir_joint_anchor(const coir_joint_record *joint, int side)
{
    coir_transform space = space_of(joint->bodies[side]);
    return side == 1 && joint->kind == COIR_JOINT_DRAG ? joint->target : coir_transform_point(&space, joint->anchors[side]);
}

coir_vec2 coir_joint_axis(const coir_joint_record *joint)
{
    coir_vec2 axis = joint->bodies[1] ? coir_transform_vector(&joint->bodies[1]->stretch, joint->axis) : joint->axis;
    return coir_vec2_within(axis, 1e15F) && !coir_vec2_within(axis, 1e-15F) ? coir_vec2_normalize(axis) : (coir_vec2){1, 0};
}

static float relative_rotation(const coir_joint_record *joint)
{
    return joint->bodies[0]->pose.rotation - (joint->bodies[1] ? joint->bodies[1]->pose.rotation : 0);
}

/* ---- Creating and destroying ---- */

static bool find_bodies(const coir_joint_desc *desc, coir_body *bodies[2])
{
    coir_body *body = bodies[0] = coir_body_find_current(desc->body);
    coir_body *other = bodies[1] = body && desc->other.id ? coir_body_find(desc->other) : NULL;
    if (!body || (desc->other.id && !other)) {
        return false;
    }
    if (other && (other == body || desc->kind == COIR_JOINT_DRAG)) {
        return coir_fail(COIR_ERROR_ARGUMENT,
                         other == body ? "a joint cannot join a body to itself" : "a drag has no `other` body");
    }
    if (!body->world || (other && other->world != body->world)) {
        return coir_fail(COIR_ERROR_STATE, "the joint's bodies are not under one physics layer");
    }
    return body->kind == COIR_BODY_DYNAMIC || (other && other->kind == COIR_BODY_DYNAMIC) ||
           coir_fail(COIR_ERROR_STATE, "a joint needs a dynamic body, or it would move nothing");
}

/* Fixes the second anchor and the axis to the second body, where they are now. */
static bool attach(coir_joint_record *joint, const coir_joint_desc *desc)
{
    coir_vec2 axis = desc->kind == COIR_JOINT_WHEEL ? (coir_vec2){0, 1} : (coir_vec2){1, 0};
    axis = coir_vec2_within(desc->axis, 1e-15F) ? axis : coir_vec2_normalize(desc->axis);
    coir_vec2 anchor = joint->target = coir_joint_anchor(joint, 0);
    coir_transform space = space_of(joint->bodies[1]), turn = {space.x, space.y, {0, 0}};
    bool two_anchors = desc->kind == COIR_JOINT_DISTANCE || desc->kind == COIR_JOINT_SPRING;
    if (!coir_transform_undo(&turn, axis, &joint->axis) ||
        (!two_anchors && !coir_transform_undo(&space, anchor, &joint->anchors[1]))) {
        return coir_fail(COIR_ERROR_STATE, "the other body is scaled to nothing, so the joint has no place on it");
    }
    coir_vec2 other = coir_joint_anchor(joint, 1);
    if (!coir_check_within("the anchor, in the layer,", anchor, COIR_PHYSICS_REACH) ||
        !coir_check_within("the other anchor, in the layer,", other, COIR_PHYSICS_REACH)) {
        return false;
    }
    joint->reference = relative_rotation(joint);
    joint->length = coir_vec2_length(coir_vec2_subtract(anchor, other));
    return true;
}

static coir_joint_record with_defaults(const coir_joint_desc *desc)
{
    static const struct {
        float hertz, damping;
    } springs[] = {[COIR_JOINT_SPRING] = {2, 0.2F}, [COIR_JOINT_WHEEL] = {4, 0.7F}, [COIR_JOINT_DRAG] = {5, 0.7F}};
    return (coir_joint_record){
        .kind = desc->kind,
        .anchors = {desc->anchor, desc->other_anchor},
        .low = -INFINITY,
        .high = INFINITY,
        .hertz = springs[desc->kind].hertz,
        .damping = springs[desc->kind].damping,
        .breaking_force = INFINITY,
        .breaking_torque = INFINITY,
        .collide = desc->collide,
    };
}

coir_joint coir_joint_create(const coir_joint_desc *desc)
{
    COIR_API_CALL;
    if (!coir_check_given("the joint's desc", desc) ||
        !coir_check_enum("kind of joint", (int)desc->kind, COIR_JOINT_DRAG) ||
        !coir_check_within("the anchor", desc->anchor, COIR_PHYSICS_REACH) ||
        !coir_check_within("the other anchor", desc->other_anchor, COIR_PHYSICS_REACH) ||
        !coir_check_within("the axis", desc->axis, 1e15F)) {
        return (coir_joint){0};
    }
    coir_joint_record joint = with_defaults(desc);
    if (!find_bodies(desc, joint.bodies) || !attach(&joint, desc)) {
        return (coir_joint){0};
    }
    coir_physics *physics = joint.bodies[0]->physics;
    bool reserved = COIR_RESERVE(physics->joints, physics->joint_capacity, coir_pool_span(&physics->joint_pool));
    uint32_t index = reserved ? coir_pool_take(&physics->joint_pool, "joints") : 0;
    if (!index) {
        return (coir_joint){0};
    }
    for (int side = 0; side < 2 && joint.bodies[side]; side++) {
        joint.next[side] = joint.bodies[side]->first_joint;
        joint.bodies[side]->first_joint = index;
    }
    physics->joints[index] = joint;
    coir_body_wake(joint.bodies[0], COIR_CHANGED_JOINTS);
    return (coir_joint){coir_pool_handle(&physics->joint_pool, index)};
}

void coir_joint_free(coir_physics *physics, uint32_t index)
{
    coir_joint_record *joint = &physics->joints[index];

    /* The solver would not look for contacts between the two until one had moved. */
    if (joint->built && joint->bodies[1] && !joint->collide) {
        coir_body_wake(joint->bodies[joint->bodies[0]->kind != COIR_BODY_DYNAMIC], COIR_CHANGED_ALL);
    }
    coir_joint_unbuild(joint);
    for (int side = 0; side < 2 && joint->bodies[side]; side++) {
        coir_body *body = joint->bodies[side];
        uint32_t *link = &body->first_joint;
        while (*link != index) {
            coir_joint_record *before = &physics->joints[*link];
            link = &before->next[before->bodies[1] == body];
        }
        *link = joint->next[side];
    }
    coir_pool_end(&physics->joint_pool, index);
    coir_pool_recycle(&physics->joint_pool, index);
}

bool coir_joint_destroy(coir_joint joint)
{
    COIR_API_CALL;
    coir_pool *pool = coir_pool_find(joint.id, COIR_OWNER_JOINTS);
    if (!pool) {
        coir_handle_refuse_quietly(joint.id, "joint");
        return false;
    }
    coir_joint_free(COIR_CONTAINER(pool, coir_physics, joint_pool), coir_handle_index(joint.id));
    return true;
}

bool coir_joint_alive(coir_joint joint)
{
    return coir_pool_find(joint.id, COIR_OWNER_JOINTS) != NULL;
}

/* ---- Reading ---- */

float coir_joint_position(coir_joint joint)
{
    COIR_API_CALL;
    const coir_joint_record *record = find(joint, ANY_KIND, "");
    if (!record) {
        return 0;
    }
    coir_body_find_current(record->bodies[0]->node);
    if (record->kind == COIR_JOINT_HINGE) {
        return relative_rotation(record) - record->reference;
    }
    coir_vec2 apart = coir_vec2_subtract(coir_joint_anchor(record, 0), coir_joint_anchor(record, 1));
    if (record->kind == COIR_JOINT_SLIDER || record->kind == COIR_JOINT_WHEEL) {
        return coir_vec2_dot(
            apart, coir_vec2_rotate(coir_joint_axis(record), record->bodies[1] ? record->bodies[1]->pose.rotation : 0));
    }
    return coir_vec2_length(apart);
}

float coir_joint_force(coir_joint joint)
{
    COIR_API_CALL;
    const coir_joint_record *record = find(joint, ANY_KIND, "");
    float force = 0, torque = 0;
    if (record && record->built) {
        coir_solver_joint_load(record->built, record->bodies[0]->world->dt, &force, &torque);
    }
    return force;
}

/* ---- Settings ---- */

/* Setting the same value again, as a game may do in every frame, wakes nothing. */
static bool set(coir_joint_record *joint, float *field, float value)
{
    if (*field != value) {
        *field = value;
        joint->changed = true;
        coir_body_wake(joint->bodies[0], COIR_CHANGED_JOINTS);
    }
    return true;
}

static bool check_limit(const char *name, float limit, float none)
{
    return limit == none || coir_check_range(name, limit, -COIR_PHYSICS_REACH, COIR_PHYSICS_REACH);
}

bool coir_joint_set_limits(coir_joint joint, float low, float high)
{
    COIR_API_CALL;
    coir_joint_record *record = find(joint, ~(KIND(WELD) | KIND(DRAG)), "limits");
    return record && check_limit("the low limit", low, -INFINITY) && check_limit("the high limit", high, INFINITY) &&
           (low <= high ||
            coir_fail(COIR_ERROR_ARGUMENT, "the low limit, %g, is above the high one, %g", (double)low, (double)high)) &&
           set(record, &record->low, low) && set(record, &record->high, high);
}

bool coir_joint_set_motor(coir_joint joint, float speed, float strength)
{
    COIR_API_CALL;
    coir_joint_record *record = find(joint, KIND(HINGE) | KIND(SLIDER) | KIND(WHEEL), "motor");
    return record && coir_check_range("the motor's speed", speed, -COIR_MAX_SPEED, COIR_MAX_SPEED) &&
           coir_check_range("the motor's strength", strength, 0, INFINITY) && set(record, &record->speed, speed) &&
           set(record, &record->strength, strength);
}

bool coir_joint_set_spring(coir_joint joint, float hertz, float damping)
{
    COIR_API_CALL;
    coir_joint_record *record = find(joint, ~(KIND(HINGE) | KIND(SLIDER)), "spring");
    return record && coir_check_range("the spring's frequency", hertz, 0, 1000) &&
           coir_check_range("the spring's damping", damping, 0, 1000) && set(record, &record->hertz, hertz) &&
           set(record, &record->damping, damping);
}

bool coir_joint_set_length(coir_joint joint, float length)
{
    COIR_API_CALL;
    coir_joint_record *record = find(joint, KIND(DISTANCE) | KIND(SPRING), "length");
    return record && coir_check_range("the length", length, 0, COIR_PHYSICS_REACH) && set(record, &record->length, length);
}

float coir_joint_length(coir_joint joint)
{
    COIR_API_CALL;
    const coir_joint_record *record = find(joint, KIND(DISTANCE) | KIND(SPRING), "length");
    return record ? record->length : 0;
}

bool coir_joint_set_target(coir_joint joint, coir_vec2 target)
{
    COIR_API_CALL;
    coir_joint_record *record = find(joint, KIND(DRAG), "target");
    return record && coir_check_within("the target", target, COIR_PHYSICS_REACH) &&
           set(record, &record->target.x, target.x) && set(record, &record->target.y, target.y);
}

coir_vec2 coir_joint_target(coir_joint joint)
{
    COIR_API_CALL;
    const coir_joint_record *record = find(joint, KIND(DRAG), "target");
    return record ? record->target : (coir_vec2){0};
}

bool coir_joint_set_breaking(coir_joint joint, float force, float torque)
{
    COIR_API_CALL;
    coir_joint_record *record = find(joint, ANY_KIND, "");
    return record && coir_check_range("the breaking force", force, 0, INFINITY) &&
           coir_check_range("the breaking torque", torque, 0, INFINITY) && set(record, &record->breaking_force, force) &&
           set(record, &record->breaking_torque, torque);
}
