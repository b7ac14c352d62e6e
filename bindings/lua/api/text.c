/* Calls that fill a buffer with text in C, and the list of languages. */
#include "api/binding.h"

#include <string.h>

int coir_lua_markup_escape(lua_State *state)
{
    const char *text = coir_lua_check_text(state, 1, COIR_LUA_NAMED("text"));
    size_t size = 2 * strlen(text) + 1;
    char *buffer = lua_newuserdatauv(state, size, 0);
    coir_lua_require(state, coir_markup_escape(buffer, size, text));
    lua_pushstring(state, buffer);
    return 1;
}

enum {
    NUMBER_SIZE = 32,      /* of a number as text */
    PLACEHOLDER_ROOM = 24, /* the same on every platform */
    MAX_TEXT = 1 << 28,
};

/* Room for the result: each placeholder of the pattern may get the longest value. */
static size_t format_size(lua_State *state, const char *pattern, size_t longest)
{
    uint64_t size = 1;
    for (const char *at = pattern; *at != '\0'; at++) {
        size += *at == '{' ? longest : 1;
    }
    if (size > MAX_TEXT) {
        coir_lua_raise(state, NULL, "the text is too long");
    }
    return (size_t)size;
}

int coir_lua_text_format(lua_State *state)
{
    const char *pattern = coir_lua_check_text(state, 1, COIR_LUA_NAMED("pattern"));
    if (!lua_istable(state, 2)) {
        coir_lua_raise_type(state, COIR_LUA_NAMED("values"), 2, "table");
    }

    /* The names and values are copied to the stack, where nothing else can change them. */
    int count = 0;
    lua_settop(state, 2);
    for (lua_pushnil(state); lua_next(state, 2); lua_pushvalue(state, -2)) {
        luaL_checkstack(state, LUA_MINSTACK, "too many values");
        count++;
    }

    _Static_assert(sizeof(coir_placeholder) <= PLACEHOLDER_ROOM, "a placeholder has outgrown its room");
    coir_placeholder *placeholders = lua_newuserdatauv(state, (size_t)count * PLACEHOLDER_ROOM, 0);
    size_t longest = NUMBER_SIZE;
    for (int i = 0, index = 3; i < count; i++, index += 2) {
        coir_placeholder *one = &placeholders[i];
        *one = (coir_placeholder){.name = coir_lua_check_text(state, index, COIR_LUA_NAMED("a name"))};
        if (lua_type(state, index + 1) == LUA_TNUMBER && !lua_isinteger(state, index + 1)) {
            one->number = lua_tonumber(state, index + 1);
        } else {
            one->text = coir_lua_check_text(state, index + 1, COIR_LUA_NAMED(one->name));
            longest = strlen(one->text) > longest ? strlen(one->text) : longest;
        }
    }

    size_t size = format_size(state, pattern, longest);
    char *buffer = lua_newuserdatauv(state, size, 0);
    coir_lua_require(state, coir_text_format(buffer, size, pattern, placeholders, count));
    lua_pushstring(state, buffer);
    return 1;
}

int coir_lua_director_languages(lua_State *state)
{
    coir_director *director = coir_lua_check_director(state, 1, NULL);
    int count = coir_language_count(director);
    lua_createtable(state, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushstring(state, coir_language_code(director, i));
        lua_rawseti(state, -2, i + 1);
    }
    return 1;
}
