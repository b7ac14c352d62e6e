/* Child schedulers: their links, and how their time follows their parent's. */
#include "scheduler/internal.h"

/* A mapping this old is renewed, before a double loses the fractions of its ticks. */
#define LONGEST_MAPPING ((int64_t)1 << 36)

void coir_child_link(coir_scheduler *child, coir_scheduler *parent)
{
    child->parent = parent;
    child->ancestors = parent->ancestors + 1;
    child->tracer = parent->tracer;
    child->separate = parent->separate;
    if (child->separate) {
        return;
    }
    child->mapping.parent_time = parent->now;
    child->previous_sibling = parent->last_child;
    *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = child;
    parent->last_child = child;

    /* The child may have timers that are due before the parent's next. */
    parent->wheel.interrupted = true;
}

void coir_child_unlink(coir_scheduler *scheduler)
{
    for (coir_scheduler *child = scheduler->first_child; child; child = child->next_sibling) {
        child->parent = NULL;
    }

    coir_scheduler *parent = scheduler->parent, *previous = scheduler->previous_sibling, *next = scheduler->next_sibling;
    if (parent && !scheduler->separate) {
        *(previous ? &previous->next_sibling : &parent->first_child) = next;
        *(next ? &next->previous_sibling : &parent->last_child) = previous;
    }
}

bool coir_child_runs(const coir_scheduler *child)
{
    if (child->follower) {
        return !child->active_paused && !child->stalled && !child->destroyed;
    }
    task_ref driver = task_find(child->driver);
    return driver.scheduler && !driver.task->holds && !child->stalled;
}

/* The child's ticks from the mapping's moment to a time of the parent, before rounding. */
static double ticks_until(const clock_mapping *mapping, int64_t parent_time)
{
    return (double)(parent_time - mapping->parent_time) * mapping->rate + mapping->fraction;
}

int64_t coir_child_time(const coir_scheduler *child, int64_t parent_time)
{
    return child->mapping.time + (int64_t)(ticks_until(&child->mapping, parent_time) + 0.5);
}

int64_t coir_child_parent_time(const coir_scheduler *child, int64_t time)
{
    const clock_mapping *mapping = &child->mapping;
    int64_t first = child->parent->now, last = child->parent->end;
    if (coir_child_time(child, first) >= time) {
        return first;
    }

    /* Rounding may leave the estimate a tick out. */
    double estimate = ((double)(time - mapping->time) - 0.5 - ticks_until(mapping, first)) / mapping->rate;
    int64_t found = estimate < (double)(last - first) ? first + (int64_t)estimate : last;
    while (coir_child_time(child, found) < time) {
        found++;
    }
    while (coir_child_time(child, found - 1) >= time) {
        found--;
    }
    return found;
}

static void set_rate(coir_scheduler *child, double rate)
{
    /* A fast child has several ticks in one of its parent's. At any but the last, it has no fraction to keep. */
    int64_t parent_time = child->parent->now;
    double ahead = ticks_until(&child->mapping, parent_time) - (double)(child->now - child->mapping.time);
    child->mapping = (clock_mapping){parent_time, child->now, ahead >= -0.5 && ahead < 0.5 ? ahead : 0, rate};
}

bool coir_child_plan(coir_scheduler *child)
{
    const coir_scheduler *parent = child->parent;
    bool runs = coir_child_runs(child);
    if (runs && !coir_check_step(child, (double)(parent->end - parent->now) * child->active_scale)) {
        child->stalled = true;
        runs = false;
    }

    double rate = runs ? child->active_scale : 0;
    bool old = parent->now - child->mapping.parent_time > LONGEST_MAPPING && parent->now == parent->began;
    if (rate != child->mapping.rate || old) {
        set_rate(child, rate);
    }
    child->end = coir_child_time(child, parent->end);
    child->took_part |= runs;
    return runs;
}
