/* Sine, arc tangent and power from Taylor series in double precision, which leaves a float's
 * worth of right digits. Only operations that IEEE 754 defines exactly are used. */
#include <coir/math.h>

#include <math.h>

#define PI 3.14159265358979323846
#define LN2 0.69314718055994530942

/* (cos, sin) of a finite angle, from Taylor series about the nearest right angle. */
static coir_vec2 cos_and_sin(float degrees)
{
    double angle = fabsf(degrees) < 1e9F ? (double)degrees : fmod((double)degrees, 360);
    int32_t nearest = (int32_t)(angle * (1.0 / 90) + copysign(0.5, angle));
    double x = (angle - 90.0 * nearest) * (PI / 180);
    double q = x * x;
    float cosine = (float)(1 - q * (1.0 / 2 - q * (1.0 / 24 - q * (1.0 / 720 - q * (1.0 / 40320 - q * (1.0 / 3628800))))));
    float sine = (float)(x * (1 - q * (1.0 / 6 - q * (1.0 / 120 - q * (1.0 / 5040 - q * (1.0 / 362880))))));

    /* A table, since among many angles a branch on the quadrant could not be predicted. */
    const float sines[] = {sine, cosine, 0 - sine, 0 - cosine};
    return (coir_vec2){sines[((uint32_t)nearest + 1) & 3], sines[(uint32_t)nearest & 3]};
}

float coir_sin(float degrees)
{
    return isfinite(degrees) ? cos_and_sin(degrees).y : NAN;
}

float coir_cos(float degrees)
{
    return isfinite(degrees) ? cos_and_sin(degrees).x : NAN;
}

/* x + s x^3/3 + x^5/5 + s x^7/7 ...: the arc tangent for a `sign` of -1, and its hyperbolic
 * twin for 1. Nine terms are enough for an `x` up to 0.2. */
static double odd_series(double x, double sign)
{
    double sum = 0;
    for (int n = 17; n > 0; n -= 2) {
        sum = 1.0 / n + sign * x * x * sum;
    }
    return x * sum;
}

float coir_atan2(float y, float x)
{
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    double across = fabs((double)x);
    double up = fabs((double)y);

    double angle = up == 0 ? 0 : 45;
    if (up != across) {
        double slope = up < across ? up / across : across / up;
        for (int i = 0; i < 2; i++) {
            slope /= 1 + sqrt(1 + slope * slope); /* halves the angle */
        }
        angle = 4 * odd_series(slope, -1) * (180 / PI);
    }
    angle = up > across ? 90 - angle : angle;
    angle = x < 0 ? 180 - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}

static double binary_logarithm(double x)
{
    int exponent = 0;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7) {
        mantissa *= 2;
        exponent--;
    }
    return exponent + odd_series((mantissa - 1) / (mantissa + 1), 1) * (2 / LN2);
}

static double power_of_two(double exponent)
{
    if (fabs(exponent) > 200) {
        return exponent > 0 ? HUGE_VAL : 0;
    }
    double whole = floor(exponent + 0.5);
    double x = (exponent - whole) * LN2;
    double sum = 1;
    for (int n = 11; n > 0; n--) {
        sum = 1 + x / n * sum;
    }
    return ldexp(sum, (int)whole);
}

float coir_pow(float base, float exponent)
{
    if (exponent == 0 || base == 1) {
        return 1;
    }
    if (isnan(base) || !(base >= 0 ? !isnan(exponent) : isfinite(exponent) && floorf(exponent) == exponent)) {
        return NAN;
    }

    double size = fabs((double)base);
    double logarithm = -HUGE_VAL;
    if (size > 0) {
        logarithm = isinf(size) ? HUGE_VAL : binary_logarithm(size);
    }
    double result = power_of_two(logarithm * (double)exponent);
    return (float)(base < 0 && fmodf(exponent, 2) != 0 ? -result : result);
}
