/* What comes out of the mixer. */
#include "audio/rig.h"

#include <math.h>

enum {
    SETTLED = 2 * FRAME /* by when a change has been heard in full */
};

/* A level of 0.5 that moves over no fewer than 256 frames. */
#define SMOOTH (0.5 / 250)

static void a_sound_at_the_mixs_rate_passes_through_untouched(void **state)
{
    (void)state;
    assert_true(open_director(COIR_SPEAKER_HOST, TONE_RATE));
    play("tone.wav", (coir_voice_desc){0});
    for (int size = 1; taped < 2 * TONE_FRAMES; size += 7) {
        record(size);
    }
    for (int i = 0; i < TONE_FRAMES; i++) {
        assert_near(tape[i][LEFT], tone(LEFT, i), 1e-7);
        assert_near(tape[i][RIGHT], tone(RIGHT, i), 1e-7);
    }
    assert_near(peak(LEFT, TONE_FRAMES), 0, 0);
}

static void pitch_multiplies_the_frequency_cleanly(void **state)
{
    (void)state;
    const float pitches[] = {0.125f, 0.5f, 1, 1.25f, 1.5f, 2, 2.5f, 3.5f, 8};
    coir_voice voice = play("400.wav", (coir_voice_desc){.loop = true});
    for (size_t i = 0; i < COUNT(pitches); i++) {
        assert_true(coir_voice_set_pitch(voice, pitches[i]));
        record(SETTLED);
        int first = taped;
        record(RATE / 2);
        double rest = 0;
        assert_near(strength(LEFT, first, 400 * pitches[i], &rest), 0.5, 0.002);
        assert_near(rest, 0, 0.5 * 3e-4);
    }
}

static void high_notes_keep_their_level_and_do_not_alias(void **state)
{
    (void)state;
    coir_voice voice = play("14000.wav", (coir_voice_desc){.loop = true});
    record(SETTLED + RATE / 2);
    double rest = 0;
    assert_near(strength(LEFT, SETTLED, 14000, &rest), 0.5, 0.005);
    assert_near(rest, 0, 0.5 * 0.002);

    /* At 35 kHz it is beyond the mix, and would fold down to 13. */
    coir_voice_set_pitch(voice, 2.5f);
    assert_near(coir_voice_pitch(voice), 2.5, 0);
    record(RATE / 2);
    assert_near(peak(LEFT, taped - RATE / 4), 0, 0.5 * 0.002);
}

static void assert_levels(double left, double right)
{
    run(2);
    assert_near(tape[taped - 1][LEFT], left, 1e-5);
    assert_near(tape[taped - 1][RIGHT], right, 1e-5);
}

static void pan_lowers_the_far_side(void **state)
{
    (void)state;
    coir_voice voice = play("level.wav", (coir_voice_desc){.pan = -1});
    assert_levels(0.5, 0);
    coir_voice_set_pan(voice, 0);
    assert_levels(0.5, 0.5);
    coir_voice_set_pan(voice, 0.5f);
    assert_near(coir_voice_pan(voice), 0.5, 0);
    assert_levels(0.5 * sqrt(2) * sin(TURN / 16), 0.5);
    coir_voice_set_pan(voice, 1);
    assert_levels(0, 0.5);
}

static void a_voice_is_scaled_by_its_group_and_the_master(void **state)
{
    (void)state;
    play("level.wav", (coir_voice_desc){.attenuation = 0.5f, .pan = -1});
    coir_voice music = coir_sound_play(coir_music_load(director, "level.wav"), &(coir_voice_desc){.pan = 1});
    assert_levels(0.25, 0.5);
    assert_true(coir_director_set_volume(director, COIR_SOUND_MUSIC, 0.5f));
    assert_levels(0.25, 0.25);
    assert_true(coir_director_set_volume(director, COIR_SOUND_EFFECTS, 0));
    assert_levels(0, 0.25);
    assert_true(coir_director_set_volume(director, COIR_SOUND_MASTER, 0.5f));
    assert_levels(0, 0.125);
    assert_near(coir_director_volume(director, COIR_SOUND_MUSIC), 0.5, 0);

    coir_voice_stop(music);
    play("level.wav", (coir_voice_desc){.group = COIR_SOUND_MUSIC});
    assert_levels(0.125, 0.125);
}

static void fades_are_straight_lines_even_if_no_frame_runs(void **state)
{
    (void)state;
    coir_voice voice = play("level.wav", (coir_voice_desc){.loop = true, .fade_in = 0.48});
    record(23040);
    for (int i = 0; i < taped; i++) {
        assert_near(tape[i][LEFT], 0.5 * i / 23040, 1e-5);
    }

    coir_director_advance(director, 0.48);
    assert_true(coir_voice_fade_to(voice, 0.48, 0.5f));
    record(2 * 23040);
    for (int i = 0; i < 2 * 23040; i++) {
        assert_near(tape[23040 + i][LEFT], 0.5 - 0.25 * fmin(i / 23040.0, 1), 1e-5);
    }
}

static void no_change_clicks(void **state)
{
    (void)state;
    coir_sound sound = coir_sound_load(director, "level.wav");
    coir_voice voice = play("level.wav", (coir_voice_desc){.loop = true, .position = 0.5});
    assert_levels(0.5, 0.5);
    coir_voice_set_volume(voice, 0);
    assert_levels(0, 0);
    coir_voice_set_volume(voice, 1);
    assert_levels(0.5, 0.5);
    coir_voice_set_paused(voice, true);
    assert_levels(0, 0);
    coir_voice_set_paused(voice, false);
    assert_levels(0.5, 0.5);
    coir_voice_seek(voice, 0.25);
    assert_levels(0.5, 0.5);
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_BACKGROUND});
    assert_levels(0, 0);
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_ACTIVE});
    assert_levels(0.5, 0.5);
    coir_voice_stop(voice);
    assert_levels(0, 0);

    voice = play("level.wav", (coir_voice_desc){.loop = true, .position = 0.5});
    assert_levels(0.5, 0.5);
    coir_voice_fade_out(voice, 0);
    assert_levels(0, 0);
    play("level.wav", (coir_voice_desc){.position = 0.5});
    assert_levels(0.5, 0.5);
    coir_sound_unload(sound);
    assert_levels(0, 0);
    assert_near(largest_step(LEFT, 0), 0, SMOOTH);
}

static void a_stolen_voice_dies_away(void **state)
{
    (void)state;
    play("level.wav", (coir_voice_desc){.pan = -1});
    run(1);
    for (int i = 0; i < COIR_MAX_VOICES; i++) {
        play("level.wav", (coir_voice_desc){.pan = 1, .attenuation = 63.0f / 64});
    }
    assert_levels(0, 0.5);
    assert_near(largest_step(LEFT, 0), 0, SMOOTH);
}

/* ASan sees a library's own allocations too. */
#ifdef __SANITIZE_ADDRESS__
static long heap_blocks;
void __sanitizer_malloc_hook(const volatile void *block, size_t size);
void __sanitizer_malloc_hook(const volatile void *block, size_t size)
{
    (void)block, (void)size;
    heap_blocks++;
}
#else
#define heap_blocks allocations_made()
#endif

static void mixing_allocates_and_frees_nothing(void **state)
{
    (void)state;
    long at_first = heap_blocks;
    for (int i = 0; i < TONE_COUNT; i++) {
        coir_sound_play(coir_music_load(director, tones[i]), &(coir_voice_desc){.loop = true});
        coir_sound_play(coir_music_load(director, tones[i]), &(coir_voice_desc){.position = 0.1});
    }
    coir_sound_play(coir_music_load(director, "sweep.mp3"), &(coir_voice_desc){.loop = true, .pitch = 2});
    coir_sound_play(coir_music_load(director, "mixed.mp3"), &(coir_voice_desc){.loop = true, .pitch = 2});
    coir_sound_play(coir_music_load(director, "free.mp3"), &(coir_voice_desc){.loop = true, .pitch = 2});
    play("level.wav", (coir_voice_desc){0});
    long made = heap_blocks;
    assert_true(made > at_first);
    record(FRAME);

    coir_sound_unload(coir_sound_load(director, "level.wav"));
    long live = allocations_live();
    record(2 * RATE);
    assert_int_equal(heap_blocks, made);
    assert_int_equal(allocations_live(), live);
}

static void a_loop_has_no_seam_in_any_format(void **state)
{
    (void)state;
    for (int i = 0; i < 2 * TONE_COUNT; i++) {
        coir_sound sound = (i % 2 ? coir_music_load : coir_sound_load)(director, tones[i / 2]);
        assert_near(coir_sound_duration(sound), 0.25, 0);
        coir_voice voice = coir_sound_play(sound, &(coir_voice_desc){.loop = true});

        /* One frame too many or too few at the seam would be an error of 0.03 on the left. */
        taped = 0;
        record(200 * 256);
        for (int k = 100; k < taped; k++) {
            assert_near(tape[k][LEFT], tone(LEFT, (double)k * TONE_RATE / RATE), i < 2 ? 3e-4 : 0.015);
            assert_near(tape[k][RIGHT], tone(RIGHT, (double)k * TONE_RATE / RATE), i < 2 ? 3e-4 : 0.015);
        }
        coir_voice_stop(voice);
        record(512);
    }
}

static void a_seek_is_heard_from_its_exact_frame(void **state)
{
    (void)state;
    assert_true(open_director(COIR_SPEAKER_HOST, TONE_RATE));
    for (int i = 0; i < 2 * TONE_COUNT; i++) {
        coir_voice voice = coir_sound_play((i % 2 ? coir_music_load : coir_sound_load)(director, tones[i / 2]), NULL);
        taped = 0;
        record(512);
        assert_true(coir_voice_seek(voice, 7777.0 / TONE_RATE));
        record(16 * 256);
        for (int k = 256; k < TONE_FRAMES - 7777; k++) {
            assert_near(tape[512 + k][LEFT], tone(LEFT, 7777 + k), 0.015);
        }
        assert_near(peak(LEFT, 512 + TONE_FRAMES - 7777), 0, 0);
    }
}

static void the_background_keeps_a_sounds_place(void **state)
{
    (void)state;
    coir_voice voice = play("level.wav", (coir_voice_desc){0});
    run(30);
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_BACKGROUND});
    run(120);
    assert_near(peak(LEFT, 32 * FRAME), 0, 0);
    assert_near(coir_voice_position(voice), 0.5, 0);
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_FOREGROUND});
    run(26);
    assert_levels(0.5, 0.5);
    assert_levels(0, 0);
}

static void the_directors_pause_silences_only_pausable_voices(void **state)
{
    (void)state;
    play("level.wav", (coir_voice_desc){.pan = -1, .pausable = true});
    play("level.wav", (coir_voice_desc){.pan = 1});
    coir_director_set_paused(director, true);
    assert_levels(0, 0.5);
    coir_director_set_paused(director, false);
    assert_levels(0.5, 0.5);
}

static void a_loud_mix_is_turned_down_and_not_clipped(void **state)
{
    (void)state;
    for (int i = 0; i < 8; i++) {
        play("1000.wav", (coir_voice_desc){0});
    }
    record(SETTLED + RATE / 2);
    double rest = 0;
    assert_near(peak(LEFT, 0), 1, 1e-6);
    assert_near(strength(LEFT, SETTLED, 1000, &rest), 1, 0.01);
    assert_near(rest, 0, 0.01);
}

static void the_newest_sound_is_heard_however_far_behind_the_mixer_is(void **state)
{
    (void)state;
    for (int i = 0; i < 5000; i++) {
        coir_voice_set_pan(play("tick.wav", (coir_voice_desc){.attenuation = 1 - 1e-4f}), -1);
        if (i % 100 == 0) {
            coir_director_advance(director, 1.0 / 60);
        }
    }
    play("level.wav", (coir_voice_desc){0});
    record(1);
    assert_near(tape[0][RIGHT], 0.5, 0);
}

static void a_mixer_that_starts_late_does_not_play_what_ended_long_ago(void **state)
{
    (void)state;
    for (int frame = 0; frame < 120; frame++) {
        if (frame < 60 || frame == 110) {
            play("tick.wav", (coir_voice_desc){.pan = frame < 60 ? -1 : 1});
        }
        coir_director_advance(director, 1.0 / 60);
    }
    record(FRAME);
    assert_near(peak(LEFT, 0), 0, 1e-6);
    assert_near(peak(RIGHT, 0), 0.5, 0);
}

static void low_memory_drops_idle_sounds_and_they_come_back(void **state)
{
    (void)state;
    play("level.wav", (coir_voice_desc){.pan = -1});
    coir_sound idle = coir_sound_load(director, "tone.ogg");
    long live = allocations_live();
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_LOW_MEMORY});
    assert_true(allocations_live() < live);
    assert_levels(0.5, 0);

    assert_near(coir_sound_duration(idle), 0.25, 0);
    coir_sound_play(idle, &(coir_voice_desc){.pan = 1});
    run(5);
    assert_near(peak(RIGHT, 0), 0.5, 0.02);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        audio_test(a_sound_at_the_mixs_rate_passes_through_untouched),
        audio_test(pitch_multiplies_the_frequency_cleanly),
        audio_test(high_notes_keep_their_level_and_do_not_alias),
        audio_test(pan_lowers_the_far_side),
        audio_test(a_voice_is_scaled_by_its_group_and_the_master),
        audio_test(fades_are_straight_lines_even_if_no_frame_runs),
        audio_test(no_change_clicks),
        audio_test(a_stolen_voice_dies_away),
        audio_test(mixing_allocates_and_frees_nothing),
        audio_test(a_loop_has_no_seam_in_any_format),
        audio_test(a_seek_is_heard_from_its_exact_frame),
        audio_test(the_background_keeps_a_sounds_place),
        audio_test(the_directors_pause_silences_only_pausable_voices),
        audio_test(a_loud_mix_is_turned_down_and_not_clipped),
        audio_test(the_newest_sound_is_heard_however_far_behind_the_mixer_is),
        audio_test(a_mixer_that_starts_late_does_not_play_what_ended_long_ago),
        audio_test(low_memory_drops_idle_sounds_and_they_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
