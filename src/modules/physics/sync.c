/* Brings the solver's copy of the bodies up to date, and runs its step.
 *
 * A change of shape, kind or material builds the body again. Its contacts then begin again too, which the game does not see. */
#include "modules/physics/internal.h"

static void unbuild_part(coir_body *body, uint32_t index)
{
    coir_body_part *part = &body->parts[index];
    if (!part->built) {
        return;
    }
    for (uint32_t i = index == 0 ? body->first_joint : 0; i; i = coir_joint_next(body, i)) {
        coir_joint_unbuild(&body->physics->joints[i]);
    }
    coir_solver_remove_body(body->world->solver, part->built);
    part->built = NULL;
}

void coir_body_unbuild(coir_body *body)
{
    for (uint32_t i = 0; i < body->part_count; i++) {
        unbuild_part(body, i);
    }
}

static void set_motion(const coir_body *body, coir_solver_body *built)
{
    /* Nothing but its target may move a body that is being led. A slow platform must not be stopped by falling asleep. */
    bool still = body->paused || coir_body_is_placed(body), dynamic = body->kind == COIR_BODY_DYNAMIC;
    coir_solver_motion motion = {
        .velocity = still ? (coir_vec2){0} : body->velocity,
        .spin = still ? 0 : body->spin,
        .damping = body->lent_velocity ? 0 : body->damping,
        .angular_damping = body->lent_spin ? 0 : body->angular_damping,
        .gravity_scale = body->lent_velocity ? 0 : body->gravity_scale,
    };
    bool moves = motion.velocity.x != 0 || motion.velocity.y != 0 || motion.spin != 0;
    motion.may_sleep = !body->never_sleeps && (dynamic || !moves);
    coir_solver_set_motion(built, &motion);
}

/* A static body is never awake, so the solver would not look at its contacts with those that sleep. */
static void wake_neighbours(const coir_body *body, coir_solver_body *built)
{
    if (coir_body_acts_as(body) == COIR_BODY_STATIC && (body->world->step_count > 0 || body->world->solved)) {
        coir_solver_wake_neighbours(built);
    }
}

/* The first part holds the joints, so it is there even with no pieces. */
static void build_part(coir_body *body, uint32_t index)
{
    coir_body_part *part = &body->parts[index];
    if (part->built || body->outside || (index > 0 && part->pieces.count == 0)) {
        return;
    }
    coir_solver_body_desc desc = {body,        coir_body_acts_as(body), body->pose, body->mass, body->inertia, body->center,
                                  body->bullet};
    body->thickness = 0;
    part->built = coir_solver_add_body(body->world->solver, &desc);
    for (uint32_t i = 0; i < part->pieces.count; i++) {
        coir_piece pieces[COIR_STRETCHED_PIECES];
        for (int j = coir_piece_stretch(&part->pieces.items[i], &body->stretch, pieces); j-- > 0;) {
            pieces[j].one_way |= body->one_way;
            coir_solver_add_piece(part->built, &pieces[j], body->friction, body->bounce, body->kind == COIR_BODY_SENSOR);
        }
    }
    set_motion(body, part->built);
    wake_neighbours(body, part->built);
}

static void remove_outdated(coir_body *body)
{
    if (body->changes & COIR_CHANGED_ALL) {
        coir_body_unbuild(body);
    }
    for (uint32_t i = body->first_outdated; i; i = body->parts[i - 1].next_outdated) {
        unbuild_part(body, i - 1);
    }
}

static void update_body(coir_body *body)
{
    unsigned changes = body->changes;
    bool every_part = changes & (COIR_CHANGED_ALL | COIR_CHANGED_POSE | COIR_CHANGED_VELOCITY | COIR_CHANGED_MOTION);
    for (uint32_t i = 0; every_part && i < body->part_count; i++) {
        coir_solver_body *built = body->parts[i].built;
        if (!built) {
            build_part(body, i);
            continue;
        }
        if (changes & COIR_CHANGED_POSE) {
            coir_solver_set_pose(built, body->pose);
            wake_neighbours(body, built);
        }
        if (changes & (COIR_CHANGED_VELOCITY | COIR_CHANGED_MOTION)) {
            set_motion(body, built);
        }
    }
    while (body->first_outdated) {
        uint32_t index = body->first_outdated - 1;
        body->first_outdated = body->parts[index].next_outdated;
        body->parts[index].outdated = false;
        build_part(body, index);
    }
}

static void update_solver(coir_world *world)
{
    if (!world->solver) {
        world->solver = coir_solver_create();
    }
    const coir_body_list *list = &world->lists[COIR_LIST_PENDING];
    coir_body_list_sort(world, COIR_LIST_PENDING);

    /* Removing a piece takes longer for each that was added since the last step, so all the removing comes first. */
    for (uint32_t i = 0; i < list->count; i++) {
        remove_outdated(list->items[i]);
    }
    for (uint32_t i = 0; i < list->count; i++) {
        update_body(list->items[i]);
    }
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i]->changes & (COIR_CHANGED_ALL | COIR_CHANGED_PARTS | COIR_CHANGED_JOINTS)) {
            coir_joints_build(list->items[i]);
        }
    }
    for (uint32_t i = 0; i < list->count; i++) {
        coir_body *body = list->items[i];
        if ((body->changes & COIR_CHANGED_SLEEP) && body->parts[0].built) {
            coir_solver_put_to_sleep(body->parts[0].built);
        }
        body->changes &= COIR_CHANGED_NODE | COIR_CHANGED_REFRESH;
    }
    coir_body_list_clear(world, COIR_LIST_PENDING);
    coir_unsynced_clear(world);
}

void coir_world_drop_solver(coir_world *world)
{
    for (coir_body *body = world->first_body; body; body = body->next) {
        for (uint32_t i = 0; i < body->part_count; i++) {
            body->parts[i].built = NULL;
        }
        for (uint32_t i = body->first_joint; i; i = coir_joint_next(body, i)) {
            coir_joint_record *joint = &world->physics->joints[i];
            joint->built = joint->bodies[0] == body ? NULL : joint->built;
        }
        coir_contacts_forget(body);
        coir_path_forget(body);
        coir_body_mark(body, COIR_CHANGED_ALL);
    }
    coir_solver_heap_free(&world->heap);
    world->solver = NULL;
}

static bool run(coir_world *world, void (*work)(coir_world *world))
{
    bool done = coir_solver_heap_run(&world->heap, work, world);
    world->solving = false;
    if (!done) {
        coir_world_drop_solver(world);
    }
    return done;
}

bool coir_world_sync(coir_world *world)
{
    if (world->solving) {
        return true;
    }
    coir_world_follow(world);
    return (world->solver && world->lists[COIR_LIST_PENDING].count == 0) || run(world, update_solver);
}

static void step_solver(coir_world *world)
{
    update_solver(world);

    /* A body that rests gains this much from gravity in two steps, and must not bounce on it. */
    float bounce_speed = 5 + 2 * coir_vec2_length(world->gravity) * world->dt;
    world->solving = true;
    coir_solver_step(world->solver, world->gravity, world->dt, world->iterations, bounce_speed, world->sensor_count > 0);
}

bool coir_world_solve(coir_world *world)
{
    coir_world_follow(world);
    coir_bodies_push(world);
    return run(world, step_solver);
}

void coir_world_gather(coir_world *world, coir_rect area, coir_gather_fn *visit, void *user)
{
    if (world->solver) {
        coir_solver_gather(world->solver, area, visit, user);
    }
}
