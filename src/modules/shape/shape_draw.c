/* Draws a shape: its figures and its mesh's triangles, in the order that they were added. */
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

/* The mesh from where `from` was added up to where `to` was. */
static void draw_mesh(const coir_figure_view *view, const coir_shape_mesh *mesh, const coir_shape_entry *from,
                      const coir_shape_entry *to, coir_color tint, float opacity)
{
    uint32_t count = to->vertices_before - from->vertices_before, index_count = to->indices_before - from->indices_before;
    coir_list_triangles added;
    if (!coir_list_add_triangles(view->list, view->white, count, index_count, &added)) {
        return;
    }
    for (uint32_t i = 0; i < index_count; i++) {
        added.indices[i] = added.base + (mesh->indices[from->indices_before + i] - from->vertices_before);
    }

    coir_vec2 scale = {length(view->to_pixels.x), length(view->to_pixels.y)}, feather = {0.5F / scale.x, 0.5F / scale.y};
    float fill_coverage = fminf(view->box.width * scale.x, 1) * fminf(view->box.height * scale.y, 1);
    for (uint32_t i = 0; i < count; i++) {
        const coir_shape_mesh_vertex *vertex = &mesh->vertices[from->vertices_before + i];
        coir_color color = coir_tint(vertex->color, tint, opacity * coverage(vertex, feather, fill_coverage));
        added.vertices[i] =
            coir_figure_vertex(view, coir_shape_mesh_place(vertex, feather), vertex->point, color, added.style);
    }
}

static bool is_visible(const coir_quad *quad, coir_box view)
{
    coir_vec2 across = quad->across, down = quad->down;
    return fabsf(across.x) + fabsf(across.y) > 1e-3F && fabsf(down.x) + fabsf(down.y) > 1e-3F &&
           coir_in_view(quad->corner, across, down, view, 4);
}

void coir_draw_shape(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                     float opacity)
{
    const coir_node_props *props = &walk->stage->props[index];
    const coir_shape *shape = coir_shape_of(walk->stage, index);
    coir_vec2 low = shape->mesh.box.low, high = shape->mesh.box.high;
    coir_rect box = {low.x, low.y, high.x - low.x, high.y - low.y};
    coir_quad quad = coir_place_rect(coir_props_rect(props), space, false);
    if (!(box.width > 0 && box.height > 0) || !is_visible(&quad, level->view)) {
        return;
    }

    coir_use_render_state(walk, index, level);
    coir_graphics *graphics = walk->graphics;
    coir_figure_view view = {&graphics->list, graphics->white, fit(box, coir_props_rect(props), space), box};
    bool quads = graphics->backend->calls->program_create && !graphics->list.render_state.program;

    static const coir_shape_entry start;
    const coir_shape_entry *last = &start;
    for (uint32_t i = 0; i < shape->figure_count; i++) {
        const coir_shape_entry *entry = &shape->figures[i];
        if (entry->indices_before > last->indices_before) {
            draw_mesh(&view, &shape->mesh, last, entry, props->color, opacity);
        }
        coir_color color = coir_tint(entry->figure.color, props->color, opacity);
        (quads ? coir_figure_draw_quad : coir_figure_draw_triangles)(&view, &entry->figure, color);
        last = entry;
    }
    if (shape->mesh.index_count > last->indices_before) {
        coir_shape_entry end = {.vertices_before = shape->mesh.count, .indices_before = shape->mesh.index_count};
        draw_mesh(&view, &shape->mesh, last, &end, props->color, opacity);
    }
}
