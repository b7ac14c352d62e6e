#include "modules/shape/shape.h"
#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "scene/life.h"

#include <coir/shape.h>

enum {
    MAX_POINTS = 4096
};

/* Far beyond any world, and small enough that sums of such lengths stay finite. */
#define MAX_LENGTH 1e9

static void destroy(coir_stage *stage, uint32_t index)
{
    coir_shape_mesh_free(coir_shape_of(stage, index));
}

static uint64_t hash_figures(const coir_stage *stage, uint32_t index)
{
    return coir_shape_of(stage, index)->hash;
}

static const coir_node_type shape_type = {.name = "shape",
                                          .state_size = sizeof(coir_shape_mesh),
                                          .destroy = destroy,
                                          .draw = coir_draw_shape,
                                          .hash = hash_figures};

coir_node coir_shape_create(coir_node parent)
{
    COIR_API_CALL;
    return coir_found_handle(coir_stage_create_node(coir_stage_find(parent), &shape_type));
}

static coir_found find_shape(coir_node shape)
{
    return coir_stage_find_type(shape, &shape_type);
}

static coir_shape_mesh *mesh_of(coir_found found)
{
    return coir_shape_of(found.stage, found.index);
}

/* Grows the node's rectangle around the vertices from `first` on. */
static void enclose(coir_found found, uint32_t first)
{
    coir_shape_mesh *mesh = mesh_of(found);
    for (uint32_t i = first; i < mesh->count; i++) {
        coir_vec2 point = coir_shape_mesh_place(&mesh->vertices[i], (coir_vec2){0, 0});
        mesh->low = i == 0 ? point : (coir_vec2){fminf(mesh->low.x, point.x), fminf(mesh->low.y, point.y)};
        mesh->high = i == 0 ? point : (coir_vec2){fmaxf(mesh->high.x, point.x), fmaxf(mesh->high.y, point.y)};
    }

    coir_node_props *props = coir_stage_edit(found);
    coir_vec2 size = mesh->count > 0 ? (coir_vec2){mesh->high.x - mesh->low.x, mesh->high.y - mesh->low.y} : (coir_vec2){0};
    props->size = size;
    props->anchor = (coir_vec2){size.x > 0 ? -mesh->low.x / size.x : 0, size.y > 0 ? -mesh->low.y / size.y : 0};
}

/* Adds the outline that was just traced: all of the figure, or none. */
static bool add_figure(coir_found found, bool closed, const coir_shape_style *style, uint64_t hash)
{
    coir_shape_mesh *mesh = mesh_of(found);
    uint32_t first = mesh->count, first_index = mesh->index_count;
    bool whole =
        (style->fill.a == 0 || coir_shape_mesh_fill(mesh, style->fill)) &&
        (style->stroke.a == 0 || coir_shape_mesh_stroke(mesh, closed, style->width > 0 ? style->width : 1, style->stroke));
    if (whole) {
        enclose(found, first);
        mesh->hash = COIR_HASH(coir_hash_add(mesh->hash, hash), closed, coir_color_bits(style->fill),
                               coir_color_bits(style->stroke), style->width);
    } else {
        mesh->count = first;
        mesh->index_count = first_index;
    }
    return whole;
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
    return coir_shape_mesh_trace(mesh_of(found), points, (uint32_t)count, closed) && add_figure(found, closed, style, hash);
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
    return found.stage && check_style(style) && check_point(circle.center) &&
           coir_check_range("the circle's radius", circle.radius, 0, MAX_LENGTH) &&
           coir_shape_mesh_trace_circle(mesh_of(found), circle) &&
           add_figure(found, true, style, COIR_HASH(0, circle.center.x, circle.center.y, circle.radius));
}

bool coir_shape_clear(coir_node shape)
{
    COIR_API_CALL;
    coir_found found = find_shape(shape);
    if (found.stage) {
        mesh_of(found)->count = mesh_of(found)->index_count = 0;
        mesh_of(found)->hash = 0;
        enclose(found, 0);
    }
    return found.stage != NULL;
}
