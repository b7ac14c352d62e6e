#include "scene/properties.h"

#include "modules/tilemap/tilemap.h"
#include "resource/cache.h"

static const coir_map_part *part_at(const coir_stage *stage, uint32_t index)
{
    bool is_part = coir_node_is(stage, index, "part of a tilemap") || coir_node_is(stage, index, "tile object");
    return is_part ? (const coir_map_part *)coir_stage_state(stage, index) : NULL;
}

/* Null if it has been unloaded or edited, or the tilemap is gone. */
static const coir_map_resource *map_of(const coir_map_part *part)
{
    coir_found found = coir_stage_find_silently(part->root);
    const coir_map_part *root = found.stage && part->role != COIR_PART_RETIRED ? part_at(found.stage, found.index) : NULL;
    const coir_map_resource *map = root ? (const coir_map_resource *)coir_cache_find_any(root->tilemap.map) : NULL;
    return map && &map->version->data == root->tilemap.data ? map : NULL;
}

/* The reverse of coir_grid_slot. */
static coir_vec2 cell_of(const coir_grid *grid, coir_slot slot)
{
    int32_t odd = (int32_t)((uint32_t)slot.row & 1), x = slot.column, y = slot.row;
    if (grid->orientation == COIR_MAP_ISOMETRIC) {
        x = slot.column + (slot.row + odd) / 2;
        y = slot.row - x;
    } else if (grid->stagger_x) {
        x = 2 * slot.column + (odd != grid->stagger_even);
        y = (slot.row - odd) / 2;
    }
    return (coir_vec2){(float)x, (float)y};
}

/* The chunks are sorted, so `*at` only moves on. */
static const coir_chunk *chunk_at(const coir_tiles *tiles, uint32_t *at, coir_slot place)
{
    bool here = *at < tiles->count && !coir_slot_before(place, tiles->chunks[*at].place);
    return here ? &tiles->chunks[(*at)++] : NULL;
}

/* Only the cells that differ from the file, each with its gid as Tiled writes it. */
static void put_edits(coir_property_sink *sink, const coir_grid *grid, const coir_tiles *now, const coir_tiles *file)
{
    coir_put_list(sink, "tile");
    for (uint32_t a = 0, b = 0; a < now->count || b < file->count;) {
        bool own_first =
            b == file->count || (a < now->count && coir_slot_before(now->chunks[a].place, file->chunks[b].place));
        coir_slot place = own_first ? now->chunks[a].place : file->chunks[b].place;
        const coir_chunk *edited = chunk_at(now, &a, place), *read = chunk_at(file, &b, place);
        for (int i = 0; i < COIR_CHUNK_SLOTS && !(edited && edited->borrowed); i++) {
            uint32_t gid = edited ? edited->gids[i] : 0;
            if (gid != (read ? read->gids[i] : 0)) {
                coir_slot slot = {place.column * COIR_CHUNK_SIDE + i % COIR_CHUNK_SIDE,
                                  place.row * COIR_CHUNK_SIDE + i / COIR_CHUNK_SIDE};
                coir_put_group(sink, NULL);
                coir_put_vec2(sink, "cell", cell_of(grid, slot));
                coir_put_number(sink, "gid", gid);
                coir_put_end(sink);
            }
        }
    }
    coir_put_end(sink);
}

static void put_node(coir_property_sink *sink, uint32_t index)
{
    const coir_map_part *part = part_at(sink->stage, index);
    const coir_map_resource *map = part ? map_of(part) : NULL;
    if (!part) {
        return;
    }
    if (!map || part->role == COIR_PART_ROOT) {
        coir_put_text(sink, "map", map ? map->base.name : NULL);
        return;
    }
    const coir_map_data *data = &map->version->data;
    coir_put_number(sink, "index", part->index);
    if (part->role == COIR_PART_LAYER && part->layer.edited) {
        put_edits(sink, &data->grid, &part->layer.tiles, &data->layer_details[part->index].tiles);
    }
}

const coir_describer coir_tilemap_describer = {.node = put_node};
