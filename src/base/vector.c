#include <coir/math.h>

#include <math.h>

float coir_clamp(float value, float low, float high)
{
    /* Comparisons, since platforms differ in which zero `fminf` gives for 0 and -0. */
    float capped = value < high ? value : high;
    return capped > low ? capped : low;
}

coir_vec2 coir_vec2_add(coir_vec2 a, coir_vec2 b)
{
    return (coir_vec2){a.x + b.x, a.y + b.y};
}

coir_vec2 coir_vec2_subtract(coir_vec2 a, coir_vec2 b)
{
    return (coir_vec2){a.x - b.x, a.y - b.y};
}

coir_vec2 coir_vec2_scale(coir_vec2 v, float factor)
{
    return (coir_vec2){v.x * factor, v.y * factor};
}

float coir_vec2_dot(coir_vec2 a, coir_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* The square of a float neither overflows nor vanishes in a double. */
static double length_of(coir_vec2 v)
{
    return sqrt((double)v.x * (double)v.x + (double)v.y * (double)v.y);
}

float coir_vec2_length(coir_vec2 v)
{
    return (float)length_of(v);
}

coir_vec2 coir_vec2_normalize(coir_vec2 v)
{
    double length = length_of(v);
    return length == 0 ? (coir_vec2){0} : (coir_vec2){(float)((double)v.x / length), (float)((double)v.y / length)};
}

coir_vec2 coir_vec2_rotate(coir_vec2 v, float degrees)
{
    float sine = coir_sin(degrees), cosine = coir_cos(degrees);
    return (coir_vec2){v.x * cosine + v.y * sine, v.y * cosine - v.x * sine};
}

float coir_vec2_heading(coir_vec2 v)
{
    return coir_atan2(v.x, v.y);
}
