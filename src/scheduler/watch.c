/* What the engine's trace and stats see of a scheduler. */
#include "scheduler/internal.h"

void coir_scheduler_set_tracer(coir_scheduler *scheduler, coir_tracer *tracer)
{
    scheduler->tracer = tracer;
}

void coir_task_call_traced(task_ref ref, float dt)
{
    coir_tracer *tracer = ref.task->name ? ref.scheduler->tracer : NULL;
    coir_tracer_begin(tracer, "task", ref.task->name);
    ref.task->fn(ref.task->user, dt);
    coir_tracer_end(tracer);
}

/* NOLINTNEXTLINE(misc-no-recursion): schedulers nest only so deep */
int coir_scheduler_task_count(const coir_scheduler *scheduler)
{
    const task_table *tasks = &scheduler->tasks;
    int count = (int)(tasks->linked[TASK_UPDATE] + tasks->linked[TASK_TIMER]);
    for (uint32_t i = 0; i < tasks->unswept_count; i++) {
        count -= task_at(tasks, tasks->unswept[i])->kind != TASK_DRIVER;
    }

    uint32_t drivers = tasks->linked[TASK_DRIVER];
    for (uint32_t i = 0; drivers > 0 && i < scheduler->updates.count; i++) {
        uint32_t index = scheduler->updates.tasks[i];
        const task_record *task = task_at(tasks, index);
        if (index && task->kind == TASK_DRIVER) {
            drivers--;
            count += task->generation & TASK_ENDED ? 0 : coir_scheduler_task_count(task->user);
        }
    }
    return count;
}
