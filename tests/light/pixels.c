/* Ambient light, and lights with no shadows, on every back end. */
#include "light/lit.h"

#include <math.h>

static void ambient_colour_multiplies_the_world_and_leaves_a_hud_alone(void **state)
{
    fixture *game = *state;
    coir_node_set_color(add_box(world, 50, 50, 20, 20), rgb(0x80FF80));
    add_box(coir_layer_create(game->scene, COIR_CLOCK_UI), 200, 200, 20, 20);
    coir_node_set_color(lighting, rgb(0x8040C0));
    shoot(game->director);
    assert_pixel(0, 0, 0x8040C0);
    assert_pixel(255, 255, 0x8040C0);
    assert_pixel(50, 50, 0x404060);
    assert_pixel(200, 200, WHITE);

    coir_node_set_opacity(lighting, 0.5F);
    shoot(game->director);
    assert_pixel(0, 0, 0xC0A0E0);
    coir_node_set_visible(lighting, false);
    shoot(game->director);
    assert_pixel(0, 0, WHITE);
}

static void point_light_fades_smoothly_to_its_radius_with_no_cracks(void **state)
{
    fixture *game = *state;
    add_light(121, 133, 110);
    shoot(game->director);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            assert_near(pixel_at(x, y).r, falloff(hypotf((float)x - 120.5F, (float)y - 132.5F) / 110), 12);
        }
    }
}

static void lights_add_to_each_other_and_to_the_ambient(void **state)
{
    fixture *game = *state;
    coir_node_set_color(lighting, rgb(0x202020));
    coir_node_set_color(add_light(128, 128, 2000), rgb(0x800000));
    coir_node group = coir_node_create(world), green = placed(coir_light_create(group, 2000, rgb(0x40A000)), 128, 128);
    shoot(game->director);
    assert_pixel(128, 128, 0xE0C020);

    coir_node_set_opacity(group, 0.5F);
    shoot(game->director);
    assert_pixel(128, 128, 0xC07020);
    assert_true(coir_light_set_intensity(green, 2.5F));
    shoot(game->director);
    assert_pixel_near(128, 128, 0xF0E820, 4);
    coir_node_set_visible(group, false);
    shoot(game->director);
    assert_pixel(128, 128, 0xA02020);
}

static void cone_turns_with_its_node_and_has_soft_sides(void **state)
{
    fixture *game = *state;
    coir_node light = add_light(128, 128, 4000);
    const float cones[][3] = {{60, 0, 0}, {90, 30, 100}, {300, 50, -45}, {80, 360, 180}, {0, 0, 0}};
    for (size_t i = 0; i < COUNT(cones); i++) {
        float half = cones[i][0] / 2, soft = fminf(cones[i][1], half);
        assert_true(coir_light_set_cone(light, cones[i][0], cones[i][1]));
        coir_node_set_rotation(light, cones[i][2]);
        shoot(game->director);
        for (int degrees = -178; degrees < 180; degrees += 7) {
            coir_vec2 at = coir_vec2_rotate((coir_vec2){0, 110}, (float)degrees + cones[i][2]);
            float within = half - fabsf((float)degrees);
            float expected = within <= 0 ? 0 : within >= soft ? 255 : falloff(1 - within / soft);
            if (soft > 0 || fabsf(within) > 2) {
                assert_near(pixel_at((int)(128 + at.x), (int)(128 + at.y)).r, expected, 16);
            }
        }
    }
}

/* With many sprites, a camera's layer scrolls on the GPU, and the light map must not. */
static void lights_follow_a_camera_that_pans_zooms_and_turns(void **state)
{
    fixture *game = *state;
    for (int i = 0; i < 400; i++) {
        add_box(world, (float)(i % 20 * 12), floorf((float)i / 20) * 12, 4, 4);
    }
    add_light(100, 32, 16);
    for (int x = 0; x < 30; x++) {
        coir_camera_set_position(world, (coir_vec2){178 + (float)x, 128});
        run_frames(game->director, 1);
        if (picture_drawer() <= DRAWER_GLES) {
            const coir_color *row = read_window() + (size_t)PICTURE_WINDOW_SIDE * 31;
            assert_true(row[50 - x].r > 230 && row[30 - x + 2].r < 4);
        }
    }

    coir_camera_set_position(world, (coir_vec2){90, 32});
    coir_camera_set_zoom(world, 4);
    shoot(game->director);
    assert_near(pixel_at(168, 128).r, 255, 4);
    assert_near(pixel_at(168, 160).r, 125, 12);
    assert_dark(100, 128);

    coir_camera_set_rotation(world, 90);
    coir_node_set_y_sort(world, true);
    add_box(world, 0, -100, 1000, 1000);
    shoot(game->director);
    coir_vec2 center = coir_node_to_world(world, (coir_vec2){100, 32});
    assert_near(center.x, 128, 0.01);
    assert_near(pixel_at((int)center.x, (int)center.y).r, 255, 4);
    assert_dark(128, 256 - (int)center.y);
}

static void light_belongs_to_the_lighting_beside_its_ancestor(void **state)
{
    fixture *game = *state;
    placed(coir_light_create(game->scene, 60, rgb(WHITE)), 60, 60);
    coir_node light = placed(coir_light_create(placed(lighting, 30, 0), 30, rgb(WHITE)), 150, 180);
    coir_node_set_scale(light, (coir_vec2){2, 1});
    shoot(game->director);
    assert_dark(60, 60);
    assert_lit(150, 180);
    assert_dark(180, 145);
    coir_node_detach(light);
    shoot(game->director);
    assert_dark(180, 180);
}

static void lighting_stays_within_a_clip_and_a_canvas(void **state)
{
    fixture *game = *state;
    coir_node_destroy(world);
    add_box(game->scene, 128, 128, SIDE, SIDE);
    coir_node pane = coir_node_create(game->scene);
    coir_node_set_size(pane, (coir_vec2){101, 101});
    coir_node_set_clipping(pane, true);
    coir_lighting_create(pane, rgb(0x404040));

    coir_node canvas = placed(coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {100, 100}}), 200, 200);
    add_box(canvas, 0, 0, 80, 80);
    coir_lighting_create(canvas, rgb(0x000080));
    coir_light_create(canvas, 30, rgb(0xFF0000));
    shoot(game->director);
    assert_pixel(100, 100, 0x404040);
    assert_pixel(101, 101, WHITE);
    assert_pixel_near(200, 200, 0xFF0080, 8);
    assert_pixel(235, 235, 0x000080);
    assert_pixel(245, 245, WHITE);
}

static void lighting_works_under_a_mask(void **state)
{
    fixture *game = *state;
    add_light(128, 128, 100);
    coir_node pane = coir_node_create(game->scene);
    coir_node_set_parent(world, pane);
    coir_node_set_z(add_box(game->scene, 128, 128, SIDE, SIDE), -1);
    assert_true(coir_node_set_mask(pane, add_box(pane, 64, 128, 128, SIDE), NULL));
    shoot(game->director);
    assert_near(pixel_at(78, 128).r, 128, 8);
    assert_dark(10, 128);
    assert_pixel(240, 128, WHITE);
}

static void colour_that_cascades_tints_a_lit_world_once(void **state)
{
    fixture *game = *state;
    coir_node_set_color(lighting, rgb(0xFF80FF));
    coir_node_set_cascade_color(world, true);
    coir_node_set_color(world, rgb(0x8080FF));
    shoot(game->director);
    assert_pixel(9, 9, 0x8040FF);
}

static void dark_world_gets_no_brighter_as_it_fades_out(void **state)
{
    fixture *game = *state;
    coir_node_set_color(lighting, rgb(0x202020));
    int before = 0x20;
    for (int tenths = 10; tenths >= 0; tenths--) {
        coir_node_set_opacity(world, (float)tenths / 10);
        shoot(game->director);
        assert_in_range(pixel_at(9, 9).r, tenths * 3, before + 2);
        before = pixel_at(9, 9).r;
    }
    assert_dark(9, 9);
}

static void effects_on_a_world_leave_what_is_behind_it_lit(void **state)
{
    fixture *game = *state;
    coir_node pane = coir_node_create(game->scene);
    coir_node_set_parent(world, pane);
    coir_node_destroy_children(world);
    coir_lighting_create(world, rgb(0x404040));
    add_light(128, 128, 100);
    add_box(world, 220, 220, 40, 40);
    coir_director_set_background(game->director, rgb(WHITE));
    const coir_node chain[] = {world, pane, game->scene};
    for (int i = 0; i < 3; i++) {
        assert_true(coir_node_set_effects(chain[i], &(coir_effect){COIR_EFFECT_BLUR, .radius = 4}, 1));
        shoot(game->director);
        assert_pixel_near(10, 10, 0x404040, 3);
        assert_pixel_near(220, 220, 0x404040, 3);
        assert_near(pixel_at(78, 128).r, 0x40 + 128, 8);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        lit_test(ambient_colour_multiplies_the_world_and_leaves_a_hud_alone),
        lit_test(point_light_fades_smoothly_to_its_radius_with_no_cracks),
        lit_test(lights_add_to_each_other_and_to_the_ambient),
        lit_test(cone_turns_with_its_node_and_has_soft_sides),
        lit_test(lights_follow_a_camera_that_pans_zooms_and_turns),
        lit_test(light_belongs_to_the_lighting_beside_its_ancestor),
        lit_test(lighting_stays_within_a_clip_and_a_canvas),
        lit_test(lighting_works_under_a_mask),
        lit_test(colour_that_cascades_tints_a_lit_world_once),
        lit_test(dark_world_gets_no_brighter_as_it_fades_out),
        lit_test(effects_on_a_world_leave_what_is_behind_it_lit),
    };
    return picture_run(tests, COUNT(tests));
}
