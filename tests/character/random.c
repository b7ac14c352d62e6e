/* Properties of a character on random terrain. An argument gives the number of seeds, for a longer run. */
#include "rig.h"

#include <stdlib.h>

static uint64_t seeds = 14;
static const coir_collider_kind kinds[] = {COIR_COLLIDER_BOX, COIR_COLLIDER_CAPSULE, COIR_COLLIDER_CIRCLE};

typedef struct solid {
    coir_vec2 corners[4];
    int count;
} solid;

/* How deep the hero is in a convex solid, by separating axes: the solid's, its own, and those to its round ends. */
static double depth_in(const solid *shape, coir_vec2 middle)
{
    coir_vec2 axes[16] = {{1, 0}, {0, 1}};
    bool box = track.kind == COIR_COLLIDER_BOX;
    float radius = track.kind == COIR_COLLIDER_CIRCLE ? 12 : 6, half = 12 - radius;
    int count = 2;
    for (int i = 0; i < shape->count; i++) {
        coir_vec2 edge = coir_vec2_subtract(shape->corners[(i + 1) % shape->count], shape->corners[i]);
        axes[count++] = (coir_vec2){edge.y, -edge.x};
        axes[count++] = coir_vec2_subtract(shape->corners[i], (coir_vec2){middle.x, middle.y + half});
        axes[count++] = coir_vec2_subtract(shape->corners[i], (coir_vec2){middle.x, middle.y - half});
    }
    double depth = INFINITY;
    for (int k = 0; k < count; k++) {
        coir_vec2 axis = coir_vec2_normalize(axes[k]);
        float reach = box ? 6 * fabsf(axis.x) + 12 * fabsf(axis.y) : radius + half * fabsf(axis.y);
        float low = INFINITY, high = -INFINITY;
        for (int i = 0; i < shape->count; i++) {
            float along = coir_vec2_dot(coir_vec2_subtract(shape->corners[i], middle), axis);
            low = fminf(low, along);
            high = fmaxf(high, along);
        }
        depth = fmin(depth, fminf(reach - low, high + reach));
    }
    return depth;
}

static int add_random_terrain(uint64_t *dice, solid *solids)
{
    int count = 0;
    add_path(COIR_COLLIDER_LOOP, false, 1, PATH(-200, -100, 200, -100, 200, 200, -200, 200));
    for (float x = -200, y = -50; x < 200; count++) {
        float next_x = x + 8 * (float)(1 + roll(dice, 5)), next_y = -50 + 8 * (float)roll(dice, 5);
        y = roll(dice, 3) ? y : next_y;
        solids[count] = (solid){{{x, -100}, {next_x, -100}, {next_x, next_y}, {x, y}}, 4};
        x = next_x;
        y = next_y;
    }
    for (int i = 0; i < 14; i++, count++) {
        coir_vec2 middle = {roll_between(dice, -200, 200), roll_between(dice, -40, 150)};
        float angle = roll(dice, 3) ? roll_between(dice, 0, 360) : 0, length = roll_between(dice, 2, 40),
              width = roll_between(dice, 0.5F, 12);
        solids[count].count = 2 + (int)roll(dice, 3);
        for (int k = 0; k < 4; k++) {
            coir_vec2 corner = {k == 0 || k == 3 ? -length : length, k < 2 ? -width : width};
            solids[count].corners[k] = coir_vec2_add(middle, coir_vec2_rotate(corner, angle));
        }
    }
    for (int i = 0; i < count; i++) {
        add_path(solids[i].count == 2 ? COIR_COLLIDER_CHAIN : COIR_COLLIDER_POLYGON, false, 1, &solids[i].corners[0].x,
                 solids[i].count);
    }
    for (int i = 0; i < 5; i++) {
        float x = roll_between(dice, -200, 150), y = roll_between(dice, -50, 100);
        add_path(COIR_COLLIDER_CHAIN, true, 1, PATH(x, y, x + 30, y + roll_between(dice, -30, 30), x + 60, y));
    }
    return count;
}

static void on_random_terrain_it_never_ends_inside_a_solid_or_passes_through_one(void **state)
{
    for (uint64_t seed = 0; seed < seeds; seed++) {
        uint64_t dice = seed;
        begin_course(state, seed % 4 == 3 ? 30000.3F : 0, kinds[seed % 3]);
        solid solids[80];
        int count = add_random_terrain(&dice, solids);
        add_hero_with(roll_between(&dice, -100, 100), roll_between(&dice, -40, 60),
                      (coir_character_desc){.top_down = seed % 7 == 6});
        for (int step = 0; step < 400; step++) {
            float speed = roll(&dice, 8) ? 250 : 20000;
            track.run = roll(&dice, 20) ? track.run : roll_between(&dice, -speed, speed);
            track.velocity.y = roll(&dice, 30) ? track.velocity.y : roll_between(&dice, -speed, 2 * speed);
            if (roll(&dice, 60) == 0) {
                coir_character_drop_through(track.hero);
            }
            coir_vec2 before = feet(), wanted = {track.run / 60, (track.velocity.y - 980.0F / 60) / 60};
            run_steps(1);

            coir_vec2 now = feet();
            bool wrong = !(fabsf(now.x) < 194.1F && now.y > -100 && now.y < 176.1F);
            for (int i = 0; i < count; i++) {
                wrong = wrong || depth_in(&solids[i], (coir_vec2){now.x, now.y + 12}) > 0.01 + 2 * track.slack;
            }

            /* It goes the whole way along x unless it says what stopped it, and never much further than it was asked to. */
            bool stopped = coir_character_on_wall(track.hero) || coir_character_on_ceiling(track.hero);
            wrong = wrong || (step > 0 && !stopped && fabsf(now.x - before.x) < fabsf(wanted.x) - 0.6F) ||
                    (step > 0 && fabsf(now.x - before.x) > fabsf(wanted.x) + fabsf(wanted.y) + 5);
            if (wrong) {
                fail_msg("seed %d, step %d: from (%g, %g) by (%g, %g) to (%g, %g)", (int)seed, step, before.x, before.y,
                         wanted.x, wanted.y, feet().x, feet().y);
            }
        }

        /* Whatever it has run into, it comes to rest. */
        track.run = 0;
        track.velocity = (coir_vec2){0, 0};
        run_steps(seed % 7 == 6 ? 0 : 120);
        if (seed % 7 != 6 && !coir_character_on_floor(track.hero)) {
            fail_msg("seed %d: in the air at (%g, %g)", (int)seed, feet().x, feet().y);
        }
        track.steered = seed % 7 == 6;
        assert_still(3);
    }
}

/* Blocks swing and turn through the terrain, and crates fall into it. */
static void no_moving_body_pushes_it_into_the_terrain(void **state)
{
    for (uint64_t seed = 0; seed < seeds; seed++) {
        uint64_t dice = seed + 1000000;
        begin_course(state, 0, kinds[seed % 3]);
        solid solids[80];
        int count = add_random_terrain(&dice, solids);
        add_hero(0, 0);
        run_steps(1);
        coir_node blocks[6];
        for (size_t i = 0; i < COUNT(blocks); i++) {
            float x = roll_between(&dice, -150, 100), y = roll_between(&dice, 100, 160);
            blocks[i] =
                add_block_with(x, y, x + 50, y + 12, (coir_body_desc){.kind = COIR_BODY_KINEMATIC, .one_way = i == 5});
            add_block_with(x, y + 14, x + 14, y + 28, (coir_body_desc){.kind = COIR_BODY_DYNAMIC});
        }
        for (int step = 0; step < 200; step++) {
            for (size_t i = 0; step % 25 == 0 && i < COUNT(blocks); i++) {
                coir_vec2 towards = coir_vec2_normalize(coir_vec2_subtract(feet(), place_of(blocks[i])));
                coir_body_set_velocity(blocks[i], coir_vec2_scale(towards, roll_between(&dice, 0, 400)));
                coir_body_set_angular_velocity(blocks[i], i % 2 ? roll_between(&dice, -90, 90) : 0);
            }
            track.run = roll(&dice, 20) ? track.run : roll_between(&dice, -200, 200);
            track.velocity.y = roll(&dice, 40) ? track.velocity.y : 300;
            run_steps(1);

            coir_vec2 middle = place_of(track.hero);
            bool wrong = !(fabsf(middle.x) < 194.1F && middle.y > -88.1F && middle.y < 188.1F);
            for (int i = 0; i < count; i++) {
                wrong = wrong || depth_in(&solids[i], middle) > 0.02;
            }
            for (int i = 0; i < 5 && !coir_character_crushed(track.hero); i++) {
                solid block = {{{-25, -6}, {25, -6}, {25, 6}, {-25, 6}}, 4};
                coir_vec2 place = place_of(blocks[i]);
                for (int k = 0; k < 4; k++) {
                    block.corners[k] = coir_vec2_add(place, coir_vec2_rotate(block.corners[k], rotation_of(blocks[i])));
                }
                wrong = wrong || depth_in(&block, middle) > 0.26;
            }
            if (wrong) {
                fail_msg("seed %d, step %d: at (%g, %g)", (int)seed, step, middle.x, middle.y);
            }
        }
    }
}

/* Each part of the ground is a body of its own, or they are one line. Either is solid or one-way. */
static void it_never_catches_on_ground_that_it_can_walk(void **state)
{
    for (uint64_t seed = 0; seed < 2 * seeds; seed++) {
        uint64_t dice = seed + 2000000;
        begin_course(state, seed % 5 == 4 ? 30000.3F : 0, kinds[seed % 3]);
        bool one_way = roll(&dice, 3) == 0, line = roll(&dice, 2);
        coir_vec2 points[64] = {{-500, 0}, {20, 0}};
        for (size_t i = 2; i < COUNT(points); i++) {
            float width = roll(&dice, 4) ? 8 * (float)(1 + roll(&dice, 3)) : roll_between(&dice, 2, 30);
            float slope = roll(&dice, 2) ? (float)roll(&dice, 3) - 1 : roll_between(&dice, -1, 1);
            points[i] = coir_vec2_add(points[i - 1],
                                      i + 1 < COUNT(points) ? (coir_vec2){width, width * slope} : (coir_vec2){999, 0});
        }
        for (size_t i = 1; !line && i < COUNT(points); i++) {
            coir_vec2 a = points[i - 1], b = points[i];
            add_path(COIR_COLLIDER_POLYGON, one_way, 1, PATH(a.x, a.y, a.x, a.y - 40, b.x, b.y - 40, b.x, b.y));
        }
        if (line) {
            add_path(COIR_COLLIDER_CHAIN, one_way, 1, &points[0].x, COUNT(points));
        }
        add_hero(0, 0);
        for (int leg = 0; leg < 25; leg++) {
            float speed =
                roll(&dice, 2) ? 60 * (float)(1 + roll(&dice, 4)) : roll_between(&dice, 0.5F, roll(&dice, 2) ? 100 : 2500);
            assert_walks(feet().x > 100 && (feet().x > 700 || roll(&dice, 3) == 0) ? -speed : speed, 8);
        }
    }
}

int main(int argc, char **argv)
{
    support_install();
    seeds = argc > 1 ? strtoull(argv[1], NULL, 10) : seeds;
    const struct CMUnitTest tests[] = {
        game_test(on_random_terrain_it_never_ends_inside_a_solid_or_passes_through_one),
        game_test(no_moving_body_pushes_it_into_the_terrain),
        game_test(it_never_catches_on_ground_that_it_can_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
