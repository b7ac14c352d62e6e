/* What a tilemap draws, on every back end. */
#include "rig.h"

#include <stdio.h>

static void look_at(const fixture *game, coir_map map)
{
    show(game, map);
    shoot(game->director);
}

/* The quarters of a square, in the order of reading. */
static void assert_quarters(int left, int bottom, int side, const uint32_t colors[4])
{
    for (int i = 0; i < 4; i++) {
        assert_pixel(left + i % 2 * (side - 1), bottom + (1 - i / 2) * (side - 1), colors[i]);
    }
}

static void flips_apply_after_the_diagonal_one(void **state)
{
    static const uint32_t expected[8][4] = {{RED, GREEN, BLUE, WHITE}, {RED, BLUE, GREEN, WHITE}, {BLUE, WHITE, RED, GREEN},
                                            {GREEN, WHITE, RED, BLUE}, {GREEN, RED, WHITE, BLUE}, {BLUE, RED, WHITE, GREEN},
                                            {WHITE, BLUE, GREEN, RED}, {WHITE, GREEN, BLUE, RED}};
    for (unsigned flips = 0; flips < 8; flips++) {
        look_at(*state, load_map(*state, MAP(2, 1, SHEET LAYER("0,%u")), flips << 29 | 4));
        assert_quarters(8, 0, 8, expected[flips]);
        assert_pixel(7, 0, BLACK);
        assert_pixel(16, 7, BLACK);
    }
}

static void a_layer_may_have_the_screen_blend_mode(void **state)
{
    look_at(*state, load_map(*state, MAP(1, 1, SHEET LAYER("1") LAYER_WITH("mode='screen'", "3"))));
    assert_pixel(4, 4, MAGENTA);
}

static void hexagonal_tiles_turn_by_sixths(void **state)
{
    /* The colour a little to the right of the top, after 0, 60, 120 and 180 degrees. */
    static const uint32_t at_the_top[] = {GREEN, RED, BLUE, BLUE};
    static const unsigned turns[] = {0, 0x20000000, 0x10000000, 0x30000000};
    const fixture *game = *state;
    for (size_t i = 0; i < COUNT(turns); i++) {
        coir_map map =
            load_map(game, MAP_WITH("orientation='hexagonal' staggeraxis='x' hexsidelength='4'", 1, 1, SHEET LAYER("%u")),
                     turns[i] | 4);
        coir_node_set_scale(show(game, map), (coir_vec2){8, 8});
        shoot(game->director);
        assert_pixel(37, 52, at_the_top[i]);
    }
}

static void large_tiles_overlap_in_the_render_order(void **state)
{
    static const struct {
        const char *order;
        uint32_t in_front;
    } cases[] = {{"right-down", CYAN}, {"right-up", GREEN}, {"left-down", YELLOW}, {"left-up", RED}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        look_at(*state, load_map(*state,
                                 "<map renderorder='%s' width='2' height='2' tilewidth='4' tileheight='4'>" SHEET LAYER(
                                     "1,2,5,6") "</map>",
                                 cases[i].order));
        assert_pixel(5, 5, cases[i].in_front);
    }
}

static void every_orientation_draws_a_tile_over_its_cell(void **state)
{
    static const char *const grids[] = {"'isometric'", "'staggered' staggeraxis='y' staggerindex='even'",
                                        "'staggered' staggeraxis='x'", "'hexagonal' staggeraxis='y' hexsidelength='4'",
                                        "'hexagonal' staggeraxis='x' staggerindex='even' hexsidelength='4'"};
    static const coir_vec2 centers[] = {{12, 12}, {12, 8}, {8, 12}, {16, 10}, {10, 16}};
    for (size_t i = 0; i < COUNT(grids); i++) {
        coir_map map = load_map(*state, MAP_WITH("orientation=%s", 3, 3, SHEET LAYER("0,0,0,0,4,0,0,0,0")), grids[i]);
        coir_vec2 center = coir_map_cell_center(map, (coir_cell){1, 1});
        assert_vec2(center, centers[i].x, centers[i].y);
        look_at(*state, map);
        assert_quarters((int)center.x - 4, (int)center.y - 4, 8, (uint32_t[]){RED, GREEN, BLUE, WHITE});
    }
}

static void tileset_is_cut_by_its_margin_and_spacing_and_moved_by_its_offset(void **state)
{
    look_at(*state,
            load_map(*state, MAP(2, 1,
                                 "<tileset firstgid='1' tilewidth='4' tileheight='4' margin='2' spacing='4'><tileoffset "
                                 "x='1' y='-2'/><image source='sheet.png' trans='00ffff'/></tileset>" LAYER("4,6"))));
    assert_quarters(1, 2, 4, (uint32_t[]){RED, GREEN, BLUE, WHITE});
    assert_pixel(0, 2, BLACK);
    assert_pixel(10, 3, BLACK);
}

static void collection_shows_whole_images_or_parts_at_their_size_or_the_grids(void **state)
{
    static const char map[] = MAP(
        8, 1,
        "<tileset firstgid='1' %s><tile id='7' x='24' y='0' width='8' height='4'><image source='sheet.png'/></tile><tile "
        "id='2'><image source='sheet.png'/></tile></tileset>" LAYER("8,0,3,0,0,0,0,0"));
    look_at(*state, load_map(*state, map, ""));
    assert_quarters(0, 0, 8, (uint32_t[]){BLACK, BLACK, RED, GREEN});
    assert_pixel(16, 15, RED);
    assert_pixel(47, 0, WHITE);

    look_at(*state, load_map(*state, map, "tilerendersize='grid'"));
    assert_quarters(0, 0, 8, (uint32_t[]){RED, GREEN, RED, GREEN});
    assert_pixel(24, 0, BLACK);

    look_at(*state, load_map(*state, map, "tilerendersize='grid' fillmode='preserve-aspect-fit'"));
    assert_quarters(0, 0, 8, (uint32_t[]){BLACK, BLACK, BLACK, BLACK});
    assert_pixel(0, 2, RED);
}

static void groups_pass_down_their_offset_opacity_tint_and_visibility(void **state)
{
    look_at(*state, load_map(*state, MAP(1, 1,
                                         SHEET "<group offsetx='8' opacity='0.5' tintcolor='#ff80ff'>" LAYER_WITH(
                                             "offsety='-8' tintcolor='#80ffff00'",
                                             "8") "</group>"
                                                  "<group visible='0'>" LAYER("1") "</group>" LAYER_WITH(
                                                      "offsetx='32'", "1") LAYER_WITH("offsetx='32' mode='add'", "3"))));
    assert_pixel(8, 8, 0x402000);
    assert_pixel(0, 0, BLACK);
    assert_pixel(32, 0, MAGENTA);
}

static void image_layer_hangs_from_the_top_left_and_may_repeat(void **state)
{
    look_at(
        *state,
        load_map(*state,
                 MAP(8, 8, "<imagelayer offsetx='4' offsety='8' repeatx='1'><image source='sheet.png'/></imagelayer>")));
    assert_pixel(4, 55, RED);
    assert_pixel(36, 55, RED);
    assert_pixel(3, 40, WHITE);
    assert_pixel(4, 56, BLACK);
    assert_pixel(4, 39, BLACK);
}

static void embedded_image_is_drawn(void **state)
{
    look_at(
        *state,
        load_map(*state, MAP(1, 1,
                             "<tileset firstgid='1' tilewidth='1' tileheight='1'><image format='png'><data "
                             "encoding='base64'>iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGMwTpsJAAICATNWh+"
                             "JUAAAAAElFTkSuQmCC</data></image></tileset>" LAYER("1"))));
    assert_pixel(0, 0, 0x336699);
}

static void tile_objects_are_aligned_stretched_turned_and_sorted(void **state)
{
    static const char map[] = MAP(
        8, 8,
        SHEET_WITH("objectalignment='center'",
                   "") "<objectgroup draworder='%s'><object gid='4' x='16' y='48' width='16' height='16' rotation='90'/>"
                       "<object gid='1' x='48' y='50'/><object gid='2' x='48' y='48'/><object gid='3' x='48' y='48' "
                       "visible='0'/><object x='0' y='0' width='30' height='30'/></objectgroup>");
    look_at(*state, load_map(*state, map, "topdown"));
    assert_quarters(8, 8, 16, (uint32_t[]){BLUE, RED, WHITE, GREEN});
    assert_pixel(48, 15, RED);
    assert_pixel(1, 62, BLACK);
    look_at(*state, load_map(*state, map, "index"));
    assert_pixel(48, 15, GREEN);
}

static void sprite_with_a_layers_z_is_drawn_between_it_and_the_next(void **state)
{
    const fixture *game = *state;
    coir_node tilemap = show(game, load_map(game, MAP(2, 1, SHEET LAYER("1,1") LAYER_WITH("name='roof'", "0,2"))));
    coir_node_set_z(add_box(tilemap, 8, 4, 8, 8), coir_node_z(coir_node_find(tilemap, "ground")));
    shoot(game->director);
    assert_pixel(6, 4, WHITE);
    assert_pixel(10, 4, GREEN);
}

static void changed_tile_shows_in_one_tilemap_only(void **state)
{
    const fixture *game = *state;
    coir_map map = load_map(game, MAP(2, 1, SHEET LAYER("1,1")));
    coir_node layer = coir_node_find(show(game, map), "ground");
    coir_node_set_position(coir_tilemap_create(game->scene, map), (coir_vec2){0, 8});
    assert_true(coir_tilemap_set_tile(layer, (coir_cell){1, 0}, (coir_tile){.id = 4, .flip_y = true}));
    shoot(game->director);
    assert_quarters(8, 0, 8, (uint32_t[]){BLUE, WHITE, RED, GREEN});
    assert_pixel(8, 8, RED);
}

static void tiles_are_animated_on_the_clock_of_their_node(void **state)
{
    const fixture *game = *state;
    coir_node tilemap =
        show(game, load_map(game, MAP(3, 1,
                                      SHEET_WITH("", "<tile id='0'><animation><frame tileid='1' duration='100'/><frame "
                                                     "tileid='2' duration='200'/></animation></tile>"
                                                     "<tile id='4'><animation><frame tileid='5' duration='100'/><frame "
                                                     "tileid='6' duration='0'/></animation></tile>") LAYER("1,5,0")
                                          OBJECTS("<object gid='1' x='16' y='8'/>"))));
    static const struct {
        double dt;
        bool paused;
        uint32_t looping, once;
    } steps[] = {{0.099, false, GREEN, CYAN},
                 {0.001, false, BLUE, MAGENTA},
                 {0.25, true, BLUE, MAGENTA},
                 {0.199, false, BLUE, MAGENTA},
                 {0.001, false, GREEN, MAGENTA}};
    for (size_t i = 0; i < COUNT(steps); i++) {
        coir_node_set_paused(tilemap, steps[i].paused);
        coir_director_advance(game->director, steps[i].dt);
        shoot(game->director);
        assert_pixel(4, 4, steps[i].looping);
        assert_pixel(12, 4, steps[i].once);
        assert_pixel(20, 4, steps[i].looping);
    }
}

static void parallax_counts_from_its_origin_and_multiplies_through_groups(void **state)
{
    const fixture *game = *state;
    coir_node world = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    coir_tilemap_create(world, load_map(game, MAP_WITH("parallaxoriginx='8'", 1, 1,
                                                       SHEET LAYER("1") "<group parallaxx='0.5'>" LAYER_WITH(
                                                           "parallaxx='0.5' offsety='-8'", "2") "</group>")));
    coir_camera_set_position(world, (coir_vec2){24, 32});
    run_frames(game->director, 1);
    shoot(game->director);
    assert_quarters(8, 0, 8, (uint32_t[]){RED, RED, RED, RED});
    assert_quarters(20, 8, 8, (uint32_t[]){GREEN, GREEN, GREEN, GREEN});
}

static void tile_that_reaches_into_the_view_from_a_cell_outside_is_drawn(void **state)
{
    const fixture *game = *state;
    coir_map map = load_map(
        game, MAP(1, 1, "<tileset firstgid='1'><tile id='0'><image source='sheet.png'/></tile></tileset>" LAYER("1")));
    coir_node_set_position(show(game, map), (coir_vec2){-31, -15});
    shoot(game->director);
    assert_pixel(0, 0, GREEN);
}

/* So many siblings are sifted by their rectangles, which a tileset's offset may leave. */
static void one_object_in_view_is_found_among_thousands(void **state)
{
    static char objects[2000 * 48];
    for (int i = 0, size = 0; i < 2000; i++) {
        size +=
            snprintf(objects + size, 48, "<object id='%d' gid='%d' x='%d' y='8'/>", i + 1, i == 1500 ? 10 : 1, i * 1000);
    }
    const fixture *game = *state;
    coir_node tilemap = show(game, load_map(game,
                                            MAP(1, 1,
                                                SHEET "<tileset firstgid='9' tilewidth='8' tileheight='8'><tileoffset "
                                                      "x='500' y='0'/><image source='sheet.png'/></tileset>" OBJECTS("%s")),
                                            objects));
    static const struct {
        float x;
        uint32_t color;
    } views[] = {{7000, RED}, {7500, BLACK}, {900007, RED}, {1500000, BLACK}, {1500500, GREEN}};
    for (size_t i = 0; i < COUNT(views); i++) {
        coir_node_set_position(tilemap, (coir_vec2){-views[i].x, 0});
        shoot(game->director);
        assert_pixel(0, 4, views[i].color);
    }
    coir_node_set_position(coir_tilemap_object(tilemap, 3), (coir_vec2){1500500, 8});
    shoot(game->director);
    assert_pixel(0, 12, RED);
}

static void map_with_a_density_in_its_name_cuts_a_plain_sheet_by_its_own_pixels(void **state)
{
    const fixture *game = *state;
    put_text(game->director, "level@2x.tmx", MAP(2, 1, SHEET LAYER("2,3")));
    show(game, loaded(coir_map_load(game->director, "level@2x.tmx")));
    shoot(game->director);
    assert_pixel(2, 2, GREEN);
    assert_pixel(6, 2, BLUE);
}

static void embedded_image_takes_its_transparent_colour(void **state)
{
    const fixture *game = *state;
    for (int clear = 0; clear < 2; clear++) {
        show(game,
             load_map(game,
                      MAP(1, 1,
                          "<imagelayer><image trans='%s'><data encoding='base64'>"
                          "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGP4DwQACfsD/fteaysAAAAASUVORK5CYII="
                          "</data></image></imagelayer>"),
                      clear ? "ffffff" : "ff00ff"));
        shoot(game->director);
        assert_pixel(0, 7, clear ? BLACK : WHITE);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        map_picture_test(map_with_a_density_in_its_name_cuts_a_plain_sheet_by_its_own_pixels),
        map_picture_test(embedded_image_takes_its_transparent_colour),
        map_picture_test(flips_apply_after_the_diagonal_one),
        map_picture_test(a_layer_may_have_the_screen_blend_mode),
        map_picture_test(hexagonal_tiles_turn_by_sixths),
        map_picture_test(large_tiles_overlap_in_the_render_order),
        map_picture_test(every_orientation_draws_a_tile_over_its_cell),
        map_picture_test(tileset_is_cut_by_its_margin_and_spacing_and_moved_by_its_offset),
        map_picture_test(collection_shows_whole_images_or_parts_at_their_size_or_the_grids),
        map_picture_test(groups_pass_down_their_offset_opacity_tint_and_visibility),
        map_picture_test(image_layer_hangs_from_the_top_left_and_may_repeat),
        map_picture_test(embedded_image_is_drawn),
        map_picture_test(tile_objects_are_aligned_stretched_turned_and_sorted),
        map_picture_test(sprite_with_a_layers_z_is_drawn_between_it_and_the_next),
        map_picture_test(changed_tile_shows_in_one_tilemap_only),
        map_picture_test(tiles_are_animated_on_the_clock_of_their_node),
        map_picture_test(parallax_counts_from_its_origin_and_multiplies_through_groups),
        map_picture_test(tile_that_reaches_into_the_view_from_a_cell_outside_is_drawn),
        map_picture_test(one_object_in_view_is_found_among_thousands),
    };
    return picture_run(tests, COUNT(tests));
}
