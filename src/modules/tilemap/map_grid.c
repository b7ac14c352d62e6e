#include "modules/tilemap/map_grid.h"

static int32_t staggered(const coir_grid *grid, int32_t index)
{
    return ((uint32_t)index & 1) != grid->stagger_even;
}

coir_slot coir_grid_slot(const coir_grid *grid, coir_cell cell)
{
    if (grid->orientation == COIR_MAP_ISOMETRIC) {
        return (coir_slot){coir_floor_divide(cell.x - cell.y, 2), cell.x + cell.y};
    }
    if (grid->stagger_x) {
        return (coir_slot){coir_floor_divide(cell.x, 2), 2 * cell.y + staggered(grid, cell.x)};
    }
    return (coir_slot){cell.x, cell.y};
}

static int limited(int64_t index)
{
    return index < -COIR_MAX_CELL ? -COIR_MAX_CELL : (int)(index < COIR_MAX_CELL ? index : COIR_MAX_CELL);
}

static coir_cell cell_of(const coir_grid *grid, coir_slot slot)
{
    int64_t halves = 2 * (int64_t)slot.column + coir_grid_shift(grid, slot.row);
    if (grid->orientation == COIR_MAP_ISOMETRIC) {
        return (coir_cell){limited((slot.row + halves) / 2), limited((slot.row - halves) / 2)};
    }
    if (grid->stagger_x) {
        return (coir_cell){limited(halves), limited(coir_floor_divide(slot.row, 2))};
    }
    return (coir_cell){limited(slot.column), limited(slot.row)};
}

coir_vec2 coir_grid_frame(coir_grid *grid, coir_cell first, int columns, int rows)
{
    coir_spot pitch = grid->pitch;
    coir_spot corner = {first.x * pitch.x, first.y * pitch.y}, size = {columns * pitch.x, rows * pitch.y};
    if (grid->orientation == COIR_MAP_ISOMETRIC) {
        double side = (double)columns + rows;
        corner = (coir_spot){grid->start + ((double)first.x - first.y - rows + 1) * pitch.x / 2,
                             ((double)first.x + first.y) * pitch.y};
        size = (coir_spot){side * pitch.x / 2, side * pitch.y};
    } else if (grid->stagger_x) {
        corner = (coir_spot){corner.x / 2, corner.y * 2};
        size = (coir_spot){(size.x - pitch.x) / 2 + grid->box.x - grid->slack, size.y * 2 + (columns > 1 ? pitch.y : 0)};
    } else if (grid->orientation != COIR_MAP_ORTHOGONAL) {
        size = (coir_spot){size.x + (rows > 1 ? pitch.x / 2 : 0), size.y - pitch.y + grid->box.y - grid->slack};
    }
    grid->origin = (coir_spot){corner.x, corner.y + size.y};
    return (coir_vec2){(float)size.x, (float)size.y};
}

/* Rounds down, to a slot that is no further out than any cell's. NaN gives the first. */
static int32_t index_below(double value)
{
    return (int32_t)floor(fmin(fmax(value, -2.0 * COIR_MAX_CELL - 2), 2.0 * COIR_MAX_CELL + 2));
}

/* How far out a point lies in a cell, where 1 is its edge. The cell is a box, a diamond or a hexagon. */
static double depth_in(const coir_grid *grid, coir_spot from_middle)
{
    double x = fabs(from_middle.x), y = fabs(from_middle.y);
    coir_spot half = {grid->box.x / 2, grid->box.y / 2};
    if (grid->stagger_x) {
        return (x + (grid->box.x - grid->pitch.x / 2) * y / half.y) / half.x;
    }
    return (y + (grid->box.y - grid->pitch.y) * x / half.x) / half.y;
}

coir_cell coir_grid_cell_at(const coir_grid *grid, coir_vec2 point)
{
    coir_spot at = {point.x + grid->origin.x, grid->origin.y - point.y};
    if (grid->orientation == COIR_MAP_ORTHOGONAL) {
        /* As a rectangle does, a cell has its left and its bottom edge. */
        return cell_of(grid, (coir_slot){index_below(at.x / grid->pitch.x), -1 - index_below(-at.y / grid->pitch.y)});
    }

    /* It is in the box of one slot in each of two rows, or in a gap beside it. */
    coir_slot best = {0};
    double least = INFINITY;
    int32_t lower = index_below(at.y / grid->pitch.y);
    for (int32_t row = lower - 1; row <= lower; row++) {
        coir_spot corner = coir_grid_corner(grid, (coir_slot){0, row});
        coir_spot off = {at.x - corner.x - grid->box.x / 2, at.y - corner.y - grid->box.y / 2};
        int32_t column = index_below(off.x / grid->pitch.x + 0.5);
        double depth = depth_in(grid, (coir_spot){off.x - column * grid->pitch.x, off.y});
        if (depth < least) {
            least = depth;
            best = (coir_slot){column, row};
        }
    }
    return cell_of(grid, best);
}

coir_vec2 coir_grid_center(const coir_grid *grid, coir_cell cell)
{
    coir_spot corner = coir_grid_corner(grid, coir_grid_slot(grid, cell));
    return coir_grid_to_map(grid, (coir_spot){corner.x + grid->box.x / 2, corner.y + grid->box.y / 2}).origin;
}

void coir_grid_span(const coir_grid *grid, coir_spot low, coir_spot high, coir_slot *first, coir_slot *last)
{
    double shift = grid->orientation == COIR_MAP_ORTHOGONAL ? 0 : 0.5;
    *first = (coir_slot){-index_below((grid->start + grid->box.x - low.x) / grid->pitch.x + shift),
                         -index_below((grid->box.y - low.y) / grid->pitch.y)};
    *last = (coir_slot){index_below((high.x - grid->start) / grid->pitch.x), index_below(high.y / grid->pitch.y)};
}
