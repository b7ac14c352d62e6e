/* The pixels of rich text, on every back end. */
#include "rig.h"

static coir_node add_blocks(const fixture *game, const char *markup, coir_text_style style)
{
    put_block_font();
    style.font = coir_font_load(game->director, "fonts/blocks.fnt");
    coir_image_load(game->director, "fonts/more/é.png");
    coir_node label = add_label(game->scene, 10, 100, "", style);
    assert_true(coir_label_set_markup(label, markup));
    return label;
}

static void spans_have_their_own_colours_and_sizes_on_one_baseline(void **state)
{
    const fixture *game = *state;
    coir_node label =
        add_blocks(game, "A[color=#00f][size=40]A[/size][/color][color=#f008]A[/color]",
                   (coir_text_style){.color = rgb(0xFFFF00), .shadow_offset = {0, -2}, .shadow_color = rgb(0x00FFFF)});
    shoot(game->director);
    assert_pixel(14, 66, 0xFFFF00);
    assert_pixel(14, 63, 0x00FFFF);
    assert_pixel(14, 80, 0x000000);
    assert_pixel(34, 90, 0x0000FF);
    assert_pixel(54, 67, 0x880000); /* its shadow does not show through */

    coir_node_set_opacity(label, 0.5F);
    shoot(game->director);
    assert_pixel(14, 66, 0x808000);
    assert_pixel(34, 90, 0x000080);
}

static void an_image_takes_room_in_the_line_and_wraps_with_it(void **state)
{
    const fixture *game = *state;
    coir_node label = add_blocks(game, "A[color=#f00][img=fonts/more/é.png][/color]A[img=fonts/more/é.png]",
                                 (coir_text_style){.size = 40, .width = 100});
    assert_vec2(coir_node_size(label), 94, 80);
    shoot(game->director);
    assert_pixel(57, 80, 0x00FF00);
    assert_pixel(88, 80, 0xFFFFFF);
    assert_pixel(25, 40, 0x00FF00);

    coir_label_set_revealed(label, 2);
    coir_node_set_opacity(label, 0.5F);
    shoot(game->director);
    assert_pixel(57, 80, 0x008000);
    assert_pixel(88, 80, 0x000000);
    assert_pixel(25, 40, 0x000000);

    coir_image_unload(coir_image_load(game->director, "fonts/more/é.png"));
    shoot(game->director);
    assert_pixel(57, 80, 0x000000);
}

static void an_image_follows_the_direction_of_its_text(void **state)
{
    const fixture *game = *state;
    coir_node label = add_blocks(game, "שלום עולם [img=fonts/more/é.png]", (coir_text_style){.size = 40});
    shoot(game->director);
    assert_pixel(25, 80, 0x00FF00);
    assert_near(coir_label_caret(label, 1000).x, 0, 0.01);
}

static void an_underline_has_no_seams_even_when_translucent(void **state)
{
    const fixture *game = *state;
    coir_node label = add_label(game->scene, 10, 100, "", (coir_text_style){.size = 23});
    coir_label_set_markup(label, "[u]millions of [b]mice[/b][/u] run");
    int end = 10 + (int)coir_label_caret(label, 16).x;
    for (int faded = 0; faded < 2; faded++) {
        coir_node_set_opacity(label, faded ? 0.5F : 1);
        int y = shoot_ink(game->director).bottom;
        for (int x = 10; x < end; x++) {
            assert_pixel(x, y, faded ? 0x808080 : 0xFFFFFF);
        }
        assert_pixel(end + 3, y, 0x000000);
    }
}

static void any_font_can_be_made_bold_or_italic(void **state)
{
    const fixture *game = *state;
    coir_node label = add_blocks(game, "", (coir_text_style){.size = 60});
    static const char *const letters[] = {"A", "l"};
    for (size_t i = 0; i < COUNT(letters); i++) {
        coir_label_set_text(label, letters[i]);
        ink plain = shoot_ink(game->director);
        coir_label_set_spans(label, &(coir_text_span){letters[i], .bold = true}, 1);
        assert_true(shoot_ink(game->director).light > plain.light * 1.1);
        coir_label_set_spans(label, &(coir_text_span){letters[i], .italic = true}, 1);
        ink italic = shoot_ink(game->director);
        assert_near(italic.light, plain.light, plain.light * 0.03);
        assert_true(italic.right - italic.left >= plain.right - plain.left + 5);
    }
}

static void lift_tagged(void *user, const coir_text_character *character, coir_glyph_effect *effect)
{
    if (character->tag[0] != '\0') {
        *effect = (coir_glyph_effect){{0, *(float *)user}, rgb(0x00FFFF)};
    }
}

static void a_callback_moves_and_tints_glyphs_and_images(void **state)
{
    const fixture *game = *state;
    coir_node label =
        add_blocks(game, "A[tag=up]A[img=fonts/more/é.png][/tag]", (coir_text_style){.size = 20, .outline_width = 1});
    float lift = 0;
    assert_true(coir_label_on_glyph(label, lift_tagged, &lift, NULL));
    run_frames(game->director, 1);
    lift = -70;
    for (int faded = 0; faded < 2; faded++) {
        coir_node_set_opacity(label, faded ? 0.5F : 1);
        run_frames(game->director, 1);
        shoot(game->director);
        assert_pixel(18, 90, faded ? 0x808080 : 0xFFFFFF);
        assert_pixel(34, 90, 0x000000);
        assert_pixel(34, 20, faded ? 0x008080 : 0x00FFFF);
        assert_pixel(50, 20, faded ? 0x008000 : 0x00FF00);
    }
    assert_true(coir_label_on_glyph(label, NULL, NULL, NULL));
    shoot(game->director);
    assert_pixel(34, 90, 0x808080);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        text_picture_test(spans_have_their_own_colours_and_sizes_on_one_baseline),
        text_picture_test(an_image_takes_room_in_the_line_and_wraps_with_it),
        text_picture_test(an_image_follows_the_direction_of_its_text),
        text_picture_test(an_underline_has_no_seams_even_when_translucent),
        text_picture_test(any_font_can_be_made_bold_or_italic),
        text_picture_test(a_callback_moves_and_tints_glyphs_and_images),
    };
    return picture_run(tests, COUNT(tests));
}
