/* Routines: coroutines that belong to a node, and wait for a time, an action, an event or each other.
 *
 * Each wait is a timer, a listener or an action of the routine's own node, so it has exact time and pauses with that node. What ends
 * somewhere else, such as another node's action, wakes the routine through an action with one call step. That is due at once, and
 * loses no time, whereas a timer of zero seconds would wait for the next frame. */
#include "api/binding.h"

/* A routine's user values. */
enum {
    THREAD = 1,
    SAVED_EVENT, /* one that came while the node was paused */
};

struct coir_lua_routine {
    coir_lua_object object;
    lua_State *thread;
    coir_lua_object *node;                    /* null once it has ended */
    coir_lua_routine *next, **link;           /* among its node's */
    coir_lua_routine *awaited, *next_waiting; /* among those that wait for another */
    coir_lua_routine *first_waiting;          /* for this one */
    coir_task timer;
    coir_listener listener;
    coir_action wake;
    int holds; /* one until it ends, one for each callback that the engine has, and one for each call in progress */
    bool running, waiting;
};

static void drop(coir_lua_routine *routine)
{
    if (--routine->holds == 0) {
        coir_lua_let_go(routine->object.lua, &routine->object.reference);
    }
}

static coir_node node_of(const coir_lua_routine *routine)
{
    return (coir_node){routine->node ? routine->node->id : 0};
}

/* ---- Ending ---- */

static int close_protected(lua_State *state)
{
    coir_lua_routine *routine = lua_touserdata(state, 1);
    lua_State *thread = routine->thread;
    lua_rawgeti(state, LUA_REGISTRYINDEX, routine->object.reference);
    lua_getiuservalue(state, 2, THREAD);
    routine->thread = NULL;
    for (int value = THREAD; value <= SAVED_EVENT; value++) {
        lua_pushnil(state);
        lua_setiuservalue(state, 2, value);
    }

    /* A script can resume the thread itself, so it may be running. An error that ended it has been reported. */
    int status = thread ? lua_status(thread) : LUA_OK;
    if (status != LUA_OK && lua_closethread(thread, state) != LUA_OK && status == LUA_YIELD) {
        lua_xmove(thread, state, 1);
        lua_error(state);
    }
    return 0;
}

static void wake_soon(coir_lua_routine *routine);

static void stop_waiting(coir_lua_routine *routine)
{
    coir_task timer = routine->timer;
    coir_listener listener = routine->listener;
    coir_action wake = routine->wake;
    routine->timer.id = routine->listener.id = routine->wake.id = 0;
    routine->waiting = false;
    if (routine->awaited) {
        coir_lua_routine **link = &routine->awaited->first_waiting;
        while (*link != routine) {
            link = &(*link)->next_waiting;
        }
        *link = routine->next_waiting;
        routine->awaited = NULL;
    }
    if (coir_task_alive(timer)) {
        coir_task_cancel(timer);
    }
    if (coir_listener_alive(listener)) {
        coir_listener_cancel(listener);
    }
    if (coir_action_alive(wake)) {
        coir_action_cancel(wake);
    }
}

/* One that is running goes on to its next wait, and is closed there. */
/* NOLINTNEXTLINE(misc-no-recursion): only if a wake cannot be made */
static void end(coir_lua_routine *routine)
{
    if (!routine->node) {
        return;
    }
    routine->node = NULL;
    *routine->link = routine->next;
    if (routine->next) {
        routine->next->link = routine->link;
    }
    stop_waiting(routine);
    while (routine->first_waiting) {
        coir_lua_routine *waiting = routine->first_waiting;
        routine->first_waiting = waiting->next_waiting;
        waiting->awaited = NULL;
        wake_soon(waiting);
    }
    if (!routine->running) {
        coir_lua_protect(routine->object.lua, close_protected, routine);
    }
    drop(routine);
}

void coir_lua_end_routines(coir_lua_object *node)
{
    while (node->routines) {
        end(node->routines);
    }
}

/* ---- Resuming ---- */

static bool wait_seconds(coir_lua_routine *routine, double seconds);

/* The `count` values are on the thread's stack. */
static void resume(coir_lua_routine *routine, int count)
{
    coir_lua *lua = routine->object.lua;
    coir_lua_routine *outer = lua->api->routine;
    int results = 0;
    routine->holds++;
    routine->running = true;
    lua->api->routine = routine;
    int status = lua_resume(routine->thread, NULL, count, &results);
    lua->api->routine = outer;

    if (status == LUA_YIELD) {
        lua_pop(routine->thread, results);
    } else if (status != LUA_OK) {
        coir_lua_report_thread(lua, routine->thread);
    }
    routine->running = false;

    /* A plain coroutine.yield waits for the next frame. */
    if (!routine->node) {
        coir_lua_protect(lua, close_protected, routine);
    } else if (status != LUA_YIELD || (!routine->waiting && !wait_seconds(routine, 0))) {
        end(routine);
    }
    drop(routine);
}

typedef struct waking {
    coir_lua_routine *routine;
    const coir_event *event;
    const float *dt;
    bool later;
} waking;

static int wake_protected(lua_State *state)
{
    const waking *with = lua_touserdata(state, 1);
    coir_lua_routine *routine = with->routine;
    lua_rawgeti(state, LUA_REGISTRYINDEX, routine->object.reference);
    if (with->event) {
        coir_lua_push_event(state, with->event);
    } else if (with->dt) {
        lua_pushnumber(state, *with->dt);
    } else {
        lua_getiuservalue(state, 2, SAVED_EVENT);
    }
    if (with->later) {
        lua_pushvalue(state, 3);
    } else {
        lua_pushnil(state);
    }
    lua_setiuservalue(state, 2, SAVED_EVENT);

    if (!routine->node) {
        return 0;
    }
    if (with->later) {
        wake_soon(routine);
    } else if (lua_status(routine->thread) == LUA_YIELD && lua_checkstack(routine->thread, 1)) {
        lua_xmove(state, routine->thread, 1);
        resume(routine, 1);
    } else {
        end(routine);
    }
    return 0;
}

/* The engine's callback holds the routine meanwhile. */
static void wake(waking with)
{
    stop_waiting(with.routine);
    if (!coir_lua_protect(with.routine->object.lua, wake_protected, &with)) {
        end(with.routine);
    }
}

/* ---- Waiting ---- */

static void timer_fired(void *user, float dt)
{
    wake((waking){.routine = user, .dt = &dt});
}

/* Cancelling all of a node's tasks ends the routines that wait for a time. */
static void timer_ended(void *user)
{
    coir_lua_routine *routine = user;
    if (routine->timer.id != 0 && !coir_task_alive(routine->timer)) {
        end(routine);
    }
    drop(routine);
}

static bool wait_seconds(coir_lua_routine *routine, double seconds)
{
    coir_scope scope = coir_node_scope(node_of(routine));
    coir_timer_desc desc = {.fn = timer_fired, .user = routine, .interval = seconds, .count = 1, .cleanup = timer_ended};
    routine->timer = scope.id != 0 ? coir_timer_start(scope, &desc) : (coir_task){0};
    routine->waiting = routine->timer.id != 0;
    routine->holds += routine->waiting;
    return routine->waiting;
}

static void wake_fired(void *user)
{
    coir_lua_routine *routine = user;
    routine->wake.id = 0;
    wake((waking){.routine = routine});
}

/* The script may cancel all of the node's actions, and does not mean this one. */
static void wake_ended(void *user)
{
    coir_lua_routine *routine = user;
    if (routine->wake.id != 0 && !coir_action_alive(routine->wake)) {
        wake_soon(routine);
    }
    drop(routine);
}

/* NOLINTNEXTLINE(misc-no-recursion): only if it fails */
static void wake_soon(coir_lua_routine *routine)
{
    routine->wake.id = 0;
    if (!coir_node_alive(node_of(routine))) {
        return; /* it has ended, or is about to with its node */
    }
    routine->wake = coir_action_create(node_of(routine));
    routine->waiting = routine->wake.id != 0 && coir_action_call(routine->wake, wake_fired, routine, wake_ended);
    routine->holds += routine->waiting;
    if (!routine->waiting) {
        end(routine);
    }
}

static void do_nothing(void *user)
{
    (void)user;
}

static void action_ended(void *user)
{
    wake_soon(user);
    drop(user);
}

/* A few events reach a paused node. Waking later is always right, so this errs that way. */
static bool may_be_paused(const coir_lua_routine *routine)
{
    const coir_director *director = routine->object.lua->director;
    coir_node node = node_of(routine);
    bool paused = !director || !coir_node_running(node) || coir_director_in_transition(director) ||
                  (coir_director_paused(director) &&
                   coir_node_scheduler(node) != coir_director_ui_scheduler(routine->object.lua->director));
    for (; !paused && node.id != 0; node = coir_node_parent(node)) {
        paused = coir_node_paused(node);
    }
    return paused;
}

static bool event_came(void *user, const coir_event *event)
{
    wake((waking){.routine = user, .event = event, .later = may_be_paused(user)});
    return false;
}

static void listener_ended(void *user)
{
    drop(user);
}

static void wait_for_event(lua_State *state, coir_lua_routine *routine)
{
    coir_listener_desc desc = {.fn = event_came, .user = routine, .cleanup = listener_ended};
    desc.type = (coir_event_type)coir_lua_check_enum(state, 1, COIR_LUA_ENUM_EVENT_TYPE, COIR_LUA_NAMED("type"));
    desc.name = lua_isnoneornil(state, 2) ? NULL : coir_lua_check_text(state, 2, COIR_LUA_NAMED("name"));
    routine->listener = coir_node_listen(node_of(routine), &desc);
    coir_lua_require(state, routine->listener.id != 0);
    routine->holds++;
}

/* These two return false if it has ended already. */
static bool wait_for_action(lua_State *state, coir_lua_routine *routine, coir_action action)
{
    if (!coir_action_alive(action)) {
        return false;
    }
    coir_lua_require(state, coir_action_call(action, do_nothing, routine, action_ended));
    routine->holds++;
    return true;
}

static bool wait_for_routine(lua_State *state, coir_lua_routine *routine, coir_lua_routine *awaited)
{
    if (awaited == routine) {
        coir_lua_raise(state, NULL, "a routine cannot wait for itself");
    }
    if (!awaited->node) {
        return false;
    }
    coir_lua_routine **link = &awaited->first_waiting;
    while (*link) {
        link = &(*link)->next_waiting;
    }
    *link = routine;
    routine->next_waiting = NULL;
    routine->awaited = awaited;
    return true;
}

static coir_lua_routine *running_in(lua_State *state)
{
    coir_lua_routine *routine = coir_lua_api_of(state)->routine;
    return routine && routine->thread == state ? routine : NULL;
}

static int after_wait(lua_State *state, int status, lua_KContext context)
{
    (void)status, (void)context;
    if (!running_in(state)) {
        coir_lua_raise(state, NULL, "only the engine may resume a routine");
    }
    return 1;
}

int coir_lua_wait(lua_State *state)
{
    coir_lua_routine *routine = running_in(state);
    if (!routine) {
        coir_lua_raise(state, NULL, "it works only in a function that node:run has started, and not in a callback");
    }
    if (!lua_isyieldable(state)) {
        coir_lua_raise(state, NULL, "it cannot wait inside a function that C has called, such as the order of table.sort");
    }

    coir_lua_object *object = coir_lua_to_object(state, 1);
    bool waits = true;
    if (!routine->node) {
        /* It has been cancelled, or has destroyed its node. It is closed when it yields. */
    } else if (lua_isnoneornil(state, 1) || lua_type(state, 1) == LUA_TNUMBER) {
        coir_lua_require(state, wait_seconds(routine, lua_tonumber(state, 1)));
    } else if (lua_type(state, 1) == LUA_TSTRING) {
        wait_for_event(state, routine);
    } else if (object && object->type == COIR_LUA_CLASS_ACTION) {
        waits = wait_for_action(state, routine, (coir_action){object->id});
    } else if (object && object->type == COIR_LUA_CLASS_ROUTINE) {
        waits = wait_for_routine(state, routine, (coir_lua_routine *)object);
    } else {
        coir_lua_raise_type(state, NULL, 1, "seconds, an action, a routine or a type of event");
    }
    routine->waiting = waits;
    return waits ? lua_yieldk(state, 0, 0, after_wait) : 0;
}

/* ---- Members ---- */

int coir_lua_node_run(lua_State *state)
{
    coir_lua_object *node = coir_lua_check_node(state);
    coir_lua_require(state, coir_node_scope((coir_node){node->id}).id != 0);
    if (!lua_isfunction(state, 2)) {
        coir_lua_raise_type(state, COIR_LUA_NAMED("fn"), 2, "function");
    }
    int count = lua_gettop(state) - 2;
    coir_lua_routine *routine =
        (coir_lua_routine *)coir_lua_new_object(state, COIR_LUA_CLASS_ROUTINE, sizeof *routine, SAVED_EVENT);
    routine->thread = lua_newthread(state);
    lua_setiuservalue(state, -2, THREAD);
    if (!lua_checkstack(routine->thread, count + 1)) {
        coir_lua_raise(state, NULL, "too many arguments");
    }
    lua_insert(state, 2);
    lua_xmove(state, routine->thread, count + 1);

    routine->object.reference = coir_lua_keep(state, 2);
    routine->holds = 1;
    routine->node = node;
    routine->link = &node->routines;
    routine->next = node->routines;
    if (routine->next) {
        routine->next->link = &routine->next;
    }
    node->routines = routine;
    resume(routine, count);
    return 1;
}

int coir_lua_routine_alive(lua_State *state)
{
    lua_pushboolean(state, ((const coir_lua_routine *)lua_touserdata(state, 1))->node != NULL);
    return 1;
}

int coir_lua_routine_cancel(lua_State *state)
{
    coir_lua_routine *routine = (coir_lua_routine *)coir_lua_check_self(state, COIR_LUA_CLASS_ROUTINE);
    lua_pushboolean(state, routine->node != NULL);
    end(routine);
    return 1;
}
