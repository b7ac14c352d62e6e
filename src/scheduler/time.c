/* The clock: how far an advance goes, and the time scale. */
#include "base/check.h"
#include "scheduler/internal.h"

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

bool coir_check_step(const coir_scheduler *scheduler, double ticks)
{
    if (!(ticks <= LONGEST_SECONDS * COIR_TICKS_PER_SECOND)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the step is %g s, which is over 100 years", ticks / COIR_TICKS_PER_SECOND);
    }
    return (int64_t)(ticks + 0.5) <= LAST_TICK - scheduler->now ||
           coir_fail(COIR_ERROR_LIMIT, "the scheduler's time would pass 2^62 ticks");
}

/* Ends a root's advance `ticks` from now, which are scaled but not yet whole. Halves round up. */
static void end_after(coir_scheduler *root, double ticks)
{
    int64_t whole = ticks > 0 ? (int64_t)(ticks + 0.5) : 0;
    root->end = root->now + whole;
    root->carry = ticks - (double)whole;
}

bool coir_plan_step(coir_scheduler *root, double ticks)
{
    if (!coir_check_step(root, ticks)) {
        return false;
    }
    end_after(root, ticks + root->carry);
    return true;
}

static bool advance(coir_scheduler *root, double ticks)
{
    if (!coir_plan_step(root, ticks)) {
        return false;
    }
    root->advancing = true;
    scheduler_enter(root);
    COIR_CALLBACK(coir_advance_run(root));
    root->advancing = false;
    coir_scheduler_leave(root);
    return true;
}

/* Makes the rest of a root's advance pass at its new scale. */
static void rescale(coir_scheduler *root)
{
    if (root->active_scale > 0) {
        root->unscaled = ((double)(root->end - root->now) + root->carry) / root->active_scale;
    }
    double ticks = root->unscaled * root->scale;
    if (coir_check_step(root, fabs(ticks))) {
        end_after(root, ticks);
        root->active_scale = root->scale;
        root->wheel.interrupted = true;
    }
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
    scheduler->unscaled = fmin(dt, LONGEST_SECONDS) * COIR_TICKS_PER_SECOND;
    return advance(scheduler, dt * scheduler->scale * COIR_TICKS_PER_SECOND);
}

void coir_scheduler_keep_children_separate(coir_scheduler *root)
{
    if (root->follower) {
        coir_child_unlink(root);
        root->parent->separate = true;
        root->parent = NULL;
        root->follower = false;
    }
    root->separate = true;
}

bool coir_scheduler_separate(const coir_scheduler *scheduler)
{
    return scheduler->separate;
}

void coir_scheduler_drive_separate_child(void *child, float dt)
{
    (void)dt;
    coir_scheduler *scheduler = child;
    scheduler->tracer = scheduler->parent->tracer;
    advance(scheduler, (double)scheduler->parent->step * scheduler->scale);
}

bool coir_scheduler_advance(coir_scheduler *scheduler, double dt)
{
    COIR_API_CALL;
    if (scheduler && scheduler->managed) {
        return coir_fail(COIR_ERROR_STATE, "this scheduler belongs to a director or a node, which advances it");
    }
    return coir_scheduler_advance_managed(scheduler, dt);
}

int64_t coir_scheduler_ticks(const coir_scheduler *scheduler)
{
    return coir_check_given("the scheduler", scheduler) ? scheduler->now : 0;
}

int64_t coir_scheduler_began(const coir_scheduler *scheduler)
{
    return scheduler->began;
}

bool coir_scheduler_firing(const coir_scheduler *scheduler)
{
    const coir_scheduler *root = coir_scheduler_root(scheduler);
    root = root->follower && root->parent ? root->parent : root;
    return root->firing && !root->separate;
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
    COIR_API_CALL;
    return ticks_to_seconds(coir_scheduler_ticks(scheduler));
}

bool coir_scheduler_set_time_scale(coir_scheduler *scheduler, double scale)
{
    COIR_API_CALL;
    if (!coir_check_given("the scheduler", scheduler) || !check_factor("the time scale", scale)) {
        return false;
    }
    scheduler->scale = scale;

    /* Outside of timers, it waits for the scheduler's next updates, which are told the step. */
    if (coir_scheduler_firing(scheduler) && scale != scheduler->active_scale) {
        if (scheduler->firing) {
            rescale(scheduler);
        } else {
            scheduler->active_scale = scale;
        }
    }
    return true;
}

double coir_scheduler_time_scale(const coir_scheduler *scheduler)
{
    COIR_API_CALL;
    return coir_check_given("the scheduler", scheduler) ? scheduler->scale : 0;
}
