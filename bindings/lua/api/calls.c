/* Makes any call of the tables: converts its arguments, calls the engine, and converts the results or raises the error. */
#include "api/binding.h"

#include <limits.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 8
};

typedef struct call {
    const coir_lua_member *member;
    const coir_lua_slot *slots; /* the result's is first */
    const coir_lua_slot *list;  /* that the engine fills, or null */
    int most;                   /* of its items that the script wants */
    coir_lua_cell cells[COIR_LUA_MAX_PARAMETERS];
    coir_lua_cell result[COIR_LUA_RESULT_SIZE / sizeof(coir_lua_cell)];
    coir_lua_reader reader;
} call;

static void store(call *made, size_t offset, const void *value, size_t size)
{
    memcpy((char *)made->cells + offset, value, size);
}

static void read_arguments(call *made)
{
    lua_State *state = made->reader.state;
    int index = 1;
    for (const coir_lua_slot *slot = made->slots + 1; slot < made->slots + made->member->slots.count; slot++) {
        if (slot->type == COIR_LUA_USER || slot->type == COIR_LUA_CLEANUP) {
            continue;
        }
        if (!(slot->flags & COIR_LUA_OUT)) {
            coir_lua_read(&made->reader, index, slot, COIR_LUA_NAMED(slot->name), made->cells);
            index += index == 1 && made->member->form == COIR_LUA_SETTER ? 2 : 1;
        } else if (slot->flags & COIR_LUA_LIST) {
            bool all = lua_isnil(state, index);
            made->list = slot;
            made->most = all ? INT_MAX : (int)coir_lua_check_integer(state, index, 0, INT_MAX, COIR_LUA_NAMED("max"));
        } else {
            void *out = coir_lua_reader_allocate(&made->reader, 1, coir_lua_slot_size(slot, true));
            store(made, slot->offset, &out, sizeof out);
        }
    }
}

static void call_engine(call *made)
{
    coir_error_clear();
    coir_lua_thunks[made->member->thunk](made->member->fn, made->cells, made->result);
}

/* Asks again with more room, for as long as the engine fills all of it. */
static void fill_list(call *made)
{
    int capacity = FIRST_CAPACITY, count = 0;
    for (;; capacity = (count > capacity ? count : capacity) * 2) {
        capacity = capacity < made->most ? capacity : made->most;
        void *items = coir_lua_reader_allocate(&made->reader, (size_t)capacity, coir_lua_slot_size(made->list, true));
        store(made, made->list->offset, &items, sizeof items);
        store(made, made->list->count, &capacity, sizeof capacity);
        call_engine(made);
        memcpy(&count, made->result, sizeof count);
        if (count < capacity || capacity == made->most) {
            break;
        }
    }
    count = count < capacity ? count : capacity;
    store(made, made->list->count, &count, sizeof count);
}

/* A result that can show a failure decides. For any other, the recorded error does. */
static bool has_failed(const call *made)
{
    const coir_lua_slot *slot = made->slots;
    if (slot->type >= COIR_LUA_STATUS) {
        return made->result->bytes[0] == 0;
    }
    return (slot->type != COIR_LUA_OBJECT || made->result->integer == 0) && coir_error_code() != COIR_ERROR_NONE;
}

static int return_failure(lua_State *state, int type)
{
    coir_error code = coir_error_code();
    if (type == COIR_LUA_MAY_HAVE_ENDED && (code == COIR_ERROR_HANDLE || code == COIR_ERROR_NONE)) {
        coir_error_clear();
        lua_pushboolean(state, false);
        return 1;
    }
    if (type == COIR_LUA_MAY_FAIL && code != COIR_ERROR_HANDLE && code != COIR_ERROR_ARGUMENT) {
        lua_pushboolean(state, false);
        coir_lua_push_failure(state);
        return 2;
    }
    coir_lua_raise_failure(state);
}

static int push_protected(lua_State *state)
{
    coir_lua_push(state, lua_touserdata(state, 1), lua_touserdata(state, 2));
    return 1;
}

/* The list is the caller's to free, even if Lua runs out of memory. */
static void push_and_free_names(lua_State *state, const coir_lua_slot *slot, call *made)
{
    coir_lua_slot copy = *slot;
    lua_pushcfunction(state, push_protected);
    lua_pushlightuserdata(state, &copy);
    lua_pushlightuserdata(state, made->cells);
    int status = lua_pcall(state, 2, 1, 0);
    coir_name_list_free(made->cells[slot->offset / sizeof *made->cells].pointer);
    if (status != LUA_OK) {
        lua_error(state);
    }
}

static int push_results(call *made)
{
    lua_State *state = made->reader.state;
    const coir_lua_slot *slot = made->slots;
    int top = lua_gettop(state);
    if (slot->type == COIR_LUA_SELF) {
        lua_pushvalue(state, 1);
    } else if (slot->type == COIR_LUA_PART) {
        coir_lua_push_part(state, 1, slot->detail);
    } else if (slot->type == COIR_LUA_MAY_HAVE_ENDED || slot->type == COIR_LUA_MAY_FAIL) {
        lua_pushboolean(state, true);
    } else if (slot->type != COIR_LUA_VOID && slot->type != COIR_LUA_STATUS && !made->list) {
        coir_lua_push(state, slot, made->result);
    }

    while (++slot < made->slots + made->member->slots.count) {
        if (slot->type == COIR_LUA_NAMES) {
            push_and_free_names(state, slot, made);
        } else if (slot->flags & COIR_LUA_OUT) {
            coir_lua_push(state, slot, made->cells);
        }
    }
    return lua_gettop(state) - top;
}

int coir_lua_call_member(lua_State *state, const coir_lua_member *member)
{
    call made;
    made.member = member;
    made.slots = &coir_lua_slots[member->slots.first];
    made.list = NULL;
    made.result->integer = 0;
    memset(made.cells, 0, sizeof made.cells);

    /* Every argument then has a place, under those of the reader. */
    lua_settop(state, member->form == COIR_LUA_SETTER ? 3 : member->slots.count);
    lua_settop(state, member->slots.count + 1);
    coir_lua_reader_begin(&made.reader, state);
    read_arguments(&made);

    coir_lua_closure *closure = made.reader.closure;
    if (closure) {
        /* A task's name is not copied. */
        lua_pushvalue(state, made.reader.kept);
        lua_setiuservalue(state, made.reader.closure_index, COIR_LUA_KEPT_VALUE);
        coir_lua_fill_user(&made.reader, member->slots, made.cells);
        coir_lua_closure_hold(state, made.reader.closure_index);
    }
    if (made.list) {
        fill_list(&made);
    } else {
        call_engine(&made);
    }

    if (has_failed(&made)) {
        if (closure) {
            coir_lua_closure_release(closure);
        }
        return return_failure(state, made.slots->type);
    }
    return push_results(&made);
}
