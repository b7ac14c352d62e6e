/* The game's callbacks that a layer keeps: those for each step, and the filter.
 *
 * Each is tied to its node by a task of the scheduler that never runs. That pauses it and ends it. */
#include "base/memory.h"
#include "modules/physics/internal.h"

struct coir_step_task {
    coir_world *world; /* null once it is out of the layer's list */
    coir_step_task *previous, *next;
    coir_update_desc desc;
    coir_physics *physics; /* null once it is out of its node's list */
    uint32_t owner;
    coir_step_task *older, *newer;
    coir_contact_filter_fn *filter;
    coir_alarm_listener ending; /* a filter's */
    coir_task task;
    uint64_t serial;
    uint32_t calls; /* in progress */
    bool ended;
};

static void detach(coir_step_task *task)
{
    coir_world *world = task->world;
    task->world = NULL;
    if (world && task->filter) {
        world->filter = NULL;
    } else if (world) {
        world->next_task = world->next_task == task ? task->next : world->next_task;
        *(task->previous ? &task->previous->next : &world->first_task) = task->next;
        *(task->next ? &task->next->previous : &world->last_task) = task->previous;
    }
}

void coir_step_tasks_detach(coir_world *world)
{
    while (world->first_task) {
        detach(world->first_task);
    }
    if (world->filter) {
        detach(world->filter);
    }
}

static void disown(coir_step_task *task)
{
    if (task->physics) {
        coir_track *track = &task->physics->tracks[task->owner];
        *(task->older ? &task->older->newer : &track->first_task) = task->newer;
        *(task->newer ? &task->newer->older : &track->last_task) = task->older;
    }
}

void coir_step_tasks_disown(const coir_track *track)
{
    for (coir_step_task *task = track->first_task; task; task = task->newer) {
        task->physics = NULL;
    }
}

static void finish_if_idle(coir_step_task *task)
{
    if (task->ended && task->calls == 0) {
        coir_update_desc desc = task->desc;
        coir_free(task);
        if (desc.cleanup) {
            COIR_CALLBACK(desc.cleanup(desc.user));
        }
    }
}

static void end(void *user)
{
    coir_step_task *task = user;
    detach(task);
    disown(task);
    task->ended = true;
    finish_if_idle(task);
}

/* ---- Step callbacks ---- */

void coir_step_tasks_run(coir_world *world)
{
    uint64_t newest = world->physics->serial;
    for (world->next_task = world->first_task; world->next_task;) {
        coir_step_task *task = world->next_task;
        world->next_task = task->next;
        if (task->serial <= newest && !coir_task_held(task->task)) {
            task->calls++;
            COIR_CALLBACK(task->desc.fn(task->desc.user, world->dt));
            task->calls--;
            finish_if_idle(task);
        }
    }
}

static void do_nothing(void *user, float dt)
{
    (void)user;
    (void)dt;
}

static void insert(coir_world *world, coir_step_task *task)
{
    coir_step_task *before = world->last_task;
    while (before && before->desc.priority > task->desc.priority) {
        before = before->previous;
    }
    task->world = world;
    task->serial = ++world->physics->serial;
    task->previous = before;
    task->next = before ? before->next : world->first_task;
    *(before ? &before->next : &world->first_task) = task;
    *(task->next ? &task->next->previous : &world->last_task) = task;
}

void coir_step_tasks_move(const coir_track *track, coir_world *world)
{
    for (coir_step_task *task = track->first_task; task; task = task->newer) {
        if (task->world != world) {
            detach(task);
            if (world) {
                insert(world, task);
            }
        }
    }
}

coir_task coir_physics_update_start(coir_node node, const coir_update_desc *desc)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_given("the update's desc", desc) || !coir_check_given("the function", desc->fn)) {
        return (coir_task){0};
    }
    coir_world *world = coir_world_above(found.stage, found.index);
    coir_scope scope = world ? coir_node_scope(node) : (coir_scope){0};
    coir_step_task *task = scope.id && coir_track_node(world->physics, found.index) ? coir_alloc(sizeof *task) : NULL;
    if (!task) {
        return (coir_task){0};
    }

    /* A timer of ninety years, since coir_scope_cancel_all would skip an alarm. */
    *task = (coir_step_task){.desc = *desc, .owner = found.index};
    task->task =
        coir_timer_start(scope, &(coir_timer_desc){.fn = do_nothing, .user = task, .interval = 2.84e9, .cleanup = end});
    if (!task->task.id) {
        coir_free(task);
        return (coir_task){0};
    }
    coir_track *track = &world->physics->tracks[found.index];
    task->physics = world->physics;
    task->older = track->last_task;
    *(task->older ? &task->older->newer : &track->first_task) = task;
    track->last_task = task;
    insert(world, task);
    return task->task;
}

coir_task coir_physics_each_step(coir_node node, coir_tick_fn *fn, void *user)
{
    COIR_API_CALL;
    return coir_physics_update_start(node, &(coir_update_desc){.fn = fn, .user = user});
}

/* ---- The filter ---- */

bool coir_filter_call(coir_world *world, const coir_contact_event *contact)
{
    coir_step_task *task = world->filter;
    coir_solver_heap *heap = coir_solver_heap_switch(NULL);
    bool allowed = false;
    task->calls++;
    COIR_CALLBACK(allowed = task->filter(task->desc.user, contact));
    task->calls--;
    finish_if_idle(task);
    coir_solver_heap_switch(heap);
    return allowed;
}

static void filter_ended(coir_alarm_listener *ending, uint32_t key)
{
    (void)key;
    end(COIR_CONTAINER(ending, coir_step_task, ending));
}

static coir_step_task *create_filter(coir_world *world, coir_contact_filter_fn *fn, void *user, coir_call_fn *cleanup)
{
    coir_step_task *task = coir_alloc(sizeof *task);
    if (!task) {
        return NULL;
    }
    *task = (coir_step_task){world, .desc = {.user = user, .cleanup = cleanup}, .filter = fn, .ending.ended = filter_ended};
    task->task = coir_alarm_start(coir_node_scope(world->node), &task->ending, 0);
    if (!task->task.id) {
        coir_free(task);
        return NULL;
    }
    return task;
}

bool coir_physics_set_filter(coir_node layer, coir_contact_filter_fn *fn, void *user, coir_call_fn *cleanup)
{
    COIR_API_CALL;
    coir_world *world = coir_world_find(layer);
    coir_step_task *task = world && fn ? create_filter(world, fn, user, cleanup) : NULL;
    if (!world || (fn && !task)) {
        return false;
    }
    coir_step_task *old = world->filter;
    world->filter = task;
    if (old) {
        old->world = NULL;
        coir_task_cancel(old->task);
    }
    return true;
}
