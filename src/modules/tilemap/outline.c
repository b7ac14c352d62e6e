/* The regions of an outline, and keeping them in sync with the layer. */
#include "modules/tilemap/outline.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/points.h"

#include <string.h>

static coir_map_part *part_of(const coir_outline *outline)
{
    coir_found found = coir_stage_find_silently(outline->layer);
    return found.stage ? coir_map_part_at(found.stage, found.index) : NULL;
}

static coir_live_part peek(const coir_outline *outline)
{
    coir_found found = coir_stage_find_silently(outline->layer);
    return found.stage ? coir_tilemap_peek(found.stage, found.index) : (coir_live_part){0};
}

static bool has_objects(coir_live_part live)
{
    return live.part && live.data->layers[live.part->index].kind == COIR_MAP_OBJECT_LAYER;
}

/* ---- The table of regions ---- */

static uint32_t *bucket_of(const coir_outline *outline, coir_slot place)
{
    uint64_t key = (uint64_t)(uint32_t)place.row << 32 | (uint32_t)place.column;
    return &outline->buckets[(key * 0x9E3779B97F4A7C15U >> 32) & (outline->bucket_count - 1)];
}

/* The link that holds one more than the region's index, or zero if there is no such region. */
static uint32_t *link_to(const coir_outline *outline, coir_slot place)
{
    uint32_t *link = bucket_of(outline, place);
    while (*link && memcmp(&outline->regions[*link - 1].place, &place, sizeof place) != 0) {
        link = &outline->regions[*link - 1].next;
    }
    return link;
}

static void add_to_bucket(coir_outline *outline, uint32_t index)
{
    uint32_t *bucket = bucket_of(outline, outline->regions[index].place);
    outline->regions[index].next = *bucket;
    *bucket = index + 1;
}

static bool grow_buckets(coir_outline *outline)
{
    uint32_t count = outline->bucket_count ? 2 * outline->bucket_count : 16;
    uint32_t *buckets = coir_alloc(count * sizeof *buckets);
    if (!buckets) {
        return false;
    }
    coir_free(outline->buckets);
    outline->buckets = buckets;
    outline->bucket_count = count;
    for (uint32_t i = 0; i < outline->region_count; i++) {
        if (outline->regions[i].used) {
            add_to_bucket(outline, i);
        }
    }
    return true;
}

/* One more than its index, or zero if out of memory. */
static uint32_t add_region(coir_outline *outline, coir_slot place)
{
    if (!outline->free_region) {
        uint32_t count = outline->region_count + 1;
        if (!COIR_RESERVE(outline->regions, outline->region_capacity, count) ||
            !COIR_RESERVE(outline->dirty, outline->dirty_capacity, count) ||
            (count > outline->bucket_count && !grow_buckets(outline))) {
            return 0;
        }
        outline->regions[outline->region_count++] = (coir_outline_region){0};
        outline->free_region = count;
    }
    uint32_t index = outline->free_region - 1;
    coir_outline_region *region = &outline->regions[index];
    outline->free_region = region->next;
    region->place = place;
    region->used = true;
    add_to_bucket(outline, index);
    return index + 1;
}

static void remove_region(coir_outline *outline, uint32_t index)
{
    coir_outline_region *region = &outline->regions[index];
    *link_to(outline, region->place) = region->next;
    region->used = false;
    region->next = outline->free_region;
    outline->free_region = index + 1;
}

/* ---- What has changed ---- */

static bool mark_region(coir_outline *outline, coir_slot place)
{
    uint32_t found = *link_to(outline, place);
    found = found ? found : add_region(outline, place);
    if (found && !outline->regions[found - 1].dirty) {
        outline->regions[found - 1].dirty = true;
        outline->dirty[outline->dirty_count++] = found - 1;
    }
    return found;
}

static void mark_cell(coir_tile_listener *listener, coir_slot slot)
{
    coir_outline *outline = COIR_CONTAINER(listener, coir_outline, listener);
    coir_live_part live = peek(outline);
    coir_slot around = coir_outline_neighborhood(live);
    coir_slot first = coir_chunk_place((coir_slot){slot.column - around.column, slot.row - around.row});
    coir_slot last = coir_chunk_place((coir_slot){slot.column + around.column, slot.row + around.row});
    outline->all_dirty |= (int64_t)(last.column - first.column + 1) * (last.row - first.row + 1) > 1024;
    for (int32_t row = first.row; row <= last.row && !outline->all_dirty; row++) {
        for (int32_t column = first.column; column <= last.column; column++) {
            outline->all_dirty |= !mark_region(outline, (coir_slot){column, row});
        }
    }
    if (outline->outdated) {
        outline->outdated(outline);
    }
}

static bool list_objects(coir_outline *outline, coir_live_part live)
{
    const coir_layer_detail *layer = &live.data->layer_details[live.part->index];
    for (uint32_t i = layer->first_object; i < layer->first_object + layer->object_count; i++) {
        const coir_map_object *object = &live.data->objects[i];
        const coir_tile_entry *entry =
            object->shape == COIR_MAP_TILE ? coir_map_tile_ref(live.data, (uint32_t)object->tile.id).entry : NULL;
        if (entry && entry->shape_count > 0) {
            if (!COIR_RESERVE(outline->objects, outline->object_capacity, outline->object_count + 1)) {
                return false;
            }
            outline->objects[outline->object_count++] = i;
        }
    }
    return true;
}

static bool mark_all(coir_outline *outline, coir_live_part live)
{
    outline->object_count = 0;
    for (uint32_t i = 0; i < outline->region_count; i++) {
        if (outline->regions[i].used) {
            mark_region(outline, outline->regions[i].place);
        }
    }
    if (!live.part || !live.resource) {
        return true;
    }
    if (has_objects(live)) {
        return list_objects(outline, live) && mark_region(outline, (coir_slot){0, 0});
    }
    const coir_tiles *tiles = coir_part_tiles(live);
    for (uint32_t i = 0; i < tiles->count; i++) {
        if (!mark_region(outline, tiles->chunks[i].place)) {
            return false;
        }
    }
    return true;
}

static uint64_t hash_poses(const coir_outline *outline, coir_live_part live)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; live.tilemap && i < outline->object_count; i++) {
        coir_found node = coir_stage_find_silently(live.tilemap->objects[outline->objects[i]]);
        if (node.stage) {
            coir_vec2 size = node.stage->props[node.index].size;
            coir_transform pose = coir_tile_object_pose(live, node);
            hash = COIR_HASH(hash, i, pose.x.x, pose.x.y, pose.y.x, pose.y.y, pose.origin.x, pose.origin.y, size.x, size.y,
                             coir_tile_object_gid((coir_tile){.id = 1}, &node.stage->props[node.index]));
        }
    }
    return hash;
}

/* ---- Rebuilding ---- */

static bool has_edges(const coir_outline_region *region, const coir_outline_edge *edges, uint32_t count)
{
    bool same = region->edge_count == count;
    for (uint32_t i = 0; i < count && same; i++) {
        const coir_outline_edge *a = &region->edges[i], *b = &edges[i];
        same = coir_same_vec2(a->from, b->from) && coir_same_vec2(a->to, b->to) && coir_same_vec2(a->before, b->before) &&
               coir_same_vec2(a->after, b->after) && a->one_way == b->one_way &&
               a->platform_at_from == b->platform_at_from && a->platform_at_to == b->platform_at_to;
    }
    return same;
}

static bool rebuild(coir_outline *outline, coir_live_part live, uint32_t index)
{
    coir_outline_region *region = &outline->regions[index];
    coir_union *shapes = &outline->shapes;
    coir_union_clear(shapes);
    if (live.resource && !((has_objects(live) ? coir_outline_add_objects(shapes, live)
                                              : coir_outline_add_chunk(shapes, live, region->place)) &&
                           coir_union_trace(shapes))) {
        return false;
    }
    if (outline->retrying || !has_edges(region, shapes->edges, shapes->edge_count)) {
        if (!COIR_RESERVE(region->edges, region->edge_capacity, shapes->edge_count)) {
            return false;
        }
        for (region->edge_count = 0; region->edge_count < shapes->edge_count; region->edge_count++) {
            region->edges[region->edge_count] = shapes->edges[region->edge_count];
        }
        outline->revision++;
        outline->retrying = outline->changed && !outline->changed(outline, index);
        if (outline->retrying) {
            return false;
        }
    }
    region->dirty = false;
    if (region->edge_count == 0) {
        remove_region(outline, index);
    }
    return true;
}

bool coir_outline_update(coir_outline *outline)
{
    coir_live_part live = peek(outline);
    if (live.part && !live.resource) {
        live = coir_tilemap_find(outline->layer, &(coir_found){0});
    }
    if (outline->all_dirty || outline->data != live.data) {
        outline->data = live.data;
        outline->all_dirty = !mark_all(outline, live);
        if (outline->all_dirty) {
            return false;
        }
    }
    uint64_t poses = hash_poses(outline, live);
    if (poses != outline->poses && outline->object_count > 0 && !mark_region(outline, (coir_slot){0, 0})) {
        return false;
    }
    outline->poses = poses;

    /* A region that failed was the last, but others may have been added since. */
    bool retrying = outline->retrying;
    for (; outline->dirty_count > 0; outline->dirty_count--) {
        outline->retrying = retrying;
        if (!rebuild(outline, live, outline->dirty[outline->dirty_count - 1])) {
            return false;
        }
    }
    return true;
}

/* ---- Opening, closing and reading ---- */

bool coir_outline_open(coir_outline *outline, coir_node layer)
{
    coir_live_part live = coir_tilemap_find(layer, &(coir_found){0});
    if (!live.resource) {
        return live.part && coir_fail(COIR_ERROR_STATE,
                                      "the layer has no shapes, because its map was unloaded or its tilemap was destroyed");
    }
    if (live.part->role == COIR_PART_ROOT) {
        return coir_fail(COIR_ERROR_ARGUMENT,
                         "the node is a whole tilemap; coir_node_find gives one of its layers by name");
    }
    if (live.part->role != COIR_PART_LAYER ||
        (!has_objects(live) && live.data->layers[live.part->index].kind != COIR_MAP_TILE_LAYER)) {
        coir_stage_refuse_type(layer, "layer of tiles or objects");
        return false;
    }
    if (!grow_buckets(outline)) {
        return false;
    }
    outline->layer = layer;
    outline->all_dirty = true;
    outline->listener = (coir_tile_listener){live.part->layer.listeners, mark_cell};
    live.part->layer.listeners = &outline->listener;
    return true;
}

void coir_outline_close(coir_outline *outline)
{
    coir_map_part *part = part_of(outline);
    for (coir_tile_listener **link = part ? &part->layer.listeners : NULL; link && *link; link = &(*link)->next) {
        if (*link == &outline->listener) {
            *link = outline->listener.next;
            break;
        }
    }
    for (uint32_t i = 0; i < outline->region_count; i++) {
        coir_free(outline->regions[i].edges);
    }
    coir_free(outline->regions);
    coir_free(outline->buckets);
    coir_free(outline->dirty);
    coir_free(outline->objects);
    coir_union_free(&outline->shapes);
    *outline = (coir_outline){0};
}

static void visit_region(const coir_outline_region *region, coir_rect area, coir_outline_visit_fn *visit, void *user)
{
    float right = area.x + area.width, top = area.y + area.height;
    for (uint32_t i = 0; i < region->edge_count; i++) {
        coir_vec2 a = region->edges[i].from, b = region->edges[i].to;
        if ((a.x >= area.x || b.x >= area.x) && (a.x <= right || b.x <= right) && (a.y >= area.y || b.y >= area.y) &&
            (a.y <= top || b.y <= top)) {
            visit(user, &region->edges[i]);
        }
    }
}

void coir_outline_visit(const coir_outline *outline, coir_rect area, coir_outline_visit_fn *visit, void *user)
{
    coir_live_part live = peek(outline);
    coir_slot first = {0, 0}, last = {0, 0};
    if (!live.resource) {
        return;
    }
    if (!has_objects(live)) {
        const coir_grid *grid = &live.data->grid;
        double reach = live.tilemap->reach, left = grid->origin.x + area.x, bottom = grid->origin.y - area.y;
        coir_grid_span(grid, (coir_spot){left - reach, bottom - area.height - reach},
                       (coir_spot){left + area.width + reach, bottom + reach}, &first, &last);
        first = coir_chunk_place(first);
        last = coir_chunk_place(last);
    }
    if ((int64_t)(last.column - first.column + 1) * (last.row - first.row + 1) > outline->region_count) {
        for (uint32_t i = 0; i < outline->region_count; i++) {
            visit_region(&outline->regions[i], area, visit, user);
        }
        return;
    }
    for (int32_t row = first.row; row <= last.row; row++) {
        for (int32_t column = first.column; column <= last.column; column++) {
            uint32_t found = *link_to(outline, (coir_slot){column, row});
            if (found) {
                visit_region(&outline->regions[found - 1], area, visit, user);
            }
        }
    }
}

bool coir_outline_contains(const coir_outline *outline, coir_vec2 point)
{
    coir_live_part live = peek(outline);
    return live.resource && coir_outline_layer_contains(live, point);
}
