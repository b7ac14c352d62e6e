/* What Coir's Lua has that others lack. additions.h defines these. */
#pragma once

#include <stddef.h>

struct lua_State;

/* Past this many bytes, as `collectgarbage("count")` counts them, an allocation fails. */
void coir_lua_set_memory_limit(struct lua_State *state, size_t bytes);

/* `fn` is called just before an error for want of memory is raised, for which Lua calls no message handler. It must not allocate. */
void coir_lua_on_memory_error(struct lua_State *state, void (*fn)(struct lua_State *state));

/* `fn` is called at every 1,024th jump of a script. It must not allocate or use the stack. Unless it returns 0, an error is raised. */
void coir_lua_on_loop(struct lua_State *state, int (*fn)(struct lua_State *state));

/* Gives the collector its work for the next frame. It may run finalizers. */
void coir_lua_end_frame(struct lua_State *state);

/* In place of lua_topointer, for text: objects are numbered from 1 as they are first shown. Anything else gives null. */
const void *coir_lua_identity(struct lua_State *state, int index);

/* Makes the next object that is first used as a key hash as the first did. */
void coir_lua_restart_key_serials(struct lua_State *state);

/* Adds to the depth of C calls, for frames that Lua cannot see. It lasts until the protected call that is running returns. */
void coir_lua_add_depth(struct lua_State *state, int levels);
