/* Finds the few of a great many siblings that may be in view, without reading their props.
 *
 * Each child has three bytes: the cell of a grid that its box begins in, and how many cells it spans.
 * Cell numbers wrap at 256, so the grid covers a world of any size, and a child that is a whole number
 * of wraps away is only a false hit, which drawing culls. Moving a child rewrites its bytes alone. */
#pragma once

#include "scene/stage.h"

enum {
    COIR_CULLING_GRID_BLOCK = 64 /* a parent with fewer children than this has no grid */
};

typedef struct coir_culling_grid_block {
    uint8_t x[COIR_CULLING_GRID_BLOCK], y[COIR_CULLING_GRID_BLOCK], span[COIR_CULLING_GRID_BLOCK];
} coir_culling_grid_block;

struct coir_culling_grid {
    coir_culling_grid_block *blocks; /* by slot in the child list */
    coir_child *near;                /* copies of the children that the last query found */
    uint32_t block_capacity, near_capacity, near_count;
    uint32_t known; /* the slots that have cells */
    float cells_per_point;
};

/* These three ignore a null grid. The last is for the child in `slot`, which now has these bounds. */
void coir_culling_grid_free(coir_culling_grid *grid);
void coir_culling_grid_forget(coir_culling_grid *grid);
void coir_culling_grid_update(coir_culling_grid *grid, uint32_t slot, const coir_bounds *bounds);

/* Around a sort of the children from `slot` on, which carry their cells through it in `first_quad`. */
void coir_culling_grid_pack(const coir_culling_grid *grid, coir_child *children, uint32_t slot, uint32_t end);
void coir_culling_grid_unpack(coir_culling_grid *grid, const coir_child *children, uint32_t slot, uint32_t end);

/* Gives the parent a grid, and fills its `near` with the children that may touch `view`, in their order. `space` takes
 * theirs to pixels. False if most are likely to, or if it cannot tell. */
bool coir_culling_grid_query(coir_stage *stage, uint32_t parent, const coir_transform *space, coir_box view);

/* For a child that moves between two slots, and shifts those that it passes. Its own cell is left for its next update. It
 * ignores a null grid. */
void coir_culling_grid_shift(coir_culling_grid *grid, uint32_t from, uint32_t to);

/* The copy of a child in `near`, or null. */
coir_child *coir_culling_grid_find(const coir_culling_grid *grid, const coir_child *child);

/* Adds a child to `near`. */
bool coir_culling_grid_insert(coir_culling_grid *grid, uint32_t at, coir_child child);
