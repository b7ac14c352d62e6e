/* The shadows of a tile layer, on every back end. The view is 64 x 64, and so is the map. */
#include "light/lit.h"
#include "modules/tilemap/map_resource.h"

#define MAP(cells)                                                                                                         \
    "<map orientation='orthogonal' width='4' height='4' tilewidth='16' tileheight='16'>"                                   \
    "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='16' columns='4'>"                                     \
    "<image source='sheet.png' width='64' height='64'/>"                                                                   \
    "<tile id='0'><objectgroup><object id='1' x='0' y='0' width='16' height='16'/></objectgroup></tile></tileset>"         \
    "<layer id='1' name='walls' width='4' height='4' visible='0'><data encoding='csv'>" cells "</data></layer></map>"

static coir_map map;
static coir_node tilemap, walls, light, occluder;

/* The wall is the second and third columns. The layer is hidden, as one that is only for collision often is. */
static void add_level(fixture *game)
{
    add_lit_world(game);
    put_text("level.tmx", MAP("0,1,1,0, 0,1,1,0, 0,1,1,0, 0,1,1,0"));
    map = coir_map_load(game->director, "level.tmx");
    tilemap = coir_tilemap_create(world, map);
    walls = coir_node_find(tilemap, "walls");
    occluder = coir_occluder_create_tiles(walls);
    assert_true(occluder.id);
    light = add_light(6, 24, 500);
}

static void run_and_shoot(fixture *game)
{
    run_frames(game->director, 1);
    shoot(game->director);
}

static void tiles_that_touch_are_one_shape(void **state)
{
    add_level(*state);
    run_and_shoot(*state);
    for (int y = 2; y < 62; y++) {
        assert_true(pixel_at(44, y).r > 230);
        assert_dark(52, y);
    }
}

static void shadows_follow_set_tile(void **state)
{
    add_level(*state);
    run_and_shoot(*state);
    coir_tilemap_set_tile(walls, (coir_cell){1, 2}, (coir_tile){0});
    coir_tilemap_set_tile(walls, (coir_cell){2, 2}, (coir_tile){0});
    run_and_shoot(*state);
    assert_lit(58, 24);
    assert_dark(58, 56);

    /* This tile has no collision shape. */
    coir_tilemap_set_tile(walls, (coir_cell){2, 2}, (coir_tile){.id = 2});
    run_and_shoot(*state);
    assert_lit(58, 24);
    coir_tilemap_set_tile(walls, (coir_cell){2, 2}, (coir_tile){.id = 1});
    run_and_shoot(*state);
    assert_dark(58, 24);
}

static void shadows_follow_hot_reload_and_end_with_the_map(void **state)
{
    add_level(*state);
    run_and_shoot(*state);
    put_text("level.tmx", MAP("0,1,0,0, 0,1,0,0, 0,1,0,0, 0,1,0,0"));
    assert_true(coir_cache_reload(coir_cache_find(map.id, &coir_map_type)));
    run_and_shoot(*state);
    assert_lit(28, 24);
    assert_dark(40, 24);

    assert_true(coir_map_unload(map));
    run_and_shoot(*state);
    assert_lit(58, 24);
}

static void shadows_move_with_the_tilemap_and_hide_with_it(void **state)
{
    add_level(*state);
    placed(tilemap, -8, 0);
    run_and_shoot(*state);
    assert_lit(36, 24);
    assert_dark(44, 24);

    coir_node_set_visible(tilemap, false);
    run_and_shoot(*state);
    assert_lit(58, 24);
    coir_node_set_visible(tilemap, true);
    coir_node_destroy(occluder);
    run_and_shoot(*state);
    assert_lit(58, 24);
}

static void shadows_work_on_a_layer_that_is_sorted_by_y(void **state)
{
    add_level(*state);
    assert_true(coir_node_set_y_sort(walls, true) && coir_node_set_visible(walls, true));
    run_and_shoot(*state);
    assert_lit(44, 24);
    assert_dark(52, 24);
}

static void light_inside_a_wall_shines_out_of_it(void **state)
{
    add_level(*state);
    placed(light, 20, 24);
    run_and_shoot(*state);
    assert_lit(4, 24);
    assert_lit(58, 24);
}

static void node_that_is_no_layer_is_refused(void **state)
{
    add_level(*state);
    int children = coir_node_child_count(tilemap);
    assert_false(coir_occluder_create_tiles(tilemap).id);
    assert_error(COIR_ERROR_ARGUMENT, "layer");
    assert_int_equal(coir_node_child_count(tilemap), children);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        atlas_picture_test(tiles_that_touch_are_one_shape),
        atlas_picture_test(shadows_follow_set_tile),
        atlas_picture_test(shadows_follow_hot_reload_and_end_with_the_map),
        atlas_picture_test(shadows_move_with_the_tilemap_and_hide_with_it),
        atlas_picture_test(shadows_work_on_a_layer_that_is_sorted_by_y),
        atlas_picture_test(light_inside_a_wall_shines_out_of_it),
        atlas_picture_test(node_that_is_no_layer_is_refused),
    };
    return picture_run(tests, COUNT(tests));
}
