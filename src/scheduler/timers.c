/* Timers: starting, re-arming and firing them. */
#include "base/check.h"
#include "scheduler/internal.h"

/* Makes an idle timer begin a wait of `ticks`. */
static void begin_wait(task_ref ref, int64_t ticks)
{
    if (ticks == 0) {
        coir_zero_wait_join(ref.scheduler, ref.index);
    } else {
        ref.task->wait = ticks;
        task_wait(ref, ticks);
    }
}

coir_task coir_timer_start(coir_scope scope, const coir_timer_desc *desc)
{
    COIR_API_CALL;
    scope_ref home = scope_require(scope);
    int64_t interval = 0;
    int64_t delay = 0;
    if (!home.scheduler || !coir_check_given("the timer's desc", desc) || !coir_check_given("the callback", desc->fn) ||
        !coir_ticks_from_seconds("the interval", desc->interval, &interval) ||
        (desc->delay != 0 && !coir_ticks_from_seconds("the delay", desc->delay, &delay)) ||
        !coir_check_enum("late policy", (int)desc->late, COIR_LATE_RESTART)) {
        return (coir_task){0};
    }
    uint32_t index = coir_task_create(home, TASK_TIMER);
    if (!index) {
        return (coir_task){0};
    }

    task_ref ref = task_ref_at(home.scheduler, index);
    ref.task->fn = desc->fn;
    ref.task->user = desc->user;
    ref.task->interval = interval;
    ref.task->count = desc->count;
    ref.task->late = (uint8_t)desc->late;
    ref.task->cleanup = desc->cleanup;
    ref.task->silent = !desc->cleanup;
    ref.task->name = desc->name;
    ref.task->delayed = delay > 0;
    begin_wait(ref, delay > 0 ? delay : interval);
    return task_handle(ref);
}

coir_task coir_after(coir_scope scope, double seconds, coir_tick_fn *fn, void *user)
{
    COIR_API_CALL;
    return coir_timer_start(scope, &(coir_timer_desc){.fn = fn, .user = user, .interval = seconds, .count = 1});
}

coir_task coir_every(coir_scope scope, double seconds, coir_tick_fn *fn, void *user)
{
    COIR_API_CALL;
    return coir_timer_start(scope, &(coir_timer_desc){.fn = fn, .user = user, .interval = seconds});
}

/* How much of the time from its deadline to t1 a timer skips, instead of catching up. */
static int64_t time_dropped(const task_record *task, int64_t t1)
{
    if (task->late == COIR_LATE_CATCH_UP || task->interval == 0) {
        return 0;
    }
    int64_t overshoot = t1 - task->deadline;
    return task->late == COIR_LATE_SKIP ? overshoot - overshoot % task->interval : overshoot;
}

/* These two return whether the advance may go on. */

static bool fire(task_ref ref, int64_t t1)
{
    task_record *task = ref.task;
    int64_t dropped = time_dropped(task, t1);
    int64_t received = task->wait + dropped;
    bool last = timer_count_down(task);
    task->delayed = false;
    if (!last && task->interval > 0) {
        task->wait = task->interval;
        task_wait(ref, dropped + task->interval);
    } else if (!last) {
        coir_zero_wait_join(ref.scheduler, ref.index);
    }
    return timer_call(ref, received, last);
}

static bool ring(task_ref ref)
{
    ref.scheduler->running = ref.index;
    ref.task->listener->ring(ref.task->listener, ref.task->key);
    return task_returned(ref.scheduler, ref.index);
}

static coir_scheduler *topmost(coir_scheduler *scheduler)
{
    while (scheduler->parent) {
        scheduler = scheduler->parent;
    }
    return scheduler;
}

void coir_scheduler_set_before_task(coir_scheduler *scheduler, coir_before_task_fn *fn, void *user)
{
    topmost(scheduler)->before_task = fn;
    topmost(scheduler)->before_task_user = user;
}

/* Returns whether `fn` has done anything, so that the next task must be looked up again. */
static bool call_before_task(coir_scheduler *scheduler, int64_t time, coir_before_task_fn *fn, void *user)
{
    uint32_t index = scheduler->wheel.interrupted ? 0 : wheel_first_due(&scheduler->wheel, &scheduler->tasks, time);
    if (!index) {
        return false;
    }
    const task_record *task = task_at(&scheduler->tasks, index);
    scheduler->running = 0;
    return task->kind == TASK_ALARM ? fn(user, task->listener, task->key) : fn(user, NULL, 0);
}

void coir_timers_run(coir_scheduler *scheduler, int64_t time, int64_t t1)
{
    coir_before_task_fn *before_task = topmost(scheduler)->before_task;
    void *user = topmost(scheduler)->before_task_user;
    task_calls calls;
    task_calls_begin(&calls, scheduler);
    for (bool go_on = !scheduler->destroyed; go_on;) {
        if (before_task && call_before_task(scheduler, time, before_task, user)) {
            break;
        }
        uint32_t index = wheel_take_due(&scheduler->wheel, &scheduler->tasks, time);
        if (!index) {
            break;
        }

        task_ref ref = task_ref_at(scheduler, index);
        ref.task->state = TASK_IDLE;
        scheduler->now = ref.task->deadline;
        if (ref.task->kind == TASK_ALARM) {
            calls.call.is_timer = false;
            go_on = ring(ref);
        } else {
            task_calls_timer(&calls, ref.task);
            go_on = fire(ref, t1);
        }
    }
    task_calls_end(&calls);
    scheduler->running = 0;
}

double coir_task_remaining(coir_task task)
{
    COIR_API_CALL;
    task_ref ref = task_require(task);
    return ref.scheduler ? ticks_to_seconds(task_ticks_left(ref)) : 0;
}

double coir_task_progress(coir_task task)
{
    COIR_API_CALL;
    task_ref ref = task_require(task);
    if (!ref.scheduler || ref.task->kind != TASK_TIMER || ref.task->state != TASK_WAITING) {
        return 0;
    }

    /* The wait of a timer that dropped some time begins only after that time. */
    int64_t waited = ref.task->wait - task_ticks_left(ref);
    return waited > 0 ? (double)waited / (double)ref.task->wait : 0;
}

/* Stretches or shortens the interval that a timer is waiting out, but not to end in the past. */
static void resize_wait(task_ref ref)
{
    int64_t waited = ref.task->wait - task_ticks_left(ref);
    task_stop_waiting(ref);
    ref.task->wait = ref.task->interval > waited ? ref.task->interval : waited;
    task_wait(ref, ref.task->wait - waited);
}

bool coir_task_set_interval(coir_task task, double seconds)
{
    COIR_API_CALL;
    task_ref ref = task_require(task);
    int64_t interval = 0;
    if (!ref.scheduler || !coir_ticks_from_seconds("the interval", seconds, &interval)) {
        return false;
    }
    if (ref.task->kind != TASK_TIMER) {
        return coir_fail(COIR_ERROR_STATE, "only a timer has an interval");
    }

    bool changed = interval != ref.task->interval;
    ref.task->interval = interval;
    if (!changed || ref.task->delayed) {
        return true;
    }

    if (ref.task->state == TASK_ZERO_WAIT) {
        coir_zero_wait_leave(ref.scheduler, ref.task);
        begin_wait(ref, interval);
    } else if (interval == 0) {
        task_stop_waiting(ref);
        begin_wait(ref, 0);
    } else {
        resize_wait(ref);
    }
    return true;
}

double coir_task_interval(coir_task task)
{
    COIR_API_CALL;
    task_ref ref = task_require(task);
    return ref.scheduler && ref.task->kind == TASK_TIMER ? ticks_to_seconds(ref.task->interval) : 0;
}
