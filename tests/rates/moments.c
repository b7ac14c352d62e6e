/* Random games in which timers on the game's clock and on the UI clock pause and scale each other, change scenes and control
 * voices. At 30, 60 and 144 Hz, every callback must find the same times on both clocks, and the same voices. */
#include "audio/rig.h"
#include "support/game.h"

#include <string.h>

enum {
    VOICES = 4,
    MOST_MOMENTS = 400,
};

/* What a game may do, so that a failure says which kind of thing is at fault. */
enum {
    CLOCKS = 1 << 0,
    SCENES = 1 << 1,
    SOUND = 1 << 2,
};

typedef struct moment {
    char cause;
    double game, ui;
    double positions, volumes; /* summed over the voices */
    int depth;
} moment;

typedef struct outcome {
    moment moments[MOST_MOMENTS];
    int count;
} outcome;

static struct {
    coir_scheduler *game, *ui;
    coir_scope ui_scope;
    coir_sound sound;
    coir_voice voices[VOICES];
    int depth; /* of the scene stack, once all requests have applied */
    uint64_t dice;
    unsigned features;
    outcome *outcome;
} run_state;

static uint32_t pick(uint32_t sides)
{
    return roll(&run_state.dice, sides);
}

/* Often a round number, so that deadlines meet each other and the ends of frames. */
static double some_time(void)
{
    return pick(3) == 0 ? (1 + pick(4)) / 12.0 : (double)roll_between(&run_state.dice, 0.005F, 0.3F);
}

static bool note_moment(char cause)
{
    outcome *result = run_state.outcome;
    if (!result || result->count == MOST_MOMENTS) {
        return false;
    }
    moment now = {cause, coir_scheduler_now(run_state.game), coir_scheduler_now(run_state.ui), .depth = run_state.depth};
    for (int i = 0; i < VOICES; i++) {
        if (coir_voice_alive(run_state.voices[i])) {
            now.positions += coir_voice_position(run_state.voices[i]);
            now.volumes += 1 + (double)coir_voice_volume(run_state.voices[i]);
        }
    }
    result->moments[result->count++] = now;
    return true;
}

static void do_something(char cause);

static void tick(void *cause, float dt)
{
    (void)dt;
    do_something(*(const char *)cause);
}

static void voice_ended(void *user)
{
    (void)user;
    do_something('v');
}

static void entered(void *user, coir_node scene)
{
    (void)user, (void)scene;
    note_moment('e');
}

static void exited(void *user, coir_node scene)
{
    (void)user, (void)scene;
    note_moment('x');
}

static void resume(void *user, float dt)
{
    (void)user, (void)dt;
    coir_director_set_paused(director, false);
    note_moment('r');
}

static coir_node create_scene(void)
{
    coir_node scene = coir_scene_create(director);
    coir_node_set_hooks(scene, entered, exited);
    coir_every(coir_node_scope(scene), some_time(), tick, WORD("s"));
    coir_every(coir_node_scope(coir_layer_create(scene, COIR_CLOCK_OWN)), some_time(), tick, WORD("o"));
    coir_every(coir_node_scope(coir_layer_create(scene, COIR_CLOCK_UI)), some_time(), tick, WORD("l"));
    return scene;
}

static void change_clocks(void)
{
    static const double scales[] = {0, 0.3, 0.5, 1, 1, 2.5};
    uint32_t kind = pick(5);
    if (kind < 2) {
        coir_director_set_time_scale(director, scales[pick(COUNT(scales))]);
    } else if (kind == 2) {
        coir_scheduler_set_time_scale(run_state.ui, pick(2) ? 1 : 1.7);
    } else {
        coir_director_set_paused(director, true);
        coir_after(run_state.ui_scope, some_time() / 2, resume, NULL);
    }
}

static void change_scene(void)
{
    coir_transition_desc desc = {.seconds = some_time() / 2};
    const coir_transition_desc *transition = pick(2) ? &desc : NULL;
    uint32_t kind = pick(3);
    if (kind == 0 && run_state.depth > 1) {
        assert_true(coir_director_pop(director, transition));
        run_state.depth--;
    } else if (kind == 1) {
        assert_true(coir_director_replace(director, create_scene(), transition));
    } else {
        assert_true(coir_director_push(director, create_scene(), transition));
        run_state.depth++;
    }
}

static void start_voice(coir_voice *voice)
{
    coir_voice_desc desc = {.on_end = voice_ended, .position = 1 - 2 * some_time()};
    desc.fade_in = some_time();
    desc.pausable = pick(2);
    coir_scheduler *clock = pick(2) ? run_state.game : run_state.ui;
    *voice = pick(2) ? coir_sound_play(run_state.sound, &desc)
                     : coir_sound_play_at(run_state.sound, clock, coir_scheduler_now(clock) + (pick(2) ? some_time() : 0),
                                          &desc);
}

static void change_voice(void)
{
    coir_voice *voice = &run_state.voices[pick(VOICES)];
    switch (coir_voice_alive(*voice) ? pick(5) : 5) {
    case 0:
        coir_voice_fade_out(*voice, some_time());
        break;
    case 1:
        coir_voice_fade_to(*voice, some_time(), 2);
        break;
    case 2:
        coir_voice_set_pitch(*voice, roll_between(&run_state.dice, 0.5F, 3));
        break;
    case 3:
        coir_voice_set_paused(*voice, !coir_voice_paused(*voice));
        break;
    case 4:
        coir_voice_seek(*voice, 1 - some_time());
        break;
    default:
        start_voice(voice);
    }
}

static void do_something(char cause)
{
    if (!note_moment(cause)) {
        return;
    }
    uint32_t kind = pick(10);
    if (kind < 3 && (run_state.features & CLOCKS)) {
        change_clocks();
    } else if (kind == 3 && (run_state.features & SCENES)) {
        change_scene();
    } else if (run_state.features & SOUND) {
        change_voice();
    }
}

static void play_game(uint64_t seed, unsigned features, int rate, outcome *result)
{
    run_state.outcome = NULL;
    assert_true(open_director(COIR_SPEAKER_NONE, 0));
    memset(&run_state, 0, sizeof run_state);
    result->count = 0;
    run_state.game = coir_director_scheduler(director);
    run_state.ui = coir_director_ui_scheduler(director);
    run_state.ui_scope = coir_scope_create(run_state.ui);
    run_state.sound = coir_music_load(director, "level.wav");
    run_state.dice = seed;
    run_state.features = features;
    run_state.depth = 1;
    coir_director_push(director, create_scene(), NULL);
    coir_every(coir_scope_create(run_state.game), some_time(), tick, WORD("g"));
    coir_every(run_state.ui_scope, some_time(), tick, WORD("u"));

    run_state.outcome = result;
    for (int frame = 1; frame <= 2 * rate; frame++) {
        assert_true(coir_director_advance(director, 1.0 / rate));
        if (frame % (rate / 6) == 0) {
            note_moment('f');
        }
    }
    run_state.outcome = NULL;
}

static bool same(const moment *a, const moment *b)
{
    double apart = (a->positions - b->positions) * (a->positions - b->positions);
    return a->cause == b->cause && a->game == b->game && a->ui == b->ui && a->depth == b->depth && apart < 1e-18 &&
           a->volumes == b->volumes;
}

static void check(unsigned features)
{
    static outcome slow, other;
    int failures = 0, moments = 0;
    for (int seed = 1; seed <= 25; seed++) {
        play_game((uint64_t)seed, features, 30, &slow);
        moments += slow.count;
        for (int rate = 60; rate <= 144; rate += 84) {
            play_game((uint64_t)seed, features, rate, &other);
            int i = 0;
            while (i < slow.count && i < other.count && same(&slow.moments[i], &other.moments[i])) {
                i++;
            }
            if (i < slow.count || i < other.count) {
                const moment *a = &slow.moments[i], *b = &other.moments[i];
                print_error("seed %d: '%c' at %.6f and %.6f s, but at %d Hz '%c' at %.6f and %.6f s\n", seed, a->cause,
                            a->game, a->ui, rate, b->cause, b->game, b->ui);
                failures++;
            }
        }
    }
    assert_int_equal(failures, 0);
    assert_true(moments > 25 * 40);
}

static void clocks_that_pause_and_scale_each_other(void **state)
{
    (void)state;
    check(CLOCKS);
}

static void scenes_that_timers_change(void **state)
{
    (void)state;
    check(SCENES);
}

static void voices_that_timers_control(void **state)
{
    (void)state;
    check(SOUND);
}

static void everything_at_once(void **state)
{
    (void)state;
    check(CLOCKS | SCENES | SOUND);
}

/* ---- The right values, within one long frame ---- */

static void pause_and_play(void *voice, float dt)
{
    (void)dt;
    coir_director_set_paused(director, true);
    *(coir_voice *)voice = play("level.wav", (coir_voice_desc){.fade_in = 0.5});
}

static void a_ui_timer_pauses_the_game_and_starts_a_voice_at_its_deadline(void **state)
{
    (void)state;
    coir_voice voice = {0};
    coir_after(coir_scope_create(coir_director_ui_scheduler(director)), 0.075, pause_and_play, &voice);
    coir_director_advance(director, 0.2);
    assert_near(coir_scheduler_now(coir_director_scheduler(director)), 0.075, 1e-9);
    assert_near(coir_voice_position(voice), 0.125, 1e-9);
    assert_near(coir_voice_volume(voice), 0.25, 1e-6);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        audio_test(clocks_that_pause_and_scale_each_other),
        audio_test(scenes_that_timers_change),
        audio_test(voices_that_timers_control),
        audio_test(everything_at_once),
        audio_test(a_ui_timer_pauses_the_game_and_starts_a_voice_at_its_deadline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
