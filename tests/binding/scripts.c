/* Runs a script of tests. Each `test(name, fn)` in it gets a director and a Lua of its own, and must leave no memory behind.
 * support.lua has what the scripts share. */
#include "lua/rig.h"

#include <coir/lua/lauxlib.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_TESTS = 100,
    NAME_SIZE = 128
};

static const char *script;
static char names[MAX_TESTS][NAME_SIZE];

static int advance(lua_State *state)
{
    const lua_fixture *opened = lua_touserdata(state, lua_upvalueindex(1));
    lua_pushboolean(state, coir_director_advance(opened->game->director, luaL_checknumber(state, 1)));
    return 1;
}

static int take_errors(lua_State *state)
{
    lua_pushstring(state, take_script_errors());
    return 1;
}

static int engine_blocks(lua_State *state)
{
    lua_pushinteger(state, allocations_live());
    return 1;
}

static lua_State *load_script(lua_fixture *opened)
{
    const char *const folders[] = {EXAMPLE_ASSETS, GENERATED, SHARE, SCRIPTS};
    for (size_t i = 0; i < COUNT(folders); i++) {
        coir_director_add_search_path(opened->game->director, folders[i], 1);
    }
    coir_lua_add_function(opened->lua, "advance", advance, opened);
    coir_lua_add_function(opened->lua, "take_errors", take_errors, NULL);
    coir_lua_add_function(opened->lua, "engine_blocks", engine_blocks, NULL);
    if (!coir_lua_run_file(opened->lua, "support.lua") || !coir_lua_run_file(opened->lua, script)) {
        fprintf(stderr, "%s\n", take_script_errors());
        exit(1);
    }
    return coir_lua_state(opened->lua);
}

static void run_one(void **state)
{
    const char *name = *state;
    void *opened = NULL;
    lua_set_up(&opened);
    lua_State *lua = load_script(opened);
    lua_getglobal(lua, "run_test");
    lua_pushstring(lua, name);
    coir_lua_call(((lua_fixture *)opened)->lua, 1, 0);
    assert_int_equal(lua_tear_down(&opened), 0);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fprintf(stderr, "usage: %s SCRIPT [PATTERN OF NAMES]\n", argv[0]);
        return 2;
    }
    script = argv[1];
    cmocka_set_test_filter(argc > 2 ? argv[2] : "*");
    support_install();

    void *opened = NULL;
    lua_set_up(&opened);
    lua_State *lua = load_script(opened);
    struct CMUnitTest tests[MAX_TESTS];
    size_t count = 0;
    lua_getglobal(lua, "test_names");
    for (; count < MAX_TESTS && lua_rawgeti(lua, -1, (lua_Integer)count + 1) == LUA_TSTRING; count++) {
        snprintf(names[count], NAME_SIZE, "%s", lua_tostring(lua, -1));
        tests[count] = (struct CMUnitTest){.name = names[count], .test_func = run_one, .initial_state = names[count]};
        lua_pop(lua, 1);
    }
    lua_tear_down(&opened);
    return count == 0 || count == MAX_TESTS || _cmocka_run_group_tests(script, tests, count, NULL, NULL);
}
