/* Flashes, shader parameters, colour that cascades, and chains of effects. */
#include "patches.h"

#include <math.h>

static coir_effect shader_effect(fixture *game, const char *body)
{
    char source[512] = "vec4 shade(vec2 uv, vec4 color) { vec4 pixel = coir_sample(uv); ";
    strncat(source, body, 400);
    coir_shader shader = coir_shader_create(game->director, source);
    assert_true(shader.id != 0);
    return (coir_effect){.shader = shader};
}

/* ---- Flashes ---- */

static void a_flash_covers_one_node_and_keeps_its_alpha(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(BLUE));
    const coir_color colors[] = {{0, 0, 0, 0}, {0, 0, 0, 255}, {200, 0, 0, 255}, {0, 0, 0, 128}};
    coir_node enemy = at(add_stripes(game, game->scene, (coir_vec2){64, 16}, colors, 4), 32, 48);
    coir_node_set_size(at(coir_sprite_create(game->scene, coir_sprite_image(enemy)), 32, 16), (coir_vec2){64, 16});
    assert_true(coir_node_set_flash_color(enemy, rgb(WHITE)));
    shoot_window_too(game->director);
    assert_pixel(8, 48, BLUE);
    assert_pixel(24, 48, WHITE);
    assert_pixel(40, 48, WHITE);
    assert_pixel(56, 48, 0x8080FF);
    assert_pixel(40, 16, 0xC80000);

    coir_node_set_flash_color(enemy, (coir_color){0, 255, 0, 128});
    shoot_window_too(game->director);
    assert_pixel(40, 48, 0x648000);
    coir_node_set_flash_color(enemy, (coir_color){0});
    shoot_window_too(game->director);
    assert_pixel(40, 48, 0xC80000);
}

static void a_flash_covers_the_shapes_and_text_under_a_node(void **state)
{
    fixture *game = *state;
    coir_node group = coir_node_create(game->scene), shape = coir_shape_create(group);
    coir_shape_add_circle(shape, (coir_circle){{12, 52}, 8}, &(coir_shape_style){.fill = rgb(RED)});
    at(coir_gradient_create(group, (coir_vec2){16, 16}, rgb(RED), rgb(BLUE), 0), 52, 52);
    coir_node_set_color(at(coir_label_create(group, "H", &(coir_text_style){.size = 40}), 32, 20), rgb(RED));
    coir_node_set_flash_color(group, rgb(GREEN));
    const coir_color *pixels = shoot(game->director);
    assert_pixel(12, 52, GREEN);
    assert_pixel(52, 52, GREEN);
    int text = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_in_range(pixels[i].r + pixels[i].b, 0, 3);
        text += i > SIDE * 24 && pixels[i].g > 200;
    }
    assert_true(text > 50);
}

static void a_timed_flash_fades_alike_at_any_frame_rate_and_pauses_with_its_node(void **state)
{
    fixture *game = *state;
    coir_node enemy = add_patch(game->scene, 32, 32, 16, 16, 0);
    for (int frames = 1; frames <= 16; frames *= 4) {
        assert_true(coir_node_flash(enemy, (coir_color){255, 255, 255, 200}, 0.5));
        assert_int_equal(coir_node_flash_color(enemy).a, 200);
        for (int i = 0; i < frames; i++) {
            coir_director_advance(game->director, 0.125 / frames);
        }
        assert_int_equal(coir_node_flash_color(enemy).a, 150);
    }
    coir_node_set_paused(enemy, true);
    run_frames(game->director, 40);
    shoot(game->director);
    assert_pixel(32, 32, 0x969696);

    coir_node_set_paused(enemy, false);
    run_frames(game->director, 23);
    shoot_window_too(game->director);
    assert_pixel_near(32, 32, 0, 0);
    assert_int_equal(coir_director_stats(game->director).tasks, 0);

    long allocations = allocations_made();
    coir_node_flash(enemy, rgb(WHITE), 0.1);
    assert_int_equal(allocations_made(), allocations);
    coir_node_destroy(enemy);
    run_frames(game->director, 10);
}

/* ---- Parameters ---- */

static void nodes_with_their_own_parameters_and_flashes_are_one_batch(void **state)
{
    fixture *game = *state;
    coir_shader shader =
        shader_effect(game, "return vec4(coir_parameters[0], coir_parameters[7] / 1000.0, 0.0, 1.0); }").shader;
    coir_node nodes[1024];
    for (int i = 0; i < 1024; i++) {
        int column = i % 32, row = i / 32;
        nodes[i] = add_patch(game->scene, (float)(2 * column + 1), (float)(2 * row + 1), 2, 2, BLUE);
        coir_node_set_shader(nodes[i], shader);
        assert_true(coir_node_set_parameter(nodes[i], 0, (float)column / 31));
        assert_true(coir_node_set_parameter(nodes[i], 7, (float)row * 1000 / 31));
    }
    run_frames(game->director, 3);
    coir_node_set_parameter(nodes[1000], 0, 1);
    coir_node_set_flash_color(nodes[5], rgb(WHITE));
    run_frames(game->director, 1);
    assert_true(!has_window() || coir_director_stats(game->director).batches == 1);
    assert_true(!has_shaders() || coir_director_stats(game->director).draw_calls == 1);
    assert_near(coir_node_parameter(nodes[1023], 7), 1000, 0);

    shoot_window_too(game->director);
    for (int i = 0; i < 1024; i++) {
        uint32_t own = (i == 1000 ? 255 : (uint32_t)(i % 32 * 255 / 31)) << 16 | (uint32_t)(i / 32 * 255 / 31) << 8;
        assert_pixel(2 * (i % 32), 2 * (i / 32), i == 5 ? WHITE : has_shaders() ? own : BLUE);
    }
}

/* ---- Colour that cascades ---- */

static void colour_passes_to_children_only_when_asked(void **state)
{
    fixture *game = *state;
    coir_node parent = add_patch(game->scene, 8, 32, 16, 16, 0xFF8080), child = add_patch(parent, 16, 0, 16, 16, 0x80FFFF);
    at(add_stripes(game, child, (coir_vec2){16, 16}, (coir_color[]){rgb(WHITE)}, 1), 16, 0);
    add_patch(game->scene, 56, 32, 16, 16, WHITE);
    const uint32_t expected[][3] = {
        {0xFF8080, 0x80FFFF, WHITE}, {0xFF8080, 0x808080, 0xFF8080}, {0xFF8080, 0x808080, 0x808080}};
    for (int round = 0; round < 3; round++) {
        assert_true(coir_node_set_cascade_color(parent, round > 0) && coir_node_set_cascade_color(child, round > 1));
        assert_int_equal(coir_node_cascade_color(parent), round > 0);
        shoot_window_too(game->director);
        for (int i = 0; i < 3; i++) {
            assert_pixel(8 + 16 * i, 32, expected[round][i]);
        }
        assert_pixel(56, 32, WHITE);
    }
    assert_int_equal(coir_node_color(child).r, 0x80);

    coir_node_set_color(parent, (coir_color){255, 255, 255, 128});
    shoot_window_too(game->director);
    assert_pixel(40, 32, 0x408080);
}

static void a_flash_passes_to_children_and_parameters_do_not(void **state)
{
    fixture *game = *state;
    coir_shader shader = shader_effect(game, "return vec4(coir_parameters[0], 0.0, 0.0, 1.0); }").shader;
    coir_node nodes[4];
    for (int i = 0; i < 4; i++) {
        nodes[i] = add_patch(i ? nodes[0] : game->scene, i ? (float)(16 * i) : 8, i ? 0 : 32, 16, 16, 0);
        coir_node_set_shader(nodes[i], shader);
    }
    coir_node_set_parameter(nodes[0], 0, 1);
    coir_node_set_parameter(nodes[2], 0, 0.5F);
    coir_node_set_flash_color(nodes[3], rgb(BLUE));
    run_frames(game->director, 3);
    coir_node_set_flash_color(nodes[0], (coir_color){0, 255, 0, 128});
    shoot_window_too(game->director);
    assert_pixel(8, 32, has_shaders() ? 0x7F8000 : 0x008000);
    assert_pixel(24, 32, 0x008000);
    assert_pixel(40, 32, has_shaders() ? 0x408000 : 0x008000);
    assert_pixel(56, 32, BLUE);
}

/* ---- Chains ---- */

static void shaders_run_in_order_on_a_subtree_and_leave_the_rest(void **state)
{
    fixture *game = *state;
    coir_node layer = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    add_patch(layer, 16, 48, 16, 16, RED);
    add_patch(game->scene, 48, 48, 16, 16, RED);
    const coir_effect chain[] = {shader_effect(game, "return pixel.brga; }"),
                                 shader_effect(game, "return pixel * vec4(1.0, coir_parameters[2], 1.0, 1.0); }"),
                                 shader_effect(game, "return coir_frame_sample(coir_frame_uv(uv) - vec2(0.0, 0.5)); }")};
    assert_true(coir_node_set_effects(layer, chain, 3));
    coir_node_set_parameter(layer, 2, 0.5F);
    shoot_window_too(game->director);
    assert_pixel(16, 16, has_shaders() ? 0x008000 : 0);
    assert_pixel(16, 48, has_shaders() ? 0 : RED);
    assert_pixel(48, 48, RED);

    coir_shader_destroy(chain[2].shader);
    shoot_window_too(game->director);
    assert_pixel(16, 48, has_shaders() ? 0x008000 : RED);
    assert_true(coir_node_set_effects(layer, NULL, 0));
    shoot_window_too(game->director);
    assert_pixel(16, 48, RED);
}

static void on_a_scene_they_cover_the_background_and_the_nodes_on_top(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(BLUE));
    coir_node_set_on_top(add_patch(game->scene, 16, 48, 16, 16, RED), true);
    coir_effect invert = shader_effect(game, "return vec4(1.0 - pixel.rgb, 1.0); }");
    coir_node_set_effects(game->scene, &invert, 1);
    shoot_window_too(game->director);
    assert_pixel(16, 48, has_shaders() ? 0x00FFFF : RED);
    assert_pixel(63, 0, has_shaders() ? 0xFFFF00 : BLUE);
}

static void a_blur_is_gaussian_at_any_radius(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(BLUE));
    coir_node half = add_patch(game->scene, 0, 64, 64, 64, RED);
    for (int radius = 2; radius <= 20; radius += 3) {
        coir_node_set_effects(half, &(coir_effect){COIR_EFFECT_BLUR, .radius = (float)radius}, 1);
        shoot_window_too(game->director);
        for (int i = 8; i < 56; i++) {
            double share = has_shaders() ? 0.5 * erfc((i - 31.5) / (radius / 2.0) / sqrt(2)) : i < 32;
            assert_near(pixel_at(i, 63).r, 255 * share, 8);
            assert_near(pixel_at(0, 63 - i).r, 255 * share, 8);
            assert_near(pixel_at(i, 63).b, 255 - pixel_at(i, 63).r, 2);
        }
    }
}

static void bloom_spreads_only_what_is_bright(void **state)
{
    fixture *game = *state;
    add_patch(game->scene, 14, 32, 12, 12, GREEN);
    add_patch(game->scene, 50, 32, 12, 12, 0x700000);
    int glow[2];
    for (int i = 0; i < 2; i++) {
        coir_node_set_effects(
            game->scene, &(coir_effect){COIR_EFFECT_BLOOM, .radius = 8, .strength = (float)(i + 1), .threshold = 0.5F}, 1);
        shoot_window_too(game->director);
        glow[i] = pixel_at(22, 32).g;
        assert_pixel(14, 32, GREEN);
        assert_pixel(50, 32, 0x700000);
        assert_pixel(58, 32, 0);
    }
    assert_near(glow[0], has_shaders() ? 58 : 0, 10);
    assert_near(glow[1], 2 * glow[0], 2);
}

static void an_outline_is_round_goes_behind_a_whole_subtree_and_scales_with_it(void **state)
{
    fixture *game = *state;
    coir_node unit = add_patch(game->scene, 28, 36, 8, 8, RED);
    add_patch(unit, 6, 0, 8, 4, BLUE);
    coir_node_set_scale(unit, (coir_vec2){2, 2});
    coir_node_set_effects(unit, &(coir_effect){COIR_EFFECT_OUTLINE, .radius = 5, .color = rgb(GREEN)}, 1);
    shoot_window_too(game->director);
    uint32_t border = has_shaders() ? GREEN : 0;
    assert_pixel(20, 36, RED);
    assert_pixel(33, 36, BLUE);
    assert_pixel(19, 36, border);
    assert_pixel(10, 36, border);
    assert_pixel(9, 36, 0);
    assert_pixel(57, 36, border);
    assert_pixel(58, 36, 0);
    assert_pixel(24, 53, border);
    assert_pixel(24, 54, 0);
    assert_pixel(14, 49, border);
    assert_pixel(11, 52, 0);

    /* It fades with the node, and does not show through it. */
    coir_node_set_opacity(unit, 0.5F);
    shoot(game->director);
    assert_pixel(22, 36, 0x800000);
    assert_pixel(15, 36, border & 0x008000);
}

static void a_mask_cuts_the_result_of_effects_and_a_parent_can_outline_a_masked_child(void **state)
{
    fixture *game = *state;
    coir_node parent = at(coir_node_create(game->scene), 32, 32), card = add_patch(parent, 0, 0, 16, 16, RED);
    coir_node_set_effects(card, &(coir_effect){COIR_EFFECT_OUTLINE, .radius = 12, .color = rgb(GREEN)}, 1);
    coir_node_set_mask(card, add_patch(card, 16, 0, 32, 64, WHITE), NULL);
    coir_node_set_effects(parent, &(coir_effect){COIR_EFFECT_OUTLINE, .radius = 4, .color = rgb(BLUE)}, 1);
    shoot_window_too(game->director);
    assert_pixel(34, 32, RED);
    assert_pixel(50, 32, has_shaders() ? GREEN : 0);
    assert_pixel(55, 32, has_shaders() ? BLUE : 0);
    assert_pixel(29, 32, has_shaders() ? BLUE : 0);
    assert_pixel(26, 32, 0);
}

static void masks_and_effects_follow_the_view_and_a_transition(void **state)
{
    fixture *game = *state;
    coir_node next = coir_scene_create(game->director), card = add_patch(next, 32, 32, 200, 200, RED);
    coir_node_set_mask(card, add_patch(card, 16, 0, 32, 200, WHITE), NULL);
    coir_effect ramp = shader_effect(game, "return vec4(pixel.r, coir_frame_uv(uv), 1.0); }");
    coir_node_set_effects(next, &ramp, 1);
    coir_director_send(game->director, &(coir_event){.type = COIR_EVENT_RESIZE, .resize = {.width = 200, .height = 128}});
    coir_director_replace(game->director, next, &(coir_transition_desc){.kind = COIR_TRANSITION_CROSS_FADE, .seconds = 1});
    coir_director_advance(game->director, 0);
    coir_director_advance(game->director, 0.5);
    shoot(game->director);
    assert_pixel(163, 0, has_shaders() ? 0x808080 : 0x800000);
    assert_pixel(164, 0, 0);
    assert_pixel(100, 127, has_shaders() ? 0x804000 : 0x800000);
    assert_pixel(36, 127, 0);
}

static void all_of_it_survives_a_lost_context_and_low_memory(void **state)
{
    fixture *game = *state;
    static coir_color before[SIDE * SIDE];
    coir_node card = add_patch(game->scene, 32, 32, 30, 30, RED);
    coir_node_set_flash_color(card, rgb(GREEN));
    coir_node_set_effects(card, &(coir_effect){COIR_EFFECT_BLUR, .radius = 8}, 1);
    coir_node_set_mask(card, add_patch(card, 0, 0, 64, 10, WHITE), NULL);
    coir_node_set_blend(add_patch(card, 0, 0, 8, 8, 0x808080), COIR_BLEND_MULTIPLY);
    run_frames(game->director, 1);
    memcpy(before, shoot(game->director), sizeof before);
    assert_true(pixel_at(22, 32).g > 200);
    for (int i = 0; i < 2; i++) {
        send_bare(game->director, i ? COIR_EVENT_GRAPHICS_RESET : COIR_EVENT_LOW_MEMORY);
        shoot_window_too(game->director);
        assert_memory_equal(shoot(game->director), before, sizeof before);
    }
}

static void bad_effects_and_parameters_are_refused(void **state)
{
    fixture *game = *state;
    coir_node node = game->scene;
    assert_false(coir_node_set_effects(node, &(coir_effect){.kind = COIR_EFFECT_SHADER}, 1));
    assert_false(coir_node_set_effects(node, &(coir_effect){COIR_EFFECT_BLUR, .radius = NAN}, 1));
    assert_error(COIR_ERROR_ARGUMENT, "radius");
    assert_false(coir_node_set_effects(node, &(coir_effect){.kind = (coir_effect_kind)9}, 1));
    assert_error(COIR_ERROR_ARGUMENT, "kind of effect");
    assert_false(coir_node_set_effects(node, NULL, 1));
    assert_error(COIR_ERROR_ARGUMENT, "`effects` is null");
    assert_false(coir_node_set_effects(node, &(coir_effect){.kind = COIR_EFFECT_BLUR}, COIR_MAX_EFFECTS + 1));
    assert_error(COIR_ERROR_ARGUMENT, "number of effects");
    assert_false(coir_node_set_parameter(node, COIR_MAX_PARAMETERS, 1));
    assert_error(COIR_ERROR_ARGUMENT, "index");
    assert_false(coir_node_set_parameter(node, 0, INFINITY));
    assert_error(COIR_ERROR_ARGUMENT, "finite");
    assert_false(coir_node_flash(node, rgb(WHITE), -1));
    assert_error(COIR_ERROR_ARGUMENT, "100 years");
    assert_int_equal(coir_node_flash_color(node).a, 0);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(a_flash_covers_one_node_and_keeps_its_alpha),
        picture_test(a_flash_covers_the_shapes_and_text_under_a_node),
        picture_test(a_timed_flash_fades_alike_at_any_frame_rate_and_pauses_with_its_node),
        picture_test(nodes_with_their_own_parameters_and_flashes_are_one_batch),
        picture_test(a_flash_passes_to_children_and_parameters_do_not),
        picture_test(colour_passes_to_children_only_when_asked),
        picture_test(shaders_run_in_order_on_a_subtree_and_leave_the_rest),
        picture_test(on_a_scene_they_cover_the_background_and_the_nodes_on_top),
        picture_test(a_blur_is_gaussian_at_any_radius),
        picture_test(bloom_spreads_only_what_is_bright),
        picture_test(an_outline_is_round_goes_behind_a_whole_subtree_and_scales_with_it),
        picture_test(a_mask_cuts_the_result_of_effects_and_a_parent_can_outline_a_masked_child),
        picture_test(masks_and_effects_follow_the_view_and_a_transition),
        picture_test(all_of_it_survives_a_lost_context_and_low_memory),
        picture_test(bad_effects_and_parameters_are_refused),
    };
    return picture_run(tests, COUNT(tests));
}
