/* Maps as resources. */
#pragma once

#include "modules/tilemap/map.h"
#include "render/graphics.h"
#include "resource/cache.h"

/* The part of a tileset's image that a tile is. */
typedef struct coir_tile_image {
    uint32_t id;
    coir_image image;
} coir_tile_image;

/* One reading of the file. When hot reload replaces it, it loses its tiles and is otherwise kept, since the game
 * may hold its strings, and a tilemap compares it with the next. */
typedef struct coir_map_version {
    coir_map_data data;
    coir_tile_image *tile_images; /* by id; those that have been asked for */
    uint32_t tile_image_count, tile_image_capacity;
    struct coir_map_version *older;
} coir_map_version;

typedef struct coir_map_resource {
    coir_resource base;
    coir_map_version *version;
} coir_map_resource;

extern const coir_resource_type coir_map_type;

/* `image` is a tile's or a layer's: one more than its index. Null if there is none, or the game has unloaded it.
 * `size` becomes its size in the map's points. */
const coir_image_record *coir_maps_image(const coir_map_resource *resource, uint32_t image, coir_vec2 *size);

/* The same for the image that a tile is on. `part` becomes its place there. Null if the tile is not on it. */
const coir_image_record *coir_maps_tile_part(const coir_map_resource *resource, coir_tile_ref ref, coir_vec2 *whole,
                                             coir_rect *part);

/* A tile as an image, which lasts as long as the map. It is null if the tile has none. False if there is no memory. */
bool coir_maps_tile_image(coir_map_resource *resource, uint32_t id, coir_image *image);

bool coir_maps_describe(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact);
