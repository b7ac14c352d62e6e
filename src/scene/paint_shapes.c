/* Paints the nodes that are made of triangles. */
#include "scene/ink.h"
#include "scene/mesh.h"

void coir_paint_gradient(coir_painter *painter, uint32_t index, const coir_transform *space, const coir_paint_level *level,
                         float opacity)
{
    const coir_body *body = &painter->stage->bodies[index];
    coir_quad quad = coir_place_rect(coir_body_rect(body), space, level->snap);
    if (!coir_in_sight(quad.corner, quad.across, quad.down, level->clip, 0)) {
        return;
    }

    coir_take_pen(painter, index, body, level->clip);
    coir_texture *white = painter->graphics->white;
    coir_vertex *vertices = coir_list_add_vertices(&painter->graphics->list, white, 6);
    coir_transform spread = {quad.across, quad.down, quad.corner};
    for (int i = 0; vertices && i < 6; i++) {
        int corner = i < 3 ? i : i - 2;
        coir_vec2 uv = {(float)(corner & 1), (float)(corner >> 1)};
        coir_color color = coir_tint(coir_stage_extra(painter->stage, index)->corners[corner], body->color, opacity);
        vertices[i] = (coir_vertex){coir_transform_point(&spread, uv), uv, color, white->slot};
    }
}

void coir_paint_shape(coir_painter *painter, uint32_t index, const coir_transform *space, const coir_paint_level *level,
                      float opacity)
{
    const coir_body *body = &painter->stage->bodies[index];
    const coir_mesh *mesh = coir_stage_extra(painter->stage, index)->mesh;
    coir_rect box = {mesh->low.x, mesh->low.y, mesh->high.x - mesh->low.x, mesh->high.y - mesh->low.y};
    coir_quad quad = coir_place_rect(box, space, false);
    float feather = 0.5F / sqrtf(fabsf(coir_transform_determinant(space)));
    if (mesh->count == 0 || !isfinite(feather) || !coir_in_sight(quad.corner, quad.across, quad.down, level->clip, 4)) {
        return;
    }

    coir_take_pen(painter, index, body, level->clip);
    coir_texture *white = painter->graphics->white;
    coir_vertex *vertices = coir_list_add_vertices(&painter->graphics->list, white, mesh->count);
    coir_vec2 uv_per_point = {1 / fmaxf(box.width, 1e-6F), 1 / fmaxf(box.height, 1e-6F)};
    for (uint32_t i = 0; vertices && i < mesh->count; i++) {
        float coverage = 0;
        coir_vec2 point = coir_mesh_place(&mesh->vertices[i], feather, &coverage);
        coir_vec2 on_outline = mesh->vertices[i].point;
        coir_vec2 uv = {(on_outline.x - mesh->low.x) * uv_per_point.x, (mesh->high.y - on_outline.y) * uv_per_point.y};
        coir_color color = coir_tint(mesh->vertices[i].color, body->color, opacity * coverage);
        vertices[i] = (coir_vertex){coir_transform_point(space, point), uv, color, white->slot};
    }
}
