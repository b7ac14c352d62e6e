/* Each kind of fault that the monkey looks for. */
#include "finding.h"

static void an_error_is_found_and_its_recording_shows_it(void **state)
{
    (void)state;
    assert_int_equal(hunt("--", "error"), 1);
    assert_printed("The game logged an error:\n  coir_node_set_opacity: the node handle is null\nIt takes 2 events");
    assert_printed("found.rec");
    replay("error");
    assert_printed("coir: coir_node_set_opacity");
}

static void an_error_is_found_behind_the_games_own_log_hook(void **state)
{
    (void)state;
    assert_int_equal(hunt("--", "unheard"), 1);
    assert_printed("coir_node_set_opacity");
}

static void a_loop_is_a_hang(void **state)
{
    (void)state;
    assert_int_equal(hunt("--hang", "0.5", "--", "spin"), 1);
    assert_printed("The game hangs:");
    assert_printed("It takes 2 events");
#ifndef _WIN32 /* Wine does not tell another process's CPU time */
    assert_printed("it has not returned after 0.5 s of CPU time");
#endif
}

static void so_is_a_wait_that_never_ends(void **state)
{
    (void)state;
    assert_int_equal(hunt("--hang", "0.5", "--", "block"), 1);
    assert_printed("The game hangs:\n  it has been blocked for 1 s\nIt takes 2 events");
}

static void a_game_that_reads_a_clock_does_not_replay(void **state)
{
    (void)state;
    assert_int_equal(hunt("--", "clock"), 1);
    assert_printed("A run does not replay:\n  the replay diverged at frame 2 of 2");
    assert_int_equal(replay("clock"), 3);
}

static void an_exit_with_a_failure_is_a_crash(void **state)
{
    (void)state;
    assert_int_equal(hunt("--", "exit"), 1);
    assert_printed("the process exited with status 7");
    assert_int_equal(replay("exit"), 7);
}

static void a_sanitizers_report_is_a_crash(void **state)
{
    (void)state;
#ifdef HAS_ADDRESS_SANITIZER
    assert_int_equal(hunt("--", "freed"), 1);
    assert_printed("The game crashed:\n  AddressSanitizer: heap-use-after-free");
    assert_printed("It takes 2 events");
#else
    skip();
#endif
}

static void a_crash_in_start_takes_no_events(void **state)
{
    (void)state;
    assert_int_equal(hunt("--", "start"), 1);
    assert_printed("It takes 0 events and 0 frames.");
    assert_int_not_equal(replay("start"), 0);
    assert_printed("planted: start");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_is_found_and_its_recording_shows_it),
        cmocka_unit_test(an_error_is_found_behind_the_games_own_log_hook),
        cmocka_unit_test(a_loop_is_a_hang),
        cmocka_unit_test(so_is_a_wait_that_never_ends),
        cmocka_unit_test(a_game_that_reads_a_clock_does_not_replay),
        cmocka_unit_test(an_exit_with_a_failure_is_a_crash),
        cmocka_unit_test(a_sanitizers_report_is_a_crash),
        cmocka_unit_test(a_crash_in_start_takes_no_events),
    };
    return cmocka_run_group_tests(tests, set_up_shell, NULL);
}
