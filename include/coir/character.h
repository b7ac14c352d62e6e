/* A character that moves and slides: a player or an enemy that the game steers, and that walls, floors and slopes stop.
 *
 * It is a kinematic body, so the calls of <coir/body.h> for removing it and for its category work on it, and its node gets
 * contact events. It has no gravity of its own: the game passes a velocity in each step.
 *
 *     velocity = coir_character_move(hero, (coir_vec2){run, velocity.y - 980 * dt});
 *
 * Vectors are in the physics layer's space, where y is up. */
#pragma once

#include <coir/body.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_character_desc {
    const coir_collider *shape; /* a box, circle, capsule or convex polygon; null means the node's rectangle as it is now */
    float density;              /* for its weight on dynamic bodies, as in coir_body_desc; 0 means 1 */
    uint32_t category;          /* bits; 0 means 1 */
    uint32_t ignored_categories; /* those that it passes through */
    bool top_down;               /* seen from above: there are no floors or ceilings, and it slides along everything */
} coir_character_desc;

/* The desc may be null. The shape scales and flips with the node, and does not rotate with it. To place a character, set its
 * node's position. If that is inside a solid, it goes to the nearest free place within 4,096 points.
 *
 * Fails if the node has a body or is not under a physics layer. */
bool coir_character_add(coir_node node, const coir_character_desc *desc);

/* Whether the node is alive and is a character. It reports no error. */
bool coir_character_exists(coir_node node);

/* Moves it at `velocity`, in points a second, and by at most 10,000 points. Returns what is left of the velocity: a wall takes
 * its x, and a floor or a ceiling its y.
 *
 * Call it once in each step, from coir_physics_each_step, so that the result is the same at any frame rate. From an update or a
 * timer it moves for that callback's `dt`, and from anywhere else for one step.
 *
 * On a floor, it keeps its speed along x, and follows slopes and steps until the velocity's y is above zero. A floor that
 * moves carries it, and a jump gains that floor's upward speed. It pushes the dynamic bodies in its way. */
coir_vec2 coir_character_move(coir_node node, coir_vec2 velocity);

/* Lets it fall through the one-way platform that it stands on. False, and no error, if it stands on none. */
bool coir_character_drop_through(coir_node node);

/* ---- What it touches ---- */

bool coir_character_on_floor(coir_node node);

/* Whether one stopped it in the last move. A slope that is too steep is a wall. */
bool coir_character_on_wall(coir_node node);
bool coir_character_on_ceiling(coir_node node);

/* The body that it stands on, or null. */
coir_node coir_character_floor(coir_node node);

/* Unit vectors out of the floor and the wall, or (0, 0) if there is none. */
coir_vec2 coir_character_floor_normal(coir_node node);
coir_vec2 coir_character_wall_normal(coir_node node);

/* Whether a moving body has squeezed it against another solid, in the last step or move. It is never pushed through that
 * solid. It slips out if there is room nearby, and otherwise overlaps the moving body. */
bool coir_character_crushed(coir_node node);

/* ---- Settings ---- */

/* The steepest slope that is a floor, from 0 to 85 degrees. It starts at 45. */
bool coir_character_set_max_slope(coir_node node, float degrees);
float coir_character_max_slope(coir_node node);

/* The highest step that it walks up, or down without leaving the floor. It starts at a fifth of its height. */
bool coir_character_set_step_height(coir_node node, float height);
float coir_character_step_height(coir_node node);

/* The greatest force with which it pushes a dynamic body. At 0 it pushes none. It starts at 16,000 times its mass, which slides
 * a crate of up to about 30 times that mass under ordinary gravity. */
bool coir_character_set_push_force(coir_node node, float force);
float coir_character_push_force(coir_node node);

#ifdef __cplusplus
}
#endif
