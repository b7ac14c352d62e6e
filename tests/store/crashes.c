#define _DEFAULT_SOURCE

#include "large_save.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Saves in a child, which is stopped as it enters and leaves each system call, and killed at the
 * stop numbered `stops`. Returns false if it finished first. */
static bool kill_while_saving(int64_t score, int stops)
{
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        coir_store store = coir_store_open(FOLDER);
        if (!play(store, score) || ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0) {
            _exit(1);
        }
        raise(SIGSTOP);
        _exit(!coir_store_flush(store));
    }

    int status = 0;
    waitpid(child, &status, 0);
    if (!WIFSTOPPED(status)) {
        print_message("this system does not allow tracing a child\n");
        skip();
    }
    for (int i = 0; i < stops && WIFSTOPPED(status); i++) {
        assert_int_equal(ptrace(PTRACE_SYSCALL, child, NULL, NULL), 0);
        waitpid(child, &status, 0);
    }
    if (!WIFSTOPPED(status)) {
        assert_int_equal(status, 0);
        return false;
    }
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    return true;
}

static void kill_at_any_moment_leaves_the_old_data_or_the_new(void **state)
{
    (void)state;
    int old = 0, fresh = 0;
    save_game(1);
    for (int stops = 0; kill_while_saving(2, stops); stops++) {
        int64_t score = load_whole_game();
        assert_true(score == 2 || (score == 1 && fresh == 0));
        old += score == 1;
        fresh += score == 2;
        save_game(3);
        assert_false(exists(FOLDER "/save.new"));
        save_game(1);
    }
    assert_int_equal(load_whole_game(), 2);
    assert_true(old > 0 && fresh > 0);
}

static void full_disk_is_an_error_and_keeps_the_old_data(void **state)
{
    (void)state;
    save_game(1);
    coir_store store = coir_store_open(FOLDER);
    assert_true(play(store, 2));

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    for (rlim_t room = 0; room <= 30000; room += 10000) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max});
        bool flushed = coir_store_flush(store);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_false(flushed);
        assert_error(COIR_ERROR_FILE, strerror(EFBIG));
        assert_int_equal(load_whole_game(), 1);
        assert_false(exists(FOLDER "/save.new"));
    }
    coir_store_close(store);
    assert_int_equal(load_whole_game(), 2);
}

static pid_t start_copy(int64_t first_score, int64_t last_score)
{
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        coir_store store = coir_store_open(FOLDER);
        for (int64_t score = first_score; score <= last_score; score++) {
            play(store, score);
            while (!coir_store_flush(store)) {
                /* On a slow disk, a copy may give up waiting for its turn. */
                if (!strstr(coir_error_message(), "still saving")) {
                    _exit(1);
                }
            }
        }
        _exit(0);
    }
    return child;
}

static void two_copies_of_a_game_never_mix_their_saves(void **state)
{
    (void)state;
    save_game(1);
    const pid_t copies[] = {start_copy(100, 130), start_copy(200, 230)};
    for (size_t i = 0; i < COUNT(copies); i++) {
        int status = 0;
        while (waitpid(copies[i], &status, WNOHANG) == 0) {
            load_whole_game();
        }
        assert_int_equal(status, 0);
    }
    assert_int_equal(load_whole_game() % 100, 30);
}

static void copies_that_save_at_once_lose_no_key(void **state)
{
    (void)state;
    pid_t copies[3];
    char key[32];
    for (size_t i = 0; i < COUNT(copies); i++) {
        copies[i] = fork();
        assert_true(copies[i] >= 0);
        coir_store store = copies[i] == 0 ? coir_store_open(FOLDER) : (coir_store){0};
        for (int level = 0; store.id && level < 10; level++) {
            snprintf(key, sizeof key, "%zu.%d", i, level);
            coir_store_set_bool(store, key, true);
            while (!coir_store_flush(store) && strstr(coir_error_message(), "still saving")) {
            }
        }
        if (copies[i] == 0) {
            _exit(0);
        }
    }
    for (size_t i = 0; i < COUNT(copies); i++) {
        waitpid(copies[i], NULL, 0);
    }
    coir_store store = coir_store_open(FOLDER);
    for (size_t i = 0; i < COUNT(copies) * 10; i++) {
        snprintf(key, sizeof key, "%zu.%zu", i / 10, i % 10);
        assert_true(coir_store_bool(store, key, false));
    }
    coir_store_close(store);
}

static int SDLCALL exit_now(void *user)
{
    (void)user;
    exit(0);
}

static void exit_saves_from_any_thread(void **state)
{
    (void)state;
    for (int score = 1; score <= 2; score++) {
        fflush(NULL);
        pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0) {
            play(coir_store_open(FOLDER), score);
            SDL_WaitThread(score == 1 ? SDL_CreateThread(exit_now, "exit", NULL) : NULL, NULL);
            exit(0);
        }
        waitpid(child, NULL, 0);
        assert_int_equal(load_whole_game(), score);
    }
}

static void forked_child_does_not_save_for_its_parent(void **state)
{
    (void)state;
    coir_store store = coir_store_open(FOLDER);
    assert_true(play(store, 1));
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        exit(0);
    }
    waitpid(child, NULL, 0);
    assert_false(exists(SAVE));
    coir_store_close(store);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        store_test(kill_at_any_moment_leaves_the_old_data_or_the_new),
        store_test(full_disk_is_an_error_and_keeps_the_old_data),
        store_test(two_copies_of_a_game_never_mix_their_saves),
        store_test(copies_that_save_at_once_lose_no_key),
        store_test(exit_saves_from_any_thread),
        store_test(forked_child_does_not_save_for_its_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
