/* Cuts a polygon into triangles. */
#pragma once

#include <coir/math.h>

#include <stdint.h>

/* Takes at least three points, with none repeated in a row, and reverses them if they run clockwise. `*corners` is an
 * array that grows as needed. It then begins with `count` - 2 triangles, each as three indices of points.
 *
 * Fails if the outline crosses itself, or if memory runs out. */
bool coir_triangulate(coir_vec2 *points, uint32_t count, uint32_t **corners, uint32_t *capacity);
