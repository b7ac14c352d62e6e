/* Joints between bodies.
 *
 * A joint holds a body to another, or to the layer, as they are placed when it is created. It lasts until it is destroyed or
 * breaks, or until either body is removed. It does nothing while either is out of the simulation. */
#pragma once

#include <coir/handles.h>
#include <coir/math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum coir_joint_kind {
    COIR_JOINT_HINGE,    /* the body turns about the anchor: a pin or revolute joint */
    COIR_JOINT_SLIDER,   /* it moves along the axis, and does not turn: a prismatic joint */
    COIR_JOINT_DISTANCE, /* a rod between the two anchors; with limits, a rope */
    COIR_JOINT_SPRING,   /* a distance joint that starts with a spring of 2 Hz and a damping of 0.2 */
    COIR_JOINT_WHEEL,    /* it turns about the anchor, and moves along the axis on a spring of 4 Hz and a damping of 0.7 */
    COIR_JOINT_WELD,     /* the two move as one */
    COIR_JOINT_DRAG,     /* the anchor is pulled towards a target, such as a pointer: a mouse joint */
} coir_joint_kind;

typedef struct coir_joint_desc {
    coir_joint_kind kind;
    coir_node body;
    coir_node other;        /* null means the layer; a drag has none */
    coir_vec2 anchor;       /* in the space of the node `body`, so (0, 0) is its position */
    coir_vec2 other_anchor; /* of a distance joint or a spring, in the space of `other` */
    coir_vec2 axis;         /* in the layer's space; zero means right for a slider, and up for a wheel */
    bool collide;           /* the two bodies still collide with each other */
} coir_joint_desc;

/* Fails if a node is stale or has no body, if the two are the same or in different layers, or if neither is dynamic. */
coir_joint coir_joint_create(const coir_joint_desc *desc);
bool coir_joint_destroy(coir_joint joint);

/* Whether the handle names a joint. It reports no error. */
bool coir_joint_alive(coir_joint joint);

/* For a hinge, the degrees that the body has turned against the other since the joint was created. For a slider or a wheel,
 * the points that it has moved along the axis. For the rest, the distance between the anchors, or to the target. */
float coir_joint_position(coir_joint joint);

/* The size of the force with which it held the body in the last step. */
float coir_joint_force(coir_joint joint);

/* ---- Settings. Each fails on a kind of joint that does not have it. ---- */

/* Keeps coir_joint_position from `low` to `high`. Either may be infinite, for no limit. All have limits but a weld and a
 * drag. A distance joint with limits is slack between them. */
bool coir_joint_set_limits(coir_joint joint, float low, float high);

/* Turns a hinge or a wheel at `speed` degrees a second, or moves a slider at `speed` points a second. `strength` is the most
 * torque or force that it uses, and may be infinite. A strength of zero turns it off, and a speed of zero is a brake. */
bool coir_joint_set_motor(coir_joint joint, float speed, float strength);

/* For all but a hinge and a slider. It swings `hertz` times a second. `damping` is from 0, which swings for long, to 1, which
 * does not overshoot, or more. With 0 Hz, a weld is rigid, and so is a distance joint or a spring that has no limits; the others
 * have no spring. */
bool coir_joint_set_spring(coir_joint joint, float hertz, float damping);

/* The rest length of a distance joint or a spring. It starts as the distance between the anchors. */
bool coir_joint_set_length(coir_joint joint, float length);
float coir_joint_length(coir_joint joint);

/* Where a drag pulls its anchor to, in the layer's space. */
bool coir_joint_set_target(coir_joint joint, coir_vec2 target);
coir_vec2 coir_joint_target(coir_joint joint);

/* The joint breaks after a step in which it needs more force or torque than this. Both start infinite. It is then destroyed,
 * and the two nodes get COIR_EVENT_JOINT_BROKEN. */
bool coir_joint_set_breaking(coir_joint joint, float force, float torque);

#ifdef __cplusplus
}
#endif
