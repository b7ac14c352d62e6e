/* When particles are born and when emitters end. Nothing here is drawn. */
#include "support/game.h"

#include <math.h>

static const double frame_rates[] = {4, 30, 60, 144, 1000};

static void run_for(fixture *game, double seconds, double fps)
{
    for (long i = 0; i < lround(seconds * fps); i++) {
        assert_true(coir_director_advance(game->director, 1 / fps));
    }
}

typedef struct ending {
    coir_scheduler *clock;
    double start, lasted;
} ending;

static void note_end(void *user)
{
    ending *end = user;
    end->lasted = coir_scheduler_now(end->clock) - end->start;
}

static coir_node watch(coir_node emitter, ending *end)
{
    coir_scheduler *clock = coir_node_scheduler(emitter);
    *end = (ending){clock, coir_scheduler_now(clock), -1};
    assert_true(coir_node_set_user(emitter, end, note_end));
    return emitter;
}

static void the_same_number_are_alive_at_any_frame_rate(void **state)
{
    fixture *game = *state;
    for (size_t i = 0; i < COUNT(frame_rates); i++) {
        coir_node emitter = coir_emitter_create(game->scene, &(coir_emitter_desc){.rate = 37, .life = {1.21F, 0}});
        run_for(game, 1, frame_rates[i]);
        assert_int_equal(coir_emitter_count(emitter), 37);
        run_for(game, 1, frame_rates[i]);
        assert_int_equal(coir_emitter_count(emitter), 74 - 30);
        coir_node_destroy(emitter);
    }
}

static void a_timed_emitter_ends_at_an_exact_deadline(void **state)
{
    fixture *game = *state;
    for (size_t i = 0; i < COUNT(frame_rates); i++) {
        ending stream, burst;
        watch(coir_emitter_create(game->scene, &(coir_emitter_desc){.rate = 50, .duration = 0.3, .life = {0.5F, -0.125F}}),
              &stream);
        watch(coir_emitter_create(game->scene, &(coir_emitter_desc){.burst = 5, .life = {0.375F, 0}}), &burst);
        run_for(game, 1, frame_rates[i]);
        assert_near(stream.lasted, 0.925, 1e-9);
        assert_near(burst.lasted, 0.375, 1e-9);
    }
}

static void stop_emitter(void *emitter, float dt)
{
    (void)dt;
    coir_emitter_stop(*(coir_node *)emitter);
}

static void a_stop_inside_a_frame_counts_from_its_own_time(void **state)
{
    fixture *game = *state;
    for (size_t i = 0; i < COUNT(frame_rates); i++) {
        ending end;
        coir_node emitter = watch(coir_emitter_create(game->scene, &(coir_emitter_desc){.rate = 100}), &end);
        coir_emitter_set_auto_destroy(emitter, true);
        coir_timer_start(coir_node_scope(emitter),
                         &(coir_timer_desc){.delay = 0.125, .count = 1, .fn = stop_emitter, .user = &emitter});
        run_for(game, 0.5, frame_rates[i]);
        assert_false(coir_emitter_emitting(emitter));
        assert_int_equal(coir_emitter_count(emitter), 13);
        run_for(game, 1, frame_rates[i]);
        assert_near(end.lasted, 1.125, 1e-9);
    }
}

static void an_endless_emitter_outlives_a_stop_and_starts_again(void **state)
{
    fixture *game = *state;
    coir_node emitter = coir_emitter_create(game->scene, &(coir_emitter_desc){.rate = 10, .burst = 3});
    assert_false(coir_emitter_auto_destroy(emitter));
    run_for(game, 0.5, 60);
    assert_true(coir_emitter_start(emitter));
    assert_true(coir_emitter_stop(emitter));
    assert_int_equal(coir_emitter_count(emitter), 3 + 5);
    run_for(game, 5, 4);
    assert_int_equal(coir_emitter_count(emitter), 0);
    assert_true(coir_emitter_start(emitter));
    run_for(game, 0.5, 60);
    assert_int_equal(coir_emitter_count(emitter), 3 + 5);

    assert_true(coir_director_advance(game->director, 3 * 365 * 86400.0));
    assert_in_range(coir_emitter_count(emitter), 9, 10);
}

static void bursts_add_up_to_the_limit_and_put_off_the_end(void **state)
{
    fixture *game = *state;
    ending end;
    coir_node emitter =
        watch(coir_emitter_create(game->scene, &(coir_emitter_desc){.burst = 30, .max_particles = 100}), &end);
    run_for(game, 0.5, 60);
    assert_true(coir_emitter_burst(emitter, 50));
    assert_int_equal(coir_emitter_count(emitter), 80);
    assert_true(coir_emitter_burst(emitter, 50));
    assert_int_equal(coir_emitter_count(emitter), 100);
    run_for(game, 0.75, 60);
    assert_int_equal(coir_emitter_count(emitter), 70);
    run_for(game, 1, 60);
    assert_near(end.lasted, 1.5, 1e-9);
}

static void a_rate_that_is_set_in_every_frame_loses_no_particle(void **state)
{
    fixture *game = *state;
    coir_node emitter = coir_emitter_create(game->scene, &(coir_emitter_desc){.life = {10, 0}});
    for (int i = 0; i < 120; i++) {
        coir_emitter_desc desc = coir_emitter_describe(emitter);
        desc.rate = i % 2 ? 5 : 15.5F;
        assert_true(coir_emitter_set_desc(emitter, &desc));
        run_frames(game->director, 1);
    }
    assert_int_equal(coir_emitter_count(emitter), 21);
}

static void a_shorter_life_does_not_end_the_particles_that_are_alive(void **state)
{
    fixture *game = *state;
    ending end;
    coir_emitter_desc desc = {.rate = 10, .duration = 0.5, .life = {2, 0}};
    coir_node emitter = watch(coir_emitter_create(game->scene, &desc), &end);
    run_for(game, 0.25, 60);
    desc.life.value = 0.1F;
    coir_emitter_set_desc(emitter, &desc);
    run_for(game, 3, 60);
    assert_near(end.lasted, 2.25, 1e-9);
}

static void an_emitter_pauses_with_its_node_and_follows_its_clock(void **state)
{
    fixture *game = *state;
    coir_node layer = coir_layer_create(game->scene, COIR_CLOCK_OWN);
    coir_scheduler_set_time_scale(coir_node_scheduler(layer), 0.5);
    coir_node emitter = coir_emitter_create(layer, &(coir_emitter_desc){.rate = 20, .duration = 1});
    coir_scope_cancel_all(coir_node_scope(emitter));
    run_for(game, 1, 60);
    coir_node_set_paused(layer, true);
    run_for(game, 9, 4);
    assert_int_equal(coir_emitter_count(emitter), 10);
    coir_node_set_paused(layer, false);
    run_for(game, 2.75, 4);
    assert_true(coir_node_alive(emitter));
    run_for(game, 0.25, 4);
    assert_false(coir_node_alive(emitter));
}

static void particles_leave_the_random_numbers_of_the_game_alone(void **state)
{
    fixture *game = *state;
    coir_random before = *coir_director_random(game->director);
    coir_emitter_create(game->scene, &(coir_emitter_desc){.rate = 100, .life = {1, 1}});
    run_frames(game->director, 10);
    assert_int_equal(coir_director_random(game->director)->state, before.state);
}

static void a_wrong_call_is_refused_and_changes_nothing(void **state)
{
    fixture *game = *state;
    static const struct {
        coir_emitter_desc desc;
        const char *words;
    } cases[] = {
        {{.rate = -1}, "rate"},           {{.duration = NAN}, "duration"},
        {{.burst = 1000001}, "burst"},    {{.max_particles = -1}, "max_particles"},
        {{.life = {-1, 0}}, "life"},      {{.gravity = {0, INFINITY}}, "gravity"},
        {{.orbit = {0, 1e10F}}, "orbit"}, {{.mode = (coir_emitter_mode)2}, "mode"},
    };
    coir_node emitter = coir_emitter_create(game->scene, &(coir_emitter_desc){.rate = 7});
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(coir_emitter_create(game->scene, &cases[i].desc).id, 0);
        assert_error(COIR_ERROR_ARGUMENT, cases[i].words);
        assert_false(coir_emitter_set_desc(emitter, &cases[i].desc));
    }
    assert_near(coir_emitter_describe(emitter).rate, 7, 0);
    assert_false(coir_emitter_burst(emitter, -1));
    assert_false(coir_emitter_set_space(emitter, (coir_particle_space)3));
    assert_int_equal(coir_emitter_space(emitter), COIR_PARTICLES_FREE);
    assert_false(coir_emitter_start(game->scene));
    assert_error(COIR_ERROR_ARGUMENT, "not a particle emitter");
    assert_int_equal(coir_emitter_create_from(game->scene, (coir_particles){0}).id, 0);
    assert_error(COIR_ERROR_HANDLE, "particle file");
}

static void a_steady_frame_allocates_nothing(void **state)
{
    fixture *game = *state;
    coir_emitter_create(game->scene, &(coir_emitter_desc){.rate = 999, .burst = 50, .life = {1, 0.5F}});
    run_frames(game->director, 1);
    long before = allocations_made();
    run_frames(game->director, 200);
    assert_int_equal(allocations_made(), before);
}

static void running_out_of_memory_leaves_no_partial_emitter(void **state)
{
    fixture *game = *state;
    coir_node emitter = {0};
    for (long granted = 0; !emitter.id; granted++) {
        allocation_fail_after(granted);
        emitter = coir_emitter_create(game->scene, &(coir_emitter_desc){.burst = 5});
        assert_int_equal(allocation_failed(), !emitter.id);
        assert_int_equal(coir_node_child_count(game->scene), emitter.id != 0);
    }
    allocation_fail_after(0);
    assert_false(coir_emitter_burst(emitter, 5000));
    assert_error(COIR_ERROR_MEMORY, "");
    run_frames(game->director, 1);
    assert_int_equal(coir_emitter_count(emitter), 5);
}

static void any_run_of_calls_keeps_the_limit_and_comes_to_an_end(void **state)
{
    fixture *game = *state;
    uint64_t dice = 5;
    coir_node emitters[8] = {{0}};
    for (int i = 0; i < 5000; i++) {
        coir_node *emitter = &emitters[roll(&dice, COUNT(emitters))];
        coir_emitter_desc desc = {.max_particles = 40, .life = {0.2F, 0.3F}, .radial_acceleration = {-50, 0}};
        desc.rate = (float)roll(&dice, 3) * 150;
        desc.burst = (int)roll(&dice, 2) * 25;
        desc.duration = roll(&dice, 3) * 0.1;
        desc.mode = (coir_emitter_mode)roll(&dice, 2);
        *emitter = coir_node_alive(*emitter) ? *emitter : coir_emitter_create(game->scene, &desc);
        switch (roll(&dice, 8)) {
        case 0:
            assert_true(coir_emitter_set_desc(*emitter, &desc));
            break;
        case 1:
            assert_true(coir_emitter_start(*emitter));
            break;
        case 2:
            assert_true(coir_emitter_stop(*emitter));
            break;
        case 3:
            assert_true(coir_emitter_burst(*emitter, 30));
            break;
        case 4:
            assert_true(coir_emitter_set_space(*emitter, (coir_particle_space)roll(&dice, 3)));
            break;
        default:
            assert_true(coir_director_advance(game->director, roll(&dice, 5) * 0.02));
        }
        assert_in_range(coir_emitter_count(*emitter), 0, 40);
    }
    for (size_t i = 0; i < COUNT(emitters); i++) {
        coir_emitter_stop(emitters[i]);
        coir_emitter_set_auto_destroy(emitters[i], true);
    }
    run_frames(game->director, 31);
    assert_int_equal(coir_node_child_count(game->scene), 0);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(the_same_number_are_alive_at_any_frame_rate),
        game_test(a_timed_emitter_ends_at_an_exact_deadline),
        game_test(a_stop_inside_a_frame_counts_from_its_own_time),
        game_test(an_endless_emitter_outlives_a_stop_and_starts_again),
        game_test(bursts_add_up_to_the_limit_and_put_off_the_end),
        game_test(a_rate_that_is_set_in_every_frame_loses_no_particle),
        game_test(a_shorter_life_does_not_end_the_particles_that_are_alive),
        game_test(an_emitter_pauses_with_its_node_and_follows_its_clock),
        game_test(particles_leave_the_random_numbers_of_the_game_alone),
        game_test(a_wrong_call_is_refused_and_changes_nothing),
        game_test(a_steady_frame_allocates_nothing),
        game_test(running_out_of_memory_leaves_no_partial_emitter),
        game_test(any_run_of_calls_keeps_the_limit_and_comes_to_an_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
