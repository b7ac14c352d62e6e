/* What an id stands for, and where Tiled puts its image. */
#include "modules/tilemap/map.h"

#include <stdlib.h>

static int compare_number(const void *number, const void *entry)
{
    uint32_t a = *(const uint32_t *)number, b = ((const coir_tile_entry *)entry)->number;
    return (a > b) - (a < b);
}

coir_tile_ref coir_tile_ref_of_number(coir_tile_ref ref, uint32_t number)
{
    const coir_tileset_detail *tileset = ref.tileset;
    ref.number = number;
    ref.entry = tileset->entry_count > 0
                    ? bsearch(&number, tileset->entries, tileset->entry_count, sizeof *tileset->entries, compare_number)
                    : NULL;
    return ref;
}

coir_tile_ref coir_map_tile_ref(const coir_map_data *map, uint32_t id)
{
    int low = 0;
    for (int high = map->info.tileset_count; low < high;) {
        int middle = (low + high) / 2;
        if ((uint32_t)map->tilesets[middle].first_id <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == 0 || id > COIR_GID_ID) {
        return (coir_tile_ref){0};
    }
    coir_tile_ref ref = {.tileset_index = low - 1, .tileset = &map->tileset_details[low - 1]};
    return coir_tile_ref_of_number(ref, id - (uint32_t)map->tilesets[low - 1].first_id);
}

bool coir_tile_ref_exists(coir_tile_ref ref)
{
    return ref.entry || (ref.tileset && ref.tileset->image && (ref.tileset->count == 0 || ref.number < ref.tileset->count));
}

coir_vec2 coir_tile_ref_size(coir_tile_ref ref)
{
    bool own = ref.entry && ref.entry->image;
    return own ? (coir_vec2){ref.entry->source.width, ref.entry->source.height} : ref.tileset->tile_size;
}

coir_transform coir_map_turn(float degrees)
{
    float cosine = coir_cos(degrees), sine = coir_sin(degrees);
    return (coir_transform){.x = {cosine, sine}, .y = {-sine, cosine}};
}

coir_transform coir_tile_ref_in_box(const coir_map_data *map, coir_tile_ref ref, uint32_t gid, coir_vec2 size,
                                    coir_vec2 box)
{
    coir_vec2 scale = {size.x > 0 ? box.x / size.x : 1, size.y > 0 ? box.y / size.y : 1};
    if (ref.tileset->keeps_shape) {
        scale.x = scale.y = fminf(scale.x, scale.y);
    }
    coir_vec2 middle = {box.x / 2 + ref.tileset->offset.x * scale.x, box.y / 2 + ref.tileset->offset.y * scale.y};
    coir_vec2 flip = {gid & COIR_GID_FLIP_X ? -1.0F : 1.0F, gid & COIR_GID_FLIP_Y ? -1.0F : 1.0F};
    coir_transform place = coir_transform_scaling((coir_vec2){scale.x * flip.x, scale.y * flip.y}, (coir_vec2){0, 0});

    if (map->grid.orientation == COIR_MAP_HEXAGONAL && (gid & (COIR_GID_DIAGONAL | COIR_GID_TURN))) {
        coir_transform turn = coir_map_turn((gid & COIR_GID_DIAGONAL ? 60.0F : 0) + (gid & COIR_GID_TURN ? 120.0F : 0));
        place = coir_transform_combine(&turn, &place);
    } else if (gid & COIR_GID_DIAGONAL) {
        /* A tile that is not square keeps its bottom left where it was. */
        place = (coir_transform){.x = {0, scale.x * flip.y}, .y = {scale.y * flip.x, 0}};
        middle = (coir_vec2){middle.x + (box.y - box.x) / 2, middle.y + (box.y - box.x) / 2};
    }
    coir_vec2 half = coir_transform_vector(&place, (coir_vec2){size.x / 2, size.y / 2});
    place.origin = (coir_vec2){middle.x - half.x, middle.y - half.y};
    return place;
}

coir_transform coir_tile_ref_in_cell(const coir_map_data *map, coir_tile_ref ref, uint32_t gid, coir_vec2 size,
                                     coir_vec2 own)
{
    coir_vec2 box = ref.tileset->fills_cell ? map->info.cell_size : own;
    coir_transform place = coir_tile_ref_in_box(map, ref, gid, size, box);
    place.origin.y += (float)map->grid.box.y - box.y;
    return place;
}

static uint32_t tiles_along(const coir_tileset_detail *tileset, float length, float tile)
{
    float count = (length - tileset->margin + tileset->spacing + 0.01F) / (tile + tileset->spacing);
    return count > 0 ? (uint32_t)fminf(count, COIR_BITMAP_MAX_SIDE) : 0;
}

uint32_t coir_tileset_cut(const coir_tileset_detail *tileset, coir_vec2 size, uint32_t number, coir_rect *part)
{
    coir_vec2 tile = tileset->tile_size;
    uint32_t columns = tiles_along(tileset, size.x, tile.x), count = columns * tiles_along(tileset, size.y, tile.y);
    if (columns > 0 && number < count) {
        uint32_t row = number / columns;
        *part = (coir_rect){tileset->margin + (float)(number % columns) * (tile.x + tileset->spacing),
                            tileset->margin + (float)row * (tile.y + tileset->spacing), tile.x, tile.y};
    }
    return count;
}

float coir_tileset_reach(const coir_map_data *map, const coir_tileset_detail *tileset)
{
    float narrow = (float)fmin(map->grid.box.x, map->grid.box.y);
    float wide = fmaxf(map->info.cell_size.x, map->info.cell_size.y);
    float side = tileset->fills_cell ? wide : tileset->side;
    float scale = tileset->fills_cell ? wide / fmaxf(fminf(tileset->tile_size.x, tileset->tile_size.y), 1) : 1;
    float beyond = (fmaxf(fabsf(tileset->offset.x), fabsf(tileset->offset.y)) + tileset->overhang) * scale;

    /* A box that is turned by 60 degrees is up to half as large again. */
    float turned = map->grid.orientation == COIR_MAP_HEXAGONAL ? (side + beyond) / 2 : 0;
    return fmaxf(side - narrow, 0) + beyond + turned;
}

int coir_map_object_index(const coir_map_data *map, int id)
{
    int low = 0;
    for (int high = map->info.object_count; low < high;) {
        int middle = (low + high) / 2;
        if (map->object_ids[middle].value < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < map->info.object_count && map->object_ids[low].value == id ? (int)map->object_ids[low].index : -1;
}
