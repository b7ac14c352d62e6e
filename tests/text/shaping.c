/* Glyphs and their order: against hb-shape, and in text that runs both ways. */
#define _POSIX_C_SOURCE 200809L

#include "rig.h"

#include "scene/stage.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#define popen _popen
#define pclose _pclose
#endif

/* Both fonts have 2,048 units to the em, so at this size a point is a unit. */
enum {
    UNITS = 2048
};

/* hb-shape prints [glyph@x,y|...], and leaves out a place of 0,0. No text here has a quotation mark. */
static void assert_shaped_alike(coir_node scene, coir_font font, const char *path, const char *text)
{
    if (strstr(HB_SHAPE, "NOTFOUND")) {
        print_message("hb-shape is not installed, so shaping is not compared with it.\n");
        skip();
    }
    coir_node label = add_label(scene, 0, 0, text, (coir_text_style){.font = font, .size = UNITS});
    const coir_text_layout *layout = layout_of(label);
    float baseline = layout_of(add_label(scene, 0, 0, "x", coir_label_style(label)))->glyphs[0].pen.y;

    char ours[4096] = "", theirs[4096] = "", command[2048];
    for (uint32_t i = 0; i < layout->glyph_count; i++) {
        const coir_text_glyph *glyph = &layout->glyphs[i];
        char place[64] = "";
        if (glyph->pen.x != 0 || glyph->pen.y != baseline) {
            snprintf(place, sizeof place, "@%g,%g", (double)glyph->pen.x, (double)(baseline - glyph->pen.y));
        }
        size_t length = strlen(ours);
        snprintf(ours + length, sizeof ours - length, "%c%u%s%s", i == 0 ? '[' : '|', (unsigned)glyph->glyph, place,
                 i + 1 == layout->glyph_count ? "]\n" : "");
    }

    /* A file, because hb-shape reads its arguments in the locale's encoding. */
    FILE *file = fopen("shaping.txt", "wb");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
    snprintf(command, sizeof command, "%s --no-glyph-names --ned --language=und --text-file=shaping.txt \"%s\"", HB_SHAPE,
             path);
    FILE *output = popen(command, "r"); /* NOLINT(cert-env33-c) */
    assert_non_null(output);
    assert_non_null(fgets(theirs, sizeof theirs, output));
    assert_int_equal(pclose(output), 0);
    remove("shaping.txt");
    assert_string_equal(ours, theirs);
}

static void shaping_agrees_with_hb_shape(void **state)
{
    static const char *const texts[] = {
        "AVATAR To. Wave, 1234567890",
        "An efficient office fluffs the waffle",
        "Tiếng Việt, e\xCC\x81 and q\xCC\xA3\xCC\x87",
        "Ταξίδι στην Ιθάκη",
        "Съешь ещё этих булок",
        "السلام عليكم ورحمة الله",
        "بِسْمِ اللَّهِ (لا)",
        "می\xE2\x80\x8Cخواهم",
        "שָׁלוֹם [עולם]!",
        "12:30",
    };
    fixture *game = *state;
    for (size_t i = 0; i < COUNT(texts); i++) {
        assert_shaped_alike(game->scene, (coir_font){0}, DEFAULT_FONT, texts[i]);
    }
}

static void chinese_agrees_with_hb_shape(void **state)
{
    fixture *game = *state;
    coir_font font = chinese_font(game->director);
    assert_shaped_alike(game->scene, font, CHINESE_FONT, "你好，世界。");
    assert_shaped_alike(game->scene, font, CHINESE_FONT, "日本語のテキスト");
}

/* This font has é, が and 한, but no combining acute and no Korean letters to spell with. */
static void a_letter_stays_in_its_font_however_it_is_spelled(void **state)
{
    fixture *game = *state;
    coir_font font = chinese_font(game->director);
    assert_shaped_alike(game->scene, font, CHINESE_FONT, "cafe\xCC\x81");
    assert_shaped_alike(game->scene, font, CHINESE_FONT, "か\xE3\x82\x99");
    assert_shaped_alike(game->scene, font, CHINESE_FONT, "\xE1\x84\x92\xE1\x85\xA1\xE1\x86\xAB");

    /* The Greek question mark, which it lacks, is another spelling of the semicolon. */
    assert_shaped_alike(game->scene, font, CHINESE_FONT, "α\xCD\xBE");
}

static void pairs_are_kerned_and_ligatures_form(void **state)
{
    fixture *game = *state;
    float apart = coir_text_measure(game->director, "A", NULL).x + coir_text_measure(game->director, "V", NULL).x;
    assert_true(coir_text_measure(game->director, "AV", NULL).x < apart - 1);
    assert_int_equal(layout_of(coir_label_create(game->scene, "ffi", NULL))->glyph_count, 1);
}

/* The label's glyphs are those of each part, laid out alone, from left to right. */
static void assert_order(coir_node label, uint32_t line, const char *const *parts, size_t count)
{
    const coir_text_layout *layout = layout_of(label);
    uint32_t first = layout->lines[line].first_glyph, total = coir_text_layout_first_glyph(layout, line + 1) - first;
    const coir_text_glyph *sorted[64];
    assert_in_range(total, 1, COUNT(sorted));
    for (uint32_t i = 0; i < total; i++) {
        uint32_t place = i;
        for (; place > 0 && sorted[place - 1]->pen.x > layout->glyphs[first + i].pen.x; place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = &layout->glyphs[first + i];
    }

    uint32_t next = 0;
    for (size_t i = 0; i < count; i++) {
        const coir_text_layout *part = layout_of(coir_label_create(label, parts[i], NULL));
        for (uint32_t j = 0; j < part->glyph_count; j++, next++) {
            assert_true(next < total);
            assert_int_equal(sorted[next]->glyph, part->glyphs[j].glyph);
        }
    }
    assert_int_equal(next, total);
}

#define assert_reads(label, line, ...)                                                                                     \
    assert_order(label, line, (const char *[]){__VA_ARGS__}, COUNT(((const char *[]){__VA_ARGS__})))

#define ONE "אבג"
#define TWO "דהו"
#define SHIP "سفينة"

static void right_to_left_words_turn_round_inside_latin(void **state)
{
    fixture *game = *state;
    assert_reads(coir_label_create(game->scene, "ab " ONE " " TWO " cd", NULL), 0, "ab ", TWO, " ", ONE, " cd");
    assert_reads(coir_label_create(game->scene, "ab " SHIP " 12", NULL), 0, "ab ", "12", " ", SHIP);
}

static void latin_and_numbers_keep_their_order_inside_right_to_left(void **state)
{
    fixture *game = *state;
    assert_reads(coir_label_create(game->scene, ONE " ab cd " TWO "!", NULL), 0, "!", TWO, " ab cd ", ONE);
    assert_reads(coir_label_create(game->scene, SHIP " 3.14 " ONE, NULL), 0, ONE, " 3.14 ", SHIP);
    assert_reads(coir_label_create(game->scene, ONE " (" TWO ")", NULL), 0, "(", TWO, ") ", ONE);
}

static void lines_are_broken_before_they_are_ordered(void **state)
{
    fixture *game = *state;
    float width = coir_text_measure(game->director, "abc " ONE, NULL).x + 1;
    coir_node label = coir_label_create(game->scene, "abc " ONE " " TWO " de", &(coir_text_style){.width = width});
    assert_reads(label, 0, "abc ", ONE, " ");
    assert_reads(label, 1, TWO, " de");

    /* The second line begins in Latin, and still runs its paragraph's way. */
    coir_label_set_text(label, ONE " abc de " TWO);
    assert_reads(label, 0, " abc ", ONE);
    assert_reads(label, 1, TWO, " de");
}

static void each_paragraph_has_its_own_direction_and_side(void **state)
{
    fixture *game = *state;
    coir_node label = add_label(game->scene, 0, 0, "a long first line\n" ONE "\nb", (coir_text_style){0});
    assert_near(coir_label_caret(label, 18).x, coir_node_size(label).x, 1e-3);
    assert_true(coir_label_caret(label, 20).x < coir_label_caret(label, 18).x);
    assert_near(coir_label_caret(label, 25).x, 0, 0);

    coir_label_set_style(label, &(coir_text_style){.align = COIR_ALIGN_LEFT});
    assert_near(coir_label_caret(label, 24).x, 0, 1e-3);
}

static void bad_bytes_and_missing_characters_are_replacement_marks(void **state)
{
    fixture *game = *state;
    static const char *const texts[] = {"\xFF", "\xC3", "\x80", "\xF4\x8F\xBF\xBD", "中", "中\xE2\x83\xB0", "\xDB\x9D"};
    coir_node mark = coir_label_create(game->scene, "\xEF\xBF\xBD", NULL);
    assert_true(layout_of(mark)->glyphs[0].glyph != 0);
    for (size_t i = 0; i < COUNT(texts); i++) {
        coir_node label = coir_label_create(game->scene, texts[i], NULL);
        assert_int_equal(layout_of(label)->glyphs[0].glyph, layout_of(mark)->glyphs[0].glyph);
        assert_near(coir_node_size(label).x, coir_node_size(mark).x, 0);
        assert_string_equal(coir_label_text(label), texts[i]);
    }

    /* A sequence that is cut short takes nothing after it along. */
    assert_reads(coir_label_create(game->scene, "a\xE4z", NULL), 0, "a", "\xEF\xBF\xBD", "z");
}

static coir_node add_repeated(const fixture *game, const char *first, const char *piece, size_t times)
{
    static char text[COIR_TEXT_MAX_BYTES];
    size_t length = (size_t)snprintf(text, sizeof text, "%s", first);
    for (size_t i = 0; i < times; i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "%s", piece);
    }
    return add_label(game->scene, 0, 0, text, (coir_text_style){0});
}

static void a_letter_shows_up_to_31_marks(void **state)
{
    fixture *game = *state;
    coir_node label = add_repeated(game, "q", "\xCC\x81", 10000);
    assert_int_equal(layout_of(label)->glyph_count, 1 + 31);
    assert_int_equal(coir_label_step(label, 0, 1), 1 + 2 * 10000);

    /* A zero-width space is no new letter to stand on. */
    assert_int_equal(layout_of(add_repeated(game, "q", "\xE2\x80\x8B\xCC\x81", 1000))->glyph_count, 1 + 1000 + 31);
    assert_int_equal(layout_of(add_repeated(game, "", "q\xCC\x81", 1000))->glyph_count, 2000);
}

/* A closing bracket that is paired goes the way of the Latin around its partner. A plain neutral at
 * the end goes the paragraph's way, to the far left. */
static void a_paragraph_pairs_any_number_of_brackets(void **state)
{
    assert_true(coir_label_caret(add_repeated(*state, "א", "a(b)", 2000), 2 + 4 * 2000).x > 0);
}

/* In UTF-8: a right-to-left override and its end, and a right-to-left isolate and its end. */
#define RLO "\xE2\x80\xAE"
#define PDF "\xE2\x80\xAC"
#define RLI "\xE2\x81\xA7"
#define PDI "\xE2\x81\xA9"

/* NOLINTBEGIN(misc-misleading-bidirectional) */
static void overrides_and_isolates_set_the_order(void **state)
{
    fixture *game = *state;
    coir_node label = add_label(game->scene, 0, 0, "x" RLO "yz" PDF, (coir_text_style){0});
    assert_true(coir_label_caret(label, 5).x < coir_label_caret(label, 4).x);

    /* Without the isolate, the number would go left of the name, and so would the paragraph's start. */
    coir_label_set_text(label, RLI ONE PDI " 12");
    assert_near(coir_label_caret(label, 13).x, coir_text_measure(game->director, ONE " ", NULL).x, 1e-3);
}

static void white_space_that_ends_a_line_or_meets_a_tab_goes_the_paragraphs_way(void **state)
{
    fixture *game = *state;
    float word = coir_text_measure(game->director, "x" ONE, NULL).x;
    coir_node label = add_label(game->scene, 0, 0, "x" ONE "\t" TWO, (coir_text_style){0});
    assert_true(coir_label_caret(label, 8).x > word);

    /* U+205F is a space that does not hang. */
    coir_label_set_text(label, "x" ONE "\xE2\x81\x9F" TWO);
    coir_label_set_style(label, &(coir_text_style){.width = word + 12});
    assert_int_equal(layout_of(label)->line_count, 2);
    assert_near(coir_label_caret(label, 7).x, word, 1e-3);
}
/* NOLINTEND(misc-misleading-bidirectional) */

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        text_test(shaping_agrees_with_hb_shape),
        text_test(chinese_agrees_with_hb_shape),
        text_test(a_letter_stays_in_its_font_however_it_is_spelled),
        text_test(pairs_are_kerned_and_ligatures_form),
        text_test(right_to_left_words_turn_round_inside_latin),
        text_test(latin_and_numbers_keep_their_order_inside_right_to_left),
        text_test(lines_are_broken_before_they_are_ordered),
        text_test(each_paragraph_has_its_own_direction_and_side),
        text_test(bad_bytes_and_missing_characters_are_replacement_marks),
        text_test(a_letter_shows_up_to_31_marks),
        text_test(a_paragraph_pairs_any_number_of_brackets),
        text_test(overrides_and_isolates_set_the_order),
        text_test(white_space_that_ends_a_line_or_meets_a_tab_goes_the_paragraphs_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
