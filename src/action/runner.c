/* The runner's lifetime, and freeing what an action owned when it ends. */
#include "action/internal.h"
#include "base/memory.h"
#include "scene/stage.h"

bool coir_runner_reserve_step(action_runner *runner)
{
    return COIR_FREE_LIST_RESERVE(runner->free_steps, runner->steps);
}

uint32_t coir_runner_take_step(action_runner *runner, const step_record *step)
{
    uint32_t index = COIR_FREE_LIST_TAKE(runner->free_steps, runner->steps, later);
    runner->steps[index] = *step;
    runner->change_count += step->kind == STEP_CHANGE;
    return index;
}

/* Calls the step's cleanup, and returns the step that was appended after it. */
static uint32_t release_step(action_runner *runner, uint32_t index)
{
    step_record *step = &runner->steps[index];
    if (step->kind == STEP_CHANGE) {
        runner->change_count--;
        if (step->change.path == PATH_SPLINE) {
            coir_path_release(runner, step->change.spline);
        }
    }

    uint32_t later = step->later;
    COIR_FREE_LIST_RELEASE(runner->free_steps, runner->steps, later, index);
    if (step->cleanup) {
        COIR_CALLBACK(step->cleanup(step->user));
    }
    return later;
}

static void release_action(action_ref ref)
{
    coir_tweens_stop(ref);
    coir_tweens_release(ref);
    coir_sums_detach(ref);
    coir_curves_remove(ref);

    for (uint32_t i = action_at(ref)->root; i;) {
        i = release_step(ref.runner, i);
    }
    if (ref.runner->firing == ref.index) {
        ref.runner->firing = 0;
    }
    coir_pool_recycle(&ref.runner->pool, ref.index);
}

static void free_if_unused(action_runner *runner)
{
    if (runner->released && runner->users == 0) {
        coir_pool_close(&runner->pool);
        coir_paths_free(runner);
        coir_free(runner->actions);
        coir_free(runner->steps);
        coir_free(runner->tweens);
        coir_free(runner->details);
        coir_free(runner->motions);
        coir_free(runner->sums);
        coir_free(runner->waiting);
        for (int i = 0; i < PROPERTY_NONE; i++) {
            coir_free(runner->parts[i]);
        }
        coir_free(runner);
    }
}

void coir_runner_enter(action_ref ref)
{
    ref.runner->users++;
    action_at(ref)->users++;
}

void coir_runner_leave(action_ref ref)
{
    if (--action_at(ref)->users == 0 && !coir_pool_alive(&ref.runner->pool, ref.index)) {
        release_action(ref);
    }
    ref.runner->users--;
    free_if_unused(ref.runner);
}

static void alarm_ended(coir_alarm_listener *listener, uint32_t key)
{
    action_ref ref = {RUNNER_OF(listener, listener), key};
    coir_runner_enter(ref);
    coir_pool_end(&ref.runner->pool, key);
    coir_runner_leave(ref);
}

static void scheduler_gone(coir_sampler *sampler)
{
    action_runner *runner = RUNNER_OF(sampler, sampler);
    runner->released = true;
    free_if_unused(runner);
}

action_runner *coir_runner_get(coir_node node)
{
    coir_scheduler *scheduler = coir_node_scheduler(node);
    coir_sampler *sampler = coir_scheduler_sampler(scheduler);
    if (sampler) {
        return RUNNER_OF(sampler, sampler);
    }

    action_runner *runner = coir_alloc(sizeof *runner);
    if (!runner || !coir_pool_open(&runner->pool, COIR_OWNER_ACTIONS)) {
        coir_free(runner);
        return NULL;
    }
    runner->scheduler = scheduler;
    runner->stage = coir_stage_find(node).stage;
    if (runner->stage) {
        runner->stage->show_first_steps = coir_first_steps_show;
        runner->stage->apply_actions = coir_overlap_apply_actions;
    }
    runner->sampler = (coir_sampler){.sample = coir_tweens_sample, .release = scheduler_gone};
    runner->listener =
        (coir_alarm_listener){.ring = coir_play_on_alarm, .ended = alarm_ended, .hold_changed = coir_play_hold_changed};
    runner->free_steps.end = runner->tween_end = runner->free_sums.end = 1;
    coir_scheduler_set_sampler(scheduler, &runner->sampler);
    return runner;
}
