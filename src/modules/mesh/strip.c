#include "modules/mesh/strip.h"

enum {
    MAX_REPEATS = 16384 /* in view on one segment; past that they are under a pixel each, and one is stretched */
};

typedef struct drawing {
    coir_triangle_writer writer;
    coir_extent view;
    bool textured;
    float pixel; /* its size, in the space of the points */
} drawing;

/* A cut across the strip. `side` leads to its left edge, for each unit of half width. */
typedef struct section {
    coir_vec2 position, side;
    float width;
    coir_color color;
} section;

static coir_vertex vertex_at(const section *at, float distance, float u, float v, coir_color color)
{
    return (coir_vertex){{at->position.x + at->side.x * distance, at->position.y + at->side.y * distance}, {u, v}, color};
}

/* The vertex in the middle halves the distortion of an image where the two ends differ. */
static void add_textured(const drawing *to, const section ends[2], float u_from, float u_to)
{
    static const uint16_t indices[] = {0, 1, 3, 3, 1, 4, 1, 2, 5, 1, 5, 4};
    coir_vertex vertices[6];
    for (int i = 0; i < 6; i++) {
        const section *end = &ends[i / 3];
        float v = (float)(i % 3) / 2;
        vertices[i] = vertex_at(end, end->width * (0.5F - v), i < 3 ? u_from : u_to, v, end->color);
    }
    coir_triangle_writer_add(&to->writer, vertices, 6, indices, 12);
}

/* Its edges fade over one pixel. A strip that is thinner than that gets fainter instead. */
static void add_plain(const drawing *to, const section ends[2], float u_from, float u_to)
{
    static const uint16_t indices[] = {0, 1, 4, 4, 1, 5, 1, 2, 5, 5, 2, 6, 2, 3, 7, 2, 7, 6};
    coir_vertex vertices[8];
    for (size_t i = 0; i < 2; i++) {
        const section *end = &ends[i];
        float inner = fmaxf(end->width - to->pixel, 0) / 2, outer = inner + to->pixel, u = i == 0 ? u_from : u_to;
        coir_color solid = end->color, clear = {solid.r, solid.g, solid.b, 0};
        solid.a = coir_channel_mix(0, solid.a, fminf(end->width / to->pixel, 1));
        vertices[4 * i] = vertex_at(end, outer, u, 0, clear);
        vertices[4 * i + 1] = vertex_at(end, inner, u, 0, solid);
        vertices[4 * i + 2] = vertex_at(end, -inner, u, 1, solid);
        vertices[4 * i + 3] = vertex_at(end, -outer, u, 1, clear);
    }
    coir_triangle_writer_add(&to->writer, vertices, 8, indices, 18);
}

static section section_between(const section ends[2], double share)
{
    float t = (float)share;
    return (section){coir_vec2_mix(ends[0].position, ends[1].position, t), coir_vec2_mix(ends[0].side, ends[1].side, t),
                     ends[0].width * (1 - t) + ends[1].width * t, coir_color_mix(ends[0].color, ends[1].color, t)};
}

/* Narrows the shares of a segment that are between `low` and `high` on one axis. */
static void keep_within(double from, double to, double low, double high, double shares[2])
{
    if (from == to) {
        shares[1] = from >= low && from <= high ? shares[1] : -1;
        return;
    }
    double first = (low - from) / (to - from), second = (high - from) / (to - from);
    shares[0] = fmax(shares[0], fmin(first, second));
    shares[1] = fmin(shares[1], fmax(first, second));
}

/* It is cut wherever the image starts again, and only the pieces in view are added. */
static void add_segment(const drawing *to, const section ends[2], double from, double until)
{
    double margin = fmaxf(ends[0].width, ends[1].width) / 2 * COIR_STRIP_REACH + 2 * to->pixel, seen[2] = {0, 1};
    keep_within(ends[0].position.x, ends[1].position.x, to->view.low.x - margin, to->view.high.x + margin, seen);
    keep_within(ends[0].position.y, ends[1].position.y, to->view.low.y - margin, to->view.high.y + margin, seen);
    if (seen[0] > seen[1]) {
        return;
    }
    if (!to->textured) {
        add_plain(to, ends, (float)from, (float)until);
        return;
    }

    double length = until - from, first = floor(from + length * seen[0]), count = ceil(from + length * seen[1]) - first;
    if (!(length > 0 && count <= MAX_REPEATS)) {
        float u = (float)(from - floor(from));
        add_textured(to, ends, length > 0 ? 0 : u, length > 0 ? 1 : u);
        return;
    }
    for (int i = 0; i < (int)count; i++) {
        double image = first + i, start = fmax(from, image), end = fmin(until, image + 1);
        const section piece[] = {section_between(ends, (start - from) / length),
                                 section_between(ends, (end - from) / length)};
        add_textured(to, piece, (float)(start - image), (float)(end - image));
    }
}

/* ---- Joins ---- */

/* The unit vector to the left of the segment that starts at this point. */
static coir_vec2 normal_of(const coir_strip_point *start)
{
    return coir_vec2_normalize(
        (coir_vec2){start[0].position.y - start[1].position.y, start[1].position.x - start[0].position.x});
}

/* A miter grows without limit as the turn gets sharper, so a turn of over 100 degrees is bevelled. */
static bool is_sharp(coir_vec2 before, coir_vec2 after)
{
    return coir_vec2_dot(before, after) < -0.18F;
}

/* The end of the segment with the normal `own`, where it meets the one with the normal `other`. */
static section section_at(const coir_strip_point *point, coir_vec2 own, coir_vec2 other)
{
    coir_vec2 side =
        is_sharp(own, other) ? own : coir_vec2_scale(coir_vec2_add(own, other), 1 / (1 + coir_vec2_dot(own, other)));
    return (section){point->position, side, point->width, point->color};
}

static void add_bevel(const drawing *to, const coir_strip_point *point, coir_vec2 before, coir_vec2 after)
{
    bool turns_left = before.x * after.y - before.y * after.x > 0;
    float outwards = (turns_left ? -point->width : point->width) / 2, v = turns_left ? 1 : 0;
    float u = (float)(point->along - floor(point->along));
    section first = section_at(point, before, after), second = section_at(point, after, before);
    const coir_vertex corners[] = {vertex_at(&first, 0, u, 0.5F, point->color),
                                   vertex_at(&first, outwards, u, v, point->color),
                                   vertex_at(&second, outwards, u, v, point->color)};
    coir_triangle_writer_add(&to->writer, corners, 3, (const uint16_t[]){0, 1, 2}, 3);
}

void coir_draw_strip(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                     float opacity, const coir_strip *strip)
{
    drawing to = {.textured = strip->image.id != 0};
    if (strip->count < 2 || !coir_view_extent(space, level->view, &to.view) ||
        !coir_triangle_writer_open(&to.writer, walk, index, space, level, opacity, (coir_material){.image = strip->image},
                                   COIR_WHOLE_IMAGE)) {
        return;
    }
    to.pixel = 1 / sqrtf(fabsf(coir_transform_determinant(space)));

    const coir_strip_point *points = strip->points, *last = &points[strip->count - 2];
    coir_vec2 normal = normal_of(points), before = strip->closed ? normal_of(last) : normal;
    for (const coir_strip_point *point = points; point <= last; point++) {
        coir_vec2 after = point < last ? normal_of(point + 1) : strip->closed ? normal_of(points) : normal;
        const section ends[] = {section_at(point, normal, before), section_at(point + 1, normal, after)};
        add_segment(&to, ends, point[0].along, point[1].along);
        if (is_sharp(normal, after)) {
            add_bevel(&to, point + 1, normal, after);
        }
        before = normal;
        normal = after;
    }
}
