/* What a game does with a tilemap, and what that costs. */
#include "rig.h"

#include "director/director.h"
#include "scene/hash.h"

static const char *const grids[] = {
    "'orthogonal'",
    "'isometric'",
    "'staggered' staggeraxis='x'",
    "'staggered' staggeraxis='y' staggerindex='even'",
    "'hexagonal' staggeraxis='x' staggerindex='even' hexsidelength='10'",
    "'hexagonal' staggeraxis='y' hexsidelength='6'",
    "'hexagonal'",
};

static coir_map endless(const fixture *game, const char *grid)
{
    return load_map(
        game,
        "<map orientation=%s infinite='1' width='7' height='5' tilewidth='20' tileheight='14'>" SHEET LAYER("") "</map>",
        grid);
}

static coir_cell roll_cell(uint64_t *dice, int reach)
{
    int x = (int)roll(dice, 2 * (uint32_t)reach);
    return (coir_cell){x - reach, (int)roll(dice, 2 * (uint32_t)reach) - reach};
}

static void points_around_a_cells_center_are_in_it(void **state)
{
    uint64_t dice = 1;
    for (size_t i = 0; i < COUNT(grids); i++) {
        coir_map map = endless(*state, grids[i]);
        for (int trial = 0; trial < 500; trial++) {
            /* The diamond in a cell's box is inside every shape of cell. */
            coir_cell cell = roll_cell(&dice, 200);
            float across = roll_between(&dice, -0.98F, 0.98F),
                  up = roll_between(&dice, -0.98F, 0.98F) * (1 - fabsf(across));
            coir_vec2 center = coir_map_cell_center(map, cell);
            coir_cell found = coir_map_cell_at(map, (coir_vec2){center.x + 10 * across, center.y + 7 * up});
            assert_memory_equal(&found, &cell, sizeof cell);
        }
    }
}

static void corner_of_a_hexagon_is_in_it_and_that_of_its_box_is_not(void **state)
{
    coir_map map = endless(*state, "'hexagonal' staggeraxis='x' hexsidelength='10'");
    coir_vec2 center = coir_map_cell_center(map, (coir_cell){2, 2});
    assert_int_equal(coir_map_cell_at(map, (coir_vec2){center.x + 4.8F, center.y + 6.8F}).x, 2);
    coir_cell beside = coir_map_cell_at(map, (coir_vec2){center.x + 5.5F, center.y + 6.8F});
    assert_true(beside.x == 3 && beside.y == 1);
}

static void cells_hold_what_was_last_put_in_them(void **state)
{
    uint64_t dice = 2;
    for (size_t i = 0; i < COUNT(grids); i++) {
        coir_node layer = coir_node_find(show(*state, endless(*state, grids[i])), "ground");
        int model[80][80] = {{0}};
        for (int trial = 0; trial < 4000; trial++) {
            coir_cell cell = roll_cell(&dice, 40);
            int *id = &model[cell.y + 40][cell.x + 40];
            assert_int_equal(coir_tilemap_tile(layer, cell).id, *id);
            *id = (int)roll(&dice, 9);
            assert_true(coir_tilemap_set_tile(layer, cell, (coir_tile){.id = *id}));
        }
    }
}

static void wrong_cell_tile_or_node_is_refused(void **state)
{
    const fixture *game = *state;
    coir_node tilemap = show(game, load_map(game, MAP(2, 1, SHEET LAYER("1,2") OBJECTS("")))),
              layer = coir_node_find(tilemap, "ground");
    assert_int_equal(coir_tilemap_tile(layer, (coir_cell){INT32_MIN, INT32_MAX}).id, 0);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
    assert_false(coir_tilemap_set_tile(layer, (coir_cell){2, 0}, (coir_tile){.id = 1}));
    assert_error(COIR_ERROR_ARGUMENT, "(2, 0) is outside the map");
    assert_false(coir_tilemap_set_tile(layer, (coir_cell){0, 0}, (coir_tile){.id = 9}));
    assert_error(COIR_ERROR_ARGUMENT, "no tileset has the tile 9");
    assert_false(coir_tilemap_set_tile(layer, (coir_cell){0, 0}, (coir_tile){.id = -1}));
    assert_error(COIR_ERROR_ARGUMENT, "no tileset has the tile -1");
    assert_false(coir_tilemap_set_tile(coir_node_find(tilemap, "things"), (coir_cell){0, 0}, (coir_tile){.id = 1}));
    assert_error(COIR_ERROR_ARGUMENT, "\"things\" is not a layer of tiles");
    assert_int_equal(coir_tilemap_tile(tilemap, (coir_cell){0, 0}).id, 0);
    assert_error(COIR_ERROR_ARGUMENT, "the node is a whole tilemap");
    assert_int_equal(coir_tilemap_shapes(game->scene, (coir_rect){0}, NULL, 0), 0);
    assert_error(COIR_ERROR_ARGUMENT, "not a part of a tilemap");
    assert_string_equal(ids_of(layer, 2, 1), "1 2");
}

static coir_node filled(const fixture *game, int side)
{
    coir_node tilemap = show(game, load_map(game, MAP_WITH("infinite='1'", 1, 1, SHEET LAYER("")))),
              layer = coir_node_find(tilemap, "ground");
    for (int i = 0; i < side * side; i++) {
        coir_tilemap_set_tile(layer, (coir_cell){i % side, -(i / side)}, (coir_tile){.id = 2});
    }
    return tilemap;
}

static void frame_draws_what_is_in_view_and_allocates_nothing(void **state)
{
    const fixture *game = *state;
    coir_node tilemap = filled(game, 256);
    coir_node_set_position(tilemap, (coir_vec2){-101, -101});
    run_frames(game->director, 2);
    long made = allocations_made();
    coir_node_set_position(tilemap, (coir_vec2){-1001, -803});
    run_frames(game->director, 1);
    assert_int_equal(allocations_made(), made);
    assert_int_equal(coir_director_stats(game->director).quads, 9 * 9);
    assert_int_equal(coir_director_stats(game->director).batches, 1);
}

static void distant_map_costs_no_more_quads_than_pixels(void **state)
{
    const fixture *game = *state;
    coir_node_set_scale(filled(game, 256), (coir_vec2){0.01F, 0.01F});
    run_frames(game->director, 1);
    assert_in_range(coir_director_stats(game->director).quads, 1, 21 * 21);
    shoot(game->director);
    for (int i = 0; i < 18 * 18; i++) {
        assert_pixel(i % 18, i / 18, GREEN);
    }
}

/* A frame in which nothing has changed draws the last list again, so an animation has to ask for a new one. */
static void still_map_is_redrawn_only_when_a_tile_animates(void **state)
{
    const fixture *game = *state;
    show(game, load_map(game, MAP(1, 1,
                                  SHEET_WITH("", "<tile id='0'><animation><frame tileid='1' duration='250'/><frame "
                                                 "tileid='2' duration='250'/></animation></tile>") LAYER("1"))));
    run_frames(game->director, 1);
    uint64_t lists = game->director->graphics.list.serial;
    run_frames(game->director, 60);
    assert_int_equal(game->director->graphics.list.serial - lists, 4);
}

static void replay_notices_a_changed_tile(void **state)
{
    const fixture *game = *state;
    coir_node layer = coir_node_find(show(game, load_map(game, MAP(2, 1, SHEET LAYER("1,2")))), "ground");
    uint64_t first = coir_stage_hash(&game->director->stage);
    const coir_tile tiles[][2] = {
        {{.id = 2}, {.id = 1}}, {{.id = 1}, {0}}, {{.id = 1, .flip_x = true}, {.id = 2}}, {{.id = 1}, {.id = 2}}};
    for (size_t i = 0; i < COUNT(tiles); i++) {
        coir_tilemap_set_tile(layer, (coir_cell){0, 0}, tiles[i][0]);
        coir_tilemap_set_tile(layer, (coir_cell){1, 0}, tiles[i][1]);
        assert_int_equal(coir_stage_hash(&game->director->stage) == first, i + 1 == COUNT(tiles));
    }
}

/* Only a director that draws its frames has quads to count. */
static int set_up_drawing(void **state)
{
    fixture *game = *state = fixture_open(picture_director(DRAWER_GL, (coir_director_desc){.width = 64, .height = 64}));
    put_sheet(game->director, "sheet.png");
    return 0;
}
#define drawing_test(test) cmocka_unit_test_setup_teardown(test, set_up_drawing, game_tear_down)

static void set_column(coir_node layer, int x, int id)
{
    for (int y = -5; y < 30; y++) {
        assert_int_equal(coir_tilemap_tile(layer, (coir_cell){x, y}).id != 0, id == 0);
        assert_true(coir_tilemap_set_tile(layer, (coir_cell){x, y}, (coir_tile){.id = id}));
    }
}

static void endless_map_reuses_the_chunks_that_it_empties(void **state)
{
    fixture *game = *state;
    coir_node ground =
        coir_node_find(show(game, load_map(game, MAP_WITH("infinite='1'", 1, 1, SHEET LAYER("")))), "ground");
    long made = 0;
    for (int x = 0; x < 1000; x++) {
        made = x == 100 ? allocations_made() : made;
        set_column(ground, x, 1);
        if (x >= 40) {
            set_column(ground, x - 40, 0);
        }
    }
    assert_int_equal(allocations_made(), made);

    long live = allocations_live();
    for (int id = 1; id >= 0; id--) {
        for (int x = 0; x < 900; x++) {
            set_column(ground, x, id);
        }
    }
    assert_in_range(allocations_live(), 0, live + 32);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        map_test(points_around_a_cells_center_are_in_it),
        map_test(corner_of_a_hexagon_is_in_it_and_that_of_its_box_is_not),
        map_test(cells_hold_what_was_last_put_in_them),
        map_test(wrong_cell_tile_or_node_is_refused),
        drawing_test(frame_draws_what_is_in_view_and_allocates_nothing),
        drawing_test(distant_map_costs_no_more_quads_than_pixels),
        drawing_test(still_map_is_redrawn_only_when_a_tile_animates),
        map_test(replay_notices_a_changed_tile),
        map_test(endless_map_reuses_the_chunks_that_it_empties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
