/* The nodes of a tilemap: making them, and keeping them in sync with the file, the clock and the camera. */
#include "modules/tilemap/tilemap.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/points.h"
#include "modules/tilemap/tilemap_sort.h"
#include "scene/hold.h"
#include "scene/layer.h"
#include "scene/life.h"
#include "scene/space.h"
#include "scheduler/engine.h"

#include <stdio.h>
#include <string.h>

/* The roots of a director's tilemaps, in the order created. */
typedef struct tilemaps {
    coir_module module;
    coir_node_list roots;
} tilemaps;

static void close_tilemaps(coir_module *module)
{
    coir_free(((tilemaps *)module)->roots.nodes);
}

static const coir_module_type tilemaps_module = {.size = sizeof(tilemaps), .close = close_tilemaps};

static coir_node_list *roots_of(const coir_stage *stage)
{
    return &((tilemaps *)coir_module_find(stage->context, &tilemaps_module))->roots;
}

/* Null if the node was destroyed. */
static coir_map_part *part_of(coir_node node)
{
    coir_found found = coir_stage_find_silently(node);
    return found.stage ? coir_map_part_at(found.stage, found.index) : NULL;
}

static coir_map_resource *resource_of(const coir_map_part *root)
{
    return root ? (coir_map_resource *)coir_cache_find(root->tilemap.map, &coir_map_type) : NULL;
}

static int64_t ticks_of(const coir_stage *stage, uint32_t index)
{
    return coir_scheduler_ticks(stage->clocks[stage->links[index].clock].scheduler);
}

/* ---- Making parts ---- */

static coir_node make_part(coir_node parent, coir_part_role role, coir_node root)
{
    bool is_object = role == COIR_PART_OBJECT;
    coir_found found =
        coir_stage_create_node(coir_stage_find_silently(parent), is_object ? &coir_tile_object_type : &coir_map_part_type);
    if (!found.stage) {
        return (coir_node){0};
    }
    coir_map_part *part = coir_map_part_at(found.stage, found.index);
    part->role = role;
    coir_stage_set_kind(found, is_object ? "map_object" : role == COIR_PART_ROOT ? "tilemap" : "map_layer");
    part->root = role == COIR_PART_ROOT ? coir_found_handle(found) : root;
    coir_stage_set_flag(found, COIR_NODE_IRREGULAR, !is_object);
    return coir_found_handle(found);
}

/* What the file says of a node. */
typedef struct node_settings {
    const char *name;
    coir_vec2 position, size, anchor;
    float rotation, opacity;
    coir_color color;
    bool visible;
    coir_blend blend;
    int z;
} node_settings;

static node_settings layer_settings(const coir_map_data *map, int index)
{
    const coir_layer_detail *layer = &map->layer_details[index];
    return (node_settings){.name = map->layers[index].name,
                           .position = layer->offset,
                           .size = map->info.size,
                           .opacity = layer->opacity,
                           .color = layer->tint,
                           .visible = layer->visible,
                           .blend = layer->blend,
                           .z = layer->z};
}

/* `sorted` is its layer's, and may be null. */
static node_settings object_settings(const coir_map_data *map, int index, const coir_sorted_layer *sorted)
{
    const coir_map_object *object = &map->objects[index];
    const coir_object_detail *detail = &map->object_details[index];
    const coir_layer_detail *layer = &map->layer_details[detail->layer];
    coir_vec2 position = coir_vec2_subtract(object->position, layer->total_offset);
    return (node_settings){.name = object->name,
                           .position = sorted && coir_node_alive(sorted->parent) ? coir_vec2_add(position, sorted->offset)
                                                                                 : position,
                           .size = object->size,
                           .anchor = detail->anchor,
                           .rotation = object->rotation,
                           .opacity = detail->opacity,
                           .color = layer->tint,
                           .visible = object->visible,
                           .blend = layer->blend,
                           .z = sorted && sorted->active ? 0 : detail->z};
}

/* Sets only what differs from `before`, so that an edit to the file leaves the game's own changes alone. */
static bool apply_settings(coir_node node, node_settings now, node_settings before)
{
    return (strcmp(now.name, before.name) == 0 || coir_node_set_name(node, now.name)) &&
           (coir_same_vec2(now.position, before.position) || coir_node_set_position(node, now.position)) &&
           (coir_same_vec2(now.size, before.size) || coir_node_set_size(node, now.size)) &&
           (coir_same_vec2(now.anchor, before.anchor) || coir_node_set_anchor(node, now.anchor)) &&
           (now.rotation == before.rotation || coir_node_set_rotation(node, now.rotation)) &&
           (now.opacity == before.opacity || coir_node_set_opacity(node, now.opacity)) &&
           (memcmp(&now.color, &before.color, sizeof now.color) == 0 || coir_node_set_color(node, now.color)) &&
           (now.visible == before.visible || coir_node_set_visible(node, now.visible)) &&
           (now.blend == before.blend || coir_node_set_blend(node, now.blend)) &&
           (now.z == before.z || coir_node_set_z(node, now.z));
}

static const node_settings new_node = {
    .name = "", .anchor = {0.5F, 0.5F}, .opacity = 1, .color = {255, 255, 255, 255}, .visible = true};

/* ---- Keeping in sync with the file ----
 *
 * The first version is built as an edit to an empty one. A node whose layer or object is still there is kept, with
 * whatever the game has put under it, and one that the game has destroyed stays so. Nothing is destroyed or moved here,
 * since that would call back. */

typedef struct edit {
    coir_node root;
    coir_map_resource *resource;
    coir_tilemap before, now;
    int *origins; /* the index that each layer had before, or -1 */
    bool complete;
} edit;

static int find_origin(const edit *change, int index)
{
    const coir_map_data *before = change->before.data;
    const coir_map_layer *layer = &change->now.data->layers[index];
    int parent = layer->parent >= 0 ? change->origins[layer->parent] : -1;
    for (int step = 0; step < before->info.layer_count && (parent >= 0 || layer->parent < 0); step++) {
        int i = (index + step) % before->info.layer_count;
        const coir_map_layer *old = &before->layers[i];
        if (change->before.layers[i].id && old->kind == layer->kind && old->parent == parent && old->id == layer->id &&
            (layer->id != 0 || strcmp(old->name, layer->name) == 0)) {
            return i;
        }
    }
    return -1;
}

/* Reuses the node at `*kept`, or if that is null makes one. */
static coir_node sync_node(edit *change, coir_node *kept, coir_node parent, coir_part_role role, int index,
                           node_settings now, node_settings before)
{
    coir_node node = kept ? *kept : make_part(parent, role, change->root);
    coir_map_part *part = part_of(node);
    if (kept) {
        *kept = (coir_node){0};
    }
    if (part) {
        part->index = (uint32_t)index;
    }
    if (part && role == COIR_PART_LAYER) {
        coir_tiles_free(&part->layer.tiles);
        part->layer.edited = false;
        part->changes = 0;
    }
    change->complete &= part ? apply_settings(node, now, before) : kept || !coir_node_alive(parent);
    return node;
}

static void sync_layer(edit *change, int index)
{
    const coir_map_data *map = change->now.data;
    int origin = change->origins[index] = change->before.layers ? find_origin(change, index) : -1;
    int parent = map->layers[index].parent;
    change->now.layers[index] =
        sync_node(change, origin >= 0 ? &change->before.layers[origin] : NULL,
                  parent >= 0 ? change->now.layers[parent] : change->root, COIR_PART_LAYER, index,
                  layer_settings(map, index), origin >= 0 ? layer_settings(change->before.data, origin) : new_node);
}

static void sync_object(edit *change, int index)
{
    const coir_map_data *map = change->now.data, *before = change->before.data;
    uint32_t layer = map->object_details[index].layer;
    int origin = change->before.objects ? coir_map_object_index(before, map->objects[index].id) : -1;
    bool kept = origin >= 0 && change->before.objects[origin].id &&
                (int)before->object_details[origin].layer == change->origins[layer];

    const coir_map_part *layer_part = part_of(change->now.layers[layer]);
    coir_sorted_layer *sorted = layer_part ? layer_part->layer.sorted : NULL;
    bool moved = sorted && coir_node_alive(sorted->parent);
    coir_node node = change->now.objects[index] =
        sync_node(change, kept ? &change->before.objects[origin] : NULL, moved ? sorted->parent : change->now.layers[layer],
                  COIR_PART_OBJECT, index, object_settings(map, index, sorted),
                  kept ? object_settings(before, origin, sorted) : new_node);

    coir_found found = coir_stage_find_silently(node);
    if (found.stage) {
        change->complete &= coir_tile_object_sync(found, change->resource, map->objects[index].tile);
        change->complete &= kept || !moved || coir_sorted_layer_add_object(sorted, node);
    }
}

static void retire(coir_node *nodes, int count)
{
    for (int i = 0; i < count; i++) {
        coir_map_part *part = part_of(nodes[i]);
        if (part) {
            part->role = COIR_PART_RETIRED;
            coir_node_set_name(nodes[i], "");
        }
    }
    coir_free(nodes);
}

/* False if out of memory. The tilemap is then as it was, or lacks some nodes. */
static bool sync_with_map(coir_map_part *root)
{
    static const coir_map_data empty = {0};
    coir_map_resource *resource = resource_of(root);
    const coir_map_data *map = resource ? &resource->version->data : NULL;
    if (!map || map == root->tilemap.data) {
        return true;
    }

    edit change = {
        .root = root->root, .resource = resource, .before = root->tilemap, .now = root->tilemap, .complete = true};
    change.before.data = change.before.data ? change.before.data : &empty;
    change.now.data = map;
    change.now.layers = coir_alloc((size_t)map->info.layer_count * sizeof *change.now.layers);
    change.now.objects = coir_alloc((size_t)map->info.object_count * sizeof *change.now.objects);
    change.origins = coir_alloc((size_t)map->info.layer_count * sizeof *change.origins);
    if (!change.now.layers || !change.now.objects || !change.origins) {
        coir_free(change.now.layers);
        coir_free(change.now.objects);
        coir_free(change.origins);
        return false;
    }

    for (int i = 0; i < map->info.layer_count; i++) {
        sync_layer(&change, i);
    }
    for (int i = 0; i < map->info.object_count; i++) {
        if (map->objects[i].shape == COIR_MAP_TILE) {
            sync_object(&change, i);
        }
    }
    retire(change.before.layers, change.before.data->info.layer_count);
    retire(change.before.objects, change.before.data->info.object_count);
    coir_free(change.origins);

    change.now.reach = 0;
    for (int i = 0; i < map->info.tileset_count; i++) {
        if (map->tileset_details[i].on_cells) {
            change.now.reach = fmaxf(change.now.reach, coir_tileset_reach(map, &map->tileset_details[i]));
        }
    }
    root->tilemap = change.now;
    return coir_node_set_size(root->root, map->info.size) && change.complete;
}

/* ---- Each frame ---- */

/* The point of the map that the nearest camera above looks at. Without one, the point at which parallax does nothing. */
static coir_vec2 find_focus(const coir_stage *stage, uint32_t index, coir_tilemap *tilemap)
{
    uint32_t above = stage->links[index].parent;
    while (above && !coir_camera_of(stage, above)) {
        above = stage->links[above].parent;
    }
    tilemap->camera = coir_stage_handle(stage, above);
    coir_vec2 focus = tilemap->data->parallax_origin;
    coir_transform space;
    if (above && coir_space_to(stage, index, above, &space)) {
        coir_transform_undo(&space, coir_camera_center(coir_camera_of(stage, above)), &focus);
    }
    return focus;
}

/* Parallax moves the layer's node, so that what the game puts under it moves too. */
static void apply_parallax(coir_node node, coir_vec2 factor, coir_vec2 group_factor, coir_vec2 offset_from_origin)
{
    coir_map_part *part = part_of(node);
    if (!part) {
        return;
    }
    part->layer.drift = (coir_vec2){(1 - factor.x) * offset_from_origin.x, (1 - factor.y) * offset_from_origin.y};
    coir_vec2 position = coir_node_position(node), *base_position = &part->layer.base_position, *shown = &part->layer.shown;

    /* Whatever else has moved it since the last frame has moved its base position. */
    *base_position = (coir_vec2){base_position->x + (position.x - shown->x), base_position->y + (position.y - shown->y)};
    coir_vec2 next = {base_position->x + (group_factor.x - factor.x) * offset_from_origin.x,
                      base_position->y + (group_factor.y - factor.y) * offset_from_origin.y};
    bool moved = !coir_same_vec2(next, position) && isfinite(next.x + next.y) && coir_node_set_position(node, next);
    *shown = moved ? next : position;
}

static void mark_animated_layers(const coir_tilemap *tilemap)
{
    for (int i = 0; i < tilemap->data->info.layer_count; i++) {
        coir_found layer = coir_stage_find_silently(tilemap->layers[i]);
        const coir_map_part *part = part_of(tilemap->layers[i]);
        if (coir_layer_is_sorted(part)) {
            coir_sorted_layer_animate(part->layer.sorted);
        } else if (layer.stage && part && part->layer.animated) {
            coir_stage_edit(layer);
        }
    }
}

static void update(coir_stage *stage, uint32_t index, coir_tilemap *tilemap)
{
    int64_t now = ticks_of(stage, index);
    tilemap->elapsed += coir_hold_applies(stage, index) ? 0 : now - tilemap->ticks;
    tilemap->ticks = now;
    if (tilemap->elapsed >= tilemap->redraw) {
        tilemap->redraw = INT64_MAX;
        stage->graphics->changed = true;
        mark_animated_layers(tilemap);
    }

    const coir_map_data *map = tilemap->data;
    coir_vec2 focus = find_focus(stage, index, tilemap), plain = {1, 1};
    coir_vec2 offset_from_origin = {focus.x - map->parallax_origin.x, focus.y - map->parallax_origin.y};
    for (int i = 0; i < map->info.layer_count; i++) {
        int parent = map->layers[i].parent;
        apply_parallax(tilemap->layers[i], map->layer_details[i].parallax,
                       parent >= 0 ? map->layer_details[parent].parallax : plain, offset_from_origin);
    }
    for (int i = 0; i < map->info.layer_count; i++) {
        coir_found layer = coir_stage_find_silently(tilemap->layers[i]);
        if (layer.stage) {
            coir_sorted_layer_update(layer);
        }
    }
}

/* Hot reload, animation, parallax and y-sort. */
static void update_all(coir_stage *stage)
{
    const coir_node_list *roots = roots_of(stage);
    for (uint32_t i = 0; i < roots->count; i++) {
        uint32_t index = roots->nodes[i];
        sync_with_map(coir_map_part_at(stage, index));
        coir_live_part live = coir_tilemap_peek(stage, index);
        if (live.resource) {
            update(stage, index, live.tilemap);
        }
    }
}

/* ---- Lookup and creation ---- */

coir_live_part coir_tilemap_peek(const coir_stage *stage, uint32_t index)
{
    coir_map_part *part = coir_map_part_at(stage, index);
    coir_map_part *root = part && part->role != COIR_PART_RETIRED ? part_of(part->root) : NULL;
    const coir_map_resource *resource = resource_of(root);
    if (!resource || &resource->version->data != root->tilemap.data) {
        return (coir_live_part){.part = part};
    }
    return (coir_live_part){part, &root->tilemap, resource, root->tilemap.data};
}

coir_live_part coir_tilemap_find(coir_node node, coir_found *found)
{
    *found = part_of(node) ? coir_stage_find_silently(node) : coir_stage_find_type(node, &coir_map_part_type);
    if (!found->stage) {
        return (coir_live_part){0};
    }
    sync_with_map(part_of(part_of(node)->root));
    return coir_tilemap_peek(found->stage, found->index);
}

coir_node coir_tilemap_create(coir_node parent, coir_map map)
{
    COIR_API_CALL;
    coir_stage *stage = coir_stage_find(parent).stage;
    if (!stage || !coir_cache_check(stage->context, map.id, &coir_map_type) ||
        !coir_module_attach(stage->context, &tilemaps_module) || !coir_node_list_reserve(roots_of(stage))) {
        return (coir_node){0};
    }
    coir_node node = make_part(parent, COIR_PART_ROOT, (coir_node){0});
    coir_map_part *root = part_of(node);
    if (!root) {
        return (coir_node){0};
    }

    uint32_t index = coir_handle_index(node.id);
    coir_node_list *roots = roots_of(stage);
    roots->nodes[roots->count++] = index;
    root->tilemap = (coir_tilemap){.map = map.id, .ticks = ticks_of(stage, index), .redraw = INT64_MAX};
    coir_node_set_anchor(node, (coir_vec2){0, 0});
    if (!sync_with_map(root)) {
        coir_node_destroy(node);
        return (coir_node){0};
    }
    return node;
}

/* ---- The node type ---- */

static void destroy(coir_stage *stage, uint32_t index)
{
    coir_map_part *part = coir_map_part_at(stage, index);
    if (part->role == COIR_PART_ROOT) {
        coir_node_list_remove(roots_of(stage), index);
        coir_free(part->tilemap.layers);
        coir_free(part->tilemap.objects);
    } else {
        coir_tiles_free(&part->layer.tiles);
    }
}

static uint64_t hash(const coir_stage *stage, uint32_t index)
{
    coir_live_part live = coir_tilemap_peek(stage, index);
    if (!live.resource) {
        return 0;
    }
    return live.part->role == COIR_PART_ROOT ? coir_hash_text(0, live.resource->base.name)
                                             : COIR_HASH(0, live.part->role, live.part->index, live.part->changes);
}

static void describe(const coir_stage *stage, uint32_t index, char text[COIR_DESCRIPTION_SIZE])
{
    coir_live_part live = coir_tilemap_peek(stage, index);
    (void)snprintf(text, COIR_DESCRIPTION_SIZE, "%s", live.resource ? live.resource->base.name : "");
}

static void count_animation_time(coir_stage *stage, uint32_t index)
{
    coir_map_part *part = coir_map_part_at(stage, index);
    if (part->role == COIR_PART_ROOT) {
        coir_hold_count_time(stage, index, &part->tilemap.ticks, &part->tilemap.elapsed);
    }
}

const coir_node_type coir_map_part_type = {
    .name = "part of a tilemap",
    .state_size = sizeof(coir_map_part),
    .destroy = destroy,
    .update = update_all,
    .draw = coir_draw_map,
    .hash = hash,
    .describe = describe,
    .before_hold = count_animation_time,
};
