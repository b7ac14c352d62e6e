/* Parents that sort their children by y.
 *
 * A child list is ordered by a key of 64 bits, which is a coir_child's `z` and `add_order` together. Under a y-sort the key
 * holds the child's y as well, so drawing, culling and input need to know nothing more. Keys change once a frame, whether
 * or not it is drawn.
 *
 * The key is 8 bits for a level, 32 for a rank, and the order of adding. The level stands for z, and has its sign. A z
 * of 0, and each z that siblings share, has an even level of its own, and y as the rank. Any other z has the odd level
 * between two of those, and is its own rank. */
#pragma once

#include "base/bits.h"
#include "scene/stage.h"

enum {
    COIR_ADD_ORDER_BITS = 24, /* as many as the index of a node has */
    COIR_MAX_ADD_ORDER = (1 << COIR_ADD_ORDER_BITS) - 1,
};

static inline uint64_t coir_child_key(const coir_child *child)
{
    return (uint64_t)((uint32_t)child->z ^ 0x80000000U) << 32 | child->add_order;
}

/* The level for a z that is not 0. */
int32_t coir_y_sort_level(const coir_stage *stage, int32_t z);

/* A child of a parent that sorts has been added, or given a z. */
void coir_y_sort_note_z(const coir_stage *stage, int32_t z);

/* The entry of a node under a y-sort. */
static inline coir_child coir_y_sort_entry(const coir_stage *stage, uint32_t node, uint32_t add_order)
{
    const coir_node_props *props = &stage->props[node];
    int32_t z = stage->links[node].z, level = z != 0 ? coir_y_sort_level(stage, z) : 0;
    uint32_t rank = (uint32_t)z ^ 0x80000000U;
    if (level % 2 == 0) {
        /* As a number that falls while y rises. Adding zero makes a negative zero positive. */
        const coir_node_type *type = stage->types[props->kind];
        uint32_t bits = coir_float_bits((type->sort_y ? type->sort_y(stage, node) : props->local.origin.y) + 0.0F);
        rank = bits >> 31 ? bits : bits ^ 0x7FFFFFFFU;
    }
    return (coir_child){.node = node,
                        .z = level * (1 << 24) + (int32_t)(rank >> 8),
                        .add_order = rank << COIR_ADD_ORDER_BITS | (add_order & COIR_MAX_ADD_ORDER)};
}

/* Sorts children by their keys, and is quickest for those of a y-sort. `scratch` has room for them all. */
void coir_y_sort_entries(coir_child *children, uint32_t count, coir_child *scratch);
