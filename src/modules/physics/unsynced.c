#include "base/memory.h"
#include "base/sort.h"
#include "modules/physics/internal.h"

/* In points, for shapes that only touch, and for rounding. */
#define MARGIN 2.0F

enum {
    FEW_TESTS = 256,
    CELL_SIDE = 64, /* in points, so that a cell's x and y fit in 16 bits each */
};

static const coir_unsynced_box empty = {.low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};

bool coir_body_is_unsynced(const coir_body *body)
{
    return body->changes & COIR_CHANGED_GEOMETRY;
}

/* Such a body, a tile layer, is never in the tree. A change to one of its parts would have all of them indexed again. */
static bool has_regions(const coir_body *body)
{
    return body->part_count > 1;
}

/* ---- Building the tree ---- */

static void enclose(coir_unsynced_box *box, coir_vec2 low, coir_vec2 high)
{
    box->low = (coir_vec2){fminf(box->low.x, low.x), fminf(box->low.y, low.y)};
    box->high = (coir_vec2){fmaxf(box->high.x, high.x), fmaxf(box->high.y, high.y)};
}

static void enclose_piece(void *leaf, coir_body *body, const coir_piece *piece)
{
    coir_transform pose = coir_body_pose_transform(body->pose);
    coir_rect box = coir_transform_bounds(&pose, coir_piece_bounds(piece));
    enclose(leaf, (coir_vec2){box.x - MARGIN, box.y - MARGIN},
            (coir_vec2){box.x + box.width + MARGIN, box.y + box.height + MARGIN});
}

static uint32_t cell_of(float position)
{
    return (uint32_t)coir_clamp(position / CELL_SIDE + 32768, 0, 65535);
}

/* Its place on a Z-order curve, which keeps neighbours together. */
static uint64_t key_of(const void *item)
{
    const coir_unsynced_box *leaf = item;
    uint32_t x = cell_of(leaf->low.x), y = cell_of(leaf->low.y), key = 0;
    for (int bit = 0; bit < 16; bit++) {
        key |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    }
    return key;
}

static void build(coir_world *world)
{
    coir_unsynced_index *index = &world->unsynced;
    const coir_body_list *pending = &world->lists[COIR_LIST_PENDING];
    size_t leaf_count = 1;
    while (leaf_count < pending->count) {
        leaf_count *= 2;
    }
    if (!COIR_RESERVE(index->tree, index->capacity, 2 * leaf_count)) {
        return;
    }

    coir_unsynced_clear(world);
    coir_unsynced_box *tree = index->tree, *leaves = tree + leaf_count;
    size_t count = 0;
    for (uint32_t i = 0; i < pending->count; i++) {
        coir_body *body = pending->items[i];
        if (!coir_body_is_unsynced(body) || body->outside || body->part_count == 0) {
            continue;
        }
        if (has_regions(body)) {
            coir_body_list_add(body, COIR_LIST_UNINDEXED);
            continue;
        }
        leaves[count] = (coir_unsynced_box){body->node, empty.low, empty.high};
        coir_body_visit_pieces(body, enclose_piece, &leaves[count++]);
        index->piece_count += body->parts[0].pieces.count;
    }
    coir_sort_by_key(leaves, count, sizeof *leaves, tree, key_of);
    while (count < leaf_count) {
        leaves[count++] = empty;
    }
    for (size_t i = leaf_count - 1; i > 0; i--) {
        tree[i] = tree[2 * i];
        enclose(&tree[i], tree[2 * i + 1].low, tree[2 * i + 1].high);
    }
    index->leaf_count = (uint32_t)leaf_count;
}

void coir_unsynced_prepare(coir_world *world)
{
    coir_unsynced_index *index = &world->unsynced;
    const coir_body_list *unindexed = &world->lists[COIR_LIST_UNINDEXED];
    for (uint32_t i = 0; i < unindexed->count; i++) {
        const coir_body *body = unindexed->items[i];
        index->tests += body->part_count == 1 ? body->parts[0].pieces.count : 0;
    }
    if (index->tests > index->piece_count + FEW_TESTS) {
        build(world);
    }
}

void coir_unsynced_clear(coir_world *world)
{
    world->unsynced = (coir_unsynced_index){.tree = world->unsynced.tree, .capacity = world->unsynced.capacity};
    coir_body_list_clear(world, COIR_LIST_UNINDEXED);
}

/* ---- Searching ---- */

static bool overlaps(const coir_unsynced_box *box, coir_rect area)
{
    return box->low.x <= area.x + area.width && box->high.x >= area.x && box->low.y <= area.y + area.height &&
           box->high.y >= area.y;
}

/* A body that has changed again, or has left the layer, is still in the tree. */
static void visit_leaf(const coir_world *world, const coir_unsynced_box *leaf, coir_part_fn *visit, void *user)
{
    coir_body *body = coir_body_find_silently(leaf->node);
    if (body && body->world == world && !body->slots[COIR_LIST_UNINDEXED]) {
        visit(user, body, 0);
    }
}

/* The parts after the first. */
static void visit_regions(coir_body *body, coir_rect area, coir_part_fn *visit, void *user)
{
    coir_transform pose = coir_body_pose_transform(body->pose), space = coir_transform_combine(&pose, &body->stretch);
    coir_unsynced_box near = empty;
    for (int i = 0; i < 4; i++) {
        coir_vec2 corner = {i & 1 ? area.x + area.width + MARGIN : area.x - MARGIN,
                            i & 2 ? area.y + area.height + MARGIN : area.y - MARGIN};
        if (!coir_transform_undo(&space, corner, &corner)) {
            return;
        }
        enclose(&near, corner, corner);
    }
    for (uint32_t i = 1; i < body->part_count; i++) {
        const coir_body_part *part = &body->parts[i];
        if (part->low.x <= near.high.x && part->high.x >= near.low.x && part->low.y <= near.high.y &&
            part->high.y >= near.low.y) {
            visit(user, body, i);
        }
    }
}

void coir_unsynced_gather(const coir_world *world, coir_rect area, coir_part_fn *visit, void *user)
{
    const coir_body_list *unindexed = &world->lists[COIR_LIST_UNINDEXED];
    for (uint32_t i = 0; i < unindexed->count; i++) {
        coir_body *body = unindexed->items[i];
        if (body->part_count > 0 && !body->outside) {
            visit(user, body, 0);
        }
        if (has_regions(body) && !body->outside) {
            visit_regions(body, area, visit, user);
        }
    }

    const coir_unsynced_index *index = &world->unsynced;
    for (uint32_t at = index->leaf_count > 0; at > 0;) {
        bool enters = overlaps(&index->tree[at], area);
        if (enters && at < index->leaf_count) {
            at *= 2;
            continue;
        }
        if (enters) {
            visit_leaf(world, &index->tree[at], visit, user);
        }
        while (at % 2 == 1) {
            at /= 2;
        }
        at += at > 0;
    }
}
