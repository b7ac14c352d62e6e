/* Recordings and players' shared seeds depend on every result here, so none may ever change. */
#include <coir/random.h>

#include "base/bits.h"
#include "base/check.h"

#include <stddef.h>

/* SplitMix64: a counter with an odd stride, scrambled. No state is a bad one, zero included. */
static uint64_t next(coir_random *random)
{
    random->state += COIR_GOLDEN_RATIO;
    return coir_scramble(random->state);
}

static bool check_bounds(double low, double high)
{
    return low <= high || coir_fail(COIR_ERROR_ARGUMENT, "low is %.10g, above high, which is %.10g", low, high);
}

void coir_random_seed(coir_random *random, uint64_t seed)
{
    COIR_API_CALL;
    if (coir_check_given("random", random != NULL)) {
        random->state = seed;
    }
}

uint64_t coir_random_bits(coir_random *random)
{
    COIR_API_CALL;
    return coir_check_given("random", random != NULL) ? next(random) : 0;
}

int coir_random_int(coir_random *random, int low, int high)
{
    COIR_API_CALL;
    if (!coir_check_given("random", random != NULL) || !check_bounds(low, high)) {
        return 0;
    }

    /* Scaling 32 bits to the range would favour some results by one draw each; those draws are taken again. */
    uint64_t count = (uint64_t)((int64_t)high - low) + 1;
    uint64_t surplus = (UINT64_C(1) << 32) % count;
    uint64_t scaled = 0;
    do {
        scaled = (next(random) >> 32) * count;
    } while ((uint32_t)scaled < surplus);
    return (int)(low + (int64_t)(scaled >> 32));
}

float coir_random_float(coir_random *random, float low, float high)
{
    COIR_API_CALL;
    if (!coir_check_given("random", random != NULL) || !coir_check_number("low", low) || !coir_check_number("high", high) ||
        !check_bounds(low, high)) {
        return 0;
    }

    /* Both products are exact in a double, so the ends are reached exactly and never passed. */
    const double steps = (1 << 24) - 1;
    double step = (double)(next(random) >> 40);
    return (float)((low * (steps - step) + high * step) / steps);
}

bool coir_random_chance(coir_random *random, float probability)
{
    COIR_API_CALL;
    return coir_check_given("random", random != NULL) &&
           coir_check_range("probability", probability, -INFINITY, INFINITY) &&
           (double)(next(random) >> 11) * 0x1p-53 < probability;
}
