#include "support/picture.h"

#include <math.h>

static const coir_shape_style white_fill = {.fill = {255, 255, 255, 255}};

/* How many pixels' worth of red the frame has. */
static double coverage(fixture *game)
{
    const coir_color *pixels = shoot(game->director);
    double sum = 0;
    for (int i = 0; i < 64 * 64; i++) {
        sum += pixels[i].r / 255.0;
    }
    return sum;
}

/* SDL's software rasteriser puts every corner on a whole pixel. */
static bool is_smooth(void)
{
    return picture_drawer() != DRAWER_SDL_SOFTWARE;
}

static void gradient_runs_from_the_top_and_turns_clockwise(void **state)
{
    fixture *game = *state;
    for (int turned = 0; turned < 2; turned++) {
        coir_node gradient =
            coir_gradient_create(game->scene, (coir_vec2){64, 64}, rgb(0xFF0000), rgb(0x0000FF), 90 * (float)turned);
        coir_node_set_position(gradient, (coir_vec2){32, 32});
        shoot(game->director);
        assert_pixel(turned ? 63 : 10, turned ? 10 : 63, 0xFD0002);
        assert_pixel(32, 32, 0x81007E);
        assert_pixel(turned ? 0 : 50, turned ? 50 : 0, 0x0200FD);
    }
}

static void gradient_takes_other_colours(void **state)
{
    fixture *game = *state;
    coir_node gradient = coir_gradient_create(game->scene, (coir_vec2){64, 64}, rgb(0x00FF00), rgb(0), 0);
    coir_node_set_position(gradient, (coir_vec2){32, 32});
    shoot(game->director);
    assert_true(coir_gradient_set(gradient, rgb(0xFF0000), rgb(0x0000FF), 90));
    assert_false(coir_gradient_set(game->scene, rgb(0), rgb(0), 0));
    shoot(game->director);
    assert_pixel(63, 10, 0xFD0002);
    assert_pixel(0, 50, 0x0200FD);
}

static void circle_has_its_area_and_an_edge_one_pixel_soft_at_any_scale(void **state)
{
    fixture *game = *state;
    for (int scale = 1; scale <= 4; scale *= 2) {
        coir_node shape = coir_shape_create(game->scene);
        coir_node_set_position(shape, (coir_vec2){32, 32});
        coir_node_set_scale(shape, (coir_vec2){(float)scale, (float)scale});
        assert_true(coir_shape_add_circle(shape, (coir_circle){{0, 0}, 24 / (float)scale}, &white_fill));
        assert_near(coverage(game), 3.14159 * 24 * 24, is_smooth() ? 16 : 40);

        int soft = 0;
        for (int i = 0; i < 64 * 64; i++) {
            soft += pixel_at(i % 64, i / 64).r > 8 && pixel_at(i % 64, i / 64).r < 247;
        }
        assert_in_range(soft, 80, 200);
        coir_node_destroy(shape);
    }
}

static void concave_polygon_is_filled_once_whichever_way_it_runs(void **state)
{
    fixture *game = *state;
    static const coir_vec2 u[] = {{8, 8},   {32, 8},  {56, 8},  {56, 56}, {40, 56},
                                  {40, 24}, {24, 24}, {24, 56}, {8, 56},  {8, 8}};
    coir_node shape = coir_shape_create(game->scene);
    for (int backwards = 0; backwards < 2; backwards++) {
        coir_vec2 points[COUNT(u)];
        for (size_t i = 0; i < COUNT(u); i++) {
            points[i] = u[backwards ? COUNT(u) - 1 - i : i];
        }
        assert_true(coir_shape_clear(shape));
        assert_true(coir_shape_add_polygon(shape, points, COUNT(u), &(coir_shape_style){.fill = {255, 0, 0, 128}}));
        assert_rect(coir_node_bounds(shape), 8, 8, 48, 48);
        assert_near(coverage(game), (48 * 48 - 16 * 32) * 128 / 255.0, is_smooth() ? 4 : 30);
        assert_pixel(32, 40, 0);
        assert_pixel(16, 40, 0x800000);
    }
}

static void random_star_polygons_cover_their_area(void **state)
{
    fixture *game = *state;
    coir_node shape = coir_shape_create(game->scene);
    uint64_t dice = 11;
    for (int round = 0; round < 20; round++) {
        coir_vec2 points[12];
        for (int i = 0; i < 12; i++) {
            float radius = roll_between(&dice, 12, 30);
            points[i] = (coir_vec2){32 + radius * coir_cos(30 * (float)i), 32 + radius * coir_sin(30 * (float)i)};
        }
        double area = 0;
        for (int i = 0; i < 12; i++) {
            area += (points[i].x * points[(i + 1) % 12].y - points[i].y * points[(i + 1) % 12].x) / 2;
        }
        coir_shape_clear(shape);
        assert_true(coir_shape_add_polygon(shape, points, 12, &(coir_shape_style){.fill = {255, 0, 0, 128}}));
        assert_near(coverage(game) * 255 / 128, area, area * (is_smooth() ? 0.01 : 0.05));
    }
}

static void lines_have_round_ends_and_thin_ones_fade(void **state)
{
    fixture *game = *state;
    coir_node shape = coir_shape_create(game->scene);
    assert_true(coir_shape_add_line(shape, (coir_vec2[]){{16, 32}, {48, 32}}, 2, 16, rgb(0xFFFFFF)));
    assert_rect(coir_node_bounds(shape), 8, 24, 48, 16);
    assert_near(coverage(game), 32 * 16 + 3.14159 * 64, is_smooth() ? 4 : 16);
    assert_pixel(10, 32, 0xFFFFFF);
    assert_pixel(8, 38, 0);

    coir_shape_clear(shape);
    assert_true(coir_shape_add_line(shape, (coir_vec2[]){{2, 10}, {50, 46}}, 2, 0.25F, rgb(0xFFFFFF)));
    assert_near(coverage(game), 60 * 0.25, is_smooth() ? 1 : 8);
}

static void stroke_is_centred_on_the_outline_with_square_corners(void **state)
{
    fixture *game = *state;
    coir_node shape = coir_shape_create(game->scene);
    assert_true(coir_shape_add_polygon(shape, (coir_vec2[]){{16, 16}, {48, 16}, {48, 48}, {16, 48}}, 4,
                                       &(coir_shape_style){.fill = rgb(0x0000FF), .stroke = rgb(0xFF0000), .width = 8}));
    assert_near(coverage(game), 40 * 40 - 24 * 24, 8);
    assert_pixel(32, 32, 0x0000FF);
    assert_pixel(13, 13, 0xFF0000);
    assert_pixel(10, 32, 0);
}

static void bad_figures_are_refused_and_add_nothing(void **state)
{
    fixture *game = *state;
    coir_node shape = coir_shape_create(game->scene);
    const coir_vec2 bow[] = {{0, 0}, {60, 60}, {60, 0}, {0, 60}};
    assert_false(coir_shape_add_polygon(shape, bow, 4, &white_fill));
    assert_error(COIR_ERROR_ARGUMENT, "crosses itself");
    assert_false(
        coir_shape_add_polygon(shape, (coir_vec2[]){{32, 60}, {48, 8}, {4, 40}, {60, 40}, {16, 8}}, 5, &white_fill));
    assert_false(coir_shape_add_polygon(shape, bow, 2, &white_fill));
    assert_error(COIR_ERROR_ARGUMENT, "number of points");
    assert_false(coir_shape_add_line(shape, (coir_vec2[]){{0, 0}, {NAN, 1}}, 2, 1, rgb(0xFFFFFF)));
    assert_false(coir_shape_add_circle(shape, (coir_circle){{0, 0}, -1}, &white_fill));
    assert_false(coir_shape_clear(game->scene));
    assert_error(COIR_ERROR_ARGUMENT, "not a shape");
    assert_true(coir_shape_add_circle(shape, (coir_circle){{9, 9}, 0}, &white_fill));
    assert_near(coverage(game), 0, 0);

    assert_true(coir_shape_add_polygon(shape, bow, 4, &(coir_shape_style){.stroke = rgb(0xFFFFFF)}));
    assert_true(coverage(game) > 100);
}

static void stretched_shape_stays_sharp_follows_its_anchor_and_fades_to_nothing(void **state)
{
    fixture *game = *state;
    coir_node bar = coir_shape_create(game->scene);
    coir_shape_add_polygon(bar, (coir_vec2[]){{0, 0}, {1000, 0}, {1000, 10}, {0, 10}}, 4, &white_fill);
    coir_node_set_position(bar, (coir_vec2){32, 32});
    coir_node_set_scale(bar, (coir_vec2){0.02F, 1});
    coir_node_set_anchor(bar, (coir_vec2){1, 1});
    assert_near(coverage(game), 200, is_smooth() ? 3 : 20);
    assert_pixel(14, 24, 0xFFFFFF);
    assert_pixel(10, 27, 0);
    assert_pixel(22, 33, 0);

    coir_node_set_scale(bar, (coir_vec2){0.00001F, 1});
    assert_near(coverage(game), 0, 0.5);
}

static bool has_shaders(void)
{
    return picture_drawer() <= DRAWER_GLES;
}

static void random_rings_cover_their_area_under_any_transform(void **state)
{
    fixture *game = *state;
    uint64_t dice = 3;
    for (int round = 0; round < 24; round++) {
        float unit = exp2f(roll_between(&dice, -10, 10)), width = roll_between(&dice, 0.02F, 0.9F);
        coir_vec2 size = {roll_between(&dice, 8, 20), roll_between(&dice, 8, 20)};
        coir_node shape = coir_shape_create(game->scene);
        coir_shape_style style = {.stroke = rgb(0xFFFFFF), .width = width * unit};
        assert_true(coir_shape_add_circle(shape, (coir_circle){.radius = unit}, &style));
        coir_node_set_position(shape, (coir_vec2){roll_between(&dice, 31, 33), roll_between(&dice, 31, 33)});
        coir_node_set_scale(shape, (coir_vec2){size.x / unit, size.y / unit});
        coir_node_set_rotation(shape, roll_between(&dice, 0, 360));
        coir_node_set_opacity(shape, 0.5F);
        double area = 3.14159 * width * size.x * size.y;
        assert_near(coverage(game), area, is_smooth() ? 0.5 + area * 0.02 : 30);
        assert_pixel(32, 32, 0);
        coir_node_destroy(shape);
    }
}

static void small_circle_is_still_round_when_enlarged(void **state)
{
    fixture *game = *state;
    coir_node shape = coir_shape_create(game->scene);
    coir_shape_add_circle(shape, (coir_circle){.radius = 2}, &white_fill);
    coir_node_set_scale(shape, (coir_vec2){1000, 1000});
    for (int degrees = 1; degrees < 90; degrees += 11) {
        coir_node_set_position(shape, (coir_vec2){32.5F, 32 - 2000});
        coir_node_set_rotation(shape, (float)degrees);
        shoot(game->director);
        assert_pixel(32, is_smooth() ? 30 : 29, 0xFFFFFF);
        assert_pixel(32, is_smooth() ? 32 : 34, 0);
    }
}

static void circles_and_polygons_draw_in_the_order_added(void **state)
{
    fixture *game = *state;
    coir_node shape = coir_shape_create(game->scene);
    for (int i = 0; i < 2; i++) {
        float size = 28 - 14 * (float)i;
        coir_shape_add_circle(shape, (coir_circle){{32, 32}, size}, &(coir_shape_style){.fill = rgb(0xFF0000)});
        coir_shape_add_polygon(shape, (coir_vec2[]){{25 + size, 32}, {32, 25 + size}, {39 - size, 32}, {32, 39 - size}}, 4,
                               &(coir_shape_style){.fill = rgb(0x0000FF)});
    }
    shoot(game->director);
    for (int i = 0; i < 4; i++) {
        assert_pixel(35 + 7 * i, 32, i % 2 ? 0xFF0000 : 0x0000FF);
    }
}

static void circle_takes_a_blend_mode_and_a_shader_whose_uv_spans_the_shape(void **state)
{
    fixture *game = *state;
    coir_node_set_color(add_box(game->scene, 32, 32, 64, 64), rgb(0x808080));
    coir_node shape = coir_shape_create(game->scene);
    coir_shape_add_circle(shape, (coir_circle){{16, 32}, 16}, &(coir_shape_style){.fill = rgb(0x004080)});
    coir_shape_add_circle(shape, (coir_circle){{48, 32}, 16}, &white_fill);
    for (int add = 0; add < 2; add++) {
        coir_node_set_blend(shape, add ? COIR_BLEND_ADD : COIR_BLEND_MULTIPLY);
        shoot(game->director);
        assert_pixel(16, 32, add ? 0x80C0FF : 0x002040);
        assert_pixel(1, 46, 0x808080);
    }
    coir_node_set_blend(shape, COIR_BLEND_NORMAL);
    coir_node_set_shader(
        shape, coir_shader_create(game->director, "vec4 shade(vec2 uv, vec4 c) { return c.a * vec4(uv, 0.0, 1.0); }"));
    shoot(game->director);
    assert_pixel_near(48, 31, has_shaders() ? 0xC18400 : 0xFFFFFF, 5);
    assert_pixel(62, 46, 0x808080);
}

static void progress_ring_covers_its_part_of_the_circle(void **state)
{
    fixture *game = *state;
    coir_director_set_theme(game->director, &(coir_theme){.accent = rgb(0xFF0000), .surface = rgb(0x0000FF)});
    for (int pie = 0; pie < 2; pie++) {
        coir_progress_desc desc = {.size = {60, 60}, .radial = true, .thickness = pie ? 30 : 10};
        coir_node ring = coir_progress_create(game->scene, &desc);
        coir_node_set_position(ring, (coir_vec2){32, 32});
        for (int tenths = 1; tenths <= 10; tenths++) {
            coir_progress_set_value(ring, (float)tenths / 10);
            run_frames(game->director, 1);
            assert_near(coverage(game), 3.14159 * (pie ? 900 : 500) * tenths / 10, is_smooth() ? 15 : 60);
            assert_pixel(36, 56, 0xFF0000);
            assert_pixel(27, 56, tenths < 10 ? 0x0000FF : 0xFF0000);
        }
        coir_node_destroy(ring);
    }
}

static void rings_and_bars_are_quads_in_the_batch_of_their_sprites(void **state)
{
    fixture *game = *state;
    coir_image image = coir_image_create(game->director, 1, 1, &(coir_color){255, 0, 0, 255});
    for (int i = 0; i < 10; i++) {
        coir_node sprite = coir_sprite_create(game->scene, image);
        coir_node_set_position(sprite, (coir_vec2){32, 32});
        coir_shape_add_circle(coir_shape_create(sprite), (coir_circle){.radius = 4},
                              &(coir_shape_style){.stroke = rgb(0xFF)});
        coir_progress_create(sprite, &(coir_progress_desc){.size = {30, 4}, .value = 1});
    }
    run_frames(game->director, 1);
    shoot(game->director);
    coir_stats stats = coir_director_stats(game->director);
    assert_in_range(stats.triangles, 0, has_shaders() ? 0 : 2200);
    assert_int_equal(stats.quads, has_shaders() ? 50 : 10);
    assert_int_equal(stats.batches, has_shaders() ? 1 : 20);
}

static float distance_to_edge(coir_vec2 point, coir_vec2 from, coir_vec2 to)
{
    coir_vec2 edge = coir_vec2_subtract(to, from), way = coir_vec2_subtract(point, from);
    float along = coir_clamp(coir_vec2_dot(way, edge) / coir_vec2_dot(edge, edge), 0, 1);
    return coir_vec2_length(coir_vec2_subtract(way, coir_vec2_scale(edge, along)));
}

static void translucent_stroke_is_no_darker_at_its_corners(void **state)
{
    fixture *game = *state;
    static const coir_vec2 paths[][3] = {{{8, 8}, {56, 12}, {8, 36}},
                                         {{8, 36}, {56, 12}, {8, 8}},
                                         {{20, 8}, {32, 56}, {44, 8}},
                                         {{8, 8}, {56, 8}, {56, 56}}};
    coir_node shape = coir_shape_create(game->scene);
    for (size_t i = 0; i < 2 * COUNT(paths); i++) {
        const coir_vec2 *points = paths[i / 2];
        coir_shape_style style = {.stroke = {255, 255, 255, 128}, .width = 8};
        coir_shape_clear(shape);
        assert_true(i % 2 ? coir_shape_add_polygon(shape, points, 3, &style)
                          : coir_shape_add_line(shape, points, 3, style.width, style.stroke));
        shoot(game->director);
        for (int pixel = 0; is_smooth() && pixel < 64 * 64; pixel++) {
            int x = pixel % 64, y = pixel / 64;
            coir_vec2 centre = {(float)x + 0.5F, (float)y + 0.5F};
            float distance =
                fminf(distance_to_edge(centre, points[0], points[1]), distance_to_edge(centre, points[1], points[2]));
            distance = i % 2 ? fminf(distance, distance_to_edge(centre, points[2], points[0])) : distance;
            assert_in_range(pixel_at(x, y).r, distance < 3.2F ? 125 : 0, distance > 9 ? 0 : 131);
        }
        assert_pixel((int)points[1].x, (int)points[1].y, 0x808080);
    }
}

/* Random lines cross themselves, turn back and have edges that are shorter than they are wide. */
static void translucent_stroke_is_blended_once_where_it_overlaps_itself(void **state)
{
    fixture *game = *state;
    coir_node shape = coir_shape_create(game->scene);
    uint64_t dice = 12;
    for (int round = 0; round < 40; round++) {
        coir_vec2 points[9];
        int count = 3 + (int)roll(&dice, 6), closed = round % 2;
        float spread = round % 5 == 0 ? 6 : 40, width = roll_between(&dice, 3, 10);
        for (int i = 0; i < count; i++) {
            points[i] = (coir_vec2){32 + roll_between(&dice, -spread, spread), 32 + roll_between(&dice, -spread, spread)};
        }
        points[count] = points[0];

        /* It is half as bright by its colour, by its node's opacity, or as light that is added. */
        static const coir_color colors[] = {{255, 255, 255, 128}, {255, 255, 255, 255}, {128, 128, 128, 255}};
        coir_shape_style style = {.stroke = colors[round % 3], .width = width};
        coir_node_set_opacity(shape, round % 3 == 1 ? 0.5F : 1);
        coir_node_set_blend(shape, round % 3 == 2 ? COIR_BLEND_ADD : COIR_BLEND_NORMAL);
        if (round == 30) {
            coir_node_set_shader(shape, coir_shader_create(game->director, "vec4 shade(vec2 uv, vec4 c) { return c; }"));
        }
        coir_shape_clear(shape);
        assert_true(closed ? coir_shape_add_polygon(shape, points, count, &style)
                           : coir_shape_add_line(shape, points, count, width, style.stroke));
        shoot(game->director);
        for (int pixel = 0; is_smooth() && pixel < 64 * 64; pixel++) {
            int x = pixel % 64, y = pixel / 64;
            float distance = INFINITY;
            for (int i = 0; i + 1 < count + closed; i++) {
                distance = fminf(distance,
                                 distance_to_edge((coir_vec2){(float)x + 0.5F, (float)y + 0.5F}, points[i], points[i + 1]));
            }
            assert_in_range(pixel_at(x, y).r, distance < width / 2 - 1 ? 125 : 0, distance > width + 1.5F ? 0 : 131);
        }
    }
}

static void line_that_crosses_itself_keeps_its_area_and_its_place_among_the_figures(void **state)
{
    fixture *game = *state;
    coir_node shape = coir_shape_create(game->scene);
    static const coir_vec2 loop[] = {{-8, 20}, {50, 20}, {50, 50}, {20, 50}, {20, -8}};
    coir_shape_add_polygon(shape, (coir_vec2[]){{40, 40}, {60, 40}, {50, 62}}, 3,
                           &(coir_shape_style){.fill = rgb(0x0000FF)});
    coir_shape_add_line(shape, loop, COUNT(loop), 4, (coir_color){255, 0, 0, 128});
    assert_near(coverage(game), (4 * 160 - 16) * 128 / 255.0, 3);
    assert_pixel(20, 20, 0x800000);
    assert_pixel(50, 45, 0x80007F);

    coir_shape_add_polygon(shape, (coir_vec2[]){{10, 10}, {30, 10}, {20, 32}}, 3,
                           &(coir_shape_style){.fill = rgb(0x00FF00)});
    shoot(game->director);
    assert_pixel(20, 20, 0x00FF00);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(gradient_runs_from_the_top_and_turns_clockwise),
        picture_test(gradient_takes_other_colours),
        picture_test(circle_has_its_area_and_an_edge_one_pixel_soft_at_any_scale),
        picture_test(concave_polygon_is_filled_once_whichever_way_it_runs),
        picture_test(random_star_polygons_cover_their_area),
        picture_test(lines_have_round_ends_and_thin_ones_fade),
        picture_test(stroke_is_centred_on_the_outline_with_square_corners),
        picture_test(bad_figures_are_refused_and_add_nothing),
        picture_test(stretched_shape_stays_sharp_follows_its_anchor_and_fades_to_nothing),
        picture_test(random_rings_cover_their_area_under_any_transform),
        picture_test(small_circle_is_still_round_when_enlarged),
        picture_test(circles_and_polygons_draw_in_the_order_added),
        picture_test(circle_takes_a_blend_mode_and_a_shader_whose_uv_spans_the_shape),
        picture_test(progress_ring_covers_its_part_of_the_circle),
        picture_test(rings_and_bars_are_quads_in_the_batch_of_their_sprites),
        picture_test(translucent_stroke_is_no_darker_at_its_corners),
        picture_test(translucent_stroke_is_blended_once_where_it_overlaps_itself),
        picture_test(line_that_crosses_itself_keeps_its_area_and_its_place_among_the_figures),
    };
    return picture_run(tests, COUNT(tests));
}
