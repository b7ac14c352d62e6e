/* math.random, on the director's generator. So --seed sets it, and a replay repeats it. */
#include "vm/internal.h"

#include <math.h>
#include <string.h>

static coir_random *generator(lua_State *state)
{
    coir_random *random = coir_director_random(coir_lua_need_director(state));
    if (!random) {
        luaL_error(state, "the director is destroyed");
    }
    return random;
}

/* From zero to `most`, each equally likely. */
static uint64_t draw_up_to(coir_random *random, uint64_t most)
{
    uint64_t mask = most, value;
    for (int shift = 1; shift < 64; shift *= 2) {
        mask |= mask >> shift;
    }
    do {
        value = coir_random_bits(random) & mask;
    } while (value > most);
    return value;
}

static int math_random(lua_State *state)
{
    int count = lua_gettop(state);
    if (count == 0) {
        lua_pushnumber(state, (double)(coir_random_bits(generator(state)) >> 11) * 0x1p-53);
        return 1;
    }
    if (count > 2) {
        return luaL_error(state, "wrong number of arguments");
    }
    lua_Integer low = count == 2 ? luaL_checkinteger(state, 1) : 1, high = luaL_checkinteger(state, count);
    if (count == 1 && high == 0) {
        low = LUA_MININTEGER;
        high = LUA_MAXINTEGER;
    }
    luaL_argcheck(state, low <= high, count, "interval is empty");
    uint64_t value = (uint64_t)low + draw_up_to(generator(state), (uint64_t)high - (uint64_t)low);
    lua_pushinteger(state, (lua_Integer)value);
    return 1;
}

/* With no argument, the seed comes from the generator itself. */
static int math_randomseed(lua_State *state)
{
    int whole = true;
    lua_Integer first =
        lua_isnone(state, 1) ? (lua_Integer)coir_random_bits(generator(state)) : lua_tointegerx(state, 1, &whole);
    if (!whole) {
        double number = luaL_checknumber(state, 1);
        luaL_argcheck(state, !isnan(number), 1, "the seed is not a number");
        memcpy(&first, &number, sizeof first);
    }
    lua_Integer second = luaL_optinteger(state, 2, 0);
    coir_random_seed(generator(state), (uint64_t)first + (uint64_t)second * 0x9E3779B97F4A7C15U);
    lua_pushinteger(state, first);
    lua_pushinteger(state, second);
    return 2;
}

void coir_lua_add_random(lua_State *state)
{
    static const luaL_Reg functions[] = {{"random", math_random}, {"randomseed", math_randomseed}, {NULL, NULL}};
    luaL_setfuncs(state, functions, 0);
}
