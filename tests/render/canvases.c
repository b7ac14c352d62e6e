/* What is drawn through a render target: canvases, and transitions. */
#include "support/picture.h"

static coir_node add_canvas(coir_node parent, float x, float y, coir_canvas_desc desc)
{
    coir_node canvas = coir_canvas_create(parent, &desc);
    assert_true(coir_node_set_position(canvas, (coir_vec2){x, y}));
    return canvas;
}

static coir_node add_patch(coir_node parent, coir_color color, coir_rect rect)
{
    coir_node box = add_box(parent, rect.x + rect.width / 2, rect.y + rect.height / 2, rect.width, rect.height);
    coir_node_set_color(box, color);
    return box;
}

static void canvas_shows_its_children_in_place_and_fades_them_as_one(void **state)
{
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(0x0000FF));
    coir_node canvas = add_canvas(game->scene, 32, 32, (coir_canvas_desc){.size = {32, 32}});
    add_patch(canvas, rgb(0xFF0000), (coir_rect){-40, 0, 40, 40});
    add_patch(canvas, rgb(0x00FF00), (coir_rect){-8, 0, 8, 8});
    add_patch(canvas, (coir_color){255, 255, 255, 128}, (coir_rect){0, -16, 16, 16});
    coir_node_set_opacity(canvas, 0.5F);
    shoot(game->director);
    assert_pixel(16, 47, 0x80007F);
    assert_pixel(15, 47, 0x0000FF);
    assert_pixel(28, 36, 0x00807F);
    assert_pixel(40, 24, 0x4040FF);
    assert_pixel(24, 24, 0x0000FF);
}

static void other_sprites_and_canvases_can_show_a_canvas(void **state)
{
    fixture *game = *state;
    coir_node outer = add_canvas(game->scene, 16, 16, (coir_canvas_desc){.size = {32, 32}});
    coir_node inner = add_canvas(outer, 8, 8, (coir_canvas_desc){.size = {16, 16}, .background = rgb(0x00FF00)});
    coir_sprite_create(outer, coir_sprite_image(outer));
    coir_node copy = coir_sprite_create(game->scene, coir_sprite_image(outer));
    coir_node_set_position(copy, (coir_vec2){48, 48});
    coir_node_set_opacity(outer, 0);
    shoot(game->director);
    assert_pixel(56, 56, 0x00FF00);
    assert_pixel(40, 40, 0);
    assert_pixel(24, 24, 0);

    assert_false(coir_image_unload(coir_sprite_image(inner)));
    assert_error(COIR_ERROR_STATE, "canvas");
    coir_node_destroy(outer);
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(56, 56, 0);
}

static void kept_canvas_gathers_each_frame_once_however_often_it_is_captured(void **state)
{
    fixture *game = *state;
    coir_node canvas =
        add_canvas(game->scene, 32, 32, (coir_canvas_desc){.size = {64, 64}, .background = rgb(0), .keep = true});
    coir_node brush = add_patch(canvas, rgb(0x200000), (coir_rect){-8, -8, 8, 8});
    coir_node_set_blend(brush, COIR_BLEND_ADD);
    run_frames(game->director, 3);
    coir_node_set_position(brush, (coir_vec2){12, 12});
    run_frames(game->director, 1);
    for (int i = 0; i < 2; i++) {
        shoot(game->director);
        assert_pixel(28, 28, 0x600000);
        assert_pixel(44, 44, 0x200000);
    }

    assert_true(coir_canvas_clear(canvas));
    run_frames(game->director, 2);
    shoot(game->director);
    assert_pixel(28, 28, 0);
    assert_pixel(44, 44, 0x400000);
}

static void canvas_has_the_pixels_of_its_scale(void **state)
{
    fixture *game = *state;
    coir_node canvas = add_canvas(game->scene, 32, 32, (coir_canvas_desc){.size = {64, 64}, .scale = 0.125F});
    coir_image_set_filter(coir_sprite_image(canvas), COIR_FILTER_NEAREST);
    add_patch(canvas, rgb(0xFFFFFF), (coir_rect){0, 0, 6, 6});
    shoot(game->director);
    assert_pixel(39, 39, 0xFFFFFF);
    assert_pixel(40, 40, 0);

    assert_int_equal(coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {9000, 10}, .scale = 2}).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "width");
}

/* From a red scene to a blue one that has a white bottom left quarter, `share` of the way. */
static void shoot_transition(fixture *game, coir_transition_kind kind, double share)
{
    coir_node old = coir_scene_create(game->director), next = coir_scene_create(game->director);
    add_patch(old, rgb(0xFF0000), (coir_rect){-64, -64, 192, 192});
    add_patch(next, rgb(0x0000FF), (coir_rect){-64, -64, 192, 192});
    add_patch(next, rgb(0xFFFFFF), (coir_rect){0, 0, 32, 32});

    assert_true(coir_director_advance(game->director, 1));
    coir_director_replace(game->director, old, NULL);
    coir_director_replace(game->director, next, &(coir_transition_desc){kind, 1, .color = {0, 255, 0, 0}});
    assert_true(coir_director_advance(game->director, 0));
    assert_true(coir_director_advance(game->director, share));
    shoot(game->director);
}

static void fade_goes_through_its_colour(void **state)
{
    shoot_transition(*state, COIR_TRANSITION_FADE, 0.25);
    assert_pixel(50, 50, 0x7F8000);
    shoot_transition(*state, COIR_TRANSITION_FADE, 0.5);
    assert_pixel(10, 10, 0x00FF00);
    shoot_transition(*state, COIR_TRANSITION_FADE, 0.75);
    assert_pixel(50, 50, 0x00807F);
    shoot_transition(*state, COIR_TRANSITION_FADE, 1);
    assert_pixel(50, 50, 0x0000FF);
}

static void cross_fade_blends_whole_scenes(void **state)
{
    shoot_transition(*state, COIR_TRANSITION_CROSS_FADE, 0.25);
    assert_pixel(50, 50, 0xBF0040);
    assert_pixel(10, 10, 0xFF4040);
}

static void slides_move_both_scenes_and_keep_each_to_its_own_part(void **state)
{
    static const struct {
        coir_transition_kind kind;
        uint32_t bottom_left, bottom_right, top_left, top_right;
    } halfway[] = {
        {COIR_TRANSITION_SLIDE_LEFT, 0xFF0000, 0xFFFFFF, 0xFF0000, 0x0000FF},
        {COIR_TRANSITION_SLIDE_RIGHT, 0x0000FF, 0xFF0000, 0x0000FF, 0xFF0000},
        {COIR_TRANSITION_SLIDE_UP, 0x0000FF, 0x0000FF, 0xFF0000, 0xFF0000},
        {COIR_TRANSITION_SLIDE_DOWN, 0xFF0000, 0xFF0000, 0xFFFFFF, 0x0000FF},
    };
    for (size_t i = 0; i < COUNT(halfway); i++) {
        shoot_transition(*state, halfway[i].kind, 0.5);
        assert_pixel(31, 31, halfway[i].bottom_left);
        assert_pixel(32, 31, halfway[i].bottom_right);
        assert_pixel(31, 32, halfway[i].top_left);
        assert_pixel(32, 32, halfway[i].top_right);
    }
}

static void zoom_shrinks_one_scene_and_grows_the_other(void **state)
{
    shoot_transition(*state, COIR_TRANSITION_ZOOM, 0.25);
    assert_pixel(16, 16, 0xFF0000);
    assert_pixel(15, 16, 0);
    shoot_transition(*state, COIR_TRANSITION_ZOOM, 0.75);
    assert_pixel(16, 16, 0xFFFFFF);
    assert_pixel(47, 47, 0x0000FF);
    assert_pixel(48, 47, 0);
}

static void capture_now(void *director, float dt)
{
    (void)dt;
    shoot(director);
}

static void capture_in_mid_frame_adds_nothing_to_a_kept_canvas(void **state)
{
    fixture *game = *state;
    coir_node canvas =
        add_canvas(game->scene, 32, 32, (coir_canvas_desc){.size = {64, 64}, .background = rgb(0), .keep = true});
    coir_node_set_blend(add_patch(canvas, rgb(0x200000), (coir_rect){0, 0, 8, 8}), COIR_BLEND_ADD);
    coir_each_frame(coir_node_scope(canvas), capture_now, game->director);
    run_frames(game->director, 3);
    shoot(game->director);
    assert_pixel(36, 36, 0x600000);
}

static void hidden_canvas_is_empty_whether_or_not_it_was_drawn(void **state)
{
    fixture *game = *state;
    coir_node canvas = add_canvas(game->scene, 0, 0, (coir_canvas_desc){.size = {16, 16}, .background = rgb(0xFF0000)});
    coir_node_set_position(coir_sprite_create(game->scene, coir_sprite_image(canvas)), (coir_vec2){32, 32});
    for (int i = 0; i < 3; i++) {
        coir_node_set_visible(canvas, i != 1);
        run_frames(game->director, 2);
        shoot(game->director);
        assert_pixel(32, 32, i != 1 ? 0xFF0000 : 0);
    }
}

static void a_chain_of_canvases_shows_this_frame_in_any_order(void **state)
{
    fixture *game = *state;
    coir_node canvases[4];
    for (int i = 0; i < 4; i++) {
        canvases[i] = add_canvas(game->scene, 8 + 16 * (float)i, 8, (coir_canvas_desc){.size = {16, 16}});
    }
    static const int chains[][4] = {{3, 2, 1, 0}, {0, 1, 2, 3}, {2, 0, 3, 1}, {1, 3, 0, 2}};
    for (size_t c = 0; c < COUNT(chains); c++) {
        coir_node nodes[4] = {add_box(canvases[chains[c][0]], 0, 0, 16, 16)};
        for (int i = 1; i < 4; i++) {
            nodes[i] = coir_sprite_create(canvases[chains[c][i]], coir_sprite_image(canvases[chains[c][i - 1]]));
        }
        for (uint32_t color = 0xFF; color <= 0xFF0000; color <<= 8) {
            run_frames(game->director, 2);
            coir_node_set_color(nodes[0], rgb(color));
            shoot(game->director);
            for (int i = 0; i < 4; i++) {
                assert_pixel(8 + 16 * i, 8, color);
            }
        }
        for (int i = 0; i < 4; i++) {
            coir_node_destroy(nodes[i]);
        }
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(canvas_shows_its_children_in_place_and_fades_them_as_one),
        picture_test(other_sprites_and_canvases_can_show_a_canvas),
        picture_test(kept_canvas_gathers_each_frame_once_however_often_it_is_captured),
        picture_test(canvas_has_the_pixels_of_its_scale),
        picture_test(fade_goes_through_its_colour),
        picture_test(cross_fade_blends_whole_scenes),
        picture_test(slides_move_both_scenes_and_keep_each_to_its_own_part),
        picture_test(zoom_shrinks_one_scene_and_grows_the_other),
        picture_test(capture_in_mid_frame_adds_nothing_to_a_kept_canvas),
        picture_test(hidden_canvas_is_empty_whether_or_not_it_was_drawn),
        picture_test(a_chain_of_canvases_shows_this_frame_in_any_order),
    };
    return picture_run(tests, COUNT(tests));
}
