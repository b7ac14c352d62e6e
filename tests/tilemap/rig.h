/* A game with a sheet of tiles in memory, and short ways to write maps for it. */
#pragma once

#include "base/error.h"
#include "codec/bitmap.h"
#include "support/picture.h"

/* "sheet.png" has two rows of four tiles, each 8 x 8. The fourth is red, green, blue and white in its quarters, in the
 * order of reading, and the rest are plain. */
enum {
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    YELLOW = 0xFFFF00,
    CYAN = 0x00FFFF,
    MAGENTA = 0xFF00FF,
    WHITE = 0xFFFFFF,
    BLACK = 0,
};
void put_sheet(coir_director *director, const char *path);

/* The design size and the framebuffer are 64 x 64, and the filter is the nearest. */
int map_set_up(void **state);
#define map_test(test) cmocka_unit_test_setup_teardown(test, map_set_up, game_tear_down)

/* The same on each drawer, under picture_run. */
int map_picture_set_up(void **state);
#define map_picture_test(test) cmocka_unit_test_setup_teardown(test, map_picture_set_up, game_tear_down)

void put_bitmap(coir_director *director, const char *path, coir_bitmap bitmap);

/* An apostrophe in `text` stands for a double quote. */
void put_text(coir_director *director, const char *path, const char *text);

/* These format a map, save it under a name of its own, and load it. Only the first may fail. */
COIR_PRINTF(2, 3) coir_map try_map(const fixture *game, const char *format, ...);
#define load_map(game, ...) loaded(try_map(game, __VA_ARGS__))
coir_map loaded(coir_map map);

/* A tilemap in the scene, in place of any that was shown before. */
coir_node show(const fixture *game, coir_map map);

/* The ids in a layer's first cells, as in "1 2/0 4". */
const char *ids_of(coir_node layer, int columns, int rows);

#define SHEET_WITH(attributes, body)                                                                                       \
    "<tileset firstgid='1' name='sheet' tilewidth='8' tileheight='8' " attributes "><image source='sheet.png'/>" body      \
    "</tileset>\n"
#define SHEET SHEET_WITH("", "")
#define MAP_WITH(attributes, columns, rows, body)                                                                          \
    "<map width='" #columns "' height='" #rows "' tilewidth='8' tileheight='8' " attributes ">\n" body "</map>"
#define MAP(columns, rows, body) MAP_WITH("", columns, rows, body)
#define LAYER_WITH(attributes, cells) "<layer " attributes "><data encoding='csv'>" cells "</data></layer>\n"
#define LAYER(cells) LAYER_WITH("name='ground'", cells)
#define OBJECTS(objects) "<objectgroup name='things'>" objects "</objectgroup>\n"
#define PROPERTIES(properties) "<properties>" properties "</properties>"

#define JSON_SHEET "{'firstgid':1,'name':'sheet','tilewidth':8,'tileheight':8,'image':'sheet.png'}"
#define JSON_MAP(columns, rows, more, layers)                                                                              \
    "{'width':" #columns ",'height':" #rows ",'tilewidth':8,'tileheight':8," more "\n'layers':[" layers                    \
    "],\n'tilesets':[" JSON_SHEET "]}"
