/* Nodes that are drawn above the rest of their scene. */
#include "patches.h"

static void tap(coir_director *director, float x, float y)
{
    send_pointer(director, COIR_EVENT_POINTER_DOWN, x, y);
    send_pointer(director, COIR_EVENT_POINTER_UP, x, y);
    run_frames(director, 1);
}

static coir_node listening(coir_node node, const char *word)
{
    coir_node_on(node, COIR_EVENT_POINTER_DOWN, note_and_handle, WORD(word));
    return node;
}

static void a_node_on_top_escapes_clips_masks_and_canvases_and_so_do_pointers(void **state)
{
    fixture *game = *state;
    for (int kind = 0; kind < 3; kind++) {
        coir_node hand = kind == 2 ? at(coir_canvas_create(game->scene, &(coir_canvas_desc){.size = {24, 24}}), 16, 16)
                                   : add_patch(game->scene, 16, 16, 24, 24, 0);
        coir_node_set_clipping(hand, kind == 0);
        coir_node_set_mask(hand, kind == 1 ? add_patch(hand, 0, 0, 24, 24, WHITE) : (coir_node){0}, NULL);
        coir_node card = add_patch(coir_node_create(hand), 16, 16, 24, 24, RED);
        listening(add_patch(card, 8, 8, 8, 8, GREEN), "pip");
        coir_node_set_z(listening(add_patch(game->scene, 44, 44, 16, 16, BLUE), "table"), 1000);
        run_frames(game->director, 2);

        for (int on_top = 1; on_top >= 0; on_top--) {
            assert_true(coir_node_set_on_top(card, on_top));
            assert_int_equal(coir_node_on_top(card), on_top);
            shoot_window_too(game->director);
            assert_pixel(24, 24, RED);
            assert_pixel(32, 32, on_top ? RED : 0);
            assert_pixel(40, 40, on_top ? GREEN : BLUE);
            assert_int_equal(coir_node_contains(card, (coir_vec2){32, 32}), on_top);
            tap(game->director, 40, 40);
            assert_trail(on_top ? "pip" : "table");
        }
        coir_node_destroy_children(game->scene);
    }
}

static void the_last_to_be_set_is_in_front(void **state)
{
    fixture *game = *state;
    coir_node red = listening(add_patch(game->scene, 32, 32, 20, 20, RED), "red");
    coir_node green = listening(add_patch(game->scene, 32, 32, 20, 20, GREEN), "green");
    listening(add_patch(game->scene, 32, 32, 20, 20, BLUE), "blue");
    const coir_node turns[] = {green, red, green};
    for (size_t i = 0; i < COUNT(turns); i++) {
        coir_node_set_on_top(turns[i], true);
        tap(game->director, 32, 32);
        shoot_window_too(game->director);
        assert_pixel(32, 32, i == 1 ? RED : GREEN);
    }
    coir_node_destroy(green);
    tap(game->director, 32, 32);
    shoot_window_too(game->director);
    assert_pixel(32, 32, RED);
    assert_trail("green red green red");
}

static void it_keeps_the_camera_the_opacity_and_the_visibility_of_its_ancestors(void **state)
{
    fixture *game = *state;
    coir_node world = coir_layer_create(game->scene, COIR_CLOCK_PARENT), hand = at(coir_node_create(world), 1000, 0);
    coir_camera_set_position(world, (coir_vec2){1000, 0});
    coir_camera_set_zoom(world, 2);
    coir_node card = add_patch(hand, 8, 0, 4, 4, RED);
    coir_node_set_opacity(hand, 0.5F);
    coir_node_set_on_top(card, true);
    shoot_window_too(game->director);
    assert_pixel(45, 32, 0x800000);
    assert_pixel(43, 32, 0);

    coir_node_set_visible(hand, false);
    shoot_window_too(game->director);
    assert_pixel(45, 32, 0);
    assert_false(coir_node_contains(card, (coir_vec2){45, 32}));

    coir_node_set_visible(hand, true);
    coir_node_detach(hand);
    shoot_window_too(game->director);
    assert_pixel(45, 32, 0);
}

static void its_particles_come_with_it(void **state)
{
    fixture *game = *state;
    coir_node card = add_patch(coir_node_create(game->scene), 32, 32, 2, 2, RED);
    coir_emitter_create(card, &(coir_emitter_desc){.rate = 60, .size = {20, 0}});
    add_patch(game->scene, 32, 32, 64, 64, BLUE);
    coir_node_set_on_top(card, true);
    run_frames(game->director, 10);
    shoot(game->director);
    assert_true(pixel_at(35, 32).g > 50);
}

static void a_scene_is_refused(void **state)
{
    fixture *game = *state;
    assert_false(coir_node_set_on_top(game->scene, true));
    assert_error(COIR_ERROR_ARGUMENT, "a scene");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(a_node_on_top_escapes_clips_masks_and_canvases_and_so_do_pointers),
        picture_test(the_last_to_be_set_is_in_front),
        picture_test(it_keeps_the_camera_the_opacity_and_the_visibility_of_its_ancestors),
        picture_test(its_particles_come_with_it),
        picture_test(a_scene_is_refused),
    };
    return picture_run(tests, COUNT(tests));
}
