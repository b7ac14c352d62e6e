/* Scopes: lists of tasks that are held and ended together. */
#include "base/check.h"
#include "base/memory.h"
#include "scheduler/internal.h"

static coir_scope create(coir_scheduler *scheduler, bool managed)
{
    if (!coir_check_given("the scheduler", scheduler)) {
        return (coir_scope){0};
    }
    if (scheduler->destroyed) {
        coir_fail(COIR_ERROR_STATE, "the scheduler is being destroyed");
        return (coir_scope){0};
    }
    if (!COIR_RESERVE(scheduler->scopes, scheduler->scope_capacity, coir_pool_span(&scheduler->scope_pool))) {
        return (coir_scope){0};
    }

    uint32_t index = coir_pool_take(&scheduler->scope_pool, "scopes");
    if (index) {
        scheduler->scopes[index] = (scope_record){.managed = managed};
    }
    return (coir_scope){coir_pool_handle(&scheduler->scope_pool, index)};
}

coir_scope coir_scope_create(coir_scheduler *scheduler)
{
    COIR_API_CALL;
    return create(scheduler, false);
}

coir_scope coir_scope_create_managed(coir_scheduler *scheduler)
{
    return create(scheduler, true);
}

bool coir_scope_alive(coir_scope scope)
{
    return scope_find(scope).scheduler != NULL;
}

static void set_hold(scope_ref ref, uint8_t hold, bool held)
{
    scope_record *scope = &ref.scheduler->scopes[ref.index];
    if (held == (bool)(scope->holds & hold)) {
        return;
    }

    scope->holds ^= hold;
    for (uint32_t index = scope->first; index;) {
        const task_record *task = task_at(&ref.scheduler->tasks, index);
        coir_task_set_holds(ref.scheduler, index, task->holds ^ hold);
        index = task->next;
    }
}

bool coir_scope_set_paused(coir_scope scope, bool paused)
{
    COIR_API_CALL;
    scope_ref ref = scope_require(scope);
    if (!ref.scheduler) {
        return false;
    }
    set_hold(ref, HOLD_SCOPE_PAUSED, paused);
    return true;
}

bool coir_scope_paused(coir_scope scope)
{
    COIR_API_CALL;
    scope_ref ref = scope_require(scope);
    return ref.scheduler && (ref.scheduler->scopes[ref.index].holds & HOLD_SCOPE_PAUSED);
}

void coir_scope_set_held(coir_scope scope, bool held)
{
    scope_ref ref = scope_find(scope);
    if (ref.scheduler) {
        set_hold(ref, HOLD_SCOPE_ENGINE, held);
    }
}

static void destroy(scope_ref ref)
{
    coir_scheduler *scheduler = ref.scheduler;
    coir_tasks_sweep(scheduler);
    coir_pool_end(&scheduler->scope_pool, ref.index);

    /* A cleanup may advance the scheduler, and the tasks still to be cancelled must not run then. */
    set_hold(ref, HOLD_SCOPE_ENDING, true);

    scheduler_enter(scheduler);
    while (!scheduler->destroyed && scheduler->scopes[ref.index].first) {
        coir_task_end(scheduler, scheduler->scopes[ref.index].first);
    }
    coir_pool_recycle(&scheduler->scope_pool, ref.index);
    coir_scheduler_leave(scheduler);
}

bool coir_scope_destroy(coir_scope scope)
{
    COIR_API_CALL;
    scope_ref ref = scope_find(scope);
    if (!ref.scheduler) {
        coir_handle_refuse_quietly(scope.id, "scope");
        return false;
    }
    if (ref.scheduler->scopes[ref.index].managed) {
        return coir_fail(COIR_ERROR_STATE, "this scope belongs to a node or a director, and ends with it");
    }
    destroy(ref);
    return true;
}

void coir_scope_destroy_managed(coir_scope scope)
{
    scope_ref ref = scope_find(scope);
    if (ref.scheduler) {
        destroy(ref);
    }
}

bool coir_scope_cancel_all(coir_scope scope)
{
    COIR_API_CALL;
    scope_ref ref = scope_find(scope);
    if (!ref.scheduler) {
        coir_handle_refuse_quietly(scope.id, "scope");
        return false;
    }

    coir_tasks_sweep(ref.scheduler);

    /* A cleanup may end or start anything, so the walk holds its place by the handle of the last
     * task that it skipped, and begins again if that one has ended. */
    uint64_t started = ref.scheduler->tasks.started;
    coir_task skipped = {0};
    while (coir_scope_alive(scope)) {
        task_ref place = task_find(skipped);
        uint32_t index = place.scheduler ? place.task->next : ref.scheduler->scopes[ref.index].first;
        if (!index || task_at(&ref.scheduler->tasks, index)->order >= started) {
            break;
        }

        task_ref next = task_ref_at(ref.scheduler, index);
        if (next.task->kind == TASK_ALARM || next.task->kind == TASK_DRIVER) {
            skipped = task_handle(next);
        } else {
            coir_task_end(ref.scheduler, index);
        }
    }
    return true;
}
