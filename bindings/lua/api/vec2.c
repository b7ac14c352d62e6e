/* A vec2's constructor, and its operators. The interpreter does their usual cases by itself; see lua/fast.h. */
#include "api/binding.h"

void coir_lua_push_vec2(lua_State *state, coir_vec2 vector)
{
    coir_lua_fast_push_vec2(state, vector.x, vector.y);
}

coir_vec2 coir_lua_check_vec2(lua_State *state, int index, const coir_lua_place *place)
{
    float parts[2];
    if (coir_lua_fast_to_vec2(state, index, parts)) {
        return (coir_vec2){parts[0], parts[1]};
    }
    coir_vec2 read = {0};
    coir_lua_check_value(state, index, COIR_LUA_RECORD_VEC2, place, &read);
    return read;
}

int coir_lua_vec2(lua_State *state)
{
    if (!coir_lua_fast_make_vec2(state)) {
        coir_lua_check_number(state, 1, COIR_LUA_NAMED("x"));
        coir_lua_raise_type(state, COIR_LUA_NAMED("y"), 2, "number");
    }
    return 1;
}

static coir_vec2 operand(lua_State *state, int index)
{
    return coir_lua_check_vec2(state, index, COIR_LUA_NAMED("arithmetic on a vec2"));
}

static coir_vec2 factor(lua_State *state, int index)
{
    if (lua_type(state, index) != LUA_TNUMBER) {
        return operand(state, index);
    }
    float both = (float)lua_tonumber(state, index);
    return (coir_vec2){both, both};
}

static int return_vec2(lua_State *state, float x, float y)
{
    coir_lua_push_vec2(state, (coir_vec2){x, y});
    return 1;
}

static int add(lua_State *state)
{
    coir_vec2 a = operand(state, 1), b = operand(state, 2);
    return return_vec2(state, a.x + b.x, a.y + b.y);
}

static int subtract(lua_State *state)
{
    coir_vec2 a = operand(state, 1), b = operand(state, 2);
    return return_vec2(state, a.x - b.x, a.y - b.y);
}

static int multiply(lua_State *state)
{
    coir_vec2 a = factor(state, 1), b = factor(state, 2);
    return return_vec2(state, a.x * b.x, a.y * b.y);
}

static int divide(lua_State *state)
{
    coir_vec2 a = factor(state, 1), b = factor(state, 2);
    return return_vec2(state, a.x / b.x, a.y / b.y);
}

static int negate(lua_State *state)
{
    coir_vec2 a = operand(state, 1);
    return return_vec2(state, -a.x, -a.y);
}

const luaL_Reg coir_lua_vec2_operators[] = {
    {"__add", add}, {"__sub", subtract}, {"__mul", multiply}, {"__div", divide}, {"__unm", negate}, {NULL, NULL},
};

int coir_lua_vec2_lerp(lua_State *state)
{
    coir_vec2 from = coir_lua_check_vec2(state, 1, COIR_LUA_NAMED("self"));
    coir_vec2 to = coir_lua_check_vec2(state, 2, COIR_LUA_NAMED("to"));
    float share = (float)coir_lua_check_number(state, 3, COIR_LUA_NAMED("fraction"));
    return return_vec2(state, from.x * (1 - share) + to.x * share, from.y * (1 - share) + to.y * share);
}

int coir_lua_vec2_unpack(lua_State *state)
{
    coir_vec2 vector = coir_lua_check_vec2(state, 1, COIR_LUA_NAMED("self"));
    lua_pushnumber(state, vector.x);
    lua_pushnumber(state, vector.y);
    return 2;
}
