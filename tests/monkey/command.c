/* `coir monkey` as a command: its flags, its files and its status. */
#include "finding.h"

#include "support/scratch.h"

#include <string.h>

static void a_sound_game_passes_and_nothing_is_left(void **state)
{
    (void)state;
    SDL_RemovePath(FOUND);
    assert_int_equal(hunt("--seconds", "1", "--jobs", "2", "--", "nothing", (SCRATCH "/screenshot.png")), 0);
    assert_printed("Nothing was found.");
    assert_false(SDL_GetPathInfo(FOUND, NULL));
    assert_false(SDL_GetPathInfo(SCRATCH "/data", NULL));
    assert_false(SDL_GetPathInfo(SCRATCH "/screenshot.png", NULL));
    assert_int_equal(count_files(SCRATCH "/temporary", NULL), 0);
}

static void a_seed_repeats_a_search_and_shrinking_keeps_to_its_fault(void **state)
{
    (void)state;
    static char first[sizeof output];
    assert_int_equal(hunt("--jobs", "2", "--", "two"), 1);
    assert_printed(
        "planted: twice\nIt takes 3 events and 1 frame:\n  frame 1      key F9 down\n  frame 1      key F9 up\n");
    SDL_strlcpy(first, strstr(output, "Found a fault after"), sizeof first);
    assert_int_equal(hunt("--jobs", "2", "--", "two"), 1);
    assert_printed(first);
}

static void an_error_may_be_ignored(void **state)
{
    (void)state;
    assert_int_equal(hunt("--seconds", "1", "--ignore", "handle is null", "--", "error"), 0);
}

static void a_long_run_is_one_run(void **state)
{
    (void)state;
    assert_int_equal(hunt("--long", "--", "growth"), 1);
    assert_printed("runs 1,");
    assert_printed("MiB    nodes\n");
    assert_printed("Memory in the longest run: ");
    assert_printed("planted: growth\nIt takes 0 events and 2000 frames.");
}

static void only_a_recording_is_replaced(void **state)
{
    (void)state;
    save_text("notes.txt", "precious");
    assert_int_equal(hunt("--out", (SCRATCH "/notes.txt"), "--", "start"), 2);
    assert_printed("is not a recording");
    char *notes = SDL_LoadFile(SCRATCH "/notes.txt", NULL);
    assert_string_equal(notes, "precious");
    SDL_free(notes);

    assert_int_equal(hunt("--out", (SCRATCH "/no/such/folder.rec"), "--", "start"), 2);
    assert_printed("cannot be written");
}

static void what_is_not_a_game_is_refused(void **state)
{
    (void)state;
    assert_int_equal(run(COMMAND, "monkey", (SCRATCH "/absent"), "--out", FOUND), 2);
    assert_printed("there is no such program");
    assert_int_equal(run(COMMAND, "monkey", COMMAND, "--out", FOUND), 2);
    assert_printed("did not answer as a Coir game does");
    assert_int_equal(run(COMMAND, "monkey", (SCRATCH "/temporary"), "--out", FOUND), 2);
    assert_printed("main.lua");
    assert_int_equal(count_files(SCRATCH "/temporary", NULL), 0);
}

static void wrong_flags_are_named(void **state)
{
    (void)state;
    assert_int_equal(run(COMMAND, "monkey"), 2);
    assert_printed("monkey needs a program");
    assert_int_equal(hunt("--seconds=nan"), 2);
    assert_printed("--seconds takes a number");
    assert_int_equal(hunt("--jobs", "0"), 2);
    assert_int_equal(hunt("--seed"), 2);
    assert_printed("a value is needed after \"--seed\"");
    assert_int_equal(hunt("--frames", "3"), 2);
    assert_printed("monkey has no flag \"--frames\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_game_passes_and_nothing_is_left),
        cmocka_unit_test(a_seed_repeats_a_search_and_shrinking_keeps_to_its_fault),
        cmocka_unit_test(an_error_may_be_ignored),
        cmocka_unit_test(a_long_run_is_one_run),
        cmocka_unit_test(only_a_recording_is_replaced),
        cmocka_unit_test(what_is_not_a_game_is_refused),
        cmocka_unit_test(wrong_flags_are_named),
    };
    return cmocka_run_group_tests(tests, set_up_shell, NULL);
}
