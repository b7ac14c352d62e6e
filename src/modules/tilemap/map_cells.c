/* The cells of a tile layer, in every encoding. They come in blocks: one for the layer, or the chunks of an infinite one. */
#include "modules/tilemap/map_reader.h"

#include "base/endian.h"
#include "base/memory.h"
#include "io/unpack.h"

#include <stdio.h>
#include <string.h>

enum {
    TILED_CHUNK = 16 /* Tiled measures an infinite map in squares of this many cells */
};

typedef struct filler {
    coir_map_reader *reader;
    coir_tiles *tiles;
    bool base64;
    int compression; /* zero for none */

    /* Chunks are added in any order and sorted at the end. Until then this hash table finds them. */
    uint32_t *table; /* one more than a chunk's index, or zero */
    uint32_t table_size;
    coir_chunk last;
    uint32_t ids_from, ids_count; /* those of the tileset that was last seen */

    const coir_element *block;
    coir_cell first, at;
    int width;
} filler;

/* ---- Chunks ---- */

static uint32_t *table_entry(const filler *fill, coir_slot place)
{
    uint64_t key = (uint64_t)(uint32_t)place.row << 32 | (uint32_t)place.column;
    key *= 0x9e3779b97f4a7c15U;
    key = (key ^ key >> 32) * 0x9e3779b97f4a7c15U;
    for (uint32_t i = (uint32_t)(key >> 32);; i++) {
        uint32_t *entry = &fill->table[i & (fill->table_size - 1)];
        if (!*entry || memcmp(&fill->tiles->chunks[*entry - 1].place, &place, sizeof place) == 0) {
            return entry;
        }
    }
}

static bool make_room(filler *fill)
{
    coir_tiles *tiles = fill->tiles;
    if (2 * tiles->count >= fill->table_size) {
        coir_free(fill->table);
        fill->table_size = fill->table_size ? 2 * fill->table_size : 16;
        fill->table = coir_alloc(fill->table_size * sizeof *fill->table);
        for (uint32_t i = 0; fill->table && i < tiles->count; i++) {
            *table_entry(fill, tiles->chunks[i].place) = i + 1;
        }
    }
    return coir_read_note(fill->reader, fill->table && COIR_RESERVE(tiles->chunks, tiles->capacity, tiles->count + 1));
}

static bool turn_to_chunk(filler *fill, coir_slot place)
{
    coir_map_reader *reader = fill->reader;
    uint32_t *entry = make_room(fill) ? table_entry(fill, place) : NULL;
    if (entry && !*entry &&
        coir_read_count(reader, fill->block, &reader->chunks, 1, COIR_MAP_MAX_CHUNKS, "chunks of 16 x 16 tiles")) {
        uint32_t *gids = coir_alloc(COIR_CHUNK_SLOTS * sizeof *gids);
        if (coir_read_note(reader, gids != NULL)) {
            fill->tiles->chunks[fill->tiles->count++] = (coir_chunk){.place = place, .gids = gids};
            *entry = fill->tiles->count;
        }
    }
    if (!entry || !*entry) {
        return false;
    }
    fill->last = fill->tiles->chunks[*entry - 1];
    return fill->last.gids != NULL;
}

static bool chunk_before(const void *a, const void *b)
{
    return coir_slot_before(((const coir_chunk *)a)->place, ((const coir_chunk *)b)->place);
}

/* ---- Cells ---- */

static bool turn_to_tileset(filler *fill, uint32_t id)
{
    const coir_map_data *map = fill->reader->map;
    coir_tile_ref ref = coir_read_use(fill->reader, fill->block, id, true);
    if (ref.tileset) {
        int next = ref.tileset_index + 1;
        fill->ids_from = id - ref.number;
        fill->ids_count =
            (next < map->info.tileset_count ? (uint32_t)map->tilesets[next].first_id : UINT32_MAX) - fill->ids_from;
    }
    return ref.tileset != NULL;
}

/* Fills the block's next cell. */
static inline bool put(filler *fill, uint32_t gid)
{
    coir_cell cell = fill->at;
    if (++fill->at.x == fill->first.x + fill->width) {
        fill->at = (coir_cell){fill->first.x, cell.y + 1};
    }
    uint32_t id = gid & COIR_GID_ID;
    if (id == 0) {
        return true;
    }

    coir_map_reader *reader = fill->reader;
    coir_slot slot = coir_grid_slot(&reader->map->grid, cell), place = coir_chunk_place(slot);
    bool same_chunk = fill->last.gids && place.column == fill->last.place.column && place.row == fill->last.place.row;
    if ((id - fill->ids_from >= fill->ids_count && !turn_to_tileset(fill, id)) ||
        (!same_chunk && !turn_to_chunk(fill, place))) {
        return false;
    }
    uint32_t *stored = &fill->last.gids[coir_chunk_index(slot)];
    reader->map->tile_count += *stored == 0;
    *stored = gid;
    reader->low =
        (coir_cell){cell.x < reader->low.x ? cell.x : reader->low.x, cell.y < reader->low.y ? cell.y : reader->low.y};
    reader->high =
        (coir_cell){cell.x > reader->high.x ? cell.x : reader->high.x, cell.y > reader->high.y ? cell.y : reader->high.y};
    return true;
}

static const char *past_blanks(const char *text)
{
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t') {
        text++;
    }
    return text;
}

/* A script may have joined rows with nothing but a line break, or written 7 as 7.0. */
static void read_csv(filler *fill, const char *text, uint32_t count)
{
    uint32_t done = 0;
    for (text = past_blanks(text); *text && done < count; done++) {
        const char *start = text;
        uint64_t gid = 0;
        for (; *text >= '0' && *text <= '9' && gid <= UINT32_MAX; text++) {
            gid = gid * 10 + (uint64_t)(*text - '0');
        }
        if (*text == '.' && text > start) {
            text += 1 + strspn(text + 1, "0");
        }
        const char *next = past_blanks(text);
        if (text == start || gid > UINT32_MAX || (next == text && *next && *next != ',')) {
            coir_read_refuse(fill->reader, fill->block, COIR_ERROR_FORMAT,
                             "the cell (%d, %d) is \"%.*s\", which is not a tile", fill->at.x, fill->at.y,
                             (int)(strcspn(start, ",\r\n") % 40), start);
            return;
        }
        if (!put(fill, (uint32_t)gid)) {
            return;
        }
        text = past_blanks(next + (*next == ','));
    }
    if (*text) {
        coir_read_refuse(fill->reader, fill->block, COIR_ERROR_FORMAT,
                         "the data is longer than the %lu cells that are declared", (unsigned long)count);
    } else if (done < count) {
        coir_read_refuse(fill->reader, fill->block, COIR_ERROR_FORMAT,
                         "the data ends after %lu of the %lu cells that are declared", (unsigned long)done,
                         (unsigned long)count);
    }
}

static void read_base64(filler *fill, const char *text, uint32_t count)
{
    static const coir_packing packings[] = {COIR_PACKING_ZLIB, COIR_PACKING_GZIP, COIR_PACKING_ZSTD};
    coir_map_reader *reader = fill->reader;
    char place[COIR_PATH_SIZE];
    (void)snprintf(place, sizeof place, "%s: line %lu", reader->file.path, (unsigned long)fill->block->line);

    coir_unpacked cells = {0};
    if (coir_read_note(reader, coir_base64_decode(&cells, place, text, strlen(text))) && fill->compression) {
        coir_unpacked packed = cells;
        cells = (coir_unpacked){0};
        coir_read_note(reader, coir_unpack_exactly(&cells, place, packings[fill->compression - 1], packed.bytes,
                                                   packed.size, 4 * (size_t)count));
        coir_free(packed.bytes);
    }
    if (cells.size != 4 * (size_t)count) {
        coir_read_refuse(reader, fill->block, COIR_ERROR_FORMAT,
                         "the data has %lu bytes, and the %lu cells that are declared need 4 each",
                         (unsigned long)cells.size, (unsigned long)count);
    }
    for (size_t i = 0; !reader->failed && i < cells.size; i += 4) {
        put(fill, (uint32_t)coir_little_endian(cells.bytes + i, 4));
    }
    coir_free(cells.bytes);
}

/* `owner` gives the block's place and size, and `data` its cells. */
static void read_block(filler *fill, const coir_element *owner, const coir_element *data, int width, int height)
{
    coir_map_reader *reader = fill->reader;
    fill->block = data;
    fill->first.x = coir_read_int(reader, owner, "x", 0, -COIR_MAX_CELL, COIR_MAX_CELL);
    fill->first.y = coir_read_int(reader, owner, "y", 0, -COIR_MAX_CELL, COIR_MAX_CELL);
    fill->at = fill->first;
    fill->width = width = coir_read_int(reader, owner, "width", width, 0, COIR_MAP_MAX_CELLS);
    height = coir_read_int(reader, owner, "height", height, 0, COIR_MAP_MAX_CELLS);

    uint64_t count = 0;
    if (!coir_cell_in_range((coir_cell){fill->first.x + width, fill->first.y + height})) {
        coir_read_refuse(reader, owner, COIR_ERROR_LIMIT, "there are cells past %d, which is the limit", COIR_MAX_CELL);
    } else if (data->kind != COIR_ELEMENT_TEXT) {
        coir_read_refuse(reader, data, COIR_ERROR_FORMAT,
                         "the data is neither base64 nor an array of whole numbers from 0 up");
    }
    if (coir_read_count(reader, owner, &count, (uint64_t)width * (uint64_t)height, COIR_MAP_MAX_CELLS,
                        "cells in a layer") &&
        coir_read_count(reader, owner, &reader->cells, count, COIR_MAP_MAX_ALL_CELLS, "cells in all of its layers")) {
        (fill->base64 ? read_base64 : read_csv)(fill, data->text, (uint32_t)count);
    }
}

void coir_read_cells(coir_map_reader *reader, const coir_element *layer, coir_tiles *tiles)
{
    static const char *const encodings[] = {"csv", "base64", NULL}, *const compressions[] = {"none", "zlib", "gzip", "zstd",
                                                                                             NULL};

    /* XML has the encoding and the chunks in the data, and JSON has them in the layer. */
    const coir_map_data *map = reader->map;
    const coir_element *data = coir_element_child(layer, "data"), *holder = map->json ? layer : data;
    const coir_element *chunk = coir_element_child(holder, "chunk");
    filler fill = {.reader = reader, .tiles = tiles};
    fill.base64 = coir_read_choice(reader, holder, "encoding", encodings);
    fill.compression = coir_read_choice(reader, holder, "compression", compressions);

    if (!chunk && data && !(map->info.infinite && data->kind == COIR_ELEMENT_TEXT && !*past_blanks(data->text))) {
        read_block(&fill, layer, data, map->declared_columns, map->declared_rows);
    } else if (!chunk && !map->info.infinite) {
        coir_read_refuse(reader, layer, COIR_ERROR_FORMAT, "the layer has no data");
    }
    for (; chunk && !reader->failed; chunk = coir_element_next(chunk)) {
        data = coir_element_child(chunk, "data");
        read_block(&fill, chunk, data ? data : chunk, TILED_CHUNK, TILED_CHUNK);
    }
    coir_free(fill.table);
    coir_read_sort(reader, tiles->chunks, tiles->count, sizeof *tiles->chunks, chunk_before);
}
