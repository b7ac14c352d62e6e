/* What labels look like, on every back end. */
#include "rig.h"

#include <stdlib.h>

enum {
    WIDTH = 420,
    HEIGHT = 250,
};

static const coir_director_desc sheet = {.width = WIDTH, .height = HEIGHT, .read = read_file};

static void write_scripts(fixture *game)
{
    coir_font_add_fallback(coir_font_default(game->director), chinese_font(game->director));
    add_label(game->scene, 10, 245, "AVATAR, an efficient café \xFF", (coir_text_style){0});
    add_label(game->scene, 10, 210, "السَّلَامُ عليكم: 2024 مع Coir", (coir_text_style){.color = rgb(0x80FFC0)});
    add_label(game->scene, 10, 170, "你好，世界！天地玄黄，宇宙洪荒。日本語のテキストも折り返す。",
              (coir_text_style){.width = 390});
    add_label(game->scene, 10, 105, "Outlined 龍",
              (coir_text_style){.size = 56,
                                .color = rgb(0xFFD060),
                                .outline_width = 3.5F,
                                .outline_color = rgb(0xA02020),
                                .shadow_offset = {4, -4},
                                .shadow_color = {60, 90, 255, 200}});
    add_label(game->scene, 10, 28, "Small print is placed to a quarter of a pixel: illicit minimum.",
              (coir_text_style){.size = 11});
}

/* To renew the reference, run with COIR_PICTURES set, look at scripts-gl.png, and keep it as scripts.png. */
static void latin_arabic_and_chinese_look_as_they_should(void **state)
{
    static coir_color expected[WIDTH * HEIGHT];
    fixture *game = *state;
    chinese_font(game->director);
    game_tear_down(state);
    assert_drawn_alike("scripts", sheet, write_scripts, 0.2);

    game = fixture_open(coir_director_create(&sheet));
    coir_node reference = coir_sprite_create(game->scene, coir_image_load(game->director, REFERENCE));
    assert_true(coir_node_set_anchor(reference, (coir_vec2){0, 0}));
    memcpy(expected, shoot(game->director), sizeof expected);
    coir_node_destroy(reference);

    /* Versions of FreeType shade edges a little differently. One wrong glyph is far more than this. */
    write_scripts(game);
    const coir_color *pixels = shoot(game->director);
    int wrong = 0;
    for (size_t i = 0; i < COUNT(expected); i++) {
        wrong +=
            abs(pixels[i].r - expected[i].r) + abs(pixels[i].g - expected[i].g) + abs(pixels[i].b - expected[i].b) > 150;
    }
    assert_in_range(wrong, 0, 10);
}

static void the_nodes_colour_and_opacity_multiply_the_styles(void **state)
{
    fixture *game = *state;
    coir_node label = add_label(game->scene, 10, 120, "█", (coir_text_style){.size = 60, .color = rgb(0xFF80FF)});
    shoot(game->director);
    assert_pixel(30, 90, 0xFF80FF);

    coir_node_set_color(label, rgb(0xFFFF00));
    coir_node_set_opacity(game->scene, 0.5F);
    shoot(game->director);
    assert_pixel(30, 90, 0x804000);
}

/* The stem of an l is 184 units wide and 1,556 high, of 2,048. */
static double stem_area(double em)
{
    return em * em * 184 * 1556 / 2048 / 2048;
}

static void a_label_is_as_sharp_at_any_density_and_any_place(void **state)
{
    fixture *game = *state;
    coir_node label = add_label(game->scene, 20.3F, 100.4F, "l", (coir_text_style){.size = 30});
    coir_vec2 size = coir_node_size(label);
    for (int density = 1; density <= 4; density++) {
        coir_event resize = {.type = COIR_EVENT_RESIZE, .resize = {.width = 256 * density, .height = 128 * density}};
        assert_true(coir_director_send(game->director, &resize));
        run_frames(game->director, 1);

        /* Only one column at each side and the top row are partly covered. */
        ink stem = shoot_ink(game->director);
        assert_near(stem.light, stem_area(30 * density), stem_area(30 * density) * 0.03);
        assert_in_range(stem.soft, 1, 2 * (stem.top - stem.bottom) + stem.right - stem.left - 2);
        assert_vec2(coir_node_size(label), size.x, size.y);
    }
}

static void turned_mirrored_and_stretched_text_keeps_its_weight(void **state)
{
    fixture *game = *state;
    coir_node label = coir_label_create(game->scene, "l", &(coir_text_style){.size = 80});
    coir_node_set_position(label, (coir_vec2){128, 64});
    coir_node_set_rotation(label, 90);
    ink stem = shoot_ink(game->director);
    assert_near(stem.right - stem.left, 61, 1);
    assert_near(stem.light, stem_area(80), stem_area(80) * 0.05);

    coir_node_set_rotation(label, 30);
    assert_near(shoot_ink(game->director).light, stem_area(80), stem_area(80) * 0.1);

    coir_node_set_rotation(label, 0);
    coir_node_set_scale(label, (coir_vec2){-3, 0.5F});
    assert_near(shoot_ink(game->director).light, stem_area(80) * 1.5, stem_area(80) * 0.1);

    coir_node_set_scale(label, (coir_vec2){0, 1});
    assert_near(shoot_ink(game->director).light, 0, 0);
}

static void an_outline_is_as_wide_as_asked_and_a_shadow_as_far(void **state)
{
    fixture *game = *state;
    coir_text_style style = {.size = 60, .outline_color = rgb(0xFFFFFF), .shadow_color = rgb(0xFFFFFF)};
    coir_node label = add_label(game->scene, 50, 110, "l", style);
    ink plain = shoot_ink(game->director);

    style.outline_width = 6;
    style.shadow_offset = (coir_vec2){30, -10};
    coir_label_set_style(label, &style);
    ink both = shoot_ink(game->director);
    assert_int_equal(both.left, plain.left - 6);
    assert_int_equal(both.top, plain.top + 6);
    assert_int_equal(both.right, plain.right + 36);
    assert_int_equal(both.bottom, plain.bottom - 16);

    /* The stem, a band along each side, and a quarter of a disc at each corner. */
    double area = stem_area(60) + 2 * 6 * 60.0 * (184 + 1556) / 2048 + 3.1416 * 36;
    assert_near(both.light, 2 * area, area * 0.06);
}

static void outlines_and_shadows_never_cover_a_neighbour(void **state)
{
    static coir_color plain[256 * 128];
    fixture *game = *state;
    coir_text_style style = {.size = 40, .line_spacing = 0.6F};
    coir_node label = add_label(game->scene, 10, 120, "Million\nwillow", style);
    memcpy(plain, shoot(game->director), sizeof plain);

    style.outline_width = 8;
    style.shadow_offset = (coir_vec2){-12, 12};
    coir_label_set_style(label, &style);
    assert_true(memcmp(plain, shoot(game->director), sizeof plain) == 0);
}

static void a_huge_glyph_is_magnified_to_its_size(void **state)
{
    fixture *game = *state;
    coir_node label = coir_label_create(game->scene, "l", &(coir_text_style){.size = 2048});
    coir_node_set_position(label, (coir_vec2){128, 64});
    assert_near(shoot_ink(game->director).light, 184 * 128, 128 * 4);

    /* Its picture would be wider than a page, so it is made coarser still. */
    coir_label_set_style(label, &(coir_text_style){.size = 600, .outline_width = 400, .outline_color = rgb(0x0000FF)});
    shoot(game->director);
    assert_pixel(128, 64, 0xFFFFFF);
    assert_pixel(2, 64, 0x0000FF);
}

static void only_the_lines_in_sight_are_drawn(void **state)
{
    static char text[3 * 2000];
    fixture *game = *state;
    for (size_t i = 0; i + 1 < sizeof text; i++) {
        text[i] = i % 3 == 2 ? '\n' : 'l';
    }
    coir_text_style style = {.size = 32 * 2048.0F / 2384};
    coir_node label = add_label(game->scene, 10, 128, text, style);
    for (int line = 0; line < 2000; line += 499) {
        coir_node_set_position(label, (coir_vec2){10, 128 + 32 * (float)line});
        assert_near(shoot_ink(game->director).light, 8 * stem_area(style.size), stem_area(style.size) / 2);
        assert_in_range(coir_director_stats(game->director).quads, 8, 24);
    }
}

static void text_is_clipped_and_drawn_into_canvases(void **state)
{
    fixture *game = *state;
    coir_node canvas = coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {100, 20}});
    coir_node_set_position(canvas, (coir_vec2){128, 64});
    coir_label_create(canvas, "l", &(coir_text_style){.size = 100});
    ink stem = shoot_ink(game->director);
    assert_int_equal(stem.bottom, 54);
    assert_int_equal(stem.top, 74);
    assert_near(stem.light, 20 * 100.0 * 184 / 2048, 5);
}

int main(void)
{
    support_install();
    const struct CMUnitTest once[] = {text_test(latin_arabic_and_chinese_look_as_they_should)};
    const struct CMUnitTest tests[] = {
        text_picture_test(the_nodes_colour_and_opacity_multiply_the_styles),
        text_picture_test(a_label_is_as_sharp_at_any_density_and_any_place),
        text_picture_test(turned_mirrored_and_stretched_text_keeps_its_weight),
        text_picture_test(an_outline_is_as_wide_as_asked_and_a_shadow_as_far),
        text_picture_test(outlines_and_shadows_never_cover_a_neighbour),
        text_picture_test(a_huge_glyph_is_magnified_to_its_size),
        text_picture_test(only_the_lines_in_sight_are_drawn),
        text_picture_test(text_is_clipped_and_drawn_into_canvases),
    };
    return cmocka_run_group_tests(once, NULL, NULL) + picture_run(tests, COUNT(tests));
}
