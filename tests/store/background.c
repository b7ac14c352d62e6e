#define _DEFAULT_SOURCE

#include "rig.h"

#include "store/system.h"

#include <sched.h>

static const double frame = 1.0 / 64;

/* These let the worker finish, and move no frame time on. */
static void await_score(coir_store store, int64_t score)
{
    while (saved_score() != score) {
        coir_store_tick(store, 0);
        sched_yield();
    }
}

static void await_error(coir_store store)
{
    while (coir_error_code() == COIR_ERROR_NONE) {
        coir_store_tick(store, 0);
        sched_yield();
    }
}

static void constant_changes_are_saved_every_second(void **state)
{
    (void)state;
    coir_store store = coir_store_open(FOLDER);
    for (int score = 1; score <= 3 * 64; score++) {
        coir_store_set_int(store, "score", score);
        coir_store_tick(store, frame);
        if (score % 64 == 0) {
            await_score(store, score);
        }
    }
    assert_int_equal(saved_score(), 3 * 64);
    coir_store_close(store);
}

static void steady_play_allocates_nothing(void **state)
{
    (void)state;
    coir_store store = coir_store_open(FOLDER);
    coir_store_set_int(store, "score", 0);
    long before = allocations_made();
    for (int score = 1; score <= 1000; score++) {
        coir_store_set_int(store, "score", score);
        coir_store_tick(store, frame);
    }
    coir_store_close(store);
    assert_int_equal(allocations_made(), before);
    assert_int_equal(saved_score(), 1000);
}

/* Holding the folder's lock stands in for a slow disk. */
static void play_goes_on_while_a_save_is_stuck(void **state)
{
    (void)state;
    static const uint8_t bytes[100000];
    save_score(0);
    intptr_t lock = 0;
    assert_int_equal(coir_system_lock(FOLDER "/save.lock", &lock), COIR_LOCK_TAKEN);

    coir_store store = coir_store_open(FOLDER);
    for (int score = 1; score <= 100; score++) {
        assert_true(coir_store_set_int(store, "score", score));
        assert_true(coir_store_set_bytes(store, "growing", bytes, (size_t)score * 1000));
        coir_store_tick(store, 1);
    }
    assert_int_equal(saved_score(), 0);

    coir_system_unlock(lock);
    assert_true(coir_store_flush(store));
    assert_int_equal(saved_score(), 100);
    assert_false(exists(FOLDER "/save.kept-1.coir"));
    coir_store_close(store);
}

static void count_failure(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)level, (void)code, (void)message;
    ++*(int *)user;
}

static void failure_is_reported_on_the_game_thread_and_retried_later(void **state)
{
    (void)state;
    int failures = 0;
    coir_log_set_hook(count_failure, &failures);
    assert_true(SDL_SaveFile(SCRATCH, "in the way", 10));
    coir_store store = coir_store_open(FOLDER);
    coir_store_set_int(store, "score", 1);
    coir_store_tick(store, 1);
    await_error(store);
    assert_error(COIR_ERROR_FILE, "cannot save");

    for (int i = 1; i < 10 * 64; i++) {
        coir_store_set_int(store, "score", i);
        coir_store_tick(store, frame);
        sched_yield();
    }
    assert_true(SDL_RemovePath(SCRATCH));
    coir_store_set_int(store, "score", 1000);
    coir_store_tick(store, frame);
    await_score(store, 1000);
    coir_store_close(store);
    support_install();
    assert_int_equal(failures, 1);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        store_test(constant_changes_are_saved_every_second),
        store_test(steady_play_allocates_nothing),
        store_test(play_goes_on_while_a_save_is_stuck),
        store_test(failure_is_reported_on_the_game_thread_and_retried_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
