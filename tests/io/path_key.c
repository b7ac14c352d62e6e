/* Which paths count as the same. */
#include "support/support.h"

#include "io/files.h"

#include <hb.h>

static uint64_t key_of(const char *path, coir_letter_case letters)
{
    return coir_path_key(path, SIZE_MAX, letters);
}

/* Writes nothing for zero. */
static char *put_utf8(char *at, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = more; code && i >= 0; i--) {
        *at++ = (char)(i == more ? leads[more] | code >> 6 * i : 0x80 | (code >> 6 * i & 0x3F));
    }
    return at;
}

static void every_character_matches_its_parts_as_harfbuzz_gives_them(void **state)
{
    (void)state;
    int count = 0;
    for (uint32_t code = 1; code < 0x30000; code++) {
        hb_codepoint_t first = 0, second = 0;
        if (hb_unicode_decompose(hb_unicode_funcs_get_default(), code, &first, &second)) {
            char whole[8] = "", parts[16] = "";
            put_utf8(whole, code);
            put_utf8(put_utf8(parts, first), second);
            assert_int_equal(key_of(whole, COIR_SAME_CASE), key_of(parts, COIR_SAME_CASE));
            count++;
        }
    }
    assert_int_equal(count, 2061 + 11172);
}

static void letter_case_may_differ_and_accents_may_not(void **state)
{
    (void)state;
    assert_int_equal(key_of("ÉTÉ/Ёж.PNG", COIR_ANY_CASE), key_of("e\xCC\x81té/ёж.png", COIR_ANY_CASE));
    assert_int_not_equal(key_of("É", COIR_SAME_CASE), key_of("é", COIR_SAME_CASE));
    assert_int_not_equal(key_of("é", COIR_ANY_CASE), key_of("e", COIR_ANY_CASE));
    assert_int_not_equal(key_of("é", COIR_ANY_CASE), key_of("è", COIR_ANY_CASE));
    assert_int_not_equal(key_of("天", COIR_ANY_CASE), key_of("地", COIR_ANY_CASE));
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_matches_its_parts_as_harfbuzz_gives_them),
        cmocka_unit_test(letter_case_may_differ_and_accents_may_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
