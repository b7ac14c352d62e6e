/* What markup and spans make of a label, short of its pixels. */
#include "rig.h"

#include "director/director.h"
#include "scene/hash.h"
#include "support/log.h"

#include <stdio.h>
#include <string.h>

static coir_node add_markup(const fixture *game, const char *markup, coir_text_style style)
{
    coir_node label = add_label(game->scene, 0, 128, "", style);
    assert_true(coir_label_set_markup(label, markup));
    return label;
}

static uint64_t layouts(const fixture *game)
{
    return coir_fonts_of(&game->director->graphics)->layout_count;
}

static void markup_gives_the_same_label_as_spans(void **state)
{
    const fixture *game = *state;
    put_block_font();
    coir_font blocks = coir_font_load(game->director, "fonts/blocks.fnt");
    coir_image image = coir_image_load(game->director, "fonts/first page.png");
    coir_node label =
        add_markup(game,
                   "a[b]b[i]c[/b]d[/i][u][size=12.5][color=#f80]e[color=#01020304]f[/color]g[/color][/size][/u]"
                   "[font=./fonts/blocks.fnt]A[/font][img=fonts/first page.png][link=a=b c]h[/link][tag=x][[[/tag]",
                   (coir_text_style){0});
    assert_string_equal(coir_label_text(label), "abcdefgA\uFFFCh[");
    const coir_color orange = {255, 136, 0, 255};
    const coir_text_span spans[] = {
        {.text = "a"},
        {"b", .bold = true},
        {"c", .bold = true, .italic = true},
        {"d", .italic = true},
        {"e", .size = 12.5F, .color = orange, .underline = true},
        {"f", .size = 12.5F, .color = {1, 2, 3, 4}, .underline = true},
        {"g", .size = 12.5F, .color = orange, .underline = true},
        {"A", .font = blocks},
        {.image = image},
        {"h", .link = "a=b c"},
        {"[", .tag = "x"},
    };
    uint64_t before = layouts(game);
    assert_true(coir_label_set_spans(label, spans, COUNT(spans)));
    assert_int_equal(layouts(game), before);
    assert_true(coir_label_set_spans(label, spans, COUNT(spans) - 1));
    assert_int_equal(layouts(game), before + 1);
}

static void a_plain_label_never_reads_markup(void **state)
{
    const fixture *game = *state;
    coir_node label = add_markup(game, "[size=50]x[/size]", (coir_text_style){0});
    coir_label_set_text(label, "x");
    assert_near(coir_node_size(label).y, coir_text_measure(game->director, "x", NULL).y, 0);
    coir_label_set_text(label, "[b]x[/b] [[");
    assert_string_equal(coir_label_text(label), "[b]x[/b] [[");
}

static void bad_markup_shows_as_text_with_one_warning(void **state)
{
    const fixture *game = *state;
    static const char *const cases[][3] = {
        {"a [b]bold", "a [b]bold", "byte 2 of a label's markup: \"[b]\" is not closed, and shows as text"},
        {"[blink]x[/blink]", "[blink]x[/blink]", "\"[blink]\" is not a known tag, and shows as text, as do later"},
        {"[i]a[b]b[/i]", "a[b]b", "\"[b]\" is not closed"},
        {"[b][b]x[/b]", "[b]x", "byte 0"},
        {"x[/u]", "x[/u]", "closes nothing"},
        {"a[b [i]c[/i]", "a[b c", "has no closing bracket"},
        {"[", "[", "has no closing bracket"},
        {"[color=#12345]x[/color]", "[color=#12345]x[/color]", "needs a colour"},
        {"[size=0]x[/size]", "[size=0]x[/size]", "needs a size"},
        {"[link]x[/link]", "[link]x[/link]", "needs a value"},
        {"[b=1]x", "[b=1]x", "takes no value"},
        {"[font=fonts/blocks.fnt]x[/font]", "[font=fonts/blocks.fnt]x[/font]", "names no font that is loaded"},
        {"[img=fonts/first page.png]", "[img=fonts/first page.png]", "names no sprite frame or image"},
    };
    put_block_font();
    collect_warnings();
    for (size_t i = 0; i < COUNT(cases); i++) {
        coir_node label = add_markup(game, cases[i][0], (coir_text_style){0});
        assert_true(coir_label_set_markup(label, cases[i][0]));
        assert_string_equal(coir_label_text(label), cases[i][1]);
        const char *warnings = take_errors(), *end = strchr(warnings, '\n');
        assert_non_null(strstr(warnings, cases[i][2]));
        assert_true(!end || end[1] == '\0');
    }
}

static void escaped_text_shows_as_it_was_typed(void **state)
{
    const fixture *game = *state;
    static const char *const pieces[] = {"[", "]", "[/b]", "[b]", "[[", "é", "\n", "[img=", "a", "/", "[link=x]"};
    uint64_t dice = 3;
    coir_node label = coir_label_create(game->scene, "", NULL);
    collect_warnings();
    for (int i = 0; i < 500; i++) {
        char typed[128] = "", escaped[256], markup[300];
        for (uint32_t count = roll(&dice, 10), length = 0; count > 0; count--) {
            length += (uint32_t)snprintf(typed + length, sizeof typed - length, "%s", pieces[roll(&dice, COUNT(pieces))]);
        }
        assert_true(coir_markup_escape(escaped, 2 * strlen(typed) + 1, typed));
        (void)snprintf(markup, sizeof markup, "[b]%s[/b]", escaped);
        assert_true(coir_label_set_markup(label, markup));
        assert_string_equal(coir_label_text(label), typed);
    }
    assert_warned(NULL);

    char small[3];
    assert_false(coir_markup_escape(small, sizeof small, "a["));
    assert_error(COIR_ERROR_LIMIT, "does not fit in 3 bytes");
    assert_string_equal(small, "a");
    assert_false(coir_markup_escape(small, sizeof small, "aé"));
    assert_string_equal(small, "a");
    assert_false(coir_markup_escape(small, 0, ""));
}

static void colours_change_neither_shaping_nor_wrapping(void **state)
{
    const fixture *game = *state;
    coir_text_style style = {.width = 130};
    coir_node rich =
        add_markup(game, "A[color=#f00]VA T[/color]o مر[color=#0f0]حب[/color]ا בעו[link=x]לם and[/link] more words", style);
    const coir_text_layout *a = layout_of(rich),
                           *b = layout_of(coir_label_create(game->scene, coir_label_text(rich), &style));
    assert_true(a->line_count > 2);
    assert_int_equal(a->glyph_count, b->glyph_count);
    for (uint32_t i = 0; i < a->glyph_count; i++) {
        assert_int_equal(a->glyphs[i].glyph, b->glyphs[i].glyph);
        assert_near(a->glyphs[i].pen.x, b->glyphs[i].pen.x, 0);
        assert_near(a->glyphs[i].pen.y, b->glyphs[i].pen.y, 0.001);
    }

    assert_int_equal(layout_of(add_markup(game, "[color=#f00]fi[/color]le", style))->glyph_count, 3);
    assert_int_equal(layout_of(add_markup(game, "[color=#f00]f[/color]ile", style))->glyph_count, 4);

    /* Another size is another run, and its letters still join. */
    a = layout_of(add_markup(game, "مر[size=40]ح[/size]با", style));
    b = layout_of(coir_label_create(game->scene, "مرحبا", NULL));
    for (uint32_t i = 0; i < b->glyph_count; i++) {
        assert_int_equal(a->glyphs[i].glyph, b->glyphs[b->glyph_count - 1 - a->glyphs[i].stop].glyph);
    }
}

static void a_line_is_as_high_as_its_largest_text(void **state)
{
    const fixture *game = *state;
    put_block_font();
    coir_text_style style = {.font = coir_font_load(game->director, "fonts/blocks.fnt"), .width = 45};
    coir_node label = add_markup(game, "AAAA A[size=30]A[/size] [size=5]AAAA[/size]", style);
    assert_string_equal(lines_of(label), "AAAA |AA |AAAA");
    assert_vec2(coir_node_size(label), 32, 45);
    assert_rect(coir_label_caret(label, 6), 8, -40, 0, 30);
    assert_int_equal(coir_label_offset_at(label, (coir_vec2){9, -39}), 6);
    assert_int_equal(coir_label_offset_at(label, (coir_vec2){9, -41}), 10);
    style.width = 0;
    coir_label_set_style(label, &style);
    assert_vec2(coir_node_size(label), 88, 30);
}

static void bold_comes_from_the_family_if_it_has_one(void **state)
{
    const fixture *game = *state;
    coir_font regular = coir_font_load(game->director, VARIABLE_FONTS "/named.ttf");
    coir_font bold = coir_font_load_weight(game->director, VARIABLE_FONTS "/named.ttf", 900);
    coir_node label = add_markup(game, "[b]I[i]I[/i][/b]", (coir_text_style){.font = regular, .size = 100});
    assert_near(coir_node_size(label).x, 68, 0.01);
    assert_true(coir_font_set_family(regular, &(coir_font_family){.bold = bold}));
    assert_near(coir_node_size(label).x, 76, 0.01);
    assert_int_equal(layout_of(label)->glyphs[1].face, bold.id);
    assert_int_equal(layout_of(label)->glyphs[1].look, COIR_LOOK_ITALIC);
    coir_font_unload(bold);
    shoot(game->director);
    assert_false(coir_font_set_family(regular, &(coir_font_family){.bold = bold}));
    assert_true(coir_label_set_markup(label, "[b]II[/b]"));
    assert_near(coir_node_size(label).x, 68, 0.01);
}

static void bad_spans_are_refused_and_change_nothing(void **state)
{
    const fixture *game = *state;
    coir_node label = add_markup(game, "[b]kept[/b]", (coir_text_style){0});
    coir_image image = coir_image_create(game->director, 1, 1, &(coir_color){0});
    assert_false(coir_label_set_spans(label, &(coir_text_span){"x", .size = -1}, 1));
    assert_error(COIR_ERROR_ARGUMENT, "size is -1");
    assert_false(coir_label_set_spans(label, &(coir_text_span){"x", .image = image}, 1));
    assert_error(COIR_ERROR_ARGUMENT, "both a text and an image");
    coir_image_unload(image);
    assert_false(coir_label_set_spans(label, &(coir_text_span){.image = image}, 1));
    assert_false(coir_label_set_spans(label, NULL, 1));
    assert_false(coir_label_set_markup(game->scene, ""));

    static char many[9 * 8193 + 1];
    for (size_t i = 0; i + 1 < sizeof many; i++) {
        many[i] = "a[b]b[/b]"[i % 9];
    }
    assert_false(coir_label_set_markup(label, many));
    assert_error(COIR_ERROR_LIMIT, "over 16384 spans");
    assert_string_equal(coir_label_text(label), "kept");
}

static void the_replay_check_has_each_thing_that_markup_sets(void **state)
{
    const fixture *game = *state;
    static const char *const texts[] = {"ab",
                                        "[b]a[/b]b",
                                        "a[b]b[/b]",
                                        "[i]a[/i]b",
                                        "[u]a[/u]b",
                                        "[color=#123]a[/color]b",
                                        "[size=9]a[/size]b",
                                        "[link=x]a[/link]b",
                                        "[link=y]a[/link]b",
                                        "[tag=x]a[/tag]b"};
    uint64_t checks[COUNT(texts) + 2];
    coir_node label = coir_label_create(game->scene, "", NULL);
    for (size_t i = 0; i < COUNT(checks); i++) {
        coir_label_set_markup(label, texts[i < COUNT(texts) ? i : 0]);
        coir_label_set_revealed(label, i == COUNT(texts) ? 1 : 2);
        coir_label_set_style(
            label, &(coir_text_style){.overflow = i > COUNT(texts) ? COIR_OVERFLOW_SHRINK : COIR_OVERFLOW_VISIBLE});
        checks[i] = coir_stage_hash(coir_stage_find(label).stage);
        for (size_t j = 0; j < i; j++) {
            assert_int_not_equal(checks[i], checks[j]);
        }
    }
}

static void bold_uses_the_weight_axis_of_a_variable_font_while_there_is_room_on_it(void **state)
{
    const fixture *game = *state;
    coir_font font = coir_font_load(game->director, VARIABLE_FONTS "/named.ttf");
    coir_node label = add_markup(game, "[b]I[/b]", (coir_text_style){.font = font, .size = 100});
    assert_near(coir_node_size(label).x, 34, 0.01);
    assert_near(shoot_ink(game->director).light, 14 * 50, 10);
    coir_font_unload(font);
    assert_near(shoot_ink(game->director).light, 0, 0);

    font = coir_font_load_weight(game->director, VARIABLE_FONTS "/named.ttf", 900);
    label = add_markup(game, "[b]I[/b]", (coir_text_style){.font = font, .size = 100});
    assert_near(coir_node_size(label).x, 38 + 4.5, 0.01);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        text_test(markup_gives_the_same_label_as_spans),
        text_test(a_plain_label_never_reads_markup),
        text_test(bad_markup_shows_as_text_with_one_warning),
        text_test(escaped_text_shows_as_it_was_typed),
        text_test(colours_change_neither_shaping_nor_wrapping),
        text_test(a_line_is_as_high_as_its_largest_text),
        text_test(bold_comes_from_the_family_if_it_has_one),
        text_test(bad_spans_are_refused_and_change_nothing),
        text_test(the_replay_check_has_each_thing_that_markup_sets),
        text_test(bold_uses_the_weight_axis_of_a_variable_font_while_there_is_room_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
