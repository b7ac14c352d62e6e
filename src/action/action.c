/* An action's lifetime: creating, naming, pausing, changing speed and cancelling. */
#include "action/internal.h"
#include "base/check.h"
#include "base/hash.h"
#include "base/lookup.h"
#include "base/memory.h"

#include <string.h>

#define MAX_SPEED 1e6

/* An action begins at its creation, so one that does nothing but create another would never let
 * the advance end. */
enum {
    MAX_CHAIN_LENGTH = 1000
};

/* The alarm is checked too, since it can be cancelled some time before the runner is notified. */
static action_ref find(coir_action action)
{
    action_ref ref = {(action_runner *)coir_pool_find(action.id, COIR_OWNER_ACTIONS), coir_handle_index(action.id)};
    return ref.runner && coir_task_alive(action_at(ref)->alarm) ? ref : (action_ref){0};
}

action_ref coir_action_require(coir_action action)
{
    action_ref ref = find(action);
    if (!ref.runner) {
        coir_handle_refuse(action.id, "action");
    }
    return ref;
}

/* Returns the new action's index, or zero on failure. */
static uint32_t start(action_runner *runner, coir_node node, coir_scope scope)
{
    uint32_t chain_length = runner->firing ? runner->actions[runner->firing].chain_length + 1 : 1;
    if (chain_length > MAX_CHAIN_LENGTH) {
        coir_fail(COIR_ERROR_LIMIT, "%d actions have each created the next with no time passing", MAX_CHAIN_LENGTH);
        return 0;
    }
    if (!COIR_RESERVE(runner->actions, runner->action_capacity, coir_pool_span(&runner->pool)) ||
        !coir_runner_reserve_step(runner)) {
        return 0;
    }
    uint32_t index = coir_pool_take(&runner->pool, "actions");
    if (!index) {
        return 0;
    }
    coir_task alarm = coir_alarm_start(scope, &runner->listener, index);
    if (!alarm.id) {
        coir_pool_end(&runner->pool, index);
        coir_pool_recycle(&runner->pool, index);
        return 0;
    }

    uint32_t root = coir_runner_take_step(runner, &(step_record){.kind = STEP_GROUP, .group = {.count = 1}});
    runner->actions[index] = (action_record){
        .alarm = alarm,
        .node = node,
        .order = runner->created++,
        .speed = 1,
        .root = root,
        .newest = root,
        .open = root,
        .chain_length = chain_length,
    };
    coir_alarm_set(alarm, 0);
    return index;
}

coir_action coir_action_create(coir_node node)
{
    COIR_API_CALL;
    coir_scope scope = coir_node_scope(node);
    action_runner *runner = scope.id ? coir_runner_get(node) : NULL;
    return (coir_action){runner ? coir_pool_handle(&runner->pool, start(runner, node, scope)) : 0};
}

bool coir_action_alive(coir_action action)
{
    return find(action).runner != NULL;
}

static void apply_stopped_tweens(action_ref ref)
{
    for (uint32_t i = action_at(ref)->first_running; i; i = step_at(ref, i)->next_running) {
        coir_tween_catch_up(ref, i);
    }
}

static void cancel(action_ref ref)
{
    coir_runner_enter(ref);
    coir_overlap_catch_up_action(ref);
    if (coir_task_alive(action_at(ref)->alarm)) {
        coir_task_set_paused(action_at(ref)->alarm, true); /* which stops its tweens where they are */
        coir_task_cancel(action_at(ref)->alarm);
    }
    apply_stopped_tweens(ref);

    /* Now, and not with the cleanups, which may come after the caller has shown or hidden the node. */
    coir_tweens_stop(ref);
    coir_runner_leave(ref);
}

bool coir_action_cancel(coir_action action)
{
    COIR_API_CALL;
    action_ref ref = find(action);
    if (!ref.runner) {
        coir_handle_refuse_quietly(action.id, "action");
        return false;
    }
    cancel(ref);
    return true;
}

action_ref coir_action_next(coir_node node, coir_task *alarm)
{
    coir_found found = coir_stage_find_silently(node);
    coir_sampler *sampler = found.stage ? coir_scheduler_sampler(coir_node_scheduler(node)) : NULL;
    if (!sampler || !found.stage->links[found.index].scope.id) {
        return (action_ref){0};
    }
    action_ref ref = {RUNNER_OF(sampler, sampler), 0};
    *alarm = coir_alarm_next(found.stage->links[found.index].scope, &ref.runner->listener, *alarm, &ref.index);
    return alarm->id ? ref : (action_ref){0};
}

/* Cancels the node's actions that have this name, or all of them for zero. Returns whether there was any. */
static bool cancel_matching(coir_node node, uint64_t name)
{
    coir_sampler *sampler = coir_scheduler_sampler(coir_node_scheduler(node));
    if (!sampler) {
        return false;
    }

    /* The runner lasts at least as long as the scope. */
    action_ref ref = {RUNNER_OF(sampler, sampler), 0};
    uint64_t created = ref.runner->created;
    coir_scope scope = coir_node_scope(node);
    bool any = false;
    for (coir_task passed = {0}; coir_scope_alive(scope);) {
        /* A callback may have cancelled the last one that was passed over. The search then starts again. */
        passed = coir_task_alive(passed) ? passed : (coir_task){0};
        coir_task alarm = coir_alarm_next(scope, &ref.runner->listener, passed, &ref.index);
        if (!alarm.id || action_at(ref)->order >= created) {
            break;
        }
        if (name && action_at(ref)->name != name) {
            passed = alarm;
        } else {
            any = true;
            cancel(ref);
        }
    }
    return any;
}

static bool check_node_quietly(coir_node node)
{
    if (!coir_node_alive(node)) {
        coir_handle_refuse_quietly(node.id, "node");
        return false;
    }
    return true;
}

bool coir_action_cancel_all(coir_node node)
{
    COIR_API_CALL;
    if (!check_node_quietly(node)) {
        return false;
    }
    cancel_matching(node, 0);
    return true;
}

/* Only a hash is kept, so that naming an action allocates nothing. It is never zero. */
static uint64_t hash_name(const char *name)
{
    uint64_t hash = coir_text_hash(name, strlen(name));
    return hash ? hash : 1;
}

bool coir_action_set_name(coir_action action, const char *name)
{
    COIR_API_CALL;
    action_ref ref = coir_action_require(action);
    if (ref.runner) {
        action_at(ref)->name = name ? hash_name(name) : 0;
    }
    return ref.runner != NULL;
}

coir_action coir_action_find(coir_node node, const char *name)
{
    COIR_API_CALL;
    if (!coir_stage_find(node).stage || !coir_check_given("the name", name)) {
        return (coir_action){0};
    }
    uint64_t wanted = hash_name(name);
    coir_task alarm = {0};
    action_ref ref = coir_action_next(node, &alarm);
    while (ref.runner && action_at(ref)->name != wanted) {
        ref = coir_action_next(node, &alarm);
    }
    return (coir_action){coir_lookup_result("action", name, action_handle(ref).id)};
}

bool coir_action_cancel_by_name(coir_node node, const char *name)
{
    COIR_API_CALL;
    return check_node_quietly(node) && coir_check_given("the name", name) && cancel_matching(node, hash_name(name));
}

bool coir_action_set_paused(coir_action action, bool paused)
{
    COIR_API_CALL;
    action_ref ref = coir_action_require(action);
    if (!ref.runner) {
        return false;
    }

    coir_runner_enter(ref);
    coir_overlap_catch_up_action(ref);
    if (coir_task_alive(action_at(ref)->alarm)) {
        action_at(ref)->paused = paused;
        coir_task_set_paused(action_at(ref)->alarm, paused);
    }
    if (paused) {
        apply_stopped_tweens(ref);
    }
    coir_runner_leave(ref);
    return true;
}

bool coir_action_paused(coir_action action)
{
    COIR_API_CALL;
    action_ref ref = coir_action_require(action);
    return ref.runner && action_at(ref)->paused;
}

bool coir_action_set_speed(coir_action action, double speed)
{
    COIR_API_CALL;
    action_ref ref = coir_action_require(action);
    if (!ref.runner || !coir_check_range("the speed", speed, 0, MAX_SPEED)) {
        return false;
    }
    if (speed != action_at(ref)->speed) {
        coir_runner_enter(ref);
        coir_overlap_catch_up_action(ref);
        if (coir_task_alive(action_at(ref)->alarm)) {
            coir_play_set_speed(ref, speed);
        }
        coir_runner_leave(ref);
    }
    return true;
}

double coir_action_speed(coir_action action)
{
    COIR_API_CALL;
    action_ref ref = coir_action_require(action);
    return ref.runner ? action_at(ref)->speed : 0;
}
