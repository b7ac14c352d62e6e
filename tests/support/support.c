#include "support/support.h"

#include <coir/allocator.h>

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

void check_error(coir_error code, const char *words, const char *file, int line)
{
    if (coir_error_code() != code || !strstr(coir_error_message(), words)) {
        print_error("expected error %d with \"%s\", got %d: \"%s\"\n", code, words, coir_error_code(),
                    coir_error_message());
        _fail(file, line);
    }
    coir_error_clear();
}

void check_near(double value, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(value - expected) <= tolerance)) {
        print_error("%.10g is not within %g of %.10g\n", value, tolerance, expected);
        _fail(file, line);
    }
}

static atomic_long made, live;
static atomic_long refused_request = -1;

static void *counting_allocator(void *user, void *block, size_t size)
{
    (void)user;
    if (size == 0) {
        live--;
        free(block);
        return NULL;
    }
    if (made++ == refused_request) {
        return NULL;
    }
    live += block == NULL;
    return realloc(block, size);
}

static void ignore_log(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)level, (void)code, (void)message;
}

void support_install(void)
{
    coir_allocator_set(counting_allocator, NULL);
    coir_log_set_hook(ignore_log, NULL);
}

long allocations_made(void)
{
    return made;
}

long allocations_live(void)
{
    return live;
}

void allocation_fail_after(long granted)
{
    refused_request = granted < 0 ? -1 : made + granted;
}

bool allocation_failed(void)
{
    return refused_request >= 0 && made > refused_request;
}

uint32_t roll(uint64_t *dice, uint32_t sides)
{
    /* The high bits of a linear congruential generator. */
    *dice = *dice * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*dice >> 32) * sides) >> 32);
}

float roll_between(uint64_t *dice, float low, float high)
{
    return low + (high - low) * (float)roll(dice, 1 << 24) / (1 << 24);
}
