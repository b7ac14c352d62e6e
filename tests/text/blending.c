/* A label fades and blends as one image, on every back end. */
#include "rig.h"

#include <math.h>

enum {
    PIXELS = 256 * 128
};

static const coir_text_style fancy = {.size = 44,
                                      .color = {255, 220, 80, 255},
                                      .outline_width = 3,
                                      .outline_color = {160, 20, 60, 255},
                                      .shadow_offset = {4, -3}};

static int channel(coir_color color, int i)
{
    return i == 0 ? color.r : i == 1 ? color.g : color.b;
}

/* The opaque label on black and on white gives its colour and its alpha, and so what any blend of it must be. */
static void assert_blends_as_one_image(const fixture *game, coir_node label, coir_blend blend, float opacity, int tolerance)
{
    static coir_color on_black[PIXELS], on_white[PIXELS];
    const coir_color background = {60, 130, 200, 255};
    coir_director_set_background(game->director, rgb(0x000000));
    memcpy(on_black, shoot(game->director), sizeof on_black);
    coir_director_set_background(game->director, rgb(0xFFFFFF));
    memcpy(on_white, shoot(game->director), sizeof on_white);

    coir_director_set_background(game->director, background);
    coir_node_set_blend(label, blend);
    coir_node_set_opacity(game->scene, opacity);
    const coir_color *pixels = shoot(game->director);
    int covered = 0;
    for (int i = 0; i < 3 * PIXELS; i++) {
        double light = channel(on_black[i / 3], i % 3), below = channel(background, i % 3);
        double color = light * opacity, alpha = (1 - (channel(on_white[i / 3], i % 3) - light) / 255) * opacity;
        double expected = blend == COIR_BLEND_ADD
                              ? fmin(below + color, 255)
                              : below * (1 - alpha) + color * (blend == COIR_BLEND_NORMAL ? 1 : below / 255);
        assert_near(channel(pixels[i / 3], i % 3), expected, tolerance);
        covered += alpha > opacity / 2;
    }
    assert_true(covered > 300);
    coir_node_set_blend(label, COIR_BLEND_NORMAL);
    coir_node_set_opacity(game->scene, 1);
}

static void every_blend_mode_treats_it_as_one_image(void **state)
{
    fixture *game = *state;
    coir_node label = add_label(game->scene, 10.3F, 120.6F, "Will +100\nسلام", fancy);
    coir_node_set_color(label, rgb(0xFFC0FF));
    assert_blends_as_one_image(game, label, COIR_BLEND_NORMAL, 0.5F, 8);
    assert_blends_as_one_image(game, label, COIR_BLEND_ADD, 1, 8);
    assert_blends_as_one_image(game, label, COIR_BLEND_MULTIPLY, 0.75F, 8);
}

static void overlapping_glyphs_are_blended_once(void **state)
{
    fixture *game = *state;
    coir_node label = add_label(game->scene, 0, 128, "عليكم", (coir_text_style){.size = 110});
    assert_blends_as_one_image(game, label, COIR_BLEND_NORMAL, 0.5F, 5);
    coir_label_set_text(label, "HH\nHH");
    coir_label_set_style(label, &(coir_text_style){.size = 50, .line_spacing = 0.3F});
    assert_blends_as_one_image(game, label, COIR_BLEND_NORMAL, 0.5F, 5);
}

static void a_bitmap_font_fades_as_one_image(void **state)
{
    fixture *game = *state;
    put_block_font();
    coir_text_style style = fancy;
    style.font = coir_font_load(game->director, "fonts/blocks.fnt");
    style.size = 10;
    style.outline_width = 2;
    coir_node label = add_label(game->scene, 10, 100, "ABC CAB", style);
    assert_blends_as_one_image(game, label, COIR_BLEND_NORMAL, 0.4F, 8);

    style.size = 40;
    style.outline_width = 8;
    coir_label_set_style(label, &style);
    coir_node_set_opacity(label, 0.5F);
    coir_director_set_background(game->director, rgb(0x000000));
    shoot(game->director);
    assert_pixel(26, 80, 0x806E28);
    assert_pixel(10, 80, 0x500A1E);
}

static void a_large_label_has_no_seams_and_costs_what_is_in_view(void **state)
{
    static char text[200 * 41];
    fixture *game = *state;
    for (size_t i = 0; i + 1 < sizeof text; i++) {
        text[i] = i % 41 == 40 ? '\n' : 'W';
    }
    coir_node label = add_label(game->scene, -780, 5150, text, fancy);
    assert_blends_as_one_image(game, label, COIR_BLEND_NORMAL, 0.5F, 8);
    assert_in_range(coir_director_stats(game->director).quads, 2, 4);
}

static void shadows_that_overlap_are_no_darker(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(0xFFFFFF));
    coir_text_style style = {.size = 30, .outline_color = rgb(0xFFFFFF), .shadow_offset = {2, -50}};
    coir_node label = add_label(game->scene, 20, 125, "", style);
    for (int round = 0; round < 6; round++) {
        style.outline_width = round % 3 == 1 ? 6 : 0;
        coir_label_set_text(label, round % 3 < 2 ? "HHH" : "عليكم");
        coir_label_set_style(label, &style);
        coir_node_set_opacity(label, round < 3 ? 1 : 0.5F);
        const coir_color *pixels = shoot(game->director);
        int darkest = 255;
        for (int i = 0; i < PIXELS; i++) {
            darkest = pixels[i].r < darkest ? pixels[i].r : darkest;
        }
        assert_near(darkest, round < 3 ? 127 : 191, 4);
    }
}

/* Tiles meet somewhere in the view. The text repeats, so the same view a few glyphs further on must look the same. */
static void a_moving_label_has_no_seam_between_its_tiles(void **state)
{
    static coir_color first[PIXELS];
    fixture *game = *state;
    put_block_font();
    char text[121] = "";
    memset(text, 'A', sizeof text - 1);
    coir_text_style style = {.font = coir_font_load(game->director, "fonts/blocks.fnt"), .size = 10, .outline_width = 1};
    coir_node group = coir_node_create(game->scene), label = add_label(group, 0, 0, text, style);
    coir_node_set_opacity(label, 0.8F);
    float advance = coir_node_size(label).x / 120;

    /* Each shadow moves the grid of tiles, and so puts another column of the glyph at the tile's edge. */
    for (int round = 0; round < 10; round++) {
        style.shadow_offset.y = (float)round;
        coir_label_set_style(label, &style);
        for (int step = 0; step < 5; step++) {
            float x = step == 3 ? -3 * advance : -floorf(400 / advance) * advance - (float)(4 - step);
            coir_node_set_position(group, (coir_vec2){x - 0.4F, 100});
            run_frames(game->director, 1);
            if (step == 3) {
                memcpy(first, shoot(game->director), sizeof first);
            }
        }
        const coir_color *pixels = shoot(game->director);
        assert_int_equal(coir_director_stats(game->director).quads, 2);
        for (int i = 0; i < PIXELS; i++) {
            assert_near(pixels[i].r, first[i].r, 3);
        }
    }
}

static void a_rotated_label_has_no_crack_between_its_tiles(void **state)
{
    fixture *game = *state;
    coir_text_style style = {.size = 200, .outline_width = 30, .outline_color = rgb(0xFFFFFF)};
    coir_node label = coir_label_create(game->scene, "██████\n█████\n███████", &style);
    coir_node_set_opacity(label, 0.5F);
    for (int round = 0; round < 6; round++) {
        coir_node_set_position(label, (coir_vec2){128 + 9.3F * (float)round, 64});
        coir_node_set_rotation(label, 7 + 31 * (float)round);
        const coir_color *pixels = shoot(game->director);
        assert_true(coir_director_stats(game->director).quads > 1);
        for (int i = 0; i < PIXELS; i++) {
            assert_in_range(pixels[i].r, 124, 131);
        }
    }
}

static void a_translucent_colour_shows_what_is_behind_the_label(void **state)
{
    fixture *game = *state;
    coir_text_style style = {.size = 60, .color = {255, 0, 0, 128}, .outline_width = 8, .shadow_offset = {5, -5}};
    coir_node label = add_label(game->scene, 20, 110, "██", style);
    coir_director_set_background(game->director, rgb(0x0000FF));
    shoot(game->director);
    assert_pixel(40, 80, 0x80007F);
    assert_pixel(15, 80, 0x000000);

    style.color.a = 255;
    style.outline_color = (coir_color){0, 255, 0, 128};
    coir_label_set_style(label, &style);
    shoot(game->director);
    assert_pixel(40, 80, 0xFF0000);
    assert_pixel(15, 80, 0x00807F);
    assert_pixel(66, 114, 0x00807F); /* where the two outlines overlap */
}

static void a_rotated_or_huge_label_keeps_its_weight_when_it_fades(void **state)
{
    fixture *game = *state;
    coir_node label = coir_label_create(game->scene, "lol", &fancy);
    coir_node_set_position(label, (coir_vec2){128, 64});
    for (int i = 0; i < 2; i++) {
        coir_node_set_rotation(label, i == 0 ? 30 : 0);
        coir_node_set_scale(label, i == 0 ? (coir_vec2){-1.3F, 1} : (coir_vec2){13, 5});
        coir_node_set_opacity(label, 1);
        double light = shoot_ink(game->director).light;
        coir_node_set_opacity(label, 0.5F);
        assert_true(light > 200);
        assert_near(shoot_ink(game->director).light, light / 2, light * 0.03);
    }
}

static void a_fade_makes_one_image_which_equal_labels_share(void **state)
{
    fixture *game = *state;
    add_label(game->scene, 10, 120, "+100", fancy);
    add_label(game->scene, 90, 60, "+100", fancy);
    long allocations = 0;
    for (int i = 1; i < 6; i++) {
        coir_node_set_opacity(game->scene, 1 - (float)i / 6);
        coir_node_set_position(game->scene, (coir_vec2){(float)i * 0.3F, 0});
        run_frames(game->director, 1);
        allocations = i == 1 ? allocations_made() : allocations;
    }
    assert_int_equal(allocations_made(), allocations);
    shoot(game->director);
    assert_int_equal(atlas_of(game->director)->drawn, 1);
    assert_int_equal(coir_director_stats(game->director).quads, 2);
}

static void translucent_glyphs_that_do_not_overlap_are_not_flattened(void **state)
{
    fixture *game = *state;
    coir_node_set_opacity(add_label(game->scene, 10, 120, "12345", (coir_text_style){0}), 0.5F);
    shoot(game->director);
    assert_int_equal(coir_director_stats(game->director).quads, 5);
}

int main(void)
{
    support_install();
    const struct CMUnitTest once[] = {text_test(translucent_glyphs_that_do_not_overlap_are_not_flattened)};
    const struct CMUnitTest tests[] = {
        text_picture_test(every_blend_mode_treats_it_as_one_image),
        text_picture_test(overlapping_glyphs_are_blended_once),
        text_picture_test(a_bitmap_font_fades_as_one_image),
        text_picture_test(a_large_label_has_no_seams_and_costs_what_is_in_view),
        text_picture_test(shadows_that_overlap_are_no_darker),
        text_picture_test(a_moving_label_has_no_seam_between_its_tiles),
        text_picture_test(a_rotated_label_has_no_crack_between_its_tiles),
        text_picture_test(a_translucent_colour_shows_what_is_behind_the_label),
        text_picture_test(a_rotated_or_huge_label_keeps_its_weight_when_it_fades),
        text_picture_test(a_fade_makes_one_image_which_equal_labels_share),
    };
    return cmocka_run_group_tests(once, NULL, NULL) + picture_run(tests, COUNT(tests));
}
