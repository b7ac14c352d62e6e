/* Rigid bodies and their shapes.
 *
 * A body belongs to a node under a physics layer, and is destroyed with the node. Its shapes are in the node's own space,
 * so they scale, skew and flip with the node and its parents. Positions, velocities and forces in these calls are in the
 * layer's space. Angles are degrees clockwise.
 *
 * A body is out of the simulation while its node is not under a physics layer, is scaled to nothing, or is over a million
 * points from the layer's origin. While its node is paused, it stands still as a static body does. */
#pragma once

#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum coir_body_kind {
    COIR_BODY_STATIC,    /* ground and walls */
    COIR_BODY_KINEMATIC, /* moved by the game, an action or its velocity; it pushes and carries dynamic bodies */
    COIR_BODY_DYNAMIC,   /* moved by gravity, forces, contacts and joints */
    COIR_BODY_SENSOR,    /* a trigger: it reports the bodies of any kind that overlap or cross it, and stops none */
} coir_body_kind;

typedef enum coir_collider_kind {
    COIR_COLLIDER_BOX,
    COIR_COLLIDER_CIRCLE,
    COIR_COLLIDER_CAPSULE, /* it fills `size`, and is round at both ends of the longer side */
    COIR_COLLIDER_POLYGON, /* convex or concave, in either direction; it must not cross itself */
    COIR_COLLIDER_CHAIN,   /* a line through the points, solid from both sides, that nothing catches on; it has no mass */
    COIR_COLLIDER_LOOP,    /* a chain whose last point is joined to its first */
} coir_collider_kind;

/* One collision shape. It is from 0.25 to 200,000 points across, and has at most 4,096 points, which are copied. */
typedef struct coir_collider {
    coir_collider_kind kind;
    coir_vec2 size; /* of a box or a capsule */
    float radius;   /* of a circle */
    const coir_vec2 *points;
    int count;
    float rotation; /* the shape is rotated about (0, 0), and then moved by `offset` */
    coir_vec2 offset;
    bool one_way; /* it stops only what comes from above, as a jump-through platform does; that turns with the node */
} coir_collider;

typedef struct coir_body_desc {
    coir_body_kind kind;
    const coir_collider *shapes; /* copied; null means one box, which is the node's rectangle as it is now */
    int shape_count;             /* 0 means 1 */
    float density;               /* the mass of 32 x 32 points, from 0.001 to 10,000; 0 means 1 */
    float bounce;                /* from 0 to 1; a contact uses the greater of the two */
    float damping;               /* air resistance: roughly the part of its speed that it loses in a second */
    float angular_damping;
    uint32_t category;           /* bits; 0 means 1 */
    uint32_t ignored_categories; /* those that it passes through; for a collision mask, give ~mask */
    bool fixed_rotation;
    bool never_sleeps;
    bool bullet;  /* it does not pass through dynamic bodies at speed either, which costs more */
    bool one_way; /* all of its shapes are */
} coir_body_desc;

/* A null desc makes a static box. Fails if the node has a body or is not under a physics layer, or if a shape has no
 * size, crosses itself or has a number that is not finite. */
bool coir_body_add(coir_node node, const coir_body_desc *desc);

/* Gives a tile layer or an object layer of a tilemap a body, made of the collision shapes that were drawn in Tiled. The
 * desc may be null, and must have no shapes. */
bool coir_body_add_tiles(coir_node layer, const coir_body_desc *desc);

bool coir_body_add_shape(coir_node node, const coir_collider *shape);

/* Ends its contacts, destroys its joints, and keeps the node. */
bool coir_body_remove(coir_node node);

/* Whether the node is alive and has a body. It reports no error. */
bool coir_body_exists(coir_node node);

/* ---- Settings ---- */

bool coir_body_set_kind(coir_node node, coir_body_kind kind);
coir_body_kind coir_body_kind_of(coir_node node);

/* From 0, for ice, to 100. It starts at 0.5. A contact uses the square root of the product of the two. */
bool coir_body_set_friction(coir_node node, float friction);
float coir_body_friction(coir_node node);
bool coir_body_set_bounce(coir_node node, float bounce);
float coir_body_bounce(coir_node node);
bool coir_body_set_damping(coir_node node, float damping, float angular_damping);

/* It starts at 1. At 0 the body floats, and below that it rises. */
bool coir_body_set_gravity_scale(coir_node node, float scale);
float coir_body_gravity_scale(coir_node node);
bool coir_body_set_fixed_rotation(coir_node node, bool fixed);
bool coir_body_fixed_rotation(coir_node node);

/* As the desc's two fields, but a category of 0 is no bits. Two bodies collide if each has a bit in its category that the
 * other does not ignore. */
bool coir_body_set_categories(coir_node node, uint32_t category, uint32_t ignored_categories);

/* The density times the area of its shapes, as the node is scaled. Zero unless it is dynamic. */
float coir_body_mass(coir_node node);

/* ---- Motion. These wake the body. To place it, set its node's position or rotation. ---- */

/* In points a second, of the centre of mass. A step moves a body by at most 1,000 points. Fails on a static body. */
bool coir_body_set_velocity(coir_node node, coir_vec2 velocity);
coir_vec2 coir_body_velocity(coir_node node);

/* In degrees a second. A step turns a body by at most 90 degrees. */
bool coir_body_set_angular_velocity(coir_node node, float degrees);
float coir_body_angular_velocity(coir_node node);

/* An impulse changes the velocity at once, by the impulse divided by the mass. A force acts during the next step, so
 * apply a steady one from coir_physics_each_step. Each acts on the centre of mass, or at a point of the layer. They
 * fail unless the body is dynamic. */
bool coir_body_apply_impulse(coir_node node, coir_vec2 impulse);
bool coir_body_apply_impulse_at(coir_node node, coir_vec2 impulse, coir_vec2 point);
bool coir_body_apply_force(coir_node node, coir_vec2 force);
bool coir_body_apply_force_at(coir_node node, coir_vec2 force, coir_vec2 point);

/* Clockwise, as a force times its distance in points. It acts during the next step. */
bool coir_body_apply_torque(coir_node node, float torque);

/* A body that has been still for half a second sleeps until something touches or moves it. A static one always sleeps. */
bool coir_body_set_sleeping(coir_node node, bool sleeping);
bool coir_body_sleeping(coir_node node);

#ifdef __cplusplus
}
#endif
