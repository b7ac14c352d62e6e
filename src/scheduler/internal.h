/* A scheduler's internal state, and what the files of this folder need from each other. */
#pragma once

#include "base/pool.h"
#include "scheduler/wheel.h"

/* 100 years of 365.25 days: the longest duration, and the longest step. */
#define LONGEST_SECONDS 3155760000.0
#define LAST_TICK ((int64_t)1 << 62)

typedef struct scope_record {
    uint32_t first, last; /* its tasks, in the order started */
    uint8_t holds;
    bool managed;
} scope_record;

typedef struct update_call {
    coir_tick_fn *fn; /* null while the update is held, and once it has ended */
    void *user;
} update_call;

/* Running the updates is a walk over `calls`, which never touches a task's record. */
typedef struct update_list {
    update_call *calls;
    uint32_t *tasks; /* beside `calls`; zero where one has ended */
    uint32_t *spare; /* for sorting */
    uint32_t count;
    uint32_t sorted; /* those from here on were started since the last advance began */
    uint32_t ended;
    uint32_t call_capacity, task_capacity, spare_capacity;
} update_list;

typedef struct zero_wait_list {
    uint32_t first, last;
    uint32_t next_turn; /* while they run; leaving the list moves it on */
} zero_wait_list;

/* How a child's time follows its parent's. It changes only with the rate, and not from frame to frame,
 * so a tick of the parent is the same tick of the child at any frame rate. */
typedef struct clock_mapping {
    int64_t parent_time, time; /* a moment on both clocks */
    double fraction;           /* of a tick, to add to `time` */
    double rate;               /* zero while the child is held */
} clock_mapping;

typedef struct post post;

struct coir_scheduler {
    coir_pool scope_pool; /* its owner gives out the tasks' handles too */
    scope_record *scopes;
    uint32_t scope_capacity;
    task_table tasks;

    int64_t now, step;
    int64_t timer_step; /* the `dt` of the timer that was called last */
    int64_t began, end; /* of this advance; a timer moves the end if it changes the rate */
    int64_t updated;    /* the sum of the steps that updates were given */
    double scale;
    double active_scale; /* differs from `scale` after an update has set that */
    double carry;        /* a root's exact time at `end`, less `end` */
    double unscaled;     /* the ticks of `dt` that a root had left when its scale last changed */
    uint64_t advances;   /* how many have begun */

    /* The task whose callback is running. Ending that task clears this, which tells whoever made
     * the call that its cleanup is still to run. */
    uint32_t running;
    uint32_t depth; /* calls under way that may run a callback; the memory outlasts them */
    bool advancing, destroyed, managed;

    bool firing;   /* a root's advance has reached its timers */
    bool separate; /* see coir_scheduler_keep_children_separate; such a child is not in its parent's list */

    /* A follower is a child with no driver. It counts as a root for all but its time. See coir_scheduler_create_follower. */
    bool follower;
    bool paused, active_paused; /* a follower's; these differ as the two scales do */

    /* These links last until the memory of either end is freed. The driver is the update of the parent
     * that runs the child's updates, and the child's time passes while that is alive and not held. */
    coir_scheduler *parent, *first_child, *last_child, *previous_sibling, *next_sibling;
    coir_task driver;
    uint32_t ancestors;
    clock_mapping mapping;
    int64_t next_due; /* the first deadline here or in a descendant, as last looked up */
    bool took_part;   /* it was not held for all of this advance */
    bool stalled;     /* this advance is too long for it */

    coir_tracer *tracer; /* a child uses its parent's, for each advance */
    coir_sampler *sampler;
    coir_before_task_fn *before_task; /* only that of the topmost ancestor counts */
    void *before_task_user;
    update_list updates;
    zero_wait_list zero_waits;
    post *posts;                /* taken from the inbox and not yet run, oldest first */
    _Atomic(post *) post_inbox; /* newest first */
    timer_wheel wheel;
};

/* Handles. These report nothing: `scheduler` is null if the handle is null or stale. */

typedef struct scope_ref {
    coir_scheduler *scheduler;
    uint32_t index;
} scope_ref;

typedef struct task_ref {
    coir_scheduler *scheduler;
    task_record *task;
    uint32_t index;
} task_ref;

static inline scope_ref scope_find(coir_scope scope)
{
    return (scope_ref){(coir_scheduler *)coir_pool_find(scope.id, COIR_OWNER_SCHEDULER), coir_handle_index(scope.id)};
}

static inline task_ref task_find(coir_task handle)
{
    coir_scheduler *scheduler = (coir_scheduler *)coir_handle_owner(handle.id, COIR_OWNER_SCHEDULER);
    uint32_t index = coir_handle_index(handle.id);
    if (scheduler && index < scheduler->tasks.end) {
        task_record *task = task_at(&scheduler->tasks, index);
        if (task->generation == coir_handle_generation(handle.id)) {
            return (task_ref){scheduler, task, index};
        }
    }
    return (task_ref){0};
}

static inline task_ref task_ref_at(coir_scheduler *scheduler, uint32_t index)
{
    return (task_ref){scheduler, task_at(&scheduler->tasks, index), index};
}

static inline coir_task task_handle(task_ref ref)
{
    return (coir_task){coir_handle_make(&ref.scheduler->scope_pool.owner, ref.index, ref.task->generation)};
}

/* The same, but these report the error. */

static inline scope_ref scope_require(coir_scope scope)
{
    scope_ref ref = scope_find(scope);
    if (!ref.scheduler) {
        coir_handle_refuse(scope.id, "scope");
    }
    return ref;
}

static inline task_ref task_require(coir_task task)
{
    task_ref ref = task_find(task);
    if (!ref.scheduler) {
        coir_handle_refuse(task.id, "task");
    }
    return ref;
}

/* scheduler.c. These bracket whatever runs callbacks; leaving frees a scheduler that they destroyed. */

static inline void scheduler_enter(coir_scheduler *scheduler)
{
    scheduler->depth++;
}

void coir_scheduler_leave(coir_scheduler *scheduler);

/* time.c */

static inline double ticks_to_seconds(int64_t ticks)
{
    return (double)ticks / COIR_TICKS_PER_SECOND;
}

/* Refuses a step that is too long for the scheduler. */
bool coir_check_step(const coir_scheduler *scheduler, double ticks);

/* Sets the end of a root's advance, `ticks` from now, which are scaled but not yet whole. It refuses too long a step. */
bool coir_plan_step(coir_scheduler *root, double ticks);

/* The update that drives a `separate` child. */
void coir_scheduler_drive_separate_child(void *child, float dt);

/* advance.c */

/* Runs all the phases of a root and its descendants, up to its `end`. The caller has entered it. */
void coir_advance_run(coir_scheduler *root);

/* The callback of a child's driver. */
void coir_scheduler_drive_child(void *child, float dt);

/* children.c */

void coir_child_link(coir_scheduler *child, coir_scheduler *parent);

/* Detaches a scheduler from its parent and its children. */
void coir_child_unlink(coir_scheduler *scheduler);

/* Whether a child's time is passing. */
bool coir_child_runs(const coir_scheduler *child);

/* Applies any change of a child's scale or hold, as from now, and works out its `end`. Returns whether it runs. */
bool coir_child_plan(coir_scheduler *child);

/* The child's time at a time of its parent, and the parent's first tick from now by which the child reaches a
 * time. Both are for times in this advance. */
int64_t coir_child_time(const coir_scheduler *child, int64_t parent_time);
int64_t coir_child_parent_time(const coir_scheduler *child, int64_t time);

/* tasks.c */

/* Adds an idle task to the end of a scope, and returns its index, or zero on failure. */
uint32_t coir_task_create(scope_ref scope, task_kind kind);

/* Ending has two halves, with the task's own callback in between if that is running. The first
 * makes the task stale and takes it out of everything. The second frees its record and calls its
 * cleanup. coir_task_end does both, or leaves the second to task_returned. */
void coir_task_retire(coir_scheduler *scheduler, uint32_t index);
void coir_task_finish(coir_scheduler *scheduler, uint32_t index);
void coir_task_end(coir_scheduler *scheduler, uint32_t index);

/* Unlinks the tasks that coir_task_cancel left for later. Whatever runs or ends the tasks of a list
 * calls this first. It runs no callback. */
void coir_tasks_sweep(coir_scheduler *scheduler);

void coir_task_set_holds(coir_scheduler *scheduler, uint32_t index, uint8_t holds);

/* For a scheduler that has been closed. */
void coir_tasks_end_all(coir_scheduler *scheduler);
void coir_tasks_free(task_table *tasks);

/* Calls an update or a timer in a scheduler that has a tracer. */
void coir_task_call_traced(task_ref ref, float dt);

/* Follows each callback of a task. Returns whether the advance may go on. */
static inline bool task_returned(coir_scheduler *scheduler, uint32_t index)
{
    if (likely(scheduler->running)) {
        return true;
    }
    coir_task_finish(scheduler, index);
    return !scheduler->destroyed;
}

/* updates.c */

coir_task coir_updates_add(scope_ref scope, const coir_update_desc *desc, task_kind kind);
void coir_updates_run(coir_scheduler *scheduler);
void coir_updates_free(update_list *updates);

static inline void updates_remove(update_list *updates, const task_record *task)
{
    updates->calls[task->position].fn = NULL;
    updates->tasks[task->position] = 0;
    updates->ended++;
}

/* timers.c */

/* Fires the timers and alarms that are due by `time`, in an advance that ends at `t1`. */
void coir_timers_run(coir_scheduler *scheduler, int64_t time, int64_t t1);

/* Makes an idle timer or alarm wait for `ticks`. */
static inline void task_wait(task_ref ref, int64_t ticks)
{
    ref.task->state = TASK_WAITING;
    if (ref.task->holds) {
        ref.task->left = ticks;
    } else {
        ref.task->deadline = ref.scheduler->now + ticks;
        wheel_add(&ref.scheduler->wheel, &ref.scheduler->tasks, ref.index, ref.task);
    }
}

/* Makes a waiting timer or alarm idle. */
static inline void task_stop_waiting(task_ref ref)
{
    ref.task->state = TASK_IDLE;
    if (!ref.task->holds) {
        wheel_remove(&ref.scheduler->wheel, &ref.scheduler->tasks, ref.task);
    }
}

static inline int64_t task_ticks_left(task_ref ref)
{
    if (ref.task->state != TASK_WAITING) {
        return 0;
    }
    return ref.task->holds ? ref.task->left : ref.task->deadline - ref.scheduler->now;
}

/* Calls a timer that is ready for its next firing or, if this is the `last`, ends it first. */
static inline bool timer_call(task_ref ref, int64_t ticks, bool last)
{
    if (last) {
        coir_task_retire(ref.scheduler, ref.index);
    }
    ref.scheduler->running = last ? 0 : ref.index;
    ref.scheduler->timer_step = ticks;
    if (likely(!ref.scheduler->tracer)) {
        ref.task->fn(ref.task->user, (float)ticks_to_seconds(ticks));
    } else {
        coir_task_call_traced(ref, (float)ticks_to_seconds(ticks));
    }
    return task_returned(ref.scheduler, ref.index);
}

/* Counts a firing, and returns whether it is the last. */
static inline bool timer_count_down(task_record *task)
{
    return task->count > 0 && --task->count == 0;
}

/* zero_wait.c */

void coir_zero_wait_join(coir_scheduler *scheduler, uint32_t index);
void coir_zero_wait_leave(coir_scheduler *scheduler, task_record *task);
void coir_zero_wait_run(coir_scheduler *scheduler);

/* posts.c. Once the scheduler is destroyed, this calls only cleanups. */

void coir_posts_run(coir_scheduler *scheduler);
