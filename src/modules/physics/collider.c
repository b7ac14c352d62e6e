/* Checks the shapes that a game gives, and cuts them into pieces. */
#include "base/memory.h"
#include "base/points.h"
#include "modules/physics/internal.h"
#include "modules/shape/triangulate.h"

#include <string.h>

enum {
    MAX_POINTS = 4096,
    FEW_POINTS = 32,   /* an outline with no more needs no memory to be cleaned */
    MERGE_WINDOW = 16, /* how many of the latest pieces a triangle is tried against */
};

#define LARGEST_SHAPE 2e5F

/* The list that a shape is being added to, and where it goes. */
typedef struct cutter {
    coir_pieces *pieces;
    coir_transform place;
    bool one_way;
} cutter;

/* A piece that is too thin for the solver is left out. */
static bool add(const cutter *cut, coir_piece piece)
{
    coir_pieces *pieces = cut->pieces;
    coir_piece placed[COIR_STRETCHED_PIECES];
    piece.one_way = cut->one_way;
    if (coir_piece_stretch(&piece, &cut->place, placed) == 0) {
        return true;
    }

    /* Most bodies have one piece, and an array that grows would start with room for many. */
    if (pieces->capacity == 0) {
        pieces->items = coir_alloc(sizeof *pieces->items);
        pieces->capacity = pieces->items != NULL;
    }
    if (!pieces->items || !COIR_RESERVE(pieces->items, pieces->capacity, pieces->count + 1)) {
        return false;
    }
    pieces->items[pieces->count++] = placed[0];
    return true;
}

static bool add_box(const cutter *cut, float x, float y)
{
    return add(cut, (coir_piece){.points = {{-x, -y}, {x, -y}, {x, y}, {-x, y}}, .count = 4});
}

static bool add_capsule(const cutter *cut, coir_vec2 size)
{
    float radius = fminf(size.x, size.y) / 2;
    coir_vec2 end = {size.x / 2 - radius, size.y / 2 - radius};
    if (end.x + end.y < COIR_SMALLEST_SHAPE / 2) {
        return add(cut, (coir_piece){.radius = radius, .count = 1});
    }
    return add_box(cut, end.x > 0 ? end.x : radius, end.y > 0 ? end.y : radius) &&
           add(cut, (coir_piece){.points = {end}, .radius = radius, .count = 1, .cap = true}) &&
           add(cut, (coir_piece){.points = {{-end.x, -end.y}}, .radius = radius, .count = 1, .cap = true});
}

/* ---- Outlines ---- */

/* Adds a triangle that shares a side with a polygon, if that stays convex. */
static bool merge(coir_piece *polygon, const coir_vec2 triangle[3])
{
    int count = polygon->count;
    coir_vec2 *points = polygon->points;
    for (int i = 0; i < count && count < COIR_PIECE_CORNERS; i++) {
        for (int j = 0; j < 3; j++) {
            coir_vec2 from = points[i], to = points[(i + 1) % count], tip = triangle[(j + 2) % 3];
            if (coir_same_vec2(from, triangle[(j + 1) % 3]) && coir_same_vec2(to, triangle[j]) &&
                coir_turn(points[(i + count - 1) % count], from, tip) >= 0 &&
                coir_turn(tip, to, points[(i + 2) % count]) >= 0) {
                memmove(&points[i + 2], &points[i + 1], (size_t)(count - i - 1) * sizeof *points);
                points[i + 1] = tip;
                polygon->count++;
                return true;
            }
        }
    }
    return false;
}

static bool add_triangles(const cutter *cut, const coir_vec2 *points, const uint32_t *corners, uint32_t count)
{
    coir_piece open[MERGE_WINDOW];
    uint32_t first = 0, end = 0;
    bool added = true;
    for (const uint32_t *corner = corners; corner < corners + 3 * (size_t)count && added; corner += 3) {
        coir_piece triangle = {.points = {points[corner[0]], points[corner[1]], points[corner[2]]}, .count = 3};
        if (coir_turn(triangle.points[0], triangle.points[1], triangle.points[2]) < 0) {
            triangle.points[1] = points[corner[2]];
            triangle.points[2] = points[corner[1]];
        }
        bool merged = false;
        for (uint32_t i = end; i > first && !merged; i--) {
            merged = merge(&open[(i - 1) % MERGE_WINDOW], triangle.points);
        }
        if (!merged) {
            added = end - first < MERGE_WINDOW || add(cut, open[first++ % MERGE_WINDOW]);
            open[end++ % MERGE_WINDOW] = triangle;
        }
    }
    while (added && first < end) {
        added = add(cut, open[first++ % MERGE_WINDOW]);
    }
    return added;
}

/* 1 if it is convex and runs anticlockwise, -1 if clockwise, and otherwise 0. */
static int convex_direction(const coir_vec2 *points, uint32_t count)
{
    bool left = true, right = true;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < count; j++) {
            double side = coir_turn(points[i], points[(i + 1) % count], points[j]);
            left &= side >= 0;
            right &= side <= 0;
        }
    }
    return left - right;
}

static bool add_polygon(const cutter *cut, coir_vec2 *points, uint32_t count)
{
    int direction = count <= COIR_PIECE_CORNERS ? convex_direction(points, count) : 0;
    if (direction != 0) {
        coir_piece piece = {.count = (uint8_t)count};
        for (uint32_t i = 0; i < count; i++) {
            piece.points[i] = points[direction > 0 ? i : count - 1 - i];
        }
        return add(cut, piece);
    }
    uint32_t *corners = NULL, capacity = 0;
    bool added = coir_triangulate(points, count, &corners, &capacity) && add_triangles(cut, points, corners, count - 2);
    coir_free(corners);
    return added;
}

/* At an open end, the outline turns back along the other side of the line. */
static bool add_chain(const cutter *cut, const coir_vec2 *points, uint32_t count, bool loop)
{
    bool added = true;
    for (uint32_t i = 0; i < count - !loop && added; i++) {
        coir_vec2 from = points[i], to = points[(i + 1) % count];
        coir_vec2 before = loop || i > 0 ? points[(i + count - 1) % count] : to;
        coir_vec2 after = loop || i + 2 < count ? points[(i + 2) % count] : from;
        added = add(cut, (coir_piece){.points = {from, to}, .before = before, .after = after, .count = 2}) &&
                add(cut, (coir_piece){.points = {to, from}, .before = after, .after = before, .count = 2});
    }
    return added;
}

static bool too_near(coir_vec2 a, coir_vec2 b)
{
    return coir_vec2_length(coir_vec2_subtract(a, b)) < COIR_SMALLEST_SHAPE / 2;
}

/* `points` has room for those of the shape, and gets them without repeats. */
static bool add_outline(const cutter *cut, const coir_collider *shape, coir_vec2 *points)
{
    uint32_t count = 0, needed = shape->kind == COIR_COLLIDER_CHAIN ? 2 : 3;
    for (int i = 0; i < shape->count; i++) {
        if (!coir_check_within("a point of the shape", shape->points[i], LARGEST_SHAPE)) {
            return false;
        }
        if (count == 0 || !too_near(shape->points[i], points[count - 1])) {
            points[count++] = shape->points[i];
        }
    }

    bool closed = false;
    while (count > 2 && too_near(points[0], points[count - 1]) && (needed == 3 || count > 3)) {
        closed = true;
        count--;
    }
    if (count < needed) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the shape needs %u different points, and has %u", needed, count);
    }
    return shape->kind == COIR_COLLIDER_POLYGON
               ? add_polygon(cut, points, count)
               : add_chain(cut, points, count, closed || shape->kind == COIR_COLLIDER_LOOP);
}

static bool add_points(const cutter *cut, const coir_collider *shape)
{
    if (!coir_check_given("the shape's `points`", shape->points) ||
        !coir_check_range("the shape's number of points", shape->count, shape->kind == COIR_COLLIDER_CHAIN ? 2 : 3,
                          MAX_POINTS)) {
        return false;
    }
    coir_vec2 few[FEW_POINTS];
    coir_vec2 *many = shape->count > FEW_POINTS ? coir_alloc((size_t)shape->count * sizeof *many) : NULL;
    bool added = (many || shape->count <= FEW_POINTS) && add_outline(cut, shape, many ? many : few);
    coir_free(many);
    return added;
}

static bool add_shape(const cutter *cut, const coir_collider *shape)
{
    if (shape->kind >= COIR_COLLIDER_POLYGON) {
        return add_points(cut, shape);
    }
    if (shape->kind == COIR_COLLIDER_CIRCLE) {
        return coir_check_range("the circle's radius", shape->radius, COIR_SMALLEST_SHAPE / 2, LARGEST_SHAPE / 2) &&
               add(cut, (coir_piece){.radius = shape->radius, .count = 1});
    }
    return coir_check_range("the shape's width", shape->size.x, COIR_SMALLEST_SHAPE, LARGEST_SHAPE) &&
           coir_check_range("the shape's height", shape->size.y, COIR_SMALLEST_SHAPE, LARGEST_SHAPE) &&
           (shape->kind == COIR_COLLIDER_BOX ? add_box(cut, shape->size.x / 2, shape->size.y / 2)
                                             : add_capsule(cut, shape->size));
}

bool coir_pieces_add_collider(coir_pieces *pieces, const coir_collider *shape)
{
    if (!coir_check_given("the shape", shape) || !coir_check_enum("kind of shape", (int)shape->kind, COIR_COLLIDER_LOOP) ||
        !coir_check_number("the shape's rotation", shape->rotation) ||
        !coir_check_within("the shape's offset", shape->offset, COIR_PHYSICS_REACH / 2)) {
        return false;
    }
    uint32_t before = pieces->count;
    cutter cut = {pieces, coir_body_pose_transform((coir_body_pose){shape->offset, shape->rotation}), shape->one_way};
    bool added =
        add_shape(&cut, shape) &&
        (pieces->count > before || coir_fail(COIR_ERROR_ARGUMENT, "the shape has no area: its points are in a line"));
    pieces->count = added ? pieces->count : before;
    return added;
}
