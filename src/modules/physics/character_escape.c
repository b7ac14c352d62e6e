/* Getting a character out of solids: where it was placed, where a tile was set, or where a moving body has squeezed it. */
#include "modules/physics/character.h"

#define FURTHEST_ESCAPE 4096.0

enum {
    MAX_OVERLAPS = 4 /* that suggest a way out */
};

static bool is_solid(const coir_obstacle *obstacle)
{
    return !obstacle->one_way && !obstacle->soft;
}

static bool overlaps(const coir_mover *mover, const coir_obstacle *obstacle, coir_vec2d position, double depth)
{
    return is_solid(obstacle) && coir_extents_touch(&obstacle->extent, &(coir_extent){position, position}) &&
           coir_convex_nearest(coir_obstacle_shape(mover, obstacle), position).distance < -depth;
}

/* The tile body that has the character's middle inside it, or null. */
static coir_body *find_burial(const coir_mover *mover, coir_vec2d position)
{
    const coir_hull *hull = &mover->character->hull;
    for (int i = 0; i < hull->count; i++) {
        position = minus(position, times(hull->corners[i], 1.0 / hull->count));
    }
    for (const coir_tile_solid *solid = mover->shared->tiles->first; solid; solid = solid->next) {
        coir_body *body = solid->body;
        coir_transform pose = coir_body_pose_transform(body->pose);
        coir_vec2 point;
        if (body->world == mover->body->world && !body->one_way && coir_mover_collides(mover, body) &&
            coir_transform_undo(&body->stretch, narrowed(untransformed(&pose, position)), &point) &&
            solid->contains(solid, point)) {
            return body;
        }
    }
    return NULL;
}

/* The same as coir_mover_exit, among the obstacles that are gathered, and with no regard to the insides of tile bodies. */
static double leave_obstacles(const coir_mover *mover, coir_vec2d from, coir_vec2d direction, double distance, double limit)
{
    for (bool moved = true; moved && distance <= limit;) {
        moved = false;
        for (uint32_t i = 0; i < mover->shared->obstacle_count; i++) {
            const coir_obstacle *obstacle = &mover->shared->obstacles[i];
            coir_crossing crossing;
            if (overlaps(mover, obstacle, plus(from, times(direction, distance)), mover->tolerance) &&
                coir_convex_cross(coir_obstacle_shape(mover, obstacle), 0, from, direction, &crossing) &&
                crossing.leave > distance) {
                distance = crossing.leave;
                moved = true;
            }
        }
    }
    return distance;
}

double coir_mover_exit(coir_mover *mover, coir_vec2d from, coir_vec2d direction, double limit)
{
    coir_mover_gather(mover, coir_extent_between(from, plus(from, times(direction, limit)), 0));
    return leave_obstacles(mover, from, direction, 0, limit);
}

/* How far the line goes from `distance` on before it is inside a solid. What the character overlaps now may be left out. */
static double next_solid(const coir_mover *mover, coir_vec2d from, coir_vec2d direction, double distance, bool others_only)
{
    double nearest = INFINITY;
    for (uint32_t i = 0; i < mover->shared->obstacle_count; i++) {
        const coir_obstacle *obstacle = &mover->shared->obstacles[i];
        coir_crossing crossing;
        if (is_solid(obstacle) &&
            coir_convex_cross(coir_obstacle_shape(mover, obstacle), 2 * mover->tolerance, from, direction, &crossing) &&
            crossing.leave > distance &&
            !(others_only && overlaps(mover, obstacle, mover->state.position, 2 * mover->tolerance))) {
            nearest = least(nearest, greatest(crossing.enter, distance));
        }
    }
    return nearest;
}

typedef struct search {
    coir_mover *mover;
    bool squeezed;
    double limit; /* of each leg */
    double cost;  /* of the best so far */
    coir_vec2d best;
} search;

static void try_direction(search *ways, coir_vec2d from, coir_vec2d direction)
{
    const coir_mover *mover = ways->mover;
    double distance = leave_obstacles(mover, from, direction, 0, ways->limit);
    while (distance <= ways->limit && find_burial(mover, plus(from, times(direction, distance)))) {
        distance = next_solid(mover, from, direction, distance + mover->tolerance, false);
        distance = leave_obstacles(mover, from, direction, distance, ways->limit);
    }
    if (distance > ways->limit || (ways->squeezed && next_solid(mover, from, direction, 0, true) < distance)) {
        return;
    }

    /* In a side view, it would rather come out on top than underneath, and does not slide down a slope. */
    coir_vec2d place = plus(from, times(direction, distance)), way = minus(place, mover->state.position);
    way.y *= mover->character->top_down ? 1 : (way.y > 0 ? 0.45 : 1.5);
    double cost = fabs(way.x) + fabs(way.y);
    if (cost < ways->cost) {
        ways->cost = cost;
        ways->best = place;
    }
}

/* Straight out, or first out of one obstacle and then out of the rest, as a corner needs. */
static void try_all(search *ways, const coir_nearest *parts, int count)
{
    static const coir_vec2d directions[] = {{0, 1},     {1, 0},      {-1, 0},     {0, -1},
                                            {0.6, 0.8}, {-0.6, 0.8}, {0.6, -0.8}, {-0.6, -0.8}};
    coir_vec2d position = ways->mover->state.position;
    for (int first = -1; first < count; first++) {
        coir_vec2d from = first < 0 ? position : minus(position, times(parts[first].normal, parts[first].distance));
        if (first >= 0 && (-parts[first].distance > ways->limit ||
                           (ways->squeezed &&
                            next_solid(ways->mover, position, parts[first].normal, 0, true) < -parts[first].distance))) {
            continue;
        }
        for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
            try_direction(ways, from, directions[i]);
        }
        for (int i = 0; i < count; i++) {
            try_direction(ways, from, parts[i].normal);
        }
    }
}

double coir_mover_escape(coir_mover *mover, bool squeezed)
{
    coir_character_state *state = &mover->state;
    coir_mover_gather(mover, (coir_extent){state->position, state->position});
    coir_nearest parts[MAX_OVERLAPS];
    int count = 0;
    double depth = 0;
    for (uint32_t i = 0; i < mover->shared->obstacle_count; i++) {
        const coir_obstacle *obstacle = &mover->shared->obstacles[i];
        if (overlaps(mover, obstacle, state->position, 2 * mover->tolerance)) {
            coir_nearest part = coir_convex_nearest(coir_obstacle_shape(mover, obstacle), state->position);
            coir_mover_meet(mover, obstacle->body, coir_mover_describe(mover, obstacle, state->position, part).point,
                            part.normal);
            depth = greatest(depth, -part.distance);
            if (count < MAX_OVERLAPS) {
                parts[count++] = part;
            }
        }
    }

    /* A move cannot bury it without crossing an edge. */
    coir_vec2d size = minus(mover->character->hull.extent.high, mover->character->hull.extent.low);
    bool unsure = state->placed || state->tile_revision != mover->shared->tiles->revision;
    coir_body *burial = unsure && count == 0 ? find_burial(mover, state->position) : NULL;
    state->placed = state->stuck = false;
    state->tile_revision = mover->shared->tiles->revision;
    if (burial) {
        coir_mover_meet(mover, burial, state->position, (coir_vec2d){0, 1});
        depth = size.y;
    } else if (count == 0) {
        return 0;
    }

    search ways = {.mover = mover, .squeezed = squeezed && !burial, .limit = greatest(size.x, size.y), .cost = INFINITY};
    for (bool last = false; !last && !mover->failed;) {
        coir_mover_gather(mover, coir_extent_between(state->position, state->position, 2 * ways.limit));
        try_all(&ways, parts, count);
        last = ways.squeezed || ways.cost <= 0.45 * ways.limit || ways.limit >= FURTHEST_ESCAPE;
        ways.limit = least(4 * ways.limit, FURTHEST_ESCAPE);
    }
    state->stuck = ways.cost == INFINITY;
    state->position = ways.cost < INFINITY ? ways.best : state->position;
    return depth;
}
