/* Soft hyphens, Korean words, and text that must fit a box. */
#include "rig.h"

#include <stdio.h>
#include <string.h>

/* Whether it has the glyphs of `text` with no limits, in the same places. */
static void assert_looks_like(const fixture *game, coir_node label, const char *text)
{
    static coir_color expected[256 * 128];
    coir_text_style style = coir_label_style(label);
    memcpy(expected, shoot(game->director), sizeof expected);
    coir_vec2 size = coir_node_size(label);
    coir_node_destroy(label);
    label = add_label(game->scene, 4, 124, text, (coir_text_style){.font = style.font, .size = style.size});
    assert_near(size.x, coir_node_size(label).x, 0.01);
    assert_near(size.y, coir_node_size(label).y, 0.01);
    assert_memory_equal(expected, shoot(game->director), sizeof expected);
    coir_node_destroy(label);
}

static void assert_fitted(const fixture *game, const char *text, coir_text_style style, const char *expected)
{
    assert_looks_like(game, add_label(game->scene, 4, 124, text, style), expected);
}

static float width_of(const fixture *game, const char *text)
{
    return coir_text_measure(game->director, text, NULL).x;
}

static void a_soft_hyphen_shows_only_where_the_line_breaks(void **state)
{
    const fixture *game = *state;
    const char *word = "Zau\u00ADber\u00ADtrank";
    assert_fitted(game, word, (coir_text_style){.width = 250}, "Zaubertrank");
    assert_fitted(game, word, (coir_text_style){.width = width_of(game, "Zauber-") + 1}, "Zauber-\ntrank");
    assert_fitted(game, "Zau\u00ADber\u00ADei", (coir_text_style){.width = width_of(game, "Zauber") + 1}, "Zau-\nberei");
    assert_fitted(game, "Zau\u00AD\nber\u00AD", (coir_text_style){.width = 250}, "Zau\nber");
}

static void korean_breaks_at_spaces_when_asked(void **state)
{
    const fixture *game = *state;
    static coir_color cells[16 * 4 * 4];
    put_picture("cells.png", 16 * 4, 4, cells);
    coir_text_style style = {
        .font = coir_font_load_strip(game->director, "cells.png", "한국어 문장을읽다3개를中文字", (coir_vec2){4, 4})};
    style.width = coir_text_measure(game->director, "한국어 문장", &style).x + 1;
    assert_string_equal(lines_of(coir_label_create(game->scene, "한국어 문장을 읽다", &style)), "한국어 문장|을 읽다");
    style.break_korean_at_spaces = true;
    assert_string_equal(lines_of(coir_label_create(game->scene, "한국어 문장을 읽다", &style)), "한국어 |문장을 읽다");
    assert_string_equal(lines_of(coir_label_create(game->scene, "한국어 3개를", &style)), "한국어 |3개를");
    assert_string_equal(lines_of(coir_label_create(game->scene, "中文字 中文字", &style)), "中文字 中文|字");
}

static void an_ellipsis_ends_what_does_not_fit(void **state)
{
    const fixture *game = *state;
    coir_text_style style = {.width = width_of(game, "Sword of…") + 1, .overflow = COIR_OVERFLOW_ELLIPSIS};
    assert_fitted(game, "Sword of", style, "Sword of");
    assert_fitted(game, "Sword of Dawn", style, "Sword of…");
    assert_fitted(game, "Sword of Dawn\nAxe\nSword offered", style, "Sword of…\nAxe\nSword of…");
    style.height = 60;
    assert_fitted(game, "Sword of Dawn", style, "Sword of\nDawn");
    assert_fitted(game, "Sword of Dawn and of Dusk", style, "Sword of\nDawn an…");
    assert_fitted(game, "One\nTwo\nThree", style, "One\nTwo…");
    style.height = 1;
    assert_fitted(game, "One\nTwo", style, "One…");
    style = (coir_text_style){.width = width_of(game, "שלום…") + 1, .overflow = COIR_OVERFLOW_ELLIPSIS};
    assert_fitted(game, "שלום עולם", style, "שלום…");

    coir_node label = coir_label_create(game->scene, "Sword of Dawn", &style);
    assert_string_equal(coir_label_text(label), "Sword of Dawn");
    style.overflow = 3;
    assert_false(coir_label_set_style(label, &style));
    assert_error(COIR_ERROR_ARGUMENT, "overflow");
}

static void text_shrinks_only_as_far_as_it_must(void **state)
{
    const fixture *game = *state;
    coir_text_style style = {.width = 100, .overflow = COIR_OVERFLOW_SHRINK};
    assert_fitted(game, "Axe", style, "Axe");
    coir_node label = coir_label_create(game->scene, "Sword of the Dawn", &style);
    assert_near(coir_node_size(label).x, 99.5, 0.5);
    assert_string_equal(lines_of(label), "Sword of the Dawn");

    style.height = 40;
    coir_label_set_style(label, &style);
    assert_string_equal(lines_of(label), "Sword of |the Dawn");
    assert_near(coir_node_size(label).y, 39.8, 0.2);
    coir_label_set_text(label, "Unpronounceable");
    assert_string_equal(lines_of(label), "Unpronounceable");
    assert_near(coir_node_size(label).x, 99.5, 0.5);
}

static void random_rich_text_stays_in_its_box(void **state)
{
    const fixture *game = *state;
    static const char *const pieces[] = {"word",
                                         " ",
                                         "سلام",
                                         "\u00AD",
                                         "\n",
                                         "fi",
                                         "שלום",
                                         "[b]bold[/b]",
                                         "[size=30]big[/size]",
                                         "[u]a\tb[/u]",
                                         "[size=9]é small[/size]",
                                         "12"};
    uint64_t dice = 19;
    for (int i = 0; i < 400; i++) {
        char markup[512] = "";
        for (uint32_t count = roll(&dice, 16), length = 0; count > 0; count--) {
            length += (uint32_t)snprintf(markup + length, sizeof markup - length, "%s", pieces[roll(&dice, COUNT(pieces))]);
        }
        coir_text_style style = {.size = 16,
                                 .width = roll_between(&dice, 40, 200),
                                 .height = i % 3 ? roll_between(&dice, 36, 120) : 0,
                                 .align = (coir_align)roll(&dice, 4),
                                 .overflow = i % 2 ? COIR_OVERFLOW_SHRINK : COIR_OVERFLOW_ELLIPSIS};
        coir_node label = coir_label_create(game->scene, "", &style);
        assert_true(coir_label_set_markup(label, markup));
        coir_vec2 size = coir_node_size(label);
        assert_true(size.x <= style.width && (style.height == 0 || size.y <= style.height + 0.01F));
        for (int offset = 0; offset <= (int)strlen(coir_label_text(label)); offset++) {
            coir_rect caret = coir_label_caret(label, offset);
            assert_true(caret.y >= -size.y / 2 - 0.01F && caret.y + caret.height <= size.y / 2 + 0.01F);
        }
        coir_node_destroy(label);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        text_test(a_soft_hyphen_shows_only_where_the_line_breaks),
        text_test(korean_breaks_at_spaces_when_asked),
        text_test(an_ellipsis_ends_what_does_not_fit),
        text_test(text_shrinks_only_as_far_as_it_must),
        text_test(random_rich_text_stays_in_its_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
