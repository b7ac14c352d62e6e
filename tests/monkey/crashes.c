/* Crash recordings. */
#include "shell.h"

#include "support/scratch.h"

#include <string.h>

static char folder[1024], kept[1100];

/* Windows keeps a game's data where no variable can move it, so the game says where that is. */
static int find_folder(void **state)
{
    set_up_shell(state);
    run(CRASHER, "crash");
    run(CRASHER, "end");
    assert_printed("crash.rec\n");
    const char *path = strstr(output, "earlier: ") + strlen("earlier: ");
    SDL_strlcpy(kept, path, strcspn(path, "\n") + 1);
    SDL_strlcpy(folder, kept, strlen(kept) - strlen("crash.rec"));
    return 0;
}

static int forget(void **state)
{
    (void)state;
    assert_non_null(strstr(folder, "org.coir.crasher"));
    remove_tree(folder);
    return 0;
}

static void a_run_that_ends_well_leaves_no_recording(void **state)
{
    (void)state;
    assert_int_equal(run(CRASHER, "end"), 0);
    assert_int_equal(run(CRASHER, "exit"), 0);
    assert_printed("earlier: none");
    assert_int_equal(run(CRASHER, "--headless", "crash"), 70);
    assert_int_equal(count_files(folder, "*.rec"), 0);
}

static void a_crash_is_offered_until_it_is_discarded(void **state)
{
    (void)state;
    assert_int_equal(run(CRASHER, "crash"), 70);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(run(CRASHER, "end"), 0);
        assert_printed(kept);
    }
    assert_int_equal(run(CRASHER, "--headless", "--replay", kept, "crash"), 70);
    assert_printed("earlier: none\nframe 5");

    assert_int_equal(run(CRASHER, "discard"), 0);
    assert_printed("discarded");
    assert_int_equal(count_files(folder, "*.rec"), 0);
}

static void only_the_latest_failure_is_kept(void **state)
{
    (void)state;
    for (int i = 0; i < 5; i++) {
        run(CRASHER, "crash");
    }
    assert_int_equal(run(CRASHER, "fail"), 1);
    run(CRASHER, "end");
    assert_int_equal(count_files(folder, "*.rec"), 1);
    assert_int_equal(run(CRASHER, "--headless", "--replay", kept, "fail"), 1);
    assert_printed("frame 5");
    assert_null(strstr(output, "coir:"));
}

static void a_copy_that_still_runs_has_not_crashed(void **state)
{
    (void)state;
    SDL_Process *first = launch((const char *[]){CRASHER, "wait", NULL}, "first");
    char running[1100];
    SDL_snprintf(running, sizeof running, "%s/running-1.rec", folder);
    for (SDL_PathInfo info; !SDL_GetPathInfo(running, &info) || info.size == 0;) {
        assert_false(SDL_WaitProcess(first, false, NULL));
        SDL_Delay(10);
    }
    assert_int_equal(run(CRASHER, "end"), 0);
    assert_printed("earlier: none");

    SDL_KillProcess(first, true);
    finish(first, "first");
    run(CRASHER, "end");
    assert_printed(kept);
}

static void a_replay_learns_what_the_recorded_run_did_and_deletes_nothing(void **state)
{
    (void)state;
    run(CRASHER, "crash");
    assert_int_equal(run(CRASHER, "--record", (SCRATCH "/offered.rec"), "discard"), 0);
    assert_int_equal(run(CRASHER, "--headless", "--replay", (SCRATCH "/offered.rec"), "discard"), 0);
    assert_printed(kept);

    run(CRASHER, "crash");
    run(CRASHER, "end");
    assert_int_equal(run(CRASHER, "--headless", "--replay", (SCRATCH "/offered.rec"), "discard"), 0);
    assert_printed("discarded");
    assert_true(SDL_GetPathInfo(kept, NULL));
}

static void a_game_runs_where_nothing_can_be_recorded(void **state)
{
    (void)state;
    char path[1100];
    SDL_snprintf(path, sizeof path, "%s/running.lock", folder);
    assert_true(SDL_CreateDirectory(path));
    assert_int_equal(run(CRASHER, "end"), 0);
    assert_printed("a crash will not be recorded");
    assert_printed("frame 5");
    assert_true(SDL_RemovePath(path));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_run_that_ends_well_leaves_no_recording, forget),
        cmocka_unit_test_setup(a_crash_is_offered_until_it_is_discarded, forget),
        cmocka_unit_test_setup(only_the_latest_failure_is_kept, forget),
        cmocka_unit_test_setup(a_copy_that_still_runs_has_not_crashed, forget),
        cmocka_unit_test_setup(a_replay_learns_what_the_recorded_run_did_and_deletes_nothing, forget),
        cmocka_unit_test_setup(a_game_runs_where_nothing_can_be_recorded, forget),
    };
    return cmocka_run_group_tests(tests, find_folder, NULL);
}
