#include "scene/y_sort.h"

#include "base/sort.h"
#include "scene/children.h"

#include <coir/layer.h>

/* ---- Sorting a whole list ----
 *
 * In a crowd that moves, each child passes dozens of others in a frame, so the last order is of little use. A radix sort
 * of z and the first 22 bits of y leaves only short runs to be finished. */

enum {
    DIGIT_BITS = 11,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    DIGITS = 3,
    LOWEST_BIT = 64 - 8 - 2 * DIGIT_BITS,
    FEW_CHILDREN = 256,
    SHORT_RUN = 16,
};

static uint64_t key_of(const void *child)
{
    return coir_child_key(child);
}

static inline uint32_t digit_of(const coir_child *child, int place)
{
    return (uint32_t)(coir_child_key(child) >> (LOWEST_BIT + place * DIGIT_BITS)) % DIGIT_VALUES;
}

static void sort_by_first_bits(coir_child *children, uint32_t count, coir_child *scratch)
{
    uint32_t differing = 0;
    for (uint32_t i = 1; i < count; i++) {
        differing |= (uint32_t)(children[i].z ^ children[0].z);
    }

    coir_child *from = children, *to = scratch;
    for (int place = 0; place < DIGITS; place++) {
        if ((differing >> (LOWEST_BIT - 32 + place * DIGIT_BITS)) % DIGIT_VALUES == 0) {
            continue;
        }
        uint32_t starts[DIGIT_VALUES + 1] = {0};
        for (uint32_t i = 0; i < count; i++) {
            starts[digit_of(&from[i], place) + 1]++;
        }
        for (int digit = 0; digit < DIGIT_VALUES; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (uint32_t i = 0; i < count; i++) {
            to[starts[digit_of(&from[i], place)]++] = from[i];
        }
        coir_child *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != children) {
        memcpy(children, from, count * sizeof *children);
    }
}

static bool in_one_run(const coir_child *a, const coir_child *b)
{
    return (coir_child_key(a) ^ coir_child_key(b)) >> LOWEST_BIT == 0;
}

void coir_y_sort_entries(coir_child *children, uint32_t count, coir_child *scratch)
{
    if (count < FEW_CHILDREN) {
        coir_sort_by_key(children, count, sizeof *children, scratch, key_of);
        return;
    }
    sort_by_first_bits(children, count, scratch);

    /* An insertion sort, until a child has far to go. Its whole run is then sorted at once. */
    for (uint32_t i = 1; i < count; i++) {
        coir_child child = children[i];
        uint32_t slot = i;
        for (; slot > 0 && i - slot < SHORT_RUN && coir_child_key(&child) < coir_child_key(&children[slot - 1]); slot--) {
            children[slot] = children[slot - 1];
        }
        children[slot] = child;
        if (i - slot == SHORT_RUN) {
            while (slot > 0 && in_one_run(&children[slot - 1], &child)) {
                slot--;
            }
            while (i + 1 < count && in_one_run(&children[i + 1], &child)) {
                i++;
            }
            coir_sort_by_key(children + slot, i + 1 - slot, sizeof *children, scratch, key_of);
        }
    }
}

/* ---- Levels ---- */

enum {
    MAX_SHARED = 63 /* on each side of 0, so that a level fits in 8 bits */
};

/* The values of z that have been shared by siblings under a director's y-sorts. */
typedef struct levels {
    coir_module module;
    int32_t shared[2][MAX_SHARED]; /* the positive and the negative, each from 0 outwards */
    int count[2];
    bool unchecked;  /* a child has been given a z that is not among them */
    int32_t refused; /* a z that there was no room for, or 0 */
    bool warned;
} levels;

static const coir_module_type levels_module = {.size = sizeof(levels)};

static levels *levels_of(const coir_stage *stage)
{
    return (levels *)coir_module_find(stage->context, &levels_module);
}

/* How many of the shared values lie between 0 and `z`. */
static int count_nearer(const levels *all, int32_t z)
{
    const int32_t *shared = all->shared[z < 0];
    int nearer = 0;
    while (nearer < all->count[z < 0] && (z < 0 ? shared[nearer] > z : shared[nearer] < z)) {
        nearer++;
    }
    return nearer;
}

int32_t coir_y_sort_level(const coir_stage *stage, int32_t z)
{
    const levels *all = levels_of(stage);
    int nearer = count_nearer(all, z);
    int level = 2 * nearer + 1 + (nearer < all->count[z < 0] && all->shared[z < 0][nearer] == z);
    return z < 0 ? -level : level;
}

void coir_y_sort_note_z(const coir_stage *stage, int32_t z)
{
    levels_of(stage)->unchecked |= coir_y_sort_level(stage, z) % 2 != 0;
}

/* Returns whether the z has gained a level. */
static bool share(const coir_stage *stage, int32_t z)
{
    levels *all = levels_of(stage);
    if (coir_y_sort_level(stage, z) % 2 == 0) {
        return false;
    }
    if (all->count[z < 0] == MAX_SHARED) {
        all->refused = z;
        return false;
    }
    int32_t *shared = all->shared[z < 0];
    int at = count_nearer(all, z);
    memmove(&shared[at + 1], &shared[at], (size_t)(all->count[z < 0]++ - at) * sizeof *shared);
    shared[at] = z;
    return true;
}

/* Gives a level to each z that two of the parent's children share. Returns whether there were any. */
static bool find_shared(coir_stage *stage, uint32_t parent)
{
    const coir_child_list *child_list = coir_children_sorted(stage, parent);
    const coir_child *last = NULL;
    bool found = false;
    for (uint32_t i = child_list->first; i < child_list->end; i++) {
        const coir_child *child = &child_list->children[i];
        if (child->node && ((uint32_t)child->z >> 24) % 2 != 0) {
            int32_t z = stage->links[child->node].z;
            found |= last && stage->links[last->node].z == z && share(stage, z);
            last = child;
        }
    }
    return found;
}

static void sort_all_again(coir_stage *stage)
{
    for (uint32_t i = 0; i < stage->y_sorted.count; i++) {
        coir_children_sort_again(stage, stage->y_sorted.nodes[i]);
    }
}

/* Returns whether any z has gained a level. */
static bool find_all_shared(coir_stage *stage)
{
    bool found = false;
    for (uint32_t i = 0; i < stage->y_sorted.count; i++) {
        found |= find_shared(stage, stage->y_sorted.nodes[i]);
    }
    return found;
}

/* When the levels run out, they are given out again, to the values that are still shared. Returns whether they changed. */
static bool update_levels(coir_stage *stage)
{
    levels *all = levels_of(stage);
    bool changed = find_all_shared(stage);
    if (all->refused != 0) {
        all->refused = all->count[0] = all->count[1] = 0;
        sort_all_again(stage);
        changed |= find_all_shared(stage);
    }
    if (all->refused != 0 && !all->warned) {
        all->warned = true;
        coir_warn("children with a z of %d are not sorted by y, because siblings in y-sorts share %d other values of z on "
                  "that side of 0",
                  (int)all->refused, MAX_SHARED);
    }
    all->refused = 0;
    return changed;
}

/* ---- Each frame ---- */

/* The list of dirty nodes belongs to drawing, and only saves time here: with or without it, the order is the same. */
static void sort_by_y(coir_stage *stage)
{
    bool knows_changes = stage->dirty_count < stage->dirty_limit && !stage->dirty_list_cut;
    stage->dirty_list_cut = false;
    if (!stage->graphics->changed || stage->y_sorted.count == 0) {
        return;
    }
    levels *all = levels_of(stage);
    knows_changes &= !(all->unchecked && update_levels(stage));
    all->unchecked = false;
    if (!knows_changes) {
        sort_all_again(stage);
        return;
    }
    for (uint32_t i = 0, count = stage->dirty_count; i < count; i++) {
        uint32_t index = stage->dirty[i];
        if (coir_pool_alive(&stage->pool, index) && coir_link_has(stage, stage->links[index].parent, COIR_LINK_Y_SORTED)) {
            coir_children_follow_y(stage, index);
        }
    }
}

/* ---- The public calls ---- */

bool coir_node_set_y_sort(coir_node node, bool sorted)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    coir_stage *stage = found.stage;
    if (!stage || coir_link_has(stage, found.index, COIR_LINK_Y_SORTED) == sorted) {
        return stage != NULL;
    }

    coir_link_set(stage, found.index, COIR_LINK_Y_SORTED, sorted);
    if (!sorted) {
        coir_node_list_remove(&stage->y_sorted, found.index);
    } else if (coir_module_attach(stage->context, &levels_module) && coir_node_list_reserve(&stage->y_sorted) &&
               coir_children_reserve(stage, found.index)) {
        stage->y_sorted.nodes[stage->y_sorted.count++] = found.index;
        stage->sort_by_y = sort_by_y;
    } else {
        coir_link_set(stage, found.index, COIR_LINK_Y_SORTED, false);
        return false;
    }
    coir_stage_edit(found);
    coir_children_sort_again(stage, found.index);
    if (sorted && find_shared(stage, found.index)) {
        sort_all_again(stage);
    }
    return true;
}

bool coir_node_y_sort(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage && coir_link_has(found.stage, found.index, COIR_LINK_Y_SORTED);
}
