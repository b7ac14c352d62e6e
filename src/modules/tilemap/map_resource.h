/* Maps as resources. */
#pragma once

#include "modules/tilemap/map.h"
#include "render/graphics.h"
#include "resource/cache.h"

/* One reading of the file. When hot reload replaces it, it loses its tiles and is otherwise kept, since the game
 * may hold its strings, and a tilemap compares it with the next. */
typedef struct coir_map_version {
    coir_map_data data;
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

bool coir_maps_describe(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact);
