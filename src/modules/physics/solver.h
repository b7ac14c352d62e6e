/* The rigid-body solver. Only solver.cpp knows that it is Box2D.
 *
 * Lengths are points, and angles degrees clockwise. It takes only values that have been checked, and pieces that come from
 * coir_piece_stretch. Calls that create or move something need memory, so they are made inside coir_solver_heap_run. A
 * solver is destroyed by freeing its heap. */
#pragma once

#include "modules/physics/piece.h"

#include <coir/joint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_body coir_body;
typedef struct coir_solver coir_solver;
typedef struct coir_solver_body coir_solver_body;
typedef struct coir_solver_joint coir_solver_joint;

typedef struct coir_body_pose {
    coir_vec2 position;
    float rotation;
} coir_body_pose;

coir_solver *coir_solver_create(void);

/* Bodies slower than `bounce_speed` do not bounce. `traces` asks for coir_on_body_met. */
void coir_solver_step(coir_solver *solver, coir_vec2 gravity, float dt, int iterations, float bounce_speed, bool traces);

/* ---- Bodies ---- */

typedef struct coir_solver_body_desc {
    coir_body *owner;
    coir_body_kind kind;
    coir_body_pose pose;
    float mass, inertia;
    coir_vec2 center;
    bool bullet;
} coir_solver_body_desc;

typedef struct coir_solver_motion {
    coir_vec2 velocity;
    float spin, damping, angular_damping, gravity_scale;
    bool may_sleep;
} coir_solver_motion;

coir_solver_body *coir_solver_add_body(coir_solver *solver, const coir_solver_body_desc *desc);
void coir_solver_add_piece(coir_solver_body *body, const coir_piece *piece, float friction, float bounce, bool sensor);

/* Its joints must be removed first. In a step, it takes no further part, and its contacts end with no call. */
void coir_solver_remove_body(coir_solver *solver, coir_solver_body *body);

/* These two wake it. */
void coir_solver_set_pose(coir_solver_body *body, coir_body_pose pose);
void coir_solver_set_motion(coir_solver_body *body, const coir_solver_motion *motion);

void coir_solver_put_to_sleep(coir_solver_body *body);
void coir_solver_wake_neighbours(coir_solver_body *body);

/* ---- Joints ---- */

/* The first of each two is the joint's `body`. Anchors are in the bodies' spaces, and the axis is in the second's. */
typedef struct coir_solver_joint_desc {
    coir_joint_kind kind;
    coir_solver_body *bodies[2]; /* a null second is the layer */
    coir_vec2 anchors[2], axis;
    float reference; /* the first's rotation less the second's, at rest */
    bool collide;
} coir_solver_joint_desc;

typedef struct coir_solver_joint_settings {
    float low, high, speed, strength, stiffness, damping, length;
    coir_vec2 target;
    bool limited;
} coir_solver_joint_settings;

coir_solver_joint *coir_solver_add_joint(coir_solver *solver, const coir_solver_joint_desc *desc);
void coir_solver_set_joint(coir_solver_joint *joint, const coir_solver_joint_settings *settings);
void coir_solver_remove_joint(coir_solver *solver, coir_solver_joint *joint);

/* The sizes of its force and its torque in the last step. */
void coir_solver_joint_load(const coir_solver_joint *joint, float dt, float *force, float *torque);

/* ---- Queries ---- */

typedef void coir_gather_fn(void *user, coir_body *body, const coir_piece *piece);
void coir_solver_gather(const coir_solver *solver, coir_rect area, coir_gather_fn *visit, void *user);

typedef struct coir_solver_hit {
    coir_body *body;
    coir_vec2 point, normal;
    float fraction;
} coir_solver_hit;

/* Returns the fraction past which no more hits are wanted. */
typedef float coir_solver_hit_fn(void *user, const coir_solver_hit *hit);
void coir_solver_cast_ray(const coir_solver *solver, coir_vec2 from, coir_vec2 to, coir_solver_hit_fn *visit, void *user);

/* The same for one piece that is not in the solver. It leaves `hit->body` alone. */
bool coir_solver_cast_at_piece(const coir_piece *piece, coir_body_pose pose, coir_vec2 from, coir_vec2 to,
                               coir_solver_hit *hit);

/* The points of the solid contacts. What `visit` returns is ignored. */
void coir_solver_visit_contacts(const coir_solver *solver, coir_solver_hit_fn *visit, void *user);

/* The distance between two pieces without their radii, when the first is moved by `shift`, and their nearest points. */
float coir_solver_distance(const coir_piece *a, coir_vec2 shift, const coir_piece *b, coir_vec2 nearest[2]);

/* ---- What the solver calls. These are in contacts.c, smoothing.c and sweep.c. ---- */

typedef enum coir_verdict {
    COIR_CONTACT_IGNORED, /* it has no effect, and no end */
    COIR_CONTACT_REFUSED,
    COIR_CONTACT_SOLID,
    COIR_CONTACT_VARIES, /* coir_on_contact_solve decides in each step */
} coir_verdict;

/* Two pieces have begun to touch. The normal points from `b` to `a`. */
coir_verdict coir_on_contact_begin(coir_body *a, coir_body *b, coir_vec2 point, coir_vec2 normal);
void coir_on_contact_end(coir_body *a, coir_body *b);
bool coir_on_contact_solve(const coir_body *a, const coir_body *b);

/* The impulse that a new contact took. */
void coir_on_contact_impulse(coir_body *a, coir_body *b, float impulse);

/* Where a dynamic body is as a solid contact takes hold of it. That is part of the way through the step if it has just hit. */
void coir_on_body_met(coir_body *body, const coir_body_pose *pose);

/* After a step, for each body that was awake in it. */
void coir_on_body_stepped(coir_body *body, const coir_body_pose *pose, coir_vec2 velocity, float spin, bool asleep);

/* By their categories and masks, and their places in the tree. */
bool coir_bodies_collide(const coir_body *a, const coir_body *b);

#ifdef __cplusplus
}
#endif
