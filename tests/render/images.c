/* Finding, loading and keeping images. */
#include "support/picture.h"

#include <SDL3/SDL_filesystem.h>

#include <stdio.h>
#include <string.h>

/* A made-up disk on which every file in `present` is the ship. */
static struct {
    const char *present[4];
    uint8_t bytes[1 << 16];
    size_t size;
    int open;
} disk;

static void close_file(void *user)
{
    (void)user;
    disk.open--;
}

static bool read_file(void *user, const char *path, coir_file *file)
{
    (void)user;
    note(path);
    for (size_t i = 0; i < COUNT(disk.present); i++) {
        if (disk.present[i] && strcmp(disk.present[i], path) == 0) {
            *file = (coir_file){strstr(path, "locked") ? NULL : disk.bytes, disk.size, close_file, NULL};
            disk.open++;
            return true;
        }
    }
    return false;
}

static int disk_set_up(void **state)
{
    memset(&disk, 0, sizeof disk);
    FILE *file = fopen(EXAMPLE_ASSETS "/ship.png", "rb");
    assert_non_null(file);
    disk.size = fread(disk.bytes, 1, sizeof disk.bytes, file);
    fclose(file);
    *state = fixture_open(coir_director_create(&(coir_director_desc){.width = 96, .height = 96, .read = read_file}));
    return 0;
}

#define disk_test(test) cmocka_unit_test_setup_teardown(test, disk_set_up, game_tear_down)

static void search_goes_from_the_latest_path_to_the_defaults_and_is_cached(void **state)
{
    fixture *game = *state;
    disk.present[0] = "art/a.png";
    assert_true(coir_director_add_search_path(game->director, "/low", 1));
    assert_true(coir_director_add_search_path(game->director, "high/", 2));

    coir_image image = coir_image_load(game->director, "art\\a.png");
    assert_trail("assets/high/art/a.png high/art/a.png /low/art/a.png assets/art/a.png art/a.png");
    assert_int_equal(coir_image_load(game->director, "art\\a.png").id, image.id);
    assert_trail("");
    assert_int_equal(disk.open, 0);

    assert_true(coir_image_unload(image));
    assert_int_not_equal(coir_image_load(game->director, "art\\a.png").id, image.id);
    assert_false(coir_image_set_filter(image, COIR_FILTER_NEAREST));
    assert_error(COIR_ERROR_HANDLE, "image handle is stale");
}

static void size_in_points_follows_the_search_path_or_the_name(void **state)
{
    fixture *game = *state;
    disk.present[0] = "high/a.png";
    disk.present[1] = "b@3x.png";
    disk.present[2] = "me@2xample.png";
    coir_director_add_search_path(game->director, "high", 2);
    assert_vec2(coir_image_size(coir_image_load(game->director, "a.png")), 48, 48);
    assert_vec2(coir_image_size(coir_image_load(game->director, "b@3x.png")), 32, 32);
    assert_vec2(coir_image_size(coir_image_load(game->director, "me@2xample.png")), 96, 96);

    static const struct {
        const char *name;
        float size;
    } names[] = {{"c@1.5x.png", 64}, {"c@0.5x.png", 192},    {"c@12X.png", 8}, {"c@2x~ipad.png", 48},
                 {"c@2x-0.png", 48}, {"c@2x.old/c.png", 96}, {"c@0x.png", 96}};
    for (size_t i = 0; i < COUNT(names); i++) {
        disk.present[2] = names[i].name;
        assert_vec2(coir_image_size(coir_image_load(game->director, names[i].name)), names[i].size, names[i].size);
    }
}

static void bad_files_are_named_and_everything_else_goes_on(void **state)
{
    fixture *game = *state;
    disk.present[0] = "a.png";
    disk.present[1] = "locked.png";
    assert_int_equal(coir_image_load(game->director, "b.png").id, 0);
    assert_error(COIR_ERROR_FILE, "b.png: no such file");
    assert_int_equal(coir_image_load(game->director, "locked.png").id, 0);
    assert_error(COIR_ERROR_FILE, "locked.png: the file is there, but cannot be read");
    assert_int_equal(coir_image_load(game->director, NULL).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "path");
    assert_int_equal(coir_sprite_create(game->scene, (coir_image){0}).id, 0);
    assert_error(COIR_ERROR_HANDLE, "image handle is null");

    disk.size /= 2;
    assert_int_equal(coir_image_load(game->director, "a.png").id, 0);
    assert_error(COIR_ERROR_FORMAT, "a.png");
    disk.size = sizeof disk.bytes;
    assert_int_not_equal(coir_image_load(game->director, "a.png").id, 0);
    assert_int_equal(disk.open, 0);
}

static void dropped_texture_is_read_again_and_a_lost_file_is_tried_once(void **state)
{
    fixture *game = *state;
    disk.present[0] = "assets/a.png";
    coir_image image = coir_image_load(game->director, "a.png");
    coir_node_set_position(coir_sprite_create(game->scene, image), (coir_vec2){48, 48});
    send_bare(game->director, COIR_EVENT_LOW_MEMORY);
    shoot(game->director);
    assert_trail("assets/a.png assets/a.png");
    assert_pixel(44, 30, 0xECF0F8);

    disk.present[0] = NULL;
    send_bare(game->director, COIR_EVENT_LOW_MEMORY);
    shoot(game->director);
    shoot(game->director);
    assert_trail("assets/a.png");
    assert_error(COIR_ERROR_FILE, "has gone");
    assert_vec2(coir_image_size(image), 96, 96);
}

static void screenshot_on_the_real_disk_loads_back_the_same(void **state)
{
    fixture *game = *state;
    assert_true(coir_director_set_design(game->director, 960, 540, COIR_FIT_STRETCH));
    coir_node box = add_box(game->scene, 10, 530, 20, 20);
    assert_true(coir_director_screenshot(game->director, "a shot \xC3\xA9.png"));
    coir_node_destroy(box);

    coir_node sprite = coir_sprite_create(game->scene, coir_image_load(game->director, "a shot \xC3\xA9.png"));
    assert_true(SDL_RemovePath("a shot \xC3\xA9.png"));
    assert_true(coir_node_set_anchor(sprite, (coir_vec2){0, 0}));
    shoot(game->director);
    assert_pixel(19, 520, 0xFFFFFF);
    assert_pixel(20, 520, 0);

    assert_false(coir_director_screenshot(game->director, "no/such/folder.png"));
    assert_error(COIR_ERROR_FILE, "no/such/folder.png");
    assert_int_equal(coir_image_load(game->director, ".").id, 0);
    assert_error(COIR_ERROR_FILE, "the path is empty");
    assert_false(coir_director_capture(game->director, &(coir_color){0}, 1));
    assert_error(COIR_ERROR_ARGUMENT, "960 x 540");
}

static void image_stays_with_its_director_and_its_bounds(void **state)
{
    fixture *game = *state;
    coir_director *other = coir_director_create(&(coir_director_desc){0});
    coir_image image = coir_image_create(other, 1, 1, &(coir_color){0});
    assert_int_equal(coir_sprite_create(game->scene, image).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "another director");

    coir_node sprite = coir_sprite_create(coir_scene_create(other), image);
    assert_false(coir_sprite_set_rect(sprite, (coir_rect){0.5F, 0, 1, 1}));
    assert_error(COIR_ERROR_ARGUMENT, "does not lie within");
    assert_rect(coir_sprite_rect(sprite), 0, 0, 1, 1);
    assert_int_equal(coir_image_create(other, 0, 1, &(coir_color){0}).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "width");

    coir_director_destroy(other);
    assert_vec2(coir_image_size(image), 0, 0);
    assert_error(COIR_ERROR_HANDLE, "stale");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        disk_test(search_goes_from_the_latest_path_to_the_defaults_and_is_cached),
        disk_test(size_in_points_follows_the_search_path_or_the_name),
        disk_test(bad_files_are_named_and_everything_else_goes_on),
        disk_test(dropped_texture_is_read_again_and_a_lost_file_is_tried_once),
        game_test(screenshot_on_the_real_disk_loads_back_the_same),
        game_test(image_stays_with_its_director_and_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
