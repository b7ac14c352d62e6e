/* The monkey finds faults that are hard to reach, and shrinks each to the fewest events and frames. */
#include "finding.h"

#include "support/scratch.h"

static void assert_found(const char *fault, const char *name, const char *size)
{
    char words[64];
    SDL_snprintf(words, sizeof words, "planted: %s\n", name);
    assert_int_equal(hunt("--", fault), 1);
    assert_printed("The game crashed:");
    assert_printed(words);
    assert_printed(size);
    assert_int_not_equal(replay(fault), 0);
    assert_printed(words);
}

static void a_small_button_behind_two_menus(void **state)
{
    (void)state;
    assert_found("dialog", "dialog", "It takes 3 events and 1 frame:");
}

static void a_click_replaces_the_keys_that_reach_a_button(void **state)
{
    (void)state;
    assert_found("row", "row", "It takes 2 events and 1 frame:");
}

static void keys_that_are_compared_with_a_list(void **state)
{
    (void)state;
    assert_found("history", "history", "It takes 7 events and 1 frame:");
}

static void a_pause_in_three_frames(void **state)
{
    (void)state;
    assert_found("pause", "pause", "It takes 2 events and 301 frames:");
}

static void a_drop_on_a_small_goal(void **state)
{
    (void)state;
    assert_found("drag", "drag", "It takes 2 events and 1 frame:");
}

static void a_typed_word(void **state)
{
    (void)state;
    assert_found("text", "text", "It takes 3 events and 1 frame:");
}

static void keys_in_a_lua_game(void **state)
{
    (void)state;
    save_text("main.lua", "local code, progress = { 'm', 'f2', 'page_up', 'm', '9', 'left' }, 0\n"
                          "return { start = function(director)\n"
                          "    local scene = coir.scene(director)\n"
                          "    scene:on('key_down', function(event)\n"
                          "        progress = event.code == code[progress + 1] and progress + 1 or 0\n"
                          "        assert(progress < #code, 'planted')\n"
                          "    end)\n"
                          "    director:push(scene)\n"
                          "end }\n");
    assert_int_equal(run(COMMAND, "monkey", SCRATCH, "--seed", "1", "--jobs", "1", "--seconds", "280", "--out", FOUND), 1);
    assert_printed("main.lua:6: planted");
    assert_printed("It takes 6 events and 1 frame:");
    assert_int_equal(run(COMMAND, "run", SCRATCH, "--headless", "--renderer", "sdl", "--replay", FOUND), 1);
    assert_printed("main.lua:6: planted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_button_behind_two_menus),
        cmocka_unit_test(keys_that_are_compared_with_a_list),
        cmocka_unit_test(a_click_replaces_the_keys_that_reach_a_button),
        cmocka_unit_test(a_pause_in_three_frames),
        cmocka_unit_test(a_drop_on_a_small_goal),
        cmocka_unit_test(a_typed_word),
        cmocka_unit_test(keys_in_a_lua_game),
    };
    return cmocka_run_group_tests(tests, set_up_shell, NULL);
}
