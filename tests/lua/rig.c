#include "lua/rig.h"

#include <coir/lua/lauxlib.h>

#include <stdio.h>
#include <string.h>

static char errors[16384], taken[sizeof errors];

static void keep_error(void *user, const char *message)
{
    (void)user;
    size_t length = strlen(errors);
    (void)snprintf(errors + length, sizeof errors - length, "%s%s", length > 0 ? "\n" : "", message);
}

const char *take_script_errors(void)
{
    memcpy(taken, errors, strlen(errors) + 1);
    errors[0] = '\0';
    return taken;
}

void check_script_error(const char *words, const char *file, int line)
{
    const char *found = take_script_errors();
    if (words ? !strstr(found, words) : found[0] != '\0') {
        print_error("expected %s, and got: %.900s\n", words ? words : "no error", found[0] != '\0' ? found : "none");
        _fail(file, line);
    }
}

void check_script(coir_lua *lua, const char *text, const char *words, const char *file, int line)
{
    bool worked = coir_lua_run_text(lua, "test", text);
    check_script_error(words, file, line);
    _assert_true(worked == !words, "the result says whether the script failed", file, line);
}

static int note_word(lua_State *state)
{
    note(luaL_tolstring(state, 1, NULL));
    return 0;
}

coir_lua *open_lua(coir_director *director, int memory_limit)
{
    coir_lua *lua = coir_lua_create(director, &(coir_lua_desc){.memory_limit = memory_limit, .on_error = keep_error});
    assert_non_null(lua);
    assert_true(coir_lua_add_function(lua, "note", note_word, NULL));
    run_script(lua, "director = ...");
    return lua;
}

int lua_set_up(void **state)
{
    static lua_fixture opened;
    int status = game_set_up(state);
    take_script_errors();
    opened.game = *state;
    opened.lua = open_lua(opened.game->director, 0);
    *state = &opened;
    return status;
}

int lua_tear_down(void **state)
{
    const lua_fixture *opened = *state;
    void *game = opened->game;
    int status = game_tear_down(&game);
    assert_script_error(NULL);
    return status;
}
