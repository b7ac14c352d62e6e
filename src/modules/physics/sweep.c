/* Finds the sensors that fast bodies cross within a step, and the bodies that fast sensors cross.
 *
 * The solver tests a sensor only where a step leaves it. So in a layer that has a sensor, each body that moves notes its path.
 * One that goes further than half of its own thickness is tested along all of it. */
#include "base/memory.h"
#include "base/sort.h"
#include "modules/physics/internal.h"

/* In points: how far into a shape one advance may go. It is less than half of the smallest shape. */
#define OVERSHOOT 0.1F

/* ---- Paths ---- */

void coir_path_extend(coir_body *body, coir_body_pose to)
{
    coir_path *path = &body->path;
    if (!body->slots[COIR_LIST_SWEPT]) {
        coir_body_list_add(body, COIR_LIST_SWEPT);
        path->poses[0] = body->pose;
        path->count = 1;
        path->placed = false;
    }
    const coir_body_pose *last = &path->poses[path->count - 1];
    if (fabsf(to.rotation - last->rotation) > 180) {
        to.rotation -= 360 * floorf((to.rotation - last->rotation) / 360 + 0.5F);
    }
    if (path->count == 1 || !coir_same_vec2(to.position, last->position)) {
        path->count += path->count < COIR_PATH_POSES;
    }
    path->poses[path->count - 1] = to;
}

void coir_body_pass(coir_body *body, coir_body_pose pose)
{
    if (body->world && body->world->sensor_count > 0 && coir_vec2_within(pose.position, 2 * COIR_PHYSICS_REACH)) {
        coir_path_extend(body, pose);
        body->path.placed = true;
    }
}

void coir_on_body_met(coir_body *body, const coir_body_pose *pose)
{
    if (!coir_same_vec2(pose->position, body->pose.position) && isfinite(pose->rotation)) {
        coir_body_pass(body, *pose);
    }
}

static float distance_between(coir_vec2 a, coir_vec2 b)
{
    return coir_vec2_length(coir_vec2_subtract(a, b));
}

static float length_of(const coir_path *path)
{
    float length = 0;
    for (int i = 1; i < path->count; i++) {
        length += distance_between(path->poses[i].position, path->poses[i - 1].position);
    }
    return length;
}

static float radians_of(const coir_path *path)
{
    float degrees = 0;
    for (int i = 1; i < path->count; i++) {
        degrees += fabsf(path->poses[i].rotation - path->poses[i - 1].rotation);
    }
    return degrees / COIR_DEGREES_PER_RADIAN;
}

/* ---- Which bodies are fast ---- */

/* Turning about `center` moves no side of the piece further than it moves a point that is this far out. */
static float reach_of(const coir_piece *piece, coir_vec2 center)
{
    float reach = 0;
    for (int i = 0; i < piece->count; i++) {
        reach = fmaxf(reach, distance_between(piece->points[i], center));
    }
    return reach;
}

static float thickness_of(const coir_piece *piece)
{
    float thickness = piece->count > 2 ? INFINITY : 2 * piece->radius;
    for (int i = 0; piece->count > 2 && i < piece->count; i++) {
        coir_vec2 side = coir_vec2_normalize(coir_vec2_subtract(piece->points[(i + 1) % piece->count], piece->points[i]));
        float height = 0;
        for (int j = 0; j < piece->count; j++) {
            coir_vec2 corner = coir_vec2_subtract(piece->points[j], piece->points[i]);
            height = fmaxf(height, side.x * corner.y - side.y * corner.x);
        }
        thickness = fminf(thickness, height);
    }
    return fmaxf(thickness, COIR_SMALLEST_SHAPE);
}

static void measure(void *user, coir_body *body, const coir_piece *piece)
{
    (void)user;
    body->thickness = fminf(body->thickness, thickness_of(piece));
    body->reach = fmaxf(body->reach, reach_of(piece, body->center));
}

/* Two bodies that are both slower cannot pass through each other in a step. */
static bool is_fast(coir_body *body)
{
    if (body->thickness == 0) {
        body->thickness = INFINITY;
        body->reach = 0;
        coir_body_visit_pieces(body, measure, NULL);
    }
    return length_of(&body->path) + body->reach * radians_of(&body->path) > body->thickness / 2;
}

/* ---- When two pieces meet ---- */

/* A straight part of a path. Times are fractions of the step. */
typedef struct leg {
    float start, end;
    coir_body_pose from; /* of the centre of mass */
    coir_vec2 velocity;
    float spin;
} leg;

typedef struct route {
    leg legs[COIR_PATH_POSES - 1];
    int count;
} route;

static coir_body_pose center_pose(const coir_body *body, coir_body_pose pose, coir_vec2 origin)
{
    pose.position = coir_vec2_subtract(pose.position, origin);
    return (coir_body_pose){coir_body_center_at(body, pose), pose.rotation};
}

/* It is about `origin`, so that no precision is lost far from the layer's. The body is taken to keep one speed all along it. */
static void find_route(const coir_body *body, coir_vec2 origin, route *found)
{
    const coir_path *path = &body->path;
    *found = (route){.legs = {{.end = 1, .from = center_pose(body, body->pose, origin)}}};
    float length = body->slots[COIR_LIST_SWEPT] ? length_of(path) : 0, start = 0;
    for (int i = 1; body->slots[COIR_LIST_SWEPT] && i < path->count; i++) {
        float share = length > 0 ? distance_between(path->poses[i].position, path->poses[i - 1].position) / length : 1;
        if (share > 1e-6F) {
            coir_body_pose from = center_pose(body, path->poses[i - 1], origin),
                           to = center_pose(body, path->poses[i], origin);
            found->legs[found->count++] = (leg){start, start + share, from,
                                                coir_vec2_scale(coir_vec2_subtract(to.position, from.position), 1 / share),
                                                (to.rotation - from.rotation) / share};
            start += share;
        }
    }
    found->count += found->count == 0;
}

/* A piece of a body, on one leg. */
typedef struct moving_piece {
    const coir_piece *piece;
    coir_vec2 center;
    const leg *leg;
} moving_piece;

static coir_piece piece_at(const moving_piece *moving, float time)
{
    const leg *along = moving->leg;
    float since = time - along->start;
    coir_transform place = coir_body_pose_transform(
        (coir_body_pose){coir_vec2_add(along->from.position, coir_vec2_scale(along->velocity, since)),
                         along->from.rotation + along->spin * since});
    coir_piece placed = *moving->piece;
    for (int i = 0; i < placed.count; i++) {
        placed.points[i] = coir_transform_point(&place, coir_vec2_subtract(placed.points[i], moving->center));
    }
    return placed;
}

/* The most speed that its spin gives any of it. */
static float rim_speed(const moving_piece *moving)
{
    float spin = fabsf(moving->leg->spin);
    return spin > 0 ? spin / COIR_DEGREES_PER_RADIAN * reach_of(moving->piece, moving->center) : 0;
}

/* The gap between the two can close only so fast. So each advance by the time that takes is safe, and a few arrive. */
static bool meet(const moving_piece *own, const moving_piece *other, coir_sweep_hit *hit)
{
    float time = fmaxf(own->leg->start, other->leg->start), end = fminf(own->leg->end, other->leg->end);
    float rims = rim_speed(own) + rim_speed(other);
    coir_vec2 velocity = coir_vec2_subtract(own->leg->velocity, other->leg->velocity), nearest[2];
    coir_vec2 normal =
        coir_vec2_length(velocity) > 0 ? coir_vec2_normalize(coir_vec2_scale(velocity, -1)) : (coir_vec2){0, 1};
    for (int tries = 0; time <= end; tries++) {
        coir_piece a = piece_at(own, time), b = piece_at(other, time);
        float distance = coir_solver_distance(&a, (coir_vec2){0}, &b, nearest), gap = distance - a.radius - b.radius;
        if (distance >= COIR_TOUCHING) {
            normal = coir_vec2_normalize(coir_vec2_subtract(nearest[0], nearest[1]));
        }
        if (gap < COIR_TOUCHING) {
            hit->time = time;
            hit->point = coir_vec2_add(nearest[1], coir_vec2_scale(normal, b.radius));
            hit->normal = normal;
            return true;
        }
        float closing = rims - coir_vec2_dot(velocity, normal);
        if (!(gap - COIR_TOUCHING < closing * (end - time))) {
            break;
        }

        /* A shape that spins just clear of another would take very many. */
        time = fminf(time + fmaxf((gap + OVERSHOOT) / closing, tries < 32 ? 0 : 1.0F / 128), end);
    }
    return false;
}

/* ---- Sweeping a body ---- */

typedef struct sweep {
    coir_body *body;
    coir_vec2 origin;
    route route;
    const coir_piece *piece;
    float margin; /* how far another body may have been from where the solver has it */
} sweep;

static bool is_held_apart(const coir_body *body, const coir_body *other)
{
    for (uint32_t i = other->first_joint ? body->first_joint : 0; i; i = coir_joint_next(body, i)) {
        const coir_joint_record *joint = &body->physics->joints[i];
        if (!joint->collide && (joint->bodies[0] == other || joint->bodies[1] == other)) {
            return true;
        }
    }
    return false;
}

/* The second half of the array is for sorting. */
static void keep(coir_world *world, const coir_sweep_hit *hit)
{
    if (COIR_RESERVE(world->sweep_hits, world->sweep_hit_capacity, 2 * ((size_t)world->sweep_hit_count + 1))) {
        world->sweep_hits[world->sweep_hit_count++] = *hit;
    }
}

/* It passes over the pairs that the solver would. */
static void test_piece(void *user, coir_body *other, const coir_piece *piece)
{
    const sweep *search = user;
    const coir_body *body = search->body;
    if ((body->kind != COIR_BODY_SENSOR && other->kind != COIR_BODY_SENSOR) || !coir_bodies_collide(body, other) ||
        (piece->count == 2 && search->piece->count == 2) || is_held_apart(body, other)) {
        return;
    }
    route others;
    find_route(other, search->origin, &others);
    for (int i = 0; i < search->route.count; i++) {
        for (int j = 0; j < others.count; j++) {
            coir_sweep_hit hit = {.nodes = {body->node, other->node}, .direct = i == 0 && j == 0};
            if (meet(&(moving_piece){search->piece, body->center, &search->route.legs[i]},
                     &(moving_piece){piece, other->center, &others.legs[j]}, &hit)) {
                hit.point = coir_vec2_add(hit.point, search->origin);
                keep(body->world, &hit);
                return;
            }
        }
    }
}

static void sweep_piece(void *user, coir_body *body, const coir_piece *piece)
{
    sweep *search = user;
    coir_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (const leg *along = search->route.legs; along < search->route.legs + search->route.count; along++) {
        moving_piece moving = {piece, body->center, along};
        float margin = search->margin + rim_speed(&moving) * (along->end - along->start) / 2;
        for (int end = 0; end < 2; end++) {
            coir_piece placed = piece_at(&moving, end ? along->end : along->start);
            coir_rect box = coir_piece_bounds(&placed);
            low = (coir_vec2){fminf(low.x, box.x - margin), fminf(low.y, box.y - margin)};
            high = (coir_vec2){fmaxf(high.x, box.x + box.width + margin), fmaxf(high.y, box.y + box.height + margin)};
        }
    }
    search->piece = piece;
    coir_rect area = {low.x + search->origin.x, low.y + search->origin.y, high.x - low.x, high.y - low.y};
    coir_world_gather(body->world, area, test_piece, search);
}

static void find_hits(coir_world *world)
{
    const coir_body_list *list = &world->lists[COIR_LIST_SWEPT];
    bool any_fast = false;
    for (uint32_t i = 0; i < list->count && !any_fast; i++) {
        any_fast = is_fast(list->items[i]);
    }
    if (!any_fast || !coir_world_sync(world)) {
        return;
    }

    /* The solver's bounds of a body cover a straight move of its own, but no other. */
    sweep search = {.margin = 0};
    for (uint32_t i = 0; i < list->count; i++) {
        const coir_path *path = &list->items[i]->path;
        search.margin = path->placed ? fmaxf(search.margin, length_of(path)) : search.margin;
    }
    coir_body_list_sort(world, COIR_LIST_SWEPT);
    for (uint32_t i = 0; i < list->count; i++) {
        search.body = list->items[i];
        if (!search.body->outside && is_fast(search.body)) {
            search.origin = search.body->pose.position;
            find_route(search.body, search.origin, &search.route);
            coir_body_visit_pieces(search.body, sweep_piece, &search);
        }
    }
}

/* ---- Reporting ---- */

static bool is_earlier(const void *a, const void *b)
{
    return ((const coir_sweep_hit *)a)->time < ((const coir_sweep_hit *)b)->time;
}

static bool find_bodies(const coir_world *world, const coir_sweep_hit *hit, coir_body *bodies[2])
{
    bodies[0] = coir_body_find_silently(hit->nodes[0]);
    bodies[1] = coir_body_find_silently(hit->nodes[1]);
    return bodies[0] && bodies[1] && bodies[0]->world == world && bodies[1]->world == world;
}

/* A shot must hit the nearest target first, and before the wall behind that. */
void coir_world_sweep(coir_world *world)
{
    if (world->sensor_count > 0) {
        coir_world_follow(world);
        find_hits(world);
    }
    coir_body_list_clear(world, COIR_LIST_SWEPT);
    uint32_t count = world->sweep_hit_count;
    world->sweep_hit_count = 0;
    if (count > 1) {
        coir_sort(world->sweep_hits, count, sizeof *world->sweep_hits, world->sweep_hits + count, is_earlier);
    }
    for (uint32_t i = 0; i < count; i++) {
        const coir_sweep_hit *hit = &world->sweep_hits[i];
        coir_body *bodies[2];
        if (find_bodies(world, hit, bodies) && coir_contacts_allow(bodies[0], bodies[1], hit->point, hit->normal) &&
            find_bodies(world, hit, bodies)) {
            coir_contacts_touch(bodies[0], bodies[1], hit->point, hit->normal, 0);
            if (hit->direct) {
                coir_contacts_begin_now(bodies[0], bodies[1]);
            }
        }
    }
}
