/* Building an action's tree: appending, joining, grouping and repeating. */
#include "action/internal.h"
#include "base/check.h"

enum {
    MAX_STEPS = 65535,
    MAX_GROUP_DEPTH = 16,
};

static bool make_room(action_ref ref)
{
    if (action_at(ref)->step_count == MAX_STEPS) {
        return coir_fail(COIR_ERROR_LIMIT, "an action can have only %d steps", MAX_STEPS);
    }
    return coir_runner_reserve_step(ref.runner);
}

static bool make_room_for_change(action_ref ref, const change_step *change)
{
    return coir_tweens_reserve(ref.runner) && (change->property == PROPERTY_NONE || coir_sums_attach(ref, change));
}

/* Makes the action own the step, without linking it into the tree. */
static uint32_t add_to_action(action_ref ref, const step_record *step)
{
    uint32_t index = coir_runner_take_step(ref.runner, step);
    action_record *action = action_at(ref);
    step_at(ref, action->newest)->later = index;
    action->newest = index;
    action->step_count++;
    action->just_closed = 0;
    action->calls_game |= step->cleanup || step->kind == STEP_CALL || step->kind == STEP_BEATS ||
                          step->kind == STEP_DESTROY_NODE ||
                          (step->kind == STEP_CHANGE && step->change.property == PROPERTY_NONE);
    return index;
}

bool coir_action_append(action_ref ref, const step_record *step)
{
    if (!make_room(ref) || (step->kind == STEP_CHANGE && !make_room_for_change(ref, &step->change)) ||
        !coir_first_steps_note(ref, step)) {
        return false;
    }

    uint32_t index = add_to_action(ref, step);
    action_record *action = action_at(ref);
    group_step *group = &step_at(ref, action->open)->group;
    *(group->last ? &step_at(ref, group->last)->next : &group->first) = index;
    group->last = index;
    for (uint32_t i = action->open; i && step->duration > 0; i = step_at(ref, i)->group.parent) {
        step_at(ref, i)->group.takes_time = true;
    }

    if (action->join_next) {
        action->join_next = false;
        step_at(ref, index)->joined = true;
        coir_play_wake(ref);
    }
    return true;
}

bool coir_action_with(coir_action action)
{
    COIR_API_CALL;
    action_ref ref = coir_action_require(action);
    if (!ref.runner) {
        return false;
    }

    action_record *record = action_at(ref);
    if (!step_at(ref, record->open)->group.last) {
        return coir_fail(COIR_ERROR_STATE, "there is no step yet for the next to start with");
    }
    record->join_next = true;
    record->just_closed = 0;
    return true;
}

bool coir_action_begin(coir_action action)
{
    COIR_API_CALL;
    action_ref ref = coir_action_require(action);
    if (!ref.runner) {
        return false;
    }
    if (action_at(ref)->depth == MAX_GROUP_DEPTH) {
        return coir_fail(COIR_ERROR_LIMIT, "an action's groups can be nested only %d deep", MAX_GROUP_DEPTH);
    }
    if (!coir_action_append(ref,
                            &(step_record){.kind = STEP_GROUP, .group = {.parent = action_at(ref)->open, .count = 1}})) {
        return false;
    }

    action_record *record = action_at(ref);
    record->open = record->newest;
    record->depth++;
    return true;
}

bool coir_action_end(coir_action action)
{
    COIR_API_CALL;
    action_ref ref = coir_action_require(action);
    if (!ref.runner) {
        return false;
    }

    action_record *record = action_at(ref);
    if (record->depth == 0) {
        return coir_fail(COIR_ERROR_STATE, "the action has no open group to end");
    }
    record->just_closed = record->open;
    record->open = step_at(ref, record->open)->group.parent;
    record->depth--;
    record->join_next = false;
    return true;
}

bool coir_action_repeat(coir_action action, int count)
{
    COIR_API_CALL;
    action_ref ref = coir_action_require(action);
    if (!ref.runner) {
        return false;
    }
    if (count < 1 && count != COIR_FOREVER) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the count is %d, not 1 or more or COIR_FOREVER", count);
    }

    action_record *record = action_at(ref);
    group_step *group = &step_at(ref, record->just_closed ? record->just_closed : record->root)->group;
    if (count == COIR_FOREVER && !group->takes_time) {
        return coir_fail(COIR_ERROR_STATE, "steps that take no time cannot be repeated for ever");
    }
    group->count = count;
    record->just_closed = 0;
    return true;
}

bool coir_action_curve(coir_action action, coir_curve_fn *fn, void *user, coir_call_fn *cleanup)
{
    COIR_API_CALL;
    action_ref ref = coir_action_require(action);
    if (!ref.runner || !coir_check_given("the curve", fn)) {
        return false;
    }

    /* If that step has a curve already, the curve is the newest. */
    uint32_t last = action_at(ref)->newest;
    if (step_at(ref, last)->kind != STEP_CHANGE || step_at(ref, last)->state == STEP_RUNNING) {
        return coir_fail(COIR_ERROR_STATE, "a curve must follow a step that changes a value and is not under way");
    }
    if (!make_room(ref)) {
        return false;
    }
    uint32_t curve = add_to_action(ref, &(step_record){.kind = STEP_CURVE, .curve = fn, .user = user, .cleanup = cleanup});
    step_at(ref, last)->change.curve = curve;
    coir_curves_add(ref);
    return true;
}
