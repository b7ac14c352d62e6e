#include "support/support.h"

#include "bmfont_samples.h"

#include "modules/text/bmfont.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEAD "common lineHeight=10\npage id=0 file=\"a.png\"\n"
#define BOX " x=1 y=2 width=3 height=4 xadvance=5"
#define XML_HEAD "<font>\n<common lineHeight='10'/><page id='0' file='a.png'/>\n"
#define XML_BOX " x='1' y='2' width='3' height='4' xadvance='5'"

static const struct {
    const void *bytes;
    size_t size;
} samples[] = {
    [COIR_BMFONT_TEXT] = {sample_text, sizeof sample_text - 1},
    [COIR_BMFONT_XML] = {sample_xml, sizeof sample_xml - 1},
    [COIR_BMFONT_BINARY] = {sample_binary, sizeof sample_binary},
};

static coir_bmfont font;

/* From a block of the exact size, so that the sanitizer sees a read past its end. */
static bool parse_bytes(const void *bytes, size_t size)
{
    coir_bmfont_free(&font);
    uint8_t *copy = memcpy(malloc(size > 0 ? size : 1), bytes, size);
    bool recognised = coir_bmfont_recognise(copy, size);
    bool parsed = coir_bmfont_parse(&font, "a.fnt", copy, size);
    free(copy);
    assert_true(recognised || !parsed);
    return parsed;
}

static bool parse(const char *text)
{
    return parse_bytes(text, strlen(text));
}

static int check_leaks(void **state)
{
    (void)state;
    coir_bmfont_free(&font);
    return allocations_live() != 0;
}

static void assert_glyph(uint32_t code, const float expected[7], int page, int channels)
{
    const coir_bmfont_glyph *glyph = coir_bmfont_find(&font, code);
    assert_non_null(glyph);
    float found[] = {glyph->x, glyph->y, glyph->width, glyph->height, glyph->x_offset, glyph->y_offset, glyph->advance};
    for (size_t i = 0; i < COUNT(found); i++) {
        assert_near(found[i], expected[i], 0);
    }
    assert_int_equal(glyph->page, page);
    assert_int_equal(glyph->channels, channels);
}

static void assert_sample(void)
{
    assert_string_equal(font.face, "Café Sans");
    assert_true(font.size == 20 && font.line_height == 24 && font.base == 19);
    assert_true(font.padding.top == 1 && font.padding.right == 2 && font.padding.bottom == 3 && font.padding.left == 4);
    assert_true(font.page_width == 256 && font.page_height == 128 && font.packed);
    assert_true(font.alpha == COIR_BMFONT_OUTLINE && font.red == COIR_BMFONT_GLYPH_AND_OUTLINE);
    assert_true(font.green == COIR_BMFONT_ZERO && font.blue == COIR_BMFONT_ONE);
    assert_int_equal(font.page_count, 2);
    assert_string_equal(font.pages[0], "art/café 0.png");
    assert_string_equal(font.pages[1], "art/café 1.png");

    assert_true(font.glyph_count == 2 && font.glyph_records == 3);
    assert_glyph('A', (float[]){1, 2, 13, 14, -1, 5, 12}, 0, COIR_BMFONT_ALL_CHANNELS);
    assert_glyph(0x1f600, (float[]){30, 40, 21, 22, 0, 1, 23}, 1, COIR_BMFONT_RED);
    assert_null(coir_bmfont_find(&font, 'B'));
    assert_null(coir_bmfont_find(&font, UINT32_MAX));
    assert_true(font.invalid && font.invalid->x == 60 && font.invalid->advance == 7);

    assert_true(font.kerning_count == 2 && font.kerning_records == 2);
    assert_near(coir_bmfont_kerning(&font, 'A', 0x1f600), -2, 0);
    assert_near(coir_bmfont_kerning(&font, 0x1f600, 'A'), 3, 0);
    assert_near(coir_bmfont_kerning(&font, 'A', 'A'), 0, 0);
}

static void every_form_gives_the_same_font(void **state)
{
    (void)state;
    for (size_t form = 0; form < COUNT(samples); form++) {
        assert_true(parse_bytes(samples[form].bytes, samples[form].size));
        assert_int_equal(font.form, form);
        assert_sample();
    }
}

static void the_way_a_file_was_saved_changes_nothing(void **state)
{
    (void)state;
    static const char *const starts[] = {"", "\xef\xbb\xbf", "\r\n\n  "};
    static const char *const breaks[] = {"\n", "\r\n", "\r", "\r\r\n", " \t\n\n\t"};
    for (size_t way = 0; way < 2 * COUNT(starts) * COUNT(breaks); way++) {
        char text[2048] = {0};
        int size = snprintf(text, sizeof text, "%s", starts[way / 2 % COUNT(starts)]);
        for (const char *at = samples[way % 2].bytes; *at != '\0'; at++) {
            const char *piece = *at == '\n' ? breaks[way / 2 / COUNT(starts)] : (char[]){*at, '\0'};
            size += snprintf(text + size, 8, "%s", piece);
        }
        for (size_t zeros = 0; zeros < 10; zeros += 9) {
            assert_true(parse_bytes(text, (size_t)size + zeros));
            assert_sample();
        }
    }

    uint8_t padded[sizeof sample_binary + 9] = {0};
    assert_true(parse_bytes(memcpy(padded, sample_binary, sizeof sample_binary), sizeof padded));
    assert_sample();
}

static void a_value_may_hold_any_character(void **state)
{
    (void)state;
    static const char *const letters[] = {"\"", "\\", "\\\"", " ", "=", "#", "<", "&", "\t", "\xe9", "space", ""};
    for (size_t i = 0; i < COUNT(letters); i++) {
        char text[512];
        snprintf(text, sizeof text, HEAD "char id=65 char=\"%s\"" BOX " letter=\"%s\"\n", letters[i], letters[i]);
        assert_true(parse(text));
        assert_glyph('A', (float[]){1, 2, 3, 4, 0, 0, 5}, 0, 15);

        snprintf(text, sizeof text, XML_HEAD "<char id='65' char=\"%s\"" XML_BOX " letter=\"%s\"/></font>", letters[i],
                 letters[i]);
        assert_true(strcmp(letters[i], "\\\"") == 0 || parse(text));
        assert_glyph('A', (float[]){1, 2, 3, 4, 0, 0, 5}, 0, 15);
    }

    assert_true(parse(HEAD "char id=10" BOX " letter=\"\n\"\nchar id=13" BOX " letter=\"\r\"\nchar id=65" BOX));
    assert_int_equal(font.glyph_count, 3);
}

static void names_keep_their_spaces_quotes_and_signs(void **state)
{
    (void)state;
    assert_true(parse("info face=\"The \"Big\" one, x=1\" size=8\n" HEAD "page file=my font.png id=1\nchar id=65" BOX));
    assert_string_equal(font.face, "The \"Big\" one, x=1");
    assert_string_equal(font.pages[1], "my font.png");

    assert_true(parse(XML_HEAD "<info face='R&D &amp; B & W'/><char id='65'" XML_BOX "/></font>"));
    assert_string_equal(font.face, "R&D & B & W");
}

static void text_may_be_laid_out_freely(void **state)
{
    (void)state;
    assert_true(parse("# Edited by hand\ninfo face=Plain charset= padding=1, 2, 3, 4 size = \"12\"\n" HEAD
                      "metrics ascent=3\n"
                      "\tchar\txadvance=5\theight=4\twidth=3\ty= 2\tx =1\tid=65\tindex=9 // A\n"));
    assert_string_equal(font.face, "Plain");
    assert_true(font.size == 12 && font.padding.left == 4 && font.base == 10 && !font.invalid);
    assert_glyph('A', (float[]){1, 2, 3, 4, 0, 0, 5}, 0, 15);
}

static void lengths_may_have_fractions_and_exponents(void **state)
{
    (void)state;
    assert_true(parse(HEAD "char id=65.0 x=1.5 y=+2 width=3e1 height=4. xoffset=-.25 yoffset=-0 xadvance=525E-2"));
    assert_glyph('A', (float[]){1.5f, 2, 30, 4, -0.25f, 0, 5.25f}, 0, 15);
}

static void a_glyph_over_its_pages_edge_is_cropped(void **state)
{
    (void)state;
    assert_true(parse(HEAD "char id=65 x=-1 y=-2 width=8 height=9 xadvance=5\n"
                           "char id=32 x=0 y=0 width=-1 height=0 xadvance=5 page=7"));
    assert_glyph('A', (float[]){0, 0, 7, 7, 1, 2, 5}, 0, 15);
    assert_glyph(' ', (float[]){0, 0, 0, 0, 0, 0, 5}, 0, 15);
}

static void declared_counts_decide_nothing(void **state)
{
    (void)state;
    static const char *const counts[] = {"0", "-1", "1", "4000000000", "1e300", "many", ""};
    for (size_t i = 0; i < COUNT(counts); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "common lineHeight=9 pages=%s\npage file=a\nchars count=%s\nchar id=1" BOX "\nchar id=2" BOX
                 "\nkernings count=%s\nkerning first=1 second=2 amount=1\nkerning first=2 second=1 amount=1",
                 counts[i], counts[i], counts[i]);
        assert_true(parse(text));
        assert_true(font.page_count == 1 && font.glyph_count == 2 && font.kerning_count == 2);
    }
}

static void gaps_between_page_ids_are_closed(void **state)
{
    (void)state;
    assert_true(parse("common lineHeight=9\nchar id=65" BOX " page=255\npage id=255 file=b\npage id=1 file=a"));
    assert_int_equal(font.page_count, 2);
    assert_string_equal(font.pages[coir_bmfont_find(&font, 'A')->page], "b");
}

static void of_repeated_records_the_last_counts(void **state)
{
    (void)state;
    enum {
        CODES = 40,
        RECORDS = 1000,
    };
    static char text[RECORDS * 128];
    int advances[CODES] = {0}, amounts[CODES][CODES] = {{0}};
    uint64_t dice = 1;
    int size = snprintf(text, sizeof text, HEAD);
    for (int i = 1; i <= RECORDS; i++) {
        uint32_t first = roll(&dice, CODES / 2) * 2, second = roll(&dice, CODES);
        advances[first] = amounts[first][second] = i;
        size += snprintf(text + size, 128,
                         "char id=%u x=0 y=0 width=1 height=1 xadvance=%d\nkerning first=%u second=%u amount=%d\n",
                         (unsigned)first, i, (unsigned)first, (unsigned)second, i);
    }

    assert_true(parse(text));
    assert_true(font.glyph_records == RECORDS && font.kerning_records == RECORDS && font.glyph_count == CODES / 2);
    for (uint32_t first = 0; first < CODES; first++) {
        const coir_bmfont_glyph *glyph = coir_bmfont_find(&font, first);
        assert_near(glyph ? glyph->advance : 0, advances[first], 0);
        for (uint32_t second = 0; second < CODES; second++) {
            assert_near(coir_bmfont_kerning(&font, first, second), amounts[first][second], 0);
        }
    }
}

static void a_refusal_gives_the_file_the_line_and_the_cause(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        coir_error code;
        const char *message;
    } cases[] = {
        {"", COIR_ERROR_FORMAT, "a.fnt: the file is empty"},
        {"BMFont is a tool", COIR_ERROR_FORMAT, "a.fnt: the file does not begin as a BMFont"},
        {"info about fonts", COIR_ERROR_FORMAT, "does not begin as a BMFont"},
        {"<font-family/>", COIR_ERROR_FORMAT, "does not begin as a BMFont"},
        {"info size=8\n", COIR_ERROR_FORMAT, "a.fnt: line 1: the file ends with no \"common\" record"},
        {"common base=8", COIR_ERROR_FORMAT, "line 1: the \"common\" record has no lineHeight"},
        {"common lineHeight=0", COIR_ERROR_FORMAT, "line 1: lineHeight is less than one pixel"},
        {"info face=\"Cut sh", COIR_ERROR_FORMAT, "line 1: the line ends inside a quoted value"},
        {"info padding=1,x", COIR_ERROR_FORMAT, "line 1: padding is \"1,x\""},
        {HEAD, COIR_ERROR_FORMAT, "line 2: the file ends with no glyphs"},
        {HEAD "cha", COIR_ERROR_FORMAT, "line 3: the line is cut short, or is not a BMFont record"},
        {HEAD "char i", COIR_ERROR_FORMAT, "line 3: the line is cut short, or is not key=value pairs"},
        {HEAD "\r\n\rchar id=1 x=1", COIR_ERROR_FORMAT, "line 5: the \"char\" record has no y"},
        {HEAD "char id=A" BOX, COIR_ERROR_FORMAT, "line 3: id is \"A\", which is not a number"},
        {HEAD "char id=1.5" BOX, COIR_ERROR_FORMAT, "id is \"1.5\", which is not a whole number"},
        {HEAD "char id=4294967296" BOX, COIR_ERROR_FORMAT, "not a whole number of 32 bits"},
        {HEAD "char id=1 xoffset=1,5" BOX, COIR_ERROR_FORMAT, "xoffset is \"1,5\", which is not a number"},
        {HEAD "char id=1 xoffset=nan" BOX, COIR_ERROR_FORMAT, "which is not a number"},
        {HEAD "char id=1 xoffset=-65536" BOX, COIR_ERROR_LIMIT, "line 3: xoffset is \"-65536\", past the limit"},
        {HEAD "char id=1 page=1" BOX "\n\n", COIR_ERROR_FORMAT, "line 3: the glyph is on page 1, which the font does not"},
        {HEAD "page id=256 file=b", COIR_ERROR_LIMIT, "line 3: id is \"256\", and pages go from 0 to 255"},
        {HEAD "page id=0 file=b", COIR_ERROR_FORMAT, "line 3: page 0 is given twice"},
        {HEAD "page id=1 file=\"\"", COIR_ERROR_FORMAT, "line 3: page 1 names no file"},
        {XML_HEAD "<char id='1'/></font>", COIR_ERROR_FORMAT, "a.fnt: line 3: the \"char\" record has no x"},
        {XML_HEAD "<char id='1'" XML_BOX "/>", COIR_ERROR_FORMAT, "a.fnt: line 3: the file is cut short"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_false(parse(cases[i].text));
        assert_error(cases[i].code, cases[i].message);
        assert_null(font.face);
    }
}

static void a_binary_refusal_gives_the_byte(void **state)
{
    (void)state;
    static const struct {
        size_t place;
        uint8_t value;
        coir_error code;
        const char *message;
    } cases[] = {
        {3, 2, COIR_ERROR_UNSUPPORTED, "a.fnt: byte 3: binary BMFont version 2 is not supported"},
        {INFO_AT + 1, 13, COIR_ERROR_FORMAT, "byte 4: the info block has 13 bytes"},
        {COMMON_AT + 1, 10, COIR_ERROR_FORMAT, "byte 34: the common block has 10 bytes"},
        {PAGES_AT, 9, COIR_ERROR_FORMAT, "byte 54: the block has type 9"},
        {CHARS_AT + 1, 59, COIR_ERROR_FORMAT, "byte 91: the chars block has 59 bytes, and must have a multiple of 20"},
        {CHARS_AT + 43, 2, COIR_ERROR_FORMAT, "byte 116: the glyph is on page 2"},
        {KERNINGS_AT + 4, 0xff, COIR_ERROR_FORMAT, "byte 156: the file is cut short: a block of 4278190100 bytes"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        uint8_t bytes[sizeof sample_binary];
        memcpy(bytes, sample_binary, sizeof bytes);
        bytes[cases[i].place] = cases[i].value;
        assert_false(parse_bytes(bytes, sizeof bytes));
        assert_error(cases[i].code, cases[i].message);
    }
}

static void a_cut_is_refused_wherever_the_form_can_show_it(void **state)
{
    (void)state;
    for (size_t form = COIR_BMFONT_XML; form <= COIR_BMFONT_BINARY; form++) {
        for (size_t size = 0; size < samples[form].size; size++) {
            /* Kerning is optional, so the binary form may end before it. */
            assert_int_equal(parse_bytes(samples[form].bytes, size), form == COIR_BMFONT_BINARY && size == KERNINGS_AT);
        }
    }
}

/* The binary sample's first two blocks, and then a block of `count` records of `size` bytes, each all `fill` but for a last zero. */
static bool parse_with_block(uint8_t type, size_t count, size_t size, uint8_t fill)
{
    uint8_t header[] = {type, U32(count * size)};
    size_t start = PAGES_AT + sizeof header;
    uint8_t *bytes = malloc(start + count * size);
    memcpy(bytes, sample_binary, PAGES_AT);
    memcpy(bytes + PAGES_AT, header, sizeof header);
    for (size_t i = 0; i < count * size; i++) {
        bytes[start + i] = (i + 1) % size == 0 ? 0 : fill;
    }
    bool parsed = parse_bytes(bytes, start + count * size);
    free(bytes);
    return parsed;
}

static void limits_are_named(void **state)
{
    (void)state;
    assert_false(parse_with_block(3, COIR_BMFONT_MAX_PAGES + 1, 2, 'a'));
    assert_error(COIR_ERROR_LIMIT, "over 256 pages");
    assert_false(parse_with_block(3, 1, COIR_BMFONT_MAX_NAME + 2, 'a'));
    assert_error(COIR_ERROR_LIMIT, "over 4096 bytes in a name");
    assert_false(parse_with_block(4, COIR_BMFONT_MAX_GLYPHS + 1, 20, 0));
    assert_error(COIR_ERROR_LIMIT, "over 1048576 glyphs");
    assert_false(parse_with_block(5, COIR_BMFONT_MAX_KERNINGS + 1, 10, 0));
    assert_error(COIR_ERROR_LIMIT, "over 4194304 kerning pairs");
    assert_false(coir_bmfont_parse(&font, "a.fnt", sample_binary, (size_t)COIR_BMFONT_MAX_FILE_SIZE + 1));
    assert_error(COIR_ERROR_LIMIT, "over 256 MiB");
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    for (size_t form = 0; form < COUNT(samples); form++) {
        bool refused = true;
        for (long granted = 0; refused; granted++) {
            allocation_fail_after(granted);
            bool parsed = parse_bytes(samples[form].bytes, samples[form].size);
            refused = allocation_failed();
            allocation_fail_after(-1);
            if (parsed) {
                assert_sample();
            } else {
                assert_error(COIR_ERROR_MEMORY, "a.fnt: ");
                assert_int_equal(allocations_live(), 0);
            }
        }
        assert_non_null(font.face);
    }
}

static void assert_promises_hold(void)
{
    assert_true(font.face && font.size > 0 && font.line_height > 0 && font.page_count > 0);
    for (uint32_t i = 0; i < font.glyph_count; i++) {
        const coir_bmfont_glyph *glyph = &font.glyphs[i];
        assert_ptr_equal(coir_bmfont_find(&font, glyph->code), glyph);
        assert_true(glyph->x >= 0 && glyph->y >= 0 && glyph->width >= 0 && glyph->height >= 0);
        assert_true(glyph->page < font.page_count && glyph->channels != 0);
    }
}

static void a_damaged_file_is_refused_or_read(void **state)
{
    (void)state;
    static const char telling[] = "\"=<>&-.e9 \t\r\n";
    uint64_t dice = 7;
    int read = 0;
    for (size_t round = 0; round < 9000; round++) {
        uint8_t bytes[sizeof sample_xml];
        uint32_t size = (uint32_t)samples[round % 3].size;
        memcpy(bytes, samples[round % 3].bytes, size);
        for (uint32_t changes = 1 + roll(&dice, 3); changes > 0; changes--) {
            uint8_t value = roll(&dice, 2) ? (uint8_t)roll(&dice, 256) : (uint8_t)telling[roll(&dice, sizeof telling)];
            bytes[roll(&dice, size)] = value;
        }
        if (parse_bytes(bytes, roll(&dice, 4) ? size : roll(&dice, size))) {
            assert_promises_hold();
            read++;
        } else {
            assert_memory_equal(coir_error_message(), "a.fnt: ", 7);
            coir_error_clear();
        }
    }
    assert_in_range(read, 500, 8500);
}

#define font_test(test) cmocka_unit_test_teardown(test, check_leaks)

static void ansi_ids_become_unicode(void **state)
{
    (void)state;
#define EURO HEAD "char id=128" BOX "\nchar id=233" BOX "\nkerning first=128 second=233 amount=2"
    assert_true(parse("info charset=\"ANSI\" unicode=0\n" EURO));
    assert_true(coir_bmfont_find(&font, 0x20AC) && coir_bmfont_find(&font, 233));
    assert_near(coir_bmfont_kerning(&font, 0x20AC, 233), 2, 0);
    assert_true(parse("info charset=\"ANSI\" unicode=1\n" EURO));
    assert_null(coir_bmfont_find(&font, 0x20AC));
}

static void other_character_sets_become_unicode_or_are_refused(void **state)
{
    (void)state;
    assert_true(parse("info charset=\"RUSSIAN\" unicode=0\n" EURO));
    assert_near(coir_bmfont_kerning(&font, 0x402, 0x439), 2, 0);
    assert_true(coir_bmfont_find(&font, 0x439) && !coir_bmfont_find(&font, 233));
    assert_true(parse("info charset=\"\" unicode=0\n" EURO));
    assert_non_null(coir_bmfont_find(&font, 233));
    assert_true(parse("info charset=\"SHIFTJIS\" unicode=0\n" HEAD "char id=65" BOX));
    assert_false(parse("info charset=\"SHIFTJIS\" unicode=0\n" EURO));
    assert_error(COIR_ERROR_UNSUPPORTED, "line 4: the id 128 names no one character in the character set SHIFTJIS");
}

static void a_distance_field_is_refused(void **state)
{
    (void)state;
    assert_false(parse(HEAD "distanceField fieldType=msdf distanceRange=4\nchar id=65" BOX));
    assert_error(COIR_ERROR_UNSUPPORTED, "line 3: distance-field fonts");
    assert_false(parse(XML_HEAD "<distanceField fieldType='sdf'/><char id='65'" XML_BOX "/></font>"));
    assert_error(COIR_ERROR_UNSUPPORTED, "line 3: distance-field fonts");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        font_test(every_form_gives_the_same_font),
        font_test(the_way_a_file_was_saved_changes_nothing),
        font_test(a_value_may_hold_any_character),
        font_test(ansi_ids_become_unicode),
        font_test(names_keep_their_spaces_quotes_and_signs),
        font_test(text_may_be_laid_out_freely),
        font_test(lengths_may_have_fractions_and_exponents),
        font_test(a_glyph_over_its_pages_edge_is_cropped),
        font_test(declared_counts_decide_nothing),
        font_test(gaps_between_page_ids_are_closed),
        font_test(of_repeated_records_the_last_counts),
        font_test(a_refusal_gives_the_file_the_line_and_the_cause),
        font_test(a_binary_refusal_gives_the_byte),
        font_test(a_cut_is_refused_wherever_the_form_can_show_it),
        font_test(limits_are_named),
        font_test(any_allocation_may_fail),
        font_test(a_damaged_file_is_refused_or_read),
        font_test(other_character_sets_become_unicode_or_are_refused),
        font_test(a_distance_field_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
