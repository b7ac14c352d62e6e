/* The counts of coir_stats and the overlay, on every back end. */
#include "support/picture.h"

#include "base/memory.h"
#include "director/director.h"

#define SHOT SCRATCH "/stats.png"

static bool on_gl(void)
{
    return picture_drawer() == DRAWER_GL || picture_drawer() == DRAWER_GLES;
}

static void idle(void *user, float dt)
{
    (void)user, (void)dt;
}

static void tasks_are_the_living_updates_and_timers_on_every_clock(void **state)
{
    fixture *game = *state;
    coir_scope scope = coir_node_scope(game->scene);
    coir_scheduler *child = coir_scheduler_create_child(scope);
    coir_each_frame(coir_scope_create(child), idle, NULL);
    coir_each_frame(coir_scope_create(coir_director_ui_scheduler(game->director)), idle, NULL);
    coir_after(scope, 0.01, idle, NULL);
    coir_task timer = coir_every(scope, 1, idle, NULL);
    coir_action_wait(coir_action_create(game->scene), 1);
    assert_int_equal(coir_director_stats(game->director).tasks, 4);

    coir_task_cancel(timer);
    assert_int_equal(coir_director_stats(game->director).tasks, 3);
    run_frames(game->director, 1);
    assert_int_equal(coir_director_stats(game->director).tasks, 2);
    coir_scheduler_destroy(child);
    assert_int_equal(coir_director_stats(game->director).tasks, 1);
}

static void texture_and_its_upload_are_counted(void **state)
{
    fixture *game = *state;
    run_frames(game->director, 1);
    int64_t before = coir_director_stats(game->director).texture_bytes;
    coir_image image = coir_image_create(game->director, 8, 4, (coir_color[32]){0});
    run_frames(game->director, 1);
    int mipmaps = picture_drawer() <= DRAWER_GLES ? 32 + 8 : 0;
    assert_int_equal(coir_director_stats(game->director).texture_bytes, before + 128 + mipmaps);
    assert_int_equal(coir_director_stats(game->director).uploaded_bytes, 128);

    coir_image_unload(image);
    run_frames(game->director, 1);
    assert_int_equal(coir_director_stats(game->director).texture_bytes, before);
    assert_int_equal(coir_director_stats(game->director).uploaded_bytes, 0);
}

static void still_scene_is_drawn_with_no_upload_even_under_the_overlay(void **state)
{
    fixture *game = *state;
    if (!on_gl()) {
        return;
    }
    coir_director_set_stats_visible(game->director, true);
    add_box(game->scene, 10, 10, 4, 4);
    coir_node_set_blend(add_box(game->scene, 20, 20, 4, 4), COIR_BLEND_MULTIPLY);
    for (int frame = 0; frame < 3; frame++) {
        run_frames(game->director, 1);
        assert_int_equal(coir_director_stats(game->director).draw_calls, 2);
        assert_int_equal(coir_director_stats(game->director).uploaded_bytes, frame == 0 ? 2 * sizeof(coir_quad) : 0);
    }
}

static void game_sees_nothing_of_the_overlay(void **state)
{
    fixture *game = *state;
    add_box(game->scene, 32, 32, 64, 64);
    run_frames(game->director, 2);
    coir_stats before = coir_director_stats(game->director);
    coir_random random = *coir_director_random(game->director);

    assert_true(coir_director_set_stats_visible(game->director, true) && coir_director_stats_visible(game->director));
    run_frames(game->director, 3);
    coir_stats after = coir_director_stats(game->director);
    assert_memory_equal(&before, &after, sizeof before);
    assert_memory_equal(&random, coir_director_random(game->director), sizeof random);

    const coir_color *pixels = shoot(game->director);
    for (int i = 0; i < 64 * 64; i++) {
        assert_int_equal(pixels[i].r, 255);
    }
}

/* The box that the overlay darkens, in a screenshot of a white background, and how many pixels of text are in it. */
static coir_box measure_overlay(coir_director *director, int *bright)
{
    coir_file file = {0};
    coir_bitmap shot = {0};
    assert_true(coir_director_screenshot(director, SHOT));
    assert_true(coir_disk_read(NULL, SHOT, &file));
    assert_true(coir_bitmap_decode(&shot, SHOT, file.bytes, file.size));
    file.cleanup(file.user);

    coir_box box = {shot.width, shot.height, 0, 0};
    *bright = 0;
    for (int i = 0; i < shot.width * shot.height; i++) {
        int x = i % shot.width, y = i / shot.width;
        if (shot.pixels[i].r < 255) {
            box = (coir_box){x < box.left ? x : box.left, y < box.top ? y : box.top, x >= box.right ? x + 1 : box.right,
                             y + 1};
            *bright += shot.pixels[i].g > 170;
        }
    }
    coir_free(shot.pixels);
    return box;
}

static void overlay_fits_inside_the_safe_area_of_any_framebuffer(void **state)
{
    static const coir_resize_event frames[] = {{.width = 200, .height = 120},
                                               {.width = 400, .height = 300},
                                               {.width = 720, .height = 1280, .left = 30, .top = 90}};
    fixture *game = *state;
    coir_director_set_background(game->director, rgb(0xFFFFFF));
    coir_director_set_design(game->director, 64, 64, COIR_FIT_STRETCH);
    int bright = 0, height = 0;
    assert_true(coir_box_empty(measure_overlay(game->director, &bright)));

    coir_director_set_stats_visible(game->director, true);
    for (size_t i = 0; i < COUNT(frames); i++) {
        coir_director_send(game->director, &(coir_event){.type = COIR_EVENT_RESIZE, .resize = frames[i]});
        run_frames(game->director, 2);
        coir_box box = measure_overlay(game->director, &bright);
        assert_true(box.left >= frames[i].left && box.top >= frames[i].top);
        assert_true(box.right < frames[i].width && box.bottom < frames[i].height);
        assert_true(box.bottom - box.top > height && bright > 60);
        height = box.bottom - box.top;
    }
}

static void overlay_survives_failed_allocations_and_then_makes_none(void **state)
{
    fixture *game = *state;
    coir_director_set_stats_visible(game->director, true);
    for (long granted = 0; on_gl() && (granted == 0 || allocation_failed()); granted += 1 + granted / 4) {
        send_bare(game->director, COIR_EVENT_LOW_MEMORY);
        allocation_fail_after(granted);
        run_frames(game->director, 1);
    }
    allocation_fail_after(-1);
    run_frames(game->director, 2);
    long before = allocations_made();
    run_frames(game->director, COIR_PROFILE_FRAMES + 5);
    assert_int_equal(allocations_made(), before);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(tasks_are_the_living_updates_and_timers_on_every_clock),
        picture_test(texture_and_its_upload_are_counted),
        picture_test(still_scene_is_drawn_with_no_upload_even_under_the_overlay),
        picture_test(game_sees_nothing_of_the_overlay),
        picture_test(overlay_fits_inside_the_safe_area_of_any_framebuffer),
        picture_test(overlay_survives_failed_allocations_and_then_makes_none),
    };
    return picture_run(tests, COUNT(tests));
}
