/* A C game that embeds Lua, and uses Lua's own headers. */
#include <coir/coir.h>
#include <coir/lua.h>
#include <coir/lua/lauxlib.h>

static int twice(lua_State *state)
{
    lua_pushinteger(state, 2 * luaL_checkinteger(state, 1));
    return 1;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_lua *lua = coir_lua_create(director, NULL);
    return lua && coir_lua_add_function(lua, "twice", twice, NULL) &&
           coir_lua_run_text(lua, "sum", "print(twice(21), coir.vec2(3, 4):length())");
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Embed", .start = start};
}
