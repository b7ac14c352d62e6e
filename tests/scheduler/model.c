#include "model.h"

#include <string.h>

/* Every waiting task counts down its own time left, so holding one takes no code at all. */
typedef struct model_task {
    model_desc desc;
    bool alive, paused, waiting, delayed;
    bool has_turn; /* an update, a zero-wait timer or a post that this advance is still to reach */
    int64_t left, wait;
    long joined; /* its place among the zero-wait timers; zero if it isn't one */
} model_task;

static struct {
    struct {
        bool alive, paused, held;
    } scopes[MODEL_MOST];
    model_task tasks[MODEL_MOST];
    int task_count, running;
    bool destroyed, advancing;
    int64_t now;
    long joins;
} model;

void model_create(void)
{
    memset(&model, 0, sizeof model);
    model.running = -1;
}

int64_t model_now(void)
{
    return model.now;
}

static bool scope_alive(int scope)
{
    return !model.destroyed && model.scopes[scope].alive;
}

bool model_alive(int task)
{
    return !model.destroyed && model.tasks[task].alive && model.tasks[task].desc.kind != MODEL_POST;
}

static bool held(const model_task *task)
{
    int scope = task->desc.scope;
    return task->paused || model.scopes[scope].paused || model.scopes[scope].held || !scope_alive(scope);
}

static void begin_wait(model_task *task, int64_t wait)
{
    task->waiting = wait > 0;
    task->left = task->wait = wait;
    task->joined = wait > 0 ? 0 : ++model.joins;
    task->has_turn = false;
}

bool model_scope_create(int scope)
{
    model.scopes[scope].alive = !model.destroyed;
    return !model.destroyed;
}

bool model_start(int task, model_desc desc)
{
    if (desc.kind == MODEL_POST ? model.destroyed : !scope_alive(desc.scope)) {
        return false;
    }
    model.task_count = task + 1;
    model.tasks[task] = (model_task){.desc = desc, .alive = true, .delayed = desc.delay > 0};
    if (desc.kind == MODEL_TIMER) {
        begin_wait(&model.tasks[task], desc.delay > 0 ? desc.delay : desc.interval);
    }
    return true;
}

static void end(int task)
{
    if (model.tasks[task].alive) {
        model.tasks[task].alive = false;
        if (task != model.running) {
            model_on_cleanup(task);
        }
    }
}

bool model_cancel(int task)
{
    bool alive = model_alive(task);
    if (alive) {
        end(task);
    }
    return alive;
}

/* Of the tasks that exist now. A negative `scope` is every scope. */
static void end_each(int scope, model_kind last_kind)
{
    for (int i = 0, count = model.task_count; i < count; i++) {
        if (model.tasks[i].desc.kind <= last_kind && (scope < 0 || model.tasks[i].desc.scope == scope)) {
            end(i);
        }
    }
}

void model_destroy(void)
{
    if (!model.destroyed) {
        model.destroyed = true;
        end_each(-1, MODEL_ALARM);
        end_each(-1, MODEL_POST);
    }
}

bool model_scope_destroy(int scope)
{
    if (!scope_alive(scope)) {
        return false;
    }
    model.scopes[scope].alive = false;
    end_each(scope, MODEL_ALARM);
    return true;
}

bool model_scope_cancel_all(int scope)
{
    if (!scope_alive(scope)) {
        return false;
    }
    end_each(scope, MODEL_TIMER);
    return true;
}

bool model_scope_set_paused(int scope, bool paused)
{
    model.scopes[scope].paused = paused;
    return scope_alive(scope);
}

void model_scope_set_held(int scope, bool held)
{
    model.scopes[scope].held = held;
}

bool model_set_paused(int task, bool paused)
{
    model.tasks[task].paused = paused;
    return model_alive(task);
}

bool model_set_interval(int task, int64_t interval)
{
    model_task *timer = &model.tasks[task];
    if (!model_alive(task) || timer->desc.kind != MODEL_TIMER) {
        return false;
    }
    if (!timer->delayed && interval != timer->desc.interval) {
        int64_t waited = timer->waiting ? timer->wait - timer->left : 0;
        begin_wait(timer, interval > 0 && waited > interval ? waited : interval);
        timer->left -= waited;
    }
    timer->desc.interval = interval;
    return true;
}

void model_alarm_set(int task, int64_t ticks)
{
    if (model.tasks[task].desc.kind == MODEL_ALARM) {
        model.tasks[task].waiting = true;
        model.tasks[task].left = ticks;
    }
}

int64_t model_remaining(int task)
{
    return model_alive(task) && model.tasks[task].waiting ? model.tasks[task].left : 0;
}

static void call(int task, int64_t received)
{
    model_task *self = &model.tasks[task];
    if (self->desc.kind == MODEL_POST || (self->desc.kind == MODEL_TIMER && self->desc.count-- == 1)) {
        self->alive = false;
    }
    model.running = task;
    model_on_call(task, received);
    model.running = -1;
    if (!self->alive) {
        model_on_cleanup(task);
    }
}

static void give_turns(model_kind kind)
{
    for (model_task *task = model.tasks; task < model.tasks + model.task_count; task++) {
        if (task->desc.kind == kind) {
            task->has_turn = !task->waiting;
        }
    }
}

static long rank(const model_task *task)
{
    return task->desc.kind == MODEL_UPDATE ? task->desc.priority : task->joined;
}

static void take_turns(model_kind kind, int64_t step)
{
    for (;;) {
        model_task *first = NULL;
        for (model_task *task = model.tasks; task < model.tasks + model.task_count; task++) {
            if (task->alive && task->has_turn && task->desc.kind == kind && (!first || rank(task) < rank(first))) {
                first = task;
            }
        }
        if (!first) {
            return;
        }

        first->has_turn = false;
        if (kind == MODEL_POST && !scope_alive(first->desc.scope)) {
            end((int)(first - model.tasks));
        } else if (kind == MODEL_POST || !held(first)) {
            call((int)(first - model.tasks), step);
        }
    }
}

static bool counts_down(const model_task *task)
{
    return task->alive && task->waiting && !held(task);
}

static void pass(int64_t ticks)
{
    model.now += ticks;
    for (model_task *task = model.tasks; task < model.tasks + model.task_count; task++) {
        task->left -= counts_down(task) ? ticks : 0;
    }
}

/* Returns what the timer receives. */
static int64_t rearm(model_task *timer, int64_t t1)
{
    int64_t received = timer->wait;
    int64_t interval = timer->desc.interval;
    timer->delayed = false;
    begin_wait(timer, interval);
    if (interval > 0 && timer->desc.late == COIR_LATE_SKIP) {
        timer->left = ((t1 - model.now) / interval + 1) * interval;
    } else if (interval > 0 && timer->desc.late == COIR_LATE_RESTART) {
        timer->left = t1 + interval - model.now;
    }
    return received + timer->left - interval;
}

static void fire_timers(int64_t t1)
{
    for (;;) {
        model_task *first = NULL;
        for (model_task *task = model.tasks; task < model.tasks + model.task_count; task++) {
            if (counts_down(task) && task->left <= t1 - model.now && (!first || task->left < first->left)) {
                first = task;
            }
        }
        if (!first) {
            pass(t1 - model.now);
            return;
        }

        pass(first->left);
        first->waiting = false;
        call((int)(first - model.tasks), first->desc.kind == MODEL_TIMER ? rearm(first, t1) : 0);
    }
}

bool model_advance(int64_t step)
{
    if (model.advancing || model.destroyed) {
        return false;
    }
    model.advancing = true;
    give_turns(MODEL_UPDATE);
    give_turns(MODEL_TIMER);
    take_turns(MODEL_UPDATE, step);
    fire_timers(model.now + step);
    take_turns(MODEL_TIMER, step);
    give_turns(MODEL_POST);
    take_turns(MODEL_POST, 0);
    model.advancing = false;
    return true;
}
