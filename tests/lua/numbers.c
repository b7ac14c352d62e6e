/* Floats as text, and the math library, against the C library of the machine that runs the test. */
#include "lua/rig.h"

#include <coir/lua/lauxlib.h>

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double any_double(uint64_t *dice)
{
    uint64_t bits = 0;
    for (int i = 0; i < 4; i++) {
        bits = bits << 16 | roll(dice, 1 << 16);
    }
    double value;
    memcpy(&value, &bits, sizeof value);
    switch (roll(dice, 4)) {
    case 0:
        return ((double)roll(dice, 200001) - 100000) / (1 << roll(dice, 12)); /* these have ties */
    case 1:
        return (double)(bits >> 11) * 0x1p-53 * pow(10, (double)roll(dice, 24) - 8);
    default:
        return isnan(value) ? 0 : value;
    }
}

/* The result lasts until the next call. */
static const char *format_in_lua(coir_lua *lua, const char *format, double value)
{
    lua_State *state = coir_lua_state(lua);
    lua_settop(state, 0);
    lua_getglobal(state, "string");
    lua_getfield(state, 1, "format");
    lua_pushstring(state, format);
    lua_pushnumber(state, value);
    assert_true(coir_lua_call(lua, 2, 1));
    return lua_tostring(state, -1);
}

static void assert_reads_as(coir_lua *lua, const char *text, double expected)
{
    lua_State *state = coir_lua_state(lua);
    assert_true(lua_stringtonumber(state, text) > 0);
    double value = lua_tonumber(state, -1);
    lua_pop(state, 1);
    if (value != expected) {
        fail_msg("%s is read as %.17g, not %.17g", text, value, expected);
    }
}

/* Other C libraries differ in what this test is about. */
static void floats_are_written_and_read_as_glibc_does(void **state)
{
#ifdef __GLIBC__
    const lua_fixture *test = *state;
    static const char *const flags[] = {"", "", "-", "+", " ", "0", "#", "+0", "-#"};
    uint64_t dice = 1;
    for (int i = 0; i < 20000; i++) {
        char format[32], precision[8] = "", expected[512];
        if (roll(&dice, 4) > 0) {
            (void)snprintf(precision, sizeof precision, ".%u", roll(&dice, roll(&dice, 8) > 0 ? 20 : 100));
        }
        const char *flag = flags[roll(&dice, COUNT(flags))];
        char kind = "aAeEfgG"[roll(&dice, 7)];
        (void)snprintf(format, sizeof format, "%%%s%u%s%c", flag, 1 + roll(&dice, 30), precision, kind);
        double value = any_double(&dice);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
        (void)snprintf(expected, sizeof expected, format, value);
#pragma GCC diagnostic pop

        /* glibc drops the zeros of "%#g" when rounding carries into a new digit, against the standard. */
        if (!strchr(flag, '#') || (kind | 32) != 'g' || !strstr(expected, kind == 'g' ? "1.e" : "1.E")) {
            assert_string_equal(format_in_lua(test->lua, format, value), expected);
        }
        if (strlen(expected) < 200 && strchr(expected, '.')) {
            assert_reads_as(test->lua, expected, strtod(expected, NULL));
        }
    }
#else
    (void)state;
#endif
}

static void every_float_reads_back_from_its_text(void **state)
{
    const lua_fixture *test = *state;
    uint64_t dice = 2;
    for (int i = 0; i < 3000; i++) {
        double value = any_double(&dice);
        assert_reads_as(test->lua, format_in_lua(test->lua, i % 2 ? "%.16e" : "%a", value), value);
    }
}

static void hard_numbers_are_rounded_to_the_nearest_and_ties_to_even(void **state)
{
    coir_lua *lua = ((const lua_fixture *)*state)->lua;
    assert_reads_as(lua, "9007199254740993.0", 0x1p53);
    assert_reads_as(lua, "9007199254740993.000000000000000000000001", 0x1.0000000000001p53);
    assert_reads_as(lua, "9007199254740995.0", 0x1.0000000000002p53);
    assert_reads_as(lua, "2.2250738585072011e-308", 0x0.fffffffffffffp-1022);
    assert_reads_as(lua, "2.4703282292062327e-324", 0);
    assert_reads_as(lua, "2.4703282292062328e-324", 0x1p-1074);
    assert_reads_as(lua, "1.7976931348623158e308", 0x1.fffffffffffffp1023);
    assert_reads_as(lua, "1.7976931348623159e308", INFINITY);
    assert_reads_as(lua, "1e99999999999999999999", INFINITY);
    assert_reads_as(lua, "1e-99999999999999999999", 0);
    assert_reads_as(lua, "0x1.00000000000008p0", 1);
    assert_reads_as(lua, "0x1.000000000000080000001p0", 0x1.0000000000001p0);
    assert_reads_as(lua, "0x1.8p-1074", 0x1p-1073);
    assert_reads_as(lua, "0x.1", 0.0625);
    run_script(lua, "assert(tonumber('9007199254740993.' .. ('0'):rep(900) .. '1') == 2^53 + 2)\n"
                    "for _, bad in ipairs{'', '.', '1e', '1e+', '0x', '0x.p1', '1..2', '1,5', 'inf', 'nan', '- 1'} do\n"
                    "    assert(tonumber(bad) == nil, bad)\n"
                    "end");
}

static void math_is_within_two_ulps_of_the_c_library(void **state)
{
    const lua_fixture *test = *state;
    static const struct {
        const char *name;
        double (*fn)(double);
        float low, high;
    } functions[] = {{"sin", sin, -1, 1},      {"cos", cos, -1, 1},     {"tan", tan, -1, 1}, {"asin", asin, -1, 1},
                     {"acos", acos, -1, 0.9F}, {"atan", atan, -99, 99}, {"exp", exp, -9, 9}, {"log", log, 2, 1e9F}};
    lua_State *lua = coir_lua_state(test->lua);
    uint64_t dice = 3;
    lua_getglobal(lua, "math");
    for (size_t i = 0; i < 200 * COUNT(functions); i++) {
        size_t which = i % COUNT(functions);
        double x = roll_between(&dice, functions[which].low, functions[which].high), expected = functions[which].fn(x);
        lua_getfield(lua, -1, functions[which].name);
        lua_pushnumber(lua, x);
        assert_true(coir_lua_call(test->lua, 1, 1));
        assert_near(lua_tonumber(lua, -1), expected, fabs(expected) * 0x1p-51);
        lua_pop(lua, 1);
    }
}

static void the_locale_changes_nothing(void **state)
{
    const lua_fixture *test = *state;
    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "German")) {
        skip();
    }
    bool worked =
        coir_lua_run_text(test->lua, "test",
                          "assert(1.5 .. '' == '1.5' and 2.0 .. '' == '2.0' and ('%.2f'):format(0.25) == '0.25')\n"
                          "assert(tonumber('1.5') == 3 / 2 and tonumber('1,5') == nil)\n"
                          "assert('Z' < 'a' and 'z' < '\\u{e4}' and ('\\xe4'):upper() == '\\xe4')\n"
                          "assert(not ('\\xe4\\xa0'):find('[%a%s%p%g%c]') and os.date('!%A', 0) == 'Thursday')");
    (void)setlocale(LC_ALL, "C");
    assert_script_error(NULL);
    assert_true(worked);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        lua_test(floats_are_written_and_read_as_glibc_does),
        lua_test(every_float_reads_back_from_its_text),
        lua_test(hard_numbers_are_rounded_to_the_nearest_and_ties_to_even),
        lua_test(math_is_within_two_ulps_of_the_c_library),
        lua_test(the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
