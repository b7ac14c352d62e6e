/* The standard libraries that a script gets. Nothing in them reaches a file outside the search paths, a clock or an address. */
#include "vm/internal.h"

#include <coir/error.h>
#include <coir/lua/lualib.h>

#include <stdio.h>
#include <string.h>

/* A silent run still converts its values, so that it runs the same code. */
static int print(lua_State *state)
{
    bool writes = !coir_lua_of(state)->quiet;
    int count = lua_gettop(state);
    for (int i = 1; i <= count; i++) {
        size_t length;
        const char *text = luaL_tolstring(state, i, &length);
        if (writes) {
            (void)fputs(i > 1 ? "\t" : "", stdout);
            (void)fwrite(text, 1, length, stdout);
        }
        lua_pop(state, 1);
    }
    if (writes) {
        (void)fputc('\n', stdout);
        (void)fflush(stdout);
    }
    return 0;
}

/* Warnings are always on, so "@on" and "@off" do nothing. */
static int warn(lua_State *state)
{
    int count = lua_gettop(state);
    bool control = luaL_checkstring(state, 1)[0] == '@' && count == 1;
    for (int i = 2; i <= count; i++) {
        luaL_checkstring(state, i);
    }
    lua_concat(state, count);
    if (!control && !coir_lua_of(state)->quiet) {
        coir_error_report(COIR_ERROR_NONE, lua_tostring(state, -1));
    }
    return 0;
}

/* The collector has one mode, which Coir paces. The options that would tune it are accepted, and change nothing. */
static int collectgarbage(lua_State *state)
{
    static const char *const options[] = {"collect",     "count",        "step",     "stop",       "restart", "isrunning",
                                          "incremental", "generational", "setpause", "setstepmul", NULL};
    const char *option = options[luaL_checkoption(state, 1, "collect", options)];
    if (strcmp(option, "incremental") == 0 || strcmp(option, "generational") == 0) {
        lua_pushliteral(state, "incremental");
        return 1;
    }
    if (strncmp(option, "set", 3) == 0) {
        lua_pushinteger(state, strcmp(option, "setpause") == 0 ? 200 : 100);
        return 1;
    }

    /* A larger step would overflow on 32 bits, and would end the cycle anyway. */
    lua_Integer kilobytes = luaL_optinteger(state, 2, 0), most = 1 << 19;
    lua_pushvalue(state, lua_upvalueindex(1));
    lua_pushstring(state, option);
    lua_pushinteger(state, kilobytes < 0 ? 0 : kilobytes < most ? kilobytes : most);
    lua_call(state, 2, 1);
    return 1;
}

/* ---- debug. The rest of it could change what the binding relies on. ---- */

/* Returns the thread, and takes it from the arguments if it is the first. */
static lua_State *take_thread(lua_State *state)
{
    lua_State *thread = lua_tothread(state, 1);
    if (thread) {
        lua_settop(state, 4);
        lua_rotate(state, 1, -1);
    }
    return thread ? thread : state;
}

static int check_level(lua_State *state, int index, int otherwise)
{
    lua_Integer level = luaL_optinteger(state, index, otherwise);
    return level < 0 || level > LUAI_MAXSTACK ? LUAI_MAXSTACK : (int)level;
}

static int traceback(lua_State *state)
{
    lua_State *thread = take_thread(state);
    if (lua_isstring(state, 1) || lua_isnoneornil(state, 1)) {
        luaL_traceback(state, thread, lua_tostring(state, 1), check_level(state, 2, thread == state));
    } else {
        lua_pushvalue(state, 1);
    }
    return 1;
}

static void set_text(lua_State *state, const char *name, const char *text)
{
    lua_pushstring(state, text);
    lua_setfield(state, -2, name);
}

static void set_integer(lua_State *state, const char *name, int value)
{
    lua_pushinteger(state, value);
    lua_setfield(state, -2, name);
}

/* It gives names and lines, and never the function itself. */
static int getinfo(lua_State *state)
{
    lua_State *thread = take_thread(state);
    lua_Debug call;
    luaL_checkany(state, 1);
    if (lua_isfunction(state, 1)) {
        lua_pushvalue(state, 1);
        lua_getinfo(state, ">Slnu", &call);
    } else if (lua_getstack(thread, check_level(state, 1, 0), &call)) {
        lua_getinfo(thread, "Slnu", &call);
    } else {
        luaL_pushfail(state);
        return 1;
    }

    lua_createtable(state, 0, 10);
    set_text(state, "source", call.source);
    set_text(state, "short_src", call.short_src);
    set_text(state, "what", call.what);
    set_text(state, "name", call.name);
    set_text(state, "namewhat", call.namewhat);
    set_integer(state, "currentline", call.currentline);
    set_integer(state, "linedefined", call.linedefined);
    set_integer(state, "lastlinedefined", call.lastlinedefined);
    set_integer(state, "nparams", call.nparams);
    lua_pushboolean(state, call.isvararg);
    lua_setfield(state, -2, "isvararg");
    return 1;
}

static int open_debug(lua_State *state)
{
    static const luaL_Reg functions[] = {{"traceback", traceback}, {"getinfo", getinfo}, {NULL, NULL}};
    lua_createtable(state, 0, 2);
    luaL_setfuncs(state, functions, 0);
    return 1;
}

static int open_math(lua_State *state)
{
    luaopen_math(state);
    coir_lua_add_random(state);
    return 1;
}

void coir_lua_open_libraries(lua_State *state)
{
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},         {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
        {LUA_STRLIBNAME, luaopen_string},  {LUA_UTF8LIBNAME, luaopen_utf8},    {LUA_MATHLIBNAME, open_math},
        {LUA_OSLIBNAME, coir_lua_open_os}, {LUA_DBLIBNAME, open_debug},
    };
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        luaL_requiref(state, libraries[i].name, libraries[i].func, true);
        lua_pop(state, 1);
    }
    coir_lua_open_scripts(state);
    lua_register(state, "print", print);
    lua_register(state, "warn", warn);
    lua_getglobal(state, "collectgarbage");
    lua_pushcclosure(state, collectgarbage, 1);
    lua_setglobal(state, "collectgarbage");
}
