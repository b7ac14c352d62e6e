/* Lua in a C game. C makes the fireworks, and the script assets/fireworks.lua decides when and where.
 * Run it with --watch, and edit the script. */
#include "example.h"

#include <coir/lua.h>
#include <coir/lua/lauxlib.h>

static coir_lua *lua;
static coir_node sky;

/* For the script: game.burst(x, y, sparks, red, green, blue) */
static int burst(lua_State *state)
{
    float x = (float)luaL_checknumber(state, 1), y = (float)luaL_checknumber(state, 2);
    lua_Integer sparks = luaL_checkinteger(state, 3);
    luaL_argcheck(state, sparks >= 1 && sparks <= 2000, 3, "a burst has 1 to 2,000 sparks");
    coir_color color = {(uint8_t)luaL_checkinteger(state, 4), (uint8_t)luaL_checkinteger(state, 5),
                        (uint8_t)luaL_checkinteger(state, 6), 255};

    /* A ring, and slower sparks that fill it. */
    coir_emitter_desc desc = {.burst = (int)sparks,
                              .life = {2.1F, 0.3F},
                              .size = {16, 4},
                              .end_size = {4, 0},
                              .color = color,
                              .direction = {0, 180},
                              .speed = {120, 8},
                              .radial_acceleration = {-45, 0},
                              .gravity = {0, -30},
                              .blend = COIR_BLEND_ADD};
    place(coir_emitter_create(sky, &desc), x, y);
    desc.speed = (coir_spread){65, 45};
    desc.radial_acceleration.value = -20;
    desc.size.value = 10;
    place(coir_emitter_create(sky, &desc), x, y);
    return 0;
}

/* Calls the script's function begin(sky). Any error in here is caught, and is shown with its file and line. */
static int call_begin(lua_State *state)
{
    lua_getglobal(state, "begin");
    coir_lua_push_node(state, sky);
    lua_call(state, 1, 0);
    return 0;
}

/* The same for launch(x, y). */
static int call_launch(lua_State *state)
{
    const coir_vec2 *target = lua_touserdata(state, 1);
    lua_getglobal(state, "launch");
    lua_pushnumber(state, target->x);
    lua_pushnumber(state, target->y);
    lua_call(state, 2, 0);
    return 0;
}

static bool launch(void *user, const coir_event *event)
{
    (void)user;
    bool key = event->type == COIR_EVENT_KEY_DOWN;
    coir_vec2 target = key ? (coir_vec2){480, 380} : event->pointer.position;
    return (!key || event->key.code == COIR_KEY_SPACE) && coir_lua_protect(lua, call_launch, &target);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    sky = coir_node_create(scene);
    add_help(director, scene, "Click, tap or press Space to launch a rocket. The show is in fireworks.lua.");
    coir_director_on(director, COIR_EVENT_POINTER_DOWN, launch, NULL);
    coir_director_on(director, COIR_EVENT_KEY_DOWN, launch, NULL);
    coir_director_push(director, scene, NULL);

    lua = coir_lua_create(director, NULL);
    return lua && coir_lua_add_function(lua, "game.burst", burst, NULL) && coir_lua_run_file(lua, "fireworks.lua") &&
           coir_lua_protect(lua, call_begin, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Lua in a C game", .background = {12, 14, 30, 255}, .start = start};
}
