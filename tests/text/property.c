/* Rules that hold for any bytes at any width. */
#include "rig.h"

#include <math.h>

enum {
    TEXTS = 3000,
    MAX_PIECES = 40,
};

static void write_random_text(uint64_t *dice, char *text)
{
    static const char *const pieces[] = {
        " ",
        " ",
        "  ",
        "\t",
        "\n",
        "\r\n",
        "AV",
        "ABC",
        "ffi",
        "word",
        "-",
        ".",
        "(",
        ")",
        "3.14",
        "سلام",
        "لا",
        "ب",
        "שלום",
        "中文",
        "。",
        "「",
        "\xCC\x81",
        "\xD9\x8E",
        "\xE2\x80\x8D",
        "\xE2\x80\x8B",
        "\xE2\x80\x8F",
        "\xC2\xAD",
        "🇳🇿",
        "\xE3\x80\x80",
    };
    size_t length = 0;
    for (uint32_t count = roll(dice, MAX_PIECES); count > 0; count--) {
        uint32_t kind = roll(dice, 10);
        if (kind == 0) {
            text[length++] = (char)(1 + roll(dice, 255));
        } else if (kind == 1) {
            /* Any three-byte sequence, half of them from the block that has the controls of direction. */
            uint32_t code = roll(dice, 2) ? 0x2000 + roll(dice, 0x70) : roll(dice, 0x10000);
            text[length++] = (char)(0xE0 | code >> 12);
            text[length++] = (char)(0x80 | (code >> 6 & 0x3F));
            text[length++] = (char)(0x80 | (code & 0x3F));
        } else {
            const char *piece = pieces[roll(dice, COUNT(pieces))];
            memcpy(text + length, piece, strlen(piece) + 1);
            length += strlen(piece);
        }
    }
    text[length] = '\0';
}

static bool is_blank(const char *grapheme)
{
    bool wide_space =
        strncmp(grapheme, "\xE3\x80\x80", 3) == 0 ||
        (strncmp(grapheme, "\xE2\x80", 2) == 0 && ((uint8_t)grapheme[2] <= 0x8A || (uint8_t)grapheme[2] / 2 == 0xA8 / 2));
    return wide_space || strchr(" \t\n\v\f\r", grapheme[0]) || strncmp(grapheme, "\xC2\x85", 2) == 0;
}

static void check_widths(coir_node label, float width)
{
    const coir_text_layout *layout = layout_of(label);
    float widest = 0;
    for (uint32_t i = 0; i < layout->line_count; i++) {
        widest = fmaxf(widest, layout->lines[i].width);
        uint32_t end = coir_text_layout_first_stop(layout, i + 1);
        for (uint32_t stop = layout->lines[i].first_stop + 1; layout->lines[i].width > width && stop < end; stop++) {
            assert_true(is_blank(coir_label_text(label) + layout->stops[stop].offset));
        }
    }
    assert_near(coir_node_size(label).x, widest, 0);
}

/* Two offsets may share a place, as at a change of direction, so it is the places that must agree. */
static void check_carets(coir_node label)
{
    int length = (int)strlen(coir_label_text(label));
    float last_y = INFINITY;
    for (int offset = 0, next = 0; offset <= length; offset = next + (offset == length)) {
        coir_rect caret = coir_label_caret(label, offset);
        coir_rect found =
            coir_label_caret(label, coir_label_offset_at(label, (coir_vec2){caret.x, caret.y + caret.height / 2}));
        assert_near(found.x, caret.x, 1e-2);
        assert_near(found.y, caret.y, 0);
        assert_true(caret.y <= last_y);
        last_y = caret.y;

        next = coir_label_step(label, offset, 1);
        assert_true(offset == length || (next > offset && coir_label_step(label, next, -1) == offset));
    }
    assert_near(last_y, -coir_node_size(label).y / 2, 1e-2);
}

static void any_text_fits_its_width_and_its_carets_agree(void **state)
{
    fixture *game = *state;
    put_block_font();
    coir_font fonts[] = {{0}, coir_font_load(game->director, "fonts/blocks.fnt")};
    coir_node label = coir_label_create(game->scene, "", NULL);
    coir_node_set_position(label, (coir_vec2){128, 64});

    uint64_t dice = 1;
    for (int i = 0; i < TEXTS; i++) {
        char text[MAX_PIECES * 8 + 1];
        write_random_text(&dice, text);
        coir_text_style style = {.font = fonts[roll(&dice, 2)],
                                 .size = roll_between(&dice, 6, 40),
                                 .width = roll_between(&dice, 0.1F, roll(&dice, 2) ? 60 : 400),
                                 .align = (coir_align)roll(&dice, 4),
                                 .line_spacing = roll_between(&dice, 0.5F, 2),
                                 .outline_width = (float)roll(&dice, 3)};
        assert_true(coir_label_set_style(label, &style) && coir_label_set_text(label, text));
        check_widths(label, style.width);
        check_carets(label);

        /* Text that is given just the width that it measured is not wrapped. */
        style.width = 0;
        coir_vec2 size = coir_text_measure(game->director, text, &style);
        style.width = size.x;
        assert_near(coir_text_measure(game->director, text, &style).y, size.y, 0);

        if (i % 20 == 0) {
            coir_node_set_rotation(label, roll(&dice, 2) ? 0 : roll_between(&dice, 0, 360));
            shoot(game->director);
        }
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {text_test(any_text_fits_its_width_and_its_carets_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
