#include "scene/sieve.h"

#include "base/memory.h"

enum {
    EVERYWHERE = 255,
    VIEW_CELLS = 16,    /* across the view, when the grid is laid */
    FARTHEST = 1 << 18, /* beyond this cell, a float's rounding nears the margin around the view */
};

typedef struct cells {
    int32_t left, bottom, right, top;
} cells;

void coir_sieve_free(coir_sieve *sieve)
{
    coir_free(sieve->blocks);
    coir_free(sieve->near);
}

/* False for a box that is too far off, or not a number. */
static bool find_cells(const coir_sieve *sieve, coir_vec2 middle, coir_vec2 reach, cells *found)
{
    float x = middle.x * sieve->cells_per_point, across = reach.x * sieve->cells_per_point;
    float y = middle.y * sieve->cells_per_point, up = reach.y * sieve->cells_per_point;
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

static void place_child(coir_sieve *sieve, uint32_t place, const coir_body *body)
{
    /* Anything else may draw outside its rectangle. */
    bool boxed = (body->kind == COIR_NODE_SPRITE || body->kind == COIR_NODE_RECT || body->kind == COIR_NODE_MAP) &&
                 !body->family && !(body->flags & COIR_NODE_IRREGULAR);
    coir_vec2 middle = {(0.5F - body->anchor.x) * body->size.x, (0.5F - body->anchor.y) * body->size.y};
    cells box = {0};
    boxed =
        boxed && find_cells(sieve, coir_transform_point(&body->local, middle), reach_of(&body->local, body->size), &box);

    coir_sieve_block *block = &sieve->blocks[place / COIR_SIEVE_BLOCK];
    uint32_t i = place % COIR_SIEVE_BLOCK;
    block->x[i] = (uint8_t)box.left;
    block->y[i] = (uint8_t)box.bottom;
    block->span[i] = (uint8_t)(boxed && span_of(box) < EVERYWHERE ? span_of(box) : EVERYWHERE);
}

void coir_sieve_update(coir_sieve *sieve, uint32_t place, const coir_body *body)
{
    if (place < sieve->known) {
        place_child(sieve, place, body);
    }
}

/* The view's cells, on a grid that is laid again if the view has grown or shrunk fourfold. */
static bool find_view(coir_sieve *sieve, const coir_transform *space, coir_box clip, cells *view)
{
    coir_vec2 middle;
    if (!coir_transform_undo(space, (coir_vec2){(float)(clip.left + clip.right) / 2, (float)(clip.top + clip.bottom) / 2},
                             &middle)) {
        return false;
    }

    /* Snapping moves a child by up to a pixel. */
    float determinant = fabsf(coir_transform_determinant(space));
    coir_vec2 pixels = {(float)(clip.right - clip.left + 4), (float)(clip.bottom - clip.top + 4)};
    coir_transform back = {.x = {space->y.y, space->x.y}, .y = {space->y.x, space->x.x}};
    coir_vec2 reach = reach_of(&back, (coir_vec2){pixels.x / determinant, pixels.y / determinant});

    float fitting = VIEW_CELLS / (2 * fmaxf(reach.x, reach.y));
    if (!(sieve->cells_per_point > fitting / 4 && sieve->cells_per_point < fitting * 4)) {
        sieve->cells_per_point = fitting;
        sieve->known = 0;
    }
    float margin = 0.25F / sieve->cells_per_point;
    return find_cells(sieve, middle, (coir_vec2){reach.x + margin, reach.y + margin}, view);
}

static bool learn_newcomers(coir_sieve *sieve, const coir_body *bodies, const coir_family *family)
{
    if (!COIR_RESERVE(sieve->blocks, sieve->block_capacity, family->end / COIR_SIEVE_BLOCK + 1)) {
        return false;
    }
    for (uint32_t i = sieve->known; i < family->end; i++) {
        if (i % COIR_SIEVE_BLOCK == 0) {
            sieve->blocks[i / COIR_SIEVE_BLOCK] = (coir_sieve_block){0};
        }
        place_child(sieve, i, &bodies[family->children[i].node]);
    }
    sieve->known = family->end;
    return true;
}

static inline uint8_t larger(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

/* It stays in bytes and has no branch, so that the compiler tests sixteen children in a step. */
static void test_block(const coir_sieve_block *restrict block, cells view, uint8_t *restrict hits)
{
    const uint8_t right = (uint8_t)view.right, width = (uint8_t)(view.right - view.left);
    const uint8_t top = (uint8_t)view.top, height = (uint8_t)(view.top - view.bottom);
    for (int i = 0; i < COIR_SIEVE_BLOCK; i++) {
        uint8_t left_of_view = (uint8_t)(larger((uint8_t)(right - block->x[i]), width) - width);
        uint8_t below_view = (uint8_t)(larger((uint8_t)(top - block->y[i]), height) - height);
        hits[i] = larger(left_of_view, below_view) <= block->span[i];
    }
}

/* Notes the places of the block's hits where their nodes will go. */
static uint32_t note_hits(const uint8_t *hits, uint32_t first, coir_child *near)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < COIR_SIEVE_BLOCK; i += sizeof(uint64_t)) {
        uint64_t any = 0;
        memcpy(&any, &hits[i], sizeof any);
        for (uint32_t j = i; any && j < i + sizeof any; j++) {
            near[count].node = first + j;
            count += hits[j];
        }
    }
    return count;
}

bool coir_sieve_shake(coir_sieve *sieve, const coir_body *bodies, const coir_family *family, const coir_transform *space,
                      coir_box clip)
{
    cells view;
    if (!find_view(sieve, space, clip, &view) || !learn_newcomers(sieve, bodies, family)) {
        return false;
    }

    uint32_t count = 0;
    for (uint32_t first = 0; first < family->end; first += COIR_SIEVE_BLOCK) {
        if (!COIR_RESERVE(sieve->near, sieve->near_capacity, count + COIR_SIEVE_BLOCK)) {
            return false;
        }
        uint8_t hits[COIR_SIEVE_BLOCK];
        test_block(&sieve->blocks[first / COIR_SIEVE_BLOCK], view, hits);
        count += note_hits(hits, first, &sieve->near[count]);
    }
    while (count > 0 && sieve->near[count - 1].node >= family->end) {
        count--;
    }

    /* In a loop of their own, these scattered reads wait for memory together. */
    for (uint32_t i = 0; i < count; i++) {
        sieve->near[i] = family->children[sieve->near[i].node];
    }
    sieve->near_count = count;
    return true;
}
