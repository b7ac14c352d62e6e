#include "scene/children.h"

#include "base/memory.h"
#include "base/sort.h"
#include "scene/retained_batch.h"

static coir_child_list *child_list_of(const coir_stage *stage, uint32_t parent)
{
    return &stage->child_lists[stage->props[parent].child_list];
}

static bool child_before(const void *first, const void *second)
{
    const coir_child *a = first, *b = second;
    return a->z != b->z ? a->z < b->z : a->add_order < b->add_order;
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

/* Closes the gaps and merges in the unsorted children, with the array's spare end as scratch space. */
static void compact_and_sort(coir_stage *stage, coir_child_list *child_list)
{
    coir_child *children = child_list->children;
    uint32_t *indices = stage->child_indices;
    uint32_t sorted_count = close_gaps(children, 0, child_list->first, child_list->sorted);
    uint32_t count =
        close_gaps(children, sorted_count, child_list->first > child_list->sorted ? child_list->first : child_list->sorted,
                   child_list->end);
    uint32_t unsorted_count = count - sorted_count;

    coir_child *unsorted = children + count;
    coir_sort(children + sorted_count, unsorted_count, sizeof *children, unsorted, child_before);
    memcpy(unsorted, children + sorted_count, unsorted_count * sizeof *children);

    /* The unsorted children are usually few, so this branch is well predicted, and twice as quick as coir_merge. */
    for (; unsorted_count > 0; unsorted_count--) {
        coir_child next = unsorted[unsorted_count - 1];
        for (; sorted_count > 0 && child_before(&next, &children[sorted_count - 1]); sorted_count--) {
            children[sorted_count + unsorted_count - 1] = children[sorted_count - 1];
        }
        children[sorted_count + unsorted_count - 1] = next;
    }
    for (uint32_t i = 0; i < count; i++) {
        indices[children[i].node] = i;
    }
    coir_retained_batch_invalidate(child_list->retained);
    child_list->first = 0;
    child_list->sorted = child_list->end = count;
}

static bool mostly_gaps(const coir_child_list *child_list)
{
    return child_list->count < child_list->end / 2;
}

const coir_child_list *coir_children_sorted(coir_stage *stage, uint32_t parent)
{
    coir_child_list *child_list = child_list_of(stage, parent);
    if (child_list->sorted < child_list->end || mostly_gaps(child_list)) {
        compact_and_sort(stage, child_list);
    }
    return child_list;
}

static bool create_child_list(coir_stage *stage, uint32_t parent)
{
    if (!COIR_FREE_LIST_RESERVE(stage->free_child_lists, stage->child_lists)) {
        return false;
    }
    uint32_t index = COIR_FREE_LIST_TAKE(stage->free_child_lists, stage->child_lists, next_free);
    stage->child_lists[index] = (coir_child_list){0};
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

bool coir_children_reserve(coir_stage *stage, uint32_t parent)
{
    if (!stage->props[parent].child_list && !create_child_list(stage, parent)) {
        return false;
    }
    coir_child_list *child_list = child_list_of(stage, parent);
    if (mostly_gaps(child_list)) {
        compact_and_sort(stage, child_list);
    }

    /* Each unsorted child needs one slot, and another as scratch space. */
    size_t end = (size_t)child_list->end + 1, needed = end + (end - child_list->sorted);
    return needed <= child_list->capacity || grow_array(stage, child_list, needed);
}

void coir_children_add(coir_stage *stage, uint32_t parent, uint32_t child, uint64_t add_order)
{
    coir_child_list *child_list = child_list_of(stage, parent);
    coir_link *link = &stage->links[child];
    link->parent = parent;
    uint32_t slot = stage->child_indices[child] = child_list->end++;
    child_list->count++;

    coir_child *entry = &child_list->children[slot];
    *entry = (coir_child){child, link->z, add_order};
    if (child_list->sorted == slot && (slot == 0 || child_before(entry - 1, entry))) {
        child_list->sorted++;
    }
    stage->graphics->changed = true;
}

void coir_children_remove(coir_stage *stage, uint32_t child)
{
    coir_link *link = &stage->links[child];
    if (!link->parent) {
        return;
    }
    coir_child_list *child_list = child_list_of(stage, link->parent);
    child_list->children[stage->child_indices[child]].node = 0;
    child_list->count--;
    coir_retained_batch_lose(stage, child_list->retained, stage->child_indices[child]);
    while (child_list->first < child_list->end && !child_list->children[child_list->first].node) {
        child_list->first++;
    }
    link->parent = 0;
    stage->graphics->changed = true;
}

void coir_children_recycle(coir_stage *stage, uint32_t parent)
{
    uint32_t index = stage->props[parent].child_list;
    if (index) {
        coir_child_list *child_list = &stage->child_lists[index];
        release_array(stage, child_list);
        coir_retained_batch_free(child_list->retained);
        *child_list = (coir_child_list){0};
        COIR_FREE_LIST_RELEASE(stage->free_child_lists, stage->child_lists, next_free, index);
    }
}

static uint32_t child_from(const coir_child_list *child_list, uint32_t slot)
{
    while (slot < child_list->end && !child_list->children[slot].node) {
        slot++;
    }
    return slot < child_list->end ? child_list->children[slot].node : 0;
}

uint32_t coir_children_first(coir_stage *stage, uint32_t parent)
{
    const coir_child_list *child_list = coir_children_sorted(stage, parent);
    return child_from(child_list, child_list->first);
}

uint32_t coir_children_next(coir_stage *stage, uint32_t child)
{
    const coir_child_list *child_list = coir_children_sorted(stage, stage->links[child].parent);
    return child_from(child_list, stage->child_indices[child] + 1);
}

uint32_t coir_children_walk(coir_stage *stage, uint32_t root, uint32_t index, bool descend)
{
    uint32_t next = descend ? coir_children_first(stage, index) : 0;
    for (; !next && index != root; index = stage->links[index].parent) {
        next = coir_children_next(stage, index);
    }
    return next;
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
