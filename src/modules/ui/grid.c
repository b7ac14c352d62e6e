/* A layout of equal cells. */
#include "base/check.h"
#include "modules/ui/draw.h"
#include "modules/ui/records.h"

#include <coir/layout.h>

#define MAX_COLUMNS 65536

static int count_columns(const coir_grid_record *grid, int members)
{
    const coir_grid_desc *desc = &grid->desc;
    float width = grid->control.fixed.x, stride = grid->cell.x + desc->spacing.x;
    if (desc->columns > 0) {
        return desc->columns;
    }
    float columns = width > 0 && stride > 0 ? floorf((width - 2 * desc->padding + desc->spacing.x) / stride + 0.001F)
                                            : ceilf(sqrtf((float)members));
    return (int)coir_clamp(columns, 1, MAX_COLUMNS);
}

static float length_of(int cells, float cell, float spacing)
{
    return cells > 0 ? (float)cells * (cell + spacing) - spacing : 0;
}

static coir_vec2 measure(coir_control *control)
{
    coir_grid_record *grid = (coir_grid_record *)control;
    const coir_grid_desc *desc = &grid->desc;
    coir_layout_restore_panel(control, &grid->slices);
    coir_vec2 largest = {0};
    int members = 0;
    for (uint32_t child = coir_layout_next_member(control, 0); child; child = coir_layout_next_member(control, child)) {
        coir_vec2 size = coir_layout_natural_size(control->ui, child);
        largest = (coir_vec2){fmaxf(largest.x, size.x), fmaxf(largest.y, size.y)};
        members++;
    }
    grid->cell = (coir_vec2){desc->cell_size.x > 0 ? desc->cell_size.x : largest.x,
                             desc->cell_size.y > 0 ? desc->cell_size.y : largest.y};
    grid->columns = count_columns(grid, members);
    grid->rows = (members + grid->columns - 1) / grid->columns;
    return (coir_vec2){length_of(grid->columns, grid->cell.x, desc->spacing.x) + 2 * desc->padding,
                       length_of(grid->rows, grid->cell.y, desc->spacing.y) + 2 * desc->padding};
}

static void place(coir_control *control)
{
    const coir_grid_record *grid = (coir_grid_record *)control;
    const coir_grid_desc *desc = &grid->desc;
    coir_vec2 cell = grid->cell;
    if (desc->cell_size.x == 0) {
        float room = control->written.x - 2 * desc->padding + desc->spacing.x;
        cell.x = fmaxf(cell.x, room / (float)grid->columns - desc->spacing.x);
    }
    int i = 0;
    for (uint32_t child = coir_layout_next_member(control, 0); child; child = coir_layout_next_member(control, child)) {
        int column = i % grid->columns, row = i / grid->columns;
        coir_rect place = {desc->padding + (float)column * (cell.x + desc->spacing.x),
                           desc->padding + (float)row * (cell.y + desc->spacing.y), cell.x, cell.y};
        coir_layout_put_in_cell(control, child, place, desc->fill);
        i++;
    }
}

static void draw(coir_control *control)
{
    const coir_grid_record *grid = (coir_grid_record *)control;
    if (grid->desc.panel || grid->slices.skin.image.id) {
        coir_slices_draw_panel(control, &grid->slices);
    }
}

static coir_slices *art_of(coir_control *control, coir_part part)
{
    return part == COIR_PART_BACKGROUND ? &((coir_grid_record *)control)->slices : NULL;
}

static uint64_t hash(const coir_control *control)
{
    const coir_grid_record *grid = (const coir_grid_record *)control;
    return coir_slices_hash(control, COIR_HASH(25, grid->desc.panel), &grid->slices);
}

static const coir_control_kind kind = {.noun = "grid",
                                       .size = sizeof(coir_grid_record),
                                       .measure = measure,
                                       .place = place,
                                       .draw = draw,
                                       .hash = hash,
                                       .art = art_of};

static bool check_desc(const coir_grid_desc *desc)
{
    return coir_check_range("the number of columns", desc->columns, 0, MAX_COLUMNS) &&
           coir_check_range("the cells' width", desc->cell_size.x, 0, 1e6) &&
           coir_check_range("the cells' height", desc->cell_size.y, 0, 1e6) &&
           coir_check_range("the spacing", desc->spacing.x, 0, 1e6) &&
           coir_check_range("the spacing", desc->spacing.y, 0, 1e6) &&
           coir_check_range("the padding", desc->padding, 0, 1e6);
}

coir_node coir_grid_create(coir_node parent, const coir_grid_desc *desc)
{
    COIR_API_CALL;
    const coir_grid_desc given = desc ? *desc : (coir_grid_desc){0};
    coir_grid_record *grid = check_desc(&given) ? coir_control_begin(parent, &kind, given.size) : NULL;
    if (!grid) {
        return (coir_node){0};
    }
    grid->desc = given;
    bool complete = !(given.panel || given.skin.image.id) || coir_slices_add(&grid->control, &grid->slices, &given.skin);
    return coir_control_finish(&grid->control, complete, NULL, NULL);
}
