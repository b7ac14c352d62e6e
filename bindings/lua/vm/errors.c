/* Protected calls, and the report of an error that no script catches. */
#include "lua/fast.h"
#include "vm/internal.h"

#include <coir/error.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_CAUSE = 1500,  /* bytes of the script's own message, which leaves room for the traceback */
    FIRST_LEVELS = 10, /* of a deep traceback */
    LAST_LEVELS = 6,
    CALLBACK_LEVELS = 3, /* what the engine's own frames count as, of Lua's 200 levels of C calls */
};

/* ---- The message. Writing it allocates nothing. ---- */

static void add_part(coir_lua_text *text, const char *part, size_t most)
{
    size_t room = sizeof text->bytes - 1 - text->length, length = strlen(part);
    most = most < room ? most : room;
    if (length > most) {
        /* Not in the middle of a character. */
        for (length = most; length > 0 && (part[length] & 0xC0) == 0x80; length--) {
        }
    }
    memcpy(text->bytes + text->length, part, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

static void add(coir_lua_text *text, const char *part)
{
    add_part(text, part, SIZE_MAX);
}

/* A long one loses its middle, since each coroutine that an error leaves puts its own place in front. */
static void add_cause(coir_lua_text *text, const char *cause)
{
    size_t length = strlen(cause);
    add_part(text, cause, length > MAX_CAUSE ? MAX_CAUSE / 2 : MAX_CAUSE);
    if (length > MAX_CAUSE) {
        const char *end = cause + length - MAX_CAUSE / 2;
        while ((*end & 0xC0) == 0x80) {
            end++;
        }
        add(text, " ... ");
        add(text, end);
    }
}

static void add_number(coir_lua_text *text, int number)
{
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%d", number);
    add(text, digits);
}

static void add_place(coir_lua_text *text, const char *file, int line)
{
    add(text, file);
    if (line > 0) {
        add(text, ":");
        add_number(text, line);
    }
}

/* lua_getstack walks the calls, so this searches by halves. */
static int count_levels(lua_State *thread)
{
    lua_Debug call;
    int low = 0, high = 1;
    for (; lua_getstack(thread, high - 1, &call); high *= 2) {
        low = high;
    }
    while (low + 1 < high) {
        int middle = (low + high) / 2;
        *(lua_getstack(thread, middle - 1, &call) ? &low : &high) = middle;
    }
    return low;
}

static void add_level(coir_lua_text *text, lua_State *thread, int level)
{
    lua_Debug call;
    lua_getstack(thread, level, &call);
    lua_getinfo(thread, "Slnt", &call);

    /* One of the binding's own, which would mean nothing to the script's author. */
    if (*call.what == 'C' && !call.name) {
        return;
    }
    add(text, "\n\t");
    add_place(text, call.short_src, call.currentline);
    if (call.name) {
        add(text, strcmp(call.namewhat, "metamethod") == 0 ? ": in metamethod '" : ": in function '");
        add_part(text, call.name, 80);
        add(text, "'");
    } else if (*call.what == 'm') {
        add(text, ": in main chunk");
    } else {
        add(text, ": in function <");
        add_place(text, call.short_src, call.linedefined);
        add(text, ">");
    }
    add(text, call.istailcall ? "\n\t(...tail calls...)" : "");
}

static bool begins_with_place(const char *message)
{
    for (const char *at = message; *at != '\0' && *at != '\n' && at < message + LUA_IDSIZE; at++) {
        size_t digits = *at == ':' ? strspn(at + 1, "0123456789") : 0;
        if (digits > 0 && at[digits + 1] == ':') {
            return true;
        }
    }
    return false;
}

/* The calls of `thread` count from level `first`. */
static void write_message(coir_lua_text *text, const char *cause, lua_State *thread, int first)
{
    int levels = count_levels(thread), script = first;
    lua_Debug call;
    while (script < levels && lua_getstack(thread, script, &call) && lua_getinfo(thread, "Sl", &call) &&
           *call.what == 'C') {
        script++;
    }

    text->length = 0;
    if (script < levels && !begins_with_place(cause)) {
        add_place(text, call.short_src, call.currentline);
        add(text, ": ");
    }
    add_cause(text, cause);
    if (script >= levels) {
        return;
    }
    add(text, "\nstack traceback:");
    for (int level = first; level < levels; level++) {
        int skipped = levels - LAST_LEVELS - level;
        if (level == first + FIRST_LEVELS && skipped > 1) {
            add(text, "\n\t(...");
            add_number(text, skipped);
            add(text, " more calls...)");
            level += skipped;
        }
        add_level(text, thread, level);
    }
}

/* Returns text for the error at index 1. */
static int describe_value(lua_State *state)
{
    if (lua_isstring(state, 1)) {
        lua_pushvalue(state, 1);
        lua_tostring(state, -1);
    } else if (!luaL_callmeta(state, 1, "__tostring") || lua_type(state, -1) != LUA_TSTRING) {
        lua_pushfstring(state, "the error is a %s value", luaL_typename(state, 1));
    }
    return 1;
}

static int handle_error(lua_State *state)
{
    coir_lua_text *text = &coir_lua_of(state)->errors->last;
    describe_value(state);
    write_message(text, lua_tostring(state, -1), state, 1);
    lua_pushstring(state, text->bytes);
    return 1;
}

static void note_memory_error(lua_State *thread)
{
    coir_lua *lua = coir_lua_of(thread);
    char cause[80];
    (void)snprintf(cause, sizeof cause, "not enough memory (scripts may use %d MiB)", lua->desc.memory_limit);
    write_message(&lua->errors->memory, cause, thread, 0);
}

/* ---- The report ---- */

static void hold_errors(coir_lua *lua, bool holds)
{
    if (lua->is_game && lua->holding != holds) {
        lua->holding = holds;
        coir_app_hold_errors(holds);
    }
}

void coir_lua_report(coir_lua *lua, const char *message)
{
    hold_errors(lua, false);
    if (lua->desc.on_error) {
        lua->desc.on_error(lua->desc.user, message);
    } else if (!lua->failed) {
        lua->failed = true;
        if (!lua->director || !coir_app_fail(lua->director, message)) {
            coir_error_report(COIR_ERROR_STATE, message);
        }
    }
}

void coir_lua_warn(lua_State *state, const char *message)
{
    lua_Debug call;
    char text[400];
    for (int level = 0; !coir_lua_of(state)->quiet && lua_getstack(state, level, &call); level++) {
        if (lua_getinfo(state, "Sl", &call) && *call.what != 'C') {
            (void)snprintf(text, sizeof text, "%s:%d: %s", call.short_src, call.currentline, message);
            coir_error_report(COIR_ERROR_NONE, text);
            return;
        }
    }
}

/* Once the game has failed every loop ends, so `pcall` cannot keep one going. */
static int check_loop(lua_State *thread)
{
    coir_lua *lua = coir_lua_of(thread);
    coir_lua_text *text = &lua->errors->loop;
    coir_script_state found = lua->director && !lua->failed ? coir_app_check_script(lua->director) : COIR_SCRIPT_RUNNING;
    if (found == COIR_SCRIPT_SLOW) {
        write_message(text, "the script has run for 3 s in one frame; is this an endless loop?", thread, 0);
        coir_error_report(COIR_ERROR_NONE, text->bytes);
    } else if (found == COIR_SCRIPT_INTERRUPTED) {
        write_message(text, "the script was interrupted, since it did not return; is this an endless loop?", thread, 0);
        coir_lua_report(lua, text->bytes);
        lua->failed = true;
    }
    return lua->failed;
}

void coir_lua_make_game(coir_lua *lua)
{
    lua->is_game = true;
    coir_lua_on_loop(lua->state, check_loop);
}

/* Lua turns an error in a finalizer into a warning, which comes in parts. */
static void note_finalizer_error(void *user, const char *part, int more)
{
    coir_lua *lua = user;
    coir_lua_text *text = &lua->errors->finalizer;
    add_part(text, part, MAX_CAUSE);
    if (!more) {
        text->length = 0;
        coir_lua_report(lua, text->bytes);
    }
}

/* Lua aborts when this returns. */
static int explain_panic(lua_State *state)
{
    coir_error_report(COIR_ERROR_STATE, lua_type(state, -1) == LUA_TSTRING ? lua_tostring(state, -1) : "a Lua error");
    coir_error_report(COIR_ERROR_STATE, "the game used Lua's C API outside coir_lua_protect, and that raised this error");
    return 0;
}

void coir_lua_catch_errors(coir_lua *lua)
{
    lua->errors->memory.length = lua->errors->finalizer.length = 0;
    add(&lua->errors->memory, "not enough memory");
    lua_atpanic(lua->state, explain_panic);
    lua_setwarnf(lua->state, note_finalizer_error, lua);
    coir_lua_on_memory_error(lua->state, note_memory_error);
}

void coir_lua_report_thread(coir_lua *lua, lua_State *thread)
{
    lua_State *state = lua->state;
    if (lua_status(thread) == LUA_ERRMEM || !lua_checkstack(state, 2)) {
        coir_lua_report(lua, lua->errors->memory.bytes);
        return;
    }
    coir_lua_retain(lua);
    lua_pushcfunction(state, describe_value);
    lua_xmove(thread, state, 1);
    lua_pushvalue(state, -1);
    lua_xmove(state, thread, 1);
    lua_pcall(state, 1, 1, 0);

    coir_lua_text *text = &lua->errors->last;
    const char *cause = lua_type(state, -1) == LUA_TSTRING ? lua_tostring(state, -1) : "an error in __tostring";

    /* One that was too deep to start has no calls of its own. */
    write_message(text, cause, count_levels(thread) > 0 ? thread : state, 0);
    lua_pop(state, 1);
    coir_lua_report(lua, text->bytes);
    coir_lua_release(lua);
}

/* ---- Protected calls ---- */

static void report_status(coir_lua *lua, int status)
{
    bool described = status != LUA_ERRMEM && lua_type(lua->state, -1) == LUA_TSTRING;
    coir_lua_report(lua, described ? lua_tostring(lua->state, -1) : lua->errors->memory.bytes);
}

bool coir_lua_try_tick(coir_lua *lua, int reference, double dt)
{
    /* The protected call at the end of the frame stops the holding. */
    hold_errors(lua, !lua->failed);
    coir_lua_retain(lua);
    int status = lua->failed ? LUA_OK : coir_lua_fast_call(lua->state, handle_error, reference, dt);
    if (status > LUA_OK) {
        report_status(lua, status);
        lua_pop(lua->state, 2);
    }
    coir_lua_release(lua);
    return status >= LUA_OK;
}

/* The stack has the handler, a function and its arguments. It is left with only the results. */
static bool call_and_report(coir_lua *lua, int arguments, int results)
{
    lua_State *state = lua->state;
    int handler = lua_gettop(state) - arguments - 1;
    lua_Debug outer;
    hold_errors(lua, true);
    int status = lua_pcall(state, arguments, results, handler);
    if (!lua_getstack(state, 0, &outer)) {
        hold_errors(lua, false);
    }
    if (status == LUA_OK) {
        lua_remove(state, handler);
        return true;
    }
    report_status(lua, status);
    lua_settop(state, handler - 1);
    return false;
}

static bool can_call(coir_lua *lua, int slots)
{
    if (!lua->failed && !lua_checkstack(lua->state, slots)) {
        coir_lua_report(lua, "stack overflow, or not enough memory for the stack");
        return false;
    }
    return !lua->failed;
}

static int enter_from_engine(lua_State *state)
{
    lua_CFunction fn = lua_tocfunction(state, 2);
    lua_settop(state, 1);
    coir_lua_add_depth(state, CALLBACK_LEVELS);
    fn(state);
    return 0;
}

bool coir_lua_protect(coir_lua *lua, coir_lua_fn *fn, void *data)
{
    if (!lua || !fn) {
        coir_error_report(COIR_ERROR_ARGUMENT, "coir_lua_protect: it needs a Lua and a function");
        return false;
    }
    lua_State *state = lua->state;
    coir_lua_retain(lua);
    bool worked = can_call(lua, 4);
    if (worked) {
        lua_pushcfunction(state, handle_error);
        lua_pushcfunction(state, enter_from_engine);
        lua_pushlightuserdata(state, data);
        lua_pushcfunction(state, fn);
        worked = call_and_report(lua, 2, 0) && !lua->failed;
    }
    coir_lua_release(lua);
    return worked;
}

static int enter_from_host(lua_State *state)
{
    coir_lua_add_depth(state, CALLBACK_LEVELS);
    lua_call(state, lua_gettop(state) - 1, LUA_MULTRET);
    return lua_gettop(state);
}

bool coir_lua_call(coir_lua *lua, int arguments, int results)
{
    if (!lua || arguments < 0 || arguments >= lua_gettop(lua->state) || results < LUA_MULTRET || results > 250) {
        coir_error_report(COIR_ERROR_ARGUMENT, "coir_lua_call: it needs a Lua, a function and its arguments on the stack, "
                                               "and up to 250 results");
        return false;
    }
    lua_State *state = lua->state;
    coir_lua_retain(lua);
    bool worked = can_call(lua, 3 + results);
    if (worked) {
        /* A call that is not inside another needs no count of the engine's frames, and most calls are such. */
        lua_Debug outer;
        int added = lua_getstack(state, 0, &outer) ? 2 : 1;
        lua_pushcfunction(state, handle_error);
        if (added == 2) {
            lua_pushcfunction(state, enter_from_host);
        }
        lua_rotate(state, -arguments - 1 - added, added);
        worked = call_and_report(lua, arguments + added - 1, results);
    } else {
        lua_pop(state, arguments + 1);
    }
    coir_lua_release(lua);
    return worked;
}
