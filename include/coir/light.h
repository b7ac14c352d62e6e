/* Lights: an ambient colour, point and cone lights, and shadows.
 *
 *     coir_lighting_create(world, (coir_color){40, 44, 70, 255});
 *     coir_light_create(player, 200, (coir_color){255, 220, 160, 255});
 *     coir_occluder_create_tiles(coir_node_find(level, "walls"));
 *
 * Lights and occluders are nodes, so they move with their parents and with the camera. They only change what is drawn. A
 * call fails, and changes nothing, for a number that is not finite or is out of range. */
#pragma once

#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Lighting ---- */

/* Turns lighting on. The node adds up `ambient` and every light at any depth under `parent`, and multiplies all that was
 * drawn before it by the sum. Its z is 1,000,000, so that is all else under `parent`. What is drawn later, such as a HUD
 * in a later layer, is left alone.
 *
 * The ambient colour is the node's colour, so coir_action_tint_to turns day into night. Its opacity fades the whole effect. */
coir_node coir_lighting_create(coir_node parent, coir_color ambient);

/* ---- Lights ---- */

/* A point light, which fades smoothly to nothing at `radius` and casts shadows. `color` becomes the node's. Opacity dims
 * it, hiding it turns it off, and a scale stretches it. */
coir_node coir_light_create(coir_node parent, float radius, coir_color color);

/* From 0 to 1e9, in the node's space. */
bool coir_light_set_radius(coir_node light, float radius);
float coir_light_radius(coir_node light);

/* Multiplies its colour by 0 to 8; it starts at 1. Nothing gets brighter than its own art, so above 1 the fully lit part
 * grows, and the edge gets harder. */
bool coir_light_set_intensity(coir_node light, float intensity);
float coir_light_intensity(coir_node light);

/* Makes it a cone (a spotlight) that is `degrees` wide, from 0 to 360, which is a point light again. It points up, and turns
 * with the node. Each side fades over `softness` degrees within that width. */
bool coir_light_set_cone(coir_node light, float degrees, float softness);

bool coir_light_set_shadows(coir_node light, bool casts);
bool coir_light_shadows(coir_node light);

/* A shadow's edge spreads by this many degrees from the corner that casts it, from 0 for hard shadows to 20. It starts at 10. */
bool coir_light_set_shadow_softness(coir_node light, float degrees);
float coir_light_shadow_softness(coir_node light);

/* ---- Occluders: what casts shadows ---- */

/* A polygon of 3 to 4,096 points in the node's space, or a line of 2. It may wind either way and may be concave, but must
 * not cross itself. It draws nothing, and casts no shadow while it is hidden.
 *
 * A shape is lit itself, and its shadow starts at its far side. It does not block a light that is inside it. */
coir_node coir_occluder_create(coir_node parent, const coir_vec2 *points, int count);
bool coir_occluder_set_points(coir_node occluder, const coir_vec2 *points, int count);

/* An occluder under the node of a tile layer or an object layer, made of that layer's collision shapes. Shapes that touch
 * count as one. It follows coir_tilemap_set_tile and hot reload, and works even if the layer is hidden. */
coir_node coir_occluder_create_tiles(coir_node layer);

#ifdef __cplusplus
}
#endif
