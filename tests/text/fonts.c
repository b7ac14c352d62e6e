/* Loading, fallbacks, unloading, and files that are not what they should be. */
#include "rig.h"
#include "support/log.h"

#include "director/director.h"
#include "modules/text/face.h"

#include <stdio.h>
#include <stdlib.h>

static void a_game_with_no_text_opens_no_font(void **state)
{
    fixture *game = *state;
    add_box(game->scene, 8, 8, 8, 8);
    shoot(game->director);
    send_bare(game->director, COIR_EVENT_LOW_MEMORY);
    assert_null(coir_fonts_of(&game->director->graphics));
}

static void a_font_is_known_by_its_content_and_loaded_once(void **state)
{
    fixture *game = *state;
    put_bytes("mislabelled.fnt", coir_default_font, coir_default_font_size);
    coir_font font = coir_font_load(game->director, "mislabelled.fnt");
    assert_true(font.id && font.id == coir_font_load_face(game->director, "mislabelled.fnt", 0).id);
    assert_near(coir_text_measure(game->director, "same", &(coir_text_style){.font = font}).x,
                coir_text_measure(game->director, "same", NULL).x, 0);

    assert_false(coir_font_load_face(game->director, "mislabelled.fnt", 1).id);
    assert_error(COIR_ERROR_ARGUMENT, "no face 1");
    assert_false(coir_font_load(game->director, "absent.ttf").id);
    assert_error(COIR_ERROR_FILE, "absent.ttf");
    put_text("notes.ttf", "These are not the fonts.");
    assert_false(coir_font_load(game->director, "notes.ttf").id);
    assert_error(COIR_ERROR_FORMAT, "notes.ttf");
}

static void a_character_that_no_font_has_is_reported_once_by_name(void **state)
{
    fixture *game = *state;
    collect_warnings();
    coir_node label = coir_label_create(game->scene, "a\xe4\xb8\xad\xe4\xb8\xad", NULL);
    assert_string_equal(
        take_errors(), "no font has the character U+4E2D \"\xe4\xb8\xad\"; coir_font_add_fallback can add one that does\n");

    /* Nor are spaces, joiners, controls and bad bytes. */
    coir_label_set_text(label, "\xe4\xb8\xad \xe3\x80\x80\xe2\x80\x8d\t\x01\xff");
    assert_warned(NULL);
    coir_text_measure(game->director, "\xf0\xa0\x80\x80", NULL);
    assert_warned("U+20000 \"\xf0\xa0\x80\x80\"");
    coir_label_set_text(label, "a\xe3\x82\x99");
    assert_warned("U+3099");
}

static void each_face_of_a_collection_is_a_font(void **state)
{
    fixture *game = *state;
    coir_text_style plain = {.font = chinese_font(game->director)};
    coir_text_style mono = {.font = coir_font_load_face(game->director, CHINESE_FONT, 1)};
    assert_true(coir_text_measure(game->director, "i", &plain).x < coir_text_measure(game->director, "m", &plain).x);
    assert_true(coir_text_measure(game->director, "i", &mono).x == coir_text_measure(game->director, "m", &mono).x);
    assert_false(coir_font_load_face(game->director, CHINESE_FONT, 2).id);
    assert_error(COIR_ERROR_ARGUMENT, "no face 2");
}

/* variable/make.py describes these fonts. */
static void a_variable_font_is_drawn_and_measured_in_its_regular_style(void **state)
{
    fixture *game = *state;
    static const struct {
        const char *path;
        double stem;
    } cases[] = {
        {VARIABLE_FONTS "/named.ttf", 10},                                   /* its Regular is at 500 */
        {VARIABLE_FONTS "/named.otf", 8},  {VARIABLE_FONTS "/black.ttf", 8}, /* it names no style */
        {VARIABLE_FONTS "/heavy.ttf", 2},                                    /* its axis begins above 400 */
        {VARIABLE_FONTS "/old.ttf", 6},                                      /* its axis counts from 1 */
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        coir_text_style style = {.font = coir_font_load(game->director, cases[i].path), .size = 100};
        assert_true(style.font.id);
        coir_node label = add_label(game->scene, 10, 120, "I", style);
        assert_near(coir_node_size(label).x, cases[i].stem + 20, 0.11);
        assert_near(shoot_ink(game->director).light / 50, cases[i].stem, 0.15);
        coir_node_destroy(label);
    }
}

static void labels_that_exist_follow_a_new_fallback(void **state)
{
    fixture *game = *state;
    put_block_font();
    coir_text_style style = {.font = coir_font_load(game->director, "fonts/blocks.fnt"), .size = 100};
    coir_node label = add_label(game->scene, 10, 120, "I", style), unaffected = coir_label_create(game->scene, "", &style);
    coir_node_set_size(unaffected, (coir_vec2){7, 7});
    coir_node_destroy(coir_label_create(game->scene, "I", &style));
    shoot(game->director);

    assert_true(coir_font_add_fallback(style.font, coir_font_load(game->director, VARIABLE_FONTS "/named.ttf")));
    assert_near(coir_node_size(label).x, 30, 0.11);
    assert_near(shoot_ink(game->director).light, 500, 8);
    assert_vec2(coir_node_size(unaffected), 7, 7);
}

static void a_character_comes_from_the_first_font_that_has_it(void **state)
{
    fixture *game = *state;
    put_block_font();
    coir_font chinese = chinese_font(game->director), blocks = coir_font_load(game->director, "fonts/blocks.fnt");
    coir_node label = coir_label_create(game->scene, "Az中א", &(coir_text_style){.font = blocks});
    assert_true(layout_of(label)->glyphs[1].face == coir_font_default(game->director).id);

    assert_true(coir_font_add_fallback(blocks, chinese));
    const coir_font expected[] = {blocks, chinese, chinese, coir_font_default(game->director)};
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_true(layout_of(label)->glyphs[i].face == expected[i].id);
    }
    assert_near(coir_node_size(label).y, 10, 1e-4);
}

static void the_default_fonts_fallbacks_serve_every_label(void **state)
{
    fixture *game = *state;
    put_block_font();
    coir_font chinese = chinese_font(game->director), blocks = coir_font_load(game->director, "fonts/blocks.fnt");
    assert_true(coir_font_add_fallback(coir_font_default(game->director), chinese));
    assert_true(coir_font_add_fallback(chinese, coir_font_default(game->director)));
    assert_true(layout_of(coir_label_create(game->scene, "中", NULL))->glyphs[0].face == chinese.id);
    assert_true(layout_of(coir_label_create(game->scene, "中", &(coir_text_style){.font = blocks}))->glyphs[0].face ==
                chinese.id);
}

static void a_font_has_up_to_eight_fallbacks(void **state)
{
    fixture *game = *state;
    coir_font font = coir_font_default(game->director), others[9];
    for (size_t i = 0; i < COUNT(others); i++) {
        char name[32];
        snprintf(name, sizeof name, "copy %zu", i);
        put_bytes(name, coir_default_font, coir_default_font_size);
        others[i] = coir_font_load(game->director, name);
        assert_int_equal(coir_font_add_fallback(font, others[i]), i < 8);
        assert_true(coir_font_add_fallback(font, others[0]));
    }
    assert_error(COIR_ERROR_LIMIT, "8 fallbacks");
    assert_true(coir_font_unload(others[3]) && coir_font_add_fallback(font, others[8]));
    assert_true(coir_label_create(game->scene, "中", NULL).id);
}

static void a_label_outlives_its_font(void **state)
{
    fixture *game = *state;
    put_block_font();
    coir_text_style style = {.font = coir_font_load(game->director, "fonts/blocks.fnt")};
    coir_node label = add_label(game->scene, 10, 100, "AA", style);
    assert_near(shoot_ink(game->director).light, 96, 0.5);

    assert_true(coir_font_unload(style.font));
    assert_true(coir_font_load(game->director, "fonts/blocks.fnt").id != style.font.id);
    assert_near(shoot_ink(game->director).light, 0, 0);
    assert_vec2(coir_node_size(label), 16, 10);

    assert_true(coir_label_set_style(label, &style) && coir_label_set_text(label, "AA"));
    assert_near(coir_node_size(label).x, coir_text_measure(game->director, "AA", NULL).x, 0);
    assert_true(shoot_ink(game->director).light > 50);

    assert_false(coir_label_create(game->scene, "A", &style).id || coir_font_unload(style.font));
    assert_error(COIR_ERROR_HANDLE, "font");
    assert_false(coir_font_unload(coir_font_default(game->director)));
    assert_error(COIR_ERROR_STATE, "default font");
}

static void a_font_serves_only_its_own_director(void **state)
{
    fixture *game = *state;
    coir_director *other = coir_director_create(&(coir_director_desc){0});
    coir_font foreign = coir_font_default(other);
    assert_false(coir_label_create(game->scene, "a", &(coir_text_style){.font = foreign}).id);
    assert_error(COIR_ERROR_ARGUMENT, "another director");
    assert_false(coir_font_add_fallback(coir_font_default(game->director), foreign));
    assert_error(COIR_ERROR_ARGUMENT, "another director");

    coir_director_destroy(other);
    assert_false(coir_font_add_fallback(foreign, foreign));
    assert_error(COIR_ERROR_HANDLE, "font");
}

/* True if the file was accepted, and then it has been drawn. */
static bool try_font(const fixture *game, const uint8_t *bytes, size_t size)
{
    put_bytes("damaged.ttf", bytes, size);
    coir_font font = coir_font_load(game->director, "damaged.ttf");
    if (!font.id) {
        assert_true(coir_error_code() == COIR_ERROR_FORMAT || coir_error_code() == COIR_ERROR_UNSUPPORTED);
        assert_error(coir_error_code(), "damaged.ttf");
        return false;
    }
    coir_node label =
        add_label(game->scene, 0, 128, "Fine Åé سلام", (coir_text_style){.font = font, .width = 99, .outline_width = 1});
    shoot(game->director);
    assert_true(coir_node_destroy(label) && coir_font_unload(font));
    return true;
}

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static void a_font_that_has_lost_only_its_last_table_is_refused(void **state)
{
    fixture *game = *state;
    char message[64];
    snprintf(message, sizeof message, "cut.ttf: byte %zu: the file is cut short", coir_default_font_size - 8);
    put_bytes("cut.ttf", coir_default_font, coir_default_font_size - 8);
    assert_false(coir_font_load(game->director, "cut.ttf").id);
    assert_error(COIR_ERROR_FORMAT, message);
}

static void a_damaged_font_is_refused_or_drawn_without_harm(void **state)
{
    fixture *game = *state;
    for (size_t size = 0; size < coir_default_font_size / 2; size = 3 * size + 1) {
        assert_false(try_font(game, coir_default_font, size));
    }

    /* Damage goes to the directory, or to the start of one table, where it matters most. */
    uint8_t *bytes = malloc(coir_default_font_size);
    uint64_t dice = 1;
    int accepted = 0;
    for (int i = 0; i < 200; i++) {
        memcpy(bytes, coir_default_font, coir_default_font_size);
        const uint8_t *entry = &coir_default_font[12 + 16 * roll(&dice, coir_default_font[5])];
        uint32_t start = i % 4 ? big_endian(entry + 8) : 0, length = i % 4 ? big_endian(entry + 12) : 332;
        length = length < 12000 ? length : 12000;
        for (uint32_t count = 4 + length / 50; count > 0; count--) {
            bytes[start + roll(&dice, length)] = (uint8_t)roll(&dice, 256);
        }
        accepted += try_font(game, bytes, coir_default_font_size);
    }
    free(bytes);
    assert_in_range(accepted, 50, 199);
}

static void a_damaged_variable_font_is_refused_or_drawn_without_harm(void **state)
{
    fixture *game = *state;
    uint8_t whole[2048], bytes[sizeof whole];
    FILE *stream = fopen(VARIABLE_FONTS "/named.ttf", "rb");
    assert_non_null(stream);
    size_t size = fread(whole, 1, sizeof whole, stream);
    fclose(stream);

    uint64_t dice = 1;
    int accepted = 0;
    for (int i = 0; i < 200; i++) {
        memcpy(bytes, whole, size);
        for (int count = 0; count < 4; count++) {
            bytes[size - 1 - roll(&dice, (uint32_t)size / 2)] = (uint8_t)roll(&dice, 256);
        }
        accepted += try_font(game, bytes, size);
    }
    assert_true(accepted > 100);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        text_test(a_game_with_no_text_opens_no_font),
        text_test(a_font_is_known_by_its_content_and_loaded_once),
        text_test(a_character_that_no_font_has_is_reported_once_by_name),
        text_test(each_face_of_a_collection_is_a_font),
        text_test(a_variable_font_is_drawn_and_measured_in_its_regular_style),
        text_test(labels_that_exist_follow_a_new_fallback),
        text_test(a_character_comes_from_the_first_font_that_has_it),
        text_test(the_default_fonts_fallbacks_serve_every_label),
        text_test(a_font_has_up_to_eight_fallbacks),
        text_test(a_label_outlives_its_font),
        text_test(a_font_serves_only_its_own_director),
        text_test(a_font_that_has_lost_only_its_last_table_is_refused),
        text_test(a_damaged_font_is_refused_or_drawn_without_harm),
        text_test(a_damaged_variable_font_is_refused_or_drawn_without_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
