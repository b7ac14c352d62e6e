/* An empty table `coir`, while api/ has no binding. */
#include "vm/vm.h"

int coir_lua_open_api(lua_State *state)
{
    lua_newtable(state);
    return 1;
}

void coir_lua_push_director(lua_State *state)
{
    lua_pushnil(state);
}

void coir_lua_read_app_desc(lua_State *state, int index, coir_app_desc *desc)
{
    (void)state, (void)index, (void)desc;
}
