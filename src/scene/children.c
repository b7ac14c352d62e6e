#include "scene/children.h"

#include "base/float4.h"
#include "base/memory.h"
#include "base/sort.h"
#include "scene/culling_grid.h"
#include "scene/dirty.h"
#include "scene/y_sort.h"

#include <stdlib.h>

static coir_child_list *child_list_of(const coir_stage *stage, uint32_t parent)
{
    return &stage->child_lists[stage->props[parent].child_list];
}

/* ---- Sorting ---- */

static uint64_t order_of(const void *child)
{
    return coir_child_key(child);
}

/* What the node's entry among the children of `parent` should be now. */
static inline coir_child entry_for(const coir_stage *stage, uint32_t parent, uint32_t node, uint32_t add_order)
{
    return coir_link_has(stage, parent, COIR_LINK_Y_SORTED)
               ? coir_y_sort_entry(stage, node, add_order)
               : (coir_child){node, stage->links[node].z, add_order & COIR_MAX_ADD_ORDER, 0};
}

static bool child_before(const void *a, const void *b)
{
    return order_of(a) < order_of(b);
}

uint32_t coir_children_search(const coir_child *children, uint32_t count, const coir_child *child)
{
    uint32_t low = 0;
    while (count > 0) {
        uint32_t half = count / 2;
        bool further = child_before(&children[low + half], child);
        low += further ? half + 1 : 0;
        count = further ? count - half - 1 : half;
    }
    return low;
}

/* Moves the children from `from` to `end` down to `count`, without their gaps, and returns where they then end. */
static uint32_t close_gaps(coir_child *children, uint32_t count, uint32_t from, uint32_t end)
{
    for (uint32_t i = from; i < end; i++) {
        coir_child child = children[i];
        children[count] = child;
        count += child.node != 0;
    }
    return count;
}

/* The children from `slot` on are about to move. */
static void note_reorder(coir_child_list *child_list, uint32_t slot)
{
    child_list->reordered = true;
    if (slot < child_list->recorded) {
        while (slot > 0 && child_list->children[slot].first_quad == COIR_CHILD_SHIFTED) {
            slot--;
        }
        child_list->recorded = slot;
        child_list->recorded_quads = child_list->children[slot].first_quad;
    }
}

static void note_slots(const coir_stage *stage, const coir_child *children, uint32_t from, uint32_t end)
{
    uint32_t *indices = stage->child_indices;
    for (uint32_t i = from; i < end; i++) {
        indices[children[i].node] = i;
    }
    indices[0] = 0;
}

/* The first slot that sorting will change. */
static uint32_t first_to_move(const coir_child_list *child_list)
{
    const coir_child *children = child_list->children;
    uint32_t slot = 0;
    while (slot < child_list->sorted && children[slot].node) {
        slot++;
    }
    for (uint32_t i = child_list->sorted; i < child_list->end && slot > 0; i++) {
        if (children[i].node && child_before(&children[i], &children[slot - 1])) {
            slot = coir_children_search(children, slot, &children[i]);
        }
    }
    return slot;
}

/* Closes the gaps and merges in the unsorted children, with the array's spare end as scratch space. */
static void compact_and_sort(const coir_stage *stage, coir_child_list *child_list)
{
    coir_child *children = child_list->children;
    uint32_t unmoved = first_to_move(child_list);
    note_reorder(child_list, unmoved);
    const coir_draw_cache *cache = &stage->draw_caches[child_list - stage->child_lists];
    coir_culling_grid *grid = cache->epoch == stage->full_invalidations ? cache->grid : NULL;
    if (grid) {
        coir_culling_grid_pack(grid, children, unmoved, child_list->end);
    }

    uint32_t sorted_count = close_gaps(children, unmoved, unmoved, child_list->sorted);
    uint32_t count = close_gaps(children, sorted_count, child_list->sorted, child_list->end);
    uint32_t unsorted_count = count - sorted_count;
    coir_child *unsorted = children + count;
    coir_sort_by_key(children + sorted_count, unsorted_count, sizeof *children, unsorted, order_of);
    memcpy(unsorted, children + sorted_count, unsorted_count * sizeof *children);

    /* The unsorted children are usually few or all, so this branch is well predicted, and twice as quick as coir_merge. */
    for (; unsorted_count > 0; unsorted_count--) {
        coir_child next = unsorted[unsorted_count - 1];
        for (; sorted_count > 0 && child_before(&next, &children[sorted_count - 1]); sorted_count--) {
            children[sorted_count + unsorted_count - 1] = children[sorted_count - 1];
        }
        children[sorted_count + unsorted_count - 1] = next;
    }
    note_slots(stage, children, unmoved, count);
    if (grid) {
        coir_culling_grid_unpack(grid, children, unmoved, count);
    }
    child_list->first = child_list->indexed = child_list->read_cost = child_list->shifted = 0;
    child_list->sorted = child_list->end = count;
}

static bool mostly_gaps(const coir_child_list *child_list)
{
    return child_list->count < child_list->end / 2;
}

static inline bool is_compact_and_sorted(const coir_child_list *child_list)
{
    return child_list->sorted == child_list->end && !mostly_gaps(child_list);
}

const coir_child_list *coir_children_sorted(coir_stage *stage, uint32_t parent)
{
    coir_child_list *child_list = child_list_of(stage, parent);
    if (!is_compact_and_sorted(child_list)) {
        compact_and_sort(stage, child_list);
    }
    return child_list;
}

/* ---- Adding and removing ---- */

static bool create_child_list(coir_stage *stage, uint32_t parent)
{
    if (!COIR_FREE_LIST_RESERVE(stage->free_child_lists, stage->child_lists) ||
        !COIR_RESERVE(stage->draw_caches, stage->draw_cache_capacity, stage->free_child_lists.capacity)) {
        return false;
    }
    uint32_t index = COIR_FREE_LIST_TAKE(stage->free_child_lists, stage->child_lists, next_free);
    stage->child_lists[index] = (coir_child_list){.parent = parent};
    stage->draw_caches[index] = (coir_draw_cache){.epoch = stage->full_invalidations - 1};
    coir_stage_edit((coir_found){stage, parent})->child_list = index;
    return true;
}

/* Arrays of children are kept for reuse by their size. If one stayed with its child list's slot, then in time every
 * slot would have been used by the largest child list, and would keep that much memory. */
static void release_array(coir_stage *stage, const coir_child_list *child_list)
{
    for (uint32_t size = 0; size < COIR_SPARE_SIZES; size++) {
        if (child_list->capacity == 4U << size) {
            coir_spare_array *spare = (coir_spare_array *)child_list->children;
            spare->next = stage->spare_arrays[size];
            stage->spare_arrays[size] = spare;
            return;
        }
    }
    coir_free(child_list->children);
}

static bool grow_array(coir_stage *stage, coir_child_list *child_list, size_t needed)
{
    uint32_t size = 0;
    while (size < COIR_SPARE_SIZES && 4U << size < needed) {
        size++;
    }
    if (size == COIR_SPARE_SIZES) {
        return COIR_RESERVE(child_list->children, child_list->capacity, needed);
    }

    coir_spare_array *spare = stage->spare_arrays[size];
    coir_child *children = spare ? (coir_child *)spare : coir_alloc((4U << size) * sizeof *children);
    if (!children) {
        return false;
    }
    stage->spare_arrays[size] = spare ? spare->next : NULL;
    if (child_list->children) {
        memcpy(children, child_list->children, child_list->end * sizeof *children);
        release_array(stage, child_list);
    }
    child_list->children = children;
    child_list->capacity = 4U << size;
    return true;
}

static int compare_add_order(const void *a, const void *b)
{
    uint32_t first = ((const coir_child *)a)->add_order & COIR_MAX_ADD_ORDER;
    uint32_t second = ((const coir_child *)b)->add_order & COIR_MAX_ADD_ORDER;
    return (first > second) - (first < second);
}

static int compare_drawing_order(const void *a, const void *b)
{
    return child_before(b, a) - child_before(a, b);
}

/* After 16 million additions, numbers the children from zero again. Each ends in the slot that it was in. */
static void renumber(const coir_stage *stage, coir_child_list *child_list)
{
    compact_and_sort(stage, child_list);
    qsort(child_list->children, child_list->count, sizeof *child_list->children, compare_add_order);
    for (child_list->add_count = 0; child_list->add_count < child_list->count; child_list->add_count++) {
        coir_child *child = &child_list->children[child_list->add_count];
        child->add_order = (child->add_order & ~(uint32_t)COIR_MAX_ADD_ORDER) | child_list->add_count;
    }
    qsort(child_list->children, child_list->count, sizeof *child_list->children, compare_drawing_order);
}

/* The room for one more child. Each unsorted child needs one slot, and another as scratch space. */
static size_t room_needed(const coir_child_list *child_list)
{
    size_t end = (size_t)child_list->end + 1;
    return end + (end - child_list->sorted);
}

bool coir_children_reserve(coir_stage *stage, uint32_t parent)
{
    if (!stage->props[parent].child_list && !create_child_list(stage, parent)) {
        return false;
    }
    coir_child_list *child_list = child_list_of(stage, parent);
    if (child_list->add_count == COIR_MAX_ADD_ORDER) {
        renumber(stage, child_list);
    } else if (mostly_gaps(child_list)) {
        compact_and_sort(stage, child_list);
    }

    /* A y-sort may move every child in any frame, and must not fail. */
    size_t needed = room_needed(child_list), twice = 2 * ((size_t)child_list->count + 1);
    if (coir_link_has(stage, parent, COIR_LINK_Y_SORTED) && needed < twice) {
        needed = twice;
    }
    return needed <= child_list->capacity || grow_array(stage, child_list, needed);
}

static void append(coir_stage *stage, uint32_t parent, coir_child child)
{
    coir_child_list *child_list = child_list_of(stage, parent);
    stage->links[child.node].parent = parent;
    uint32_t slot = stage->child_indices[child.node] = child_list->end++;
    child_list->count++;

    coir_child *entry = &child_list->children[slot];
    *entry = child;
    if (child_list->sorted == slot && (slot == 0 || child_before(entry - 1, &child))) {
        child_list->sorted++;
    }
    coir_stage_child_changed(stage, child.node);
    coir_stage_edit((coir_found){stage, child.node});
}

static inline void note_z(const coir_stage *stage, uint32_t parent, int32_t z)
{
    if (z != 0 && coir_link_has(stage, parent, COIR_LINK_Y_SORTED)) {
        coir_y_sort_note_z(stage, z);
    }
}

void coir_children_add(coir_stage *stage, uint32_t parent, uint32_t child)
{
    note_z(stage, parent, stage->links[child].z);
    append(stage, parent, entry_for(stage, parent, child, child_list_of(stage, parent)->add_count++));
}

void coir_children_remove(coir_stage *stage, uint32_t child)
{
    coir_link *link = &stage->links[child];
    if (!link->parent) {
        return;
    }
    coir_stage_child_changed(stage, child);
    coir_child_list *child_list = child_list_of(stage, link->parent);
    child_list->children[stage->child_indices[child]].node = 0;
    child_list->count--;
    coir_dirty_add_key(stage, stage->props[link->parent].child_list, stage->child_indices[child]);
    while (child_list->first < child_list->sorted && !child_list->children[child_list->first].node) {
        child_list->first++;
    }
    link->parent = 0;
    stage->graphics->changed = true;
}

void coir_children_recycle(coir_stage *stage, uint32_t parent)
{
    if (coir_link_has(stage, parent, COIR_LINK_Y_SORTED)) {
        coir_node_list_remove(&stage->y_sorted, parent);
    }
    uint32_t index = stage->props[parent].child_list;
    if (index) {
        coir_child_list *child_list = &stage->child_lists[index];
        release_array(stage, child_list);
        coir_culling_grid_free(stage->draw_caches[index].grid);
        stage->draw_caches[index].grid = NULL;
        *child_list = (coir_child_list){0};
        COIR_FREE_LIST_RELEASE(stage->free_child_lists, stage->child_lists, next_free, index);
    }
}

/* ---- Changing z, or y under a y-sort ---- */

/* The slot that the child in `from` must have with the key of `moved`, among children that are in order. Most moves are
 * short, so it searches outwards. */
static uint32_t slot_for(const coir_child *children, uint32_t count, uint32_t from, const coir_child *moved)
{
    uint32_t reach = 1, after = count - from - 1;
    if (child_before(moved, &children[from])) {
        while (reach < from && child_before(moved, &children[from - reach])) {
            reach *= 2;
        }
        uint32_t low = reach < from ? from - reach : 0;
        return low + coir_children_search(children + low, from - low, moved);
    }
    while (reach < after && child_before(&children[from + reach], moved)) {
        reach *= 2;
    }
    return from + coir_children_search(children + from + 1, reach < after ? reach : after, moved);
}

/* Moves a child, and shifts those that it passes. The first of all these keeps the place where their quads begin. */
static void move_child(coir_child *children, uint32_t from, uint32_t to, const coir_child *key)
{
    uint32_t low = from < to ? from : to, high = from < to ? to : from, first_quad = children[low].first_quad;
    coir_child moved = {children[from].node, key->z, key->add_order, children[from].first_quad};
    memmove(&children[low + (to < from)], &children[low + (from < to)], (high - low) * sizeof *children);
    children[to] = moved;
    children[low].first_quad = first_quad;
    for (uint32_t slot = low + 1; slot <= high; slot++) {
        children[slot].first_quad = COIR_CHILD_SHIFTED;
    }
}

/* Does to the grid's `near` what is about to be done to the child list. */
static void move_near(coir_stage *stage, uint32_t parent, uint32_t from, uint32_t to, const coir_child *moved)
{
    const coir_child *children = child_list_of(stage, parent)->children;
    coir_culling_grid *grid = coir_draw_cache_of(stage, parent)->grid;

    /* `near` learns of a removal from a key, which must follow the gap to its new slot. */
    for (uint32_t slot = from; slot != to;) {
        uint32_t next = from < to ? slot + 1 : slot - 1;
        const coir_child *copy = children[next].node ? NULL : coir_culling_grid_find(grid, &children[next]);
        if (copy && copy->node) {
            coir_dirty_add_key(stage, stage->props[parent].child_list, slot);
        }
        slot = next;
    }

    const coir_child *copy = coir_culling_grid_find(grid, &children[from]);
    if (copy) {
        uint32_t at = (uint32_t)(copy - grid->near);
        move_child(grid->near, at, slot_for(grid->near, grid->near_count, at, moved), moved);
    }
}

/* Changes a child's key at the cost of the siblings that it passes. False if a merge is due anyway or would cost less, or
 * if the child would pass its parent. */
static bool shift(coir_stage *stage, uint32_t parent, uint32_t from, const coir_child *moved)
{
    coir_child_list *child_list = child_list_of(stage, parent);
    coir_child *children = child_list->children;
    if (child_list->sorted != child_list->end || (moved->z < 0) != (children[from].z < 0)) {
        return false;
    }
    uint32_t to = slot_for(children, child_list->end, from, moved);
    uint32_t low = from < to ? from : to, high = from < to ? to : from;
    if (to < child_list->first || child_list->shifted + (high - low) > 64 + child_list->end / 4) {
        return false;
    }

    /* A gap that the child left with this key could not be told from it. */
    uint32_t after = to + child_before(&children[from], moved);
    if (after < child_list->end && order_of(&children[after]) == order_of(moved)) {
        return false;
    }
    child_list->shifted += high - low;
    coir_stage_child_changed(stage, children[from].node); /* at its old place; the caller reports the new one */

    const coir_draw_cache *cache = coir_draw_cache_of(stage, parent);
    coir_culling_grid_shift(cache->grid, from, to);
    if (cache->uses_grid) {
        move_near(stage, parent, from, to, moved);
    } else if (low < child_list->recorded && high >= child_list->recorded) {
        note_reorder(child_list, low);
    }
    move_child(children, from, to, moved);
    note_slots(stage, children, low, high + 1);
    return true;
}

void coir_children_set_z(coir_stage *stage, uint32_t child, int32_t z)
{
    uint32_t parent = stage->links[child].parent, slot = stage->child_indices[child];
    stage->links[child].z = z;
    note_z(stage, parent, z);
    coir_child moved = entry_for(stage, parent, child, child_list_of(stage, parent)->children[slot].add_order);
    if (shift(stage, parent, slot, &moved)) {
        coir_stage_child_changed(stage, child);
        coir_stage_edit((coir_found){stage, child});
    } else {
        coir_children_remove(stage, child);
        append(stage, parent, moved);
    }
}

void coir_children_follow_y(coir_stage *stage, uint32_t child)
{
    uint32_t parent = stage->links[child].parent, slot = stage->child_indices[child];
    coir_child_list *child_list = child_list_of(stage, parent);
    coir_child moved = coir_y_sort_entry(stage, child, child_list->children[slot].add_order);
    if (order_of(&moved) == order_of(&child_list->children[slot])) {
        return;
    }
    if (shift(stage, parent, slot, &moved)) {
        coir_stage_child_changed(stage, child);
        return;
    }
    if (room_needed(child_list) > child_list->capacity) {
        compact_and_sort(stage, child_list);
    }
    coir_children_remove(stage, child);
    append(stage, parent, moved);
}

void coir_children_sort_again(coir_stage *stage, uint32_t parent)
{
    enum {
        LOOK_AHEAD = 16 /* the children are in no order in memory */
    };
    coir_child_list *child_list = child_list_of(stage, parent);
    coir_child *children = child_list->children;
    bool changed = false;
    for (uint32_t i = child_list->first, end = child_list->end; i < end; i++) {
        if (end - i > LOOK_AHEAD) {
            coir_prefetch(&stage->props[children[i + LOOK_AHEAD].node]);
            coir_prefetch(&stage->links[children[i + LOOK_AHEAD].node]);
        }
        if (children[i].node) {
            coir_child now = entry_for(stage, parent, children[i].node, children[i].add_order);
            changed |= order_of(&now) != order_of(&children[i]);
            children[i].z = now.z;
            children[i].add_order = now.add_order;
        }
    }
    if (!changed) {
        return;
    }

    /* Every node then counts as dirty, so drawing keeps nothing that it knew of the slots. */
    stage->dirty_count = stage->dirty_limit;
    stage->graphics->changed = child_list->reordered = true;
    uint32_t count = close_gaps(children, 0, child_list->first, child_list->end);
    coir_y_sort_entries(children, count, children + count);
    note_slots(stage, children, 0, count);
    child_list->first = child_list->indexed = child_list->read_cost = child_list->shifted = child_list->recorded = 0;
    child_list->sorted = child_list->end = count;
}

/* ---- Reading in order ----
 *
 * A game may change the order and read it by turns, and a merge for each read would be quadratic. So a read only arranges
 * the unsorted children in sorted runs, one for each bit of their number, and searches each run. They are merged once
 * such reads have cost as much as a merge. */

static void index_unsorted(const coir_stage *stage, coir_child_list *child_list)
{
    uint32_t count = child_list->end - child_list->sorted, from = child_list->sorted;
    for (uint32_t length = 1U << 30; count != child_list->indexed && length > 0; length /= 2) {
        if ((count & length) && from + length > child_list->sorted + child_list->indexed) {
            coir_child *children = child_list->children;
            coir_sort(children + from, length, sizeof *children, children + child_list->end, child_before);
            note_slots(stage, children, from, from + length);
        }
        from += count & length;
    }
    child_list->indexed = count;
}

/* The earlier of `best` and the run's first child after `previous`. Either may be null. */
static const coir_child *search_run(coir_child_list *child_list, uint32_t from, uint32_t end, const coir_child *previous,
                                    const coir_child *best)
{
    const coir_child *children = child_list->children;
    uint32_t start = previous ? from + coir_children_search(children + from, end - from, previous) : from, slot = start;
    while (slot < end && (!children[slot].node || &children[slot] == previous)) {
        slot++;
    }
    child_list->read_cost += 8 + slot - start;
    return slot < end && (!best || child_before(&children[slot], best)) ? &children[slot] : best;
}

/* These three give the child after `previous`, or the first if that is 0. */
static inline uint32_t sorted_child_after(const coir_stage *stage, const coir_child_list *child_list, uint32_t previous)
{
    uint32_t slot = previous ? stage->child_indices[previous] + 1 : child_list->first;
    while (slot < child_list->end && !child_list->children[slot].node) {
        slot++;
    }
    return slot < child_list->end ? child_list->children[slot].node : 0;
}

static uint32_t unsorted_child_after(const coir_stage *stage, coir_child_list *child_list, uint32_t previous)
{
    uint32_t unsorted_count = child_list->end - child_list->sorted;
    if (unsorted_count == 0 || child_list->read_cost + 4 * (unsorted_count - child_list->indexed) >= child_list->end) {
        compact_and_sort(stage, child_list);
        return sorted_child_after(stage, child_list, previous);
    }

    index_unsorted(stage, child_list);
    const coir_child *entry = previous ? &child_list->children[stage->child_indices[previous]] : NULL;
    const coir_child *best = search_run(child_list, child_list->first, child_list->sorted, entry, NULL);
    for (uint32_t left = unsorted_count; left > 0; left &= left - 1) {
        best = search_run(child_list, child_list->sorted + (left & (left - 1)), child_list->sorted + left, entry, best);
    }
    return best ? best->node : 0;
}

static inline uint32_t child_after(const coir_stage *stage, uint32_t parent, uint32_t previous)
{
    coir_child_list *child_list = child_list_of(stage, parent);
    return is_compact_and_sorted(child_list) ? sorted_child_after(stage, child_list, previous)
                                             : unsorted_child_after(stage, child_list, previous);
}

uint32_t coir_children_first(coir_stage *stage, uint32_t parent)
{
    return child_after(stage, parent, 0);
}

uint32_t coir_children_next(coir_stage *stage, uint32_t child)
{
    return child_after(stage, stage->links[child].parent, child);
}

uint32_t coir_children_walk(coir_stage *stage, uint32_t root, uint32_t index, bool descend)
{
    uint32_t next = descend ? child_after(stage, index, 0) : 0;
    for (; !next && index != root; index = stage->links[index].parent) {
        next = child_after(stage, stage->links[index].parent, index);
    }
    return next;
}

bool coir_children_is_under(const coir_stage *stage, uint32_t index, uint32_t ancestor)
{
    /* A node with no children is no node's ancestor, which keeps the building of a deep tree linear. */
    if (stage->child_lists[stage->props[ancestor].child_list].count == 0) {
        return index == ancestor;
    }
    while (index && index != ancestor) {
        index = stage->links[index].parent;
    }
    return index != 0;
}

static uint32_t depth_of(const coir_link *links, uint32_t index)
{
    uint32_t depth = 0;
    for (; index; index = links[index].parent) {
        depth++;
    }
    return depth;
}

bool coir_children_behind(const coir_stage *stage, uint32_t a, uint32_t b)
{
    const coir_link *links = stage->links;
    if (links[a].parent != links[b].parent) {
        /* Bring both to one depth. If they meet, the z of the last step says which side the deeper is on. */
        uint32_t depth_a = depth_of(links, a), depth_b = depth_of(links, b);
        bool behind = false;
        for (; depth_a > depth_b; depth_a--, a = links[a].parent) {
            behind = links[a].z < 0;
        }
        for (; depth_b > depth_a; depth_b--, b = links[b].parent) {
            behind = links[b].z >= 0;
        }
        if (a == b) {
            return behind;
        }
        while (links[a].parent != links[b].parent) {
            a = links[a].parent;
            b = links[b].parent;
        }
    }

    if (!links[a].parent) {
        return a < b;
    }
    const coir_child *children = child_list_of(stage, links[a].parent)->children;
    return child_before(&children[stage->child_indices[a]], &children[stage->child_indices[b]]);
}
