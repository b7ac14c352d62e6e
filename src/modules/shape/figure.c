#include "modules/shape/figure.h"

enum {
    MAX_CHORDS = 256 /* in a quarter of a circle */
};

static float length(coir_vec2 v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

static coir_vec2 scaled(coir_vec2 v, float factor)
{
    return (coir_vec2){v.x * factor, v.y * factor};
}

static bool is_upright_rect(const coir_vec2 p[4])
{
    return (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y) ||
           (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x);
}

bool coir_figure_of_path(const coir_vec2 *points, int count, bool closed, coir_figure *figure)
{
    if (count != (closed ? 4 : 2)) {
        return false;
    }
    coir_vec2 from = points[0], to = points[count / 2], half = {(to.x - from.x) / 2, (to.y - from.y) / 2};
    *figure = (coir_figure){.center = {from.x + half.x, from.y + half.y}, .axis = {1, 0}, .sweep = 1};
    if (closed) {
        figure->extent = (coir_vec2){fabsf(half.x), fabsf(half.y)};
        return is_upright_rect(points) && half.x != 0 && half.y != 0;
    }
    figure->extent.x = length(half);
    figure->radius = INFINITY;
    if (figure->extent.x > 1e-12F) {
        figure->axis = (coir_vec2){half.x / figure->extent.x, half.y / figure->extent.x};
    }
    return true;
}

/* From the figure's own space, which has its middle at the origin, to the shape's. */
static coir_transform own_space(const coir_figure *figure)
{
    return (coir_transform){figure->axis, {-figure->axis.y, figure->axis.x}, figure->center};
}

/* The size of a pixel across each of the figure's sides. False if the figure is flattened. */
static bool find_pixel(const coir_transform *place, coir_vec2 *pixel)
{
    float area = fabsf(place->x.x * place->y.y - place->x.y * place->y.x);
    if (!(area > 1e-30F && area < 1e30F)) {
        return false;
    }
    *pixel = scaled((coir_vec2){length(place->y), length(place->x)}, 1 / area);
    return true;
}

/* ---- As one quad ---- */

void coir_figure_draw_quad(const coir_figure_view *view, const coir_figure *figure, coir_color color)
{
    coir_transform own = own_space(figure), place = coir_transform_combine(&view->to_pixels, &own);
    coir_vec2 pixel;
    coir_quad *quad = find_pixel(&place, &pixel) ? coir_list_add_quad(view->list, view->white) : NULL;
    if (!quad) {
        return;
    }
    coir_vec2 right = scaled(place.x, figure->extent.x + pixel.x), up = scaled(place.y, figure->extent.y + pixel.y);
    float unit = 1 / figure->extent.y;
    quad->corner = (coir_vec2){place.origin.x - right.x + up.x, place.origin.y - right.y + up.y};
    quad->across = scaled(right, 2);
    quad->down = scaled(up, -2);
    quad->uv_from = (coir_vec2){-figure->extent.x * unit, -figure->sweep};
    quad->uv_to = (coir_vec2){figure->radius * unit, figure->thickness * unit};
    quad->color = color;
    quad->style = coir_list_style(view->list, view->white) | COIR_STYLE_FIGURE;
}

/* ---- As triangles ---- */

/* The figure is a run of cross-sections, clockwise from the top, each joined to the one before. A section has a vertex on
 * each of two to four contours. The outer one is clear, and so is the inner one of an outline. */
typedef struct tessellator {
    const coir_figure_view *view;
    const coir_figure *figure;
    coir_transform own;
    coir_color color;
    coir_vec2 pixel;
    bool outlined;
    uint32_t contours;
    coir_vec2 insets[4]; /* of each contour from the edge, across each side */
    coir_vec2 coverage;  /* across each side. What is thinner than a pixel is drawn a pixel wide, and fainter. */
    coir_list_triangles added;
    uint32_t sections; /* so far */
} tessellator;

static void find_contours(tessellator *t)
{
    const coir_figure *figure = t->figure;
    coir_vec2 pixel = t->pixel;
    float thickness = figure->thickness > 0 ? figure->thickness : figure->radius + pixel.x + pixel.y;
    coir_vec2 width = t->outlined ? (coir_vec2){thickness, thickness} : scaled(figure->extent, 2);
    coir_vec2 drawn = {fmaxf(width.x, pixel.x), fmaxf(width.y, pixel.y)};
    t->coverage = (coir_vec2){width.x / drawn.x, width.y / drawn.y};
    if (!t->outlined) {
        t->coverage.x = t->coverage.y = t->coverage.x * t->coverage.y;
    }

    coir_vec2 start = {(width.x - drawn.x - pixel.x) / 2, (width.y - drawn.y - pixel.y) / 2};
    t->insets[t->contours++] = start;
    t->insets[t->contours++] = (coir_vec2){start.x + pixel.x, start.y + pixel.y};
    if (t->outlined && (width.x > pixel.x || width.y > pixel.y)) {
        t->insets[t->contours++] = (coir_vec2){start.x + drawn.x, start.y + drawn.y};
    }
    if (t->outlined) {
        t->insets[t->contours++] = (coir_vec2){start.x + drawn.x + pixel.x, start.y + drawn.y + pixel.y};
    }
}

/* One coordinate of a contour's point. `side` is 1 or -1, and says which corner it is on. */
static float contour_at(float extent, float radius, float inset, float side, float normal)
{
    float reach = fmaxf(extent - inset, 0), bend = radius > 0 ? fminf(fmaxf(radius - inset, 0), reach) : 0;
    return side * (reach - bend) + normal * bend;
}

static void add_triangle(tessellator *t, uint32_t a, uint32_t b, uint32_t c)
{
    *t->added.indices++ = t->added.base + a;
    *t->added.indices++ = t->added.base + b;
    *t->added.indices++ = t->added.base + c;
}

static void join_sections(tessellator *t, uint32_t from, uint32_t to)
{
    for (uint32_t i = 0; i + 1 < t->contours; i++) {
        uint32_t a = from * t->contours + i, b = to * t->contours + i;
        add_triangle(t, a, a + 1, b);
        add_triangle(t, b, a + 1, b + 1);
    }
}

/* `ahead` moves the section clockwise by that many pixels, and `opacity` fades all of it. They smooth an arc's ends. */
static void add_section(tessellator *t, coir_vec2 side, float degrees, float ahead, float opacity)
{
    const coir_figure *figure = t->figure;
    coir_vec2 normal = {coir_sin(degrees), coir_cos(degrees)};
    float coverage = opacity * (normal.x * normal.x * t->coverage.x + normal.y * normal.y * t->coverage.y);
    for (uint32_t i = 0; i < t->contours; i++) {
        coir_vec2 point = {
            contour_at(figure->extent.x, figure->radius, t->insets[i].x, side.x, normal.x) + ahead * normal.y * t->pixel.x,
            contour_at(figure->extent.y, figure->radius, t->insets[i].y, side.y, normal.y) - ahead * normal.x * t->pixel.y};
        coir_color color = t->color;
        bool clear = i == 0 || (t->outlined && i + 1 == t->contours);
        color.a = (uint8_t)(clear ? 0 : (float)color.a * coverage + 0.5F);
        point = coir_transform_point(&t->own, point);
        *t->added.vertices++ = coir_figure_vertex(t->view, point, point, color, t->added.style);
    }
    if (t->sections++ > 0) {
        join_sections(t, t->sections - 2, t->sections - 1);
    }
}

static bool reserve(tessellator *t, uint32_t sections, uint32_t joins, uint32_t inner_triangles)
{
    return coir_list_add_triangles(t->view->list, t->view->white, sections * t->contours,
                                   6 * joins * (t->contours - 1) + 3 * inner_triangles, &t->added);
}

static void add_arc(tessellator *t, uint32_t chords)
{
    /* Each end takes half a pixel from the arc, which a very short one does not have. */
    float end = 360 * t->figure->sweep, pixels = 6.2831853F * t->figure->sweep * t->figure->radius / t->pixel.x;
    float fade = fminf(pixels / (float)chords / 4, 0.5F);
    coir_vec2 side = {0, 0};
    if (reserve(t, chords + 3, chords + 2, 0)) {
        add_section(t, side, 0, -fade, 0);
        add_section(t, side, 0, fade, 1);
        for (uint32_t i = 1; i < chords; i++) {
            add_section(t, side, end * (float)i / (float)chords, 0, 1);
        }
        add_section(t, side, end, -fade, 1);
        add_section(t, side, end, fade, 0);
    }
}

static void add_whole(tessellator *t, uint32_t chords)
{
    static const coir_vec2 sides[] = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
    uint32_t sections = 4 * (chords + 1);
    if (!reserve(t, sections, sections, t->outlined ? 0 : sections - 2)) {
        return;
    }
    for (uint32_t corner = 0; corner < 4; corner++) {
        for (uint32_t i = 0; i <= chords; i++) {
            add_section(t, sides[corner], 90 * ((float)corner + (chords > 0 ? (float)i / (float)chords : 0.5F)), 0, 1);
        }
    }
    join_sections(t, sections - 1, 0);
    for (uint32_t i = 2; !t->outlined && i < sections; i++) {
        add_triangle(t, 1, 2 * i - 1, 2 * i + 1);
    }
}

/* How many chords keep a quarter circle of this radius, in pixels, within about a tenth of a pixel. */
static uint32_t chords_in_quarter(float radius)
{
    if (radius <= 2) {
        return radius > 0 ? 2 : 0;
    }
    return (uint32_t)fminf(ceilf(2 * sqrtf(radius)), MAX_CHORDS);
}

void coir_figure_draw_triangles(const coir_figure_view *view, const coir_figure *figure, coir_color color)
{
    bool arc = figure->sweep < 1;
    tessellator t = {view, figure, own_space(figure), color, .outlined = figure->thickness > 0 || arc};
    coir_transform place = coir_transform_combine(&view->to_pixels, &t.own);
    if (!find_pixel(&place, &t.pixel)) {
        return;
    }
    find_contours(&t);
    uint32_t chords = chords_in_quarter(figure->radius * fmaxf(length(place.x), length(place.y)));
    if (arc) {
        add_arc(&t, 1 + (uint32_t)(4 * (float)chords * figure->sweep));
    } else {
        add_whole(&t, chords);
    }
}
