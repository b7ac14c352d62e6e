/* Converts the engine's values to Lua. A struct becomes a table of its own, in which reading a misspelt field is an error. */
#include "api/binding.h"

#include <string.h>

#define LOAD(type, from) (*(type *)memcpy(&(type){0}, from, sizeof(type)))

const coir_lua_slot *coir_lua_find_field(const coir_lua_record *record, const char *name)
{
    const coir_lua_slot *slots = &coir_lua_slots[record->slots.first];
    for (const coir_lua_slot *slot = slots; slot < slots + record->slots.count; slot++) {
        if (slot->name[0] == name[0] && strcmp(slot->name, name) == 0) {
            return slot->type == COIR_LUA_USER || slot->type == COIR_LUA_CLEANUP ? NULL : slot;
        }
    }
    return NULL;
}

/* ---- Structs ---- */

/* The upvalues are the methods and the record. */
static int index_struct(lua_State *state)
{
    const coir_lua_record *record = &coir_lua_records[lua_tointeger(state, lua_upvalueindex(2))];
    lua_pushvalue(state, 2);
    if (lua_rawget(state, lua_upvalueindex(1)) != LUA_TNIL || lua_type(state, 2) != LUA_TSTRING ||
        coir_lua_find_field(record, lua_tostring(state, 2))) {
        return 1;
    }
    coir_lua_spelling spelling = {.given = lua_tostring(state, 2)};
    coir_lua_spelling_try_fields(&spelling, record);
    coir_lua_spelling_try_keys(&spelling, state, lua_upvalueindex(1));
    coir_lua_raise(state, NULL, "coir.%s has no '%s'%s", record->name, spelling.given,
                   coir_lua_push_suggestion(state, &spelling));
}

/* NOLINTBEGIN(misc-no-recursion): as deep as the API's structs, or a map's classes */
void coir_lua_set_fields(lua_State *state, const coir_lua_record *record, const void *from)
{
    const coir_lua_slot *slots = &coir_lua_slots[record->slots.first];
    for (const coir_lua_slot *slot = slots; slot < slots + record->slots.count; slot++) {
        coir_lua_push(state, slot, from);
        lua_setfield(state, -2, slot->name);
    }
}

static void push_struct(lua_State *state, int type, const void *from)
{
    const coir_lua_record *record = &coir_lua_records[type];
    if (record->is_value) {
        coir_lua_push_value(state, type, from);
        return;
    }

    luaL_checkstack(state, LUA_MINSTACK, NULL);
    int *metatable = &coir_lua_api_of(state)->references->records[type];
    if (*metatable == 0) {
        lua_createtable(state, 0, 3);
        if (record->owner != COIR_LUA_CLASS_COUNT) {
            coir_lua_push_members(state, record->owner);
        } else {
            lua_newtable(state);
        }
        lua_pushinteger(state, type);
        lua_pushcclosure(state, index_struct, 2);
        lua_setfield(state, -2, "__index");
        coir_lua_seal_metatable(state, record->name);
        *metatable = luaL_ref(state, LUA_REGISTRYINDEX);
    }
    lua_createtable(state, 0, record->slots.count);
    coir_lua_set_fields(state, record, from);
    lua_rawgeti(state, LUA_REGISTRYINDEX, *metatable);
    lua_setmetatable(state, -2);
}

/* ---- A map's properties ---- */

static void push_properties(lua_State *state, coir_properties properties, bool is_list);

static void push_property(lua_State *state, const coir_property *property)
{
    lua_Integer whole = 0;
    switch (property->kind) {
    case COIR_PROPERTY_STRING:
    case COIR_PROPERTY_FILE:
        lua_pushstring(state, property->text);
        break;
    case COIR_PROPERTY_BOOL:
        lua_pushboolean(state, property->number != 0);
        break;
    case COIR_PROPERTY_COLOR:
        coir_lua_push_value(state, COIR_LUA_RECORD_COLOR, &property->color);
        break;
    case COIR_PROPERTY_CLASS:
    case COIR_PROPERTY_LIST:
        push_properties(state, property->members, property->kind == COIR_PROPERTY_LIST);
        break;
    default:
        if (property->kind != COIR_PROPERTY_FLOAT && lua_numbertointeger(property->number, &whole)) {
            lua_pushinteger(state, whole);
        } else {
            lua_pushnumber(state, property->number);
        }
    }
}

static void push_properties(lua_State *state, coir_properties properties, bool is_list)
{
    luaL_checkstack(state, LUA_MINSTACK, NULL);
    lua_createtable(state, is_list ? properties.count : 0, is_list ? 0 : properties.count);
    for (int i = 0; i < properties.count; i++) {
        if (is_list) {
            push_property(state, &properties.items[i]);
            lua_rawseti(state, -2, i + 1);
        } else {
            coir_property property = coir_properties_find(properties, properties.items[i].name);
            push_property(state, &property);
            lua_setfield(state, -2, properties.items[i].name);
        }
    }
}

/* ---- Slots ---- */

static void push_object(lua_State *state, int handle, const void *from)
{
    if (handle == COIR_LUA_CLASS_DIRECTOR) {
        coir_lua_push_director(state);
    } else if (handle == COIR_LUA_CLASS_SCHEDULER) {
        coir_lua_push_scheduler(state, LOAD(coir_scheduler *, from));
    } else if (handle == COIR_LUA_CLASS_RANDOM) {
        coir_lua_push_director_random(state);
    } else {
        coir_lua_push_handle(state, handle, LOAD(uint64_t, from));
    }
}

static void push_names(lua_State *state, const coir_name_list *list)
{
    lua_createtable(state, list->count, 0);
    for (int i = 0; i < list->count; i++) {
        lua_pushstring(state, list->names[i]);
        lua_rawseti(state, -2, i + 1);
    }
}

static void push_one(lua_State *state, const coir_lua_slot *slot, const void *from)
{
    lua_Integer first = (slot->flags & COIR_LUA_INDEX) ? 1 : 0;
    switch (slot->type) {
    case COIR_LUA_BOOL:
        lua_pushboolean(state, LOAD(bool, from));
        break;
    case COIR_LUA_INT:
        if ((slot->flags & COIR_LUA_NONE) && LOAD(int, from) == -1) {
            lua_pushnil(state);
        } else {
            lua_pushinteger(state, LOAD(int, from) + first);
        }
        break;
    case COIR_LUA_INT64:
        lua_pushinteger(state, LOAD(int64_t, from));
        break;
    case COIR_LUA_UINT32:
        lua_pushinteger(state, LOAD(uint32_t, from));
        break;
    case COIR_LUA_UINT16:
        lua_pushinteger(state, LOAD(uint16_t, from) + first);
        break;
    case COIR_LUA_UINT8:
        lua_pushinteger(state, LOAD(uint8_t, from));
        break;
    case COIR_LUA_FLOAT:
        lua_pushnumber(state, LOAD(float, from));
        break;
    case COIR_LUA_DOUBLE:
        lua_pushnumber(state, LOAD(double, from));
        break;
    case COIR_LUA_STRING:
        lua_pushstring(state, LOAD(const char *, from));
        break;
    case COIR_LUA_ENUM:
        coir_lua_push_enum(state, slot->detail, LOAD(int, from));
        break;
    case COIR_LUA_FLAGS:
        coir_lua_push_flags(state, slot->detail, LOAD(uint32_t, from));
        break;
    case COIR_LUA_OBJECT:
        push_object(state, slot->detail, from);
        break;
    case COIR_LUA_STRUCT:
        push_struct(state, slot->detail, from);
        break;
    case COIR_LUA_EVENT:
        coir_lua_push_event(state, from);
        break;
    case COIR_LUA_PROPERTIES:
        push_properties(state, *(const coir_properties *)from, false);
        break;
    case COIR_LUA_NAMES:
        push_names(state, from);
        break;
    default:
        lua_pushnil(state);
    }
}

void coir_lua_push(lua_State *state, const coir_lua_slot *slot, const void *base)
{
    const char *from = (const char *)base + slot->offset;
    if (slot->flags & (COIR_LUA_POINTER | COIR_LUA_LIST)) {
        from = LOAD(const char *, from);
    }
    if (slot->flags & (COIR_LUA_LIST | COIR_LUA_FIXED)) {
        int count = !from ? 0 : (slot->flags & COIR_LUA_FIXED) ? slot->count : LOAD(int, (const char *)base + slot->count);
        size_t size = coir_lua_slot_size(slot, false);
        lua_createtable(state, count, 0);
        for (int i = 0; i < count; i++) {
            push_one(state, slot, from + (size_t)i * size);
            lua_rawseti(state, -2, i + 1);
        }
    } else if (from) {
        push_one(state, slot, from);
    } else {
        lua_pushnil(state);
    }
}
/* NOLINTEND(misc-no-recursion) */
