/* One advance of a root scheduler and its descendants.
 *
 * They go through each phase together. Their timers fire in the order of time, and all of the clocks are
 * moved to a deadline before its callback runs. So what a timer does to any of them, such as to pause it,
 * scale it or start a timer in it, happens at the same moment at any frame rate. */
#include "scheduler/internal.h"

#define NEVER INT64_MAX

/* NOLINTBEGIN(misc-no-recursion): schedulers nest only so deep */

/* ---- Updates ---- */

static void begin(coir_scheduler *scheduler)
{
    scheduler->began = scheduler->now;
    scheduler->step = 0;
    scheduler->active_scale = scheduler->scale;
    scheduler->active_paused = scheduler->paused;
    scheduler->advances++;
    for (coir_scheduler *child = scheduler->first_child; child; child = child->next_sibling) {
        child->tracer = child->follower ? child->tracer : scheduler->tracer;
        child->took_part = child->stalled = false;
        begin(child);
    }
}

/* Updates are told the step before a timer can change it. Their next step makes up the difference. */
static void run_updates(coir_scheduler *scheduler)
{
    scheduler->step = scheduler->end > scheduler->updated ? scheduler->end - scheduler->updated : 0;
    scheduler->updated += scheduler->step;
    coir_tasks_sweep(scheduler);
    coir_updates_run(scheduler);
}

void coir_scheduler_drive_child(void *child, float dt)
{
    (void)dt;

    coir_scheduler *scheduler = child;
    scheduler->active_scale = scheduler->scale;
    if (coir_child_plan(scheduler)) {
        scheduler->advancing = true;
        scheduler_enter(scheduler);
        run_updates(scheduler);
        scheduler->advancing = false;
        coir_scheduler_leave(scheduler);
    }
}

/* ---- Timers ---- */

typedef struct next_timer {
    coir_scheduler *scheduler; /* null if none is due in this advance */
    int64_t time;              /* on the clock that was asked */
    bool early;                /* it is due before the end of the advance, on its own clock or an ancestor's */
} next_timer;

/* Among ties, children come before their parent, and the oldest child first. */
static bool precedes(next_timer timer, next_timer other)
{
    return timer.time != other.time ? timer.time < other.time : timer.early && !other.early;
}

static next_timer find_next(coir_scheduler *scheduler)
{
    next_timer next = {.time = NEVER};
    for (coir_scheduler *child = scheduler->first_child; child; child = child->next_sibling) {
        child->next_due = NEVER;
        next_timer timer = coir_child_plan(child) ? find_next(child) : (next_timer){0};
        if (timer.scheduler) {
            timer.time = coir_child_parent_time(child, timer.time);
            timer.early |= timer.time < scheduler->end;
            next = precedes(timer, next) ? timer : next;
        }
    }

    if (scheduler->tasks.unswept_count > 0) {
        coir_tasks_sweep(scheduler);
    }
    uint32_t index = wheel_first_due(&scheduler->wheel, &scheduler->tasks, scheduler->end);
    if (index) {
        int64_t deadline = task_at(&scheduler->tasks, index)->deadline;
        next_timer own = {scheduler, deadline, deadline < scheduler->end};
        next = precedes(own, next) ? own : next;
    }
    scheduler->next_due = next.time;
    return next;
}

/* Follows find_next. No clock passes a timer that has yet to fire. */
static void move_clocks(coir_scheduler *scheduler, int64_t time)
{
    scheduler->now = time < scheduler->next_due ? time : scheduler->next_due;
    for (coir_scheduler *child = scheduler->first_child; child; child = child->next_sibling) {
        if (coir_child_runs(child)) {
            move_clocks(child, coir_child_time(child, scheduler->now));
        }
    }
}

static void fire_until(coir_scheduler *scheduler, int64_t time)
{
    scheduler->wheel.interrupted = false;
    scheduler_enter(scheduler);
    coir_timers_run(scheduler, time, scheduler->end);
    coir_scheduler_leave(scheduler);
}

/* Fires the timers that are due before the end, and moves the clocks there. */
static void run_early_timers(coir_scheduler *root)
{
    while (!root->destroyed) {
        next_timer next = find_next(root);
        move_clocks(root, root->end);
        if (!next.early) {
            return;
        }
        fire_until(next.scheduler, root->first_child ? next.scheduler->now : root->end - 1);
    }
}

/* Returns false if one of them has given the advance more time, by changing the root's scale. */
static bool run_last_timers(coir_scheduler *root)
{
    while (!root->destroyed && root->now == root->end) {
        next_timer next = find_next(root);
        if (!next.scheduler) {
            return true;
        }
        move_clocks(root, root->end);
        fire_until(next.scheduler, next.scheduler->now);
    }
    return root->destroyed;
}

/* ---- The other phases ---- */

typedef void phase_fn(coir_scheduler *scheduler);

/* Children first. One that has been entered keeps its links, whatever the callbacks destroy. */
static void run_phase(coir_scheduler *scheduler, phase_fn *phase)
{
    for (coir_scheduler *child = scheduler->first_child; child;) {
        scheduler_enter(child);
        if (child->took_part) {
            run_phase(child, phase);
        }
        coir_scheduler *next = child->next_sibling;
        coir_scheduler_leave(child);
        child = next;
    }
    if (!scheduler->destroyed) {
        phase(scheduler);
    }
}

/* NOLINTEND(misc-no-recursion) */

/* A child that was held on the way is sampled too, to show where it stopped. */
static void sample(coir_scheduler *scheduler)
{
    if (scheduler->sampler) {
        coir_tracer_begin(scheduler->tracer, "task", "actions");
        scheduler->sampler->sample(scheduler->sampler);
        coir_tracer_end(scheduler->tracer);
    }
}

static bool is_held(const coir_scheduler *scheduler)
{
    while (scheduler->ancestors > 0 && coir_child_runs(scheduler)) {
        scheduler = scheduler->parent;
    }
    return scheduler->ancestors > 0;
}

static void finish(coir_scheduler *scheduler)
{
    scheduler->step = scheduler->now - scheduler->began;
    if (scheduler->separate || !is_held(scheduler)) {
        if (scheduler->tasks.unswept_count > 0) {
            coir_tasks_sweep(scheduler);
        }
        coir_zero_wait_run(scheduler);
        coir_posts_run(scheduler);
    }
    if (!scheduler->destroyed) {
        coir_wheel_prepare(&scheduler->wheel, &scheduler->tasks, scheduler->now, scheduler->step);
    }
}

void coir_advance_run(coir_scheduler *root)
{
    begin(root);
    run_updates(root);

    root->firing = true;
    do {
        run_early_timers(root);
        run_phase(root, sample);
    } while (!run_last_timers(root));
    root->firing = false;

    run_phase(root, finish);
}

/* ---- The same for a root with two followers ---- */

static void update_follower(coir_scheduler *follower)
{
    if (coir_child_plan(follower)) {
        follower->advancing = true;
        run_updates(follower);
        follower->advancing = false;
    }
}

/* All that comes after the timers that were due before the end. */
static void finish_follower(coir_scheduler *root, coir_scheduler *follower)
{
    if (follower->destroyed || !follower->took_part) {
        return;
    }
    root->firing = true;
    run_phase(follower, sample);
    while (coir_child_plan(follower)) {
        next_timer next = find_next(follower);
        if (!next.scheduler) {
            break;
        }
        move_clocks(follower, follower->end);
        fire_until(next.scheduler, next.scheduler->now);
    }
    root->firing = false;
    run_phase(follower, finish);
}

void coir_followers_advance_first(coir_scheduler *root, coir_scheduler *first, double dt, bool *mid_frame)
{
    if (!coir_plan_step(root, dt * COIR_TICKS_PER_SECOND)) {
        return;
    }
    scheduler_enter(root);
    scheduler_enter(first);
    begin(root);
    update_follower(first);
    root->firing = *mid_frame = true;
    run_early_timers(root);
    root->firing = *mid_frame = false;
    finish_follower(root, first);
    coir_scheduler_leave(first);
    coir_scheduler_leave(root);
}

void coir_followers_advance_second(coir_scheduler *root, coir_scheduler *second)
{
    scheduler_enter(root);
    scheduler_enter(second);
    update_follower(second);
    finish_follower(root, second);
    root->firing = true;
    if (!root->destroyed) {
        coir_tasks_sweep(root);
        fire_until(root, root->now);
    }
    root->firing = false;
    if (!root->destroyed) {
        finish(root);
    }
    coir_scheduler_leave(second);
    coir_scheduler_leave(root);
}
