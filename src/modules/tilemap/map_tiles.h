/* The tiles of a layer, in square chunks of slots. Only chunks with a tile in them exist, so a layer
 * costs what it holds and not the box around that. */
#pragma once

#include "modules/tilemap/map_grid.h"

enum {
    COIR_CHUNK_SIDE = 16,
    COIR_CHUNK_SLOTS = COIR_CHUNK_SIDE * COIR_CHUNK_SIDE,
};

/* A gid is Tiled's form of a tile: an id under these bits. */
#define COIR_GID_FLIP_X 0x80000000U
#define COIR_GID_FLIP_Y 0x40000000U
#define COIR_GID_DIAGONAL 0x20000000U
#define COIR_GID_TURN 0x10000000U
#define COIR_GID_ID 0x0fffffffU

typedef struct coir_chunk {
    coir_slot place; /* counted in chunks */
    uint32_t *gids;
    uint16_t filled; /* slots with a tile; counted only in a chunk that coir_tiles_set has changed */
    bool borrowed;   /* `gids` is another layer's */
} coir_chunk;

typedef struct coir_tiles {
    coir_chunk *chunks; /* by row, and then by column */
    uint32_t count, capacity;
    struct coir_spare_chunk *spares; /* a few emptied chunks, so that steady editing allocates nothing */
    uint32_t spare_count;
} coir_tiles;

static inline coir_slot coir_chunk_place(coir_slot slot)
{
    return (coir_slot){coir_floor_divide(slot.column, COIR_CHUNK_SIDE), coir_floor_divide(slot.row, COIR_CHUNK_SIDE)};
}

static inline uint32_t coir_chunk_index(coir_slot slot)
{
    return (uint32_t)slot.row % COIR_CHUNK_SIDE * COIR_CHUNK_SIDE + (uint32_t)slot.column % COIR_CHUNK_SIDE;
}

static inline bool coir_slot_before(coir_slot a, coir_slot b)
{
    return a.row != b.row ? a.row < b.row : a.column < b.column;
}

static inline coir_tile coir_tile_from_gid(uint32_t gid)
{
    return (coir_tile){(int)(gid & COIR_GID_ID), gid & COIR_GID_FLIP_X, gid & COIR_GID_FLIP_Y, gid & COIR_GID_DIAGONAL,
                       gid & COIR_GID_TURN};
}

static inline uint32_t coir_tile_gid(coir_tile tile)
{
    uint32_t flags = tile.flip_x * COIR_GID_FLIP_X | tile.flip_y * COIR_GID_FLIP_Y |
                     tile.flip_diagonal * COIR_GID_DIAGONAL | tile.turn_120 * COIR_GID_TURN;
    return tile.id != 0 ? (uint32_t)tile.id | flags : 0;
}

uint32_t coir_tiles_get(const coir_tiles *tiles, coir_slot slot);

/* For tiles made by coir_tiles_borrow. A chunk is removed with its last tile. */
bool coir_tiles_set(coir_tiles *tiles, coir_slot slot, uint32_t gid);

/* A copy that shares each chunk until it is changed, and so must not be read after `from` is freed. */
bool coir_tiles_borrow(coir_tiles *tiles, const coir_tiles *from);

void coir_tiles_free(coir_tiles *tiles);

/* A rectangle of slots, and the order in which to visit them. */
typedef struct coir_sweep {
    coir_slot first, last;
    bool leftwards, upwards;
    int32_t stride; /* a power of two: only columns and rows that are multiples of it are visited */

    /* Receives `count` gids from one row, some of them zero, where gids[i * step] is in column
     * slot.column + i * step. Returns false to end the sweep. */
    bool (*visit)(struct coir_sweep *sweep, coir_slot slot, const uint32_t *gids, int32_t count, int32_t step);
} coir_sweep;

void coir_tiles_sweep(const coir_tiles *tiles, coir_sweep *sweep);
