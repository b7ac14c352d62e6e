/* The table `coir`, the binding's state, and the table that main.lua returns. */
#include "api/binding.h"

#include <string.h>

void coir_lua_push_kept_table(lua_State *state, int *reference)
{
    if (*reference == 0) {
        lua_newtable(state);
        *reference = luaL_ref(state, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(state, LUA_REGISTRYINDEX, *reference);
}

int coir_lua_keep(lua_State *state, int index)
{
    lua_pushvalue(state, index);
    int reference = luaL_ref(state, LUA_REGISTRYINDEX);
    coir_lua_retain(coir_lua_of(state));
    return reference;
}

void coir_lua_let_go(coir_lua *lua, int *reference)
{
    int held = *reference;
    if (held != 0) {
        *reference = 0;
        luaL_unref(lua->api->spare, LUA_REGISTRYINDEX, held);
        coir_lua_release(lua);
    }
}

/* ---- The tables of functions ---- */

/* The upvalue is the table's name. */
static int index_functions(lua_State *state)
{
    luaL_checktype(state, 1, LUA_TTABLE);
    coir_lua_spelling spelling = {.given = coir_lua_key_text(state, 2)};
    coir_lua_spelling_try_keys(&spelling, state, 1);
    const char *suggestion = coir_lua_push_suggestion(state, &spelling);
    coir_lua_raise(state, NULL, "%s has no '%s'%s", lua_tostring(state, lua_upvalueindex(1)), spelling.given, suggestion);
}

static void push_function_table(lua_State *state, const char *name, size_t length)
{
    lua_newtable(state);
    lua_createtable(state, 0, 3);
    lua_pushlstring(state, name, length);
    lua_pushvalue(state, -1);
    lua_setfield(state, -3, "__metatable");
    lua_pushcclosure(state, index_functions, 1);
    lua_setfield(state, -2, "__index");
    lua_setmetatable(state, -2);
}

/* A title is "coir.NAME" or "coir.TABLE.NAME". Where both exist, calling the table calls the first. */
static void add_function(lua_State *state, int coir, int member)
{
    const char *title = coir_lua_members[member].title, *name = title + strlen("coir.");
    size_t length = strcspn(name, ".");
    lua_pushlstring(state, name, length);
    lua_pushvalue(state, -1);
    bool has_table = lua_rawget(state, coir) == LUA_TTABLE;
    if (name[length] == '.') {
        if (!has_table) {
            lua_pushvalue(state, -2);
            push_function_table(state, title, (size_t)(name - title) + length);
            lua_copy(state, -1, -3);
            lua_rawset(state, coir);
        }
        coir_lua_push_function(state, member);
        lua_setfield(state, -2, name + length + 1);
    } else if (has_table) {
        lua_getmetatable(state, -1);
        coir_lua_push_table_call(state, member);
        lua_setfield(state, -2, "__call");
    } else {
        lua_pop(state, 1);
        coir_lua_push_function(state, member);
        lua_rawset(state, coir);
    }
    lua_settop(state, coir);
}

static void *keep_zeros(lua_State *state, size_t size)
{
    void *memory = memset(lua_newuserdatauv(state, size, 0), 0, size);
    luaL_ref(state, LUA_REGISTRYINDEX);
    return memory;
}

int coir_lua_open_api(lua_State *state)
{
    coir_lua_api *api = coir_lua_of(state)->api = keep_zeros(state, sizeof *api);
    api->references = keep_zeros(state, sizeof *api->references);
    api->spare = lua_newthread(state);
    luaL_ref(state, LUA_REGISTRYINDEX);

    coir_lua_open_vec2(state);
    push_function_table(state, "coir", strlen("coir"));
    for (int i = 0; i < COIR_LUA_MEMBER_COUNT; i++) {
        if (coir_lua_members[i].form == COIR_LUA_FUNCTION) {
            add_function(state, lua_gettop(state), i);
        }
    }
    for (const coir_lua_word *constant = coir_lua_constants; constant->name; constant++) {
        lua_pushinteger(state, constant->value);
        lua_setfield(state, -2, constant->name);
    }
    return 1;
}

/* ---- main.lua's table ---- */

void coir_lua_read_app_desc(lua_State *state, int index, coir_app_desc *desc)
{
    const coir_lua_record *record = &coir_lua_records[COIR_LUA_RECORD_APP_DESC];
    index = lua_absindex(state, index);
    if (!lua_istable(state, index)) {
        coir_lua_raise_type(state, NULL, index, "table");
    }

    coir_lua_reader reader;
    coir_lua_reader_begin(&reader, state);
    for (lua_pushnil(state); lua_next(state, index); lua_pop(state, 1)) {
        coir_lua_spelling spelling = {.given = lua_type(state, -2) == LUA_TSTRING ? lua_tostring(state, -2) : ""};
        coir_lua_spelling_try(&spelling, "start");
        coir_lua_spelling_try(&spelling, "cleanup");
        if (!spelling.best || coir_lua_find_field(record, spelling.given)) {
            coir_lua_read_field(&reader, record, NULL, desc);
        } else if (strcmp(spelling.best, spelling.given) != 0) {
            coir_lua_raise(state, NULL, "coir.AppDesc has no '%s'%s", spelling.given,
                           coir_lua_push_suggestion(state, &spelling));
        }
    }

    /* A title that was a number is not among the table's strings. */
    lua_pop(state, 1);
    luaL_ref(state, LUA_REGISTRYINDEX);
}
