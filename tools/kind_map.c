/* Tiled's maps, tilesets and templates. */
#include "kinds.h"
#include "print.h"

#include "director/director.h"
#include "modules/tilemap/map.h"
#include "modules/tilemap/map_tree.h"

#include <stdio.h>

static void print_images(const coir_map_data *map)
{
    coir_print_count("images", map->image_count);
    for (uint32_t i = 0; i < map->image_count; i++) {
        char key[32];
        (void)snprintf(key, sizeof key, "image_%lu", (unsigned long)i);
        coir_print_text(key, map->images[i].picture.name ? map->images[i].picture.name : "(embedded)");
    }
}

static void print_map(const coir_map_data *map)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    static const char *const kinds[] = {"tile_layers", "object_layers", "image_layers", "groups"};
    coir_print_text("orientation", orientations[map->info.orientation]);
    coir_print_count("infinite", map->info.infinite);
    coir_print_count("width", map->declared_columns);
    coir_print_count("height", map->declared_rows);
    coir_print_number("tile_width", map->info.cell_size.x);
    coir_print_number("tile_height", map->info.cell_size.y);
    coir_print_count("pixel_width", (int64_t)map->info.bounds.width);
    coir_print_count("pixel_height", (int64_t)map->info.bounds.height);
    for (int kind = COIR_MAP_TILE_LAYER; kind <= COIR_MAP_GROUP_LAYER; kind++) {
        int count = 0;
        for (int i = 0; i < map->info.layer_count; i++) {
            count += (int)map->layers[i].kind == kind;
        }
        coir_print_count(kinds[kind], count);
    }
    coir_print_count("tiles", (int64_t)map->tile_count);
    coir_print_count("objects", map->info.object_count);
    coir_print_count("tilesets", map->info.tileset_count);
    coir_print_count("properties", map->info.properties.count);
}

static void print_tileset(const coir_map_data *map)
{
    const coir_tileset_detail *tileset = map->tileset_details;
    int64_t animated = 0, shapes = 0;
    for (uint32_t i = 0; i < tileset->entry_count; i++) {
        animated += tileset->entries[i].frame_count > 0;
        shapes += tileset->entries[i].shape_count;
    }
    coir_print_text("name", map->tilesets->name);
    coir_print_number("tile_width", tileset->tile_size.x);
    coir_print_number("tile_height", tileset->tile_size.y);
    if (!tileset->image || tileset->count > 0) {
        coir_print_count("tiles", tileset->image ? tileset->count : tileset->entry_count);
    }
    coir_print_count("animated_tiles", animated);
    coir_print_count("collision_shapes", shapes);
    coir_print_count("properties", map->tilesets->properties.count);
}

static void print_template(const coir_map_data *map)
{
    static const char *const shapes[] = {"rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile"};
    coir_print_text("name", map->objects->name);
    coir_print_text("type", map->objects->type);
    coir_print_text("shape", shapes[map->objects->shape]);
    coir_print_count("properties", map->objects->properties.count);
}

static bool recognise(const uint8_t *bytes, size_t size)
{
    return coir_tree_recognise(bytes, size) != NULL;
}

static bool inspect(const char *path, const uint8_t *bytes, size_t size)
{
    char name[COIR_PATH_SIZE];
    const char *kind = coir_tree_recognise(bytes, size);
    bool whole = strcmp(kind, "map") == 0;
    coir_files disk = {.read = coir_disk_read, .list = coir_disk_list, .home = ""};
    coir_asset asset = {.file = {.bytes = bytes, .size = size}, .path = name, .scale = 1};
    coir_map_data map = {0};
    bool parsed = coir_path_copy(name, path) && (whole ? coir_map_parse : coir_map_parse_part)(&map, name, &asset, &disk);
    if (parsed) {
        coir_print_text("kind", kind);
        coir_print_text("format", map.json ? "tiled-json" : "tiled-xml");
        if (whole) {
            print_map(&map);
        } else {
            (map.info.object_count > 0 ? print_template : print_tileset)(&map);
        }
        print_images(&map);
    }
    coir_map_data_free(&map);
    return parsed;
}

const coir_kind coir_kind_map = {"maps: Tiled's maps, tilesets and templates, as XML or JSON", recognise, inspect};
