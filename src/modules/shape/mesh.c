#include "modules/shape/mesh.h"

#include "base/memory.h"
#include "base/points.h"
#include "modules/shape/triangulate.h"

#include <math.h>

/* How far, in points, a chord may stray from its circle: unseen up to about five times the size. */
#define FLATNESS 0.05F

void coir_shape_mesh_free(coir_shape_mesh *mesh)
{
    coir_free(mesh->vertices);
    coir_free(mesh->indices);
    coir_free(mesh->outline);
    coir_free(mesh->corners);
    coir_free(mesh->strokes);
    coir_free(mesh->segments);
}

/* ---- Outlines ---- */

bool coir_shape_mesh_trace(coir_shape_mesh *mesh, const coir_vec2 *points, uint32_t count, bool closed)
{
    if (!COIR_RESERVE(mesh->outline, mesh->outline_capacity, count)) {
        return false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kept == 0 || !coir_same_vec2(points[i], mesh->outline[kept - 1])) {
            mesh->outline[kept++] = points[i];
        }
    }
    mesh->outline_count = kept - (closed && kept > 1 && coir_same_vec2(mesh->outline[0], mesh->outline[kept - 1]));
    return true;
}

static uint32_t chords_in_quarter(float radius)
{
    return (uint32_t)fminf(2 + 0.56F * sqrtf(radius / FLATNESS), 128);
}

bool coir_shape_mesh_trace_circle(coir_shape_mesh *mesh, coir_circle circle)
{
    coir_vec2 points[4 * 128];

    /* A small circle is the likeliest to be scaled up a long way. */
    uint32_t count = 4 * chords_in_quarter(fmaxf(circle.radius, 6));
    for (uint32_t i = 0; i < count; i++) {
        float angle = 360 * (float)i / (float)count;
        points[i] = (coir_vec2){circle.center.x + circle.radius * coir_cos(angle),
                                circle.center.y + circle.radius * coir_sin(angle)};
    }
    return coir_shape_mesh_trace(mesh, points, count, true);
}

/* The unit vector to the right of the way from `a` to `b`, which differ. */
static coir_vec2 right_of(coir_vec2 a, coir_vec2 b)
{
    double x = (double)b.x - a.x, y = (double)b.y - a.y;
    double length = sqrt(x * x + y * y);
    return (coir_vec2){(float)(y / length), (float)(-x / length)};
}

/* Where two edges with these normals meet when each is moved out by 1. Returns false, and a
 * shorter vector, if the corner is so sharp that this is over twice as far. */
static bool mitre(coir_vec2 before, coir_vec2 after, coir_vec2 *outward)
{
    float opening = 1 + before.x * after.x + before.y * after.y;
    float scale = 1 / fmaxf(opening, 0.5F);
    *outward = (coir_vec2){(before.x + after.x) * scale, (before.y + after.y) * scale};
    return opening >= 0.49F;
}

static bool mitre_at(const coir_shape_mesh *mesh, uint32_t i, coir_vec2 *outward)
{
    const coir_vec2 *points = mesh->outline;
    uint32_t count = mesh->outline_count;
    return mitre(right_of(points[(i + count - 1) % count], points[i]), right_of(points[i], points[(i + 1) % count]),
                 outward);
}

static bool add_vertex(coir_shape_mesh *mesh, coir_shape_mesh_vertex vertex)
{
    if (!vertex.outer) {
        coir_shape_box_add(&mesh->box, coir_shape_mesh_place(&vertex, (coir_vec2){0, 0}));
    }
    if (mesh->measuring) {
        return true;
    }
    if (!COIR_RESERVE(mesh->vertices, mesh->capacity, (size_t)mesh->count + 1)) {
        return false;
    }
    mesh->vertices[mesh->count++] = vertex;
    return true;
}

static bool add_triangle(coir_shape_mesh *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    if (!COIR_RESERVE(mesh->indices, mesh->index_capacity, (size_t)mesh->index_count + 3)) {
        return false;
    }
    mesh->indices[mesh->index_count++] = a;
    mesh->indices[mesh->index_count++] = b;
    mesh->indices[mesh->index_count++] = c;
    return true;
}

/* The band from the vertices `from` and `from + 1` to the vertices `to` and `to + 1`. */
static bool add_band(coir_shape_mesh *mesh, uint32_t from, uint32_t to)
{
    return add_triangle(mesh, from, from + 1, to) && add_triangle(mesh, to, from + 1, to + 1);
}

static coir_shape_mesh_vertex outer(coir_shape_mesh_vertex vertex)
{
    vertex.outer = true;
    return vertex;
}

/* ---- Fills ---- */

static coir_shape_mesh_vertex fill_vertex(const coir_shape_mesh *mesh, uint32_t i, coir_color color)
{
    coir_shape_mesh_vertex vertex = {.point = mesh->outline[i], .color = color};
    mitre_at(mesh, i, &vertex.outward);
    return vertex;
}

bool coir_shape_mesh_fill(coir_shape_mesh *mesh, coir_color color)
{
    uint32_t count = mesh->outline_count;
    if (count < 3) {
        return true;
    }
    if (!coir_triangulate(mesh->outline, count, &mesh->corners, &mesh->corner_capacity)) {
        return false;
    }

    /* Each point has two vertices, the inner one first. */
    uint32_t first = mesh->count;
    bool whole = true;
    for (uint32_t i = 0; whole && i < count; i++) {
        coir_shape_mesh_vertex vertex = fill_vertex(mesh, i, color);
        whole = add_vertex(mesh, vertex) && add_vertex(mesh, outer(vertex)) &&
                add_band(mesh, first + 2 * i, first + 2 * ((i + 1) % count));
    }
    const uint32_t *corners = mesh->corners;
    for (uint32_t i = 0; whole && i < count - 2; i++, corners += 3) {
        whole = add_triangle(mesh, first + 2 * corners[0], first + 2 * corners[1], first + 2 * corners[2]);
    }
    return whole;
}

/* ---- Strokes ---- */

/* A stroke is a run of cross-sections, each of four vertices and joined to the one before. */
typedef struct stroker {
    coir_shape_mesh *mesh;
    coir_shape_mesh_vertex vertex; /* what all of them have in common */
    bool begun;                    /* there is a section to join the next one to */
    bool whole;
    float left_limit, right_limit; /* of the vertices on each side */
} stroker;

static void add_section(stroker *stroke, coir_vec2 point, coir_vec2 leftward, coir_vec2 rightward)
{
    coir_shape_mesh *mesh = stroke->mesh;
    coir_shape_mesh_vertex left = stroke->vertex, right = stroke->vertex;
    left.point = right.point = point;
    left.outward = leftward;
    right.outward = rightward;
    left.limit = stroke->left_limit;
    right.limit = stroke->right_limit;

    uint32_t first = mesh->count;
    stroke->whole = stroke->whole && add_vertex(mesh, outer(left)) && add_vertex(mesh, left) && add_vertex(mesh, right) &&
                    add_vertex(mesh, outer(right));
    for (uint32_t i = 0; stroke->begun && stroke->whole && !mesh->measuring && i < 3; i++) {
        stroke->whole = add_band(mesh, first - 4 + i, first + i);
    }
    stroke->begun = true;
}

/* A half circle that opens out from its tip to begin a run, or closes in to end one. */
static void cap(stroker *stroke, coir_vec2 point, coir_vec2 right, bool ending)
{
    coir_vec2 tip = ending ? (coir_vec2){-right.y, right.x} : (coir_vec2){right.y, -right.x};
    uint32_t chords = chords_in_quarter(stroke->vertex.reach);
    for (uint32_t i = 0; i <= chords; i++) {
        float angle = 90 * (float)(ending ? chords - i : i) / (float)chords;
        float along = coir_cos(angle), across = coir_sin(angle);
        add_section(stroke, point, (coir_vec2){tip.x * along - right.x * across, tip.y * along - right.y * across},
                    (coir_vec2){tip.x * along + right.x * across, tip.y * along + right.y * across});
    }
    stroke->begun = !ending;
}

/* An end, or a corner at which the line runs back over itself, has a cap for each edge that it has. */
static void add_caps(stroker *stroke, uint32_t i, bool arrives, bool leaves)
{
    const coir_vec2 *points = stroke->mesh->outline;
    uint32_t count = stroke->mesh->outline_count;
    if (arrives) {
        cap(stroke, points[i], right_of(points[(i + count - 1) % count], points[i]), true);
    }
    if (leaves) {
        cap(stroke, points[i], right_of(points[i], points[(i + 1) % count]), false);
    }
}

/* The tangent of half the turn to the left at a point, which is how far the inner edges meet before it, in half widths. */
static float turn_at(const coir_shape_mesh *mesh, bool closed, uint32_t i)
{
    const coir_vec2 *points = mesh->outline;
    uint32_t count = mesh->outline_count;
    if (!closed && (i == 0 || i == count - 1)) {
        return 0;
    }
    coir_vec2 a = right_of(points[(i + count - 1) % count], points[i]), b = right_of(points[i], points[(i + 1) % count]);
    float opening = 1 + a.x * b.x + a.y * b.y;
    return opening > 1e-6F ? (a.x * b.y - a.y * b.x) / opening : INFINITY;
}

/* The greatest half width at which the inner edges of a corner meet beside both of its edges. */
static float widest_join(const coir_shape_mesh *mesh, bool closed, uint32_t i)
{
    uint32_t count = mesh->outline_count, neighbours[] = {(i + count - 1) % count, (i + 1) % count};
    float turn = turn_at(mesh, closed, i), widest = INFINITY;
    for (int side = 0; side < 2; side++) {
        float other = turn_at(mesh, closed, neighbours[side]);
        float length = coir_vec2_length(coir_vec2_subtract(mesh->outline[neighbours[side]], mesh->outline[i]));
        widest = fminf(widest, length / (fabsf(turn) + (other * turn > 0 ? fabsf(other) : 0)));
    }
    return widest;
}

/* A fan from where the inner edges meet to an arc on the outside, so that nothing is covered twice. */
static void add_round_join(stroker *stroke, uint32_t i, float turn, float widest)
{
    const coir_vec2 *points = stroke->mesh->outline;
    coir_vec2 after = right_of(points[i], points[(i + 1) % stroke->mesh->outline_count]);
    bool left = turn > 0;
    coir_vec2 last = coir_vec2_scale(after, left ? 1 : -1);
    coir_vec2 inward = {-last.x - turn * last.y, turn * last.x - last.y};
    float sweep = 2 * coir_atan2(turn, 1);

    *(left ? &stroke->left_limit : &stroke->right_limit) = widest;
    uint32_t chords = 2 * chords_in_quarter(stroke->vertex.reach);
    for (uint32_t k = stroke->begun ? chords + 1 : 1; k-- > 0;) {
        float angle = sweep * (float)k / (float)chords, cosine = coir_cos(angle), sine = coir_sin(angle);
        coir_vec2 outward = {last.x * cosine + last.y * sine, last.y * cosine - last.x * sine};
        add_section(stroke, points[i], left ? inward : outward, left ? outward : inward);
    }
    stroke->left_limit = stroke->right_limit = 0;
}

/* A corner that is too sharp for a point is round. */
static void add_sharp_corner(stroker *stroke, bool closed, uint32_t i, bool arrives, bool leaves)
{
    coir_shape_mesh *mesh = stroke->mesh;
    float widest = widest_join(mesh, closed, i);
    if (mesh->measuring || !(stroke->vertex.reach <= widest)) {
        add_caps(stroke, i, arrives, leaves);
        return;
    }

    /* The node's size is in a replay's check, which defines it by the caps. */
    stroker measurer = *stroke;
    mesh->measuring = true;
    add_caps(&measurer, i, arrives, leaves);
    mesh->measuring = false;
    coir_shape_box box = mesh->box;
    add_round_join(stroke, i, turn_at(mesh, closed, i), widest);
    mesh->box = box;
}

static bool add_stroke(coir_shape_mesh *mesh, bool closed, float width, coir_color color)
{
    const coir_vec2 *points = mesh->outline;
    uint32_t count = mesh->outline_count;
    stroker stroke = {mesh, {.reach = width / 2, .color = color}, .whole = true};
    if (count == 1) {
        cap(&stroke, points[0], (coir_vec2){1, 0}, false);
        cap(&stroke, points[0], (coir_vec2){1, 0}, true);
        return stroke.whole;
    }

    uint32_t last = closed ? count : count - 1;
    for (uint32_t step = 0; step <= last; step++) {
        uint32_t i = step % count;
        coir_vec2 right;
        if (!closed && (step == 0 || step == last)) {
            add_caps(&stroke, i, step > 0, step < last);
        } else if (mitre_at(mesh, i, &right)) {
            add_section(&stroke, points[i], (coir_vec2){-right.x, -right.y}, right);
        } else {
            add_sharp_corner(&stroke, closed, i, step > 0, step < last);
        }
    }
    return stroke.whole;
}

bool coir_shape_mesh_stroke(coir_shape_mesh *mesh, bool closed, float width, coir_color color)
{
    uint32_t first_vertex = mesh->count, first_index = mesh->index_count;
    if (!COIR_RESERVE(mesh->strokes, mesh->stroke_capacity, (size_t)mesh->stroke_count + 1) ||
        !add_stroke(mesh, closed, width, color)) {
        return false;
    }
    mesh->strokes[mesh->stroke_count++] =
        (coir_shape_stroke){first_vertex, mesh->count, first_index, mesh->index_count, mesh->outline_count, closed, -1};
    return true;
}

void coir_shape_mesh_measure(coir_shape_mesh *mesh, bool closed, bool filled, float width)
{
    for (uint32_t i = 0; filled && mesh->outline_count >= 3 && i < mesh->outline_count; i++) {
        coir_shape_box_add(&mesh->box, mesh->outline[i]);
    }
    if (width > 0) {
        mesh->measuring = true;
        add_stroke(mesh, closed, width, (coir_color){0});
        mesh->measuring = false;
    }
}
