/* What the rest of the engine needs from the scheduler, and games don't. */
#pragma once

#include "base/tracer.h"

#include <coir/scheduler.h>

#define COIR_TICKS_PER_SECOND 720000

/* Rounds a duration as timers do. It refuses what they refuse, under `name`. */
bool coir_ticks_from_seconds(const char *name, double seconds, int64_t *ticks);

/* coir_scheduler_now, in ticks. */
int64_t coir_scheduler_ticks(const coir_scheduler *scheduler);

/* The time at which its latest advance began. */
int64_t coir_scheduler_began(const coir_scheduler *scheduler);

/* Whether the caller runs inside a timer or an alarm, so that all the clocks stand at a deadline and not at the edge of a
 * frame. It is never so for a scheduler that is kept separate. */
bool coir_scheduler_firing(const coir_scheduler *scheduler);

/* The ancestor that drives it, or itself if nothing does. */
const coir_scheduler *coir_scheduler_root(const coir_scheduler *scheduler);

/* A managed scheduler or scope belongs to a director or a node. The public calls refuse to
 * advance or destroy it, with COIR_ERROR_STATE; the engine uses these. Like any child, a
 * managed one does not end with the scope that drives it: it stands still until it is destroyed. */
coir_scheduler *coir_scheduler_create_managed(void);
coir_scheduler *coir_scheduler_create_managed_child(coir_scope scope);
bool coir_scheduler_advance_managed(coir_scheduler *scheduler, double dt);
void coir_scheduler_destroy_managed(coir_scheduler *scheduler);
coir_scope coir_scope_create_managed(coir_scheduler *scheduler);

/* A follower is a managed scheduler whose time follows that of `root`, as a child's does. So the timers of all the followers
 * of one root fire in time order, and what one does to another is exact. Unlike a child, it has its updates and the end of
 * its advance when its owner says, so that the owner can run its own code between those of two followers. */
coir_scheduler *coir_scheduler_create_follower(coir_scheduler *root);

/* Like a new time scale, this applies at once in a timer, and otherwise from the next advance. */
void coir_follower_set_paused(coir_scheduler *follower, bool paused);

/* An advance of a root with two followers has two calls. The first runs the updates of `first`, every timer that is due before
 * the end, and the rest of the advance of `first`. The other runs the updates of `second`, the rest of its advance, and the
 * root's own last timers. `*mid_frame` is true while the timers that are due before the end run. */
void coir_followers_advance_first(coir_scheduler *root, coir_scheduler *first, double dt, bool *mid_frame);
void coir_followers_advance_second(coir_scheduler *root, coir_scheduler *second);

/* For a root with no children yet, which is to play a recording of format 1. Those were made with each child running its
 * whole advance as one update of its parent, and with a new time scale waiting for the next advance. The order of
 * timers decides who gets which random number, so they play the same only that way. A follower becomes a root of its own, and
 * the root that it followed is marked as separate too. */
void coir_scheduler_keep_children_separate(coir_scheduler *root);
bool coir_scheduler_separate(const coir_scheduler *scheduler);

/* Does nothing, silently, if the scope is null or stale. */
void coir_scope_destroy_managed(coir_scope scope);

/* The engine's hold. It acts as a pause does, but is a bit of its own, so that neither undoes
 * the other. It runs no game code, needs no memory, and ignores a null or stale scope. */
void coir_scope_set_held(coir_scope scope, bool held);

/* An alarm is a task that the engine sets again and again, and that keeps its first place
 * among ties. It is idle at first and after each firing, and ends only with coir_task_cancel
 * or its scope: coir_scope_cancel_all skips it. One that is never set is a way to end
 * something with a scope. Its callbacks get `listener` and the `key` that it was started with. */
typedef struct coir_alarm_listener coir_alarm_listener;
struct coir_alarm_listener {
    void (*ring)(coir_alarm_listener *listener, uint32_t key);
    void (*ended)(coir_alarm_listener *listener, uint32_t key); /* when a task's cleanup would run */

    /* The alarm has just been held, or released. This may be null, and may only ask the scheduler. */
    void (*hold_changed)(coir_alarm_listener *listener, uint32_t key);
};

/* An `ended` for a listener that has nothing to free. */
void coir_alarm_ignore(coir_alarm_listener *listener, uint32_t key);

coir_task coir_alarm_start(coir_scope scope, coir_alarm_listener *listener, uint32_t key);

/* Makes the alarm due `ticks` from now, in place of any earlier setting. Zero is due at once:
 * in this advance if its timers are still to finish, otherwise at the start of the next's. A
 * held alarm keeps `ticks` as its time left. This cannot fail for lack of memory. */
void coir_alarm_set(coir_task alarm, int64_t ticks);

/* The ticks left of a setting, held or not; zero for an alarm that is idle or has ended. */
int64_t coir_alarm_remaining(coir_task alarm);

/* Whether the task or its scope is paused or held. False, silently, if it has ended. */
bool coir_task_held(coir_task task);

/* Walks the live alarms of `scope` that were started with `listener`, oldest first: returns
 * the one after `alarm` (null to begin) and stores its key, or returns null at the end. */
coir_task coir_alarm_next(coir_scope scope, const coir_alarm_listener *listener, coir_task alarm, uint32_t *key);

/* A scheduler has at most one sampler, which is how tweens are drawn as at t1. `sample` is
 * called once in each advance, when the clock reaches t1: after the updates and the timers that
 * were due earlier, and before anything else that runs at t1. It may make any call that a
 * callback may. `release` is called when the scheduler's memory is freed: after every cleanup,
 * and never inside a callback of that scheduler. */
typedef struct coir_sampler coir_sampler;
struct coir_sampler {
    void (*sample)(coir_sampler *sampler);
    void (*release)(coir_sampler *sampler);
};

coir_sampler *coir_scheduler_sampler(const coir_scheduler *scheduler);
void coir_scheduler_set_sampler(coir_scheduler *scheduler, coir_sampler *sampler);

/* Called before each timer or alarm, with the clocks at its deadline. `listener` and `key` are an alarm's, and null and zero
 * for a timer. It may make any call that a callback may, but then returns true, and is called again for whichever task is
 * then due. It must return false outside the timers that are due before the end of an advance. */
typedef bool coir_before_task_fn(void *user, coir_alarm_listener *listener, uint32_t key);

/* Sets it for all the schedulers that share their time with this one. */
void coir_scheduler_set_before_task(coir_scheduler *scheduler, coir_before_task_fn *fn, void *user);

/* Traces each named task as a span, in this scheduler and those that it drives. Null for none. */
void coir_scheduler_set_tracer(coir_scheduler *scheduler, coir_tracer *tracer);

/* The updates and timers that are alive, here and in the schedulers that it drives. */
int coir_scheduler_task_count(const coir_scheduler *scheduler);
