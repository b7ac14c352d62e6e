/* Objects, their templates, and the collision shapes of tiles, which are objects too. */
#include "modules/tilemap/map_reader.h"

#include "base/memory.h"
#include "io/number.h"

#include <string.h>

static const coir_object_builder blank = {
    .object = {.name = "", .type = "", .layer = "", .text = "", .visible = true}, .opacity = 1, .file = "", .tileset = ""};

/* ---- Reading ---- */

static bool take_length(const coir_map_reader *reader, const char **text, const char *ends, float *length)
{
    size_t size = strcspn(*text, ends);
    double number = 0;
    bool read = coir_number_read(*text, size, &number) && fabs(number) <= 1e12;
    *length = read ? (float)(number / reader->map->scale) : 0;
    *text += size;
    return read;
}

/* XML has a string, "x,y x,y", and JSON has objects. */
static void read_points(coir_map_reader *reader, const coir_element *outline, coir_map_object *object)
{
    const char *text = coir_read_text(outline, "points");
    uint32_t count = coir_element_count(outline, "item"), done = 0;
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        count++;
    }
    coir_vec2 *points = coir_read_take(reader, outline, count, sizeof *points);
    for (const coir_element *item = coir_element_child(outline, "item"); points && item; item = coir_element_next(item)) {
        points[done++] = coir_read_pair(reader, item, "x", "y");
    }
    bool read = true;
    for (; points && read && done < count; done++) {
        read = take_length(reader, &text, ",", &points[done].x) && *text++ == ',' &&
               take_length(reader, &text, " ", &points[done].y);
    }
    if (!read || text[strspn(text, " ")]) {
        coir_read_refuse(reader, outline, COIR_ERROR_FORMAT, "the points are not pairs of numbers, as in \"0,0 16,8\"");
    }
    object->points = points;
    object->point_count = (int)done;
}

static void read_shape(coir_map_reader *reader, const coir_element *element, coir_map_object *object)
{
    static const char *const names[] = {"", "ellipse", "capsule", "point", "polygon", "polyline", "text"};
    for (int shape = COIR_MAP_ELLIPSE; shape <= COIR_MAP_TEXT; shape++) {
        const coir_element *mark = coir_element_child(element, names[shape]);
        if (!mark || (mark->kind == COIR_ELEMENT_BOOL && mark->number == 0)) {
            continue;
        }
        object->shape = (coir_map_shape)shape;
        object->points = NULL;
        object->point_count = 0;
        if (shape == COIR_MAP_POLYGON || shape == COIR_MAP_POLYLINE) {
            read_points(reader, mark, object);
        } else if (shape == COIR_MAP_TEXT) {
            object->text =
                coir_read_keep(reader, mark, mark->kind == COIR_ELEMENT_TEXT ? mark->text : coir_read_text(mark, "text"));
        }
    }
}

/* Lays what the element says over what the builder has. */
static void read_over(coir_map_reader *reader, const coir_element *element, coir_object_builder *builder)
{
    coir_map_object *object = &builder->object;
    object->id = coir_read_int(reader, element, "id", 0, 0, INT32_MAX - COIR_MAP_MAX_OBJECTS);
    object->name = coir_read_string(reader, element, "name", object->name);
    object->type = coir_read_class(reader, element, object->type);
    object->visible = coir_read_flag(reader, element, "visible", object->visible);
    object->position = coir_read_pair(reader, element, "x", "y");
    object->rotation = (float)coir_read_number(reader, element, "rotation", object->rotation);
    object->properties = coir_read_inherit(reader, element, coir_read_properties(reader, element), object->properties);
    builder->opacity = (float)coir_read_number(reader, element, "opacity", builder->opacity);

    coir_vec2 size = coir_read_pair(reader, element, "width", "height");
    object->size = (coir_vec2){size.x != 0 ? size.x : object->size.x, size.y != 0 ? size.y : object->size.y};
    read_shape(reader, element, object);

    /* Some versions of Tiled wrote a flipped tile as a negative number. */
    uint32_t gid = (uint32_t)(int64_t)coir_read_number(reader, element, "gid", 0);
    if (gid & COIR_GID_ID) {
        object->tile = coir_tile_from_gid(gid);
        builder->tileset = "";
    }
}

static void read_template(coir_map_reader *reader, const coir_element *root, void *user)
{
    coir_object_builder *builder = user;
    const coir_element *object = coir_element_child(root, "object"), *tileset = coir_element_child(root, "tileset");
    if (!object || *coir_read_text(object, "template")) {
        coir_read_refuse(reader, object ? object : root, COIR_ERROR_FORMAT,
                         object ? "a template cannot include a template, itself or another" : "the template has no object");
        return;
    }
    read_over(reader, object, builder);
    if (builder->object.tile.id) {
        builder->object.tile.id -= coir_read_int(reader, tileset, "firstgid", 1, 1, COIR_GID_ID) - 1;
        builder->tileset = coir_read_path(reader, root, coir_read_text(tileset, "source")).name;
        if (!*builder->tileset || builder->object.tile.id < 1) {
            coir_read_refuse(reader, object, COIR_ERROR_FORMAT, "the template has a tile, and no tileset's file for it");
        }
    }
}

/* Each file is read once. Null if the element has no template. */
static coir_object_builder *find_template(coir_map_reader *reader, const coir_element *element)
{
    const char *name = coir_read_path(reader, element, coir_read_text(element, "template")).name;
    for (uint32_t i = 0; *name && i < reader->template_count; i++) {
        if (strcmp(reader->templates[i].file, name) == 0) {
            return &reader->templates[i];
        }
    }
    uint64_t count = reader->template_count;
    if (!*name || !coir_read_count(reader, element, &count, 1, COIR_MAP_MAX_TEMPLATES, "templates") ||
        !coir_read_note(reader, COIR_RESERVE(reader->templates, reader->template_capacity, reader->template_count + 1))) {
        return NULL;
    }
    coir_object_builder *builder = &reader->templates[reader->template_count++];
    *builder = blank;
    builder->file = name;
    coir_read_file(reader, element, name, "template", read_template, builder);
    return builder;
}

/* Gives a template's tile the id that it has in the map. Its tileset may bring templates, which moves the array. */
static void adopt_tile(coir_map_reader *reader, const coir_element *at, coir_object_builder *builder,
                       ptrdiff_t template_index)
{
    if (!builder->first_id) {
        builder->first_id = coir_read_tileset_file(reader, at, builder->tileset);
    }
    if (template_index >= 0) {
        reader->templates[template_index].first_id = builder->first_id;
    }
    builder->object.tile.id = (builder->object.tile.id + builder->first_id - 1) & (int)COIR_GID_ID;
}

static void take_from_tile(coir_map_reader *reader, const coir_element *at, coir_map_object *object, coir_vec2 *alignment)
{
    coir_tile_ref ref = coir_read_use(reader, at, (uint32_t)object->tile.id, false);
    if (!ref.tileset) {
        return;
    }
    coir_vec2 size = coir_tile_ref_size(ref);
    object->shape = COIR_MAP_TILE;
    object->size =
        (coir_vec2){object->size.x != 0 ? object->size.x : size.x, object->size.y != 0 ? object->size.y : size.y};
    *alignment = ref.tileset->alignment;
    if (ref.entry) {
        object->type = *object->type ? object->type : ref.entry->type;
        object->properties = coir_read_inherit(reader, at, object->properties, ref.entry->properties);
    }
}

/* ---- Placing ---- */

coir_transform coir_isometric_projection(coir_vec2 cell_size, coir_vec2 top)
{
    float across = cell_size.x / cell_size.y / 2;
    return (coir_transform){{across, 0.5F}, {-across, 0.5F}, top};
}

/* A shape lies flat on the grid, and a tile or a text stands upright. Either turns on the screen. */
static void place(coir_map_object *object, const coir_transform *projection, coir_vec2 alignment)
{
    coir_transform turn = coir_map_turn(object->rotation);
    bool upright = object->shape == COIR_MAP_TILE || object->shape == COIR_MAP_TEXT;
    if (object->shape == COIR_MAP_POINT) {
        object->size = (coir_vec2){0, 0};
    }
    object->across = upright ? (coir_vec2){1, 0} : projection->x;
    object->down = upright ? (coir_vec2){0, 1} : projection->y;

    /* A box of negative size is one that runs the other way. */
    if (object->shape != COIR_MAP_POLYGON && object->shape != COIR_MAP_POLYLINE) {
        coir_transform axes = {.x = object->across, .y = object->down};
        object->origin = coir_transform_vector(&axes, (coir_vec2){fminf(object->size.x, 0) - alignment.x * object->size.x,
                                                                  fminf(object->size.y, 0) - alignment.y * object->size.y});
    }
    object->size = (coir_vec2){fabsf(object->size.x), fabsf(object->size.y)};
    turn.origin = coir_transform_point(projection, object->position);
    object->position = (coir_vec2){0, 0};
    coir_map_object_move(object, &turn);
}

/* `template_index` becomes that of its template, or -1. */
static coir_object_builder read_object(coir_map_reader *reader, const coir_element *element, ptrdiff_t *template_index)
{
    const coir_object_builder *base = find_template(reader, element);
    coir_object_builder builder = base ? *base : blank;
    *template_index = base ? base - reader->templates : -1;
    read_over(reader, element, &builder);
    coir_read_count(reader, element, &reader->objects, 1, COIR_MAP_MAX_OBJECTS, "objects and collision shapes");
    coir_read_count(reader, element, &reader->corners, (uint64_t)builder.object.point_count, COIR_MAP_MAX_CORNERS,
                    "corners of polygons");
    return builder;
}

void coir_read_shapes(coir_map_reader *reader, const coir_element *group, const coir_transform *projection,
                      coir_tile_entry *entry)
{
    uint32_t count = coir_element_count(group, "object");
    coir_map_object *shapes = count > 0 ? coir_read_take(reader, group, count, sizeof *shapes) : NULL;
    entry->shapes = shapes;
    for (const coir_element *element = coir_element_child(group, "object"); element && shapes && !reader->failed;
         element = coir_element_next(element)) {
        ptrdiff_t template_index;
        coir_map_object *shape = &shapes[entry->shape_count++];
        *shape = read_object(reader, element, &template_index).object;

        /* A tile in a tile would let tilesets include each other. Its box is kept. */
        coir_vec2 alignment = {0, shape->tile.id ? 1.0F : 0};
        shape->tile = (coir_tile){0};
        place(shape, projection, alignment);
    }
}

/* ---- The map's objects ---- */

static void add_object(coir_map_reader *reader, const coir_element *at, coir_object_builder builder,
                       ptrdiff_t template_index)
{
    coir_map_data *map = reader->map;
    coir_vec2 alignment = {0, 0};
    if (*builder.tileset) {
        adopt_tile(reader, at, &builder, template_index);
    }
    if (builder.object.tile.id) {
        take_from_tile(reader, at, &builder.object, &alignment);
    }
    place(&builder.object, &reader->projection, alignment);

    uint32_t index = (uint32_t)map->info.object_count;
    if (coir_read_note(reader, COIR_RESERVE(map->objects, map->object_capacity, index + 1) &&
                                   COIR_RESERVE(map->object_details, map->object_detail_capacity, index + 1))) {
        map->objects[map->info.object_count++] = builder.object;
        map->object_details[index] = (coir_object_detail){.layer = (uint32_t)map->info.layer_count - 1,
                                                          .opacity = builder.opacity,
                                                          .anchor = {alignment.x, 1 - alignment.y}};
    }
}

static bool key_before(const void *a, const void *b)
{
    return ((const coir_map_key *)a)->value < ((const coir_map_key *)b)->value;
}

void coir_read_objects(coir_map_reader *reader, const coir_element *group)
{
    static const char *const orders[] = {"topdown", "index", NULL};
    coir_map_data *map = reader->map;
    bool by_index = coir_read_choice(reader, group, "draworder", orders);
    uint32_t first = (uint32_t)map->info.object_count, count = 0;
    coir_map_key *order = coir_alloc(coir_element_count(group, "object") * sizeof *order);
    for (const coir_element *element = coir_element_child(group, "object");
         coir_read_note(reader, order != NULL) && element; element = coir_element_next(element), count++) {
        ptrdiff_t template_index;
        coir_object_builder builder = read_object(reader, element, &template_index);
        builder.object.layer = map->layers[map->info.layer_count - 1].name;
        order[count] = (coir_map_key){by_index ? 0 : builder.object.position.y, first + count};
        add_object(reader, element, builder, template_index);
    }

    coir_read_sort(reader, order, count, sizeof *order, key_before);
    for (uint32_t i = 0; order && !reader->failed && i < count; i++) {
        map->object_details[order[i].index].z = (int)i;
    }
    coir_free(order);
    map->layer_details[map->info.layer_count - 1].first_object = first;
    map->layer_details[map->info.layer_count - 1].object_count = count;
}

void coir_read_lone_template(coir_map_reader *reader, const coir_element *root)
{
    coir_object_builder builder = blank;
    read_template(reader, root, &builder);
    add_object(reader, root, builder, -1);
}

void coir_read_finish_objects(coir_map_reader *reader, const coir_element *root)
{
    coir_map_data *map = reader->map;
    size_t count = (size_t)map->info.object_count;
    map->object_ids = coir_read_take(reader, root, count, sizeof *map->object_ids);
    int last_id = 0;
    for (size_t i = 0; i < count; i++) {
        last_id = map->objects[i].id > last_id ? map->objects[i].id : last_id;
    }
    for (size_t i = 0; map->object_ids && i < count; i++) {
        coir_map_object *object = &map->objects[i];
        coir_vec2 offset = map->layer_details[map->object_details[i].layer].total_offset;
        coir_transform to_map = coir_grid_to_map(&map->grid, (coir_spot){offset.x, -offset.y});
        coir_map_object_move(object, &to_map);

        /* Old files have no ids, and Tiled gives them out like this. */
        object->id = object->id ? object->id : ++last_id;
        map->object_ids[i] = (coir_map_key){object->id, (uint32_t)i};
    }
    coir_read_sort(reader, map->object_ids, count, sizeof *map->object_ids, key_before);
}
