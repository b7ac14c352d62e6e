/* Nodes, for the functions of a C game that embeds Lua. */
#include "api/binding.h"

void coir_lua_push_node(lua_State *state, coir_node node)
{
    coir_lua_push_handle(state, COIR_LUA_CLASS_NODE, node.id);
}

coir_node coir_lua_to_node(lua_State *state, int index)
{
    const coir_lua_object *object = coir_lua_to_object(state, index);
    return (coir_node){object && coir_lua_classes[object->type].handle == COIR_LUA_CLASS_NODE ? object->id : 0};
}
