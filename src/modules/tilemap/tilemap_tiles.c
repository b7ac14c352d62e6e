/* What a game asks of a tilemap: its tiles, its objects and their collision shapes. */
#include "modules/tilemap/tilemap.h"

#include "base/check.h"
#include "base/hash.h"
#include "modules/tilemap/tilemap_sort.h"

/* For a replay's check, a layer counts as the sum of these for its cells, minus the sum for the cells in its file. */
static uint32_t hash_cell(int x, int y, uint32_t gid)
{
    return (uint32_t)(coir_hash_stir(coir_hash_stir(coir_hash_stir((uint64_t)(uint32_t)y << 32 | (uint32_t)x) + gid)) >>
                      32);
}

coir_live_part coir_tilemap_find_layer(coir_node node, coir_found *found, bool or_objects)
{
    coir_live_part live = coir_tilemap_find(node, found);
    if (!live.resource) {
        return live;
    }
    if (live.part->role == COIR_PART_ROOT) {
        coir_fail(COIR_ERROR_ARGUMENT, "the node is a whole tilemap; coir_node_find gives one of its layers by name");
        return (coir_live_part){0};
    }
    coir_map_layer_kind kind =
        live.part->role == COIR_PART_LAYER ? live.data->layers[live.part->index].kind : COIR_MAP_GROUP_LAYER;
    if (kind != COIR_MAP_TILE_LAYER && !(or_objects && kind == COIR_MAP_OBJECT_LAYER)) {
        coir_stage_refuse_type(node, or_objects ? "layer of tiles or objects" : "layer of tiles");
        return (coir_live_part){0};
    }
    return live;
}

static bool has_cell(const coir_map_info *map, coir_cell cell)
{
    return map->infinite ? coir_cell_in_range(cell)
                         : cell.x >= 0 && cell.x < map->columns && cell.y >= 0 && cell.y < map->rows;
}

coir_tile coir_tilemap_tile(coir_node layer, coir_cell cell)
{
    COIR_API_CALL;
    coir_live_part live = coir_tilemap_find_layer(layer, &(coir_found){0}, false);
    if (!live.resource || !has_cell(&live.data->info, cell)) {
        return (coir_tile){0};
    }
    return coir_tile_from_gid(coir_tiles_get(coir_part_tiles(live), coir_grid_slot(&live.data->grid, cell)));
}

bool coir_tilemap_set_tile(coir_node layer, coir_cell cell, coir_tile tile)
{
    COIR_API_CALL;
    coir_found found;
    coir_live_part live = coir_tilemap_find_layer(layer, &found, false);
    if (!live.resource) {
        return live.part && coir_fail(COIR_ERROR_STATE,
                                      "the layer has no tiles, because its map was unloaded or its tilemap was destroyed");
    }
    const coir_map_data *map = live.data;
    coir_tile_ref ref = coir_map_tile_ref(map, (uint32_t)tile.id);
    if (!has_cell(&map->info, cell)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the cell (%d, %d) is outside the map", cell.x, cell.y);
    }
    if (tile.id != 0 && !coir_tile_ref_exists(ref)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "no tileset has the tile %d", tile.id);
    }

    coir_map_part *part = live.part;
    coir_slot slot = coir_grid_slot(&map->grid, cell);
    uint32_t before = coir_tiles_get(coir_part_tiles(live), slot), gid = coir_tile_gid(tile);
    uint32_t chunk_count = coir_part_tiles(live)->count;
    part->layer.edited =
        part->layer.edited || coir_tiles_borrow(&part->layer.tiles, &map->layer_details[part->index].tiles);
    if (!part->layer.edited || !coir_tiles_set(&part->layer.tiles, slot, gid)) {
        return false;
    }
    part->changes += hash_cell(cell.x, cell.y, gid) - hash_cell(cell.x, cell.y, before);
    if (ref.tileset && !ref.tileset->on_cells) {
        live.tilemap->reach = fmaxf(live.tilemap->reach, coir_tileset_reach(map, ref.tileset));
    }
    for (coir_tile_listener *listener = part->layer.listeners; listener && gid != before; listener = listener->next) {
        listener->changed(listener, slot);
    }
    coir_sorted_layer_edit_row(part->layer.sorted, slot.row, part->layer.tiles.count != chunk_count);
    coir_stage_edit(found);
    return true;
}

coir_node coir_tilemap_object(coir_node tilemap, int id)
{
    COIR_API_CALL;
    coir_live_part live = coir_tilemap_find(tilemap, &(coir_found){0});
    int index = live.resource ? coir_map_object_index(live.data, id) : -1;
    return index >= 0 && coir_node_alive(live.tilemap->objects[index]) ? live.tilemap->objects[index] : (coir_node){0};
}

/* ---- Collision shapes ---- */

typedef struct search {
    coir_sweep sweep;
    const coir_map_data *map;
    const char *layer;
    coir_rect area;
    coir_map_object *shapes;
    int count, capacity;
} search;

static void add_if_overlapping(search *found, coir_map_object shape, const coir_transform *to_layer)
{
    coir_map_object_move(&shape, to_layer);
    shape.layer = found->layer;
    if (coir_rect_overlaps(shape.bounds, found->area) && found->count < INT32_MAX) {
        if (found->count < found->capacity) {
            found->shapes[found->count] = shape;
        }
        found->count++;
    }
}

/* `transform` takes the tile's image to a box, and `box` takes that to the layer. */
static void add_tile_shapes(search *found, uint32_t gid, const coir_tile_entry *entry, coir_transform transform,
                            coir_transform box)
{
    transform = coir_transform_combine(&box, &transform);
    for (uint32_t i = 0; i < entry->shape_count; i++) {
        coir_map_object shape = entry->shapes[i];
        shape.tile = coir_tile_from_gid(gid);
        add_if_overlapping(found, shape, &transform);
    }
}

static bool search_cells(coir_sweep *sweep, coir_slot slot, const uint32_t *gids, int32_t count, int32_t step)
{
    search *found = (search *)sweep;
    const coir_grid *grid = &found->map->grid;
    for (int32_t i = 0; i < count; i++, slot.column += step) {
        coir_tile_ref ref = gids[i] ? coir_map_tile_ref(found->map, gids[i] & COIR_GID_ID) : (coir_tile_ref){0};
        if (ref.entry && ref.entry->shape_count > 0) {
            coir_vec2 size = coir_tile_ref_size(ref);
            add_tile_shapes(found, gids[i], ref.entry, coir_tile_ref_in_cell(found->map, ref, gids[i], size, size),
                            coir_grid_to_map(grid, coir_grid_corner(grid, slot)));
        }
    }
    return true;
}

static void search_objects(search *found, coir_live_part live)
{
    const coir_layer_detail *layer = &live.data->layer_details[live.part->index];
    coir_transform to_layer =
        coir_transform_scaling((coir_vec2){1, 1}, (coir_vec2){-layer->total_offset.x, -layer->total_offset.y});
    for (uint32_t i = layer->first_object; i < layer->first_object + layer->object_count; i++) {
        const coir_map_object *object = &live.data->objects[i];
        if (object->shape != COIR_MAP_TILE) {
            add_if_overlapping(found, *object, &to_layer);
            continue;
        }
        coir_found node = coir_stage_find_silently(live.tilemap->objects[i]);
        coir_tile_ref ref = coir_map_tile_ref(live.data, (uint32_t)object->tile.id);
        if (!node.stage || !ref.entry) {
            continue;
        }
        const coir_node_props *props = &node.stage->props[node.index];
        uint32_t gid = coir_tile_object_gid(object->tile, props);
        coir_transform box = coir_part_box(props), place = coir_tile_object_pose(live, node);
        add_tile_shapes(found, gid, ref.entry,
                        coir_tile_ref_in_box(live.data, ref, gid, coir_tile_ref_size(ref), props->size),
                        coir_transform_combine(&place, &box));
    }
}

int coir_tilemap_shapes(coir_node layer, coir_rect area, coir_map_object *shapes, int capacity)
{
    COIR_API_CALL;
    coir_live_part live = coir_tilemap_find_layer(layer, &(coir_found){0}, true);
    if (!live.resource || !coir_check_rect("the area", area) || !coir_check_given("`shapes`", shapes || capacity <= 0)) {
        return 0;
    }
    const coir_map_layer *described = &live.data->layers[live.part->index];
    search found = {.sweep = {.stride = 1, .visit = search_cells},
                    .map = live.data,
                    .layer = described->name,
                    .area = area,
                    .shapes = shapes,
                    .capacity = capacity};
    if (described->kind == COIR_MAP_OBJECT_LAYER) {
        search_objects(&found, live);
        return found.count;
    }

    const coir_grid *grid = &live.data->grid;
    double reach = live.tilemap->reach, left = grid->origin.x + area.x, bottom = grid->origin.y - area.y;
    coir_grid_span(grid, (coir_spot){left - reach, bottom - area.height - reach},
                   (coir_spot){left + area.width + reach, bottom + reach}, &found.sweep.first, &found.sweep.last);
    coir_tiles_sweep(coir_part_tiles(live), &found.sweep);
    return found.count;
}
