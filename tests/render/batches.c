/* What shares a batch, and that sharing one changes no pixel. */
#include "support/picture.h"

#include <string.h>

static bool on_gl(void)
{
    return picture_drawer() <= DRAWER_GLES;
}

/* It repeats its first point, so it is drawn as triangles, as any polygon is. */
static coir_node add_square_shape(coir_node parent, float x, float y, float half, coir_color color)
{
    coir_node shape = coir_shape_create(parent);
    coir_vec2 points[] = {
        {x - half, y - half}, {x + half, y - half}, {x + half, y + half}, {x - half, y + half}, {x - half, y - half}};
    assert_true(coir_shape_add_polygon(shape, points, 5, &(coir_shape_style){.fill = color}));
    return shape;
}

static void sprites_and_shapes_that_alternate_are_one_draw_call_in_order(void **state)
{
    fixture *game = *state;
    coir_image red = coir_image_create(game->director, 1, 1, &(coir_color){255, 0, 0, 255});
    for (int i = 0; i < 4; i++) {
        coir_node sprite = coir_sprite_create(game->scene, red);
        coir_node_set_position(sprite, (coir_vec2){32, 32});
        coir_node_set_scale(sprite, (coir_vec2){(float)(64 - 16 * i), (float)(64 - 16 * i)});
        add_square_shape(game->scene, 32, 32, (float)(28 - 8 * i), rgb(0x00FF00));
    }
    run_frames(game->director, 1);
    if (on_gl()) {
        assert_int_equal(coir_director_stats(game->director).draw_calls, 1);
    }
    shoot(game->director);
    assert_int_equal(coir_director_stats(game->director).quads, 4);
    assert_int_equal(coir_director_stats(game->director).triangles, 4 * 10);
    for (int i = 0; i < 8; i++) {
        assert_pixel(2 + 4 * i, 32, i % 2 ? 0x00FF00 : 0xFF0000);
    }
}

static void normal_and_additive_share_a_batch(void **state)
{
    fixture *game = *state;
    for (int i = 0; i < 4; i++) {
        coir_node box = add_box(game->scene, 32, 32, (float)(64 - 16 * i), 64);
        coir_node_set_color(box, i % 2 ? (coir_color){0, 255, 0, 128} : rgb(0x800000));
        coir_node_set_blend(box, i % 2 ? COIR_BLEND_ADD : COIR_BLEND_NORMAL);
    }
    shoot(game->director);
    assert_int_equal(coir_director_stats(game->director).batches, 1);
    for (int i = 0; i < 4; i++) {
        assert_pixel(4 + 8 * i, 32, i % 2 ? 0x808000 : 0x800000);
    }
}

static void long_run_of_sprites_stays_48_bytes_each_beside_a_shape(void **state)
{
    fixture *game = *state;
    coir_image image = coir_image_create(game->director, 1, 1, &(coir_color){255, 0, 0, 255});
    add_square_shape(game->scene, 32, 32, 8, rgb(0x00FF00));
    for (int i = 0; i < 2000; i++) {
        coir_node_set_position(coir_sprite_create(game->scene, image), (coir_vec2){32.5F, 32.5F});
    }
    coir_node last = add_square_shape(game->scene, 8, 8, 4, rgb(0x0000FF));
    for (int frame = 0; frame < 4; frame++) {
        coir_node_set_position(last, (coir_vec2){(float)frame, 0});
        run_frames(game->director, 1);
        assert_true(!on_gl() || coir_director_stats(game->director).uploaded_bytes < 2000 * 48 + 1000);
    }
    shoot(game->director);
    assert_pixel(30, 30, 0x00FF00);
    assert_pixel(32, 32, 0xFF0000);
    assert_pixel(11, 8, 0x0000FF);
}

/* A white box that multiplies changes no pixel, but it ends a batch. */
static void merging_quads_with_triangles_changes_no_pixel(void **state)
{
    static coir_color merged[64 * 64];
    fixture *game = *state;
    uint64_t dice = 13;
    coir_image images[10];
    for (size_t i = 0; i < COUNT(images); i++) {
        coir_color pixels[] = {rgb(roll(&dice, 1 << 24)), rgb(roll(&dice, 1 << 24)), {0}, {255, 255, 255, 90}};
        images[i] = coir_image_create(game->director, 2, 2, pixels);
    }
    coir_node dividers[60];
    for (size_t i = 0; i < COUNT(dividers); i++) {
        coir_node node = roll(&dice, 3) ? coir_sprite_create(game->scene, images[roll(&dice, COUNT(images))])
                                        : add_square_shape(game->scene, 0, 0, 1, (coir_color){200, 90, 30, 150});
        coir_node_set_position(node, (coir_vec2){roll_between(&dice, 0, 64), roll_between(&dice, 0, 64)});
        coir_node_set_scale(node, (coir_vec2){roll_between(&dice, -12, 12), roll_between(&dice, 2, 12)});
        coir_node_set_rotation(node, roll_between(&dice, 0, 360));
        coir_node_set_blend(node, roll(&dice, 3) ? COIR_BLEND_NORMAL : COIR_BLEND_ADD);
        dividers[i] = add_box(game->scene, 1, 1, 2, 2);
        coir_node_set_blend(dividers[i], COIR_BLEND_MULTIPLY);
        coir_node_set_visible(dividers[i], false);
    }
    memcpy(merged, shoot(game->director), sizeof merged);
    assert_true(!on_gl() || coir_director_stats(game->director).batches < 10);

    for (size_t i = 0; i < COUNT(dividers); i++) {
        coir_node_set_visible(dividers[i], true);
    }
    assert_memory_equal(merged, shoot(game->director), sizeof merged);
    assert_true(coir_director_stats(game->director).batches > 100);
}

static void list_with_no_memory_is_complete_in_a_later_frame(void **state)
{
    fixture *game = *state;
    for (long granted = 0; granted < 12; granted++) {
        for (int i = 0; i < 40; i++) {
            add_box(game->scene, 32, 32, 8, 8);
            add_square_shape(game->scene, 32, 32, 8, rgb(0x00FF00));
        }
        allocation_fail_after(granted % 4);
        run_frames(game->director, 1);
        allocation_fail_after(-1);
    }
    shoot(game->director);
    assert_pixel(32, 32, 0x00FF00);
    assert_int_equal(coir_director_stats(game->director).quads, 12 * 40);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(sprites_and_shapes_that_alternate_are_one_draw_call_in_order),
        picture_test(normal_and_additive_share_a_batch),
        picture_test(long_run_of_sprites_stays_48_bytes_each_beside_a_shape),
        picture_test(merging_quads_with_triangles_changes_no_pixel),
        picture_test(list_with_no_memory_is_complete_in_a_later_frame),
    };
    return picture_run(tests, COUNT(tests));
}
