/* Checks of a caller's values. Each reports COIR_ERROR_ARGUMENT under `name` and returns false. */
#pragma once

#include "base/error.h"

#include <coir/math.h>

#include <math.h>

static inline bool coir_check_given(const char *name, bool given)
{
    return given || coir_fail(COIR_ERROR_ARGUMENT, "%s is null", name);
}

static inline bool coir_check_number(const char *name, float value)
{
    return isfinite(value) || coir_fail(COIR_ERROR_ARGUMENT, "%s is %g, not a finite number", name, (double)value);
}

/* NaN fails every comparison, so it is refused too. */
static inline bool coir_check_range(const char *name, double value, double low, double high)
{
    return (value >= low && value <= high) ||
           coir_fail(COIR_ERROR_ARGUMENT, "%s is %.10g, outside %.10g to %.10g", name, value, low, high);
}

static inline bool coir_check_enum(const char *name, int value, int last)
{
    return (value >= 0 && value <= last) || coir_fail(COIR_ERROR_ARGUMENT, "%d is not a known %s", value, name);
}

static inline bool coir_check_vec2(const char *name, coir_vec2 value)
{
    return (isfinite(value.x) && isfinite(value.y)) ||
           coir_fail(COIR_ERROR_ARGUMENT, "%s is (%g, %g), not two finite numbers", name, (double)value.x, (double)value.y);
}

static inline bool coir_check_size(const char *name, coir_vec2 size)
{
    return coir_check_vec2(name, size) &&
           ((size.x >= 0 && size.y >= 0) ||
            coir_fail(COIR_ERROR_ARGUMENT, "%s is %g x %g, which is negative", name, (double)size.x, (double)size.y));
}

static inline bool coir_check_rect(const char *name, coir_rect rect)
{
    return coir_check_vec2(name, (coir_vec2){rect.x, rect.y}) &&
           coir_check_size(name, (coir_vec2){rect.width, rect.height});
}
