/* A map from Tiled, as plain structs. Lengths are points.
 *
 * What a game sees is in the arrays of <coir/map.h>, and what only the engine needs is in arrays beside them,
 * under the same indices. */
#pragma once

#include "io/arena.h"
#include "modules/tilemap/map_tiles.h"
#include "render/image_resource.h"

enum {
    COIR_MAP_MAX_CELLS = 8192 * 8192,         /* of a map or a layer */
    COIR_MAP_MAX_ALL_CELLS = 2 * 8192 * 8192, /* of all the layers together */
    COIR_MAP_MAX_CHUNKS = 1 << 19,            /* the same: 512 MiB */
    COIR_MAP_MAX_LAYERS = 1 << 16,            /* and as many tilesets */
    COIR_MAP_MAX_OBJECTS = 1 << 20,           /* with the collision shapes */
    COIR_MAP_MAX_TEMPLATES = 4096,
    COIR_MAP_MAX_CORNERS = 1 << 24,  /* of all the polygons, counting a template's at each use */
    COIR_MAP_MAX_BYTES = 512 << 20,  /* of all its files together */
    COIR_MAP_MAX_DETAIL = 256 << 20, /* the memory of its strings, properties and shapes */
    COIR_MAP_MAX_LENGTH = 1 << 16,   /* of a tile's side, a margin or a spacing, in pixels */
};

/* An image that the map names. */
typedef struct coir_map_image {
    char *name; /* tidy; null if it is embedded, or left out */
    coir_alpha alpha;
    coir_bitmap bitmap; /* if it is embedded */
    bool by_pixel;  /* it or the map has a density in its name, which Tiled ignores: a pixel of it is one of the map's */
    bool missing;   /* no file has its name */
    uint32_t place; /* for its user: one more than its index among those that were loaded, or zero */
} coir_map_image;

typedef struct coir_tile_frame {
    uint32_t number; /* of a tile in the same tileset */
    int64_t end;     /* in milliseconds, from the start of the first */
} coir_tile_frame;

/* A tile of which its tileset has something to say. */
typedef struct coir_tile_entry {
    uint32_t number;
    uint32_t image;   /* in a collection: one more than its index, or zero */
    coir_rect source; /* in that */
    bool whole;       /* `source` is all of the image, as large as the file says it is */
    bool stops;       /* on its last frame */
    uint32_t frame_count, shape_count;
    const coir_tile_frame *frames;
    const coir_map_object *shapes; /* from the tile's top left, with y down */
    const char *type;
    coir_properties properties;
} coir_tile_entry;

typedef struct coir_tileset_detail {
    uint32_t image; /* as a tile's */
    uint32_t count; /* of the tiles in that, as far as the file says; or else zero */
    coir_vec2 tile_size, offset;
    float margin, spacing;
    coir_vec2 alignment; /* of its objects, from 0 to 1 with y down */
    bool fills_cell, keeps_shape;
    bool used;                /* by a layer or an object */
    bool on_cells;            /* by a layer */
    float overhang;           /* how far a collision shape goes outside its tile */
    float side;               /* the longest of any tile */
    coir_tile_entry *entries; /* by number */
    uint32_t entry_count;
    const char *source; /* its file, or empty */
} coir_tileset_detail;

typedef struct coir_layer_detail {
    coir_vec2 offset, total_offset; /* with y up; from its group, and from the map */
    coir_vec2 parallax;             /* with its groups', as is the tint */
    coir_color tint;
    float opacity;
    bool visible;
    coir_blend blend;
    int z;

    coir_tiles tiles;
    uint32_t image; /* as a tile's */
    bool repeat_x, repeat_y;
    uint32_t first_object, object_count;
} coir_layer_detail;

typedef struct coir_object_detail {
    uint32_t layer;
    int z;
    float opacity;
    coir_vec2 anchor; /* of a tile object, as a node's */
} coir_object_detail;

/* A number to sort or search by, and what it belongs to. */
typedef struct coir_map_key {
    double value;
    uint32_t index;
} coir_map_key;

typedef struct coir_map_data {
    coir_map_info info; /* its arrays are those below */
    bool json;
    int declared_columns, declared_rows;
    float scale; /* pixels for each point */
    coir_grid grid;
    bool leftwards, upwards; /* the order of drawing */
    coir_vec2 parallax_origin;
    uint64_t tile_count;

    coir_map_layer *layers;
    coir_layer_detail *layer_details;
    coir_map_object *objects;
    coir_object_detail *object_details;
    coir_map_key *object_ids;   /* sorted */
    coir_map_tileset *tilesets; /* by first id */
    coir_tileset_detail *tileset_details;
    coir_map_image *images;
    uint32_t image_count;
    uint32_t layer_capacity, layer_detail_capacity, object_capacity, object_detail_capacity;
    uint32_t tileset_capacity, tileset_detail_capacity, image_capacity;
    coir_arena arena;
} coir_map_data;

/* Fills a zeroed `map` from `asset`, which was asked for as `name`. Tilesets and templates come from `files`, and images
 * are only named. Free it after a failure too. */
bool coir_map_parse(coir_map_data *map, const char *name, const coir_asset *asset, const coir_files *files);

/* The same for a tileset or a template by itself, which becomes a map's only tileset or object. */
bool coir_map_parse_part(coir_map_data *map, const char *name, const coir_asset *asset, const coir_files *files);

void coir_map_data_free(coir_map_data *map);

/* ---- Tiles (map_tile_refs.c) ---- */

/* What an id stands for. */
typedef struct coir_tile_ref {
    int tileset_index;
    const coir_tileset_detail *tileset; /* null if the id is before the first */
    uint32_t number;
    const coir_tile_entry *entry; /* may be null */
} coir_tile_ref;

coir_tile_ref coir_map_tile_ref(const coir_map_data *map, uint32_t id);

/* Another tile of the same tileset. */
coir_tile_ref coir_tile_ref_of_number(coir_tile_ref ref, uint32_t number);

/* Whether its tileset has it, as far as the files say. */
bool coir_tile_ref_exists(coir_tile_ref ref);

coir_vec2 coir_tile_ref_size(coir_tile_ref ref);

/* From a tile's image, of `size`, to a box of `box` whose top left is (0, 0). Both have y down. */
coir_transform coir_tile_ref_in_box(const coir_map_data *map, coir_tile_ref ref, uint32_t gid, coir_vec2 size,
                                    coir_vec2 box);

/* The same to a cell, from its top left, for a tile that is `own` in size and shows an image of `size`. */
coir_transform coir_tile_ref_in_cell(const coir_map_data *map, coir_tile_ref ref, uint32_t gid, coir_vec2 size,
                                     coir_vec2 own);

/* How many tiles a tileset's image of this size is cut into. If `number` is one of them, `part` becomes its place. */
uint32_t coir_tileset_cut(const coir_tileset_detail *tileset, coir_vec2 size, uint32_t number, coir_rect *part);

/* How far outside its cell any of a tileset's tiles or shapes may lie. */
float coir_tileset_reach(const coir_map_data *map, const coir_tileset_detail *tileset);

/* The index of the object with this id, or -1. */
int coir_map_object_index(const coir_map_data *map, int id);

/* ---- Shapes (map_shapes.c) ---- */

/* Takes an object into another space, and works out its bounds there. */
void coir_map_object_move(coir_map_object *object, const coir_transform *transform);

/* Turns clockwise where y is down. */
coir_transform coir_map_turn(float degrees);
