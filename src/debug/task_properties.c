/* Lists a scope's timers, actions and listeners. Each is a task of the scope: the last two are alarms. */
#include "action/internal.h"
#include "debug/director_properties.h"
#include "scheduler/internal.h"

#include <stdio.h>

/* The game's functions for the steps of physics end with a timer that never fires. */
#define NEVER_SECONDS 2.5e9

typedef struct task_list {
    coir_property_sink *sink;
    const coir_listeners *listeners;
    const char *name;
    void (*put)(struct task_list *list, task_ref ref);
    bool begun;
} task_list;

static void begin(task_list *list)
{
    if (!list->begun) {
        coir_put_list(list->sink, list->name);
    }
    list->begun = true;
}

/* ---- Timers and updates ---- */

static void put_timer(task_list *list, task_ref ref)
{
    const task_record *task = ref.task;
    coir_property_sink *sink = list->sink;
    if (task->kind != TASK_TIMER && task->kind != TASK_UPDATE) {
        return;
    }
    bool steps = task->kind == TASK_TIMER && ticks_to_seconds(task->interval) > NEVER_SECONDS;
    bool timed = task->kind == TASK_TIMER && !steps;
    begin(list);
    coir_put_line(sink, NULL);
    coir_put_text(sink, "name", task->name ? task->name : timed ? "timer" : steps ? "physics step" : "update");
    if (timed) {
        coir_put_ticks(sink, "interval", task->interval);
        coir_put_ticks(sink, "remaining", task_ticks_left(ref));
        if (task->count > 0) {
            coir_put_number(sink, "count", task->count);
        }
    } else if (!steps) {
        coir_put_number(sink, "priority", (double)task->priority);
    }
    if (task->state == TASK_WAITING && timed && task->wait > 0) {
        coir_put_float(sink, "progress", (float)(1 - (double)task_ticks_left(ref) / (double)task->wait));
    }
    coir_put_bool(sink, "paused", task->holds != 0);
    coir_put_end(sink);
}

/* ---- Actions ---- */

/* As the call that adds it, without coir_action_. */
static void name_step(const step_record *step, char *name, size_t size)
{
    static const char *const kinds[] = {[STEP_GROUP] = "group",
                                        [STEP_WAIT] = "wait",
                                        [STEP_CHANGE] = "tween",
                                        [STEP_ANIMATE] = "animate",
                                        [STEP_BEATS] = "beats",
                                        [STEP_CALL] = "call",
                                        [STEP_DESTROY_NODE] = "destroy_node"};
    static const char *const verbs[] = {"move", "rotate", "scale", "skew", "fade", "tint", NULL, "fill"};
    static const char *const paths[] = {[PATH_JUMP] = "jump", [PATH_BEZIER] = "bezier", [PATH_SPLINE] = "spline"};
    const change_step *change = &step->change;
    if (step->kind != STEP_CHANGE || change->property == PROPERTY_NONE) {
        (void)snprintf(name, size, "%s", kinds[step->kind]);
    } else if (change->property == PROPERTY_VISIBLE) {
        (void)snprintf(name, size, "%s", change->path == PATH_BLINK ? "blink" : change->to.parts[0] != 0 ? "show" : "hide");
    } else {
        (void)snprintf(name, size, "%s_%s", change->path == PATH_LINE ? verbs[change->property] : paths[change->path],
                       change->adds ? "by" : "to");
    }
}

static void put_repeat(coir_property_sink *sink, const group_step *group)
{
    if (group->count == COIR_FOREVER) {
        coir_put_text(sink, "repeat", "forever");
    } else {
        coir_put_number(sink, "repeat", group->count);
    }
}

/* `passed` is the action's own ticks since its alarm last fired. */
static void put_step(coir_property_sink *sink, const step_record *step, double passed)
{
    char name[24];
    name_step(step, name, sizeof name);
    coir_put_line(sink, NULL);
    coir_put_text(sink, "step", name);
    if (step->kind == STEP_GROUP) {
        put_repeat(sink, &step->group);
    } else if (step->duration > 0) {
        coir_put_ticks(sink, "seconds", step->duration);
    }
    if (step->kind == STEP_CHANGE && step->change.property != PROPERTY_VISIBLE) {
        int width = property_width(step->change.property);
        coir_put_floats(sink, step->change.adds ? "by" : "to", step->change.to.parts, width > 0 ? width : 1);
    }
    if (step->joined) {
        coir_put_bool(sink, "with", true);
    }
    if (step->kind != STEP_GROUP && step->state == STEP_RUNNING && step->duration > 0) {
        double duration = (double)step->duration;
        coir_put_float(sink, "progress", (float)((duration - (double)step->left + passed) / duration));
    }
    coir_put_end(sink);
}

static void put_action(task_list *list, task_ref ref)
{
    coir_sampler *sampler = ref.scheduler->sampler;
    const action_runner *runner = sampler ? RUNNER_OF(sampler, sampler) : NULL;
    if (!runner || ref.task->kind != TASK_ALARM || ref.task->listener != &runner->listener) {
        return;
    }
    const action_record *action = &runner->actions[ref.task->key];
    const step_record *root = &runner->steps[action->root];
    double passed = (double)action->gap - ((double)task_ticks_left(ref) * action->speed + action->carry);
    coir_property_sink *sink = list->sink;
    begin(list);
    coir_put_line(sink, NULL);
    coir_put_text(sink, "kind", action->played.id ? "animation" : "action");
    coir_put_number(sink, "speed", action->speed);
    coir_put_bool(sink, "paused", ref.task->holds != 0);
    put_repeat(sink, &root->group);
    coir_put_list(sink, "steps");
    for (uint32_t i = root->later; i; i = runner->steps[i].later) {
        if (runner->steps[i].kind != STEP_CURVE) {
            put_step(sink, &runner->steps[i], passed);
        }
    }
    coir_put_end(sink);
    coir_put_end(sink);
}

/* ---- Listeners ---- */

static const char event_names[] =
    "none pointer_down pointer_move pointer_up pointer_cancel pointer_hover pointer_wheel key_down key_repeat key_up text "
    "text_composition gamepad_down gamepad_up gamepad_axis gamepad_connected gamepad_disconnected inactive active "
    "background "
    "foreground low_memory terminate graphics_reset resize date before_update after_update before_draw after_draw custom "
    "save_restored save_lost save_failed save_changed asset_reloaded time_lost key_layout binding_down binding_up "
    "language_changed contact_begin contact_end joint_broken focus_changed";

static void put_listener(task_list *list, task_ref ref)
{
    if (ref.task->kind != TASK_ALARM || ref.task->listener != &list->listeners->ending) {
        return;
    }
    const coir_listener_record *record = &list->listeners->records[ref.task->key];
    begin(list);
    coir_put_line(list->sink, NULL);
    coir_put_choice(list->sink, "type", (int)record->desc.type, event_names);
    if (record->name) {
        coir_put_text(list->sink, "name", record->name);
    }
    coir_put_number(list->sink, "priority", record->desc.priority);
    coir_put_end(list->sink);
}

/* ---- Scopes ---- */

static void put_scope(task_list *list, scope_ref scope)
{
    for (uint32_t i = scope.scheduler ? scope.scheduler->scopes[scope.index].first : 0; i;) {
        task_ref ref = task_ref_at(scope.scheduler, i);
        if (!(ref.task->generation & TASK_ENDED)) {
            list->put(list, ref);
        }
        i = ref.task->next;
    }
}

/* Those that the game made itself, on any of the stage's clocks. */
static void put_own_scopes(task_list *list, const coir_stage *stage)
{
    for (uint32_t clock = 0; clock < stage->clock_count; clock++) {
        coir_scheduler *scheduler = stage->clocks[clock].users > 0 ? stage->clocks[clock].scheduler : NULL;
        for (uint32_t i = 1; scheduler && i < scheduler->scope_pool.end; i++) {
            if (coir_pool_alive(&scheduler->scope_pool, i) && !scheduler->scopes[i].managed) {
                put_scope(list, (scope_ref){scheduler, i});
            }
        }
    }
}

void coir_properties_of_tasks(coir_property_sink *sink, const coir_director *director, uint32_t index)
{
    const coir_listeners *listeners = &director->input.listeners;
    task_list lists[] = {{sink, listeners, "timers", put_timer, false},
                         {sink, listeners, "actions", put_action, false},
                         {sink, listeners, "listeners", put_listener, false}};
    for (task_list *list = lists; list < lists + sizeof lists / sizeof *lists; list++) {
        put_scope(list, scope_find(index ? director->stage.links[index].scope : listeners->scope));
        if (!index) {
            put_own_scopes(list, &director->stage);
        }
        if (list->begun) {
            coir_put_end(sink);
        }
    }
}
