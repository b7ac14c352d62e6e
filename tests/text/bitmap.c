/* Labels in bitmap fonts. */
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>

static coir_text_style blocks(const fixture *game)
{
    put_block_font();
    coir_text_style style = {.font = coir_font_load(game->director, "fonts/blocks.fnt")};
    assert_true(style.font.id);
    return style;
}

static void glyphs_come_from_their_pages_with_their_kerning(void **state)
{
    fixture *game = *state;
    assert_vec2(coir_node_size(add_label(game->scene, 10, 100, "AB C", blocks(game))), 26, 10);
    ink found = shoot_ink(game->director);
    assert_true(found.left == 11 && found.right == 35 && found.top == 99 && found.bottom == 91);
    assert_pixel(16, 91, 0xFFFFFF);
    assert_pixel(17, 98, 0xFF0000);
    assert_pixel(23, 95, 0x000000);
    assert_pixel(29, 95, 0x00FF00);
}

static void they_are_scaled_wrapped_and_aligned_like_any_text(void **state)
{
    fixture *game = *state;
    coir_text_style style = blocks(game);
    style.size = 30;
    style.width = 80;
    style.align = COIR_ALIGN_RIGHT;
    assert_vec2(coir_node_size(add_label(game->scene, 10, 100, "AAA C", style)), 72, 60);
    shoot(game->director);
    assert_pixel(22, 85, 0xFFFFFF);
    assert_pixel(22, 55, 0x000000);
    assert_pixel(70, 55, 0x00FF00);
}

static void they_take_an_outline_and_a_shadow(void **state)
{
    fixture *game = *state;
    coir_text_style style = blocks(game);
    style.shadow_offset = (coir_vec2){0, -20};
    style.shadow_color = rgb(0x0000FF);
    coir_node label = add_label(game->scene, 10, 100, "B", style);
    shoot(game->director);
    assert_pixel(13, 75, 0x0000FF);

    style.outline_width = 2;
    style.outline_color = rgb(0x00FFFF);
    coir_label_set_style(label, &style);
    shoot(game->director);
    assert_pixel(8, 95, 0x000000);
    assert_pixel(9, 95, 0x00FFFF);
    assert_pixel(11, 95, 0xFF0000);
}

/* Shows a font whose page is one colour, with `common` and `channel` added to its records, in orange. */
static void show_page(const fixture *game, const char *name, coir_color color, const char *common, int channel)
{
    coir_color pixels[16];
    for (size_t i = 0; i < COUNT(pixels); i++) {
        pixels[i] = color;
    }
    put_picture("page.png", 4, 4, pixels);
    char text[512];
    snprintf(text, sizeof text,
             "info size=4\ncommon lineHeight=4 base=4 %s\npage id=0 file=\"page.png\"\n"
             "char id=65 x=0 y=0 width=4 height=4 xadvance=4 chnl=%d\n"
             "char id=66 x=2 y=900 width=900 height=4 xadvance=4\n"
             "char id=-1 x=2 y=0 width=900 height=900 xadvance=3 chnl=%d\n",
             common, channel, channel);
    put_text(name, text);

    coir_font font = coir_font_load(game->director, name);
    assert_true(font.id && coir_node_destroy_children(game->scene));
    add_label(game->scene, 0, 4, "AB中", (coir_text_style){.font = font, .color = rgb(0xFF8000)});
    shoot(game->director);
    assert_true(coir_font_unload(font));
}

static void channels_mean_what_the_font_says(void **state)
{
    fixture *game = *state;
    show_page(game, "a.fnt", (coir_color){0, 0, 0, 255 / 2}, "alphaChnl=0 redChnl=3 greenChnl=3 blueChnl=3", 15);
    assert_pixel(1, 1, 0x804000);
    show_page(game, "a.fnt", (coir_color){0, 255, 0, 255}, "alphaChnl=0 redChnl=3 greenChnl=3 blueChnl=3", 15);
    assert_pixel(1, 1, 0x008000);

    /* Grey on solid black is coverage, and so lets the background through. */
    coir_director_set_background(game->director, rgb(0x0000FF));
    show_page(game, "a.fnt", rgb(0x808080), "alphaChnl=4", 15);
    assert_pixel(1, 1, 0x804080);

    show_page(game, "a.fnt", (coir_color){255, 128, 0, 0}, "packed=1", 4);
    assert_pixel(1, 1, 0xFF8000);
    show_page(game, "a.fnt", (coir_color){255, 128, 0, 0}, "packed=1", 2);
    assert_pixel(1, 1, 0x804080);
    show_page(game, "a.fnt", (coir_color){255, 128, 0, 0}, "packed=1", 8);
    assert_pixel(1, 1, 0x0000FF);
    show_page(game, "a.fnt", (coir_color){255, 128, 0, 0}, "packed=1 alphaChnl=2", 2);
    assert_pixel(1, 1, 0x000000);
}

static void a_fonts_own_mark_replaces_and_glyphs_stay_on_their_page(void **state)
{
    fixture *game = *state;
    show_page(game, "a.fnt", rgb(0xFFFFFF), "", 15);
    assert_pixel(5, 1, 0x000000);
    assert_pixel(9, 1, 0xFF8000);
    assert_pixel(10, 1, 0x000000);
}

static void a_letter_and_its_accent_use_the_ready_made_glyph(void **state)
{
    fixture *game = *state;
    put_block_font();
    put_text("fonts/accent.fnt", "common lineHeight=10\npage id=0 file=\"first page.png\"\n"
                                 "char id=233 x=0 y=0 width=6 height=8 xadvance=7\n");
    coir_text_style style = {.font = coir_font_load(game->director, "fonts/accent.fnt")};
    assert_vec2(coir_node_size(add_label(game->scene, 10, 100, "e\xCC\x81é", style)), 14, 10);
    assert_near(shoot_ink(game->director).light, 2 * 48, 0.5);
}

static void a_dense_font_is_smaller_in_points(void **state)
{
    fixture *game = *state;
    put_block_font();
    assert_true(coir_director_add_search_path(game->director, "fonts", 2));
    coir_text_style style = {.font = coir_font_load(game->director, "blocks.fnt")};
    assert_vec2(coir_text_measure(game->director, "AA", &style), 8, 5);
}

static void pixel_fonts_follow_the_directors_filter(void **state)
{
    game_tear_down(state);
    coir_director_desc desc = {.width = 256, .height = 128, .filter = COIR_FILTER_NEAREST, .read = read_file};
    fixture *game = fixture_open(picture_director(picture_drawer(), desc));
    coir_node_set_scale(add_label(game->scene, 10, 100, "AA", blocks(game)), (coir_vec2){5, 5});
    ink found = shoot_ink(game->director);
    assert_int_equal(found.soft, 0);
    assert_near(found.light, 2 * 48 * 25, 20);
}

static void a_missing_page_is_named(void **state)
{
    fixture *game = *state;
    put_text(
        "lost.fnt",
        "info size=4\ncommon lineHeight=4\npage id=0 file=\"lost.png\"\nchar id=65 x=0 y=0 width=4 height=4 xadvance=4\n");
    assert_false(coir_font_load(game->director, "lost.fnt").id);
    assert_error(COIR_ERROR_FILE, "lost.fnt: page 0: lost.png");
}

static const char *const real_fonts[] = {
    "binary-bmfont-multipage/trebuchet-ms-bin.fnt", "xml-bmfont-multipage/trebuchet-ms-xml.fnt",
    "binary-bmfont-small/coderscrux.fnt",           "text-bmfont-multipage/eightbit-atari-regular.fnt",
    "text-glyphdesigner-kerning/futura-48.fnt",     "text-glyphdesigner-many-kernings/markerFelt.fnt",
    "text-hiero-cjk/bitmapFontChinese.fnt",
};

static void write_in_real_fonts(fixture *game)
{
    float top = 300;
    for (size_t i = 0; i < COUNT(real_fonts); i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/fonts/%s", getenv("COIR_CORPUS"), real_fonts[i]);
        coir_font font = coir_font_load(game->director, path);
        assert_true(font.id);
        const char *text = strstr(path, "Chinese") ? "中国最古的建筑" : "AVATAR, jumpy fox 123";
        coir_node label = add_label(game->scene, 10, top, text, (coir_text_style){.font = font});
        assert_true(layout_of(label)->glyphs[0].face == font.id);
        assert_near(shoot_ink(game->director).bottom, top - coir_node_size(label).y * 0.75, coir_node_size(label).y * 0.5);
        top -= coir_node_size(label).y + 4;
    }
}

static void real_fonts_draw(void **state)
{
    (void)state;
    const char *corpus = getenv("COIR_CORPUS");
    if (!corpus || corpus[0] == '\0') {
        print_message("COIR_CORPUS is not set, so no real bitmap fonts are drawn.\n");
        skip();
    }
    assert_drawn_alike("bitmap-fonts", (coir_director_desc){.width = 720, .height = 300}, write_in_real_fonts, 0.2);
}

int main(void)
{
    support_install();
    const struct CMUnitTest once[] = {
        text_test(a_letter_and_its_accent_use_the_ready_made_glyph),
        text_test(a_dense_font_is_smaller_in_points),
        text_test(a_missing_page_is_named),
        cmocka_unit_test(real_fonts_draw),
    };
    const struct CMUnitTest tests[] = {
        text_picture_test(glyphs_come_from_their_pages_with_their_kerning),
        text_picture_test(they_are_scaled_wrapped_and_aligned_like_any_text),
        text_picture_test(they_take_an_outline_and_a_shadow),
        text_picture_test(channels_mean_what_the_font_says),
        text_picture_test(a_fonts_own_mark_replaces_and_glyphs_stay_on_their_page),
        text_picture_test(pixel_fonts_follow_the_directors_filter),
    };
    return cmocka_run_group_tests(once, NULL, NULL) + picture_run(tests, COUNT(tests));
}
