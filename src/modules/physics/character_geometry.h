/* Convex shapes for a character's movement.
 *
 * Each obstacle is grown by the character's shape (their Minkowski sum), so that the character is a point and its move is a
 * line. It is all doubles, so that a move far from the origin is as exact as any other. */
#pragma once

#include "base/transform.h"
#include "modules/physics/piece.h"

#include <math.h>

typedef struct coir_vec2d {
    double x, y;
} coir_vec2d;

static inline coir_vec2d widened(coir_vec2 v)
{
    return (coir_vec2d){v.x, v.y};
}

/* Adding zero makes a negative zero positive. */
static inline coir_vec2 narrowed(coir_vec2d v)
{
    return (coir_vec2){(float)v.x + 0.0F, (float)v.y + 0.0F};
}

static inline coir_vec2d plus(coir_vec2d a, coir_vec2d b)
{
    return (coir_vec2d){a.x + b.x, a.y + b.y};
}

static inline coir_vec2d minus(coir_vec2d a, coir_vec2d b)
{
    return (coir_vec2d){a.x - b.x, a.y - b.y};
}

static inline coir_vec2d times(coir_vec2d v, double factor)
{
    return (coir_vec2d){v.x * factor, v.y * factor};
}

static inline double dot(coir_vec2d a, coir_vec2d b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double cross(coir_vec2d a, coir_vec2d b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double length_of(coir_vec2d v)
{
    return sqrt(dot(v, v));
}

/* A quarter turn anticlockwise. */
static inline coir_vec2d left_of(coir_vec2d v)
{
    return (coir_vec2d){-v.y, v.x};
}

/* Unlike fmin and fmax, these are inlined everywhere. */
static inline double least(double a, double b)
{
    return a < b ? a : b;
}

static inline double greatest(double a, double b)
{
    return a > b ? a : b;
}

static inline coir_vec2d transformed(const coir_transform *t, coir_vec2d v)
{
    return (coir_vec2d){t->x.x * v.x + t->y.x * v.y + t->origin.x, t->x.y * v.x + t->y.y * v.y + t->origin.y};
}

/* For a transform that does not flatten the plane. */
static inline coir_vec2d untransformed(const coir_transform *t, coir_vec2d point)
{
    coir_vec2d v = minus(point, widened(t->origin)), x = widened(t->x), y = widened(t->y);
    return (coir_vec2d){cross(v, y) / cross(x, y), cross(x, v) / cross(x, y)};
}

typedef struct coir_extent {
    coir_vec2d low, high;
} coir_extent;

static inline coir_extent coir_extent_between(coir_vec2d a, coir_vec2d b, double margin)
{
    return (coir_extent){{least(a.x, b.x) - margin, least(a.y, b.y) - margin},
                         {greatest(a.x, b.x) + margin, greatest(a.y, b.y) + margin}};
}

static inline bool coir_extents_touch(const coir_extent *a, const coir_extent *b)
{
    return a->low.x <= b->high.x && a->high.x >= b->low.x && a->low.y <= b->high.y && a->high.y >= b->low.y;
}

coir_extent coir_extent_of(const coir_vec2d *corners, int count, double radius);

enum {
    COIR_HULL_CORNERS = 20
};

/* A character's shape, turned half a turn about its position: a point, a line or an anticlockwise polygon, and a radius. */
typedef struct coir_hull {
    coir_vec2d corners[COIR_HULL_CORNERS];
    int count;
    double radius;
    coir_extent extent;
} coir_hull;

/* The convex hull of the pieces, with `stretch` applied. Its count is zero if that leaves nothing. */
void coir_hull_of_pieces(coir_hull *hull, const coir_pieces *pieces, const coir_transform *stretch);

/* With a gap at its sides and over its top. */
void coir_hull_pad(coir_hull *padded, const coir_hull *hull, double gap);

/* From `point` to the next side's, anticlockwise. A convex shape that is one point has one side, of no length. */
typedef struct coir_side {
    coir_vec2d point, normal;
    double length;
} coir_side;

/* Writes the sides of the sum of two convex shapes, at most as many as they have corners, and returns how many. */
int coir_sum_sides(const coir_vec2d *a, int a_count, const coir_vec2d *b, int b_count, coir_side *sides);

typedef struct coir_convex {
    const coir_side *sides;
    int count;
    double radius;
} coir_convex;

/* The part of a convex shape's surface that faces a point. */
typedef struct coir_nearest {
    double distance; /* negative inside. Off a corner that has no radius, it is to the line of a side */
    coir_vec2d normal;
    int side;
    bool corner; /* the round corner at the start of that side */
} coir_nearest;

coir_nearest coir_convex_nearest(coir_convex shape, coir_vec2d point);

/* Where a line enters and leaves, in multiples of its direction. */
typedef struct coir_crossing {
    double enter, leave;
    int side; /* that it enters by, in a shape with no radius */
} coir_crossing;

/* For the endless line through `from`, and the shape made smaller by `inset`. False if they do not meet. */
bool coir_convex_cross(coir_convex shape, double inset, coir_vec2d from, coir_vec2d direction, coir_crossing *crossing);
