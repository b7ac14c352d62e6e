/* Masks and turned clips: what they draw, and what pointers hit. */
#include "patches.h"

#include <math.h>

static const coir_color alphas[] = {{255, 255, 255, 0}, {0, 0, 0, 64}, {255, 0, 255, 160}, {255, 255, 255, 255}};

static bool hits(coir_node node, int x, int y)
{
    return coir_node_contains(node, (coir_vec2){(float)x + 0.5F, (float)y + 0.5F});
}

static coir_node add_disc(coir_node parent, float radius)
{
    coir_node disc = coir_shape_create(parent);
    assert_true(coir_shape_add_circle(disc, (coir_circle){{0, 0}, radius}, &(coir_shape_style){.fill = rgb(WHITE)}));
    return disc;
}

/* Wherever a pixel and its neighbours are all red, the node is hit, and where none has any red, it is not. */
static void assert_pointers_agree(coir_node node)
{
    int inside = 0, outside = 0;
    for (int y = 2; y < SIDE - 2; y++) {
        for (int x = 2; x < SIDE - 2; x++) {
            int least = 255, most = 0;
            for (int i = 0; i < 25; i++) {
                int red = pixel_at(x + i % 5 - 2, y + i / 5 - 2).r;
                least = red < least ? red : least;
                most = red > most ? red : most;
            }
            if ((least > 200 || most < 10) && hits(node, x, y) != (least > 200)) {
                fail_msg("(%d, %d) has a red of %d, and a pointer disagrees", x, y, least);
            }
            inside += least > 200;
            outside += most < 10;
        }
    }
    assert_true(inside > 0 && outside > 0);
}

static void a_mask_clips_its_parent_and_its_siblings_and_is_not_shown(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(BLUE));
    coir_node card = add_patch(game->scene, 32, 40, 60, 40, RED);
    add_patch(card, 16, 0, 28, 40, GREEN);
    coir_node mask = at(add_disc(card, 12), 0, 4);
    assert_true(coir_node_set_mask(card, mask, NULL));
    assert_true(coir_node_mask(card).id == mask.id);
    add_patch(game->scene, 4, 4, 8, 8, WHITE);
    shoot_window_too(game->director);
    assert_pixel(24, 44, RED);
    assert_pixel(40, 44, GREEN);
    assert_pixel(22, 54, BLUE);
    assert_pixel(32, 28, BLUE);
    assert_pixel(4, 4, WHITE);
    assert_false(hits(mask, 32, 44));

    assert_true(coir_node_set_mask(card, mask, &(coir_mask_desc){.inverted = true}));
    shoot_window_too(game->director);
    assert_pixel(24, 44, BLUE);
    assert_pixel(22, 54, RED);
    assert_pixel(50, 44, GREEN);

    assert_true(coir_node_set_mask(card, (coir_node){0}, NULL));
    shoot_window_too(game->director);
    assert_pixel(32, 44, WHITE);
    assert_pixel(22, 54, RED);
    assert_true(hits(mask, 32, 44));
}

static void a_mask_works_by_alpha_or_by_shape(void **state)
{
    fixture *game = *state;
    coir_node card = add_patch(game->scene, 32, 32, 64, 64, RED);
    coir_node mask = add_stripes(game, card, (coir_vec2){64, 64}, alphas, 4);
    const struct {
        coir_mask_desc desc;
        uint32_t reds[4];
    } cases[] = {
        {{.kind = COIR_MASK_ALPHA}, {0, 64, 160, 255}},
        {{.inverted = true}, {255, 191, 95, 0}},
        {{.kind = COIR_MASK_SHAPE}, {0, 255, 255, 255}},
        {{.kind = COIR_MASK_SHAPE, .threshold = 0.5F}, {0, 0, 255, 255}},
        {{COIR_MASK_SHAPE, 0.7F, true}, {255, 255, 255, 0}},
        {{.kind = COIR_MASK_SHAPE, .threshold = 1}, {0, 0, 0, 0}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_true(coir_node_set_mask(card, mask, &cases[i].desc));
        shoot_window_too(game->director);
        for (int stripe = 0; stripe < 4; stripe++) {
            assert_pixel(8 + 16 * stripe, 30, cases[i].reds[stripe] << 16);
            assert_int_equal(hits(card, 8 + 16 * stripe, 30), cases[i].reds[stripe] > 0);
        }
    }
}

static void a_masks_own_opacity_counts_and_its_parents_counts_once(void **state)
{
    fixture *game = *state;
    coir_node card = add_patch(game->scene, 32, 32, 64, 64, RED);
    coir_node mask = add_patch(card, 0, 0, 20, 20, BLUE);
    coir_node_set_mask(card, mask, NULL);
    coir_node_set_opacity(card, 0.5F);
    shoot(game->director);
    assert_pixel(32, 32, 0x800000);
    coir_node_set_opacity(mask, 0.5F);
    shoot(game->director);
    assert_pixel(32, 32, 0x400000);

    coir_node_set_visible(mask, false);
    shoot(game->director);
    assert_pixel(32, 32, 0);
    assert_false(hits(card, 32, 32));
    coir_node_set_mask(card, mask, &(coir_mask_desc){.inverted = true});
    shoot(game->director);
    assert_pixel(32, 32, 0x800000);
    assert_true(hits(card, 32, 32));
}

static void masks_nest_in_the_content_and_in_the_mask(void **state)
{
    fixture *game = *state;
    coir_node outer = at(coir_node_create(game->scene), 32, 32), inner = coir_node_create(outer);
    coir_node content = add_patch(inner, 0, 0, 64, 64, RED);
    coir_node_set_mask(inner, add_patch(inner, 0, 0, 64, 32, WHITE), NULL);

    /* A bar and a dot, with a hole in the bar. */
    coir_node mask = coir_node_create(outer), bar = add_patch(mask, 0, 0, 32, 64, WHITE);
    add_patch(mask, 26, 0, 8, 8, WHITE);
    coir_node_set_mask(bar, add_disc(bar, 7), &(coir_mask_desc){.inverted = true});
    coir_node_set_mask(outer, mask, NULL);
    shoot_window_too(game->director);
    assert_pixel(20, 44, RED);
    assert_pixel(58, 32, RED);
    assert_pixel(32, 32, 0);
    assert_pixel(32, 56, 0);
    assert_pixel(8, 32, 0);
    assert_pointers_agree(content);
}

static coir_node add_any_mask(fixture *game, coir_node parent, int kind)
{
    coir_node mask = {0};
    switch (kind) {
    case 0:
        return add_patch(parent, 0, 0, 30, 20, WHITE);
    case 1:
        return add_disc(parent, 14);
    case 2:
        mask = coir_shape_create(parent);
        coir_shape_add_polygon(mask, (coir_vec2[]){{-18, -14}, {18, -14}, {18, 14}, {0, 0}, {-18, 14}}, 5,
                               &(coir_shape_style){.fill = rgb(WHITE)});
        return mask;
    case 3:
        mask = coir_shape_create(parent);
        coir_shape_add_circle(mask, (coir_circle){{3, 0}, 13}, &(coir_shape_style){.stroke = rgb(WHITE), .width = 10});
        coir_shape_add_line(mask, (coir_vec2[]){{-20, -20}, {20, -12}}, 2, 9, rgb(WHITE));
        return mask;
    default: {
        coir_color pixels[16 * 16];
        for (int i = 0; i < 16 * 16; i++) {
            pixels[i] = alphas[i % 16 < 7 || i / 16 < 7 ? 3 : 0];
        }
        mask = coir_sprite_create(parent, coir_image_create(game->director, 16, 16, pixels));
        coir_sprite_set_rect(mask, (coir_rect){kind == 5 ? 2 : 0, 0, kind == 5 ? 14 : 16, 16});
        coir_sprite_set_flip_x(mask, kind == 5);
        coir_node_set_size(mask, (coir_vec2){32, 32});
        return mask;
    }
    }
}

static void pointers_agree_with_any_turned_and_scaled_mask(void **state)
{
    fixture *game = *state;
    uint64_t dice = 16;
    for (int round = 0; round < 12; round++) {
        coir_node group = at(coir_node_create(game->scene), 32, 32), content = add_patch(group, 0, 0, 200, 200, RED);
        coir_node mask = at(add_any_mask(game, group, round % 6), roll_between(&dice, -4, 4), roll_between(&dice, -4, 4));
        coir_node_set_rotation(group, roll_between(&dice, 0, 360));
        coir_node_set_scale(group, (coir_vec2){roll_between(&dice, 1, 1.3F), roll_between(&dice, -1.3F, -1)});
        coir_node_set_rotation(mask, roll_between(&dice, 0, 360));
        coir_node_set_mask(group, mask, &(coir_mask_desc){(coir_mask_kind)roll(&dice, 2), 0.5F, round >= 6});
        shoot(game->director);
        assert_pointers_agree(content);
        coir_node_destroy(group);
    }
}

static void pointers_see_the_pixels_of_a_file_and_of_an_atlas(void **state)
{
    fixture *game = *state;
    coir_atlas atlas = coir_atlas_load(game->director, EXAMPLE_ASSETS "/props.plist");
    for (int i = -1; i < coir_atlas_image_count(atlas); i++) {
        coir_image image = i < 0 ? coir_image_load(game->director, EXAMPLE_ASSETS "/ship.png")
                                 : coir_atlas_image(atlas, coir_atlas_image_name(atlas, i));
        coir_node card = add_patch(game->scene, 32, 32, 64, 64, RED), mask = coir_sprite_create(card, image);
        coir_node_set_anchor(mask, (coir_vec2){0.5F, 0.5F});
        coir_node_set_size(mask, (coir_vec2){56, 56});
        coir_node_set_mask(card, mask, NULL);
        shoot(game->director);
        assert_pointers_agree(card);
        coir_node_destroy(card);
    }
}

static void text_can_be_a_mask(void **state)
{
    fixture *game = *state;
    static coir_color plain[SIDE * SIDE];
    coir_node card = add_patch(game->scene, 32, 32, 64, 64, 0);
    coir_node label = coir_label_create(card, "Ag", &(coir_text_style){.size = 40});
    memcpy(plain, shoot(game->director), sizeof plain);
    coir_node_set_color(card, rgb(GREEN));
    coir_node_set_mask(card, label, NULL);
    const coir_color *masked = shoot(game->director);
    int lit = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_in_range(abs(masked[i].g - plain[i].g) + masked[i].r, 0, 3);
        lit += masked[i].g > 200;
    }
    assert_true(lit > 100);
}

static void a_pointer_outside_the_mask_goes_to_what_is_behind(void **state)
{
    fixture *game = *state;
    coir_node back = add_patch(game->scene, 32, 32, 64, 64, BLUE), front = add_patch(game->scene, 32, 32, 64, 64, RED);
    coir_node_set_mask(front, add_disc(front, 20), NULL);
    coir_node_on(back, COIR_EVENT_POINTER_DOWN, note_and_handle, WORD("back"));
    coir_node_on(front, COIR_EVENT_POINTER_DOWN, note_and_handle, WORD("front"));
    for (int i = 0; i < 2; i++) {
        send_pointer(game->director, COIR_EVENT_POINTER_DOWN, i ? 49 : 44, i ? 49 : 44);
        send_pointer(game->director, COIR_EVENT_POINTER_UP, 0, 0);
        run_frames(game->director, 1);
    }
    assert_trail("front back");
}

static void a_mask_that_is_destroyed_or_moved_away_masks_no_more(void **state)
{
    fixture *game = *state;
    coir_node card = add_patch(game->scene, 32, 32, 40, 40, RED), mask = add_patch(card, 0, 0, 8, 8, GREEN);
    coir_node_set_mask(card, mask, NULL);
    run_frames(game->director, 3);
    coir_node_set_parent(mask, game->scene);
    shoot_window_too(game->director);
    assert_pixel(20, 20, RED);
    assert_pixel(1, 1, GREEN);
    assert_true(coir_node_mask(card).id == 0);

    coir_node_set_mask(card, add_patch(card, 0, 0, 8, 8, GREEN), NULL);
    run_frames(game->director, 3);
    coir_node_destroy(coir_node_mask(card));
    shoot_window_too(game->director);
    assert_pixel(20, 20, RED);
    assert_true(hits(card, 20, 20));
}

static void masks_work_on_a_scene_on_a_canvas_and_in_a_canvas(void **state)
{
    fixture *game = *state;
    coir_node canvas =
        at(coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {48, 48}, .background = rgb(BLUE)}), 32, 32);
    coir_node card = add_patch(canvas, 0, 0, 48, 48, RED);
    coir_node_set_mask(card, add_patch(card, -12, 0, 24, 48, WHITE), NULL);
    coir_node_set_mask(canvas, add_patch(canvas, 0, 12, 48, 24, WHITE), NULL);
    coir_node_set_mask(game->scene, add_patch(game->scene, 32, 32, 32, 64, WHITE), NULL);
    shoot_window_too(game->director);
    assert_pixel(24, 44, RED);
    assert_pixel(40, 44, BLUE);
    assert_pixel(24, 20, 0);
    assert_pixel(12, 44, 0);
    assert_pointers_agree(card);
}

static void blend_modes_inside_a_mask_reach_what_is_behind_it(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(0x808080));
    coir_node group = coir_node_create(game->scene);
    coir_node_set_blend(add_patch(group, 12, 32, 16, 64, 0x400000), COIR_BLEND_ADD);
    coir_node_set_blend(add_patch(group, 32, 32, 16, 64, 0x808080), COIR_BLEND_MULTIPLY);
    coir_node_set_blend(add_patch(group, 52, 32, 16, 64, 0x808080), COIR_BLEND_SCREEN);
    coir_node_set_mask(group, add_patch(group, 32, 48, 64, 32, WHITE), NULL);
    shoot_window_too(game->director);
    assert_pixel(12, 48, 0xC08080);
    assert_pixel(32, 48, 0x404040);
    assert_pixel(52, 48, 0xC0C0C0);
    assert_pixel(32, 16, 0x808080);
}

static void a_turned_clip_is_its_own_rectangle(void **state)
{
    fixture *game = *state;
    coir_node window = at(coir_node_create(game->scene), 32, 32), content = add_patch(window, 0, 0, 200, 200, RED);
    coir_node_set_size(window, (coir_vec2){48, 16});
    coir_node_set_anchor(window, (coir_vec2){0.5F, 0.5F});
    coir_node_set_clipping(window, true);
    for (int round = 0; round < 3; round++) {
        coir_node_set_rotation(window, (float[]){30, 90, 0}[round]);
        coir_node_set_skew(window, (coir_vec2){round == 2 ? 40 : 0, 0});
        shoot_window_too(game->director);
        for (int i = 0; i < SIDE * SIDE; i++) {
            int x = i % SIDE, y = i / SIDE;
            coir_vec2 own = coir_node_from_world(window, (coir_vec2){(float)x + 0.5F, (float)y + 0.5F});
            float beyond = fmaxf(fabsf(own.x) - 24, fabsf(own.y) - 8);
            if (fabsf(beyond) > 1.5F) {
                assert_pixel(x, y, beyond < 0 ? RED : 0);
                assert_int_equal(hits(content, x, y), beyond < 0);
            }
        }
    }

    /* A right angle needs only a scissor. */
    coir_node_set_skew(window, (coir_vec2){0, 0});
    coir_node_set_rotation(window, 90);
    shoot(game->director);
    assert_int_equal(coir_director_stats(game->director).batches, 1);
}

static void sibling_masks_share_their_targets_which_are_freed_when_idle(void **state)
{
    fixture *game = *state;
    coir_node cards = coir_node_create(game->scene), mover = add_patch(game->scene, 0, 0, 2, 2, RED), mask = {0};
    run_frames(game->director, 1);
    int64_t before = coir_director_stats(game->director).texture_bytes;
    for (int i = 0; i < 8; i++) {
        coir_node card = add_patch(cards, (float)(8 * i), 32, 8, 8, RED);
        mask = add_patch(card, 0, 0, 4, 4, WHITE);
        coir_node_set_mask(card, mask, NULL);
    }
    long allocations = 0;
    for (int frame = 0; frame < 10; frame++) {
        allocations = frame == 5 ? allocations_made() : allocations;
        at(mask, (float)(frame % 2), 0);
        run_frames(game->director, 1);
    }
    assert_int_equal(allocations_made(), allocations);
    assert_int_equal(coir_director_stats(game->director).texture_bytes - before, has_window() ? 2 * 4 * SIDE * SIDE : 0);

    coir_node_destroy(cards);
    for (int frame = 0; frame < 125; frame++) {
        at(mover, (float)(frame % 2), 0);
        run_frames(game->director, 1);
    }
    assert_int_equal(coir_director_stats(game->director).texture_bytes, before);
}

static void masks_nest_sixteen_deep(void **state)
{
    fixture *game = *state;
    coir_node parent = at(coir_node_create(game->scene), 32, 32);
    for (int depth = 1; depth <= 18; depth++) {
        parent = add_patch(parent, 0, 0, 64, 64, depth == 16 ? GREEN : RED);
        coir_node_set_mask(parent, add_patch(parent, 0, 0, 20, 20, WHITE), NULL);
    }
    shoot(game->director);
    assert_pixel(32, 32, GREEN);
    assert_pixel(10, 10, 0);
}

static void a_frame_with_no_memory_is_made_good_by_the_next(void **state)
{
    coir_director_destroy(((fixture *)*state)->director);
    for (long granted = 0;; granted++) {
        fixture *game = picture_fixture((coir_director_desc){.width = SIDE, .height = SIDE});
        coir_node card = add_patch(game->scene, 32, 32, 64, 64, RED), mask = add_patch(card, 0, 0, 20, 20, WHITE);
        allocation_fail_after(granted);
        bool set = coir_node_set_mask(card, mask, NULL) && coir_node_flash(card, rgb(GREEN), 1000) &&
                   coir_node_set_effects(card, &(coir_effect){COIR_EFFECT_BLUR, .radius = 1}, 1) &&
                   coir_node_set_on_top(card, true);
        run_frames(game->director, 1);
        bool failed = allocation_failed();
        allocation_fail_after(-1);
        shoot_window_too(game->director);
        if (set) {
            assert_pixel(32, 32, GREEN);
            assert_pixel(10, 10, 0);
        }
        if (!failed) {
            assert_true(set && granted > 3);
            return;
        }
        coir_director_destroy(game->director);
    }
}

static void a_bad_mask_is_refused(void **state)
{
    fixture *game = *state;
    coir_node card = add_patch(game->scene, 0, 0, 8, 8, RED), child = coir_node_create(card);
    assert_false(coir_node_set_mask(card, coir_node_create(game->scene), NULL));
    assert_error(COIR_ERROR_ARGUMENT, "not a child");
    assert_false(coir_node_set_mask(card, card, NULL));
    assert_error(COIR_ERROR_ARGUMENT, "not a child");
    assert_false(coir_node_set_mask(card, child, &(coir_mask_desc){.threshold = NAN}));
    assert_error(COIR_ERROR_ARGUMENT, "threshold");
    assert_false(coir_node_set_mask(card, child, &(coir_mask_desc){.kind = (coir_mask_kind)2}));
    assert_error(COIR_ERROR_ARGUMENT, "kind of mask");
    coir_node_destroy(child);
    assert_false(coir_node_set_mask(card, child, NULL));
    assert_true(coir_node_mask(card).id == 0);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(a_mask_clips_its_parent_and_its_siblings_and_is_not_shown),
        picture_test(a_mask_works_by_alpha_or_by_shape),
        picture_test(a_masks_own_opacity_counts_and_its_parents_counts_once),
        picture_test(masks_nest_in_the_content_and_in_the_mask),
        picture_test(pointers_agree_with_any_turned_and_scaled_mask),
        picture_test(pointers_see_the_pixels_of_a_file_and_of_an_atlas),
        picture_test(text_can_be_a_mask),
        picture_test(a_pointer_outside_the_mask_goes_to_what_is_behind),
        picture_test(a_mask_that_is_destroyed_or_moved_away_masks_no_more),
        picture_test(masks_work_on_a_scene_on_a_canvas_and_in_a_canvas),
        picture_test(blend_modes_inside_a_mask_reach_what_is_behind_it),
        picture_test(a_turned_clip_is_its_own_rectangle),
        picture_test(sibling_masks_share_their_targets_which_are_freed_when_idle),
        picture_test(masks_nest_sixteen_deep),
        picture_test(a_frame_with_no_memory_is_made_good_by_the_next),
        picture_test(a_bad_mask_is_refused),
    };
    return picture_run(tests, COUNT(tests));
}
