#include "scene/culling_grid.h"

#include "base/memory.h"
#include "scene/bounds.h"
#include "scene/children.h"

enum {
    EVERYWHERE = 255,
    VIEW_CELLS = 16,    /* across the view, when the grid is built */
    FARTHEST = 1 << 18, /* beyond this cell, a float's rounding nears the margin around the view */
};

typedef struct cells {
    int32_t left, bottom, right, top;
} cells;

void coir_culling_grid_free(coir_culling_grid *grid)
{
    if (grid) {
        coir_free(grid->blocks);
        coir_free(grid->near);
        coir_free(grid);
    }
}

void coir_culling_grid_forget(coir_culling_grid *grid)
{
    if (grid) {
        grid->known = 0;
    }
}

/* False for a box that is too far off, or not a number. */
static bool find_cells(const coir_culling_grid *grid, coir_vec2 middle, coir_vec2 reach, cells *found)
{
    float x = middle.x * grid->cells_per_point, across = reach.x * grid->cells_per_point;
    float y = middle.y * grid->cells_per_point, up = reach.y * grid->cells_per_point;
    if (!(fabsf(x) + across < FARTHEST && fabsf(y) + up < FARTHEST)) {
        return false;
    }
    *found = (cells){(int32_t)(x - across + FARTHEST), (int32_t)(y - up + FARTHEST), (int32_t)(x + across + FARTHEST),
                     (int32_t)(y + up + FARTHEST)};
    return true;
}

static int32_t span_of(cells box)
{
    return box.right - box.left > box.top - box.bottom ? box.right - box.left : box.top - box.bottom;
}

/* How far a box of `size` reaches from its middle, once transformed. */
static coir_vec2 reach_of(const coir_transform *t, coir_vec2 size)
{
    return (coir_vec2){(fabsf(t->x.x) * size.x + fabsf(t->y.x) * size.y) / 2,
                       (fabsf(t->x.y) * size.x + fabsf(t->y.y) * size.y) / 2};
}

/* A child that draws nothing is put in a cell that is far from the origin. */
static void place_child(coir_culling_grid *grid, uint32_t slot, const coir_bounds *bounds)
{
    cells box = {128, 128, 128, 128};
    bool boxed = !bounds->unbounded;
    if (boxed && !coir_bounds_empty(bounds)) {
        coir_vec2 half = {(bounds->high.x - bounds->low.x) / 2, (bounds->high.y - bounds->low.y) / 2};
        boxed = find_cells(grid, (coir_vec2){bounds->low.x + half.x, bounds->low.y + half.y}, half, &box);
    }

    coir_culling_grid_block *block = &grid->blocks[slot / COIR_CULLING_GRID_BLOCK];
    uint32_t i = slot % COIR_CULLING_GRID_BLOCK;
    block->x[i] = (uint8_t)box.left;
    block->y[i] = (uint8_t)box.bottom;
    block->span[i] = (uint8_t)(boxed && span_of(box) < EVERYWHERE ? span_of(box) : EVERYWHERE);
}

void coir_culling_grid_update(coir_culling_grid *grid, uint32_t slot, const coir_bounds *bounds)
{
    if (grid && slot < grid->known) {
        place_child(grid, slot, bounds);
    }
}

void coir_culling_grid_pack(const coir_culling_grid *grid, coir_child *children, uint32_t slot, uint32_t end)
{
    for (; slot < end && slot < grid->known; slot++) {
        const coir_culling_grid_block *block = &grid->blocks[slot / COIR_CULLING_GRID_BLOCK];
        uint32_t i = slot % COIR_CULLING_GRID_BLOCK;
        children[slot].first_quad = (uint32_t)block->x[i] << 16 | (uint32_t)block->y[i] << 8 | block->span[i];
    }
    for (; slot < end; slot++) {
        children[slot].first_quad = EVERYWHERE;
    }
}

void coir_culling_grid_unpack(coir_culling_grid *grid, const coir_child *children, uint32_t slot, uint32_t end)
{
    grid->known = end < grid->known ? end : grid->known;
    for (; slot < grid->known; slot++) {
        coir_culling_grid_block *block = &grid->blocks[slot / COIR_CULLING_GRID_BLOCK];
        uint32_t i = slot % COIR_CULLING_GRID_BLOCK, cell = children[slot].first_quad;
        block->x[i] = (uint8_t)(cell >> 16);
        block->y[i] = (uint8_t)(cell >> 8);
        block->span[i] = (uint8_t)cell;
    }
}

void coir_culling_grid_shift(coir_culling_grid *grid, uint32_t from, uint32_t to)
{
    if (!grid) {
        return;
    }
    if (from >= grid->known || to >= grid->known) {
        uint32_t low = from < to ? from : to;
        grid->known = low < grid->known ? low : grid->known;
        return;
    }
    for (uint32_t slot = from; slot != to;) {
        uint32_t next = from < to ? slot + 1 : slot - 1;
        coir_culling_grid_block *block = &grid->blocks[slot / COIR_CULLING_GRID_BLOCK];
        const coir_culling_grid_block *source = &grid->blocks[next / COIR_CULLING_GRID_BLOCK];
        block->x[slot % COIR_CULLING_GRID_BLOCK] = source->x[next % COIR_CULLING_GRID_BLOCK];
        block->y[slot % COIR_CULLING_GRID_BLOCK] = source->y[next % COIR_CULLING_GRID_BLOCK];
        block->span[slot % COIR_CULLING_GRID_BLOCK] = source->span[next % COIR_CULLING_GRID_BLOCK];
        slot = next;
    }
    grid->blocks[to / COIR_CULLING_GRID_BLOCK].span[to % COIR_CULLING_GRID_BLOCK] = EVERYWHERE;
}

/* The view's cells, on a grid that is rebuilt if the view has grown or shrunk fourfold. */
static bool find_view(coir_culling_grid *grid, const coir_transform *space, coir_box clip, cells *view)
{
    coir_vec2 middle;
    if (!coir_transform_undo(space, (coir_vec2){(float)(clip.left + clip.right) / 2, (float)(clip.top + clip.bottom) / 2},
                             &middle)) {
        return false;
    }

    /* Snapping moves a node by up to half a pixel for each ancestor. */
    float determinant = fabsf(coir_transform_determinant(space));
    coir_vec2 pixels = {(float)(clip.right - clip.left + 16), (float)(clip.bottom - clip.top + 16)};
    coir_transform back = {.x = {space->y.y, space->x.y}, .y = {space->y.x, space->x.x}};
    coir_vec2 reach = reach_of(&back, (coir_vec2){pixels.x / determinant, pixels.y / determinant});

    float fitting = VIEW_CELLS / (2 * fmaxf(reach.x, reach.y));
    if (!(grid->cells_per_point > fitting / 4 && grid->cells_per_point < fitting * 4)) {
        grid->cells_per_point = fitting;
        grid->known = 0;
    }
    float margin = 0.25F / grid->cells_per_point;
    return find_cells(grid, middle, (coir_vec2){reach.x + margin, reach.y + margin}, view);
}

static bool add_new_children(coir_culling_grid *grid, coir_stage *stage, const coir_child_list *child_list)
{
    if (!COIR_RESERVE(grid->blocks, grid->block_capacity, child_list->end / COIR_CULLING_GRID_BLOCK + 1)) {
        return false;
    }
    for (uint32_t i = grid->known; i < child_list->end; i++) {
        if (i % COIR_CULLING_GRID_BLOCK == 0) {
            grid->blocks[i / COIR_CULLING_GRID_BLOCK] = (coir_culling_grid_block){0};
        }
        coir_bounds bounds = coir_bounds_of_node(stage, child_list->children[i].node);
        place_child(grid, i, &bounds);
    }
    grid->known = child_list->end;
    return true;
}

static inline uint8_t larger(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

/* It stays in bytes and has no branch, so that the compiler tests sixteen children in a step. */
static void test_block(const coir_culling_grid_block *restrict block, cells view, uint8_t *restrict hits)
{
    const uint8_t right = (uint8_t)view.right, width = (uint8_t)(view.right - view.left);
    const uint8_t top = (uint8_t)view.top, height = (uint8_t)(view.top - view.bottom);
    for (int i = 0; i < COIR_CULLING_GRID_BLOCK; i++) {
        uint8_t left_of_view = (uint8_t)(larger((uint8_t)(right - block->x[i]), width) - width);
        uint8_t below_view = (uint8_t)(larger((uint8_t)(top - block->y[i]), height) - height);
        hits[i] = larger(left_of_view, below_view) <= block->span[i];
    }
}

/* Notes the slots of the block's hits where their nodes will go. */
static uint32_t note_hits(const uint8_t *hits, uint32_t first, coir_child *near)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < COIR_CULLING_GRID_BLOCK; i += sizeof(uint64_t)) {
        uint64_t any = 0;
        memcpy(&any, &hits[i], sizeof any);
        for (uint32_t j = i; any && j < i + sizeof any; j++) {
            near[count].node = first + j;
            count += hits[j];
        }
    }
    return count;
}

/* Whether the children are spread over several times the view. */
static bool is_worth_it(const coir_bounds *bounds, const coir_transform *space, coir_box view)
{
    coir_bounds box = coir_bounds_transform(bounds, space);
    return !coir_bounds_empty(&box) && fmaxf((box.high.x - box.low.x) / (float)(view.right - view.left), 1) *
                                               fmaxf((box.high.y - box.low.y) / (float)(view.bottom - view.top), 1) >=
                                           3;
}

coir_child *coir_culling_grid_find(const coir_culling_grid *grid, const coir_child *child)
{
    coir_child *copy = &grid->near[coir_children_search(grid->near, grid->near_count, child)];
    return copy != grid->near + grid->near_count && copy->z == child->z && copy->add_order == child->add_order ? copy
                                                                                                               : NULL;
}

bool coir_culling_grid_insert(coir_culling_grid *grid, uint32_t at, coir_child child)
{
    if (!COIR_RESERVE(grid->near, grid->near_capacity, grid->near_count + 1)) {
        return false;
    }
    memmove(&grid->near[at + 1], &grid->near[at], (grid->near_count++ - at) * sizeof *grid->near);
    grid->near[at] = child;
    return true;
}

bool coir_culling_grid_query(coir_stage *stage, uint32_t parent, const coir_transform *space, coir_box view)
{
    const coir_child_list *child_list = &stage->child_lists[stage->props[parent].child_list];
    coir_draw_cache *cache = coir_draw_cache_of(stage, parent);
    if (child_list->count < COIR_CULLING_GRID_BLOCK || !is_worth_it(&cache->bounds, space, view)) {
        return false;
    }
    coir_culling_grid *grid = cache->grid = cache->grid ? cache->grid : coir_alloc(sizeof *grid);
    cells view_cells;
    if (!grid || !find_view(grid, space, view, &view_cells) || !add_new_children(grid, stage, child_list)) {
        return false;
    }

    uint32_t count = 0;
    for (uint32_t first = 0; first < child_list->end; first += COIR_CULLING_GRID_BLOCK) {
        if (!COIR_RESERVE(grid->near, grid->near_capacity, count + COIR_CULLING_GRID_BLOCK)) {
            return false;
        }
        uint8_t hits[COIR_CULLING_GRID_BLOCK];
        test_block(&grid->blocks[first / COIR_CULLING_GRID_BLOCK], view_cells, hits);
        count += note_hits(hits, first, &grid->near[count]);
    }
    while (count > 0 && grid->near[count - 1].node >= child_list->end) {
        count--;
    }

    /* In a loop of their own, these scattered reads wait for memory together. */
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = grid->near[i].node;
        grid->near[i] = child_list->children[slot];
        if (grid->blocks[slot / COIR_CULLING_GRID_BLOCK].span[slot % COIR_CULLING_GRID_BLOCK] == EVERYWHERE) {
            /* A sort may have brought it here with no cell. */
            coir_bounds bounds = coir_bounds_of_node(stage, grid->near[i].node);
            place_child(grid, slot, &bounds);
        }
    }
    grid->near_count = count;
    return true;
}
