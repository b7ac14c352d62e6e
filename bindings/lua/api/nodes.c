/* The members of a node that are written by hand: its parts, its hooks, and the properties that a game uses in every frame. */
#include "api/binding.h"

/* A property's first argument is the node whose metatable has called it, so it needs no check. */
static coir_node self(lua_State *state)
{
    return (coir_node){((const coir_lua_object *)lua_touserdata(state, 1))->id};
}

/* Only a getter that gives zero can have failed. */
static coir_vec2 position_of(lua_State *state, coir_node node)
{
    coir_vec2 position = coir_node_position(node);
    coir_lua_require(state, position.x != 0 || position.y != 0 || coir_node_alive(node));
    return position;
}

int coir_lua_node_position(lua_State *state)
{
    coir_lua_push_vec2(state, position_of(state, self(state)));
    return 1;
}

int coir_lua_node_x(lua_State *state)
{
    lua_pushnumber(state, position_of(state, self(state)).x);
    return 1;
}

int coir_lua_node_y(lua_State *state)
{
    lua_pushnumber(state, position_of(state, self(state)).y);
    return 1;
}

int coir_lua_node_set_position(lua_State *state)
{
    coir_lua_require(state, coir_node_set_position(self(state), coir_lua_check_vec2(state, 3, NULL)));
    return 0;
}

int coir_lua_node_set_x(lua_State *state)
{
    coir_node node = self(state);
    float x = (float)coir_lua_check_number(state, 3, NULL);
    coir_lua_require(state, coir_node_set_position(node, (coir_vec2){x, position_of(state, node).y}));
    return 0;
}

int coir_lua_node_set_y(lua_State *state)
{
    coir_node node = self(state);
    float y = (float)coir_lua_check_number(state, 3, NULL);
    coir_lua_require(state, coir_node_set_position(node, (coir_vec2){position_of(state, node).x, y}));
    return 0;
}

int coir_lua_node_rotation(lua_State *state)
{
    coir_node node = self(state);
    float degrees = coir_node_rotation(node);
    coir_lua_require(state, degrees != 0 || coir_node_alive(node));
    lua_pushnumber(state, degrees);
    return 1;
}

int coir_lua_node_set_rotation(lua_State *state)
{
    coir_lua_require(state, coir_node_set_rotation(self(state), (float)coir_lua_check_number(state, 3, NULL)));
    return 0;
}

/* ---- Parts ---- */

static int return_part(lua_State *state, int part, bool exists)
{
    if (exists) {
        coir_lua_push_part(state, 1, part);
    } else {
        lua_pushnil(state);
    }
    return 1;
}

int coir_lua_node_body(lua_State *state)
{
    return return_part(state, COIR_LUA_CLASS_BODY, coir_body_exists(self(state)));
}

int coir_lua_node_character(lua_State *state)
{
    return return_part(state, COIR_LUA_CLASS_CHARACTER, coir_character_exists(self(state)));
}

int coir_lua_layer_camera(lua_State *state)
{
    return return_part(state, COIR_LUA_CLASS_CAMERA, true);
}

int coir_lua_part_node(lua_State *state)
{
    coir_lua_push_node_of(state, 1);
    return 1;
}

/* ---- Methods ---- */

coir_lua_object *coir_lua_check_node(lua_State *state)
{
    coir_lua_check_self(state, COIR_LUA_CLASS_NODE);
    coir_lua_push_node_of(state, 1);
    lua_replace(state, 1);
    return lua_touserdata(state, 1);
}

int coir_lua_node_get(lua_State *state)
{
    coir_lua_check_node(state);
    if (lua_type(state, 2) != LUA_TSTRING) {
        coir_lua_raise_type(state, COIR_LUA_NAMED("name"), 2, "string");
    }
    if (!coir_lua_push_own_field(state)) {
        lua_pushnil(state);
    }
    return 1;
}

int coir_lua_node_cancel_actions(lua_State *state)
{
    coir_node node = {coir_lua_check_node(state)->id};
    const char *name = lua_isnoneornil(state, 2) ? NULL : coir_lua_check_text(state, 2, COIR_LUA_NAMED("name"));
    bool alive = coir_node_alive(node);
    coir_lua_require(state, (name ? coir_action_cancel_by_name(node, name) : coir_action_cancel_all(node)) || alive);
    return 0;
}

static void call_and_release(void *user)
{
    coir_lua_on_call(user);
    coir_lua_closure_release(user);
}

int coir_lua_node_on_destroy(lua_State *state)
{
    coir_node node = {coir_lua_check_node(state)->id};
    coir_lua_closure *closure = coir_lua_hold_function(state, 2);
    if (!coir_node_on_destroy(node, call_and_release, closure)) {
        coir_lua_closure_release(closure);
        coir_lua_raise_failure(state);
    }
    return 0;
}

/* If a C game has replaced the user data, the hooks must not get it. */
static void release_hooks(void *user)
{
    const coir_lua_closure *closure = user;
    if (coir_node_alive(closure->node)) {
        coir_node_set_hooks(closure->node, NULL, NULL);
    }
    coir_lua_closure_release(user);
}

/* Pushes the node's user data, which is what hooks receive. */
static void push_hooks(lua_State *state, coir_node node)
{
    coir_lua_push_fields(state, 1);
    lua_rawgeti(state, -1, COIR_LUA_HOOKS_KEY);
    const void *user = coir_node_user(node);
    if (user && user != lua_touserdata(state, -1)) {
        coir_lua_raise(state, NULL, "the node has user data from C, which its hooks would receive");
    }
    if (!user) {
        coir_lua_closure *closure = coir_lua_new_closure(state);
        closure->node = node;
        lua_pushvalue(state, -1);
        lua_rawseti(state, -4, COIR_LUA_HOOKS_KEY);
        coir_lua_closure_hold(state, -1);
        if (!coir_node_set_user(node, closure, release_hooks)) {
            coir_lua_closure_release(closure);
            coir_lua_raise_failure(state);
        }
    }
}

int coir_lua_node_set_hooks(lua_State *state)
{
    coir_node node = {coir_lua_check_node(state)->id};
    lua_settop(state, 3);
    for (int i = 2; i <= 3; i++) {
        if (!lua_isnil(state, i) && !lua_isfunction(state, i)) {
            coir_lua_raise_type(state, COIR_LUA_NAMED(i == 2 ? "enter" : "exit"), i, "function");
        }
    }
    push_hooks(state, node);
    for (int i = 2; i <= 3; i++) {
        lua_pushvalue(state, i);
        lua_setiuservalue(state, -2, i - 1);
    }
    coir_node_fn *enter = lua_isnil(state, 2) ? NULL : coir_lua_on_node;
    coir_lua_require(state, coir_node_set_hooks(node, enter, lua_isnil(state, 3) ? NULL : coir_lua_on_node1));
    return 0;
}
