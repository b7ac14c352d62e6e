/* Enums are strings, and flags are sets of them. */
#include "api/binding.h"

#include <string.h>

enum {
    MOST_LISTED = 8 /* an error lists the names of an enum that has no more */
};

static void push_names(lua_State *state, int type)
{
    int *reference = &coir_lua_api_of(state)->references->enums[type];
    if (*reference == 0) {
        coir_lua_range words = coir_lua_enums[type].words;
        lua_createtable(state, 0, words.count);
        for (const coir_lua_word *word = &coir_lua_words[words.first]; words.count-- > 0; word++) {
            lua_pushinteger(state, word->value);
            lua_setfield(state, -2, word->name);
        }
        *reference = luaL_ref(state, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(state, LUA_REGISTRYINDEX, *reference);
}

static _Noreturn void raise_unknown(lua_State *state, int index, const coir_lua_enum *type, const coir_lua_place *place)
{
    const coir_lua_word *words = &coir_lua_words[type->words.first];
    coir_lua_spelling spelling = {.given = lua_tostring(state, index)};
    for (int i = 0; i < type->words.count; i++) {
        coir_lua_spelling_try(&spelling, words[i].name);
    }
    coir_lua_push_suggestion(state, &spelling);
    for (int i = 0; !spelling.best && type->words.count <= MOST_LISTED && i < type->words.count; i++) {
        lua_pushfstring(state, "%s '%s'", i == 0 ? "; it has" : i + 1 < type->words.count ? "," : " and", words[i].name);
        lua_concat(state, 2);
    }
    coir_lua_raise(state, place, "coir.%s has no '%s'%s", type->name, spelling.given, lua_tostring(state, -1));
}

int coir_lua_check_enum(lua_State *state, int index, int type, const coir_lua_place *place)
{
    index = lua_absindex(state, index);
    if (coir_lua_enums[type].open && lua_type(state, index) == LUA_TNUMBER) {
        return (int)coir_lua_check_integer(state, index, 0, UINT16_MAX, place);
    }
    if (lua_type(state, index) != LUA_TSTRING) {
        coir_lua_raise_type(state, place, index, "string");
    }
    luaL_checkstack(state, 4, NULL);
    push_names(state, type);
    lua_pushvalue(state, index);
    if (lua_rawget(state, -2) == LUA_TNIL) {
        raise_unknown(state, index, &coir_lua_enums[type], place);
    }
    int value = (int)lua_tointeger(state, -1);
    lua_pop(state, 2);
    return value;
}

uint32_t coir_lua_check_flags(lua_State *state, int index, int type, const coir_lua_place *place)
{
    if (!lua_istable(state, index)) {
        return (uint32_t)coir_lua_check_enum(state, index, type, place);
    }
    uint32_t bits = 0;
    index = lua_absindex(state, index);
    for (lua_pushnil(state); lua_next(state, index); lua_pop(state, 1)) {
        bool is_list = lua_isinteger(state, -2);
        uint32_t bit = (uint32_t)coir_lua_check_enum(state, is_list ? -1 : -2, type, place);
        bits |= lua_toboolean(state, -1) ? bit : 0;
    }
    return bits;
}

void coir_lua_push_enum(lua_State *state, int type, int value)
{
    coir_lua_range words = coir_lua_enums[type].words;
    for (const coir_lua_word *word = &coir_lua_words[words.first]; words.count-- > 0; word++) {
        if (word->value == value) {
            lua_pushstring(state, word->name);
            return;
        }
    }
    lua_pushinteger(state, value);
}

void coir_lua_push_flags(lua_State *state, int type, uint32_t bits)
{
    coir_lua_range words = coir_lua_enums[type].words;
    lua_createtable(state, 0, words.count);
    for (const coir_lua_word *word = &coir_lua_words[words.first]; words.count-- > 0; word++) {
        lua_pushboolean(state, (bits & (uint32_t)word->value) == (uint32_t)word->value);
        lua_setfield(state, -2, word->name);
    }
}
