/* What the files of the binding share.
 *
 * A function that takes a lua_State or a reader may raise a Lua error, so no frame of the engine's may be under it. A finalizer
 * can run at any allocation. It may not use an object of the engine's, so a pointer that the engine has returned stays valid while
 * it is converted. */
#pragma once

#include "api/tables.h"
#include "lua/fast.h"
#include "vm/vm.h"

#include <stddef.h>

typedef struct coir_lua_routine coir_lua_routine;
typedef struct coir_lua_emit coir_lua_emit;
typedef struct coir_lua_cache_entry coir_lua_cache_entry;

/* Registry references to what is made on first use. Each is 0 until then. */
typedef struct coir_lua_references {
    int classes[COIR_LUA_CLASS_COUNT];      /* metatables */
    int records[COIR_LUA_RECORD_COUNT + 1]; /* metatables; the last is that of events */
    int enums[COIR_LUA_ENUM_COUNT];         /* tables from name to value */
    int director, random;
    int schedulers;   /* a list */
    int kept_strings; /* a set */
    int weak_objects, cache;
} coir_lua_references;

struct coir_lua_api {
    coir_lua_references *references;
    lua_State *spare; /* a thread with an empty stack, for cleanups, which may come when another's is full */
    coir_lua_cache_entry *cache;
    uint32_t cache_count, cache_capacity;
    int weak_cursor, weak_limit, weak_reused; /* see take_weak_slot */
    coir_lua_routine *routine;                /* the innermost that is running */
    const coir_lua_emit *emit;                /* the innermost director:emit */
    bool told_of_dark_color;
    uint8_t checked_fields[512]; /* a bit for each hash of a class and a name; see warn_of_misspelling */
};

static inline coir_lua_api *coir_lua_api_of(lua_State *state)
{
    return coir_lua_of(state)->api;
}

/* ---- open.c ---- */

/* Pushes the table that `reference` names, which it makes if there is none. */
void coir_lua_push_kept_table(lua_State *state, int *reference);

/* Keeps a value, and the Lua itself, for the engine. Letting go zeroes the reference, does nothing if that is zero, and raises no
 * error. The Lua may be closed when it returns. */
int coir_lua_keep(lua_State *state, int index);
void coir_lua_let_go(coir_lua *lua, int *reference);

/* ---- errors.c. A message begins with the script's line and the member that is running. ---- */

/* Where a value is among a call's arguments, as in `shapes[2].size`. */
typedef struct coir_lua_place {
    const struct coir_lua_place *outer;
    const char *name; /* or null for an item of a list */
    lua_Integer item;
} coir_lua_place;

#define COIR_LUA_NAMED(text) (&(const coir_lua_place){.name = (text)})

/* `place` may be null. The format is that of lua_pushfstring. */
_Noreturn void coir_lua_raise(lua_State *state, const coir_lua_place *place, const char *format, ...);
_Noreturn void coir_lua_raise_type(lua_State *state, const coir_lua_place *place, int index, const char *expected);

/* These take the engine's last error, and clear it. */
const char *coir_lua_push_failure(lua_State *state);
_Noreturn void coir_lua_raise_failure(lua_State *state);

static inline void coir_lua_require(lua_State *state, bool succeeded)
{
    if (!succeeded) {
        coir_lua_raise_failure(state);
    }
}

/* Finds the name that a misspelt one was meant to be. Start it with `given` alone. */
typedef struct coir_lua_spelling {
    const char *given, *best;
    size_t distance;
} coir_lua_spelling;

void coir_lua_spelling_try(coir_lua_spelling *spelling, const char *name);
void coir_lua_spelling_try_keys(coir_lua_spelling *spelling, lua_State *state, int table);
void coir_lua_spelling_try_fields(coir_lua_spelling *spelling, const coir_lua_record *record);

/* Pushes "; did you mean 'NAME'?", or an empty string. */
const char *coir_lua_push_suggestion(lua_State *state, const coir_lua_spelling *spelling);

/* The key at `index` as text for a message, whatever its type. */
const char *coir_lua_key_text(lua_State *state, int index);

/* ---- objects.c ---- */

/* The userdata for a handle or a pointer. A node's user value is a table of the script's own fields. */
typedef struct coir_lua_object {
    const void *tag;
    uint64_t id; /* for a scheduler, a scope that shows whether it still exists */
    coir_lua *lua;
    coir_lua_routine *routines; /* a node's */
    int reference;              /* keeps it while the engine does */
    uint8_t type;               /* its class */
} coir_lua_object;

/* The integer keys of a node's fields. A part's key is its class. */
enum {
    COIR_LUA_HOOKS_KEY = COIR_LUA_CLASS_COUNT,
    COIR_LUA_EXTENDS_KEY,
};

/* `size` is that of a struct that begins with a coir_lua_object. It is zeroed. */
coir_lua_object *coir_lua_new_object(lua_State *state, int type, size_t size, int user_values);

/* Null if the value is not an object. */
coir_lua_object *coir_lua_to_object(lua_State *state, int index);

/* Any object that holds what the class `handle` does. */
coir_lua_object *coir_lua_check_object(lua_State *state, int index, int handle, const coir_lua_place *place);
coir_lua_object *coir_lua_check_self(lua_State *state, int handle);

/* A node stands for its scope. */
coir_scope coir_lua_check_scope(lua_State *state, int index, const coir_lua_place *place);
coir_director *coir_lua_check_director(lua_State *state, int index, const coir_lua_place *place);

/* Pushes the one value for a handle, or nil for a null one. */
void coir_lua_push_handle(lua_State *state, int handle, uint64_t id);

/* Pushes the table of the node's fields, which it makes if there is none. */
void coir_lua_push_fields(lua_State *state, int node);

/* For the node or the part at `index`, these push the node, and one of its parts. */
void coir_lua_push_node_of(lua_State *state, int index);
void coir_lua_push_part(lua_State *state, int index, int part);

/* ---- cache.c: from a handle to its value ---- */

/* Pushes the value, or returns false. */
bool coir_lua_cache_find(lua_State *state, int handle, uint64_t id);

/* Adds the object at the top, after a reserve. A node is found through its `reference`, and adding one raises no error. Any other
 * object is held weakly. */
void coir_lua_cache_reserve(lua_State *state);
void coir_lua_cache_add(lua_State *state, int handle, const coir_lua_object *object);

/* ---- classes.c ---- */

void coir_lua_push_metatable(lua_State *state, int type);

/* Pushes a table from each name of a class to its method, or to a number for its property. */
void coir_lua_push_members(lua_State *state, int type);
void coir_lua_push_function(lua_State *state, int member);

/* The same as a table's __call. */
void coir_lua_push_table_call(lua_State *state, int member);

/* For the node at 1 and the name at 2: pushes the field of the script's own, or returns false if it was never assigned. */
bool coir_lua_push_own_field(lua_State *state);

/* The member that the running C function stands for, or null. */
const coir_lua_member *coir_lua_running_member(lua_State *state);

/* Gives the metatable at the top its name, and hides it from scripts, so that its functions can trust their first argument. */
void coir_lua_seal_metatable(lua_State *state, const char *name);

/* ---- read.c: from Lua to C ---- */

typedef struct coir_lua_closure coir_lua_closure;

/* Holds all that a converted value points to. It lasts until the C function that began it returns. */
typedef struct coir_lua_reader {
    lua_State *state;
    int kept; /* the stack index of nil, or of a list of strings and userdata */
    int kept_count;
    coir_lua_closure *closure; /* of the functions read so far, or null */
    int closure_index;
    size_t used;
    coir_lua_cell room[64];
} coir_lua_reader;

/* Pushes two values, which must stay. */
void coir_lua_reader_begin(coir_lua_reader *reader, lua_State *state);

/* Zeroed memory. */
void *coir_lua_reader_allocate(coir_lua_reader *reader, size_t count, size_t size);

/* The size of one of the slot's values. `room` gives at least that, and the same on every platform. */
size_t coir_lua_slot_size(const coir_lua_slot *slot, bool room);

/* Converts the value at `index` into the slot's place in `base`. */
void coir_lua_read(coir_lua_reader *reader, int index, const coir_lua_slot *slot, const coir_lua_place *place, void *base);
void coir_lua_read_struct(coir_lua_reader *reader, int index, int record, const coir_lua_place *place, void *out);

/* For a key and its value at the top of the stack. Returns the field's place in its record. */
int coir_lua_read_field(coir_lua_reader *reader, const coir_lua_record *record, const coir_lua_place *place, void *out);

/* Fills in the `user` and the `cleanup` among the slots, if a function has been read. */
void coir_lua_fill_user(const coir_lua_reader *reader, coir_lua_range slots, void *base);

double coir_lua_check_number(lua_State *state, int index, const coir_lua_place *place);
lua_Integer coir_lua_check_integer(lua_State *state, int index, lua_Integer low, lua_Integer high,
                                   const coir_lua_place *place);
uint8_t coir_lua_check_color_part(lua_State *state, int index, const coir_lua_place *place);
const char *coir_lua_check_bytes(lua_State *state, int index, size_t *size, const coir_lua_place *place);

/* A string with no zero byte, or a number, which becomes a string on the stack. */
const char *coir_lua_check_text(lua_State *state, int index, const coir_lua_place *place);

/* ---- enums.c ---- */

int coir_lua_check_enum(lua_State *state, int index, int type, const coir_lua_place *place);
uint32_t coir_lua_check_flags(lua_State *state, int index, int type, const coir_lua_place *place);
void coir_lua_push_enum(lua_State *state, int type, int value);
void coir_lua_push_flags(lua_State *state, int type, uint32_t bits);

/* ---- push.c: from C to Lua ---- */

/* Pushes what is at the slot's place in `base`. */
void coir_lua_push(lua_State *state, const coir_lua_slot *slot, const void *base);

/* Adds a struct's fields to the table at the top. */
void coir_lua_set_fields(lua_State *state, const coir_lua_record *record, const void *from);

/* The field with this name, or null. */
const coir_lua_slot *coir_lua_find_field(const coir_lua_record *record, const char *name);

/* ---- values.c: vectors, rectangles, circles and colours ---- */

/* Copies the value at `index` if it is of this record. The second also takes a table, or the text of a colour. */
bool coir_lua_to_value(lua_State *state, int index, int record, void *out);
void coir_lua_check_value(lua_State *state, int index, int record, const coir_lua_place *place, void *out);

void coir_lua_push_value(lua_State *state, int record, const void *from);
void coir_lua_open_vec2(lua_State *state);
coir_color coir_lua_parse_color(lua_State *state, int index, const coir_lua_place *place);

/* ---- vec2.c ---- */

void coir_lua_push_vec2(lua_State *state, coir_vec2 vector);
coir_vec2 coir_lua_check_vec2(lua_State *state, int index, const coir_lua_place *place);
extern const luaL_Reg coir_lua_vec2_operators[];

/* ---- calls.c ---- */

int coir_lua_call_member(lua_State *state, const coir_lua_member *member);

/* ---- closures.c ---- */

/* The `user` of a callback. Its user values are the script's functions, and then one more value to keep. */
struct coir_lua_closure {
    coir_lua *lua;
    int reference;  /* 0 unless the engine has it */
    coir_node node; /* for hooks */
};

enum {
    COIR_LUA_KEPT_VALUE = COIR_LUA_MAX_FUNCTIONS + 1
};

coir_lua_closure *coir_lua_new_closure(lua_State *state);
void coir_lua_closure_set(lua_State *state, int closure, int function, int index, const coir_lua_place *place);

/* Keeps the closure at `index` until coir_lua_closure_release, which is its cleanup. Raise no error between this and the call
 * that takes it, and release it if that call fails. */
void coir_lua_closure_hold(lua_State *state, int index);
coir_call_fn coir_lua_closure_release;

/* All three steps for the one function at `index`. It pushes the closure. */
coir_lua_closure *coir_lua_hold_function(lua_State *state, int index);

/* Pushes the handle that a call has returned for a held closure, or releases that and raises the call's error. */
int coir_lua_return_started(lua_State *state, coir_lua_closure *closure, int handle, uint64_t id);

/* Calls the script for the engine. It raises no error, and leaves `result` as it is after one. */
void coir_lua_invoke(coir_lua_closure *closure, int callback, const coir_lua_cell *cells, void *result);

/* ---- nodes.c ---- */

/* The properties that the interpreter handles by itself, with their names. */
enum {
    COIR_LUA_FAST_PROPERTIES = 4
};
extern const coir_lua_fast_property coir_lua_fast_properties[COIR_LUA_FAST_PROPERTIES];
extern const char *const coir_lua_fast_names[COIR_LUA_FAST_PROPERTIES];

/* For a method of a node. If it was called on a part, this puts the node in its place. */
coir_lua_object *coir_lua_check_node(lua_State *state);

/* ---- events.c ---- */

void coir_lua_push_event(lua_State *state, const coir_event *event);
void coir_lua_read_event(coir_lua_reader *reader, int index, const coir_lua_place *place, coir_event *event);

/* ---- schedulers.c ---- */

void coir_lua_push_scheduler(lua_State *state, coir_scheduler *scheduler);
coir_scheduler *coir_lua_check_scheduler(lua_State *state, int index, const coir_lua_place *place);

/* ---- random.c ---- */

void coir_lua_push_director_random(lua_State *state);
coir_random *coir_lua_check_random(lua_State *state, int index, const coir_lua_place *place);

/* ---- routines.c ---- */

/* It raises no error. */
void coir_lua_end_routines(coir_lua_object *node);
