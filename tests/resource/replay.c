/* Files arrive in a replay as they did in play, however fast the disk is by then. */
#include "rig.h"

#include "director/director.h"

#include <stdatomic.h>

#define RECORDING SCRATCH "/play.coir"

static atomic_bool gate_open;
static int64_t done_in;

static bool read_at_gate(void *user, const char *path, coir_file *file)
{
    while (!gate_open) {
    }
    return coir_disk_read(user, path, file);
}

/* Each draws a random number, so a replay diverges if one comes in another frame. */
static void progressed(void *director, float progress)
{
    (void)progress;
    coir_random_bits(coir_director_random(director));
}

static bool heard_reset(void *director, const coir_event *event)
{
    (void)event;
    note("reset");
    return coir_random_bits(coir_director_random(director)) != 0;
}

static void loaded(void *director, const char *failure)
{
    assert_null(failure);
    done_in = coir_director_frame_count(director);
}

static bool start_game(coir_director *director, void *user)
{
    (void)user;
    static const char *const paths[] = {EXAMPLE_ASSETS "/ship.png", EXAMPLE_ASSETS "/coin.wav", EXAMPLE_ASSETS "/glow.png"};
    done_in = -1;
    coir_director_on(director, COIR_EVENT_GRAPHICS_RESET, heard_reset, director);
    start(director,
          (coir_load_desc){.paths = paths, .count = 3, .on_progress = progressed, .on_done = loaded, .user = director});
    return coir_director_push(director, coir_scene_create(director), NULL);
}

static coir_director *create_director(bool live)
{
    coir_director_desc desc = {.width = 8, .height = 8, .read = read_at_gate};
    return live ? create_live_director(desc) : coir_director_create(&desc);
}

static int64_t record_slow_load(void)
{
    empty_scratch();
    gate_open = false;
    coir_director *director = create_director(true);
    assert_true(coir_record_start(director, &(coir_record_desc){.path = RECORDING, .id = "game", .start = start_game}));
    run_frames(director, 20);
    send_bare(director, COIR_EVENT_GRAPHICS_RESET);
    gate_open = true;
    while (done_in < 0) {
        run_frames(director, 1);
    }
    coir_director_destroy(director);
    assert_trail("reset");
    return done_in;
}

static void load_finishes_in_the_recorded_frame_in_a_window_and_headless(void **state)
{
    (void)state;
    int64_t recorded = record_slow_load();
    assert_true(recorded >= 20);

    for (int live = 0; live < 2; live++) {
        coir_director *director = create_director(live);
        coir_replay *replay = coir_replay_open(RECORDING);
        assert_true(coir_replay_start(replay, director, "game", start_game, NULL));

        /* The viewer's own context may be lost too, which the game must not hear of. */
        send_bare(director, COIR_EVENT_GRAPHICS_RESET);
        while (coir_replay_step(replay)) {
        }
        assert_int_equal(coir_replay_status(replay), 0);
        assert_int_equal(done_in, recorded);
        assert_trail("reset");
        coir_replay_close(replay);
        coir_director_destroy(director);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {cmocka_unit_test(load_finishes_in_the_recorded_frame_in_a_window_and_headless)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
