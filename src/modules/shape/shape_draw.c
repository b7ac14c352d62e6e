/* Draws a shape: its figures and its mesh's triangles, in the order that they were added. */
#include "base/memory.h"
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

/* A shape that is being drawn, and how much of its mesh has been. */
typedef struct drawing {
    coir_figure_view view;
    coir_shape *shape;
    coir_box visible;
    coir_color tint;
    float opacity;
    bool covers; /* an opaque colour hides what is under it */
    coir_vec2 feather;
    float fill_coverage;
    uint32_t vertices, indices, strokes;
} drawing;

static void draw_triangles(drawing *draw, uint32_t end_vertex, uint32_t end_index)
{
    const coir_shape_mesh *mesh = &draw->shape->mesh;
    uint32_t count = end_vertex - draw->vertices, index_count = end_index - draw->indices;
    coir_list_triangles added;
    if (index_count > 0 && coir_list_add_triangles(draw->view.list, draw->view.white, count, index_count, &added)) {
        for (uint32_t i = 0; i < index_count; i++) {
            added.indices[i] = added.base + (mesh->indices[draw->indices + i] - draw->vertices);
        }
        for (uint32_t i = 0; i < count; i++) {
            const coir_shape_mesh_vertex *vertex = &mesh->vertices[draw->vertices + i];
            coir_color color =
                coir_tint(vertex->color, draw->tint, draw->opacity * coverage(vertex, draw->feather, draw->fill_coverage));
            added.vertices[i] = coir_figure_vertex(&draw->view, coir_shape_mesh_place(vertex, draw->feather), vertex->point,
                                                   color, added.style);
        }
    }
    draw->vertices = end_vertex;
    draw->indices = end_index;
}

static bool rasterise(const drawing *draw, const coir_shape_stroke *stroke)
{
    coir_raster *raster = &draw->shape->raster;
    if (!COIR_RESERVE(raster->vertices, raster->vertex_capacity, stroke->end_vertex - stroke->first_vertex)) {
        return false;
    }
    for (uint32_t i = stroke->first_vertex; i < stroke->end_vertex; i++) {
        const coir_shape_mesh_vertex *vertex = &draw->shape->mesh.vertices[i];
        coir_vec2 place = coir_transform_point(&draw->view.to_pixels, coir_shape_mesh_place(vertex, draw->feather));
        raster->vertices[i - stroke->first_vertex] =
            (coir_raster_vertex){place.x, place.y, coverage(vertex, draw->feather, 1)};
    }
    return coir_raster_stroke(raster, &draw->shape->mesh, stroke, draw->visible);
}

static coir_color run_color(coir_raster_run run, coir_color color)
{
    color.a = (uint8_t)((color.a * run.coverage + 127) / 255);
    return color;
}

static void draw_runs_as_quads(const coir_figure_view *view, const coir_raster *raster, coir_color color)
{
    for (uint32_t i = 0; i < raster->run_count; i++) {
        coir_raster_run run = raster->runs[i];
        coir_quad *quad = coir_list_add_quad(view->list, view->white);
        if (!quad) {
            return;
        }
        *quad = (coir_quad){.corner = {(float)run.x, (float)run.y},
                            .across = {(float)run.length, 0},
                            .down = {0, 1},
                            .uv_to = {1, 1},
                            .color = run_color(run, color),
                            .style = coir_list_style(view->list, view->white)};
    }
}

/* For a shader, whose uv turns with the shape. */
static void draw_runs_as_triangles(const coir_figure_view *view, const coir_raster *raster, coir_color color)
{
    coir_list_triangles added;
    if (raster->run_count == 0 ||
        !coir_list_add_triangles(view->list, view->white, 4 * raster->run_count, 6 * raster->run_count, &added)) {
        return;
    }
    for (uint32_t i = 0; i < raster->run_count; i++) {
        coir_raster_run run = raster->runs[i];
        for (int corner = 0; corner < 4; corner++) {
            coir_vec2 pixel = {(float)(run.x + (corner & 1) * run.length), (float)(run.y + (corner >> 1))}, point = {0, 0};
            coir_transform_undo(&view->to_pixels, pixel, &point);
            *added.vertices = coir_figure_vertex(view, point, point, run_color(run, color), added.style);
            added.vertices++->position = pixel;
        }
        for (int k = 0; k < 6; k++) {
            *added.indices++ = added.base + 4 * i + coir_quad_indices[k];
        }
    }
}

/* Draws the mesh up to this vertex and index. */
static void draw_mesh(drawing *draw, uint32_t end_vertex, uint32_t end_index)
{
    coir_shape_mesh *mesh = &draw->shape->mesh;
    for (; draw->strokes < mesh->stroke_count && mesh->strokes[draw->strokes].end_index <= end_index; draw->strokes++) {
        coir_shape_stroke *stroke = &mesh->strokes[draw->strokes];
        coir_color color = coir_tint(mesh->vertices[stroke->first_vertex].color, draw->tint, draw->opacity);
        if ((color.a < 255 || !draw->covers) &&
            coir_stroke_overlaps(mesh, stroke, fmaxf(draw->feather.x, draw->feather.y)) && rasterise(draw, stroke)) {
            draw_triangles(draw, stroke->first_vertex, stroke->first_index);
            (draw->view.list->render_state.program ? draw_runs_as_triangles
                                                   : draw_runs_as_quads)(&draw->view, &draw->shape->raster, color);
            draw->vertices = stroke->end_vertex;
            draw->indices = stroke->end_index;
        }
    }
    draw_triangles(draw, end_vertex, end_index);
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
    coir_shape *shape = coir_shape_of(walk->stage, index);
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

    void (*draw_figure)(const coir_figure_view *, const coir_figure *, coir_color) =
        quads ? coir_figure_draw_quad : coir_figure_draw_triangles;

    /* Most shapes have only figures, and need none of what follows. */
    if (shape->mesh.index_count == 0) {
        for (uint32_t i = 0; i < shape->figure_count; i++) {
            const coir_figure *figure = &shape->figures[i].figure;
            draw_figure(&view, figure, coir_tint(figure->color, props->color, opacity));
        }
        return;
    }

    coir_vec2 scale = {length(view.to_pixels.x), length(view.to_pixels.y)};
    drawing draw = {.view = view,
                    .shape = shape,
                    .visible = level->view,
                    .tint = props->color,
                    .opacity = opacity,
                    .covers = props->blend == COIR_BLEND_NORMAL,
                    .feather = {0.5F / scale.x, 0.5F / scale.y},
                    .fill_coverage = fminf(box.width * scale.x, 1) * fminf(box.height * scale.y, 1)};
    for (uint32_t i = 0; i < shape->figure_count; i++) {
        const coir_shape_entry *entry = &shape->figures[i];
        draw_mesh(&draw, entry->vertices_before, entry->indices_before);
        draw_figure(&view, &entry->figure, coir_tint(entry->figure.color, props->color, opacity));
    }
    draw_mesh(&draw, shape->mesh.count, shape->mesh.index_count);
}
