/* Saved data, data files and plain files, where C's fallbacks and sizes become Lua's nil and strings. */
#include "api/binding.h"

#include <math.h>

/* ---- The store ---- */

typedef struct lookup {
    coir_store store;
    const char *key;
} lookup;

/* Returns false, with the fallback at the top, if the key is absent. */
static bool find_key(lua_State *state, lookup *found)
{
    found->store.id = coir_lua_check_self(state, COIR_LUA_CLASS_STORE)->id;
    found->key = coir_lua_check_text(state, 2, COIR_LUA_NAMED("key"));
    lua_settop(state, 3);
    coir_error_clear();
    bool has = coir_store_has(found->store, found->key);
    coir_lua_require(state, coir_error_code() == COIR_ERROR_NONE);
    return has;
}

static int return_checked(lua_State *state)
{
    coir_lua_require(state, coir_error_code() == COIR_ERROR_NONE);
    return 1;
}

int coir_lua_store_int(lua_State *state)
{
    lookup found;
    if (find_key(state, &found)) {
        lua_pushinteger(state, coir_store_int(found.store, found.key, 0));
    }
    return return_checked(state);
}

int coir_lua_store_number(lua_State *state)
{
    lookup found;
    if (find_key(state, &found)) {
        lua_pushnumber(state, coir_store_number(found.store, found.key, 0));
    }
    return return_checked(state);
}

int coir_lua_store_bool(lua_State *state)
{
    lookup found;
    if (find_key(state, &found)) {
        lua_pushboolean(state, coir_store_bool(found.store, found.key, false));
    }
    return return_checked(state);
}

int coir_lua_store_string(lua_State *state)
{
    lookup found;
    if (find_key(state, &found)) {
        lua_pushstring(state, coir_store_string(found.store, found.key, NULL));
    }
    return return_checked(state);
}

int coir_lua_store_bytes(lua_State *state)
{
    lookup found;
    if (find_key(state, &found)) {
        size_t size = 0;
        const char *bytes = coir_store_bytes(found.store, found.key, NULL, 0, &size);
        lua_pushlstring(state, bytes, size);
    }
    return return_checked(state);
}

int coir_lua_store_set_bytes(lua_State *state)
{
    coir_store store = {coir_lua_check_self(state, COIR_LUA_CLASS_STORE)->id};
    const char *key = coir_lua_check_text(state, 2, COIR_LUA_NAMED("key"));
    size_t size = 0;
    const char *bytes = coir_lua_check_bytes(state, 3, &size, COIR_LUA_NAMED("bytes"));
    coir_lua_require(state, coir_store_set_bytes(store, key, bytes, size));
    return 0;
}

/* ---- Data files ---- */

static void push_number(lua_State *state, coir_value value)
{
    /* A whole number is an integer. Only coir_value_int has every bit of a large one. */
    double number = coir_value_number(value, 0);
    if (floor(number) == number && fabs(number) < 0x1p63) {
        lua_pushinteger(state, coir_value_int(value, (int64_t)number));
    } else {
        lua_pushnumber(state, number);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the loader limits the depth */
static void push_tree(lua_State *state, coir_value value)
{
    coir_value_type type = coir_value_type_of(value);
    int count = coir_value_count(value);
    luaL_checkstack(state, 3, NULL);
    if (type == COIR_VALUE_ARRAY) {
        lua_createtable(state, count, 0);
        for (int i = 0; i < count; i++) {
            push_tree(state, coir_value_at(value, i));
            lua_rawseti(state, -2, i + 1);
        }
    } else if (type == COIR_VALUE_OBJECT) {
        lua_createtable(state, 0, count);
        for (int i = 0; i < count; i++) {
            push_tree(state, coir_value_at(value, i));
            lua_setfield(state, -2, coir_value_key(coir_value_at(value, i)));
        }
    } else if (type == COIR_VALUE_NUMBER) {
        push_number(state, value);
    } else if (type == COIR_VALUE_BOOL) {
        lua_pushboolean(state, coir_value_bool(value, false));
    } else {
        lua_pushstring(state, coir_value_string(value, NULL));
    }
}

int coir_lua_data_root(lua_State *state)
{
    coir_value root = coir_data_root((coir_data){coir_lua_check_self(state, COIR_LUA_CLASS_DATA)->id});
    coir_lua_require(state, root.id != 0);
    push_tree(state, root);
    return 1;
}

/* ---- Files ---- */

static const char *check_path(lua_State *state, int index)
{
    coir_lua_check_text(state, index, COIR_LUA_NAMED("path"));
    return coir_lua_check_path(state, index);
}

static int push_file(lua_State *state)
{
    const coir_file *file = lua_touserdata(state, 1);
    lua_pushlstring(state, (const char *)file->bytes, file->size);
    return 1;
}

int coir_lua_file_read(lua_State *state)
{
    coir_director *director = coir_lua_check_director(state, 1, NULL);
    const char *path = check_path(state, 2);

    /* A file may well be optional, so its absence is not logged. */
    if (!coir_file_exists(director, path)) {
        lua_pushnil(state);
        lua_pushfstring(state, "%s is not in the search paths", path);
        return 2;
    }
    coir_file file;
    if (!coir_file_read(director, path, &file)) {
        lua_pushnil(state);
        coir_lua_push_failure(state);
        return 2;
    }

    /* The file must be closed even if Lua runs out of memory. */
    lua_pushcfunction(state, push_file);
    lua_pushlightuserdata(state, &file);
    int status = lua_pcall(state, 1, 1, 0);
    coir_file_close(&file);
    return status == LUA_OK ? 1 : lua_error(state);
}

int coir_lua_director_add_file(lua_State *state)
{
    coir_director *director = coir_lua_check_director(state, 1, NULL);
    const char *path = check_path(state, 2);
    coir_file file = {.cleanup = coir_lua_closure_release};
    file.bytes = (const uint8_t *)coir_lua_check_bytes(state, 3, &file.size, COIR_LUA_NAMED("bytes"));
    file.user = coir_lua_new_closure(state);
    lua_pushvalue(state, 3);
    lua_setiuservalue(state, -2, COIR_LUA_KEPT_VALUE);
    coir_lua_closure_hold(state, -1);
    if (!coir_director_add_file(director, path, &file)) {
        coir_lua_closure_release(file.user);
        coir_lua_raise_failure(state);
    }
    return 0;
}

/* ---- A replay's check ---- */

int coir_lua_replay_add_state(lua_State *state)
{
    coir_director *director = coir_lua_check_director(state, 1, NULL);
    for (int i = 2; i <= lua_gettop(state); i++) {
        /* A number goes in as a double if it is not an integer, with one pattern of bits for every NaN. */
        double number = lua_type(state, i) == LUA_TNUMBER ? lua_tonumber(state, i) : 0;
        int64_t whole = lua_isinteger(state, i) ? lua_tointeger(state, i) : lua_toboolean(state, i);
        const void *bytes = &whole;
        size_t size = sizeof whole;
        if (lua_type(state, i) == LUA_TSTRING) {
            bytes = lua_tolstring(state, i, &size);
        } else if (lua_type(state, i) == LUA_TNUMBER && !lua_isinteger(state, i) && !isnan((float)number)) {
            bytes = &number;
        } else if (lua_type(state, i) != LUA_TNUMBER && !lua_isboolean(state, i)) {
            coir_lua_raise_type(state, NULL, i, "string, number or boolean");
        }
        coir_lua_require(state, coir_replay_add_state(director, bytes, size));
    }
    return 0;
}
