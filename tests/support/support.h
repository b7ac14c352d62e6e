/* What every test includes: cmocka, a watchful allocator and seeded dice. */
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

/* Unlike cmocka's own, this fails on NaN and compares doubles. */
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

/* Dice for property tests, apart from the generator under test. `roll` gives 0 to `sides` - 1. */
uint32_t roll(uint64_t *dice, uint32_t sides);
float roll_between(uint64_t *dice, float low, float high);
