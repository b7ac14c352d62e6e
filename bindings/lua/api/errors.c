/* The binding's error messages, and its suggestions for misspelt names. */
#include "api/binding.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = 63
};

/* Returns whether it has added anything. The names of a call's own desc and of a property's value would say nothing. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the API's structs */
static bool add_place(luaL_Buffer *buffer, const coir_lua_place *place, bool skips_first)
{
    if (!place || (!place->outer && (skips_first || strcmp(place->name, "desc") == 0))) {
        return false;
    }
    bool follows = add_place(buffer, place->outer, skips_first);
    if (place->name) {
        lua_pushfstring(buffer->L, "%s%s", follows ? "." : "", place->name);
    } else {
        lua_pushfstring(buffer->L, "[%I]", (LUAI_UACINT)place->item);
    }
    luaL_addvalue(buffer);
    return true;
}

void coir_lua_raise(lua_State *state, const coir_lua_place *place, const char *format, ...)
{
    luaL_checkstack(state, 8, NULL);
    va_list arguments;
    va_start(arguments, format);
    const char *message = lua_pushvfstring(state, format, arguments);
    va_end(arguments);

    const coir_lua_member *member = coir_lua_running_member(state);
    luaL_where(state, 1);
    luaL_Buffer buffer;
    luaL_buffinit(state, &buffer);
    if (member) {
        luaL_addstring(&buffer, member->title);
        luaL_addstring(&buffer, ": ");
    }
    if (add_place(&buffer, place, member && member->form == COIR_LUA_SETTER)) {
        luaL_addstring(&buffer, ": ");
    }
    luaL_addstring(&buffer, message);
    luaL_pushresult(&buffer);
    lua_concat(state, 2);
    lua_error(state);
    abort(); /* lua_error does not return */
}

void coir_lua_raise_type(lua_State *state, const coir_lua_place *place, int index, const char *expected)
{
    luaL_checkstack(state, 2, NULL);
    const char *given = lua_isnone(state, index) ? "nil" : luaL_typename(state, index);
    if (!lua_isnone(state, index) && luaL_getmetafield(state, index, "__name") == LUA_TSTRING) {
        given = lua_tostring(state, -1);
    }

    lua_Debug call;
    const coir_lua_member *member = coir_lua_running_member(state);
    bool has_colon = index == 1 && member && member->form == COIR_LUA_FUNCTION && lua_getstack(state, 0, &call) &&
                     lua_getinfo(state, "n", &call) && strcmp(call.namewhat, "method") == 0;
    coir_lua_raise(state, place, "expected %s, got %s%s", expected, given,
                   has_colon ? "; call it with a dot, not a colon" : "");
}

const char *coir_lua_push_failure(lua_State *state)
{
    luaL_checkstack(state, 8, NULL);
    coir_lua_push_engine_error(state);

    /* The message begins with the name of the C call, which the script did not write. */
    const char *message = lua_tostring(state, -1);
    const char *cause = strncmp(message, "coir_", 5) == 0 ? strstr(message, ": ") : NULL;
    const char *pushed = lua_pushstring(state, cause ? cause + 2 : message[0] != '\0' ? message : "it failed");
    lua_remove(state, -2);
    coir_error_clear();
    return pushed;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the API's structs */
static bool has_index(coir_lua_range slots)
{
    for (const coir_lua_slot *slot = &coir_lua_slots[slots.first]; slots.count-- > 0; slot++) {
        bool is_struct = slot->type == COIR_LUA_STRUCT;
        if ((slot->flags & COIR_LUA_INDEX) || (is_struct && has_index(coir_lua_records[slot->detail].slots))) {
            return true;
        }
    }
    return false;
}

void coir_lua_raise_failure(lua_State *state)
{
    bool is_argument = coir_error_code() == COIR_ERROR_ARGUMENT;
    coir_app_drop_error();
    const char *cause = coir_lua_push_failure(state);
    const coir_lua_member *member = coir_lua_running_member(state);
    bool shifted = is_argument && member && has_index(member->slots) && strpbrk(cause, "0123456789");
    coir_lua_raise(state, NULL, "%s%s", cause, shifted ? " (this message counts from 0, and Lua from 1)" : "");
}

/* ---- Spelling ---- */

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The insertions, deletions, changes and swaps of neighbours that turn one into the other. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + ((a[i - 1] | 32) != (b[j - 1] | 32)));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = least(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void coir_lua_spelling_try(coir_lua_spelling *spelling, const char *name)
{
    const char *given = spelling->given;
    size_t given_length = strlen(given), length = strlen(name);
    if (given_length > LONGEST_NAME || length > LONGEST_NAME) {
        return;
    }

    /* Someone who knows the C calls, or another engine, will try set_position for a property. */
    bool is_accessor = (strncmp(given, "set_", 4) == 0 || strncmp(given, "get_", 4) == 0) && strcmp(given + 4, name) == 0;
    bool lacks_set = strncmp(name, "set_", 4) == 0 && strcmp(name + 4, given) == 0;
    size_t distance = is_accessor || lacks_set ? 0 : edit_distance(given, given_length, name, length);
    if (distance <= (given_length + 1) / 3 && (!spelling->best || distance < spelling->distance)) {
        spelling->best = name;
        spelling->distance = distance;
    }
}

void coir_lua_spelling_try_keys(coir_lua_spelling *spelling, lua_State *state, int table)
{
    table = lua_absindex(state, table);
    luaL_checkstack(state, 4, NULL);
    lua_pushnil(state); /* keeps the best name */
    for (lua_pushnil(state); lua_next(state, table); lua_pop(state, 1)) {
        const char *name = lua_type(state, -2) == LUA_TSTRING ? lua_tostring(state, -2) : "";
        if (name[0] != '\0') {
            coir_lua_spelling_try(spelling, name);
        }
        if (spelling->best == name) {
            lua_copy(state, -2, -3);
        }
    }
}

void coir_lua_spelling_try_fields(coir_lua_spelling *spelling, const coir_lua_record *record)
{
    for (int i = 0; i < record->slots.count; i++) {
        const coir_lua_slot *slot = &coir_lua_slots[record->slots.first + i];
        if (slot->type != COIR_LUA_USER && slot->type != COIR_LUA_CLEANUP) {
            coir_lua_spelling_try(spelling, slot->name);
        }
    }
}

const char *coir_lua_push_suggestion(lua_State *state, const coir_lua_spelling *spelling)
{
    luaL_checkstack(state, 2, NULL);
    return spelling->best ? lua_pushfstring(state, "; did you mean '%s'?", spelling->best) : lua_pushliteral(state, "");
}

const char *coir_lua_key_text(lua_State *state, int index)
{
    luaL_checkstack(state, 1, NULL);
    if (!lua_isstring(state, index)) {
        return luaL_typename(state, index);
    }
    lua_pushvalue(state, index);
    return lua_tostring(state, -1);
}
