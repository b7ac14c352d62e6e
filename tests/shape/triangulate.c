/* The triangles of large polygons, which are too fine for a picture to check. */
#include "modules/shape/triangulate.h"
#include "base/memory.h"
#include "support/support.h"

#include <math.h>

enum {
    POINTS = 64
};

static double twice_area(coir_vec2 a, coir_vec2 b, coir_vec2 c)
{
    return (double)(b.x - a.x) * (c.y - a.y) - (double)(b.y - a.y) * (c.x - a.x);
}

/* Reverses the part between the first two edges that cross, and returns whether any did. */
static bool untangle(coir_vec2 *points)
{
    for (int i = 0; i < POINTS; i++) {
        for (int j = i + 2; j < POINTS; j++) {
            coir_vec2 a = points[i], b = points[i + 1], c = points[j], d = points[(j + 1) % POINTS];
            if (twice_area(a, b, c) * twice_area(a, b, d) < 0 && twice_area(c, d, a) * twice_area(c, d, b) < 0) {
                for (int low = i + 1, high = j; low < high; low++, high--) {
                    coir_vec2 swapped = points[low];
                    points[low] = points[high];
                    points[high] = swapped;
                }
                return true;
            }
        }
    }
    return false;
}

static void assert_covered_once(const coir_vec2 *points, const uint32_t *corners)
{
    double area = 0, covered = 0;
    for (int i = 2; i < POINTS; i++, corners += 3) {
        area += twice_area(points[0], points[i - 1], points[i]);
        covered += fabs(twice_area(points[corners[0]], points[corners[1]], points[corners[2]]));
    }
    assert_near(covered, area, 0);
}

/* The points are on a parabola modulo a prime, so no three are in line, though many share a height. */
static void random_outlines_are_covered_once_and_refused_while_they_cross(void **state)
{
    (void)state;
    uint32_t *corners = NULL, capacity = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        uint64_t dice = seed;
        uint32_t factor = 1 + roll(&dice, 66), stride = 1 + roll(&dice, 66);
        coir_vec2 points[POINTS];
        for (uint32_t i = 0; i < POINTS; i++) {
            uint32_t x = i * stride % 67;
            points[i] = (coir_vec2){(float)x, (float)(factor * x * x % 67)};
        }
        for (bool crossed = true; crossed;) {
            bool accepted = coir_triangulate(points, POINTS, &corners, &capacity);
            crossed = untangle(points);
            assert_true(accepted != crossed);
        }
        assert_covered_once(points, corners);
    }
    coir_free(corners);
}

/* Two rows of steps, with many points in line. In every other one, the top touches the bottom. */
static void level_edges_and_outlines_that_touch_are_covered_once(void **state)
{
    (void)state;
    uint32_t *corners = NULL, capacity = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        uint64_t dice = seed;
        coir_vec2 points[POINTS];
        for (int i = 0; i < POINTS / 2; i++) {
            float low = -(float)roll(&dice, 3), high = seed % 2 && i == 9 ? low : 1 + (float)roll(&dice, 3), x = (float)i;
            points[i] = seed % 4 < 2 ? (coir_vec2){x, low} : (coir_vec2){low, x};
            points[POINTS - 1 - i] = seed % 4 < 2 ? (coir_vec2){x, high} : (coir_vec2){high, x};
        }
        assert_true(coir_triangulate(points, POINTS, &corners, &capacity));
        assert_covered_once(points, corners);
    }
    coir_free(corners);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_outlines_are_covered_once_and_refused_while_they_cross),
        cmocka_unit_test(level_edges_and_outlines_that_touch_are_covered_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
