/* When the collector runs, and what must not depend on that. */
#include "lua/rig.h"

#include <coir/lua/lauxlib.h>
#include <coir/lua/lualib.h>

static void garbage_made_in_one_frame_is_collected_in_it(void **state)
{
    coir_lua *lua = open_lua(((const lua_fixture *)*state)->game->director, 64);
    run_script(lua, "local live, most = {}, 0\n"
                    "for i = 1, 10000 do live[i] = {i} end\n"
                    "for i = 1, 300000 do\n"
                    "    local garbage = i % 100 == 0 and ('x'):rep(50000) or {i, i}\n"
                    "    most = i % 100 == 0 and math.max(most, collectgarbage('count')) or most\n"
                    "end\n"
                    "assert(most < 16 * 1024, most)");
}

static void a_cycle_ends_even_if_the_game_stops_allocating(void **state)
{
    const lua_fixture *test = *state;
    run_script(test->lua, "live = {} for i = 1, 5000 do live[i] = {} end\n"
                          "collectgarbage()\n"
                          "setmetatable({}, {__gc = function() note('finalized') end})\n"
                          "collectgarbage('step')");
    run_frames(test->game->director, 1);
    assert_trail("");
    run_frames(test->game->director, 30);
    assert_trail("finalized");
}

static void a_stopped_collector_stays_stopped(void **state)
{
    const lua_fixture *test = *state;
    run_script(test->lua, "collectgarbage() collectgarbage('step') collectgarbage('stop')\n"
                          "assert(collectgarbage('generational') == 'incremental' and not collectgarbage('isrunning'))\n"
                          "setmetatable({}, {__gc = function() note('finalized') end})\n"
                          "for _ = 1, 50000 do local _ = {} end");
    run_frames(test->game->director, 30);
    assert_trail("");
    run_script(test->lua, "collectgarbage('restart') collectgarbage('step', math.maxinteger) collectgarbage()");
    assert_trail("finalized");
}

static void the_order_of_pairs_does_not_follow_the_collector_or_tostring(void **state)
{
    static const char script[] =
        "local set, keys, order = {}, {}, {}\n"
        "for i = 1, 60 do keys[i] = i % 2 == 0 and 'key' .. i or {i} end\n"
        "math.randomseed(4)\n"
        "for turn = 1, 3000 do\n"
        "    local index = math.random(#keys)\n"
        "    set[keys[index]] = not set[keys[index]] and index or nil\n"
        "    if busy and turn % 23 == 0 then collectgarbage('step', 1000) tostring({}) end\n"
        "    if turn % 50 == 0 then for _, value in pairs(set) do order[#order + 1] = value end end\n"
        "end\n"
        "result = table.concat(order, ' ')";
    const char *orders[2];
    for (int busy = 0; busy < 2; busy++) {
        coir_lua *lua = open_lua(((const lua_fixture *)*state)->game->director, 0);
        run_script(lua, busy ? "busy = true" : "collectgarbage('stop')");
        run_script(lua, script);
        lua_getglobal(coir_lua_state(lua), "result");
        orders[busy] = lua_tostring(coir_lua_state(lua), -1);
    }
    assert_string_equal(orders[0], orders[1]);
}

static void a_table_agrees_with_a_list_while_keys_come_and_go(void **state)
{
    run_script(((const lua_fixture *)*state)->lua,
               "local keys, set, list = {print, type, true, 0.5, ('long'):rep(20)}, {}, {}\n"
               "for i = 6, 40 do keys[i] = ({'key' .. i, {}, function() return i end, i})[i % 4 + 1] end\n"
               "for turn = 1, 4000 do\n"
               "    local index = math.random(#keys)\n"
               "    list[index] = math.random(2) == 1 and index or nil\n"
               "    set[keys[index]] = list[index]\n"
               "    if turn % 40 == 0 then\n"
               "        local seen = {}\n"
               "        for key, value in pairs(set) do\n"
               "            assert(keys[value] == key and not seen[value])\n"
               "            seen[value] = value\n"
               "            if math.random(4) == 1 then set[key] = nil collectgarbage('step') end\n"
               "        end\n"
               "        for i, key in ipairs(keys) do assert(seen[i] == list[i]) list[i] = set[key] end\n"
               "    end\n"
               "end");
}

/* The sanitizer finds an object that was freed too soon. */
static void a_large_table_may_change_while_it_is_marked(void **state)
{
    run_script(((const lua_fixture *)*state)->lua,
               "local list, set, keys = {}, {}, 0\n"
               "for i = 1, 1500 do list[i], set[{i}] = {i}, {i} end\n"
               "for turn = 1, 16000 do\n"
               "    local a, b = math.random(#list), math.random(#list)\n"
               "    list[a], list[b] = list[b], turn % 3 == 0 and {list[a][1]} or list[a]\n"
               "    local key = {turn}\n"
               "    set[key] = {turn}\n"
               "    if turn % 8 > 0 then set[key] = nil end\n"
               "    if turn % 100 == 0 then list[#list + 1] = {#list + 1} end\n"
               "    if turn % 8 == 0 then collectgarbage('step') end\n"
               "end\n"
               "for key, value in pairs(set) do assert(key[1] == value[1]) keys = keys + 1 end\n"
               "table.sort(list, function(a, b) return a[1] < b[1] end)\n"
               "for i, value in ipairs(list) do assert(value[1] == i) end\n"
               "assert(keys == 1500 + 16000 // 8)");
}

/* It has no binding, whose size would move the numbers. They change only with the pacing or the sizes in libraries/lua. */
static void the_collector_runs_at_the_same_points_on_every_platform(void **state)
{
    (void)state;
    lua_State *lua = luaL_newstate();
    luaL_requiref(lua, LUA_GNAME, luaopen_base, true);
    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, true);
    luaL_requiref(lua, LUA_COLIBNAME, luaopen_coroutine, true);
    assert_false(luaL_dostring(lua,
                               "local turn, sum, live = 0, 0, {}\n"
                               "local class = {__gc = function() sum = sum * 31 + turn end}\n"
                               "for i = 1, 20000 do\n"
                               "    turn = i\n"
                               "    live[i % 700] = {setmetatable({}, class), ('x'):rep(i % 1500), load('return ' .. i),\n"
                               "                     function() return i end, i % 9 == 0 and coroutine.create(print)}\n"
                               "end\n"
                               "return ('%x %.0f'):format(sum, collectgarbage('count') * 1024)"));
    assert_string_equal(lua_tostring(lua, -1), "d4c49870952d5652 4316382");
    lua_close(lua);
}

static void a_steady_script_asks_for_no_memory(void **state)
{
    const lua_fixture *test = *state;
    if (SANITIZED) {
        skip(); /* there, a freed block is never used again */
    }
    long before = 0;
    run_script(test->lua, "function frame() for i = 1, 200 do local _ = {x = i, y = function() return i end} end end");
    for (int frame = 0; frame < 1200; frame++) {
        before = frame == 1000 ? allocations_made() : before;
        lua_getglobal(coir_lua_state(test->lua), "frame");
        coir_lua_call(test->lua, 0, 0);
        run_frames(test->game->director, 1);
    }
    assert_int_equal(allocations_made(), before);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        lua_test(garbage_made_in_one_frame_is_collected_in_it),
        lua_test(a_cycle_ends_even_if_the_game_stops_allocating),
        lua_test(a_stopped_collector_stays_stopped),
        lua_test(the_order_of_pairs_does_not_follow_the_collector_or_tostring),
        lua_test(a_table_agrees_with_a_list_while_keys_come_and_go),
        lua_test(a_large_table_may_change_while_it_is_marked),
        cmocka_unit_test(the_collector_runs_at_the_same_points_on_every_platform),
        lua_test(a_steady_script_asks_for_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
