/* The monkey finds faults that are hard to reach, and shrinks each to the fewest events and frames. */
#include "finding.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_button_behind_two_menus),
        cmocka_unit_test(keys_that_are_compared_with_a_list),
        cmocka_unit_test(a_pause_in_three_frames),
        cmocka_unit_test(a_drop_on_a_small_goal),
        cmocka_unit_test(a_typed_word),
    };
    return cmocka_run_group_tests(tests, set_up_shell, NULL);
}
