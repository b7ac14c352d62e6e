/* A figure: a rectangle with rounded corners, filled or outlined. A circle, a ring and a straight line are each one.
 *
 * It is kept as its measures, so it is round at any scale. The built-in shader draws it from one quad. Without that
 * shader it is drawn as triangles, as many as its size on the screen needs. */
#pragma once

#include "base/transform.h"
#include "render/list.h"

#include <math.h>

typedef struct coir_figure {
    coir_vec2 center;
    coir_vec2 axis;   /* the unit vector along its width */
    coir_vec2 extent; /* half of its width and height, to the outer edge */
    float radius;     /* of the outer edge's corners */
    float thickness;  /* of the outline, inwards from that edge; 0 fills it */
    float sweep;      /* the part of a full turn that is drawn, clockwise from the top; below 1 only for a circle */
    coir_color color;
} coir_figure;

/* A radius that is too large makes the ends round. */
static inline coir_figure coir_figure_rect(coir_rect rect, float radius)
{
    coir_vec2 extent = {rect.width / 2, rect.height / 2};
    return (coir_figure){
        .center = {rect.x + extent.x, rect.y + extent.y}, .axis = {1, 0}, .extent = extent, .radius = radius, .sweep = 1};
}

static inline coir_figure coir_figure_circle(coir_circle circle)
{
    return (coir_figure){
        .center = circle.center, .axis = {1, 0}, .extent = {circle.radius, circle.radius}, .radius = INFINITY, .sweep = 1};
}

/* False unless the path is one straight line, whose figure has no height, or an upright rectangle. */
bool coir_figure_of_path(const coir_vec2 *points, int count, bool closed, coir_figure *figure);

/* Where a shape's figures are drawn. */
typedef struct coir_figure_view {
    coir_draw_list *list;
    coir_texture *white;
    coir_transform to_pixels;
    coir_rect box; /* what a shader's uv spans */
} coir_figure_view;

/* A vertex at `place`, with the uv of `point`. */
static inline coir_list_vertex coir_figure_vertex(const coir_figure_view *view, coir_vec2 place, coir_vec2 point,
                                                  coir_color color, uint32_t style)
{
    coir_rect box = view->box;
    coir_vec2 uv = {(point.x - box.x) / box.width, (box.y + box.height - point.y) / box.height};
    return (coir_list_vertex){coir_transform_point(&view->to_pixels, place), uv, color, style, {0, 0}, {1, 1}};
}

/* The figure has an area, and its radius and its thickness fit in it. `color` replaces its own. */
void coir_figure_draw_quad(const coir_figure_view *view, const coir_figure *figure, coir_color color);
void coir_figure_draw_triangles(const coir_figure_view *view, const coir_figure *figure, coir_color color);
