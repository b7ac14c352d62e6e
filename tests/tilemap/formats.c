/* Every way that a map's file may be written. */
#include "rig.h"

static const char *ground(const fixture *game, coir_map map, int columns, int rows)
{
    return ids_of(coir_node_find(show(game, map), "ground"), columns, rows);
}

/* The cells are 1, 0, 3 and 4, and the last has all three flips. */
static const struct {
    const char *compression, *text;
} packed[] = {
    {"", "AQAAAAAAAAADAAAABAAA4A=="},
    {"zlib", "eJxjZIAAZiBmYWB4AAABKADp"},
    {"gzip", "H4sIAAAAAAACA2NkgABmIGZhYHgAAAioNOMQAAAA"},
    {"zstd", "KLUv/SAQgQAAAQAAAAAAAAADAAAABAAA4A=="},
};

static void assert_four_cells(const fixture *game, coir_map map)
{
    assert_string_equal(ground(game, map, 2, 2), "1 0/3 4");
    coir_tile last = coir_tilemap_tile(coir_node_find(game->scene, "ground"), (coir_cell){1, 1});
    assert_true(last.flip_x && last.flip_y && last.flip_diagonal && !last.turn_120);
}

static void every_encoding_gives_the_same_cells(void **state)
{
    const fixture *game = *state;
    assert_four_cells(game, load_map(game, MAP(2, 2, SHEET LAYER("\r\n1,0,\r\n3, 3758096388\r\n"))));
    assert_four_cells(game, load_map(game, MAP(2, 2,
                                               SHEET "<layer name='ground'><data><tile gid='1'/><tile/><tile "
                                                     "gid='3'/><tile gid='3758096388'/></data></layer>")));
    assert_four_cells(
        game, load_map(game, JSON_MAP(2, 2, "", "{'type':'tilelayer','name':'ground','data':[1.0, 0,\n3,3758096388]}")));
    for (size_t i = 0; i < COUNT(packed); i++) {
        assert_four_cells(
            game,
            load_map(
                game,
                MAP(2, 2, SHEET "<layer name='ground'><data encoding='base64' compression='%s'>\n  %s\n</data></layer>"),
                packed[i].compression, packed[i].text));
        assert_four_cells(
            game,
            load_map(game,
                     JSON_MAP(2, 2, "",
                              "{'type':'tilelayer','name':'ground','encoding':'base64','compression':'%s','data':'%s'}"),
                     packed[i].compression, packed[i].text));
    }
}

static void infinite_map_is_as_large_as_the_squares_that_hold_its_tiles(void **state)
{
    const fixture *game = *state;
    const coir_map maps[] = {
        load_map(game,
                 MAP_WITH("infinite='1'", 5, 5,
                          SHEET LAYER("<chunk x='40' y='2' width='2' height='1'>0,2</chunk><chunk x='-1' y='-17' width='1' "
                                      "height='2'>1,3</chunk><chunk x='900' y='0' width='1' height='1'>0</chunk>"))),
        load_map(game, JSON_MAP(5, 5, "'infinite':true,",
                                "{'type':'tilelayer','name':'ground','chunks':[{'x':40,'y':2,'width':2,'height':1,'data':["
                                "0,2]},{'x':-1,'y':-17,'width':1,'height':2,'data':[1,3]}]}")),
    };
    for (size_t i = 0; i < COUNT(maps); i++) {
        coir_map_info info = coir_map_describe(maps[i]);
        assert_true(info.infinite && info.first.x == -16 && info.first.y == -32 && info.columns == 64 && info.rows == 48);
        assert_vec2(coir_map_cell_center(maps[i], (coir_cell){-16, 15}), 4, 4);
        coir_node layer = coir_node_find(show(game, maps[i]), "ground");
        assert_int_equal(coir_tilemap_tile(layer, (coir_cell){41, 2}).id, 2);
        assert_int_equal(coir_tilemap_tile(layer, (coir_cell){-1, -16}).id, 3);
    }
    assert_vec2(coir_map_describe(load_map(game, MAP_WITH("infinite='1'", 5, 5, LAYER("")))).size, 8, 8);
}

static void paths_start_from_the_file_that_has_them(void **state)
{
    const fixture *game = *state;
    put_sheet(game->director, "art/é té/sheet.png");
    put_text(game->director, "art/a.tsx",
             "\xef\xbb\xbf<?xml version='1.0'?>\r\n<tileset name='a' tilewidth='8' tileheight='8'><image source='é "
             "té\\sheet.png'/>" PROPERTIES("<property name='song' type='file' value='../music/a.ogg'/>") "</tileset>\r\n");
    put_text(game->director, "art/é té/b.tsj",
             "\xef\xbb\xbf{'name':'b','tilewidth':16,'tileheight':16,'image':'.\\/sheet.png'}");
    put_text(game->director, "levels/one.tmx",
             "\xef\xbb\xbf" MAP(
                 2, 1,
                 "<tileset firstgid='9' source='../art/é té/b.tsj'/><tileset firstgid='1' source='..\\art\\a.tsx'/>" LAYER(
                     "8,10")));

    coir_map map = loaded(coir_map_load(game->director, "levels\\one.tmx"));
    coir_tile_info a = coir_map_describe_tile(map, 8), b = coir_map_describe_tile(map, 10);
    assert_string_equal(a.tileset->name, "a");
    assert_string_equal(b.tileset->name, "b");
    assert_vec2(b.size, 16, 16);
    assert_true(a.tileset->image.id == b.tileset->image.id);
    assert_string_equal(coir_properties_find(a.tileset->properties, "song").text, "music/a.ogg");
    assert_null(coir_map_describe_tile(map, 11).tileset);
    assert_true(coir_map_load(game->director, "levels/one.tmx").id == map.id);
}

static void layers_are_listed_from_the_back_with_their_groups(void **state)
{
    const fixture *game = *state;
    const coir_map maps[] = {
        load_map(game,
                 MAP_WITH("class='cave' backgroundcolor='#80102030'", 1, 1,
                          SHEET "<group name='far' offsetx='-3' offsety='2.5' opacity='0.5'><imagelayer name='sky' "
                                "offsetx='10' visible='0'/></group>" LAYER_WITH(
                                    "id='7' name='ground' class='solid' offsetx='-2' offsety='-4'", "1") OBJECTS(""))),
        load_map(
            game,
            JSON_MAP(
                1, 1, "'class':'cave','backgroundcolor':'#80102030',",
                "{'type':'group','name':'far','offsetx':-3,'offsety':25e-1,'opacity':0.5,'layers':[{'type':'imagelayer','"
                "name':'sky','image':'','offsetx':10,'visible':false}]},{'type':'tilelayer','id':7,'name':'ground','class':"
                "'solid','offsetx':-2,'offsety':-4,'data':[1]},{'type':'objectgroup','name':'things','objects':[]}")),
    };
    for (size_t i = 0; i < COUNT(maps); i++) {
        coir_map_info info = coir_map_describe(maps[i]);
        assert_string_equal(info.type, "cave");
        assert_memory_equal(&info.background, &((coir_color){16, 32, 48, 128}), 4);
        assert_rect(info.bounds, -2, -3, 17, 15);
        assert_int_equal(info.layer_count, 4);
        assert_true(info.layers[0].kind == COIR_MAP_GROUP_LAYER && info.layers[0].parent == -1);
        assert_true(info.layers[1].kind == COIR_MAP_IMAGE_LAYER && info.layers[1].parent == 0);
        assert_true(info.layers[3].kind == COIR_MAP_OBJECT_LAYER);
        assert_int_equal(coir_map_find_layer(maps[i], "ground")->id, 7);
        assert_string_equal(info.layers[2].type, "solid");
        assert_null(coir_map_find_layer(maps[i], "sea"));

        coir_node tilemap = show(game, maps[i]), far = coir_node_find(tilemap, "far");
        assert_vec2(coir_node_position(far), -3, -2.5F);
        assert_near(coir_node_opacity(far), 0.5, 0);
        assert_false(coir_node_visible(coir_node_find(far, "sky")));
        assert_int_equal(coir_node_z(coir_node_find(tilemap, "things")), 2);
    }
}

static void properties_keep_their_types(void **state)
{
    const fixture *game = *state;
    const coir_map maps[] = {
        load_map(
            game,
            MAP(1, 1,
                PROPERTIES(
                    "<property name='tale'>two\nlines</property><property name='lives' type='int' value='-3'/>"
                    "<property name='pull' type='float' value='9.5e-1'/><property name='dark' type='bool' value='true'/>"
                    "<property name='fog' type='color' value='#40112233'/><property name='unset' type='color' "
                    "value=''/><property name='boss' type='object' value='12'/>"
                    "<property name='wind' type='class' propertytype='Force'>" PROPERTIES(
                        "<property name='x' type='int' value='4'/>") "</property>"
                                                                     "<property name='waves' type='list'><item type='int' "
                                                                     "value='5'/><item value='bats'/></property>"))),
        load_map(
            game,
            JSON_MAP(1, 1,
                     "'properties':[{'name':'tale','type':'string','value':'two\\nlines'},{'name':'lives','type':'int','"
                     "value':-3},"
                     "{'name':'pull','type':'float','value':0.95},{'name':'dark','type':'bool','value':true},"
                     "{'name':'fog','type':'color','value':'#40112233'},{'name':'unset','type':'color','value':''},{'name':"
                     "'boss','type':'object','value':12},"
                     "{'name':'wind','type':'class','propertytype':'Force','value':{'x':4}},"
                     "{'name':'waves','type':'list','value':[{'type':'int','value':5},{'type':'string','value':'bats'}]}],",
                     "")),
    };
    for (size_t i = 0; i < COUNT(maps); i++) {
        coir_properties all = coir_map_describe(maps[i]).properties;
        assert_int_equal(all.count, 9);
        assert_string_equal(coir_properties_find(all, "tale").text, "two\nlines");
        const coir_property numbers[] = {{.name = "lives", .kind = COIR_PROPERTY_INT, .number = -3},
                                         {.name = "pull", .kind = COIR_PROPERTY_FLOAT, .number = 0.95},
                                         {.name = "dark", .kind = COIR_PROPERTY_BOOL, .number = 1},
                                         {.name = "boss", .kind = COIR_PROPERTY_OBJECT, .number = 12},
                                         {.name = "absent"}};
        for (size_t k = 0; k < COUNT(numbers); k++) {
            assert_int_equal(coir_properties_find(all, numbers[k].name).kind, numbers[k].kind);
            assert_near(coir_properties_find(all, numbers[k].name).number, numbers[k].number, 1e-12);
        }
        coir_property fog = coir_properties_find(all, "fog"), wind = coir_properties_find(all, "wind");
        assert_memory_equal(&fog.color, &((coir_color){0x11, 0x22, 0x33, 0x40}), 4);
        assert_string_equal(wind.type, "Force");
        assert_near(coir_properties_find(wind.members, "x").number, 4, 0);
        coir_properties waves = coir_properties_find(all, "waves").members;
        assert_true(waves.count == 2 && waves.items[0].number == 5);
        assert_string_equal(waves.items[1].text, "bats");
    }
}

static void json_from_before_tiled_1_2_is_read(void **state)
{
    coir_map map = load_map(*state, "{'width':1,'height':1,'tilewidth':8,'tileheight':8,'layers':[],'properties':{'fog':'#"
                                    "112233','speed':'2.5'},'propertytypes':{'fog':'color','speed':'string'},"
                                    "'tilesets':[{'firstgid':1,'tilewidth':8,'tileheight':8,'image':'sheet.png','tiles':{'"
                                    "2':{'type':'water'}},'tileproperties':{'2':{'depth':3}}}]}");
    assert_int_equal(coir_properties_find(coir_map_describe(map).properties, "fog").color.b, 0x33);
    assert_near(coir_properties_find(coir_map_describe(map).properties, "speed").number, 2.5, 0);
    assert_string_equal(coir_map_describe_tile(map, 3).type, "water");
    assert_near(coir_properties_find(coir_map_describe_tile(map, 3).properties, "depth").number, 3, 0);
}

static void what_only_the_editor_uses_is_passed_over(void **state)
{
    const fixture *game = *state;
    coir_map map = load_map(
        game,
        "<!DOCTYPE map SYSTEM 'map.dtd'><!-- a note -->" MAP(
            2, 1,
            "<editorsettings><chunksize width='32' height='32'/></editorsettings><future/>" SHEET_WITH(
                "", "<transformations hflip='1'/><terraintypes><terrain name='a' "
                    "tile='0'/></terraintypes><wangsets><wangset tile='-1'><wangtile tileid='0' "
                    "wangid='0,1'/></wangset></wangsets>") "<tileset firstgid='9' tilewidth='8' tileheight='8'><image "
                                                           "source='never used.png'/></tileset>" LAYER("1,2")));
    assert_string_equal(ground(game, map, 2, 1), "1 2");
    assert_int_equal(
        coir_map_describe(load_map(game, JSON_MAP(1, 1, "", "{'type':'future'},{'type':'group'}"))).layer_count, 1);
}

static void bounds_leave_off_half_a_pixel_as_tiled_does(void **state)
{
    coir_map_info info = coir_map_describe(
        load_map(*state, "<map orientation='isometric' width='2' height='1' tilewidth='9' tileheight='5'/>"));
    assert_vec2(info.size, 13.5F, 7.5F);
    assert_rect(info.bounds, 0, 0.5F, 13, 7);
}

static void map_in_a_dense_folder_is_smaller_in_points(void **state)
{
    const fixture *game = *state;
    put_text(game->director, "level@2x.tmx", MAP(4, 2, SHEET OBJECTS("<object name='a' gid='1' x='8' y='8'/>")));
    coir_map map = loaded(coir_map_load(game->director, "level@2x.tmx"));
    assert_vec2(coir_map_describe(map).size, 16, 8);
    assert_rect(coir_map_find_object(map, "a")->bounds, 4, 4, 4, 4);
}

static void odd_hexagons_lie_as_in_the_tiled_that_saved_them(void **state)
{
    static const struct {
        const char *version;
        int side;
        float pitch, length;
    } maps[] = {{"1.11.2", 19, 28, 2809}, {"1.10.1", 19, 28, 2809}, {"", 19, 28, 2809},          {"1.11.2", 18, 27, 2709},
                {"1.10.0", 19, 27, 2708}, {"1.9", 19, 27, 2708},    {"2018.03.21", 19, 27, 2708}};
    for (size_t i = 0; i < 2 * COUNT(maps); i++) {
        bool x = i % 2;
        coir_map map = load_map(*state,
                                "<map orientation='hexagonal' tiledversion='%s' hexsidelength='%d' staggeraxis='%s' "
                                "width='100' height='100' tilewidth='37' tileheight='37'/>",
                                maps[i / 2].version, maps[i / 2].side, x ? "x" : "y");
        coir_vec2 size = coir_map_describe(map).size;
        coir_vec2 first = coir_map_cell_center(map, (coir_cell){0, 0}),
                  last = coir_map_cell_center(map, (coir_cell){98, 98});
        assert_near(x ? size.x : size.y, maps[i / 2].length, 0);
        assert_near(x ? last.x - first.x : first.y - last.y, 98 * maps[i / 2].pitch, 0);
        assert_near(x ? first.y - last.y : last.x - first.x, 98 * 36, 0);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        map_test(every_encoding_gives_the_same_cells),
        map_test(infinite_map_is_as_large_as_the_squares_that_hold_its_tiles),
        map_test(paths_start_from_the_file_that_has_them),
        map_test(layers_are_listed_from_the_back_with_their_groups),
        map_test(properties_keep_their_types),
        map_test(json_from_before_tiled_1_2_is_read),
        map_test(what_only_the_editor_uses_is_passed_over),
        map_test(bounds_leave_off_half_a_pixel_as_tiled_does),
        map_test(map_in_a_dense_folder_is_smaller_in_points),
        map_test(odd_hexagons_lie_as_in_the_tiled_that_saved_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
