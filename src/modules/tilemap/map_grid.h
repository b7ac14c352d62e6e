/* Where a map's cells lie.
 *
 * Seen on the screen, every orientation is rows of equal boxes, and in all but the orthogonal every other
 * row is shifted by half. A cell's column and row in that pattern are its *slot*. Tiles are stored and drawn
 * by slot, so one loop serves all four, and a view is always a rectangle of slots.
 *
 * The *plane* is Tiled's own space, with y down, in points. It is doubles because an infinite map may be
 * wider than a float can count. */
#pragma once

#include "base/transform.h"

#include <coir/map.h>

enum {
    COIR_MAX_CELL = 1 << 29 /* each way from zero, so that the sum of two fits an int */
};

typedef struct coir_slot {
    int32_t column, row;
} coir_slot;

typedef struct coir_spot {
    double x, y;
} coir_spot;

typedef struct coir_grid {
    coir_map_orientation orientation;
    bool stagger_x, stagger_even;
    coir_spot box;    /* the size of a cell */
    coir_spot pitch;  /* from one slot to the next */
    double slack;     /* what an older Tiled's rounding takes off the far end of the staggered axis */
    double start;     /* the left of column 0, in a row that is not shifted */
    coir_spot origin; /* where the map's space has its (0, 0) */
} coir_grid;

coir_slot coir_grid_slot(const coir_grid *grid, coir_cell cell);

static inline int32_t coir_grid_shift(const coir_grid *grid, int32_t row)
{
    return grid->orientation != COIR_MAP_ORTHOGONAL && ((uint32_t)row & 1) != grid->stagger_even;
}

/* The top left of the slot's box. */
static inline coir_spot coir_grid_corner(const coir_grid *grid, coir_slot slot)
{
    return (coir_spot){grid->start + (slot.column + 0.5 * coir_grid_shift(grid, slot.row)) * grid->pitch.x,
                       slot.row * grid->pitch.y};
}

/* From the plane to the map's space. */
static inline coir_transform coir_grid_to_map(const coir_grid *grid, coir_spot from)
{
    return coir_transform_scaling((coir_vec2){1, -1},
                                  (coir_vec2){(float)(from.x - grid->origin.x), (float)(grid->origin.y - from.y)});
}

/* Sets the origin to the bottom left of these cells, and returns their size. */
coir_vec2 coir_grid_frame(coir_grid *grid, coir_cell first, int columns, int rows);

/* These are in the map's space. */
coir_cell coir_grid_cell_at(const coir_grid *grid, coir_vec2 point);
coir_vec2 coir_grid_center(const coir_grid *grid, coir_cell cell);

/* The first and the last of the slots whose boxes may touch a part of the plane. */
void coir_grid_span(const coir_grid *grid, coir_spot low, coir_spot high, coir_slot *first, coir_slot *last);

static inline bool coir_cell_in_range(coir_cell cell)
{
    return cell.x >= -COIR_MAX_CELL && cell.x <= COIR_MAX_CELL && cell.y >= -COIR_MAX_CELL && cell.y <= COIR_MAX_CELL;
}

/* Division that rounds down. */
static inline int32_t coir_floor_divide(int32_t value, int32_t by)
{
    return value >= 0 ? value / by : -1 - (-1 - value) / by;
}
