/* Sounds that start at a scheduler's time. */
#include "audio/rig.h"

#include <math.h>

enum {
    MOST_BEATS = 8000,
    PERIOD = 6001, /* frames of the mix between beats, which no frame rate divides */
};

/* A device that pulls 512 frames whenever its own clock says, and notes where each tick peaks. */
static struct {
    double speed, owed;
    int64_t frames, beats[MOST_BEATS];
    int count;
} ear;

static void listen_for(double seconds)
{
    ear.owed += seconds * RATE * ear.speed;
    while (ear.owed > 0) {
        ear.owed -= 512;
        taped = 0;
        record(512);
        for (int i = 0; i < 512; i++, ear.frames++) {
            if (tape[i][LEFT] > 0.2f && (ear.count == 0 || ear.frames > ear.beats[ear.count - 1] + 1)) {
                assert_true(ear.count < MOST_BEATS);
                ear.beats[ear.count++] = ear.frames;
            }
        }
    }
}

static void run_frame(double dt)
{
    listen_for(dt);
    assert_true(coir_director_advance(director, dt));
}

static void run_seconds(double seconds)
{
    for (int i = 0; i < 60 * seconds; i++) {
        run_frame(1.0 / 60);
    }
}

static void tick(void *scheduler, float dt)
{
    (void)dt;
    coir_sound sound = coir_sound_load(director, "tick.wav");
    assert_true(coir_sound_play_at(sound, scheduler, coir_scheduler_now(scheduler), NULL).id != 0);
}

static void start_over(double speed)
{
    assert_true(open_director(COIR_SPEAKER_HOST, 0));
    ear.speed = speed;
    ear.owed = 0;
    ear.frames = ear.count = 0;
}

static void start_beat(coir_scheduler *scheduler)
{
    coir_every(coir_scope_create(scheduler), (double)PERIOD / RATE, tick, scheduler);
}

static void start_game_beat(double speed)
{
    start_over(speed);
    start_beat(coir_director_scheduler(director));
}

static void assert_spacing(int first, int least_count, double spacing, double tolerance)
{
    assert_true(ear.count - first >= least_count);
    for (int i = first + 1; i < ear.count; i++) {
        assert_near((double)(ear.beats[i] - ear.beats[i - 1]), spacing, tolerance);
    }
}

static void a_beat_is_exact_to_the_sample_at_any_frame_rate(void **state)
{
    (void)state;
    const double rates[] = {5, 30, 59.94, 60, 144, 1000};
    for (size_t i = 0; i < COUNT(rates); i++) {
        start_game_beat(1);
        for (int frame = 0; frame < 10 * rates[i]; frame++) {
            run_frame(1 / rates[i]);
        }
        assert_spacing(0, 75, PERIOD, 0);
    }
}

static void a_beat_is_exact_under_random_steps_and_late_frames(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 5; seed++) {
        uint64_t dice = seed;
        start_game_beat(1);
        for (int frame = 0; frame < 600; frame++) {
            double dt = roll_between(&dice, 0.001f, 0.04f), late = roll_between(&dice, 0, 0.008f);
            listen_for(dt + late);
            coir_director_advance(director, dt);
            listen_for(-late);
        }
        assert_spacing(0, 80, PERIOD, 0);
    }
}

static void a_beat_follows_the_time_scale_and_the_ui_clock_does_not(void **state)
{
    (void)state;
    for (int ui = 0; ui < 2; ui++) {
        start_over(1);
        coir_director_set_time_scale(director, 0.5);
        start_beat(ui ? coir_director_ui_scheduler(director) : coir_director_scheduler(director));
        run_seconds(4);
        assert_spacing(0, 14, ui ? PERIOD : 2 * PERIOD, 0);
    }
}

static void a_layers_own_clock_times_a_beat_until_the_layer_ends(void **state)
{
    (void)state;
    start_over(1);
    coir_node scene = coir_scene_create(director), layer = coir_layer_create(scene, COIR_CLOCK_OWN);
    coir_director_push(director, scene, NULL);
    coir_scheduler *own = coir_node_scheduler(layer);
    coir_scheduler_set_time_scale(own, 0.5);
    start_beat(own);
    coir_voice never = coir_sound_play_at(coir_sound_load(director, "tick.wav"), own, 100, NULL);
    run_seconds(4);
    assert_spacing(0, 14, 2 * PERIOD, 0);

    assert_true(coir_voice_alive(never));
    coir_node_destroy(layer);
    run_frame(1.0 / 60);
    assert_false(coir_voice_alive(never));
}

/* Unsteered, a clock that is off by 0.1% would be 200 ms out by the end. */
static void a_beat_stays_even_and_prompt_as_the_clocks_drift(void **state)
{
    (void)state;
    const double speeds[] = {0.999, 1.001};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        start_game_beat(speeds[i]);
        run_seconds(200);
        assert_spacing(0, 1590, PERIOD, 0.002 * PERIOD);
        double due = (double)ear.count * PERIOD * speeds[i];
        assert_in_range(ear.beats[ear.count - 1] - llround(due), 0, RATE / 8);
    }
}

static void after_a_stall_the_beat_is_back_on_its_grid(void **state)
{
    (void)state;
    start_game_beat(1);
    run_seconds(2.5);
    run_frame(0.25);
    int settled = ear.count + 2;
    run_seconds(5);
    assert_spacing(settled, 35, PERIOD, 0);
    assert_int_equal((ear.beats[ear.count - 1] - ear.beats[0]) % PERIOD, 0);
}

static void after_time_that_no_frame_counted_the_beat_is_even_again(void **state)
{
    (void)state;
    start_game_beat(1);
    run_seconds(2);
    listen_for(3);
    int settled = ear.count + 1;
    run_seconds(4);
    assert_spacing(settled, 28, PERIOD, 0);
}

static void a_beat_that_is_too_slow_to_be_covered_at_first_is_learned(void **state)
{
    (void)state;
    start_game_beat(1);
    run_seconds(1);
    int settled = 0;
    for (int frame = 0; frame < 80; frame++) {
        run_frame(0.11);
        settled = frame == 35 ? ear.count : settled;
    }
    assert_spacing(settled, 30, PERIOD, 0);
}

static void a_later_time_waits_for_its_scheduler(void **state)
{
    (void)state;
    start_over(1);
    coir_scheduler *game = coir_director_scheduler(director);
    coir_sound sound = coir_sound_load(director, "tick.wav");
    coir_voice last = coir_sound_play_at(sound, game, 1.00025, NULL);
    coir_sound_play_at(sound, game, 0.1, NULL);
    coir_voice_stop(coir_sound_play_at(sound, game, 0.2, NULL));

    run_seconds(0.5);
    coir_director_set_paused(director, true);
    run_seconds(2);
    assert_true(coir_voice_alive(last));
    assert_near(coir_voice_position(last), 0, 0);
    coir_director_set_paused(director, false);
    run_seconds(1);
    assert_false(coir_voice_alive(last));
    assert_int_equal(ear.count, 2);
    assert_spacing(0, 2, 2.90025 * RATE, 1e-6);
}

/* The loop's ticks fall 50 frames from those of the beat, unless the two have slipped. */
static coir_voice start_loop_and_beat(void)
{
    coir_scheduler *game = coir_director_scheduler(director);
    coir_voice_desc looping = {.loop = true, .pausable = true, .pan = 1};
    coir_voice loop = coir_sound_play_at(coir_sound_load(director, "tick.wav"), game, 50.0 / RATE, &looping);
    coir_every(coir_scope_create(game), 0.125, tick, game);
    return loop;
}

static void assert_loop_is_with_the_beat(void)
{
    int first = taped + 8 * FRAME, beats = 0;
    run(60);
    for (int i = first; i < taped - 50; i++) {
        if (tape[i][LEFT] > 0) {
            assert_near(tape[i + 50][RIGHT], 0.5, 0);
            beats++;
        }
    }
    assert_true(beats >= 6);
}

static void a_timed_loop_stays_with_the_beat_through_pauses(void **state)
{
    (void)state;
    coir_voice loop = start_loop_and_beat();
    for (int i = 0; i < 6; i++) {
        run(13);
        coir_director_set_paused(director, i % 2 == 0);
        coir_voice_set_volume(loop, 1); /* as a game that ducks its music would */
    }
    assert_loop_is_with_the_beat();
}

static void a_timed_loop_returns_to_the_beat_after_time_that_no_frame_counted(void **state)
{
    (void)state;
    start_loop_and_beat();
    run(30);
    record(RATE + 37);
    run(10);
    assert_loop_is_with_the_beat();
}

static void a_timed_loop_moves_with_the_beat_when_the_delay_grows(void **state)
{
    (void)state;
    start_loop_and_beat();
    run(10);
    for (int frame = 0; frame < 30; frame++) {
        record(5333);
        coir_director_advance(director, 5333.0 / RATE);
    }
    assert_loop_is_with_the_beat();
}

static void the_position_counts_from_the_time(void **state)
{
    (void)state;
    coir_sound sound = coir_sound_load(director, "level.wav");
    coir_voice voice = coir_sound_play_at(sound, coir_director_scheduler(director), 0.125, NULL);
    run(30);
    assert_near(coir_voice_position(voice), 0.375, 0);

    coir_scheduler *other = coir_scheduler_create();
    assert_int_equal(coir_sound_play_at(sound, other, 0, NULL).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "its director's scheduler");
    coir_scheduler_destroy(other);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        audio_test(a_beat_is_exact_to_the_sample_at_any_frame_rate),
        audio_test(a_beat_is_exact_under_random_steps_and_late_frames),
        audio_test(a_beat_follows_the_time_scale_and_the_ui_clock_does_not),
        audio_test(a_layers_own_clock_times_a_beat_until_the_layer_ends),
        audio_test(a_beat_stays_even_and_prompt_as_the_clocks_drift),
        audio_test(after_a_stall_the_beat_is_back_on_its_grid),
        audio_test(after_time_that_no_frame_counted_the_beat_is_even_again),
        audio_test(a_beat_that_is_too_slow_to_be_covered_at_first_is_learned),
        audio_test(a_later_time_waits_for_its_scheduler),
        audio_test(a_timed_loop_stays_with_the_beat_through_pauses),
        audio_test(a_timed_loop_returns_to_the_beat_after_time_that_no_frame_counted),
        audio_test(a_timed_loop_moves_with_the_beat_when_the_delay_grows),
        audio_test(the_position_counts_from_the_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
