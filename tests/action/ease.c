/* The easing curves. */
#include "rig.h"

#include <math.h>

static void every_curve_goes_from_zero_to_one_without_a_jump(void **state)
{
    (void)state;
    for (coir_ease ease = COIR_EASE_LINEAR; ease <= COIR_EASE_IN_OUT_BOUNCE; ease++) {
        assert_near(coir_ease_apply(ease, 0), 0, 0);
        assert_near(coir_ease_apply(ease, 1), 1, 0);
        for (int i = 0; i < 10000; i++) {
            assert_near(coir_ease_apply(ease, (float)(i + 1) / 10000), coir_ease_apply(ease, (float)i / 10000), 0.015);
        }
    }
}

static void each_curve_has_its_usual_shape(void **state)
{
    (void)state;
    assert_near(coir_ease_apply(COIR_EASE_LINEAR, 0.25F), 0.25, 0);
    assert_near(coir_ease_apply(COIR_EASE_IN_SINE, 0.5F), 1 - sqrt(0.5), 1e-6);
    assert_near(coir_ease_apply(COIR_EASE_IN_QUAD, 0.5F), 0.25, 0);
    assert_near(coir_ease_apply(COIR_EASE_IN_CUBIC, 0.5F), 0.125, 0);
    assert_near(coir_ease_apply(COIR_EASE_IN_QUART, 0.5F), 0.0625, 0);
    assert_near(coir_ease_apply(COIR_EASE_IN_QUINT, 0.5F), 0.03125, 0);
    assert_near(coir_ease_apply(COIR_EASE_IN_EXPO, 0.5F), 31.0 / 1023, 1e-6);
    assert_near(coir_ease_apply(COIR_EASE_IN_CIRC, 0.6F), 0.2, 1e-6);
    assert_near(coir_ease_apply(COIR_EASE_OUT_BACK, 0.58F), 1.1, 1e-4);
    assert_near(coir_ease_apply(COIR_EASE_OUT_ELASTIC, 0.15F), 1.353, 1e-3);
    assert_near(coir_ease_apply(COIR_EASE_OUT_BOUNCE, 1 / 2.75F), 1, 1e-6);
    assert_near(coir_ease_apply(COIR_EASE_OUT_BOUNCE, 1.5F / 2.75F), 0.75, 1e-6);
    assert_near(coir_ease_apply(COIR_EASE_OUT_BOUNCE, 2.25F / 2.75F), 0.9375, 1e-6);
    assert_near(coir_ease_apply(COIR_EASE_OUT_BOUNCE, 2.625F / 2.75F), 0.984375, 1e-6);
}

static void out_is_in_backwards_and_in_out_is_both(void **state)
{
    (void)state;
    for (coir_ease in = COIR_EASE_IN_SINE; in <= COIR_EASE_IN_BOUNCE; in += 3) {
        for (int i = 0; i <= 64; i++) {
            float t = (float)i / 64;
            assert_near(coir_ease_apply(in + 1, t), 1 - coir_ease_apply(in, 1 - t), 1e-6);
            assert_near(coir_ease_apply(in + 2, t / 2), coir_ease_apply(in, t) / 2, 1e-6);
            assert_near(coir_ease_apply(in + 2, 0.5F + t / 2), 0.5F + coir_ease_apply(in + 1, t) / 2, 1e-6);
        }
    }
}

static void progress_is_clamped_and_nonsense_is_refused(void **state)
{
    (void)state;
    assert_near(coir_ease_apply(COIR_EASE_OUT_CIRC, -3), 0, 0);
    assert_near(coir_ease_apply(COIR_EASE_IN_CIRC, 3), 1, 0);
    assert_near(coir_ease_apply(COIR_EASE_LINEAR, NAN), 0, 0);
    assert_error(COIR_ERROR_ARGUMENT, "progress");
    assert_near(coir_ease_apply(COIR_EASE_IN_OUT_BOUNCE + 1, 0.5F), 0, 0);
    assert_error(COIR_ERROR_ARGUMENT, "ease");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_curve_goes_from_zero_to_one_without_a_jump),
        cmocka_unit_test(each_curve_has_its_usual_shape),
        cmocka_unit_test(out_is_in_backwards_and_in_out_is_both),
        cmocka_unit_test(progress_is_clamped_and_nonsense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
