/* Which texels reach the screen: none of a neighbour on the sheet, and all that lie under a pixel. */
#include "support/picture.h"

#include <math.h>
#include <string.h>

enum {
    SIDE = 256
};

static coir_color art[SIDE * SIDE];

static bool has_shaders(void)
{
    return picture_drawer() <= DRAWER_GLES;
}

static int most_red(fixture *game)
{
    const coir_color *pixels = shoot(game->director);
    int most = 0;
    for (int i = 0; i < 64 * 64; i++) {
        most = pixels[i].r > most ? pixels[i].r : most;
    }
    return most;
}

/* A red sheet of an odd size, which is green inside `cell`. */
static coir_image sheet_with(fixture *game, coir_rect cell)
{
    for (int y = 0; y < 123; y++) {
        for (int x = 0; x < 125; x++) {
            bool inside = coir_rect_contains(cell, (coir_vec2){(float)x + 0.5F, (float)y + 0.5F});
            art[y * 125 + x] = rgb(inside ? 0x00FF00 : 0xFF0000);
        }
    }
    return coir_image_create(game->director, 125, 123, art);
}

static void part_of_a_sheet_never_shows_its_neighbour(void **state)
{
    fixture *game = *state;
    uint64_t dice = 5;
    for (int round = 0; round < 60; round++) {
        coir_rect cell = {floorf(roll_between(&dice, 1, 40)), floorf(roll_between(&dice, 1, 40)),
                          floorf(roll_between(&dice, 1, 80)), floorf(roll_between(&dice, 1, 80))};
        coir_image sheet = sheet_with(game, cell);
        coir_image_set_filter(sheet, round % 3 == 0 ? COIR_FILTER_NEAREST : COIR_FILTER_LINEAR);
        coir_node sprite = coir_sprite_create(game->scene, round % 2 ? sheet : coir_image_cut(sheet, cell));
        assert_true(round % 2 == 0 || coir_sprite_set_rect(sprite, cell));
        coir_node_set_size(sprite, (coir_vec2){exp2f(roll_between(&dice, 2, 6)), exp2f(roll_between(&dice, 2, 6))});
        coir_node_set_position(sprite, (coir_vec2){roll_between(&dice, 31.5F, 32.5F), roll_between(&dice, 31.5F, 32.5F)});
        coir_node_set_scale(sprite, (coir_vec2){round % 7 < 2 ? -1 : 1, round % 11 < 3 ? -1 : 1});
        coir_node_set_rotation(sprite, round % 5 < 3 ? 0 : roll_between(&dice, 0, 360));

        /* Triangles beside a quad turn it into triangles too. */
        if (round % 4 == 0) {
            coir_gradient_create(sprite, (coir_vec2){2, 2}, rgb(0x00FF00), rgb(0x00FF00), 0);
        }
        assert_in_range(most_red(game), 0, 2);
        assert_pixel(32, 32, 0x00FF00);
        coir_node_destroy(sprite);
        coir_image_unload(sheet);
    }
}

static void stripes_drawn_small_keep_their_mean_brightness(void **state)
{
    fixture *game = *state;
    for (int i = 0; i < SIDE * SIDE; i++) {
        art[i] = rgb(i % 4 == 0 ? 0xFFFFFF : 0);
    }
    coir_image image = coir_image_create(game->director, SIDE, SIDE, art);
    coir_image images[] = {image, coir_image_cut(image, (coir_rect){3, 5, 241, 239})};
    static const coir_vec2 scales[] = {{0.25F, 0.25F}, {0.17F, 0.17F}, {0.05F, 0.05F}, {0.125F, 1}};
    for (int round = 0; round < 48; round++) {
        coir_image_set_filter(image, round < 24 ? COIR_FILTER_LINEAR : COIR_FILTER_NEAREST);
        coir_node sprite = coir_sprite_create(game->scene, images[round / 4 % 2]);
        coir_node_set_scale(sprite, scales[round % 4]);
        coir_node_set_position(sprite, (coir_vec2){32 + (float)round / 17, 32});
        shoot(game->director);

        /* One sample would give from 0 to 255. At 0.17, the exact mean under a pixel is from 43 to 87. A copy on `sdl`
         * may have texels an eighth smaller than a pixel, which then miss a part of a stripe. */
        assert_pixel_near(33, 32, 0x404040, round % 4 == 1 ? 24 : has_shaders() ? 8 : 16);
        coir_node_destroy(sprite);
    }
}

static void draw_square(void *image, coir_node node)
{
    coir_color white = {255, 255, 255, 255};
    coir_vertex vertices[] = {
        {{-1, 1}, {0, 0}, white}, {{1, 1}, {1, 0}, white}, {{-1, -1}, {0, 1}, white}, {{1, -1}, {1, 1}, white}};
    coir_drawable_submit(node, &(coir_triangles_desc){.vertices = vertices,
                                                      .vertex_count = 4,
                                                      .indices = (uint16_t[]){0, 1, 2, 2, 1, 3},
                                                      .index_count = 6,
                                                      .image = *(coir_image *)image});
}

static void triangles_never_show_a_neighbour(void **state)
{
    fixture *game = *state;
    uint64_t dice = 6;
    coir_image part = {0};
    coir_node square = coir_drawable_create(game->scene, &(coir_drawable_desc){.draw = draw_square, .user = &part});
    for (int round = 0; round < 30; round++) {
        coir_rect cell = {floorf(roll_between(&dice, 1, 40)), floorf(roll_between(&dice, 1, 40)),
                          floorf(roll_between(&dice, 1, 40)), floorf(roll_between(&dice, 1, 40))};
        coir_image sheet = sheet_with(game, cell);
        coir_image_set_filter(sheet, round % 3 == 0 ? COIR_FILTER_NEAREST : COIR_FILTER_LINEAR);
        part = coir_image_cut(sheet, cell);
        coir_node_set_scale(square, (coir_vec2){roll_between(&dice, 3, 30), roll_between(&dice, 3, 30)});
        coir_node_set_position(square, (coir_vec2){roll_between(&dice, 31.5F, 32.5F), roll_between(&dice, 31.5F, 32.5F)});
        coir_node_set_rotation(square, round % 2 ? 0 : roll_between(&dice, 0, 360));
        run_frames(game->director, 1);
        assert_in_range(most_red(game), 0, 2);
        assert_pixel(32, 32, 0x00FF00);
        coir_image_unload(sheet);
    }
}

static coir_image checkerboard(fixture *game)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        art[i] = rgb((i + i / SIDE) % 2 ? 0xFFFFFF : 0);
    }
    return coir_image_create(game->director, SIDE, SIDE, art);
}

static void rotated_sprites_and_triangles_are_averaged_too(void **state)
{
    fixture *game = *state;
    coir_image image = checkerboard(game);
    coir_node nodes[] = {coir_sprite_create(game->scene, image),
                         coir_drawable_create(game->scene, &(coir_drawable_desc){.draw = draw_square, .user = &image})};
    coir_node_set_size(nodes[0], (coir_vec2){2, 2});
    for (int round = 0; round < 24; round++) {
        coir_node node = nodes[round % 2];
        coir_node_set_visible(nodes[1 - round % 2], false);
        coir_node_set_visible(node, true);
        coir_node_set_position(node, (coir_vec2){32 + (float)round / 13, 32});
        coir_node_set_scale(node, (coir_vec2){9 + 1.7F * (float)round, -30 + 0.9F * (float)round});
        coir_node_set_rotation(node, 29 * (float)round);
        run_frames(game->director, 1);
        shoot(game->director);
        for (int x = 29; x < 37; x++) {
            assert_pixel_near(x, 32, 0x808080, 20);
        }
    }
}

static void small_view_of_a_canvas_follows_its_contents(void **state)
{
    fixture *game = *state;
    coir_node canvas = coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {64, 64}});
    coir_node board = coir_sprite_create(canvas, checkerboard(game));
    coir_node small = coir_sprite_create(game->scene, coir_sprite_image(canvas));
    coir_node_set_position(small, (coir_vec2){48.3F, 48});
    coir_node_set_scale(small, (coir_vec2){0.2F, 0.2F});
    for (int shift = 0; shift < 24; shift += 8) {
        coir_node_set_color(board, rgb(0xFFU << shift));
        shoot(game->director);
        assert_pixel_near(48, 48, 0x80U << shift, 20);
    }
}

static void zooming_takes_bounded_memory_which_is_counted_and_freed(void **state)
{
    fixture *game = *state;
    run_frames(game->director, 1);
    int64_t before = coir_director_stats(game->director).texture_bytes;
    coir_image image = checkerboard(game);
    coir_node sprite = coir_sprite_create(game->scene, image);
    for (int round = 0; round < 40; round++) {
        coir_node_set_scale(sprite, (coir_vec2){0.8F - 0.019F * (float)round, 0.1F + 0.017F * (float)round});
        shoot(game->director);
    }
    run_frames(game->director, 1);
    assert_in_range(coir_director_stats(game->director).texture_bytes - before, SIDE * SIDE * 5, 20 << 20);
    coir_image_unload(image);
    run_frames(game->director, 1);
    assert_int_equal(coir_director_stats(game->director).texture_bytes, before);
}

static void sprite_has_the_same_pixels_whatever_shares_its_batch(void **state)
{
    fixture *game = *state;
    uint64_t dice = 9;
    for (int i = 0; i < 32 * 32; i++) {
        art[i] = rgb((uint32_t)roll_between(&dice, 0, 0xFFFFFF));
    }
    coir_image cell = coir_image_cut(coir_image_create(game->director, 32, 32, art), (coir_rect){3, 4, 20, 20});
    coir_node sprite = coir_sprite_create(game->scene, cell), shape = coir_shape_create(game->scene);
    coir_node_set_position(sprite, (coir_vec2){32.3F, 31.6F});
    for (int round = 0; round < 12; round++) {
        coir_node_set_scale(sprite, (coir_vec2){roll_between(&dice, 0.8F, 1.5F), roll_between(&dice, 0.8F, 1.5F)});
        coir_node_set_rotation(sprite, roll_between(&dice, 0, 360));
        coir_shape_clear(shape);
        memcpy(art, shoot(game->director), sizeof *art * 64 * 60);
        coir_shape_add_circle(shape, (coir_circle){.radius = 2}, &(coir_shape_style){.fill = rgb(0xFFFFFF)});
        assert_memory_equal(art, shoot(game->director), sizeof *art * 64 * 60);
    }
}

static void skin_whose_borders_meet_stretches_their_seam(void **state)
{
    fixture *game = *state;
    for (int i = 0; i < 64; i++) {
        art[i] = rgb(i % 8 % 7 == 0 || i / 8 % 7 == 0 ? 0x0000FF : 0x00FF00);
    }
    coir_skin skin = {coir_image_create(game->director, 8, 8, art), 4, 4, 4, 4};
    coir_node panel = coir_panel_create(game->scene, &(coir_panel_desc){.size = {60, 40}, .skin = skin});
    assert_true(coir_node_set_position(panel, (coir_vec2){32, 32}));
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(32, 32, 0x00FF00);
    assert_pixel(8, 20, 0x00FF00);
    assert_pixel(2, 32, 0x0000FF);
    assert_pixel(32, 12, 0x0000FF);
}

static coir_node add_shaded(fixture *game, coir_image image, coir_shader shader)
{
    coir_node sprite = coir_sprite_create(game->scene, image);
    coir_node_set_size(sprite, (coir_vec2){64, 64});
    coir_node_set_position(sprite, (coir_vec2){32, 32});
    assert_true(coir_node_set_shader(sprite, shader));
    return sprite;
}

static void shader_has_the_sprite_frames_own_uv(void **state)
{
    fixture *game = *state;
    coir_rect cell = {10, 30, 8, 16};
    coir_shader shader =
        coir_shader_create(game->director, "vec4 shade(vec2 uv, vec4 color) {\n"
                                           "    vec2 own = coir_frame_uv(uv);\n"
                                           "    float green = coir_frame_sample(own * 3.0 - 1.0).g * coir_sample(uv).g;\n"
                                           "    float red = coir_sample(vec2(0.9, 0.9)).r;\n"
                                           "    return vec4(own, green * red * coir_frame_texel().y * 8.0, 1.0);\n"
                                           "}");
    add_shaded(game, coir_image_cut(sheet_with(game, cell), cell), shader);
    shoot(game->director);
    assert_pixel(0, 63, has_shaders() ? 0x020280 : 0x00FF00);
    assert_pixel(63, 32, has_shaders() ? 0xFD7E80 : 0x00FF00);
    assert_pixel(16, 0, has_shaders() ? 0x42FD80 : 0x00FF00);
}

static void shaders_own_images_have_no_mipmaps(void **state)
{
    fixture *game = *state;
    coir_rect cell = {0, 0, 2, 2};
    coir_shader shader = coir_shader_create(
        game->director, "uniform sampler2D table;\n"
                        "vec4 shade(vec2 uv, vec4 color) { return texture(table, vec2(step(0.51, uv.x) * 0.9, 0.0)); }");
    coir_image sheet = sheet_with(game, cell);
    assert_true(coir_shader_set_image(shader, "table", sheet));
    add_shaded(game, coir_image_cut(sheet, (coir_rect){0, 0, 125, 1}), shader);
    shoot(game->director);
    assert_pixel(32, 32, has_shaders() ? 0x00FF00 : 0xFF0000);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(part_of_a_sheet_never_shows_its_neighbour),
        picture_test(stripes_drawn_small_keep_their_mean_brightness),
        picture_test(triangles_never_show_a_neighbour),
        picture_test(rotated_sprites_and_triangles_are_averaged_too),
        picture_test(small_view_of_a_canvas_follows_its_contents),
        picture_test(zooming_takes_bounded_memory_which_is_counted_and_freed),
        picture_test(sprite_has_the_same_pixels_whatever_shares_its_batch),
        picture_test(skin_whose_borders_meet_stretches_their_seam),
        picture_test(shader_has_the_sprite_frames_own_uv),
        picture_test(shaders_own_images_have_no_mipmaps),
    };
    return picture_run(tests, COUNT(tests));
}
