/* What the tests of physics share. */
#pragma once

#include "support/game.h"

#include <math.h>

/* The solver keeps resting polygons up to this far apart. */
#define GAP 0.5

static inline coir_node add_space(const fixture *game, float gravity)
{
    return coir_physics_create(game->scene, &(coir_physics_desc){.gravity = {0, gravity}});
}

static inline coir_node add_with(coir_node parent, float x, float y, float width, float height, coir_body_desc desc)
{
    coir_node node = add_box(parent, x, y, width, height);
    assert_true(coir_body_add(node, &desc));
    return node;
}

static inline coir_node add_solid(coir_node parent, coir_body_kind kind, float x, float y, float width, float height)
{
    return add_with(parent, x, y, width, height, (coir_body_desc){.kind = kind});
}

/* Its top is at y = 0. */
static inline coir_node add_ground(coir_node parent)
{
    return add_solid(parent, COIR_BODY_STATIC, 0, -10, 4000, 20);
}

/* It is 32 points a side, so its mass is 1. */
static inline coir_node add_crate(coir_node parent, float x, float y)
{
    return add_solid(parent, COIR_BODY_DYNAMIC, x, y, 32, 32);
}

static inline coir_node add_shaped(coir_node parent, coir_body_kind kind, float x, float y, coir_collider shape)
{
    return add_with(parent, x, y, 0, 0, (coir_body_desc){.kind = kind, .shapes = &shape});
}

static inline coir_collider circle(float radius)
{
    return (coir_collider){.kind = COIR_COLLIDER_CIRCLE, .radius = radius};
}

static inline coir_node add_ball(coir_node parent, float x, float y, float radius)
{
    return add_shaped(parent, COIR_BODY_DYNAMIC, x, y, circle(radius));
}

static inline float x_of(coir_node node)
{
    return coir_node_position(node).x;
}

static inline float y_of(coir_node node)
{
    return coir_node_position(node).y;
}

/* The newest body at a point, or null. */
static inline coir_node body_at(coir_node space, float x, float y)
{
    coir_node found = {0};
    coir_physics_query_point(space, (coir_vec2){x, y}, NULL, &found, 1);
    return found;
}

#define assert_node(value, expected) assert_true((value).id == (expected).id)
#define assert_no_node(value) assert_true((value).id == 0)
