/* Lua 5.4, for a game that is written in it or that embeds it.
 *
 * Link with coir::lua (or coir-lua). This Lua gives the same results on every platform, so a script replays as C does. A
 * script has the whole engine in the table `coir`. It reads files only through the search paths, and cannot load bytecode.
 *
 * Lua's own C API is in <coir/lua/lua.h> and <coir/lua/lauxlib.h>. Use those, and not the headers of another Lua. */
#pragma once

#include <coir/app.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_lua coir_lua;
struct lua_State;

/* ---- A game that is written in Lua ---- */

/* Fills in `desc` from the table that main.lua returns. `folder` becomes the game's root, as in coir_director_set_root, so it
 * may be a zip, and "assets" in it becomes a search path. Call it from coir_main, with the same arguments. This is all that
 * `coir run` does.
 *
 * It needs no window: it runs main.lua once now, with `print` silent, and the desc's `start` runs it again in a new Lua. If it
 * returns false, the desc still works, and its `start` reports the error. Always call its `cleanup`, which logs an error that
 * no `start` has reported. */
bool coir_lua_describe(const char *folder, int argc, char **argv, coir_app_desc *desc);

/* The Lua that the `start` of such a desc last made, or null. It lasts until the next `start`, or the `cleanup`. */
coir_lua *coir_lua_from_desc(const coir_app_desc *desc);

/* ---- Lua in a C game ---- */

/* `message` has the file and the line, and then a traceback. It is valid only during the call. */
typedef void coir_lua_error_fn(void *user, const char *message);

typedef struct coir_lua_desc {
    int memory_limit; /* in MiB, up to 1,024; 0 means 256. Past it, the script gets the error "not enough memory" */

    /* Gets each error that a script does not catch, and the game goes on. If it is null, the first error is logged and
     * shown in the window, no script runs after it, and the game ends with status 1. */
    coir_lua_error_fn *on_error;
    void *user;
    coir_call_fn *cleanup; /* called last, after the director is destroyed and every finalizer has run */
} coir_lua_desc;

/* `desc` may be null. The Lua is destroyed with its director. Create it in `start`, so that a replay does too. */
coir_lua *coir_lua_create(coir_director *director, const coir_lua_desc *desc);

/* Runs a script from the search paths. Its `...` is the director. Returns false after an error. */
bool coir_lua_run_file(coir_lua *lua, const char *path);

/* The same, for source text. Errors call it `name`. */
bool coir_lua_run_text(coir_lua *lua, const char *name, const char *text);

/* A lua_CFunction. It may raise a Lua error, as luaL_checknumber does. */
typedef int coir_lua_fn(struct lua_State *state);

/* Gives scripts a global function. A `name` such as "game.spawn" puts it in a table, which is made if there is none. The
 * function finds `user` with lua_touserdata(state, lua_upvalueindex(1)). */
bool coir_lua_add_function(coir_lua *lua, const char *name, coir_lua_fn *fn, void *user);

/* For such a function: pushes the value that scripts have for a node, or nil for a null one. It may raise a Lua error. */
void coir_lua_push_node(struct lua_State *state, coir_node node);

/* Null if the value at `index` is not a node. */
coir_node coir_lua_to_node(struct lua_State *state, int index);

/* Runs `fn`, with `data` as a light userdata at index 1, and drops its results. In it, use all of Lua's C API freely: an error
 * ends `fn`, is reported as the desc says, and makes this return false. Use it to call a script from C. */
bool coir_lua_protect(coir_lua *lua, coir_lua_fn *fn, void *data);

/* The main thread. An error that Lua's C API raises outside a protected call ends the program, as in any Lua. */
struct lua_State *coir_lua_state(coir_lua *lua);

/* As lua_pcall on that state: it pops a function and its `arguments`, and pushes `results`. An error is reported as the desc
 * says, and then this pushes nothing and returns false. */
bool coir_lua_call(coir_lua *lua, int arguments, int results);

#ifdef __cplusplus
}
#endif
