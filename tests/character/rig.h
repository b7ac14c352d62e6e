/* A physics layer with one character, and short ways to build a course for it. */
#pragma once

#include "support/game.h"

#include <math.h>

/* All points that these calls take and give are measured from `origin`, so that a course can be built far away. */
typedef struct course {
    fixture *game;
    coir_node layer, hero;
    coir_vec2 origin;
    double slack;            /* the error that floats allow there */
    coir_collider_kind kind; /* of the hero, which is 12 x 24, or as a circle 24 across */

    float run;          /* along x, in every step */
    bool steered;       /* `velocity` is passed as it is, with no gravity */
    coir_vec2 velocity; /* what the last move gave back */
    void (*before_move)(void);
    int steps;
} course;

extern course track;

/* In place of the last. The gravity is 980. */
void begin_course(void **state, float distance_from_origin, coir_collider_kind kind);

/* Runs the next statement for each shape of hero, near the origin and far from it, and with `way` as 1 and as -1. */
#define EACH_COURSE(state)                                                                                                 \
    for (int variant = 0, way = 1; variant < 8 && (begin_variant(state, variant), true); variant++, way = -way)
void begin_variant(void **state, int variant);

/* With its feet at `y`. */
void add_hero(float x, float y);
void add_hero_with(float x, float y, coir_character_desc desc);
coir_vec2 feet(void);
coir_vec2 place_of(coir_node node);
float rotation_of(coir_node node);
void set_place(coir_node node, float x, float y);

/* A box between two corners. */
coir_node add_block(float x, float y, float other_x, float other_y);
coir_node add_block_with(float x, float y, float other_x, float other_y, coir_body_desc desc);

/* `points` are x and y in turn, and each x is multiplied by `way`. */
coir_node add_path(coir_collider_kind kind, bool one_way, int way, const float *points, int count);
#define PATH(...) (const float[]){__VA_ARGS__}, (int)(sizeof((const float[]){__VA_ARGS__}) / sizeof(float) / 2)

void run_steps(int count);

/* Each step must go the whole way along x, and end on a floor. */
#define assert_walks(speed, count) check_walk((float)(speed), count, __FILE__, __LINE__)
void check_walk(float speed, int count, const char *file, int line);

/* It must not move at all. */
#define assert_still(count) check_still(count, __FILE__, __LINE__)
void check_still(int count, const char *file, int line);

#define assert_feet(expected_x, expected_y)                                                                                \
    (assert_near(feet().x, expected_x, track.slack), assert_near(feet().y, expected_y, track.slack))
