/* The collision shapes of a layer, and which of them are one-way. */
#include "modules/tilemap/outline.h"

/* "one_way", in any letter case, and with a hyphen, a space or nothing between the words. */
static bool names_one_way(const char *name)
{
    for (const char *letter = "oneway"; *letter; letter++, name++) {
        name += *letter == 'w' && (*name == '_' || *name == '-' || *name == ' ');
        if ((*name | 0x20) != *letter) {
            return false;
        }
    }
    return *name == '\0';
}

/* A property that is false overrides what the tile or the layer says. */
static bool is_one_way(const char *type, coir_properties properties, bool inherited)
{
    for (int i = 0; i < properties.count; i++) {
        const coir_property *property = &properties.items[i];
        if (names_one_way(property->name)) {
            return property->number != 0 || (property->text[0] | 0x20) == 't';
        }
    }
    return inherited || (type && names_one_way(type));
}

static bool layer_is_one_way(coir_live_part live)
{
    const coir_map_layer *layer = &live.data->layers[live.part->index];
    return is_one_way(layer->type, layer->properties, false);
}

/* Gives each shape to a union, or if there is none tests it against a point. */
typedef struct reader {
    coir_sweep sweep;
    const coir_map_data *map;
    bool one_way; /* the layer is */
    bool stopped; /* by a failure, or because a solid has the point */
    coir_union *shapes;
    coir_vec2 point;

    coir_slot place; /* of the chunk whose edges are wanted */

    /* If `surveyed`, a bit for each slot of the sweep: those with no edge to give, and those that touch only such slots. */
    bool surveyed;
    uint32_t buried[COIR_CHUNK_SIDE + 2], unused[COIR_CHUNK_SIDE + 2];
} reader;

static void read_shape(reader *read, coir_map_object shape, const coir_transform *place, coir_spot offset, bool one_way,
                       bool wanted)
{
    shape.origin = coir_transform_point(place, shape.origin);
    shape.across = coir_transform_vector(place, shape.across);
    shape.down = coir_transform_vector(place, shape.down);
    one_way = is_one_way(shape.type, shape.properties, one_way);
    if (read->shapes) {
        read->stopped = read->stopped || !coir_union_add(read->shapes, &shape, offset, one_way, wanted);
    } else if (!one_way && shape.shape != COIR_MAP_TEXT) {
        coir_vec2 point = {(float)(read->point.x - offset.x), (float)(read->point.y - offset.y)};
        read->stopped = read->stopped || coir_map_object_contains(&shape, point);
    }
}

/* ---- Tile layers ---- */

/* From a tile's image to its cell, whose top left is (0, 0), with y up. */
static coir_transform place_in_cell(const coir_map_data *map, coir_tile_ref ref, uint32_t gid)
{
    coir_vec2 size = coir_tile_ref_size(ref);
    coir_transform place = coir_tile_ref_in_cell(map, ref, gid, size, size);
    coir_transform flip = coir_transform_scaling((coir_vec2){1, -1}, (coir_vec2){0, 0});
    return coir_transform_combine(&flip, &place);
}

static bool read_cells(coir_sweep *sweep, coir_slot slot, const uint32_t *gids, int32_t count, int32_t step)
{
    reader *read = (reader *)sweep;
    const coir_grid *grid = &read->map->grid;
    uint32_t buried = 0, unused = 0;
    if (read->surveyed) {
        buried = read->buried[slot.row - sweep->first.row] >> (slot.column - sweep->first.column);
        unused = read->unused[slot.row - sweep->first.row] >> (slot.column - sweep->first.column);
    }
    for (int32_t i = 0; i < count; i++, slot.column += step, buried >>= 1, unused >>= 1) {
        coir_tile_ref ref =
            gids[i] && !(unused & 1) ? coir_map_tile_ref(read->map, gids[i] & COIR_GID_ID) : (coir_tile_ref){0};
        if (!ref.entry || ref.entry->shape_count == 0) {
            continue;
        }
        coir_transform place = place_in_cell(read->map, ref, gids[i]);
        coir_spot corner = coir_grid_corner(grid, slot), offset = {corner.x - grid->origin.x, grid->origin.y - corner.y};
        coir_slot chunk = coir_chunk_place(slot);
        bool one_way = is_one_way(ref.entry->type, ref.entry->properties, read->one_way);
        for (uint32_t s = 0; s < ref.entry->shape_count; s++) {
            read_shape(read, ref.entry->shapes[s], &place, offset, one_way,
                       !(buried & 1) && chunk.column == read->place.column && chunk.row == read->place.row);
        }
    }
    return !read->stopped;
}

coir_slot coir_outline_neighborhood(coir_live_part live)
{
    const coir_grid *grid = &live.data->grid;
    double reach = 2.0 * live.tilemap->reach + 0.125, shift = grid->orientation == COIR_MAP_ORTHOGONAL ? 0 : 0.5;
    return (coir_slot){(int32_t)fmin((grid->box.x + reach) / grid->pitch.x + shift, 1 << 20),
                       (int32_t)fmin((grid->box.y + reach) / grid->pitch.y, 1 << 20)};
}

/* Most cells of a large map are deep in the ground, where whole cells are solid. This finds them, for a chunk and two slots
 * around it. */
enum {
    SURVEY_SIDE = COIR_CHUNK_SIDE + 4
};

typedef struct survey {
    coir_sweep sweep;
    const coir_map_data *map;
    uint32_t gid; /* the last that was tested */
    bool fills;
    uint32_t rows[SURVEY_SIDE];
} survey;

static bool fills_cell(const coir_map_data *map, uint32_t gid)
{
    coir_tile_ref ref = coir_map_tile_ref(map, gid & COIR_GID_ID);
    if (!ref.entry || ref.entry->shape_count == 0) {
        return false;
    }
    coir_map_object shape = ref.entry->shapes[0];
    coir_transform place = place_in_cell(map, ref, gid);
    coir_rect box = coir_transform_bounds(&place, shape.bounds);
    return shape.shape == COIR_MAP_RECTANGLE && shape.rotation == 0 && shape.across.y == 0 && box.x == 0 &&
           box.y == -map->grid.box.y && box.width == map->grid.box.x && box.height == map->grid.box.y &&
           !is_one_way(shape.type, shape.properties, is_one_way(ref.entry->type, ref.entry->properties, false));
}

static bool survey_cells(coir_sweep *sweep, coir_slot slot, const uint32_t *gids, int32_t count, int32_t step)
{
    survey *found = (survey *)sweep;
    for (int32_t i = 0; i < count; i++, slot.column += step) {
        if (gids[i] != found->gid) {
            found->gid = gids[i];
            found->fills = gids[i] && fills_cell(found->map, gids[i]);
        }
        found->rows[slot.row - sweep->first.row] |= (uint32_t)found->fills << (slot.column - sweep->first.column);
    }
    return true;
}

/* The slots of the middle row that are set with all eight of their neighbours, one column further left. */
static uint32_t surrounded(const uint32_t rows[3])
{
    uint32_t column = rows[0] & rows[1] & rows[2];
    return column & column >> 1 & column >> 2;
}

static void find_buried(coir_live_part live, reader *read)
{
    const coir_sweep *area = &read->sweep;
    survey found = {.sweep = {.first = {area->first.column - 1, area->first.row - 1},
                              .last = {area->last.column + 1, area->last.row + 1},
                              .stride = 1,
                              .visit = survey_cells},
                    .map = live.data};
    coir_tiles_sweep(coir_part_tiles(live), &found.sweep);

    /* What is outside the sweep gives no edges either. */
    uint32_t edgeless[SURVEY_SIDE] = {[0] = UINT32_MAX, [SURVEY_SIDE - 1] = UINT32_MAX};
    for (int row = 0; row < SURVEY_SIDE - 2; row++) {
        read->buried[row] = surrounded(&found.rows[row]);
        edgeless[row + 1] = read->buried[row] << 1 | 1U | 1U << (SURVEY_SIDE - 1);
    }
    for (int row = 0; row < SURVEY_SIDE - 2; row++) {
        read->unused[row] = surrounded(&edgeless[row]);
    }
    read->surveyed = true;
}

bool coir_outline_add_chunk(coir_union *shapes, coir_live_part live, coir_slot place)
{
    coir_slot around = coir_outline_neighborhood(live);
    coir_slot corner = {place.column * COIR_CHUNK_SIDE, place.row * COIR_CHUNK_SIDE};
    reader read = {.sweep = {.first = {corner.column - around.column, corner.row - around.row},
                             .last = {corner.column + COIR_CHUNK_SIDE - 1 + around.column,
                                      corner.row + COIR_CHUNK_SIDE - 1 + around.row},
                             .stride = 1,
                             .visit = read_cells},
                   .map = live.data,
                   .one_way = layer_is_one_way(live),
                   .shapes = shapes,
                   .place = place};
    if (live.data->grid.orientation == COIR_MAP_ORTHOGONAL && around.column == 1 && around.row == 1 && !read.one_way) {
        find_buried(live, &read);
    }
    coir_tiles_sweep(coir_part_tiles(live), &read.sweep);
    return !read.stopped;
}

/* ---- Object layers ---- */

static void read_objects(reader *read, coir_live_part live)
{
    const coir_layer_detail *layer = &live.data->layer_details[live.part->index];
    coir_transform same = coir_transform_scaling((coir_vec2){1, 1}, (coir_vec2){0, 0});
    coir_spot offset = {-layer->total_offset.x, -layer->total_offset.y};
    for (uint32_t i = layer->first_object; i < layer->first_object + layer->object_count && !read->stopped; i++) {
        const coir_map_object *object = &live.data->objects[i];
        if (object->shape != COIR_MAP_TILE) {
            read_shape(read, *object, &same, offset, read->one_way, true);
            continue;
        }
        coir_found node = coir_stage_find_silently(live.tilemap->objects[i]);
        coir_tile_ref ref = coir_map_tile_ref(live.data, (uint32_t)object->tile.id);
        if (!node.stage || !ref.entry) {
            continue;
        }
        const coir_node_props *props = &node.stage->props[node.index];
        coir_transform box = coir_part_box(props), pose = coir_tile_object_pose(live, node);
        coir_transform place = coir_tile_ref_in_box(live.data, ref, coir_tile_object_gid(object->tile, props),
                                                    coir_tile_ref_size(ref), props->size);
        box = coir_transform_combine(&pose, &box);
        place = coir_transform_combine(&box, &place);
        bool one_way = is_one_way(object->type, object->properties, read->one_way);
        for (uint32_t s = 0; s < ref.entry->shape_count; s++) {
            read_shape(read, ref.entry->shapes[s], &place, (coir_spot){0, 0}, one_way, true);
        }
    }
}

bool coir_outline_add_objects(coir_union *shapes, coir_live_part live)
{
    reader read = {.map = live.data, .one_way = layer_is_one_way(live), .shapes = shapes};
    read_objects(&read, live);
    return !read.stopped;
}

bool coir_outline_layer_contains(coir_live_part live, coir_vec2 point)
{
    reader read = {
        .sweep = {.stride = 1, .visit = read_cells}, .map = live.data, .one_way = layer_is_one_way(live), .point = point};
    if (live.data->layers[live.part->index].kind == COIR_MAP_OBJECT_LAYER) {
        read_objects(&read, live);
        return read.stopped;
    }
    const coir_grid *grid = &live.data->grid;
    double reach = live.tilemap->reach, x = grid->origin.x + point.x, y = grid->origin.y - point.y;
    coir_grid_span(grid, (coir_spot){x - reach, y - reach}, (coir_spot){x + reach, y + reach}, &read.sweep.first,
                   &read.sweep.last);
    coir_tiles_sweep(coir_part_tiles(live), &read.sweep);
    return read.stopped;
}
