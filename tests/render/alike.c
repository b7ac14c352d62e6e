/* Whole frames, compared between the back ends. */
#include "support/picture.h"

static const coir_director_desc desc = {.width = 320, .height = 240, .background = {30, 40, 70, 255}};

static coir_color any_color(uint64_t *dice)
{
    coir_color color = rgb(roll(dice, 1 << 24) | 0x404040);
    color.a = (uint8_t)(128 + roll(dice, 128));
    return color;
}

static coir_vec2 any_point(uint64_t *dice)
{
    return (coir_vec2){(float)roll(dice, 320), (float)roll(dice, 240)};
}

static void build_sprites(fixture *game)
{
    assert_true(coir_director_add_search_path(game->director, EXAMPLE_ASSETS, 1));
    uint64_t dice = 3;
    for (int i = 0; i < 16; i++) {
        coir_node sprite =
            coir_sprite_create(game->scene, coir_image_load(game->director, i % 4 ? "ship.png" : "glow.png"));
        assert_true(coir_node_set_position(sprite, any_point(&dice)));
        coir_node_set_rotation(sprite, i % 3 ? roll_between(&dice, 0, 360) : 0);
        coir_node_set_skew(sprite, (coir_vec2){i % 5 ? 0 : 20, 0});
        coir_node_set_color(sprite, any_color(&dice));
        coir_node_set_blend(sprite, (coir_blend)roll(&dice, 3));
        coir_sprite_set_flip_y(sprite, roll(&dice, 2));
    }
}

static void build_shapes(fixture *game)
{
    uint64_t dice = 4;
    coir_node canvas = coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {300, 220}});
    coir_node_set_anchor(canvas, (coir_vec2){0, 0});
    coir_node_set_position(coir_gradient_create(canvas, (coir_vec2){200, 150}, any_color(&dice), any_color(&dice), 30),
                           any_point(&dice));

    coir_node shape = coir_shape_create(canvas);
    for (int i = 0; i < 3; i++) {
        coir_vec2 points[] = {any_point(&dice), any_point(&dice), any_point(&dice)};
        coir_shape_style style = {.fill = any_color(&dice), .stroke = any_color(&dice), .width = 4};
        assert_true(coir_shape_add_polygon(shape, points, 3, &style));
        assert_true(coir_shape_add_circle(shape, (coir_circle){any_point(&dice), 30}, &style));
        points[1] = any_point(&dice);
        assert_true(coir_shape_add_line(shape, points, 3, 7, any_color(&dice)));
    }
}

static void sprites_are_drawn_alike(void **state)
{
    (void)state;
    assert_drawn_alike("sprites", desc, build_sprites, 1);
}

static void shapes_in_a_canvas_are_drawn_alike(void **state)
{
    (void)state;
    assert_drawn_alike("shapes", desc, build_shapes, 2);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_are_drawn_alike),
        cmocka_unit_test(shapes_in_a_canvas_are_drawn_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
