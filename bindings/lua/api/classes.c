/* The metatables of objects: their methods and properties, and a node's own fields. */
#include "api/binding.h"

#include <stdio.h>
#include <string.h>

/* A property is an integer in the table of members. It has one more than the index of its getter, and of its setter above that. */
enum {
    SETTER_SHIFT = 16,
    MEMBER_MASK = (1 << SETTER_SHIFT) - 1,
    MOST_BASES = 16, /* of a script's class, that are searched for a suggestion */
};

static const char *name_of(const coir_lua_member *member)
{
    return member->title + strcspn(member->title, ".:") + 1;
}

static int call(lua_State *state, lua_Integer index)
{
    const coir_lua_member *member = &coir_lua_members[index];
    return member->slots.count == 0 ? ((lua_CFunction)member->fn)(state) : coir_lua_call_member(state, member);
}

static int call_generated(lua_State *state)
{
    return call(state, lua_tointeger(state, lua_upvalueindex(1)));
}

void coir_lua_push_function(lua_State *state, int member)
{
    lua_pushinteger(state, member);
    bool by_hand = coir_lua_members[member].slots.count == 0;
    lua_pushcclosure(state, by_hand ? (lua_CFunction)coir_lua_members[member].fn : call_generated, 1);
}

static int call_table(lua_State *state)
{
    lua_remove(state, 1);
    return call_generated(state);
}

void coir_lua_push_table_call(lua_State *state, int member)
{
    lua_pushinteger(state, member);
    lua_pushcclosure(state, call_table, 1);
}

/* NOLINTNEXTLINE(misc-no-recursion): a class has two bases at most */
void coir_lua_push_members(lua_State *state, int type)
{
    int base = coir_lua_classes[type].base;
    luaL_checkstack(state, 10, NULL);
    lua_newtable(state);
    if (base != COIR_LUA_CLASS_COUNT) {
        coir_lua_push_metatable(state, base);
        lua_getfield(state, -1, "members");
        for (lua_pushnil(state); lua_next(state, -2);) {
            lua_pushvalue(state, -2);
            lua_insert(state, -2);
            lua_rawset(state, -6);
        }
        lua_pop(state, 2);
    }

    for (int i = 0; i < COIR_LUA_MEMBER_COUNT; i++) {
        const coir_lua_member *member = &coir_lua_members[i];
        if (member->owner != type) {
            continue;
        }
        if (member->form == COIR_LUA_METHOD) {
            coir_lua_push_function(state, i);
        } else {
            lua_getfield(state, -1, name_of(member));
            lua_Integer other = lua_tointeger(state, -1);
            lua_pop(state, 1);
            lua_pushinteger(state, other | (lua_Integer)(i + 1) << (member->form == COIR_LUA_SETTER ? SETTER_SHIFT : 0));
        }
        lua_setfield(state, -2, name_of(member));
    }

    for (int i = 0; type == COIR_LUA_CLASS_NODE && i < COIR_LUA_FAST_PROPERTIES; i++) {
        lua_getfield(state, -1, coir_lua_fast_names[i]);
        lua_pushinteger(state, lua_tointeger(state, -1) | (lua_Integer)(i + 1) << COIR_LUA_FAST_SHIFT);
        lua_setfield(state, -3, coir_lua_fast_names[i]);
        lua_pop(state, 1);
    }
}

/* ---- Reading and writing a name. The table of members is the upvalue. ---- */

/* Tries the class on top of the stack, and those that it inherits from by `__index`. */
static void try_classes(coir_lua_spelling *spelling, lua_State *state)
{
    for (int i = 0; i < MOST_BASES; i++) {
        int class = lua_gettop(state);
        coir_lua_spelling_try_keys(spelling, state, class);
        if (luaL_getmetafield(state, class, "__index") != LUA_TTABLE) {
            return;
        }
    }
}

static _Noreturn void raise_unknown(lua_State *state, bool has_fields)
{
    const char *type = coir_lua_classes[((const coir_lua_object *)lua_touserdata(state, 1))->type].name;
    coir_lua_spelling spelling = {.given = coir_lua_key_text(state, 2)};
    coir_lua_spelling_try_keys(&spelling, state, lua_upvalueindex(1));
    if (has_fields && lua_getiuservalue(state, 1, 1) == LUA_TTABLE) {
        int fields = lua_gettop(state);
        coir_lua_spelling_try_keys(&spelling, state, fields);
        if (lua_rawgeti(state, fields, COIR_LUA_EXTENDS_KEY) == LUA_TTABLE) {
            try_classes(&spelling, state);
        }
    }
    for (const coir_lua_member *member = coir_lua_members; member < coir_lua_members + COIR_LUA_MEMBER_COUNT; member++) {
        const coir_lua_class *owner = member->form == COIR_LUA_FUNCTION ? NULL : &coir_lua_classes[member->owner];
        if (has_fields && owner && owner->handle == COIR_LUA_CLASS_NODE && strcmp(name_of(member), spelling.given) == 0) {
            coir_lua_raise(state, NULL, "coir.%s has no '%s'; there is %s", type, spelling.given, member->title);
        }
    }
    coir_lua_raise(state, NULL, "coir.%s has no '%s'%s", type, spelling.given, coir_lua_push_suggestion(state, &spelling));
}

static int index_any(lua_State *state, bool has_fields)
{
    lua_pushvalue(state, 2);
    int found = lua_rawget(state, lua_upvalueindex(1));
    if (found == LUA_TNUMBER) {
        lua_Integer getter = lua_tointeger(state, -1) & MEMBER_MASK;
        if (getter == 0) {
            coir_lua_raise(state, NULL, "it can be set, but not read");
        }
        return call(state, getter - 1);
    }
    if (found == LUA_TFUNCTION) {
        return 1;
    }
    if (!has_fields || !coir_lua_push_own_field(state)) {
        raise_unknown(state, has_fields);
    }
    return 1;
}

/* A field that was set to nil holds its own table, so that reading it is not an error. */
bool coir_lua_push_own_field(lua_State *state)
{
    if (lua_type(state, 2) != LUA_TSTRING || lua_getiuservalue(state, 1, 1) != LUA_TTABLE) {
        return false;
    }
    lua_pushvalue(state, 2);
    int found = lua_rawget(state, -2);
    if (found == LUA_TTABLE && lua_rawequal(state, -1, -2)) {
        lua_pushnil(state);
    } else if (found == LUA_TNIL && lua_rawgeti(state, -2, COIR_LUA_EXTENDS_KEY) == LUA_TTABLE) {
        lua_pushvalue(state, 2);
        found = lua_gettable(state, -2);
    }
    return found != LUA_TNIL;
}

/* `ship.postion = ...` makes a field, and would silently do nothing. Each name is checked once for each class. Short names,
 * plurals and other first letters are left alone, since `state`, `colors` and `weight` are no mistakes. */
static void warn_of_misspelling(lua_State *state)
{
    size_t length = 0;
    const char *given = lua_tolstring(state, 2, &length);
    uint32_t hash = (uint32_t)((const coir_lua_object *)lua_touserdata(state, 1))->type;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (uint8_t)given[i]) * 16777619U;
    }
    coir_lua_api *api = coir_lua_api_of(state);
    uint8_t *byte = &api->checked_fields[(hash >> 8) % sizeof api->checked_fields], bit = (uint8_t)(1U << (hash >> 29));
    if (length < 5 || (*byte & bit)) {
        return;
    }
    *byte |= bit;

    int top = lua_gettop(state);
    coir_lua_spelling spelling = {.given = given};
    coir_lua_spelling_try_keys(&spelling, state, lua_upvalueindex(1));
    const char *name = spelling.best;
    if (name && spelling.distance <= 1 && name[0] == given[0] && strncmp(given, name, strlen(name)) != 0 &&
        lua_rawget(state, lua_upvalueindex(1)) == LUA_TNUMBER &&
        ((lua_tointeger(state, -1) >> SETTER_SHIFT) & MEMBER_MASK)) {
        char message[200];
        (void)snprintf(message, sizeof message, "'%s' is now a field of your own; did you mean '%s'?", given, name);
        coir_lua_warn(state, message);
    }
    lua_settop(state, top);
}

static int assign_any(lua_State *state, bool has_fields)
{
    lua_pushvalue(state, 2);
    int found = lua_rawget(state, lua_upvalueindex(1));
    if (found == LUA_TNUMBER) {
        lua_Integer setter = (lua_tointeger(state, -1) >> SETTER_SHIFT) & MEMBER_MASK;
        if (setter == 0) {
            coir_lua_raise(state, NULL, "it is read-only");
        }
        return call(state, setter - 1);
    }
    if (found == LUA_TFUNCTION) {
        coir_lua_raise(state, NULL, "'%s' is a method, and cannot be assigned", lua_tostring(state, 2));
    }
    if (!has_fields) {
        raise_unknown(state, false);
    }
    if (lua_type(state, 2) != LUA_TSTRING) {
        coir_lua_raise_type(state, COIR_LUA_NAMED("the name of a node's field"), 2, "string");
    }
    warn_of_misspelling(state);
    coir_lua_push_fields(state, 1);
    lua_pushvalue(state, 2);
    lua_pushvalue(state, lua_isnil(state, 3) ? -2 : 3);
    lua_rawset(state, -3);
    return 0;
}

static int index_object(lua_State *state)
{
    return index_any(state, false);
}

static int index_node(lua_State *state)
{
    return index_any(state, true);
}

static int assign_object(lua_State *state)
{
    return assign_any(state, false);
}

static int assign_node(lua_State *state)
{
    return assign_any(state, true);
}

const coir_lua_member *coir_lua_running_member(lua_State *state)
{
    lua_Debug running;
    luaL_checkstack(state, 2, NULL);
    if (!lua_getstack(state, 0, &running) || !lua_getinfo(state, "f", &running)) {
        return NULL;
    }
    lua_CFunction fn = lua_tocfunction(state, -1);
    lua_pop(state, 1);

    bool assigns = fn == assign_object || fn == assign_node;
    if (assigns || fn == index_object || fn == index_node) {
        lua_pushvalue(state, 2);
        lua_rawget(state, lua_upvalueindex(1));
        lua_Integer property = lua_tointeger(state, -1), getter = property & MEMBER_MASK,
                    setter = (property >> SETTER_SHIFT) & MEMBER_MASK;
        lua_pop(state, 1);
        return property == 0 ? NULL : &coir_lua_members[((assigns && setter != 0) || getter == 0 ? setter : getter) - 1];
    }
    lua_Integer index = fn && lua_isinteger(state, lua_upvalueindex(1)) ? lua_tointeger(state, lua_upvalueindex(1)) : -1;
    bool is_member = index >= 0 && index < COIR_LUA_MEMBER_COUNT &&
                     (fn == call_generated || fn == call_table || (coir_lua_any_fn *)fn == coir_lua_members[index].fn);
    return is_member ? &coir_lua_members[index] : NULL;
}

void coir_lua_seal_metatable(lua_State *state, const char *name)
{
    lua_pushfstring(state, "coir.%s", name);
    lua_pushvalue(state, -1);
    lua_setfield(state, -3, "__name");
    lua_setfield(state, -2, "__metatable");
}

/* NOLINTNEXTLINE(misc-no-recursion): a class has two bases at most */
void coir_lua_push_metatable(lua_State *state, int type)
{
    int *reference = &coir_lua_api_of(state)->references->classes[type];
    if (*reference == 0) {
        bool is_node = type == COIR_LUA_CLASS_NODE || coir_lua_classes[type].kind[0] != '\0';
        luaL_checkstack(state, 6, NULL);
        lua_createtable(state, 0, 5);
        coir_lua_push_members(state, type);
        lua_pushvalue(state, -1);
        coir_lua_fast_push_handler(state, is_node ? index_node : index_object, coir_lua_fast_properties);
        lua_setfield(state, -3, "__index");
        lua_pushvalue(state, -1);
        coir_lua_fast_push_handler(state, is_node ? assign_node : assign_object, coir_lua_fast_properties);
        lua_setfield(state, -3, "__newindex");
        lua_setfield(state, -2, "members");
        coir_lua_seal_metatable(state, coir_lua_classes[type].name);
        *reference = luaL_ref(state, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(state, LUA_REGISTRYINDEX, *reference);
}
