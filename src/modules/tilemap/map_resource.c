#include "modules/tilemap/map_resource.h"

#include "base/check.h"
#include "base/lookup.h"
#include "base/memory.h"
#include "modules/tilemap/map_tree.h"
#include "render/images.h"

#include <string.h>

/* ---- The resource ---- */

/* Maps often keep a tileset that they no longer use, and whose images were never copied beside them. */
static void leave_out_if_missing(coir_map_data *map, uint32_t number, const char *name)
{
    coir_map_image *image = number ? &map->images[number - 1] : NULL;
    if (image && image->name && image->missing) {
        coir_warn("%s: %s is missing, and the map does not use its tileset", name, image->name);
        coir_free(image->name);
        image->name = NULL;
    }
}

static bool read_map(coir_resource *base, coir_asset *asset, const coir_files *files)
{
    coir_map_version *version = ((coir_map_resource *)base)->version = coir_alloc(sizeof *version);
    if (!version || !coir_map_parse(&version->data, base->name, asset, files)) {
        return false;
    }
    coir_map_data *map = &version->data;
    for (int i = 0; i < map->info.tileset_count; i++) {
        const coir_tileset_detail *tileset = &map->tileset_details[i];
        for (uint32_t e = 0; !tileset->used && e <= tileset->entry_count; e++) {
            leave_out_if_missing(map, e > 0 ? tileset->entries[e - 1].image : tileset->image, asset->path);
        }
    }

    bool listed = true;
    for (uint32_t i = 0; listed && i < map->image_count; i++) {
        coir_map_image *image = &map->images[i];
        if (image->name) {
            listed = coir_resource_need_image(base, image->name, image->alpha) != NULL;
            image->place = base->dependency_count;
        } else if (image->bitmap.pixels) {
            listed = coir_resource_embed_image(base, image->bitmap, map->scale);
            image->bitmap.pixels = NULL;
            image->place = base->dependency_count;
        }
    }
    return listed;
}

static coir_image image_of(const coir_map_resource *resource, uint32_t image)
{
    uint32_t place = image ? resource->version->data.images[image - 1].place : 0;
    return place ? coir_resource_image(&resource->base, place - 1) : (coir_image){0};
}

const coir_image_record *coir_maps_image(const coir_map_resource *resource, uint32_t image, coir_vec2 *size)
{
    coir_image handle = image_of(resource, image);
    const coir_image_record *record = handle.id ? coir_images_find(resource->base.context->graphics, handle) : NULL;
    if (record) {
        const coir_map_data *map = &resource->version->data;
        float stretch = map->images[image - 1].by_pixel ? record->scale / map->scale : 1;
        *size = (coir_vec2){record->size.x * stretch, record->size.y * stretch};
    }
    return record;
}

const coir_image_record *coir_maps_tile_part(const coir_map_resource *resource, coir_tile_ref ref, coir_vec2 *whole,
                                             coir_rect *part)
{
    bool collected = ref.entry && ref.entry->image;
    const coir_image_record *image =
        ref.tileset ? coir_maps_image(resource, collected ? ref.entry->image : ref.tileset->image, whole) : NULL;
    if (!image) {
        return NULL;
    }
    *part = (coir_rect){0, 0, whole->x, whole->y};
    if (collected) {
        *part = ref.entry->whole ? *part : coir_rect_intersection(*part, ref.entry->source);
        return image;
    }
    return coir_tileset_cut(ref.tileset, *whole, ref.number, part) > ref.number ? image : NULL;
}

/* The tile's place among the version's images, which is made if need be. Null if there is no memory. */
static coir_image *need_tile_image(coir_map_version *version, uint32_t id)
{
    uint32_t low = 0;
    for (uint32_t high = version->tile_image_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (version->tile_images[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == version->tile_image_count || version->tile_images[low].id != id) {
        if (!COIR_RESERVE(version->tile_images, version->tile_image_capacity, version->tile_image_count + 1)) {
            return NULL;
        }
        coir_tile_image *entry = &version->tile_images[low];
        memmove(entry + 1, entry, (version->tile_image_count++ - low) * sizeof *entry);
        *entry = (coir_tile_image){.id = id};
    }
    return &version->tile_images[low].image;
}

bool coir_maps_tile_image(coir_map_resource *resource, uint32_t id, coir_image *image)
{
    *image = (coir_image){0};
    coir_tile_ref ref = coir_map_tile_ref(&resource->version->data, id);
    coir_vec2 whole;
    coir_rect part;
    const coir_image_record *sheet = coir_maps_tile_part(resource, ref, &whole, &part);
    if (!sheet || !(part.width >= 1.0F / 256 && part.height >= 1.0F / 256)) {
        return true;
    }
    coir_image from = image_of(resource, ref.entry && ref.entry->image ? ref.entry->image : ref.tileset->image);
    if (part.width == whole.x && part.height == whole.y) {
        *image = from;
        return true;
    }

    coir_image *kept = need_tile_image(resource->version, id);
    if (kept && !coir_pool_find(kept->id, COIR_OWNER_IMAGES)) {
        float scale = sheet->size.x / whole.x;
        coir_rect rect = {part.x * scale, part.y * scale, part.width * scale, part.height * scale};
        *kept = coir_image_cut(from, coir_rect_intersection(rect, (coir_rect){0, 0, sheet->size.x, sheet->size.y}));
    }
    *image = kept ? *kept : *image;
    return image->id != 0;
}

/* As in Tiled, an image's real size counts for more than what the file says of it. */
static void fit_to_images(const coir_map_resource *resource, coir_tileset_detail *tileset)
{
    coir_vec2 size;
    if (coir_maps_image(resource, tileset->image, &size)) {
        tileset->count = coir_tileset_cut(tileset, size, 0, &(coir_rect){0});
    }
    for (coir_tile_entry *entry = tileset->entries; entry != tileset->entries + tileset->entry_count; entry++) {
        if (entry->whole && coir_maps_image(resource, entry->image, &size)) {
            entry->source = (coir_rect){0, 0, size.x, size.y};
            tileset->side = fmaxf(tileset->side, fmaxf(size.x, size.y));
        }
    }
}

static bool adopt_map(coir_resource *base, coir_resource *older)
{
    coir_map_resource *resource = (coir_map_resource *)base;
    coir_map_data *map = &resource->version->data;
    for (int i = 0; i < map->info.tileset_count; i++) {
        map->tilesets[i].image = image_of(resource, map->tileset_details[i].image);
        fit_to_images(resource, &map->tileset_details[i]);
    }
    if (older) {
        coir_map_version *version = resource->version->older = ((coir_map_resource *)older)->version;
        ((coir_map_resource *)older)->version = NULL;
        for (int i = 0; i < version->data.info.layer_count; i++) {
            coir_tiles_free(&version->data.layer_details[i].tiles);
        }
    }
    coir_graphics_invalidate(base->context->graphics);
    return true;
}

static void free_map(coir_resource *base)
{
    if (base->context) {
        coir_graphics_invalidate(base->context->graphics);
    }
    for (coir_map_version *version = ((coir_map_resource *)base)->version, *older; version; version = older) {
        older = version->older;
        for (uint32_t i = 0; i < version->tile_image_count; i++) {
            if (coir_pool_find(version->tile_images[i].image.id, COIR_OWNER_IMAGES)) {
                coir_image_unload(version->tile_images[i].image);
            }
        }
        coir_free(version->tile_images);
        coir_map_data_free(&version->data);
        coir_free(version);
    }
}

/* It takes tilesets and templates too, for `coir inspect`. Loading one fails with a message that says what it is. */
static bool recognise(const uint8_t *bytes, size_t size)
{
    return coir_tree_recognise(bytes, size) != NULL;
}

const coir_resource_type coir_map_type = {
    .noun = "map",
    .formats = "maps: Tiled's maps, tilesets and templates, as XML or JSON",
    .size = sizeof(coir_map_resource),
    .rank = COIR_RANK_CONTENT,
    .recognise = recognise,
    .read = read_map,
    .adopt = adopt_map,
    .free = free_map,
    .describe = coir_maps_describe,
};

/* ---- The public calls ---- */

static const coir_map_data *data_of(coir_map map)
{
    const coir_map_resource *resource = (coir_map_resource *)coir_cache_require(map.id, &coir_map_type);
    return resource ? &resource->version->data : NULL;
}

bool coir_map_unload(coir_map map)
{
    COIR_API_CALL;
    return coir_cache_unload(map.id, &coir_map_type);
}

coir_map_info coir_map_describe(coir_map map)
{
    COIR_API_CALL;
    const coir_map_data *data = data_of(map);
    return data ? data->info : (coir_map_info){.type = ""};
}

coir_tile_info coir_map_describe_tile(coir_map map, int id)
{
    COIR_API_CALL;
    const coir_map_data *data = data_of(map);
    coir_tile_ref ref = data ? coir_map_tile_ref(data, (uint32_t)id) : (coir_tile_ref){0};
    if (!data || !coir_tile_ref_exists(ref)) {
        return (coir_tile_info){.type = ""};
    }
    return (coir_tile_info){&data->tilesets[ref.tileset_index], ref.entry ? ref.entry->type : "", coir_tile_ref_size(ref),
                            ref.entry ? ref.entry->properties : (coir_properties){0}};
}

const coir_map_layer *coir_map_find_layer(coir_map map, const char *name)
{
    COIR_API_CALL;
    const coir_map_data *data = coir_check_given("the layer's name", name) ? data_of(map) : NULL;
    for (int i = 0; data && i < data->info.layer_count; i++) {
        if (strcmp(data->layers[i].name, name) == 0) {
            return &data->layers[i];
        }
    }
    return NULL;
}

const coir_map_object *coir_map_find_object(coir_map map, const char *name)
{
    COIR_API_CALL;
    const coir_map_data *data = coir_check_given("the object's name", name) ? data_of(map) : NULL;
    for (int i = 0; data && i < data->info.object_count; i++) {
        if (strcmp(data->objects[i].name, name) == 0) {
            coir_lookup_note("object", name, true);
            return &data->objects[i];
        }
    }
    coir_lookup_note("object", name, false);
    return NULL;
}

const coir_map_object *coir_map_object_with_id(coir_map map, int id)
{
    COIR_API_CALL;
    const coir_map_data *data = data_of(map);
    int index = data ? coir_map_object_index(data, id) : -1;
    return index >= 0 ? &data->objects[index] : NULL;
}

coir_cell coir_map_cell_at(coir_map map, coir_vec2 point)
{
    COIR_API_CALL;
    const coir_map_data *data = data_of(map);
    return data && coir_check_vec2("the point", point) ? coir_grid_cell_at(&data->grid, point) : (coir_cell){0};
}

coir_vec2 coir_map_cell_center(coir_map map, coir_cell cell)
{
    COIR_API_CALL;
    const coir_map_data *data = data_of(map);
    bool valid = data && coir_check_range("the cell's x", cell.x, -COIR_MAX_CELL, COIR_MAX_CELL) &&
                 coir_check_range("the cell's y", cell.y, -COIR_MAX_CELL, COIR_MAX_CELL);
    return valid ? coir_grid_center(&data->grid, cell) : (coir_vec2){0};
}

coir_map coir_map_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return (coir_map){coir_cache_load(coir_context_of(director), &coir_map_type, path, 0)};
}
