/* What every test includes: cmocka, an allocator that counts and can fail, and seeded random numbers. */
#pragma once

#include <coir/error.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The last error has this code, and `words` in its message. Clears it. */
#define assert_error(code, words) check_error(code, words, __FILE__, __LINE__)
void check_error(coir_error code, const char *words, const char *file, int line);

/* cmocka's comparisons of floats accept NaN, so using one is a compile error. */
#undef assert_float_equal
#undef assert_float_not_equal
#undef assert_double_equal
#undef assert_double_not_equal
#define assert_float_equal(...) _Static_assert(0, "this accepts NaN: use assert_near")
#define assert_float_not_equal assert_float_equal
#define assert_double_equal assert_float_equal
#define assert_double_not_equal assert_float_equal

/* Fails if any of the three is NaN. */
#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, __FILE__, __LINE__)
void check_near(double value, double expected, double tolerance, const char *file, int line);

/* Routes Coir's memory through a counter and silences its log. Call it first in `main`. */
void support_install(void);

/* Requests for memory so far, and blocks not yet freed. */
long allocations_made(void);
long allocations_live(void);

/* Refuses one request, after granting `granted` more. A negative number refuses none. */
void allocation_fail_after(long granted);

/* Whether the refusal last asked for has happened. */
bool allocation_failed(void);

/* Random numbers for property tests, separate from the generator under test. `roll` gives 0 to `sides` - 1. */
uint32_t roll(uint64_t *dice, uint32_t sides);
float roll_between(uint64_t *dice, float low, float high);
