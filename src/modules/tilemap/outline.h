/* The outline of a layer of tiles or objects: the edges of the union of its collision shapes, in the layer's space.
 *
 * No edge lies inside a shape or between two that touch, and edges in one line are joined. A tile layer's outline is in
 * regions, one for each chunk, so a change to a tile rebuilds only those around it. An object layer is one region. */
#pragma once

#include "modules/tilemap/outline_union.h"
#include "modules/tilemap/tilemap.h"

typedef struct coir_outline_region {
    coir_slot place; /* counted in chunks */
    coir_outline_edge *edges;
    uint32_t edge_count, edge_capacity;
    uint32_t next; /* one more than the index of the next in its bucket, or in the free list */
    bool dirty, used;
} coir_outline_region;

typedef struct coir_outline coir_outline;

/* Zero it before coir_outline_open. It must not move while it is open. */
struct coir_outline {
    coir_node layer;
    uint32_t revision; /* counts the changes to its edges */

    /* May be null. The region with this index has new edges, perhaps none. Indices are small, and are reused. If it returns
     * false, the next update calls it again. */
    bool (*changed)(coir_outline *outline, uint32_t region);

    /* May be null. The game has set a tile, so the next update has work to do. */
    void (*outdated)(coir_outline *outline);

    coir_outline_region *regions;
    uint32_t region_count, region_capacity;

    /* The rest is private. */
    coir_tile_listener listener;
    const coir_map_data *data; /* the version that it was built from */
    bool all_dirty, retrying;
    uint32_t *buckets, bucket_count, free_region;
    uint32_t *dirty, dirty_count, dirty_capacity;
    uint32_t *objects, object_count, object_capacity; /* the tile objects that have shapes */
    uint64_t poses;                                   /* a hash of where those are */
    coir_union shapes;
};

/* Fails unless `layer` is a layer of tiles or objects. The first update builds the edges. */
bool coir_outline_open(coir_outline *outline, coir_node layer);

/* Also after the layer was destroyed, or opening failed. */
void coir_outline_close(coir_outline *outline);

/* Follows coir_tilemap_set_tile, hot reload, and tile objects that were moved or destroyed. A layer that is gone, or whose
 * map is, has no edges. It is quick when nothing has changed. After a failure, the next call tries again. */
bool coir_outline_update(coir_outline *outline);

/* Visits the edges whose bounds touch `area`, as of the last update. It reads only the regions near that. */
typedef void coir_outline_visit_fn(void *user, const coir_outline_edge *edge);
void coir_outline_visit(const coir_outline *outline, coir_rect area, coir_outline_visit_fn *visit, void *user);

/* Whether a point is inside a shape that is not one-way. */
bool coir_outline_contains(const coir_outline *outline, coir_vec2 point);

/* ---- Reading a layer (outline_shapes.c) ---- */

/* How many slots apart two cells may be whose shapes touch. */
coir_slot coir_outline_neighborhood(coir_live_part live);

/* These add to `shapes` what decides the edges of a chunk, or of an object layer. */
bool coir_outline_add_chunk(coir_union *shapes, coir_live_part live, coir_slot place);
bool coir_outline_add_objects(coir_union *shapes, coir_live_part live);

bool coir_outline_layer_contains(coir_live_part live, coir_vec2 point);
