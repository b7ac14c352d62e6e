/* Ray casts, shape casts and overlap queries.
 *
 * A query between steps leaves the solver alone, and finds the bodies that have changed since the last step through unsynced.h. If
 * it synced, a game that looks under the pointer in every frame would change the solver's order, and so its result, with the frame
 * rate. */
#include "base/sort.h"
#include "modules/physics/internal.h"

typedef struct query {
    coir_world *world;
    coir_query_desc desc;
    int count, capacity;
    coir_hit *hits;

    /* For a shape. Its pieces are about (0, 0), which stands for `from`, so that no precision is lost far from the origin. */
    const coir_piece *piece;
    coir_vec2 from, travel;
    coir_gather_fn *visit;
    uint64_t serial;

    /* For a ray, and one part of a body that is not synced. */
    coir_vec2 to;
    coir_solver_hit nearest;
    bool inside;
} query;

static bool prepare(coir_world *world)
{
    if (world->stepping) {
        return coir_world_sync(world);
    }
    coir_world_follow(world);
    coir_unsynced_prepare(world);
    return true;
}

static bool begin(query *search, coir_node layer, const coir_query_desc *desc, const char *name, bool has_room,
                  int capacity)
{
    *search = (query){coir_world_find(layer), desc ? *desc : (coir_query_desc){0}, .capacity = capacity};
    return search->world && coir_check_range("the capacity", capacity, 1, INT32_MAX) && coir_check_given(name, has_room) &&
           prepare(search->world);
}

static bool check_point(const char *name, coir_vec2 point)
{
    return coir_check_within(name, point, 10 * COIR_PHYSICS_REACH);
}

static bool wants(const query *search, const coir_body *body)
{
    return (body->category & ~search->desc.ignored_categories) && body->node.id != search->desc.ignore.id &&
           (search->desc.sensors || body->kind != COIR_BODY_SENSOR);
}

/* A tie goes to the newer body, or within one to the higher normal, and not to the hit that happened to be found first. */
static bool is_nearer(const coir_hit *a, const coir_hit *b)
{
    if (a->fraction != b->fraction) {
        return a->fraction < b->fraction;
    }
    if (a->node.id != b->node.id) {
        return coir_body_find_silently(a->node)->serial > coir_body_find_silently(b->node)->serial;
    }
    return a->normal.y != b->normal.y ? a->normal.y > b->normal.y : a->normal.x > b->normal.x;
}

/* Keeps the nearest hit on each body, nearest first. */
static void keep(query *search, coir_hit hit)
{
    coir_hit *hits = search->hits;
    int slot = 0;
    while (slot < search->count && hits[slot].node.id != hit.node.id) {
        slot++;
    }
    slot -= slot == search->capacity;
    if (slot == search->count) {
        search->count++;
    } else if (!is_nearer(&hit, &hits[slot])) {
        return;
    }
    for (; slot > 0 && is_nearer(&hit, &hits[slot - 1]); slot--) {
        hits[slot] = hits[slot - 1];
    }
    hits[slot] = hit;
}

/* ---- Shapes ---- */

/* A body's piece, in the space of the query's. */
static coir_piece bring_near(const query *search, const coir_body *body, const coir_piece *piece)
{
    coir_transform place = coir_body_pose_transform(
        (coir_body_pose){coir_vec2_subtract(body->pose.position, search->from), body->pose.rotation});
    coir_piece near = *piece;
    for (int i = 0; i < piece->count; i++) {
        near.points[i] = coir_transform_point(&place, piece->points[i]);
    }
    return near;
}

static bool overlaps(const query *search, const coir_body *body, const coir_piece *piece)
{
    coir_piece target = bring_near(search, body, piece);
    coir_vec2 nearest[2];
    return coir_solver_distance(search->piece, (coir_vec2){0}, &target, nearest) - search->piece->radius - target.radius <
           COIR_TOUCHING;
}

static void visit_if_synced(void *user, coir_body *body, const coir_piece *piece)
{
    const query *search = user;
    if (!coir_body_is_unsynced(body) && wants(search, body)) {
        search->visit(user, body, piece);
    }
}

static void visit_unsynced(void *user, coir_body *body, uint32_t part)
{
    const query *search = user;
    if (wants(search, body)) {
        coir_body_visit_part(body, part, search->visit, user);
    }
}

/* Visits the bodies' pieces near the path of each of the query's. */
static void sweep(query *search, const coir_piece *pieces, uint32_t count, coir_gather_fn *visit)
{
    for (search->piece = pieces; search->piece < pieces + count; search->piece++) {
        coir_rect area = coir_piece_bounds(search->piece);
        area.x += search->from.x + fminf(search->travel.x, 0);
        area.y += search->from.y + fminf(search->travel.y, 0);
        area.width += fabsf(search->travel.x);
        area.height += fabsf(search->travel.y);
        search->visit = visit;
        coir_world_gather(search->world, area, visit_if_synced, search);
        coir_unsynced_gather(search->world, area, visit_unsynced, search);
    }
}

/* Null, with an error, for a bad shape. */
static const coir_pieces *cut(const query *search, const coir_collider *shape)
{
    coir_pieces *pieces = &search->world->physics->query_pieces;
    pieces->count = 0;
    return coir_pieces_add_collider(pieces, shape) ? pieces : NULL;
}

/* No point can be nearer than the gap between the two. So each advance by the gap is safe, and a few arrive. */
static bool advance(const query *search, const coir_piece *target, coir_hit *hit)
{
    hit->normal = coir_vec2_normalize(coir_vec2_scale(search->travel, -1));
    for (int tries = 0; tries < 32; tries++) {
        coir_vec2 nearest[2];
        float distance =
            coir_solver_distance(search->piece, coir_vec2_scale(search->travel, hit->fraction), target, nearest);
        float gap = distance - search->piece->radius - target->radius;

        /* So near, the direction between the two points is mostly rounding. */
        if (distance > 10 * COIR_TOUCHING || (tries == 0 && distance > 0)) {
            hit->normal = coir_vec2_normalize(coir_vec2_subtract(nearest[0], nearest[1]));
        }
        hit->point = coir_vec2_add(nearest[1], coir_vec2_scale(hit->normal, target->radius));
        if (gap < COIR_TOUCHING) {
            return true;
        }

        /* It stops short once, where the direction is still clear. */
        float closing = -coir_vec2_dot(search->travel, hit->normal),
              left = gap > 40 * COIR_TOUCHING ? 20 * COIR_TOUCHING : COIR_TOUCHING / 2;
        if (closing <= 0 || gap - COIR_TOUCHING > closing * (1 - hit->fraction)) {
            return false;
        }
        hit->fraction = fminf(hit->fraction + (gap - left) / closing, 1);
    }
    return true;
}

static void visit_cast(void *user, coir_body *body, const coir_piece *piece)
{
    query *search = user;
    coir_piece target = bring_near(search, body, piece);
    coir_vec2 along = coir_vec2_subtract(target.points[1], target.points[0]);
    bool from_behind = piece->count == 2 && along.y * search->travel.x - along.x * search->travel.y > 0;
    coir_hit hit = {.node = body->node};
    if (from_behind || !advance(search, &target, &hit)) {
        return;
    }
    coir_vec2 up = coir_vec2_rotate((coir_vec2){0, 1}, body->pose.rotation);
    if (!piece->one_way ||
        (coir_vec2_dot(hit.normal, up) > COIR_ONE_WAY_UP && coir_vec2_dot(search->travel, hit.normal) < 0)) {
        hit.point = coir_vec2_add(hit.point, search->from);
        keep(search, hit);
    }
}

int coir_physics_cast_shape(coir_node layer, const coir_collider *shape, coir_vec2 from, coir_vec2 to,
                            const coir_query_desc *desc, coir_hit *hits, int capacity)
{
    COIR_API_CALL;
    query search;
    bool given =
        begin(&search, layer, desc, "`hits`", hits, capacity) && check_point("`from`", from) && check_point("`to`", to);
    const coir_pieces *pieces = given ? cut(&search, shape) : NULL;
    if (!pieces) {
        return 0;
    }
    search.hits = hits;
    search.from = from;
    search.travel = coir_vec2_subtract(to, from);
    sweep(&search, pieces->items, pieces->count, visit_cast);
    return search.count;
}

/* ---- Overlaps ---- */

static void visit_overlap(void *user, coir_body *body, const coir_piece *piece)
{
    query *search = user;
    if (body->visit != search->serial && overlaps(search, body, piece)) {
        body->visit = search->serial;
        body->physics->scratch[search->count++] = body;
    }
}

static bool is_newer(const void *a, const void *b)
{
    return (*(coir_body *const *)a)->serial > (*(coir_body *const *)b)->serial;
}

static int find_overlaps(query *search, const coir_piece *pieces, uint32_t count, coir_vec2 position, coir_node *nodes)
{
    coir_body **found = search->world->physics->scratch;
    search->serial = ++search->world->physics->serial;
    search->from = position;
    sweep(search, pieces, count, visit_overlap);
    if (search->count > 1) {
        coir_sort(found, (size_t)search->count, sizeof *found, found + search->count, is_newer);
    }
    int stored = search->count < search->capacity ? search->count : search->capacity;
    for (int i = 0; i < stored; i++) {
        nodes[i] = found[i]->node;
    }
    return stored;
}

int coir_physics_query_point(coir_node layer, coir_vec2 point, const coir_query_desc *desc, coir_node *nodes, int capacity)
{
    COIR_API_CALL;
    query search;
    if (!begin(&search, layer, desc, "`nodes`", nodes, capacity) || !check_point("the point", point)) {
        return 0;
    }
    return find_overlaps(&search, &(coir_piece){.count = 1}, 1, point, nodes);
}

int coir_physics_query_rect(coir_node layer, coir_rect rect, const coir_query_desc *desc, coir_node *nodes, int capacity)
{
    COIR_API_CALL;
    query search;
    float x = rect.width / 2, y = rect.height / 2;
    coir_vec2 center = {rect.x + x, rect.y + y};
    if (!begin(&search, layer, desc, "`nodes`", nodes, capacity) || !coir_check_rect("the rectangle", rect) ||
        !check_point("the rectangle's centre", center) || !check_point("half of the rectangle's size", (coir_vec2){x, y})) {
        return 0;
    }
    return find_overlaps(&search, &(coir_piece){.points = {{-x, -y}, {x, -y}, {x, y}, {-x, y}}, .count = 4}, 1, center,
                         nodes);
}

int coir_physics_query_shape(coir_node layer, const coir_collider *shape, coir_vec2 position, const coir_query_desc *desc,
                             coir_node *nodes, int capacity)
{
    COIR_API_CALL;
    query search;
    bool given = begin(&search, layer, desc, "`nodes`", nodes, capacity) && check_point("the position", position);
    const coir_pieces *pieces = given ? cut(&search, shape) : NULL;
    return pieces ? find_overlaps(&search, pieces->items, pieces->count, position, nodes) : 0;
}

/* ---- Rays ---- */

static float visit_ray_hit(void *user, const coir_solver_hit *hit)
{
    query *search = user;
    if (!coir_body_is_unsynced(hit->body) && wants(search, hit->body)) {
        keep(search, (coir_hit){hit->body->node, hit->point, hit->normal, hit->fraction});
    }
    return search->count == search->capacity ? search->hits[search->count - 1].fraction : 1;
}

static void visit_ray_piece(void *user, coir_body *body, const coir_piece *piece)
{
    query *search = user;
    coir_solver_hit hit = {.body = body};
    if (!coir_solver_cast_at_piece(piece, body->pose, search->from, search->to, &hit)) {
        search->inside |= piece->count != 2 && overlaps(search, body, piece);
    } else if (!search->nearest.body || hit.fraction < search->nearest.fraction) {
        search->nearest = hit;
    }
}

static void visit_ray_part(void *user, coir_body *body, uint32_t part)
{
    query *search = user;
    search->nearest.body = NULL;
    search->inside = false;
    if (wants(search, body)) {
        coir_body_visit_part(body, part, visit_ray_piece, search);
    }
    if (search->nearest.body && !search->inside) {
        keep(search, (coir_hit){body->node, search->nearest.point, search->nearest.normal, search->nearest.fraction});
    }
}

int coir_physics_cast_ray(coir_node layer, coir_vec2 from, coir_vec2 to, const coir_query_desc *desc, coir_hit *hits,
                          int capacity)
{
    COIR_API_CALL;
    query search;
    if (!begin(&search, layer, desc, "`hits`", hits, capacity) || !check_point("`from`", from) ||
        !check_point("`to`", to)) {
        return 0;
    }
    search.hits = hits;
    search.piece = &(coir_piece){.count = 1};
    search.from = from;
    search.to = to;
    if (search.world->solver) {
        coir_solver_cast_ray(search.world->solver, from, to, visit_ray_hit, &search);
    }
    coir_rect area = {fminf(from.x, to.x), fminf(from.y, to.y), fabsf(to.x - from.x), fabsf(to.y - from.y)};
    coir_unsynced_gather(search.world, area, visit_ray_part, &search);
    return search.count;
}
