/* Buses, measured at the mixer's output: volumes, fades, ducking and the low-pass filter. */
#include "audio/rig.h"

#include <math.h>
#include <stdio.h>

enum {
    SETTLED = 2 * FRAME
};

/* A level of 0.5 that moves over no fewer than 256 frames. */
#define SMOOTH (0.5 / 250)

static coir_bus group(coir_sound_group which)
{
    return coir_director_bus(director, which);
}

static coir_bus new_bus(void)
{
    return coir_bus_create(group(COIR_SOUND_MASTER));
}

static coir_voice loop_on(coir_bus bus, const char *name)
{
    return play(name, (coir_voice_desc){.loop = true, .bus = bus});
}

static double level_now(void)
{
    record(SETTLED);
    return tape[taped - 1][LEFT];
}

/* The amplitude of a tone, in a tenth of a second. */
static double tone_now(double hertz)
{
    record(SETTLED);
    int first = taped;
    record(RATE / 10);
    double rest = 0;
    return strength(LEFT, first, hertz, &rest);
}

static void count_call(void *count)
{
    ++*(int *)count;
}

static void volumes_multiply_up_the_tree(void **state)
{
    (void)state;
    coir_bus outer = coir_bus_create(group(COIR_SOUND_EFFECTS)), inner = coir_bus_create(outer);
    assert_true(coir_bus_set_volume(inner, 0.5f));
    loop_on(inner, "level.wav");
    record(1);
    assert_near(tape[0][LEFT], 0.25, 1e-6);

    assert_true(coir_bus_set_volume(outer, 0.5f) && coir_director_set_volume(director, COIR_SOUND_EFFECTS, 0.5f) &&
                coir_bus_set_volume(group(COIR_SOUND_MASTER), 2) && coir_bus_set_volume(group(COIR_SOUND_MUSIC), 0));
    assert_near(level_now(), 0.125, 1e-6);
    assert_near(largest_step(LEFT, 0), 0, SMOOTH);
    assert_near(coir_director_volume(director, COIR_SOUND_MASTER), 2, 0);
    assert_near(coir_bus_volume(group(COIR_SOUND_EFFECTS)), 0.5, 0);
}

static void a_fade_is_linear_and_other_changes_leave_it_alone(void **state)
{
    (void)state;
    coir_bus bus = new_bus();
    loop_on(bus, "level.wav");
    assert_true(coir_bus_fade_to(bus, 1, 0) && coir_director_set_paused(director, true));
    for (int quarter = 1; quarter <= 5; quarter++) {
        run(15);
        double expected = fmax(1 - quarter / 4.0, 0);
        assert_near(coir_bus_volume(bus), expected, 1e-6);
        assert_near(tape[taped - 1][LEFT], expected / 2, 0.004);
        assert_true(coir_bus_set_volume(new_bus(), 0.3f));
    }
    assert_near(largest_step(LEFT, 0), 0, 0.5 / RATE * 1.1);
}

typedef struct probe {
    coir_bus bus;
    float volume, cutoff;
} probe;

static void begin_fades(void *user, float dt)
{
    (void)dt;
    const probe *own = user;
    assert_true(coir_bus_fade_to(own->bus, 0.5, 0.2f) && coir_bus_fade_low_pass(own->bus, 0.5, 200));
}

static void read_fades(void *user, float dt)
{
    (void)dt;
    probe *own = user;
    own->volume = coir_bus_volume(own->bus);
    own->cutoff = coir_bus_low_pass(own->bus);
}

static void fades_are_the_same_at_any_frame_rate(void **state)
{
    (void)state;
    const int rates[] = {30, 60, 144};
    probe probes[COUNT(rates)];
    for (size_t i = 0; i < COUNT(rates); i++) {
        assert_true(open_director(COIR_SPEAKER_NONE, 0));
        probes[i] = (probe){.bus = new_bus()};
        coir_scope scope = coir_scope_create(coir_director_scheduler(director));
        coir_after(scope, 0.123, begin_fades, &probes[i]);
        coir_after(scope, 0.373, read_fades, &probes[i]);
        for (int frame = 0; frame < rates[i] / 2; frame++) {
            coir_director_advance(director, 1.0 / rates[i]);
        }
        assert_true(probes[i].volume == probes[0].volume && probes[i].cutoff == probes[0].cutoff);
    }
    assert_near(probes[0].volume, 0.6, 1e-6);
    assert_near(probes[0].cutoff, 2000, 0.1);
}

/* ---- Ducking ---- */

static void a_bus_ducks_while_another_is_heard(void **state)
{
    (void)state;
    coir_bus speech = new_bus(), radio = coir_bus_create(speech), layer = coir_bus_create(group(COIR_SOUND_MUSIC));
    assert_true(coir_bus_duck(group(COIR_SOUND_MUSIC), speech, 0.2f, 0.1, 0.4));
    loop_on(layer, "level.wav");
    assert_near(level_now(), 0.5, 1e-6);

    /* A second of speech, on the right alone. */
    int first = taped;
    play("400.wav", (coir_voice_desc){.bus = radio, .pan = 1});
    run(120);
    const double expected[][2] = {{0.05, 0.3}, {0.12, 0.1}, {0.95, 0.1}, {1.2, 0.3}, {1.45, 0.5}};
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_near(tape[first + (int)(expected[i][0] * RATE)][LEFT], expected[i][1], 0.02);
    }
    assert_near(tape[first + RATE / 2][LEFT], 0.1, 1e-6);
    assert_near(largest_step(LEFT, 0), 0, 0.4 / (0.1 * RATE) * 1.1);
    assert_near(coir_bus_volume(group(COIR_SOUND_MUSIC)), 1, 0);
}

static void only_a_voice_that_is_heard_ducks(void **state)
{
    (void)state;
    coir_bus music = new_bus(), speech = new_bus(), alarm = new_bus();
    assert_true(coir_bus_duck(music, speech, 0.5f, 0, 0) && coir_bus_duck(music, alarm, 0.1f, 0, 0));
    loop_on(music, "level.wav");
    coir_voice voice = play("400.wav", (coir_voice_desc){.bus = speech, .pan = 1, .loop = true});
    assert_near(level_now(), 0.25, 1e-6);
    assert_true(coir_voice_set_paused(voice, true));
    assert_near(level_now(), 0.5, 1e-6);
    assert_true(coir_voice_set_paused(voice, false) && coir_bus_set_volume(speech, 0));
    assert_near(level_now(), 0.5, 1e-6);

    assert_true(coir_bus_set_volume(speech, 0.5f));
    play("400.wav", (coir_voice_desc){.bus = alarm, .pan = 1, .loop = true, .attenuation = 0.5f});
    assert_near(level_now(), 0.05, 1e-6);
    assert_true(coir_bus_destroy(alarm));
    assert_near(level_now(), 0.25, 1e-6);
    assert_true(coir_bus_duck(music, speech, 1, 0, 0));
    assert_near(level_now(), 0.5, 1e-6);
    assert_near(largest_step(LEFT, 0), 0, SMOOTH);
}

/* ---- The filter ---- */

/* A Butterworth filter's, on the digital scale of frequency. */
static double response(double hertz, double cutoff)
{
    return 1 / sqrt(1 + pow(tan(TURN / 2 * hertz / RATE) / tan(TURN / 2 * cutoff / RATE), 4));
}

static void the_filter_has_its_stated_response(void **state)
{
    (void)state;
    const double tones_hertz[] = {100, 1000, 2000, 8000};
    for (size_t i = 0; i < COUNT(tones_hertz); i++) {
        assert_true(open_director(COIR_SPEAKER_HOST, 0));
        char name[32];
        snprintf(name, sizeof name, "%g.wav", tones_hertz[i]);
        coir_bus outer = new_bus(), inner = coir_bus_create(coir_bus_create(outer));
        loop_on(inner, name);
        double plain = tone_now(tones_hertz[i]), gain = response(tones_hertz[i], 1000);

        assert_true(coir_bus_set_low_pass(outer, 1000));
        assert_near(tone_now(tones_hertz[i]) / plain, gain, gain * 0.01);
        assert_true(coir_bus_set_low_pass(inner, 1000));
        assert_near(tone_now(tones_hertz[i]) / plain, gain * gain, gain * gain * 0.02);
        assert_true(coir_bus_set_low_pass(outer, COIR_LOW_PASS_OFF) && coir_bus_set_low_pass(inner, INFINITY));
        assert_near(tone_now(tones_hertz[i]), plain, 1e-4);
    }
}

static void the_filter_leaves_other_buses_alone(void **state)
{
    (void)state;
    assert_true(coir_bus_set_low_pass(group(COIR_SOUND_MUSIC), 300));
    play("4000.wav", (coir_voice_desc){.loop = true, .group = COIR_SOUND_MUSIC});
    play("5000.wav", (coir_voice_desc){.loop = true});
    assert_near(tone_now(4000), 0.5 * response(4000, 300), 2e-4);
    assert_near(tone_now(5000), 0.5, 0.005);
    assert_true(coir_bus_set_low_pass(group(COIR_SOUND_MASTER), 5000));
    assert_near(tone_now(5000), 0.5 * sqrt(0.5), 0.005);
}

static void no_change_of_cutoff_clicks(void **state)
{
    (void)state;
    coir_bus bus = new_bus();
    loop_on(bus, "200.wav");
    record(SETTLED);
    int first = taped;
    const float cutoffs[] = {0, 50, 300, 4000, 19999, COIR_LOW_PASS_OFF};
    uint64_t dice = 3;
    for (int i = 0; i < 100; i++) {
        assert_true(coir_bus_fade_low_pass(bus, roll(&dice, 2) * 0.02, cutoffs[roll(&dice, COUNT(cutoffs))]));
        run(1 + (int)roll(&dice, 2));
    }
    assert_near(largest_step(LEFT, first), 0, 3 * 0.5 * TURN * 200 / RATE);
    assert_near(peak(LEFT, first), 0.5, 0.15);
}

static void a_cutoff_above_a_slow_mix_is_stable(void **state)
{
    (void)state;
    assert_true(open_director(COIR_SPEAKER_HOST, 8000) && coir_bus_set_low_pass(group(COIR_SOUND_MASTER), 15000));
    loop_on(new_bus(), "200.wav");
    record(8000);
    assert_near(peak(LEFT, 4000), 0.5, 0.01);
}

/* ---- Life ---- */

static void destroying_a_bus_stops_all_that_is_under_it(void **state)
{
    (void)state;
    int cleanups = 0;
    coir_bus outer = new_bus(), inner = coir_bus_create(outer), other = new_bus();
    coir_voice_desc desc = {.loop = true, .bus = inner, .on_end = count_call, .cleanup = count_call, .user = &cleanups};
    coir_voice voice = play("level.wav", desc),
               kept = play("level.wav", (coir_voice_desc){.bus = other, .attenuation = 0.5f});
    assert_near(level_now(), 0.75, 1e-6);
    assert_true(coir_bus_destroy(outer));
    assert_true(cleanups == 1 && !coir_voice_alive(voice) && coir_voice_alive(kept));
    assert_near(level_now(), 0.25, 1e-6);
    assert_near(largest_step(LEFT, 0), 0, SMOOTH);

    coir_bus again = new_bus();
    assert_true(again.id != outer.id && !coir_bus_set_volume(outer, 1));
    assert_error(COIR_ERROR_HANDLE, "bus handle is stale");
    assert_false(coir_sound_play(coir_sound_load(director, "level.wav"), &desc).id);
    assert_error(COIR_ERROR_HANDLE, "bus handle is stale");
    assert_int_equal(cleanups, 1);

    assert_true(open_director(COIR_SPEAKER_NONE, 0));
    assert_false(coir_bus_create(again).id);
}

static void destroy_director(void *user)
{
    (void)user;
    coir_director *doomed = director;
    director = NULL;
    coir_director_destroy(doomed);
}

static void a_cleanup_may_destroy_the_director(void **state)
{
    (void)state;
    coir_bus bus = new_bus();
    play("level.wav", (coir_voice_desc){.bus = bus, .cleanup = destroy_director});
    loop_on(bus, "level.wav");
    assert_true(coir_bus_destroy(bus));
    assert_null(director);
}

static void wrong_calls_are_refused(void **state)
{
    (void)state;
    coir_bus bus = new_bus(), master = group(COIR_SOUND_MASTER);
    assert_false(coir_bus_destroy(master));
    assert_error(COIR_ERROR_STATE, "sound group");
    assert_false(coir_bus_duck(master, bus, 0.5f, 0, 0) || coir_bus_duck(bus, master, 0.5f, 0, 0));
    assert_error(COIR_ERROR_ARGUMENT, "cannot duck under itself");
    assert_false(coir_bus_duck(bus, group(COIR_SOUND_MUSIC), 2, 0, 0) || coir_bus_fade_to(bus, -1, 1) ||
                 coir_bus_set_volume(bus, NAN) || coir_bus_set_low_pass(bus, NAN));
    assert_error(COIR_ERROR_ARGUMENT, "the cutoff");

    coir_director *other = coir_director_create(&(coir_director_desc){0});
    coir_voice_desc foreign = {.bus = coir_director_bus(other, COIR_SOUND_MUSIC)};
    assert_false(coir_sound_play(coir_sound_load(director, "level.wav"), &foreign).id);
    assert_error(COIR_ERROR_ARGUMENT, "another director");
    coir_director_destroy(other);

    for (int ducks = 0; ducks < COIR_MAX_DUCKS; ducks += 2) {
        coir_bus added = new_bus();
        assert_true(coir_bus_duck(added, bus, 0.5f, 0, 0) && coir_bus_duck(bus, added, 0.5f, 0, 0));
    }
    assert_false(coir_bus_duck(bus, group(COIR_SOUND_MUSIC), 0.5f, 0, 0));
    assert_error(COIR_ERROR_LIMIT, "32 pairs");
    while (new_bus().id) {
    }
    assert_error(COIR_ERROR_LIMIT, "32 buses");
}

static void steady_mixing_allocates_nothing(void **state)
{
    (void)state;
    coir_bus bus = new_bus();
    loop_on(bus, "400.wav");
    loop_on(group(COIR_SOUND_MUSIC), "level.wav");
    run(2);
    long before = allocations_made();
    assert_true(coir_bus_duck(group(COIR_SOUND_MUSIC), bus, 0.5f, 0.1, 0.1) && coir_bus_fade_low_pass(bus, 0.1, 500));
    run(10);
    assert_int_equal(allocations_made(), before);
}

static bool start_with_bus(coir_director *game, void *volume)
{
    return coir_bus_set_volume(coir_bus_create(coir_director_bus(game, COIR_SOUND_MUSIC)), *(float *)volume);
}

static void a_replay_checks_the_buses(void **state)
{
    (void)state;
    float volumes[] = {0.5f, 0.25f};
    assert_true(coir_record_start(director, &(coir_record_desc){"buses.rec", "game", start_with_bus, volumes, 0, NULL}));
    run(2);
    for (int i = 0; i < 2; i++) {
        assert_true(open_director(COIR_SPEAKER_NONE, 0));
        coir_replay *replay = coir_replay_open("buses.rec");
        assert_true(coir_replay_start(replay, director, "game", start_with_bus, &volumes[i]));
        while (coir_replay_step(replay)) {
        }
        assert_int_equal(coir_replay_status(replay), i == 0 ? 0 : 3);
        coir_replay_close(replay);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        audio_test(volumes_multiply_up_the_tree),         audio_test(a_fade_is_linear_and_other_changes_leave_it_alone),
        audio_test(fades_are_the_same_at_any_frame_rate), audio_test(a_bus_ducks_while_another_is_heard),
        audio_test(only_a_voice_that_is_heard_ducks),     audio_test(the_filter_has_its_stated_response),
        audio_test(the_filter_leaves_other_buses_alone),  audio_test(no_change_of_cutoff_clicks),
        audio_test(a_cutoff_above_a_slow_mix_is_stable),  audio_test(destroying_a_bus_stops_all_that_is_under_it),
        audio_test(a_cleanup_may_destroy_the_director),   audio_test(wrong_calls_are_refused),
        audio_test(steady_mixing_allocates_nothing),      audio_test(a_replay_checks_the_buses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
