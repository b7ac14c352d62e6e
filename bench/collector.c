/* What a frame loses to Lua's collector, while a script has 100,000 live tables. */
#include "support/support.h"

#include <coir/coir.h>
#include <coir/lua.h>
#include <coir/lua/lua.h>

#include <math.h>

enum {
    FRAMES = 1200,
    RUNS = 5,
};

/* Each frame replaces some of the live tables, at random, and makes others that die at once. */
static const char script[] = "local live = {}\n"
                             "for i = 1, 100000 do live[i] = {x = i, y = i} end\n"
                             "cycles = 0\n"
                             "local function count_cycles()\n"
                             "    setmetatable({}, {__gc = function() cycles = cycles + 1 count_cycles() end})\n"
                             "end\n"
                             "function frame(tables)\n"
                             "    for i = 1, tables do\n"
                             "        local point = {x = i, y = i}\n"
                             "        if i % 10 == 0 then live[math.random(#live)] = point end\n"
                             "    end\n"
                             "end\n"
                             "collectgarbage()\n"
                             "count_cycles()";

/* Lowers each of `times` to that of its frame, in ms. The collector does the same work in the same frame of every run. */
static void run(int tables, double times[FRAMES])
{
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    coir_lua *lua = coir_lua_create(director, NULL);
    bench_require(lua && coir_lua_run_text(lua, "collector", script), "running the script");
    lua_State *state = coir_lua_state(lua);
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = bench_now();
        lua_getglobal(state, "frame");
        lua_pushinteger(state, tables);
        bench_require(coir_lua_call(lua, 1, 0) && coir_director_advance(director, 1.0 / 60), "a frame");
        times[frame] = fmin(times[frame], (bench_now() - start) / 1e6);
    }
    lua_getglobal(state, "cycles");
    bench_require(lua_tointeger(state, -1) >= 2, "two whole cycles of the collector");
    coir_director_destroy(director);
}

/* The quickest frame is one in which the collector did nothing. */
static double worst_loss(int tables)
{
    static double times[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        times[frame] = INFINITY;
    }
    for (int i = 0; i < RUNS; i++) {
        run(tables, times);
    }
    double quickest = INFINITY, slowest = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        quickest = fmin(quickest, times[frame]);
        slowest = fmax(slowest, times[frame]);
    }
    return slowest - quickest;
}

int main(void)
{
    bench_print(&(bench_row){"Lua's collector, worst frame: 100,000 live tables",
                             NULL,
                             "ms",
                             {worst_loss(500), 0},
                             .limit = 4,
                             .remark = "500 new tables a frame"});
    bench_print(&(bench_row){"the same, with ten times the garbage",
                             NULL,
                             "ms",
                             {worst_loss(5000), 0},
                             .limit = 4,
                             .remark = "5,000 new tables a frame"});
    return bench_status();
}
