/* Each edge is cut wherever another meets it. A piece is kept if no solid lies just outside its middle. */
#include "modules/tilemap/outline_union.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"

/* In points. A gap that is narrower counts as closed. */
static const double CLOSE = 1.0 / 64;

static coir_spot minus(coir_spot a, coir_spot b)
{
    return (coir_spot){a.x - b.x, a.y - b.y};
}

static coir_spot along(coir_spot from, coir_spot direction, double distance)
{
    return (coir_spot){from.x + direction.x * distance, from.y + direction.y * distance};
}

static double dot(coir_spot a, coir_spot b)
{
    return a.x * b.x + a.y * b.y;
}

static double cross(coir_spot a, coir_spot b)
{
    return a.x * b.y - a.y * b.x;
}

typedef struct line {
    coir_spot from, to, direction;
    double length;
} line;

static line line_between(coir_spot from, coir_spot to)
{
    coir_spot span = minus(to, from);
    double length = sqrt(dot(span, span));
    return (line){from, to, length > 0 ? (coir_spot){span.x / length, span.y / length} : span, length};
}

static line edge_of(const coir_union *all, const coir_union_shape *shape, uint32_t index)
{
    const coir_spot *corners = &all->corners[shape->first];
    return line_between(corners[index], corners[index + 1 < shape->count ? index + 1 : 0]);
}

static bool faces_up(coir_spot direction)
{
    return direction.x < -1.0 / 64;
}

/* ---- Shapes, and a tree of their boxes ---- */

static const coir_union_box no_box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static coir_union_box enclose(coir_union_box a, coir_union_box b)
{
    return (coir_union_box){{a.low.x < b.low.x ? a.low.x : b.low.x, a.low.y < b.low.y ? a.low.y : b.low.y},
                            {a.high.x > b.high.x ? a.high.x : b.high.x, a.high.y > b.high.y ? a.high.y : b.high.y}};
}

static coir_union_box box_around(coir_spot point)
{
    return (coir_union_box){{point.x - CLOSE, point.y - CLOSE}, {point.x + CLOSE, point.y + CLOSE}};
}

void coir_union_clear(coir_union *all)
{
    all->edge_count = all->corner_count = all->shape_count = 0;
}

void coir_union_free(coir_union *all)
{
    coir_free(all->edges);
    coir_free(all->corners);
    coir_free(all->shapes);
    coir_free(all->tree);
    coir_free(all->pieces);
    coir_free(all->near);
    coir_free(all->cuts);
    *all = (coir_union){0};
}

static void make_anticlockwise(coir_spot *corners, uint32_t count)
{
    double area = 0;
    for (uint32_t i = 2; i < count; i++) {
        area += cross(minus(corners[i - 1], corners[0]), minus(corners[i], corners[0]));
    }
    for (uint32_t i = 0; area < 0 && i < count / 2; i++) {
        coir_spot other = corners[count - 1 - i];
        corners[count - 1 - i] = corners[i];
        corners[i] = other;
    }
}

bool coir_union_add(coir_union *all, const coir_map_object *object, coir_spot offset, bool one_way, bool wanted)
{
    bool open = object->shape == COIR_MAP_POLYLINE, listed = open || object->shape == COIR_MAP_POLYGON;
    coir_vec2 round[32];
    uint32_t count = (uint32_t)(listed ? object->point_count : coir_map_object_outline(object, round, 32));
    if (count < 2 || object->shape == COIR_MAP_TEXT) {
        return true;
    }
    if (count > COIR_UNION_MAX_CORNERS) {
        return coir_fail(COIR_ERROR_LIMIT, "the collision shape %d has %u corners, and the limit is %d", object->id, count,
                         COIR_UNION_MAX_CORNERS);
    }
    coir_union_shape shape = {all->corner_count, open ? 2 * count - 2 : count, no_box, !open, one_way, wanted};
    if (!COIR_RESERVE(all->corners, all->corner_capacity, (size_t)shape.first + shape.count) ||
        !COIR_RESERVE(all->shapes, all->shape_capacity, all->shape_count + 1)) {
        return false;
    }

    coir_spot *corners = &all->corners[shape.first];
    coir_transform space = {object->across, object->down, object->origin};
    for (uint32_t i = 0; i < shape.count; i++) {
        coir_vec2 corner =
            listed ? coir_transform_point(&space, object->points[i < count ? i : shape.count - i]) : round[i];
        if (!isfinite(corner.x) || !isfinite(corner.y)) {
            return true;
        }
        corners[i] = (coir_spot){offset.x + corner.x, offset.y + corner.y};
        shape.box = enclose(shape.box, (coir_union_box){corners[i], corners[i]});
    }
    make_anticlockwise(corners, open ? 0 : count);
    all->corner_count += shape.count;
    all->shapes[all->shape_count++] = shape;
    return true;
}

/* Node i has the children 2i and 2i + 1, and the leaves are the shapes in their order. */
static bool build_tree(coir_union *all)
{
    for (all->leaf_count = 1; all->leaf_count < all->shape_count;) {
        all->leaf_count *= 2;
    }
    if (!COIR_RESERVE(all->tree, all->tree_capacity, 2 * (size_t)all->leaf_count) ||
        !COIR_RESERVE(all->near, all->near_capacity, all->leaf_count)) {
        return false;
    }
    for (uint32_t i = 0; i < all->leaf_count; i++) {
        all->tree[all->leaf_count + i] = i < all->shape_count ? all->shapes[i].box : no_box;
    }
    for (size_t i = all->leaf_count - 1; i > 0; i--) {
        all->tree[i] = enclose(all->tree[2 * i], all->tree[2 * i + 1]);
    }
    return true;
}

static void find_near(coir_union *all, coir_union_box area)
{
    all->near_count = 0;
    for (uint32_t node = 1; node > 0;) {
        const coir_union_box *box = &all->tree[node];
        bool touches = box->low.x <= area.high.x && box->high.x >= area.low.x && box->low.y <= area.high.y &&
                       box->high.y >= area.low.y;
        if (touches && node < all->leaf_count) {
            node *= 2;
            continue;
        }
        if (touches) {
            all->near[all->near_count++] = node - all->leaf_count;
        }
        while (node & 1) {
            node /= 2;
        }
        node += node > 0;
    }
}

static bool contains(const coir_union *all, const coir_union_shape *shape, coir_spot point)
{
    const coir_spot *corners = &all->corners[shape->first];
    bool inside = false;
    for (uint32_t i = 0, j = shape->count - 1; shape->filled && i < shape->count; j = i++) {
        coir_spot a = corners[i], b = corners[j];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)) {
            inside = !inside;
        }
    }
    return inside;
}

/* ---- Cutting edges into pieces ---- */

static bool add_cut(coir_union *all, const line *edge, double distance)
{
    if (distance <= CLOSE || distance >= edge->length - CLOSE) {
        return true;
    }
    if (!COIR_RESERVE(all->cuts, all->cut_capacity, 2 * ((size_t)all->cut_count + 1))) {
        return false;
    }
    all->cuts[all->cut_count++] = distance;
    return true;
}

static bool is_less(const void *a, const void *b)
{
    return *(const double *)a < *(const double *)b;
}

/* The distances along `edge` at which a near shape has a corner, or crosses it. */
static bool find_cuts(coir_union *all, const line *edge)
{
    all->cut_count = 0;
    for (uint32_t n = 0; n < all->near_count; n++) {
        const coir_union_shape *shape = &all->shapes[all->near[n]];
        const coir_spot *corners = &all->corners[shape->first];
        for (uint32_t i = 0, j = shape->count - 1; i < shape->count; j = i++) {
            coir_spot a = minus(corners[j], edge->from), b = minus(corners[i], edge->from);
            double a_side = cross(edge->direction, a), b_side = cross(edge->direction, b);
            double a_along = dot(edge->direction, a), b_along = dot(edge->direction, b);
            if ((fabs(a_side) <= 2 * CLOSE && !add_cut(all, edge, a_along)) ||
                (a_side * b_side < 0 && !add_cut(all, edge, a_along + (b_along - a_along) * a_side / (a_side - b_side)))) {
                return false;
            }
        }
    }
    if (all->cut_count > 1) {
        coir_sort(all->cuts, all->cut_count, sizeof *all->cuts, all->cuts + all->cut_count, is_less);
    }
    return true;
}

/* Whether the shape has an edge that runs through `point` in this direction. One that lies just inside does not count, or
 * two edges that are nearly in one place could hide each other. */
static bool has_edge_through(const coir_union *all, const coir_union_shape *shape, coir_spot point, coir_spot direction)
{
    const coir_spot *corners = &all->corners[shape->first];
    for (uint32_t i = 0, j = shape->count - 1; i < shape->count; j = i++) {
        coir_spot a = minus(corners[j], point), b = minus(corners[i], point);
        double a_out = cross(a, direction), b_out = cross(b, direction);
        if (dot(a, direction) < 0 && dot(b, direction) > 0 && fmin(a_out, b_out) >= -CLOSE / 128 &&
            fmax(a_out, b_out) <= CLOSE) {
            return true;
        }
    }
    return false;
}

/* A one-way shape hides only the one-way edge that it stands on. Platforms that overlap each keep their top. */
static bool is_hidden(const coir_union *all, const coir_union_shape *own, coir_spot middle, coir_spot direction)
{
    coir_spot out = {direction.y, -direction.x}, outside = along(middle, out, CLOSE);
    for (uint32_t n = 0; n < all->near_count; n++) {
        const coir_union_shape *other = &all->shapes[all->near[n]];
        if ((own->one_way || !other->one_way) && contains(all, other, outside) &&
            !(other->one_way && contains(all, other, along(middle, out, -CLOSE)))) {
            return true;
        }
    }
    for (uint32_t n = 0; n < all->near_count; n++) {
        const coir_union_shape *other = &all->shapes[all->near[n]];
        bool comes_first = own->one_way == other->one_way ? other < own : own->one_way;
        if (comes_first && has_edge_through(all, other, middle, direction)) {
            return true;
        }
    }
    return false;
}

static bool add_piece(coir_union *all, const coir_union_shape *own, coir_spot from, coir_spot to, coir_spot direction)
{
    coir_spot middle = {(from.x + to.x) / 2, (from.y + to.y) / 2}, out = {direction.y, -direction.x};
    coir_union_piece piece = {.from = from, .to = to, .one_way = own->one_way};

    /* Part of a polygon that crosses itself runs the other way. */
    if (contains(all, own, along(middle, out, CLOSE)) && !contains(all, own, along(middle, out, -CLOSE))) {
        piece.from = to;
        piece.to = from;
        direction = (coir_spot){-direction.x, -direction.y};
    }
    if ((own->one_way && !faces_up(direction)) || is_hidden(all, own, middle, direction)) {
        return true;
    }

    /* The second half is for sorting. */
    if (!COIR_RESERVE(all->pieces, all->piece_capacity, 2 * ((size_t)all->piece_count + 1))) {
        return false;
    }
    all->pieces[all->piece_count++] = piece;
    return true;
}

static bool cut_edge(coir_union *all, const coir_union_shape *own, const line *edge)
{
    find_near(all, enclose(box_around(edge->from), box_around(edge->to)));
    if (!find_cuts(all, edge)) {
        return false;
    }
    coir_spot from = edge->from;
    double done = 0;
    for (uint32_t i = 0; i < all->cut_count; i++) {
        if (all->cuts[i] > done + CLOSE) {
            done = all->cuts[i];
            coir_spot to = along(edge->from, edge->direction, done);
            if (!add_piece(all, own, from, to, edge->direction)) {
                return false;
            }
            from = to;
        }
    }
    return add_piece(all, own, from, edge->to, edge->direction);
}

/* ---- Joining pieces ---- */

static bool starts_further_left(const void *a, const void *b)
{
    return ((const coir_union_piece *)a)->from.x < ((const coir_union_piece *)b)->from.x;
}

static void link_to_next(coir_union *all, coir_union_piece *piece)
{
    uint32_t low = 0;
    for (uint32_t high = all->piece_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (all->pieces[middle].from.x < piece->to.x - CLOSE) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    coir_spot direction = line_between(piece->from, piece->to).direction;
    for (uint32_t i = low; i < all->piece_count && all->pieces[i].from.x <= piece->to.x + CLOSE; i++) {
        coir_union_piece *next = &all->pieces[i];
        if (next == piece || next->continues || next->one_way != piece->one_way ||
            fabs(next->from.y - piece->to.y) > CLOSE) {
            continue;
        }
        coir_spot span = minus(next->to, piece->to);
        if (dot(direction, span) > 0 && fabs(cross(direction, span)) <= 1e-5 * dot(direction, span)) {
            piece->next = i + 1;
            next->continues = true;
            return;
        }
    }
}

/* Grows with the angle from `from` to `to`, anticlockwise, from 0 to 4. No angle counts as a full turn. */
static double turn_between(coir_spot from, coir_spot to)
{
    double side = cross(from, to), ahead = dot(from, to);
    return side > 1e-6 || ahead < 0 ? (side >= 0 ? 1 - ahead : 3 + ahead) : 3 + ahead;
}

typedef struct junction {
    coir_spot neighbor;
    bool platform;
} junction;

/* What the outline does beyond one end of an edge: it follows the first edge that is found by turning about that end, through
 * the open side. It uses the shapes, and so sees those whose edges belong to another region. */
static junction find_junction(coir_union *all, const line *edge, bool at_start)
{
    coir_spot point = at_start ? edge->from : edge->to;
    coir_spot back = at_start ? edge->direction : (coir_spot){-edge->direction.x, -edge->direction.y};
    junction best = {.neighbor = at_start ? edge->to : edge->from};
    double least = 4 - 1e-9;
    find_near(all, box_around(point));
    for (uint32_t n = 0; n < all->near_count; n++) {
        const coir_union_shape *shape = &all->shapes[all->near[n]];
        for (uint32_t i = 0; i < shape->count; i++) {
            line other = edge_of(all, shape, i);
            double passed = dot(other.direction, minus(point, other.from));
            if (fabs(cross(other.direction, minus(point, other.from))) > CLOSE || passed < -CLOSE ||
                passed > other.length + CLOSE || (shape->one_way && !faces_up(other.direction))) {
                continue;
            }
            if (shape->one_way && !faces_up(edge->direction)) {
                best.platform = true;
                continue;
            }
            coir_spot away = at_start ? (coir_spot){-other.direction.x, -other.direction.y} : other.direction;
            double turn = at_start ? turn_between(away, back) : turn_between(back, away);
            if ((at_start ? passed : other.length - passed) > CLOSE && turn < least) {
                least = turn;
                best.neighbor = at_start ? other.from : other.to;
            }
        }
    }
    return best;
}

static coir_vec2 rounded(coir_spot spot)
{
    return (coir_vec2){(float)spot.x, (float)spot.y};
}

static bool join_pieces(coir_union *all)
{
    if (all->piece_count > 1) {
        coir_sort(all->pieces, all->piece_count, sizeof *all->pieces, all->pieces + all->piece_count, starts_further_left);
    }
    for (uint32_t i = 0; i < all->piece_count; i++) {
        link_to_next(all, &all->pieces[i]);
    }
    for (uint32_t i = 0; i < all->piece_count; i++) {
        const coir_union_piece *first = &all->pieces[i], *last = first;
        if (first->continues) {
            continue;
        }
        while (last->next) {
            last = &all->pieces[last->next - 1];
        }
        line edge = line_between(first->from, last->to);
        junction start = find_junction(all, &edge, true), end = find_junction(all, &edge, false);
        coir_outline_edge result = {rounded(edge.from),    rounded(edge.to), rounded(start.neighbor),
                                    rounded(end.neighbor), first->one_way,   start.platform,
                                    end.platform};
        if (!COIR_RESERVE(all->edges, all->edge_capacity, all->edge_count + 1)) {
            return false;
        }
        all->edges[all->edge_count] = result;
        all->edge_count += result.from.x != result.to.x || result.from.y != result.to.y;
    }
    return true;
}

bool coir_union_trace(coir_union *all)
{
    all->edge_count = all->piece_count = 0;
    if (!build_tree(all)) {
        return false;
    }
    for (uint32_t s = 0; s < all->shape_count; s++) {
        const coir_union_shape *shape = &all->shapes[s];
        for (uint32_t i = 0; shape->wanted && i < shape->count; i++) {
            line edge = edge_of(all, shape, i);
            if (edge.length > CLOSE && !cut_edge(all, shape, &edge)) {
                return false;
            }
        }
    }
    return join_pieces(all);
}
