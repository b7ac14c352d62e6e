/* One game, played again and again with a different request for memory refused each time. */
#include "support/picture.h"

#include <coir/error.h>

#include <stdio.h>

static int refusals_reported, cleanups_owed;

static void count_refusals(void *user, coir_log_level level, coir_error code, const char *message)
{
    (void)user, (void)level, (void)message;
    refusals_reported += code == COIR_ERROR_MEMORY;
}

static void pay(void *user)
{
    (void)user;
    cleanups_owed--;
}

static void hook(void *user, coir_node node)
{
    (void)user;
    coir_node_set_z(node, -1);
}

static coir_node build_scene(coir_director *director)
{
    coir_node scene = coir_scene_create(director);
    coir_node world = coir_layer_create(scene, COIR_CLOCK_OWN);
    coir_node canvas = coir_canvas_create(world, &(coir_canvas_desc){.size = {16, 16}});
    coir_node ship = coir_sprite_create(canvas, coir_image_load(director, "tiles.png"));
    coir_camera_set(world, &(coir_camera_desc){.follow = ship});
    coir_node_set_shader(ship, coir_shader_create(director, "vec4 shade(vec2 uv, vec4 color) { return color; }"));
    coir_node_set_name(ship, "ship");
    coir_node_set_hooks(ship, hook, hook);
    coir_action_move_by(coir_action_create(ship), 1, (coir_vec2){5, 5}, COIR_EASE_LINEAR);

    coir_node shape = coir_shape_create(coir_gradient_create(scene, (coir_vec2){8, 8}, rgb(1), rgb(2), 0));
    coir_shape_add_circle(shape, (coir_circle){{0, 0}, 3}, &(coir_shape_style){rgb(1), rgb(2), 1});
    for (int i = 0; i < 10; i++) {
        coir_node dot = coir_sprite_create(shape, coir_image_create(director, 1, 1, &(coir_color){0}));
        coir_node_set_parent(dot, scene);
        cleanups_owed += coir_node_set_user(dot, NULL, pay);
        coir_listener_desc desc = {
            i % 2 ? COIR_EVENT_CUSTOM : COIR_EVENT_KEY_DOWN, note_and_pass, WORD(""), 0, pay, "event"};
        cleanups_owed += coir_node_listen(dot, &desc).id != 0;
    }
    return scene;
}

static void play(coir_director *director)
{
    coir_director_add_search_path(director, EXAMPLE_ASSETS, 1);
    coir_director_push(director, build_scene(director), NULL);
    coir_director_push(director, coir_scene_create(director),
                       &(coir_transition_desc){COIR_TRANSITION_CROSS_FADE, .seconds = 0.03});
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_KEY_DOWN});
    coir_director_send(director, &(coir_event){COIR_EVENT_TEXT, .text = {.utf8 = "text"}});
    coir_director_emit(director, "event", NULL);
    run_frames(director, 1);
    send_bare(director, COIR_EVENT_LOW_MEMORY);
    coir_director_screenshot(director, "memory.png");
    run_frames(director, 4);
}

static void assert_still_works(coir_director *director)
{
    coir_node scene = coir_scene_create(director);
    coir_node_on(add_box(scene, 8, 8, 4, 4), COIR_EVENT_POINTER_DOWN, note_and_handle, WORD("hit"));
    assert_true(coir_director_replace(director, scene, NULL));
    run_frames(director, 1);
    take_trail();
    send_pointer(director, COIR_EVENT_POINTER_DOWN, 8, 8);
    run_frames(director, 1);
    assert_trail("hit");
    shoot(director);
    assert_pixel(8, 8, 0xFFFFFF);
}

static void each_refusal_is_reported_leaks_nothing_and_leaves_the_rest_working(void **state)
{
    (void)state;
    coir_log_set_hook(count_refusals, NULL);
    static const drawer ways[] = {DRAWER_SDL_SOFTWARE, DRAWER_GL};
    for (size_t i = 0; i < COUNT(ways); i++) {
        long granted = 0;
        for (bool refused = true; refused; granted++) {
            refusals_reported = 0;
            allocation_fail_after(granted);
            coir_director *director = picture_director(ways[i], (coir_director_desc){.width = 16, .height = 16});
            if (director) {
                play(director);
            }
            refused = allocation_failed();
            allocation_fail_after(-1);
            assert_int_equal(refusals_reported > 0, refused);

            if (director) {
                assert_still_works(director);
                allocation_fail_after(0);
                coir_director_destroy(director);
                assert_false(allocation_failed());
            }
            assert_int_equal(cleanups_owed, 0);
            assert_int_equal(allocations_live(), 0);
        }
        assert_true(granted > 100);
    }
    remove("memory.png");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_refusal_is_reported_leaks_nothing_and_leaves_the_rest_working)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
