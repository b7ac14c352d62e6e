#include "modules/tilemap/map_tiles.h"

#include "base/memory.h"

#include <string.h>

enum {
    MAX_SPARES = 32
};

typedef struct coir_spare_chunk {
    struct coir_spare_chunk *next;
} coir_spare_chunk;

/* The first chunk that is not before `place`. */
static uint32_t search(const coir_tiles *tiles, coir_slot place)
{
    uint32_t low = 0;
    for (uint32_t high = tiles->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (coir_slot_before(tiles->chunks[middle].place, place)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_at(const coir_tiles *tiles, uint32_t index, coir_slot place)
{
    return index < tiles->count && !coir_slot_before(place, tiles->chunks[index].place);
}

uint32_t coir_tiles_get(const coir_tiles *tiles, coir_slot slot)
{
    coir_slot place = coir_chunk_place(slot);
    uint32_t index = search(tiles, place);
    return is_at(tiles, index, place) ? tiles->chunks[index].gids[coir_chunk_index(slot)] : 0;
}

/* Slots that are all empty, or null. */
static uint32_t *take_slots(coir_tiles *tiles)
{
    coir_spare_chunk *spare = tiles->spares;
    if (!spare) {
        return coir_alloc(COIR_CHUNK_SLOTS * sizeof(uint32_t));
    }
    tiles->spares = spare->next;
    tiles->spare_count--;
    return memset(spare, 0, sizeof *spare);
}

static bool insert_chunk(coir_tiles *tiles, uint32_t index, coir_slot place)
{
    uint32_t *gids = COIR_RESERVE(tiles->chunks, tiles->capacity, tiles->count + 1) ? take_slots(tiles) : NULL;
    if (gids) {
        coir_chunk *chunk = &tiles->chunks[index];
        memmove(chunk + 1, chunk, (tiles->count++ - index) * sizeof *chunk);
        *chunk = (coir_chunk){.place = place, .gids = gids};
    }
    return gids != NULL;
}

static bool copy_borrowed_chunk(coir_tiles *tiles, coir_chunk *chunk)
{
    coir_chunk copy = {.place = chunk->place, .gids = take_slots(tiles)};
    if (!copy.gids) {
        return false;
    }
    for (uint32_t i = 0; i < COIR_CHUNK_SLOTS; i++) {
        copy.gids[i] = chunk->gids[i];
        copy.filled = (uint16_t)(copy.filled + (copy.gids[i] != 0));
    }
    *chunk = copy;
    return true;
}

static void remove_chunk(coir_tiles *tiles, uint32_t index)
{
    coir_chunk *chunk = &tiles->chunks[index];
    if (tiles->spare_count < MAX_SPARES) {
        tiles->spares = memcpy(chunk->gids, &(coir_spare_chunk){tiles->spares}, sizeof(coir_spare_chunk));
        tiles->spare_count++;
    } else {
        coir_free(chunk->gids);
    }
    memmove(chunk, chunk + 1, (--tiles->count - index) * sizeof *chunk);
}

bool coir_tiles_set(coir_tiles *tiles, coir_slot slot, uint32_t gid)
{
    coir_slot place = coir_chunk_place(slot);
    uint32_t index = search(tiles, place), within = coir_chunk_index(slot);
    bool exists = is_at(tiles, index, place);
    uint32_t before = exists ? tiles->chunks[index].gids[within] : 0;
    if (gid == before) {
        return true;
    }
    if (!exists && !insert_chunk(tiles, index, place)) {
        return false;
    }
    coir_chunk *chunk = &tiles->chunks[index];
    if (chunk->borrowed && !copy_borrowed_chunk(tiles, chunk)) {
        return false;
    }
    chunk->gids[within] = gid;
    chunk->filled = (uint16_t)(chunk->filled + (gid != 0) - (before != 0));
    if (chunk->filled == 0) {
        remove_chunk(tiles, index);
    }
    return true;
}

bool coir_tiles_borrow(coir_tiles *tiles, const coir_tiles *from)
{
    if (!COIR_RESERVE(tiles->chunks, tiles->capacity, from->count)) {
        return false;
    }
    for (tiles->count = 0; tiles->count < from->count; tiles->count++) {
        tiles->chunks[tiles->count] = from->chunks[tiles->count];
        tiles->chunks[tiles->count].borrowed = true;
    }
    return true;
}

void coir_tiles_free(coir_tiles *tiles)
{
    for (uint32_t i = 0; i < tiles->count; i++) {
        if (!tiles->chunks[i].borrowed) {
            coir_free(tiles->chunks[i].gids);
        }
    }
    while (tiles->spares) {
        coir_free(take_slots(tiles));
    }
    coir_free(tiles->chunks);
    *tiles = (coir_tiles){0};
}

/* ---- Sweeping ---- */

/* Columns or rows, in the order that they are visited. */
typedef struct run {
    int32_t from, count, step;
} run;

/* Those of a chunk, along one axis, that are from `first` to `last` and on the stride. */
static run run_in(int32_t place, int32_t first, int32_t last, int32_t stride, bool backwards)
{
    int32_t low = place * COIR_CHUNK_SIDE, high = low + COIR_CHUNK_SIDE - 1;
    low = low > first ? low : first;
    high = high < last ? high : last;
    if (stride == 1) {
        return (run){backwards ? high : low, high - low + 1, backwards ? -1 : 1};
    }
    low = -coir_floor_divide(-low, stride);
    high = coir_floor_divide(high, stride);
    return (run){(backwards ? high : low) * stride, high - low + 1, backwards ? -stride : stride};
}

/* `chunks` are neighbours in one row of them. */
static bool sweep_band(const coir_chunk *chunks, uint32_t count, coir_sweep *sweep)
{
    run rows = run_in(chunks->place.row, sweep->first.row, sweep->last.row, sweep->stride, sweep->upwards);
    for (int32_t r = 0; r < rows.count; r++) {
        for (uint32_t i = 0; i < count; i++) {
            const coir_chunk *chunk = &chunks[sweep->leftwards ? count - 1 - i : i];
            run part =
                run_in(chunk->place.column, sweep->first.column, sweep->last.column, sweep->stride, sweep->leftwards);
            coir_slot slot = {part.from, rows.from + r * rows.step};
            if (part.count > 0 && !sweep->visit(sweep, slot, &chunk->gids[coir_chunk_index(slot)], part.count, part.step)) {
                return false;
            }
        }
    }
    return true;
}

void coir_tiles_sweep(const coir_tiles *tiles, coir_sweep *sweep)
{
    coir_slot first = coir_chunk_place(sweep->first), last = coir_chunk_place(sweep->last);
    uint32_t top = search(tiles, (coir_slot){INT32_MIN, first.row});
    uint32_t bottom = search(tiles, (coir_slot){INT32_MIN, last.row + 1});

    /* From one row of chunks that exists to the next, however many empty ones lie between. */
    while (top < bottom) {
        int32_t row = tiles->chunks[sweep->upwards ? bottom - 1 : top].place.row;
        uint32_t from = search(tiles, (coir_slot){first.column, row});
        uint32_t to = search(tiles, (coir_slot){last.column + 1, row});
        if (from < to && !sweep_band(&tiles->chunks[from], to - from, sweep)) {
            return;
        }
        *(sweep->upwards ? &bottom : &top) = search(tiles, (coir_slot){INT32_MIN, row + !sweep->upwards});
    }
}
