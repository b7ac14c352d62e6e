/* Loading in the background, unloading, hot reload, and running out of memory. */
#include "../resource/rig.h"
#include "rig.h"

#include <string.h>

static int set_up_watching(void **state)
{
    empty_scratch();
    fixture *game = *state =
        fixture_open(picture_director(DRAWER_GL, (coir_director_desc){.width = 64, .height = 64, .watch = true}));
    put_sheet(game->director, "sheet.png");
    collect_errors();
    return !coir_director_add_search_path(game->director, SCRATCH, 1);
}
#define watch_test(test) cmocka_unit_test_setup_teardown(test, set_up_watching, game_tear_down)

/* A change counts at the second look. */
static void settle(const fixture *game)
{
    coir_director_advance(game->director, 0.25);
    coir_director_advance(game->director, 0.25);
    shoot(game->director);
}

static coir_map save_and_load(const fixture *game, const char *text)
{
    save_text("level.tmx", text);
    return loaded(coir_map_load(game->director, "level.tmx"));
}

static void edit_appears_and_keeps_what_the_game_has_added(void **state)
{
    const fixture *game = *state;
    coir_map map = save_and_load(
        game, MAP(2, 1,
                  SHEET LAYER_WITH("id='1' name='ground'", "1,1") LAYER_WITH("id='2' name='roof'", "0,5")
                      OBJECTS("<object id='1' name='coin' gid='3' x='32' y='8'/><object id='2' gid='3' x='40' y='8'/>")));
    coir_node tilemap = show(game, map), ground = coir_node_find(tilemap, "ground"), hero = add_box(ground, 4, 20, 8, 8);
    const char *name = coir_map_object_with_id(map, 1)->name;
    coir_tilemap_set_tile(ground, (coir_cell){0, 0}, (coir_tile){.id = 7});
    coir_node_destroy(coir_tilemap_object(tilemap, 1));

    save_text("level.tmx",
              MAP(3, 1,
                  SHEET LAYER_WITH("id='3' name='sea'", "6,6,6") LAYER_WITH("id='1' name='floor'", "2,2,0")
                      OBJECTS("<object id='1' name='gem' gid='3' x='32' y='8'/><object id='2' gid='3' x='48' y='8'/>")));
    settle(game);
    assert_pixel(4, 4, GREEN);
    assert_pixel(12, 4, GREEN);
    assert_pixel(20, 4, CYAN);
    assert_pixel(36, 4, BLACK);
    assert_pixel(44, 4, BLACK);
    assert_pixel(52, 4, BLUE);
    assert_pixel(4, 20, WHITE);
    assert_true(coir_node_find(tilemap, "floor").id == ground.id && coir_node_parent(hero).id == ground.id);
    assert_false(coir_node_find(tilemap, "roof").id);
    assert_vec2(coir_node_size(tilemap), 24, 8);
    assert_string_equal(name, "coin");
    assert_string_equal(coir_map_object_with_id(map, 1)->name, "gem");
    assert_string_equal(take_errors(), "");
}

static void tilesets_and_their_images_are_watched_too(void **state)
{
    const fixture *game = *state;
    save_png("tiles.png", 8, 8, RED);
    save_text("tiles.tsx", "<tileset tilewidth='8' tileheight='8'><image source='tiles.png'/></tileset>");
    coir_map map = save_and_load(game, MAP(2, 1, "<tileset firstgid='1' source='tiles.tsx'/>" LAYER("1,2")));
    show(game, map);
    save_png("tiles.png", 16, 8, BLUE);
    settle(game);
    assert_pixel(12, 4, BLUE);
    assert_non_null(coir_map_describe_tile(map, 2).tileset);

    save_text("tiles.tsx", "<tileset tilewidth='8' tileheight='8'><image source='sheet.png'/></tileset>");
    settle(game);
    assert_pixel(12, 4, GREEN);
    assert_string_equal(take_errors(), "");
}

static void edit_keeps_a_y_sort_and_the_flips_that_the_game_has_set(void **state)
{
    const fixture *game = *state;
    coir_node tilemap =
        show(game, save_and_load(game, MAP(1, 1, SHEET LAYER("1") OBJECTS("<object id='1' gid='3' x='16' y='8'/>"))));
    coir_node actors = coir_node_create(tilemap), kept = coir_tilemap_object(tilemap, 1);
    coir_node_set_position(actors, (coir_vec2){7, 7});
    coir_tilemap_sort_into(coir_node_find(tilemap, "ground"), actors);
    coir_tilemap_sort_into(coir_node_find(tilemap, "things"), actors);
    coir_sprite_set_flip_x(kept, true);

    save_text("level.tmx", MAP(1, 2,
                               SHEET LAYER("2,5") OBJECTS("<object id='1' gid='4' x='24' y='16'/>"
                                                          "<object id='2' gid='6' x='4' y='12'/>")));
    settle(game);
    assert_pixel(24, 7, GREEN);
    assert_pixel(6, 6, YELLOW);
    assert_pixel(6, 10, CYAN);
    assert_pixel(2, 10, GREEN);
    assert_true(coir_node_parent(coir_tilemap_object(tilemap, 2)).id == actors.id);
}

static void broken_edit_is_reported_and_the_old_map_stays(void **state)
{
    const fixture *game = *state;
    coir_node ground = coir_node_find(show(game, save_and_load(game, MAP(1, 1, SHEET LAYER("1")))), "ground");
    save_text("level.tmx", MAP(1, 1, SHEET LAYER("2,2")));
    settle(game);
    assert_non_null(strstr(take_errors(), "level.tmx: line 3: the data is longer"));
    assert_pixel(4, 4, RED);
    save_text("level.tmx", MAP(1, 1, SHEET LAYER("3")));
    settle(game);
    assert_string_equal(ids_of(ground, 1, 1), "3");
}

static void map_arrives_from_a_background_load_with_its_images(void **state)
{
    const fixture *game = *state;
    save_png("tiles.png", 8, 8, BLUE);
    save_text(
        "level.tmx",
        MAP(1, 1, "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/></tileset>" LAYER("1")));
    put_text(game->director, "level.json", JSON_MAP(1, 1, "", ""));
    start(game->director, NOTING("", "level.tmx", "level.json"));
    run_until_ended(game->director);
    assert_trail("50% 100% done ended");

    empty_scratch();
    show(game, loaded(coir_map_load(game->director, "level.tmx")));
    shoot(game->director);
    assert_pixel(4, 4, BLUE);
}

static void tiles_come_back_after_low_memory(void **state)
{
    const fixture *game = *state;
    show(game, load_map(game, MAP(1, 1, SHEET LAYER("2"))));
    shoot(game->director);
    send_bare(game->director, COIR_EVENT_LOW_MEMORY);
    shoot(game->director);
    assert_pixel(4, 4, GREEN);
}

static void unloaded_map_leaves_nodes_that_draw_nothing(void **state)
{
    const fixture *game = *state;
    coir_map map = load_map(game, MAP(2, 1, SHEET LAYER("1,2") OBJECTS("<object gid='1' x='16' y='8'/>")));
    coir_node ground = coir_node_find(show(game, map), "ground");
    coir_tilemap_set_tile(ground, (coir_cell){0, 0}, (coir_tile){.id = 3});
    assert_true(coir_map_unload(map));
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(4, 4, BLACK);
    assert_pixel(20, 4, BLACK);
    assert_string_equal(ids_of(ground, 2, 1), "0 0");
    assert_false(coir_tilemap_set_tile(ground, (coir_cell){0, 0}, (coir_tile){.id = 1}));
    assert_error(COIR_ERROR_STATE, "its map was unloaded or its tilemap was destroyed");
    assert_false(coir_tilemap_create(game->scene, map).id);
    assert_int_equal(coir_map_describe(map).layer_count, 0);
}

static void layer_that_outlives_its_tilemap_draws_nothing(void **state)
{
    const fixture *game = *state;
    coir_node tilemap = show(game, load_map(game, MAP(1, 1, SHEET LAYER("1")))), ground = coir_node_find(tilemap, "ground");
    assert_true(coir_node_set_parent(ground, game->scene));
    shoot(game->director);
    assert_pixel(4, 4, RED);
    coir_node_destroy(tilemap);
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(4, 4, BLACK);
    assert_string_equal(ids_of(ground, 1, 1), "0");
}

static void any_allocation_may_fail(void **state)
{
    const fixture *game = *state;
    assert_true(coir_director_add_search_path(game->director, SEEDS, 1));
    static const char *const paths[] = {"everything.tmx", "everything.tmj"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        for (long granted = 0, failed = true; failed; granted++) {
            allocation_fail_after(granted);
            coir_map map = coir_map_load(game->director, paths[i]);
            coir_node tilemap = map.id ? coir_tilemap_create(game->scene, map) : (coir_node){0};
            bool worked = tilemap.id &&
                          coir_tilemap_set_tile(coir_node_find(tilemap, "ground"), (coir_cell){1, 1}, (coir_tile){.id = 1});
            failed = allocation_failed();
            allocation_fail_after(-1);
            if (!worked) {
                assert_true(failed);
                assert_error(COIR_ERROR_MEMORY, "memory");
            }
            coir_node_destroy(tilemap);
            coir_map_unload(map);
        }
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        watch_test(edit_appears_and_keeps_what_the_game_has_added),
        watch_test(tilesets_and_their_images_are_watched_too),
        watch_test(edit_keeps_a_y_sort_and_the_flips_that_the_game_has_set),
        watch_test(broken_edit_is_reported_and_the_old_map_stays),
        watch_test(map_arrives_from_a_background_load_with_its_images),
        map_test(tiles_come_back_after_low_memory),
        map_test(unloaded_map_leaves_nodes_that_draw_nothing),
        map_test(layer_that_outlives_its_tilemap_draws_nothing),
        map_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
