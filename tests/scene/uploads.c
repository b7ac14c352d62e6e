/* A frame uploads what has changed, whatever the shape of the tree. */
#include "support/picture.h"

enum {
    SIDE = 256,
    GROUPS = 40,
    EACH = 200,
    QUAD = 48, /* bytes */
    MERGED_QUAD = 4 * 40 + 6 * 4,
};

static coir_node layer, groups[GROUPS], sprites[GROUPS][EACH];
static coir_image image;

/* The groups are side by side, and cover `width` points. */
static void build(fixture *game, float width)
{
    image = coir_image_create(game->director, 1, 1, (coir_color[]){rgb(0x808080)});
    layer = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    for (int g = 0; g < GROUPS; g++) {
        groups[g] = coir_node_create(layer);
        coir_node_set_position(groups[g], (coir_vec2){width * (float)g / GROUPS + 1, 0});
        for (int i = 0; i < EACH; i++) {
            sprites[g][i] = coir_sprite_create(groups[g], image);
            coir_node_set_position(sprites[g][i], (coir_vec2){0, (float)i + 20});
        }
    }
    run_frames(game->director, 1);
}

static int set_up(void **state)
{
    *state = fixture_open(picture_director(DRAWER_GL, (coir_director_desc){.width = SIDE, .height = SIDE}));
    return 0;
}

static int64_t upload_of_next_frame(const fixture *game)
{
    run_frames(game->director, 1);
    assert_int_equal(coir_director_stats(game->director).draw_calls, 1);
    return coir_director_stats(game->director).uploaded_bytes;
}

static void a_moved_sprite_uploads_one_quad(void **state)
{
    build(*state, SIDE);
    for (int frame = 0; frame < 6; frame++) {
        coir_node_set_position(sprites[frame + 3][7], (coir_vec2){1, (float)frame + 5});
        coir_node_set_position(sprites[30][frame + 60], (coir_vec2){1, (float)frame + 5});
        int64_t bytes = upload_of_next_frame(*state);
        assert_true(frame == 0 || bytes == QUAD + QUAD);
    }
}

static void bullets_in_the_middle_of_a_scene_upload_little(void **state)
{
    build(*state, SIDE);
    coir_node bullets[8] = {0};
    int64_t bytes = 0;
    for (int frame = 0; frame < 45; frame++) {
        if (frame >= 8) {
            coir_node_destroy(bullets[frame % 8]);
        }
        bullets[frame % 8] = coir_sprite_create(groups[5], image);
        coir_node_set_position(bullets[frame % 8], (coir_vec2){0, 9});
        int64_t upload = upload_of_next_frame(*state);
        bytes += frame >= 5 ? upload : 0;
    }
    assert_in_range(bytes / 40, 1, 10 * QUAD);
}

static void a_still_world_under_a_moving_camera_uploads_next_to_nothing(void **state)
{
    fixture *game = *state;
    build(game, 4 * SIDE);
    int quiet_frames = 0;
    for (int frame = 0; frame < 100; frame++) {
        coir_camera_set_position(layer, (coir_vec2){SIDE + 1.5F * (float)frame, SIDE / 2.0F});
        quiet_frames += upload_of_next_frame(game) == 0;
        assert_in_range(coir_director_stats(game->director).quads, GROUPS * EACH / 4, GROUPS * EACH * 3 / 8);
    }
    assert_in_range(quiet_frames, 94, 100);
    run_frames(game->director, 10);
    assert_in_range(coir_director_stats(game->director).quads, GROUPS * EACH / 4, GROUPS * EACH / 4 + EACH);
}

static void a_group_that_slides_is_moved_like_a_camera(void **state)
{
    build(*state, SIDE);
    for (int frame = 0; frame < 10; frame++) {
        coir_node_set_position(groups[9], (coir_vec2){60, (float)frame});
        int64_t bytes = upload_of_next_frame(*state);
        assert_true(frame < 2 || bytes == 0);
    }
}

/* ---- Triangles ---- */

static coir_node add_polygon(coir_node shape)
{
    const coir_vec2 corners[] = {{0, 0}, {4, 1}, {2, 4}};
    assert_true(coir_shape_add_polygon(shape, corners, 3, &(coir_shape_style){.fill = rgb(0xFF8000)}));
    return shape;
}

/* In each group, polygons, gradients and sprites take turns. */
static void build_mixed(fixture *game, float width)
{
    build(game, width);
    for (int g = 0; g < GROUPS; g++) {
        for (int i = 0; i < EACH; i += 8) {
            add_polygon(coir_shape_create(sprites[g][i]));
            coir_gradient_create(sprites[g][i + 4], (coir_vec2){1, 1}, rgb(0), rgb(0xFFFFFF), 0);
        }
    }
    run_frames(game->director, 3);
}

static void a_sprite_that_moves_among_polygons_uploads_only_itself(void **state)
{
    fixture *game = *state;
    build_mixed(game, SIDE);
    int triangles = 0;
    for (int frame = 0; frame < 6; frame++) {
        coir_node_set_position(sprites[frame + 3][7], (coir_vec2){1, (float)frame + 5});
        int64_t bytes = upload_of_next_frame(game);
        triangles = frame == 0 ? coir_director_stats(game->director).triangles : triangles;
        assert_true(frame == 0 || bytes == MERGED_QUAD);
        assert_int_equal(coir_director_stats(game->director).triangles, triangles);
        assert_int_equal(coir_director_stats(game->director).quads, GROUPS * EACH);
    }
    assert_true(triangles >= GROUPS * EACH / 8 * 3);
}

static void a_polygon_that_moves_or_blinks_uploads_only_itself(void **state)
{
    build_mixed(*state, SIDE);
    for (int frame = 0; frame < 8; frame++) {
        coir_node_set_position(sprites[5][8], (coir_vec2){1, (float)frame + 5});
        coir_node_set_visible(coir_node_first_child(sprites[9][16]), frame % 2 == 0);
        int64_t bytes = upload_of_next_frame(*state);
        assert_true(frame == 0 || bytes / MERGED_QUAD < 8);
    }
}

static void a_shape_that_grows_seldom_uploads_what_follows_it(void **state)
{
    build_mixed(*state, SIDE);
    int large = 0;
    for (int frame = 0; frame < 40; frame++) {
        add_polygon(coir_node_first_child(sprites[1][0]));
        large += upload_of_next_frame(*state) > 100000;
    }
    assert_in_range(large, 1, 14);
}

static void polygons_under_a_moving_camera_upload_next_to_nothing(void **state)
{
    fixture *game = *state;
    build_mixed(game, 4 * SIDE);
    int quiet_frames = 0;
    for (int frame = 0; frame < 40; frame++) {
        coir_camera_set_position(layer, (coir_vec2){SIDE + 1.5F * (float)frame, SIDE / 2.0F});
        run_frames(game->director, 1);
        quiet_frames += coir_director_stats(game->director).uploaded_bytes == 0;
    }
    assert_in_range(quiet_frames, 35, 40);
}

static void one_large_shape_scrolls_too(void **state)
{
    fixture *game = *state;
    layer = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    coir_node shape = coir_shape_create(layer);
    for (int i = 0; i < 100; i++) {
        add_polygon(shape);
    }
    for (int frame = 0; frame < 10; frame++) {
        coir_camera_set_position(layer, (coir_vec2){(float)frame, 0});
        int64_t bytes = upload_of_next_frame(game);
        assert_true(frame < 4 || bytes == 0);
    }
}

/* ---- Order ---- */

/* One parent has them all, with ten on each z. */
static void check_y_sort(fixture *game, float width)
{
    build(game, width);
    for (int g = 0; g < GROUPS; g++) {
        for (int i = 0; i < EACH; i++) {
            coir_node_set_parent(sprites[g][i], layer);
            coir_node_set_position(sprites[g][i], (coir_vec2){width * (float)g / GROUPS + 1, (float)i + 20});
            coir_node_set_z(sprites[g][i], 4 * i + g % 4);
        }
    }
    run_frames(game->director, 1);
    for (int frame = 0; frame < 8; frame++) {
        coir_node_set_z(sprites[1][50], coir_node_z(sprites[1][50]) + 1);
        coir_node_set_z(sprites[2][120], coir_node_z(sprites[2][120]) - 1);
        int64_t bytes = upload_of_next_frame(game);
        assert_true(frame < 2 || (bytes > 0 && bytes <= (int64_t)2 * 21 * QUAD));
    }
}

static void a_change_of_z_uploads_the_siblings_that_it_passes(void **state)
{
    check_y_sort(*state, SIDE);
}

static void and_no_more_in_a_world_that_is_mostly_out_of_view(void **state)
{
    check_y_sort(*state, 5 * SIDE);
}

#define upload_test(test) cmocka_unit_test_setup_teardown(test, set_up, game_tear_down)

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        upload_test(a_moved_sprite_uploads_one_quad),
        upload_test(bullets_in_the_middle_of_a_scene_upload_little),
        upload_test(a_still_world_under_a_moving_camera_uploads_next_to_nothing),
        upload_test(a_group_that_slides_is_moved_like_a_camera),
        upload_test(a_sprite_that_moves_among_polygons_uploads_only_itself),
        upload_test(a_polygon_that_moves_or_blinks_uploads_only_itself),
        upload_test(a_shape_that_grows_seldom_uploads_what_follows_it),
        upload_test(polygons_under_a_moving_camera_upload_next_to_nothing),
        upload_test(one_large_shape_scrolls_too),
        upload_test(a_change_of_z_uploads_the_siblings_that_it_passes),
        upload_test(and_no_more_in_a_world_that_is_mostly_out_of_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
