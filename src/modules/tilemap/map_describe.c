/* What `coir inspect` says about Tiled's maps, tilesets and templates. */
#include "modules/tilemap/map_resource.h"
#include "modules/tilemap/map_tree.h"

static void describe_images(const coir_map_data *map, coir_fact_fn *fact)
{
    coir_fact_count(fact, "images", map->image_count);
    for (uint32_t i = 0; i < map->image_count; i++) {
        coir_fact_item(fact, "image", i, map->images[i].name ? map->images[i].name : "(embedded)");
    }
}

static void describe_map(const coir_map_data *map, coir_fact_fn *fact)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    static const char *const kinds[] = {"tile_layers", "object_layers", "image_layers", "groups"};
    fact("orientation", orientations[map->info.orientation]);
    coir_fact_count(fact, "infinite", map->info.infinite);
    coir_fact_count(fact, "width", map->declared_columns);
    coir_fact_count(fact, "height", map->declared_rows);
    coir_fact_number(fact, "tile_width", map->info.cell_size.x);
    coir_fact_number(fact, "tile_height", map->info.cell_size.y);
    coir_fact_count(fact, "pixel_width", (int64_t)map->info.bounds.width);
    coir_fact_count(fact, "pixel_height", (int64_t)map->info.bounds.height);
    for (int kind = COIR_MAP_TILE_LAYER; kind <= COIR_MAP_GROUP_LAYER; kind++) {
        int count = 0;
        for (int i = 0; i < map->info.layer_count; i++) {
            count += (int)map->layers[i].kind == kind;
        }
        coir_fact_count(fact, kinds[kind], count);
    }
    coir_fact_count(fact, "tiles", (int64_t)map->tile_count);
    coir_fact_count(fact, "objects", map->info.object_count);
    coir_fact_count(fact, "tilesets", map->info.tileset_count);
    coir_fact_count(fact, "properties", map->info.properties.count);
}

static void describe_tileset(const coir_map_data *map, coir_fact_fn *fact)
{
    const coir_tileset_detail *tileset = map->tileset_details;
    int64_t animated = 0, shapes = 0;
    for (uint32_t i = 0; i < tileset->entry_count; i++) {
        animated += tileset->entries[i].frame_count > 0;
        shapes += tileset->entries[i].shape_count;
    }
    fact("name", map->tilesets->name);
    coir_fact_number(fact, "tile_width", tileset->tile_size.x);
    coir_fact_number(fact, "tile_height", tileset->tile_size.y);
    if (!tileset->image || tileset->count > 0) {
        coir_fact_count(fact, "tiles", tileset->image ? tileset->count : tileset->entry_count);
    }
    coir_fact_count(fact, "animated_tiles", animated);
    coir_fact_count(fact, "collision_shapes", shapes);
    coir_fact_count(fact, "properties", map->tilesets->properties.count);
}

static void describe_template(const coir_map_data *map, coir_fact_fn *fact)
{
    static const char *const shapes[] = {"rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile"};
    fact("name", map->objects->name);
    fact("type", map->objects->type);
    fact("shape", shapes[map->objects->shape]);
    coir_fact_count(fact, "properties", map->objects->properties.count);
}

bool coir_maps_describe(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    char name[COIR_PATH_SIZE];
    const char *kind = coir_tree_recognise(asset->file.bytes, asset->file.size);
    bool whole = strcmp(kind, "map") == 0;
    coir_asset tidy = {.file = asset->file, .path = name, .scale = 1};
    coir_map_data map = {0};
    bool parsed =
        coir_path_copy(name, asset->path) && (whole ? coir_map_parse : coir_map_parse_part)(&map, name, &tidy, files);
    if (parsed) {
        fact("kind", kind);
        fact("format", map.json ? "tiled-json" : "tiled-xml");
        if (whole) {
            describe_map(&map, fact);
        } else {
            (map.info.object_count > 0 ? describe_template : describe_tileset)(&map, fact);
        }
        describe_images(&map, fact);
    }
    coir_map_data_free(&map);
    return parsed;
}
