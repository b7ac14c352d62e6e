/* The values that stand for the engine's objects. */
#include "api/binding.h"

#include <string.h>

/* Its address marks a userdata as an object. */
static const char object_tag = 0;

coir_lua_object *coir_lua_new_object(lua_State *state, int type, size_t size, int user_values)
{
    coir_lua_object *object = lua_newuserdatauv(state, size, user_values);
    memset(object, 0, size);
    object->tag = &object_tag;
    object->lua = coir_lua_of(state);
    object->type = (uint8_t)type;
    coir_lua_push_metatable(state, type);
    lua_setmetatable(state, -2);
    return object;
}

coir_lua_object *coir_lua_to_object(lua_State *state, int index)
{
    coir_lua_object *object = lua_touserdata(state, index);
    return object && lua_rawlen(state, index) >= sizeof *object && object->tag == &object_tag ? object : NULL;
}

coir_lua_object *coir_lua_check_object(lua_State *state, int index, int handle, const coir_lua_place *place)
{
    coir_lua_object *object = coir_lua_to_object(state, index);
    if (!object || coir_lua_classes[object->type].handle != handle) {
        const coir_lua_member *member = coir_lua_running_member(state);
        if (index == 1 && member && member->form == COIR_LUA_METHOD) {
            coir_lua_raise(state, NULL, "it is a method of coir.%s; call it with a colon",
                           coir_lua_classes[member->owner].name);
        }
        index = lua_absindex(state, index);
        bool absent = lua_isnone(state, index);
        const char *expected = lua_pushfstring(state, "coir.%s", coir_lua_classes[handle].name);
        coir_lua_raise_type(state, place, absent ? lua_gettop(state) + 1 : index, expected);
    }
    if (lua_gc(state, LUA_GCISRUNNING) < 0) {
        coir_lua_raise(state, NULL,
                       "a __gc finalizer cannot call the engine; use node:on_destroy or a to-be-closed variable");
    }
    return object;
}

coir_lua_object *coir_lua_check_self(lua_State *state, int handle)
{
    return coir_lua_check_object(state, 1, handle, NULL);
}

coir_scope coir_lua_check_scope(lua_State *state, int index, const coir_lua_place *place)
{
    const coir_lua_object *object = coir_lua_to_object(state, index);
    if (!object || coir_lua_classes[object->type].handle != COIR_LUA_CLASS_NODE) {
        return (coir_scope){coir_lua_check_object(state, index, COIR_LUA_CLASS_SCOPE, place)->id};
    }
    coir_scope scope = coir_node_scope((coir_node){coir_lua_check_object(state, index, COIR_LUA_CLASS_NODE, place)->id});
    coir_lua_require(state, scope.id != 0);
    return scope;
}

coir_director *coir_lua_check_director(lua_State *state, int index, const coir_lua_place *place)
{
    coir_director *director = coir_lua_check_object(state, index, COIR_LUA_CLASS_DIRECTOR, place)->lua->director;
    if (!director) {
        coir_lua_raise(state, NULL, "the director has been destroyed");
    }
    return director;
}

void coir_lua_push_director(lua_State *state)
{
    int *reference = &coir_lua_api_of(state)->references->director;
    luaL_checkstack(state, LUA_MINSTACK, NULL);
    if (*reference == 0) {
        coir_lua_new_object(state, COIR_LUA_CLASS_DIRECTOR, sizeof(coir_lua_object), 0);
        *reference = luaL_ref(state, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(state, LUA_REGISTRYINDEX, *reference);
}

/* ---- Nodes. The value of one, with the script's fields, is kept until it is destroyed. ---- */

static int class_of_kind(const char *kind)
{
    for (int type = 0; type < COIR_LUA_CLASS_COUNT; type++) {
        if (coir_lua_classes[type].kind[0] == kind[0] && strcmp(coir_lua_classes[type].kind, kind) == 0) {
            return type;
        }
    }
    return COIR_LUA_CLASS_NODE;
}

static void release_node(void *user)
{
    coir_lua_object *node = user;
    coir_lua *lua = node->lua;
    coir_lua_end_routines(node);
    coir_lua_let_go(lua, &node->reference);
}

static void push_new_node(lua_State *state, coir_node node)
{
    bool alive = coir_node_alive(node);
    int type = alive ? class_of_kind(coir_node_kind(node)) : COIR_LUA_CLASS_NODE;
    coir_lua_object *object = coir_lua_new_object(state, type, sizeof *object, 1);
    object->id = node.id;
    if (!alive) {
        return;
    }
    object->reference = coir_lua_keep(state, -1);
    if (!coir_node_on_destroy(node, release_node, object)) {
        release_node(object);
        coir_lua_raise_failure(state);
    }
    coir_lua_cache_add(state, COIR_LUA_CLASS_NODE, object);
}

void coir_lua_push_handle(lua_State *state, int handle, uint64_t id)
{
    luaL_checkstack(state, LUA_MINSTACK, NULL);
    if (id == 0) {
        lua_pushnil(state);
    } else if (!coir_lua_cache_find(state, handle, id)) {
        coir_lua_cache_reserve(state);
        if (handle == COIR_LUA_CLASS_NODE) {
            push_new_node(state, (coir_node){id});
        } else {
            coir_lua_object *object = coir_lua_new_object(state, handle, sizeof *object, 0);
            object->id = id;
            coir_lua_cache_add(state, handle, object);
        }
    }
}

void coir_lua_push_fields(lua_State *state, int node)
{
    if (lua_getiuservalue(state, node, 1) != LUA_TTABLE) {
        lua_pop(state, 1);
        lua_createtable(state, 0, 2);
        lua_pushvalue(state, -1);
        lua_setiuservalue(state, node, 1);
    }
}

void coir_lua_push_node_of(lua_State *state, int index)
{
    const coir_lua_object *object = lua_touserdata(state, index);
    if (object->type == COIR_LUA_CLASS_NODE || coir_lua_classes[object->type].kind[0] != '\0') {
        lua_pushvalue(state, index);
    } else {
        lua_getiuservalue(state, index, 1);
    }
}

void coir_lua_push_part(lua_State *state, int index, int part)
{
    coir_lua_push_node_of(state, index);
    int node = lua_gettop(state);
    coir_lua_push_fields(state, node);
    if (lua_rawgeti(state, -1, part) == LUA_TNIL) {
        lua_pop(state, 1);
        coir_lua_object *object = coir_lua_new_object(state, part, sizeof *object, 1);
        object->id = ((const coir_lua_object *)lua_touserdata(state, node))->id;
        lua_pushvalue(state, node);
        lua_setiuservalue(state, -2, 1);
        lua_pushvalue(state, -1);
        lua_rawseti(state, -3, part);
    }
    lua_replace(state, node);
    lua_pop(state, 1);
}
