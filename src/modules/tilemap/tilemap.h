/* Tilemaps. One is many nodes, its *parts*: the root, a node for each layer, and one for each tile object.
 *
 * The game may move or destroy any of them, so parts know each other by handle. One whose root is destroyed or whose
 * map is unloaded is an ordinary node that draws nothing. */
#pragma once

#include "modules/tilemap/map_resource.h"
#include "scene/stage.h"

typedef enum coir_part_role {
    COIR_PART_RETIRED, /* an edit to the file has taken away what it showed */
    COIR_PART_ROOT,
    COIR_PART_LAYER,
    COIR_PART_OBJECT,
} coir_part_role;

/* What only the root has. */
typedef struct coir_tilemap {
    uint64_t map;
    const coir_map_data *data;   /* the version that the parts were made from */
    coir_node *layers, *objects; /* by their indices in that */
    float reach;                 /* how far outside its cell a tile may lie */

    int64_t ticks, elapsed; /* its clock when last read, and how long it has run */
    coir_node camera;       /* the one that its parallax follows */

    /* Written by drawing, and read by nothing that is simulated. */
    int64_t redraw; /* the `elapsed` at which a tile in view changes */
    coir_transform to_pixels;
} coir_tilemap;

/* Hears of each cell that the game changes in a layer. Whoever adds one to the layer's list removes it. */
typedef struct coir_tile_listener {
    struct coir_tile_listener *next;
    void (*changed)(struct coir_tile_listener *listener, coir_slot slot);
} coir_tile_listener;

typedef struct coir_sorted_layer coir_sorted_layer;

/* What the file gave the node of a tile object. */
typedef struct coir_tile_object {
    coir_image image;
    unsigned flips; /* as flags of its props */
    bool spills;    /* the tile is drawn outside the node's rectangle */
} coir_tile_object;

typedef struct coir_map_part {
    coir_part_role role;
    coir_node root;
    uint32_t index;   /* of its layer or its object */
    uint32_t changes; /* a hash of those that the game has made to its tiles, for a replay's check */
    union {
        coir_tilemap tilemap;
        coir_tile_object object;
        struct {
            bool edited;
            bool animated;                  /* an animated tile was drawn, when the layer last was */
            coir_tiles tiles;               /* in place of the map's, once it is edited */
            coir_vec2 base_position, shown; /* its position without parallax, and with it */
            coir_vec2 drift;                /* all of its parallax, with its groups' */
            coir_tile_listener *listeners;
            coir_sorted_layer *sorted; /* null until it takes part in a y-sort */
        } layer;
    };
} coir_map_part;

/* A part whose tilemap is in sync with its map. `resource` is null for any other. */
typedef struct coir_live_part {
    coir_map_part *part;
    coir_tilemap *tilemap;
    const coir_map_resource *resource;
    const coir_map_data *data;
} coir_live_part;

/* It reports and changes nothing. */
coir_live_part coir_tilemap_peek(const coir_stage *stage, uint32_t index);

/* For a public call. It first brings the tilemap up to date, and reports a node that is not a part. */
coir_live_part coir_tilemap_find(coir_node node, coir_found *found);

/* The same for a layer of tiles or, if `or_objects`, one of objects. Its `resource` is null, with no error, if its map has
 * gone. */
coir_live_part coir_tilemap_find_layer(coir_node node, coir_found *found, bool or_objects);

static inline const coir_tiles *coir_part_tiles(coir_live_part live)
{
    return live.part->layer.edited ? &live.part->layer.tiles : &live.data->layer_details[live.part->index].tiles;
}

/* From the box of a tile object, with y down, to its node's space. */
static inline coir_transform coir_part_box(const coir_node_props *props)
{
    coir_rect rect = coir_props_rect(props);
    return coir_transform_scaling((coir_vec2){1, -1}, (coir_vec2){rect.x, rect.y + rect.height});
}

extern const coir_node_type coir_map_part_type, coir_tile_object_type;

/* Null for a node of another type. */
static inline coir_map_part *coir_map_part_at(const coir_stage *stage, uint32_t index)
{
    const coir_node_type *type = coir_stage_type(stage, index);
    bool is_part = type == &coir_map_part_type || type == &coir_tile_object_type;
    return is_part ? (coir_map_part *)coir_stage_state(stage, index) : NULL;
}

/* Gives the node of a tile object the image and the flips of its tile. False if there is no memory. */
bool coir_tile_object_sync(coir_found node, coir_map_resource *resource, coir_tile tile);

/* From the space of a tile object's node to that of its layer, which a y-sort may have moved it out of. */
coir_transform coir_tile_object_pose(coir_live_part layer, coir_found object);

/* The object's tile, flipped as its node is now. */
uint32_t coir_tile_object_gid(coir_tile tile, const coir_node_props *props);

coir_draw_node_fn coir_draw_map;
