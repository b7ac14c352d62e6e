#include "base/memory.h"
#include "base/sort.h"
#include "modules/physics/internal.h"

enum {
    FEW_TESTS = 256,
    CELL_SIDE = 64, /* in points, so that a cell's x and y fit in 16 bits each */
};

static const coir_unsynced_part empty = {.low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};

bool coir_body_is_unsynced(const coir_body *body)
{
    return body->changes & COIR_CHANGED_GEOMETRY;
}

static uint64_t count_pieces(const coir_body *body)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < body->part_count; i++) {
        count += body->parts[i].pieces.count;
    }
    return count;
}

/* ---- Building the tree ---- */

static void enclose(coir_unsynced_part *box, coir_vec2 low, coir_vec2 high)
{
    box->low = (coir_vec2){fminf(box->low.x, low.x), fminf(box->low.y, low.y)};
    box->high = (coir_vec2){fmaxf(box->high.x, high.x), fmaxf(box->high.y, high.y)};
}

static void enclose_piece(void *leaf, coir_body *body, const coir_piece *piece)
{
    /* The margin is for shapes that only touch, and for rounding. */
    coir_transform pose = coir_body_pose_transform(body->pose);
    coir_rect box = coir_transform_bounds(&pose, coir_piece_bounds(piece));
    enclose(leaf, (coir_vec2){box.x - 2, box.y - 2}, (coir_vec2){box.x + box.width + 2, box.y + box.height + 2});
}

static uint32_t cell_of(float position)
{
    return (uint32_t)coir_clamp(position / CELL_SIDE + 32768, 0, 65535);
}

/* Its place on a Z-order curve, which keeps neighbours together. */
static uint64_t key_of(const void *item)
{
    const coir_unsynced_part *leaf = item;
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
    size_t most = 0, leaf_count = 1;
    for (uint32_t i = 0; i < pending->count; i++) {
        most += pending->items[i]->part_count;
    }
    while (leaf_count < most) {
        leaf_count *= 2;
    }
    if (!COIR_RESERVE(index->tree, index->capacity, 2 * leaf_count)) {
        return;
    }

    coir_unsynced_clear(world);
    coir_unsynced_part *tree = index->tree, *leaves = tree + leaf_count;
    size_t count = 0;
    for (uint32_t i = 0; i < pending->count; i++) {
        coir_body *body = pending->items[i];
        for (uint32_t part = 0; part < body->part_count && coir_body_is_unsynced(body) && !body->outside; part++) {
            leaves[count] = (coir_unsynced_part){body->node, part, empty.low, empty.high};
            coir_body_visit_part(body, part, enclose_piece, &leaves[count++]);
            index->piece_count += body->parts[part].pieces.count;
        }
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
        index->tests += count_pieces(unindexed->items[i]);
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

static bool overlaps(const coir_unsynced_part *box, coir_rect area)
{
    return box->low.x <= area.x + area.width && box->high.x >= area.x && box->low.y <= area.y + area.height &&
           box->high.y >= area.y;
}

/* A body that has changed again, or has left the layer, is still in the tree. */
static void visit_leaf(const coir_world *world, const coir_unsynced_part *leaf, coir_part_fn *visit, void *user)
{
    coir_body *body = coir_body_find_silently(leaf->node);
    if (body && body->world == world && !body->slots[COIR_LIST_UNINDEXED]) {
        visit(user, body, leaf->part);
    }
}

void coir_unsynced_gather(const coir_world *world, coir_rect area, coir_part_fn *visit, void *user)
{
    const coir_body_list *unindexed = &world->lists[COIR_LIST_UNINDEXED];
    for (uint32_t i = 0; i < unindexed->count; i++) {
        coir_body *body = unindexed->items[i];
        for (uint32_t part = 0; part < body->part_count && !body->outside; part++) {
            visit(user, body, part);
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
