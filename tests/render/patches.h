/* What the tests of masks and effects share. */
#pragma once

#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 64,
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    WHITE = 0xFFFFFF,
};

static inline coir_node at(coir_node node, float x, float y)
{
    assert_true(coir_node_set_position(node, (coir_vec2){x, y}));
    return node;
}

/* Centred on (x, y). */
static inline coir_node add_patch(coir_node parent, float x, float y, float width, float height, uint32_t color)
{
    return at(coir_rect_create(parent, (coir_vec2){width, height}, rgb(color)), x, y);
}

/* One row of pixels, stretched over the size with the nearest filter. */
static inline coir_node add_stripes(fixture *game, coir_node parent, coir_vec2 size, const coir_color *colors, int count)
{
    coir_image image = coir_image_create(game->director, count, 1, colors);
    coir_image_set_filter(image, COIR_FILTER_NEAREST);
    coir_node sprite = coir_sprite_create(parent, image);
    assert_true(coir_node_set_size(sprite, size));
    return sprite;
}

static inline bool has_shaders(void)
{
    return picture_drawer() == DRAWER_GL || picture_drawer() == DRAWER_GLES;
}

/* With none, a frame draws nothing, and has no stats. */
static inline bool has_window(void)
{
    return picture_drawer() != DRAWER_SDL_SOFTWARE;
}

/* Runs a frame, and checks that the window has what a capture does, which is left for assert_pixel. */
static inline void shoot_window_too(coir_director *director)
{
    static coir_color window[SIDE * SIDE];
    run_frames(director, 1);
    if (has_window()) {
        memcpy(window, read_window(), sizeof window);
    }
    shoot(director);
    for (int i = 0; has_window() && i < SIDE * SIDE; i++) {
        coir_color a = window[i], b = pixel_at(i % SIDE, i / SIDE);
        assert_in_range(abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b), 0, 6);
    }
}
