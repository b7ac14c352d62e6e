/* Rectangles, gradients, and smooth lines, circles and polygons. */
#pragma once

#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A rectangle whose colour is the node's. */
coir_node coir_rect_create(coir_node parent, coir_vec2 size, coir_color color);

/* A rectangle whose colour goes from `from` at the top to `to` at the bottom, with that direction
 * turned clockwise by `degrees`. */
coir_node coir_gradient_create(coir_node parent, coir_vec2 size, coir_color from, coir_color to, float degrees);
bool coir_gradient_set(coir_node gradient, coir_color from, coir_color to, float degrees);

/* A fill or a stroke that is left zero is not drawn. */
typedef struct coir_shape_style {
    coir_color fill;
    coir_color stroke; /* centred on the outline */
    float width;       /* of the stroke; 0 means 1 */
} coir_shape_style;

/* An empty node to add figures to, in its own space. They draw in the order added, with edges
 * that are antialiased over one pixel at any scale. Adding one sets the node's size and anchor to the box around
 * them all; changing those afterwards stretches and moves the figures. A line or a polygon has at most 4,096 points. */
coir_node coir_shape_create(coir_node parent);

/* A line through two or more points, with round ends. */
bool coir_shape_add_line(coir_node shape, const coir_vec2 *points, int count, float width, coir_color color);

bool coir_shape_add_circle(coir_node shape, coir_circle circle, const coir_shape_style *style);

/* The outline may be clockwise or anticlockwise, and may be concave. To be filled, it must not cross itself. */
bool coir_shape_add_polygon(coir_node shape, const coir_vec2 *points, int count, const coir_shape_style *style);

/* Removes the figures and keeps their memory, so a shape can be rebuilt in every frame. */
bool coir_shape_clear(coir_node shape);

#ifdef __cplusplus
}
#endif
