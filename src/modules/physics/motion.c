/* Velocities, forces and sleep. */
#include "modules/physics/internal.h"

coir_transform coir_body_pose_transform(coir_body_pose pose)
{
    if (pose.rotation == 0) {
        return (coir_transform){{1, 0}, {0, 1}, pose.position};
    }
    float cosine = coir_cos(pose.rotation), sine = coir_sin(pose.rotation);
    return (coir_transform){{cosine, -sine}, {sine, cosine}, pose.position};
}

coir_vec2 coir_body_center_at(const coir_body *body, coir_body_pose pose)
{
    if (coir_same_vec2(body->center, (coir_vec2){0})) {
        return pose.position;
    }
    coir_transform place = coir_body_pose_transform(pose);
    return coir_transform_point(&place, body->center);
}

/* Clockwise. */
static float moment_of(const coir_body *body, coir_vec2 push, coir_vec2 point)
{
    coir_vec2 arm = coir_vec2_subtract(point, coir_body_center_at(body, body->pose));
    return arm.y * push.x - arm.x * push.y;
}

coir_vec2 coir_body_velocity_at(const coir_body *body, coir_vec2 point)
{
    if (body->paused) {
        return (coir_vec2){0};
    }
    coir_vec2 arm = coir_vec2_subtract(point, coir_body_center_at(body, body->pose));
    float radians = body->spin / COIR_DEGREES_PER_RADIAN;
    return (coir_vec2){body->velocity.x + arm.y * radians, body->velocity.y - arm.x * radians};
}

void coir_body_wake(coir_body *body, unsigned changes)
{
    body->asleep = false;
    body->changes &= (uint16_t)~COIR_CHANGED_SLEEP;
    coir_body_mark(body, changes);
}

static float limit(float value, float most)
{
    return coir_clamp(value, -most, most);
}

static void accelerate(coir_body *body, coir_vec2 impulse, float moment)
{
    body->velocity.x = limit(body->velocity.x + impulse.x / body->mass, COIR_MAX_SPEED);
    body->velocity.y = limit(body->velocity.y + impulse.y / body->mass, COIR_MAX_SPEED);
    if (body->inertia > 0) {
        body->spin = limit(body->spin + moment / body->inertia * COIR_DEGREES_PER_RADIAN, COIR_MAX_SPEED);
    }
    coir_body_wake(body, COIR_CHANGED_VELOCITY);
}

static void add_force(coir_body *body, coir_vec2 force, float torque)
{
    if (body->world) {
        body->force =
            (coir_vec2){limit(body->force.x + force.x, COIR_MAX_FORCE), limit(body->force.y + force.y, COIR_MAX_FORCE)};
        body->torque = limit(body->torque + torque, COIR_MAX_FORCE);
        coir_body_list_add(body, COIR_LIST_PUSHED);
        coir_body_wake(body, COIR_CHANGED_MOTION);
    }
}

/* In the middle of the solver's step, `velocity` is out of date. The impulse then waits, as a force. */
static void add_impulse(coir_body *body, coir_vec2 impulse, float moment)
{
    if (body->world && body->world->solving) {
        add_force(body, coir_vec2_scale(impulse, 1 / body->world->dt), moment / body->world->dt);
    } else if (body->mass > 0) {
        accelerate(body, impulse, moment);
    }
}

void coir_body_push(coir_body *body, coir_vec2 impulse, coir_vec2 point)
{
    if (coir_body_acts_as(body) == COIR_BODY_DYNAMIC) {
        add_impulse(body, impulse, moment_of(body, impulse, point));
    }
}

/* ---- Before the solver's step ---- */

static void return_velocity(coir_body *body)
{
    if (body->lent_velocity || body->lent_spin) {
        body->velocity = body->lent_velocity ? body->kept_velocity : body->velocity;
        body->spin = body->lent_spin ? body->kept_spin : body->spin;
        body->lent_velocity = body->lent_spin = false;
        coir_body_wake(body, COIR_CHANGED_VELOCITY);
    }
}

/* Gives it the velocity that takes it to its target in one step. */
static void lead(coir_body *body, float dt)
{
    coir_body_pose to = {body->target.position, body->led_rotation ? body->target.rotation : body->pose.rotation};
    if (body->led_position) {
        body->kept_velocity = body->velocity;
        body->velocity = coir_vec2_scale(
            coir_vec2_subtract(coir_body_center_at(body, to), coir_body_center_at(body, body->pose)), 1 / dt);
    }
    if (body->led_rotation) {
        body->kept_spin = body->spin;
        body->spin = (to.rotation - body->pose.rotation) / dt;
    }
    body->lent_velocity = body->led_position;
    body->lent_spin = body->led_rotation;
    coir_body_wake(body, COIR_CHANGED_VELOCITY);
}

/* It was paused or made static after it was given the target. */
static void jump_to_target(coir_body *body)
{
    body->pose.position = body->led_position ? body->target.position : body->pose.position;
    body->pose.rotation = body->led_rotation ? body->target.rotation : body->pose.rotation;
    coir_body_mark(body, COIR_CHANGED_POSE);
}

void coir_bodies_push(coir_world *world)
{
    const coir_body_list *list = &world->lists[COIR_LIST_PUSHED];
    for (uint32_t i = list->count; i-- > 0;) {
        coir_body *body = list->items[i];
        coir_body_kind kind = coir_body_acts_as(body);
        return_velocity(body);
        if (kind == COIR_BODY_DYNAMIC && (body->force.x != 0 || body->force.y != 0 || body->torque != 0)) {
            accelerate(body, coir_vec2_scale(body->force, world->dt), body->torque * world->dt);
        }
        if ((body->led_position || body->led_rotation) && (kind == COIR_BODY_STATIC || body->paused)) {
            jump_to_target(body);
        } else if (body->led_position || body->led_rotation) {
            lead(body, world->dt);
        }

        body->force = (coir_vec2){0};
        body->torque = 0;
        body->led_position = body->led_rotation = false;
        if (!body->lent_velocity && !body->lent_spin) {
            coir_body_list_remove(body, COIR_LIST_PUSHED);
        }
    }
}

/* ---- The public calls ---- */

static coir_body *find_movable(coir_node node)
{
    coir_body *body = coir_body_find(node);
    if (body && coir_body_is_placed(body)) {
        coir_fail(COIR_ERROR_STATE, "a %s is not moved by a velocity of its own", body->driver->name);
        return NULL;
    }
    if (body && body->kind == COIR_BODY_STATIC) {
        coir_fail(COIR_ERROR_STATE, "a static body has no velocity; make it kinematic or dynamic");
        return NULL;
    }
    return body;
}

static coir_body *find_dynamic(coir_node node)
{
    coir_body *body = coir_body_find_current(node);
    if (body && body->kind != COIR_BODY_DYNAMIC) {
        coir_fail(COIR_ERROR_STATE, "the body is not dynamic, so no force or impulse can move it");
        return NULL;
    }
    return body;
}

bool coir_body_set_velocity(coir_node node, coir_vec2 velocity)
{
    COIR_API_CALL;
    coir_body *body = find_movable(node);
    if (!body || !coir_check_within("the velocity", velocity, COIR_MAX_SPEED)) {
        return false;
    }
    body->velocity = body->kept_velocity = velocity;
    coir_body_wake(body, COIR_CHANGED_VELOCITY);
    return true;
}

coir_vec2 coir_body_velocity(coir_node node)
{
    COIR_API_CALL;
    const coir_body *body = coir_body_find(node);
    return body ? body->velocity : (coir_vec2){0};
}

bool coir_body_set_angular_velocity(coir_node node, float degrees)
{
    COIR_API_CALL;
    coir_body *body = find_movable(node);
    if (!body || !coir_check_range("the angular velocity", degrees, -COIR_MAX_SPEED, COIR_MAX_SPEED)) {
        return false;
    }
    body->spin = body->kept_spin = degrees;
    coir_body_wake(body, COIR_CHANGED_VELOCITY);
    return true;
}

float coir_body_angular_velocity(coir_node node)
{
    COIR_API_CALL;
    const coir_body *body = coir_body_find(node);
    return body ? body->spin : 0;
}

/* With a null `point`, at the centre of mass. */
static bool apply(coir_node node, const char *name, coir_vec2 push, const coir_vec2 *point,
                  void (*add)(coir_body *body, coir_vec2 push, float moment))
{
    coir_body *body = find_dynamic(node);
    if (!body || !coir_check_within(name, push, COIR_MAX_FORCE) ||
        (point && !coir_check_within("the point", *point, 2 * COIR_PHYSICS_REACH))) {
        return false;
    }
    add(body, push, point ? moment_of(body, push, *point) : 0);
    return true;
}

bool coir_body_apply_impulse(coir_node node, coir_vec2 impulse)
{
    COIR_API_CALL;
    return apply(node, "the impulse", impulse, NULL, add_impulse);
}

bool coir_body_apply_impulse_at(coir_node node, coir_vec2 impulse, coir_vec2 point)
{
    COIR_API_CALL;
    return apply(node, "the impulse", impulse, &point, add_impulse);
}

bool coir_body_apply_force(coir_node node, coir_vec2 force)
{
    COIR_API_CALL;
    return apply(node, "the force", force, NULL, add_force);
}

bool coir_body_apply_force_at(coir_node node, coir_vec2 force, coir_vec2 point)
{
    COIR_API_CALL;
    return apply(node, "the force", force, &point, add_force);
}

bool coir_body_apply_torque(coir_node node, float torque)
{
    COIR_API_CALL;
    coir_body *body = find_dynamic(node);
    if (!body || !coir_check_range("the torque", torque, -COIR_MAX_FORCE, COIR_MAX_FORCE)) {
        return false;
    }
    add_force(body, (coir_vec2){0}, torque);
    return true;
}

bool coir_body_set_sleeping(coir_node node, bool sleeping)
{
    COIR_API_CALL;
    coir_body *body = coir_body_find_current(node);
    if (body && sleeping && body->never_sleeps) {
        return coir_fail(COIR_ERROR_STATE, "the body was created with `never_sleeps`");
    }
    if (body && sleeping) {
        body->asleep = true;
        body->velocity = body->kept_velocity = body->force = (coir_vec2){0};
        body->spin = body->kept_spin = body->torque = 0;
        coir_body_mark(body, COIR_CHANGED_SLEEP | COIR_CHANGED_VELOCITY);
    } else if (body) {
        coir_body_wake(body, COIR_CHANGED_MOTION);
    }
    return body != NULL;
}

bool coir_body_sleeping(coir_node node)
{
    COIR_API_CALL;
    const coir_body *body = coir_body_find_current(node);
    return body && (body->asleep || body->kind == COIR_BODY_STATIC);
}
