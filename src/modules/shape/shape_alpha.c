#include "modules/shape/shape_alpha.h"

/* From the edge of a rounded rectangle; it is negative inside. */
static float distance_to(coir_vec2 extent, float radius, coir_vec2 point)
{
    coir_vec2 corner = {fabsf(point.x) - extent.x + radius, fabsf(point.y) - extent.y + radius};
    return coir_vec2_length((coir_vec2){fmaxf(corner.x, 0), fmaxf(corner.y, 0)}) + fminf(fmaxf(corner.x, corner.y), 0) -
           radius;
}

static bool figure_contains(const coir_figure *figure, coir_vec2 point)
{
    coir_vec2 from = coir_vec2_subtract(point, figure->center), axis = figure->axis;
    coir_vec2 own = {from.x * axis.x + from.y * axis.y, from.y * axis.x - from.x * axis.y};
    float distance = distance_to(figure->extent, fminf(figure->radius, fminf(figure->extent.x, figure->extent.y)), own);
    float heading = coir_vec2_heading(own);
    return distance <= 0 && (figure->thickness == 0 || distance >= -figure->thickness) &&
           (heading < 0 ? heading + 360 : heading) <= 360 * figure->sweep;
}

static bool triangle_contains(const coir_shape_mesh *mesh, const uint32_t indices[3], coir_vec2 point)
{
    coir_vec2 corners[3], share;
    for (int i = 0; i < 3; i++) {
        corners[i] = coir_shape_mesh_place(&mesh->vertices[indices[i]], (coir_vec2){0, 0});
    }
    coir_transform sides = {coir_vec2_subtract(corners[1], corners[0]), coir_vec2_subtract(corners[2], corners[0]),
                            corners[0]};
    return coir_transform_undo(&sides, point, &share) && share.x >= 0 && share.y >= 0 && share.x + share.y <= 1;
}

float coir_shape_alpha_at(const coir_stage *stage, uint32_t index, coir_vec2 point)
{
    const coir_shape *shape = coir_shape_of(stage, index);
    const coir_shape_mesh *mesh = &shape->mesh;
    coir_rect rect = coir_props_rect(&stage->props[index]);
    if (!(rect.width > 0 && rect.height > 0) || !coir_rect_contains(rect, point)) {
        return 0;
    }

    /* The figures are stretched over the node's rectangle. */
    coir_vec2 low = mesh->box.low, high = mesh->box.high;
    point = (coir_vec2){low.x + (point.x - rect.x) / rect.width * (high.x - low.x),
                        low.y + (point.y - rect.y) / rect.height * (high.y - low.y)};
    float clear = 1;
    for (uint32_t i = 0; i < shape->figure_count; i++) {
        const coir_figure *figure = &shape->figures[i].figure;
        clear *= figure_contains(figure, point) ? 1 - (float)figure->color.a / 255 : 1;
    }
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        clear *= triangle_contains(mesh, &mesh->indices[i], point)
                     ? 1 - (float)mesh->vertices[mesh->indices[i]].color.a / 255
                     : 1;
    }
    return 1 - clear;
}
