/* Layers: parts of a scene with a clock or a camera of their own. Also y-sort, for a world that is seen from above. */
#pragma once

#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum coir_clock {
    COIR_CLOCK_PARENT,
    COIR_CLOCK_UI,  /* ignores the director's pause and time scale, so a pause menu still moves */
    COIR_CLOCK_OWN, /* a child of the parent's; scale it through coir_node_scheduler(layer) */
} coir_clock;

/* The layer, and every node created under it, always keeps this clock. */
coir_node coir_layer_create(coir_node parent, coir_clock clock);

/* For a layer directly inside one with a camera: how much of the camera's movement it shows. It starts at
 * (1, 1); a distant background has less, and (0, 0) does not move. */
bool coir_layer_set_parallax(coir_node layer, coir_vec2 factor);
coir_vec2 coir_layer_parallax(coir_node layer);

typedef struct coir_camera_desc {
    coir_node follow; /* a node under the layer to keep in the middle, until it is destroyed or leaves */
    float lag;        /* smoothing: seconds, on the layer's clock, to cover half the distance to it */
    coir_vec2 slack;  /* a dead zone: how far it may be from the middle before the camera moves */
    coir_rect bounds; /* the part of the layer that may be seen; no width or height means no limit that way */
    bool snap;        /* draws the layer's nodes at whole pixels, for pixel art */
} coir_camera_desc;

/* A camera chooses the point of a layer's space that is shown in the middle of the view, or in the middle
 * of the layer's rectangle if that has a size. Each of these setters gives the layer a camera if it has
 * none; a new camera shows what the layer showed without one. Following and bounds apply once a frame,
 * just before drawing, and a camera that begins to follow jumps to its node. */
bool coir_camera_set(coir_node layer, const coir_camera_desc *desc);

bool coir_camera_set_position(coir_node layer, coir_vec2 position);
coir_vec2 coir_camera_position(coir_node layer);

/* From a millionth to a million; 2 makes everything twice as large. */
bool coir_camera_set_zoom(coir_node layer, float zoom);
float coir_camera_zoom(coir_node layer);

/* Degrees clockwise, so the layer appears to turn the other way. A camera with the rotation of the node that it follows
 * keeps that node upright. The bounds apply to the corners of the turned view. */
bool coir_camera_set_rotation(coir_node layer, float degrees);
float coir_camera_rotation(coir_node layer);

/* Screen shake. The view moves by up to `distance` each way, in the layer's space, and that falls evenly to zero over
 * `seconds` of the layer's clock. It stays within the bounds, and does not change coir_camera_position. While shakes
 * overlap, the strongest counts. */
bool coir_camera_shake(coir_node layer, float distance, double seconds);

/* ---- Y-sort ---- */

/* Makes any node sort its children by the y of their positions, so that the lower of two is drawn in front, and gets input
 * first. So put each child's anchor at its feet. z still comes first: y decides among children with the same z.
 * Children are sorted by this call, and then once a frame, just before drawing. For a layer of a tilemap, see
 * <coir/map.h>. */
bool coir_node_set_y_sort(coir_node node, bool sorted);
bool coir_node_y_sort(coir_node node);

#ifdef __cplusplus
}
#endif
