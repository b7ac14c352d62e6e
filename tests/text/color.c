/* Fonts with colours, weights and strips of cells. */
#include "rig.h"

#include <stdio.h>

static const char *const color_fonts[] = {COLOR_FONTS "/layers.ttf", COLOR_FONTS "/paints.ttf", COLOR_FONTS "/cbdt.ttf",
                                          COLOR_FONTS "/sbix.ttf"};

static void an_emoji_keeps_its_colours_in_text_of_any_colour(void **state)
{
    fixture *game = *state;
    for (size_t i = 0; i < COUNT(color_fonts); i++) {
        coir_font font = coir_font_load(game->director, color_fonts[i]);
        assert_true(font.id);
        coir_node label =
            add_label(game->scene, 10, 110, "😀", (coir_text_style){.font = font, .size = 40, .color = rgb(0x00FF00)});
        add_label(game->scene, 100, 120, "😀",
                  (coir_text_style){.font = font, .size = 100, .outline_width = 4, .outline_color = rgb(0xFFFF00)});
        assert_vec2(coir_node_size(label), 40, 40);
        shoot(game->director);
        assert_pixel(11, 108, 0xFF0000);
        assert_pixel(48, 71, 0x0000FF);
        assert_pixel(52, 71, 0x000000);
        assert_pixel(150, 100, 0xFF0000);
        assert_pixel(150, 40, 0x0000FF);
        assert_pixel(98, 70, 0xFFFF00);

        coir_node_set_opacity(game->scene, 0.5F);
        shoot(game->director);
        assert_pixel(150, 100, 0x800000);
        assert_pixel(30, 80, 0x000080);
        coir_node_set_opacity(game->scene, 1);
        coir_node_destroy_children(game->scene);
    }
}

static void gradients_transforms_and_composites_are_painted(void **state)
{
    fixture *game = *state;
    coir_font font = coir_font_load(game->director, COLOR_FONTS "/paints.ttf");
    add_label(game->scene, 0, 60, "😁😂😃😄", (coir_text_style){.font = font, .size = 60});
    shoot(game->director);
    assert_pixel_near(15, 30, 0xBD0042, 4);
    assert_pixel_near(45, 5, 0x3E00C1, 4);
    assert_pixel_near(90, 30, 0xF90006, 6);
    assert_pixel_near(105, 30, 0x7B0084, 6);
    assert_pixel(61, 1, 0x0000FF);
    assert_pixel(130, 10, 0xFF0000);
    assert_pixel(170, 50, 0x0000FF);
    assert_pixel(210, 10, 0x00FF00);
    assert_pixel(210, 50, 0x000000);
}

static void emoji_come_from_a_colour_font_and_text_does_not(void **state)
{
    fixture *game = *state;
    coir_font emoji = coir_font_load(game->director, COLOR_FONTS "/cbdt.ttf"), plain = coir_font_default(game->director);
    coir_font bars = coir_font_load(game->director, VARIABLE_FONTS "/named.ttf");
    coir_font_add_fallback(plain, emoji);
    coir_font_add_fallback(bars, emoji);
    static const struct {
        const char *text;
        bool colored;
    } cases[] = {{"😀", true}, {"😀\uFE0E", false}, {"❤", false}, {"❤\uFE0F", true}, {"1", false}, {"1\uFE0F", true}};
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        coir_node label =
            coir_label_create(game->scene, cases[i / 2].text, &(coir_text_style){.font = i % 2 ? bars : plain});
        assert_int_equal(layout_of(label)->glyphs[0].face, cases[i / 2].colored ? emoji.id : plain.id);
    }
}

static void a_damaged_colour_font_is_refused_or_drawn_without_harm(void **state)
{
    fixture *game = *state;
    uint64_t dice = 5;
    int accepted = 0;
    for (size_t i = 0; i < 400; i++) {
        uint8_t bytes[4096];
        FILE *file = fopen(color_fonts[i % COUNT(color_fonts)], "rb");
        assert_non_null(file);
        uint32_t size = (uint32_t)fread(bytes, 1, sizeof bytes, file);
        assert_int_equal(fclose(file), 0);
        for (int j = 0; j < 4; j++) {
            bytes[size - 1 - roll(&dice, size / 3)] = (uint8_t)roll(&dice, j % 2 ? 256 : 34);
        }
        put_bytes("damaged.ttf", bytes, size);
        coir_font font = coir_font_load(game->director, "damaged.ttf");
        if (font.id) {
            add_label(game->scene, 0, 60, "😀😁😂😃😄", (coir_text_style){.font = font, .size = 8});
            shoot(game->director);
            coir_node_destroy_children(game->scene);
            assert_true(coir_font_unload(font));
            accepted++;
        }
    }
    assert_true(accepted > 200);
}

static void a_variable_font_has_any_weight_on_its_axis(void **state)
{
    fixture *game = *state;
    static const struct {
        const char *path;
        int weight;
        float stem;
    } cases[] = {{VARIABLE_FONTS "/named.ttf", 100, 2}, {VARIABLE_FONTS "/named.ttf", 700, 14},
                 {VARIABLE_FONTS "/named.otf", 300, 6}, {VARIABLE_FONTS "/black.ttf", 1000, 18},
                 {VARIABLE_FONTS "/heavy.ttf", 1, 2},   {VARIABLE_FONTS "/old.ttf", 600, 10}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        coir_font font = coir_font_load_weight(game->director, cases[i].path, cases[i].weight);
        assert_int_equal(coir_font_load_weight(game->director, cases[i].path, cases[i].weight).id, font.id);
        assert_int_not_equal(coir_font_load(game->director, cases[i].path).id, font.id);
        coir_node label = add_label(game->scene, 10, 120, "I", (coir_text_style){.font = font, .size = 100});
        assert_near(coir_node_size(label).x, cases[i].stem + 20, 0.11);
        assert_near(shoot_ink(game->director).light, cases[i].stem * 50, 10);
        coir_node_destroy(label);
    }
    assert_false(coir_font_load_weight(game->director, DEFAULT_FONT, 700).id);
    assert_error(COIR_ERROR_UNSUPPORTED, "no weight axis");
    assert_false(coir_font_load_weight(game->director, cases[0].path, 0).id);
    assert_error(COIR_ERROR_ARGUMENT, "the weight is 0");
}

static void a_strip_of_cells_is_a_font(void **state)
{
    fixture *game = *state;
    static const uint32_t cells[] = {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF};
    coir_color pixels[16 * 12];
    for (size_t i = 0; i < COUNT(pixels); i++) {
        pixels[i] = rgb(cells[i % 16 / 8 + i / 16 / 6 * 2]);
    }
    put_picture("digits.png", 16, 12, pixels);
    put_picture("digits@2x.png", 16, 12, pixels);
    coir_font font = coir_font_load_strip(game->director, "digits.png", "90é.", (coir_vec2){8, 6});
    assert_int_equal(coir_font_load_strip(game->director, "digits.png", "90é.", (coir_vec2){8, 6}).id, font.id);
    coir_node label = add_label(game->scene, 0, 6, "0é9.", (coir_text_style){.font = font});
    assert_vec2(coir_node_size(label), 32, 6);
    shoot(game->director);
    assert_pixel(4, 3, 0x00FF00);
    assert_pixel(12, 3, 0x0000FF);
    assert_pixel(20, 3, 0xFF0000);
    assert_pixel(28, 3, 0xFFFFFF);

    coir_font row = coir_font_load_strip(game->director, "digits@2x.png", "01", (coir_vec2){0});
    assert_vec2(coir_text_measure(game->director, "101", &(coir_text_style){.font = row}), 12, 6);
    assert_false(coir_font_load_strip(game->director, "digits.png", "012", (coir_vec2){0}).id);
    assert_error(COIR_ERROR_ARGUMENT, "16 pixels cannot be divided into 3");
    assert_false(coir_font_load_strip(game->director, "digits.png", "01234", (coir_vec2){8, 6}).id);
    assert_error(COIR_ERROR_ARGUMENT, "do not hold 5 cells of 8 x 6");
    assert_false(coir_font_load_strip(game->director, "digits.png", "", (coir_vec2){0}).id);
    assert_error(COIR_ERROR_ARGUMENT, "length");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        text_test(an_emoji_keeps_its_colours_in_text_of_any_colour),
        text_test(gradients_transforms_and_composites_are_painted),
        text_test(emoji_come_from_a_colour_font_and_text_does_not),
        text_test(a_damaged_colour_font_is_refused_or_drawn_without_harm),
        text_test(a_variable_font_has_any_weight_on_its_axis),
        text_test(a_strip_of_cells_is_a_font),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
