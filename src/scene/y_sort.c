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

/* ---- Each frame ---- */

/* The list of dirty nodes belongs to drawing, and only saves time here: with or without it, the order is the same. */
static void sort_by_y(coir_stage *stage)
{
    bool knows_changes = stage->dirty_count < stage->dirty_limit && !stage->dirty_list_cut;
    stage->dirty_list_cut = false;
    if (!stage->graphics->changed || stage->y_sorted.count == 0) {
        return;
    }
    if (!knows_changes) {
        for (uint32_t i = 0; i < stage->y_sorted.count; i++) {
            coir_children_sort_again(stage, stage->y_sorted.nodes[i]);
        }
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
    } else if (coir_node_list_reserve(&stage->y_sorted) && coir_children_reserve(stage, found.index)) {
        stage->y_sorted.nodes[stage->y_sorted.count++] = found.index;
        stage->sort_by_y = sort_by_y;
    } else {
        coir_link_set(stage, found.index, COIR_LINK_Y_SORTED, false);
        return false;
    }
    coir_stage_edit(found);
    coir_children_sort_again(stage, found.index);
    return true;
}

bool coir_node_y_sort(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage && coir_link_has(found.stage, found.index, COIR_LINK_Y_SORTED);
}
