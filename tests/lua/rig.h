/* A running game with a Lua, for a test to run scripts in. */
#pragma once

#include "support/game.h"

#include <coir/lua.h>

typedef struct lua_fixture {
    fixture *game;
    coir_lua *lua; /* its errors are kept for assert_script_error, and the game goes on */
} lua_fixture;

/* Scripts have the globals `director`, and `note(word)`, which adds to the trail. Tearing down fails after an error that
 * the test has not checked. */
int lua_set_up(void **state);
int lua_tear_down(void **state);
#define lua_test(test) cmocka_unit_test_setup_teardown(test, lua_set_up, lua_tear_down)

/* Another Lua of the same kind. A `memory_limit` of zero is the default. */
coir_lua *open_lua(coir_director *director, int memory_limit);

/* Runs the text as the script "test", which must not fail. */
#define run_script(lua, text) check_script(lua, text, NULL, __FILE__, __LINE__)

/* Runs it, and it must fail with `words` in its message. */
#define assert_script_fails(lua, text, words) check_script(lua, text, words, __FILE__, __LINE__)
void check_script(coir_lua *lua, const char *text, const char *words, const char *file, int line);

/* The errors since the last check contain `words`. If `words` is null, there were none. */
#define assert_script_error(words) check_script_error(words, __FILE__, __LINE__)
void check_script_error(const char *words, const char *file, int line);

/* The errors since the last check. */
const char *take_script_errors(void);
