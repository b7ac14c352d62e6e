#include "support/support.h"

#include <coir/math.h>

#include <math.h>

#define RADIANS (3.14159265358979323846 / 180)

static void sine_and_cosine_are_exact_at_right_angles(void **state)
{
    (void)state;
    static const float sines[] = {0, 1, 0, -1};
    for (int quarter = -40; quarter <= 40; quarter++) {
        assert_true(coir_sin(90 * (float)quarter) == sines[quarter & 3]);
        assert_true(coir_cos(90 * (float)quarter) == sines[(quarter + 1) & 3]);
    }
    assert_true(isnan(coir_sin(INFINITY)));
    assert_near(coir_cos(3e30F), cos(fmod(3e30F, 360) * RADIANS), 1e-7);
}

static void functions_agree_with_the_c_library(void **state)
{
    (void)state;
    uint64_t dice = 1;
    for (int i = 0; i < 100000; i++) {
        float angle = roll_between(&dice, -5000, 5000);
        assert_near(coir_sin(angle), sin(angle * RADIANS), 1e-7);
        assert_near(coir_cos(angle), cos(angle * RADIANS), 1e-7);

        float x = roll_between(&dice, -100, 100);
        float y = roll_between(&dice, -10, 10);
        assert_near(coir_atan2(y, x), atan2(y, x) / RADIANS, 1e-5);
        assert_near(coir_pow(fabsf(x) + 0.01F, y) / pow(fabsf(x) + 0.01F, y), 1, 1e-7);
    }
}

static void special_values_are_as_documented(void **state)
{
    (void)state;
    assert_true(coir_atan2(0, 0) == 0);
    assert_true(coir_atan2(1, 0) == 90);
    assert_true(coir_atan2(0, -1) == 180);
    assert_true(coir_atan2(-2, -2) == -135);
    assert_true(coir_pow(2, 10) == 1024);
    assert_true(coir_pow(-2, 3) == -8);
    assert_true(coir_pow(0, 2) == 0);
    assert_true(coir_pow(0, 0) == 1);
    assert_true(isinf(coir_pow(0, -1)));
    assert_true(isinf(coir_pow(10, 100)));
    assert_true(isnan(coir_pow(-2, 0.5F)));
    assert_true(isnan(coir_pow(2, NAN)));
}

static void rectangles_include_their_edges(void **state)
{
    (void)state;
    coir_rect rect = {10, 20, 30, 40};
    assert_true(coir_rect_contains(rect, (coir_vec2){40, 60}));
    assert_false(coir_rect_contains(rect, (coir_vec2){40.01F, 60}));
    assert_false(coir_rect_contains(rect, (coir_vec2){NAN, 30}));
    assert_true(coir_rect_overlaps(rect, (coir_rect){0, 0, 10, 20}));
    assert_false(coir_rect_overlaps(rect, (coir_rect){0, 0, 100, 19}));
    assert_false(coir_rect_overlaps(rect, (coir_rect){30, 30, -5, 5}));

    coir_rect common = coir_rect_intersection(rect, (coir_rect){25, 0, 100, 30});
    assert_memory_equal(&common, (&(coir_rect){25, 20, 15, 10}), sizeof common);
    assert_true(coir_rect_intersection(rect, (coir_rect){90, 90, 5, 5}).width == 0);
}

static void circles_miss_the_corner_that_their_box_would_hit(void **state)
{
    (void)state;
    coir_circle circle = {{0, 0}, 5};
    assert_true(coir_circle_contains(circle, (coir_vec2){3, 4}));
    assert_false(coir_circle_contains(circle, (coir_vec2){4, 4}));
    assert_true(coir_circle_overlaps(circle, (coir_circle){{6, 8}, 5}));
    assert_false(coir_circle_overlaps(circle, (coir_circle){{6, 8}, 4.9F}));
    assert_false(coir_circle_overlaps(circle, (coir_circle){{0, 0}, -1}));
    assert_true(coir_circle_overlaps_rect(circle, (coir_rect){3, 4, 10, 10}));
    assert_true(coir_circle_overlaps_rect(circle, (coir_rect){-50, -50, 100, 100}));
    assert_false(coir_circle_overlaps_rect(circle, (coir_rect){4, 4, 10, 10}));
    assert_false(coir_circle_overlaps_rect(circle, (coir_rect){NAN, 0, 10, 10}));
}

static void assert_vector(coir_vec2 v, float x, float y)
{
    assert_true(v.x == x && v.y == y);
}

static void vectors_have_a_length_and_a_direction_at_any_size(void **state)
{
    (void)state;
    coir_vec2 a = {3, 4}, b = {-1, 2};
    assert_vector(coir_vec2_add(a, b), 2, 6);
    assert_vector(coir_vec2_subtract(a, b), 4, 2);
    assert_true(coir_vec2_dot(a, b) == 5);
    assert_vector(coir_vec2_normalize((coir_vec2){0}), 0, 0);
    for (int exponent = -140; exponent <= 120; exponent += 20) {
        coir_vec2 v = coir_vec2_scale(a, ldexpf(1, exponent));
        assert_true(coir_vec2_length(v) == ldexpf(5, exponent));
        assert_vector(coir_vec2_normalize(v), 0.6F, 0.8F);
    }
}

static void vectors_turn_clockwise_from_up_as_nodes_do(void **state)
{
    (void)state;
    assert_vector(coir_vec2_rotate((coir_vec2){1, 2}, 90), 2, -1);
    assert_true(coir_vec2_heading((coir_vec2){0}) == 0);
    for (int degrees = -179; degrees < 180; degrees++) {
        assert_near(coir_vec2_heading(coir_vec2_rotate((coir_vec2){0, 7}, (float)degrees)), degrees, 1e-4);
    }
}

static void clamping_always_gives_a_number_in_the_range(void **state)
{
    (void)state;
    assert_true(coir_clamp(-5, 1, 3) == 1 && coir_clamp(2, 1, 3) == 2 && coir_clamp(INFINITY, 1, 3) == 3);
    assert_true(coir_clamp(NAN, 1, 3) == 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_are_exact_at_right_angles),
        cmocka_unit_test(functions_agree_with_the_c_library),
        cmocka_unit_test(special_values_are_as_documented),
        cmocka_unit_test(rectangles_include_their_edges),
        cmocka_unit_test(circles_miss_the_corner_that_their_box_would_hit),
        cmocka_unit_test(vectors_have_a_length_and_a_direction_at_any_size),
        cmocka_unit_test(vectors_turn_clockwise_from_up_as_nodes_do),
        cmocka_unit_test(clamping_always_gives_a_number_in_the_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
