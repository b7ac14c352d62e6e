/* Updates. Starting one appends it and ending one leaves a gap, so the list keeps its shape while
 * it runs. It is put in order at the start of the next advance. */
#include "base/check.h"
#include "base/memory.h"
#include "scheduler/internal.h"

#include <string.h>

static void put(update_list *updates, uint32_t position, uint32_t index, task_record *task)
{
    updates->calls[position] = (update_call){task->holds ? NULL : task->fn, task->user};
    updates->tasks[position] = index;
    task->position = position;
}

/* Moves the live updates between `from` and `end` down to `from`, and returns their new end. */
static uint32_t close_gaps(update_list *updates, const task_table *tasks, uint32_t from, uint32_t end)
{
    uint32_t kept = from;
    for (uint32_t i = from; i < end; i++) {
        uint32_t index = updates->tasks[i];
        if (index) {
            put(updates, kept++, index, task_at(tasks, index));
        }
    }
    updates->ended -= end - kept;
    return kept;
}

/* Merges the new updates in from the back, so that those they come after are not touched. */
static void admit_new(update_list *updates, const task_table *tasks)
{
    updates->count = close_gaps(updates, tasks, updates->sorted, updates->count);
    uint32_t old = updates->sorted;
    uint32_t arrived = updates->count - old;
    coir_tasks_sort(tasks, &updates->tasks[old], updates->spare, arrived);
    memcpy(updates->spare, &updates->tasks[old], arrived * sizeof *updates->spare);

    while (arrived > 0) {
        uint32_t position = old + arrived - 1;
        uint32_t newcomer = updates->spare[arrived - 1];
        uint32_t resident = old > 0 ? updates->tasks[old - 1] : 0;
        if (old > 0 && !resident) {
            updates->calls[position].fn = NULL;
            updates->tasks[position] = 0;
            old--;
        } else if (resident && task_precedes(task_at(tasks, newcomer), task_at(tasks, resident))) {
            put(updates, position, resident, task_at(tasks, resident));
            old--;
        } else {
            put(updates, position, newcomer, task_at(tasks, newcomer));
            arrived--;
        }
    }
}

static void tidy(update_list *updates, const task_table *tasks)
{
    if (updates->sorted < updates->count) {
        admit_new(updates, tasks);
    }

    /* Stepping over a few gaps costs less than moving everything after them. */
    if (updates->ended > updates->count / 8) {
        updates->count = close_gaps(updates, tasks, 0, updates->count);
    }
    updates->sorted = updates->count;
}

coir_task coir_updates_add(scope_ref scope, const coir_update_desc *desc, task_kind kind)
{
    /* Gaps must not pile up in a scheduler that is not being advanced. */
    update_list *updates = &scope.scheduler->updates;
    if (updates->ended > updates->count / 2 && !scope.scheduler->advancing) {
        tidy(updates, &scope.scheduler->tasks);
    }
    if (!COIR_RESERVE(updates->calls, updates->call_capacity, updates->count + 1) ||
        !COIR_RESERVE(updates->tasks, updates->task_capacity, updates->count + 1) ||
        !COIR_RESERVE(updates->spare, updates->spare_capacity, updates->count + 1)) {
        return (coir_task){0};
    }
    uint32_t index = coir_task_create(scope, kind);
    if (!index) {
        return (coir_task){0};
    }

    task_ref ref = task_ref_at(scope.scheduler, index);
    ref.task->state = TASK_UPDATING;
    ref.task->priority = desc->priority;
    ref.task->fn = desc->fn;
    ref.task->user = desc->user;
    ref.task->cleanup = desc->cleanup;
    ref.task->silent = !desc->cleanup;
    ref.task->name = desc->name;
    put(updates, updates->count++, index, ref.task);
    return task_handle(ref);
}

coir_task coir_update_start(coir_scope scope, const coir_update_desc *desc)
{
    COIR_API_CALL;
    scope_ref ref = scope_require(scope);
    if (!ref.scheduler || !coir_check_given("the update's desc", desc) || !coir_check_given("the callback", desc->fn)) {
        return (coir_task){0};
    }
    return coir_updates_add(ref, desc, TASK_UPDATE);
}

coir_task coir_each_frame(coir_scope scope, coir_tick_fn *fn, void *user)
{
    COIR_API_CALL;
    return coir_update_start(scope, &(coir_update_desc){.fn = fn, .user = user});
}

void coir_updates_free(update_list *updates)
{
    coir_free(updates->calls);
    coir_free(updates->tasks);
    coir_free(updates->spare);
}

void coir_updates_run(coir_scheduler *scheduler)
{
    update_list *updates = &scheduler->updates;
    tidy(updates, &scheduler->tasks);

    float dt = (float)ticks_to_seconds(scheduler->step);
    bool traced = scheduler->tracer != NULL;
    task_calls calls;
    task_calls_begin(&calls, scheduler);
    for (size_t i = 0, count = updates->count; i < count; i++) {
        update_call call = updates->calls[i];
        if (likely(call.fn)) {
            uint32_t index = updates->tasks[i];
            scheduler->running = index;
            if (likely(!traced)) {
                call.fn(call.user, dt);
            } else {
                coir_task_call_traced(task_ref_at(scheduler, index), dt);
            }
            if (!task_returned(scheduler, index)) {
                break;
            }
        }
    }
    task_calls_end(&calls);
    scheduler->running = 0;
}
