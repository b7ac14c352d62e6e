/* Finds the few of a great many siblings that may be in view, without reading their props.
 *
 * Each child has three bytes: the cell of a grid that its box begins in, and how many cells it spans.
 * Cell numbers wrap at 256, so the grid covers a world of any size, and a child that is a whole number
 * of wraps away is only a false hit, which drawing culls. Moving a child rewrites its bytes alone. */
#pragma once

#include "scene/stage.h"

enum {
    COIR_CULLING_GRID_BLOCK = 64
};

typedef struct coir_culling_grid_block {
    uint8_t x[COIR_CULLING_GRID_BLOCK], y[COIR_CULLING_GRID_BLOCK], span[COIR_CULLING_GRID_BLOCK];
} coir_culling_grid_block;

typedef struct coir_culling_grid {
    coir_culling_grid_block *blocks; /* by place in the child list */
    coir_child *near;
    uint32_t block_capacity, near_capacity, near_count;
    uint32_t known; /* the places that have cells; set it to zero to forget them all */
    float cells_per_point;
} coir_culling_grid;

void coir_culling_grid_free(coir_culling_grid *grid);

/* After a change to the child at `place`. */
void coir_culling_grid_update(coir_culling_grid *grid, uint32_t place, const coir_stage *stage, uint32_t index);

/* Fills `near` with the children that may touch `clip`, in their order. `space` takes theirs to pixels.
 * False if it cannot tell, and any may. */
bool coir_culling_grid_query(coir_culling_grid *grid, const coir_stage *stage, const coir_child_list *child_list,
                             const coir_transform *space, coir_box clip);
