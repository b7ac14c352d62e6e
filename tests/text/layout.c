/* Measuring, wrapping, alignment and carets. */
#include "rig.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* DejaVu Sans rises 1,901 units and falls 483, of 2,048. */
#define LINE (24 * 2384.0F / 2048)

static float width_of(const fixture *game, const char *text)
{
    return coir_text_measure(game->director, text, NULL).x;
}

static const char *wrap(const fixture *game, const char *text, float width)
{
    return lines_of(coir_label_create(game->scene, text, &(coir_text_style){.width = width}));
}

static void a_label_is_as_large_as_its_text_at_once(void **state)
{
    fixture *game = *state;
    coir_node label = coir_label_create(game->scene, "", NULL);
    assert_vec2(coir_node_size(label), 0, LINE);
    assert_vec2(coir_node_anchor(label), 0.5F, 0.5F);

    /* A digit advances by 1,303 units. */
    assert_true(coir_label_set_text(label, "12\n3"));
    assert_vec2(coir_node_size(label), 24 * 2606.0F / 2048, 2 * LINE);
    assert_true(coir_label_set_style(label, &(coir_text_style){.size = 48, .line_spacing = 1.5F, .outline_width = 3}));
    assert_vec2(coir_node_size(label), 48 * 2606.0F / 2048, 5 * LINE);

    coir_text_style style = coir_label_style(label);
    assert_true(style.size == 48 && style.font.id == 0 && style.color.a == 0);
    assert_vec2(coir_text_measure(game->director, "12\n3", &style), 48 * 2606.0F / 2048, 5 * LINE);
}

static void a_label_may_be_given_its_own_text(void **state)
{
    fixture *game = *state;
    coir_node label = coir_label_create(game->scene, "forecastle", NULL);
    assert_true(coir_label_set_text(label, coir_label_text(label) + 4));
    assert_string_equal(coir_label_text(label), "castle");
    assert_near(coir_node_size(label).x, width_of(game, "castle"), 0);
}

static void lines_wrap_between_words(void **state)
{
    fixture *game = *state;
    float width = width_of(game, "one two");
    assert_string_equal(wrap(game, "one two one two one", width), "one two |one two |one");
    assert_string_equal(wrap(game, "one two one", width - 0.01F), "one |two |one");
    assert_string_equal(wrap(game, "well-to-do", width), "well-to-|do");
    assert_string_equal(wrap(game, "one 10\xC2\xA0m", width), "one |10\xC2\xA0m");
}

/* Older versions of libunibreak break each of these in the middle, and a recording would then diverge. */
static void punctuation_and_signs_stay_with_their_word(void **state)
{
    static const char *const words[] = {"what?…", "HP+10%", "cost$5"};
    for (size_t i = 0; i < COUNT(words); i++) {
        char text[32], lines[32];
        snprintf(text, sizeof text, "a %s", words[i]);
        snprintf(lines, sizeof lines, "a |%s", words[i]);
        assert_string_equal(wrap(*state, text, width_of(*state, text) - 1), lines);
    }
}

static void a_word_that_is_too_long_breaks_between_characters(void **state)
{
    fixture *game = *state;
    assert_string_equal(wrap(game, "a 12345678 b", width_of(game, "1234") + 1), "a |1234|5678 |b");
    assert_string_equal(wrap(game, "fie\xCC\x81", 1), "f|i|e\xCC\x81");
}

static void chinese_and_japanese_break_anywhere_but_at_their_punctuation(void **state)
{
    fixture *game = *state;
    coir_text_style style = {.font = chinese_font(game->director), .size = 10, .width = 31};
    assert_string_equal(lines_of(coir_label_create(game->scene, "天地玄黄宇宙洪", &style)), "天地玄|黄宇宙|洪");
    assert_string_equal(lines_of(coir_label_create(game->scene, "天地玄。黄「宇」", &style)), "天地|玄。黄|「宇」");
    assert_string_equal(lines_of(coir_label_create(game->scene, "まってっと", &style)), "まっ|てっと");
    assert_string_equal(lines_of(coir_label_create(game->scene, "メニューゲーム", &style)), "メ|ニュー|ゲーム");
}

static void every_kind_of_line_ending_counts_once(void **state)
{
    fixture *game = *state;
    static const char *const texts[] = {"ab\nc",
                                        "ab\r\nc",
                                        "ab\rc",
                                        "ab\xE2\x80\xA8"
                                        "c",
                                        "ab\n",
                                        "\xEF\xBB\xBF"
                                        "ab\x01\r\n"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        assert_vec2(coir_text_measure(game->director, texts[i], NULL), width_of(game, "ab"), 2 * LINE);
    }
}

static void tabs_stop_at_every_second_em(void **state)
{
    fixture *game = *state;
    coir_node label = add_label(game->scene, 0, 0, "a\tb\t\tc\n12345\td", (coir_text_style){0});
    assert_near(coir_label_caret(label, 2).x, 48, 1e-3);
    assert_near(coir_label_caret(label, 5).x, 144, 1e-3);
    assert_near(coir_label_caret(label, 13).x, 96, 1e-3);
}

static void trailing_spaces_count_only_at_the_end_of_a_paragraph(void **state)
{
    fixture *game = *state;
    float word = width_of(game, "12"), space = width_of(game, " ");
    coir_text_style style = {.width = word + 2.5F * space};
    assert_vec2(coir_text_measure(game->director, "12      12", &style), word, 2 * LINE);
    assert_vec2(coir_text_measure(game->director, "12  ", &style), word + 2 * space, LINE);
    assert_vec2(coir_text_measure(game->director, "12      ", &style), style.width, LINE);
}

static void short_lines_are_aligned_under_the_longest(void **state)
{
    fixture *game = *state;
    float digit = width_of(game, "1");
    static const float digits[] = {
        [COIR_ALIGN_NATURAL] = 0, [COIR_ALIGN_LEFT] = 0, [COIR_ALIGN_CENTER] = 1, [COIR_ALIGN_RIGHT] = 2};
    for (size_t i = 0; i < COUNT(digits); i++) {
        coir_node label =
            add_label(game->scene, 0, 0, "12 1234", (coir_text_style){.width = 5 * digit, .align = (coir_align)i});
        assert_near(coir_label_caret(label, 0).x, digits[i] * digit, 1e-3);
        assert_near(layout_of(label)->glyphs[0].pen.x, digits[i] * digit, 1e-3);
        assert_near(coir_label_caret(label, 3).x, 0, 1e-3);
    }
}

static void carets_are_in_the_labels_space(void **state)
{
    fixture *game = *state;
    float digit = width_of(game, "1");
    coir_node label = coir_label_create(game->scene, "12\n3", NULL);
    assert_rect(coir_label_caret(label, -5), -digit, 0, 0, LINE);
    assert_rect(coir_label_caret(label, 2), digit, 0, 0, LINE);
    assert_rect(coir_label_caret(label, 99), 0, -LINE, 0, LINE);

    assert_int_equal(coir_label_offset_at(label, (coir_vec2){0.4F * digit, 5}), 1);
    assert_int_equal(coir_label_offset_at(label, (coir_vec2){0.6F * digit, 5}), 2);
    assert_int_equal(coir_label_offset_at(label, (coir_vec2){-1e30F, -1}), 3);
    assert_int_equal(coir_label_offset_at(label, (coir_vec2){1e30F, 1e30F}), 2);

    coir_label_set_text(label, "");
    assert_rect(coir_label_caret(label, 0), 0, -LINE / 2, 0, LINE);
}

static void a_caret_can_stand_inside_a_ligature(void **state)
{
    fixture *game = *state;
    coir_node label = add_label(game->scene, 0, 0, "ffi", (coir_text_style){0});
    for (int i = 0; i <= 3; i++) {
        assert_near(coir_label_caret(label, i).x, coir_node_size(label).x * (float)i / 3, 1e-3);
    }
}

static void a_step_passes_over_a_whole_grapheme(void **state)
{
    static const char *const graphemes[] = {
        "a",
        "é",
        "e\xCC\x81\xCC\xA3",
        "\r\n",
        "👍🏽",
        "👩\xE2\x80\x8D👩\xE2\x80\x8D👧",
        "🇳🇿",
        "🇯🇵",
        "\xFF",
        "\xE1\x84\x92\xE1\x85\xA1\xE1\x86\xAB",
        "한",
        "कि",
        "❤\xEF\xB8\x8F",
        "\t",
    };
    fixture *game = *state;
    char text[256];
    size_t length = 0;
    for (size_t i = 0; i < COUNT(graphemes); i++) {
        memcpy(text + length, graphemes[i], strlen(graphemes[i]) + 1);
        length += strlen(graphemes[i]);
    }
    coir_node label = coir_label_create(game->scene, text, NULL);
    int offset = 0;
    for (size_t i = 0; i < COUNT(graphemes); i++) {
        int next = offset + (int)strlen(graphemes[i]);
        assert_int_equal(coir_label_step(label, offset, 1), next);
        assert_int_equal(coir_label_step(label, next, -1), offset);
        assert_int_equal(coir_label_step(label, next - 1, 0), offset);
        offset = next;
    }
    assert_int_equal(coir_label_step(label, offset, 1), offset);
    assert_int_equal(coir_label_step(label, 0, -1), 0);
}

static void what_is_refused_changes_nothing(void **state)
{
    static const coir_text_style styles[] = {
        {.size = -1},
        {.size = NAN},
        {.size = 5000},
        {.width = -1},
        {.width = INFINITY},
        {.line_spacing = -1},
        {.outline_width = -1},
        {.shadow_offset.y = NAN},
        {.align = (coir_align)4},
    };
    fixture *game = *state;
    coir_node label = coir_label_create(game->scene, "kept", &(coir_text_style){.size = 12});
    for (size_t i = 0; i < COUNT(styles); i++) {
        assert_false(coir_label_set_style(label, &styles[i]));
        assert_false(coir_label_create(game->scene, "a", &styles[i]).id);
        assert_vec2(coir_text_measure(game->director, "a", &styles[i]), 0, 0);
        assert_error(COIR_ERROR_ARGUMENT, "");
    }
    assert_false(coir_label_set_text(label, NULL));
    assert_error(COIR_ERROR_ARGUMENT, "the text is null");

    static char long_text[COIR_TEXT_MAX_BYTES + 2];
    memset(long_text, 'a', COIR_TEXT_MAX_BYTES + 1);
    assert_false(coir_label_set_text(label, long_text));
    assert_error(COIR_ERROR_LIMIT, "1 MiB");

    assert_string_equal(coir_label_text(label), "kept");
    assert_vec2(coir_node_size(label), width_of(game, "kept") / 2, LINE / 2);
    assert_int_equal(coir_director_stats(game->director).nodes, 2);
}

static void other_nodes_and_stale_ones_are_refused(void **state)
{
    fixture *game = *state;
    assert_false(coir_label_set_text(game->scene, "a"));
    assert_error(COIR_ERROR_ARGUMENT, "not a label");

    coir_node label = coir_label_create(game->scene, "gone", NULL);
    coir_node_destroy(label);
    assert_null(coir_label_text(label));
    assert_false(coir_label_set_style(label, NULL));
    assert_true(coir_label_style(label).size == 0);
    assert_rect(coir_label_caret(label, 1), 0, 0, 0, 0);
    assert_int_equal(coir_label_offset_at(label, (coir_vec2){9, 0}) + coir_label_step(label, 1, 1), 0);
    assert_error(COIR_ERROR_HANDLE, "node");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        text_test(a_label_is_as_large_as_its_text_at_once),
        text_test(a_label_may_be_given_its_own_text),
        text_test(lines_wrap_between_words),
        text_test(punctuation_and_signs_stay_with_their_word),
        text_test(a_word_that_is_too_long_breaks_between_characters),
        text_test(chinese_and_japanese_break_anywhere_but_at_their_punctuation),
        text_test(every_kind_of_line_ending_counts_once),
        text_test(tabs_stop_at_every_second_em),
        text_test(trailing_spaces_count_only_at_the_end_of_a_paragraph),
        text_test(short_lines_are_aligned_under_the_longest),
        text_test(carets_are_in_the_labels_space),
        text_test(a_caret_can_stand_inside_a_ligature),
        text_test(a_step_passes_over_a_whole_grapheme),
        text_test(what_is_refused_changes_nothing),
        text_test(other_nodes_and_stale_ones_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
