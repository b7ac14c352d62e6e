#include "support/support.h"

#include <coir/random.h>

#include <float.h>
#include <limits.h>
#include <math.h>

static void zeroed_generator_gives_splitmix64_from_seed_zero(void **state)
{
    (void)state;
    coir_random random = {0};
    assert_int_equal(coir_random_bits(&random), 0xe220a8397b1dcdafU);
    assert_int_equal(coir_random_bits(&random), 0x6e789e6aa1b965f4U);

    coir_random copy = random;
    assert_int_equal(coir_random_bits(&random), 0x06c45d188009454fU);
    assert_int_equal(coir_random_bits(&copy), 0x06c45d188009454fU);
}

static void sequence_never_changes(void **state)
{
    (void)state;
    static const int narrow[] = {742, 160, 279, 345};
    static const int wide[] = {790763773, 645602039, -343745477, 254438300};
    static const float floats[] = {0x1.4100e8p+0F, 0x1.1b107cp+2F};
    static const bool chances[] = {false, false, false, true, true, true};

    coir_random random;
    coir_random_seed(&random, 42);
    for (size_t i = 0; i < COUNT(narrow); i++) {
        assert_int_equal(coir_random_int(&random, 1, 1000), narrow[i]);
    }
    for (size_t i = 0; i < COUNT(wide); i++) {
        assert_int_equal(coir_random_int(&random, -(1 << 30), 1 << 30), wide[i]);
    }
    for (size_t i = 0; i < COUNT(floats); i++) {
        assert_true(coir_random_float(&random, -1, 10) == floats[i]);
    }
    for (size_t i = 0; i < COUNT(chances); i++) {
        assert_int_equal(coir_random_chance(&random, 0.5F), chances[i]);
    }
}

static void integers_include_both_ends_of_any_range(void **state)
{
    (void)state;
    coir_random random = {0};
    int top = 0, bottom = 0, negative = 0;
    for (int i = 0; i < 10000; i++) {
        top += coir_random_int(&random, INT_MAX - 1, INT_MAX) == INT_MAX;
        bottom += coir_random_int(&random, INT_MIN, INT_MIN + 1) == INT_MIN;
        negative += coir_random_int(&random, INT_MIN, INT_MAX) < 0;
        assert_int_equal(coir_random_int(&random, -7, -7), -7);
    }
    assert_near(top, 5000, 200);
    assert_near(bottom, 5000, 200);
    assert_near(negative, 5000, 200);
}

/* Over three quarters of 2^32 values, plain scaling gives every third one half of the draws,
 * and a plain remainder gives them to the lowest third. */
static void integers_have_no_bias(void **state)
{
    (void)state;
    coir_random random = {0};
    int every_third = 0, lowest_third = 0;
    for (int i = 0; i < 30000; i++) {
        int64_t offset = (int64_t)coir_random_int(&random, INT_MIN, (1 << 30) - 1) - INT_MIN;
        every_third += offset % 3 == 0;
        lowest_third += offset < 1 << 30;
    }
    assert_near(every_third, 10000, 400);
    assert_near(lowest_third, 10000, 400);
}

static void floats_reach_both_ends_and_never_pass_them(void **state)
{
    (void)state;
    /* The states whose next bits are all zeros, and all ones. */
    assert_true(coir_random_float(&(coir_random){0x61c8864680b583ebU}, 0.1F, 0.7F) == 0.1F);
    assert_true(coir_random_float(&(coir_random){0x31628af67b2131abU}, 0.1F, 0.7F) == 0.7F);

    coir_random random = {0};
    for (int i = 0; i < 10000; i++) {
        assert_true(coir_random_float(&random, 0.1F, 0.1F) == 0.1F);
        assert_true(isfinite(coir_random_float(&random, -FLT_MAX, FLT_MAX)));
    }
}

static void chance_follows_its_probability(void **state)
{
    (void)state;
    coir_random random = {0};
    int hits = 0;
    for (int i = 0; i < 10000; i++) {
        hits += coir_random_chance(&random, 0.1F);
        assert_false(coir_random_chance(&random, 0) || coir_random_chance(&random, -1));
        assert_true(coir_random_chance(&random, 1) && coir_random_chance(&random, 2));
    }
    assert_near(hits, 1000, 120);
}

static void wrong_call_fails_and_draws_nothing(void **state)
{
    (void)state;
    coir_random random = {5};
    assert_int_equal(coir_random_int(&random, 2, 1), 0);
    assert_error(COIR_ERROR_ARGUMENT, "low is 2, above high");
    assert_true(coir_random_float(&random, 1, INFINITY) == 0);
    assert_error(COIR_ERROR_ARGUMENT, "high");
    assert_false(coir_random_chance(&random, NAN));
    assert_error(COIR_ERROR_ARGUMENT, "probability");
    assert_int_equal(coir_random_bits(NULL), 0);
    assert_error(COIR_ERROR_ARGUMENT, "null");
    assert_int_equal(random.state, 5);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zeroed_generator_gives_splitmix64_from_seed_zero),
        cmocka_unit_test(sequence_never_changes),
        cmocka_unit_test(integers_include_both_ends_of_any_range),
        cmocka_unit_test(integers_have_no_bias),
        cmocka_unit_test(floats_reach_both_ends_and_never_pass_them),
        cmocka_unit_test(chance_follows_its_probability),
        cmocka_unit_test(wrong_call_fails_and_draws_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
