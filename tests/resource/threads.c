/* Background loads as in a window, where files arrive as the workers finish them. */
#include "rig.h"

#include "director/director.h"
#include "resource/loader.h"

#include <SDL3/SDL_thread.h>

#include <stdatomic.h>
#include <stdio.h>

static atomic_bool gate_open, at_gate;
static SDL_ThreadID game_thread;
static atomic_int logged_elsewhere, logged;

/* "slow.png" cannot be read until the test lets it. */
static bool read_at_gate(void *user, const char *path, coir_file *file)
{
    if (!strstr(path, "slow.png")) {
        return coir_disk_read(user, path, file);
    }
    at_gate = true;
    while (!gate_open) {
    }
    return coir_disk_read(user, EXAMPLE_ASSETS "/glow.png", file);
}

static void count_log(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)level, (void)code, (void)message;
    logged++;
    logged_elsewhere += SDL_GetCurrentThreadID() != game_thread;
}

static int set_up(void **state)
{
    gate_open = at_gate = false;
    fixture *game = *state = fixture_open(
        create_live_director((coir_director_desc){.width = 8, .height = 8, .read = read_at_gate, .watch = true}));
    return !coir_director_add_search_path(game->director, EXAMPLE_ASSETS, 1);
}
#define live_test(test) cmocka_unit_test_setup_teardown(test, set_up, game_tear_down)

static void frames_go_on_while_a_file_is_being_read(void **state)
{
    fixture *game = *state;
    start(game->director, NOTING("", "slow.png", "ship.png"));
    while (!at_gate) {
    }
    run_frames(game->director, 30);
    assert_trail("");
    gate_open = true;
    run_until_ended(game->director);
    assert_trail("50% 100% done ended");
}

static void cancelling_does_not_wait_for_the_file_being_read(void **state)
{
    fixture *game = *state;
    coir_load load = start(game->director, NOTING("", "slow.png"));
    while (!at_gate) {
    }
    assert_true(coir_load_cancel(load));
    assert_trail("ended");
    gate_open = true;
    start(game->director, NOTING("", "ship.png"));
    run_until_ended(game->director);
    assert_trail("100% done ended");
}

static void failure_is_logged_on_the_games_thread(void **state)
{
    fixture *game = *state;
    logged = 0;
    start(game->director, NOTING("", "lost.png"));
    run_until_ended(game->director);
    assert_trail("100% failed ended");
    assert_true(logged > 0);
    assert_int_equal(logged_elsewhere, 0);
}

static void count_end(void *count)
{
    ++*(int *)count;
}

static void every_load_finishes_once_whatever_the_game_does_meanwhile(void **state)
{
    fixture *game = *state;
    static const char *const paths[] = {"ship.png",    "coin.wav",   "text/green.png", "ripple.glsl", "lost.png",
                                        "props.plist", "robot.json", "campfire.plist", "tiles.png"};
    uint64_t dice = 5;
    coir_load loads[8] = {0};
    int started = 0, ended = 0;
    for (int turn = 0; turn < 600; turn++) {
        uint32_t first = roll(&dice, COUNT(paths));
        switch (roll(&dice, 8)) {
        case 0:
            loads[roll(&dice, COUNT(loads))] = start(game->director, (coir_load_desc){.paths = paths + first,
                                                                                      .count = (int)(COUNT(paths) - first),
                                                                                      .user = &ended,
                                                                                      .cleanup = count_end});
            started++;
            break;
        case 1:
            coir_load_cancel(loads[roll(&dice, COUNT(loads))]);
            break;
        case 2:
            coir_image_unload(coir_image_load(game->director, paths[first]));
            break;
        case 3:
            send_bare(game->director, COIR_EVENT_LOW_MEMORY);
            assert_true(coir_director_add_search_path(game->director, ZIPS "/plain.zip", 1));
            break;
        case 4:
            coir_loads_arrive(&game->director->context, first);
            break;
        default:
            run_frames(game->director, 1);
        }
    }
    coir_director_destroy(game->director);
    game->director = NULL;
    assert_int_equal(ended, started);
    assert_int_equal(logged_elsewhere, 0);
}

int main(void)
{
    support_install();
    game_thread = SDL_GetCurrentThreadID();
    coir_log_set_hook(count_log, NULL);
    const struct CMUnitTest tests[] = {
        live_test(frames_go_on_while_a_file_is_being_read),
        live_test(cancelling_does_not_wait_for_the_file_being_read),
        live_test(failure_is_logged_on_the_games_thread),
        live_test(every_load_finishes_once_whatever_the_game_does_meanwhile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
