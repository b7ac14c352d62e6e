/* Steps that follow a curve of the game's own.
 *
 * A timer finds a node as it is at the timer's own moment, because reading the node applies its tweens. But a curve is a
 * callback, which may destroy anything, so a getter cannot call one. They are applied before the timer instead. */
#include "action/internal.h"
#include "scene/stage.h"

static void apply_action(action_ref ref)
{
    for (uint32_t i = action_at(ref)->first_running; i; i = step_at(ref, i)->next_running) {
        const step_record *step = step_at(ref, i);
        if (step->tween && step->change.curve && step->change.property != PROPERTY_NONE &&
            coir_task_alive(action_at(ref)->alarm) && coir_node_alive(action_at(ref)->node)) {
            coir_overlap_catch_up(ref, step->change.property);
        }
    }
}

/* An action that has been entered stays in the list, whatever the callbacks cancel. */
static void apply_all(action_runner *runner)
{
    action_ref ref = {runner, runner->first_curved};
    coir_runner_enter(ref);
    while (ref.index) {
        apply_action(ref);
        action_ref next = {runner, action_at(ref)->next_curved};
        if (next.index) {
            coir_runner_enter(next);
        }
        coir_runner_leave(ref);
        ref = next;
    }
}

/* Most turns only end one step and begin the next. Each would otherwise cost a call of every curve. */
static bool may_read_nodes(coir_alarm_listener *listener, uint32_t key)
{
    return !listener || listener->ring != coir_play_on_alarm || RUNNER_OF(listener, listener)->actions[key].calls_game;
}

static bool before_task(void *user, coir_alarm_listener *listener, uint32_t key)
{
    const coir_stage *stage = user;
    if (!stage->mid_frame || !may_read_nodes(listener, key)) {
        return false;
    }
    for (uint32_t i = 0; i < stage->clock_count; i++) {
        coir_sampler *sampler = stage->clocks[i].users > 0 ? coir_scheduler_sampler(stage->clocks[i].scheduler) : NULL;
        action_runner *runner = sampler ? RUNNER_OF(sampler, sampler) : NULL;
        if (runner && runner->first_curved && runner->curves_applied != coir_scheduler_ticks(runner->scheduler)) {
            runner->curves_applied = coir_scheduler_ticks(runner->scheduler);
            apply_all(runner);
            return true;
        }
    }
    return false;
}

void coir_curves_add(action_ref ref)
{
    action_runner *runner = ref.runner;
    action_record *action = action_at(ref);
    if (action->curved || !coir_node_alive(action->node)) {
        return;
    }
    action->curved = true;
    action->previous_curved = runner->last_curved;
    *(runner->last_curved ? &runner->actions[runner->last_curved].next_curved : &runner->first_curved) = ref.index;
    runner->last_curved = ref.index;
    coir_scheduler_set_before_task(coir_node_scheduler(action->node), before_task, runner->stage);
}

void coir_curves_remove(action_ref ref)
{
    action_runner *runner = ref.runner;
    const action_record *action = action_at(ref);
    if (action->curved) {
        uint32_t previous = action->previous_curved, next = action->next_curved;
        *(previous ? &runner->actions[previous].next_curved : &runner->first_curved) = next;
        *(next ? &runner->actions[next].previous_curved : &runner->last_curved) = previous;
    }
}
