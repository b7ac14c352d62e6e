/* Tile rows and tile objects in a y-sort, and tile objects as sprites. */
#include "rig.h"
#include "scene/hash.h"

#include <string.h>

/* Tiles of 8 x 8 on cells of 8 x 4, so each reaches over the row above. The tree stands on y = 8, from x = 8 to 16. */
#define TALL_MAP(body) "<map width='4' height='4' tilewidth='8' tileheight='4'>" SHEET body "</map>"
#define TREES_WITH(attributes) LAYER_WITH("name='trees' " attributes, "0,0,0,0,0,2,0,0,0,0,0,0,0,0,0,0")

/* A white box of 8 x 8, anchored at its feet. */
static coir_node add_hero(coir_node parent)
{
    coir_node hero = add_box(parent, 0, 0, 8, 8);
    coir_node_set_anchor(hero, (coir_vec2){0.5F, 0});
    return hero;
}

static void look(const fixture *game)
{
    run_frames(game->director, 1);
    shoot(game->director);
}

static void stand_at(const fixture *game, coir_node hero, float x, float y)
{
    coir_node_set_position(hero, (coir_vec2){x, y});
    look(game);
}

static void a_hero_walks_behind_a_tree_tile(void **state)
{
    const fixture *game = *state;
    coir_node trees = coir_node_find(show(game, load_map(game, TALL_MAP(TREES_WITH("")))), "trees"), hero = add_hero(trees);
    coir_node_set_y_sort(trees, true);
    stand_at(game, hero, 12, 7.75F);
    assert_pixel(12, 12, WHITE);
    stand_at(game, hero, 12, 8.25F);
    assert_pixel(12, 12, GREEN);

    coir_tilemap_set_tile(trees, (coir_cell){1, 1}, (coir_tile){.id = 3});
    look(game);
    assert_pixel(12, 12, BLUE);
    coir_node_set_y_sort(trees, false);
    look(game);
    assert_pixel(12, 12, WHITE);
    stand_at(game, hero, 40, 40);
    assert_pixel(12, 12, BLUE);

    coir_node_set_y_sort(trees, true);
    look(game);
    coir_node_destroy_children(trees);
    look(game);
    assert_pixel(12, 12, BLUE);
}

static void layers_and_objects_share_one_parent(void **state)
{
    const fixture *game = *state;
    coir_node level =
        show(game, load_map(game, TALL_MAP(TREES_WITH("offsetx='2'") OBJECTS(
                                      "<object id='1' gid='1' x='12' y='6'/><object id='2' gid='3' x='14' y='10'/>"))));
    coir_node actors = coir_node_create(game->scene), hero = add_hero(actors), trees = coir_node_find(level, "trees");
    coir_node_set_position(actors, (coir_vec2){-100, -100});
    assert_true(coir_tilemap_sort_into(trees, actors) && coir_tilemap_sort_into(coir_node_find(level, "things"), actors));
    assert_true(coir_node_y_sort(actors));

    /* From back to front: red on y = 10, the tree on 8, the hero on 7, and blue on 6. */
    stand_at(game, hero, 109, 107);
    assert_pixel(19, 17, RED);
    assert_pixel(13, 15, GREEN);
    assert_pixel(12, 12, WHITE);
    assert_pixel(15, 12, BLUE);

    coir_node_set_position(trees, (coir_vec2){30, 0});
    coir_node_set_color(trees, rgb(0x008000));
    look(game);
    assert_pixel(13, 15, RED);
    assert_pixel(40, 12, 0x008000);
    coir_node_set_visible(level, false);
    look(game);
    assert_pixel(40, 12, BLACK);

    coir_node_destroy(level);
    assert_int_equal(coir_node_child_count(actors), 1);
}

static void rows_take_the_flash_the_parameters_and_the_colour_that_cascades(void **state)
{
    const fixture *game = *state;
    coir_node level = show(game, load_map(game, TALL_MAP(TREES_WITH("")))), trees = coir_node_find(level, "trees");
    coir_node actors = coir_node_create(game->scene);
    coir_node_set_y_sort(trees, true);
    coir_node_set_cascade_color(trees, true);
    coir_node_set_color(trees, rgb(0x808080));
    look(game);
    assert_pixel(12, 12, 0x008000);

    assert_true(coir_tilemap_sort_into(trees, actors));
    coir_node_set_cascade_color(level, true);
    coir_node_set_color(level, rgb(0x808080));
    look(game);
    assert_pixel(12, 12, 0x004000);

    coir_node_set_flash_color(level, rgb(BLUE));
    coir_node_flash(trees, rgb(RED), 100);
    look(game);
    assert_pixel(12, 12, RED);
    coir_director_advance(game->director, 100);
    look(game);
    assert_pixel(12, 12, BLUE);
    coir_node_set_flash_color(level, (coir_color){0});
    coir_node_set_parameter(trees, 7, 0.5F);
    look(game);
    assert_pixel(12, 12, 0x004000);
    for (coir_node row = coir_node_first_child(actors); row.id; row = coir_node_next_sibling(row)) {
        assert_true(coir_node_parameter(row, 7) == 0.5F);
    }
}

static void a_layer_draws_itself_again_when_its_parent_has_gone(void **state)
{
    const fixture *game = *state;
    coir_node level = show(game, load_map(game, TALL_MAP(TREES_WITH("")))), trees = coir_node_find(level, "trees");
    coir_node first = coir_node_create(level), second = coir_node_create(level);
    assert_true(coir_tilemap_sort_into(trees, first) && coir_tilemap_sort_into(trees, second));
    assert_int_equal(coir_node_child_count(first), 0);
    coir_node_set_visible(second, false);
    look(game);
    assert_pixel(12, 12, BLACK);
    coir_node_destroy(second);
    look(game);
    assert_pixel(12, 12, GREEN);

    coir_node_set_scale(first, (coir_vec2){2, 2});
    assert_false(coir_tilemap_sort_into(trees, first));
    assert_error(COIR_ERROR_ARGUMENT, "scaled or rotated");
    assert_false(coir_tilemap_sort_into(trees, coir_scene_create(game->director)));
    assert_error(COIR_ERROR_ARGUMENT, "same tree");
    assert_false(coir_tilemap_sort_into(trees, coir_node_create(trees)));
    assert_error(COIR_ERROR_ARGUMENT, "under the layer");
    assert_false(coir_tilemap_sort_into(trees, coir_layer_create(level, COIR_CLOCK_UI)));
    assert_error(COIR_ERROR_STATE, "scheduler");
    assert_false(coir_tilemap_sort_into(level, game->scene));
    assert_error(COIR_ERROR_ARGUMENT, "whole tilemap");
}

static void rows_draw_what_their_layer_did_in_every_orientation(void **state)
{
    static const char *const grids[] = {"'orthogonal'", "'isometric'", "'staggered' staggeraxis='x'",
                                        "'hexagonal' staggeraxis='y' hexsidelength='4'"};
    static coir_color whole[64 * 64];
    const fixture *game = *state;
    for (size_t i = 0; i < COUNT(grids); i++) {
        coir_node level =
            show(game, load_map(game, MAP_WITH("orientation=%s", 3, 3, SHEET LAYER("1,2,3,4,5,6,7,1,2")), grids[i]));
        coir_node_set_scale(level, (coir_vec2){2.37F, 2.37F});
        coir_node_set_position(level, (coir_vec2){-20.3F, 17.6F});
        memcpy(whole, shoot(game->director), sizeof whole);
        coir_node_set_y_sort(coir_node_find(level, "ground"), true);
        run_frames(game->director, 2);
        assert_true(coir_node_child_count(coir_node_find(level, "ground")) > 0);
        assert_memory_equal(shoot(game->director), whole, sizeof whole);
    }
}

static void an_infinite_map_gains_rows_and_they_animate(void **state)
{
    const fixture *game = *state;
    coir_map map = load_map(
        game, MAP_WITH("infinite='1'", 1, 1,
                       SHEET_WITH("", "<tile id='0'><animation><frame tileid='0' duration='100'/>"
                                      "<frame tileid='1' duration='100'/></animation></tile>") "<layer name='ground'><data "
                                                                                               "encoding='csv'/></layer>"));
    coir_node level = show(game, map), ground = coir_node_find(level, "ground");
    coir_node_set_y_sort(ground, true);
    run_frames(game->director, 1);
    coir_cell cell = {-70, -500};
    coir_node_set_position(level, coir_vec2_subtract((coir_vec2){32, 32}, coir_map_cell_center(map, cell)));
    assert_true(coir_tilemap_set_tile(ground, cell, (coir_tile){.id = 1}));
    look(game);
    assert_pixel(32, 32, RED);
    run_frames(game->director, 6);
    shoot(game->director);
    assert_pixel(32, 32, GREEN);
}

static void an_object_layer_sorts_by_y_and_keeps_its_shapes(void **state)
{
    const fixture *game = *state;
    coir_node level = show(
        game,
        load_map(game, MAP(4, 4,
                           SHEET_WITH("", "<tile id='0'><objectgroup><object width='2' height='8'/></objectgroup></tile>")
                               OBJECTS("<object id='1' gid='1' x='8' y='20'/><object id='2' gid='3' x='8' y='22'/>"))));
    coir_node things = coir_node_find(level, "things"), red = coir_tilemap_object(level, 1);
    coir_node_set_y_sort(things, true);
    stand_at(game, red, 8, 8);
    assert_pixel(12, 13, RED);
    coir_node_set_y_sort(things, false);
    look(game);
    assert_pixel(12, 13, BLUE);

    coir_node actors = coir_node_create(level);
    coir_node_set_position(actors, (coir_vec2){5, 5});
    coir_tilemap_sort_into(things, actors);
    coir_sprite_set_flip_x(red, true);
    coir_map_object shape;
    assert_int_equal(coir_tilemap_shapes(things, (coir_rect){0, 0, 32, 32}, &shape, 1), 1);
    assert_rect(shape.bounds, 14, 8, 2, 8);
}

static void a_tile_object_is_a_sprite(void **state)
{
    const fixture *game = *state;
    coir_map map = load_map(game, MAP(2, 1, SHEET OBJECTS("<object id='1' gid='%u' y='8'/>")), 0x80000004U);
    coir_node object = coir_tilemap_object(show(game, map), 1);
    coir_image tile = coir_sprite_image(object);
    assert_true(coir_sprite_flip_x(object) && !coir_sprite_flip_y(object));
    assert_vec2(coir_image_size(tile), 8, 8);
    coir_node_set_position(coir_sprite_create(game->scene, tile), (coir_vec2){20, 4});
    look(game);
    assert_pixel(0, 7, GREEN);
    assert_pixel(16, 7, RED);

    assert_true(coir_sprite_set_flip_x(object, false));
    look(game);
    assert_pixel(0, 7, RED);
    assert_true(coir_sprite_set_rect(object, (coir_rect){0, 4, 4, 4}));
    look(game);
    assert_pixel(0, 3, BLUE);
    assert_pixel(0, 7, BLACK);

    const coir_color yellow = rgb(YELLOW);
    coir_animation_frame frame = {.image = coir_image_create(game->director, 1, 1, &yellow), .seconds = 1};
    coir_animation animation = coir_animation_create(game->director, &frame, 1);
    assert_true(coir_action_animate(coir_action_create(object), animation));
    look(game);
    assert_pixel(0, 0, YELLOW);

    coir_map_unload(map);
    assert_vec2(coir_image_size(tile), 0, 0);
}

/* What a replay checks. */
static uint64_t hash_of(const fixture *game)
{
    return coir_stage_hash(coir_stage_find(game->scene).stage);
}

static void a_replay_checks_what_the_game_sets_and_not_what_the_file_does(void **state)
{
    const fixture *game = *state;
    put_text(game->director, "level.tmx", MAP(1, 1, SHEET LAYER("1") OBJECTS("<object id='1' gid='1' y='8'/>")));
    coir_map map = coir_map_load(game->director, "level.tmx");
    show(game, map);
    uint64_t plain = hash_of(game);
    coir_map_unload(map);
    put_text(game->director, "level.tmx", MAP(1, 1, SHEET LAYER("1") OBJECTS("<object id='1' gid='3221225474' y='8'/>")));
    coir_node level = show(game, coir_map_load(game->director, "level.tmx")), object = coir_tilemap_object(level, 1);
    assert_true(coir_sprite_flip_y(object) && hash_of(game) == plain);

    coir_sprite_set_flip_y(object, false);
    uint64_t flipped = hash_of(game);
    coir_sprite_set_rect(object, (coir_rect){0, 0, 4, 4});
    coir_node_set_size(object, (coir_vec2){8, 8});
    uint64_t cropped = hash_of(game);
    coir_node_set_y_sort(coir_node_find(level, "ground"), true);
    uint64_t sorted = hash_of(game);
    assert_true(flipped != plain && cropped != flipped && sorted != cropped);
    run_frames(game->director, 1);
    assert_true(hash_of(game) == sorted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        map_picture_test(a_hero_walks_behind_a_tree_tile),
        map_picture_test(layers_and_objects_share_one_parent),
        map_picture_test(rows_take_the_flash_the_parameters_and_the_colour_that_cascades),
        map_picture_test(a_layer_draws_itself_again_when_its_parent_has_gone),
        map_picture_test(rows_draw_what_their_layer_did_in_every_orientation),
        map_picture_test(an_infinite_map_gains_rows_and_they_animate),
        map_picture_test(an_object_layer_sorts_by_y_and_keeps_its_shapes),
        map_picture_test(a_tile_object_is_a_sprite),
        map_picture_test(a_replay_checks_what_the_game_sets_and_not_what_the_file_does),
    };
    support_install();
    return picture_run(tests, COUNT(tests));
}
