/* Sounds and voices as the game sees them. */
#include "audio/rig.h"
#include "support/game.h"

#include <math.h>
#include <string.h>

static void note_cleanup(void *user)
{
    (void)user;
    note("cleanup");
}

static coir_voice_desc noted(const char *word)
{
    return (coir_voice_desc){.on_end = note_call, .user = WORD(word), .cleanup = note_cleanup};
}

static void a_path_is_loaded_once_until_it_is_unloaded(void **state)
{
    (void)state;
    coir_sound sound = coir_sound_load(director, "tone.ogg");
    assert_int_equal(coir_sound_load(director, "tone.ogg").id, sound.id);
    assert_int_not_equal(coir_music_load(director, "tone.ogg").id, sound.id);

    coir_voice voice = play("tone.ogg", noted("end"));
    run(1);
    assert_true(coir_sound_unload(sound));
    assert_trail("cleanup");
    assert_false(coir_voice_alive(voice));
    assert_int_equal(coir_sound_play(sound, NULL).id, 0);
    assert_error(COIR_ERROR_HANDLE, "stale");

    /* The mixer still has the samples, until it has let them die away. */
    long live = allocations_live();
    run(3);
    assert_true(allocations_live() < live);

    assert_int_equal(coir_sound_load(director, "none.wav").id, 0);
    assert_error(COIR_ERROR_FILE, "none.wav");
    assert_int_equal(coir_music_load(director, "make.sh").id, 0);
    assert_error(COIR_ERROR_FORMAT, "make.sh");
}

static void a_voice_ends_by_frame_time_whatever_the_mixer_does(void **state)
{
    (void)state;
    for (int pulled = -1; pulled <= 3; pulled++) {
        assert_true(open_director(pulled < 0 ? COIR_SPEAKER_NONE : COIR_SPEAKER_HOST, 0));
        coir_director_set_time_scale(director, 0.1);
        coir_voice voice = play("level.wav", noted("end"));
        coir_voice_set_pitch(voice, 2);
        for (int frame = 1; frame < 30; frame++) {
            run_frames(director, 1);
            if (pulled > 0) {
                record(pulled * FRAME);
            }
            assert_near(coir_voice_position(voice), frame / 30.0, 1e-12);
        }
        assert_trail("");
        run_frames(director, 1);
        assert_trail("end cleanup");
        assert_false(coir_voice_alive(voice));
    }
}

static void voices_that_end_in_one_frame_do_so_in_order_of_time(void **state)
{
    (void)state;
    play("level.wav", (coir_voice_desc){.on_end = note_call, .user = WORD("long")});
    play("tone.wav", (coir_voice_desc){.on_end = note_call, .user = WORD("short")});
    play("tone.ogg", (coir_voice_desc){.on_end = note_call, .user = WORD("tied")});
    coir_director_advance(director, 2);
    assert_trail("short tied long");
}

static void the_position_wraps_seeks_and_pauses(void **state)
{
    (void)state;
    coir_voice voice = play("level.wav", (coir_voice_desc){.loop = true, .position = 0.75, .pausable = true});
    run(30);
    assert_near(coir_voice_position(voice), 0.25, 0);
    assert_true(coir_voice_seek(voice, 2.5));
    assert_true(coir_voice_set_paused(voice, true));
    assert_true(coir_voice_paused(voice));
    run(10);
    coir_voice_set_paused(voice, false);
    coir_director_set_paused(director, true);
    run(10);
    assert_near(coir_voice_position(voice), 0.5, 0);

    coir_voice once = play("level.wav", noted("end"));
    coir_voice_seek(once, 5);
    assert_near(coir_voice_position(once), 1, 0);
    run(1);
    assert_trail("end cleanup");
}

static void fading_out_ends_a_voice_unless_it_is_called_off(void **state)
{
    (void)state;
    coir_voice_desc desc = noted("end");
    desc.loop = true;
    coir_voice voice = play("level.wav", desc);
    coir_voice_fade_out(voice, 0.5);
    run(15);
    assert_near(coir_voice_volume(voice), 0.5, 0);
    coir_voice_fade_to(voice, 1, 1);
    run(30);
    assert_near(coir_voice_volume(voice), 0.75, 0);
    coir_voice_fade_out(voice, 0.25);
    run(14);
    assert_trail("");
    run(1);
    assert_trail("end cleanup");
}

static void at_the_limit_the_oldest_effect_gives_way(void **state)
{
    (void)state;
    coir_voice loop = play("level.wav", (coir_voice_desc){.loop = true});
    coir_voice music = play("level.wav", (coir_voice_desc){.group = COIR_SOUND_MUSIC});
    coir_voice oldest = play("level.wav", noted("end")), next = play("level.wav", (coir_voice_desc){0});
    for (int i = 4; i <= COIR_MAX_VOICES; i++) {
        assert_true(coir_voice_alive(oldest));
        play("level.wav", (coir_voice_desc){.loop = true});
    }
    assert_trail("cleanup");
    assert_true(coir_voice_alive(next));

    play("level.wav", (coir_voice_desc){.loop = true});
    coir_voice_desc desc = noted("refused");
    assert_int_equal(coir_sound_play(coir_sound_load(director, "level.wav"), &desc).id, 0);
    assert_error(COIR_ERROR_LIMIT, "64 voices");
    assert_trail("");
    assert_true(coir_voice_alive(loop) && coir_voice_alive(music));
}

static void destroy(void *user)
{
    (void)user;
    coir_director *doomed = director;
    director = NULL;
    coir_director_destroy(doomed);
    note("destroy");
}

static void any_callback_may_destroy_the_director(void **state)
{
    (void)state;
    for (int way = 0; way < 4; way++) {
        assert_true(open_director(COIR_SPEAKER_HOST, 0));
        coir_sound sound = coir_music_load(director, "tone.ogg");
        coir_voice voice = coir_sound_play(sound, &(coir_voice_desc){.cleanup = destroy, .group = COIR_SOUND_EFFECTS});
        coir_voice other = play("tone.wav", noted("end"));
        record(FRAME);
        if (way == 0) {
            assert_false(coir_director_advance(director, 1));
        } else if (way == 1) {
            assert_true(coir_voice_stop(voice));
        } else if (way == 2) {
            assert_true(coir_sound_unload(sound));
        }
        while (director) {
            coir_sound_play(coir_sound_load(director, "tick.wav"), NULL);
        }
        assert_trail("cleanup destroy");
        assert_false(coir_voice_stop(other));
        assert_near(coir_sound_duration(sound), 0, 0);
        assert_int_equal(allocations_live(), 0);
    }
}

static void reload_and_play(void *left)
{
    assert_true(coir_sound_unload(coir_sound_load(director, "tick.wav")));
    if (--*(int *)left > 0) {
        play("tick.wav", (coir_voice_desc){.on_end = reload_and_play, .user = left});
    }
}

static void a_callback_may_unload_its_sound_and_play_again(void **state)
{
    (void)state;
    /* Each lasts an eighth of a frame, and the next begins as it ends. */
    int left = 10;
    reload_and_play(&left);
    run(1);
    assert_int_equal(left, 1);
    run(1);
    assert_int_equal(left, 0);
}

static void a_voice_gets_quieter_with_distance_until_it_is_silent(void **state)
{
    (void)state;
    const float cases[][2] = {{-0.5f, 1.5f}, {0, 1}, {0.25f, 0.75f}, {1, 0}, {40, 0}, {INFINITY, 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_true(open_director(COIR_SPEAKER_HOST, 0));
        coir_voice voice = play("level.wav", (coir_voice_desc){.attenuation = cases[i][0]});
        assert_near(coir_voice_volume(voice), cases[i][1], 0);
        run(3);
        assert_near(peak(LEFT, 0), 0.5 * cases[i][1], 1e-6);
    }
}

/* An initialiser by position that begins with a volume must not compile, and one that begins with
 * zero must keep its meaning. */
_Static_assert(offsetof(coir_voice_desc, on_end) == 0 && offsetof(coir_voice_desc, pitch) == sizeof(coir_call_fn *),
               "a voice's desc begins with a pointer, and then the pitch");

static void values_out_of_range_are_refused(void **state)
{
    (void)state;
    const coir_voice_desc descs[] = {
        {.attenuation = -15.5f}, {.attenuation = NAN}, {.pitch = 9},     {.pitch = 0.1f},
        {.pan = 1.5f},           {.position = -1},     {.fade_in = NAN}, {.group = (coir_sound_group)3}};
    coir_sound sound = coir_sound_load(director, "tick.wav");
    for (size_t i = 0; i < COUNT(descs); i++) {
        assert_int_equal(coir_sound_play(sound, &descs[i]).id, 0);
        assert_error(COIR_ERROR_ARGUMENT, "");
    }

    coir_voice voice = coir_sound_play(sound, NULL);
    assert_false(coir_voice_set_volume(voice, 17) || coir_voice_set_pitch(voice, 0) || coir_voice_set_pan(voice, NAN) ||
                 coir_voice_seek(voice, -1) || coir_voice_fade_to(voice, -1, 0) || coir_voice_fade_out(voice, INFINITY) ||
                 coir_director_set_volume(director, COIR_SOUND_MASTER, -1) || coir_sound_load(director, NULL).id);
    assert_near(coir_voice_volume(voice), 1, 0);
    assert_false(coir_voice_set_pan((coir_voice){sound.id}, 0));

    assert_false(open_director(COIR_SPEAKER_HOST, 100));
    assert_error(COIR_ERROR_ARGUMENT, "rate");
    assert_true(open_director(COIR_SPEAKER_AUTO, 0));
    assert_false(coir_director_mix(director, tape[0], 1));
    assert_error(COIR_ERROR_STATE, "COIR_SPEAKER_HOST");
}

static void steady_frames_with_effects_and_music_allocate_nothing(void **state)
{
    (void)state;
    coir_sound_play(coir_music_load(director, "sweep.ogg"), &(coir_voice_desc){.loop = true});
    long allocations = 0;
    for (int frame = 0; frame < 150; frame++) {
        allocations = frame == 30 ? allocations_made() : allocations;
        coir_voice_set_pan(play("tone.wav", (coir_voice_desc){0}), 0.5f);
        run(1);
    }
    assert_int_equal(allocations_made(), allocations);
}

/* Whatever starts is heard in the end, and is cleaned up once. */
static void use_every_part(const char *name)
{
    coir_voice_desc desc = noted("end");
    desc.loop = true;
    coir_sound_load(director, name);
    coir_sound sound = coir_music_load(director, name);
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_LOW_MEMORY});
    coir_voice voice = coir_sound_play(sound, &desc);
    coir_voice_seek(voice, 0.1);
    coir_voice timed = coir_sound_play_at(sound, coir_director_scheduler(director), 0, NULL);
    run(8);
    assert_true(voice.id || timed.id ? peak(LEFT, 0) > 0.4 : allocation_failed());
    coir_voice_stop(voice);
    assert_trail(voice.id ? "cleanup" : "");
}

static void any_allocation_may_fail(void **state)
{
    for (int i = 0; i < TONE_COUNT; i++) {
        /* libvorbis makes thousands of requests, and formats.c refuses each of those for one file. */
        long stride = strstr(tones[i], ".ogg") ? 97 : 1;
        bool failed = true;
        for (long granted = 0; failed; granted += granted < 60 ? 1 : stride) {
            assert_int_equal(audio_tear_down(state), 0);
            allocation_fail_after(granted);
            if (open_director(COIR_SPEAKER_HOST, 0)) {
                use_every_part(tones[i]);
            }
            failed = allocation_failed();
            allocation_fail_after(-1);
        }
    }
}

static void count_end(void *ends)
{
    ++*(int *)ends;
}

static void play_counted(void *ends, float dt)
{
    (void)dt;
    assert_true(coir_voice_alive(play("tone.wav", (coir_voice_desc){.on_end = count_end, .user = ends})));
}

static void a_timer_may_start_voices_in_the_middle_of_a_frame(void **state)
{
    /* Each new voice takes a record that was never written, or that an ended voice has left. */
    (void)state;
    int ends = 0;
    coir_scope scope = coir_scope_create(coir_director_scheduler(director));
    coir_every(scope, 0.007, play_counted, &ends);
    run(90);
    coir_scope_destroy(scope);
    run(30);
    assert_int_equal(ends, 214);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        audio_test(a_path_is_loaded_once_until_it_is_unloaded),
        audio_test(a_voice_ends_by_frame_time_whatever_the_mixer_does),
        audio_test(voices_that_end_in_one_frame_do_so_in_order_of_time),
        audio_test(the_position_wraps_seeks_and_pauses),
        audio_test(fading_out_ends_a_voice_unless_it_is_called_off),
        audio_test(at_the_limit_the_oldest_effect_gives_way),
        audio_test(any_callback_may_destroy_the_director),
        audio_test(a_callback_may_unload_its_sound_and_play_again),
        audio_test(a_voice_gets_quieter_with_distance_until_it_is_silent),
        audio_test(values_out_of_range_are_refused),
        audio_test(steady_frames_with_effects_and_music_allocate_nothing),
        audio_test(any_allocation_may_fail),
        audio_test(a_timer_may_start_voices_in_the_middle_of_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
