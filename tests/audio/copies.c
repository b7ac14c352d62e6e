/* One voice in place of another: the limit on a sound's copies, and cross-fades. */
#include "audio/rig.h"

#include "support/game.h"

#include <math.h>

static coir_voice_desc noting(const char *word)
{
    return (coir_voice_desc){.attenuation = 0.9f, .on_end = note_call, .cleanup = note_call, .user = WORD(word)};
}

static void one_copy_too_many_stops_the_oldest(void **state)
{
    (void)state;
    coir_sound sound = coir_sound_load(director, "level.wav");
    coir_voice other = play("tick.wav", (coir_voice_desc){.loop = true, .attenuation = 1});
    assert_true(coir_sound_set_limit(sound, 3));
    const char *const words[] = {"a", "b", "c", "d", "e"};
    for (size_t i = 0; i < COUNT(words); i++) {
        play("level.wav", noting(words[i]));
    }
    assert_trail("a b");
    run(2);
    assert_near(peak(LEFT, 0), 0.15, 1e-6);

    assert_true(coir_sound_set_limit(sound, 1));
    play("level.wav", (coir_voice_desc){.attenuation = 0.9f});
    assert_trail("c d e");
    run(2);
    assert_near(tape[taped - 1][LEFT], 0.05, 1e-6);
    assert_true(coir_voice_alive(other));
    assert_false(coir_sound_set_limit(sound, 0));
    assert_error(COIR_ERROR_ARGUMENT, "the limit");
}

static void a_sound_at_its_limit_takes_no_other_sounds_voice(void **state)
{
    (void)state;
    coir_voice oldest = play("400.wav", (coir_voice_desc){0});
    assert_true(coir_sound_set_limit(coir_sound_load(director, "level.wav"), 1));
    for (int i = 2; i < COIR_MAX_VOICES; i++) {
        play("tick.wav", (coir_voice_desc){.loop = true});
    }
    coir_voice first = play("level.wav", (coir_voice_desc){0});
    play("level.wav", (coir_voice_desc){0});
    assert_true(coir_voice_alive(oldest) && !coir_voice_alive(first));
}

static void a_timed_copy_counts_only_once_it_begins(void **state)
{
    (void)state;
    coir_sound sound = coir_sound_load(director, "level.wav");
    assert_true(coir_sound_set_limit(sound, 1));
    const char *const words[] = {"a", "b", "c"};
    for (int i = 0; i < 3; i++) {
        coir_voice_desc desc = noting(words[i]);
        assert_true(coir_sound_play_at(sound, coir_director_scheduler(director), 0.21 * (i + 1), &desc).id);
    }
    run(24);
    assert_trail("");
    run(2);
    assert_trail("a");
    run(100);
    assert_trail("b c c");
    assert_near(peak(LEFT, 0), 0.05, 1e-6);
}

static void a_cross_fade_keeps_the_loudness(void **state)
{
    (void)state;
    coir_voice_desc looping = {.loop = true, .on_end = note_call, .user = WORD("faded")};
    coir_voice first = coir_voice_cross_fade((coir_voice){0}, coir_music_load(director, "400.wav"), 0, &looping);
    run(6);
    coir_voice second = coir_voice_cross_fade(first, coir_music_load(director, "1000.wav"), 2, &looping);
    for (int tenth = 0; tenth < 22; tenth++) {
        int from = taped;
        run(6);
        double rest = 0, old = strength(LEFT, from, 400, &rest), fresh = strength(LEFT, from, 1000, &rest);
        assert_near(hypot(old, fresh), 0.5, 0.005);
        assert_near(fresh, 0.5 * sin(TURN / 4 * fmin((tenth + 0.5) / 20, 1)), 0.005);
        if (tenth == 9) {
            assert_near(coir_voice_volume(first), sqrt(0.5), 1e-5);
            assert_near(coir_voice_volume(second), sqrt(0.5), 1e-5);
        }
    }
    assert_true(!coir_voice_alive(first) && coir_voice_alive(second));
    assert_trail("faded");
}

static void a_cross_fade_may_interrupt_another(void **state)
{
    (void)state;
    coir_sound level = coir_music_load(director, "level.wav");
    coir_voice_desc looping = {.loop = true, .attenuation = 0.5f};
    coir_voice music = {0};
    for (int i = 0; i < 5; i++) {
        music = coir_voice_cross_fade(music, level, 0.5, &looping);
        run(10);
    }
    run(30);
    assert_near(largest_step(LEFT, 0), 0, 1e-4);
    assert_near(tape[taped - 1][LEFT], 0.25, 1e-6);
}

static void a_cross_fade_stops_a_paused_voice_and_a_failed_one_changes_nothing(void **state)
{
    (void)state;
    coir_sound level = coir_music_load(director, "level.wav");
    coir_voice first = coir_sound_play(level, &(coir_voice_desc){.loop = true});
    assert_false(coir_voice_cross_fade(first, (coir_sound){0}, 0.1, NULL).id ||
                 coir_voice_cross_fade(first, level, -1, NULL).id ||
                 coir_voice_cross_fade(first, level, 0.1, &(coir_voice_desc){.pan = 2}).id);
    run(20);
    assert_near(coir_voice_volume(first), 1, 0);
    assert_true(coir_voice_set_paused(first, true) && coir_voice_cross_fade(first, level, 1, NULL).id);
    assert_false(coir_voice_alive(first));
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        audio_test(one_copy_too_many_stops_the_oldest),
        audio_test(a_sound_at_its_limit_takes_no_other_sounds_voice),
        audio_test(a_timed_copy_counts_only_once_it_begins),
        audio_test(a_cross_fade_keeps_the_loudness),
        audio_test(a_cross_fade_may_interrupt_another),
        audio_test(a_cross_fade_stops_a_paused_voice_and_a_failed_one_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
