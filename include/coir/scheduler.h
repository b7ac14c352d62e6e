/* The scheduler: updates, timers and posts, on exact time.
 *
 * A scheduler reads no clock. Its owner advances it, and an advance from t0 to t1 runs
 *
 *   1. the updates, at t0;
 *   2. each timer that is due, at its deadline;
 *   3. the timers whose wait is zero, at t1;
 *   4. the posts, at t1.
 *
 * Time is a whole number of ticks of 1/720000 s, so timers don't drift. A duration is in seconds, from 0
 * to 100 years; it rounds to the nearest tick, and a positive one is at least one tick. A task is one
 * update or one timer. It belongs to a scope, and is cancelled when that is destroyed.
 *
 * Any call may be made from any callback or cleanup, including one that cancels the caller's own task, or
 * destroys its scope or scheduler. A call that fails returns false, zero or null, changes nothing, and
 * records why (see <coir/error.h>). Every call fails on a null scheduler, or on a handle that is null or
 * stale. Only creating, starting and posting need memory.
 *
 * A scheduler and its children belong to one thread at a time. Only coir_scope_post may be
 * called from any. */
#pragma once

#include <coir/error.h>

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_scheduler coir_scheduler;

/* Owns tasks, so that they are paused and cancelled together. Cocos calls it a target. */
typedef struct coir_scope {
    uint64_t id;
} coir_scope;

/* One update or one timer. */
typedef struct coir_task {
    uint64_t id;
} coir_task;

typedef void coir_tick_fn(void *user, float dt);
typedef void coir_call_fn(void *user);

/* What a repeating timer does when an advance ends after its deadline. The last firing gets its `dt` by
 * the same rule as the others. With a zero interval, the choice is ignored. */
typedef enum coir_late {
    /* Fires once for each period, and receives the wait that just ended. */
    COIR_LATE_CATCH_UP,

    /* Fires once, and next on the first of its regular deadlines after t1. It receives the wait plus the
     * periods that it skips, which do not count towards `count`. */
    COIR_LATE_SKIP,

    /* Fires once, and next at t1 + interval, so it drifts as in Cocos2d-x 3.2. It receives the
     * wait plus the time from its deadline to t1. */
    COIR_LATE_RESTART,
} coir_late;

typedef struct coir_update_desc {
    coir_tick_fn *fn;
    void *user;
    int priority;          /* lower runs first; ties run in the order started */
    coir_call_fn *cleanup; /* called once with `user`, when the task ends */
    const char *name;      /* for traces; not copied */
} coir_update_desc;

typedef struct coir_timer_desc {
    coir_tick_fn *fn;
    void *user;
    double interval; /* 0 means once per advance */
    double delay;    /* the first wait; 0 means the interval */
    uint32_t count;  /* firings in all; 0 means no end */
    coir_late late;
    coir_call_fn *cleanup; /* called once with `user`, when the task ends */
    const char *name;      /* for traces; not copied */
} coir_timer_desc;

/* Schedulers */

/* A scheduler at time zero, with a time scale of 1. */
coir_scheduler *coir_scheduler_create(void);

/* A scheduler with a clock and a time scale of its own, for slow motion in one part of a game. Its updates
 * run as one update of `scope`, at priority 0, and its timers fire in time order with the parent's. Its
 * time stops while the scope is paused; coir_scope_cancel_all leaves it running.
 *
 * You must destroy the child, before or after its parent. When the scope or the parent is destroyed, the
 * child stops for ever, but the pointer and its handles stay valid. Fails with COIR_ERROR_LIMIT if it
 * would have more than 64 ancestors. */
coir_scheduler *coir_scheduler_create_child(coir_scope scope);

/* Makes all of the scheduler's handles stale, cancels its tasks in the order started, and calls the
 * cleanups of its posts. Inside its own advance, nothing more runs but cleanups. The pointer is valid only
 * until those cleanups finish. Fails with COIR_ERROR_STATE on a scheduler that belongs to a director or a
 * node. */
void coir_scheduler_destroy(coir_scheduler *scheduler);

/* Moves time forward by a step of `dt` times the time scale, and runs what is due. The step rounds to the
 * nearest tick, and the remainder is carried to the next advance.
 *
 * Fails if `dt` is negative or not finite, the step is over 100 years, or the total would pass
 * 2^62 ticks (200,000 years). Fails with COIR_ERROR_STATE inside the scheduler's own advance, on
 * a child, and on a scheduler that belongs to a director. */
bool coir_scheduler_advance(coir_scheduler *scheduler, double dt);

/* The time in seconds: t0 in an update, the deadline in a timer, and otherwise t1. It never goes
 * back, and every wait counts from it. */
double coir_scheduler_now(const coir_scheduler *scheduler);

/* Multiplies `dt`. If a timer or an action of this scheduler, its ancestors or their descendants sets it,
 * it applies from that deadline. Otherwise it applies from the next advance. At zero, time stops, but
 * updates, zero-wait timers and posts still run. Fails if `scale` is negative or not finite. */
bool coir_scheduler_set_time_scale(coir_scheduler *scheduler, double scale);
double coir_scheduler_time_scale(const coir_scheduler *scheduler);

/* Scopes */

/* An empty scope, which lasts until it or its scheduler is destroyed. */
coir_scope coir_scope_create(coir_scheduler *scheduler);

/* Makes the scope stale, then cancels its tasks in the order started. Fails with
 * COIR_ERROR_STATE on a scope that belongs to a node: destroy the node. */
bool coir_scope_destroy(coir_scope scope);

/* Whether the scope still exists. It records no error. */
bool coir_scope_alive(coir_scope scope);

/* Cancels the scope's tasks in the order started, and keeps the scope. It does not cancel tasks that their
 * cleanups start, posts, child schedulers, or a node's actions and listeners. */
bool coir_scope_cancel_all(coir_scope scope);

/* Pauses all of the scope's tasks, including those started later, as coir_task_set_paused pauses one.
 * Resuming the scope does not resume a task that is itself paused. */
bool coir_scope_set_paused(coir_scope scope, bool paused);
bool coir_scope_paused(coir_scope scope);

/* From any thread: queues `fn` to be called at the end of an advance, on the scheduler's thread. Posts run
 * in the order posted and ignore pause. One posted while posts run waits for the next advance.
 *
 * If this returns true, `cleanup` (which may be null) is called exactly once, on the scheduler's thread:
 * after `fn`, or in its place if the scope or the scheduler is destroyed by then. Another thread cannot
 * know that a scope is destroyed, so a stale scope is refused only once its scheduler is gone. It is safe
 * to post while the scheduler is being destroyed. A refused post calls nothing. */
bool coir_scope_post(coir_scope scope, coir_call_fn *fn, void *user, coir_call_fn *cleanup);

/* Starting tasks. A start fails on a null desc or `fn`, a duration that is not between 0 and 100
 * years, or an unknown `late`. It then returns null and calls no cleanup. */

/* Calls `fn` with the step, at the start of every advance. An update started during an advance
 * first runs in the next. */
coir_task coir_update_start(coir_scope scope, const coir_update_desc *desc);

/* Calls `fn` after `delay`, and then every `interval`. A timer is due when its deadline is at or
 * before t1, even if it was started in this advance. Timers fire in deadline order, ties in the
 * order started. Each is re-armed, or ended if this is its last firing, before `fn` runs.
 *
 * A wait of zero means once per advance: the timer joins the end of a list, keeps its place while
 * it repeats, and receives the step. One that joins during an advance first fires in the next.
 * With a delay and no interval, a timer fires at the delay and then joins. */
coir_task coir_timer_start(coir_scope scope, const coir_timer_desc *desc);

/* An update at priority 0. */
coir_task coir_each_frame(coir_scope scope, coir_tick_fn *fn, void *user);

/* Calls `fn` once, `seconds` from now. Zero means in the next advance. */
coir_task coir_after(coir_scope scope, double seconds, coir_tick_fn *fn, void *user);

/* Calls `fn` every `seconds`, first after one full interval. A long frame fires it once for each
 * period that passed. An interval of zero means once per advance. */
coir_task coir_every(coir_scope scope, double seconds, coir_tick_fn *fn, void *user);

/* Tasks */

/* Whether the task has not ended yet. A timer has ended by the time that its last callback runs. It records no error. */
bool coir_task_alive(coir_task task);

/* Ends the task at once. Its cleanup runs before this returns or, if the task's own callback is
 * running, right after that returns. Returns false if it had already ended. */
bool coir_task_cancel(coir_task task);

/* A task does not run while it or its scope is paused, from this call on. A paused timer keeps its
 * remaining time; if none remains, it is due when it is resumed. A paused update or zero-wait timer keeps
 * its place, and runs in this advance if it is resumed before its turn. The getter gives the task's own setting. */
bool coir_task_set_paused(coir_task task, bool paused);
bool coir_task_paused(coir_task task);

/* The seconds until a timer is due, paused or not. Zero for an update or a zero-wait timer. */
double coir_task_remaining(coir_task task);

/* How much of a timer's current wait has passed, from 0 to 1. For a fixed timestep, it is the factor for
 * interpolation between the last two steps. Zero for an update or a zero-wait timer. */
double coir_task_progress(coir_task task);

/* Changes a timer's interval, including its current wait: the time already waited counts, and if that is
 * enough the timer is due at once. So, called from the timer's own callback, it sets the wait until the
 * next firing. A `delay` that is still running does not change. Zero makes it a zero-wait timer, and a
 * zero-wait timer starts to wait from now.
 *
 * Fails if `seconds` is not between 0 and 100 years, and with COIR_ERROR_STATE on an update, whose interval reads as 0. */
bool coir_task_set_interval(coir_task task, double seconds);
double coir_task_interval(coir_task task);

#ifdef __cplusplus
}
#endif
