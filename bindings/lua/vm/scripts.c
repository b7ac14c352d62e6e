/* Scripts come only from the search paths, and only as source text. */
#include "vm/internal.h"

#include <coir/error.h>

#include <stdio.h>
#include <string.h>

enum {
    PATH_SIZE = 1024,
    PLACE_SIZE = 4096,
};

static const char hidden_folder[] = "coir.hidden_folder";

/* ---- Paths ---- */

static bool stays_inside(const char *path)
{
    if (path[0] == '/' || path[0] == '\\' || strchr(path, ':')) {
        return false;
    }
    for (int depth = 0; *path != '\0'; path += *path != '\0') {
        size_t length = strcspn(path, "/\\");
        bool up = length == 2 && path[0] == '.' && path[1] == '.';
        depth += up ? -1 : length > 1 || (length == 1 && path[0] != '.');
        if (depth < 0) {
            return false;
        }
        path += length;
    }
    return true;
}

const char *coir_lua_check_path(lua_State *state, int index)
{
    size_t length = 0;
    const char *path = lua_type(state, index) == LUA_TSTRING ? lua_tolstring(state, index, &length) : NULL;
    if (!path) {
        luaL_error(state, "a path is a string, not a %s value", luaL_typename(state, index));
    } else if (length != strlen(path) || length >= PATH_SIZE) {
        luaL_error(state, "a path has up to %d bytes, and no zero byte", PATH_SIZE - 1);
    } else if (!stays_inside(path)) {
        luaL_error(state, "the path \"%s\" is outside the search paths", path);
    }
    return path;
}

void coir_lua_hide_folder_of(lua_State *state, const char *path)
{
    /* Not a string, since the length of the folder's name must not pace the collector. */
    char *folder = lua_newuserdatauv(state, PLACE_SIZE, 0);
    bool found = coir_file_locate(coir_lua_need_director(state), path, folder, PLACE_SIZE);
    folder[found ? strlen(folder) - strlen(path) : 0] = '\0';
    lua_setfield(state, LUA_REGISTRYINDEX, hidden_folder);
}

void coir_lua_push_engine_error(lua_State *state)
{
    /* A finalizer may run at any allocation, and fail in the engine too. */
    char message[PATH_SIZE];
    (void)snprintf(message, sizeof message, "%s", coir_error_message());
    lua_getfield(state, LUA_REGISTRYINDEX, hidden_folder);
    const char *folder = lua_touserdata(state, -1);
    size_t length = folder ? strlen(folder) : 0;
    for (char *at = length > 0 ? strstr(message, folder) : NULL; at; at = strstr(at + 1, folder)) {
        if (at == message || at[-1] == ' ' || at[-1] == '"') {
            memmove(at, at + length, strlen(at + length) + 1);
        }
        if (*at == '\0') {
            break;
        }
    }
    lua_pop(state, 1);
    lua_pushstring(state, message);
}

/* ---- Loading ---- */

static int describe_format(lua_State *state)
{
    lua_pushfstring(state, "%s:1: %s", (const char *)lua_touserdata(state, 1),
                    lua_toboolean(state, 2) ? "the file is UTF-16; save it as UTF-8"
                                            : "the file is bytecode, which is not loaded");
    return 1;
}

int coir_lua_load(lua_State *state, const char *bytes, size_t size, const char *path)
{
    size_t start = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;

    /* The end of the line stays, so that the lines keep their numbers. */
    if (start < size && bytes[start] == '#') {
        while (start < size && bytes[start] != '\n' && bytes[start] != '\r') {
            start++;
        }
    }
    char name[PATH_SIZE + 1];
    (void)snprintf(name, sizeof name, "@%s", path);
    bool wide = size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
    if (wide || (start < size && bytes[start] == LUA_SIGNATURE[0])) {
        lua_pushcfunction(state, describe_format);
        lua_pushlightuserdata(state, name + 1);
        lua_pushboolean(state, wide);
        return lua_pcall(state, 2, 1, 0) == LUA_OK ? LUA_ERRSYNTAX : LUA_ERRMEM;
    }
    return luaL_loadbufferx(state, bytes + start, size - start, name, "t");
}

void coir_lua_watch(coir_director *director, const char *path)
{
    char place[PLACE_SIZE];
    if (coir_file_locate(director, path, place, sizeof place)) {
        for (char *dot = strchr(place, '.'); dot; dot = strchr(dot + 1, '.')) {
            if ((dot[1] | 32) == 'z' && (dot[2] | 32) == 'i' && (dot[3] | 32) == 'p' && dot[4] == '/') {
                /* The file may be in that zip, and then only the zip is on the disk. */
                dot[4] = '\0';
                coir_app_watch_file(place);
                dot[4] = '/';
            }
        }
        coir_app_watch_file(place);
    }
}

/* Pushes the compiled script and returns LUA_OK, or else pushes a message. */
static int load_script(lua_State *state, const char *path)
{
    coir_director *director = coir_lua_need_director(state);
    coir_lua_watch(director, path);
    if (!coir_file_exists(director, path)) {
        lua_pushfstring(state, "%s: no such file", path);
        return LUA_ERRFILE;
    }
    coir_file file;
    if (!coir_file_read(director, path, &file)) {
        coir_lua_push_engine_error(state);
        return LUA_ERRFILE;
    }
    int status = coir_lua_load(state, (const char *)file.bytes, file.size, path);
    coir_file_close(&file);
    return status;
}

void coir_lua_push_script(lua_State *state, const char *path)
{
    if (load_script(state, path) != LUA_OK) {
        lua_error(state);
    }
}

static int loadfile(lua_State *state)
{
    bool has_environment = !lua_isnone(state, 3);
    if (load_script(state, coir_lua_check_path(state, 1)) != LUA_OK) {
        luaL_pushfail(state);
        lua_insert(state, -2);
        return 2;
    }
    if (has_environment) {
        lua_pushvalue(state, 3);
        lua_setupvalue(state, -2, 1);
    }
    return 1;
}

static int finish_dofile(lua_State *state, int status, lua_KContext context)
{
    (void)status, (void)context;
    return lua_gettop(state) - 1;
}

static int dofile(lua_State *state)
{
    lua_settop(state, 1);
    coir_lua_push_script(state, coir_lua_check_path(state, 1));
    lua_callk(state, 0, LUA_MULTRET, 0, finish_dofile);
    return finish_dofile(state, LUA_OK, 0);
}

/* ---- require. Its upvalue is `package`. ---- */

/* Pushes the module's function, and the path of its file. */
static void find_module(lua_State *state, const char *name)
{
    lua_getfield(state, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    if (lua_getfield(state, -1, name) != LUA_TNIL) {
        lua_pushliteral(state, ":preload:");
        return;
    }
    if (lua_getfield(state, lua_upvalueindex(1), "path") != LUA_TSTRING) {
        luaL_error(state, "package.path must be a string");
    }
    const char *patterns = lua_tostring(state, -1);
    const char *paths = luaL_gsub(state, patterns, "?", luaL_gsub(state, name, ".", "/"));
    for (const char *at = paths; *at != '\0'; at += *at != '\0') {
        size_t length = strcspn(at, ";");
        lua_pushlstring(state, at, length);
        at += length;
        const char *path = coir_lua_check_path(state, -1);
        if (coir_file_exists(coir_lua_need_director(state), path)) {
            coir_lua_push_script(state, path);
            lua_insert(state, -2);
            return;
        }
        if (length > 0) {
            coir_lua_watch(coir_lua_need_director(state), path);
        }
        lua_pop(state, 1);
    }
    luaL_error(state, "module '%s' not found: there is no %s", name, luaL_gsub(state, paths, ";", " or "));
}

static int require(lua_State *state)
{
    const char *name = luaL_checkstring(state, 1);
    lua_settop(state, 1);
    lua_getfield(state, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(state, 2, name);
    if (lua_toboolean(state, -1)) {
        return 1;
    }
    find_module(state, name);
    lua_copy(state, -1, 3);
    lua_pushvalue(state, 1);
    lua_insert(state, -2);
    lua_call(state, 2, 1);
    if (!lua_isnil(state, -1)) {
        lua_setfield(state, 2, name);
    }
    if (lua_getfield(state, 2, name) == LUA_TNIL) {
        lua_pushboolean(state, true);
        lua_pushboolean(state, true);
        lua_setfield(state, 2, name);
    }
    lua_pushvalue(state, 3);
    return 2;
}

void coir_lua_open_scripts(lua_State *state)
{
    lua_register(state, "loadfile", loadfile);
    lua_register(state, "dofile", dofile);

    lua_createtable(state, 0, 3);
    lua_pushliteral(state, "?.lua;?/init.lua");
    lua_setfield(state, -2, "path");
    luaL_getsubtable(state, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_setfield(state, -2, "preload");
    luaL_getsubtable(state, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushvalue(state, -2);
    lua_setfield(state, -2, "package");
    lua_setfield(state, -2, "loaded");

    lua_pushvalue(state, -1);
    lua_setglobal(state, "package");
    lua_pushcclosure(state, require, 1);
    lua_setglobal(state, "require");
}
