#include "modules/shape/shape.h"
#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "modules/shape/shape_alpha.h"
#include "scene/life.h"

#include <coir/shape.h>

enum {
    MAX_POINTS = 4096
};

/* Far beyond any world, and small enough that sums of such lengths stay finite. */
#define MAX_LENGTH 1e9

static void destroy(coir_stage *stage, uint32_t index)
{
    coir_shape *shape = coir_shape_of(stage, index);
    coir_free(shape->figures);
    coir_shape_mesh_free(&shape->mesh);
    coir_raster_free(&shape->raster);
}

static uint64_t hash_figures(const coir_stage *stage, uint32_t index)
{
    return coir_shape_of(stage, index)->hash;
}

static const coir_node_type shape_type = {.name = "shape",
                                          .state_size = sizeof(coir_shape),
                                          .destroy = destroy,
                                          .draw = coir_draw_shape,
                                          .alpha_at = coir_shape_alpha_at,
                                          .hash = hash_figures};

coir_node coir_shape_create(coir_node parent)
{
    COIR_API_CALL;
    coir_found found = coir_stage_create_node(coir_stage_find(parent), &shape_type);
    if (found.stage) {
        coir_shape_of(found.stage, found.index)->mesh.box = COIR_SHAPE_NO_BOX;
    }
    return coir_found_handle(found);
}

static coir_found find_shape(coir_node shape)
{
    return coir_stage_find_type(shape, &shape_type);
}

static coir_shape *shape_of(coir_found found)
{
    return coir_shape_of(found.stage, found.index);
}

/* Makes the node's rectangle the box around its figures. */
static void enclose(coir_found found)
{
    coir_shape_box box = shape_of(found)->mesh.box;
    coir_node_props *props = coir_stage_edit(found);
    coir_vec2 size = box.low.x <= box.high.x ? (coir_vec2){box.high.x - box.low.x, box.high.y - box.low.y} : (coir_vec2){0};
    props->size = size;
    props->anchor = (coir_vec2){size.x > 0 ? -box.low.x / size.x : 0, size.y > 0 ? -box.low.y / size.y : 0};
}

/* There must be room for it. */
static void append(coir_shape *shape, coir_figure figure)
{
    float least = fminf(figure.extent.x, figure.extent.y);
    if (least > 0 && figure.sweep > 0 && figure.color.a > 0) {
        figure.radius = coir_clamp(figure.radius, 0, least);
        figure.thickness = figure.thickness < least ? figure.thickness : 0;
        shape->figures[shape->figure_count++] = (coir_shape_entry){figure, shape->mesh.count, shape->mesh.index_count};
    }
}

static float stroke_width(const coir_shape_style *style)
{
    return style->width > 0 ? style->width : 1;
}

/* Adds a fill and a stroke of `outline`, which has just been traced. */
static bool add_as_figures(coir_shape *shape, coir_figure outline, bool closed, const coir_shape_style *style)
{
    if (!COIR_RESERVE(shape->figures, shape->figure_capacity, (size_t)shape->figure_count + 2)) {
        return false;
    }

    /* The node's size is in a replay's check, which defines it by the traced outline. */
    float width = stroke_width(style);
    coir_shape_mesh_measure(&shape->mesh, closed, style->fill.a > 0, style->stroke.a > 0 ? width : 0);

    outline.color = style->fill;
    append(shape, outline);
    outline.extent = (coir_vec2){outline.extent.x + width / 2, outline.extent.y + width / 2};
    outline.thickness = width;
    outline.color = style->stroke;
    append(shape, outline);
    return true;
}

/* Adds the outline that was just traced as triangles: all of them, or none. */
static bool add_as_triangles(coir_shape_mesh *mesh, bool closed, const coir_shape_style *style)
{
    uint32_t count = mesh->count, index_count = mesh->index_count;
    coir_shape_box box = mesh->box;
    bool whole = (style->fill.a == 0 || coir_shape_mesh_fill(mesh, style->fill)) &&
                 (style->stroke.a == 0 || coir_shape_mesh_stroke(mesh, closed, stroke_width(style), style->stroke));
    if (!whole) {
        mesh->count = count;
        mesh->index_count = index_count;
        mesh->box = box;
    }
    return whole;
}

/* `figure` is null if no figure has the outline that was just traced. */
static bool add_outline(coir_found found, const coir_figure *figure, bool closed, const coir_shape_style *style,
                        uint64_t hash)
{
    coir_shape *shape = shape_of(found);
    if (!(figure ? add_as_figures(shape, *figure, closed, style) : add_as_triangles(&shape->mesh, closed, style))) {
        return false;
    }
    enclose(found);
    shape->hash = COIR_HASH(coir_hash_add(shape->hash, hash), closed, coir_color_bits(style->fill),
                            coir_color_bits(style->stroke), style->width);
    return true;
}

static bool check_style(const coir_shape_style *style)
{
    return coir_check_given("the style", style) && coir_check_range("the stroke's width", style->width, 0, MAX_LENGTH);
}

static bool check_point(coir_vec2 point)
{
    return coir_check_range("a point's x", point.x, -MAX_LENGTH, MAX_LENGTH) &&
           coir_check_range("a point's y", point.y, -MAX_LENGTH, MAX_LENGTH);
}

static bool add_path(coir_node shape, const coir_vec2 *points, int count, bool closed, const coir_shape_style *style)
{
    coir_found found = find_shape(shape);
    if (!found.stage || !check_style(style) || !coir_check_given("`points`", points) ||
        !coir_check_range("the number of points", count, closed ? 3 : 2, MAX_POINTS)) {
        return false;
    }
    uint64_t hash = 0;
    for (int i = 0; i < count; i++) {
        if (!check_point(points[i])) {
            return false;
        }
        hash = COIR_HASH(hash, points[i].x, points[i].y);
    }
    coir_figure figure;
    return coir_shape_mesh_trace(&shape_of(found)->mesh, points, (uint32_t)count, closed) &&
           add_outline(found, coir_figure_of_path(points, count, closed, &figure) ? &figure : NULL, closed, style, hash);
}

bool coir_shape_add_line(coir_node shape, const coir_vec2 *points, int count, float width, coir_color color)
{
    COIR_API_CALL;
    return add_path(shape, points, count, false, &(coir_shape_style){.stroke = color, .width = width});
}

bool coir_shape_add_polygon(coir_node shape, const coir_vec2 *points, int count, const coir_shape_style *style)
{
    COIR_API_CALL;
    return add_path(shape, points, count, true, style);
}

bool coir_shape_add_circle(coir_node shape, coir_circle circle, const coir_shape_style *style)
{
    COIR_API_CALL;
    coir_found found = find_shape(shape);
    coir_figure figure = coir_figure_circle(circle);
    return found.stage && check_style(style) && check_point(circle.center) &&
           coir_check_range("the circle's radius", circle.radius, 0, MAX_LENGTH) &&
           coir_shape_mesh_trace_circle(&shape_of(found)->mesh, circle) &&
           add_outline(found, &figure, true, style, COIR_HASH(0, circle.center.x, circle.center.y, circle.radius));
}

bool coir_shape_add_figure(coir_node node, coir_figure figure)
{
    coir_found found = find_shape(node);
    coir_shape *shape = found.stage ? shape_of(found) : NULL;
    if (!shape || !COIR_RESERVE(shape->figures, shape->figure_capacity, (size_t)shape->figure_count + 1)) {
        return false;
    }
    append(shape, figure);
    coir_vec2 center = figure.center, extent = figure.extent;
    coir_shape_box_add(&shape->mesh.box, (coir_vec2){center.x - extent.x, center.y - extent.y});
    coir_shape_box_add(&shape->mesh.box, (coir_vec2){center.x + extent.x, center.y + extent.y});
    enclose(found);
    return true;
}

bool coir_shape_clear(coir_node shape)
{
    COIR_API_CALL;
    coir_found found = find_shape(shape);
    if (found.stage) {
        coir_shape *state = shape_of(found);
        state->figure_count = state->mesh.count = state->mesh.index_count = state->mesh.stroke_count = 0;
        state->mesh.box = COIR_SHAPE_NO_BOX;
        state->hash = 0;
        enclose(found);
    }
    return found.stage != NULL;
}
