/* Fast paths for what a game does to each of its nodes in every frame. fast_paths.h defines these.
 *
 * A vec2 is a type of Lua's own, LUA_TVEC2. Its two floats are in the value, as a number is, so arithmetic makes no garbage. The
 * names of a userdata can be read and written without calling its metamethods, which still handle every other case. */
#pragma once

#include <stdbool.h>

struct lua_State;

void coir_lua_fast_push_vec2(struct lua_State *state, float x, float y);

/* Returns false if the value is not a vec2. */
bool coir_lua_fast_to_vec2(struct lua_State *state, int index, float parts[2]);

/* For a C function whose first two arguments are numbers: pushes them as a vec2. Otherwise it returns false. */
bool coir_lua_fast_make_vec2(struct lua_State *state);

/* A number or a vec2. Each function gets the userdata's memory. It may call back into Lua, but must raise no error: if it returns
 * false, the metamethod is called. */
typedef struct coir_lua_fast_property {
    bool (*get)(const void *object, float parts[2]);
    bool (*set)(const void *object, const float parts[2]);
    bool is_vec2;
} coir_lua_fast_property;

enum {
    COIR_LUA_FAST_SHIFT = 32
};

/* Replaces the table of members at the top with a closure of `fn` over it, to be a userdata's __index or __newindex. All calls
 * must pass the same `properties`. `fn` is then not called for these short names:
 *
 * - reading one that is a function in the table;
 * - one that is an integer there, if the bits from COIR_LUA_FAST_SHIFT up are one more than an index of `properties`;
 * - one that is not there, and is in the table that is the userdata's first user value. Nil, and that table itself, go to `fn`. */
void coir_lua_fast_push_handler(struct lua_State *state, int (*fn)(struct lua_State *),
                                const coir_lua_fast_property *properties);

/* As lua_pcall with the message handler `handler`, for the first user value of the userdata that has `reference` in the registry.
 * The one argument is `number`, and there are no results. After an error the message is at the top, over the handler.
 * It returns -1, and does nothing, if the thread is in a call already or has no room. */
int coir_lua_fast_call(struct lua_State *state, int (*handler)(struct lua_State *), int reference, double number);
