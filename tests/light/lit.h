/* A white floor in a layer, with a black ambient colour, so that a pixel shows just the light on it. */
#pragma once

#include "atlas/rig.h"

enum {
    SIDE = 256,
    WHITE = 0xFFFFFF,
};

static coir_node world, lighting;

static inline void add_lit_world(fixture *game)
{
    world = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    lighting = coir_lighting_create(world, rgb(0));
    assert_true(lighting.id);
    add_box(world, 0, 0, 8000, 8000);
}

static inline int lit_set_up(void **state)
{
    *state = picture_fixture((coir_director_desc){.width = SIDE, .height = SIDE});
    add_lit_world(*state);
    return 0;
}

#define lit_test(test) cmocka_unit_test_setup_teardown(test, lit_set_up, game_tear_down)

static inline coir_node placed(coir_node node, float x, float y)
{
    assert_true(coir_node_set_position(node, (coir_vec2){x, y}));
    return node;
}

static inline coir_node add_light(float x, float y, float radius)
{
    return placed(coir_light_create(world, radius, rgb(WHITE)), x, y);
}

static inline coir_node add_block(coir_node parent, float x, float y, float width, float height)
{
    const coir_vec2 corners[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
    return placed(coir_occluder_create(parent, corners, 4), x, y);
}

/* The level, from 0 to 255, of a white light at this share of its radius. */
static inline float falloff(float share)
{
    float inside = share < 1 ? 1 - share : 0;
    return 255 * inside * inside * (3 - 2 * inside);
}

#define assert_lit(x, y) assert_true(pixel_at(x, y).r > 60)
#define assert_dark(x, y) assert_pixel(x, y, 0)
