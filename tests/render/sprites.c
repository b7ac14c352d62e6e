#include "support/picture.h"

/* Red and green above, blue and white below; 32 points a side, in the middle of the frame. */
static coir_node add_quarters(fixture *game)
{
    coir_image image =
        coir_image_create(game->director, 2, 2, (coir_color[]){rgb(0xFF0000), rgb(0x00FF00), rgb(0x0000FF), rgb(0xFFFFFF)});
    assert_true(coir_image_set_filter(image, COIR_FILTER_NEAREST));
    coir_node sprite = coir_sprite_create(game->scene, image);
    coir_node_set_size(sprite, (coir_vec2){32, 32});
    coir_node_set_position(sprite, (coir_vec2){32, 32});
    return sprite;
}

static void assert_quarters(fixture *game, uint32_t top_left, uint32_t top_right, uint32_t bottom_left,
                            uint32_t bottom_right)
{
    shoot(game->director);
    assert_pixel(24, 40, top_left);
    assert_pixel(40, 40, top_right);
    assert_pixel(24, 24, bottom_left);
    assert_pixel(40, 24, bottom_right);
}

static coir_node add_colored(coir_node parent, uint32_t color, float x, float y, float side)
{
    coir_node box = add_box(parent, x, y, side, side);
    coir_node_set_color(box, rgb(color));
    return box;
}

static void sprite_is_upright_and_covers_exactly_its_rectangle(void **state)
{
    fixture *game = *state;
    add_quarters(game);
    assert_quarters(game, 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF);
    assert_pixel(16, 47, 0xFF0000);
    assert_pixel(47, 16, 0xFFFFFF);
    assert_pixel(15, 47, 0);
    assert_pixel(16, 48, 0);
    assert_pixel(48, 16, 0);
    assert_pixel(47, 15, 0);
}

static void rotation_is_clockwise(void **state)
{
    coir_node sprite = add_quarters(*state);
    coir_node_set_rotation(sprite, 90);
    assert_quarters(*state, 0x0000FF, 0xFF0000, 0xFFFFFF, 0x00FF00);
    coir_node_set_rotation(sprite, 180);
    assert_quarters(*state, 0xFFFFFF, 0x0000FF, 0x00FF00, 0xFF0000);
}

static void flips_and_negative_scales_mirror(void **state)
{
    coir_node sprite = add_quarters(*state);
    coir_sprite_set_flip_x(sprite, true);
    assert_quarters(*state, 0x00FF00, 0xFF0000, 0xFFFFFF, 0x0000FF);
    coir_sprite_set_flip_y(sprite, true);
    assert_quarters(*state, 0xFFFFFF, 0x0000FF, 0x00FF00, 0xFF0000);
    coir_node_set_scale(sprite, (coir_vec2){-1, 1});
    assert_quarters(*state, 0x0000FF, 0xFFFFFF, 0xFF0000, 0x00FF00);
}

static void texture_rectangle_is_measured_from_the_top_left(void **state)
{
    coir_node sprite = add_quarters(*state);
    assert_true(coir_sprite_set_rect(sprite, (coir_rect){1, 0, 1, 1}));
    assert_vec2(coir_node_size(sprite), 1, 1);
    coir_node_set_scale(sprite, (coir_vec2){32, 32});
    assert_quarters(*state, 0x00FF00, 0x00FF00, 0x00FF00, 0x00FF00);
}

static void linear_filter_blends_without_a_dark_fringe(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(0xFFFFFF));
    coir_image image = coir_image_create(game->director, 4, 1, (coir_color[]){rgb(0x0000FF), rgb(0xFFFFFF), {0}, {0}});
    coir_node sprite = coir_sprite_create(game->scene, image);
    coir_node_set_anchor(sprite, (coir_vec2){0, 0});
    coir_node_set_size(sprite, (coir_vec2){64, 64});
    shoot(game->director);
    assert_pixel_near(16, 32, 0x8888FF, 12);
    assert_pixel(32, 32, 0xFFFFFF);
}

static void colour_tints_the_node_and_opacity_cascades(void **state)
{
    fixture *game = *state;
    coir_node parent = add_quarters(game);
    coir_node_set_color(parent, rgb(0x80FFFF));
    coir_node_set_opacity(parent, 0.5F);
    coir_node_set_opacity(add_colored(parent, 0xFFFFFF, 24, 24, 8), 0.5F);
    assert_quarters(game, 0x400000, 0x008000, 0x000080, 0x408080);
    assert_pixel(56, 56, 0x404040);

    coir_node_set_visible(parent, false);
    assert_quarters(game, 0, 0, 0, 0);
    assert_pixel(56, 56, 0);
}

static void blend_modes_honour_partial_alpha(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(0x808080));
    assert_int_equal(coir_director_background(game->director).g, 0x80);
    coir_node sprite =
        coir_sprite_create(game->scene, coir_image_create(game->director, 1, 1, &(coir_color){255, 0, 64, 128}));
    coir_node_set_size(sprite, (coir_vec2){20, 20});
    coir_node_set_position(sprite, (coir_vec2){32, 32});

    static const uint32_t expected[] = {
        [COIR_BLEND_NORMAL] = 0xC04060, [COIR_BLEND_ADD] = 0xFF80A0, [COIR_BLEND_MULTIPLY] = 0x804050};
    for (int turned = 0; turned < 2; turned++) {
        coir_node_set_rotation(sprite, (float)turned * 30);
        for (coir_blend blend = COIR_BLEND_NORMAL; blend <= COIR_BLEND_MULTIPLY; blend++) {
            coir_node_set_blend(sprite, blend);
            shoot(game->director);
            assert_pixel(33, 30, expected[blend]);
        }
    }
}

static void siblings_draw_by_z_then_arrival_and_negative_z_is_behind_the_parent(void **state)
{
    fixture *game = *state;
    coir_node parent = add_colored(game->scene, 0xFF0000, 32, 32, 20);
    coir_node first = add_colored(parent, 0x00FF00, 0, 0, 40);
    coir_node second = add_colored(parent, 0x0000FF, 0, 0, 10);
    shoot(game->director);
    assert_pixel(32, 32, 0x0000FF);

    coir_node_set_z(first, 1);
    shoot(game->director);
    assert_pixel(32, 32, 0x00FF00);

    coir_node_set_z(first, -1);
    coir_node_set_z(second, -1);
    shoot(game->director);
    assert_pixel(32, 32, 0xFF0000);
    assert_pixel(15, 32, 0x00FF00);
}

static void clips_nest_and_leave_siblings_alone(void **state)
{
    fixture *game = *state;
    coir_node outer = add_colored(game->scene, 0xFF0000, 20, 44, 20);
    coir_node inner = add_colored(outer, 0x00FF00, 10, 0, 10);
    add_colored(inner, 0x0000FF, 0, 0, 200);
    add_colored(game->scene, 0xFFFFFF, 50, 10, 10);
    coir_node_set_clipping(outer, true);
    coir_node_set_clipping(inner, true);
    shoot(game->director);
    assert_pixel(24, 44, 0xFF0000);
    assert_pixel(25, 48, 0x0000FF);
    assert_pixel(29, 39, 0x0000FF);
    assert_pixel(29, 49, 0xFF0000);
    assert_pixel(30, 44, 0);
    assert_pixel(50, 10, 0xFFFFFF);
}

static void what_is_out_of_view_is_culled(void **state)
{
    fixture *game = *state;
    coir_node far = add_colored(game->scene, 0xFFFFFF, -500, 32, 10);
    add_colored(far, 0x00FF00, 532, 0, 10);
    add_colored(game->scene, 0xFFFFFF, 69, 32, 10);
    coir_node_set_rotation(add_colored(game->scene, 0xFF0000, 32, 69, 10), 45);
    coir_node_set_scale(add_colored(game->scene, 0xFFFFFF, 3e38F, 3e38F, 10), (coir_vec2){3e38F, 0});
    shoot(game->director);
    assert_int_equal(coir_director_stats(game->director).quads, 2);
    assert_pixel(32, 32, 0x00FF00);
    assert_pixel(32, 63, 0xFF0000);
}

static void eight_textures_share_a_batch_on_gl(void **state)
{
    fixture *game = *state;
    coir_image images[9];
    for (uint32_t i = 0; i < 9; i++) {
        coir_color color = rgb(0x100000 * (i + 1) + 0x80);
        images[i] = coir_image_create(game->director, 1, 1, &color);
    }
    for (int i = 0; i < 33; i++) {
        coir_node sprite = coir_sprite_create(game->scene, images[i < 32 ? i * 3 % 8 : 8]);
        coir_node_set_position(sprite, (coir_vec2){(float)i + 0.5F, 0.5F});
        if (i >= 31) {
            shoot(game->director);
            assert_int_equal(coir_director_stats(game->director).batches, picture_drawer() <= DRAWER_GLES ? i - 30 : i + 1);
        }
    }
    for (uint32_t i = 0; i < 33; i++) {
        assert_pixel((int)i, 0, 0x100000 * ((i < 32 ? i * 3 % 8 : 8) + 1) + 0x80);
    }
}

static void bars_are_black_and_nothing_draws_on_them(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(0x0000FF));
    add_colored(game->scene, 0xFF0000, 0, 0, 32);
    assert_true(coir_director_send(game->director,
                                   &(coir_event){.type = COIR_EVENT_RESIZE, .resize = {.width = 200, .height = 128}}));
    shoot(game->director);
    assert_pixel(35, 10, 0);
    assert_pixel(36, 10, 0xFF0000);
    assert_pixel(67, 31, 0xFF0000);
    assert_pixel(68, 31, 0x0000FF);
    assert_pixel(163, 127, 0x0000FF);
    assert_pixel(164, 127, 0);
}

static void low_memory_changes_no_pixel_and_unloading_draws_nothing(void **state)
{
    fixture *game = *state;
    coir_node sprite = add_quarters(game);
    run_frames(game->director, 2);
    send_bare(game->director, COIR_EVENT_LOW_MEMORY);
    run_frames(game->director, 2);
    assert_quarters(game, 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF);

    run_frames(game->director, 1);
    assert_true(coir_image_unload(coir_sprite_image(sprite)));
    coir_image_create(game->director, 1, 1, &(coir_color){255, 255, 255, 255});
    run_frames(game->director, 1);
    assert_quarters(game, 0, 0, 0, 0);
}

static void steady_frames_allocate_nothing(void **state)
{
    fixture *game = *state;
    coir_image image = coir_sprite_image(add_quarters(game));
    coir_node shape = coir_shape_create(game->scene);
    coir_node nodes[50] = {{0}};
    uint64_t dice = 5;

    long before = 0;
    for (int frame = 0; frame < 200; frame++) {
        before = frame == 150 ? allocations_made() : before;
        coir_node *node = &nodes[frame % 50];
        coir_node_destroy(*node);
        *node = coir_sprite_create(game->scene, image);
        coir_node_set_position(*node, (coir_vec2){roll_between(&dice, 8, 56), roll_between(&dice, 8, 56)});
        coir_node_set_z(*node, frame % 5);
        coir_node_set_user(coir_sprite_create(*node, image), game, NULL);
        coir_shape_clear(shape);
        coir_shape_add_circle(shape, (coir_circle){{32, 32}, 9}, &(coir_shape_style){.fill = rgb(0xFFFFFF)});
        send_pointer(game->director, COIR_EVENT_POINTER_MOVE, 1, 1);
        run_frames(game->director, 1);
    }
    assert_int_equal(allocations_made(), before);
}

static void rectangle_far_larger_than_the_screen_still_covers_it(void **state)
{
    fixture *game = *state;
    coir_node ground = add_box(game->scene, 32, -499968, 1e6F, 1e6F);
    shoot(game->director);
    assert_pixel(0, 30, 0xFFFFFF);
    assert_pixel(63, 33, 0);

    coir_node_set_position(ground, (coir_vec2){0, 0});
    coir_node_set_rotation(ground, 30);
    shoot(game->director);
    assert_pixel(63, 63, 0xFFFFFF);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(sprite_is_upright_and_covers_exactly_its_rectangle),
        picture_test(rotation_is_clockwise),
        picture_test(flips_and_negative_scales_mirror),
        picture_test(texture_rectangle_is_measured_from_the_top_left),
        picture_test(linear_filter_blends_without_a_dark_fringe),
        picture_test(colour_tints_the_node_and_opacity_cascades),
        picture_test(blend_modes_honour_partial_alpha),
        picture_test(siblings_draw_by_z_then_arrival_and_negative_z_is_behind_the_parent),
        picture_test(clips_nest_and_leave_siblings_alone),
        picture_test(what_is_out_of_view_is_culled),
        picture_test(eight_textures_share_a_batch_on_gl),
        picture_test(bars_are_black_and_nothing_draws_on_them),
        picture_test(low_memory_changes_no_pixel_and_unloading_draws_nothing),
        picture_test(steady_frames_allocate_nothing),
        picture_test(rectangle_far_larger_than_the_screen_still_covers_it),
    };
    return picture_run(tests, COUNT(tests));
}
