/* Tilesets, their tiles and their images. */
#include "modules/tilemap/map_reader.h"

#include "base/memory.h"
#include "io/number.h"
#include "io/unpack.h"

#include <string.h>

enum {
    EXTRA_TILESET_IDS = 1 << 20, /* left for the one before a tileset that only a template names */
};

/* ---- Images ---- */

static void read_embedded(coir_map_reader *reader, const coir_element *data, coir_map_image *image)
{
    coir_unpacked file = {0};
    if (coir_base64_decode(&file, "the embedded image", data->text, strlen(data->text)) &&
        coir_bitmap_decode(&image->bitmap, "the embedded image", file.bytes, file.size)) {
        coir_alpha_apply(image->alpha, &image->bitmap);
        coir_read_count(reader, data, &reader->embedded_pixels,
                        (uint64_t)image->bitmap.width * (uint64_t)image->bitmap.height, COIR_MAP_MAX_CELLS,
                        "pixels of embedded images");
    } else {
        coir_read_refuse(reader, data, coir_error_code(), "%s", coir_error_cause());
    }
    coir_free(file.bytes);
}

uint32_t coir_read_image(coir_map_reader *reader, const coir_element *owner, coir_vec2 *size)
{
    /* In XML the image has attributes. In JSON it is a path, and its owner has the rest. */
    coir_map_data *map = reader->map;
    const coir_element *element = coir_element_child(owner, "image"), *data = coir_element_child(element, "data");
    bool xml = element && element->child;
    *size = xml ? coir_read_pair(reader, element, "width", "height")
                : coir_read_pair(reader, owner, "imagewidth", "imageheight");
    const char *written = xml ? coir_read_text(element, "source") : coir_read_text(owner, "image");
    if (!element || (!*written && !data) ||
        !coir_read_note(reader, COIR_RESERVE(map->images, map->image_capacity, map->image_count + 1))) {
        return 0;
    }

    coir_map_image *image = &map->images[map->image_count++];
    *image = (coir_map_image){.by_pixel = *written && (reader->dense || coir_path_scale(written, 0) > 0)};
    image->alpha.key = coir_read_color(reader, xml ? element : owner, xml ? "trans" : "transparentcolor", (coir_color){0});
    if (*written) {
        coir_map_path path = coir_read_path(reader, element, written);
        image->name = coir_string_copy(path.name);
        image->missing = !path.found;
        reader->failed |= !image->name;
    } else {
        read_embedded(reader, data, image);
    }
    return map->image_count;
}

/* ---- Tiles ---- */

static void read_frames(coir_map_reader *reader, const coir_element *tile, coir_tile_entry *entry)
{
    uint32_t count = coir_element_count(tile, "frame");
    coir_tile_frame *frames = count > 0 ? coir_read_take(reader, tile, count, sizeof *frames) : NULL;
    entry->frames = frames;
    int64_t end = 0;
    for (const coir_element *frame = coir_element_child(tile, "frame"); frames && frame && !entry->stops;
         frame = coir_element_next(frame)) {
        int duration = coir_read_int(reader, frame, "duration", 0, 0, INT32_MAX);
        end += duration;
        frames[entry->frame_count++] =
            (coir_tile_frame){(uint32_t)coir_read_int(reader, frame, "tileid", 0, 0, COIR_GID_ID), end};

        /* Tiled never leaves a frame that has no duration, which is how an animation is made to play once. */
        entry->stops = duration == 0;
    }
}

static void read_source(coir_map_reader *reader, const coir_element *tile, const coir_tileset_detail *tileset,
                        coir_tile_entry *entry)
{
    coir_vec2 whole, corner = coir_read_pair(reader, tile, "x", "y"),
                     size = coir_read_pair(reader, tile, "width", "height");
    entry->image = coir_read_image(reader, tile, &whole);
    entry->whole = size.x <= 0 || size.y <= 0;
    if (entry->whole) {
        corner = (coir_vec2){0, 0};
        size = whole.x > 0 && whole.y > 0 ? whole : tileset->tile_size;
    }
    entry->source = (coir_rect){corner.x, corner.y, size.x, size.y};
}

/* `grid` is the tileset's. If that is isometric, shapes are drawn on a cell at the bottom left of the tile. */
static void read_tile(coir_map_reader *reader, const coir_element *tile, const coir_element *grid,
                      coir_tileset_detail *tileset, coir_tile_entry *entry)
{
    const coir_element *group = coir_element_child(tile, "objectgroup");
    entry->type = coir_read_class(reader, tile, "");
    entry->properties = coir_read_inherit(reader, tile, entry->properties, coir_read_properties(reader, tile));
    entry->properties = coir_read_inherit(reader, tile, entry->properties, coir_read_properties(reader, group));
    read_frames(reader, tile, entry);
    if (!tileset->image) {
        read_source(reader, tile, tileset, entry);
    }

    coir_vec2 size = coir_tile_ref_size((coir_tile_ref){.tileset = tileset, .entry = entry});
    tileset->side = fmaxf(tileset->side, fmaxf(size.x, size.y));
    coir_transform projection = {.x = {1, 0}, .y = {0, 1}};
    coir_vec2 cell = group ? coir_read_pair(reader, grid, "width", "height") : (coir_vec2){0};
    if (cell.x > 0 && cell.y > 0 && strcmp(coir_read_text(grid, "orientation"), "isometric") == 0) {
        projection = coir_isometric_projection(cell, (coir_vec2){cell.x / 2, size.y - cell.y});
    }
    coir_read_shapes(reader, group, &projection, entry);
    for (uint32_t i = 0; i < entry->shape_count; i++) {
        coir_rect box = entry->shapes[i].bounds;
        float out = fmaxf(fmaxf(-box.x, box.x + box.width - size.x), fmaxf(-box.y, box.y + box.height - size.y));
        tileset->overhang = fmaxf(tileset->overhang, out);
    }
}

/* One of the places where a tileset speaks of a tile. */
typedef struct mention {
    uint32_t number;
    const coir_element *tile, *values, *types; /* one of the three */
} mention;

static bool mention_before(const void *a, const void *b)
{
    return ((const mention *)a)->number < ((const mention *)b)->number;
}

static uint32_t number_in_name(coir_map_reader *reader, const coir_element *element)
{
    double number;
    if (coir_number_read(element->name, strlen(element->name), &number) && number >= 0 && number <= COIR_GID_ID) {
        return (uint32_t)number;
    }
    return coir_read_refuse(reader, element, COIR_ERROR_FORMAT, "\"%.40s\" is not the id of a tile", element->name);
}

/* JSON before Tiled 1.2 has three objects whose keys are the tiles' ids. Returns how many it found. */
static uint32_t list_mentions(coir_map_reader *reader, const coir_element *root, mention **mentions)
{
    uint32_t count = 0, capacity = 0;
    for (const coir_element *child = root->child; child && !reader->failed; child = child->next) {
        if (strcmp(child->name, "tile") == 0 && coir_read_note(reader, COIR_RESERVE(*mentions, capacity, count + 1))) {
            (*mentions)[count++] =
                (mention){.number = (uint32_t)coir_read_int(reader, child, "id", 0, 0, COIR_GID_ID), .tile = child};
        }
        bool tiles = strcmp(child->name, "tiles") == 0, values = strcmp(child->name, "tileproperties") == 0;
        bool types = strcmp(child->name, "tilepropertytypes") == 0;
        for (const coir_element *old = tiles || values || types ? child->child : NULL;
             old && coir_read_note(reader, COIR_RESERVE(*mentions, capacity, count + 1)); old = old->next) {
            (*mentions)[count++] =
                (mention){number_in_name(reader, old), tiles ? old : NULL, values ? old : NULL, types ? old : NULL};
        }
    }
    coir_read_sort(reader, *mentions, count, sizeof **mentions, mention_before);
    return count;
}

static void read_tiles(coir_map_reader *reader, const coir_element *root, coir_tileset_detail *tileset)
{
    const coir_element *grid = coir_element_child(root, "grid");
    mention *mentions = NULL;
    uint32_t count = list_mentions(reader, root, &mentions);
    tileset->entries = coir_read_take(reader, root, count, sizeof *tileset->entries);
    for (uint32_t i = 0; i < count && !reader->failed;) {
        mention all = mentions[i];
        for (; i < count && mentions[i].number == all.number; i++) {
            all.tile = mentions[i].tile ? mentions[i].tile : all.tile;
            all.values = mentions[i].values ? mentions[i].values : all.values;
            all.types = mentions[i].types ? mentions[i].types : all.types;
        }
        coir_tile_entry *entry = &tileset->entries[tileset->entry_count++];
        *entry = (coir_tile_entry){.number = all.number, .type = ""};
        if (all.values) {
            entry->properties = coir_read_old_properties(reader, all.values, all.types);
        }
        if (all.tile) {
            read_tile(reader, all.tile, grid, tileset, entry);
        }
    }
    coir_free(mentions);
}

/* ---- Tilesets ---- */

static float read_length(coir_map_reader *reader, const coir_element *root, const char *key)
{
    return (float)coir_read_int(reader, root, key, 0, 0, COIR_MAP_MAX_LENGTH) / reader->map->scale;
}

static coir_vec2 read_alignment(coir_map_reader *reader, const coir_element *root)
{
    static const char *const words[] = {"unspecified", "topleft",    "top",    "topright",    "left", "center",
                                        "right",       "bottomleft", "bottom", "bottomright", NULL};
    int place = coir_read_choice(reader, root, "objectalignment", words) - 1;
    int row = place / 3;
    return place >= 0 ? (coir_vec2){(float)(place % 3) / 2, (float)row / 2}
                      : (coir_vec2){reader->map->grid.orientation == COIR_MAP_ISOMETRIC ? 0.5F : 0, 1};
}

void coir_read_tileset(coir_map_reader *reader, const coir_element *element, int first_id)
{
    static const char *const sizes[] = {"tile", "grid", NULL}, *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    coir_map_data *map = reader->map;
    uint64_t count = (uint64_t)map->info.tileset_count;
    if (!coir_read_count(reader, element, &count, 1, COIR_MAP_MAX_LAYERS, "tilesets") ||
        !coir_read_note(reader, COIR_RESERVE(map->tilesets, map->tileset_capacity, (size_t)count) &&
                                    COIR_RESERVE(map->tileset_details, map->tileset_detail_capacity, (size_t)count))) {
        return;
    }
    if (*coir_read_text(element, "source")) {
        coir_read_refuse(reader, element, COIR_ERROR_FORMAT,
                         "a tileset's file cannot include a tileset, itself or another");
    }

    coir_map_tileset tileset = {.first_id = first_id};
    tileset.name = coir_read_string(reader, element, "name", "");
    tileset.type = coir_read_string(reader, element, "class", "");
    tileset.properties = coir_read_properties(reader, element);

    coir_tileset_detail detail = {.source = ""};
    coir_vec2 image_size;
    detail.tile_size.x = read_length(reader, element, "tilewidth");
    detail.tile_size.y = read_length(reader, element, "tileheight");
    detail.margin = read_length(reader, element, "margin");
    detail.spacing = read_length(reader, element, "spacing");
    detail.side = fmaxf(detail.tile_size.x, detail.tile_size.y);
    detail.count = (uint32_t)coir_read_int(reader, element, "tilecount", 0, 0, COIR_GID_ID);
    detail.offset = coir_read_pair(reader, coir_element_child(element, "tileoffset"), "x", "y");
    detail.alignment = read_alignment(reader, element);
    detail.fills_cell = coir_read_choice(reader, element, "tilerendersize", sizes);
    detail.keeps_shape = coir_read_choice(reader, element, "fillmode", fills);
    detail.image = coir_read_image(reader, element, &image_size);
    if (detail.image && (detail.tile_size.x == 0 || detail.tile_size.y == 0)) {
        coir_read_refuse(reader, element, COIR_ERROR_FORMAT,
                         "the tileset has an image, and no tilewidth or tileheight to cut it by");
    }
    read_tiles(reader, element, &detail);

    map->tilesets[map->info.tileset_count] = tileset;
    map->tileset_details[map->info.tileset_count++] = detail;
}

static void read_root(coir_map_reader *reader, const coir_element *root, void *first_id)
{
    coir_read_tileset(reader, root, *(int *)first_id);
    if (!reader->failed) {
        reader->map->tileset_details[reader->map->info.tileset_count - 1].source = reader->file.name;
    }
}

void coir_read_tilesets(coir_map_reader *reader, const coir_element *root)
{
    uint32_t count = coir_element_count(root, "tileset");
    mention *order = coir_alloc(count * sizeof *order), *next = order;
    if (!coir_read_note(reader, order != NULL)) {
        coir_free(order);
        return;
    }
    for (const coir_element *child = coir_element_child(root, "tileset"); child; child = coir_element_next(child)) {
        *next++ = (mention){.number = (uint32_t)coir_read_int(reader, child, "firstgid", 1, 1, COIR_GID_ID), .tile = child};
    }
    coir_read_sort(reader, order, count, sizeof *order, mention_before);

    for (uint32_t i = 0; i < count && !reader->failed; i++) {
        int first_id = (int)order[i].number;
        const char *source = coir_read_text(order[i].tile, "source");
        if (*source) {
            coir_read_file(reader, order[i].tile, coir_read_path(reader, order[i].tile, source).name, "tileset", read_root,
                           &first_id);
        } else {
            coir_read_tileset(reader, order[i].tile, first_id);
        }
    }
    coir_free(order);
}

int coir_read_tileset_file(coir_map_reader *reader, const coir_element *at, const char *name)
{
    const coir_map_data *map = reader->map;
    int count = map->info.tileset_count;
    for (int i = 0; i < count; i++) {
        if (strcmp(map->tileset_details[i].source, name) == 0) {
            return map->tilesets[i].first_id;
        }
    }
    uint64_t last = count > 0 ? (uint64_t)map->tilesets[count - 1].first_id : 0;
    int first_id =
        coir_read_count(reader, at, &last, count > 0 ? EXTRA_TILESET_IDS : 1, COIR_GID_ID, "ids of tiles") ? (int)last : 1;
    coir_read_file(reader, at, name, "tileset", read_root, &first_id);
    return first_id;
}

coir_tile_ref coir_read_use(coir_map_reader *reader, const coir_element *at, uint32_t gid, bool on_cell)
{
    coir_tile_ref ref = coir_map_tile_ref(reader->map, gid & COIR_GID_ID);
    if (!ref.tileset) {
        coir_read_refuse(reader, at, COIR_ERROR_FORMAT, "no tileset has the tile %lu", (unsigned long)(gid & COIR_GID_ID));
        return ref;
    }
    reader->map->tileset_details[ref.tileset_index].used = true;
    reader->map->tileset_details[ref.tileset_index].on_cells |= on_cell;
    return ref;
}
