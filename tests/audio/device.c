/* The mixer on a thread of its own: SDL's, or a host's. */
#include "director/director.h"

#include "audio/rig.h"

#include <SDL3/SDL.h>

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

#define OUTPUT "device-output.raw"

static void use_driver(const char *name)
{
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, name, SDL_HINT_OVERRIDE);
    assert_true(open_director(COIR_SPEAKER_DEVICE, 0));
}

/* Seeded calls of every kind, which give the same sum of positions wherever the sound goes. */
static double play_at_random(int frames)
{
    uint64_t dice = 3;
    coir_voice voices[80] = {{0}};
    double sum = 0;
    for (int i = 0; i < 8 * frames; i++) {
        coir_sound sound = (roll(&dice, 8) ? coir_sound_load : coir_music_load)(director, tones[roll(&dice, TONE_COUNT)]);
        coir_voice *voice = &voices[roll(&dice, COUNT(voices))];
        coir_scheduler *game = coir_director_scheduler(director);
        float amount = roll_between(&dice, 0.125f, 1);
        switch (roll(&dice, 8)) {
        case 0:
            coir_voice_stop(*voice);
            *voice = coir_sound_play(sound, &(coir_voice_desc){.loop = amount > 0.8f, .pitch = 2 * amount});
            break;
        case 1:
            *voice = coir_sound_play_at(sound, game, coir_scheduler_now(game) + amount / 8, NULL);
            break;
        case 2:
            coir_voice_seek(*voice, amount / 4);
            break;
        case 3:
            coir_voice_set_paused(*voice, amount > 0.7f);
            break;
        case 4:
            coir_voice_fade_out(*voice, amount);
            break;
        case 5:
            coir_voice_set_pitch(*voice, 8 * amount);
            coir_director_set_volume(director, COIR_SOUND_MUSIC, amount);
            break;
        case 6:
            coir_sound_unload(amount > 0.9f ? sound : (coir_sound){0});
            break;
        default:
            coir_director_send(director, &(coir_event){.type = amount > 0.95f ? COIR_EVENT_LOW_MEMORY : COIR_EVENT_ACTIVE});
            coir_director_advance(director, 1.0 / 60);
            break;
        }
        sum += coir_voice_position(*voice);
    }
    return sum;
}

static double sum_with_no_speaker(void)
{
    assert_true(open_director(COIR_SPEAKER_NONE, 0));
    double sum = play_at_random(300);
    assert_true(sum > 1);
    return sum;
}

static void the_device_opens_with_the_first_sound(void **state)
{
    (void)state;
    use_driver("dummy");
    coir_director_advance(director, 0.1);
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
    coir_sound_load(director, "tick.wav");
    assert_true(SDL_WasInit(SDL_INIT_AUDIO));

    assert_true(open_director(COIR_SPEAKER_AUTO, 0));
    play("tick.wav", (coir_voice_desc){0});
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
}

static bool add_lost_time(void *sum, const coir_event *event)
{
    *(double *)sum += (double)event->dt;
    return false;
}

/* The count of the mix is moved by hand, in place of waiting for the device. */
static void voices_move_on_by_what_the_device_played_in_a_stall_or_a_stopped_loop(void **state)
{
    (void)state;
    use_driver("dummy");
    double lost = 0;
    coir_director_on(director, COIR_EVENT_TIME_LOST, add_lost_time, &lost);
    coir_voice playing = play("level.wav", (coir_voice_desc){.pitch = 0.125F});
    coir_voice paused = play("level.wav", (coir_voice_desc){0});
    coir_voice_set_paused(paused, true);
    coir_mixer *mixer = director->audio.device.mixer;
    atomic_store(&mixer->suspended, true);
    coir_director_advance(director, 0);

    coir_voice begun_in_the_stall = play("level.wav", (coir_voice_desc){0});
    atomic_fetch_add(&mixer->mixed, 2 * (int64_t)mixer->rate);
    coir_director_advance(director, 0.25);
    assert_near(lost, 1.75, 0.02);
    assert_near(coir_voice_position(playing), (lost + 0.25) / 8, 1e-6);
    assert_near(coir_voice_position(begun_in_the_stall), 0.25, 1e-9);

    coir_director_set_stopped(director, true);
    atomic_fetch_add(&mixer->mixed, 3 * (int64_t)mixer->rate);
    coir_director_advance(director, 0);
    assert_near(lost, 4.75, 0.02);
    assert_near(coir_voice_position(playing), (lost + 0.25) / 8, 1e-6);
    assert_false(coir_voice_alive(begun_in_the_stall));
    assert_near(coir_voice_position(paused), 0, 0);
}

static void the_device_leaves_a_hosts_signals_alone(void **state)
{
    (void)state;
    signal(SIGTERM, SIG_DFL);
    use_driver("dummy");
    coir_sound_load(director, "tick.wav");
    assert_true(SDL_WasInit(SDL_INIT_AUDIO));
    assert_true(signal(SIGTERM, SIG_DFL) == SIG_DFL);
}

static void a_game_runs_alike_with_a_device_and_without(void **state)
{
    (void)state;
    double expected = sum_with_no_speaker();
    SDL_SetHint(SDL_HINT_AUDIO_DUMMY_TIMESCALE, "0.05");
    use_driver("dummy");
    assert_near(play_at_random(300), expected, 0);
    use_driver("missing");
    assert_near(play_at_random(300), expected, 0);
}

static void a_missing_device_is_no_error_and_is_sought_again(void **state)
{
    (void)state;
    use_driver("missing");
    coir_error_clear();
    play("level.wav", (coir_voice_desc){.loop = true});
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    coir_director_advance(director, 0.1);
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));

    coir_director_send(director, &(coir_event){.type = COIR_EVENT_INACTIVE});
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_ACTIVE});
    coir_director_advance(director, 0.1);
    assert_true(SDL_WasInit(SDL_INIT_AUDIO));
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

static void use_disk(const char *path)
{
    SDL_SetHint(SDL_HINT_AUDIO_DISK_OUTPUT_FILE, path);
    SDL_SetHint(SDL_HINT_AUDIO_DISK_TIMESCALE, "0.02");
    use_driver("disk");
}

/* Waits for the device's progress, and gives up only if it has plainly stopped. */
static void wait_for_output(size_t size)
{
    SDL_PathInfo info = {0};
    for (int tries = 0; !SDL_GetPathInfo(OUTPUT, &info) || info.size < size; tries++) {
        assert_true(tries < 60000);
        SDL_Delay(1);
    }
}

static void music_reaches_the_device_unbroken_while_no_frame_runs(void **state)
{
    (void)state;
    use_disk(OUTPUT);

    /* Whoever opens a device first chooses its format. */
    assert_true(SDL_InitSubSystem(SDL_INIT_AUDIO));
    assert_true(SDL_OpenAudioDevice(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &(SDL_AudioSpec){SDL_AUDIO_F32, 2, RATE}));
    coir_sound_play(coir_music_load(director, "tone.ogg"), &(coir_voice_desc){.loop = true});
    SDL_PathInfo info = {0};
    SDL_GetPathInfo(OUTPUT, &info);
    wait_for_output((size_t)info.size + sizeof tape / 4);
    SDL_GetPathInfo(OUTPUT, &info);
    assert_true(open_director(COIR_SPEAKER_NONE, 0));
    SDL_QuitSubSystem(SDL_INIT_AUDIO);

    FILE *output = fopen(OUTPUT, "rb");
    assert_non_null(output);
    fseek(output, (long)((info.size / sizeof *tape - RATE) * sizeof *tape), SEEK_SET);
    taped = (int)fread(tape, sizeof *tape, RATE / 2, output);
    fclose(output);
    remove(OUTPUT);

    double rest = 0;
    assert_near(strength(LEFT, 0, 440, &rest), 0.5, 0.01);
    assert_near(rest, 0, 0.01);
    assert_near(strength(RIGHT, 0, 660, &rest), 0.5, 0.01);
}

static SDL_malloc_func usual_malloc;
static SDL_ThreadID game_thread;
static atomic_int blocks_elsewhere;

static void *SDLCALL counting_malloc(size_t size)
{
    atomic_fetch_add(&blocks_elsewhere, SDL_GetCurrentThreadID() != game_thread);
    return usual_malloc(size);
}

static void even_sdl_allocates_nothing_on_the_audio_thread(void **state)
{
    (void)state;
    SDL_calloc_func usual_calloc = NULL;
    SDL_realloc_func usual_realloc = NULL;
    SDL_free_func usual_free = NULL;
    SDL_GetMemoryFunctions(&usual_malloc, &usual_calloc, &usual_realloc, &usual_free);
    game_thread = SDL_GetCurrentThreadID();
    SDL_SetMemoryFunctions(counting_malloc, usual_calloc, usual_realloc, usual_free);

    use_disk(OUTPUT);
    coir_sound_play(coir_music_load(director, "tone.ogg"), &(coir_voice_desc){.loop = true});
    SDL_PathInfo info = {0};
    SDL_GetPathInfo(OUTPUT, &info);
    wait_for_output((size_t)info.size + sizeof tape / 8);
    int blocks = atomic_load(&blocks_elsewhere);
    assert_true(open_director(COIR_SPEAKER_NONE, 0));
    SDL_SetMemoryFunctions(usual_malloc, usual_calloc, usual_realloc, usual_free);
    remove(OUTPUT);
#ifdef _WIN32
    assert_int_equal(blocks, 2); /* as it starts, the thread converts its name to UTF-16 */
#else
    assert_int_equal(blocks, 0);
#endif
}

/* SDL takes a failed write for the device's loss, just as when one is unplugged. */
static void a_game_runs_alike_when_the_device_is_lost(void **state)
{
    (void)state;
    if (!SDL_GetPathInfo("/dev/full", NULL)) {
        print_message("this system has no /dev/full\n");
        skip();
    }
    double expected = sum_with_no_speaker();
    use_disk("/dev/full");
    assert_near(play_at_random(300), expected, 0);
}

static atomic_bool pulling;

static int SDLCALL pull(void *host)
{
    float samples[2 * 100];
    int faults = 0;
    while (atomic_load(&pulling)) {
        faults += !coir_director_mix(host, samples, 100) || !(fabsf(samples[0]) <= 1.0001f);
    }
    return faults;
}

static void a_host_may_pull_from_its_own_thread(void **state)
{
    (void)state;
    double expected = sum_with_no_speaker();
    assert_true(open_director(COIR_SPEAKER_HOST, 0));
    atomic_store(&pulling, true);
    SDL_Thread *thread = SDL_CreateThread(pull, "host", director);
    double sum = play_at_random(300);
    atomic_store(&pulling, false);

    int faults = -1;
    SDL_WaitThread(thread, &faults);
    assert_int_equal(faults, 0);
    assert_near(sum, expected, 0);
}

static void opening_the_device_may_run_out_of_memory(void **state)
{
    bool failed = true;
    for (long granted = 0; failed; granted++) {
        use_driver("dummy");
        allocation_fail_after(granted);
        coir_sound_load(director, "tick.wav");
        failed = allocation_failed();
        allocation_fail_after(-1);

        play("tick.wav", (coir_voice_desc){.loop = true});
        coir_director_advance(director, 0.1);
        assert_true(SDL_WasInit(SDL_INIT_AUDIO));
        assert_int_equal(audio_tear_down(state), 0);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        audio_test(the_device_opens_with_the_first_sound),
        audio_test(voices_move_on_by_what_the_device_played_in_a_stall_or_a_stopped_loop),
        audio_test(the_device_leaves_a_hosts_signals_alone),
        audio_test(a_game_runs_alike_with_a_device_and_without),
        audio_test(a_missing_device_is_no_error_and_is_sought_again),
        audio_test(music_reaches_the_device_unbroken_while_no_frame_runs),
        audio_test(even_sdl_allocates_nothing_on_the_audio_thread),
        audio_test(a_game_runs_alike_when_the_device_is_lost),
        audio_test(a_host_may_pull_from_its_own_thread),
        audio_test(opening_the_device_may_run_out_of_memory),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failed;
}
