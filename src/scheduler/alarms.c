/* Alarms: the engine's own timers, which it sets by hand. They fire from coir_timers_run. */
#include "base/check.h"
#include "scheduler/internal.h"

void coir_alarm_ignore(coir_alarm_listener *listener, uint32_t key)
{
    (void)listener, (void)key;
}

coir_task coir_alarm_start(coir_scope scope, coir_alarm_listener *listener, uint32_t key)
{
    scope_ref home = scope_require(scope);
    if (!home.scheduler || !coir_check_given("the alarm's listener", listener)) {
        return (coir_task){0};
    }
    uint32_t index = coir_task_create(home, TASK_ALARM);
    if (!index) {
        return (coir_task){0};
    }

    task_ref ref = task_ref_at(home.scheduler, index);
    ref.task->listener = listener;
    ref.task->key = key;
    ref.task->name = NULL;
    return task_handle(ref);
}

void coir_alarm_set(coir_task alarm, int64_t ticks)
{
    task_ref ref = task_find(alarm);
    if (!ref.scheduler || ref.task->kind != TASK_ALARM) {
        return;
    }
    if (ref.task->state == TASK_WAITING) {
        task_stop_waiting(ref);
    }
    ticks = ticks < 0 ? 0 : ticks;
    task_wait(ref, ticks < WHEEL_LONGEST_WAIT ? ticks : WHEEL_LONGEST_WAIT);
}

int64_t coir_alarm_remaining(coir_task alarm)
{
    task_ref ref = task_find(alarm);
    return ref.scheduler ? task_ticks_left(ref) : 0;
}

coir_task coir_alarm_next(coir_scope scope, const coir_alarm_listener *listener, coir_task alarm, uint32_t *key)
{
    scope_ref home = scope_find(scope);
    task_ref place = task_find(alarm);
    if (!home.scheduler || (alarm.id && place.scheduler != home.scheduler)) {
        return (coir_task){0};
    }

    for (uint32_t index = place.scheduler ? place.task->next : home.scheduler->scopes[home.index].first; index;) {
        task_ref ref = task_ref_at(home.scheduler, index);
        if (ref.task->kind == TASK_ALARM && ref.task->listener == listener) {
            *key = ref.task->key;
            return task_handle(ref);
        }
        index = ref.task->next;
    }
    return (coir_task){0};
}
