#include "modules/physics/character_geometry.h"

#include <stddef.h>

coir_extent coir_extent_of(const coir_vec2d *corners, int count, double radius)
{
    coir_vec2d low = corners[0], high = corners[0];
    for (int i = 1; i < count; i++) {
        low = (coir_vec2d){least(low.x, corners[i].x), least(low.y, corners[i].y)};
        high = (coir_vec2d){greatest(high.x, corners[i].x), greatest(high.y, corners[i].y)};
    }
    return coir_extent_between(low, high, radius);
}

/* ---- Sums ---- */

static int lowest_corner(const coir_vec2d *corners, int count)
{
    int lowest = 0;
    for (int i = 1; i < count; i++) {
        if (corners[i].y < corners[lowest].y || (corners[i].y == corners[lowest].y && corners[i].x < corners[lowest].x)) {
            lowest = i;
        }
    }
    return lowest;
}

/* Positive if `a` comes before `b`, going anticlockwise from the direction of x. */
static double compare_directions(coir_vec2d a, coir_vec2d b)
{
    int a_half = a.y < 0 || (a.y == 0 && a.x < 0), b_half = b.y < 0 || (b.y == 0 && b.x < 0);
    return a_half != b_half ? b_half - a_half : cross(a, b);
}

int coir_sum_sides(const coir_vec2d *a, int a_count, const coir_vec2d *b, int b_count, coir_side *sides)
{
    int i = lowest_corner(a, a_count), j = lowest_corner(b, b_count), count = 0;
    int a_left = a_count > 1 ? a_count : 0, b_left = b_count > 1 ? b_count : 0;
    sides[0] = (coir_side){plus(a[i], b[j]), {0, 1}, 0};
    while (a_left + b_left > 0) {
        int next_i = i + 1 < a_count ? i + 1 : 0, next_j = j + 1 < b_count ? j + 1 : 0;
        coir_vec2d a_edge = minus(a[next_i], a[i]), b_edge = minus(b[next_j], b[j]), point = plus(a[i], b[j]),
                   edge = {0, 0};
        double order = a_left == 0 ? -1 : (b_left == 0 ? 1 : compare_directions(a_edge, b_edge));
        if (order >= 0) {
            edge = a_edge;
            i = next_i;
            a_left--;
        }
        if (order <= 0) {
            edge = plus(edge, b_edge);
            j = next_j;
            b_left--;
        }
        double length = length_of(edge);
        if (length > 0) {
            sides[count++] = (coir_side){point, {edge.y / length, -edge.x / length}, length};
        }
    }
    return count > 0 ? count : 1;
}

/* ---- Hulls ---- */

enum {
    HULL_DIRECTIONS = 16
};

typedef struct hull_builder {
    coir_piece first[3];
    int count;
    coir_vec2d furthest[HULL_DIRECTIONS];
} hull_builder;

static void include_piece(hull_builder *builder, const coir_piece *piece)
{
    for (int k = 0; k < HULL_DIRECTIONS; k++) {
        float angle = 360.0F * ((float)k + 0.5F) / HULL_DIRECTIONS;
        coir_vec2d direction = {coir_cos(angle), coir_sin(angle)};
        for (int i = 0; i < piece->count; i++) {
            coir_vec2d point = plus(widened(piece->points[i]), times(direction, piece->radius));
            if ((builder->count == 0 && i == 0) || dot(point, direction) > dot(builder->furthest[k], direction)) {
                builder->furthest[k] = point;
            }
        }
    }
    if (builder->count < 3) {
        builder->first[builder->count] = *piece;
    }
    builder->count++;
}

/* Two equal circles, and a polygon whose corners are on them. */
static bool find_capsule(const hull_builder *builder, coir_hull *hull)
{
    const coir_piece *box = NULL;
    for (int i = 0; builder->count == 3 && i < 3; i++) {
        const coir_piece *piece = &builder->first[i];
        if (piece->count > 1) {
            box = piece;
        } else if (hull->count == 0 || piece->radius == hull->radius) {
            hull->radius = piece->radius;
            hull->corners[hull->count++] = widened(piece->points[0]);
        }
    }
    bool fits = box && hull->count == 2;
    for (int i = 0; fits && i < box->count; i++) {
        coir_vec2d corner = widened(box->points[i]);
        fits = least(length_of(minus(corner, hull->corners[0])), length_of(minus(corner, hull->corners[1]))) <=
               1.001 * hull->radius;
    }
    return fits;
}

void coir_hull_of_pieces(coir_hull *hull, const coir_pieces *pieces, const coir_transform *stretch)
{
    hull_builder builder = {0};
    for (uint32_t i = 0; i < pieces->count; i++) {
        coir_piece stretched[COIR_STRETCHED_PIECES];
        for (int k = 0, count = coir_piece_stretch(&pieces->items[i], stretch, stretched); k < count; k++) {
            include_piece(&builder, &stretched[k]);
        }
    }

    *hull = (coir_hull){0};
    if (builder.count == 1) {
        hull->radius = builder.first[0].radius;
        for (; hull->count < builder.first[0].count; hull->count++) {
            hull->corners[hull->count] = widened(builder.first[0].points[hull->count]);
        }
    } else if (builder.count > 1 && !find_capsule(&builder, hull)) {
        *hull = (coir_hull){.corners = {builder.furthest[0]}, .count = 1};
        for (int k = 1; k < HULL_DIRECTIONS; k++) {
            coir_vec2d point = builder.furthest[k];
            if (length_of(minus(point, hull->corners[hull->count - 1])) > 1e-3 &&
                length_of(minus(point, hull->corners[0])) > 1e-3) {
                hull->corners[hull->count++] = point;
            }
        }
    }
    for (int i = 0; i < hull->count; i++) {
        hull->corners[i] = times(hull->corners[i], -1);
    }
    hull->extent = coir_extent_of(hull->corners, hull->count, hull->radius);
}

void coir_hull_pad(coir_hull *padded, const coir_hull *hull, double gap)
{
    coir_vec2d box[] = {{-gap, -gap}, {gap, -gap}, {gap, 0}, {-gap, 0}};
    coir_side sides[COIR_HULL_CORNERS];
    *padded = (coir_hull){.count = coir_sum_sides(hull->corners, hull->count, box, 4, sides), .radius = hull->radius};
    for (int i = 0; i < padded->count; i++) {
        padded->corners[i] = sides[i].point;
    }
    padded->extent = coir_extent_of(padded->corners, padded->count, padded->radius);
}

/* ---- Points and lines ---- */

coir_nearest coir_convex_nearest(coir_convex shape, coir_vec2d point)
{
    coir_nearest best = {.distance = -INFINITY};
    for (int i = 0; i < shape.count; i++) {
        double distance = dot(minus(point, shape.sides[i].point), shape.sides[i].normal);
        if (distance > best.distance) {
            best = (coir_nearest){distance, shape.sides[i].normal, i, false};
        }
    }
    if (shape.radius > 0 && (best.distance > 0 || shape.count < 3)) {
        const coir_side *side = &shape.sides[best.side];
        double along = cross(side->normal, minus(point, side->point));
        if (along < 0 || along > side->length || side->length == 0) {
            /* The furthest line may be that of a side which does not have the nearest corner. */
            best.distance = INFINITY;
            for (int i = 0; i < shape.count; i++) {
                coir_vec2d way = minus(point, shape.sides[i].point);
                double distance = length_of(way);
                if (distance < best.distance) {
                    best = (coir_nearest){distance, distance > 0 ? times(way, 1 / distance) : side->normal, i, true};
                }
            }
        }
    }
    best.distance -= shape.radius;
    return best;
}

static bool cross_polygon(coir_convex shape, double inset, coir_vec2d from, coir_vec2d direction, coir_crossing *crossing)
{
    *crossing = (coir_crossing){-INFINITY, INFINITY, 0};
    for (int i = 0; i < shape.count; i++) {
        double height = dot(minus(from, shape.sides[i].point), shape.sides[i].normal) + inset;
        double descent = -dot(direction, shape.sides[i].normal);
        if (descent == 0 && height > 0) {
            return false;
        }
        if (descent > 0 && height > crossing->enter * descent) {
            crossing->enter = height / descent;
            crossing->side = i;
        } else if (descent < 0 && height > crossing->leave * descent) {
            crossing->leave = height / descent;
        }
    }
    return shape.count >= 3 && crossing->enter < crossing->leave;
}

static bool cross_rounded(coir_convex shape, double radius, coir_vec2d from, coir_vec2d direction, coir_crossing *crossing)
{
    *crossing = (coir_crossing){INFINITY, -INFINITY, 0};
    double squared = dot(direction, direction);
    for (int i = 0; i < shape.count; i++) {
        const coir_side *side = &shape.sides[i];
        coir_vec2d way = minus(from, side->point);
        double miss = cross(way, direction), spare = radius * radius * squared - miss * miss;
        if (spare > 0) {
            double middle = -dot(way, direction) / squared, half = sqrt(spare) / squared;
            crossing->enter = least(crossing->enter, middle - half);
            crossing->leave = greatest(crossing->leave, middle + half);
        }
        double descent = -dot(direction, side->normal);
        if (descent != 0 && side->length > 0) {
            double at = (dot(way, side->normal) - radius) / descent;
            double along = cross(side->normal, plus(way, times(direction, at)));
            if (along >= 0 && along <= side->length) {
                crossing->enter = least(crossing->enter, at);
                crossing->leave = greatest(crossing->leave, at);
            }
        }
    }
    return crossing->enter < crossing->leave;
}

bool coir_convex_cross(coir_convex shape, double inset, coir_vec2d from, coir_vec2d direction, coir_crossing *crossing)
{
    return shape.radius > inset ? cross_rounded(shape, shape.radius - inset, from, direction, crossing)
                                : cross_polygon(shape, inset - shape.radius, from, direction, crossing);
}
