/* The binding beside a C game, and without the memory that it asks for. */
#include "lua/rig.h"

#include <coir/lua/lua.h>

#include <string.h>

static const char little_game[] =
    "function play()\n"
    "    local world = coir.physics(coir.layer(director.scene, 'own'))\n"
    "    local crate = coir.rectangle(world, {4, 4}, '#ffffff')\n"
    "    crate.loot, crate.clock = {}, crate.scheduler\n"
    "    coir.body(crate, {kind = 'dynamic', shapes = {{size = {4, 4}}}})\n"
    "    crate:set_hooks(function() end)\n"
    "    crate:on_destroy(function() end)\n"
    "    crate:on('custom', 'go', function(event) return #event.data end)\n"
    "    crate:timer_start{name = 'a' .. 'b', fn = function() end}\n"
    "    crate:run(function() coir.wait('custom', 'go') coir.wait(coir.action(crate):wait(0.01)) coir.wait(9) end)\n"
    "    director:emit('go', world:query_rect({-9, -9, 20, 20}))\n"
    "    director.store:set_int('a', #director.store:keys())\n"
    "    coir.scheduler():destroy()\n"
    "end\n";

static void play_once(const lua_fixture *opened, coir_lua *lua, const char *text)
{
    coir_lua_run_text(lua, "test", text);
    run_frames(opened->game->director, 2);
    coir_node_destroy_children(opened->game->scene);

    /* Lua has other words for a stack that cannot grow. */
    const char *errors = take_script_errors();
    assert_true(errors[0] == '\0' || strstr(errors, "memory") || strstr(errors, "stack overflow"));
}

static void any_allocation_of_the_engine_may_fail(void **state)
{
    const lua_fixture *opened = *state;
    run_script(opened->lua, little_game);
    long granted = 0;
    do {
        allocation_fail_after(granted++);
        play_once(opened, opened->lua, "play()");
    } while (allocation_failed());
    allocation_fail_after(-1);

    /* Without a sanitizer, most of Lua's blocks come from its own pages. */
    assert_in_range(granted, 5, 100000);
}

static void a_script_may_reach_its_limit_in_any_call(void **state)
{
    const lua_fixture *opened = *state;
    coir_lua *lua = open_lua(opened->game->director, 1);
    run_script(lua, little_game);
    run_script(lua, "play() free, ballast, crumbs = 0, {}, nil\n"
                    "function crumb() crumbs = {crumbs} end\n"
                    "function squeeze()\n"
                    "    collectgarbage()\n"
                    "    while pcall(crumb) do end\n"
                    "    free = free + 1\n"
                    "    for _ = 1, free do crumbs = crumbs and crumbs[1] end\n"
                    "    pcall(play)\n"
                    "    for _ = 1, 200 do crumbs = crumbs and crumbs[1] end\n"
                    "end\n"
                    "ballast = ('a'):rep((1024 - collectgarbage('count') // 1 - 40) * 512):rep(1)\n"
                    "ballast = {ballast, ballast:upper()}");
    for (int i = 0; i < 150; i++) {
        play_once(opened, lua, "squeeze()");
    }
    run_script(lua, "assert(free == 150) ballast, crumbs = nil play()");
}

/* The scripts of this folder advance their game from Lua, and so never take the way of an outermost call. */
static void an_update_that_the_host_runs_may_fail_or_grow_the_stack(void **state)
{
    const lua_fixture *opened = *state;
    run_script(opened->lua, "local function deep(n) return n > 0 and 1 + deep(n - 1) or 0 end\n"
                            "director.scene:after(0.25, function() error('broken') end)\n"
                            "director.scene:after(0.5, function(dt) note(dt + deep(5000)) collectgarbage() end)\n"
                            "director.scene:after(0.75, coroutine.yield)");
    int top = lua_gettop(coir_lua_state(opened->lua));
    run_frames(opened->game->director, 30);
    assert_script_error("test:2: broken\nstack traceback");
    assert_trail("5000.5");
    run_frames(opened->game->director, 30);
    assert_script_error("yield");
    assert_int_equal(lua_gettop(coir_lua_state(opened->lua)), top);
}

static bool note_data(void *user, const coir_event *event)
{
    (void)user;
    note(event->custom.data ? "pointer" : "null");
    return false;
}

static void the_data_of_a_custom_event_stays_in_its_language(void **state)
{
    const lua_fixture *opened = *state;
    coir_director *director = opened->game->director;
    coir_director_listen(director, &(coir_listener_desc){COIR_EVENT_CUSTOM, note_data, .name = "a"});
    run_script(opened->lua, "director:on('custom', 'a', function(event) note(event.data) end) director:emit('a', 5)");
    coir_director_emit(director, "a", director);
    assert_trail("null 5 pointer nil");
}

static void a_node_keeps_the_user_data_that_c_gave_it(void **state)
{
    const lua_fixture *opened = *state;
    coir_node first = coir_node_create(opened->game->scene), second = coir_node_create(opened->game->scene);
    coir_node_set_user(first, WORD("first"), note_call);
    run_script(opened->lua, "first, second = table.unpack(director.scene:children()) first.own = 1");
    assert_script_fails(opened->lua, "first:set_hooks(print)", "user data from C");

    run_script(opened->lua, "second:set_hooks(nil, function() note('exit') end)");
    coir_node_set_user(second, WORD("second"), note_call);
    coir_node_destroy(first);
    coir_node_destroy(second);
    assert_trail("first second");
}

static fixture *doomed;

static int destroy_director(struct lua_State *state)
{
    (void)state;
    coir_director *director = doomed->director;
    doomed->director = NULL;
    coir_director_destroy(director);
    return 0;
}

static void a_script_outlives_the_director_that_it_destroys(void **state)
{
    const lua_fixture *opened = *state;
    doomed = opened->game;
    coir_lua_add_function(opened->lua, "destroy_director", destroy_director, NULL);
    run_script(opened->lua,
               "local scene, clock, random = director.scene, director.scheduler, director.random\n"
               "scene:run(function()\n"
               "    local _ <close> = setmetatable({}, {__close = function() note('closed') end})\n"
               "    coir.wait(0.01)\n"
               "    destroy_director()\n"
               "    note(pcall(coir.scene, director) or pcall(random.bits, random) or pcall(coir.scope, clock) or\n"
               "         pcall(coir.node, scene) or pcall(coir.scheduler))\n"
               "    coir.wait(1)\n"
               "end)");
    assert_false(coir_director_advance(doomed->director, 1));
    assert_trail("false closed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lua_test(any_allocation_of_the_engine_may_fail),
        lua_test(a_script_may_reach_its_limit_in_any_call),
        lua_test(an_update_that_the_host_runs_may_fail_or_grow_the_stack),
        lua_test(the_data_of_a_custom_event_stays_in_its_language),
        lua_test(a_node_keeps_the_user_data_that_c_gave_it),
        lua_test(a_script_outlives_the_director_that_it_destroys),
    };
    support_install();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
