/* A scheduler's lifetime: creating, nesting and destroying. */
#include "base/check.h"
#include "base/memory.h"
#include "scheduler/internal.h"

/* An advance recurses into the children, so nesting costs stack. */
enum {
    MOST_ANCESTORS = 64
};

static coir_scheduler *create(bool managed)
{
    coir_scheduler *scheduler = coir_alloc(sizeof *scheduler);
    if (!scheduler) {
        return NULL;
    }

    scheduler->scale = scheduler->active_scale = 1;
    scheduler->managed = managed;
    atomic_init(&scheduler->post_inbox, NULL);
    if (!coir_pool_open(&scheduler->scope_pool, COIR_OWNER_SCHEDULER)) {
        coir_free(scheduler);
        return NULL;
    }
    return scheduler;
}

static void destroy(coir_scheduler *scheduler)
{
    if (scheduler->destroyed) {
        return;
    }
    scheduler->destroyed = true;
    coir_owner_close(&scheduler->scope_pool.owner);
    if (coir_task_alive(scheduler->driver)) {
        coir_task_cancel(scheduler->driver);
    }

    scheduler_enter(scheduler);
    coir_tasks_end_all(scheduler);
    coir_posts_run(scheduler);
    coir_scheduler_leave(scheduler);
}

void coir_scheduler_leave(coir_scheduler *scheduler)
{
    if (scheduler->depth > 1 || !scheduler->destroyed) {
        scheduler->depth--;
        return;
    }

    if (scheduler->sampler) {
        scheduler->sampler->release(scheduler->sampler);
    }
    coir_child_unlink(scheduler);
    coir_updates_free(&scheduler->updates);
    coir_wheel_free(&scheduler->wheel);
    coir_tasks_free(&scheduler->tasks);
    coir_pool_free(&scheduler->scope_pool);
    coir_free(scheduler->scopes);
    coir_free(scheduler);
}

static coir_scheduler *create_child(coir_scope scope, bool managed)
{
    scope_ref parent = scope_require(scope);
    if (!parent.scheduler) {
        return NULL;
    }
    if (parent.scheduler->ancestors == MOST_ANCESTORS) {
        coir_fail(COIR_ERROR_LIMIT, "schedulers can be nested only %d deep", MOST_ANCESTORS);
        return NULL;
    }

    coir_scheduler *child = create(managed);
    if (!child) {
        return NULL;
    }
    coir_child_link(child, parent.scheduler);

    coir_update_desc drive = {.fn = child->separate ? coir_scheduler_drive_separate_child : coir_scheduler_drive_child,
                              .user = child,
                              .name = "child scheduler"};
    child->driver = coir_updates_add(parent, &drive, TASK_DRIVER);
    if (!child->driver.id) {
        destroy(child);
        return NULL;
    }
    return child;
}

coir_scheduler *coir_scheduler_create(void)
{
    COIR_API_CALL;
    return create(false);
}

coir_scheduler *coir_scheduler_create_managed(void)
{
    return create(true);
}

coir_scheduler *coir_scheduler_create_child(coir_scope scope)
{
    COIR_API_CALL;
    return create_child(scope, false);
}

coir_scheduler *coir_scheduler_create_managed_child(coir_scope scope)
{
    return create_child(scope, true);
}

coir_scheduler *coir_scheduler_create_follower(coir_scheduler *root)
{
    coir_scheduler *follower = create(true);
    if (follower) {
        coir_child_link(follower, root);
        follower->ancestors = 0;
        follower->follower = true;
    }
    return follower;
}

void coir_follower_set_paused(coir_scheduler *follower, bool paused)
{
    follower->paused = paused;
    if (coir_scheduler_firing(follower)) {
        follower->active_paused = paused;
    }
}

void coir_scheduler_destroy(coir_scheduler *scheduler)
{
    COIR_API_CALL;
    if (scheduler && scheduler->managed) {
        coir_fail(COIR_ERROR_STATE, "this scheduler belongs to a director or a node, and ends with it");
    } else {
        coir_scheduler_destroy_managed(scheduler);
    }
}

void coir_scheduler_destroy_managed(coir_scheduler *scheduler)
{
    if (scheduler) {
        destroy(scheduler);
    } else {
        coir_fail_quietly(COIR_ERROR_ARGUMENT, "the scheduler is null");
    }
}

coir_sampler *coir_scheduler_sampler(const coir_scheduler *scheduler)
{
    return coir_check_given("the scheduler", scheduler) ? scheduler->sampler : NULL;
}

void coir_scheduler_set_sampler(coir_scheduler *scheduler, coir_sampler *sampler)
{
    if (coir_check_given("the scheduler", scheduler)) {
        scheduler->sampler = sampler;
    }
}
