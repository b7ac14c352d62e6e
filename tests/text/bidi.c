/* The bidirectional algorithm, against every line of Unicode's two test files. */
#include "support/support.h"

#include "modules/text/layout_engine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNICODE_DATA "/usr/share/unicode/"

enum {
    MAX_LENGTH = 256,
    REMOVED = 255, /* the level that the files write as x */
};

typedef struct list {
    uint32_t items[MAX_LENGTH], count;
} list;

static coir_bidi bidi;
static char line[4096];

static int free_bidi(void **state)
{
    (void)state;
    coir_bidi_free(&bidi);
    return 0;
}

static FILE *open_data(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        print_message("%s is not installed. It is in Debian's unicode-data.\n", path);
        skip();
    }
    return file;
}

/* Reads numbers to the end of a field, and returns the next field. */
static const char *read_list(const char *at, uint32_t base, list *numbers)
{
    numbers->count = 0;
    while (*at != ';' && *at != '\n' && *at != '\0') {
        if (*at <= ' ') {
            at++;
            continue;
        }
        uint32_t number = 0;
        for (; *at > ' ' && *at != ';'; at++) {
            number = *at == 'x' ? REMOVED : number * base + (uint32_t)(*at <= '9' ? *at - '0' : *at - 'A' + 10);
        }
        assert_true(numbers->count < MAX_LENGTH);
        numbers->items[numbers->count++] = number;
    }
    return at + 1;
}

/* Orders the text as one line, with a run for each character. Those that the files leave out are there too, as in a label. */
static void check(const list *codes, coir_bidi_direction direction, const list *levels, const list *order)
{
    static coir_run runs[MAX_LENGTH];
    assert_true(coir_bidi_resolve(&bidi, codes->items, codes->count, direction));
    uint32_t trailing = coir_bidi_trailing_space(&bidi, 0, codes->count), shown = 0;
    bool right = levels->count == codes->count;
    for (uint32_t i = 0; i < codes->count; i++) {
        runs[i].span.start = i;
        runs[i].level = i < trailing ? bidi.chars[i].level : bidi.base_level;
        right &= levels->items[i] == REMOVED || levels->items[i] == runs[i].level;
    }
    coir_text_reorder(runs, codes->count);
    bool skipped = direction != COIR_BIDI_RIGHT_TO_LEFT && !coir_bidi_is_needed(codes->items, codes->count);
    for (uint32_t i = 0; i < codes->count; i++) {
        right &= !skipped || (runs[i].span.start == i && runs[i].level % 2 == 0);
        right &= levels->items[runs[i].span.start] == REMOVED || order->items[shown++] == runs[i].span.start;
    }
    if (!right || shown != order->count) {
        fail_msg("direction %d: %s", (int)direction, line);
    }
}

static void every_line_of_the_character_test_passes(void **state)
{
    (void)state;
    FILE *file = open_data(UNICODE_DATA "BidiCharacterTest.txt");
    static list codes, direction, base, levels, order;
    int cases = 0;
    while (fgets(line, sizeof line, file)) {
        if (line[0] >= '0') {
            const char *at = read_list(read_list(line, 16, &codes), 10, &direction);
            read_list(read_list(read_list(at, 10, &base), 10, &levels), 10, &order);
            check(&codes, (coir_bidi_direction)direction.items[0], &levels, &order);
            assert_int_equal(bidi.base_level, base.items[0]);
            cases++;
        }
    }
    fclose(file);
    print_message("%d cases\n", cases);
    assert_true(cases > 90000);
}

/* Reads names of classes as a character of each, and returns the next field. */
static const char *read_classes(const char *at, list *codes)
{
    static const struct {
        uint32_t name, code;
    } samples[] = {
#define SAMPLE(a, b, c, code) {(a) << 16 | (b) << 8 | (c), code}
        SAMPLE(0, 0, 'L', 'a'),        SAMPLE(0, 0, 'R', 0x5D0),      SAMPLE(0, 'A', 'L', 0x627),
        SAMPLE(0, 'E', 'N', '1'),      SAMPLE(0, 'E', 'S', '+'),      SAMPLE(0, 'E', 'T', '$'),
        SAMPLE(0, 'A', 'N', 0x660),    SAMPLE(0, 'C', 'S', ','),      SAMPLE('N', 'S', 'M', 0x300),
        SAMPLE(0, 'B', 'N', 0xAD),     SAMPLE(0, 0, 'B', 0x2029),     SAMPLE(0, 0, 'S', '\t'),
        SAMPLE(0, 'W', 'S', ' '),      SAMPLE(0, 'O', 'N', '!'),      SAMPLE('L', 'R', 'E', 0x202A),
        SAMPLE('L', 'R', 'O', 0x202D), SAMPLE('R', 'L', 'E', 0x202B), SAMPLE('R', 'L', 'O', 0x202E),
        SAMPLE('P', 'D', 'F', 0x202C), SAMPLE('L', 'R', 'I', 0x2066), SAMPLE('R', 'L', 'I', 0x2067),
        SAMPLE('F', 'S', 'I', 0x2068), SAMPLE('P', 'D', 'I', 0x2069),
    };
    for (codes->count = 0; *at != ';'; at += *at == ' ') {
        uint32_t name = 0, i = 0;
        while (*at >= 'A') {
            name = name << 8 | (uint8_t)*at++;
        }
        while (i < COUNT(samples) && samples[i].name != name) {
            i++;
        }
        assert_true(i < COUNT(samples) && codes->count < MAX_LENGTH);
        codes->items[codes->count++] = samples[i].code;
    }
    return at + 1;
}

static void every_line_of_the_class_test_passes(void **state)
{
    (void)state;
    static const coir_bidi_direction directions[] = {COIR_BIDI_AUTOMATIC, COIR_BIDI_LEFT_TO_RIGHT, COIR_BIDI_RIGHT_TO_LEFT};
    FILE *file = open_data(UNICODE_DATA "BidiTest.txt");
    static list codes, bits, levels, order;
    int cases = 0;
    while (fgets(line, sizeof line, file)) {
        if (line[0] == '@') {
            read_list(strchr(line, ':') + 1, 10, line[1] == 'L' ? &levels : &order);
        } else if (line[0] >= 'A') {
            read_list(read_classes(line, &codes), 16, &bits);
            for (size_t i = 0; i < COUNT(directions); i++) {
                if (bits.items[0] >> i & 1) {
                    check(&codes, directions[i], &levels, &order);
                    cases++;
                }
            }
        }
    }
    fclose(file);
    print_message("%d cases\n", cases);
    assert_true(cases > 770000);
}

static void the_quick_test_misses_no_character_that_reorders(void **state)
{
    (void)state;
    for (uint32_t code = 0; code < 0x110000; code++) {
        coir_bidi_class own = coir_bidi_class_of(code);
        if (own == COIR_BIDI_R || own == COIR_BIDI_AL || own == COIR_BIDI_AN || own == COIR_BIDI_RLE ||
            own == COIR_BIDI_RLO || own == COIR_BIDI_RLI) {
            assert_true(coir_bidi_is_needed(&code, 1));
        }
    }
    assert_false(coir_bidi_is_needed((const uint32_t[]){'a', 0x416, 0x915, 0x2026, 0x4E2D, 0xFEFF, 0x1F600}, 7));
}

static void every_pair_of_brackets_is_paired(void **state)
{
    (void)state;
    FILE *file = open_data(UNICODE_DATA "BidiBrackets.txt");
    static list opening, closing;
    int pairs = 0;
    while (fgets(line, sizeof line, file)) {
        if (line[0] >= '0' && read_list(read_list(line, 16, &opening), 16, &closing)[1] == 'o') {
            const uint32_t codes[] = {'a', opening.items[0], 'b', closing.items[0]};
            assert_true(coir_bidi_resolve(&bidi, codes, 4, COIR_BIDI_RIGHT_TO_LEFT));
            assert_int_equal(bidi.chars[3].level, 2);
            pairs++;
        }
    }
    fclose(file);
    assert_true(pairs >= 64);
}

/* Each makes a rule search far, if it is written as the standard words it. That would take hours, and time the test out. */
static void hostile_text_takes_linear_time_and_no_more_memory(void **state)
{
    (void)state;
    static const uint32_t patterns[][4] = {
        {0x2068, 0x2068, 0x2069, 0x2069}, {'(', ')', '(', '1'},      {'(', '[', ']', ')'},       {'$', '$', '$', '$'},
        {' ', 0xAD, '\t', ' '},           {0x300, 0x300, '1', 0xAD}, {0x202B, 'a', 0x202C, '!'}, {0x2067, 0x2069, '1', '1'},
    };
    static uint32_t codes[1 << 19];
    const coir_bidi_char *memory = NULL;
    for (size_t i = 0; i < COUNT(patterns); i++) {
        for (size_t j = 0; j < COUNT(codes); j++) {
            codes[j] = j == 0 ? 0x5D0 : patterns[i][j % 2 + (j < COUNT(codes) / 2 ? 0 : 2)];
        }
        assert_true(coir_bidi_resolve(&bidi, codes, COUNT(codes), COIR_BIDI_AUTOMATIC));
        assert_int_equal(bidi.base_level, 1);
        assert_true(!memory || memory == bidi.chars);
        memory = bidi.chars;
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_line_of_the_character_test_passes),
        cmocka_unit_test(every_line_of_the_class_test_passes),
        cmocka_unit_test(the_quick_test_misses_no_character_that_reorders),
        cmocka_unit_test(every_pair_of_brackets_is_paired),
        cmocka_unit_test(hostile_text_takes_linear_time_and_no_more_memory),
    };
    return cmocka_run_group_tests(tests, NULL, free_bidi);
}
