/* A camera's rotation and shake, and a director that is set up for pixel art. */
#include "support/picture.h"

#include <math.h>

static const coir_vec2 middle = {32, 32};

static coir_node add_layer(coir_node parent)
{
    return coir_layer_create(parent, COIR_CLOCK_PARENT);
}

/* How far the shake has moved the view. */
static coir_vec2 offset_of(coir_node layer)
{
    return coir_vec2_subtract(coir_node_from_world(layer, middle), coir_camera_position(layer));
}

/* A red backdrop, and a white level over it that fills the bounds exactly. */
static coir_node add_level(const fixture *game, coir_camera_desc desc)
{
    coir_director_set_background(game->director, rgb(0xFF0000));
    coir_node world = add_layer(game->scene);
    add_box(world, 100, 100, 200, 200);
    desc.bounds = (coir_rect){0, 0, 200, 200};
    coir_camera_set(world, &desc);
    coir_camera_set_position(world, (coir_vec2){0, 0});
    return world;
}

static void assert_only_the_level_shows(const fixture *game)
{
    shoot(game->director);
    for (int corner = 0; corner < 4; corner++) {
        assert_pixel(corner % 2 * 63, corner / 2 * 63, 0xFFFFFF);
    }
}

static void a_camera_that_turns_with_a_node_keeps_it_upright(void **state)
{
    fixture *game = *state;
    coir_node world = add_layer(game->scene), car = add_box(world, 500, 500, 4, 4), nose = add_box(car, 0, 20, 6, 6);
    coir_node_set_color(nose, rgb(0x00FF00));
    coir_camera_set(world, &(coir_camera_desc){.follow = car});
    assert_near(coir_camera_rotation(world), 0, 0);
    assert_true(coir_camera_set_rotation(world, 90));
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(12, 32, 0x00FF00);
    assert_true(coir_node_contains(nose, (coir_vec2){12, 32}));

    coir_node_set_rotation(car, 37);
    coir_camera_set_rotation(world, 37);
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(32, 52, 0x00FF00);
    assert_pixel(12, 32, 0);
    assert_near(coir_camera_rotation(world), 37, 0);

    assert_false(coir_camera_set_rotation(world, NAN));
    assert_error(COIR_ERROR_ARGUMENT, "rotation");
}

static void a_turned_view_keeps_its_corners_within_the_bounds(void **state)
{
    fixture *game = *state;
    coir_node world = add_level(game, (coir_camera_desc){0});
    coir_camera_set_rotation(world, 45);
    run_frames(game->director, 1);
    assert_near(coir_camera_position(world).x, 32 * sqrt(2), 1e-3);
    assert_only_the_level_shows(game);
}

static void a_shake_fades_and_leaves_the_position_alone(void **state)
{
    fixture *game = *state;
    coir_node world = add_layer(game->scene), box = add_box(world, 32, 32, 4, 4);
    assert_true(coir_camera_shake(world, 20, 1));
    float most = 0;
    for (int frame = 1; frame <= 60; frame++) {
        run_frames(game->director, 1);
        coir_vec2 offset = offset_of(world), shown = coir_node_to_world(box, (coir_vec2){0, 0});
        assert_true(fmaxf(fabsf(offset.x), fabsf(offset.y)) <= 20 * (1 - (float)frame / 60) + 1e-3F);
        assert_vec2(coir_camera_position(world), 32, 32);
        most = fmaxf(most, coir_vec2_length(offset));
        if (frame % 6 == 1) {
            shoot(game->director);
            assert_pixel((int)shown.x, (int)shown.y, 0xFFFFFF);
        }
    }
    assert_true(most > 10);
    assert_vec2(offset_of(world), 0, 0);

    assert_false(coir_camera_shake(world, -1, 1));
    assert_error(COIR_ERROR_ARGUMENT, "distance");
    assert_false(coir_camera_shake(world, 1, NAN));
    assert_false(coir_camera_shake(box, 1, 1));
    assert_error(COIR_ERROR_ARGUMENT, "not a layer");
}

static void a_shake_in_a_corner_moves_only_inwards(void **state)
{
    fixture *game = *state;
    for (int snap = 0; snap <= 1; snap++) {
        coir_node world = add_level(game, (coir_camera_desc){.snap = snap});
        coir_camera_shake(world, 12, 1);
        for (int frame = 0; frame < 12; frame++) {
            run_frames(game->director, 1);
            assert_true(offset_of(world).x > 0 && offset_of(world).y > 0);
            assert_only_the_level_shows(game);
        }
        coir_node_destroy(world);
    }
}

static void start_shake(void *layer, float dt)
{
    (void)dt;
    coir_camera_shake(*(coir_node *)layer, 9, 0.7);
}

static void a_shake_is_the_same_at_any_frame_rate(void **state)
{
    static const int rates[] = {30, 60, 144};
    fixture *game = *state;
    coir_vec2 first[6];
    for (size_t i = 0; i < COUNT(rates); i++) {
        coir_node world = add_layer(game->scene);
        coir_after(coir_node_scope(world), 0.013, start_shake, &world);
        coir_after(coir_node_scope(world), 0.41, start_shake, &world);
        for (int sixth = 0; sixth < 6; sixth++) {
            for (int frame = 0; frame < rates[i] / 6; frame++) {
                coir_director_advance(game->director, 1.0 / rates[i]);
            }
            coir_vec2 offset = offset_of(world);
            first[sixth] = i == 0 ? offset : first[sixth];
            assert_true(offset.x != 0 && offset.x == first[sixth].x && offset.y == first[sixth].y);
        }
        coir_node_destroy(world);
    }
}

static void a_weak_shake_does_not_cut_a_strong_one_and_a_pause_holds_both(void **state)
{
    fixture *game = *state;
    coir_node alone = add_layer(game->scene), both = add_layer(game->scene);
    coir_camera_shake(alone, 10, 0.5);
    coir_camera_shake(both, 10, 0.5);
    run_frames(game->director, 5);
    coir_camera_shake(both, 1, 2);
    run_frames(game->director, 5);
    coir_vec2 held = offset_of(alone);
    coir_director_set_paused(game->director, true);
    run_frames(game->director, 7);
    assert_vec2(offset_of(both), held.x, held.y);

    coir_director_set_paused(game->director, false);
    run_frames(game->director, 31);
    assert_vec2(offset_of(alone), 0, 0);
    assert_true(coir_vec2_length(offset_of(both)) > 0);
}

/* Every pixel is black or white, and those in each block of 3 x 3 from the viewport's corner are the same. */
static int count_white_blocks(const fixture *game)
{
    shoot(game->director);
    int count = 0;
    for (int y = 0; y < 60; y++) {
        for (int x = 0; x < 60; x++) {
            bool white = pixel_at(2 + x / 3 * 3, 2 + y / 3 * 3).r > 128;
            assert_pixel(2 + x, 2 + y, white ? 0xFFFFFF : 0);
            count += white;
        }
    }
    return count / 9;
}

static void pixel_art_has_whole_pixels_and_hard_edges(void **state)
{
    fixture *game = *state;
    const coir_color pixels[] = {rgb(0xFFFFFF), rgb(0), rgb(0), rgb(0xFFFFFF)};
    coir_image earlier = coir_image_create(game->director, 2, 2, pixels);
    coir_director_set_design(game->director, 20, 20, COIR_FIT_STRETCH);
    assert_false(coir_director_pixel_art(game->director));
    assert_true(coir_director_set_pixel_art(game->director, true) && coir_director_pixel_art(game->director));
    assert_vec2(coir_director_view(game->director).scale, 3, 3);
    assert_int_equal(coir_image_filter(coir_image_create(game->director, 2, 2, pixels)), COIR_FILTER_NEAREST);

    coir_node sprite = coir_sprite_create(game->scene, earlier);
    coir_node_set_position(sprite, (coir_vec2){5.1F, 4.9F});
    assert_int_equal(count_white_blocks(game), 2);

    coir_node world = add_layer(game->scene);
    coir_node_set_parent(sprite, world);
    coir_camera_set_position(world, (coir_vec2){10.13F, 9.88F});
    run_frames(game->director, 1);
    assert_int_equal(count_white_blocks(game), 2);

    coir_node_destroy(world);
    coir_node label = coir_label_create(game->scene, "Hi", &(coir_text_style){.size = 11});
    coir_node_set_anchor(label, (coir_vec2){0, 1});
    coir_node_set_position(label, (coir_vec2){2, 18});
    assert_in_range(count_white_blocks(game), 20, 45);

    assert_true(coir_director_set_pixel_art(game->director, false));
    assert_int_equal(coir_image_filter(earlier), COIR_FILTER_LINEAR);
    assert_near(coir_director_view(game->director).scale.x, 3.2, 1e-5);
    const coir_color *smooth = shoot(game->director);
    int grey = 0;
    for (int i = 0; i < 64 * 64; i++) {
        grey += smooth[i].r > 20 && smooth[i].r < 235;
    }
    assert_true(grey > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        picture_test(a_camera_that_turns_with_a_node_keeps_it_upright),
        picture_test(a_turned_view_keeps_its_corners_within_the_bounds),
        picture_test(a_shake_fades_and_leaves_the_position_alone),
        picture_test(a_shake_in_a_corner_moves_only_inwards),
        picture_test(a_shake_is_the_same_at_any_frame_rate),
        picture_test(a_weak_shake_does_not_cut_a_strong_one_and_a_pause_holds_both),
        picture_test(pixel_art_has_whole_pixels_and_hard_edges),
    };
    support_install();
    return picture_run(tests, COUNT(tests));
}
