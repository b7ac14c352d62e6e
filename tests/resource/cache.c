/* The one cache behind every load call. */
#include "rig.h"

#include "director/director.h"

#include <stdio.h>

enum {
    NAMES = 300
};

static const char *name_of(int number)
{
    static char name[32];
    snprintf(name, sizeof name, "art/%d.png", number);
    return name;
}

static void add_images(coir_director *director)
{
    for (int i = 0; i < NAMES; i++) {
        add_png(director, name_of(i), i + 1, 1, 0xFFFFFF);
    }
}

static void any_order_of_loads_and_unloads_keeps_one_image_for_each_name(void **state)
{
    fixture *game = *state;
    add_images(game->director);
    coir_image loaded[NAMES] = {0};
    coir_random random;
    coir_random_seed(&random, 13);
    for (int step = 0; step < 5000; step++) {
        int i = coir_random_int(&random, 0, NAMES - 1);
        coir_image image = coir_image_load(game->director, name_of(i));
        assert_true(loaded[i].id == 0 || loaded[i].id == image.id);
        assert_vec2(coir_image_size(image), (float)i + 1, 1);
        loaded[i] = image;
        if (coir_random_int(&random, 0, 2) == 0) {
            assert_true(coir_image_unload(image));
            assert_false(coir_image_unload(image));
            loaded[i] = (coir_image){0};
        }
    }
}

static void lookup_compares_few_names_however_many_are_loaded(void **state)
{
    fixture *game = *state;
    add_images(game->director);
    for (int i = 0; i < NAMES; i++) {
        assert_true(coir_image_load(game->director, name_of(i)).id);
    }
    const coir_cache *cache = &game->director->cache;
    for (uint32_t i = 0; i < cache->bucket_count; i++) {
        int length = 0;
        for (const coir_resource *resource = cache->buckets[i]; resource; resource = resource->next_in_bucket) {
            length++;
        }
        assert_in_range(length, 0, 6);
    }
}

static void load_each_kind(coir_director *director, uint64_t ids[7])
{
    ids[0] = coir_image_load(director, "./ship.png").id;
    ids[1] = coir_sound_load(director, "coin.wav").id;
    ids[2] = coir_music_load(director, "coin.wav").id;
    ids[3] = coir_atlas_load(director, "robot.json").id;
    ids[4] = coir_map_load(director, "island.tmx").id;
    ids[5] = coir_particles_load(director, "campfire.plist").id;
    ids[6] = coir_font_load(director, "a.fnt").id;
}

static void cached_load_of_each_kind_allocates_nothing(void **state)
{
    fixture *game = *state;
    coir_director_add_search_path(game->director, EXAMPLE_ASSETS, 1);
    add_text(game->director, "a.fnt",
             "info size=8\ncommon lineHeight=8 base=8\npage id=0 file=\"ship.png\"\nchar id=65 x=0 y=0 width=4 height=4 "
             "xadvance=4\n");
    uint64_t first[7], second[7];
    coir_error_clear();
    load_each_kind(game->director, first);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    long before = allocations_made();
    load_each_kind(game->director, second);
    assert_int_equal(allocations_made(), before);
    for (size_t i = 0; i < COUNT(first); i++) {
        assert_true(first[i] != 0 && first[i] == second[i]);
    }
    assert_true(first[1] != first[2]);
}

static void handle_of_one_kind_is_refused_as_another(void **state)
{
    fixture *game = *state;
    coir_director_add_search_path(game->director, EXAMPLE_ASSETS, 1);
    uint64_t sound = coir_sound_load(game->director, "coin.wav").id, font = coir_font_default(game->director).id;
    assert_false(coir_font_unload((coir_font){sound}) || coir_map_unload((coir_map){sound}));
    assert_false(coir_sound_play((coir_sound){font}, NULL).id || coir_sound_unload((coir_sound){font}));
    assert_true(coir_sound_unload((coir_sound){sound}));
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        game_test(any_order_of_loads_and_unloads_keeps_one_image_for_each_name),
        game_test(lookup_compares_few_names_however_many_are_loaded),
        game_test(cached_load_of_each_kind_allocates_nothing),
        game_test(handle_of_one_kind_is_refused_as_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
