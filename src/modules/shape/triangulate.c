/* A large concave polygon is cut by one sweep from bottom to top, as Hertel and Mehlhorn do it. Ear clipping takes the
 * rest: it is quadratic if the polygon is concave, but it accepts an outline that touches itself. */
#include "modules/shape/triangulate.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/points.h"
#include "base/sort.h"

enum {
    MIN_POINTS_TO_SWEEP = 48
};

/* ---- Outlines ---- */

/* Whether the outline only ever turns left, and goes round once. */
static bool is_convex(const coir_vec2 *points, uint32_t count)
{
    int lowest_points = 0;
    for (uint32_t i = 0; i < count; i++) {
        coir_vec2 a = points[i], b = points[(i + 1) % count], c = points[(i + 2) % count];
        if (coir_turn(a, b, c) < 0) {
            return false;
        }
        lowest_points += a.y > b.y && c.y >= b.y;
    }
    return lowest_points <= 1;
}

static void wind_left(coir_vec2 *points, uint32_t count)
{
    double area = 0;
    for (uint32_t i = 2; i < count; i++) {
        area += coir_turn(points[0], points[i - 1], points[i]);
    }
    for (uint32_t i = 0; area < 0 && i < count / 2; i++) {
        coir_vec2 swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
}

/* ---- Ear clipping ---- */

/* Whether the corner after `before`, in the ring `next`, can be cut off with no other part of the outline inside it. */
static bool is_ear(const coir_vec2 *points, const uint32_t *next, uint32_t before)
{
    uint32_t after = next[next[before]];
    coir_vec2 a = points[before], b = points[next[before]], c = points[after];
    double bend = coir_turn(a, b, c);
    for (uint32_t i = after; bend > 0 && i != before; i = next[i]) {
        coir_vec2 p = points[i], q = points[next[i]];
        if (coir_turn(a, b, p) >= 0 && coir_turn(b, c, p) >= 0 && coir_turn(c, a, p) >= 0 && !coir_same_vec2(p, a) &&
            !coir_same_vec2(p, b) && !coir_same_vec2(p, c)) {
            return false;
        }

        /* Where the outline touches the corner, an edge can pass through with no point inside. */
        coir_vec2 other = coir_same_vec2(p, b) ? q : p;
        if ((coir_same_vec2(p, b) || coir_same_vec2(q, b)) && coir_turn(a, b, other) >= 0 && coir_turn(b, c, other) >= 0) {
            return false;
        }
    }
    return bend >= 0;
}

/* An outline that only touches itself can run out of ears, and then any corner goes. */
static void clip_ears(const coir_vec2 *points, uint32_t count, bool convex, uint32_t *corners)
{
    uint32_t *next = corners + 3 * (size_t)count;
    for (uint32_t i = 0; i < count; i++) {
        next[i] = (i + 1) % count;
    }
    for (uint32_t at = 0, left = count, tried = 0; left > 2; at = next[at]) {
        if (convex || is_ear(points, next, at) || ++tried > left) {
            *corners++ = at;
            *corners++ = next[at];
            *corners++ = next[at] = next[next[at]];
            left--;
            tried = 0;
        }
    }
}

/* ---- The sweep ----
 *
 * The edges that the sweep line crosses pair up, from the left, around spans of the inside. Under each span is a chain of
 * points, from its left edge to its right, and all below the chain is already triangles. */

enum {
    LEFT,
    RIGHT
};

typedef struct chain_link {
    uint32_t point;
    uint32_t beside[2]; /* 0 at an end */
} chain_link;

typedef struct sweep_edge {
    uint32_t low, high; /* points */
    uint32_t end;       /* the link at this edge's end of its span's chain */
    uint32_t top;       /* in a span's left edge: the chain's highest link */
} sweep_edge;

typedef struct sweep {
    const coir_vec2 *points;
    sweep_edge *edges; /* edge i joins point i to the next */
    uint32_t *active;  /* the edges that the line crosses, from the left */
    chain_link *links;
    uint32_t *corners;
    uint32_t count, active_count, link_count, triangle_count;
} sweep;

/* For each point: a triangle, a place in the order and in `active`, an edge, and three links. */
#define SWEEP_WORDS (5 + (sizeof(sweep_edge) + 3 * sizeof(chain_link)) / sizeof(uint32_t))

static bool is_below(coir_vec2 a, coir_vec2 b)
{
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

static bool swept_before(const void *context, const void *a, const void *b)
{
    const coir_vec2 *points = context;
    return is_below(points[*(const uint32_t *)a], points[*(const uint32_t *)b]);
}

static sweep_edge *active_edge(const sweep *line, uint32_t place)
{
    return &line->edges[line->active[place]];
}

/* Positive if the point is to the left of the edge. */
static double side_of(const sweep *line, const sweep_edge *edge, uint32_t point)
{
    return edge->high == point ? 0 : coir_turn(line->points[edge->low], line->points[edge->high], line->points[point]);
}

/* The number of active edges that are to the left of the point. */
static uint32_t place_of(const sweep *line, uint32_t point)
{
    uint32_t low = 0;
    for (uint32_t high = line->active_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (side_of(line, active_edge(line, middle), point) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Whether the active edge at `place` crosses the one before it. */
static bool crosses_neighbour(const sweep *line, uint32_t place)
{
    if (place == 0 || place >= line->active_count) {
        return false;
    }
    const sweep_edge *a = active_edge(line, place - 1), *b = active_edge(line, place);
    return coir_segments_cross(line->points[a->low], line->points[a->high], line->points[b->low], line->points[b->high]);
}

static uint32_t add_link(sweep *line, chain_link link)
{
    line->links[++line->link_count] = link;
    return line->link_count;
}

/* Adds a point beyond `end`, which is a chain's end on `side`, and cuts off the triangles that it sees. Returns its link. */
static uint32_t extend(sweep *line, uint32_t end, int side, uint32_t point)
{
    chain_link *links = line->links;
    for (uint32_t inner; (inner = links[end].beside[!side]) != 0 && line->triangle_count < line->count; end = inner) {
        uint32_t left = links[side == LEFT ? end : inner].point, right = links[side == LEFT ? inner : end].point;
        if (coir_turn(line->points[left], line->points[right], line->points[point]) <= 0) {
            break;
        }
        memcpy(line->corners + 3 * (size_t)line->triangle_count++, (uint32_t[]){left, right, point}, 3 * sizeof point);
    }
    chain_link link = {.point = point};
    link.beside[!side] = end;
    return links[end].beside[side] = add_link(line, link);
}

/* Two edges begin at the point: a new span, or a gap that splits one at the top of its chain. */
static void open_edges(sweep *line, uint32_t place, uint32_t point, sweep_edge *left, sweep_edge *right)
{
    if (place % 2 == 0) {
        left->end = right->end = left->top = add_link(line, (chain_link){.point = point});
        return;
    }
    sweep_edge *before = active_edge(line, place - 1), *after = active_edge(line, place);
    uint32_t top = before->top, copy = add_link(line, line->links[top]), next = line->links[top].beside[RIGHT];
    *(next ? &line->links[next].beside[LEFT] : &after->end) = copy;
    before->top = left->end = extend(line, top, RIGHT, point);
    right->top = right->end = extend(line, copy, LEFT, point);
}

/* Two edges end at the point: the end of a span, or of the gap between two, whose chains then join. */
static void close_edges(sweep *line, uint32_t place, uint32_t point)
{
    if (place % 2 == 0) {
        extend(line, active_edge(line, place)->end, LEFT, point);
        return;
    }
    uint32_t joint = extend(line, active_edge(line, place)->end, RIGHT, point);
    uint32_t next = line->links[extend(line, active_edge(line, place + 1)->end, LEFT, point)].beside[RIGHT];
    line->links[joint].beside[RIGHT] = next;
    line->links[next].beside[LEFT] = joint;
    active_edge(line, place - 1)->top = joint;
}

/* Whether exactly `ending` active edges pass through the point, and all end there. */
static bool meets_only_its_own(const sweep *line, uint32_t place, uint32_t point, uint32_t ending)
{
    for (uint32_t i = place; i < place + ending; i++) {
        if (i >= line->active_count || active_edge(line, i)->high != point) {
            return false;
        }
    }
    return place + ending == line->active_count || side_of(line, active_edge(line, place + ending), point) > 0;
}

/* Moves the line past a point. False if the outline touches or crosses itself. */
static bool pass(sweep *line, uint32_t point)
{
    uint32_t own[] = {point, (point + line->count - 1) % line->count}, rising[2] = {0}, starting = 0;
    for (int i = 0; i < 2; i++) {
        if (line->edges[own[i]].low == point) {
            rising[starting++] = own[i];
        }
    }
    uint32_t place = place_of(line, point), ending = 2 - starting;
    double spread = starting == 2 ? side_of(line, &line->edges[rising[1]], line->edges[rising[0]].high) : 1;
    if (spread == 0 || !meets_only_its_own(line, place, point, ending)) {
        return false;
    }
    if (spread < 0) {
        rising[0] = own[1];
        rising[1] = own[0];
    }

    sweep_edge *first = &line->edges[rising[0]];
    if (starting == 2) {
        open_edges(line, place, point, first, &line->edges[rising[1]]);
    } else if (starting == 0) {
        close_edges(line, place, point);
    } else {
        first->end = extend(line, active_edge(line, place)->end, place % 2 == 0 ? LEFT : RIGHT, point);
        (place % 2 == 0 ? first : active_edge(line, place - 1))->top = first->end;
    }

    uint32_t *at = line->active + place;
    if (starting != ending) {
        memmove(at + starting, at + ending, (line->active_count - place - ending) * sizeof *at);
    }
    memcpy(at, rising, starting * sizeof *at);
    line->active_count = line->active_count + starting - ending;
    return !crosses_neighbour(line, place) && !crosses_neighbour(line, place + starting);
}

/* `corners` has SWEEP_WORDS for each point. False if the outline touches or crosses itself. */
static bool sweep_up(const coir_vec2 *points, uint32_t count, uint32_t *corners)
{
    uint32_t *order = corners + 3 * (size_t)count;
    sweep line = {.points = points, .active = order + count, .corners = corners, .count = count};
    line.edges = (sweep_edge *)(line.active + count);
    line.links = (chain_link *)(line.edges + count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = (i + 1) % count;
        order[i] = i;
        line.edges[i] =
            is_below(points[i], points[next]) ? (sweep_edge){.low = i, .high = next} : (sweep_edge){.low = next, .high = i};
    }
    coir_sort_by(order, count, sizeof *order, line.active, (coir_order){.before_in = swept_before, .context = points});

    for (uint32_t i = 0; i < count; i++) {
        if ((i > 0 && coir_same_vec2(points[order[i - 1]], points[order[i]])) || !pass(&line, order[i])) {
            return false;
        }
    }
    return line.triangle_count == count - 2;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): COIR_RESERVE writes `capacity` */
bool coir_triangulate(coir_vec2 *points, uint32_t count, uint32_t **corners, uint32_t *capacity)
{
    wind_left(points, count);
    bool convex = is_convex(points, count), sweeps = !convex && count >= MIN_POINTS_TO_SWEEP;
    if (!COIR_RESERVE(*corners, *capacity, count * (sweeps ? SWEEP_WORDS : 4))) {
        return false;
    }
    if (sweeps && sweep_up(points, count, *corners)) {
        return true;
    }
    if (!convex && coir_outline_crosses_itself(points, count)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the polygon crosses itself, so it has no inside to fill");
    }
    clip_ears(points, count, convex, *corners);
    return true;
}
