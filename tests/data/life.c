/* Data in the background, under hot reload, and short of memory. */
#include "rig.h"

#include "support/loads.h"
#include "support/scratch.h"

#include <string.h>

static int set_up(void **state)
{
    empty_scratch();
    fixture *game = *state = fixture_open(coir_director_create(&(coir_director_desc){.watch = true}));
    collect_errors();
    return !coir_director_add_search_path(game->director, EXAMPLE_ASSETS, 1) ||
           !coir_director_add_search_path(game->director, SAMPLES, 1) ||
           !coir_director_add_search_path(game->director, SCRATCH, 1);
}
#define watch_test(test) cmocka_unit_test_setup_teardown(test, set_up, game_tear_down)

static void a_background_load_tells_data_from_other_assets(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    save_text("waves.plist",
              "<plist><dict><key>boss</key><dict><key>frames</key><integer>8</integer></dict></dict></plist>");
    save_text("level.json", "{\"layers\": 3}");
    coir_load_desc desc =
        NOTING("", "game.json", "game-binary.plist", "waves.plist", "props-binary.plist", "campfire-binary.plist");
    desc.data = (const char *[]){"level.json"};
    desc.data_count = 1;
    start(director, desc);
    run_until_ended(director);
    assert_null(strstr(take_trail(), "failed"));

    long before = allocations_made();
    assert_int_equal(coir_value_int(coir_value_find(coir_data_root(coir_data_load(director, "level.json")), "layers"), 0),
                     3);
    assert_true(coir_data_load(director, "game.json").id && coir_data_load(director, "game-binary.plist").id);
    assert_true(coir_data_load(director, "waves.plist").id);
    assert_true(coir_atlas_load(director, "props-binary.plist").id);
    assert_true(coir_particles_load(director, "campfire-binary.plist").id);
    assert_int_equal(allocations_made(), before);

    save_text("broken.json", "{\n\"a\" 1}");
    start(director, NOTING("", "broken.json"));
    run_until_ended(director);
    take_trail();
    assert_non_null(strstr(last_failure, "broken.json: line 2"));
}

static void edit(coir_director *director, const char *text)
{
    save_text("tuning.json", text);
    coir_director_advance(director, 0.25);
    coir_director_advance(director, 0.25);
}

static void an_edit_gives_a_new_root_and_leaves_older_values_valid(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    save_text("tuning.json", "{\"name\": \"first\"}");
    coir_data data = coir_data_load(director, "tuning.json");
    coir_value first = coir_value_find(coir_data_root(data), "name");
    const char *text = coir_value_string(first, NULL);
    coir_director_on(director, COIR_EVENT_ASSET_RELOADED, note_and_pass, WORD("reloaded"));

    edit(director, "{\"speed\": 2, \"name\": \"second\"}");
    coir_value second = coir_value_find(coir_data_root(data), "name");
    assert_trail("reloaded");
    edit(director, "{\n\"speed\": }");
    assert_trail("");
    assert_non_null(strstr(take_errors(), "tuning.json: line 2"));
    assert_int_equal(coir_value_int(coir_value_find(coir_data_root(data), "speed"), 0), 2);
    edit(director, "[5]");
    assert_trail("reloaded");

    assert_int_equal(coir_value_int(coir_value_at(coir_data_root(data), 0), 0), 5);
    assert_string_equal(text, "first");
    assert_string_equal(coir_value_string(first, ""), "first");
    assert_string_equal(coir_value_string(second, ""), "second");
    assert_string_equal(take_errors(), "");
}

static void running_out_of_memory_is_an_error_and_leaks_nothing(void **state)
{
    (void)state;
    static const char *const paths[] = {SAMPLES "/game.json", SAMPLES "/game.plist", SAMPLES "/game-binary.plist"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        for (long granted = 0, refused = 1; refused; granted++) {
            coir_director *director = coir_director_create(&(coir_director_desc){.width = 8, .height = 8});
            allocation_fail_after(granted);
            coir_data data = coir_data_load(director, paths[i]);
            coir_value found =
                data.id ? coir_value_find(coir_value_find(coir_data_root(data), "many"), "key 7") : (coir_value){0};
            coir_value_line(found);
            refused = allocation_failed();
            allocation_fail_after(-1);
            assert_int_equal(coir_value_int(found, 0), data.id ? 7 : 0);
            assert_true(data.id || (refused && coir_error_code() == COIR_ERROR_MEMORY));
            coir_director_destroy(director);
            assert_int_equal(allocations_live(), 0);
        }
    }
}

static void one_key_of_an_atlas_or_a_map_does_not_make_data_one(void **state)
{
    coir_director *director = ((fixture *)*state)->director;
    static const char *const texts[] = {
        "{\"frames\": 12}",
        "{\"frames\": [{\"frame\": 1, \"image\": \"a.png\"}]}",
        "{\"frames\": {\"gold\": {\"price\": 3}}, \"meta\": {\"version\": 1}}",
        "<plist><dict><key>frames</key><integer>8</integer></dict></plist>",
        "<plist><dict><key>animations</key><array><string>walk</string></array></dict></plist>",
        "<plist><dict><key>maxParticles</key><integer>50</integer></dict></plist>",
        "{\"layers\": [\"sky\"], \"tilewidth\": 16}",
        "{\"orientation\": \"landscape\"}",
        "{\"tilewidth\": 16, \"rows\": []}",
        "{\"type\": \"pickup\", \"object\": {\"name\": \"key\"}}",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        save_text("own.txt", texts[i]);
        start(director, NOTING("", "own.txt"));
        run_until_ended(director);
        assert_null(strstr(take_trail(), "failed"));
        long before = allocations_made();
        coir_data data = coir_data_load(director, "own.txt");
        assert_int_equal(allocations_made(), before);
        assert_true(coir_data_unload(data));
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        watch_test(a_background_load_tells_data_from_other_assets),
        watch_test(an_edit_gives_a_new_root_and_leaves_older_values_valid),
        cmocka_unit_test(running_out_of_memory_is_an_error_and_leaks_nothing),
        watch_test(one_key_of_an_atlas_or_a_map_does_not_make_data_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
