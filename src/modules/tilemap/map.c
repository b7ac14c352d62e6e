/* A map's grid and its layers. */
#include "modules/tilemap/map_reader.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static const coir_color white = {255, 255, 255, 255};

/* ---- The grid ---- */

/* Whether a Tiled from before 1.10.1 saved the map. Its snapshots had dates for versions, and ended in 2020. */
static bool rounds_hexagons(const coir_element *root)
{
    const char *version = coir_read_text(root, "tiledversion");
    long parts[3] = {0};
    for (int i = 0; i < 3; i++) {
        char *end;
        parts[i] = strtol(version, &end, 10);
        if (i == 0 && end == version) {
            return false;
        }
        version = end + (*end == '.');
    }
    return parts[0] < 1 || parts[0] > 2000 || (parts[0] == 1 && (parts[1] < 10 || (parts[1] == 10 && parts[2] < 1)));
}

/* Tiled keeps the corners of a staggered cell on whole pixels, so a cell may be a pixel smaller than the file says. An
 * older Tiled first rounded it to an even size, and the objects of its maps were placed on that grid. */
static void stagger(coir_map_reader *reader, const coir_element *root, coir_grid *grid, int width, int height)
{
    static const char *const axes[] = {"y", "x", NULL}, *const indices[] = {"odd", "even", NULL};
    bool hexagonal = grid->orientation == COIR_MAP_HEXAGONAL;
    if (hexagonal && !coir_element_child(root, "hexsidelength") && !coir_element_child(root, "staggeraxis")) {
        /* A map from before Tiled 0.11, which Cocos2d draws with flat tops. */
        grid->stagger_x = true;
        grid->pitch = (coir_spot){width * 1.5, height * 0.5};
        return;
    }

    grid->stagger_x = coir_read_choice(reader, root, "staggeraxis", axes);
    grid->stagger_even = coir_read_choice(reader, root, "staggerindex", indices);
    int side = hexagonal ? coir_read_int(reader, root, "hexsidelength", 0, 0, COIR_MAP_MAX_LENGTH) : 0;
    int along = grid->stagger_x ? width : height, across = grid->stagger_x ? height : width;
    bool rounds = rounds_hexagons(root);
    across = across > 1 ? across / 2 * 2 : 2;
    along = along < 2 ? 2 : rounds ? along / 2 * 2 : along;
    int slope = (along - side) / 2;
    along = rounds ? along : 2 * slope + side;
    grid->box = grid->stagger_x ? (coir_spot){along, across} : (coir_spot){across, along};
    grid->pitch = grid->stagger_x ? (coir_spot){2.0 * (slope + side), across / 2.0} : (coir_spot){across, slope + side};
    grid->slack = (along - side) % 2;
}

static void read_grid(coir_map_reader *reader, const coir_element *root)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", NULL};
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    coir_map_data *map = reader->map;
    coir_grid *grid = &map->grid;
    grid->orientation = map->info.orientation =
        (coir_map_orientation)coir_read_choice(reader, root, "orientation", orientations);
    map->info.infinite = coir_read_flag(reader, root, "infinite", false);
    map->declared_columns = coir_read_int(reader, root, "width", 0, 0, INT32_MAX);
    map->declared_rows = coir_read_int(reader, root, "height", 0, 0, INT32_MAX);
    int width = coir_read_int(reader, root, "tilewidth", 0, 1, COIR_MAP_MAX_LENGTH);
    int height = coir_read_int(reader, root, "tileheight", 0, 1, COIR_MAP_MAX_LENGTH);
    uint64_t cells = (uint64_t)map->declared_columns * (uint64_t)map->declared_rows;
    if (width == 0 || height == 0 || (cells == 0 && !map->info.infinite)) {
        coir_read_refuse(reader, root, COIR_ERROR_FORMAT,
                         "the map needs a width, a height, a tilewidth and a tileheight above zero");
        return;
    }
    if (cells > COIR_MAP_MAX_CELLS && !map->info.infinite) {
        coir_read_refuse(reader, root, COIR_ERROR_LIMIT, "the map is %d x %d cells, and the limit is %d in all",
                         map->declared_columns, map->declared_rows, COIR_MAP_MAX_CELLS);
    }

    grid->box = grid->pitch = (coir_spot){width, height};
    map->info.cell_size = (coir_vec2){(float)width / map->scale, (float)height / map->scale};
    if (grid->orientation == COIR_MAP_ORTHOGONAL) {
        int order = coir_read_choice(reader, root, "renderorder", orders);
        map->upwards = order % 2;
        map->leftwards = order / 2;
    } else if (grid->orientation == COIR_MAP_ISOMETRIC) {
        double top = (double)map->declared_rows * width / 2 / map->scale;
        grid->pitch.y /= 2;
        grid->start = top - map->info.cell_size.x / 2;
        reader->projection = coir_isometric_projection(map->info.cell_size, (coir_vec2){(float)top, 0});
    } else {
        stagger(reader, root, grid, width, height);
    }
    grid->box = (coir_spot){grid->box.x / map->scale, grid->box.y / map->scale};
    grid->pitch = (coir_spot){grid->pitch.x / map->scale, grid->pitch.y / map->scale};
    grid->slack /= map->scale;
}

/* Once the layers are known. */
static void measure(coir_map_reader *reader)
{
    coir_map_data *map = reader->map;
    coir_map_info *info = &map->info;
    info->columns = info->infinite ? 1 : map->declared_columns;
    info->rows = info->infinite ? 1 : map->declared_rows;
    if (info->infinite && map->tile_count > 0) {
        coir_slot low = coir_chunk_place((coir_slot){reader->low.x, reader->low.y});
        coir_slot high = coir_chunk_place((coir_slot){reader->high.x, reader->high.y});
        info->first = (coir_cell){low.column * COIR_CHUNK_SIDE, low.row * COIR_CHUNK_SIDE};
        info->columns = (high.column - low.column + 1) * COIR_CHUNK_SIDE;
        info->rows = (high.row - low.row + 1) * COIR_CHUNK_SIDE;
    }
    info->size = coir_grid_frame(&map->grid, info->first, info->columns, info->rows);

    coir_vec2 low = {0, 0}, high = {0, 0};
    for (int i = 0; i < info->layer_count; i++) {
        coir_vec2 offset = map->layer_details[i].total_offset;
        if (map->layers[i].kind != COIR_MAP_GROUP_LAYER) {
            low = (coir_vec2){fminf(low.x, floorf(offset.x)), fminf(low.y, floorf(offset.y))};
            high = (coir_vec2){fmaxf(high.x, ceilf(offset.x)), fmaxf(high.y, ceilf(offset.y))};
        }
    }

    /* Isometric cells of an odd size may end half way through a pixel, which Tiled leaves off. */
    coir_vec2 size = info->size;
    if (info->orientation == COIR_MAP_ISOMETRIC) {
        size =
            (coir_vec2){floorf(size.x * map->scale + 0.25F) / map->scale, floorf(size.y * map->scale + 0.25F) / map->scale};
    }
    info->bounds = (coir_rect){low.x, low.y + info->size.y - size.y, size.x + high.x - low.x, size.y + high.y - low.y};
}

/* ---- Layers ---- */

/* -1 for an element that is not a layer, or is one from a later Tiled. JSON calls them all "layer", and gives each a type. */
static int kind_of(const coir_map_reader *reader, const coir_element *element)
{
    bool json = reader->map->json;
    if (json && strcmp(element->name, "layer") != 0) {
        return -1;
    }
    const char *const names[] = {json ? "tilelayer" : "layer", "objectgroup", "imagelayer", "group"};
    const char *name = json ? coir_read_text(element, "type") : element->name;
    for (int kind = COIR_MAP_TILE_LAYER; kind <= COIR_MAP_GROUP_LAYER; kind++) {
        if (!*name || strcmp(name, names[kind]) == 0) {
            return kind;
        }
    }
    if (json) {
        coir_warn("%s: line %lu: a layer of the type \"%.40s\" is left out", reader->file.path,
                  (unsigned long)element->line, name);
    }
    return -1;
}

static coir_blend read_blend(const coir_map_reader *reader, const coir_element *element)
{
    static const struct {
        const char *name;
        coir_blend blend;
    } modes[] = {{"normal", COIR_BLEND_NORMAL},
                 {"add", COIR_BLEND_ADD},
                 {"multiply", COIR_BLEND_MULTIPLY},
                 {"screen", COIR_BLEND_SCREEN}};
    const char *mode = coir_read_text(element, "mode");
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        if (!*mode || strcmp(mode, modes[i].name) == 0) {
            return modes[i].blend;
        }
    }
    coir_warn("%s: line %lu: the blend mode \"%.40s\" is drawn as normal", reader->file.path, (unsigned long)element->line,
              mode);
    return COIR_BLEND_NORMAL;
}

static uint8_t multiply(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + 127) / 255);
}

static coir_layer_detail read_looks(coir_map_reader *reader, const coir_element *element, coir_map_layer layer)
{
    coir_layer_detail group = {.parallax = {1, 1}, .tint = white}, detail = {0};
    group = layer.parent >= 0 ? reader->map->layer_details[layer.parent] : group;

    /* Before Tiled 0.15 an image had a position, and no offset. */
    bool old = layer.kind == COIR_MAP_IMAGE_LAYER && !coir_element_child(element, "offsetx") &&
               !coir_element_child(element, "offsety");
    coir_vec2 offset = coir_read_pair(reader, element, old ? "x" : "offsetx", old ? "y" : "offsety");
    detail.offset = (coir_vec2){offset.x, 0 - offset.y};
    detail.total_offset = (coir_vec2){group.total_offset.x + offset.x, group.total_offset.y - offset.y};
    detail.parallax.x = group.parallax.x * (float)coir_read_number(reader, element, "parallaxx", 1);
    detail.parallax.y = group.parallax.y * (float)coir_read_number(reader, element, "parallaxy", 1);
    if (!(fabsf(detail.parallax.x) <= 1e6F && fabsf(detail.parallax.y) <= 1e6F)) {
        coir_read_refuse(reader, element, COIR_ERROR_LIMIT, "the layer's parallax is over a million, which is the limit");
    }
    coir_color tint = coir_read_color(reader, element, "tintcolor", white);
    detail.tint = (coir_color){multiply(tint.r, group.tint.r), multiply(tint.g, group.tint.g),
                               multiply(tint.b, group.tint.b), multiply(tint.a, group.tint.a)};
    detail.opacity = (float)coir_read_number(reader, element, "opacity", 1);
    detail.visible = coir_read_flag(reader, element, "visible", true);
    detail.blend = read_blend(reader, element);
    return detail;
}

/* NOLINTNEXTLINE(misc-no-recursion): groups nest no deeper than their file may */
static void read_layers(coir_map_reader *reader, const coir_element *owner, int parent)
{
    coir_map_data *map = reader->map;
    int z = 0;
    for (const coir_element *element = owner->child; element && !reader->failed; element = element->next) {
        int kind = kind_of(reader, element), index = map->info.layer_count;
        uint64_t count = (uint64_t)index;
        if (kind < 0 || !coir_read_count(reader, element, &count, 1, COIR_MAP_MAX_LAYERS, "layers") ||
            !coir_read_note(reader, COIR_RESERVE(map->layers, map->layer_capacity, (size_t)count) &&
                                        COIR_RESERVE(map->layer_details, map->layer_detail_capacity, (size_t)count))) {
            continue;
        }
        coir_map_layer *layer = &map->layers[index];
        *layer = (coir_map_layer){.kind = (coir_map_layer_kind)kind, .parent = parent};
        layer->id = coir_read_int(reader, element, "id", 0, 0, INT32_MAX);
        layer->name = coir_read_string(reader, element, "name", "");
        layer->type = coir_read_string(reader, element, "class", "");
        layer->properties = coir_read_properties(reader, element);

        coir_layer_detail *detail = &map->layer_details[index];
        *detail = read_looks(reader, element, *layer);
        detail->z = z++;
        map->info.layer_count++;
        if (kind == COIR_MAP_TILE_LAYER) {
            coir_read_cells(reader, element, &detail->tiles);
        } else if (kind == COIR_MAP_OBJECT_LAYER) {
            coir_read_objects(reader, element);
        } else if (kind == COIR_MAP_IMAGE_LAYER) {
            detail->image = coir_read_image(reader, element, &(coir_vec2){0});
            detail->repeat_x = coir_read_flag(reader, element, "repeatx", false);
            detail->repeat_y = coir_read_flag(reader, element, "repeaty", false);
        } else {
            read_layers(reader, element, index);
        }
    }
}

/* ---- Files ---- */

static void read_map(coir_map_reader *reader, const coir_element *root)
{
    coir_map_data *map = reader->map;
    if (strcmp(root->name, "map") != 0) {
        bool part = strcmp(root->name, "tileset") == 0 || strcmp(root->name, "template") == 0;
        coir_read_refuse(reader, root, COIR_ERROR_FORMAT, "this is %s%s, and not a map", part ? "a " : "something else",
                         part ? root->name : "");
    }
    read_grid(reader, root);
    map->info.type = coir_read_string(reader, root, "class", "");
    map->info.background = coir_read_color(reader, root, "backgroundcolor", (coir_color){0});
    map->info.properties = coir_read_properties(reader, root);
    coir_vec2 origin = coir_read_pair(reader, root, "parallaxoriginx", "parallaxoriginy");
    coir_read_tilesets(reader, root);
    read_layers(reader, root, -1);
    if (!reader->failed) {
        measure(reader);
        map->parallax_origin = coir_grid_to_map(&map->grid, (coir_spot){origin.x, origin.y}).origin;
        coir_read_finish_objects(reader, root);
    }
}

static void read_part(coir_map_reader *reader, const coir_element *root)
{
    if (strcmp(root->name, "template") == 0) {
        coir_read_lone_template(reader, root);
    } else if (strcmp(root->name, "tileset") == 0) {
        coir_read_tileset(reader, root, 1);
    } else {
        coir_read_refuse(reader, root, COIR_ERROR_FORMAT, "this is neither a tileset nor a template");
    }
}

static bool parse(coir_map_data *map, const char *name, const coir_asset *asset, const coir_files *files,
                  void (*read)(coir_map_reader *reader, const coir_element *root))
{
    coir_map_reader reader = {.map = map,
                              .resolver = {.files = files},
                              .file = {name, asset->path},
                              .dense = coir_path_scale(name, 0) > 0,
                              .projection = {.x = {1, 0}, .y = {0, 1}},
                              .low = {INT32_MAX, INT32_MAX},
                              .high = {INT32_MIN, INT32_MIN},
                              .bytes = asset->file.size};
    map->scale = asset->scale > 0 ? asset->scale : 1;
    coir_tree tree;
    if (coir_read_note(&reader, coir_tree_read(&tree, asset->path, asset->file.bytes, asset->file.size))) {
        map->json = tree.json;
        read(&reader, tree.root);
    }
    coir_arena_free(&tree.arena);
    coir_resolver_free(&reader.resolver);
    coir_free(reader.templates);
    map->info.layers = map->layers;
    map->info.objects = map->objects;
    map->info.tilesets = map->tilesets;
    return !reader.failed;
}

bool coir_map_parse(coir_map_data *map, const char *name, const coir_asset *asset, const coir_files *files)
{
    return parse(map, name, asset, files, read_map);
}

bool coir_map_parse_part(coir_map_data *map, const char *name, const coir_asset *asset, const coir_files *files)
{
    return parse(map, name, asset, files, read_part);
}

void coir_map_data_free(coir_map_data *map)
{
    for (int i = 0; i < map->info.layer_count; i++) {
        coir_tiles_free(&map->layer_details[i].tiles);
    }
    for (uint32_t i = 0; i < map->image_count; i++) {
        coir_free(map->images[i].name);
        coir_free(map->images[i].bitmap.pixels);
    }
    coir_free(map->layers);
    coir_free(map->layer_details);
    coir_free(map->objects);
    coir_free(map->object_details);
    coir_free(map->tilesets);
    coir_free(map->tileset_details);
    coir_free(map->images);
    coir_arena_free(&map->arena);
}
