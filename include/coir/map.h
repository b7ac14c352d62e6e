/* Maps from the Tiled editor, and tilemaps: the nodes that show them.
 *
 * A map is the data in the file, and never changes. A tilemap is a node that shows a map, and the game
 * may change its tiles. To restart a level, create a new tilemap.
 *
 *     coir_map map = coir_map_load(director, "level.tmx");
 *     coir_node level = coir_tilemap_create(world, map);
 *     coir_node ground = coir_node_find(level, "ground");
 *     coir_tile under = coir_tilemap_tile(ground, coir_map_cell_at(map, position));
 *
 * Cells are counted as in Tiled, with rows from the top. Points are in the map's space, which is
 * its tilemap's: y is up, and (0, 0) is the bottom left of its cells. What Tiled calls a class is a
 * `type` here. No string is null, and strings and arrays are valid until the map is unloaded. */
#pragma once

#include <coir/handles.h>
#include <coir/math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

typedef struct coir_map {
    uint64_t id;
} coir_map;

typedef struct coir_cell {
    int x, y;
} coir_cell;

/* What a cell holds. The diagonal flip, which exchanges x and y, applies before the other two. */
typedef struct coir_tile {
    int id; /* its tileset's `first_id` plus its number there; zero is no tile */
    bool flip_x, flip_y;
    bool flip_diagonal; /* on a hexagonal map, a rotation of 60 degrees clockwise instead */
    bool turn_120;      /* on a hexagonal map only */
} coir_tile;

/* ---- Properties ---- */

typedef struct coir_property coir_property;

typedef struct coir_properties {
    const coir_property *items;
    int count;
} coir_properties;

typedef enum coir_property_kind {
    COIR_PROPERTY_NONE,
    COIR_PROPERTY_STRING,
    COIR_PROPERTY_INT,
    COIR_PROPERTY_FLOAT,
    COIR_PROPERTY_BOOL,
    COIR_PROPERTY_COLOR,
    COIR_PROPERTY_FILE,
    COIR_PROPERTY_OBJECT,
    COIR_PROPERTY_CLASS,
    COIR_PROPERTY_LIST,
} coir_property_kind;

struct coir_property {
    const char *name;
    coir_property_kind kind;
    coir_color color;
    const char *type;        /* the name of its custom class or enum */
    const char *text;        /* a string, or a file's path in the form that the load calls take */
    double number;           /* also 0 or 1 for a bool, an object's id, and the value of a string that is a number */
    coir_properties members; /* of a class or a list */
};

/* With no such property, the result's kind is COIR_PROPERTY_NONE, its number zero and its text empty. */
coir_property coir_properties_find(coir_properties properties, const char *name);

/* ---- What a map holds ---- */

typedef enum coir_map_shape {
    COIR_MAP_RECTANGLE,
    COIR_MAP_ELLIPSE,
    COIR_MAP_CAPSULE,
    COIR_MAP_POINT,
    COIR_MAP_POLYGON,
    COIR_MAP_POLYLINE,
    COIR_MAP_TEXT,
    COIR_MAP_TILE,
} coir_map_shape;

/* An object, or one of a tile's collision shapes. It inherits from its template and its tile.
 * Its position includes its layers' offsets, but not their parallax. */
typedef struct coir_map_object {
    int id;
    coir_map_shape shape;
    const char *name, *type;
    const char *layer; /* the name of its layer */
    bool visible;
    coir_vec2 position; /* its centre of rotation: a rectangle's top left, or a tile's alignment point */
    coir_vec2 size;
    float rotation;   /* degrees clockwise */
    coir_rect bounds; /* the axis-aligned box around it */
    coir_tile tile;
    const char *text;
    coir_properties properties;

    /* Its local space, in which y runs down and a box is from (0, 0) to `size`. A local point (x, y)
     * lies at origin + x * across + y * down. coir_map_object_outline does that conversion. */
    coir_vec2 origin, across, down;
    const coir_vec2 *points; /* of a polygon or a polyline */
    int point_count;
} coir_map_object;

typedef enum coir_map_layer_kind {
    COIR_MAP_TILE_LAYER,
    COIR_MAP_OBJECT_LAYER,
    COIR_MAP_IMAGE_LAYER,
    COIR_MAP_GROUP_LAYER,
} coir_map_layer_kind;

typedef struct coir_map_layer {
    int id;
    const char *name, *type;
    coir_map_layer_kind kind;
    int parent; /* the index of its group, or -1 */
    coir_properties properties;
} coir_map_layer;

typedef struct coir_map_tileset {
    const char *name, *type;
    int first_id;
    coir_image image; /* null for a collection of images */
    coir_properties properties;
} coir_map_tileset;

typedef enum coir_map_orientation {
    COIR_MAP_ORTHOGONAL,
    COIR_MAP_ISOMETRIC,
    COIR_MAP_STAGGERED,
    COIR_MAP_HEXAGONAL,
} coir_map_orientation;

typedef struct coir_map_info {
    const char *type;
    coir_map_orientation orientation;
    bool infinite;
    coir_cell first;       /* the top left cell, which is (0, 0) unless the map is infinite */
    int columns, rows;     /* from `first`; in an infinite map, they cover the 16 x 16 chunks with tiles */
    coir_vec2 cell_size;   /* in points */
    coir_vec2 size;        /* of all the cells */
    coir_rect bounds;      /* the cells, plus the largest layer offset on each side */
    coir_color background; /* transparent if it has none. A tilemap does not draw it */
    coir_properties properties;

    const coir_map_layer *layers; /* from back to front, with each group before its contents */
    const coir_map_object *objects;
    const coir_map_tileset *tilesets;
    int layer_count, object_count, tileset_count;
} coir_map_info;

typedef struct coir_tile_info {
    const coir_map_tileset *tileset;
    const char *type;
    coir_vec2 size;
    coir_properties properties;
} coir_tile_info;

/* ---- Maps ---- */

/* Loads a map in TMX or JSON from the search paths, with its tilesets, templates and images. The same
 * path gives the same map again. Returns null if one of those files is missing or damaged. */
coir_map coir_map_load(coir_director *director, const char *path);

/* Its tilemaps keep their nodes, which then have no tiles and draw nothing. */
bool coir_map_unload(coir_map map);

coir_map_info coir_map_describe(coir_map map);

/* For no tile, or an id that no tileset has, `tileset` is null and the rest empty. That is not an error. */
coir_tile_info coir_map_describe_tile(coir_map map, int id);

/* The first with this name, or the one with this id. Null, and no error, if there is none. */
const coir_map_layer *coir_map_find_layer(coir_map map, const char *name);
const coir_map_object *coir_map_find_object(coir_map map, const char *name);
const coir_map_object *coir_map_object_with_id(coir_map map, int id);

/* The cell that a point is in, and the middle of a cell, also outside the map. For a layer with an
 * offset or parallax, the point is in that layer's space; see coir_node_from_world. */
coir_cell coir_map_cell_at(coir_map map, coir_vec2 point);
coir_vec2 coir_map_cell_center(coir_map map, coir_cell cell);

/* A point and a polyline contain nothing. */
bool coir_map_object_contains(const coir_map_object *object, coir_vec2 point);

/* Copies up to `capacity` of the object's corners, and returns how many it has. An ellipse or a
 * capsule has 32. */
int coir_map_object_outline(const coir_map_object *object, coir_vec2 *corners, int capacity);

/* ---- Tilemaps ---- */

/* A node of the map's size, with its bottom left at its position. Each layer is a node under it, or
 * under its group, with the layer's name, offset, opacity, tint and visibility. Their z counts up
 * from 0, so a sprite that is given a layer's z draws between that layer and the next.
 *
 * Tiles are animated on the node's clock. Layers show their parallax when the tilemap is under a
 * camera; see <coir/layer.h>. */
coir_node coir_tilemap_create(coir_node parent, coir_map map);

/* The node that shows a tile object, which is under its layer and has its name. Null, and no error,
 * for any other object, or if the node has been destroyed.
 *
 * The node is a sprite, whose image is its tile and lasts as long as the map. It plays the tile's
 * animation unless it is given another image. */
coir_node coir_tilemap_object(coir_node tilemap, int id);

/* Y-sort. Call coir_node_set_y_sort on a layer to sort its rows of tiles, or its tile objects, with the
 * nodes that you put under it. A row counts as at the bottom of its cells on an orthogonal map, and at
 * their middle on any other. Rows are children like any other, with no name and a z of 0.
 *
 * This call sorts a layer of tiles or objects among the children of `parent` instead, and turns on its
 * y-sort. So several layers can share one. Rows keep the place and the look of their layer. Objects
 * move to `parent`, and then follow that. Both are destroyed with the layer. It fails unless `parent`
 * is in the layer's tree and not under it, with the same scale, rotation and scheduler. */
bool coir_tilemap_sort_into(coir_node layer, coir_node parent);

/* These take the node of a tile layer. A cell outside the map has no tile. Setting such a cell fails,
 * unless the map is infinite. Setting an id that no tileset has fails too. */
coir_tile coir_tilemap_tile(coir_node layer, coir_cell cell);
bool coir_tilemap_set_tile(coir_node layer, coir_cell cell, coir_tile tile);

/* Copies up to `capacity` of the collision shapes whose bounds touch `area`, and returns how many
 * there are. The area and the shapes are in the layer's space, and the area may be a single point.
 * To only count the shapes, pass a capacity of 0 and null for `shapes`.
 *
 * A tile layer gives the shapes of its tiles, flipped and placed as each tile is drawn. A shape's
 * `tile` says which tile it is from. An object layer gives the shapes of its tile objects, at their
 * nodes' current positions, and its other objects unchanged. */
int coir_tilemap_shapes(coir_node layer, coir_rect area, coir_map_object *shapes, int capacity);

#ifdef __cplusplus
}
#endif
