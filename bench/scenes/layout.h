/* What is in each scene, and where it is in each frame, so that every engine draws the same. Positions have y up. */
#pragma once

#include "support/screen.h"

enum {
    SPRITES = 100000,

    GROUP_SIZE = 250,
    GROUPS = SPRITES / GROUP_SIZE,

    CHUNKS_ACROSS = 50, /* and as many down, in a world of 10 x 10 screens */
    CHUNKS = CHUNKS_ACROSS * CHUNKS_ACROSS,
    CHUNK_SIZE = 400,
    CHUNK_WIDTH = 10 * BENCH_WIDTH / CHUNKS_ACROSS,
    CHUNK_HEIGHT = 10 * BENCH_HEIGHT / CHUNKS_ACROSS,

    CROWD_UNITS = 20000,
    FEW_UNITS = 200,
    UNIT_PARTS = 5,
    UNIT_BODY = 1, /* the part that the others are attached to */

    RINGS = 5000,
    RING_RADIUS = 12,
    RING_WIDTH = 2,

    BARS = 1000,
    BAR_WIDTH = 30,
    BAR_HEIGHT = 4,
    BAR_RISE = 12, /* from the centre of the sprite to the centre of its bar */
    MOVING_BAR = 500,

    POLYGONS = 5000,
    POLYGON_SIDES = 6,
    POLYGON_RADIUS = 8,

    MAP_SIDE = 256, /* in tiles */
    TILE = 16,

    BULLETS_A_FRAME = 10,
    BULLET_FRAMES = 15, /* how long a bullet or a particle lives */
    BULLETS = BULLETS_A_FRAME * BULLET_FRAMES,
    PARTICLES_A_FRAME = 40,
    PARTICLE_SPEED = 600, /* points a second, give or take half */

    PROPS_WIDTH = 5 * BENCH_WIDTH,
    PROPS_HEIGHT = 4 * BENCH_HEIGHT,
};

static const coir_rect layout_screen = {0, 0, BENCH_WIDTH, BENCH_HEIGHT};
static const coir_vec2 layout_middle = {0.5F * BENCH_WIDTH, 0.5F * BENCH_HEIGHT};

/* Where units start. The first area keeps them in view, and the second is four screens of a larger world. */
static const coir_rect layout_inner_area = {70, 70, BENCH_WIDTH - 140, BENCH_HEIGHT - 140};
static const coir_rect layout_wide_area = {1000, 1000, 2 * BENCH_WIDTH, 2 * BENCH_HEIGHT};

static const coir_rect layout_props_area = {0, 0, PROPS_WIDTH, PROPS_HEIGHT};
static const coir_vec2 layout_props_camera = {1000 + BENCH_WIDTH, 1000 + BENCH_HEIGHT};

static const coir_color layout_white = {255, 255, 255, 255}, layout_fire = {255, 140, 40, 255};

/* ---- Random numbers that depend only on an index and a purpose ---- */

static inline uint32_t layout_hash(int index, uint32_t salt)
{
    uint32_t bits = (uint32_t)index * 2654435761U + salt * 3266489917U;
    bits = (bits ^ bits >> 16) * 2246822519U;
    bits = (bits ^ bits >> 13) * 3266489917U;
    return bits ^ bits >> 16;
}

static inline float layout_between(int index, uint32_t salt, float low, float high)
{
    return low + (high - low) * (float)(layout_hash(index, salt) >> 8) * 0x1p-24F;
}

static inline coir_vec2 layout_scatter(int index, coir_rect area)
{
    return (coir_vec2){layout_between(index, 1, area.x, area.x + area.width),
                       layout_between(index, 2, area.y, area.y + area.height)};
}

/* ---- Art: one white ball, tinted ---- */

static inline coir_color layout_ball_pixel(int index)
{
    int x = 2 * (index % BENCH_SPRITE) + 1 - BENCH_SPRITE, y = 2 * (index / BENCH_SPRITE) + 1 - BENCH_SPRITE;
    int light = 320 - x * x - y * y;
    uint8_t grey = (uint8_t)(light > 255 ? 255 : light);
    return light > 65 ? (coir_color){grey, grey, grey, 255} : (coir_color){0};
}

/* Dark, so that units, bullets and particles can be seen over it. */
static inline coir_color layout_tint(int index)
{
    uint32_t bits = layout_hash(index, 3);
    return (coir_color){(uint8_t)(bits & 127), (uint8_t)(bits >> 8 & 127), (uint8_t)(bits >> 16 & 127), 255};
}

/* ---- Sprites in one parent ---- */

/* Between pixels, so that a camera has something to snap. */
static inline coir_vec2 layout_unsnapped(int index, int frame)
{
    coir_vec2 place = bench_place(index, frame);
    return (coir_vec2){1.2F * place.x, 1.3F * place.y};
}

typedef struct tween {
    coir_vec2 from, to;
    float seconds;
} tween;

static inline tween layout_tween(int index)
{
    return (tween){bench_place(index, 0), layout_scatter(index, layout_screen), layout_between(index, 4, 5, 12)};
}

/* ---- Groups, which are all in view, and chunks, of which 1% are ---- */

static inline coir_vec2 layout_group(int group)
{
    return layout_scatter(group, (coir_rect){0, 0, BENCH_WIDTH - 64, BENCH_HEIGHT - 64});
}

static inline coir_vec2 layout_in_group(int index, int frame)
{
    return layout_scatter(index + frame * SPRITES, (coir_rect){0, 0, 64, 64});
}

/* The `nth` of the sprites that move in a frame. */
static inline int layout_mover(int nth, int frame)
{
    return (int)(layout_hash(nth + frame * SPRITES, 5) % SPRITES);
}

static inline coir_vec2 layout_chunk(int chunk)
{
    int column = chunk % CHUNKS_ACROSS, row = chunk / CHUNKS_ACROSS;
    return (coir_vec2){(float)(column * CHUNK_WIDTH), (float)(row * CHUNK_HEIGHT)};
}

static inline coir_vec2 layout_in_chunk(int index)
{
    return layout_scatter(index, (coir_rect){0, 0, CHUNK_WIDTH, CHUNK_HEIGHT});
}

/* A fast pan, which crosses a screen in 42 frames and stays inside the world for 300. */
static inline coir_vec2 layout_pan(int frame)
{
    return (coir_vec2){2 * BENCH_WIDTH + 30.7F * (float)frame, 2 * BENCH_HEIGHT + 16.9F * (float)frame};
}

/* ---- Units ---- */

typedef struct unit_part {
    coir_vec2 offset;
    float scale;
    coir_color color;
} unit_part;

/* In drawing order: a shadow, the body, two hands and a head. */
static const unit_part layout_parts[UNIT_PARTS] = {
    {{0, -5}, 1, {20, 20, 20, 255}},    {{0, 0}, 1, {70, 130, 255, 255}},      {{-9, 0}, 0.4F, {255, 80, 80, 255}},
    {{9, 0}, 0.4F, {255, 80, 80, 255}}, {{0, 10}, 0.7F, {255, 220, 170, 255}},
};

typedef struct walker {
    coir_vec2 start, step;
} walker;

/* Each walks its own way, so the order by y really changes. The first runs from the middle, for a camera to follow. */
static inline walker layout_walker(int index, coir_rect area)
{
    if (index == 0) {
        return (walker){{area.x + area.width / 2, area.y + area.height / 2}, {4.3F, 2.1F}};
    }
    return (walker){layout_scatter(index + SPRITES, area),
                    {layout_between(index, 6, -1.5F, 1.5F), layout_between(index, 7, -1.5F, 1.5F)}};
}

static inline coir_vec2 layout_walk(walker walk, int frame)
{
    return (coir_vec2){walk.start.x + walk.step.x * (float)frame, walk.start.y + walk.step.y * (float)frame};
}

/* ---- Polygons ---- */

static inline coir_vec2 layout_polygon(int index)
{
    return layout_scatter(index, layout_inner_area);
}

/* The camera goes to and fro at two points a frame, and keeps them all in view. */
static inline coir_vec2 layout_sway(int frame)
{
    int phase = frame % 120;
    return (coir_vec2){layout_middle.x - 60 + 2 * (float)(phase < 60 ? phase : 120 - phase), layout_middle.y};
}

/* ---- Bars, tiles and bullets ---- */

static inline coir_vec2 layout_bar_owner(int index, int frame)
{
    int column = index % 40, row = index / 40;
    float moved = index == MOVING_BAR ? 0.7F * (float)frame : 0;
    return (coir_vec2){(float)(16 + 32 * column) + moved, (float)(14 + 28 * row) + moved};
}

static inline float layout_bar_value(int index)
{
    return layout_between(index, 8, 0.2F, 1);
}

/* Sand or grass, from examples/assets/island.tsx. Cells count in rows from the top. */
static inline int layout_tile(int cell)
{
    return 8 + (int)(layout_hash(cell, 9) % 2);
}

/* Bullets are numbered in the order that they are fired. */
static inline walker layout_bullet(int number)
{
    return (walker){{100, layout_between(number, 10, 100, BENCH_HEIGHT - 100)}, {24, layout_between(number, 11, -4, 4)}};
}
