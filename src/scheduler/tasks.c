/* What every kind of task shares: its record, its place in a scope, holding and ending. */
#include "base/error.h"
#include "base/memory.h"
#include "scheduler/internal.h"

static bool add_page(coir_scheduler *scheduler)
{
    task_table *tasks = &scheduler->tasks;
    if (!COIR_RESERVE(tasks->pages, tasks->page_capacity, tasks->page_count + 1) ||
        !coir_wheel_reserve(&scheduler->wheel, (tasks->page_count + 1) * TASKS_PER_PAGE)) {
        return false;
    }

    char *block = coir_realloc(NULL, sizeof(task_page) + TASK_ALIGNMENT);
    if (!block) {
        return false;
    }
    task_page *page = (task_page *)(block + TASK_ALIGNMENT - (uintptr_t)block % TASK_ALIGNMENT);
    page->block = block;
    tasks->pages[tasks->page_count++] = page;

    /* Index zero means none. */
    if (tasks->end == 0) {
        page->records[tasks->end++].generation = TASK_ENDED;
    }
    return true;
}

/* Puts a record that has never been used on the free list, which is empty. */
static bool add_record(coir_scheduler *scheduler)
{
    task_table *tasks = &scheduler->tasks;
    if (tasks->end == COIR_INDEX_COUNT) {
        return coir_fail(COIR_ERROR_LIMIT, "there are already %d tasks", COIR_INDEX_COUNT - 1);
    }
    if (tasks->end % TASKS_PER_PAGE == 0 && !add_page(scheduler)) {
        return false;
    }

    tasks->first_free = tasks->end++;
    task_record *task = task_at(tasks, tasks->first_free);
    task->generation = scheduler->scope_pool.owner.first_generation - 1;
    task->next = 0;
    return true;
}

void coir_tasks_free(task_table *tasks)
{
    for (uint32_t i = 0; i < tasks->page_count; i++) {
        coir_free(tasks->pages[i]->block);
    }
    coir_free(tasks->pages);
}

uint32_t coir_task_create(scope_ref scope, task_kind kind)
{
    task_table *tasks = &scope.scheduler->tasks;
    if (!tasks->first_free && tasks->end % TASKS_PER_PAGE == 0) {
        coir_tasks_sweep(scope.scheduler);
    }
    if (!tasks->first_free && !add_record(scope.scheduler)) {
        return 0;
    }
    uint32_t index = tasks->first_free;
    task_record *task = task_at(tasks, index);
    tasks->first_free = task->next;

    coir_owner *owner = &scope.scheduler->scope_pool.owner;
    task->generation = (task->generation & COIR_LAST_GENERATION) + 1;
    if (task->generation > owner->highest_generation) {
        owner->highest_generation = task->generation;
    }

    scope_record *home = &scope.scheduler->scopes[scope.index];
    task->order = tasks->started++;
    tasks->linked[kind]++;
    task->kind = (unsigned)kind & (TASK_KINDS - 1U);
    task->state = TASK_IDLE;
    task->silent = false;
    task_store_holds(task, home->holds);
    task->scope = scope.index & (COIR_INDEX_COUNT - 1U);
    task->previous = home->last;
    task->next = 0;
    *(home->last ? &task_at(tasks, home->last)->next : &home->first) = index;
    home->last = index;

    const coir_polling *polling = coir_polling_of(scope.scheduler);
    task->cursor = polling ? polling->now : 0;
    if (polling && task->holds) {
        coir_polling_task_held(polling, task);
    }
    return index;
}

void coir_task_retire(coir_scheduler *scheduler, uint32_t index)
{
    task_ref ref = task_ref_at(scheduler, index);
    task_record *task = ref.task;
    task->generation |= TASK_ENDED;
    scheduler->tasks.linked[task->kind]--;

    scope_record *home = &scheduler->scopes[task->scope];
    *(task->previous ? &task_at(&scheduler->tasks, task->previous)->next : &home->first) = task->next;
    *(task->next ? &task_at(&scheduler->tasks, task->next)->previous : &home->last) = task->previous;

    if (task->state == TASK_WAITING) {
        task_stop_waiting(ref);
    } else if (task->state == TASK_UPDATING) {
        updates_remove(&scheduler->updates, task);
    } else if (task->state == TASK_ZERO_WAIT) {
        coir_zero_wait_leave(scheduler, task);
    }
}

void coir_task_finish(coir_scheduler *scheduler, uint32_t index)
{
    /* Generations never wrap: a record that has used them all is never reused. */
    task_record *task = task_at(&scheduler->tasks, index);
    if ((task->generation & COIR_LAST_GENERATION) != COIR_LAST_GENERATION) {
        task->next = scheduler->tasks.first_free;
        scheduler->tasks.first_free = index;
    }

    if (task->kind == TASK_ALARM) {
        scheduler_enter(scheduler);
        task->listener->ended(task->listener, task->key);
        coir_scheduler_leave(scheduler);
    } else if (task->cleanup) {
        scheduler_enter(scheduler);
        COIR_CALLBACK(task->cleanup(task->user));
        coir_scheduler_leave(scheduler);
    }
}

static void finish_unless_running(coir_scheduler *scheduler, uint32_t index)
{
    if (scheduler->running == index) {
        scheduler->running = 0;
    } else {
        coir_task_finish(scheduler, index);
    }
}

void coir_task_end(coir_scheduler *scheduler, uint32_t index)
{
    coir_task_retire(scheduler, index);
    finish_unless_running(scheduler, index);
}

void coir_tasks_sweep(coir_scheduler *scheduler)
{
    task_table *tasks = &scheduler->tasks;
    for (uint32_t i = 0; i < tasks->unswept_count; i++) {
        const task_record *task = task_at(tasks, tasks->unswept[i]);
        prefetch(&task_at(tasks, task->previous)->next);
        prefetch(&task_at(tasks, task->next)->previous);
    }
    for (uint32_t i = 0; i < tasks->unswept_count; i++) {
        coir_task_end(scheduler, tasks->unswept[i]);
    }
    tasks->unswept_count = 0;
}

void coir_tasks_end_all(coir_scheduler *scheduler)
{
    /* Nothing will use the wheel or the lists again, and no cleanup can reach a task. So the tasks
     * need no unlinking, and can be sorted in the wheel's arrays. */
    due_queue *room = &scheduler->wheel.due;
    uint32_t count = 0;
    for (uint32_t index = 1; index < scheduler->tasks.end; index++) {
        task_record *task = task_at(&scheduler->tasks, index);
        if (!(task->generation & TASK_ENDED)) {
            task->deadline = 0;
            room->run[count++] = index;
        }
    }

    coir_tasks_sort(&scheduler->tasks, room->run, room->heap, count);
    for (uint32_t i = 0; i < count; i++) {
        finish_unless_running(scheduler, room->run[i]);
    }
}

void coir_task_set_holds(coir_scheduler *scheduler, uint32_t index, uint8_t holds)
{
    task_ref ref = task_ref_at(scheduler, index);
    task_record *task = ref.task;
    if ((holds != 0) == (task->holds != 0)) {
        task_store_holds(task, holds);
        return;
    }

    bool waiting = task->state == TASK_WAITING;
    int64_t left = task_ticks_left(ref);
    if (waiting) {
        task_stop_waiting(ref);
    }
    task_store_holds(task, holds);
    coir_polling *polling = coir_polling_of(scheduler);
    if (polling && holds) {
        coir_polling_task_held(polling, task);
    } else if (polling) {
        coir_polling_task_resumed(polling, task);
    }
    if (waiting) {
        task_wait(ref, left);
    }

    if (task->state == TASK_UPDATING) {
        scheduler->updates.calls[task->position].fn = holds ? NULL : task->fn;
    } else if (task->kind == TASK_ALARM && task->listener->hold_changed) {
        task->listener->hold_changed(task->listener, task->key);
    }
}

bool coir_task_alive(coir_task task)
{
    return task_find(task).scheduler != NULL;
}

bool coir_task_held(coir_task task)
{
    task_ref ref = task_find(task);
    return ref.scheduler && ref.task->holds;
}

bool coir_task_cancel(coir_task task)
{
    COIR_API_CALL;
    task_ref ref = task_find(task);
    if (!ref.scheduler) {
        coir_handle_refuse_quietly(task.id, "task");
        return false;
    }
    if (ref.scheduler->depth > 0 || !ref.task->silent) {
        coir_task_end(ref.scheduler, ref.index);
        return true;
    }

    /* Nothing is running and nothing is to be called, so going stale is all that can be seen.
     * Unlinking later, in a batch, lets the cache misses of many cancels overlap. */
    task_table *tasks = &ref.scheduler->tasks;
    ref.task->generation |= TASK_ENDED;
    prefetch(&ref.task->next);
    tasks->unswept[tasks->unswept_count++] = ref.index;
    if (tasks->unswept_count == SWEEP_BATCH) {
        coir_tasks_sweep(ref.scheduler);
    }
    return true;
}

bool coir_task_set_paused(coir_task task, bool paused)
{
    COIR_API_CALL;
    task_ref ref = task_require(task);
    if (!ref.scheduler) {
        return false;
    }
    if (paused != (bool)(ref.task->holds & HOLD_TASK_PAUSED)) {
        coir_task_set_holds(ref.scheduler, ref.index, ref.task->holds ^ HOLD_TASK_PAUSED);
    }
    return true;
}

bool coir_task_paused(coir_task task)
{
    COIR_API_CALL;
    task_ref ref = task_require(task);
    return ref.scheduler && (ref.task->holds & HOLD_TASK_PAUSED);
}
