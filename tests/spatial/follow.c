/* Voices that follow a node, measured at the mixer's output. The view is 960 x 540, and the sound is a level of 0.5. */
#include "audio/rig.h"

#include "support/game.h"

#include <math.h>

static coir_node scene, world;
static coir_sound level;
static const coir_voice_desc looping = {.loop = true, .cleanup = note_call, .user = WORD("stopped")};

static int set_up(void **state)
{
    audio_set_up(state);
    take_trail();
    scene = coir_scene_create(director);
    world = coir_layer_create(scene, COIR_CLOCK_PARENT);
    level = coir_sound_load(director, "level.wav");
    return !(coir_camera_set_position(world, (coir_vec2){5000, 0}) && coir_director_push(director, scene, NULL) &&
             coir_director_advance(director, 0));
}

#define spatial_test(test) cmocka_unit_test_setup_teardown(test, set_up, audio_tear_down)

static double far_side(double pan)
{
    return sqrt(2) * sin((1 - pan) * TURN / 8);
}

#define assert_heard(left, right)                                                                                          \
    (run(2), assert_near(tape[taped - 1][LEFT], left, 1e-4), assert_near(tape[taped - 1][RIGHT], right, 1e-4))

static void distance_fades_a_voice_and_its_side_pans_it(void **state)
{
    (void)state;
    coir_node node = add_box(world, 5000, 0, 1, 1);
    coir_voice voice = coir_sound_play_from(level, node, 800, &looping);
    assert_heard(0.5, 0.5);
    coir_node_set_position(node, (coir_vec2){5000, -200});
    assert_heard(0.375, 0.375);
    coir_node_set_position(node, (coir_vec2){5240, 320});
    assert_heard(0.25 * far_side(0.5), 0.25);
    coir_node_set_position(node, (coir_vec2){4400, 0});
    assert_heard(0.125, 0);
    coir_node_set_position(node, (coir_vec2){4000, 0});
    assert_heard(0, 0);
    assert_near(largest_step(LEFT, 0), 0, 0.5 / 250);

    /* The camera comes to it, and the voice's own volume and pan still count. */
    assert_true(coir_camera_set(world, &(coir_camera_desc){.follow = node}));
    assert_heard(0.5, 0.5);
    assert_true(coir_voice_set_volume(voice, 0.5f) && coir_voice_set_pan(voice, -1));
    assert_heard(0.25, 0);
    assert_near(coir_voice_volume(voice), 0.5, 0);
}

static void a_voice_is_right_from_its_first_sample(void **state)
{
    (void)state;
    coir_sound_play_from(level, add_box(world, 0, 0, 1, 1), 800, NULL);
    coir_sound_play_from(level, add_box(world, 5000, 600, 1, 1), 800, NULL);
    record(FRAME);
    assert_near(tape[0][LEFT], 0.125, 1e-6);
    assert_near(peak(LEFT, 0), 0.125, 1e-6);
}

static void zoom_changes_the_pan_and_not_the_distance(void **state)
{
    (void)state;
    coir_node parent = add_box(world, 5000, 0, 0, 0);
    coir_node_set_scale(parent, (coir_vec2){2, 2});
    coir_sound_play_from(level, add_box(parent, 60, 0, 1, 1), 240, &looping);
    assert_heard(0.25 * far_side(0.25), 0.25);
    assert_true(coir_camera_set_zoom(world, 2));
    assert_heard(0.25 * far_side(0.5), 0.25);
}

static void with_no_camera_the_middle_of_the_view_listens(void **state)
{
    (void)state;
    coir_voice voice = coir_sound_play(level, &looping);
    assert_true(coir_voice_follow(voice, add_box(scene, 480, 370, 1, 1), 200));
    assert_heard(0.25, 0.25);
    coir_node last = add_box(scene, 0, 270, 1, 1);
    assert_true(coir_voice_follow(voice, last, INFINITY));
    assert_heard(0.5, 0);
    assert_true(coir_voice_follow(voice, (coir_node){0}, 0) && coir_node_destroy(last));
    assert_heard(0.5, 0.5);
}

static void a_loop_lives_with_its_node(void **state)
{
    (void)state;
    coir_node node = add_box(world, 5000, 0, 1, 1);
    coir_voice voice = coir_sound_play_from(level, node, 800, &looping);
    assert_true(coir_director_push(director, coir_scene_create(director), NULL));
    assert_heard(0, 0);
    assert_true(coir_director_pop(director, NULL));
    assert_heard(0.5, 0.5);
    assert_true(coir_node_destroy(node) && !coir_voice_alive(voice));
    assert_trail("stopped");
    assert_heard(0, 0);
}

static void an_effect_plays_on_where_its_node_was(void **state)
{
    (void)state;
    coir_node node = add_box(world, 5000, 400, 1, 1);
    coir_voice voice = coir_sound_play_from(level, node, 800, NULL);
    assert_true(coir_node_destroy(node));
    assert_heard(0.25, 0.25);
    assert_true(coir_camera_set_position(world, (coir_vec2){5000, 200}));
    assert_heard(0.375, 0.375);
    assert_true(coir_node_destroy(world));
    assert_heard(0.375, 0.375);
    run(60);
    assert_false(coir_voice_alive(voice));
}

static void a_new_voice_does_not_inherit_the_node_of_an_old_one(void **state)
{
    (void)state;
    coir_node node = add_box(world, 0, 0, 1, 1);
    run(1);
    int tasks = coir_director_stats(director).tasks;
    assert_true(coir_voice_stop(coir_sound_play_from(level, node, 800, &looping)));
    coir_voice plain = coir_sound_play(level, &looping);
    assert_heard(0.5, 0.5);
    assert_int_equal(coir_director_stats(director).tasks, tasks);
    assert_true(coir_node_destroy(node) && coir_voice_alive(plain));
}

static void more_voices_than_the_limit_may_follow_and_allocate_nothing(void **state)
{
    (void)state;
    coir_node node = add_box(world, 5000, 799, 1, 1);
    long before = 0;
    for (int i = 0; i < 4 * COIR_MAX_VOICES; i++) {
        before = i == 2 * COIR_MAX_VOICES ? allocations_made() : before;
        assert_true(coir_sound_play_from(level, node, 800, NULL).id);
        run(i % 16 == 0);
    }
    assert_int_equal(allocations_made(), before);
    assert_heard(0.04, 0.04);
}

static void a_failed_start_leaves_nothing(void **state)
{
    (void)state;
    assert_false(coir_sound_play_from(level, (coir_node){0}, 1, &looping).id);
    assert_error(COIR_ERROR_HANDLE, "node");
    assert_false(coir_sound_play_from(level, world, NAN, &looping).id);
    assert_error(COIR_ERROR_ARGUMENT, "the range");

    coir_node node = add_box(world, 5000, 0, 1, 1);
    coir_voice voice = {0};
    for (long granted = 0; !voice.id; granted++) {
        allocation_fail_after(granted);
        voice = coir_sound_play_from(level, node, 800, &looping);
        allocation_fail_after(-1);
    }
    assert_trail("");
    assert_heard(0.5, 0.5);
}

static void a_voice_out_of_range_does_not_stop_one_that_is_heard(void **state)
{
    (void)state;
    coir_node here = add_box(world, 5000, 0, 1, 1), away = add_box(world, 9000, 0, 1, 1);
    coir_voice heard = coir_sound_play_from(level, here, 800, NULL);
    for (int i = 0; i < 2 * COIR_MAX_VOICES; i++) {
        assert_true(coir_sound_play_from(level, away, 800, NULL).id);
    }
    assert_heard(0.5, 0.5);
    coir_voice second = coir_sound_play(level, NULL);
    assert_true(coir_voice_alive(heard));

    /* The same at a sound's own limit. */
    assert_true(coir_sound_set_limit(level, 3));
    coir_voice third = coir_sound_play(level, NULL);
    assert_false(coir_voice_alive(coir_sound_play_from(level, away, 800, &looping)));
    assert_trail("stopped");
    assert_true(coir_voice_alive(heard) && coir_voice_alive(second) && coir_voice_alive(third));
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        spatial_test(distance_fades_a_voice_and_its_side_pans_it),
        spatial_test(a_voice_is_right_from_its_first_sample),
        spatial_test(zoom_changes_the_pan_and_not_the_distance),
        spatial_test(with_no_camera_the_middle_of_the_view_listens),
        spatial_test(a_loop_lives_with_its_node),
        spatial_test(an_effect_plays_on_where_its_node_was),
        spatial_test(a_new_voice_does_not_inherit_the_node_of_an_old_one),
        spatial_test(more_voices_than_the_limit_may_follow_and_allocate_nothing),
        spatial_test(a_failed_start_leaves_nothing),
        spatial_test(a_voice_out_of_range_does_not_stop_one_that_is_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
