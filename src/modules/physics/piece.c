#include "modules/physics/piece.h"

#include "base/points.h"
#include "base/transform.h"

/* Less than this, in points, is too little for the solver. */
#define THINNEST 0.05

static double distance(coir_vec2 a, coir_vec2 b)
{
    double x = (double)b.x - a.x, y = (double)b.y - a.y;
    return sqrt(x * x + y * y);
}

static bool in_reach(coir_vec2 point)
{
    return fabsf(point.x) <= COIR_PHYSICS_REACH && fabsf(point.y) <= COIR_PHYSICS_REACH;
}

/* Removes the corners that hardly stand out from their neighbours, so that what is left is strictly convex. */
static bool remove_flat_corners(coir_piece *piece)
{
    for (int i = 0; i < piece->count && piece->count >= 3; i++) {
        coir_vec2 before = piece->points[(i + piece->count - 1) % piece->count], corner = piece->points[i];
        coir_vec2 after = piece->points[(i + 1) % piece->count];
        if (coir_turn(before, corner, after) <= THINNEST / 4 * distance(before, after) ||
            distance(corner, after) < THINNEST) {
            piece->count--;
            for (int j = i; j < piece->count; j++) {
                piece->points[j] = piece->points[j + 1];
            }
            i = -1;
        }
    }
    return piece->count >= 3;
}

/* For an edge or a polygon. A mirror would turn it inside out, so that reverses its points too. */
static bool stretch_outline(const coir_piece *piece, const coir_transform *stretch, coir_piece *out)
{
    bool mirrors = coir_transform_determinant(stretch) < 0;
    *out = *piece;
    for (int i = 0; i < piece->count; i++) {
        out->points[i] = coir_transform_point(stretch, piece->points[mirrors ? piece->count - 1 - i : i]);
        if (!in_reach(out->points[i])) {
            return false;
        }
    }
    if (piece->count > 2) {
        return remove_flat_corners(out);
    }
    out->before = coir_transform_point(stretch, mirrors ? piece->after : piece->before);
    out->after = coir_transform_point(stretch, mirrors ? piece->before : piece->after);
    return in_reach(out->before) && in_reach(out->after) && distance(out->points[0], out->points[1]) >= THINNEST;
}

/* Each quarter is the centre and seven points of the rim. */
static int stretch_to_ellipse(const coir_piece *circle, const coir_transform *stretch, coir_piece *out)
{
    int count = 0;
    for (int quarter = 0; quarter < COIR_STRETCHED_PIECES; quarter++) {
        coir_piece fan = *circle;
        fan.radius = 0;
        for (; fan.count < COIR_PIECE_CORNERS; fan.count++) {
            float degrees = (float)(90 * quarter + 15 * (fan.count - 1));
            fan.points[fan.count] = (coir_vec2){circle->points[0].x + circle->radius * coir_cos(degrees),
                                                circle->points[0].y + circle->radius * coir_sin(degrees)};
        }
        count += stretch_outline(&fan, stretch, &out[count]);
    }
    return count;
}

int coir_piece_stretch(const coir_piece *piece, const coir_transform *stretch, coir_piece out[COIR_STRETCHED_PIECES])
{
    if (piece->count > 1) {
        return stretch_outline(piece, stretch, out);
    }
    float across = coir_vec2_length(stretch->x), up = coir_vec2_length(stretch->y);
    if (fabsf(across - up) > across / 100 || fabsf(coir_vec2_dot(stretch->x, stretch->y)) > across * up / 100) {
        return stretch_to_ellipse(piece, stretch, out);
    }
    *out = *piece;
    out->points[0] = coir_transform_point(stretch, piece->points[0]);
    out->radius *= (across + up) / 2;
    return in_reach(out->points[0]) && out->radius >= THINNEST && out->radius <= COIR_PHYSICS_REACH;
}

coir_rect coir_piece_bounds(const coir_piece *piece)
{
    coir_vec2 low = piece->points[0], high = low;
    for (int i = 1; i < piece->count; i++) {
        coir_vec2 point = piece->points[i];
        low = (coir_vec2){point.x < low.x ? point.x : low.x, point.y < low.y ? point.y : low.y};
        high = (coir_vec2){point.x > high.x ? point.x : high.x, point.y > high.y ? point.y : high.y};
    }
    float radius = piece->radius;
    return (coir_rect){low.x - radius, low.y - radius, high.x - low.x + 2 * radius, high.y - low.y + 2 * radius};
}

void coir_piece_add_moments(const coir_piece *piece, coir_moments *sums)
{
    double share = piece->cap ? 0.5 : 1;
    if (piece->count == 1) {
        double x = piece->points[0].x, y = piece->points[0].y, squared = (double)piece->radius * piece->radius;
        double area = share * 3.14159265358979323846 * squared;
        *sums = (coir_moments){sums->area + area, sums->x + area * x, sums->y + area * y,
                               sums->squared + area * (squared / 2 + x * x + y * y)};
    }

    /* A triangle from (0, 0) to each side. */
    for (int i = 0; piece->count > 2 && i < piece->count; i++) {
        double ax = piece->points[i].x, ay = piece->points[i].y;
        double bx = piece->points[(i + 1) % piece->count].x, by = piece->points[(i + 1) % piece->count].y;
        double area = share * (ax * by - ay * bx) / 2;
        *sums = (coir_moments){sums->area + area, sums->x + area * (ax + bx) / 3, sums->y + area * (ay + by) / 3,
                               sums->squared + area * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by) / 6};
    }
}
