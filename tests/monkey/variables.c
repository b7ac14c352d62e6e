/* The monkey follows progress that shows only in a game's variables. */
#include "finding.h"

static void eight_keys_with_a_counter(void **state)
{
    assert_int_equal(hunt("--", *state), 1);
    assert_printed("planted: code");
    assert_printed("It takes 8 events and 1 frame:\n  frame 1      key F down\n  frame 1      key M down\n");
}

int main(void)
{
    static char in_static[] = "code", on_heap[] = "heap";
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(eight_keys_with_a_counter, in_static),
        cmocka_unit_test_prestate(eight_keys_with_a_counter, on_heap),
    };
    return cmocka_run_group_tests(tests, set_up_shell, NULL);
}
