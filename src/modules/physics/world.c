/* A physics layer's life, and its step. */
#include "base/memory.h"
#include "modules/physics/internal.h"

enum {
    KEY_STEP,
    KEY_RESTORE,
};

static void release(coir_world *world)
{
    if (--world->users == 0) {
        coir_contacts_release(world);
        coir_solver_heap_free(&world->heap);
        for (int kind = 0; kind < COIR_LIST_COUNT; kind++) {
            coir_free(world->lists[kind].items);
        }
        coir_free(world->unsynced.tree);
        coir_free(world->driven);
        coir_free(world->sweep_hits);
        coir_free(world);
    }
}

/* A driver may call back, and so change the list. The nodes are kept apart from it, in the order of their bodies. */
static void run_drivers(coir_world *world)
{
    const coir_body_list *list = &world->lists[COIR_LIST_DRIVEN];
    uint32_t count = list->count;
    if (!COIR_RESERVE(world->driven, world->driven_capacity, count)) {
        return;
    }
    coir_body_list_sort(world, COIR_LIST_DRIVEN);
    for (uint32_t i = 0; i < count; i++) {
        world->driven[i] = list->items[i]->node;
    }
    for (uint32_t i = 0; i < count; i++) {
        coir_body *body = coir_body_find_silently(world->driven[i]);
        if (body && body->world == world && body->slots[COIR_LIST_DRIVEN] && !body->paused) {
            body->driver->after_step(body);
        }
    }
}

/* A callback may destroy the layer at any point. It then has no bodies, and the rest does nothing. */
static void step(coir_world *world)
{
    coir_alarm_set(world->alarm, world->period);
    world->stepping = true;
    coir_world_restore(world);
    coir_world_begin_moves(world);
    coir_world_apply_actions(world);
    coir_world_follow(world);
    world->smooths = true;
    coir_step_tasks_run(world);

    bool solved = world->node.id && coir_world_solve(world);
    world->solved = true;
    coir_world_move_nodes(world);
    if (solved) {
        coir_joints_check(world);
        run_drivers(world);
        coir_world_sweep(world);
        coir_contacts_report(world);
    }
    coir_world_follow(world);
    world->stepping = world->smooths = world->solved = false;
    world->step_count += solved;
}

static void ring(coir_alarm_listener *clock, uint32_t key)
{
    coir_world *world = COIR_CONTAINER(clock, coir_world, clock);
    world->users++;
    (key == KEY_STEP ? step : coir_world_restore)(world);
    release(world);
}

static void alarm_ended(coir_alarm_listener *clock, uint32_t key)
{
    (void)key;
    release(COIR_CONTAINER(clock, coir_world, clock));
}

static bool start_alarm(coir_world *world, uint32_t key, coir_task *alarm)
{
    coir_scope scope = coir_node_scope(world->node);
    *alarm = scope.id ? coir_alarm_start(scope, &world->clock, key) : (coir_task){0};
    world->users += alarm->id != 0;
    return alarm->id != 0;
}

void coir_world_destroy(coir_world *world)
{
    while (world->first_body) {
        coir_body_leave(world->first_body);
    }
    coir_step_tasks_detach(world);
    coir_world **link = &world->physics->first_world;
    while (*link != world) {
        link = &(*link)->next;
    }
    *link = world->next;
    world->node = (coir_node){0};
    release(world);
}

static bool check_desc(const coir_physics_desc *desc)
{
    return coir_check_within("the gravity", desc->gravity, COIR_MAX_SPEED) &&
           (desc->rate == 0 || coir_check_range("the rate of steps", desc->rate, 10, 1000)) &&
           coir_check_range("the number of iterations", desc->iterations, 0, 100);
}

static bool open_world(coir_node layer, const coir_physics_desc *desc)
{
    coir_found found = coir_stage_find(layer);
    coir_physics *physics = coir_physics_attach(found.stage);
    coir_track *track = physics ? coir_track_node(physics, found.index) : NULL;
    coir_world *world = track ? coir_alloc(sizeof *world) : NULL;
    if (!world) {
        return false;
    }

    int rate = desc->rate != 0 ? desc->rate : 60;
    coir_stage_set_kind(found, "physics");
    world->physics = physics;
    world->node = layer;
    world->next = physics->first_world;
    world->users = 1;
    world->gravity = desc->gravity;
    world->period = (COIR_TICKS_PER_SECOND + rate / 2) / rate;
    world->dt = (float)world->period / COIR_TICKS_PER_SECOND;
    world->iterations = desc->iterations != 0 ? desc->iterations : 8;
    world->clock = (coir_alarm_listener){.ring = ring, .ended = alarm_ended};
    physics->first_world = track->world = world;

    /* While the director is paused, no event marks the start of a frame. */
    bool ignores_pause = physics->stage->clocks[physics->stage->links[found.index].clock].ui;
    if ((ignores_pause && !start_alarm(world, KEY_RESTORE, &world->restorer)) ||
        !start_alarm(world, KEY_STEP, &world->alarm)) {
        return false;
    }
    coir_alarm_set(world->alarm, world->period);
    return true;
}

coir_node coir_physics_create(coir_node parent, const coir_physics_desc *desc)
{
    COIR_API_CALL;
    coir_physics_desc given = desc ? *desc : (coir_physics_desc){0};
    coir_node layer = check_desc(&given) ? coir_layer_create(parent, given.clock) : (coir_node){0};
    if (layer.id && !open_world(layer, &given)) {
        coir_node_destroy(layer);
        return (coir_node){0};
    }
    return layer;
}

coir_world *coir_world_find(coir_node layer)
{
    coir_found found = coir_stage_find(layer);
    const coir_physics *physics = found.stage ? coir_physics_of(found.stage) : NULL;
    coir_world *world = physics ? coir_track_of(physics, found.index)->world : NULL;
    if (found.stage && !world) {
        coir_stage_refuse_type(layer, "physics layer");
    }
    return world;
}

bool coir_physics_set_gravity(coir_node layer, coir_vec2 gravity)
{
    COIR_API_CALL;
    coir_world *world = coir_world_find(layer);
    if (!world || !coir_check_within("the gravity", gravity, COIR_MAX_SPEED)) {
        return false;
    }
    for (coir_body *body = coir_same_vec2(gravity, world->gravity) ? NULL : world->first_body; body; body = body->next) {
        if (body->kind == COIR_BODY_DYNAMIC) {
            coir_body_wake(body, COIR_CHANGED_MOTION);
        }
    }
    world->gravity = gravity;
    return true;
}

coir_vec2 coir_physics_gravity(coir_node layer)
{
    COIR_API_CALL;
    const coir_world *world = coir_world_find(layer);
    return world ? world->gravity : (coir_vec2){0};
}
