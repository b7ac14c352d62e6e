/* The clock, and the advance that moves it. */
#include "base/check.h"
#include "scheduler/internal.h"

#define LAST_TICK ((int64_t)1 << 62)

bool coir_ticks_from_seconds(const char *name, double seconds, int64_t *ticks)
{
    /* Negated so that NaN, which fails every comparison, is refused too. */
    if (!(seconds >= 0 && seconds <= LONGEST_SECONDS)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "%s is %g s, outside 0 to 100 years", name, seconds);
    }

    /* Zero means once per advance, so a short wait must not round down to it. */
    int64_t nearest = (int64_t)(seconds * COIR_TICKS_PER_SECOND + 0.5);
    *ticks = nearest == 0 && seconds > 0 ? 1 : nearest;
    return true;
}

static void sample(coir_scheduler *scheduler)
{
    if (scheduler->sampler && !scheduler->destroyed) {
        coir_tracer_begin(scheduler->tracer, "task", "actions");
        scheduler->sampler->sample(scheduler->sampler);
        coir_tracer_end(scheduler->tracer);
    }
}

/* Each phase does nothing if an earlier one destroyed the scheduler. */
static void run_phases(coir_scheduler *scheduler)
{
    int64_t t1 = scheduler->now + scheduler->step;
    coir_tasks_sweep(scheduler);
    coir_updates_run(scheduler);
    if (scheduler->step > 0) {
        coir_timers_run(scheduler, t1 - 1, t1);
    }
    if (scheduler->destroyed) {
        return;
    }

    scheduler->now = t1;
    sample(scheduler);
    coir_timers_run(scheduler, t1, t1);
    coir_zero_wait_run(scheduler);
    coir_posts_run(scheduler);
    if (!scheduler->destroyed) {
        coir_wheel_prepare(&scheduler->wheel, &scheduler->tasks, t1, scheduler->step);
    }
}

/* `ticks` is already scaled, but not yet whole. */
static bool advance(coir_scheduler *scheduler, double ticks)
{
    if (ticks > LONGEST_SECONDS * COIR_TICKS_PER_SECOND) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the step is %g s, which is over 100 years", ticks / COIR_TICKS_PER_SECOND);
    }

    /* The carry is at least -0.5, so the cast rounds halves up and gives nothing negative. */
    double owed = ticks + scheduler->carry;
    int64_t step = (int64_t)(owed + 0.5);
    if (step > LAST_TICK - scheduler->now) {
        return coir_fail(COIR_ERROR_LIMIT, "the scheduler's time would pass 2^62 ticks");
    }

    scheduler->step = step;
    scheduler->carry = owed - (double)step;
    scheduler->advances++;
    scheduler->advancing = true;
    scheduler_enter(scheduler);
    run_phases(scheduler);
    scheduler->advancing = false;
    coir_scheduler_leave(scheduler);
    return true;
}

void coir_scheduler_drive_child(void *child, float dt)
{
    (void)dt;

    coir_scheduler *scheduler = child;
    scheduler->tracer = scheduler->parent->tracer;

    /* A step is below 2^52, so a double holds it exactly. */
    advance(scheduler, (double)scheduler->parent->step * scheduler->scale);
}

static bool check_factor(const char *name, double value)
{
    return (value >= 0 && isfinite(value)) ||
           coir_fail(COIR_ERROR_ARGUMENT, "%s is %g, which is negative or not finite", name, value);
}

bool coir_scheduler_advance_managed(coir_scheduler *scheduler, double dt)
{
    if (!coir_check_given("the scheduler", scheduler) || !check_factor("dt", dt)) {
        return false;
    }
    if (scheduler->ancestors > 0) {
        return coir_fail(COIR_ERROR_STATE, "a child scheduler is advanced by its parent");
    }
    if (scheduler->destroyed) {
        return coir_fail(COIR_ERROR_STATE, "the scheduler is being destroyed");
    }
    if (scheduler->advancing) {
        return coir_fail(COIR_ERROR_STATE, "a scheduler cannot be advanced inside its own advance");
    }
    return advance(scheduler, dt * scheduler->scale * COIR_TICKS_PER_SECOND);
}

bool coir_scheduler_advance(coir_scheduler *scheduler, double dt)
{
    if (scheduler && scheduler->managed) {
        return coir_fail(COIR_ERROR_STATE, "this scheduler belongs to a director or a node, which advances it");
    }
    return coir_scheduler_advance_managed(scheduler, dt);
}

int64_t coir_scheduler_ticks(const coir_scheduler *scheduler)
{
    return coir_check_given("the scheduler", scheduler) ? scheduler->now : 0;
}

int64_t coir_scheduler_step(const coir_scheduler *scheduler)
{
    return scheduler->step;
}

const coir_scheduler *coir_scheduler_root(const coir_scheduler *scheduler)
{
    while (coir_task_alive(scheduler->driver)) {
        scheduler = scheduler->parent;
    }
    return scheduler;
}

double coir_scheduler_now(const coir_scheduler *scheduler)
{
    return ticks_to_seconds(coir_scheduler_ticks(scheduler));
}

bool coir_scheduler_set_time_scale(coir_scheduler *scheduler, double scale)
{
    if (!coir_check_given("the scheduler", scheduler) || !check_factor("the time scale", scale)) {
        return false;
    }
    scheduler->scale = scale;
    return true;
}

double coir_scheduler_time_scale(const coir_scheduler *scheduler)
{
    return coir_check_given("the scheduler", scheduler) ? scheduler->scale : 0;
}
