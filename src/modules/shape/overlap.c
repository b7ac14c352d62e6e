#include "modules/shape/overlap.h"

#include "base/memory.h"

/* ---- Finding an overlap ---- */

/* One straight part of a stroke's centre line. */
typedef struct coir_shape_segment {
    coir_vec2 from, to, direction;
    float length;
    float turn;      /* the tangent of half the turn to the left at `from` */
    float mitre;     /* how far its corners stand out, in half widths */
    double distance; /* along the line to `from` */
    double turned;   /* degrees in either direction, up to and with `from` */
} segment;

/* The vertices of a stroke are in sections of four, at the points of its line. */
static uint32_t list_segments(coir_shape_mesh *mesh, const coir_shape_stroke *stroke)
{
    uint32_t count = 0;
    for (uint32_t i = stroke->first_vertex + 4; i < stroke->end_vertex; i += 4) {
        coir_vec2 from = mesh->vertices[i - 4].point, to = mesh->vertices[i].point, span = coir_vec2_subtract(to, from);
        if (span.x != 0 || span.y != 0) {
            mesh->segments[count++] = (segment){from, to, coir_vec2_normalize(span), coir_vec2_length(span), 0, 1, 0, 0};
        }
    }
    for (uint32_t i = !stroke->closed; i < count; i++) {
        segment *now = &mesh->segments[i], *before = &mesh->segments[(i + count - 1) % count];
        float ahead = coir_vec2_dot(before->direction, now->direction);
        float side = before->direction.x * now->direction.y - before->direction.y * now->direction.x;
        now->turn = 1 + ahead > 1e-6F ? side / (1 + ahead) : 1e9F;
        now->turned = (i > 0 ? before->turned : 0) + fabsf(coir_atan2(side, ahead));
        now->distance = i > 0 ? before->distance + before->length : 0;
        float mitre = ahead > -0.52F ? sqrtf(1 + now->turn * now->turn) : 1;
        now->mitre = fmaxf(now->mitre, mitre);
        before->mitre = fmaxf(before->mitre, mitre);
    }
    return count;
}

static float side_of(const segment *line, coir_vec2 point)
{
    return line->direction.x * (point.y - line->from.y) - line->direction.y * (point.x - line->from.x);
}

static float distance_to(const segment *line, coir_vec2 point)
{
    coir_vec2 way = coir_vec2_subtract(point, line->from);
    float along = coir_clamp(coir_vec2_dot(way, line->direction), 0, line->length);
    return coir_vec2_length(coir_vec2_subtract(way, coir_vec2_scale(line->direction, along)));
}

static float distance_between(const segment *a, const segment *b)
{
    if (side_of(a, b->from) * side_of(a, b->to) < 0 && side_of(b, a->from) * side_of(b, a->to) < 0) {
        return 0;
    }
    return fminf(fminf(distance_to(a, b->from), distance_to(a, b->to)),
                 fminf(distance_to(b, a->from), distance_to(b, a->to)));
}

/* The last segment from `first` on that begins within `distance` of the line's start, or else `first`. */
static uint32_t segment_at(const segment *segments, uint32_t first, uint32_t count, double distance)
{
    for (uint32_t high = count; first + 1 < high;) {
        uint32_t middle = first + (high - first) / 2;
        *(segments[middle].distance <= distance ? &first : &high) = middle;
    }
    return first;
}

/* The greatest half width at which nothing overlaps. Either the inner edges of two corners meet, or the line has turned back
 * and comes near itself. */
static float find_widest(const segment *segments, uint32_t count, bool closed)
{
    const double turned_back = 170;
    float widest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        float start = segments[i].turn, end = segments[(i + 1) % count].turn;
        float taken = fmaxf(fabsf(start + end), fmaxf(fabsf(start), fabsf(end)));
        widest = taken > 0 ? fminf(widest, segments[i].length / taken) : widest;
    }
    for (uint32_t i = 0, first = 0; i < count && widest > 0; i++) {
        const segment *a = &segments[i];
        while (first < count && (first < i + 2 || segments[first].turned - a->turned < turned_back)) {
            first++;
        }
        for (uint32_t j = first; j < count;) {
            const segment *b = &segments[j];
            if (closed &&
                ((i == 0 && j == count - 1) || segments[count - 1].turned - b->turned + a->turned < turned_back)) {
                break;
            }
            widest = fminf(widest, distance_between(a, b) / (a->mitre + b->mitre));

            /* The line cannot come back faster than it is followed. */
            j = segment_at(segments, j + 1, count, b->distance + b->length + distance_to(a, b->to) - 4.0 * widest);
        }
    }
    return widest;
}

bool coir_stroke_overlaps(coir_shape_mesh *mesh, coir_shape_stroke *stroke, float feather)
{
    if (stroke->widest < 0 && COIR_RESERVE(mesh->segments, mesh->segment_capacity, stroke->point_count)) {
        stroke->widest = find_widest(mesh->segments, list_segments(mesh, stroke), stroke->closed);
    }
    return fmaxf(mesh->vertices[stroke->first_vertex].reach, feather) + feather > stroke->widest;
}

/* ---- Rasterising ---- */

typedef struct coir_raster_triangle {
    const coir_raster_vertex *corners[3]; /* by y */
    int last_row;
    int left, right; /* its pixels in the present row */
    uint32_t next;   /* one more than the index of the next in its list */
} triangle;

void coir_raster_free(coir_raster *raster)
{
    coir_free(raster->vertices);
    coir_free(raster->runs);
    coir_free(raster->triangles);
    coir_free(raster->rows);
    coir_free(raster->pixels);
}

/* The first pixel whose centre is not before `place`, from `low` to `high`. */
static int pixel_from(double place, int low, int high)
{
    return place > low ? (place < high ? (int)ceil(place - 0.5) : high) : low;
}

static void order_by_y(const coir_raster_vertex **a, const coir_raster_vertex **b)
{
    if ((*a)->y > (*b)->y) {
        const coir_raster_vertex *other = *a;
        *a = *b;
        *b = other;
    }
}

/* Lists each triangle under its first row. */
static void list_triangles(coir_raster *raster, const coir_shape_mesh *mesh, const coir_shape_stroke *stroke, coir_box view)
{
    memset(raster->rows, 0, (size_t)(view.bottom - view.top) * sizeof *raster->rows);
    for (uint32_t i = stroke->first_index, count = 0; i < stroke->end_index; i += 3) {
        triangle *added = &raster->triangles[count];
        for (uint32_t k = 0; k < 3; k++) {
            added->corners[k] = &raster->vertices[mesh->indices[i + k] - stroke->first_vertex];
        }
        order_by_y(&added->corners[0], &added->corners[1]);
        order_by_y(&added->corners[1], &added->corners[2]);
        order_by_y(&added->corners[0], &added->corners[1]);
        int first_row = pixel_from(added->corners[0]->y, view.top, view.bottom);
        added->last_row = pixel_from(added->corners[2]->y, view.top, view.bottom) - 1;
        if (first_row <= added->last_row) {
            added->next = raster->rows[first_row - view.top];
            raster->rows[first_row - view.top] = ++count;
        }
    }
}

/* Two triangles that share an edge get the same bits for it, so no pixel falls between them. */
static coir_raster_vertex edge_at(const coir_raster_vertex *from, const coir_raster_vertex *to, double y)
{
    double share = (y - from->y) / (to->y - from->y);
    return (coir_raster_vertex){from->x + (to->x - from->x) * share, y,
                                from->coverage + (to->coverage - from->coverage) * (float)share};
}

static void cover_row(uint8_t *pixels, triangle *shape, int row, coir_box view)
{
    double y = row + 0.5;
    const coir_raster_vertex *const *corners = shape->corners;
    coir_raster_vertex a = edge_at(corners[0], corners[2], y);
    coir_raster_vertex b = y < corners[1]->y ? edge_at(corners[0], corners[1], y) : edge_at(corners[1], corners[2], y);
    coir_raster_vertex left = a.x < b.x ? a : b, right = a.x < b.x ? b : a;
    shape->left = pixel_from(left.x, view.left, view.right);
    shape->right = pixel_from(right.x, view.left, view.right);
    double slope = shape->left < shape->right ? (right.coverage - left.coverage) / (right.x - left.x) : 0;
    for (int x = shape->left; x < shape->right; x++) {
        double coverage = (left.coverage + slope * (x + 0.5 - left.x)) * 255 + 0.5;
        if (coverage > pixels[x - view.left]) {
            pixels[x - view.left] = (uint8_t)(coverage < 255 ? coverage : 255);
        }
    }
}

/* Makes runs of the pixels that begin in the triangle, and clears them. */
static bool take_runs(coir_raster *raster, const triangle *shape, int row, coir_box view)
{
    uint8_t *pixels = raster->pixels;
    for (int x = shape->left - view.left; x < shape->right - view.left; x++) {
        uint8_t coverage = pixels[x];
        if (coverage == 0) {
            continue;
        }
        int first = x, end = x;
        while (first > 0 && pixels[first - 1] == coverage) {
            first--;
        }
        while (end < view.right - view.left && pixels[end] == coverage) {
            end++;
        }
        memset(pixels + first, 0, (size_t)(end - first));
        if (!COIR_RESERVE(raster->runs, raster->run_capacity, (size_t)raster->run_count + 1)) {
            return false;
        }
        raster->runs[raster->run_count++] = (coir_raster_run){view.left + first, row, end - first, coverage};
        x = end - 1;
    }
    return true;
}

/* The part of the view that the vertices span. */
static coir_box span_of(const coir_raster_vertex *vertices, uint32_t count, coir_box view)
{
    coir_box box = {view.right, view.bottom, view.left, view.top};
    for (uint32_t i = 0; i < count; i++) {
        int x = pixel_from(vertices[i].x, view.left, view.right), y = pixel_from(vertices[i].y, view.top, view.bottom);
        box = (coir_box){x < box.left ? x : box.left, y < box.top ? y : box.top, x > box.right ? x : box.right,
                         y > box.bottom ? y : box.bottom};
    }
    return box;
}

bool coir_raster_stroke(coir_raster *raster, const coir_shape_mesh *mesh, const coir_shape_stroke *stroke, coir_box view)
{
    raster->run_count = 0;
    view = span_of(raster->vertices, stroke->end_vertex - stroke->first_vertex, view);
    if (coir_box_empty(view)) {
        return true;
    }
    if (!COIR_RESERVE(raster->triangles, raster->triangle_capacity, (stroke->end_index - stroke->first_index) / 3) ||
        !COIR_RESERVE(raster->rows, raster->row_capacity, (uint32_t)(view.bottom - view.top)) ||
        !COIR_RESERVE(raster->pixels, raster->pixel_capacity, (uint32_t)(view.right - view.left))) {
        return false;
    }
    memset(raster->pixels, 0, (size_t)(view.right - view.left));
    list_triangles(raster, mesh, stroke, view);

    uint32_t active = 0;
    for (int row = view.top; row < view.bottom; row++) {
        uint32_t *link = &active;
        for (; *link; link = &raster->triangles[*link - 1].next) {
            cover_row(raster->pixels, &raster->triangles[*link - 1], row, view);
        }
        for (*link = raster->rows[row - view.top]; *link; link = &raster->triangles[*link - 1].next) {
            cover_row(raster->pixels, &raster->triangles[*link - 1], row, view);
        }
        for (link = &active; *link;) {
            triangle *shape = &raster->triangles[*link - 1];
            if (!take_runs(raster, shape, row, view)) {
                return false;
            }
            if (shape->last_row == row) {
                *link = shape->next;
            } else {
                link = &shape->next;
            }
        }
    }
    return true;
}
