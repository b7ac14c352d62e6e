/* Several steps that change one value of a node.
 *
 * In a frame, the tweens that add are applied first, and then the last tween in the array that sets the value wins.
 * Between frames, a step must not read or write the value until the others have been applied in the same way, or the
 * result would depend on when the last frame was. */
#include "action/sums.h"

/* A walk over the tweens of one value, in all of a node's actions. It must not be used across a callback. */
typedef struct tween_walk {
    action_ref ref;
    coir_scope scope;
    property which;
    coir_task alarm;
    uint32_t step;
} tween_walk;

static tween_walk walk_of(action_runner *runner, coir_node node, property which)
{
    return (tween_walk){{runner, 0}, coir_node_alive(node) ? coir_node_scope(node) : (coir_scope){0}, .which = which};
}

static bool next_action(tween_walk *walk)
{
    walk->alarm = coir_alarm_next(walk->scope, &walk->ref.runner->listener, walk->alarm, &walk->ref.index);
    return walk->alarm.id != 0;
}

/* The index of the next tween, or zero at the end. */
static uint32_t next_tween(tween_walk *walk)
{
    for (;;) {
        walk->step = walk->step ? step_at(walk->ref, walk->step)->next_running : 0;
        while (!walk->step) {
            if (!next_action(walk)) {
                return 0;
            }
            walk->step = action_at(walk->ref)->first_running;
        }
        uint32_t index = step_at(walk->ref, walk->step)->tween;
        if (index && walk->ref.runner->tweens[index].property == walk->which) {
            return index;
        }
    }
}

bool coir_overlap_set_by_game(action_ref ref, property which)
{
    tween_walk walk = walk_of(ref.runner, action_at(ref)->node, which);
    triple shown = property_read(action_at(ref)->node, which);
    for (uint32_t i = next_tween(&walk); i; i = next_tween(&walk)) {
        if (tween_wrote(ref.runner, &ref.runner->tweens[i], shown)) {
            return false;
        }
    }
    return true;
}

void coir_overlap_share(action_ref ref, property which)
{
    coir_node node = action_at(ref)->node;
    tween_walk walk = walk_of(ref.runner, node, which);
    for (uint32_t i = next_tween(&walk); i; i = next_tween(&walk)) {
        tween_record *tween = &ref.runner->tweens[i];
        if (tween->adds) {
            sums_restart(sums_of(ref.runner, tween, which), node, which);
            continue;
        }
        tween_write(ref.runner, tween, TWEEN_LAST, property_read(node, which));
        if (!tween->held) {
            coir_tween_skip_to_now(ref.runner, i);
        }
    }
}

static void catch_up_adding(action_ref ref, property which)
{
    coir_runner_enter(ref);
    for (uint32_t i = action_at(ref)->first_running; i; i = step_at(ref, i)->next_running) {
        const tween_record *tween = &ref.runner->tweens[step_at(ref, i)->tween];
        if (step_at(ref, i)->tween && tween->property == which && tween->adds) {
            coir_tween_catch_up(ref, i);
        }
    }
    coir_runner_leave(ref);
}

/* Applies the steps that set the value at the point where they stopped, if they have been held since the last frame. */
static void catch_up_held(action_runner *runner, coir_node node, property which)
{
    for (uint32_t done = 0;;) {
        uint32_t first = UINT32_MAX;
        tween_walk walk = walk_of(runner, node, which);
        for (uint32_t i = next_tween(&walk); i; i = next_tween(&walk)) {
            first = i > done && i < first && runner->motions[i] == MOTION_SETS && runner->tweens[i].held ? i : first;
        }
        if (first == UINT32_MAX) {
            return;
        }
        coir_tween_catch_up((action_ref){runner, runner->details[first].action}, runner->details[first].step);
        done = first;
    }
}

/* The action's first step that is changing the value, or zero. */
static uint32_t own_tween(action_ref ref, property which)
{
    for (uint32_t i = action_at(ref)->first_running; i; i = step_at(ref, i)->next_running) {
        uint32_t index = step_at(ref, i)->tween;
        if (index && ref.runner->tweens[index].property == which) {
            return index;
        }
    }
    return 0;
}

static uint32_t catch_up_all(action_ref ref, property which)
{
    action_runner *runner = ref.runner;
    coir_node node = action_at(ref)->node;
    bool by_game = coir_overlap_set_by_game(ref, which);
    for (tween_walk walk = walk_of(runner, node, which); next_action(&walk);) {
        catch_up_adding(walk.ref, which);
    }
    catch_up_held(runner, node, which);

    /* A value that the game has set wins, except against the action whose alarm is firing. */
    uint32_t setter = 0;
    tween_walk walk = walk_of(runner, node, which);
    for (uint32_t i = next_tween(&walk); i; i = next_tween(&walk)) {
        bool sets = runner->motions[i] == MOTION_SETS && !runner->tweens[i].held;
        setter = i > setter && sets && (!by_game || walk.ref.index == runner->firing) ? i : setter;
    }
    bool overlaps = runner->sums[action_at(ref)->sums].setters[which] > 0 && (setter || !by_game);
    if (setter) {
        coir_tween_apply_on_top(runner, setter);
    }
    if (overlaps) {
        coir_overlap_share(ref, which);
    }
    return setter;
}

uint32_t coir_overlap_catch_up(action_ref ref, property which)
{
    /* Nearly always, no step is changing the value but one of this action's, and no walk is needed. */
    uint32_t sums = action_at(ref)->sums, setters = ref.runner->sums[sums].setters[which];
    if (setters > 1 || sums_have_movers(ref.runner, sums, which)) {
        return catch_up_all(ref, which);
    }
    uint32_t own = setters ? own_tween(ref, which) : 0;
    if (own) {
        coir_tween_catch_up(ref, ref.runner->details[own].step);
    }
    return setters && !own ? catch_up_all(ref, which) : own;
}

void coir_overlap_catch_up_action(action_ref ref)
{
    for (uint32_t i = action_at(ref)->first_running; i; i = step_at(ref, i)->next_running) {
        const tween_record *tween = &ref.runner->tweens[step_at(ref, i)->tween];
        if (step_at(ref, i)->tween && coir_node_alive(tween->node) && tween_overlaps(ref.runner, tween) &&
            !coir_overlap_set_by_game(ref, tween->property)) {
            coir_overlap_catch_up(ref, tween->property);
        }
    }
}

bool coir_overlap_apply_actions(coir_node node)
{
    coir_sampler *sampler = coir_scheduler_sampler(coir_node_scheduler(node));
    if (!sampler) {
        return false;
    }

    /* For each value, an action that is changing it. One with a curve is up to date already; see curves.c. */
    uint32_t actions[PROPERTY_NONE + 1] = {0};
    bool curved[PROPERTY_NONE + 1] = {0};
    tween_walk walk = walk_of(RUNNER_OF(sampler, sampler), node, PROPERTY_NONE);
    while (next_action(&walk)) {
        for (uint32_t i = action_at(walk.ref)->first_running; i; i = step_at(walk.ref, i)->next_running) {
            const step_record *step = step_at(walk.ref, i);
            if (step->tween) {
                actions[step->change.property] = walk.ref.index;
                curved[step->change.property] |= step->change.curve != 0;
            }
        }
    }

    bool moving = false;
    for (property which = PROPERTY_POSITION; which < PROPERTY_NONE; which++) {
        if (actions[which] && !curved[which]) {
            coir_overlap_catch_up((action_ref){walk.ref.runner, actions[which]}, which);
        }
        moving |= actions[which] && which <= PROPERTY_SKEW;
    }
    return moving;
}
