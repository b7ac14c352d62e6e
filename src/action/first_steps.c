/* An action may have to wait past a frame's drawing to begin: it was created after the frame's timers, or its scene is in a
 * transition. The values and the image that it begins by setting are written before that drawing, so that a node which it
 * first hides is never seen. Its first turn writes the same values again, so this runs no callback and moves no deadline. */
#include "action/internal.h"
#include "scene/stage.h"

static bool sets_at_once(const step_record *step)
{
    return step->kind == STEP_CHANGE && step->duration == 0 && !step->change.adds && !step->change.curve &&
           step->change.path == PATH_LINE && step->change.property != PROPERTY_NONE;
}

static bool has_begun(action_ref ref)
{
    return step_at(ref, action_at(ref)->root)->state != STEP_READY;
}

bool coir_first_steps_note(action_ref ref, const step_record *step)
{
    action_runner *runner = ref.runner;
    bool shows_early = sets_at_once(step) || step->kind == STEP_ANIMATE || step->kind == STEP_BEATS;
    if (!shows_early || action_at(ref)->waiting || has_begun(ref)) {
        return true;
    }
    if (!COIR_RESERVE(runner->waiting, runner->waiting_capacity, runner->waiting_count + 1)) {
        return false;
    }
    runner->waiting[runner->waiting_count++].id = coir_pool_handle(&runner->pool, ref.index);
    action_at(ref)->waiting = true;
    return true;
}

/* Whether nothing holds it, or only a transition does. */
static bool is_due(const coir_stage *stage, const action_record *action)
{
    coir_found found = coir_stage_find_silently(action->node);
    if (action->paused || !found.stage || !coir_link_has(stage, found.index, COIR_LINK_RUNNING)) {
        return false;
    }
    unsigned flags = 0;
    for (uint32_t i = found.index; i; i = stage->links[i].parent) {
        flags |= stage->links[i].flags;
    }
    return !coir_task_held(action->alarm) || (flags & (COIR_LINK_FROZEN | COIR_LINK_PAUSED)) == COIR_LINK_FROZEN;
}

typedef struct first_turn {
    bool stopped;                     /* at a step that may run the game's code, after which nothing is known */
    bool changing[PROPERTY_NONE + 1]; /* so the order of the writes could change the result */
} first_turn;

/* Goes through the steps that the first turn will begin. Returns whether any of them takes time. */
static bool write_first_values(action_ref ref, uint32_t group, first_turn *turn) /* NOLINT(misc-no-recursion): 16 deep */
{
    bool takes_time = false;
    for (uint32_t i = step_at(ref, group)->group.first; i && !turn->stopped; i = step_at(ref, i)->next) {
        const step_record *step = step_at(ref, i);
        if (takes_time && !step->joined) {
            break;
        }
        takes_time |= step->duration > 0;
        if (step->kind == STEP_GROUP) {
            takes_time |= write_first_values(ref, i, turn);
        } else if (step->kind == STEP_ANIMATE) {
            coir_animate_show_early(ref, i);
        } else if (step->kind == STEP_BEATS) {
            step->beats.type->show_early(action_at(ref)->node);
            turn->stopped = true;
        } else if (sets_at_once(step) && !turn->changing[step->change.property]) {
            property_write(action_at(ref)->node, step->change.property, step->change.to);
        } else if (step->kind == STEP_CHANGE && (step->duration > 0 || step->change.property != PROPERTY_NONE)) {
            turn->changing[step->change.property] = true;
        } else {
            turn->stopped = step->kind != STEP_WAIT;
        }
    }
    return takes_time;
}

static void show_waiting(action_runner *runner)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < runner->waiting_count; i++) {
        coir_action action = runner->waiting[i];
        action_ref ref = {runner, coir_handle_index(action.id)};
        if (!coir_action_alive(action) || has_begun(ref)) {
            continue;
        }
        if (is_due(runner->stage, action_at(ref))) {
            write_first_values(ref, action_at(ref)->root, &(first_turn){0});
        } else {
            runner->waiting[kept++] = action;
        }
    }
    runner->waiting_count = kept;
}

void coir_first_steps_show(coir_stage *stage)
{
    for (uint32_t i = 0; i < stage->clock_count; i++) {
        coir_sampler *sampler = stage->clocks[i].users > 0 ? coir_scheduler_sampler(stage->clocks[i].scheduler) : NULL;
        if (sampler) {
            show_waiting(RUNNER_OF(sampler, sampler));
        }
    }
}
