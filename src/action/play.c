/* Playing an action: its clock, and the steps that end and begin when its alarm fires. */
#include "action/internal.h"
#include "base/error.h"

/* The most that a double counts exactly. A longer wait is made of several. */
#define LONGEST_WAIT ((int64_t)1 << 52)

enum {
    MAX_STEPS_AT_ONCE = 10000000
};

/* ---- The clock ---- */

/* The action's own ticks until its next deadline. */
static double ticks_to_go(const action_record *action)
{
    return (double)coir_alarm_remaining(action->alarm) * action->speed + action->carry;
}

static void time_tweens(action_ref ref)
{
    const action_record *action = action_at(ref);
    double passed = (double)action->gap - ticks_to_go(action);
    bool held = action->speed == 0 || coir_task_held(action->alarm);
    for (uint32_t i = action->first_running; i; i = step_at(ref, i)->next_running) {
        double duration = (double)step_at(ref, i)->duration;
        double done = duration - (double)step_at(ref, i)->left + passed;
        coir_tween_set_timing(ref, i, done / duration, action->speed / duration, held);
    }
}

void coir_play_hold_changed(coir_alarm_listener *listener, uint32_t key)
{
    time_tweens((action_ref){RUNNER_OF(listener, listener), key});
}

/* Sets the alarm for when `to_go` of the action's own ticks have passed, or else for `soonest`. */
static void set_alarm(action_ref ref, double to_go, int64_t soonest)
{
    action_record *action = action_at(ref);
    int64_t wait = 0;
    if (action->gap > 0 && to_go > 0) {
        wait = to_go < action->speed * (double)LONGEST_WAIT ? llround(to_go / action->speed) : LONGEST_WAIT;
    }
    wait = wait > soonest ? wait : soonest;

    action->carry = to_go - (double)wait * action->speed;
    coir_alarm_set(action->alarm, wait);
    time_tweens(ref);
}

void coir_play_set_speed(action_ref ref, double speed)
{
    /* An action that is faster than the ticks has fallen behind. It should not rush to catch up when it is slowed. */
    action_record *action = action_at(ref);
    double to_go = fmax(ticks_to_go(action), -fmax(speed, 1));
    action->speed = speed;
    set_alarm(ref, to_go, coir_alarm_remaining(action->alarm) > 0);
}

void coir_play_wake(action_ref ref)
{
    action_record *action = action_at(ref);
    if (coir_alarm_remaining(action->alarm) > 0) {
        double passed = (double)action->gap - fmax(ticks_to_go(action), 0);
        action->gap = (int64_t)fmax(passed, 0);
        set_alarm(ref, (double)action->gap - passed, 0);
    }
}

/* ---- Taking steps ---- */

/* A turn is what an action does when its alarm fires. A callback may cancel or pause the action, so a turn can be
 * interrupted at any step. All that it needs to continue is in the steps, and the next turn simply starts again from
 * the root. */
typedef enum outcome {
    OUTCOME_DONE,
    OUTCOME_WAITING,
    OUTCOME_INTERRUPTED,
} outcome;

typedef struct turn_state {
    int budget; /* how many more steps may begin */
    bool caught_up[PROPERTY_NONE];
    uint32_t setters[PROPERTY_NONE + 1]; /* from catching up; stale once a step begins */
} turn_state;

static bool can_continue(action_ref ref)
{
    coir_task alarm = action_at(ref)->alarm;
    return coir_task_alive(alarm) && !coir_task_held(alarm) && coir_node_alive(action_at(ref)->node);
}

/* Before a step reads or writes a value, all else that changes it must be up to date, or the result would depend on
 * when the last frame was. Returns whether the turn can continue. */
static bool catch_up(action_ref ref, property which, turn_state *turn)
{
    if (which == PROPERTY_NONE || turn->caught_up[which]) {
        return true;
    }
    turn->caught_up[which] = true;
    turn->setters[which] = coir_overlap_catch_up(ref, which);
    return can_continue(ref);
}

/* The property that the step may share with others, or PROPERTY_NONE. Steps that only add never conflict. */
static property shared_property(action_ref ref, uint32_t index)
{
    const step_record *step = step_at(ref, index);
    property which = step->kind == STEP_CHANGE ? step->change.property : PROPERTY_NONE;
    if (which != PROPERTY_NONE && step->change.adds && ref.runner->sums[action_at(ref)->sums].setters[which] == 0) {
        return PROPERTY_NONE;
    }
    return which;
}

void coir_play_start_running(action_ref ref, uint32_t index)
{
    action_record *action = action_at(ref);
    step_record *step = step_at(ref, index);
    step->state = STEP_RUNNING;
    step->left = step->duration;
    step->next_running = 0;
    *(action->last_running ? &step_at(ref, action->last_running)->next_running : &action->first_running) = index;
    action->last_running = index;
}

/* `before` is the running step ahead of this one, or zero. */
static void stop_running(action_ref ref, uint32_t index, uint32_t before)
{
    action_record *action = action_at(ref);
    step_record *step = step_at(ref, index);
    step->state = step->kind == STEP_ANIMATE || step->kind == STEP_BEATS ? STEP_BETWEEN : STEP_DONE;
    *(before ? &step_at(ref, before)->next_running : &action->first_running) = step->next_running;
    if (action->last_running == index) {
        action->last_running = before;
    }
}

/* Ends the steps whose time is up, and applies the rest, so that what begins next starts from there. */
static bool reach_deadline(action_ref ref, turn_state *turn)
{
    action_record *action = action_at(ref);
    for (uint32_t i = action->first_running; i; i = step_at(ref, i)->next_running) {
        step_at(ref, i)->left -= action->gap;
    }
    action->gap = 0;

    uint32_t before = 0;
    for (uint32_t i = action->first_running; i && can_continue(ref); i = step_at(ref, i)->next_running) {
        property which = shared_property(ref, i);
        if (!catch_up(ref, which, turn)) {
            return false;
        }

        if (step_at(ref, i)->left > 0) {
            before = i;
            if (which == PROPERTY_NONE) {
                coir_tween_catch_up(ref, i);
            }
        } else {
            stop_running(ref, i, before);
            coir_tween_finish(ref, i, turn->setters[which]);
        }
    }
    return can_continue(ref);
}

static void begin_group(action_ref ref, uint32_t index)
{
    step_record *step = step_at(ref, index);
    step->state = STEP_RUNNING;
    step->group.runs = 0;

    /* Steps appended to it from now on could come too late, so it is closed, with any inside it. */
    action_record *action = action_at(ref);
    if (action->depth > 0 && index == step_at(ref, action->root)->group.last) {
        action->open = action->root;
        action->depth = 0;
        action->join_next = false;
    }
}

/* The action ends first, so that it takes no later step even if the node's destruction is delayed. */
static void destroy_node(action_ref ref)
{
    coir_task_cancel(action_at(ref)->alarm);
    coir_node_destroy(action_at(ref)->node);
}

static void begin_beat(action_ref ref, uint32_t index)
{
    step_record *step = step_at(ref, index);
    step->beats.begun = step->state == STEP_READY ? 0 : step->beats.begun;
    step->state = STEP_DONE;
    int64_t ticks = step->beats.type->beat(step->user, action_at(ref)->node, step->beats.begun++);
    if (ticks > 0) {
        step_at(ref, index)->duration = ticks;
        coir_play_start_running(ref, index);
    }
}

static void begin_step(action_ref ref, uint32_t index)
{
    step_record *step = step_at(ref, index);
    if (step->kind == STEP_ANIMATE) {
        coir_animate_advance(ref, index);
        return;
    }
    if (step->kind == STEP_BEATS) {
        begin_beat(ref, index);
        return;
    }
    step->state = STEP_DONE;
    if (step->duration > 0) {
        coir_play_start_running(ref, index);
    }

    switch (step->kind) {
    case STEP_GROUP:
        begin_group(ref, index);
        break;
    case STEP_CHANGE:
        coir_tween_begin(ref, index);
        if (step->duration == 0) {
            coir_tween_finish(ref, index, 0);
        }
        break;
    case STEP_CALL:
        step->call(step->user);
        break;
    case STEP_DESTROY_NODE:
        destroy_node(ref);
        break;
    default:
        break;
    }
}

/* The step that begins together with this one and comes next, or zero. */
static uint32_t next_joined(action_ref ref, uint32_t index)
{
    uint32_t next = step_at(ref, index)->next;
    return next && step_at(ref, next)->joined ? next : 0;
}

/* Moves a group on from steps that are all done, and readies those for its next run. */
static void pass_current(action_ref ref, group_step *group)
{
    for (uint32_t i = group->current; i; i = next_joined(ref, i)) {
        step_at(ref, i)->state = STEP_READY;
        group->current = step_at(ref, i)->next;
    }
}

/* Returns whether the group has steps to take, in this run or another. */
static bool find_current(group_step *group)
{
    if (!group->current && (group->count == COIR_FOREVER || group->runs < group->count)) {
        group->runs += group->runs < INT32_MAX;
        group->current = group->first;
    }
    return group->current != 0;
}

/* Takes a step as far as it can go at this moment. */
static outcome play(action_ref ref, uint32_t index, turn_state *turn) /* NOLINT(misc-no-recursion): 16 deep at most */
{
    while (step_at(ref, index)->state == STEP_READY || step_at(ref, index)->state == STEP_BETWEEN) {
        if (!catch_up(ref, shared_property(ref, index), turn)) {
            return OUTCOME_INTERRUPTED;
        }
        begin_step(ref, index);
        if (--turn->budget < 0 || !can_continue(ref)) {
            return OUTCOME_INTERRUPTED;
        }
    }
    if (step_at(ref, index)->state == STEP_DONE) {
        return OUTCOME_DONE;
    }
    if (step_at(ref, index)->kind != STEP_GROUP) {
        return OUTCOME_WAITING;
    }

    while (find_current(&step_at(ref, index)->group)) {
        bool waiting = false;
        for (uint32_t i = step_at(ref, index)->group.current; i; i = next_joined(ref, i)) {
            outcome result = play(ref, i, turn);
            if (result == OUTCOME_INTERRUPTED) {
                return result;
            }
            waiting |= result == OUTCOME_WAITING;
        }
        if (waiting) {
            return OUTCOME_WAITING;
        }
        pass_current(ref, &step_at(ref, index)->group);
    }
    step_at(ref, index)->state = STEP_DONE;
    return OUTCOME_DONE;
}

static void wait_for_next_deadline(action_ref ref)
{
    action_record *action = action_at(ref);
    action->gap = INT64_MAX;
    for (uint32_t i = action->first_running; i; i = step_at(ref, i)->next_running) {
        int64_t left = step_at(ref, i)->left;
        action->gap = left < action->gap ? left : action->gap;
    }
    action->chain_length = 0;

    /* A tick at least, so that no speed can keep an advance from ending. */
    set_alarm(ref, (double)action->gap + action->carry, 1);
}

static void take_turn(action_ref ref)
{
    turn_state turn = {.budget = MAX_STEPS_AT_ONCE};
    outcome result = reach_deadline(ref, &turn) ? play(ref, action_at(ref)->root, &turn) : OUTCOME_INTERRUPTED;
    const action_record *action = action_at(ref);
    if (!coir_task_alive(action->alarm)) {
        return;
    }

    if (turn.budget < 0) {
        coir_fail(COIR_ERROR_LIMIT, "an action took over %d steps in no time, and was cancelled", MAX_STEPS_AT_ONCE);
    }
    if (result == OUTCOME_DONE || turn.budget < 0 || !coir_node_alive(action->node)) {
        coir_task_cancel(action->alarm);
    } else if (result == OUTCOME_WAITING) {
        wait_for_next_deadline(ref);
    } else {
        set_alarm(ref, action->carry, 0);
    }
}

void coir_play_on_alarm(coir_alarm_listener *listener, uint32_t key)
{
    action_ref ref = {RUNNER_OF(listener, listener), key};
    const action_record *action = action_at(ref);
    if (action->gap > 0 && action->carry > action->speed) {
        set_alarm(ref, action->carry, 1); /* that was only a part of a very long wait */
        return;
    }

    /* The scheduler keeps the runner, and defers the action's end, until this returns. */
    ref.runner->firing = key;
    take_turn(ref);
    if (coir_task_alive(action_at(ref)->alarm)) {
        ref.runner->firing = 0;
    }
}
