/* Objects, templates and collision shapes. */
#include "rig.h"

static bool has(coir_map map, const char *name, float x, float y)
{
    return coir_map_object_contains(coir_map_find_object(map, name), (coir_vec2){x, y});
}

static void each_shape_lies_where_tiled_shows_it(void **state)
{
    const coir_map maps[] = {
        load_map(*state, MAP(8, 8,
                             SHEET OBJECTS(
                                 "<object id='4' name='box' type='wall' x='10' y='4' width='20' height='10' rotation='90'/>"
                                 "<object name='egg' width='20' height='10'><ellipse/></object><object name='pill' "
                                 "width='30' height='10'><capsule/></object>"
                                 "<object name='spot' x='3' y='5'><point/></object><object name='wedge' x='8' "
                                 "y='8'><polygon points='0,0 16,0 0,1.6e1'/></object>"
                                 "<object name='path' x='8' y='8'><polyline points='0,0 16,0 0,-4'/></object><object "
                                 "name='sign' width='9' height='9'><text>Hi &amp; bye</text></object>"
                                 "<object name='crate' gid='2147483650' x='16' y='24' width='16' height='4'/>"))),
        load_map(*state, JSON_MAP(8, 8, "",
                                  "{'type':'objectgroup','name':'things','objects':[{'id':4,'name':'box','class':'wall','x'"
                                  ":10,'y':4,'width':20,'height':10,'rotation':90},"
                                  "{'name':'egg','width':20,'height':10,'ellipse':true},{'name':'pill','width':30,'height':"
                                  "10,'capsule':true},"
                                  "{'name':'spot','x':3,'y':5,'point':true},{'name':'wedge','x':8,'y':8,'polygon':[{'x':0,'"
                                  "y':0},{'x':16,'y':0},{'x':0,'y':16}]},"
                                  "{'name':'path','x':8,'y':8,'polyline':[{'x':0,'y':0},{'x':16,'y':0},{'x':0,'y':-4}]},{'"
                                  "name':'sign','width':9,'height':9,'text':{'text':'Hi & bye'}},"
                                  "{'name':'crate','gid':2147483650,'x':16,'y':24,'width':16,'height':4}]}")),
    };
    for (size_t i = 0; i < COUNT(maps); i++) {
        coir_map map = maps[i];
        const coir_map_object *objects = coir_map_describe(map).objects;
        for (int shape = COIR_MAP_RECTANGLE; shape <= COIR_MAP_TILE; shape++) {
            assert_int_equal(objects[shape].shape, shape);
            assert_ptr_equal(coir_map_object_with_id(map, 4 + shape), &objects[shape]);
        }
        assert_string_equal(objects[0].type, "wall");
        assert_string_equal(objects[0].layer, "things");
        assert_vec2(objects[0].position, 10, 60);
        assert_rect(objects[0].bounds, 0, 40, 10, 20);
        assert_true(has(map, "box", 1, 41) && !has(map, "box", 11, 59));
        assert_true(has(map, "egg", 1, 59) && !has(map, "egg", 3, 63));
        assert_true(has(map, "pill", 5, 63.9F) && !has(map, "pill", 1, 63));
        assert_true(has(map, "wedge", 10, 54) && !has(map, "wedge", 22, 42));
        assert_false(has(map, "spot", 3, 59) || has(map, "path", 9, 57));
        assert_rect(objects[COIR_MAP_POLYLINE].bounds, 8, 56, 16, 4);
        assert_string_equal(objects[COIR_MAP_TEXT].text, "Hi & bye");
        assert_rect(objects[COIR_MAP_TILE].bounds, 16, 40, 16, 4);
        assert_true(objects[COIR_MAP_TILE].tile.id == 2 && objects[COIR_MAP_TILE].tile.flip_x);

        coir_vec2 corners[3];
        assert_int_equal(coir_map_object_outline(&objects[COIR_MAP_ELLIPSE], corners, 3), 32);
        assert_vec2(corners[0], 0, 59);
        assert_int_equal(coir_map_object_outline(&objects[COIR_MAP_POLYGON], corners, 3), 3);
        assert_vec2(corners[2], 8, 40);
    }
}

static void isometric_shapes_lie_flat_and_tiles_stand_up(void **state)
{
    coir_map map = load_map(
        *state,
        "<map orientation='isometric' width='4' height='4' tilewidth='16' tileheight='8'>" SHEET OBJECTS(
            "<object name='cell' x='16' y='8' width='8' height='8'/><object name='tree' gid='1' x='20' y='12'/>") "</map>");
    coir_vec2 middle = coir_map_cell_center(map, (coir_cell){2, 1});
    assert_vec2(middle, 40, 16);
    assert_rect(coir_map_find_object(map, "cell")->bounds, 32, 12, 16, 8);
    assert_true(has(map, "cell", 46, 16) && !has(map, "cell", 46, 19));
    assert_rect(coir_map_find_object(map, "tree")->bounds, 36, 16, 8, 8);
}

static void object_overrides_its_template_and_that_its_tile(void **state)
{
    const fixture *game = *state;
    put_text(
        game->director, "parts/foes.tsx",
        "<tileset tilewidth='8' tileheight='8'><image source='../sheet.png'/><tile id='2' type='foe'>" PROPERTIES(
            "<property name='a' value='tile'/><property name='b' value='tile'/><property name='c' value='tile'/>") "</"
                                                                                                                   "tile></"
                                                                                                                   "tileset"
                                                                                                                   ">");
    put_text(
        game->director, "parts/bat.tx",
        "<template><tileset firstgid='5' source='foes.tsx'/><object name='bat' gid='7' width='16' height='12'>" PROPERTIES(
            "<property name='b' value='template'/><property name='c' value='template'/>") "</object></template>");
    put_text(game->director, "parts/pit.tj",
             "{'type':'template','object':{'name':'pit','width':6,'height':4,'ellipse':true}}");

    /* The template's tileset need not be among the map's. */
    const char *const tilesets[] = {"<tileset firstgid='20' source='parts/foes.tsx'/>", ""};
    for (size_t i = 0; i < COUNT(tilesets); i++) {
        coir_map map = load_map(game,
                                MAP(4, 4,
                                    SHEET "%s" OBJECTS("<object template='parts/bat.tx' x='8' y='32'>" PROPERTIES(
                                        "<property name='c' value='own'/>") "</object>"
                                                                            "<object template='parts/pit.tj' name='well' "
                                                                            "x='2' y='2' width='10' height='4'/>")),
                                tilesets[i]);
        const coir_map_object *bat = coir_map_find_object(map, "bat"), *well = coir_map_find_object(map, "well");
        assert_string_equal(bat->type, "foe");
        assert_rect(bat->bounds, 8, 0, 16, 12);
        assert_int_equal(bat->tile.id, coir_map_describe(map).tilesets[1].first_id + 2);
        assert_string_equal(coir_properties_find(bat->properties, "a").text, "tile");
        assert_string_equal(coir_properties_find(bat->properties, "b").text, "template");
        assert_string_equal(coir_properties_find(bat->properties, "c").text, "own");
        assert_int_equal(well->shape, COIR_MAP_ELLIPSE);
        assert_rect(well->bounds, 2, 26, 10, 4);
    }
}

/* The first tile has a box in its top left, and the second one that sticks out to the right. */
#define SOLID_SHEET                                                                                                        \
    SHEET_WITH("", "<tile id='0'><objectgroup><object type='ledge' width='4' height='2'/></objectgroup></tile><tile "      \
                   "id='1'><objectgroup><object x='20' width='4' height='8'/></objectgroup></tile>")

static void collision_shapes_are_flipped_and_placed_with_their_tiles(void **state)
{
    const fixture *game = *state;
    coir_node layer = coir_node_find(
        show(game, load_map(game, MAP(4, 2, SOLID_SHEET LAYER("1,2147483649,1073741825,536870913,2,3,0,0")))), "ground");
    coir_map_object shapes[8];
    assert_int_equal(coir_tilemap_shapes(layer, (coir_rect){0, 0, 32, 16}, shapes, 8), 5);
    assert_string_equal(shapes[0].type, "ledge");
    assert_rect(shapes[0].bounds, 0, 14, 4, 2);
    assert_rect(shapes[1].bounds, 12, 14, 4, 2);
    assert_rect(shapes[2].bounds, 16, 8, 4, 2);
    assert_rect(shapes[3].bounds, 24, 12, 2, 4);
    assert_true(shapes[3].tile.flip_diagonal && coir_map_object_contains(&shapes[3], (coir_vec2){25, 13}));

    assert_int_equal(coir_tilemap_shapes(layer, (coir_rect){22, 3, 0, 0}, shapes, 1), 1);
    assert_int_equal(shapes[0].tile.id, 2);
    assert_true(coir_tilemap_set_tile(layer, (coir_cell){0, 1}, (coir_tile){0}));
    assert_int_equal(coir_tilemap_shapes(layer, (coir_rect){22, 3, 0, 0}, NULL, 0), 0);
}

static void tile_object_takes_its_shapes_where_its_node_goes(void **state)
{
    const fixture *game = *state;
    coir_map map = load_map(
        game, MAP(8, 8,
                  SOLID_SHEET "<objectgroup name='things' offsetx='100'><object id='1' name='lift' gid='1' y='64' "
                              "width='16' height='16'/><object id='2' x='40' y='60' width='4' height='4'/></objectgroup>"));
    assert_rect(coir_map_object_with_id(map, 2)->bounds, 140, 0, 4, 4);
    coir_node tilemap = show(game, map), layer = coir_node_find(tilemap, "things"), lift = coir_tilemap_object(tilemap, 1);
    assert_string_equal(coir_node_name(lift), "lift");
    assert_false(coir_tilemap_object(tilemap, 2).id);

    coir_map_object shapes[2];
    coir_node_set_position(lift, (coir_vec2){5, 20});
    assert_int_equal(coir_tilemap_shapes(layer, (coir_rect){0, 0, 64, 64}, shapes, 2), 2);
    assert_rect(shapes[0].bounds, 5, 32, 8, 4);
    assert_rect(shapes[1].bounds, 40, 0, 4, 4);

    coir_node_destroy(lift);
    assert_false(coir_tilemap_object(tilemap, 1).id);
    assert_int_equal(coir_tilemap_shapes(layer, (coir_rect){0, 0, 64, 64}, shapes, 2), 1);
    assert_int_equal(coir_error_code(), COIR_ERROR_NONE);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        map_test(each_shape_lies_where_tiled_shows_it),
        map_test(isometric_shapes_lie_flat_and_tiles_stand_up),
        map_test(object_overrides_its_template_and_that_its_tile),
        map_test(collision_shapes_are_flipped_and_placed_with_their_tiles),
        map_test(tile_object_takes_its_shapes_where_its_node_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
