/* The calls of <coir/light.h>: errors, memory, and what a replay checks. */
#include "light/lit.h"

#include <math.h>

static void bad_values_are_refused_and_change_nothing(void **state)
{
    fixture *game = *state;
    coir_node light = coir_light_create(game->scene, 50, rgb(WHITE));
    assert_false(coir_light_create(game->scene, -1, rgb(WHITE)).id);
    assert_error(COIR_ERROR_ARGUMENT, "radius");
    assert_false(coir_light_set_radius(light, NAN));
    assert_error(COIR_ERROR_ARGUMENT, "radius");
    assert_near(coir_light_radius(light), 50, 0);
    assert_false(coir_light_set_cone(light, 361, 0));
    assert_error(COIR_ERROR_ARGUMENT, "cone's width");
    assert_false(coir_light_set_intensity(light, 9));
    assert_error(COIR_ERROR_ARGUMENT, "intensity");
    assert_false(coir_light_set_shadow_softness(light, 21));
    assert_error(COIR_ERROR_ARGUMENT, "softness");
    assert_false(coir_light_set_shadows(game->scene, true));
    assert_error(COIR_ERROR_ARGUMENT, "not a light");
    assert_false(coir_occluder_create(game->scene, (coir_vec2[]){{0, 0}}, 1).id);
    assert_error(COIR_ERROR_ARGUMENT, "number of points");
    assert_false(coir_occluder_create(game->scene, (coir_vec2[]){{0, 0}, {NAN, 0}}, 2).id);
    assert_error(COIR_ERROR_ARGUMENT, "points[1]");
    assert_false(coir_occluder_create(game->scene, (coir_vec2[]){{0, 0}, {9, 9}, {9, 0}, {0, 9}}, 4).id);
    assert_error(COIR_ERROR_ARGUMENT, "crosses itself");
    assert_int_equal(coir_node_child_count(game->scene), 1);
    assert_near(coir_light_intensity(light), 1, 0);
    assert_near(coir_light_shadow_softness(light), 10, 0);
    assert_true(coir_light_shadows(light));
}

/* Each `difference` above 0 changes one value. */
enum {
    DIFFERENCES = 9
};

static bool add_one_of_each(coir_node parent, int difference)
{
    const coir_vec2 points[] = {{40, 0}, {40, 30}, {difference == 1 ? 50 : 51, 20}};
    if (!coir_lighting_create(parent, rgb(difference == 2)).id || !coir_occluder_create(parent, points, 3).id) {
        return false;
    }
    coir_node light = coir_light_create(parent, difference == 3 ? 201 : 200, rgb(WHITE));
    return light.id && coir_light_set_cone(light, difference == 4 ? 300 : 301, difference == 5) &&
           coir_light_set_intensity(light, difference == 6 ? 2 : 1) && coir_light_set_shadows(light, difference != 7) &&
           coir_light_set_shadow_softness(light, difference == 8 ? 2 : 3);
}

/* Whatever is refused, the next frame is right. */
static void running_out_of_memory_leaks_nothing_and_does_not_last(void **state)
{
    (void)state;
    bool refused = true;
    for (long granted = 0; refused; granted++) {
        coir_director *director = picture_director(DRAWER_GL, (coir_director_desc){.width = 64, .height = 64});
        fixture *game = fixture_open(director);
        add_box(game->scene, 32, 32, 64, 64);
        run_frames(director, 1);
        allocation_fail_after(granted);
        bool made = add_one_of_each(game->scene, 0);
        coir_director_advance(director, 0.01);
        refused = allocation_failed();
        allocation_fail_after(-1);
        assert_true(made || refused);
        if (made) {
            coir_director_advance(director, 0.01);
            const coir_color *row = read_window() + (size_t)PICTURE_WINDOW_SIDE * 13;
            assert_true(row[10].r > 200 && row[60].r == 0);
        }
        game_tear_down((void **)&game);
    }
}

static void steady_frames_allocate_nothing_and_still_ones_upload_nothing(void **state)
{
    fixture *game = *state;
    coir_node light = add_light(0, 0, 150);
    for (int i = 0; i < 20; i++) {
        add_block(world, (float)(i * 47 % 230), (float)(i * 89 % 230), 14, 14);
    }
    long before = 0;
    for (int frame = 0; frame < 40; frame++) {
        before = frame == 20 ? allocations_made() : before;
        placed(light, (float)(frame % 10 * 20), 120);
        run_frames(game->director, 1);
    }
    assert_int_equal(allocations_made(), before);
    run_frames(game->director, 3);
    if (picture_drawer() <= DRAWER_GLES) { /* SDL keeps no geometry */
        assert_int_equal(coir_director_stats(game->director).uploaded_bytes, 0);
    }
}

/* Corners on the light, shapes with no area, edges that point at it, and sizes near the limits. */
static void degenerate_scenes_are_drawn_without_harm(void **state)
{
    fixture *game = *state;
    const float sizes[] = {0, 1e-30F, 1e-4F, 1, 16, 16, 16, 300, 1e9F};
    uint64_t dice = 21;
    for (int round = 0; round < 25; round++) {
        coir_node group = placed(coir_node_create(world), 128, 128);
        for (int i = 0; i < 6; i++) {
            coir_vec2 points[5];
            for (size_t p = 0; p < COUNT(points); p++) {
                points[p] = (coir_vec2){(float)roll(&dice, 7) - 3, (float)roll(&dice, 7) - 3};
            }
            coir_node_set_scale(coir_occluder_create(group, points, 2 + (int)roll(&dice, 4)),
                                (coir_vec2){sizes[roll(&dice, COUNT(sizes))], sizes[roll(&dice, COUNT(sizes))]});
            coir_node light = coir_light_create(group, sizes[roll(&dice, COUNT(sizes))], rgb(0xFF0000));
            coir_light_set_cone(light, (float)roll(&dice, 9) * 45, sizes[roll(&dice, 8)]);
            coir_light_set_shadow_softness(light, sizes[roll(&dice, 7)]);
        }
        const coir_color *pixels = shoot(game->director);
        for (int i = 0; i < SIDE * SIDE; i += 97) {
            assert_int_equal(pixels[i].g, 0);
        }
        coir_node_destroy(group);
    }
}

static bool start(coir_director *director, void *difference)
{
    coir_node scene = coir_scene_create(director);
    return add_one_of_each(scene, *(int *)difference) && coir_director_push(director, scene, NULL);
}

static void replay_that_draws_nothing_checks_all_that_the_game_set(void **state)
{
    (void)state;
    static const char path[] = SCRATCH "/light.rec";
    int difference = 0;
    coir_director *director = picture_director(DRAWER_GL, (coir_director_desc){.width = 64, .height = 64});
    assert_true(coir_record_start(director, &(coir_record_desc){path, "light", start, .user = &difference}));
    run_frames(director, 3);
    coir_director_destroy(director);

    for (; difference < DIFFERENCES; difference++) {
        director = coir_director_create(&(coir_director_desc){0});
        coir_replay *replay = coir_replay_open(path);
        assert_true(coir_replay_start(replay, director, "light", start, &difference));
        while (coir_replay_step(replay)) {
        }
        assert_int_equal(coir_replay_status(replay), difference == 0 ? 0 : 3);
        coir_replay_close(replay);
        coir_director_destroy(director);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(bad_values_are_refused_and_change_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing_and_does_not_last),
        cmocka_unit_test(replay_that_draws_nothing_checks_all_that_the_game_set),
    };
    const struct CMUnitTest drawn[] = {
        lit_test(steady_frames_allocate_nothing_and_still_ones_upload_nothing),
        lit_test(degenerate_scenes_are_drawn_without_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + picture_run(drawn, COUNT(drawn));
}
