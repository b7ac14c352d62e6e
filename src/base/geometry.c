/* The rectangle and circle tests. Each is written so that a NaN makes it false. */
#include <coir/math.h>

#include <math.h>

static bool spans_overlap(float a, float a_length, float b, float b_length)
{
    return a_length >= 0 && b_length >= 0 && a <= b + b_length && b <= a + a_length;
}

bool coir_rect_overlaps(coir_rect a, coir_rect b)
{
    return spans_overlap(a.x, a.width, b.x, b.width) && spans_overlap(a.y, a.height, b.y, b.height);
}

bool coir_rect_contains(coir_rect rect, coir_vec2 point)
{
    return coir_rect_overlaps(rect, (coir_rect){point.x, point.y, 0, 0});
}

coir_rect coir_rect_intersection(coir_rect a, coir_rect b)
{
    if (!coir_rect_overlaps(a, b)) {
        return (coir_rect){0};
    }
    float x = fmaxf(a.x, b.x);
    float y = fmaxf(a.y, b.y);
    return (coir_rect){x, y, fminf(a.x + a.width, b.x + b.width) - x, fminf(a.y + a.height, b.y + b.height) - y};
}

bool coir_circle_overlaps(coir_circle a, coir_circle b)
{
    double x = (double)a.center.x - (double)b.center.x;
    double y = (double)a.center.y - (double)b.center.y;
    double radii = (double)a.radius + (double)b.radius;
    return a.radius >= 0 && b.radius >= 0 && x * x + y * y <= radii * radii;
}

bool coir_circle_contains(coir_circle circle, coir_vec2 point)
{
    return coir_circle_overlaps(circle, (coir_circle){point, 0});
}

bool coir_circle_overlaps_rect(coir_circle circle, coir_rect rect)
{
    coir_vec2 nearest = {fminf(fmaxf(circle.center.x, rect.x), rect.x + rect.width),
                         fminf(fmaxf(circle.center.y, rect.y), rect.y + rect.height)};
    return coir_rect_contains(rect, nearest) && coir_circle_contains(circle, nearest);
}
