/* A C game with a Lua of its own: its calls, its errors and its life. */
#include "lua/rig.h"
#include "support/files.h"
#include "support/log.h"

#include <coir/lua/lauxlib.h>

#include <string.h>

static int add_to_score(lua_State *state)
{
    lua_Integer *score = lua_touserdata(state, lua_upvalueindex(1));
    *score += luaL_checkinteger(state, 1);
    lua_pushinteger(state, *score);
    return 1;
}

static void a_script_calls_the_games_functions(void **state)
{
    const lua_fixture *test = *state;
    lua_Integer score = 0;
    assert_true(coir_lua_add_function(test->lua, "game.score.add", add_to_score, &score));
    assert_true(coir_lua_add_function(test->lua, "game.add", add_to_score, &score));
    add_text(test->game->director, "rules.lua", "game.score.add(2) assert(game.add(3) == 5)");
    assert_true(coir_lua_run_file(test->lua, "rules.lua"));
    assert_int_equal(score, 5);
    assert_int_equal(lua_gettop(coir_lua_state(test->lua)), 0);

    assert_script_fails(test->lua, "game.add('many')", "test:1: bad argument #1 to 'add'");
    assert_false(coir_lua_add_function(test->lua, "print.add", add_to_score, NULL));
    assert_error(COIR_ERROR_STATE, "print is not a table");
    assert_false(coir_lua_add_function(test->lua, "game.", add_to_score, NULL));
    assert_error(COIR_ERROR_ARGUMENT, "coir_lua_add_function");
    assert_false(coir_lua_run_file(test->lua, "missing.lua"));
    assert_script_error("missing.lua: no such file");
}

static void the_game_calls_a_scripts_function(void **state)
{
    const lua_fixture *test = *state;
    lua_State *lua = coir_lua_state(test->lua);
    run_script(test->lua, "function divide(a, b) return a // b, a % b end");
    for (int divisor = 0; divisor <= 2; divisor += 2) {
        lua_getglobal(lua, "divide");
        lua_pushinteger(lua, 7);
        lua_pushinteger(lua, divisor);
        assert_int_equal(coir_lua_call(test->lua, 2, LUA_MULTRET), divisor != 0);
        assert_int_equal(lua_gettop(lua), divisor);
    }
    assert_script_error("test:1: attempt to");
    assert_int_equal(lua_tointeger(lua, 1), 3);
    assert_int_equal(lua_tointeger(lua, 2), 1);
    assert_false(coir_lua_call(test->lua, 2, 0));
    assert_error(COIR_ERROR_ARGUMENT, "coir_lua_call");
}

static int parent_of(lua_State *state)
{
    coir_node node = coir_lua_to_node(state, 1);
    luaL_argexpected(state, node.id, 1, "node");
    coir_lua_push_node(state, coir_node_parent(node));
    return 1;
}

static int call_visit(lua_State *state)
{
    const coir_node *node = lua_touserdata(state, 1);
    lua_getglobal(state, "visit");
    coir_lua_push_node(state, *node);
    lua_call(state, 1, 0);
    return 0;
}

static void nodes_pass_between_the_game_and_a_script(void **state)
{
    const lua_fixture *test = *state;
    coir_node box = add_box(test->game->scene, 1, 2, 3, 4);
    coir_lua_add_function(test->lua, "parent_of", parent_of, NULL);
    run_script(test->lua, "function visit(node)\n"
                          "    assert(parent_of(node) == director.scene and parent_of(director.scene) == nil)\n"
                          "    node.x = 9\n"
                          "end");
    assert_true(coir_lua_protect(test->lua, call_visit, &box));
    assert_vec2(coir_node_position(box), 9, 2);
    assert_script_fails(test->lua, "parent_of(director)", "test:1: bad argument #1 to 'parent_of'");

    run_script(test->lua, "visit = nil setmetatable(_G, {__index = function(_, name) error('no ' .. name) end})");
    assert_false(coir_lua_protect(test->lua, call_visit, &box));
    assert_script_error("test:1: no visit");
}

static void the_game_can_push_when_a_script_has_filled_the_memory(void **state)
{
    coir_lua *lua = open_lua(((const lua_fixture *)*state)->game->director, 1);
    assert_script_fails(lua, "while true do chain = {chain} end", "not enough memory");
    char text[500] = {0};
    assert_non_null(lua_pushlstring(coir_lua_state(lua), text, sizeof text));
}

static void an_error_has_its_file_its_line_and_a_traceback(void **state)
{
    const lua_fixture *test = *state;
    add_text(test->game->director, "game/ship.lua",
             "local ship = {}\nfunction ship.fly()\n    return ship.x + 1\nend\nreturn ship");
    assert_false(
        coir_lua_run_text(test->lua, "main.lua", "local function go()\n    require('game.ship').fly()\nend\ngo()"));
    assert_string_equal(take_script_errors(), "game/ship.lua:3: attempt to perform arithmetic on a nil value (field 'x')\n"
                                              "stack traceback:\n"
                                              "\tgame/ship.lua:3: in function 'fly'\n"
                                              "\tmain.lua:2: in function 'go'\n"
                                              "\tmain.lua:4: in main chunk");
    assert_false(coir_lua_run_text(test->lua, "main.lua", "\nlocal = 1"));
    assert_string_equal(take_script_errors(), "main.lua:2: <name> expected near '='");
}

static void any_value_may_be_an_error(void **state)
{
    coir_lua *lua = ((const lua_fixture *)*state)->lua;
    assert_script_fails(lua, "\nerror({})", "test:2: the error is a table value");
    assert_script_fails(lua, "error()", "test:1: the error is a nil value");
    assert_script_fails(lua, "error('100%s', 0)", "test:1: 100%s");
    assert_script_fails(lua, "error(setmetatable({}, {__tostring = function() return 'mine' end}))", "test:1: mine");
    assert_script_fails(lua, "error(setmetatable({}, {__tostring = error}))", "");
    assert_script_fails(lua, "error(('\\u{e9}'):rep(9000))", "\xC3\xA9\nstack traceback:");
}

static void an_error_in_a_finalizer_is_reported(void **state)
{
    coir_lua *lua = ((const lua_fixture *)*state)->lua;
    assert_true(coir_lua_run_text(lua, "test", "setmetatable({}, {__gc = function() error('late') end}) collectgarbage()"));
    assert_script_error("error in __gc (test:1: late)");
}

static void by_default_an_error_is_logged_once_and_ends_the_game(void **state)
{
    coir_director *director = ((const lua_fixture *)*state)->game->director;
    coir_lua *lua = coir_lua_create(director, NULL);
    collect_errors();
    assert_false(coir_lua_run_text(lua, "main.lua", "error('first')"));
    assert_warned("main.lua:1: first\nstack traceback:");
    assert_false(coir_lua_run_text(lua, "main.lua", "error('second')"));
    assert_warned(NULL);
    assert_false(coir_director_advance(director, 0));
    assert_int_equal(coir_director_status(director), 1);
}

static int destroy_director(lua_State *state)
{
    fixture *game = lua_touserdata(state, lua_upvalueindex(1));
    coir_director_destroy(game->director);
    game->director = NULL;
    return 0;
}

static void a_script_outlives_a_director_that_it_destroys(void **state)
{
    const lua_fixture *test = *state;
    coir_lua_create(test->game->director, &(coir_lua_desc){.user = WORD("cleanup"), .cleanup = note_call});
    coir_lua_add_function(test->lua, "destroy", destroy_director, test->game);
    run_script(test->lua, "kept = setmetatable({}, {__gc = function() note('finalizer') end})\n"
                          "destroy()\n"
                          "note(select(2, pcall(math.random)))");
    assert_trail("cleanup the director is destroyed finalizer");
}

static void bad_arguments_are_refused(void **state)
{
    coir_director *director = ((const lua_fixture *)*state)->game->director;
    assert_null(coir_lua_create(NULL, NULL));
    assert_error(COIR_ERROR_ARGUMENT, "coir_lua_create: the director is null");
    assert_null(
        coir_lua_create(director, &(coir_lua_desc){.memory_limit = 1025, .user = WORD("no"), .cleanup = note_call}));
    assert_error(COIR_ERROR_ARGUMENT, "1024 MiB");
    assert_false(coir_lua_run_file(NULL, "a") || coir_lua_run_text(NULL, "a", "") || coir_lua_call(NULL, 0, 0) ||
                 coir_lua_state(NULL) || coir_lua_from_desc(&(coir_app_desc){0}) || coir_lua_describe(NULL, 0, NULL, NULL));
    assert_error(COIR_ERROR_ARGUMENT, "coir_lua_describe");
    assert_trail("");
}

static void ignore_error(void *user, const char *message)
{
    (void)user, (void)message;
}

/* Lua collects and asks again after a refusal, so most are not seen. Tearing down finds any leak. */
static void any_allocation_may_be_refused(void **state)
{
    (void)state;
    bool refused = true;
    for (long granted = 0; refused; granted += 1 + granted / 4) {
        coir_director *director = coir_director_create(&(coir_director_desc){0});
        add_text(director, "list.lua", "local list = {} for i = 1, 50 do list[i] = {tostring(i)} end return list");
        allocation_fail_after(granted);
        coir_lua *lua = coir_lua_create(director, &(coir_lua_desc){.on_error = ignore_error});
        bool worked = lua && coir_lua_run_text(lua, "test", "assert(require('list')[50][1] == '50')");
        refused = allocation_failed();
        allocation_fail_after(-1);
        assert_true(worked || refused);
        coir_director_destroy(director);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        lua_test(a_script_calls_the_games_functions),
        lua_test(the_game_calls_a_scripts_function),
        lua_test(nodes_pass_between_the_game_and_a_script),
        lua_test(the_game_can_push_when_a_script_has_filled_the_memory),
        lua_test(an_error_has_its_file_its_line_and_a_traceback),
        lua_test(any_value_may_be_an_error),
        lua_test(an_error_in_a_finalizer_is_reported),
        lua_test(by_default_an_error_is_logged_once_and_ends_the_game),
        lua_test(a_script_outlives_a_director_that_it_destroys),
        lua_test(bad_arguments_are_refused),
        lua_test(any_allocation_may_be_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
