/* What a script can reach, and what it cannot. */
#include "lua/rig.h"
#include "support/files.h"
#include "support/log.h"
#include "support/scratch.h"

#include <coir/lua/lauxlib.h>

#include <string.h>

static void a_script_has_only_the_safe_libraries(void **state)
{
    const lua_fixture *test = *state;
    run_script(test->lua, "local function names(library)\n"
                          "    local list = {}\n"
                          "    for name in pairs(library) do list[#list + 1] = name end\n"
                          "    table.sort(list)\n"
                          "    return table.concat(list, ' ')\n"
                          "end\n"
                          "note(names(package.loaded)) note('|') note(names(os)) note('|') note(names(debug))\n"
                          "note('|') note(names(package))\n"
                          "assert(io == nil and string.dump == nil and debug.getinfo(1, 'f').func == nil)");
    assert_trail("_G coir coroutine debug math os package string table utf8 | date difftime time | getinfo traceback | "
                 "loaded path preload");
}

static void bytecode_is_refused_by_every_route(void **state)
{
    const lua_fixture *test = *state;
    add_text(test->game->director, "compiled.lua", "\x1bLuaT");
    add_text(test->game->director, "hidden.lua", "\xEF\xBB\xBF\x1bLuaT");
    assert_script_fails(test->lua, "assert(load('\\27LuaT', 'x', 'b'))", "attempt to load a binary chunk");
    assert_script_fails(test->lua, "assert(load(('\\27LuaT'):gmatch('.'), 'x', 'bt'))", "attempt to load a binary chunk");
    assert_script_fails(test->lua, "require 'compiled'", "compiled.lua:1: the file is bytecode");
    assert_script_fails(test->lua, "dofile 'hidden.lua'", "bytecode");
    assert_script_fails(test->lua, "assert(loadfile('compiled.lua', 'b'))", "bytecode");
    assert_script_fails(test->lua, "\x1bLuaT", "bytecode");
    assert_int_equal(luaL_loadstring(coir_lua_state(test->lua), "\x1bLuaT"), LUA_ERRSYNTAX);
    run_script(test->lua, "assert(load('return x', 'x', 't', {x = 7})() == 7)");
}

static void require_runs_a_module_once_from_the_search_paths(void **state)
{
    const lua_fixture *test = *state;
    coir_director *director = test->game->director;
    add_text(director, "game/ship.lua", "note(table.concat({...}, ',')) return {speed = 3}");
    add_text(director, "levels/init.lua", "note('levels')");
    add_text(director, "lib/extra.lua", "return false");
    run_script(test->lua, "local ship, path = require 'game.ship'\n"
                          "assert(ship.speed == 3 and path == 'game/ship.lua' and require 'game.ship' == ship)\n"
                          "assert(require 'levels' == true and require 'levels' and require 'coir' == coir)\n"
                          "package.preload.made = function(name) return name end\n"
                          "assert(require 'made' == 'made')\n"
                          "package.path = package.path .. ';;lib/?.lua'\n"
                          "assert(require 'extra' == false)\n"
                          "package.path = '?.lua;?/init.lua'");
    assert_trail("game.ship,game/ship.lua levels");
    assert_script_fails(test->lua, "\nrequire 'a.b'",
                        "test:2: module 'a.b' not found: there is no a/b.lua or a/b/init.lua");

    add_text(director, "circle.lua", "require 'circle'");
    assert_script_fails(test->lua, "require 'circle'", "circle.lua:1");
}

static void a_script_may_have_a_bom_a_shebang_and_any_line_ends(void **state)
{
    const lua_fixture *test = *state;
    static const char *const texts[] = {
        "\xEF\xBB\xBFlocal text = [[a\r\nb]]\r\nerror(#text)",
        "#!/usr/bin/env coir\nlocal three = 3\nerror(three)",
        "\xEF\xBB\xBF#!coir\r\nlocal three = 3\r\nerror(three)\r\n",
        "#!coir\rlocal three = 3\rerror(three)",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        add_text(test->game->director, "saved.lua", texts[i]);
        assert_script_fails(test->lua, "dofile 'saved.lua'", "saved.lua:3: 3");
    }
    run_script(test->lua, "#!coir");
    run_script(test->lua, "");
    assert_script_fails(test->lua, "\xFF\xFEp", "UTF-16; save it as UTF-8");
}

static void a_path_cannot_leave_the_search_paths(void **state)
{
    const lua_fixture *test = *state;
    empty_scratch();
    save_text("outside.lua", "note('outside')");
    assert_script_fails(test->lua, "dofile [[" SCRATCH "/outside.lua]]", "outside the search paths");
    assert_script_fails(test->lua, "package.path = [[" SCRATCH "/?.lua]] require 'outside'", "outside the search paths");
    assert_script_fails(test->lua, "loadfile '../outside.lua'", "outside the search paths");
    assert_script_fails(test->lua, "loadfile [[a\\.\\..\\..\\outside.lua]]", "outside the search paths");
    assert_script_fails(test->lua, "loadfile 'C:outside.lua'", "outside the search paths");
    assert_script_fails(test->lua, "loadfile 'a\\0b'", "no zero byte");
    assert_script_fails(test->lua, "dofile()", "a path is a string");
    assert_trail("");

    add_text(test->game->director, "inside.lua", "return x");
    run_script(test->lua, "assert(loadfile('a/../inside.lua', 't', {x = 2})() == 2)\n"
                          "assert(select(2, loadfile 'none.lua') == 'none.lua: no such file')");
}

static void a_root_is_the_only_place_and_no_asset_leaves_it(void **state)
{
    coir_director *director = ((const lua_fixture *)*state)->game->director;
    empty_scratch();
    empty_folder(SCRATCH "/game");
    empty_folder(SCRATCH "/game/hd");
    save_png("outside.png", 2, 2, 0xFF0000);
    save_png("game/hd/inside.png", 2, 2, 0xFF0000);
    save_text("game/up.json", "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}}, "
                              "\"meta\": {\"image\": \"../outside.png\"}}");
    save_text("game/absolute.json", "{\"frames\": {\"b\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}}, "
                                    "\"meta\": {\"image\": \"" SCRATCH "/outside.png\"}}");
    assert_true(coir_file_exists(director, "cmake_install.cmake")); /* in the working directory */

    assert_true(coir_director_set_root(director, SCRATCH "/game"));
    assert_false(coir_file_exists(director, "cmake_install.cmake"));
    assert_false(coir_file_exists(director, "../outside.png"));
    assert_false(coir_file_exists(director, SCRATCH "/outside.png"));
    assert_false(coir_atlas_load(director, "up.json").id);
    assert_error(COIR_ERROR_FILE, "outside.png");
    assert_false(coir_atlas_load(director, "absolute.json").id);
    assert_error(COIR_ERROR_FILE, "outside.png");
    assert_false(coir_director_add_search_path(director, "hd/../..", 1));
    assert_error(COIR_ERROR_ARGUMENT, "outside the game's root");
    assert_false(coir_director_set_root(director, SCRATCH));
    assert_error(COIR_ERROR_STATE, "once");

    assert_true(coir_director_add_search_path(director, "hd", 2));
    assert_true(coir_image_load(director, "inside.png").id);
    char place[1024];
    assert_true(coir_file_locate(director, "inside.png", place, sizeof place));
    assert_string_equal(place, SCRATCH "/game/hd/inside.png");
    assert_true(coir_file_locate(director, "missing.png", place, sizeof place));
    assert_string_equal(place, SCRATCH "/game/missing.png");
    assert_false(coir_file_locate(director, "inside.png", place, 8));
    assert_error(COIR_ERROR_LIMIT, "bytes");
}

static void memory_past_the_limit_is_an_error_with_a_line(void **state)
{
    coir_lua *lua = open_lua(((const lua_fixture *)*state)->game->director, 2);
    assert_script_fails(lua, "local list = {}\nwhile true do list[#list + 1] = ('x'):rep(1000) end",
                        "test:2: not enough memory (scripts may use 2 MiB)\nstack traceback:");
    assert_script_fails(lua, "local text = ('x'):rep(1 << 30)", "test:1: not enough memory");
    assert_script_fails(lua, "local text = 'x' while true do text = text .. text end", "not enough memory");
    assert_script_fails(lua, "local function f() return ('x'):rep(900000):gsub('x$', f) end f()", "not enough memory");
    run_script(lua, "assert(not pcall(string.rep, 'x', 1 << 22) and #('x'):rep(1 << 19) > 0 and (''):rep(1 << 62) == '')");
}

static int emit(lua_State *state)
{
    coir_director_emit(lua_touserdata(state, lua_upvalueindex(1)), "again", NULL);
    return 0;
}

static bool call_again(void *lua, const coir_event *event)
{
    (void)event;
    lua_getglobal(coir_lua_state(lua), "again");
    coir_lua_call(lua, 0, 0);
    return false;
}

static void deep_recursion_is_an_error(void **state)
{
    const lua_fixture *test = *state;
    assert_script_fails(test->lua, "local function f() return 1 + f() end f()",
                        "more calls...)\n\ttest:1: in function 'f'");
    assert_script_fails(test->lua, "local function f() string.gsub('x', 'x', f) end f()", "C stack overflow");
    assert_script_fails(test->lua, "local function f() coroutine.wrap(f)() end f()", "C stack overflow");
    coir_lua_run_text(test->lua, "test", "local function f() director.scene:run(f) end f()");
    assert_script_error("test:1: C stack overflow");
    assert_script_fails(test->lua, "assert(load('return ' .. ('('):rep(1000)))", "C stack overflow");
    assert_script_fails(test->lua, "local _ = ('a'):rep(1000):match(('a?'):rep(1000))", "pattern too complex");
}

/* Each thread has its own count in Lua itself, so this would go 200 deep in each of 64 events. */
static void depth_is_counted_through_coroutines_and_the_engine(void **state)
{
    const lua_fixture *test = *state;
    coir_director *director = test->game->director;
    coir_lua_add_function(test->lua, "emit", emit, director);
    coir_director_listen(director, &(coir_listener_desc){COIR_EVENT_CUSTOM, call_again, test->lua, .name = "again"});
    assert_true(
        coir_lua_run_text(test->lua, "test",
                          "depth = 0\n"
                          "local function dive(left)\n"
                          "    depth = depth + 1\n"
                          "    if left == 0 then emit() else string.gsub('x', 'x', function() dive(left - 1) end) end\n"
                          "end\n"
                          "function again() coroutine.wrap(dive)(20) end\n"
                          "again()"));
    assert_script_error("C stack overflow");
    run_script(test->lua, "assert(depth > 100 and depth < 200, depth)");
}

static void time_is_the_directors_date(void **state)
{
    const lua_fixture *test = *state;
    coir_director_send(test->game->director, &(coir_event){COIR_EVENT_DATE, .date = {1709251199, 5400}});
    run_script(test->lua, "assert(os.time() == 1709251199 and os.time(os.date('*t')) == os.time())\n"
                          "note(os.date()) note(os.date('!%F %T %j %a %y %%')) note(os.date('%z %I%p %U %W %u'))\n"
                          "local date = {year = 2023, month = 14, day = 30}\n"
                          "assert(os.difftime(os.time(date), 1709289000) == 0 and date.month == 3 and date.day == 1)\n"
                          "for time = -1e11, 1e11, 987654321 do assert(os.time(os.date('*t', time)) == time) end\n"
                          "note(os.date('!%c', -1))");
    assert_trail("Fri Mar  1 01:29:59 2024 2024-02-29 23:59:59 060 Thu 24 % +0130 01AM 08 09 5 Wed Dec 31 23:59:59 1969");
    assert_script_fails(test->lua, "os.date('%')", "invalid conversion specifier");
    assert_script_fails(test->lua, "os.date('%c', math.mininteger)", "out-of-bounds");
    assert_script_fails(test->lua, "os.time{year = 1 << 40, month = 1, day = 1}", "field 'year' is out-of-bound");
    assert_script_fails(test->lua, "os.time{year = 1}", "field 'month' is missing");
}

static void random_numbers_come_from_the_directors_generator(void **state)
{
    const lua_fixture *test = *state;
    coir_random *random = coir_director_random(test->game->director), copy = *random;
    run_script(test->lua, "first = math.random()");
    lua_getglobal(coir_lua_state(test->lua), "first");
    assert_near(lua_tonumber(coir_lua_state(test->lua), -1), (double)(coir_random_bits(&copy) >> 11) * 0x1p-53, 0);

    run_script(test->lua, "local counts = {0, 0, 0}\n"
                          "for _ = 1, 3000 do local n = math.random(-1, 1) + 2 counts[n] = counts[n] + 1 end\n"
                          "assert(math.min(table.unpack(counts)) > 900 and math.random(1) == 1)\n"
                          "local a, b = math.randomseed()\n"
                          "local drawn = math.random(0)\n"
                          "math.randomseed(a, b)\n"
                          "assert(math.random(math.mininteger, math.maxinteger) == drawn and math.randomseed(0.5))");
    assert_script_fails(test->lua, "math.random(2, 1)", "interval is empty");
}

/* Lua 5.4.7 as released compiles this wrongly. */
static void a_comparison_may_index_an_upvalue(void **state)
{
    run_script(((const lua_fixture *)*state)->lua,
               "_ENV[1 < 2] = 'yes' assert(_ENV[1 < 2] == 'yes' and _G[true] == 'yes')");
}

static void warn_goes_to_the_log(void **state)
{
    collect_warnings();
    run_script(((const lua_fixture *)*state)->lua, "warn('@on') warn('low on ', 'fuel')");
    assert_string_equal(take_errors(), "low on fuel\n");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        lua_test(a_script_has_only_the_safe_libraries),
        lua_test(bytecode_is_refused_by_every_route),
        lua_test(require_runs_a_module_once_from_the_search_paths),
        lua_test(a_script_may_have_a_bom_a_shebang_and_any_line_ends),
        lua_test(a_path_cannot_leave_the_search_paths),
        lua_test(a_root_is_the_only_place_and_no_asset_leaves_it),
        lua_test(memory_past_the_limit_is_an_error_with_a_line),
        lua_test(deep_recursion_is_an_error),
        lua_test(depth_is_counted_through_coroutines_and_the_engine),
        lua_test(time_is_the_directors_date),
        lua_test(random_numbers_come_from_the_directors_generator),
        lua_test(a_comparison_may_index_an_upvalue),
        lua_test(warn_goes_to_the_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
