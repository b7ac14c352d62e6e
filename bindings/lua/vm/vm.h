/* What the binding in api/ needs of the virtual machine, and the one function that it gives back.
 *
 * Lifetime. A coir_lua is counted. Its director holds one count, which it drops while it is destroyed: after its nodes, and
 * before its schedulers. From then on `director` is null. Whatever the engine keeps for a script, such as a timer's closure,
 * holds a count from coir_lua_retain until its cleanup. So a cleanup may always use the state. The last release closes the
 * state, and the finalizers that run then see a null `director`.
 *
 * Errors. A Lua error is a longjmp, so it must never be raised under a frame of the engine's. In a callback, do everything that
 * can raise one, which includes any allocation, inside coir_lua_protect. That holds a count while it runs, and
 * does nothing once `failed` is set. */
#pragma once

#include <coir/lua.h>
#include <coir/lua/lauxlib.h>
#include <coir/lua/lua.h>

typedef struct coir_lua_api coir_lua_api;
typedef struct coir_lua_errors coir_lua_errors;
typedef struct coir_lua_heap coir_lua_heap;

struct coir_lua {
    lua_State *state;        /* the main thread; callbacks run on it, even while a coroutine has called the engine */
    coir_director *director; /* null once that is destroyed */
    coir_lua_api *api;       /* the binding's own, which it keeps in a userdata */
    bool failed;             /* an error has stopped the game, so no script may run */

    /* The rest is private to vm/. */
    coir_lua_desc desc;
    coir_lua_heap *heap;
    coir_lua_errors *errors;
    uint32_t count;
    bool closing;
    bool quiet;   /* `print` writes nothing */
    bool is_game; /* it runs a main.lua, so the whole program is the script's */
    bool holding; /* see coir_app_hold_errors */
};

/* Works for every coroutine too. */
static inline coir_lua *coir_lua_of(lua_State *state)
{
    return *(coir_lua **)lua_getextraspace(state);
}

void coir_lua_retain(coir_lua *lua);
void coir_lua_release(coir_lua *lua);

/* The fast way to call an update or a timer; see coir_lua_fast_call. It reports any error. If it returns false, it has done nothing. */
bool coir_lua_try_tick(coir_lua *lua, int reference, double dt);

/* Reports the error with which lua_resume has just failed, with that coroutine's traceback. It raises none. */
void coir_lua_report_thread(coir_lua *lua, lua_State *thread);

/* Logs a warning, with the script's file and line. It does not allocate, so it cannot change what a script does. */
void coir_lua_warn(lua_State *state, const char *message);

/* For every path that a script gives the engine. Raises an error unless the argument is a relative path that stays inside the
 * search paths. */
const char *coir_lua_check_path(lua_State *state, int index);

/* Pushes coir_error_message, less the game's folder, which differs between machines. */
void coir_lua_push_engine_error(lua_State *state);

/* As luaL_loadbuffer, for the bytes of the file `path`, which may begin with a byte order mark and a "#!" line. It works in a
 * state from luaL_newstate too. */
int coir_lua_load(lua_State *state, const char *bytes, size_t size, const char *path);

/* ---- Defined in api/ ---- */

/* Pushes the table `coir`, and returns 1. It is called once, protected, after the standard libraries are open. */
int coir_lua_open_api(lua_State *state);

/* Pushes the script's value for `director`. It may raise an error. */
void coir_lua_push_director(lua_State *state);

/* Fills in `desc` from the table at `index`, which main.lua returned, or raises an error that names the field. It skips `start`
 * and `cleanup`. The strings belong to the table. */
void coir_lua_read_app_desc(lua_State *state, int index, coir_app_desc *desc);
