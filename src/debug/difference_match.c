/* Finds which node of one dump is which of the other. Handles cannot tell, since one added node changes all later ones.
 *
 * Two lists of siblings are aligned as `diff` aligns lines, by the cheapest edits. Then a node that one lacks is looked for among
 * those that it has too many, as it may have been moved. */
#include "base/memory.h"
#include "debug/difference.h"

#include <string.h>

enum {
    GAP = 100, /* the cost of a node that is added or removed */
    IMPOSSIBLE = 1 << 30,
    BAND = 64,            /* how far the alignment may stray from the straight line */
    MOST_CELLS = 1 << 26, /* of its table */
    MOST_LOOSE = 4096,    /* nodes on each side among which moves are looked for */
};

typedef enum edit {
    EDIT_PAIR,
    EDIT_REMOVE,
    EDIT_ADD,
} edit;

typedef struct matcher {
    coir_dumped_node *good, *bad;
    uint32_t *pairs; /* the good node of each, in the order found */
    uint32_t pair_count;
} matcher;

/* Siblings that are still to be aligned. */
typedef struct runs {
    uint32_t good, bad;
    uint32_t good_count, bad_count;
} runs;

static void pair(matcher *match, uint32_t good, uint32_t bad)
{
    match->good[good].partner = bad;
    match->bad[bad].partner = good;
    match->pairs[match->pair_count++] = good;
}

static int differing_lanes(const coir_dumped_node *a, const coir_dumped_node *b)
{
    int count = 0;
    for (int i = 0; i < COIR_DUMPED_LANES; i++) {
        count += a->lanes[i] != b->lanes[i];
    }
    return count;
}

/* Two nodes with no name that have both changed cost more than one that has moved past the other. */
static int cost_of_pair(const coir_dumped_node *a, const coir_dumped_node *b)
{
    if (a->tree == b->tree) {
        return 0;
    }
    if (strcmp(a->kind, b->kind) != 0) {
        return IMPOSSIBLE;
    }
    if (a->name[0] == '\0' || b->name[0] == '\0') {
        return (a->own == b->own ? GAP / 5 : GAP + 5) + 4 * differing_lanes(a, b);
    }
    if (strcmp(a->name, b->name) == 0) {
        return GAP / 5 + 2 * differing_lanes(a, b);
    }
    return a->own == b->own ? 3 * GAP / 2 : IMPOSSIBLE;
}

/* ---- Siblings ---- */

static void pair_equal_ends(matcher *match, runs *rest)
{
    while (rest->good_count > 0 && rest->bad_count > 0 && match->good[rest->good].tree == match->bad[rest->bad].tree) {
        pair(match, rest->good++, rest->bad++);
        rest->good_count--;
        rest->bad_count--;
    }
    while (rest->good_count > 0 && rest->bad_count > 0 &&
           match->good[rest->good + rest->good_count - 1].tree == match->bad[rest->bad + rest->bad_count - 1].tree) {
        pair(match, rest->good + --rest->good_count, rest->bad + --rest->bad_count);
    }
}

/* For lists that are too long and too unequal for a table: what does not match is taken to be the longer one's extra. */
static void align_greedily(matcher *match, runs rest)
{
    while (rest.good_count > 0 && rest.bad_count > 0) {
        int cost = cost_of_pair(&match->good[rest.good], &match->bad[rest.bad]);
        bool both = cost < GAP || rest.good_count == rest.bad_count;
        bool good_goes = both || rest.good_count > rest.bad_count, bad_goes = both || !good_goes;
        if (both && cost != IMPOSSIBLE) {
            pair(match, rest.good, rest.bad);
        }
        rest = (runs){rest.good + good_goes, rest.bad + bad_goes, rest.good_count - good_goes, rest.bad_count - bad_goes};
    }
}

/* The cell `k` of row `i` is for the first i good nodes and the first i + k - `shift` bad ones. `costs` is one row. */
static void fill_table(const matcher *match, runs rest, uint8_t *edits, int64_t *costs, int64_t width, int64_t shift)
{
    for (int64_t i = 0; i <= rest.good_count; i++) {
        for (int64_t k = 0; k < width; k++) {
            int64_t j = i + k - shift, never = INT64_MAX / 2;
            bool inside = j >= 0 && j <= rest.bad_count;
            int cost = inside && i > 0 && j > 0
                           ? cost_of_pair(&match->good[rest.good + i - 1], &match->bad[rest.bad + j - 1])
                           : IMPOSSIBLE;
            const int64_t ways[] = {[EDIT_PAIR] = cost != IMPOSSIBLE ? costs[k] + cost : never,
                                    [EDIT_REMOVE] = inside && i > 0 && k + 1 < width ? costs[k + 1] + GAP : never,
                                    [EDIT_ADD] = inside && j > 0 && k > 0 ? costs[k - 1] + GAP : never};
            edit best = ways[EDIT_REMOVE] <= ways[EDIT_ADD] ? EDIT_REMOVE : EDIT_ADD;
            best = ways[EDIT_PAIR] < ways[best] ? EDIT_PAIR : best;
            costs[k] = i == 0 && j == 0 ? 0 : ways[best];
            edits[i * width + k] = (uint8_t)best;
        }
    }
}

static bool align(matcher *match, const coir_dumped_node *good, const coir_dumped_node *bad)
{
    runs rest = {good->first_child, bad->first_child, good->child_count, bad->child_count};
    pair_equal_ends(match, &rest);
    int64_t i = rest.good_count, j = rest.bad_count, band = i < BAND ? i + 1 : BAND;
    int64_t shift = band + (i > j ? i - j : 0), width = shift + band + (j > i ? j - i : 0) + 1;
    if (i == 0 || j == 0 || (i + 1) * width > MOST_CELLS) {
        align_greedily(match, rest);
        return true;
    }
    uint8_t *edits = coir_alloc((size_t)((i + 1) * width));
    int64_t *costs = edits ? coir_alloc((size_t)width * sizeof *costs) : NULL;
    bool aligned = costs != NULL;
    if (aligned) {
        fill_table(match, rest, edits, costs, width, shift);
    }
    while (aligned && i > 0 && j > 0) {
        edit last = edits[i * width + j - i + shift];
        i -= last != EDIT_ADD;
        j -= last != EDIT_REMOVE;
        if (last == EDIT_PAIR) {
            pair(match, rest.good + (uint32_t)i, rest.bad + (uint32_t)j);
        }
    }
    coir_free(edits);
    coir_free(costs);
    return aligned;
}

/* ---- Moves ---- */

/* Those with no partner, outside the subtrees that are equal. A node may have been moved under one that is new. */
static uint32_t list_loose(const coir_dumped *dumped, const coir_dumped_node *others, bool *settled, uint32_t *loose)
{
    uint32_t count = 0;
    settled[0] = false;
    for (uint32_t i = 1; i < dumped->count && count < MOST_LOOSE; i++) {
        const coir_dumped_node *node = &dumped->nodes[i];
        settled[i] = node->partner ? node->tree == others[node->partner].tree : settled[node->parent];
        if (!settled[i] && !node->partner) {
            loose[count++] = i;
        }
    }
    return count;
}

static bool may_have_moved(const matcher *match, const coir_dumped_node *a, const coir_dumped_node *b)
{
    if (strcmp(a->kind, b->kind) != 0 || strcmp(a->name, b->name) != 0) {
        return false;
    }
    const coir_dumped_node *parent = &match->good[a->parent];
    bool siblings = a->parent > 0 ? b->parent > 0 && parent->partner == b->parent : b->parent == 0;

    /* Under a y-sort a new position is a new place in the order, and roots have no order. */
    bool reorders = siblings && (a->parent == 0 || yyjson_is_true(yyjson_obj_get(parent->value, "y_sort")));
    return a->name[0] != '\0' || a->own == b->own || (reorders && differing_lanes(a, b) <= 1);
}

/* Only nodes that are as deep as the first found, since their descendants are better aligned than searched for. */
static bool pair_moved(matcher *match, const coir_dumped *good, const coir_dumped *bad, bool *settled)
{
    uint32_t removed[MOST_LOOSE], added[MOST_LOOSE], before = match->pair_count;
    uint32_t removed_count = list_loose(good, match->bad, settled, removed);
    uint32_t added_count = list_loose(bad, match->good, settled, added);
    for (uint32_t i = 0; i < removed_count; i++) {
        coir_dumped_node *node = &match->good[removed[i]];
        if (match->pair_count > before && node->parent >= match->pairs[before]) {
            break;
        }
        for (uint32_t k = 0; k < added_count && !node->partner; k++) {
            if (!match->bad[added[k]].partner && may_have_moved(match, node, &match->bad[added[k]])) {
                pair(match, removed[i], added[k]);
                node->moved = node->parent > 0 || match->bad[added[k]].parent > 0;
            }
        }
    }
    return match->pair_count > before;
}

/* Whether a child of either was found to have moved before the two were paired. Alignment would pair it again. */
static bool has_paired_child(const coir_dumped_node *nodes, const coir_dumped_node *parent)
{
    for (uint32_t i = 0; i < parent->child_count; i++) {
        if (nodes[parent->first_child + i].partner) {
            return true;
        }
    }
    return false;
}

bool coir_dumped_match(coir_dumped *good, coir_dumped *bad)
{
    matcher match = {good->nodes, bad->nodes, coir_alloc(good->count * sizeof *match.pairs), 0};
    bool *settled = coir_alloc(good->count > bad->count ? good->count : bad->count);
    bool matched = match.pairs && settled && align(&match, good->nodes, bad->nodes);
    for (uint32_t next = 0; matched && (next < match.pair_count || pair_moved(&match, good, bad, settled)); next++) {
        const coir_dumped_node *a = &good->nodes[match.pairs[next]], *b = &bad->nodes[a->partner];
        matched = a->tree == b->tree || has_paired_child(good->nodes, a) || has_paired_child(bad->nodes, b) ||
                  align(&match, a, b);
    }
    coir_free(settled);
    coir_free(match.pairs);
    return matched;
}
