#include "support/support.h"

#include <coir/language.h>

#include <locale.h>
#include <string.h>

static const char *fill(const char *pattern, const char *name, double n)
{
    static char text[128];
    assert_true(coir_text_format(text, sizeof text, pattern, (coir_placeholder[]){{"name", name, 0}, {"n", NULL, n}}, 2));
    return text;
}

static void a_translator_may_reorder_repeat_and_leave_out(void **state)
{
    (void)state;
    assert_string_equal(fill("{name} has {n}", "Ada", 3), "Ada has 3");
    assert_string_equal(fill("{n}個を{name}が{n}", "Ada", 3), "3個をAdaが3");
    assert_string_equal(fill("", "Ada", 3), "");
    assert_string_equal(fill("[{name}]", "", 3), "[]");
}

static void what_is_put_in_stays_text(void **state)
{
    (void)state;
    assert_string_equal(fill("{name} {n}", "{n} {{ %s %n }", 3), "{n} {{ %s %n } 3");
    assert_string_equal(fill("%s 100% {{n}} {{{n}}} {nam} {} } {a{n} {n", "", 3), "%s 100% {n} {3} {nam} {} } {a3 {n");
}

static void numbers_are_the_same_in_any_locale(void **state)
{
    (void)state;
    (void)setlocale(LC_NUMERIC, "de_DE.UTF-8");
    assert_string_equal(fill("{n}", "", -0.0), "0");
    assert_string_equal(fill("{n}", "", 0.1 + 0.2), "0.3");
    assert_string_equal(fill("{n}", "", -1234567.5), "-1234567.5");
    assert_string_equal(fill("{n}", "", 999999999999999), "999999999999999");
    (void)setlocale(LC_NUMERIC, "C");
}

static void text_that_does_not_fit_ends_on_a_whole_character(void **state)
{
    (void)state;
    static const char whole[] = "aé日🛡!";
    static const size_t lengths[] = {0, 1, 1, 3, 3, 3, 6, 6, 6, 6, 10, 11};
    for (size_t size = 1; size <= sizeof whole; size++) {
        char text[16];
        memset(text, '#', sizeof text);
        bool fits = coir_text_format(text, size, "aé{0}!", &(coir_placeholder){"0", "日🛡", 0}, 1);
        assert_int_equal(fits, size == sizeof whole);
        assert_int_equal(strlen(text), lengths[size - 1]);
        assert_memory_equal(text, whole, strlen(text));
        assert_int_equal(text[size], '#');
    }
    assert_error(COIR_ERROR_LIMIT, "does not fit in 11 bytes");

    char text[4] = "old";
    assert_false(coir_text_format(text, sizeof text, "{a}", &(coir_placeholder){0}, 1));
    assert_error(COIR_ERROR_ARGUMENT, "name is null");
    assert_string_equal(text, "");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_translator_may_reorder_repeat_and_leave_out),
        cmocka_unit_test(what_is_put_in_stays_text),
        cmocka_unit_test(numbers_are_the_same_in_any_locale),
        cmocka_unit_test(text_that_does_not_fit_ends_on_a_whole_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
