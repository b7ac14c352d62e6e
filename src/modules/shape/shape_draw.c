/* Draws a shape's triangles. */
#include "modules/shape/shape.h"
#include "scene/draw_node.h"

/* The share of its alpha that a vertex keeps. What is thinner than a pixel is drawn fainter instead. */
static float coverage(const coir_shape_mesh_vertex *vertex, coir_vec2 feather, float fill_coverage)
{
    if (vertex->outer || vertex->reach == 0) {
        return vertex->outer ? 0 : fill_coverage;
    }
    float x = vertex->outward.x * vertex->outward.x, y = vertex->outward.y * vertex->outward.y;
    float half_pixel = (x * feather.x + y * feather.y) / (x + y);
    return vertex->reach < half_pixel ? vertex->reach / half_pixel : 1;
}

/* The figures are stretched over the node's rectangle, which is their own box unless the game has changed it. */
static coir_transform fit(coir_rect box, coir_rect rect, const coir_transform *space)
{
    coir_vec2 scale = {rect.width / box.width, rect.height / box.height};
    coir_transform stretch = coir_transform_scaling(scale, (coir_vec2){rect.x - box.x * scale.x, rect.y - box.y * scale.y});
    return coir_transform_combine(space, &stretch);
}

static float length(coir_vec2 v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

void coir_draw_shape(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                     float opacity)
{
    const coir_node_props *props = &walk->stage->props[index];
    const coir_shape_mesh *mesh = coir_shape_of(walk->stage, index);
    coir_rect box = {mesh->low.x, mesh->low.y, mesh->high.x - mesh->low.x, mesh->high.y - mesh->low.y};
    coir_quad quad = coir_place_rect(coir_props_rect(props), space, false);
    coir_vec2 pixels = {length(quad.across), length(quad.down)};
    if (mesh->count == 0 || !(box.width > 0 && box.height > 0 && pixels.x > 1e-3F && pixels.y > 1e-3F) ||
        !coir_in_view(quad.corner, quad.across, quad.down, level->view, 4)) {
        return;
    }

    coir_transform to_pixels = fit(box, coir_props_rect(props), space);
    coir_vec2 feather = {box.width / pixels.x / 2, box.height / pixels.y / 2};
    float fill_coverage = fminf(pixels.x, 1) * fminf(pixels.y, 1);

    coir_use_render_state(walk, index, level);
    coir_list_triangles added;
    if (!coir_list_add_triangles(&walk->graphics->list, walk->graphics->white, mesh->count, mesh->index_count, &added)) {
        return;
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        added.indices[i] = added.base + mesh->indices[i];
    }
    for (uint32_t i = 0; i < mesh->count; i++) {
        const coir_shape_mesh_vertex *vertex = &mesh->vertices[i];
        coir_vec2 position = coir_transform_point(&to_pixels, coir_shape_mesh_place(vertex, feather));
        coir_vec2 uv = {(vertex->point.x - mesh->low.x) / box.width, (mesh->high.y - vertex->point.y) / box.height};
        coir_color color = coir_tint(vertex->color, props->color, opacity * coverage(vertex, feather, fill_coverage));
        added.vertices[i] = (coir_list_vertex){position, uv, color, added.style};
    }
}
