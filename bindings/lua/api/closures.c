/* A script's functions, as the engine's callbacks. */
#include "api/binding.h"

#include <string.h>

coir_lua_closure *coir_lua_new_closure(lua_State *state)
{
    coir_lua_closure *closure = lua_newuserdatauv(state, sizeof *closure, COIR_LUA_KEPT_VALUE);
    *closure = (coir_lua_closure){.lua = coir_lua_of(state)};
    return closure;
}

void coir_lua_closure_set(lua_State *state, int closure, int function, int index, const coir_lua_place *place)
{
    if (!lua_isfunction(state, index)) {
        coir_lua_raise_type(state, place, index, "function");
    }
    lua_pushvalue(state, index);
    lua_setiuservalue(state, closure, function + 1);
}

void coir_lua_closure_hold(lua_State *state, int index)
{
    coir_lua_closure *closure = lua_touserdata(state, index);
    closure->reference = coir_lua_keep(state, index);
}

void coir_lua_closure_release(void *user)
{
    coir_lua_closure *closure = user;
    coir_lua_let_go(closure->lua, &closure->reference);
}

coir_lua_closure *coir_lua_hold_function(lua_State *state, int index)
{
    lua_settop(state, index);
    coir_lua_closure *closure = coir_lua_new_closure(state);
    coir_lua_closure_set(state, index + 1, 0, index, COIR_LUA_NAMED("fn"));
    coir_lua_closure_hold(state, index + 1);
    return closure;
}

int coir_lua_return_started(lua_State *state, coir_lua_closure *closure, int handle, uint64_t id)
{
    if (id == 0) {
        coir_lua_closure_release(closure);
        coir_lua_raise_failure(state);
    }
    coir_lua_push_handle(state, handle, id);
    return 1;
}

/* ---- Calling ---- */

typedef struct invocation {
    const coir_lua_closure *closure;
    const coir_lua_callback *callback;
    const coir_lua_cell *cells;
    void *result;
} invocation;

/* The function has returned, so the error would not otherwise say which one it was. */
static const char *describe_function(lua_State *state, int index, const char *what)
{
    lua_Debug function;
    lua_pushvalue(state, index);
    lua_getinfo(state, ">S", &function);
    return lua_pushfstring(state, "%s:%d: the callback's %s", function.short_src, function.linedefined, what);
}

static int read_protected(lua_State *state)
{
    const coir_lua_slot *slot = lua_touserdata(state, 1);
    void *out = lua_touserdata(state, 2);
    coir_lua_reader reader;
    coir_lua_reader_begin(&reader, state);
    if (slot->flags & COIR_LUA_OUT) {
        coir_lua_read_struct(&reader, 3, slot->detail, NULL, out);
    } else {
        coir_lua_read(&reader, 3, slot, NULL, out);
    }
    return 0;
}

static void read_back(lua_State *state, int function, int index, const coir_lua_slot *slot, void *out)
{
    coir_lua_slot copy = *slot;
    lua_pushcfunction(state, read_protected);
    lua_pushlightuserdata(state, &copy);
    lua_pushlightuserdata(state, out);
    lua_pushvalue(state, index);
    if (lua_pcall(state, 3, 0, 0) != LUA_OK) {
        const char *cause = lua_tostring(state, -1);
        lua_pushfstring(state, "%s: %s",
                        describe_function(state, function, (slot->flags & COIR_LUA_OUT) ? slot->name : "result"), cause);
        lua_error(state);
    }
}

static int invoke_protected(lua_State *state)
{
    const invocation *call = lua_touserdata(state, 1);
    const coir_lua_slot *result = &coir_lua_slots[call->callback->slots.first], *changed = NULL;
    lua_rawgeti(state, LUA_REGISTRYINDEX, call->closure->reference);
    if (lua_getiuservalue(state, 2, call->callback->function + 1) != LUA_TFUNCTION) {
        return 0; /* a hook that the node does not have */
    }

    /* Under the call are the function, at 3, and any table that it may change. */
    int count = call->callback->slots.count - 1;
    lua_pushvalue(state, 3);
    for (const coir_lua_slot *slot = result + 1; slot <= result + count; slot++) {
        coir_lua_push(state, slot, call->cells);
        if (slot->flags & COIR_LUA_OUT) {
            changed = slot;
            lua_pushvalue(state, -1);
            lua_insert(state, 4);
        }
    }
    lua_call(state, count, call->result != NULL);

    if (changed) {
        read_back(state, 3, 4, changed, call->cells[changed->offset / sizeof *call->cells].pointer);
    } else if (call->result && !(lua_isnil(state, 4) && (result->flags & COIR_LUA_OPTIONAL))) {
        if (result->type == COIR_LUA_BOOL) {
            *(bool *)call->result = lua_toboolean(state, 4);
        } else {
            read_back(state, 3, 4, result, call->result);
        }
    }
    return 0;
}

void coir_lua_invoke(coir_lua_closure *closure, int callback, const coir_lua_cell *cells, void *result)
{
    /* Updates and timers are most of a game's callbacks. */
    if (coir_lua_callbacks[callback].fn == (coir_lua_any_fn *)coir_lua_on_tick) {
        float dt = 0;
        memcpy(&dt, &cells[1], sizeof dt);
        if (coir_lua_try_tick(closure->lua, closure->reference, dt)) {
            return;
        }
    }
    invocation call = {closure, &coir_lua_callbacks[callback], cells, result};
    coir_lua_protect(closure->lua, invoke_protected, &call);
}
