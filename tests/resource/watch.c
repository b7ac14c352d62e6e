/* Hot reload. reload.c has sounds, fonts and the event, and window.sh tries it in a window. */
#include "rig.h"

#include <SDL3/SDL_filesystem.h>

#include <stdio.h>
#include <string.h>

static int set_up(void **state)
{
    empty_scratch();
    save_png("a.png", 4, 4, 0xFF0000);
    fixture *game = *state =
        fixture_open(picture_director(DRAWER_GL, (coir_director_desc){.width = 64, .height = 64, .watch = true}));
    collect_errors();
    return !coir_director_add_search_path(game->director, SCRATCH, 1);
}
#define watch_test(test) cmocka_unit_test_setup_teardown(test, set_up, game_tear_down)

static void poll_once(const fixture *game)
{
    assert_true(coir_director_advance(game->director, 0.25));
    shoot(game->director);
}

/* A change counts at the second poll. */
static void settle(const fixture *game)
{
    poll_once(game);
    poll_once(game);
}

static void edited_image_appears_and_sprites_take_its_size(void **state)
{
    fixture *game = *state;
    coir_image image = coir_image_load(game->director, "a.png");
    coir_image_set_filter(image, COIR_FILTER_NEAREST);
    coir_node stretched = fill_view(game->scene, image), natural = coir_sprite_create(game->scene, image);
    save_png("a.png", 8, 2, 0x00FF00);
    settle(game);
    assert_pixel(60, 60, 0x00FF00);
    assert_vec2(coir_image_size(image), 8, 2);
    assert_vec2(coir_node_size(natural), 8, 2);
    assert_vec2(coir_node_size(stretched), 64, 64);
    assert_int_equal(coir_image_filter(image), COIR_FILTER_NEAREST);
    assert_string_equal(take_errors(), "");
}

static void save_by_renaming_is_no_error_while_the_file_is_away(void **state)
{
    fixture *game = *state;
    fill_view(game->scene, coir_image_load(game->director, "a.png"));
    assert_true(SDL_RenamePath(SCRATCH "/a.png", SCRATCH "/a.png~"));
    settle(game);
    assert_pixel(32, 32, 0xFF0000);
    save_png("a.tmp", 5, 5, 0x0000FF);
    assert_true(SDL_RenamePath(SCRATCH "/a.tmp", SCRATCH "/a.png"));
    settle(game);
    assert_pixel(32, 32, 0x0000FF);
    assert_string_equal(take_errors(), "");
}

static void half_of_a_save_is_not_read(void **state)
{
    fixture *game = *state;
    fill_view(game->scene, coir_image_load(game->director, "a.png"));
    coir_file png = make_png(4, 4, 0x0000FF);
    save_bytes("a.png", png.bytes, png.size / 2);
    poll_once(game);
    save_bytes("a.png", png.bytes, png.size);
    png.cleanup(png.user);
    settle(game);
    assert_pixel(32, 32, 0x0000FF);
    assert_string_equal(take_errors(), "");
}

static void broken_image_is_reported_once_and_the_old_one_stays(void **state)
{
    fixture *game = *state;
    fill_view(game->scene, coir_image_load(game->director, "a.png"));
    save_text("a.png", "");
    settle(game);
    settle(game);
    assert_pixel(32, 32, 0xFF0000);
    assert_string_equal(take_errors(), SCRATCH "/a.png: the file is empty\n");

    /* Now the old one cannot be rebuilt either, until the file is fixed. */
    send_bare(game->director, COIR_EVENT_LOW_MEMORY);
    poll_once(game);
    assert_pixel(32, 32, 0);
    save_png("a.png", 4, 4, 0x00FF00);
    settle(game);
    assert_pixel(32, 32, 0x00FF00);
}

static void edited_shader_keeps_its_uniforms_and_a_broken_one_changes_nothing(void **state)
{
    fixture *game = *state;
    save_text("a.glsl", "uniform float blue, gone; uniform sampler2D one;\n"
                        "vec4 shade(vec2 uv, vec4 color) { return vec4(texture(one, uv).r, gone, blue, 1.0); }");
    coir_shader shader = coir_shader_load(game->director, "a.glsl");
    assert_true(coir_shader_set_floats(shader, "blue", &(float){0.5F}, 1));
    assert_true(coir_shader_set_floats(shader, "gone", &(float){1}, 1));
    assert_true(coir_shader_set_image(shader, "one", coir_image_load(game->director, "a.png")));
    coir_node_set_shader(add_box(game->scene, 32, 32, 64, 64), shader);
    poll_once(game);
    assert_pixel(32, 32, 0xFFFF80);

    save_text("a.glsl",
              "\xEF\xBB\xBFuniform sampler2D added, one; uniform float blue;\r\n"
              "vec4 shade(vec2 uv, vec4 color) { return vec4(blue, texture(added, uv).r, texture(one, uv).r, 1.0); }");
    settle(game);
    assert_pixel(32, 32, 0x8000FF);
    assert_string_equal(take_errors(), "");

    save_text("a.glsl", "vec4 shade(vec2 uv, vec4 color) { return");
    settle(game);
    assert_pixel(32, 32, 0x8000FF);
    assert_non_null(strstr(take_errors(), "a.glsl: "));
}

static void save_atlas(const char *sheet)
{
    char text[256];
    snprintf(text, sizeof text,
             "{\"frames\": {\"f\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 4}}}, \"meta\": {\"image\": \"%s\"}}",
             sheet);
    save_text("art.json", text);
}

static void edit_that_names_a_new_file_logs_each_error_once_and_waits_for_it(void **state)
{
    fixture *game = *state;
    save_atlas("a.png");
    fill_view(game->scene, coir_atlas_image(coir_atlas_load(game->director, "art.json"), "f"));
    save_atlas("new.png");
    settle(game);
    assert_non_null(strstr(take_errors(), "new.png: no such file"));

    save_png("a.png", 4, 4, 0x0000FF);
    settle(game);
    assert_pixel(32, 32, 0x0000FF);
    assert_string_equal(take_errors(), "");

    save_text("new.png", "");
    settle(game);
    assert_non_null(strstr(take_errors(), "new.png: the file is empty"));

    save_png("new.png", 4, 4, 0x00FF00);
    settle(game);
    assert_pixel(32, 32, 0x00FF00);
    assert_string_equal(take_errors(), "");
}

static void file_from_a_background_load_is_watched_too(void **state)
{
    fixture *game = *state;
    start(game->director, NOTING("", "a.png"));
    run_until_ended(game->director);
    fill_view(game->scene, coir_image_load(game->director, "a.png"));
    save_png("a.png", 4, 4, 0x00FF00);
    settle(game);
    assert_pixel(32, 32, 0x00FF00);
}

static void polling_allocates_nothing(void **state)
{
    fixture *game = *state;
    fill_view(game->scene, coir_image_load(game->director, "a.png"));
    run_frames(game->director, 2);
    long before = allocations_made();
    run_frames(game->director, 60);
    assert_int_equal(allocations_made(), before);
}

static void edited_image_in_a_line_of_text_takes_its_new_shape(void **state)
{
    const fixture *game = *state;
    coir_image_load(game->director, "a.png");
    coir_node label = coir_label_create(game->scene, "", &(coir_text_style){.size = 10});
    coir_label_set_markup(label, "[img=a.png]");
    assert_near(coir_node_size(label).x, 10, 0.01);
    save_png("a.png", 8, 2, 0x00FF00);
    settle(game);
    assert_near(coir_node_size(label).x, 40, 0.01);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        watch_test(edited_image_appears_and_sprites_take_its_size),
        watch_test(save_by_renaming_is_no_error_while_the_file_is_away),
        watch_test(half_of_a_save_is_not_read),
        watch_test(broken_image_is_reported_once_and_the_old_one_stays),
        watch_test(edited_shader_keeps_its_uniforms_and_a_broken_one_changes_nothing),
        watch_test(edit_that_names_a_new_file_logs_each_error_once_and_waits_for_it),
        watch_test(file_from_a_background_load_is_watched_too),
        watch_test(polling_allocates_nothing),
        watch_test(edited_image_in_a_line_of_text_takes_its_new_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
