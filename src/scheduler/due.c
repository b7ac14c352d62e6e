#include "scheduler/due.h"

#include "base/sort.h"

#include <string.h>

/* Below this many timers, comparing them costs less than a pass over the granule's ticks. */
enum {
    FEWEST_TO_COUNT = 48
};

static bool index_precedes(const void *tasks, const void *a, const void *b)
{
    return task_precedes(task_at(tasks, *(const uint32_t *)a), task_at(tasks, *(const uint32_t *)b));
}

void coir_tasks_sort(const task_table *tasks, uint32_t *indices, uint32_t *spare, uint32_t count)
{
    /* Timers that were started together fire together again and again, and the wheel at most reverses them. */
    if (count > 1 && index_precedes(tasks, &indices[count - 1], &indices[0])) {
        for (uint32_t low = 0, high = count - 1; low < high; low++, high--) {
            uint32_t index = indices[low];
            indices[low] = indices[high];
            indices[high] = index;
        }
    }
    coir_sort_by(indices, count, sizeof *indices, spare, (coir_order){.before_in = index_precedes, .context = tasks});
}

static uint32_t tick_in_granule(const task_table *tasks, uint32_t index)
{
    return (uint32_t)task_at(tasks, index)->deadline % GRANULE_TICKS;
}

/* A counting sort from `heap` into `run`, after which only ties are left to compare. */
static void sort_by_tick(due_queue *due, const task_table *tasks, uint32_t count)
{
    uint32_t places[GRANULE_TICKS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        places[tick_in_granule(tasks, due->heap[i])]++;
    }

    struct {
        uint32_t start, count;
    } ties[GRANULE_TICKS];
    uint32_t tie_count = 0;
    for (uint32_t tick = 0, start = 0; tick < GRANULE_TICKS; tick++) {
        /* Written always and kept sometimes, since no branch on it could be predicted. */
        ties[tie_count].start = start;
        ties[tie_count].count = places[tick];
        start += places[tick];
        tie_count += places[tick] > 1;
        places[tick] = start;
    }

    for (uint32_t i = 0; i < count; i++) {
        due->run[--places[tick_in_granule(tasks, due->heap[i])]] = due->heap[i];
    }
    for (uint32_t i = 0; i < tie_count; i++) {
        coir_tasks_sort(tasks, &due->run[ties[i].start], due->heap, ties[i].count);
    }
}

void coir_due_load(due_queue *due, const task_table *tasks, uint32_t count)
{
    if (count < FEWEST_TO_COUNT) {
        memcpy(due->run, due->heap, count * sizeof *due->run);
        coir_tasks_sort(tasks, due->run, due->heap, count);
    } else {
        sort_by_tick(due, tasks, count);
    }

    for (uint32_t i = 0; i < count; i++) {
        task_record *task = task_at(tasks, due->run[i]);
        task->slot = SLOT_RUN;
        task->position = i;
    }
    due->run_next = 0;
    due->run_count = count;
}

static void put(due_queue *due, const task_table *tasks, uint32_t position, uint32_t index)
{
    due->heap[position] = index;
    task_at(tasks, index)->position = position;
}

/* Fills the hole at `position` with `index`, and moves it up or down to where it belongs. */
static void settle(due_queue *due, const task_table *tasks, uint32_t position, uint32_t index)
{
    const task_record *task = task_at(tasks, index);
    while (position > 0 && task_precedes(task, task_at(tasks, due->heap[(position - 1) / 2]))) {
        put(due, tasks, position, due->heap[(position - 1) / 2]);
        position = (position - 1) / 2;
    }

    for (uint32_t child = 2 * position + 1; child < due->heap_count; child = 2 * position + 1) {
        if (child + 1 < due->heap_count &&
            task_precedes(task_at(tasks, due->heap[child + 1]), task_at(tasks, due->heap[child]))) {
            child++;
        }
        if (task_precedes(task, task_at(tasks, due->heap[child]))) {
            break;
        }
        put(due, tasks, position, due->heap[child]);
        position = child;
    }
    put(due, tasks, position, index);
}

void coir_due_add(due_queue *due, const task_table *tasks, uint32_t index)
{
    task_at(tasks, index)->slot = SLOT_HEAP;
    settle(due, tasks, due->heap_count++, index);
}

void coir_due_remove(due_queue *due, const task_table *tasks, const task_record *task)
{
    if (task->slot == SLOT_RUN) {
        due->run[task->position] = 0;
    } else if (task->position != --due->heap_count) {
        settle(due, tasks, task->position, due->heap[due->heap_count]);
    }
}
