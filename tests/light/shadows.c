/* The shadows of polygons, on every back end. */
#include "light/lit.h"

#include <math.h>
#include <stdlib.h>

static void shape_is_lit_and_its_shadow_starts_behind_it(void **state)
{
    fixture *game = *state;
    coir_node light = add_light(20, 128, 600), block = add_block(world, 100, 108, 40, 40);
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        coir_node_set_scale(placed(block, mirrored ? 140 : 100, 108), (coir_vec2){mirrored ? -1 : 1, 1});
        shoot(game->director);
        assert_lit(90, 128);
        assert_lit(135, 128);
        assert_dark(145, 128);
        assert_dark(250, 140);
        assert_lit(250, 200);
    }

    coir_light_set_shadows(light, false);
    shoot(game->director);
    assert_lit(200, 128);
    coir_light_set_shadows(light, true);
    coir_node_set_visible(block, false);
    shoot(game->director);
    assert_lit(200, 128);
}

static void line_blocks_light_from_both_sides_and_can_change(void **state)
{
    fixture *game = *state;
    coir_node line = coir_occluder_create(world, (coir_vec2[]){{128, 60}, {128, 200}}, 2);
    add_light(60, 128, 400);
    coir_node_set_color(add_light(200, 128, 400), rgb(0x0000FF));
    run_frames(game->director, 2);
    shoot(game->director);
    assert_int_equal(pixel_at(100, 128).b, pixel_at(100, 128).r);
    assert_true(pixel_at(150, 128).r == 0 && pixel_at(150, 128).b > 200);

    assert_true(coir_occluder_set_points(line, (coir_vec2[]){{170, 60}, {170, 200}}, 2));
    shoot(game->director);
    assert_lit(150, 128);
}

static void light_shines_out_of_a_shape_but_not_through_one_that_it_is_on(void **state)
{
    fixture *game = *state;
    add_block(world, 100, 100, 40, 40);
    add_block(world, 180, 100, 10, 40);
    coir_node light = add_light(120, 120, 400);
    shoot(game->director);
    assert_lit(60, 120);
    assert_lit(170, 120);
    assert_dark(200, 120);

    placed(light, 100, 120);
    shoot(game->director);
    assert_lit(60, 120);
    assert_dark(170, 120);
}

static void soft_shadow_spreads_from_its_corner(void **state)
{
    fixture *game = *state;
    coir_node light = add_light(8, 128, 5000);
    coir_light_set_shadow_softness(light, 20);
    coir_occluder_create(world, (coir_vec2[]){{40, 128}, {40, -4000}}, 2);
    shoot(game->director);
    for (int x = 140; x <= 240; x += 100) {
        float width = (float)(x - 40) * 0.364F;
        for (int y = 30; y < 150; y++) {
            assert_near(pixel_at(x, y).r, y >= 128 ? 255 : falloff((127.5F - (float)y) / width), 24);
        }
    }

    coir_light_set_shadow_softness(light, 0);
    shoot(game->director);
    assert_lit(240, 130);
    assert_dark(240, 125);
}

static void soft_shadow_bends_around_a_round_shape(void **state)
{
    fixture *game = *state;
    coir_light_set_shadow_softness(add_light(8, 128, 5000), 20);
    coir_vec2 points[32];
    for (size_t i = 0; i < COUNT(points); i++) {
        points[i] = coir_vec2_rotate((coir_vec2){0, 20}, 11.25F * (float)i);
    }
    coir_node pillar = placed(coir_occluder_create(world, points, COUNT(points)), 108, 128);
    for (int degrees = 0; degrees < 11; degrees++) {
        coir_node_set_rotation(pillar, (float)degrees);
        shoot(game->director);

        /* The hard shadow is 49 wide on each side here, and its soft edge is half as bright at 25. */
        assert_near(pixel_at(248, 128 + 25).r, 128, 40);
        assert_near(pixel_at(248, 128 - 25).r, 128, 40);
        assert_dark(135, 128);
    }
}

/* ---- Random scenes, against a ray for each pixel ---- */

enum {
    SHAPES = 9,
    CORNERS = 5,
};

typedef struct level {
    coir_vec2 light, shapes[SHAPES][CORNERS]; /* each is anticlockwise */
} level;

static float side_of(coir_vec2 a, coir_vec2 b, coir_vec2 point)
{
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

/* The light is outside every shape, and its ray stops where it leaves one. */
static bool reaches(const level *scene, coir_vec2 point)
{
    for (int i = 0; i < SHAPES * CORNERS; i++) {
        coir_vec2 a = scene->shapes[i / CORNERS][i % CORNERS], b = scene->shapes[i / CORNERS][(i + 1) % CORNERS];
        if (side_of(a, b, scene->light) > 0 && side_of(a, b, point) < 0 && side_of(scene->light, point, a) <= 0 &&
            side_of(scene->light, point, b) >= 0) {
            return false;
        }
    }
    return true;
}

/* The shapes overlap, and some are concave. Half of them are given clockwise. */
static level add_random_level(uint64_t *dice)
{
    level scene = {.light = {roll_between(dice, 100, 156), roll_between(dice, 100, 156)}};
    for (int i = 0; i < SHAPES; i++) {
        coir_vec2 away = coir_vec2_rotate((coir_vec2){0, roll_between(dice, 36, 100)}, roll_between(dice, 0, 360));
        coir_vec2 given[CORNERS];
        for (int c = 0; c < CORNERS; c++) {
            coir_vec2 spoke = coir_vec2_rotate((coir_vec2){0, roll_between(dice, 6, 30)}, -72 * (float)c);
            scene.shapes[i][c] = given[i % 2 ? c : CORNERS - 1 - c] =
                coir_vec2_add(coir_vec2_add(scene.light, away), spoke);
        }
        assert_true(coir_occluder_create(world, given, CORNERS).id);
    }
    return scene;
}

/* 1 if all of the square around the pixel is reached, 0 if none of it is, and otherwise -1. */
static int reach_around(const level *scene, int x, int y)
{
    int reached = 0;
    for (int i = 0; i < 25; i++) {
        int column = i % 5 - 2, row = i / 5 - 2;
        reached += reaches(scene, (coir_vec2){(float)x + 0.5F + 1.7F * (float)column, (float)y + 0.5F + 1.7F * (float)row});
    }
    return reached == 25 ? 1 : reached == 0 ? 0 : -1;
}

static void random_shadows_are_where_rays_say(void **state)
{
    fixture *game = *state;
    uint64_t dice = 11 + (uint64_t)picture_drawer();
    for (int round = 0; round < 5; round++) {
        coir_node_destroy(world);
        add_lit_world(game);
        level scene = add_random_level(&dice);
        coir_node light = add_light(scene.light.x, scene.light.y, 220);
        coir_node_set_opacity(light, 0.8F);
        coir_light_set_shadow_softness(light, round % 2 ? 8.0F : 0.0F);
        shoot(game->director);

        /* A sliver of light or of shadow may pass between the rays. */
        int wrong = 0, tested = 0;
        for (int y = 2; y < SIDE; y += 7) {
            for (int x = 2; x < SIDE; x += 7) {
                float full = 0.8F * falloff(hypotf((float)x + 0.5F - scene.light.x, (float)y + 0.5F - scene.light.y) / 220);
                int reached = reach_around(&scene, x, y);
                float seen = pixel_at(x, y).r, least = reached == 1 ? full : 0,
                      most = reached == 0 && round % 2 == 0 ? 0 : full;
                wrong += seen < least - 12 || seen > most + 12;
                tested += reached >= 0;
            }
        }
        assert_true(tested > 900);
        assert_in_range(wrong, 0, 3);
    }
}

/* OpenGL's turn comes first. A pixel whose centre is right on an edge may fall on either side. */
static void soft_shadows_have_no_specks_on_any_back_end(void **state)
{
    enum {
        ROUNDS = 4
    };
    static uint8_t on_gl[ROUNDS][SIDE * SIDE];
    fixture *game = *state;
    uint64_t dice = 5;
    int specks = 0;
    for (int round = 0; round < ROUNDS; round++) {
        coir_node_destroy(world);
        add_lit_world(game);
        level scene = add_random_level(&dice);
        coir_node_set_opacity(add_light(scene.light.x, scene.light.y, 300), 0.8F);
        const coir_color *pixels = shoot(game->director);
        for (int i = 0; i < SIDE * SIDE; i++) {
            on_gl[round][i] = picture_drawer() == DRAWER_GL ? pixels[i].r : on_gl[round][i];
            specks += abs(pixels[i].r - on_gl[round][i]) > 24;
        }
    }
    assert_in_range(specks, 0, 16);
}

static void soft_light_never_leaves_a_closed_room(void **state)
{
    fixture *game = *state;
    uint64_t dice = 3;
    for (int round = 0; round < 6; round++) {
        coir_node_destroy(world);
        add_lit_world(game);
        level scene = add_random_level(&dice);
        coir_light_set_shadow_softness(add_light(scene.light.x, scene.light.y, 1000), 20);
        for (int wall = 0; wall < 4; wall++) {
            add_block(world, wall == 1 ? 212 : 40, wall == 3 ? 212 : 40, wall < 2 ? 4 : 176, wall < 2 ? 176 : 4);
        }
        shoot(game->director);
        assert_lit((int)scene.light.x, (int)scene.light.y);
        for (int along = 0; along < SIDE; along++) {
            assert_dark(along, 36);
            assert_dark(along, 220);
            assert_dark(36, along);
            assert_dark(220, along);
        }
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        lit_test(shape_is_lit_and_its_shadow_starts_behind_it),
        lit_test(line_blocks_light_from_both_sides_and_can_change),
        lit_test(light_shines_out_of_a_shape_but_not_through_one_that_it_is_on),
        lit_test(soft_shadow_spreads_from_its_corner),
        lit_test(soft_shadow_bends_around_a_round_shape),
        lit_test(random_shadows_are_where_rays_say),
        lit_test(soft_shadows_have_no_specks_on_any_back_end),
        lit_test(soft_light_never_leaves_a_closed_room),
    };
    return picture_run(tests, COUNT(tests));
}
