/* Other programs at the save file. On Windows, one that has a file open keeps it from being replaced. */
#include "large_save.h"

static const char *this_program;

static int save_until_killed(void)
{
    coir_store store = coir_store_open(FOLDER);
    int64_t score = coir_store_int(store, "score", 0);
    while (play(store, ++score) && coir_store_flush(store)) {
        SDL_Delay(1);
    }
    (void)fprintf(stderr, "%s\n", coir_error_message());
    return 1;
}

static void copy_that_is_read_from_and_then_killed_leaves_a_whole_save(void **state)
{
    (void)state;
    save_game(1);
    for (Uint32 round = 0; round < 8; round++) {
        int64_t before = load_whole_game();
        SDL_Process *copy = SDL_CreateProcess((const char *[]){this_program, "copy", NULL}, false);
        assert_non_null(copy);
        while (load_whole_game() < before + 5) {
            assert_false(SDL_WaitProcess(copy, false, NULL));
            SDL_Delay(1);
        }
        SDL_Delay(round);
        assert_true(SDL_KillProcess(copy, true) && SDL_WaitProcess(copy, true, NULL));
        SDL_DestroyProcess(copy);
        assert_true(load_whole_game() >= before + 5);
    }
    save_game(1);
    assert_int_equal(load_whole_game(), 1);
    assert_false(exists(FOLDER "/save.new") || exists(FOLDER "/save.kept-1.coir"));
}

/* It lets go only once the save has begun. */
static int SDLCALL scan(void *file)
{
    while (!exists(FOLDER "/save.new") && saved_score() == 1) {
        SDL_Delay(1);
    }
    SDL_Delay(20);
    return SDL_CloseIO(file);
}

static void save_waits_for_a_virus_scanner(void **state)
{
    (void)state;
    save_game(1);
    SDL_Thread *scanner = SDL_CreateThread(scan, "scanner", SDL_IOFromFile(SAVE, "rb"));
    save_game(2);
    SDL_WaitThread(scanner, NULL);
    assert_int_equal(load_whole_game(), 2);
}

#ifdef _WIN32
static void save_that_stays_open_is_an_error_and_loses_nothing(void **state)
{
    (void)state;
    save_game(1);
    SDL_IOStream *held = SDL_IOFromFile(SAVE, "rb");
    coir_store store = coir_store_open(FOLDER);
    assert_true(play(store, 2));
    assert_false(coir_store_flush(store));
    assert_error(COIR_ERROR_FILE, "cannot save");
    assert_int_equal(load_whole_game(), 1);

    SDL_CloseIO(held);
    coir_store_close(store);
    assert_int_equal(load_whole_game(), 2);
}
#endif

int main(int argc, char **argv)
{
    support_install();
    this_program = argv[0];
    const struct CMUnitTest tests[] = {
        store_test(copy_that_is_read_from_and_then_killed_leaves_a_whole_save),
        store_test(save_waits_for_a_virus_scanner),
#ifdef _WIN32
        store_test(save_that_stays_open_is_an_error_and_loses_nothing),
#endif
    };
    return argc > 1 ? save_until_killed() : cmocka_run_group_tests(tests, NULL, NULL);
}
