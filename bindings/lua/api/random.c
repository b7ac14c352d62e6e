/* Random generators: the director's, and a script's own. */
#include "api/binding.h"

typedef struct random_object {
    coir_lua_object object;
    coir_random own;
    bool is_directors;
} random_object;

static random_object *push_new(lua_State *state)
{
    return (random_object *)coir_lua_new_object(state, COIR_LUA_CLASS_RANDOM, sizeof(random_object), 0);
}

void coir_lua_push_director_random(lua_State *state)
{
    int *reference = &coir_lua_api_of(state)->references->random;
    if (*reference == 0) {
        push_new(state)->is_directors = true;
        *reference = luaL_ref(state, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(state, LUA_REGISTRYINDEX, *reference);
}

coir_random *coir_lua_check_random(lua_State *state, int index, const coir_lua_place *place)
{
    random_object *random = (random_object *)coir_lua_check_object(state, index, COIR_LUA_CLASS_RANDOM, place);
    coir_director *director = random->object.lua->director;
    if (random->is_directors && !director) {
        coir_lua_raise(state, NULL, "the director has been destroyed");
    }
    return random->is_directors ? coir_director_random(director) : &random->own;
}

static uint64_t check_bits(lua_State *state, int index, const coir_lua_place *place)
{
    return (uint64_t)coir_lua_check_integer(state, index, LUA_MININTEGER, LUA_MAXINTEGER, place);
}

int coir_lua_random(lua_State *state)
{
    uint64_t seed = check_bits(state, 1, COIR_LUA_NAMED("seed"));
    coir_random_seed(&push_new(state)->own, seed);
    return 1;
}

int coir_lua_random_state(lua_State *state)
{
    lua_pushinteger(state, (lua_Integer)coir_lua_check_random(state, 1, NULL)->state);
    return 1;
}

int coir_lua_random_set_state(lua_State *state)
{
    coir_random *random = coir_lua_check_random(state, 1, NULL);
    random->state = check_bits(state, 3, NULL);
    return 0;
}
