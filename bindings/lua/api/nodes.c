/* The members of a node that are written by hand: its parts, its hooks, and the properties that a game uses in every frame. */
#include "api/binding.h"

/* A property's first argument is the node whose metatable has called it, so it needs no check. */
static coir_node self(lua_State *state)
{
    return (coir_node){((const coir_lua_object *)lua_touserdata(state, 1))->id};
}

/* ---- Fast properties. Only a getter that gives zero can have failed. ---- */

static coir_node node_of(const void *object)
{
    return (coir_node){((const coir_lua_object *)object)->id};
}

static bool get_position(const void *object, float parts[2])
{
    coir_vec2 position = coir_node_position(node_of(object));
    parts[0] = position.x;
    parts[1] = position.y;
    return position.x != 0 || position.y != 0 || coir_node_alive(node_of(object));
}

static bool set_position(const void *object, const float parts[2])
{
    return coir_node_set_position(node_of(object), (coir_vec2){parts[0], parts[1]});
}

static bool get_y(const void *object, float parts[2])
{
    bool alive = get_position(object, parts);
    parts[0] = parts[1];
    return alive;
}

static bool set_x(const void *object, const float parts[2])
{
    float old[2];
    return get_position(object, old) && coir_node_set_position(node_of(object), (coir_vec2){parts[0], old[1]});
}

static bool set_y(const void *object, const float parts[2])
{
    float old[2];
    return get_position(object, old) && coir_node_set_position(node_of(object), (coir_vec2){old[0], parts[0]});
}

static bool get_rotation(const void *object, float parts[2])
{
    parts[0] = coir_node_rotation(node_of(object));
    return parts[0] != 0 || coir_node_alive(node_of(object));
}

static bool set_rotation(const void *object, const float parts[2])
{
    return coir_node_set_rotation(node_of(object), parts[0]);
}

const char *const coir_lua_fast_names[] = {"position", "x", "y", "rotation"};
const coir_lua_fast_property coir_lua_fast_properties[] = {
    {get_position, set_position, true},
    {get_position, set_x, false},
    {get_y, set_y, false},
    {get_rotation, set_rotation, false},
};

/* These two serve both `x` and `y`, where the fast path has failed. */
int coir_lua_node_coordinate(lua_State *state)
{
    float parts[2];
    coir_lua_require(state, get_position(lua_touserdata(state, 1), parts));
    lua_pushnumber(state, parts[*lua_tostring(state, 2) == 'y']);
    return 1;
}

int coir_lua_node_set_coordinate(lua_State *state)
{
    const float parts[2] = {(float)coir_lua_check_number(state, 3, NULL)};
    coir_lua_require(state, (*lua_tostring(state, 2) == 'y' ? set_y : set_x)(lua_touserdata(state, 1), parts));
    return 0;
}

int coir_lua_node_director(lua_State *state)
{
    float parts[2];
    coir_lua_require(state, get_position(lua_touserdata(state, 1), parts));
    coir_lua_push_director(state);
    return 1;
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

int coir_lua_node_extend(lua_State *state)
{
    const coir_lua_object *node = coir_lua_check_node(state);
    if (!lua_istable(state, 2)) {
        coir_lua_raise_type(state, COIR_LUA_NAMED("class"), 2, "table");
    }

    /* The node's own member would hide it. */
    lua_settop(state, 2);
    coir_lua_push_metatable(state, node->type);
    lua_getfield(state, 3, "members");
    for (lua_pushnil(state); lua_next(state, 2); lua_pop(state, 2)) {
        lua_pushvalue(state, -2);
        if (lua_rawget(state, 4) != LUA_TNIL) {
            coir_lua_raise(state, NULL, "the class has '%s', which the node has too", lua_tostring(state, -3));
        }
    }
    coir_lua_push_fields(state, 1);
    lua_pushvalue(state, 2);
    lua_rawseti(state, -2, COIR_LUA_EXTENDS_KEY);
    lua_settop(state, 1);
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
