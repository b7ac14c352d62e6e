/* The timers that fire once per advance. Their list runs through their records, because a timer
 * may join it in the middle of an advance, when asking for memory is not allowed to fail. */
#include "scheduler/internal.h"

void coir_zero_wait_join(coir_scheduler *scheduler, uint32_t index)
{
    zero_wait_list *list = &scheduler->zero_waits;
    task_record *task = task_at(&scheduler->tasks, index);
    task->state = TASK_ZERO_WAIT;
    task->joined = scheduler->advances;
    task->before = list->last;
    task->after = 0;
    *(list->last ? &task_at(&scheduler->tasks, list->last)->after : &list->first) = index;
    list->last = index;
}

void coir_zero_wait_leave(coir_scheduler *scheduler, task_record *task)
{
    zero_wait_list *list = &scheduler->zero_waits;
    if (list->next_turn && task_at(&scheduler->tasks, list->next_turn) == task) {
        list->next_turn = task->after;
    }
    *(task->before ? &task_at(&scheduler->tasks, task->before)->after : &list->first) = task->after;
    *(task->after ? &task_at(&scheduler->tasks, task->after)->before : &list->last) = task->before;
    task->state = TASK_IDLE;
}

void coir_zero_wait_run(coir_scheduler *scheduler)
{
    zero_wait_list *list = &scheduler->zero_waits;
    task_calls calls;
    task_calls_begin(&calls, scheduler);
    list->next_turn = list->first;
    while (list->next_turn && !scheduler->destroyed) {
        task_ref ref = task_ref_at(scheduler, list->next_turn);
        if (ref.task->joined == scheduler->advances) {
            break;
        }

        list->next_turn = ref.task->after;
        if (!ref.task->holds) {
            task_calls_timer(&calls, ref.task);
            timer_call(ref, scheduler->step, timer_count_down(ref.task));
        }
    }
    task_calls_end(&calls);
    list->next_turn = 0;
    scheduler->running = 0;
}
