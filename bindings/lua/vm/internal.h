/* What the files of vm/ share. */
#pragma once

#include "vm/vm.h"

#include "lua/extensions.h"

enum {
    COIR_LUA_MESSAGE_SIZE = 4096
};

/* ---- heap.c ---- */

coir_lua_heap *coir_lua_heap_create(size_t limit);
void coir_lua_heap_destroy(coir_lua_heap *heap);

/* A lua_Alloc. */
void *coir_lua_heap_allocate(void *user, void *block, size_t old_size, size_t size);

/* ---- errors.c ---- */

typedef struct coir_lua_text {
    size_t length;
    char bytes[COIR_LUA_MESSAGE_SIZE];
} coir_lua_text;

/* Messages are written here, since no memory and little stack may be left. */
struct coir_lua_errors {
    coir_lua_text last, memory, finalizer, loop;
};

/* Has errors in finalizers, and for want of memory, reported as others are. */
void coir_lua_catch_errors(coir_lua *lua);

/* For a main.lua. Reports an endless loop, and logs an engine call's failure only as the script's error. */
void coir_lua_make_game(coir_lua *lua);

/* Gives an error to the desc's `on_error`, or else stops the game. */
void coir_lua_report(coir_lua *lua, const char *message);

/* ---- The standard libraries ---- */

/* sandbox.c: opens all of them. */
void coir_lua_open_libraries(lua_State *state);

/* Raises an error if the director is destroyed. */
coir_director *coir_lua_need_director(lua_State *state);

/* scripts.c: `require`, `package`, `loadfile` and `dofile`, as globals. */
void coir_lua_open_scripts(lua_State *state);

/* Pushes the compiled script, or raises an error. */
void coir_lua_push_script(lua_State *state, const char *path);

/* Under --watch, saving the file then starts the game again. */
void coir_lua_watch(coir_director *director, const char *path);

/* Notes where `path` is, as the folder that coir_lua_push_engine_error leaves out. */
void coir_lua_hide_folder_of(lua_State *state, const char *path);

/* date.c: pushes the table `os`. */
int coir_lua_open_os(lua_State *state);

/* random.c: adds `random` and `randomseed` to the table on top. */
void coir_lua_add_random(lua_State *state);
