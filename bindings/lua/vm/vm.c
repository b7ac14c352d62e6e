/* A Lua's life, and the calls of a game that embeds it. */
#include "vm/internal.h"

#include <coir/allocator.h>
#include <coir/error.h>
#include <coir/event.h>

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_MEMORY_LIMIT = 256,
    MAX_MEMORY_LIMIT = 1024,
};

static bool refuse(coir_error code, const char *call, const char *cause)
{
    char message[200];
    (void)snprintf(message, sizeof message, "%s: %s", call, cause);
    coir_error_report(code, message);
    return false;
}

/* ---- Life ---- */

void coir_lua_retain(coir_lua *lua)
{
    lua->count++;
}

void coir_lua_release(coir_lua *lua)
{
    if (--lua->count > 0 || lua->closing) {
        return;
    }
    lua->closing = true;
    lua->director = NULL;
    if (lua->state) {
        lua_close(lua->state);
    }
    coir_lua_desc desc = lua->desc;
    coir_lua_heap_destroy(lua->heap);
    coir_allocator_call(lua->errors, 0);
    coir_allocator_call(lua, 0);
    if (desc.cleanup) {
        desc.cleanup(desc.user);
    }
}

static void lose_director(void *user)
{
    coir_lua *lua = user;
    lua->director = NULL;
    coir_lua_release(lua);
}

static int collect(lua_State *state)
{
    coir_lua_end_frame(state);
    return 0;
}

static bool end_frame(void *lua, const coir_event *event)
{
    (void)event;
    coir_lua_protect(lua, collect, NULL);
    return false;
}

static int open_globals(lua_State *state)
{
    coir_lua_open_libraries(state);
    luaL_requiref(state, "coir", coir_lua_open_api, true);

    /* So that the order of a script's own tables does not depend on how large the binding is. */
    coir_lua_restart_key_serials(state);
    return 0;
}

static bool open_state(coir_lua *lua)
{
    size_t limit = (size_t)lua->desc.memory_limit << 20;
    lua->errors = coir_allocator_call(NULL, sizeof *lua->errors);
    lua->heap = lua->errors ? coir_lua_heap_create(limit) : NULL;
    lua->state = lua->heap ? lua_newstate(coir_lua_heap_allocate, lua->heap) : NULL;
    if (!lua->state) {
        return refuse(COIR_ERROR_MEMORY, "coir_lua_create", "out of memory");
    }
    *(coir_lua **)lua_getextraspace(lua->state) = lua;
    coir_lua_set_memory_limit(lua->state, limit);
    coir_lua_catch_errors(lua);
    lua_pushcfunction(lua->state, open_globals);
    if (lua_pcall(lua->state, 0, 0, 0) != LUA_OK) {
        return refuse(COIR_ERROR_MEMORY, "coir_lua_create", lua_tostring(lua->state, -1));
    }
    return true;
}

coir_lua *coir_lua_create(coir_director *director, const coir_lua_desc *desc)
{
    coir_lua_desc given = desc ? *desc : (coir_lua_desc){0};
    if (!director || given.memory_limit < 0 || given.memory_limit > MAX_MEMORY_LIMIT) {
        refuse(COIR_ERROR_ARGUMENT, __func__,
               director ? "the memory limit is outside 0 to 1024 MiB" : "the director is null");
        return NULL;
    }
    coir_lua *lua = coir_allocator_call(NULL, sizeof *lua);
    if (!lua) {
        return NULL;
    }
    *lua = (coir_lua){.director = director, .desc = given, .count = 1};
    lua->desc.memory_limit = given.memory_limit > 0 ? given.memory_limit : DEFAULT_MEMORY_LIMIT;
    lua->desc.cleanup = NULL;

    coir_listener_desc frames = {COIR_EVENT_AFTER_DRAW, end_frame, lua, .priority = INT_MAX, .cleanup = lose_director};
    if (!open_state(lua) || !coir_director_listen(director, &frames).id) {
        lua->failed = true;
        lose_director(lua);
        return NULL;
    }
    lua->desc.cleanup = given.cleanup;
    return lua;
}

coir_director *coir_lua_need_director(lua_State *state)
{
    coir_director *director = coir_lua_of(state)->director;
    if (!director) {
        luaL_error(state, "the director is destroyed");
    }
    return director;
}

lua_State *coir_lua_state(coir_lua *lua)
{
    return lua || refuse(COIR_ERROR_ARGUMENT, __func__, "the Lua is null") ? lua->state : NULL;
}

/* ---- Running scripts ---- */

typedef struct script {
    const char *name;
    const char *text; /* null for a file */
} script;

static int run_script(lua_State *state)
{
    const script *wanted = lua_touserdata(state, 1);
    if (!wanted->text) {
        coir_lua_push_script(state, wanted->name);
    } else if (coir_lua_load(state, wanted->text, strlen(wanted->text), wanted->name) != LUA_OK) {
        return lua_error(state);
    }
    coir_lua_push_director(state);
    lua_call(state, 1, 0);
    return 0;
}

bool coir_lua_run_file(coir_lua *lua, const char *path)
{
    return lua && path ? coir_lua_protect(lua, run_script, &(script){path, NULL})
                       : refuse(COIR_ERROR_ARGUMENT, __func__, "it needs a Lua and a path");
}

bool coir_lua_run_text(coir_lua *lua, const char *name, const char *text)
{
    return lua && name && text ? coir_lua_protect(lua, run_script, &(script){name, text})
                               : refuse(COIR_ERROR_ARGUMENT, __func__, "it needs a Lua, a name and a text");
}

/* ---- The game's own functions ---- */

typedef struct function {
    const char *name;
    coir_lua_fn *fn;
    void *user;
} function;

static int add_function(lua_State *state)
{
    const function *added = lua_touserdata(state, 1);
    const char *name = added->name;
    lua_pushglobaltable(state);
    for (const char *dot = strchr(name, '.'); dot; name = dot + 1, dot = strchr(name, '.')) {
        const char *part = lua_pushlstring(state, name, (size_t)(dot - name));
        lua_pushvalue(state, -1);
        int type = lua_rawget(state, -3);
        if (type == LUA_TNIL) {
            lua_newtable(state);
            lua_copy(state, -1, -2);
            lua_pushvalue(state, -3);
            lua_insert(state, -2);
            lua_rawset(state, -5);
        } else if (type != LUA_TTABLE) {
            return luaL_error(state, "in %s, %s is not a table", added->name, part);
        }
        lua_replace(state, -3);
        lua_pop(state, 1);
    }
    lua_pushstring(state, name);
    lua_pushlightuserdata(state, added->user);
    lua_pushcclosure(state, added->fn, 1);
    lua_rawset(state, -3);
    return 0;
}

bool coir_lua_add_function(coir_lua *lua, const char *name, coir_lua_fn *fn, void *user)
{
    if (!lua || !name || !fn || name[0] == '\0' || name[0] == '.' || name[strlen(name) - 1] == '.' || strstr(name, "..")) {
        return refuse(COIR_ERROR_ARGUMENT, __func__, "it needs a Lua, a name such as \"game.spawn\", and a function");
    }
    lua_State *state = lua->state;
    if (!lua_checkstack(state, 2)) {
        return refuse(COIR_ERROR_MEMORY, __func__, "not enough memory");
    }
    coir_lua_retain(lua);
    lua_pushcfunction(state, add_function);
    lua_pushlightuserdata(state, &(function){name, fn, user});
    int status = lua_pcall(state, 1, 0, 0);
    if (status != LUA_OK) {
        refuse(status == LUA_ERRMEM ? COIR_ERROR_MEMORY : COIR_ERROR_STATE, __func__, lua_tostring(state, -1));
        lua_pop(state, 1);
    }
    coir_lua_release(lua);
    return status == LUA_OK;
}
