/* The timers of the wheel's current granule, in the exact order of firing.
 *
 * Most arrive together when the granule begins, and are sorted once into a run. The few that
 * are set later, for a time in the same granule, go into a heap. */
#pragma once

#include "scheduler/task.h"

enum {
    GRANULE_BITS = 10, /* 1.4 ms */
    GRANULE_TICKS = 1 << GRANULE_BITS,

    /* A task's `slot` while it is here. */
    SLOT_RUN = UINT16_MAX - 1,
    SLOT_HEAP = UINT16_MAX,
};

/* Both arrays have room for every task. */
typedef struct due_queue {
    uint32_t *run; /* zero where a timer was removed */
    uint32_t *heap;
    uint32_t run_next, run_count, heap_count;
} due_queue;

/* Makes the run of an empty queue from `count` indices that the caller has put in `heap`. */
void coir_due_load(due_queue *due, const task_table *tasks, uint32_t count);

void coir_due_add(due_queue *due, const task_table *tasks, uint32_t index);
void coir_due_remove(due_queue *due, const task_table *tasks, const task_record *task);

/* The timer to fire next, or zero. */
static inline uint32_t due_first(due_queue *due, const task_table *tasks)
{
    while (due->run_next < due->run_count && due->run[due->run_next] == 0) {
        due->run_next++;
    }

    uint32_t first = due->run_next < due->run_count ? due->run[due->run_next] : 0;
    if (due->heap_count > 0 && (!first || task_precedes(task_at(tasks, due->heap[0]), task_at(tasks, first)))) {
        return due->heap[0];
    }
    return first;
}

/* Removes the timer that due_first gave. */
static inline void due_remove_first(due_queue *due, const task_table *tasks, const task_record *task)
{
    if (task->slot == SLOT_HEAP) {
        coir_due_remove(due, tasks, task);
    } else if (++due->run_next + LOOK_AHEAD < due->run_count) {
        /* A long run has left the cache since it was loaded. */
        task_prefetch(tasks, due->run[due->run_next + LOOK_AHEAD]);
    }
}
