#include "support/picture.h"

#include <stdlib.h>

static coir_node add_layer(coir_node parent)
{
    return coir_layer_create(parent, COIR_CLOCK_PARENT);
}

static void camera_starts_neutral_and_zooms_about_the_middle(void **state)
{
    fixture *game = *state;
    coir_node world = add_layer(game->scene), box = add_box(world, 1000, 1000, 10, 10);
    assert_true(coir_camera_set(world, &(coir_camera_desc){0}));
    assert_vec2(coir_node_to_world(box, (coir_vec2){0, 0}), 1000, 1000);

    coir_camera_set_position(world, (coir_vec2){990, 1000});
    assert_near(coir_camera_zoom(world), 1, 0);
    coir_camera_set_zoom(world, 2);
    assert_near(coir_camera_zoom(world), 2, 0);
    assert_rect(coir_node_world_bounds(box), 490, 260, 20, 20);
    assert_vec2(coir_node_from_world(world, (coir_vec2){480, 270}), 990, 1000);
    shoot(game->director);
    assert_pixel(490, 260, 0xFFFFFF);
    assert_pixel(489, 260, 0);

    assert_false(coir_camera_set_zoom(world, 0));
    assert_false(coir_camera_set_zoom(box, 1));
    assert_error(COIR_ERROR_ARGUMENT, "not a layer");
    assert_false(coir_camera_set(add_layer(game->scene), &(coir_camera_desc){.follow = box}));
    assert_error(COIR_ERROR_ARGUMENT, "not under");
}

static void sized_layer_is_a_window_of_its_own(void **state)
{
    fixture *game = *state;
    coir_node half = add_layer(game->scene), hero = add_box(half, 7000, 0, 2000, 10);
    coir_node_set_size(half, (coir_vec2){480, 540});
    coir_node_set_position(half, (coir_vec2){480, 0});
    coir_node_set_clipping(half, true);
    coir_camera_set(half, &(coir_camera_desc){.follow = hero});
    run_frames(game->director, 1);
    assert_vec2(coir_node_to_world(hero, (coir_vec2){0, 0}), 720, 270);
    assert_false(coir_node_contains(hero, (coir_vec2){479, 270}));
    shoot(game->director);
    assert_pixel(480, 270, 0xFFFFFF);
    assert_pixel(479, 270, 0);
}

static void following_has_slack_and_keeps_within_bounds(void **state)
{
    fixture *game = *state;
    coir_node world = add_layer(game->scene), hero = add_box(coir_node_create(world), 1000, 0, 10, 10);
    coir_camera_set(world, &(coir_camera_desc){.follow = hero, .slack = {50, 0}, .bounds = {0, 0, 2000, 300}});
    static const float path[][2] = {{1000, 1000}, {1040, 1000}, {1100, 1050}, {1010, 1050}, {1990, 1520}, {-70, 480}};
    for (size_t i = 0; i < COUNT(path); i++) {
        coir_node_set_position(hero, (coir_vec2){path[i][0], 0});
        run_frames(game->director, 1);
        assert_vec2(coir_camera_position(world), path[i][1], 150);
    }

    coir_camera_set_zoom(world, 2);
    run_frames(game->director, 1);
    assert_vec2(coir_camera_position(world), 240, 135);
    coir_node_destroy(hero);
    run_frames(game->director, 1);
    assert_vec2(coir_camera_position(world), 240, 135);
}

static void lag_halves_the_distance_at_any_frame_rate_and_waits_for_a_pause(void **state)
{
    fixture *game = *state;
    for (int rate = 30; rate <= 240; rate *= 2) {
        coir_node world = add_layer(game->scene), hero = add_box(world, 0, 0, 10, 10);
        coir_camera_set(world, &(coir_camera_desc){.follow = hero, .lag = 0.5F});
        run_frames(game->director, 1);
        coir_node_set_position(hero, (coir_vec2){100, 0});
        for (int i = 0; i < rate; i++) {
            coir_director_advance(game->director, 1.0 / rate);
        }
        coir_node_set_paused(world, true);
        run_frames(game->director, 10);
        assert_vec2(coir_camera_position(world), 75, 0);
    }
}

static void parallax_shows_a_share_of_the_movement(void **state)
{
    fixture *game = *state;
    coir_node world = add_layer(game->scene), hills = add_layer(world);
    coir_node hill = add_box(hills, 300, 300, 10, 10);
    coir_layer_set_parallax(hills, (coir_vec2){0.25F, 0});
    assert_vec2(coir_layer_parallax(hills), 0.25F, 0);
    coir_camera_set_position(world, (coir_vec2){480 + 400, 270 + 100});
    assert_vec2(coir_node_to_world(hill, (coir_vec2){0, 0}), 200, 300);
    shoot(game->director);
    assert_pixel(195, 295, 0xFFFFFF);
    assert_pixel(194, 295, 0);
}

/* The first pixel of a row that is lit. */
static int first_lit(int y)
{
    int x = 0;
    while (pixel_at(x, y).r == 0) {
        x++;
    }
    return x;
}

static void snapped_camera_never_jitters(void **state)
{
    fixture *game = *state;
    coir_director_set_design(game->director, 101, 4, COIR_FIT_INTEGER);
    coir_director_send(game->director, &(coir_event){.type = COIR_EVENT_RESIZE, .resize = {.width = 303, .height = 12}});

    for (int lagging = 0; lagging < 2; lagging++) {
        coir_node_destroy_children(game->scene);
        coir_node world = add_layer(game->scene), sky = add_layer(world);
        coir_node hero = add_box(world, 50, 0.5F, 3, 1);
        add_box(hero, 2.4F, 1, 1, 1);
        add_box(world, 90.3F, 2.5F, 1, 1);
        add_box(sky, 20.2F, 3.5F, 1, 1);
        coir_layer_set_parallax(sky, (coir_vec2){0, 0});
        coir_camera_set(
            world, &(coir_camera_desc){.follow = hero, .lag = (float)lagging / 20, .bounds = {0, 0, 0, 4}, .snap = true});

        int last[4] = {0};
        for (int frame = 0; frame < 300; frame++) {
            coir_node_set_position(hero, (coir_vec2){50 + 0.137F * (float)frame, 0.5F});
            run_frames(game->director, 1);
            shoot(game->director);
            int now[4] = {first_lit(1), first_lit(4), first_lit(7), first_lit(10)};
            if (frame > 0) {
                assert_true(now[0] == last[0] || (lagging && frame < 40 && abs(now[0] - last[0]) == 1));
                assert_int_equal(now[1] - now[0], last[1] - last[0]);
                assert_in_range(last[2] - now[2], 0, 1);
                assert_int_equal(now[3], last[3]);
            }
            for (int i = 0; i < 4; i++) {
                last[i] = now[i];
            }
        }
        assert_in_range(last[2], 145, 151);
    }
}

/* Whether the hero, the camera and a wall agree on a pixel turns on the frames before. */
static int wall_after(int frames, bool in_canvas, bool watched)
{
    coir_director *director = coir_director_create(&(coir_director_desc){.width = 101, .height = 4});
    coir_node scene = coir_scene_create(director), parent = scene;
    if (in_canvas) {
        parent = coir_canvas_create(scene, &(coir_canvas_desc){.size = {101, 4}});
        coir_node_set_anchor(parent, (coir_vec2){0, 0});
    }
    coir_node world = add_layer(parent), hero = coir_node_create(world);
    add_box(world, 90.3F, 2, 1, 4);
    coir_camera_set(world, &(coir_camera_desc){.follow = hero, .lag = 0.3F, .bounds = {0, 0, 0, 4}, .snap = true});
    coir_director_push(director, scene, NULL);
    for (int frame = 0; frame < frames; frame++) {
        coir_node_set_position(hero, (coir_vec2){50 + 0.37F * (float)frame, 2});
        run_frames(director, 1);
        if (watched || frame + 1 == frames) {
            shoot(director);
        }
    }
    coir_director_destroy(director);
    return first_lit(1);
}

static void snapped_image_is_the_same_whichever_frames_were_drawn(void **state)
{
    (void)state;
    for (int in_canvas = 0; in_canvas < 2; in_canvas++) {
        for (int frames = 1, last = 100; frames < 30; frames++) {
            int wall = wall_after(frames, in_canvas, false);
            assert_int_equal(wall, wall_after(frames, in_canvas, true));
            assert_in_range(wall, 80, last);
            last = wall;
        }
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(camera_starts_neutral_and_zooms_about_the_middle),
        game_test(sized_layer_is_a_window_of_its_own),
        game_test(following_has_slack_and_keeps_within_bounds),
        game_test(lag_halves_the_distance_at_any_frame_rate_and_waits_for_a_pause),
        game_test(parallax_shows_a_share_of_the_movement),
        game_test(snapped_camera_never_jitters),
        cmocka_unit_test(snapped_image_is_the_same_whichever_frames_were_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
