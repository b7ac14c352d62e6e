/* Maps on the shelf. */
#pragma once

#include "assets/map.h"
#include "render/shelf.h"

/* One reading of the file. When hot reload replaces it, it loses its tiles and is otherwise kept, since the game
 * may hold its strings, and a tilemap compares it with the next. */
typedef struct coir_map_version {
    coir_map_data data;
    struct coir_map_version *older;
} coir_map_version;

typedef struct coir_map_document {
    coir_document base;
    coir_map_version *version;
} coir_map_document;

extern const coir_document_type coir_map_type;

/* `image` is a tile's or a layer's: one more than its index. Null if there is none, or the game has unloaded it.
 * `size` becomes its size in the map's points. */
const coir_image_record *coir_maps_image(const coir_map_document *document, uint32_t image, coir_vec2 *size);
