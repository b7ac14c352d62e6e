/* The physics layer, its contacts and queries.
 *
 * The layer simulates the bodies under it on a fixed step of its clock, so pause and slow motion apply, and the result is
 * the same at any frame rate and on every platform. A step calls the step callbacks, moves the bodies, and then sends
 * COIR_EVENT_CONTACT_BEGIN, COIR_EVENT_CONTACT_END and COIR_EVENT_JOINT_BROKEN.
 *
 * In updates, timers, step callbacks and contact events, a body's node is where the last step left it. From just before
 * drawing until the next frame's updates, it is where it is drawn, which is between the last two steps.
 *
 * All points and vectors are in the layer's space. Any call may be made from any of these callbacks. */
#pragma once

#include <coir/body.h>
#include <coir/event.h>
#include <coir/layer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_physics_desc {
    coir_vec2 gravity; /* in points a second per second; (0, -980) suits a side view, and zero is none */
    int rate;          /* steps in a second, from 10 to 1,000; 0 means 60 */
    int iterations;    /* of the solver, up to 100; more make stacks and chains stiffer; 0 means 8 */
    coir_clock clock;
} coir_physics_desc;

/* A layer, which can have a camera as any other can. A null desc means no gravity. */
coir_node coir_physics_create(coir_node parent, const coir_physics_desc *desc);

/* Wakes every body. */
bool coir_physics_set_gravity(coir_node layer, coir_vec2 gravity);
coir_vec2 coir_physics_gravity(coir_node layer);

/* Calls `fn` at the start of each step, with the step's length: the place to apply forces and move characters. `node` is a
 * physics layer or is under one. The task is paused and destroyed with that node, or ended by coir_task_cancel. */
coir_task coir_physics_each_step(coir_node node, coir_tick_fn *fn, void *user);

/* The same, with a priority and a cleanup. */
coir_task coir_physics_update_start(coir_node node, const coir_update_desc *desc);

/* Returns false to refuse the contact. Its impulse is zero. */
typedef bool coir_contact_filter_fn(void *user, const coir_contact_event *contact);

/* `fn` is called when two bodies are about to touch. If it refuses, they pass through each other with no events until
 * they are apart again. It runs in the middle of a step, so what it changes applies from the end of that step. Null removes
 * the filter. `cleanup`, which may be null, is called once, when the filter is replaced or the layer is destroyed. */
bool coir_physics_set_filter(coir_node layer, coir_contact_filter_fn *fn, void *user, coir_call_fn *cleanup);

/* Draws the shapes, contacts and joints of every physics layer over the game, as the flag --show-physics does. It changes
 * no replay. */
bool coir_director_set_physics_visible(coir_director *director, bool visible);

/* ---- Queries ----
 *
 * Each returns how many bodies it has stored, each at most once, and up to `capacity`. Finding none is not an error. */

/* Which bodies a query can find. Null means all but sensors. */
typedef struct coir_query_desc {
    uint32_t ignored_categories; /* to find only those of a mask, give ~mask */
    bool sensors;
    coir_node ignore; /* such as the one that is looking */
} coir_query_desc;

typedef struct coir_hit {
    coir_node node;
    coir_vec2 point;
    coir_vec2 normal; /* out of the body that was hit */
    float fraction;   /* of the way from `from` to `to` */
} coir_hit;

/* The nearest bodies on a line, nearest first. A ray does not hit a body that it starts in, or a one-way shape except from
 * above. */
int coir_physics_cast_ray(coir_node layer, coir_vec2 from, coir_vec2 to, const coir_query_desc *desc, coir_hit *hits,
                          int capacity);

/* The same for a shape that moves along the line. It hits a body that it starts in at a fraction of 0. */
int coir_physics_cast_shape(coir_node layer, const coir_collider *shape, coir_vec2 from, coir_vec2 to,
                            const coir_query_desc *desc, coir_hit *hits, int capacity);

/* The bodies whose shapes contain the point, or overlap the rectangle or the shape, newest first. A chain and the outline of
 * tiles are lines, with no inside. */
int coir_physics_query_point(coir_node layer, coir_vec2 point, const coir_query_desc *desc, coir_node *nodes, int capacity);
int coir_physics_query_rect(coir_node layer, coir_rect rect, const coir_query_desc *desc, coir_node *nodes, int capacity);
int coir_physics_query_shape(coir_node layer, const coir_collider *shape, coir_vec2 position, const coir_query_desc *desc,
                             coir_node *nodes, int capacity);

#ifdef __cplusplus
}
#endif
