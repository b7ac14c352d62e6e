/* Tasks, whose short forms in C have no cleanup, and schedulers, which are pointers that a script may outlive. */
#include "api/binding.h"

int coir_lua_each_frame(lua_State *state)
{
    coir_scope scope = coir_lua_check_scope(state, 1, NULL);
    coir_lua_closure *closure = coir_lua_hold_function(state, 2);
    coir_update_desc desc = {.fn = coir_lua_on_tick, .user = closure, .cleanup = coir_lua_closure_release};
    return coir_lua_return_started(state, closure, COIR_LUA_CLASS_TASK, coir_update_start(scope, &desc).id);
}

int coir_lua_each_step(lua_State *state)
{
    coir_node node = {coir_lua_check_node(state)->id};
    coir_lua_closure *closure = coir_lua_hold_function(state, 2);
    coir_update_desc desc = {.fn = coir_lua_on_tick, .user = closure, .cleanup = coir_lua_closure_release};
    return coir_lua_return_started(state, closure, COIR_LUA_CLASS_TASK, coir_physics_update_start(node, &desc).id);
}

static int start_timer(lua_State *state, uint32_t count)
{
    coir_scope scope = coir_lua_check_scope(state, 1, NULL);
    double seconds = coir_lua_check_number(state, 2, COIR_LUA_NAMED("seconds"));
    coir_lua_closure *closure = coir_lua_hold_function(state, 3);
    coir_timer_desc desc = {
        .fn = coir_lua_on_tick, .user = closure, .interval = seconds, .count = count, .cleanup = coir_lua_closure_release};
    return coir_lua_return_started(state, closure, COIR_LUA_CLASS_TASK, coir_timer_start(scope, &desc).id);
}

int coir_lua_after(lua_State *state)
{
    return start_timer(state, 1);
}

int coir_lua_every(lua_State *state)
{
    return start_timer(state, 0);
}

/* ---- Schedulers ---- */

typedef struct scheduler_object {
    coir_lua_object object;
    coir_scheduler *scheduler;
    coir_listener
        owner; /* of one that the script has made; its cleanup destroys the scheduler, at the latest with the director */
} scheduler_object;

static bool exists(const scheduler_object *found)
{
    return coir_scope_alive((coir_scope){found->object.id});
}

coir_scheduler *coir_lua_check_scheduler(lua_State *state, int index, const coir_lua_place *place)
{
    const scheduler_object *found =
        (scheduler_object *)coir_lua_check_object(state, index, COIR_LUA_CLASS_SCHEDULER, place);
    if (!exists(found)) {
        coir_lua_raise(state, NULL, "the scheduler has been destroyed");
    }
    return found->scheduler;
}

/* Pushes the value of a scheduler, or a new one that names none yet. The list is short, and this drops its dead entries. */
static scheduler_object *find_or_add(lua_State *state, const coir_scheduler *scheduler)
{
    luaL_checkstack(state, LUA_MINSTACK, NULL);
    coir_lua_push_kept_table(state, &coir_lua_api_of(state)->references->schedulers);
    int list = lua_gettop(state);
    lua_Integer count = (lua_Integer)lua_rawlen(state, list);
    for (lua_Integer i = count; i >= 1; i--) {
        lua_rawgeti(state, list, i);
        scheduler_object *found = lua_touserdata(state, -1);
        if (!exists(found)) {
            lua_rawgeti(state, list, count);
            lua_rawseti(state, list, i);
            lua_pushnil(state);
            lua_rawseti(state, list, count--);
        } else if (found->scheduler == scheduler) {
            lua_remove(state, list);
            return found;
        }
        lua_pop(state, 1);
    }
    scheduler_object *made = (scheduler_object *)coir_lua_new_object(state, COIR_LUA_CLASS_SCHEDULER, sizeof *made, 0);
    lua_pushvalue(state, -1);
    lua_rawseti(state, list, count + 1);
    lua_remove(state, list);
    return made;
}

void coir_lua_push_scheduler(lua_State *state, coir_scheduler *scheduler)
{
    scheduler_object *found = find_or_add(state, scheduler);
    if (!found->scheduler) {
        found->scheduler = scheduler;
        found->object.id = coir_scope_create(scheduler).id;
        coir_lua_require(state, found->object.id != 0);
    }
}

static bool ignore_event(void *user, const coir_event *event)
{
    (void)user, (void)event;
    return false;
}

static void destroy_owned(void *user)
{
    scheduler_object *owned = user;
    if (owned->scheduler) {
        coir_scheduler_destroy(owned->scheduler);
    }
    coir_lua_let_go(owned->object.lua, &owned->object.reference);
}

static int create_owned(lua_State *state, coir_scope parent)
{
    coir_lua_push_director(state);
    coir_director *director = coir_lua_check_director(state, -1, NULL);
    scheduler_object *owned = find_or_add(state, NULL);
    owned->object.reference = coir_lua_keep(state, -1);
    owned->scheduler = parent.id ? coir_scheduler_create_child(parent) : coir_scheduler_create();
    owned->object.id = owned->scheduler ? coir_scope_create(owned->scheduler).id : 0;
    if (owned->object.id != 0) {
        coir_listener_desc desc = {
            .type = COIR_EVENT_TERMINATE, .fn = ignore_event, .user = owned, .cleanup = destroy_owned};
        owned->owner = coir_director_listen(director, &desc);
    }
    if (owned->owner.id == 0) {
        destroy_owned(owned);
        coir_lua_raise_failure(state);
    }
    return 1;
}

int coir_lua_scheduler(lua_State *state)
{
    return create_owned(state, (coir_scope){0});
}

int coir_lua_scheduler_child(lua_State *state)
{
    return create_owned(state, coir_lua_check_scope(state, 1, COIR_LUA_NAMED("scope")));
}

int coir_lua_scheduler_destroy(lua_State *state)
{
    coir_lua_check_scheduler(state, 1, NULL);
    const scheduler_object *found = lua_touserdata(state, 1);
    if (found->owner.id == 0) {
        coir_lua_raise(state, NULL, "the scheduler belongs to the director or to a node");
    }
    coir_lua_require(state, coir_listener_cancel(found->owner));
    return 0;
}
