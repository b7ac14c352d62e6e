/* Effects: flashes, shader parameters for each node, and post-processing.
 *
 *     coir_node_flash(enemy, (coir_color){255, 255, 255, 255}, 0.2);
 *     coir_node_set_effects(scene, &(coir_effect){COIR_EFFECT_BLOOM, .radius = 16, .strength = 1, .threshold = 0.6F}, 1);
 *
 * Neither a flash nor parameters end a batch. The `sdl` back end draws flashes, but has no shaders, so it draws a node
 * with effects as without them. */
#pragma once

#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    COIR_MAX_PARAMETERS = 8,
    COIR_MAX_EFFECTS = 16,
};

/* ---- Flashes ---- */

/* Covers what the node and everything under it draw with a colour, whose alpha says how much. Unlike a tint, it can make
 * them brighter, and it keeps their own alpha. It stays until it is set again; an alpha of zero is no flash. Under a node
 * that has one, a node's own flash comes first. */
bool coir_node_set_flash_color(coir_node node, coir_color color);

/* The same, but it then fades to nothing over `seconds` of the node's time, as for a hit. Each call replaces the last
 * flash. Fails unless `seconds` is from 0 to 100 years. */
bool coir_node_flash(coir_node node, coir_color color, double seconds);

/* The flash as it is now. */
coir_color coir_node_flash_color(coir_node node);

/* ---- Shader parameters ---- */

/* Sets `coir_parameters[index]` for the node's shader, and for the shaders among its effects. `index` is from 0 to 7, and
 * each starts as 0. They do not pass to children. */
bool coir_node_set_parameter(coir_node node, int index, float value);
float coir_node_parameter(coir_node node, int index);

/* ---- Post-processing ---- */

typedef enum coir_effect_kind {
    COIR_EFFECT_SHADER,  /* runs `shader`; coir_frame_uv spans the view, or as much of it as is not clipped */
    COIR_EFFECT_BLUR,    /* a Gaussian blur, whose standard deviation is half of `radius` */
    COIR_EFFECT_BLOOM,   /* blurs what is brighter than `threshold` by `radius`, and adds it, times `strength` */
    COIR_EFFECT_OUTLINE, /* a border of `color`, `radius` wide, behind all that is drawn */
} coir_effect_kind;

/* A radius or a strength of zero is an effect that does nothing, so either can be animated from there. */
typedef struct coir_effect {
    coir_effect_kind kind;
    coir_shader shader;
    float radius;    /* in the node's points, up to 10,000 */
    float strength;  /* up to 100 */
    float threshold; /* from 0 to 1 */
    coir_color color;
} coir_effect;

/* Draws the node and everything under it as one image, and runs that through up to 16 effects, in order. On a scene, that
 * is the whole screen with its background. The node's opacity, clipping and mask apply to the result. The effects are
 * copied, and replace any that it had; a `count` of 0 removes them. A shader that has been destroyed is left out. */
bool coir_node_set_effects(coir_node node, const coir_effect *effects, int count);

#ifdef __cplusplus
}
#endif
