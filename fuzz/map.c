/* The bytes are a map, or a tileset or a template that one names. The map is then shown, searched and changed. */
#include "modules/tilemap/map_tree.h"
#include "support/harness.h"

#include <coir/coir.h>

#include <string.h>

const char fuzz_seeds[] = ".tmx .tmj .tsx .tsj .tx .tj";

static const char tileset[] = "<tileset tilewidth='2' tileheight='2'><image source='sheet.png'/><tile id='0'><objectgroup>"
                              "<object width='2' height='1'/></objectgroup></tile></tileset>";
static const char template[] = "<template><tileset source='tiles.tsx'/><object gid='1'/></template>";
static const char map_of_tileset[] =
    "<map width='2' height='1' tilewidth='8' tileheight='8'><tileset source='input'/>"
    "<layer><data>1,2684354562</data></layer><objectgroup><object gid='1'/></objectgroup></map>";
static const char map_of_template[] = "<map orientation='isometric' width='1' height='1' tilewidth='8' tileheight='4'>"
                                      "<objectgroup><object template='input'/></objectgroup></map>";

/* A black PNG of 32 x 16. */
static const uint8_t image[] = {137, 80, 78,  71, 13, 10,  26,  10, 0,  0,   0,  13,  73,  72, 68,  82, 0, 0,
                                0,   32, 0,   0,  0,  16,  1,   0,  0,  0,   0,  95,  123, 64, 244, 0,  0, 0,
                                12,  73, 68,  65, 84, 120, 218, 99, 96, 160, 46, 0,   0,   0,  80,  0,  1, 205,
                                205, 36, 134, 0,  0,  0,   0,   73, 69, 78,  68, 174, 66,  96, 130};

static bool ends_with(const char *text, const char *ending)
{
    return strlen(text) >= strlen(ending) && strcmp(text + strlen(text) - strlen(ending), ending) == 0;
}

/* Every name is a file, so that a map from anywhere gets as far as being drawn. */
static bool read_any(void *input, const char *path, coir_file *file)
{
    static const char *const texts[][2] = {{"of-tileset", map_of_tileset},
                                           {"of-template", map_of_template},
                                           {".tsx", tileset},
                                           {".json", tileset},
                                           {".tx", template}};
    *file = ends_with(path, "input") ? *(coir_file *)input : (coir_file){.bytes = image, .size = sizeof image};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        if (ends_with(path, texts[i][0])) {
            *file = (coir_file){.bytes = (const uint8_t *)texts[i][1], .size = strlen(texts[i][1])};
        }
    }
    return true;
}

static void play(coir_director *director, coir_map map)
{
    coir_node scene = coir_scene_create(director), world = coir_layer_create(scene, COIR_CLOCK_PARENT);
    coir_node tilemap = coir_tilemap_create(world, map);
    coir_director_push(director, scene, NULL);
    coir_camera_set(world, &(coir_camera_desc){.snap = true});

    coir_map_info info = coir_map_describe(map);
    coir_vec2 point = coir_map_cell_center(map, info.first);
    coir_camera_set_position(world, point);
    for (int i = 0; i < info.object_count; i++) {
        coir_vec2 corners[4];
        coir_map_object_contains(&info.objects[i], point);
        coir_map_object_outline(&info.objects[i], corners, 4);
    }
    for (coir_node layer = coir_node_first_child(tilemap); layer.id; layer = coir_node_next_sibling(layer)) {
        coir_map_object shapes[2];
        coir_tilemap_shapes(layer, (coir_rect){point.x - 8, point.y - 8, 16, 16}, shapes, 2);
        coir_tilemap_set_tile(layer, coir_map_cell_at(map, point), (coir_tile){.id = 1, .flip_diagonal = true});
    }
    coir_color pixels[8 * 8];
    coir_director_advance(director, 0.015);
    coir_director_capture(director, pixels, sizeof pixels / sizeof *pixels);
}

bool fuzz_read(uint8_t *bytes, size_t size)
{
    coir_file input = {.bytes = bytes, .size = size};
    coir_director *director =
        coir_director_create(&(coir_director_desc){.width = 8, .height = 8, .read = read_any, .user = &input});
    const char *kind = coir_tree_recognise(bytes, size), *path = "input";
    if (kind && strcmp(kind, "map") != 0) {
        path = strcmp(kind, "tileset") == 0 ? "of-tileset" : "of-template";
    }
    coir_map map = coir_map_load(director, path);
    if (map.id) {
        play(director, map);
    }
    coir_director_destroy(director);
    return map.id != 0;
}
