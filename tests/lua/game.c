/* A folder with a main.lua, as an app. */
#include "lua/rig.h"
#include "support/log.h"
#include "support/scratch.h"

#include <coir/lua/lua.h>

#include <string.h>

static char *arguments[] = {(char[]){"program"}, (char[]){"easy"}, (char[]){"two words"}, NULL};

static bool describe(const char *main_script, coir_app_desc *desc)
{
    empty_scratch();
    save_text("main.lua", main_script);
    empty_folder(SCRATCH "/assets");
    save_text("assets/sizes.lua", "return {width = 320, height = 180}");
    collect_errors();
    return coir_lua_describe(SCRATCH, 3, arguments, desc);
}

/* Starts the game on a director of its own, and ends both. Returns what `start` did. */
static bool play(const coir_app_desc *desc)
{
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    bool started = desc->start(director, desc->user);
    coir_director_destroy(director);
    desc->cleanup(desc->user);
    assert_int_equal(allocations_live(), 0);
    return started;
}

static void the_table_fills_every_field_of_the_desc(void **state)
{
    (void)state;
    coir_app_desc desc;
    assert_true(
        describe("local sizes = require 'sizes'\n"
                 "return {title = 'Cave', id = 'org.example.cave', width = sizes.width, height = sizes.height,\n"
                 "    fit = 'no_border', background = '#102030', filter = 'nearest', fps = 30, renderer = 'sdl',\n"
                 "    frame_width = 640, frame_height = 360, zoom = 2, samples = 4, fullscreen = true, resizable = true,\n"
                 "    high_density = true, suspend_when_inactive = true, preferred_languages = 'pt-BR,en',\n"
                 "    record_crashes = true, start = function() end}",
                 &desc));
    assert_string_equal(desc.title, "Cave");
    assert_string_equal(desc.id, "org.example.cave");
    assert_string_equal(desc.preferred_languages, "pt-BR,en");
    assert_true(desc.width == 320 && desc.height == 180 && desc.frame_width == 640 && desc.frame_height == 360);
    assert_true(desc.fit == COIR_FIT_NO_BORDER && desc.filter == COIR_FILTER_NEAREST && desc.renderer == COIR_RENDERER_SDL);
    assert_true(desc.background.b == 0x30 && desc.fps == 30 && desc.zoom == 2 && desc.samples == 4);
    assert_true(desc.fullscreen && desc.resizable && desc.high_density && desc.suspend_when_inactive &&
                desc.record_crashes);
    assert_true(play(&desc));
    assert_warned(NULL);
}

static void a_broken_main_is_reported_once_by_start_or_else_by_cleanup(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\nreturn {", "main.lua:2: unexpected symbol"},
        {"require 'nothing'", "main.lua:1: module 'nothing' not found"},
        {"local function start() end", "main.lua must end with a table"},
        {"return {titel = 'Cave', start = print}", "titel"},
        {"return {width = 'wide', start = print}", "width"},
        {"return {user = 1, start = print}", "user"},
        {"return {title = 'Cave'}", "`start` must be a function, not a nil value"},
        {"return {start = print, cleanup = 1}", "`cleanup` must be a function"},
    };
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        coir_app_desc desc;
        assert_false(describe(cases[i / 2][0], &desc));
        assert_warned(NULL);
        if (i % 2 == 0) {
            assert_false(play(&desc));
        } else {
            desc.cleanup(desc.user);
        }
        const char *found = strstr(take_errors(), cases[i / 2][1]);
        assert_non_null(found);
        assert_null(strstr(found + 1, cases[i / 2][1]));
    }
}

static void a_missing_folder_or_zip_is_named(void **state)
{
    (void)state;
    static const char *const folders[] = {SCRATCH "/nothing", SCRATCH "/nothing.zip"};
    for (size_t i = 0; i < COUNT(folders); i++) {
        coir_app_desc desc;
        collect_errors();
        assert_false(coir_lua_describe(folders[i], 0, NULL, &desc));
        assert_false(play(&desc));
        assert_warned(folders[i]);
    }
}

static void an_error_of_the_engines_reaches_a_script_without_the_folder(void **state)
{
    (void)state;
    coir_app_desc desc;
    assert_true(describe("return {start = function(director)\n"
                         "    warn(select(2, pcall(coir.image.load, director, 'sizes.lua')))\n"
                         "end}",
                         &desc));
    collect_warnings();
    assert_true(play(&desc));
    assert_warned(": assets/sizes.lua: the file is not");
}

static void each_start_has_a_new_lua_with_the_arguments(void **state)
{
    (void)state;
    coir_app_desc desc;
    assert_true(describe("runs = (runs or 0) + 1\n"
                         "words = table.concat({...}, '|') .. '|' .. table.concat(arg, '|', 0)\n"
                         "return {start = function(director) return runs == 1 and director ~= nil end}",
                         &desc));
    assert_null(coir_lua_from_desc(&desc));
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    assert_true(desc.start(director, desc.user));
    lua_State *lua = coir_lua_state(coir_lua_from_desc(&desc));
    lua_getglobal(lua, "words");
    assert_string_equal(lua_tostring(lua, -1), "easy|two words|main.lua|easy|two words");
    coir_director_destroy(director);
    assert_true(play(&desc));
}

static void start_may_refuse_and_cleanup_comes_last(void **state)
{
    (void)state;
    coir_app_desc desc;
    assert_true(describe("return {start = function() return false end,\n"
                         "        cleanup = function() warn(select(2, pcall(os.time))) end}",
                         &desc));
    collect_warnings();
    assert_false(play(&desc));
    assert_string_equal(take_errors(), "the director is destroyed\n");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_fills_every_field_of_the_desc),
        cmocka_unit_test(a_broken_main_is_reported_once_by_start_or_else_by_cleanup),
        cmocka_unit_test(a_missing_folder_or_zip_is_named),
        cmocka_unit_test(an_error_of_the_engines_reaches_a_script_without_the_folder),
        cmocka_unit_test(each_start_has_a_new_lua_with_the_arguments),
        cmocka_unit_test(start_may_refuse_and_cleanup_comes_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
