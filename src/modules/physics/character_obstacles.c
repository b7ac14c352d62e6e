/* What is near a character, and what of that stops a move. */
#include "modules/physics/character.h"

#include "base/memory.h"
#include "base/sort.h"

/* ---- Gathering ---- */

bool coir_mover_collides(const coir_mover *mover, const coir_body *other)
{
    if (other == mover->body || other->kind == COIR_BODY_SENSOR || !coir_bodies_collide(mover->body, other)) {
        return false;
    }
    for (int i = 0; i < mover->refused_count; i++) {
        if (mover->refused[i].id == other->node.id) {
            return false;
        }
    }
    return true;
}

static void add_obstacle(void *user, coir_body *body, const coir_piece *piece)
{
    coir_mover *mover = user;
    coir_characters *shared = mover->shared;
    if (mover->failed || !coir_mover_collides(mover, body)) {
        return;
    }

    /* The second half of the obstacles is for sorting. */
    if (!COIR_RESERVE(shared->obstacles, shared->obstacle_capacity, 2 * ((size_t)shared->obstacle_count + 1)) ||
        !COIR_RESERVE(shared->sides, shared->side_capacity,
                      (size_t)shared->side_count + COIR_PIECE_CORNERS + COIR_HULL_CORNERS)) {
        mover->failed = true;
        return;
    }
    coir_obstacle *added = &shared->obstacles[shared->obstacle_count];
    coir_transform pose = body->pose.rotation == 0 ? coir_transform_scaling((coir_vec2){1, 1}, body->pose.position)
                                                   : coir_body_pose_transform(body->pose);
    for (int i = 0; i < piece->count; i++) {
        added->corners[i] = transformed(&pose, widened(piece->points[i]));
    }

    /* The solver's bounds are loose, by an amount that depends on its history. */
    const coir_hull *hull = body->kind == COIR_BODY_DYNAMIC ? &mover->character->padded : &mover->character->hull;
    coir_extent own = coir_extent_of(added->corners, piece->count, piece->radius);
    added->extent = (coir_extent){plus(own.low, hull->extent.low), plus(own.high, hull->extent.high)};
    if (!coir_extents_touch(&added->extent, &mover->gathered)) {
        return;
    }
    added->body = body;
    added->corner_count = piece->count;
    added->own_radius = piece->radius;
    added->radius = piece->radius + hull->radius;
    added->up = widened(pose.y);
    added->one_way = piece->one_way;
    added->soft = body->kind == COIR_BODY_DYNAMIC || body->driver == mover->body->driver;
    added->first_side = shared->side_count;
    added->side_count =
        coir_sum_sides(added->corners, piece->count, hull->corners, hull->count, &shared->sides[shared->side_count]);
    shared->side_count += (uint32_t)added->side_count;
    shared->obstacle_count++;
}

/* Ties are settled by this order, so it must not depend on how the solver keeps its pieces. */
static bool comes_before(const void *first, const void *second)
{
    const coir_obstacle *a = first, *b = second;
    if (a->body != b->body) {
        return a->body->serial < b->body->serial;
    }
    for (int i = 0; i < a->corner_count && i < b->corner_count; i++) {
        if (a->corners[i].x != b->corners[i].x || a->corners[i].y != b->corners[i].y) {
            return a->corners[i].x != b->corners[i].x ? a->corners[i].x < b->corners[i].x
                                                      : a->corners[i].y < b->corners[i].y;
        }
    }
    return a->corner_count != b->corner_count ? a->corner_count < b->corner_count : a->one_way < b->one_way;
}

void coir_mover_gather(coir_mover *mover, coir_extent area)
{
    coir_extent *have = &mover->gathered;
    if (area.low.x >= have->low.x && area.low.y >= have->low.y && area.high.x <= have->high.x &&
        area.high.y <= have->high.y) {
        return;
    }

    /* The margin is for the casts that follow. */
    *have = coir_extent_between(area.low, area.high, 16 * mover->tolerance + 0.5);
    have->low.y -= mover->step;
    have->high.y += mover->step;
    coir_characters *shared = mover->shared;
    coir_extent reach = coir_extent_between(minus(have->low, mover->character->padded.extent.high),
                                            minus(have->high, mover->character->padded.extent.low), 2 * mover->tolerance);
    coir_vec2 low = narrowed(reach.low), high = narrowed(reach.high);
    shared->obstacle_count = shared->side_count = 0;
    coir_world_gather(mover->body->world, (coir_rect){low.x, low.y, high.x - low.x, high.y - low.y}, add_obstacle, mover);
    if (shared->obstacle_count > 1) {
        coir_sort(shared->obstacles, shared->obstacle_count, sizeof *shared->obstacles,
                  shared->obstacles + shared->obstacle_count, comes_before);
    }
}

coir_meeting *coir_mover_meet(coir_mover *mover, coir_body *other, coir_vec2d point, coir_vec2d normal)
{
    for (int i = 0; i < mover->met_count; i++) {
        if (mover->met[i].body == other) {
            return &mover->met[i];
        }
    }
    if (mover->met_count == COIR_MET_BODIES) {
        return NULL;
    }
    mover->met[mover->met_count] = (coir_meeting){.body = other, .node = other->node, .point = point, .normal = normal};
    return &mover->met[mover->met_count++];
}

coir_meeting *coir_mover_touch(coir_mover *mover, const coir_contact_hit *hit)
{
    coir_meeting *meeting = coir_mover_meet(mover, hit->body, hit->point, hit->normal);
    if (meeting && !meeting->touched) {
        meeting->touched = true;
        meeting->point = hit->point;
        meeting->normal = hit->normal;
        meeting->speed = greatest(-dot(mover->velocity, hit->normal), 0);
    }
    return meeting;
}

/* ---- Describing a hit ---- */

/* The corners of a shape that are furthest along a normal. */
typedef struct front {
    double height;
    double low, high; /* across the normal */
} front;

static front front_of(const coir_vec2d *corners, int count, coir_vec2d normal, double tolerance)
{
    front found = {-INFINITY, INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        found.height = greatest(found.height, dot(corners[i], normal));
    }
    for (int i = 0; i < count; i++) {
        if (dot(corners[i], normal) >= found.height - tolerance) {
            found.low = least(found.low, cross(normal, corners[i]));
            found.high = greatest(found.high, cross(normal, corners[i]));
        }
    }
    return found;
}

static bool is_near(coir_vec2d a, coir_vec2d b, double distance)
{
    return fabs(a.x - b.x) <= distance && fabs(a.y - b.y) <= distance;
}

/* A round character rolls onto a low step over its corner, at angles that would be too steep for a slope. */
static bool is_edge_of_step(const coir_mover *mover, const coir_obstacle *obstacle, const coir_contact_hit *hit)
{
    if (hit->flat || obstacle->own_radius > 0 || hit->normal.y < 0.1 ||
        hit->radius * (1 - hit->normal.y) > mover->step + mover->tolerance) {
        return false;
    }
    for (uint32_t k = 0; k < mover->shared->obstacle_count; k++) {
        coir_convex shape = coir_obstacle_shape(mover, &mover->shared->obstacles[k]);
        for (int i = 0, before = shape.count - 1; i < shape.count; before = i++) {
            const coir_side *top = hit->normal.x > 0 ? &shape.sides[i] : &shape.sides[before];
            if (is_near(shape.sides[i].point, hit->from, mover->tolerance) && top->length > 0 &&
                top->normal.y >= mover->character->floor_cosine) {
                return true;
            }
        }
    }
    return false;
}

coir_contact_hit coir_mover_describe(const coir_mover *mover, const coir_obstacle *obstacle, coir_vec2d position,
                                     coir_nearest part)
{
    const coir_side *side = &coir_obstacle_shape(mover, obstacle).sides[part.side];
    coir_vec2d normal = part.normal;
    coir_contact_hit hit = {.found = true,
                            .depth = -part.distance,
                            .normal = normal,
                            .body = obstacle->body,
                            .one_way = obstacle->one_way,
                            .flat = !part.corner,
                            .from = part.corner ? side->point : plus(side->point, times(normal, obstacle->radius)),
                            .radius = obstacle->radius};
    hit.to = plus(hit.from, times(left_of(normal), part.corner ? 0 : side->length));
    hit.floor = !mover->character->top_down &&
                (normal.y >= mover->character->floor_cosine || is_edge_of_step(mover, obstacle, &hit));

    /* The point is the middle of what the two have in common. */
    const coir_hull *hull = &mover->character->hull;
    front theirs = front_of(obstacle->corners, obstacle->corner_count, normal, 4 * mover->tolerance);
    front own = front_of(hull->corners, hull->count, normal, 4 * mover->tolerance);
    double across = cross(normal, position);
    double middle = (greatest(theirs.low, across - own.high) + least(theirs.high, across - own.low)) / 2;
    hit.point = plus(times(normal, theirs.height + obstacle->own_radius), times(left_of(normal), middle));
    hit.offside = greatest(greatest(obstacle->extent.low.x - hull->extent.low.x - position.x,
                                    position.x - (obstacle->extent.high.x - hull->extent.high.x)),
                           0);
    return hit;
}

/* ---- Casting ---- */

static bool has_corner(const coir_obstacle *obstacle, coir_vec2d corner, double distance)
{
    bool found = false;
    for (int i = 0; i < obstacle->corner_count && !found; i++) {
        found = is_near(obstacle->corners[i], corner, distance);
    }
    return found;
}

/* Whether the hit is only on corners at which the platform goes on, as a piece that the character is passing through. It would
 * otherwise stand on a joint of a one-way slope, with its feet under the surface. */
static bool is_on_joint(const coir_mover *mover, const coir_obstacle *obstacle, coir_vec2d position, coir_vec2d normal)
{
    double tolerance = 4 * mover->tolerance;
    double top = front_of(obstacle->corners, obstacle->corner_count, normal, 0).height;
    for (uint32_t k = 0; k < mover->shared->obstacle_count; k++) {
        const coir_obstacle *other = &mover->shared->obstacles[k];
        bool joint = other->one_way && other != obstacle;
        for (int i = 0; i < obstacle->corner_count && joint; i++) {
            joint =
                dot(obstacle->corners[i], normal) < top - tolerance || has_corner(other, obstacle->corners[i], tolerance);
        }
        if (joint && coir_convex_nearest(coir_obstacle_shape(mover, other), position).distance < -tolerance) {
            return true;
        }
    }
    return false;
}

static bool platform_stops(const coir_mover *mover, const coir_obstacle *obstacle, coir_vec2d position, coir_nearest part)
{
    if (dot(part.normal, obstacle->up) < 1.0 / 64 ||
        (mover->dropping &&
         fabs(dot(minus(position, mover->drop_position), mover->state.drop_normal)) <= 1 + mover->tolerance)) {
        return false;
    }

    /* A round character passes the end of a platform that it could not stand on. */
    if (part.corner && dot(part.normal, obstacle->up) < mover->character->floor_cosine &&
        !coir_mover_describe(mover, obstacle, position, part).floor) {
        return false;
    }
    return !is_on_joint(mover, obstacle, position, part.normal);
}

typedef struct candidate {
    const coir_obstacle *obstacle;
    double order; /* when the move would be deeper than the tolerance. That decides between obstacles that meet at a seam */
    double fraction;
    coir_nearest part;
} candidate;

/* What the character already overlaps stops it only from going deeper. */
static bool stops_from_inside(const coir_mover *mover, candidate *found, coir_vec2d from, coir_vec2d way)
{
    const coir_obstacle *obstacle = found->obstacle;
    found->order = found->fraction = 0;
    found->part = coir_convex_nearest(coir_obstacle_shape(mover, obstacle), from);
    double deepest = obstacle->one_way ? 2 * mover->tolerance : (obstacle->soft ? mover->step + 1 : INFINITY);
    return -found->part.distance <= deepest && dot(way, found->part.normal) < -1e-9 * length_of(way);
}

static void find_surface(const coir_mover *mover, candidate *found, coir_crossing deep, coir_vec2d from, coir_vec2d way)
{
    coir_convex shape = coir_obstacle_shape(mover, found->obstacle);
    coir_crossing surface;
    found->order = deep.enter;
    found->fraction = coir_convex_cross(shape, 0, from, way, &surface) ? greatest(surface.enter, 0) : deep.enter;
    if (shape.radius > mover->tolerance) {
        found->part = coir_convex_nearest(shape, plus(from, times(way, found->fraction)));
        return;
    }
    const coir_side *side = &shape.sides[deep.side];
    double height = dot(minus(from, side->point), side->normal) - shape.radius, descent = -dot(way, side->normal);
    found->fraction = greatest(found->fraction, height / descent);
    found->part = (coir_nearest){height - descent * found->fraction, side->normal, deep.side, false};
}

coir_contact_hit coir_mover_cast(coir_mover *mover, coir_vec2d from, coir_vec2d way)
{
    if (dot(way, way) < 1e-24) {
        return (coir_contact_hit){.fraction = 1};
    }
    coir_extent swept = coir_extent_between(from, plus(from, way), mover->tolerance);
    coir_mover_gather(mover, swept);

    candidate best = {.order = INFINITY, .fraction = 1};
    for (uint32_t i = 0; i < mover->shared->obstacle_count; i++) {
        candidate next = {.obstacle = &mover->shared->obstacles[i]};
        const coir_body *body = next.obstacle->body;
        coir_crossing deep;
        if (!coir_extents_touch(&next.obstacle->extent, &swept) || body == mover->except ||
            (mover->only && body != mover->only) ||
            !coir_convex_cross(coir_obstacle_shape(mover, next.obstacle), mover->tolerance, from, way, &deep) ||
            deep.leave <= 0 || greatest(deep.enter, 0) >= best.order) {
            continue;
        }
        if (deep.enter >= 0) {
            find_surface(mover, &next, deep, from, way);
        } else if (!stops_from_inside(mover, &next, from, way)) {
            continue;
        }
        if (!next.obstacle->one_way ||
            platform_stops(mover, next.obstacle, plus(from, times(way, next.fraction)), next.part)) {
            best = next;
        }
    }
    if (!best.obstacle || best.fraction >= 1) {
        return (coir_contact_hit){.fraction = 1};
    }
    coir_contact_hit hit = coir_mover_describe(mover, best.obstacle, plus(from, times(way, best.fraction)), best.part);
    hit.fraction = best.fraction;
    coir_mover_meet(mover, hit.body, hit.point, hit.normal);
    return hit;
}
