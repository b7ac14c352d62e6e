/* What the parts of the map's parser share.
 *
 * A failure sticks: the first is reported, and after it the getters give their defaults and the loops end. So
 * the code reads as a list of what the format holds, and not as a list of checks. */
#pragma once

#include "base/error.h"
#include "io/resolver.h"
#include "modules/tilemap/map.h"
#include "modules/tilemap/map_tree.h"

/* An object as its file gives it, before it is placed. */
typedef struct coir_object_builder {
    coir_map_object object;
    float opacity;
    const char *file;    /* of a template */
    const char *tileset; /* the file of a template's tile, whose id is then one more than its number there */
    int first_id;        /* of that tileset in the map, once it is known */
} coir_object_builder;

/* The file that is being read. */
typedef struct coir_map_file {
    const char *name; /* as it was asked for, which is what its paths start from */
    const char *path; /* where it was found, for messages */
} coir_map_file;

/* A path that has been resolved. */
typedef struct coir_map_path {
    uint64_t key; /* of what was written, and in which file */
    const char *name;
    bool found;
} coir_map_path;

typedef struct coir_map_reader {
    coir_map_data *map;
    coir_resolver resolver;
    coir_map_path paths[256]; /* a cache by key, since thousands of objects may name one template */
    coir_map_file file;
    bool dense; /* the map's own name has a density */
    bool failed;

    coir_transform projection; /* from the coordinates of objects to the plane */
    coir_object_builder *templates;
    uint32_t template_count, template_capacity;
    coir_cell low, high; /* the box around the tiles so far */

    /* Counted against the limits. */
    uint64_t bytes, elements, cells, chunks, objects, corners, embedded_pixels;
} coir_map_reader;

/* ---- map_reader.c ---- */

/* Reports the cause with the file and the element's line, unless something has failed already. Yields false. */
COIR_PRINTF(4, 5)
bool coir_read_refuse(coir_map_reader *reader, const coir_element *at, coir_error code, const char *format, ...);

/* Notes the result of a call that reports for itself. False if anything has failed. */
static inline bool coir_read_note(coir_map_reader *reader, bool worked)
{
    reader->failed |= !worked;
    return worked && !reader->failed;
}

/* Adds to a count of `things`, and refuses once it is past `limit`. */
bool coir_read_count(coir_map_reader *reader, const coir_element *at, uint64_t *count, uint64_t more, int limit,
                     const char *things);

/* Memory that lasts as long as the map. A string is empty after a failure, and not null. */
void *coir_read_take(coir_map_reader *reader, const coir_element *at, size_t count, size_t size);
const char *coir_read_keep(coir_map_reader *reader, const coir_element *at, const char *text);

/* A file that this one mentions. Its name lasts as long as the map. */
coir_map_path coir_read_path(coir_map_reader *reader, const coir_element *at, const char *written);

/* Sorts, keeping ties in order. */
void coir_read_sort(coir_map_reader *reader, void *items, size_t count, size_t size,
                    bool (*before)(const void *a, const void *b));

/* Reads the child `key` of `parent`, which may be null. One that is missing or empty gives `otherwise`, or else zero. */
const char *coir_read_text(const coir_element *parent, const char *key); /* lasts as long as the tree */
const char *coir_read_string(coir_map_reader *reader, const coir_element *parent, const char *key, const char *otherwise);
double coir_read_number(coir_map_reader *reader, const coir_element *parent, const char *key, double otherwise);
int coir_read_int(coir_map_reader *reader, const coir_element *parent, const char *key, int otherwise, int low, int high);
bool coir_read_flag(coir_map_reader *reader, const coir_element *parent, const char *key, bool otherwise);
coir_color coir_read_color(coir_map_reader *reader, const coir_element *parent, const char *key, coir_color otherwise);

/* Two lengths in pixels, as points. */
coir_vec2 coir_read_pair(coir_map_reader *reader, const coir_element *parent, const char *x, const char *y);

/* The index of a word in `words`, which ends with null. A missing one is the first, and an unknown one is refused. */
int coir_read_choice(coir_map_reader *reader, const coir_element *parent, const char *key, const char *const *words);

/* Its class, which some versions of Tiled call its type. */
const char *coir_read_class(coir_map_reader *reader, const coir_element *element, const char *otherwise);

/* An element's own value. False, with no report, if it is no such thing. */
bool coir_element_number(const coir_element *element, double *number);
bool coir_element_color(const coir_element *element, coir_color *color);

/* Reads the file `name`, which `at` mentions, and calls `read` with its root, which must be `kind`. */
typedef void coir_read_root_fn(coir_map_reader *reader, const coir_element *root, void *user);
void coir_read_file(coir_map_reader *reader, const coir_element *at, const char *name, const char *kind,
                    coir_read_root_fn *read, void *user);

/* ---- map_properties.c ---- */

coir_properties coir_read_properties(coir_map_reader *reader, const coir_element *owner);

/* JSON before Tiled 1.2 has an object of values, and one of their types, which may be null. */
coir_properties coir_read_old_properties(coir_map_reader *reader, const coir_element *values, const coir_element *types);

/* `own`, and those of `inherited` that it lacks. */
coir_properties coir_read_inherit(coir_map_reader *reader, const coir_element *at, coir_properties own,
                                  coir_properties inherited);

/* ---- map_tilesets.c ---- */

/* One more than the index of the image in `owner`, or zero. `size` becomes what the file says it is, or zero. */
uint32_t coir_read_image(coir_map_reader *reader, const coir_element *owner, coir_vec2 *size);

void coir_read_tileset(coir_map_reader *reader, const coir_element *element, int first_id);
void coir_read_tilesets(coir_map_reader *reader, const coir_element *root);

/* The first id of the tileset in this file, which is added to the map if only a template names it. */
int coir_read_tileset_file(coir_map_reader *reader, const coir_element *at, const char *name);

/* The tile reference of a gid that the map uses. Its tileset is null, and that is refused, if there is none. */
coir_tile_ref coir_read_use(coir_map_reader *reader, const coir_element *at, uint32_t gid, bool on_cell);

/* ---- map_cells.c ---- */

void coir_read_cells(coir_map_reader *reader, const coir_element *layer, coir_tiles *tiles);

/* ---- map_objects.c ---- */

/* From the coordinates of objects on an isometric grid, whose cell (0, 0) has its top at `top`. */
coir_transform coir_isometric_projection(coir_vec2 cell_size, coir_vec2 top);

/* Adds the objects of the map's last layer, which `group` is. They are in the plane until coir_read_finish_objects. */
void coir_read_objects(coir_map_reader *reader, const coir_element *group);
void coir_read_finish_objects(coir_map_reader *reader, const coir_element *root);

void coir_read_shapes(coir_map_reader *reader, const coir_element *group, const coir_transform *projection,
                      coir_tile_entry *entry);

/* Adds the object of a template that is read by itself. */
void coir_read_lone_template(coir_map_reader *reader, const coir_element *root);
